//! The token reader. It knows where it is, and holds no more of a token than its caller expects.

use std::io::{self, BufRead, ErrorKind};

use crate::Place;
use crate::text::{BOM, quote};
use crate::whitespace::{Quirk, Quirks, Separator, WhitespaceRun};

/// More white space than this in a row is taken to be endless.
const MAX_GAP: usize = 1 << 24;
/// Enough of any word or number to judge it and to quote it.
pub const SHORT_TOKEN: usize = 100;

pub struct Scanner<'a> {
    source: &'a mut dyn BufRead,
    /// A failed read looks like the end of the text until `take_error` is asked.
    error: Option<io::Error>,
    token: Vec<u8>,
    token_place: Place,
    next_place: Place,
    ended: bool,
    flooded: bool,
    is_put_back: bool,
    max_gap: usize,
    pub quirks: Quirks,
}

/// All that a scanner knows, to go back to when its source has been wound back.
#[derive(Clone)]
pub struct Bookmark {
    token: Vec<u8>,
    places: [Place; 2],
    ended: bool,
    quirks: Quirks,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a mut dyn BufRead) -> Self {
        let mut scanner = Scanner {
            source,
            error: None,
            token: Vec::with_capacity(SHORT_TOKEN),
            token_place: Place::START,
            next_place: Place::START,
            ended: false,
            flooded: false,
            is_put_back: false,
            max_gap: MAX_GAP,
            quirks: Quirks::default(),
        };
        // A byte at a time, since a reader may hand out no more than that.
        for byte in BOM.bytes() {
            if scanner.buffered().first() != Some(&byte) {
                return scanner;
            }
            scanner.source.consume(1);
            scanner.token.push(byte);
        }
        scanner.token.clear();
        scanner.quirks.note(Quirk::ByteOrderMark, Place::START);
        scanner
    }

    /// For a text that is known to end, such as an answer.
    pub fn with_any_white_space(mut self) -> Self {
        self.max_gap = usize::MAX;
        self
    }

    /// The bytes that are ready after the last token, for those who can take many at once.
    pub fn buffered(&mut self) -> &[u8] {
        fill(self.source, &mut self.error)
    }

    /// Passes over `bytes` of `buffered`, which end a token just before `next`.
    pub fn skip(&mut self, bytes: usize, next: Place) {
        self.source.consume(bytes);
        self.next_place = next;
    }

    /// The same for a caller that has not counted the lines.
    pub fn pass(&mut self, bytes: usize) {
        let mut next = self.next_place;
        next.pass(&self.buffered()[..bytes]);
        self.skip(bytes, next);
    }

    /// Reads the next token, or its first `keep` bytes. It is empty at the end of the text.
    pub fn read(&mut self, gap: Separator, keep: usize) -> &[u8] {
        if !std::mem::take(&mut self.is_put_back) && !self.read_canonical(gap, keep) {
            self.read_any(gap, keep);
        }
        &self.token
    }

    /// Makes the next `read` return the last token again.
    pub fn put_back(&mut self) {
        self.is_put_back = true;
    }

    /// The usual case: just the gap that is due, and then a short token that ends in the buffer.
    #[inline]
    fn read_canonical(&mut self, gap: Separator, keep: usize) -> bool {
        let Place { line, column } = self.next_place;
        if column == 1 || self.ended || self.flooded || self.error.is_some() {
            return false;
        }
        let [before, word @ ..] = match self.source.fill_buf() {
            Ok(buffered) => first_bytes(buffered),
            Err(cause) => {
                self.error = Some(cause).filter(|cause| cause.kind() != ErrorKind::Interrupted);
                return false;
            }
        };
        let (line, column) = match (before, gap) {
            (b' ', Separator::Space | Separator::Either) => (line, column + 1),
            (b'\n', Separator::Line | Separator::Either) => (line + 1, 1),
            _ => return false,
        };
        // The lowest bit of `blanks` is in the first byte up to a space; those above it may be false.
        let [bytes, ones] = [word, [1; 16]].map(u128::from_le_bytes);
        let blanks = bytes.wrapping_sub(ones * u128::from(b'!')) & !bytes & ones << 7;
        let length = blanks.trailing_zeros() as usize / 8;
        if !(1..=keep).contains(&length) || !word.get(length).is_some_and(u8::is_ascii_whitespace) {
            return false;
        }
        // Extending by an array of a fixed size needs no `memcpy`.
        self.token.clear();
        self.token.extend(word);
        self.token.truncate(length);
        self.token_place = Place { line, column };
        let column = column + length as u64;
        self.skip(1 + length, Place { line, column });
        true
    }

    #[inline(never)]
    fn read_any(&mut self, gap: Separator, keep: usize) {
        // What `new` took for the start of a byte order mark belongs to the first token.
        if self.next_place != Place::START || self.token.is_empty() {
            self.token.clear();
            self.skip_white_space(gap);
        }
        while !self.ended && !self.flooded {
            let chunk = fill(self.source, &mut self.error);
            let room = keep.saturating_sub(self.token.len()).min(chunk.len());
            let length = token_length(&chunk[..room]);
            self.token.extend_from_slice(&chunk[..length]);
            let goes_on = length == chunk.len() && length > 0;
            self.source.consume(length);
            if !goes_on {
                break;
            }
        }
        self.next_place.column += self.token.len() as u64;
    }

    fn skip_white_space(&mut self, gap: Separator) {
        self.token_place = self.next_place;
        let mut run = WhitespaceRun::starting_at(self.next_place);
        let mut skipped = 0;
        while !self.ended {
            let chunk = fill(self.source, &mut self.error);
            let mut used = 0;
            for &byte in chunk.iter().take_while(|byte| byte.is_ascii_whitespace()) {
                run.feed(byte, self.next_place, &mut self.quirks);
                self.next_place.advance(byte);
                used += 1;
            }
            self.ended = chunk.is_empty();
            let at_token = used < chunk.len();
            self.source.consume(used);
            skipped += used;
            if skipped > self.max_gap {
                // No reader accepts a space as a token, so each reports it in its own way.
                self.flooded = true;
                return self.token.push(b' ');
            }
            if at_token {
                self.token_place = self.next_place;
            }
            if at_token || self.ended {
                return run.finish(at_token.then_some(gap), &mut self.quirks);
            }
        }
    }

    /// Reads a token that should be an integer with no plus sign and no leading zero.
    /// One too large for an `i64` comes back as the nearest that is not.
    #[inline]
    pub fn integer(&mut self, gap: Separator) -> Option<i64> {
        parse_integer(self.read(gap, SHORT_TOKEN))
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            token: self.token.clone(),
            places: [self.token_place, self.next_place],
            ended: self.ended,
            quirks: self.quirks.clone(),
        }
    }

    pub fn go_back(&mut self, bookmark: Bookmark) {
        [self.token_place, self.next_place] = bookmark.places;
        self.token = bookmark.token;
        self.ended = bookmark.ended;
        self.quirks = bookmark.quirks;
    }

    /// The last token read.
    pub fn token(&self) -> &[u8] {
        &self.token
    }

    /// Where the last token starts, or where the text stops.
    pub fn place(&self) -> Place {
        self.token_place
    }

    /// Just after the last token.
    pub fn next_place(&self) -> Place {
        self.next_place
    }

    pub fn is_flooded(&self) -> bool {
        self.flooded
    }

    /// The last token, for a message about the `whole` text: "input" or "output".
    pub fn found(&self, whole: &str) -> String {
        let cause = match &self.token[..] {
            [] => return format!("the end of the {whole}"),
            _ if self.flooded => return "more than 16 MB of white space".into(),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => " (UTF-16)",
            [0, next, ..] | [next, 0, ..] if *next != 0 => " (UTF-16 with no byte order mark?)",
            _ => "",
        };
        format!("{}{cause}", quote(&self.token))
    }

    pub fn take_error(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }
}

