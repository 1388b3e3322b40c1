//! One run of a solution on one test, and the one ruling on it.

use anyhow::Result;
use gridjudge_runner::Limits;

use super::solution::{Runs, Solution};
use super::{answers, sanitizer};
use crate::captured::Captured;
use crate::cause::Cause;
use crate::jury::{AnswerStatus, Attempt, Trace};
use crate::pool::Worker;
use crate::problem::Problem;
use crate::remark::Remark;
use crate::ruling::{Ruling, Verdict};
use crate::test::Test;
use crate::units;

/// Gets a test its answer, if one can be had.
type FetchAnswer<'a> = &'a dyn Fn(&mut Worker, &mut Test) -> Result<AnswerStatus>;

impl Problem {
    /// Runs and judges, under `limits` or else the problem's. If an answer is needed and `test` has
    /// none, it gets the brute force's.
    pub fn attempt(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &mut Test,
        limits: Option<Limits>,
    ) -> Result<Attempt> {
        let fetch = |worker: &mut Worker, test: &mut Test| answers::fetch(self, worker, test);
        self.attempt_with(worker, solution, test, limits, &fetch)
    }

    /// `fetch_answer` is called only if the solution exits normally within its limits. The solution
    /// runs again for as long as a Kattis checker writes another input.
    pub fn attempt_with(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &mut Test,
        limits: Option<Limits>,
        fetch_answer: FetchAnswer,
    ) -> Result<Attempt> {
        let one_pass = |worker: &mut Worker, test: &mut Test| {
            let Attempt {
                mut ruling,
                mut trace,
            } = self.run(worker, solution, test, limits)?;
            if ruling.verdict == Verdict::RuntimeError {
                ruling = explain_crash(ruling, solution, &mut trace, worker);
            } else if !ruling.is_failure() {
                let answering = if test.is_later_pass {
                    AnswerStatus::Settled
                } else {
                    fetch_answer(worker, test)?
                };
                let decided = self.jury.decide(worker, test, answering, &trace.output)?;
                ruling = with_interactors_words(decided, ruling);
            }
            anyhow::Ok(Attempt { ruling, trace })
        };
        let mut attempt = one_pass(worker, test)?;
        let mut passes = 1;
        // The checker does not run after a failed run, so an input it left is an earlier test's.
        while self.jury.uses_kattis_protocol()
            && attempt.ruling.feedback.as_ref().is_some()
            && let Some(input) = self.jury.next_pass(worker)?
        {
            let objection = if !attempt.ruling.is_accepted() {
                Some("yet rejected the output".to_owned())
            } else if passes >= self.jury.most_passes {
                let most = units::counted(self.jury.most_passes, "run");
                Some(format!("but the problem allows {most}"))
            } else {
                None
            };
            if let Some(objection) = objection {
                attempt.ruling =
                    Ruling::fault(format!("the checker asked for another pass, {objection}"));
                break;
            }
            let earlier = attempt.trace.usage;
            let mut next = Test {
                input,
                is_later_pass: true,
                ..test.clone()
            };
            attempt = one_pass(worker, &mut next)?;
            passes += 1;
            let usage = &mut attempt.trace.usage;
            usage.time = usage.time.max(earlier.time);
            usage.memory_kb = usage.memory_kb.max(earlier.memory_kb);
            if attempt.ruling.is_failure() {
                attempt.ruling = attempt.ruling.remarking(Some(Remark::Pass(passes)));
            }
        }
        Ok(attempt)
    }

    /// Without judging the output.
    pub(super) fn run(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
        limits: Option<Limits>,
    ) -> Result<Attempt> {
        match &solution.runs {
            Runs::InProcess(solver) => {
                let mut output = std::mem::take(&mut worker.spare_buffer);
                output.clear();
                let ruling = match solver.solve(&mut *test.input.reader(), &mut output) {
                    Ok(()) => Ruling::accepted(""),
                    Err(error) => Ruling::new(Verdict::RuntimeError, error.to_string()),
                };
                let trace = Trace {
                    output: Captured::Bytes(output),
                    ..Trace::default()
                };
                Ok(Attempt { ruling, trace })
            }
            Runs::Child(program) => {
                let mut limits = limits.unwrap_or_else(|| self.limits.for_input(&test.input));
                limits.time *= solution.slowdown;
                self.jury.run(worker, program, test, limits)
            }
        }
    }
}

/// An interactor's message and score stand where no checker has given any.
fn with_interactors_words(mut decided: Ruling, of_run: Ruling) -> Ruling {
    if decided.is_accepted() && decided.feedback.is_none() {
        (decided.message, decided.feedback) = (of_run.message, of_run.feedback);
    }
    decided
}

fn explain_crash(crash: Ruling, solution: &Solution, trace: &mut Trace, worker: &Worker) -> Ruling {
    match solution
        .submission
        .path()
        .filter(|_| solution.is_sanitized())
    {
        Some(source) => {
            sanitizer::explain(trace, source, worker.monitor.line_width).unwrap_or(crash)
        }
        None => {
            let stack = solution.stack.filter(|_| trace.overflowed_stack);
            crash.remarking(stack.map(Cause::OverflowsJudgesStack))
        }
    }
}
