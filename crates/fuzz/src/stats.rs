//! What the inputs that did not fail have shown. All workers write here at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use gridjudge_judge::Remark;

use crate::candidate::{Candidate, Origin};
use crate::fuzzer::Trial;

/// Below this, a run's time says more about the machine than about its input.
const NOTABLE_TIME: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct Stats {
    /// The first warning on an accepted output.
    pub warning: OnceLock<Remark>,
    /// Outputs that were not checked, on new inputs and on stored tests, and why the first was not.
    pub unchecked_new: AtomicU64,
    pub unchecked_stored: AtomicU64,
    pub why_unchecked: OnceLock<Remark>,
    /// Inputs that a validator refused, and why it refused the first.
    pub refused: AtomicU64,
    pub why_refused: OnceLock<String>,
    pub any_new_checked: AtomicBool,
    pub any_output: AtomicBool,
    /// Whether a sanitizer's finding has proved harmless.
    pub any_harmless: AtomicBool,
    /// Inputs that were to reach the limits and did, and those that the generator left short of them.
    pub full_size: AtomicU64,
    pub short_of_limits: AtomicU64,
    /// The weight of the largest case that ran.
    pub largest_case: AtomicU64,
    slowest: Mutex<Option<Slowest>>,
}

struct Slowest {
    /// The time, and then the length: where all are quick, the longest stands for the slowest.
    rank: (Duration, u64),
    candidate: Candidate,
}

/// Reads first: a write on every run would make the cores fight over the cache line.
fn raise(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

impl Stats {
    pub fn note_refusal(&self, why: &str) {
        self.refused.fetch_add(1, Relaxed);
        self.why_refused.get_or_init(|| why.to_owned());
    }

    pub fn note_unchecked_test(&self, why: Remark) {
        self.unchecked_stored.fetch_add(1, Relaxed);
        let _ = self.why_unchecked.set(why);
    }

    pub fn note_pass(&self, trial: &Trial) {
        let candidate = &trial.candidate;
        let ruling = &trial.attempt.ruling;
        match (ruling.why_unchecked(), &candidate.name) {
            (Some(why), Some(name)) => {
                let why = Remark::TestNotChecked(name.clone(), why.clone().into());
                self.note_unchecked_test(why);
            }
            (Some(why), None) => {
                self.unchecked_new.fetch_add(1, Relaxed);
                self.why_unchecked.get_or_init(|| why.clone());
            }
            (None, name) => {
                if name.is_none() {
                    raise(&self.any_new_checked);
                }
                if let Some(warning) = ruling.remarks.first() {
                    self.warning.get_or_init(|| warning.clone());
                }
            }
        }
        if candidate.largest_case > self.largest_case.load(Relaxed) {
            self.largest_case.fetch_max(candidate.largest_case, Relaxed);
        }
        if let Origin::FullSize | Origin::ClimbedToFullSize = candidate.origin {
            match &candidate.described {
                Some(input) if input.falls_short => self.short_of_limits.fetch_add(1, Relaxed),
                _ => self.full_size.fetch_add(1, Relaxed),
            };
        }
        let trace = &trial.attempt.trace;
        if trace.may_be_harmless {
            raise(&self.any_harmless);
        }
        if trace.output.length() > 0 {
            raise(&self.any_output);
        }
        // A solution that runs inside the harness has no times.
        if trace.ending.is_some() {
            self.note_time(trace.usage.time, candidate);
        }
    }

    fn note_time(&self, mut time: Duration, candidate: &Candidate) {
        if time < NOTABLE_TIME {
            time = Duration::ZERO;
        }
        let rank = (time, candidate.test.input.length());
        if let Ok(mut slowest) = self.slowest.lock()
            && slowest.as_ref().is_none_or(|slowest| slowest.rank < rank)
        {
            let candidate = candidate.clone();
            *slowest = Some(Slowest { rank, candidate });
        }
    }

    pub fn take_slowest(&self) -> Option<Candidate> {
        Some(self.slowest.lock().ok()?.take()?.candidate)
    }
}
