//! The two sides of an interaction, each under a helper of its own, on pipes that do not block.

use super::client::{Helper, INTERRUPT_LATENCY};
use super::protocol::{PeerProcess, poll};
use crate::Side;
use crate::error::{Context, Error};
use crate::launch::Launch;
use crate::relay::{Direction, Processes, Setup, relay};
use crate::report::{Exchange, RunReport};
use rustix::event::{PollFd, PollFlags};
use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;

struct Helpers<'a> {
    helpers: [&'a mut Helper; 2],
    launches: &'a [Launch<'a>; 2],
}

pub(super) fn interact(helpers: [&mut Helper; 2], setup: &Setup) -> Result<Exchange, Error> {
    let open = |side: Side| {
        let (source, stdout) = io::pipe()?;
        let (peer_stdin, sink) = io::pipe()?;
        fcntl_setfl(&source, OFlags::NONBLOCK)?;
        fcntl_setfl(&sink, OFlags::NONBLOCK)?;
        io::Result::Ok((
            stdout,
            peer_stdin,
            Direction::new(side, source, sink, setup),
        ))
    };
    // Both inputs stay open here to the end, so that the harness cannot get SIGPIPE either.
    let (solution_out, interactor_in, from_solution) =
        open(Side::Solution).context("create a pipe")?;
    let (interactor_out, solution_in, from_interactor) =
        open(Side::Interactor).context("create a pipe")?;
    let [solution, interactor] = helpers;
    let harness = std::process::id() as i32;
    let peer = PeerProcess {
        helper: solution.pid(),
        harness,
        relay_thread: None,
    };
    let streams = [interactor_in.as_fd(), interactor_out.as_fd()];
    interactor.begin(&setup.launches[1], Some(peer), streams)?;
    let peer = PeerProcess {
        helper: interactor.pid(),
        harness,
        relay_thread: Some(rustix::thread::gettid().as_raw_nonzero().get()),
    };
    let streams = [solution_in.as_fd(), solution_out.as_fd()];
    solution.begin(&setup.launches[0], Some(peer), streams)?;
    drop((solution_out, interactor_out));
    let helpers = Helpers {
        helpers: [solution, interactor],
        launches: setup.launches,
    };
    relay(helpers, [from_solution, from_interactor], setup.rules)
}

impl Processes for Helpers<'_> {
    type Source = PipeReader;
    type Sink = PipeWriter;

    fn wait(&mut self, directions: &[Direction<Self>; 2]) -> Result<[Option<RunReport>; 2], Error> {
        let channels = self.helpers.iter().map(|helper| &helper.channel);
        let mut files = Vec::from_iter(channels.map(|it| PollFd::new(it, PollFlags::IN)));
        files.extend(awaited_pipes(directions));
        poll(&mut files, Some(INTERRUPT_LATENCY)).context("wait for the programs")?;
        let has_ended = [0, 1].map(|side| !files[side].revents().is_empty());
        let mut reports = [None, None];
        for side in (0..2).filter(|&side| has_ended[side]) {
            reports[side] = Some(self.helpers[side].take_report(&self.launches[side])?);
        }
        Ok(reports)
    }

    fn kill(&mut self, side: Side) {
        self.helpers[side as usize].cancel();
    }
}

/// The pipes on which bytes can be moved, once they are ready.
pub(super) fn awaited_pipes<'a, P: Processes<Source: AsFd, Sink: AsFd>>(
    directions: &'a [Direction<P>; 2],
) -> impl Iterator<Item = PollFd<'a>> {
    directions.iter().flat_map(|direction| {
        let (source, sink) = (direction.awaited_source(), direction.awaited_sink());
        let source = source.map(|source| PollFd::new(source, PollFlags::IN));
        let sink = sink.map(|sink| PollFd::new(sink, PollFlags::OUT));
        source.into_iter().chain(sink)
    })
}
