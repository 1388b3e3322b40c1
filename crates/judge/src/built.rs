//! A program that is ready to run, and spot checks of its warm runs (in a reused process).
//!
//! The runner restores all the state that it knows of. To catch any other state, a sample of
//! the warm runs is repeated in a new process. Any difference is a *mismatch*: the program falls
//! back to a safer mode, and any search that relied on its warm runs starts again.

use std::io::{BufRead, BufReader};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use gridjudge_runner::{Ending, Job, Outcome, Program, Warmth};

use crate::pool::{LaunchMode, Worker};

/// These warm runs are repeated whatever it costs, counting from each mismatch. Leftover state
/// and random output usually show early.
const EARLY_SAMPLES: [u64; 5] = [1, 4, 16, 64, 256];
/// After a sample, the next waits this many times as long as that one took.
const PAUSE: u32 = 20;

/// A built program, with the state of its spot checks.
pub struct Built {
    pub program: Program,
    sampling: Mutex<Sampling>,
    mismatches: AtomicU32,
    /// For a generator: its output may differ between runs without being a mismatch.
    may_vary: bool,
    /// Two fresh runs have differed, so no comparison can tell anything.
    varies: AtomicBool,
}

#[derive(Default)]
struct Sampling {
    warm_runs: u64,
    /// `None` while a sample is being taken.
    due: Option<Instant>,
}

impl From<Program> for Built {
    fn from(program: Program) -> Built {
        Built {
            program,
            sampling: Mutex::default(),
            mismatches: 0.into(),
            may_vary: false,
            varies: false.into(),
        }
    }
}

impl Built {
    pub fn varying_if(self, may_vary: bool) -> Built {
        Built { may_vary, ..self }
    }

    pub fn varies(&self) -> bool {
        self.varies.load(Relaxed)
    }

    /// Runs a job of this program in the worker's launch mode.
    pub fn run(&self, worker: &mut Worker, job: &Job) -> Result<Outcome> {
        if worker.launch_mode != LaunchMode::Warm {
            return worker.run(job);
        }
        let outcome = worker.runner()?.run_warm(job)?;
        let warmth = outcome.warmth;
        self.spot_check(outcome, warmth, || worker.run(job), are_alike)
    }

    /// Repeats a sample of the warm runs by `fresh`, and then returns that result instead.
    pub fn spot_check<T>(
        &self,
        warm: T,
        warmth: Warmth,
        mut fresh: impl FnMut() -> Result<T>,
        are_alike: fn(&T, &T) -> bool,
    ) -> Result<T> {
        if warmth == Warmth::Fresh || self.varies() || !self.takes_sample() {
            return Ok(warm);
        }
        let started = Instant::now();
        let repeated = fresh()?;
        if !are_alike(&warm, &repeated) {
            if self.may_vary && !are_alike(&repeated, &fresh()?) {
                self.varies.store(true, Relaxed)
            } else {
                self.note_mismatch(warmth)
            }
        }
        if let Ok(mut sampling) = self.sampling.lock() {
            sampling.due = Some(Instant::now() + started.elapsed() * PAUSE);
        }
        Ok(repeated)
    }

    fn takes_sample(&self) -> bool {
        self.sampling.lock().is_ok_and(|mut sampling| {
            sampling.warm_runs += 1;
            let is_due = sampling.due.take_if(|due| *due <= Instant::now()).is_some();
            is_due || EARLY_SAMPLES.contains(&sampling.warm_runs)
        })
    }

    /// Notes that a run at `level` gave a different result in a new process.
    pub fn note_mismatch(&self, level: Warmth) {
        let reason =
            "a warm run differed from one in a new process, so its warm runs were not counted";
        self.program.fall_back(level, reason);
        if let Ok(mut sampling) = self.sampling.lock() {
            sampling.warm_runs = 0;
        }
        self.mismatches.fetch_add(1, Relaxed);
    }

    pub fn mismatches(&self) -> u32 {
        self.mismatches.load(Relaxed)
    }

    /// Whether a run at `launch_mode` is likely to start within about a millisecond.
    pub fn is_kept_warm(&self, launch_mode: LaunchMode) -> bool {
        launch_mode == LaunchMode::Warm && self.program.warmth() != Warmth::Fresh
    }
}

/// How much a program has written when it is stopped is left to chance.
pub(crate) fn are_alike(a: &Outcome, b: &Outcome) -> bool {
    let [left, right] = [a, b].map(|it| BufReader::new(it.stdout.reader()));
    a.ending == b.ending && (!matches!(a.ending, Ending::Exited(_)) || same_bytes(left, right))
}

/// A read error counts as a difference.
pub fn same_bytes(mut a: impl BufRead, mut b: impl BufRead) -> bool {
    while let (Ok(left), Ok(right)) = (a.fill_buf(), b.fill_buf()) {
        let common = left.len().min(right.len());
        if common == 0 || left[..common] != right[..common] {
            return left.is_empty() && right.is_empty();
        }
        a.consume(common);
        b.consume(common);
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_are_the_same_only_to_the_last_byte_of_both() {
        let same =
            |a: &str, b: &str| same_bytes(BufReader::with_capacity(2, a.as_bytes()), b.as_bytes());
        assert!(same("", "") && same("12345", "12345"));
        assert!(!same("12345", "12346") && !same("1234", "12345") && !same("12345", "1234"));
    }
}
