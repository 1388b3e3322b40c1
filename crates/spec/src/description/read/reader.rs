//! The source that takes each value from the next token.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use super::guess::Guesses;
use super::layout::own_item;
use super::token::{leading_integer, tokens, value_of, wanted, word_in_any_case};
use crate::description::model::*;
use crate::description::walk::{ClashCheck, Keep, SpecInput, State, ValueSource, Violation, walk};
use crate::scanner::{Bookmark, SHORT_TOKEN, Scanner, parse_integer};
use crate::whitespace::{Quirk, Separator};
use crate::{CheckError, InputError, Place, Strictness};

/// The steps that the search for one round's hidden values may take.
const GUESSING_WORK: u64 = 10_000_000;
const GUESS_COST: u64 = 20;

/// Why an input was not read.
#[derive(Debug)]
pub struct ValidationError {
    pub failure: CheckError,
    /// The rule of the description that it breaks.
    pub rule: Option<Place>,
    /// Its hidden values were not found, but there were too many to be sure that it has none.
    pub is_undecided: bool,
}

/// A text that can be wound back under its scanner.
struct RewindableText<'a>(&'a Cell<&'a [u8]>);

impl Read for RewindableText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.get().read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for RewindableText<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.0.get())
    }

    fn consume(&mut self, length: usize) {
        self.0.set(&self.0.get()[length..]);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Input,
    /// Its words may be in any case.
    Output,
}

pub struct TextSource<'a, 'b> {
    pub(super) subject: Subject,
    pub scanner: Scanner<'b>,
    /// Whether the last failure was a token of the wrong form, and not only a wrong value.
    pub is_malformed: bool,
    pub rest: &'a Cell<&'a [u8]>,
    /// The walk's count of lines when the last token was read.
    pub(super) lines_at_last_token: usize,
    /// How far into the last token the last value was.
    pub(super) letter: usize,
    /// One for each round that is being guessed at, innermost last.
    guesses: Vec<Guesses>,
    clash_check: ClashCheck,
    has_deferred: bool,
    is_undecided: bool,
}

/// A point in the text to go back to.
pub struct TextMark<'a> {
    rest: &'a [u8],
    scanner: Bookmark,
    lines_at_last_token: usize,
}

/// Where a round starts, for trying it again with other hidden values.
pub struct GuessPoint<'a> {
    start: TextMark<'a>,
    work: u64,
    /// The failure that came latest in the text, and the scanner as it was then.
    furthest: Option<(Violation, Bookmark, Place)>,
}

pub fn read(
    grammar: &Grammar,
    text: &[u8],
    strictness: Strictness,
    keep: Keep,
) -> Result<SpecInput, ValidationError> {
    // Also returns whether a check was deferred, so that a fault may not be the first or in its place.
    let read_with = |clash_check| {
        with_source(text, Subject::Input, |mut reader| {
            reader.clash_check = clash_check;
            let (walked, _) = walk(grammar, &mut reader, keep);
            let has_deferred = reader.has_deferred;
            (reader.finish(walked, strictness), has_deferred)
        })
    };
    let check = if grammar.has_hidden() {
        ClashCheck::EachValue
    } else {
        ClashCheck::AtEnd
    };
    match read_with(check) {
        // A second reading finds the first fault, and its place.
        (Err(_), true) => read_with(ClashCheck::EachValue).0,
        (result, _) => result,
    }
}

pub fn with_source<T>(text: &[u8], subject: Subject, read: impl FnOnce(TextSource) -> T) -> T {
    let rest = Cell::new(text);
    let mut source = RewindableText(&rest);
    read(TextSource {
        subject,
        scanner: Scanner::new(&mut source),
        is_malformed: false,
        rest: &rest,
        lines_at_last_token: 0,
        letter: 0,
        guesses: Vec::new(),
        is_undecided: false,
        clash_check: ClashCheck::EachValue,
        has_deferred: false,
    })
}

