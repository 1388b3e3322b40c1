//! Reading an input, within the limits of a scale.

use std::io::BufRead;
use std::ops::RangeInclusive;

use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::whitespace::Separator;
use gridjudge_spec::{CheckError, InputError, Strictness};

use crate::case::BoardCase;
use crate::{ProblemInfo, Scale};

#[derive(Clone, Copy)]
pub(crate) struct InputFormat {
    pub info: &'static ProblemInfo,
    pub scale: Scale,
}

impl InputFormat {
    /// Reads a whole input, handing each case and its number to `visit`. Returns how many there were.
    pub fn read<B: BoardCase>(
        self,
        source: &mut dyn BufRead,
        strictness: Strictness,
        mut visit: impl FnMut(u64, B),
    ) -> Result<u64, CheckError> {
        let mut input = InputReader {
            scanner: Scanner::new(source),
            scale: self.scale,
        };
        let mut read = || {
            let cases = match self.info.max_cases {
                Some(max) => input.scaled_number(Separator::Line, "t", 1..=max, MAX_CASES)?,
                None => 1,
            };
            for number in 1..=cases {
                visit(number, B::read(&mut input, self.info)?);
            }
            Ok(cases)
        };
        let reading = read();
        input.scanner.finish(reading, strictness)
    }
}

/// The scanner reads any larger number as one more than this.
const MAX_CASES: u64 = i64::MAX as u64 - 1;

pub(crate) struct InputReader<'a> {
    pub scanner: Scanner<'a>,
    scale: Scale,
}

impl InputReader<'_> {
    /// Reads a number in `range`.
    pub fn number(
        &mut self,
        gap: Separator,
        name: &str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let end = *range.end();
        self.scaled_number(gap, name, range, end)
    }

    /// Reads a number in the judge's `range`, or at the large scale up to `large_max`.
    #[inline]
    pub fn scaled_number(
        &mut self,
        gap: Separator,
        name: &str,
        range: RangeInclusive<u64>,
        large_max: u64,
    ) -> Result<u64, InputError> {
        let min = *range.start();
        let max = self.scale.pick(*range.end(), large_max);
        let value = self.scanner.integer(gap);
        let value = value.and_then(|value| u64::try_from(value).ok());
        match value {
            Some(value) if (min..=max).contains(&value) => Ok(value),
            _ => Err(InputError {
                is_only_too_large: value.is_some_and(|value| (max..=large_max).contains(&value)),
                ..self.out_of_range(name, min, max)
            }),
        }
    }

    #[cold]
    fn out_of_range(&self, name: &str, min: u64, max: u64) -> InputError {
        self.scanner
            .expected(&format!("{name} from {min} to {max}"))
    }
}
