//! What `fuzz --json` prints.

use gridjudge_fuzz::{Conclusion, Coverage, Failure, Origin, ProgramMode, ShrinkResult, Timed};
use gridjudge_judge::units;
use gridjudge_runner::Warmth;
use serde::Serialize;

use super::{Fuzzed, coverage};
use crate::report::json::{self, RulingJson};

#[derive(Serialize)]
pub struct FuzzJson<'a> {
    cases: u64,
    seed: u64,
    time_ms: f64,
    uncompared: u64,
    interrupted: bool,
    coverage: CoverageJson,
    not_covered: Vec<String>,
    programs: Vec<ProgramJson>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    compiler_warnings: &'a [String],
    slowest: Option<TimedJson<'a>>,
    #[serde(flatten)]
    ruling: RulingJson<'a>,
    #[serde(flatten)]
    failure: Option<FailureJson<'a>>,
}

#[derive(Serialize)]
struct CoverageJson {
    saved: u64,
    tests: u64,
    listed: u64,
    edges: u64,
    random: u64,
    /// These two are among the random ones.
    guided: u64,
    full_size: u64,
    sanitized: u64,
}

#[derive(Serialize)]
struct ProgramJson {
    role: &'static str,
    warmth: &'static str,
    reason: Option<String>,
}

#[derive(Serialize)]
struct TimedJson<'a> {
    /// Null if it ran past the limit.
    time_ms: Option<f64>,
    size: Option<u64>,
    bytes: u64,
    shape: &'a str,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    input: &'a str,
    minimal: bool,
    flaky: bool,
    saved: Option<String>,
    replay: Option<&'a str>,
    found_by: &'static str,
    shape: &'a str,
    growth: Vec<TimedJson<'a>>,
}

impl Fuzzed {
    pub fn json(&self) -> FuzzJson<'_> {
        let report = &self.report;
        let mut json = FuzzJson {
            cases: report.coverage.tally.cases(),
            seed: self.seed,
            time_ms: units::milliseconds(report.elapsed),
            uncompared: report.coverage.unchecked,
            interrupted: report.interrupted,
            coverage: coverage_json(&report.coverage),
            not_covered: Vec::new(),
            programs: report.programs.iter().map(program_json).collect(),
            compiler_warnings: &report.compiler_warnings,
            slowest: None,
            ruling: json::ruling(&self.ruling),
            failure: None,
        };
        match &report.conclusion {
            Conclusion::Passed(pass) => {
                json.not_covered = pass.gaps.iter().map(coverage::not_covered).collect();
                json.slowest = pass.slowest.as_ref().map(timed_json);
            }
            Conclusion::Failed(failure) => {
                json.failure = Some(failure_json(failure, self.replay.as_deref()));
            }
        }
        json
    }
}

fn coverage_json(coverage: &Coverage) -> CoverageJson {
    let tally = coverage.tally;
    CoverageJson {
        saved: tally.saved,
        tests: tally.tests,
        listed: tally.listed,
        edges: tally.edges,
        random: tally.random,
        guided: tally.climbed,
        full_size: coverage.full_size,
        sanitized: coverage.sanitized_cases,
    }
}

fn program_json(program: &ProgramMode) -> ProgramJson {
    let fallbacks = &program.fallbacks;
    ProgramJson {
        role: program.role,
        warmth: match program.warmth {
            Warmth::Persistent => "warm",
            Warmth::Forked => "forked",
            Warmth::Fresh => "fresh",
        },
        reason: (!fallbacks.is_empty()).then(|| fallbacks.join("; ")),
    }
}

fn timed_json(timed: &Timed) -> TimedJson<'_> {
    TimedJson {
        time_ms: timed.time.map(units::milliseconds),
        size: timed.size,
        bytes: timed.bytes,
        shape: &timed.shape,
    }
}

fn failure_json<'a>(failure: &'a Failure, replay: Option<&'a str>) -> FailureJson<'a> {
    let saved = failure.saved.as_deref();
    FailureJson {
        input: &failure.input,
        minimal: failure.reduction == ShrinkResult::Minimal,
        flaky: failure.reduction == ShrinkResult::Flaky,
        saved: saved.map(|path| path.to_string_lossy().into()),
        replay,
        found_by: found_by(failure.origin),
        shape: &failure.shape,
        growth: failure.growth.iter().map(timed_json).collect(),
    }
}

fn found_by(origin: Origin) -> &'static str {
    match origin {
        Origin::SavedFailure | Origin::OwnTest => "stored",
        Origin::Generator => "generator",
        Origin::MutatedTest => "varied",
        Origin::Listed => "listed",
        Origin::EdgeCase => "edge",
        Origin::Random | Origin::Shrunk => "random",
        Origin::FullSize => "full",
        Origin::Climbed | Origin::ClimbedToFullSize => "printed",
    }
}
