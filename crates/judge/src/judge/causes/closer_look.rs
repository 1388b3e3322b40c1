//! More runs of a failure, for the reader: which case it is in, and what the debug build prints.

use std::io::Read;

use super::failed_run::FailedRun;
use crate::excerpt;
use crate::judge::cases::{Cases, line_count};
use crate::judge::evidence::{self, Evidence, Exhibit, SOLUTION, Subject};
use crate::judge::solution::{Build, Solution};
use crate::pool::Worker;
use crate::ruling::Ruling;
use crate::test::Test;

/// Has `ruling` and `evidence` tell the case of the first difference. Returns the test that ends
/// with that case.
pub fn find_case(
    run: &FailedRun,
    worker: &mut Worker,
    ruling: &mut Ruling,
    evidence: &mut Evidence,
) -> Option<Test> {
    let rejection = ruling.rejection.as_mut()?;
    let (job, answer) = (run.job()?, run.test.answer.as_ref()?);
    let cases = Cases::of(run.problem, &run.test.input, run.solution.submission.path())?;
    if let Some(case) = rejection.case {
        return cases.first(case).map(Test::new);
    }
    if !run.problem.jury.only_compares() {
        return None;
    }
    let (output, mut printed) = (&run.attempt.trace.output, Vec::new());
    output.reader().read_to_end(&mut printed).ok()?;
    let mut line = rejection.place.line;
    // After a line that lacks a token, the tokens first differ on the next.
    if line_count(&printed[..]) == line_count(answer.reader()) {
        line = line.min(evidence::same_token_in(answer, output, rejection).line);
    }
    let (case, lines) = cases.printing(worker, job, &printed, line)?;
    rejection.case = Some(case);
    ruling.message = rejection.to_string();
    let width = worker.monitor.line_width;
    evidence.show_case(&run.test.input, cases.input_lines(case), width);
    let mut exhibits = evidence.0.iter_mut();
    *exhibits.find(|it| matches!(it, Exhibit::FirstDifference { .. }))? =
        evidence::first_difference(output, answer, rejection, Some(lines), width);
    cases.first(case).map(Test::new)
}

/// If there are debug flags, what that build prints on `test` replaces the standard error.
pub fn add_debug_run(
    run: &FailedRun,
    worker: &mut Worker,
    test: &Test,
    evidence: &mut Evidence,
) -> Option<()> {
    let (problem, submission) = (run.problem, &run.solution.submission);
    let flags =
        Some(problem.toolchains.debug_flags(submission.path()?)).filter(|it| !it.is_empty())?;
    let built = Solution::build_with(
        problem,
        submission,
        (Build::Normal, &flags),
        &worker.monitor,
    );
    let solution = match built.ok()? {
        Ok(solution) => solution,
        Err(error) => {
            evidence.add_stderr("debug build", &excerpt::head(&error.diagnostics, 10));
            return None;
        }
    };
    let trace = problem.run(worker, &solution, test, None).ok()?.trace;
    // A sanitizer's report is in the judged run's alone.
    if !trace.stderr.is_empty() && run.solution.build == Build::Normal {
        let is_judged_runs = |it: &Exhibit| matches!(it, Exhibit::Text(Subject::StandardError(role), _) if role == SOLUTION);
        evidence.0.retain(|it| !is_judged_runs(it));
    }
    evidence.add_stderr("debug build", &trace.stderr);
    // Some print their debug lines among the output.
    if trace.output.length() > run.attempt.trace.output.length() && trace.ended_well() {
        let printed = std::io::read_to_string(trace.output.reader()).ok()?;
        evidence.add(Subject::DebugOutput, excerpt::tail(&printed, 14));
    }
    Some(())
}
