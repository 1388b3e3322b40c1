//! The times that a report shows, each from a new process.

use std::time::Duration;

use gridjudge_judge::{Verdict, Worker};
use gridjudge_spec::description::Keep;
use itertools::Itertools;

use crate::candidate::{Candidate, Origin};
use crate::fuzzer::{Fuzzer, RunPurpose};
use crate::report::Timed;

/// The sizes at which a time-out is timed again are its own, halved so many times.
const HALVINGS: [u32; 5] = [6, 4, 3, 2, 1];
const MIN_SIZE_FOR_GROWTH: u64 = 100;

/// What is special about an input of a description. Empty if nothing is known to be.
pub fn shape_of(fuzzer: Fuzzer, candidate: &Candidate) -> String {
    match (fuzzer.spec, &candidate.plan) {
        (Some(spec), Some(plan)) => spec.describe_plan(plan),
        _ => String::new(),
    }
}

fn timed_at(fuzzer: Fuzzer, candidate: &Candidate, time: Option<Duration>) -> Timed {
    let size = candidate.described.as_ref().map(|it| it.largest_count);
    Timed {
        time,
        size: size.filter(|&size| size > 1),
        bytes: candidate.test.input.length(),
        shape: shape_of(fuzzer, candidate),
    }
}

/// `None` if the run could not be made, or crashed.
pub fn measure(mut fuzzer: Fuzzer, worker: &mut Worker, candidate: Candidate) -> Option<Timed> {
    fuzzer.purpose = RunPurpose::RunOnly;
    let trial = worker.in_new_processes(|worker| fuzzer.try_input(worker, candidate));
    let trial = trial.ok().filter(|trial| trial.refusal.is_none())?;
    let trace = &trial.attempt.trace;
    let time = match trial.verdict() {
        Verdict::TimeLimit => None,
        _ if trace.ended_well() => Some(trace.usage.time),
        _ => return None,
    };
    Some(timed_at(fuzzer, &trial.candidate, time))
}

/// The shape of `timed_out` at rising sizes, up to the first that runs past the limit.
pub fn growth(fuzzer: Fuzzer, worker: &mut Worker, timed_out: &Candidate) -> Vec<Timed> {
    let last = timed_at(fuzzer, timed_out, None);
    let size = last.size.filter(|&size| size >= MIN_SIZE_FOR_GROWTH);
    let (Some(spec), Some(plan), Some(size)) = (fuzzer.spec, &timed_out.plan, size) else {
        return Vec::new();
    };
    let smaller = HALVINGS.into_iter().filter_map(|halvings| {
        let plan = plan.with_ceiling(size >> halvings);
        let input = spec.generate(&plan, Keep::Text).ok()?;
        let candidate = Candidate::of_described(input, Origin::Shrunk);
        measure(fuzzer, worker, candidate)
    });
    smaller
        .chain([last])
        .dedup_by(|row, next| row.size == next.size && next.time.is_some())
        .take_while_inclusive(|row| row.time.is_some())
        .collect()
}
