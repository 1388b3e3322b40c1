//! A user's checker, and how far it can be trusted on a test that has no answer.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use anyhow::Result;
use gridjudge_runner::Input;

use super::protocol::{self, ToolRun};
use crate::captured::Captured;
use crate::excerpt;
use crate::options::Protocol;
use crate::pool::Worker;
use crate::ruling::{Ruling, Score, Verdict};
use crate::test::{FullPoints, Test, TestConfig};
use crate::tool::Tool;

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

/// A checker that is being asked about one output.
struct Inquiry<'a> {
    checker: &'a Checker,
    worker: &'a mut Worker,
    test: &'a Test,
    config: &'a TestConfig,
    input: &'a Path,
    output: &'a Path,
}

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
        let input = &test.input.hand_over(worker, "input")?;
        let output = &worker.hand_over("output", output.reader())?;
        let answer = test.hand_over_answer(worker)?;
        let mut inquiry = Inquiry {
            checker: self,
            worker,
            test,
            config,
            input,
            output,
        };
        let mut ruling = match &answer {
            Some(answer) => inquiry.ask(output, Some(answer))?,
            None => inquiry.ask_with_no_answer()?,
        };
        match &answer {
            Some(answer) if inquiry.scores_as_answer(answer, &ruling)? => {
                ruling.verdict = Verdict::Accepted
            }
            Some(_) => {}
            None if inquiry.hangs_on_answer(&ruling)? => return Ok(None),
            None if ruling.is_fault() => {
                ruling = ruling.adding("this test has no answer to give it")
            }
            None => {}
        }
        inquiry.weigh_assertion(ruling, answer.as_deref()).map(Some)
    }
}

impl Inquiry<'_> {
    /// With no protocol named, a failed assertion rejects, unless the jury's answer fails too.
    fn weigh_assertion(&mut self, ruling: Ruling, answer: Option<&Path>) -> Result<Ruling> {
        let stderr = ruling.failed_tool.as_ref().map_or("", |tool| &tool.stderr);
        let (Some(assertion), None) = (protocol::assertion_in(stderr), self.checker.protocol)
        else {
            return Ok(ruling);
        };
        if let Some(answer) = answer
            && !self.ask(answer, Some(answer))?.is_accepted()
        {
            return Ok(ruling.adding("it fails on the jury's answer too"));
        }
        let message = excerpt::one_line(assertion);
        Ok(Ruling::new(Verdict::WrongAnswer, message))
    }

    /// Some checkers give points even to the best output, on tests that state none to reach.
    fn scores_as_answer(&mut self, answer: &Path, ruling: &Ruling) -> Result<bool> {
        let states_none = self.config.full_points == Some(FullPoints::OfAnswer);
        let Some(Score::Points(points)) = ruling.score().filter(|_| states_none) else {
            return Ok(false);
        };
        let full = self.ask(answer, Some(answer))?.score();
        Ok(matches!(full, Some(Score::Points(full)) if full > 0.0 && points >= full))
    }

    fn ask_with_no_answer(&mut self) -> Result<Ruling> {
        let Checker {
            protocol,
            insists_on_answer,
            ..
        } = self.checker;
        if !insists_on_answer.load(Relaxed) {
            let ruling = self.ask(self.output, None)?;
            let misses_argument = ruling.is_fault() && !ruling.tool_timed_out()
                || ruling.is_rejected() && ruling.message.to_lowercase().starts_with("usage");
            if !misses_argument || protocol.is_some() {
                return Ok(ruling);
            }
        }
        let empty = self.worker.hand_over("answer", &b""[..])?;
        let ruling = self.ask(self.output, Some(&empty))?;
        insists_on_answer.fetch_or(!ruling.is_fault(), Relaxed);
        Ok(ruling)
    }

    /// A ruling given without an answer means something only if the answer plays no part in it. So
    /// the checker is asked again, with the answers likeliest to change its mind.
    fn hangs_on_answer(&mut self, ruling: &Ruling) -> Result<bool> {
        let output = self.output;
        // oj's checkers are meant to manage without an answer, and to use one if they get it.
        let is_optional = self.checker.protocol == Some(Protocol::Oj);
        if ruling.is_fault() {
            return Ok(!ruling.tool_timed_out() && !self.ask(output, Some(output))?.is_fault());
        } else if ruling.is_failure() {
            return Ok(!is_optional && self.ask(output, Some(output))?.verdict != ruling.verdict);
        } else if !self.is_due_for_probing() {
            return Ok(false);
        }
        for nonsense in PROBES {
            let nonsense = self.worker.hand_over("answer", nonsense)?;
            if !self.ask(output, Some(&nonsense))?.is_accepted() {
                return Ok(!is_optional || self.ask(&nonsense, None)?.is_accepted());
            }
        }
        Ok(false)
    }

    fn is_due_for_probing(&self) -> bool {
        let before = self.checker.unaided.fetch_add(1, Relaxed);
        self.worker.launch_mode.measures()
            || before < PROBE_EVERY
            || before.is_multiple_of(PROBE_EVERY)
    }

    fn ask(&mut self, output: &Path, answer: Option<&Path>) -> Result<Ruling> {
        let (tool, config) = (&self.checker.tool, self.config);
        let protocol = self.checker.protocol.unwrap_or(Protocol::Testlib);
        let feedback = protocol::prepare_feedback(protocol, self.worker, self.test)?;
        let (paths, more) = match protocol {
            Protocol::Kattis => ([answer, feedback.as_deref()], &config.kattis_args[..]),
            Protocol::Testlib => ([Some(output), answer], &config.testlib_args[..]),
            Protocol::Oj => ([Some(output), answer], &[][..]),
            Protocol::Cms => ([answer, Some(output)], &[][..]),
        };
        let (paths, args) = protocol::arguments(self.input, paths, more);
        let mut job = tool.job(&self.worker.monitor, &args)?;
        job.readable = &paths;
        if protocol == Protocol::Kattis {
            job.input = Input::File(output);
        }
        let outcome = &tool.run(self.worker, &job)?;
        let tool_run = ToolRun {
            tool,
            protocol,
            outcome,
            feedback,
            speaks_on_stdout: true,
            config,
        };
        Ok(tool_run.ruling())
    }
}
