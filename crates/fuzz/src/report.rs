//! What a fuzzing run returns.

use std::path::PathBuf;
use std::time::Duration;

use gridjudge_judge::{Build, Evidence, Remark, Ruling, Uncertainty};
use gridjudge_runner::Warmth;

use crate::candidate::Origin;
use crate::coverage::{Coverage, Gap};

pub struct FuzzReport {
    pub conclusion: Conclusion,
    pub coverage: Coverage,
    /// The main search alone, without shrinking.
    pub elapsed: Duration,
    pub interrupted: bool,
    pub programs: Vec<ProgramMode>,
    pub time_limit: Duration,
    /// Those that point at bugs, whatever the verdict.
    pub compiler_warnings: Vec<String>,
}

pub enum Conclusion {
    Passed(PassReport),
    Failed(Box<Failure>),
}

pub struct PassReport {
    pub gaps: Vec<Gap>,
    pub uncertainties: Vec<Uncertainty>,
    /// The first warning on an accepted output, in each pass.
    pub warnings: Vec<Remark>,
    pub slowest: Option<Timed>,
}

pub struct Failure {
    pub ruling: Ruling,
    pub input: String,
    pub evidence: Evidence,
    pub reduction: ShrinkResult,
    pub saved: Option<PathBuf>,
    /// The problem's own test that it is, unchanged.
    pub own_test: Option<PathBuf>,
    /// The build of the solution that failed.
    pub build: Build,
    /// Of the input that failed first.
    pub origin: Origin,
    /// What is special about the input that failed first. Empty if nothing is known to be.
    pub shape: String,
    /// For a time-out, the times of that shape at rising sizes.
    pub growth: Vec<Timed>,
}

/// How far a failing input was shrunk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShrinkResult {
    /// Every smaller input was tried.
    Minimal,
    /// No simpler input that was tried fails.
    Shrunk,
    /// The time for shrinking ran out, or the run was cancelled.
    CutShort,
    /// It could not be shrunk step by step.
    SmallestSeen,
    /// It did not fail again.
    Flaky,
    /// The failure is not the solution's.
    NotTried,
}

/// One run in a new process.
pub struct Timed {
    /// `None` if it ran past the limit.
    pub time: Option<Duration>,
    /// For an input of a description, its largest count.
    pub size: Option<u64>,
    pub bytes: u64,
    pub shape: String,
}

/// How a program was being run when the search ended.
pub struct ProgramMode {
    pub role: &'static str,
    pub warmth: Warmth,
    /// Why it fell back from a faster mode, each time that it did.
    pub fallbacks: Vec<String>,
}
