//! Conducts a test: runs the solution, gets an answer, and decides on the output.

mod checker;
mod described;
mod interactive;
mod kattis_default;
mod protocol;
mod rejection_signs;
mod run;
mod scores;

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gridjudge_checker::Comparison;
use gridjudge_runner::{Job, Limits, Program};

use crate::board::Board;
use crate::built::Built;
use crate::captured::Captured;
use crate::certainty::Uncertainty;
use crate::hint::Hint;
use crate::options::Protocol;
use crate::pool::Worker;
use crate::remark::Remark;
use crate::ruling::Ruling;
use crate::test::{Test, TestConfig, Text};
use crate::tool::Tool;
pub use checker::Checker;
pub use described::OutputDescription;
pub use interactive::Interactor;
pub use kattis_default::comparison as kattis_comparison;
pub use protocol::without_testlib_prefix;
pub use run::{Attempt, Trace, Usage};

const NO_INTERACTOR: &str = "this problem is interactive";

/// What decides whether an output is right.
pub enum Verifier {
    Board(Board),
    Compare(Comparison),
    /// Kattis's, whose flags are each test's arguments for the checker.
    KattisDefault,
    /// All must accept.
    Checkers(Vec<Checker>),
    Described(Box<OutputDescription>),
    /// The interactor has the last word.
    Nothing,
    /// The problem is interactive, and no interactor was named.
    Missing,
}

pub struct Jury {
    pub verifier: Verifier,
    pub interactor: Option<Interactor>,
    pub brute: Option<Tool>,
    /// The name of the statement, if that allows several answers and outputs are only compared.
    pub several_answers: Option<String>,
    /// The files that solutions use in place of the standard streams.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// For a test that has none of its own.
    pub usual_config: Arc<TestConfig>,
    /// How often the checker may have the solution run on one test.
    pub most_passes: u64,
}

/// How the search for a test's answer came out.
pub enum AnswerStatus {
    /// The test has its answer, or nothing could have given it one.
    Settled,
    /// It has none, for a reason that is nobody's fault.
    Unavailable(Remark),
    /// The brute force's fault.
    Failed(Ruling),
}

impl Jury {
    pub fn new(verifier: Verifier) -> Jury {
        Jury {
            verifier,
            interactor: None,
            brute: None,
            several_answers: None,
            input_file: None,
            output_file: None,
            usual_config: Arc::default(),
            most_passes: 1,
        }
    }

    pub fn checkers(&self) -> &[Checker] {
        match &self.verifier {
            Verifier::Checkers(checkers) => checkers,
            _ => &[],
        }
    }

    pub fn description(&self) -> Option<&OutputDescription> {
        match &self.verifier {
            Verifier::Described(description) => Some(description),
            _ => None,
        }
    }

