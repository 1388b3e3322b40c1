//! The two sides of an interaction, each in a server of its own, through the usual relay.
//!
//! It counts only if the solution exits with 0 and the interactor exits too, both within their
//! margins. Which of them ended first then decides nothing. A deadlock uses up the margin, so like
//! a crash it is left to a fresh run to judge.

use super::server::{Server, WarmFailure, WarmRun};
use super::slot::{RunnerContext, Slot};
use crate::error::{Context, Error};
use crate::launch::Launch;
use crate::linux::interaction::awaited_pipes;
use crate::linux::protocol::poll;
use crate::output::nameless_file;
use crate::relay::{Direction, Processes, Setup, relay};
use crate::report::{Exchange, RunReport};
use crate::watch::PERIOD;
use crate::{Ending, Interaction, InteractorRules, Job, Side};
use rustix::event::{PollFd, PollFlags};
use std::fs::File;
use std::time::Duration;

struct Servers<'a> {
    servers: [&'a mut Server; 2],
    /// `None` once it has ended.
    runs: [Option<WarmRun>; 2],
    jobs: &'a [Job<'a>; 2],
    launches: &'a [Launch<'a>; 2],
    /// The side that could not go on, and why.
    failure: &'a mut Option<(usize, WarmFailure)>,
}

pub(super) fn interact(
    mut slots: [&mut Slot; 2],
    jobs: &[Job; 2],
    rules: InteractorRules,
    context: &RunnerContext,
) -> Option<Interaction> {
    let mut prepare = |side: usize| slots[side].prepare(&jobs[side], None, context);
    let launches = [prepare(0)?, prepare(1)?];
    let file = |side: usize| nameless_file(jobs[side].limits.output_bytes, &context.parent).ok();
    let sent = [file(0)?, file(1)?];
    let setup = Setup {
        launches: &launches,
        sent: &sent,
        rules,
    };
    let mut failure = None;
    let [solution, interactor] = &mut slots;
    let servers = Servers {
        servers: [solution.server.as_mut()?, interactor.server.as_mut()?],
        runs: [None, None],
        jobs,
        launches: &launches,
        failure: &mut failure,
    };
    let Ok(exchange) = servers.run(&setup) else {
        // The other side may be anywhere in its run.
        slots.iter_mut().for_each(|slot| slot.server = None);
        let (side, failure) = failure?;
        slots[side].note_failure(failure);
        return None;
    };
    slots.iter_mut().for_each(|slot| slot.note_success());
    let mut talk = exchange.conclude(&launches, sent).ok()?;
    talk.solution.warmth = slots[0].level;
    talk.interactor.warmth = slots[1].level;
    let has_exited = matches!(talk.interactor.ending, Ending::Exited(_));
    (talk.solution.ending == Ending::Exited(0) && has_exited).then_some(talk)
}

impl Servers<'_> {
    fn run(mut self, setup: &Setup) -> Result<Exchange, Error> {
        let direction = |side: Side| {
            let source = self.servers[side as usize].streams.output_pipe()?;
            let sink = self.servers[1 - side as usize].streams.input_pipe()?;
            std::io::Result::Ok(Direction::new(side, source, sink, setup))
        };
        let [first, second] = Side::BOTH.map(|side| direction(side).context("open a pipe"));
        let directions = [first?, second?];
        for side in 0..2 {
            let run = self.servers[side].begin(&self.jobs[side], &self.launches[side])?;
            self.runs[side] = Some(run);
        }
        relay(self, directions, setup.rules)
    }

    fn report_if_ended(&mut self, side: usize) -> Result<Option<RunReport>, WarmFailure> {
        let (server, Some(run)) = (&mut self.servers[side], &mut self.runs[side]) else {
            return Ok(None);
        };
        let Some(reply) = server.listen(run, Duration::ZERO)? else {
            return Ok(None);
        };
        let (report, used_files) = server.report(run, reply, &self.launches[side])?;
        if used_files {
            server.clear_folder(&self.jobs[side])?;
        }
        self.runs[side] = None;
        Ok(Some(report))
    }
}

impl Processes for Servers<'_> {
    type Source = File;
    type Sink = File;

    fn wait(&mut self, directions: &[Direction<Self>; 2]) -> Result<[Option<RunReport>; 2], Error> {
        let news = self.servers.iter().flat_map(|it| it.streams.news());
        let mut files = Vec::from_iter(news.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)));
        files.extend(awaited_pipes(directions));
        poll(&mut files, Some(PERIOD)).context("wait for the programs")?;
        let has_news = [&files[..2], &files[2..4]]
            .map(|own| own.iter().any(|file| !file.revents().is_empty()));
        let mut reports = [None, None];
        for side in 0..2 {
            if has_news[side] || self.runs[side].as_ref().is_some_and(WarmRun::is_sample_due) {
                match self.report_if_ended(side) {
                    Ok(report) => reports[side] = report,
                    Err(failure) => *self.failure = Some((side, failure)),
                }
            }
        }
        match self.failure {
            None => Ok(reports),
            Some(_) => Err(Error::Usage("a warm interaction was given up".to_owned())),
        }
    }

    fn kill(&mut self, side: Side) {
        *self.failure = Some((side as usize, WarmFailure::Lost));
    }
}
