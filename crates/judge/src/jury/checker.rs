//! A user's checker, and how far it can be trusted on a test that has no answer.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use gridjudge_runner::{Input, Job};

use super::protocol::{self, ToolRun};
use crate::captured::Captured;
use crate::excerpt;
use crate::options::Protocol;
use crate::pool::Worker;
use crate::ruling::{Ruling, Score, Verdict};
use crate::test::{FullPoints, Test, TestConfig};
use crate::tool::{JuryError, Tool};

/// Answers that a checker would hold against an output: better than any optimum, whichever way
/// that lies, or claiming that there is a solution.
const PROBES: [&[u8]; 4] = [
    b"-987654321987654321 ?\n",
    b"987654321987654321 ?\n",
    b"YES\n",
    b"Yes\n",
];
/// In fuzzing, the first so many acceptances are probed, and then one in so many.
const PROBE_EVERY: u64 = 32;

pub struct Checker {
    pub tool: Tool,
    /// With none named, testlib's exit codes are assumed.
    protocol: Option<Protocol>,
    /// With no answer, oj leaves the argument out and testlib insists on it. This is set once the
    /// checker has failed without one.
    insists_on_answer: AtomicBool,
    /// How many outputs it has accepted with no answer.
    unaided: AtomicU64,
}

/// What stays the same while a checker is asked about one test.
#[derive(Clone, Copy)]
struct Question<'a> {
    input: &'a Path,
    output: &'a Path,
    config: &'a TestConfig,
    test: &'a Test,
}

type Reply = Result<Ruling, JuryError>;

impl Checker {
    pub fn new(tool: Tool, protocol: Option<Protocol>) -> Checker {
        let insists = matches!(
            protocol,
            Some(Protocol::Testlib | Protocol::Kattis | Protocol::Cms)
        );
        Checker {
            tool,
            protocol,
            insists_on_answer: insists.into(),
            unaided: 0.into(),
        }
    }

    pub fn uses_kattis_protocol(&self) -> bool {
        self.protocol == Some(Protocol::Kattis)
    }

    /// `None` if the checker needs an answer, and the test has none.
    pub fn rule_on(
        &self,
        worker: &mut Worker,
        test: &Test,
        config: &TestConfig,
        output: &Captured,
    ) -> Result<Option<Ruling>> {
        let input = test.input.hand_over(worker, "input")?;
        let output_path = worker.hand_over("output", output.reader())?;
        let question = Question {
            input: &input,
            output: &output_path,
            config,
            test,
        };
        let reply = match &test.answer {
            Some(answer) => {
                let answer = answer.hand_over(worker, "answer")?;
                match self.ask(worker, question, Some(&answer))? {
                    Ok(ruling) if self.scores_as_answer(worker, question, &answer, &ruling)? => {
                        Ok(Ruling::accepted(ruling.message())
                            .with_feedback(ruling.feedback().cloned()))
                    }
                    reply => reply,
                }
            }
            None => {
                let reply = self.ask_with_no_answer(worker, question)?;
                if self.hangs_on_answer(worker, question, &reply)? {
                    return Ok(None);
                }
                reply.map_err(|jury_error| jury_error.adding("this test has no answer to give it"))
            }
        };
        let ruling = reply.or_else(|error| self.rule_on_error(worker, question, error));
        ruling.map(Some)
    }

    /// With no protocol named, a failed assertion rejects, unless the jury's answer fails too.
    fn rule_on_error(
        &self,
        worker: &mut Worker,
        question: Question,
        mut error: JuryError,
    ) -> Result<Ruling> {
        let (Some(assertion), None) = (protocol::assertion_in(&error.stderr), self.protocol) else {
            return Ok(error.into());
        };
        if let Some(answer) = &question.test.answer {
            let output = &answer.hand_over(worker, "answer")?;
            let own = self.ask(worker, Question { output, ..question }, Some(output))?;
            if !own.is_ok_and(|ruling| ruling.is_accepted()) {
                error = error.adding("it fails on the jury's answer too");
                return Ok(error.into());
            }
        }
        let message = excerpt::one_line(assertion);
        Ok(Ruling::rejected(Verdict::WrongAnswer, message))
    }

    /// Some checkers give points even to the best output, on tests that state none to reach.
    fn scores_as_answer(
        &self,
        worker: &mut Worker,
        question: Question,
        answer: &Path,
        ruling: &Ruling,
    ) -> Result<bool> {
        let states_none = question.config.full_points == Some(FullPoints::OfAnswer);
        let Some(Score::Points(points)) = ruling.score().filter(|_| states_none) else {
            return Ok(false);
        };
        let own = self.ask(
            worker,
            Question {
                output: answer,
                ..question
            },
            Some(answer),
        )?;
        let full = own.ok().and_then(|it| it.score());
        Ok(matches!(full, Some(Score::Points(full)) if full > 0.0 && points >= full))
    }

