//! One running program.

use super::drain::Drain;
use super::system::{ProcessTree, System, lock, starting};
use crate::backend::explain_failed_start;
use crate::error::{Context, Error};
use crate::excerpt::StderrExcerpt;
use crate::launch::Launch;
use crate::report::{RunReport, Stop};
use crate::watch::{Activity, LONGEST_GAP, PERIOD, Peer, Watch};
use crate::{environment, interrupt};
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Where a sample lists all the machine's processes, they are spaced out to this many times their cost.
const PERIOD_PER_COST: u32 = 5;
const LONGEST_PERIOD: Duration = Duration::from_millis(50);

pub(super) struct RunningProcess<'a> {
    launch: &'a Launch<'a>,
    tree: Box<dyn ProcessTree>,
    watch: Watch,
    wall: Duration,
    last_sample: Instant,
    period: Duration,
    stderr: Arc<Mutex<StderrExcerpt>>,
    stderr_reader: Drain,
}

impl<'a> RunningProcess<'a> {
    pub fn start(
        system: &dyn System,
        launch: &'a Launch,
        stdin: Stdio,
        stdout: Stdio,
    ) -> Result<RunningProcess<'a>, Error> {
        let (complaints, stderr_end) = pipe()?;
        let stderr = Arc::new(Mutex::new(StderrExcerpt::default()));
        let excerpt = stderr.clone();
        let stderr_reader = Drain::start(complaints, move |bytes| lock(&excerpt).push(bytes))?;
        let mut command = Command::new(system.executable(launch)?);
        command
            .args(&launch.args)
            .current_dir(&launch.folder)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr_end);
        environment::apply(&mut command, &launch.env);
        let _starting = starting();
        let tree = system.start(command, launch).map_err(explain_failed_start);
        Ok(RunningProcess {
            launch,
            tree: tree.context_at("start", launch.executable)?,
            watch: Watch::new(launch.limits),
            wall: Duration::ZERO,
            last_sample: Instant::now(),
            period: PERIOD,
            stderr,
            stderr_reader,
        })
    }

    /// Whether it has ended, or has to be ended.
    pub fn poll(&mut self, stdout: &File, peer: Peer) -> Result<Option<Stop>, Error> {
        interrupt::check()?;
        if let Some(stop) = self.tree.exit().context("wait for the program")? {
            return Ok(Some(stop));
        }
        if self.wrote_too_much(stdout) {
            return Ok(Some(Stop::Output));
        }
        if self.last_sample.elapsed() < self.period {
            return Ok(None);
        }
        let elapsed = self.lap();
        let sample = self.tree.sample().context("measure the program")?;
        self.period = (self.last_sample.elapsed() * PERIOD_PER_COST).clamp(PERIOD, LONGEST_PERIOD);
        Ok(self.watch.note(sample, elapsed, peer))
    }

    pub fn activity(&self) -> Activity {
        self.watch.activity
    }

    pub fn finish(mut self, stop: Stop) -> Result<RunReport, Error> {
        let elapsed = self.lap();
        let cpu = match self.tree.end().context("end the program")? {
            Some(usage) => {
                self.watch.include(usage);
                self.watch.peak.cpu
            }
            None => self.watch.charged + elapsed,
        };
        self.stderr_reader.wait();
        let stderr = lock(&self.stderr);
        Ok(RunReport {
            stop,
            cpu,
            wall: self.wall,
            memory_kb: (self.watch.peak.memory_bytes).map(|bytes| bytes.div_ceil(1024)),
            stderr: stderr.text(),
            stderr_bytes: stderr.length(),
        })
    }

    fn lap(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_sample, Instant::now());
        let elapsed = (self.last_sample - before).min(LONGEST_GAP);
        self.wall += elapsed;
        elapsed
    }

    fn wrote_too_much(&self, stdout: &File) -> bool {
        let system_limit = self.launch.system_limits.file_size.unwrap_or(u64::MAX);
        let named = self.launch.output_file.iter().flat_map(fs::metadata);
        let mut files = named.chain(stdout.metadata());
        files.any(|file| self.watch.is_full(file.len(), system_limit))
    }
}

pub(super) fn pipe() -> Result<(PipeReader, PipeWriter), Error> {
    let _starting = starting();
    io::pipe().context("create a pipe")
}

/// Sleeps that start short, for short programs, and grow. Unparking the thread ends one early.
pub(super) struct Pauses(Duration);

impl Pauses {
    pub fn new() -> Pauses {
        Pauses(Duration::from_micros(100))
    }

    pub fn sleep(&mut self) {
        std::thread::park_timeout(self.0);
        self.0 = (self.0 * 5 / 4).min(Duration::from_millis(4));
    }
}