fn fill<'s>(source: &'s mut dyn BufRead, error: &mut Option<io::Error>) -> &'s [u8] {
    while error.is_none() {
        match source.fill_buf() {
            Ok([]) => break,
            // The second call only returns the buffer; the borrow checker cannot pass on the first.
            Ok(_) => return source.fill_buf().unwrap_or_default(),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => *error = Some(cause),
        }
    }
    &[]
}

/// Zeros stand for those that are missing. They end a token, and are not white space.
#[inline]
fn first_bytes(text: &[u8]) -> [u8; 17] {
    text.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 17];
        padded[..text.len()].copy_from_slice(text);
        padded
    })
}

fn token_length(bytes: &[u8]) -> usize {
    // Whole blocks above the space character are passed by a loop that vectorises.
    let solid = |block: &&[u8]| block.iter().fold(true, |all, &byte| all & (byte > b' '));
    let start = 32 * bytes.chunks_exact(32).take_while(solid).count();
    let rest = bytes[start..].iter();
    start + rest.take_while(|byte| !byte.is_ascii_whitespace()).count()
}

#[inline]
pub fn parse_integer(token: &[u8]) -> Option<i64> {
    let (sign, digits) = match token {
        [b'0'] => return Some(0),
        [b'-', digits @ ..] => (-1, digits),
        digits => (1, digits),
    };
    if matches!(digits, [] | [b'0', ..]) || token.len() >= SHORT_TOKEN {
        return None;
    }
    digits.iter().try_fold(0i64, |value, &byte| {
        let digit = i64::from(char::from(byte).to_digit(10)?);
        Some(match digits.len() {
            ..=18 => value * 10 + sign * digit,
            _ => value.saturating_mul(10).saturating_add(sign * digit),
        })
    })
}
