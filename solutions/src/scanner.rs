//! Reads whitespace-separated tokens, and connects a solver to the standard streams.

use std::io::{self, BufRead, BufWriter, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// Longer than any valid token, so an endless one is refused at once.
const MAX_TOKEN: usize = 64;
/// Likewise for endless white space.
const MAX_GAP: usize = 1 << 24;

pub type Solver = fn(&mut Scanner, &mut dyn Write) -> io::Result<()>;

pub struct Scanner<'a> {
    input: &'a mut dyn BufRead,
    token: Vec<u8>,
    line: u64,
    /// In UTF-16, every other byte of ASCII text is zero.
    utf16: bool,
}

impl<'a> Scanner<'a> {
    fn new(input: &'a mut dyn BufRead) -> io::Result<Self> {
        // Editors on Windows start a file with a byte order mark.
        let (mark, utf16) = match input.fill_buf()? {
            [0xEF, 0xBB, 0xBF, ..] => (3, false),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => (2, true),
            _ => (0, false),
        };
        input.consume(mark);
        Ok(Scanner {
            input,
            token: Vec::with_capacity(MAX_TOKEN),
            line: 1,
            utf16,
        })
    }

    /// The next token, which is empty at the end of the input.
    pub fn token(&mut self) -> io::Result<&[u8]> {
        self.token.clear();
        let mut read = 0;
        while read < MAX_GAP {
            let chunk = self.input.fill_buf()?;
            let mut used = 0;
            for &byte in chunk {
                if byte.is_ascii_whitespace() {
                    if !self.token.is_empty() {
                        break;
                    }
                    self.line += u64::from(byte == b'\n');
                } else if self.token.len() == MAX_TOKEN {
                    break;
                } else if byte != 0 || !self.utf16 {
                    self.token.push(byte);
                }
                used += 1;
            }
            let done = used < chunk.len() || chunk.is_empty();
            self.input.consume(used);
            if done {
                return Ok(&self.token);
            }
            read += used;
        }
        Err(self.invalid("too much white space"))
    }

    /// The next token as a number in `range`.
    #[inline]
    pub fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> io::Result<u64> {
        // The usual case needs no copy: one space or line break, a few digits, and white space.
        if let [gap @ (b' ' | b'\n'), rest @ ..] = self.input.fill_buf()? {
            let mut value = 0;
            for (length, &byte) in rest.iter().take(18).enumerate() {
                if byte.is_ascii_digit() {
                    value = 10 * value + u64::from(byte - b'0');
                } else if length > 0 && byte.is_ascii_whitespace() && range.contains(&value) {
                    self.line += u64::from(*gap == b'\n');
                    self.input.consume(1 + length);
                    return Ok(value);
                } else {
                    break;
                }
            }
        }
        self.any_number(name, range)
    }

    fn any_number(&mut self, name: &str, range: RangeInclusive<u64>) -> io::Result<u64> {
        let digits = self.token()?;
        let value = digits.iter().try_fold(0u64, |value, &byte| {
            let digit = char::from(byte).to_digit(10)?;
            value.checked_mul(10)?.checked_add(digit.into())
        });
        let plausible = (1..MAX_TOKEN).contains(&digits.len());
        value
            .filter(|value| plausible && range.contains(value))
            .ok_or_else(|| {
                let (low, high) = range.into_inner();
                self.expected(&format!("{name} from {low} to {high}"))
            })
    }

    /// An error that sets the last token against what should have been there.
    pub fn expected(&self, what: &str) -> io::Error {
        let found = match &self.token[..self.token.len().min(24)] {
            [] => "the end of the input".to_owned(),
            start => format!("\"{}\"", start.escape_ascii()),
        };
        self.invalid(&format!("expected {what}, found {found}"))
    }

    /// An error at the line of the last token.
    pub fn invalid(&self, cause: &str) -> io::Error {
        let message = format!("invalid input, line {}: {cause}", self.line);
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

/// Runs `solver`, and makes sure that it left no input unread.
pub fn run_on(solver: Solver, input: &mut dyn BufRead, out: &mut dyn Write) -> io::Result<()> {
    let mut scanner = Scanner::new(input)?;
    solver(&mut scanner, out)?;
    out.flush()?;
    match scanner.token()? {
        [] => Ok(()),
        _ => Err(scanner.expected("the end of the input")),
    }
}

/// Runs `solver` from standard input to standard output.
pub fn run(solver: Solver) -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match run_on(solver, &mut io::stdin().lock(), &mut out) {
        // A reader that closes the pipe, as `head` does, has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
