//! Carries bytes between a solution and an interactor. All back ends use it.
//!
//! All that a side sends is read at once and appended to its output file, which doubles as the
//! queue for its peer. So a write never blocks and never meets a closed pipe.

use crate::error::{Context, Error};
use crate::launch::Launch;
use crate::report::{Exchange, RunReport, Stop};
use crate::transcript::Transcript;
use crate::{InteractorRules, Side, interrupt};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::time::{Duration, Instant};

/// Before it is killed, a side that is left alone may still say why it failed.
const KILL_DELAY: Duration = Duration::from_millis(250);
/// A side's end of output is held back until its report is in, so that a peer that dies of it is
/// seen to end second. One that closed its output but lives on is believed after this long.
const END_OF_OUTPUT_DELAY: Duration = Duration::from_millis(250);
const ACTION: &str = "pass output between the solution and the interactor";

/// What a back end needs to start an interaction. Each pair has the solution's first.
pub(crate) struct Setup<'a> {
    pub launches: &'a [Launch<'a>; 2],
    /// Each gets a copy of all that its side sends.
    pub sent: &'a [File; 2],
    pub rules: InteractorRules,
}

/// The two running programs, as a back end holds them.
pub(crate) trait Processes: Sized {
    /// A side's standard output. It fails with `WouldBlock` rather than wait.
    type Source: Read;
    /// A side's standard input. It does the same.
    type Sink: Write;

    /// Waits until there may be work. Returns the report of each side that has just ended, all of
    /// whose output can then be read.
    fn wait(&mut self, directions: &[Direction<Self>; 2]) -> Result<[Option<RunReport>; 2], Error>;
    /// Its report follows, with [`Stop::Cancelled`] unless it had ended by itself.
    fn kill(&mut self, side: Side);
}

/// The bytes on their way from one side to the other.
pub(crate) struct Direction<'a, P: Processes> {
    side: Side,
    /// `None` once it has ended.
    source: Option<P::Source>,
    source_ended: Option<Instant>,
    end_delay: Duration,
    /// `None` once it is closed.
    sink: Option<P::Sink>,
    queue: &'a File,
    received: u64,
    delivered: u64,
    limit: u64,
}

pub(crate) fn relay<P: Processes>(
    mut processes: P,
    mut directions: [Direction<P>; 2],
    rules: InteractorRules,
) -> Result<Exchange, Error> {
    let mut transcript = Transcript::default();
    let mut buffer = vec![0; 64 << 10];
    let mut reports: [Option<RunReport>; 2] = [None, None];
    let mut first_to_end = None;
    let mut alone_since = None;
    let mut killed = None;
    loop {
        interrupt::check()?;
        let new_reports = processes.wait(&directions)?;
        for (direction, new_report) in directions.iter_mut().zip(new_reports) {
            let side = direction.side;
            let mut receive = || {
                direction
                    .receive(&mut buffer, &mut transcript)
                    .context(ACTION)
            };
            if let Some(mut report) = new_report {
                while receive()? {}
                if killed == Some(side) && report.stop == Stop::Cancelled {
                    report.stop = Stop::KILLED;
                }
                reports[side as usize] = Some(report);
                first_to_end.get_or_insert(side);
                if side == Side::Interactor {
                    transcript.close();
                }
            } else if receive()? && direction.received > direction.limit {
                processes.kill(side);
            }
            direction.deliver(&mut buffer).context(ACTION)?;
            if reports[side as usize].is_some() || direction.ended_long_ago() {
                direction.close_if_delivered();
            }
        }
        if killed.is_none()
            && let Some(side) = left_alone(&reports, &directions[0], rules)
            && alone_since.get_or_insert_with(Instant::now).elapsed() > KILL_DELAY
        {
            killed = Some(side);
            processes.kill(side);
        }
        if let Some(first_to_end) = first_to_end
            && let [Some(solution), Some(interactor)] = reports
        {
            return Ok(Exchange {
                reports: [solution, interactor],
                first_to_end,
                transcript: transcript.into_lines(),
            });
        }
    }
}

/// The side that can change nothing more: a solution that has been rejected, or an interactor that
/// would go on through all that a failed solution has flooded it with.
fn left_alone<P: Processes>(
    reports: &[Option<RunReport>; 2],
    from_solution: &Direction<P>,
    rules: InteractorRules,
) -> Option<Side> {
    match reports {
        _ if rules.rejections.is_empty() => None,
        [None, Some(interactor)] => {
            let has_rejected = |status: &i32| interactor.stop == Stop::Exited(*status);
            rules
                .rejections
                .iter()
                .any(has_rejected)
                .then_some(Side::Solution)
        }
        [Some(solution), None] if solution.stop != Stop::Exited(0) => {
            let has_flooded =
                from_solution.received > from_solution.delivered.min(from_solution.limit);
            has_flooded.then_some(Side::Interactor)
        }
        _ => None,
    }
}

impl<'a, P: Processes> Direction<'a, P> {
    /// From the output of `side` to the input of the other.
    pub fn new(side: Side, source: P::Source, sink: P::Sink, setup: &Setup<'a>) -> Self {
        let is_held_back = side == Side::Solution && setup.rules.input_ends_with_solution;
        Direction {
            side,
            source: Some(source),
            source_ended: None,
            end_delay: if is_held_back {
                Duration::MAX
            } else {
                END_OF_OUTPUT_DELAY
            },
            sink: Some(sink),
            queue: &setup.sent[side as usize],
            received: 0,
            delivered: 0,
            limit: setup.launches[side as usize].limits.output_bytes,
        }
    }

    /// The source, if more is wanted from it.
    #[cfg(target_os = "linux")]
    pub fn awaited_source(&self) -> Option<&P::Source> {
        self.source.as_ref().filter(|_| self.received <= self.limit)
    }

    /// The sink, if something is queued for it.
    #[cfg(target_os = "linux")]
    pub fn awaited_sink(&self) -> Option<&P::Sink> {
        self.sink
            .as_ref()
            .filter(|_| self.delivered < self.received)
    }

    /// Grows with every byte that moves.
    pub fn progress(&self) -> u64 {
        self.received + self.delivered
    }

    /// Takes one chunk from the sender, and returns whether there was one.
    fn receive(&mut self, buffer: &mut [u8], transcript: &mut Transcript) -> io::Result<bool> {
        let Some(source) = self.source.as_mut().filter(|_| self.received <= self.limit) else {
            return Ok(false);
        };
        let Some(count) = unless_blocked(source.read(buffer))? else {
            return Ok(false);
        };
        if count == 0 {
            self.source = None;
            self.source_ended = Some(Instant::now());
            return Ok(false);
        }
        self.queue.seek(SeekFrom::Start(self.received))?;
        self.queue.write_all(&buffer[..count])?;
        self.received += count as u64;
        transcript.record(self.side, &buffer[..count]);
        Ok(true)
    }

    /// Gives the receiver one chunk.
    fn deliver(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        if let Some(sink) = &mut self.sink
            && self.delivered < self.received
        {
            self.queue.seek(SeekFrom::Start(self.delivered))?;
            let count = self.queue.read(buffer)?;
            self.delivered += unless_blocked(sink.write(&buffer[..count]))?.unwrap_or(0) as u64;
        }
        Ok(())
    }

    fn ended_long_ago(&self) -> bool {
        self.source_ended
            .is_some_and(|at| at.elapsed() > self.end_delay)
    }

    fn close_if_delivered(&mut self) {
        if self.delivered == self.received {
            self.sink = None;
        }
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        result => result.map(Some),
    }
}
