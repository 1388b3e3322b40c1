//! What `fuzz --json` prints.

use gridjudge_fuzz::{Conclusion, Coverage, Failure, Origin, ProgramMode, ShrinkResult, Timed};
use gridjudge_judge::units;
use gridjudge_runner::Warmth;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Fuzzed, coverage};
use crate::report::json::{merged, ruling};

impl Fuzzed {
    pub fn json(&self) -> Value {
        let report = &self.report;
        let mut json = json!({
            "cases": report.coverage.tally.cases(),
            "seed": self.seed,
            "time_ms": units::milliseconds(report.elapsed),
            "uncompared": report.coverage.unchecked,
            "interrupted": report.interrupted,
            "coverage": coverage_json(&report.coverage),
            "not_covered": [],
            "programs": report.programs.iter().map(program_json).collect_vec(),
            "slowest": null,
        });
        if !report.compiler_warnings.is_empty() {
            json["compiler_warnings"] = json!(report.compiler_warnings);
        }
        let conclusion = match &report.conclusion {
            Conclusion::Passed(pass) => json!({
                "not_covered": pass.gaps.iter().map(coverage::not_covered).collect_vec(),
                "slowest": pass.slowest.as_ref().map(timed_json),
            }),
            Conclusion::Failed(failure) => failure_json(failure, self.replay.as_deref()),
        };
        merged(merged(json, conclusion), ruling(&self.ruling))
    }
}

fn coverage_json(coverage: &Coverage) -> Value {
    let tally = coverage.tally;
    json!({
        "saved": tally.saved,
        "tests": tally.tests,
        "listed": tally.listed,
        "edges": tally.edges,
        "random": tally.random,
        // These two are among the random ones.
        "guided": tally.climbed,
        "full_size": coverage.full_size,
        "sanitized": coverage.sanitized_cases,
    })
}

fn program_json(program: &ProgramMode) -> Value {
    let fallbacks = &program.fallbacks;
    json!({
        "role": program.role,
        "warmth": match program.warmth {
            Warmth::Persistent => "warm",
            Warmth::Forked => "forked",
            Warmth::Fresh => "fresh",
        },
        "reason": (!fallbacks.is_empty()).then(|| fallbacks.join("; ")),
    })
}

fn timed_json(timed: &Timed) -> Value {
    json!({
        // Null if it ran past the limit.
        "time_ms": timed.time.map(units::milliseconds),
        "size": timed.size,
        "bytes": timed.bytes,
        "shape": timed.shape,
    })
}

fn failure_json(failure: &Failure, replay: Option<&str>) -> Value {
    json!({
        "input": failure.input,
        "minimal": failure.reduction == ShrinkResult::Minimal,
        "flaky": failure.reduction == ShrinkResult::Flaky,
        "saved": failure.saved.as_ref().map(|path| path.to_string_lossy()),
        "replay": replay,
        "found_by": found_by(failure.origin),
        "shape": failure.shape,
        "growth": failure.growth.iter().map(timed_json).collect_vec(),
    })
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
