//! One run of a solution on one test.

use std::time::Duration;

use anyhow::Result;
use gridjudge_checker::Failure;
use gridjudge_runner::{Input, Job, Limits, Outcome, Program, Side};

use super::solution::Runs;
use super::{Captured, Ruling, Solution, Verdict, Worker, helper, interactive, sanitizer};
use crate::task::tests::Test;
use crate::task::{Purpose, Task, Verifier};

/// Sanitizers slow a program by about this much at worst.
const SANITIZER_SLOWDOWN: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub time: Duration,
    pub memory_kb: Option<u64>,
}

pub struct Attempt {
    pub ruling: Ruling,
    pub usage: Usage,
    pub output: Captured,
    /// The solution's, or that of the program at fault.
    pub stderr: String,
    pub transcript: Vec<(Side, String)>,
    /// The lines of the solution that a sanitizer points at.
    pub source_excerpt: Option<String>,
}

impl Attempt {
    /// With nothing but a ruling.
    pub fn ruled(ruling: Ruling) -> Attempt {
        Attempt {
            ruling,
            usage: Usage::default(),
            output: Captured::Bytes(Vec::new()),
            stderr: String::new(),
            transcript: Vec::new(),
            source_excerpt: None,
        }
    }

    /// Accepted for now, unless the program ended badly.
    pub(super) fn of_outcome(outcome: Outcome, limits: Limits) -> Attempt {
        let ruling = Ruling::of_ending(&outcome.ending, limits);
        Attempt {
            ruling: ruling.unwrap_or(Ruling::new(Verdict::Accepted, "")),
            usage: Usage {
                time: outcome.cpu,
                memory_kb: outcome.memory_kb,
            },
            output: Captured::Stored(outcome.stdout),
            stderr: outcome.stderr,
            transcript: Vec::new(),
            source_excerpt: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict
    }

    /// Lets the output go, keeping its memory for the worker's next one.
    pub fn discard_output(&mut self, worker: &mut Worker) {
        if let Captured::Bytes(bytes) =
            std::mem::replace(&mut self.output, Captured::Bytes(Vec::new()))
        {
            worker.spare_buffer = bytes;
        }
    }
}

impl Task {
    /// A run of a solution, which may read and write named files.
    pub(super) fn job<'a>(
        &'a self,
        program: &'a Program,
        input: &'a [u8],
        limits: Limits,
    ) -> Job<'a> {
        Job {
            input_file: self.settings.input_file.as_deref(),
            output_file: self.settings.output_file.as_deref(),
            rough_memory: self.purpose == Purpose::Fuzzing,
            ..Job::new(program, Input::Bytes(input), limits)
        }
    }

    /// Runs and judges. If an answer is needed and `test` has none, it gets the brute force's.
    pub fn attempt(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &mut Test,
    ) -> Result<Attempt> {
        let mut attempt = self.execute(worker, solution, test)?;
        if attempt.ruling.is_accepted() {
            self.rule_on(worker, test, &mut attempt)?;
        }
        Ok(attempt)
    }

    /// The second half of `attempt`.
    pub fn rule_on(
        &self,
        worker: &mut Worker,
        test: &mut Test,
        attempt: &mut Attempt,
    ) -> Result<()> {
        match self.fetch_answer(worker, test, self.helper_limits)? {
            Ok(_) => self.verify(worker, test, attempt)?,
            Err(failed) => failed.overrule(attempt),
        }
        Ok(())
    }

    /// Runs the solution. The attempt stands as accepted if it ended well.
    pub fn execute(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<Attempt> {
        let mut attempt = match &solution.runs {
            Runs::InProcess(solver) => {
                let mut output = std::mem::take(&mut worker.spare_buffer);
                output.clear();
                let ruling = match solver.solve(&mut &test.input[..], &mut output) {
                    Ok(()) => Ruling::new(Verdict::Accepted, ""),
                    Err(error) => Ruling::new(Verdict::RuntimeError, error.to_string()),
                };
                let output = Captured::Bytes(output);
                Attempt {
                    output,
                    ..Attempt::ruled(ruling)
                }
            }
            Runs::Child(program) => {
                let mut limits = self.limits_for(&test.input);
                limits.time *= if solution.sanitized {
                    SANITIZER_SLOWDOWN
                } else {
                    1
                };
                let job = self.job(program, &test.input, limits);
                match &self.interactor {
                    Some(interactor) => interactive::run(self, worker, &job, interactor, test)?,
                    None => Attempt::of_outcome(worker.runner()?.run(&job)?, limits),
                }
            }
        };
        if solution.sanitized && attempt.verdict() == Verdict::RuntimeError {
            sanitizer::explain(&mut attempt, solution.source.as_deref());
        }
        Ok(attempt)
    }

    /// Gives `test` the brute force's answer if it has none. Returns how long that took.
    pub fn fetch_answer(
        &self,
        worker: &mut Worker,
        test: &mut Test,
        limits: Limits,
    ) -> Result<Result<Duration, helper::Failed>> {
        let Some(brute) = self.brute.as_ref().filter(|_| test.answer.is_none()) else {
            return Ok(Ok(Duration::ZERO));
        };
        let job = self.job(brute, &test.input, limits);
        Ok(
            helper::output_of("brute force", worker, &job)?.map(|(answer, time)| {
                test.answer = Some(answer);
                time
            }),
        )
    }

    /// Rules on the output of a run that ended well.
    pub fn verify(&self, worker: &mut Worker, test: &Test, attempt: &mut Attempt) -> Result<()> {
        let output = &attempt.output;
        let judgement = match (&self.verifier, &test.answer) {
            (Verifier::Nothing, _) => return Ok(()),
            (Verifier::Checker(checker), _) => return checker.rule_on(self, worker, test, attempt),
            (Verifier::Bundled(problem), _) => {
                problem.check(&mut &test.input[..], &mut output.reader(), self.scale)
            }
            (Verifier::Compare(comparison), Some(answer)) => {
                comparison.check(answer, &mut output.reader())
            }
            (Verifier::Compare(_), None) => {
                let message = "this test has no answer file, and there is no --checker or --brute";
                attempt.ruling = Ruling::new(Verdict::Fault, message);
                return Ok(());
            }
        };
        let fault = |failure: Failure| Ruling::new(Verdict::Fault, failure.to_string());
        attempt.ruling = judgement.map_or_else(fault, Ruling::from);
        Ok(())
    }
}
