//! A wrong output that only a sanitized build gives, since that fills unset memory with junk.

use super::failed_run::FailedRun;
use crate::cause::Cause;
use crate::judge::solution::{Build, Solution};
use crate::pool::Worker;

/// `warnings` become those of the normal build, if it has any: optimising finds more of them.
pub fn cause(run: &FailedRun, worker: &mut Worker, warnings: &mut Vec<String>) -> Option<Cause> {
    let submission = &run.solution.submission;
    let has_junk = run.solution.is_sanitized() && submission.is_c_or_cpp();
    if !has_junk || !run.attempt.trace.ended_well() {
        return None;
    }
    let built = Solution::build(run.problem, submission, Build::Normal, &worker.monitor);
    let normal = built.ok()?.ok()?;
    if !normal.compiler_warnings().is_empty() {
        *warnings = normal.compiler_warnings();
    }
    let second_run = run
        .problem
        .attempt(worker, &normal, &mut run.test.clone(), None);
    let passes = second_run.ok()?.ruling.is_accepted();
    passes.then_some(Cause::ReadsUninitialisedMemory)
}
