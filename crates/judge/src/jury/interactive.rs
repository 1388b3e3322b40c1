//! Interactive problems: `interactor INPUT REPORT [ANSWER]`, or for Kattis `INPUT ANSWER FEEDBACK/`.

use std::ffi::OsString;

use anyhow::{Context, Result};
use gridjudge_checker::Comparison;
use gridjudge_runner::{Ending, InteractorRules, Job, Side, Warmth};

use super::protocol::{self, ToolRun};
use crate::built::Built;
use crate::captured::Captured;
use crate::files::{self, MAX_TEST_BYTES};
use crate::jury::Attempt;
use crate::options::Protocol;
use crate::pool::{LaunchMode, Worker};
use crate::remark::Remark;
use crate::ruling::{Ruling, Verdict};
use crate::test::{Test, TestConfig};
use crate::tool::Tool;

/// The lines at the start of a transcript that are never left out.
const COMPARED_LINES: usize = 100;

/// A solution's job on one test.
pub(super) struct Talk<'a> {
    pub job: &'a Job<'a>,
    pub test: &'a Test,
    pub config: &'a TestConfig,
}

pub struct Interactor {
    pub tool: Tool,
    pub protocol: Protocol,
}

impl Interactor {
    /// Whether it accepts a solution that says nothing.
    pub fn accepts_silence(&self, worker: &mut Worker, test: &Test) -> Result<bool> {
        let input = test.input.hand_over(worker, "input")?;
        let paths = [input, worker.hand_over("report", &b""[..])?];
        let args = paths.clone().map(OsString::from);
        let mut job = self.tool.job(&worker.monitor, &args)?;
        job.readable = &paths;
        Ok(worker.run(&job)?.ending == Ending::Exited(0))
    }

    /// The run's output is what the interactor reported, which any checker then judges.
    pub(super) fn talk(
        &self,
        worker: &mut Worker,
        solution: &Built,
        talk: &Talk,
    ) -> Result<Attempt> {
        let fresh = |worker: &mut Worker| {
            let run = worker.in_new_processes(|worker| self.try_talk(worker, talk))?;
            run.context("the interaction was not run")
        };
        match self.try_talk(worker, talk)? {
            None => fresh(worker),
            // A failure is not traded for a sample, which might pass by chance.
            Some(run) if run.ruling.is_failure() => Ok(run),
            Some(run) => {
                let warmth = run.trace.warmth.unwrap_or(Warmth::Fresh);
                solution.spot_check(run, warmth, || fresh(worker), say_the_same)
            }
        }
    }

    /// `None` if it was to be warm, and has to be run in new processes.
    fn try_talk(&self, worker: &mut Worker, talk: &Talk) -> Result<Option<Attempt>> {
        let (tool, protocol, config) = (&self.tool, self.protocol, talk.config);
        let input = talk.test.input.hand_over(worker, "input")?;
        let report = worker.hand_over("report", &b""[..])?;
        let answer = talk.test.hand_over_answer(worker)?;
        let feedback = protocol::prepare_feedback(protocol, worker, talk.test)?;
        let (paths, args) = if protocol == Protocol::Kattis {
            // The empty report stands in for a missing answer.
            let files = [answer.as_deref().or(Some(&report)), feedback.as_deref()];
            protocol::arguments(&input, files, &config.kattis_args)
        } else {
            protocol::arguments(&input, [Some(&report), answer.as_deref()], &[])
        };
        // Once it has rejected, nothing that the solution does can count.
        let rejections = if self.protocol == Protocol::Kattis {
            &[43][..]
        } else {
            &[1, 2]
        };
        let rules = InteractorRules {
            rejections,
            // Kattis's tools do so, and packages expect the verdicts that follow from it.
            input_ends_with_solution: self.protocol == Protocol::Kattis,
        };
        let job = Job {
            readable: &paths,
            rough_memory: false,
            ..tool.job(&worker.monitor, &args)?
        };
        let solution = talk.job;
        let talk = match worker.launch_mode {
            LaunchMode::Warm => worker.runner()?.interact_warm(solution, &job, rules),
            _ => Some(worker.runner()?.interact(solution, &job, rules)?),
        };
        let Some(talk) = talk else {
            return Ok(None);
        };
        let tool_run = ToolRun {
            tool,
            protocol,
            outcome: &talk.interactor,
            feedback,
            speaks_on_stdout: false,
            config,
        };
        let Attempt {
            ruling: own,
            mut trace,
        } = Attempt::of(talk.solution, solution.limits);
        trace.transcript = talk.transcript;
        trace.output = Captured::Bytes(files::read(&report, MAX_TEST_BYTES)?);

        // The side that is left alone often fails for just that reason, so the first to go wrong is
        // blamed. But an interactor that hangs keeps the solution waiting, and so always ends second.
        let jury_hung = matches!(talk.interactor.ending, Ending::Idle | Ending::TimeLimit);
        let was_dismissed = matches!(talk.interactor.ending, Ending::Signalled { number: 9, .. });
        let failed_first = own.is_failure()
            && talk.first_to_end == Side::Solution
            && !(jury_hung && own.verdict == Verdict::TimeLimit);
        let said = tool_run.ruling();
        let ruling = if failed_first {
            let is_notable = said.is_fault() && !was_dismissed;
            own.remarking(is_notable.then(|| format!("afterwards, {}", said.message)))
        } else if said.is_failure() || !own.is_failure() {
            said
        } else {
            own
        };
        Ok(Some(Attempt { ruling, trace }))
    }
}

/// How the lines of the two sides are interleaved is chance, so only the solution's are compared.
fn say_the_same(a: &Attempt, b: &Attempt) -> bool {
    let [first, second] = [a, b].map(|run| {
        let lines = run.trace.transcript.iter().take(COMPARED_LINES);
        lines.filter(|line| line.0 == Side::Solution)
    });
    a.ruling.is_failure() == b.ruling.is_failure()
        && first.zip(second).all(|(one, other)| one == other)
}

/// With no checker the interactor's acceptance stands, unless its report shows that it may have
/// left the verdict to one.
pub fn on_unjudged_report(test: &Test, report: &Captured) -> Result<Ruling> {
    let accepted = Ruling::accepted("");
    Ok(match &test.answer {
        _ if report.length() == 0 => accepted,
        Some(answer) if answer.length() > 0 => {
            match Comparison::Tokens
                .check_streams(&mut answer.reader(), &mut report.reader())?
                .rejection
            {
                None => accepted,
                Some(_) => Ruling::unchecked(Remark::ReportDiffers),
            }
        }
        _ => accepted.remarking(Some(Remark::ReportNotJudged)),
    })
}
