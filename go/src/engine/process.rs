//! One running engine: requests, answers, a deadline, and a certain end.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::EngineFault;
use crate::error::excerpt;

/// Far more than all the answers about one game, and a bound on a program that never stops talking.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

pub(super) struct Process {
    child: Child,
    lines: Receiver<String>,
    started: Instant,
    timeout: Duration,
}

impl Process {
    pub fn start(command_line: &str, timeout: Duration) -> Result<Self, EngineFault> {
        let words = shlex::split(command_line).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or(EngineFault::BadCommand)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        die_with_parent(&mut command);

        let failed = |error: std::io::Error| EngineFault::Start(error.to_string());
        let (sender, lines) = mpsc::channel();
        let child = command.spawn().map_err(failed)?;
        let mut process = Self {
            child,
            lines,
            started: Instant::now(),
            timeout,
        };
        let output = process.child.stdout.take().expect("stdout was piped");
        // A pipe cannot be read with a time-out, but a channel can.
        let forward = move || {
            let mut lines = BufReader::new(output.take(MAX_OUTPUT_BYTES))
                .split(b'\n')
                .map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        };
        thread::Builder::new().spawn(forward).map_err(failed)?;
        Ok(process)
    }

    /// Sends a request and returns the text of a successful answer.
    pub fn ask(&mut self, request: &str) -> Result<String, EngineFault> {
        // The requests about one game are too short to fill a pipe, so this cannot block. If it
        // fails the engine is gone, and its last words below say more than the error does.
        if let Some(input) = &mut self.child.stdin {
            input.write_all(format!("{request}\n").as_bytes()).ok();
        }
        let mut first = String::new();
        while first.is_empty() {
            first = self.line(request)?;
        }
        let Some(text) = first.strip_prefix('=') else {
            let request = request.to_owned();
            return Err(match first.strip_prefix('?') {
                Some(reason) => EngineFault::Refused {
                    request,
                    reason: excerpt(reason),
                },
                None => EngineFault::Nonsense {
                    request,
                    answer: excerpt(&first),
                },
            });
        };
        let mut answer = text.to_owned();
        loop {
            match self.line(request)?.as_str() {
                "" => return Ok(answer),
                line => answer.extend([" ", line]),
            }
        }
    }

    fn line(&self, request: &str) -> Result<String, EngineFault> {
        let left = self.timeout.saturating_sub(self.started.elapsed());
        self.lines.recv_timeout(left).map_err(|error| match error {
            RecvTimeoutError::Timeout => EngineFault::TimedOut {
                request: request.to_owned(),
                seconds: self.timeout.as_secs_f64(),
            },
            RecvTimeoutError::Disconnected => EngineFault::Stopped(request.to_owned()),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The whole group, since engines are often started by a script. The child is not yet
        // reaped, so its id cannot belong to anyone else. These calls fail only if it is gone.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Ctrl-C does not reach another process group, and no destructor runs when it ends this process.
#[cfg(target_os = "linux")]
fn die_with_parent(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;

    // SAFETY: between fork and exec this makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}
