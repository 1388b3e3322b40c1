//! One run of a solution on one test, and the one ruling on it.

use anyhow::Result;
use gridjudge_runner::Limits;

use super::solution::{Runs, Solution};
use super::{answers, sanitizer};
use crate::captured::Captured;
use crate::cause::Cause;
use crate::jury::{AnswerStatus, Run, Trace};
use crate::pool::Worker;
use crate::problem::Problem;
use crate::remark::Remark;
use crate::ruling::{Ruling, Verdict};
use crate::test::Test;
use crate::units;

/// A judged run: `ruling` is the verdict with its message, `trace` the output, time and memory.
pub struct Attempt {
    pub ruling: Ruling,
    pub trace: Trace,
}

impl Attempt {
    /// For a test on which the solution never ran.
    pub fn unrun(ruling: Ruling) -> Attempt {
        Attempt {
            ruling,
            trace: Trace::default(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict()
    }

    /// The solution's, or that of the tool at fault.
    pub fn stderr(&self) -> &str {
        match &self.ruling {
            Ruling::Fault { stderr, .. } => stderr,
            _ => &self.trace.stderr,
        }
    }

    /// Drops the output, keeping its buffer for the worker's next run.
    pub fn recycle(self, worker: &mut Worker) {
        if let Captured::Bytes(bytes) = self.trace.output {
            worker.spare_buffer = bytes;
        }
    }
}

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
        self.all_passes(worker, solution, test, limits, |worker, test| {
            answers::fetch(self, worker, test)
        })
    }

    /// `fetch_answer` is called only if the solution exits normally within its limits.
    pub fn attempt_with(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &mut Test,
        fetch_answer: impl FnOnce(&mut Worker, &mut Test) -> Result<AnswerStatus>,
    ) -> Result<Attempt> {
        self.all_passes(worker, solution, test, None, fetch_answer)
    }

    /// The solution runs again for as long as a Kattis checker writes another input.
    fn all_passes(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &mut Test,
        limits: Option<Limits>,
        fetch_answer: impl FnOnce(&mut Worker, &mut Test) -> Result<AnswerStatus>,
    ) -> Result<Attempt> {
        let mut attempt = self.one_pass(worker, solution, test, limits, fetch_answer)?;
        let mut passes = 1;
        // The checker does not run after a failed run, so an input it left is an earlier test's.
        while self.jury.uses_kattis_protocol()
            && attempt.ruling.feedback().is_some()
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
            let settled = |_: &mut Worker, _: &mut Test| Ok(AnswerStatus::Settled);
            attempt = self.one_pass(worker, solution, &mut next, limits, settled)?;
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

    fn one_pass(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &mut Test,
        limits: Option<Limits>,
        fetch_answer: impl FnOnce(&mut Worker, &mut Test) -> Result<AnswerStatus>,
    ) -> Result<Attempt> {
        let Run { mut trace, ending } = self.run(worker, solution, test, limits)?;
        let ruling = match ending {
            Err(failure) if failure.verdict() == Verdict::RuntimeError => {
                explain_crash(failure, solution, &mut trace, worker)
            }
            Err(failure) => failure,
            Ok(said) => {
                let answering = fetch_answer(worker, test)?;
                let ruling = self
                    .jury
                    .decide(worker, test, answering, &trace.output, said)?;
                let feedback = trace.feedback.take().filter(|_| ruling.is_accepted());
                ruling.with_feedback(feedback)
            }
        };
        Ok(Attempt { ruling, trace })
    }

    pub(super) fn run(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
        limits: Option<Limits>,
    ) -> Result<Run> {
        match &solution.runs {
            Runs::InProcess(solver) => {
                let mut output = std::mem::take(&mut worker.spare_buffer);
                output.clear();
                let solved = solver.solve(&mut *test.input.reader(), &mut output);
                let crash = |error: std::io::Error| {
                    Ruling::rejected(Verdict::RuntimeError, error.to_string())
                };
                Ok(Run {
                    trace: Trace {
                        output: Captured::Bytes(output),
                        ..Trace::default()
                    },
                    ending: solved.map(|()| String::new()).map_err(crash),
                })
            }
            Runs::Child(program) => {
                let mut limits = limits.unwrap_or_else(|| self.limits.for_input(&test.input));
                limits.time *= solution.slowdown;
                self.jury.run(worker, program, test, limits)
            }
        }
    }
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
