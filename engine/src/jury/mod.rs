//! Conducts a test: runs the solution, gets an answer, and decides on the output.

mod checker;
mod denial;
mod interactive;
mod protocol;
mod run;

use std::time::Duration;

use anyhow::{Result, ensure};
use gridjudge_checker::Comparison;
use gridjudge_runner::observe::Observation;
use gridjudge_runner::{Job, Limits, Program, Warmth};

use crate::board::Board;
use crate::built::Built;
use crate::captured::Captured;
use crate::pool::Worker;
use crate::ruling::Ruling;
use crate::test::Test;
use crate::tool::{self, Mishap, Tool};
pub use checker::Checker;
pub use interactive::Interactor;
pub use protocol::without_testlib_prefix;
pub use run::{Run, Trace, Usage};

const NO_INTERACTOR: &str = "this problem is interactive; name its interactor with --interactor";

/// What decides whether an output is right.
pub enum Verifier {
    Board(Board),
    Compare(Comparison),
    Checker(Box<Checker>),
    /// The interactor has the last word.
    Nothing,
    /// The problem is interactive, and no interactor was named.
    Missing,
}

pub struct Jury {
    pub verifier: Verifier,
    pub interactor: Option<Interactor>,
    pub brute: Option<Tool>,
    /// The files that solutions use in place of the standard streams.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

/// How the search for a test's answer came out.
pub enum Answering {
    /// The test has its answer, or nothing could have given it one.
    Settled,
    /// It has none, for a reason that is nobody's fault.
    Excused(String),
    Failed(Mishap),
}

impl Jury {
    pub fn tools(&self) -> Vec<&Tool> {
        let checker = match &self.verifier {
            Verifier::Checker(checker) => Some(&checker.tool),
            _ => None,
        };
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.tool);
        [interactor, self.brute.as_ref(), checker]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn ensure_complete(&self) -> Result<()> {
        ensure!(!matches!(self.verifier, Verifier::Missing), NO_INTERACTOR);
        Ok(())
    }

    /// Whether an output can be judged without an answer file.
    pub fn needs_no_answer_file(&self) -> bool {
        self.brute.is_some() || !matches!(self.verifier, Verifier::Compare(_))
    }

    fn job<'a>(
        &'a self,
        worker: &Worker,
        program: &'a Program,
        test: &'a Test,
        limits: Limits,
    ) -> Job<'a> {
        Job {
            input_file: self.input_file.as_deref(),
            output_file: self.output_file.as_deref(),
            rough_memory: !worker.pace.measures(),
            ..Job::new(program, test.input.as_input(), limits)
        }
    }

    pub fn run(
        &self,
        worker: &mut Worker,
        solution: &Built,
        test: &Test,
        limits: Limits,
    ) -> Result<Run> {
        let job = self.job(worker, &solution.program, test, limits);
        match &self.interactor {
            Some(interactor) => interactor.talk(worker, &job, test),
            None => {
                let (outcome, warmth) = solution.run(worker, &job)?;
                let mut run = Run::of(outcome, limits);
                run.trace.warmth = Some(warmth).filter(|&warmth| warmth != Warmth::Fresh);
                Ok(run)
            }
        }
    }

    /// Runs a build of the solution that has probes in it. Not for an interaction.
    pub fn observe(
        &self,
        worker: &mut Worker,
        probed: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<(Run, Observation)> {
        let (outcome, observation) = worker.observe(&self.job(worker, probed, test, limits))?;
        Ok((Run::of(outcome, limits), observation))
    }

    /// Gives `test` the brute force's answer within `time` at most. Returns how long that took.
    pub fn run_brute(
        &self,
        brute: &Tool,
        worker: &mut Worker,
        test: &mut Test,
        time: Duration,
    ) -> Result<Result<Duration, Mishap>> {
        let limits = Limits {
            time: time.min(brute.limits.time),
            ..brute.limits
        };
        let built = brute.built(&worker.monitor)?;
        let is_warm = built.is_kept_warm(worker.pace);
        let job = self.job(worker, &built.program, test, limits);
        Ok(
            tool::output_of(brute.role, worker, built, &job)?.map(|(answer, took)| {
                (test.answer, test.answer_is_provisional) = (Some(answer), is_warm);
                took
            }),
        )
    }

    /// Asks the brute force, unless `test` has an answer to rely on.
    pub fn fetch_answer(
        &self,
        worker: &mut Worker,
        test: &mut Test,
        time: Duration,
    ) -> Result<Answering> {
        let wanted = test.answer.is_none() || test.answer_is_provisional;
        let mishap = match self.brute.as_ref().filter(|_| wanted) {
            Some(brute) => self.run_brute(brute, worker, test, time)?.err(),
            None => None,
        };
        Ok(match mishap {
            Some(mishap) if !test.is_optional => Answering::Failed(mishap),
            _ if test.answer.is_some() || !test.is_optional => Answering::Settled,
            Some(mishap) => Answering::Excused(format!("it has no answer: {}", mishap.message)),
            None => Answering::Excused("it has no answer, and there is no --brute".into()),
        })
    }

    /// Rules on the output of a run that ended well.
    pub fn decide(
        &self,
        worker: &mut Worker,
        test: &Test,
        answering: Answering,
        output: &Captured,
        interactor_said: String,
    ) -> Result<Ruling> {
        let for_want_of_answer = |message: &str| match &answering {
            Answering::Excused(why) => Ruling::Unchecked(why.clone()),
            _ => Ruling::fault(message),
        };
        if let Answering::Failed(mishap) = answering {
            return Ok(mishap.into());
        }
        let judgement = match (&self.verifier, &test.answer) {
            (Verifier::Missing, _) => return Ok(Ruling::fault(NO_INTERACTOR)),
            (Verifier::Nothing, _) => {
                return interactive::on_unjudged_report(test, output, interactor_said);
            }
            (Verifier::Checker(checker), _) => {
                let lacking =
                    "the checker reads the answer, and this test has none; add one, or --brute";
                let ruling = checker.rule_on(worker, test, output)?;
                return Ok(ruling.unwrap_or_else(|| for_want_of_answer(lacking)));
            }
            (Verifier::Compare(_), None) => {
                let lacking = "this test has no answer file, and there is no --checker or --brute";
                return Ok(for_want_of_answer(lacking));
            }
            (Verifier::Compare(comparison), Some(answer)) => {
                comparison.check_streams(&mut answer.reader(), &mut output.reader())
            }
            (Verifier::Board(board), _) => board.rules.check(
                &mut *test.input.reader(),
                &mut *output.reader(),
                board.scale,
            ),
        };
        Ok(judgement.map_or_else(|failure| Ruling::fault(failure.to_string()), Ruling::from))
    }
}
