//! One run inside the helper: start it, wait for it, and leave nothing of it alive.

use super::protocol::{Channel, Files, SpawnTask, poll};
use super::sampler::Sampler;
use super::signals::Signals;
use super::spawn::Spawner;
use super::tree;
use crate::excerpt::StderrExcerpt;
use crate::report::{RunReport, Stop};
use rustix::event::{PollFd, PollFlags};
use rustix::io::read;
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

pub(super) fn supervise(
    task: &SpawnTask,
    mut files: Files,
    spawner: &mut Spawner,
    signals: &Signals,
    channel: &Channel,
) -> io::Result<RunReport> {
    // The kernel drops those that it has no room for.
    if files.streams.len() != 2 {
        return Err(io::Error::from_raw_os_error(libc::EMFILE));
    }
    // Holding the write end open saves a wake-up for its closing.
    let (stderr, stderr_end) = pipe_with(PipeFlags::CLOEXEC)?;
    rustix::fs::fcntl_setfl(&stderr, rustix::fs::OFlags::NONBLOCK)?;
    files.streams.push(stderr_end);
    let mut excerpt = StderrExcerpt::default();
    let mut reaped = Reaped::default();
    let started = Instant::now();

    let run = || -> io::Result<(Stop, u64)> {
        let pid = spawner.spawn(task, &files)?;
        let stdout = files.streams.remove(1);
        // In an interaction the relay must see the program close its output.
        let is_pipe = task.peer.is_some();
        let mut sampler = Sampler::new(task, (!is_pipe).then_some(stdout));
        let stop = loop {
            let mut files = [
                signals.child.as_fd(),
                stderr.as_fd(),
                channel.as_fd(),
                signals.quit.as_fd(),
            ]
            .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
            poll(&mut files, Some(sampler.until_due()))?;
            let [child_ended, complained, cancelled, quitting] =
                files.map(|file| !file.revents().is_empty());
            // Checked first: whatever signalled the helper may have killed the program too.
            if cancelled || quitting {
                break Stop::Cancelled;
            }
            if complained {
                read_some(&stderr, &mut excerpt);
            }
            if child_ended {
                let _ = read(
                    &signals.child,
                    &mut [0; size_of::<libc::signalfd_siginfo>()],
                );
                if let Some(stop) = reaped.collect_until(pid) {
                    break stop;
                }
            }
            if let Some(stop) = sampler.sample_if_due(reaped.cpu) {
                break stop;
            }
        };
        Ok((stop, sampler.peak_bytes()))
    };
    let result = { run }();
    let wall = started.elapsed();
    reaped.kill_and_collect_the_rest();
    let (stop, sampled_peak) = result?;
    while read_some(&stderr, &mut excerpt) {}
    let memory_kb = Some(reaped.peak_kb.max(sampled_peak / 1024));
    Ok(RunReport {
        stop,
        cpu: reaped.cpu,
        wall,
        memory_kb,
        stderr: excerpt.text(),
        stderr_bytes: excerpt.length(),
    })
}

/// Returns whether there was anything to read.
pub(super) fn read_some(pipe: &OwnedFd, excerpt: &mut StderrExcerpt) -> bool {
    let mut buffer = [MaybeUninit::uninit(); 16 << 10];
    read(pipe, &mut buffer).is_ok_and(|(bytes, _)| {
        excerpt.push(bytes);
        !bytes.is_empty()
    })
}

/// The usage of the processes that have been waited for, and of all that they waited for.
#[derive(Default)]
pub(super) struct Reaped {
    cpu: Duration,
    peak_kb: u64,
}

enum Wait {
    Ended { pid: i32, status: i32 },
    AllRunning,
    NoChildren,
}

impl Reaped {
    /// Collects children that have ended, and tells how `main` did if it is among them.
    fn collect_until(&mut self, main: Pid) -> Option<Stop> {
        while let Wait::Ended { pid, status } = self.wait(libc::WNOHANG) {
            if pid == main.as_raw_nonzero().get() {
                return Some(match libc::WTERMSIG(status) {
                    _ if libc::WIFEXITED(status) => Stop::Exited(libc::WEXITSTATUS(status)),
                    libc::SIGXFSZ => Stop::Output,
                    signal => Stop::Signalled(signal),
                });
            }
        }
        None
    }

    /// Kills a generation at a time: the orphans of one are our children by the next round. Only
    /// our own unreaped children are signalled, because only their ids cannot have been reused.
    pub fn kill_and_collect_the_rest(&mut self) {
        loop {
            match self.wait(libc::WNOHANG) {
                Wait::NoChildren => return,
                Wait::Ended { .. } => continue,
                Wait::AllRunning => {}
            }
            let children = tree::children(getpid().as_raw_nonzero().get());
            for child in children.iter().filter_map(|&pid| Pid::from_raw(pid)) {
                let _ = kill_process_group(child, Signal::KILL);
                let _ = kill_process(child, Signal::KILL);
            }
            if !children.is_empty() {
                self.wait(0);
            }
        }
    }

    fn wait(&mut self, flags: i32) -> Wait {
        let mut status = 0;
        // SAFETY: all zeroes is a valid `rusage`, and both pointers are to live locals.
        let (pid, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (
                libc::wait4(-1, &mut status, flags | libc::__WALL, &mut usage),
                usage,
            )
        };
        match pid {
            -1 => Wait::NoChildren,
            0 => Wait::AllRunning,
            _ => {
                for time in [usage.ru_utime, usage.ru_stime] {
                    self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
                }
                self.peak_kb = self.peak_kb.max(usage.ru_maxrss as u64);
                Wait::Ended { pid, status }
            }
        }
    }
}
