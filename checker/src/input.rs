//! Reading an input, whose faults are never the solution's.

use std::io::BufRead;
use std::ops::RangeInclusive;

use crate::layout::Gap;
use crate::scanner::{SHORT_TOKEN, Scanner};
use crate::{Failure, Place, Scale};

/// Why an input is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", place.line, place.column)]
#[non_exhaustive]
pub struct InputError {
    pub place: Place,
    pub cause: String,
}

/// How exactly an input must follow its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Any white space separates tokens.
    Lenient,
    /// Single spaces, LF line ends, and nothing else: what a problem setter publishes.
    Strict,
}

pub(crate) struct InputReader<'a> {
    pub scanner: Scanner<'a>,
    scale: Scale,
}

impl<'a> InputReader<'a> {
    pub fn new(source: &'a mut dyn BufRead, scale: Scale) -> Self {
        InputReader {
            scanner: Scanner::new(source),
            scale,
        }
    }

    /// Reads a number in `range`.
    pub fn number(
        &mut self,
        gap: Gap,
        name: &str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let end = *range.end();
        self.scaled_number(gap, name, range, end)
    }

    /// Reads a number in the judge's `range`, or at the large scale up to `large_max`.
    pub fn scaled_number(
        &mut self,
        gap: Gap,
        name: &str,
        range: RangeInclusive<u64>,
        large_max: u64,
    ) -> Result<u64, InputError> {
        let (min, max) = (*range.start(), self.scale.pick(*range.end(), large_max));
        let value = self.scanner.integer(gap);
        let value = value.and_then(|value| u64::try_from(value).ok());
        if let Some(value) = value.filter(|value| (min..=max).contains(value)) {
            return Ok(value);
        }
        let mut error = self.expected(&format!("{name} from {min} to {max}"));
        if value.is_some_and(|value| (max..=large_max).contains(&value)) {
            error.cause += " (--large lifts the judge's limit)";
        }
        Err(error)
    }

    pub fn expected(&self, what: &str) -> InputError {
        let found = self.scanner.found("input");
        self.invalid(format!("expected {what}, found {found}"))
    }

    /// An error at the last token.
    pub fn invalid(&self, cause: String) -> InputError {
        let place = self.scanner.place();
        InputError { place, cause }
    }

    /// Settles what `reading` the whole input came to: nothing may be left, and a failed read
    /// outranks the early end that it looked like.
    pub fn finish<T>(
        mut self,
        reading: Result<T, InputError>,
        strictness: Strictness,
    ) -> Result<T, Failure> {
        let left_over = reading.is_ok() && !self.scanner.read(Gap::Line, SHORT_TOKEN).is_empty();
        self.scanner.take_error().map_err(Failure::ReadInput)?;
        let value = reading?;
        if left_over {
            return Err(self.expected("the end of the input").into());
        }
        match self.scanner.quirks.first() {
            Some((quirk, place)) if strictness == Strictness::Strict => {
                let cause = format!("the strict format does not allow {}", quirk.name());
                Err(InputError { place, cause }.into())
            }
            _ => Ok(value),
        }
    }
}