    pub fn tools(&self) -> Vec<&Tool> {
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.tool);
        let checkers = self.checkers().iter().map(|checker| &checker.tool);
        itertools::chain!(interactor, &self.brute, checkers).collect()
    }

    pub fn config<'a>(&'a self, test: &'a Test) -> &'a TestConfig {
        test.config.as_ref().unwrap_or(&self.usual_config)
    }

    /// Whether a test is one run, whose output is all that is judged.
    pub fn judges_one_output(&self) -> bool {
        self.interactor.is_none() && self.most_passes == 1
    }

    pub fn only_compares(&self) -> bool {
        matches!(
            self.verifier,
            Verifier::Compare(_) | Verifier::KattisDefault
        )
    }

    /// The input that the checker has left for another run, if it has.
    pub fn next_pass(&self, worker: &mut Worker) -> Result<Option<Text>> {
        let path = protocol::feedback_folder(worker)?.join("nextpass.in");
        if !path.exists() {
            return Ok(None);
        }
        let input = Text::read(worker, &path)?;
        std::fs::remove_file(path)?;
        Ok(Some(input))
    }

    /// Whether a Kattis validator has had its say, and so may have asked for another run.
    pub fn uses_kattis_protocol(&self) -> bool {
        self.checkers().iter().any(Checker::uses_kattis_protocol)
            || self
                .interactor
                .as_ref()
                .is_some_and(|it| it.protocol == Protocol::Kattis)
    }

    pub fn ensure_complete(&self) -> Result<()> {
        match self.verifier {
            Verifier::Missing => Err(Hint::NameInteractor.error(NO_INTERACTOR)),
            _ => Ok(()),
        }
    }

    /// Whether an output can be judged without an answer file.
    pub fn needs_no_answer_file(&self) -> bool {
        self.brute.is_some() || !self.only_compares()
    }

    pub fn args(&self, test: &Test) -> Vec<OsString> {
        self.config(test).args.iter().map(OsString::from).collect()
    }

    fn job<'a>(
        &'a self,
        worker: &Worker,
        program: &'a Program,
        test: &'a Test,
        args: &'a [OsString],
        limits: Limits,
    ) -> Job<'a> {
        Job {
            args,
            input_file: self.input_file.as_deref(),
            output_file: self.output_file.as_deref(),
            rough_memory: !worker.launch_mode.measures(),
            ..Job::new(program, test.input.as_input(), limits)
        }
    }

    pub fn run(
        &self,
        worker: &mut Worker,
        solution: &Built,
        test: &Test,
        limits: Limits,
    ) -> Result<Attempt> {
        let args = self.args(test);
        let job = self.job(worker, &solution.program, test, &args, limits);
        match &self.interactor {
            Some(interactor) => {
                let (job, config) = (&job, self.config(test));
                interactor.talk(worker, solution, &interactive::Talk { job, test, config })
            }
            None => Ok(Attempt::of(solution.run(worker, &job)?, limits)),
        }
    }

    /// Gives `test` the brute force's answer within `time` at most. Returns how long that took.
    pub fn run_brute(
        &self,
        brute: &Tool,
        worker: &mut Worker,
        test: &mut Test,
        time: Duration,
    ) -> Result<Result<Duration, Ruling>> {
        let limits = Limits {
            time: time.min(brute.limits.time),
            ..brute.limits
        };
        let built = brute.built(&worker.monitor)?;
        let is_warm = built.is_kept_warm(worker.launch_mode);
        let args = self.args(test);
        let job = self.job(worker, &built.program, test, &args, limits);
        Ok(brute.output(worker, &job)?.map(|(answer, took)| {
            (test.answer, test.answer_is_provisional) = (Some(answer), is_warm);
            took
        }))
    }

    /// Asks the brute force, unless `test` has an answer to rely on.
    pub fn fetch_answer(
        &self,
        worker: &mut Worker,
        test: &mut Test,
        time: Duration,
    ) -> Result<AnswerStatus> {
        let wanted = test.answer.is_none() || test.answer_is_provisional;
        let fault = match self.brute.as_ref().filter(|_| wanted) {
            Some(brute) => self.run_brute(brute, worker, test, time)?.err(),
            None => None,
        };
        Ok(match fault {
            Some(fault) if !test.is_optional => AnswerStatus::Failed(fault),
            _ if test.answer.is_some() || !test.is_optional => AnswerStatus::Settled,
            Some(fault) => {
                AnswerStatus::Unavailable(format!("it has no answer: {}", fault.message).into())
            }
            None => AnswerStatus::Unavailable(Remark::NoAnswer),
        })
    }

    /// Rules on the output of a run that ended well.
    pub fn decide(
        &self,
        worker: &mut Worker,
        test: &Test,
        answering: AnswerStatus,
        output: &Captured,
    ) -> Result<Ruling> {
        let for_want_of_answer = |message: &str| match &answering {
            AnswerStatus::Unavailable(why) => Ruling::unchecked(why.clone()),
            _ => Ruling::fault(message).remarking(Some(Hint::AddAnswer)),
        };
        if let AnswerStatus::Failed(fault) = answering {
            return Ok(fault);
        }
        let judgement = match (&self.verifier, &test.answer) {
            (Verifier::Missing, _) => {
                return Ok(Ruling::fault(NO_INTERACTOR).remarking(Some(Hint::NameInteractor)));
            }
            (Verifier::Nothing, _) => return interactive::on_unjudged_report(test, output),
            (Verifier::Checkers(checkers), _) => {
                let lacking = "the checker reads the answer, and this test has none";
                let mut last = Ruling::fault("there is no checker");
                for checker in checkers {
                    let ruling = checker.rule_on(worker, test, self.config(test), output)?;
                    last = ruling.unwrap_or_else(|| for_want_of_answer(lacking));
                    if !last.is_accepted() {
                        break;
                    }
                }
                return Ok(last);
            }
            (Verifier::Described(description), _) => return description.rule_on(test, output),
            (Verifier::KattisDefault, Some(answer)) => {
                return kattis_default::rule(&self.config(test).kattis_args, answer, output);
            }
            (Verifier::Compare(_) | Verifier::KattisDefault, None) => {
                let lacking =
                    "this test has no answer file, and there is no checker or brute force";
                return Ok(for_want_of_answer(lacking));
            }
            (Verifier::Compare(comparison), Some(answer)) => {
                comparison.check_streams(&mut answer.reader(), &mut output.reader())
            }
            (Verifier::Board(board), _) => {
                board.check(&test.input.bytes()?, output, &worker.monitor)
            }
        };
        let ruling = judgement.map_or_else(|it| Ruling::fault(it.to_string()), Ruling::from);
        let uncertainty = self
            .may_be_another_answer(&ruling)
            .filter(|_| output.length() > 0);
        Ok(ruling.remarking(uncertainty))
    }

    fn may_be_another_answer(&self, ruling: &Ruling) -> Option<Uncertainty> {
        let (statement, rejection) = (self.several_answers.as_ref()?, ruling.rejection.as_deref()?);
        // Whether there is an answer at all is never a matter of choice.
        let is_decision = |token: &str| {
            ["yes", "no", "impossible"].contains(&&*token.trim_matches('"').to_lowercase())
        };
        let is_choice = !is_decision(&rejection.expected) && !is_decision(&rejection.found);
        is_choice.then(|| Uncertainty::SeveralAnswers(statement.clone()))
    }
}
