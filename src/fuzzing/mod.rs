//! Looking for a failing input, and making it as small as it gets.
//!
//! # Theory of operation
//!
//! A [`plan`] turns the seed into one fixed sequence of inputs. Workers take them in order, and
//! the earliest that fails wins, whichever finished first. Shrinking asks the same question of
//! lists of candidates. So the result follows from the seed, and not from the number of jobs.

mod plan;
mod search;
mod shrink;

use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_checker::Space;
use gridjudge_runner::interrupt;

use crate::judging::{Attempt, Pool, Solution, Verdict};
use crate::task::Task;
use crate::task::tests::Test;
pub use plan::{Budget, Tally};
use search::Search;
pub use search::generate;

/// How often a failure is run again to see that it repeats.
const CONFIRMATIONS: usize = 3;

/// An input, and the attempt that failed on it.
pub struct Failing {
    pub test: Test,
    pub attempt: Attempt,
}

/// How far a failing input was reduced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    /// Every lighter case was tried.
    Minimal,
    Shrunk,
    /// The budget ran out, or Ctrl-C came.
    CutShort,
    /// Nothing is known of the input's structure.
    SmallestSeen,
    /// It did not fail again.
    Flaky,
    /// The failure is not the solution's.
    NotTried,
}

pub struct Failure {
    pub failing: Failing,
    pub reduction: Reduction,
}

pub struct Findings {
    pub tally: Tally,
    pub failure: Option<Failure>,
    /// The first that an accepted output earned.
    pub warning: Option<String>,
    /// Inputs that were too large for the brute force, and so only run.
    pub uncompared: u64,
    /// The search alone, without shrinking.
    pub elapsed: Duration,
}

#[derive(Clone, Copy)]
pub struct Fuzzer<'a> {
    pub task: &'a Task,
    pub solution: &'a Solution,
    /// `None` if inputs come from a generator and nothing else is known of them.
    pub space: Option<&'a dyn Space>,
    pub seed: u64,
    pub shrink_time: Duration,
}

impl Fuzzer<'_> {
    pub fn run(self, pool: &mut Pool, budget: Budget) -> Result<Findings> {
        let started = Instant::now();
        let search = Search::new(self);
        let (tally, found) = search.run(pool, budget)?;
        let elapsed = started.elapsed();
        let reduce = |failing| self.reduce(pool, &search, failing, tally, budget);
        let failure = found.map(reduce).transpose()?;
        let (warning, uncompared) = search.remarks();
        Ok(Findings {
            tally,
            failure,
            warning,
            uncompared,
            elapsed,
        })
    }

    fn reduce(
        self,
        pool: &mut Pool,
        search: &Search,
        mut failing: Failing,
        tally: Tally,
        budget: Budget,
    ) -> Result<Failure> {
        let mut reduce = || {
            if failing.attempt.verdict() == Verdict::Fault {
                return Ok(Reduction::NotTried);
            } else if !self.repeats(pool, &failing)? {
                return Ok(Reduction::Flaky);
            }
            let deadline = Instant::now() + self.shrink_time;
            let found_at = failing.test.input.clone();
            let reduction = match self.space {
                Some(space) => shrink::shrink(self, space, pool, &mut failing, tally, deadline)?,
                None => search.keep_smallest(pool, &mut failing, tally, budget, deadline)?,
            };
            let steady = failing.test.input == found_at || self.repeats(pool, &failing)?;
            anyhow::Ok(if steady { reduction } else { Reduction::Flaky })
        };
        let reduction = match reduce() {
            Err(_) if interrupt::requested() => Reduction::CutShort,
            other => other?,
        };
        Ok(Failure { failing, reduction })
    }

    /// Whether the input fails every time.
    fn repeats(self, pool: &mut Pool, failing: &Failing) -> Result<bool> {
        // Each run of a time-out costs the whole limit.
        let runs = if failing.attempt.verdict() == Verdict::TimeLimit {
            1
        } else {
            CONFIRMATIONS
        };
        let passed = pool.find_first(0..runs, |worker, _| {
            let attempt = self
                .task
                .attempt(worker, self.solution, &mut failing.test.clone())?;
            Ok(attempt.ruling.is_accepted().then_some(()))
        })?;
        Ok(passed.is_none())
    }
}
