//! A program's process group, from its start until the last member is gone.

#[cfg(target_os = "linux")]
use super::members_on_linux as members;
#[cfg(target_os = "macos")]
use super::members_on_macos as members;
use super::watchdog::Watchdog;
use crate::polled::{ProcessTree, Sample, TreeUsage};
use crate::report::Stop;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::process::Child;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long orphans are waited for. It is not we who collect them, and in a container nobody may.
const ORPHANS_GRACE: Duration = Duration::from_secs(3);
const BYTES_PER_MAXRSS: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub(super) struct ProcessGroup {
    /// It is collected last, so that its id, which is the group's, stays ours.
    leader: Child,
    is_collected: bool,
    memory_limit: u64,
    /// What each member had used when it was last seen. Nothing else remembers the time of an
    /// orphan, or of a child whose parent ignores SIGCHLD.
    cpu_seen: BTreeMap<i32, Duration>,
    watchdog: Arc<Watchdog>,
}

impl ProcessGroup {
    pub fn new(leader: Child, memory_limit: u64, watchdog: Arc<Watchdog>) -> ProcessGroup {
        ProcessGroup {
            leader,
            is_collected: false,
            memory_limit,
            cpu_seen: BTreeMap::new(),
            watchdog,
        }
    }

    fn id(&self) -> i32 {
        self.leader.id() as i32
    }

    fn kill_and_collect(&mut self) -> io::Result<libc::rusage> {
        let group = Pid::from_child(&self.leader);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.leader.kill();
        self.is_collected = true;
        let usage = collect(self.id());
        let started = Instant::now();
        while kill_process_group(group, Signal::KILL).is_ok() && started.elapsed() < ORPHANS_GRACE {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.watchdog.forget(self.id());
        usage
    }
}

impl ProcessTree for ProcessGroup {
    fn exit(&mut self) -> io::Result<Option<Stop>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(&self.leader)), options)?;
        // macOS also tells of a process that has only been stopped, which has neither.
        Ok(status.and_then(|status| match status.terminating_signal() {
            Some(libc::SIGXFSZ) => Some(Stop::Output),
            Some(signal) => Some(Stop::Signalled(signal)),
            None => status.exit_status().map(|code| Stop::Exited(code & 0xFF)),
        }))
    }

    fn sample(&mut self) -> io::Result<Option<Sample>> {
        let reading = members::read(self.id())?;
        self.cpu_seen.extend(reading.own_cpu);
        let usage = TreeUsage {
            cpu: reading.cpu.max(self.cpu_seen.values().sum()),
            memory_bytes: Some(reading.memory_bytes).filter(|&bytes| bytes > 0),
        };
        let activity = reading.activity;
        Ok(Some(Sample { usage, activity }))
    }

    fn end(mut self: Box<Self>) -> io::Result<Option<TreeUsage>> {
        let last = self.sample()?.map(|it| it.usage).unwrap_or_default();
        let exact = self.kill_and_collect()?;
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let cpu = duration(exact.ru_utime) + duration(exact.ru_stime);
        // A child's peak may begin at its parent's size, for which it must not be condemned.
        let is_its_own =
            |&peak: &u64| peak <= self.memory_limit || peak > members::own_peak_bytes();
        let peak = Some(exact.ru_maxrss as u64 * BYTES_PER_MAXRSS).filter(is_its_own);
        Ok(Some(TreeUsage {
            cpu: cpu.max(last.cpu),
            memory_bytes: peak.max(last.memory_bytes),
        }))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if !self.is_collected {
            let _ = self.kill_and_collect();
        }
    }
}

fn collect(pid: i32) -> io::Result<libc::rusage> {
    // SAFETY: all zeroes is a valid `rusage`, and both pointers are to live locals.
    unsafe {
        let mut usage = std::mem::zeroed();
        while libc::wait4(pid, &mut 0, 0, &mut usage) == -1 {
            let error = io::Error::last_os_error();
            if error.kind() != ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(usage)
    }
}
