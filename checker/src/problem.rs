//! A bundled problem, as the harness sees it.

use std::fs::File;
use std::io::BufRead;
use std::ops::RangeInclusive;
use std::time::Duration;

use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::{CheckError, Space, Strictness};

use crate::{Rejection, Sketch, View};

/// Which limits an input is checked against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The judge's own.
    Judge,
    /// Sides up to 10^6, 10^10 cells, any number of cases, k up to 15.
    Large,
}

impl Scale {
    pub(crate) fn pick<T>(self, judge: T, large: T) -> T {
        match self {
            Scale::Judge => judge,
            Scale::Large => large,
        }
    }
}

/// Facts about a problem. Its *size* is the longest side of a board, or k on a 2^k board.
#[derive(Debug)]
pub struct ProblemInfo {
    pub id: &'static str,
    pub title: &'static str,
    /// Empty if the format is our own.
    pub url: &'static str,
    /// Other names that people know it by.
    pub aliases: &'static [&'static str],
    pub time_limit: Duration,
    pub memory_limit_mb: u64,
    /// The judge's limit on `t`, if an input starts with one.
    pub max_cases: Option<u64>,
    pub(crate) sizes: RangeInclusive<u64>,
    pub(crate) large_size: u64,
    /// The largest size up to which every case can be tried in about a minute.
    pub exhaustive_size: u64,
    /// The most output that a cell of the board needs.
    pub bytes_per_cell: u64,
}

impl ProblemInfo {
    /// The sizes that valid inputs have.
    pub fn sizes(&self, scale: Scale) -> RangeInclusive<u64> {
        *self.sizes.start()..=scale.pick(*self.sizes.end(), self.large_size)
    }
}

/// What a check decided.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// `None` if the output is accepted.
    pub rejection: Option<Rejection>,
    /// What a strict judge might refuse in an accepted output, or the likely cause of a rejection.
    pub warning: Option<String>,
}

impl Judgement {
    pub(crate) fn new(rejection: Option<Box<Rejection>>, output: &Scanner) -> Judgement {
        let warning = match rejection {
            Some(_) => output.quirks.broken_line(),
            None => output.quirks.warning(),
        };
        Judgement {
            rejection: rejection.map(|boxed| *boxed),
            warning,
        }
    }
}

/// An input that passed validation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValidInput {
    /// The same input in the strict format.
    pub text: String,
    pub cases: u64,
    /// Over all its boards.
    pub cells: u64,
}

/// A bundled problem. Wrap files in [`gridjudge_spec::text::decoded`] to read UTF-16 too.
pub trait BoardProblem: Sync {
    fn info(&self) -> &'static ProblemInfo;

    fn validate(
        &self,
        input: &mut dyn BufRead,
        scale: Scale,
        strictness: Strictness,
    ) -> Result<ValidInput, CheckError>;

    /// Judges an output. The whole input is validated, whatever the output holds.
    fn check(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn BufRead,
        scale: Scale,
    ) -> Result<Judgement, CheckError>;

    /// A shortcut for a large file, on all cores. True only if [`BoardProblem::check`] would accept it
    /// with no warning; false says nothing, so ask that next. The file's cursor does not move.
    ///
    /// `progress` is told how many more bytes have been checked, and says whether to go on.
    fn accepts_in_parallel(
        &self,
        input: &[u8],
        output: &File,
        scale: Scale,
        progress: &(dyn Fn(u64) -> bool + Sync),
    ) -> bool;

    /// Reads as much of one case's board as can be made out, right or wrong.
    fn sketch(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn BufRead,
        view: View,
    ) -> Result<Sketch, CheckError>;

    /// The valid inputs of at most `max_size`, which is clamped to the sizes of `scale`. With no
    /// size, those up to the judge's limit, or at the large scale up to 2^24 cells.
    fn space(&'static self, scale: Scale, max_size: Option<u64>) -> Box<dyn Space>;

    /// The sizes to benchmark, smallest first.
    fn bench_sizes(&self, scale: Scale) -> Vec<u64>;
}
