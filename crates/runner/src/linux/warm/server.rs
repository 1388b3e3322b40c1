//! The runner's handle on one warm process.

use super::margin::{Margin, MarginCheck};
use super::protocol::{ServerReply, ServerUsage};
use super::streams::{ServerEvent, Streams};
use crate::blame::conclude;
use crate::error::{Context, Error};
use crate::excerpt::StderrExcerpt;
use crate::launch::{Launch, named_file};
use crate::linux::client::Helper;
use crate::linux::tree::TreeSnapshot;
use crate::output::{goes_to_disk, nameless_file};
use crate::program::Runtime;
use crate::report::{RunReport, Stop};
use crate::scratch::{self, Scratch};
use crate::system_limits::allow_many_files;
use crate::watch::PERIOD;
use crate::{Ending, Job, Outcome, Output, interrupt};
use std::io::Write;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

const TIME_TO_START: Duration = Duration::from_secs(10);

pub(super) struct Server {
    // Dropped in this order: the processes first, then their folder.
    helper: Helper,
    scratch: Scratch,
    streams: Streams,
    /// Charged to every run, as a new process would have spent it too.
    pub start: ServerUsage,
    /// Warnings from starting, which a new process would have printed too.
    preamble: StderrExcerpt,
}

/// Why a warm run has no outcome.
pub(super) enum WarmFailure {
    /// It crashed or came near a limit, and the server can go on.
    Inconclusive,
    /// The same, but the server cannot.
    Lost,
    Fallback(String),
}

impl From<Error> for WarmFailure {
    /// If the machine is at fault, the fresh run will say so.
    fn from(_: Error) -> WarmFailure {
        WarmFailure::Lost
    }
}

impl Server {
    /// Starts `launch`, whose folder is the first of `scratch`. An error is a reason to fall back.
    pub fn start(launch: &Launch, scratch: Scratch, library: &[u8]) -> Result<Server, String> {
        allow_many_files();
        let spawn = || -> Result<Server, Error> {
            let (streams, mut theirs) = Streams::new(launch.limits.output_bytes, &scratch.root)?;
            if !library.is_empty() {
                let mut file = nameless_file(0, &scratch.root)?;
                file.write_all(library).context("store the server")?;
                theirs.push(file.into());
            }
            let mut helper = Helper::start(&scratch.root)?;
            helper.keep(launch, &Vec::from_iter(theirs.iter().map(AsFd::as_fd)))?;
            Ok(Server {
                helper,
                scratch,
                streams,
                start: ServerUsage::default(),
                preamble: StderrExcerpt::default(),
            })
        };
        let mut server = spawn().map_err(|error| error.to_string())?;
        let margin = Margin {
            time: TIME_TO_START,
            memory_bytes: launch.limits.memory_bytes,
        };
        let mut preamble = StderrExcerpt::default();
        match server.await_reply(margin, 0, &mut preamble) {
            Ok(ServerReply::Ready(start))
                if server.streams.written().is_ok_and(|bytes| bytes == 0) =>
            {
                Ok(Server {
                    start,
                    preamble,
                    ..server
                })
            }
            Ok(ServerReply::Fallback(reason)) | Err(WarmFailure::Fallback(reason)) => Err(reason),
            _ => {
                let said = preamble.text();
                let last_words = said.lines().next_back().unwrap_or("it gave no reason");
                Err(format!("its server did not start: {last_words:.200}"))
            }
        }
    }

    pub fn folder(&self) -> &Path {
        &self.scratch.work[0]
    }

    pub fn run(
        &mut self,
        job: &Job,
        launch: &Launch,
        input: &[u8],
        arguments: &[u8],
    ) -> Result<Outcome, WarmFailure> {
        if let Some(name) = job.input_file {
            let path = named_file(self.folder(), name)?;
            std::fs::write(&path, input).context_at("copy the input to", &path)?;
        }
        let (margin, started) = (Margin::of(launch, self.start), Instant::now());
        (self.streams.request(input, arguments)).context("ask for a run")?;
        let mut stderr = self.preamble.clone();
        let reply = self.await_reply(margin, job.limits.output_bytes, &mut stderr)?;
        let wall = started.elapsed();
        let (status, used_files, mut usage) = match reply {
            ServerReply::Exited {
                status,
                used_files,
                usage,
            } => (status, used_files, usage),
            ServerReply::Inconclusive => {
                self.collect(job, launch, true)?;
                return Err(WarmFailure::Inconclusive);
            }
            ServerReply::Fallback(reason) => return Err(WarmFailure::Fallback(reason)),
            ServerReply::Ready(_) => return Err(WarmFailure::Lost),
        };
        // A fork does not count the pages of files that only its parent has touched.
        if launch.runtime != Runtime::Jvm {
            usage.peak_bytes += self.start.peak_bytes;
        }
        if !margin.holds(usage) {
            return Err(WarmFailure::Lost);
        }
        let output = self.collect(job, launch, used_files || job.uses_named_files())?;
        let report = RunReport {
            stop: Stop::Exited(status),
            cpu: self.start.cpu + usage.cpu,
            wall,
            memory_kb: Some(usage.peak_bytes >> 10),
            stderr: stderr.text(),
            stderr_bytes: stderr.length(),
        };
        match conclude(report, launch, output) {
            Ok(outcome) if outcome.ending == Ending::Exited(status) => Ok(outcome),
            _ => Err(WarmFailure::Inconclusive),
        }
    }

    /// Takes a run's output, and clears away its files.
    fn collect(&mut self, job: &Job, launch: &Launch, used_files: bool) -> Result<Output, Error> {
        let stdout = self.streams.take_output(&self.scratch.root)?;
        let on_disk = goes_to_disk(launch.limits.output_bytes) && stdout.len() >= 1 << 12;
        if launch.output_file.is_some() || on_disk {
            self.scratch.check_space()?;
        }
        let output = stdout.or_named(launch.output_file.as_deref(), launch.limits.output_bytes)?;
        if used_files {
            self.streams.reset_flags().context("reset the streams")?;
            scratch::empty_in_place(self.folder()).context_at("empty", self.folder())?;
            scratch::add_working_files(job, self.folder())?;
        }
        Ok(output)
    }

    fn await_reply(
        &mut self,
        margin: Margin,
        output_bytes: u64,
        stderr: &mut StderrExcerpt,
    ) -> Result<ServerReply, WarmFailure> {
        const ACTION: &str = "wait for the program";
        let (mut margin_check, mut sampled) = (MarginCheck::default(), Instant::now());
        loop {
            match self.streams.listen(PERIOD, stderr).context(ACTION)? {
                ServerEvent::ServerReply(reply) => return Ok(reply),
                ServerEvent::End => return Err(WarmFailure::Lost),
                ServerEvent::Nothing => interrupt::check()?,
            }
            if sampled.elapsed() < PERIOD {
                continue;
            }
            let tree = TreeSnapshot::below(self.helper.pid());
            // A server is at most a parent and the child that runs the program. With more
            // processes, their usage would have to be summed.
            if tree.processes.len() > 2 {
                return Err(WarmFailure::Fallback(
                    "it starts other processes".to_owned(),
                ));
            }
            let written = self.streams.written().context(ACTION)?;
            if !margin_check.is_within(margin, &tree) || written > output_bytes {
                return Err(WarmFailure::Lost);
            }
            sampled = Instant::now();
        }
    }
}
