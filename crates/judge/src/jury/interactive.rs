//! Interactive problems: `interactor INPUT REPORT [ANSWER]`, or for Kattis `INPUT ANSWER FEEDBACK/`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridjudge_checker::Comparison;
use gridjudge_runner::{Ending, Input, InteractorRules, Job, Side, Warmth};

use super::protocol::{self, ToolRun};
use super::run::Run;
use crate::built::Built;
use crate::captured::Captured;
use crate::files::{self, MAX_TEST_BYTES};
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
        let program = &self.tool.built(&worker.monitor)?.program;
        let outcome = worker.run(&Job {
            args: &paths.clone().map(OsString::from),
            readable: &paths,
            ..Job::new(program, Input::Bytes(b""), self.tool.limits)
        })?;
        Ok(outcome.ending == Ending::Exited(0))
    }

    /// The run's output is what the interactor reported, which any checker then judges.
    pub(super) fn talk(&self, worker: &mut Worker, solution: &Built, talk: &Talk) -> Result<Run> {
        let fresh = |worker: &mut Worker| {
            let run = worker.in_new_processes(|worker| self.try_talk(worker, talk))?;
            run.context("the interaction was not run")
        };
        match self.try_talk(worker, talk)? {
            None => fresh(worker),
            // A failure is not traded for a sample, which might pass by chance.
            Some(run) if run.ending.is_err() => Ok(run),
            Some(run) => {
                let warmth = run.trace.warmth.unwrap_or(Warmth::Fresh);
                solution.spot_check(run, warmth, || fresh(worker), say_the_same)
            }
        }
    }

    /// `None` if it was to be warm, and has to be run in new processes.
    fn try_talk(&self, worker: &mut Worker, talk: &Talk) -> Result<Option<Run>> {
        let &Talk {
            job: solution,
            test,
            config,
        } = talk;
        let input = test.input.hand_over(worker, "input")?;
        let report = worker.hand_over("report", &b""[..])?;
        let answer = test
            .answer
            .as_ref()
            .map(|answer| answer.hand_over(worker, "answer"));
        let feedback =
            (self.protocol == Protocol::Kattis).then(|| protocol::prepare_feedback(worker, test));
        let (answer, feedback) = (answer.transpose()?, feedback.transpose()?);
        let paths = match &feedback {
            // The empty report stands in for a missing answer.
            Some(feedback) => [
                Some(&input),
                answer.as_ref().or(Some(&report)),
                Some(feedback),
            ],
            None => [Some(&input), Some(&report), answer.as_ref()],
        };
        let paths = Vec::from_iter(paths.into_iter().flatten().map(PathBuf::from));
        let mut args: Vec<OsString> = paths.iter().map(OsString::from).collect();
        if self.protocol == Protocol::Kattis {
            args.extend(config.kattis_args.iter().map(OsString::from));
        }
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
        let program = &self.tool.built(&worker.monitor)?.program;
        let job = Job {
            args: &args,
            readable: &paths,
            ..Job::new(program, Input::Bytes(b""), self.tool.limits)
        };
        let talk = match worker.launch_mode {
            LaunchMode::Warm => worker.interact_warm(solution, &job, rules)?,
            _ => Some(worker.interact(solution, &job, rules)?),
        };
        let Some(talk) = talk else {
            return Ok(None);
        };

        let tool_run = ToolRun {
            tool: &self.tool,
            protocol: self.protocol,
            outcome: &talk.interactor,
            feedback: feedback.as_deref(),
            speaks_on_stdout: false,
            config,
        };
        let Run { mut trace, ending } = Run::of(talk.solution, solution.limits);
        trace.transcript = talk.transcript;
        trace.output = Captured::Bytes(files::read(&report, MAX_TEST_BYTES)?);

        // The side that is left alone often fails for just that reason, so the first to go wrong is
        // blamed. But an interactor that hangs keeps the solution waiting, and so always ends second.
        let jury_hung = matches!(talk.interactor.ending, Ending::Idle | Ending::TimeLimit);
        let was_dismissed = matches!(talk.interactor.ending, Ending::Signalled { number: 9, .. });
        let came_first = |failure: &Ruling| {
            talk.first_to_end == Side::Solution
                && !(jury_hung && failure.verdict() == Verdict::TimeLimit)
        };
        let ending = match (ending, tool_run.ruling()) {
            (Err(failure), _) if came_first(&failure) && was_dismissed => Err(failure),
            (Err(failure), said) if came_first(&failure) => Err(failure.remarking(
                said.err()
                    .map(|jury_error| format!("afterwards, {}", jury_error.message)),
            )),
            (_, Err(jury_error)) => Err(jury_error.into()),
            (_, Ok(ruling)) if ruling.is_failure() => Err(ruling),
            (ending, Ok(acceptance)) => {
                trace.feedback = acceptance.feedback().cloned();
                ending.map(|_| acceptance.message().to_owned())
            }
        };
        Ok(Some(Run { trace, ending }))
    }
}

/// How the lines of the two sides are interleaved is chance, so only the solution's are compared.
fn say_the_same(a: &Run, b: &Run) -> bool {
    let [first, second] = [a, b].map(|run| {
        let lines = run.trace.transcript.iter().take(COMPARED_LINES);
        lines.filter(|line| line.0 == Side::Solution)
    });
    a.ending.is_ok() == b.ending.is_ok() && first.zip(second).all(|(one, other)| one == other)
}

/// With no checker the interactor's acceptance stands, unless its report shows that it may have
/// left the verdict to one.
pub fn on_unjudged_report(test: &Test, report: &Captured, said: String) -> Result<Ruling> {
    let accepted = Ruling::accepted(said);
    Ok(match &test.answer {
        _ if report.length() == 0 => accepted,
        Some(answer) if answer.length() > 0 => {
            match Comparison::Tokens
                .check_streams(&mut answer.reader(), &mut report.reader())?
                .rejection
            {
                None => accepted,
                Some(_) => Ruling::Unchecked(Remark::ReportDiffers),
            }
        }
        _ => accepted.remarking(Some(Remark::ReportNotJudged)),
    })
}
