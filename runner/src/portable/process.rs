//! One child process, watched by polling.

use crate::error::{Context, Error};
use crate::excerpt::Excerpt;
use crate::interrupt;
use crate::launch::Launch;
use crate::report::{Report, Stop};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long a pipe may stay open after its process has ended. A grandchild can hold it for ever.
const PIPE_GRACE: Duration = Duration::from_millis(500);

pub(super) struct Process {
    pub child: Child,
    clock: Clock,
    stderr: Arc<Mutex<Excerpt>>,
    stderr_reader: Drain,
}

/// Wall-clock time, less that for which the harness was suspended together with the program.
struct Clock {
    elapsed: Duration,
    last_read: Instant,
}

impl Clock {
    /// It is read every few milliseconds, so a far longer gap was a suspension.
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    fn read(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_read, Instant::now());
        self.elapsed += (self.last_read - before).min(Clock::LONGEST_GAP);
        self.elapsed
    }
}

impl Process {
    pub fn start(launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<Process, Error> {
        let (pipe, stderr_end) = std::io::pipe().context("create a pipe")?;
        let stderr = Arc::new(Mutex::new(Excerpt::default()));
        let excerpt = stderr.clone();
        let stderr_reader = Drain::start(pipe, move |bytes| lock(&excerpt).push(bytes))?;
        let child = Command::new(launch.executable)
            .args(&launch.args)
            .envs(launch.env.iter().cloned())
            .current_dir(&launch.folder)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr_end)
            .spawn()
            .context_at("start", launch.executable)?;
        Ok(Process {
            child,
            clock: Clock {
                elapsed: Duration::ZERO,
                last_read: Instant::now(),
            },
            stderr,
            stderr_reader,
        })
    }

    /// Whether it has ended, or has to be ended.
    pub fn poll(
        &mut self,
        launch: &Launch,
        stdout: &File,
        allowance: Duration,
    ) -> Result<Option<Stop>, Error> {
        interrupt::check()?;
        if let Some(status) = self.child.try_wait().context("wait for the program")? {
            return Ok(Some(stop_of(status)));
        }
        let named = launch
            .output_file
            .as_ref()
            .and_then(|path| fs::metadata(path).ok());
        let mut outputs = named.into_iter().chain(stdout.metadata());
        if outputs.any(|file| file.len() > launch.limits.output_bytes) {
            return Ok(Some(Stop::Output));
        }
        Ok((self.clock.read() > allowance).then_some(Stop::Time))
    }

    pub fn finish(&mut self, stop: Stop) -> Report {
        let wall = self.clock.read();
        self.kill();
        self.stderr_reader.wait();
        Report {
            stop,
            cpu: wall,
            wall,
            memory_kb: None,
            stderr: lock(&self.stderr).text(),
        }
    }

    fn kill(&mut self) {
        // Both fail only if the child is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn stop_of(status: ExitStatus) -> Stop {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Stop::Signalled(signal).after_any_interrupt();
    }
    Stop::Exited(status.code().unwrap_or(-1)).after_any_interrupt()
}

impl Stop {
    /// A terminal's Ctrl-C reaches the child too, which can die of it before our handler has run.
    fn after_any_interrupt(self) -> Stop {
        if self != Stop::Exited(0) {
            thread::sleep(Duration::from_millis(10));
        }
        if interrupt::is_stopping() {
            Stop::Cancelled
        } else {
            self
        }
    }
}

/// A thread that reads a pipe to its end.
pub(super) struct Drain(Receiver<()>);

impl Drain {
    pub fn start(
        mut pipe: impl Read + Send + 'static,
        mut consume: impl FnMut(&[u8]) + Send + 'static,
    ) -> Result<Drain, Error> {
        let (alive, ended) = mpsc::channel();
        let read = move || {
            let _alive = alive;
            let mut buffer = vec![0; 64 << 10];
            loop {
                match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => return,
                    Ok(count) => consume(&buffer[..count]),
                }
            }
        };
        thread::Builder::new()
            .spawn(read)
            .context("start a thread")?;
        Ok(Drain(ended))
    }

    pub fn wait(&self) {
        let _ = self.0.recv_timeout(PIPE_GRACE);
    }
}

/// Sleeps that start short, for short programs, and grow.
pub(super) struct Pauses(Duration);

impl Pauses {
    pub fn new() -> Pauses {
        Pauses(Duration::from_micros(100))
    }

    pub fn sleep(&mut self) {
        thread::sleep(self.0);
        self.0 = (self.0 * 5 / 4).min(Duration::from_millis(4));
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