impl<'a> TextSource<'a, '_> {
    pub fn mark(&self) -> TextMark<'a> {
        TextMark {
            rest: self.rest.get(),
            scanner: self.scanner.bookmark(),
            lines_at_last_token: self.lines_at_last_token,
        }
    }

    pub fn go_back(&mut self, mark: &TextMark<'a>) {
        self.rest.set(mark.rest);
        self.scanner.go_back(mark.scanner.clone());
        self.lines_at_last_token = mark.lines_at_last_token;
        self.is_malformed = false;
    }

    fn finish(
        self,
        walked: Result<SpecInput, Box<Violation>>,
        strictness: Strictness,
    ) -> Result<SpecInput, ValidationError> {
        let rule = walked.as_ref().err().map(|violation| violation.place);
        let reading = walked.map_err(|violation| {
            let line = violation.place.line;
            let cause = format!("{} (line {line} of the description)", violation.cause);
            InputError::new(self.place(), cause)
        });
        let finished = self.scanner.finish(reading, strictness);
        finished.map_err(|failure| ValidationError {
            failure,
            rule,
            is_undecided: self.is_undecided,
        })
    }

    pub fn place(&self) -> Place {
        let Place { line, column } = self.scanner.place();
        Place {
            line,
            column: column + self.letter as u64,
        }
    }

    #[inline]
    pub fn read(&mut self, state: &State, longest: usize) -> &[u8] {
        (self.lines_at_last_token, self.letter) = (state.lines, 0);
        let separator = if state.is_in_line {
            Separator::Space
        } else {
            Separator::Line
        };
        self.scanner.read(separator, longest + SHORT_TOKEN)
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> String {
        self.is_malformed = true;
        format!("expected {what}, found {}", self.scanner.found(self.noun()))
    }

    fn noun(&self) -> &'static str {
        match self.subject {
            Subject::Input => "input",
            Subject::Output => "output",
        }
    }

    /// Takes integers in `span` for as long as each has one space before it. Returns how many.
    fn plain_integers(&mut self, span: ValueRange, values: &mut [i64]) -> usize {
        let text = self.rest.get();
        let mut rest = text;
        let mut done = 0;
        while let (Some(value), [b' ', token @ ..]) = (values.get_mut(done), rest) {
            match leading_integer(token) {
                Some((number, after)) if (span.low..=span.high).contains(&number) => {
                    (*value, rest) = (number, after)
                }
                _ => break,
            }
            done += 1;
        }
        let bytes = text.len() - rest.len();
        let mut next = self.scanner.next_place();
        next.column += bytes as u64;
        self.scanner.skip(bytes, next);
        done
    }

    /// For a token that is not the item's value as an input would write it.
    #[cold]
    fn unusual_value(&mut self, item: &Item, span: ValueRange) -> Result<i64, String> {
        let token = self.scanner.token();
        let loose =
            word_in_any_case(&item.format, token).filter(|_| self.subject == Subject::Output);
        let is_well_formed = loose
            .or(value_of(&item.format, token))
            .or(parse_integer(token))
            .is_some();
        if let Some(value) = loose.filter(|value| (span.low..=span.high).contains(value)) {
            let place = self.scanner.place();
            self.scanner.quirks.note(Quirk::WordCase, place);
            return Ok(value);
        }
        let cause = self.expected(&wanted(item, span));
        self.is_malformed = !is_well_formed || matches!(item.format, ValueFormat::Word(_));
        Err(cause)
    }
}