    fn ask_with_no_answer(&self, worker: &mut Worker, question: Question) -> Result<Reply> {
        if !self.insists_on_answer.load(Relaxed) {
            let reply = self.ask(worker, question, None)?;
            let misses_argument = match &reply {
                Ok(ruling) => {
                    ruling.is_failure() && ruling.message().to_lowercase().starts_with("usage")
                }
                Err(jury_error) => !jury_error.timed_out,
            };
            if !misses_argument || self.protocol.is_some() {
                return Ok(reply);
            }
        }
        let empty = worker.hand_over("answer", &b""[..])?;
        let reply = self.ask(worker, question, Some(&empty))?;
        self.insists_on_answer.fetch_or(reply.is_ok(), Relaxed);
        Ok(reply)
    }

    /// A reply given without an answer means something only if the answer plays no part in it. So
    /// the checker is asked again, with the answers likeliest to change its mind.
    fn hangs_on_answer(
        &self,
        worker: &mut Worker,
        question: Question,
        reply: &Reply,
    ) -> Result<bool> {
        let output = question.output;
        // oj's checkers are meant to manage without an answer, and to use one if they get it.
        let is_optional = self.protocol == Some(Protocol::Oj);
        let accepts = |reply: Reply| reply.is_ok_and(|ruling| ruling.is_accepted());
        match reply {
            Err(jury_error) => {
                Ok(!jury_error.timed_out && self.ask(worker, question, Some(output))?.is_ok())
            }
            Ok(ruling) if ruling.is_failure() && is_optional => Ok(false),
            Ok(ruling) if ruling.is_failure() => {
                let again = self.ask(worker, question, Some(output))?;
                Ok(!again.is_ok_and(|again| again.verdict() == ruling.verdict()))
            }
            Ok(_) if !self.is_due_for_probing(worker) => Ok(false),
            Ok(_) => {
                for nonsense in PROBES {
                    let nonsense = worker.hand_over("answer", nonsense)?;
                    if !accepts(self.ask(worker, question, Some(&nonsense))?) {
                        return Ok(!is_optional
                            || accepts(self.ask(
                                worker,
                                Question {
                                    output: &nonsense,
                                    ..question
                                },
                                None,
                            )?));
                    }
                }
                Ok(false)
            }
        }
    }

    fn is_due_for_probing(&self, worker: &Worker) -> bool {
        let before = self.unaided.fetch_add(1, Relaxed);
        worker.launch_mode.measures() || before < PROBE_EVERY || before.is_multiple_of(PROBE_EVERY)
    }

    fn ask(
        &self,
        worker: &mut Worker,
        Question {
            input,
            output,
            config,
            test,
        }: Question,
        answer: Option<&Path>,
    ) -> Result<Reply> {
        let protocol = self.protocol.unwrap_or(Protocol::Testlib);
        let feedback =
            (protocol == Protocol::Kattis).then(|| protocol::prepare_feedback(worker, test));
        let feedback = feedback.transpose()?;
        let (paths, stdin) = match feedback.as_deref() {
            Some(feedback) => ([Some(input), answer, Some(feedback)], Input::File(output)),
            None if protocol == Protocol::Cms => {
                ([Some(input), answer, Some(output)], Input::Bytes(b""))
            }
            None => ([Some(input), Some(output), answer], Input::Bytes(b"")),
        };
        let paths = Vec::from_iter(paths.into_iter().flatten().map(PathBuf::from));
        let mut args: Vec<OsString> = paths.iter().map(OsString::from).collect();
        match protocol {
            Protocol::Kattis => args.extend(config.kattis_args.iter().map(OsString::from)),
            Protocol::Testlib => args.extend(config.testlib_args.iter().map(OsString::from)),
            Protocol::Oj | Protocol::Cms => {}
        }
        let built = self.tool.built(&worker.monitor)?;
        let job = Job {
            args: &args,
            readable: &paths,
            rough_memory: true,
            ..Job::new(&built.program, stdin, self.tool.limits)
        };
        let tool_run = ToolRun {
            tool: &self.tool,
            protocol,
            outcome: &built.run(worker, &job)?,
            feedback: feedback.as_deref(),
            speaks_on_stdout: true,
            config,
        };
        Ok(tool_run.ruling())
    }
}
