//! The runner's handle on one warm process.

use super::margin::{Margin, MarginCheck};
use super::protocol::{ServerReply, ServerUsage};
use super::streams::{ServerEvent, StreamKind, Streams};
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
use crate::{Ending, Input, Job, Outcome, Output, interrupt};
use std::borrow::Cow;
use std::io::Write;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

const TIME_TO_START: Duration = Duration::from_secs(10);

pub(super) struct Server {
    // Dropped in this order: the processes first, then their folder.
    helper: Helper,
    scratch: Scratch,
    pub streams: Streams,
    /// Charged to every run, as a new process would have spent it too.
    pub start: ServerUsage,
    /// Warnings from starting, which a new process would have printed too.
    preamble: StderrExcerpt,
}

/// A run that has been asked for.
pub(super) struct WarmRun {
    margin: Margin,
    output_bytes: u64,
    stderr: StderrExcerpt,
    check: MarginCheck,
    started: Instant,
    sampled: Instant,
}

impl WarmRun {
    pub fn is_sample_due(&self) -> bool {
        self.sampled.elapsed() >= PERIOD
    }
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
    pub fn start(
        launch: &Launch,
        scratch: Scratch,
        library: &[u8],
        kind: StreamKind,
    ) -> Result<Server, String> {
        allow_many_files();
        let spawn = || -> Result<Server, Error> {
            let (streams, mut theirs) =
                Streams::new(kind, launch.limits.output_bytes, &scratch.root)?;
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
        let mut run = server.new_run(margin, 0);
        let reply = server.await_reply(&mut run);
        let preamble = run.stderr;
        match reply {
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

    pub fn run(&mut self, job: &Job, launch: &Launch) -> Result<Outcome, WarmFailure> {
        let mut run = self.begin(job, launch)?;
        let reply = self.await_reply(&mut run)?;
        let (report, used_files) = match self.report(&run, reply, launch) {
            Err(WarmFailure::Inconclusive) => {
                self.take_output(launch)?;
                self.clear_folder(job)?;
                return Err(WarmFailure::Inconclusive);
            }
            result => result?,
        };
        let output = self.take_output(launch)?;
        if used_files || job.uses_named_files() {
            self.clear_folder(job)?;
        }
        match conclude(report, launch, output) {
            Ok(outcome) if matches!(outcome.ending, Ending::Exited(_)) => Ok(outcome),
            _ => Err(WarmFailure::Inconclusive),
        }
    }

    pub fn begin(&mut self, job: &Job, launch: &Launch) -> Result<WarmRun, Error> {
        let input = match job.input {
            Input::Bytes(bytes) => Cow::Borrowed(bytes),
            Input::File(path) => std::fs::read(path).context_at("read", path)?.into(),
        };
        if let Some(name) = job.input_file {
            let path = named_file(self.folder(), name)?;
            std::fs::write(&path, &input).context_at("copy the input to", &path)?;
        }
        let run = self.new_run(Margin::of(launch, self.start), job.limits.output_bytes);
        (self.streams.request(&input, job.args)).context("ask for a run")?;
        Ok(run)
    }

    fn new_run(&self, margin: Margin, output_bytes: u64) -> WarmRun {
        let started = Instant::now();
        WarmRun {
            margin,
            output_bytes,
            stderr: self.preamble.clone(),
            check: MarginCheck::default(),
            started,
            sampled: started,
        }
    }

    /// Also tells whether the run used files.
    pub fn report(
        &self,
        run: &WarmRun,
        reply: ServerReply,
        launch: &Launch,
    ) -> Result<(RunReport, bool), WarmFailure> {
        let (status, used_files, mut usage) = match reply {
            ServerReply::Exited {
                status,
                used_files,
                usage,
            } => (status, used_files, usage),
            ServerReply::Inconclusive => return Err(WarmFailure::Inconclusive),
            ServerReply::Fallback(reason) => return Err(WarmFailure::Fallback(reason)),
            ServerReply::Ready(_) => return Err(WarmFailure::Lost),
        };
        // A fork does not count the pages of files that only its parent has touched.
        if launch.runtime != Runtime::Jvm {
            usage.peak_bytes += self.start.peak_bytes;
        }
        if !run.margin.holds(usage) {
            return Err(WarmFailure::Lost);
        }
        let report = RunReport {
            stop: Stop::Exited(status),
            cpu: self.start.cpu + usage.cpu,
            wall: run.started.elapsed(),
            memory_kb: Some(usage.peak_bytes >> 10),
            stderr: run.stderr.text(),
            stderr_bytes: run.stderr.length(),
        };
        Ok((report, used_files))
    }

    fn take_output(&mut self, launch: &Launch) -> Result<Output, Error> {
        let stdout = self.streams.take_output(&self.scratch.root)?;
        let on_disk = goes_to_disk(launch.limits.output_bytes) && stdout.len() >= 1 << 12;
        if launch.output_file.is_some() || on_disk {
            self.scratch.check_space()?;
        }
        stdout.or_named(launch.output_file.as_deref(), launch.limits.output_bytes)
    }

    pub fn clear_folder(&self, job: &Job) -> Result<(), Error> {
        self.streams.reset_flags().context("reset the streams")?;
        scratch::empty_in_place(self.folder()).context_at("empty", self.folder())?;
        scratch::add_working_files(job, self.folder())
    }

    fn await_reply(&mut self, run: &mut WarmRun) -> Result<ServerReply, WarmFailure> {
        loop {
            if let Some(reply) = self.listen(run, PERIOD)? {
                return Ok(reply);
            }
        }
    }

    /// Waits up to `timeout` for the reply, and holds the run to its margin.
    pub fn listen(
        &mut self,
        run: &mut WarmRun,
        timeout: Duration,
    ) -> Result<Option<ServerReply>, WarmFailure> {
        const ACTION: &str = "wait for the program";
        let event = self.streams.listen(timeout, &mut run.stderr);
        match event.context(ACTION)? {
            ServerEvent::ServerReply(reply) => return Ok(Some(reply)),
            ServerEvent::End => return Err(WarmFailure::Lost),
            ServerEvent::Nothing => interrupt::check()?,
        }
        if !run.is_sample_due() {
            return Ok(None);
        }
        let tree = TreeSnapshot::below(self.helper.pid());
        // A server is at most a parent and the child that runs the program. With more
        // processes, their usage would have to be summed.
        if tree.processes.len() > 2 {
            let reason = "it starts other processes".to_owned();
            return Err(WarmFailure::Fallback(reason));
        }
        let written = self.streams.written().context(ACTION)?;
        if !run.check.is_within(run.margin, &tree) || written > run.output_bytes {
            return Err(WarmFailure::Lost);
        }
        run.sampled = Instant::now();
        Ok(None)
    }
}
