//! What a caller asks of a fuzzing run, and the budgets that follow from it.

use std::time::Duration;

use gridjudge_judge::{Build, LaunchMode, Solution, Submission};

use crate::brute_limit::MIN_TIME_ALLOWED;
use crate::budget::{Budget, EnumerationBudget, Shard};

const DEFAULT_CASES: u64 = 500_000;
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// The runs that go to listing the smallest inputs, by how fast the solution starts.
const LISTED_RUNS_IF_QUICK: u64 = 10_000;
const LISTED_RUNS_IF_SLOW: u64 = 60;
/// A pass under the sanitizers ends at whichever of these comes first.
const SANITIZED_CASES: u64 = 1500;
const SANITIZED_RUNS: u64 = 300;

fn share_of_time(pass: Build) -> f64 {
    match pass {
        Build::SecondSanitized => 0.1,
        _ => 0.3,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sanitizers {
    Throughout,
    /// After the normal build has passed, if the source is C, C++ or Rust.
    ShortPass,
    Never,
}

pub struct FuzzRequest {
    pub submission: Submission,
    pub seed: u64,
    /// With neither of these, both have a default.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub exhaustive: bool,
    pub max_size: Option<u64>,
    pub shard: Shard,
    pub sanitizers: Sanitizers,
    pub shrink_time: Duration,
    pub save: bool,
}

/// Small enough for a generator that reads it into an `int`.
pub fn random_seed() -> u64 {
    fastrand::u64(1..1_000_000_000)
}

impl FuzzRequest {
    /// The builds that get a short pass each, after the main search.
    pub(crate) fn sanitizer_passes(&self) -> Vec<Build> {
        let mut builds = Vec::new();
        if self.sanitizers == Sanitizers::ShortPass && self.submission.can_be_sanitized() {
            builds.push(Build::Sanitized);
        }
        if self.sanitizers != Sanitizers::Never && self.submission.is_c_or_cpp() {
            builds.push(Build::SecondSanitized);
        }
        builds
    }

    fn cases_and_time(&self) -> (Option<u64>, Option<Duration>) {
        match (self.cases, self.time) {
            (None, None) if !self.exhaustive => (Some(DEFAULT_CASES), Some(DEFAULT_TIME)),
            given => given,
        }
    }

    /// How long the brute force gets on an input that may be too large for it.
    pub(crate) fn brute_force_time(&self) -> Duration {
        MIN_TIME_ALLOWED.max(self.time.unwrap_or_default() / 10)
    }

    pub(crate) fn main_budget(&self, solution: &Solution) -> Budget {
        let (cases, mut time) = self.cases_and_time();
        // A time that the user gave is for all passes together.
        if let Some(given) = self.time {
            let passes: f64 = self.sanitizer_passes().into_iter().map(share_of_time).sum();
            time = Some(given.mul_f64(1.0 - passes));
        }
        // Always assumes warm runs, so that a seed gives the same inputs in every mode.
        let enumeration = if self.exhaustive {
            EnumerationBudget::Exhaustive
        } else if solution.starts_quickly(LaunchMode::Warm) {
            EnumerationBudget::Runs(LISTED_RUNS_IF_QUICK)
        } else {
            EnumerationBudget::Runs(LISTED_RUNS_IF_SLOW)
        };
        Budget {
            cases,
            time,
            enumeration,
            shard: self.shard,
        }
    }

    pub(crate) fn sanitizer_budget(&self, pass: Build, cases_per_input: usize) -> Budget {
        let (cases, time) = self.cases_and_time();
        let most = SANITIZED_CASES.min(SANITIZED_RUNS * cases_per_input as u64);
        Budget {
            cases: Some(cases.unwrap_or(most).min(most)),
            time: time.map(|time| time.mul_f64(share_of_time(pass))),
            enumeration: EnumerationBudget::Runs(LISTED_RUNS_IF_SLOW),
            shard: self.shard,
        }
    }
}