impl<'a> ValueSource for TextSource<'a, '_> {
    type RoundStart = Box<GuessPoint<'a>>;

    #[inline]
    fn value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Result<i64, String> {
        let item = &state.grammar.items[slot];
        match (item.role, &item.format) {
            (ItemRole::Length(block), _) => self.length(slot, block, span, state),
            (ItemRole::Hidden, _) => Ok(self
                .guesses
                .last_mut()
                .map_or(span.low, |guesses| guesses.next(span))),
            (_, ValueFormat::Letter(letters)) => self.next_letter(item, letters, span, state),
            (_, format) => match value_of(format, self.read(state, 0)) {
                Some(value) if (span.low..=span.high).contains(&value) => Ok(value),
                _ => self.unusual_value(item, span),
            },
        }
    }

    fn fill(
        &mut self,
        slot: Slot,
        span: ValueRange,
        state: &mut State,
        values: &mut [i64],
    ) -> Result<(), String> {
        let item = &state.grammar.items[slot];
        let ValueFormat::Letter(letters) = &item.format else {
            let done = match item.format {
                ValueFormat::Integer => self.plain_integers(span, values),
                _ => 0,
            };
            state.frames[item.block].round += done;
            return self.fill_one_by_one(slot, span, state, &mut values[done..]);
        };
        let mut positions = [0; 256];
        for (position, &letter) in (0..).zip(letters) {
            positions[usize::from(letter)] = position;
        }
        let token = &self.scanner.token()[state.frames[item.block].round..];
        for (value, &letter) in values.iter_mut().zip(token) {
            *value = positions[usize::from(letter)];
        }
        Ok(())
    }

    fn clash_check(&mut self, _: BlockId, _: &State) -> ClashCheck {
        self.has_deferred = self.clash_check == ClashCheck::AtEnd;
        self.clash_check
    }

    fn enter(&mut self, id: BlockId, state: &mut State) -> Result<(), String> {
        let block = &state.grammar.blocks[id];
        if block.layout == BlockLayout::Joined
            && state.frames[id].count > 0
            && own_item(block, state).role == ItemRole::Printed
        {
            self.joined(id, state)
        } else {
            Ok(())
        }
    }

    fn goes_on(&mut self, block: &BlockNode) -> Option<bool> {
        let mut ahead = tokens(self.rest.get()).peekable();
        let marks = block.sentinel.iter().map(String::as_bytes);
        Some(ahead.peek().is_some() && (marks.len() == 0 || !ahead.take(marks.len()).eq(marks)))
    }

    fn end_line(&mut self, state: &State) {
        // An empty array or string makes a blank line legitimate.
        if !state.is_in_line {
            self.scanner.quirks.allow(Quirk::BlankLine);
        }
    }

    #[inline]
    fn begin_round(&mut self, block: BlockId, state: &State) -> Option<Self::RoundStart> {
        state.grammar.blocks[block].has_guesses.then(|| {
            self.guesses.push(Guesses::new(self.rest.get()));
            Box::new(GuessPoint {
                start: self.mark(),
                work: state.work.get(),
                furthest: None,
            })
        })
    }

    fn end_round(
        &mut self,
        block: BlockId,
        _: &mut Self::RoundStart,
        state: &State,
    ) -> Result<(), String> {
        if block == WHOLE && tokens(self.rest.get()).next().is_some() {
            self.read(state, 0);
            return Err(self.expected(&format!("the end of the {}", self.noun())));
        }
        self.guesses.pop();
        Ok(())
    }

    fn retry(
        &mut self,
        _: BlockId,
        round_start: &mut Self::RoundStart,
        violation: &mut Violation,
        state: &mut State,
    ) -> bool {
        let Some(mut guesses) = self.guesses.pop().filter(Guesses::were_asked) else {
            return false;
        };
        if round_start
            .furthest
            .as_ref()
            .is_none_or(|furthest| furthest.2 < self.place())
        {
            round_start.furthest = Some((violation.clone(), self.scanner.bookmark(), self.place()));
        }
        state.spend(GUESS_COST);
        let is_exhausted = state.work.get() - round_start.work > GUESSING_WORK || self.is_undecided;
        if !is_exhausted && guesses.advance() {
            self.guesses.push(guesses);
            self.go_back(&round_start.start);
            return true;
        }
        if let Some((furthest, scanner, _)) = round_start.furthest.take() {
            let verdict = if is_exhausted {
                "cannot tell, since there are too many hidden values to try them all"
            } else {
                "no hidden values give this"
            };
            *violation = Violation {
                cause: format!("{verdict}; at best, {}", furthest.cause),
                ..furthest
            };
            self.scanner.go_back(scanner);
        }
        (self.is_undecided, self.letter) = (is_exhausted, 0);
        false
    }
}
