//! A program on the caller's own standard streams, with no limit on its time.

use crate::error::{Context, Error};
use crate::launch::Launch;
use crate::report::Stop;
use crate::{Ending, environment, interrupt};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

const POLL_EVERY: Duration = Duration::from_millis(5);

/// It stays in the caller's folder and process group, so that it may read the terminal.
pub(crate) fn run(executable: &Path, launch: &Launch, stdin: Stdio) -> Result<Ending, Error> {
    let mut command = Command::new(executable);
    command.args(&launch.args).stdin(stdin);
    environment::apply(&mut command, &launch.env);
    #[cfg(target_os = "linux")]
    prepare(&mut command, launch).context_at("confine", launch.executable)?;
    #[cfg(target_os = "macos")]
    crate::posix::limits::set_stack(&mut command, launch);
    let mut child = command.spawn().context_at("start", launch.executable)?;
    while !interrupt::is_stopping() {
        if let Some(status) = child.try_wait().context("wait for the program")? {
            return Ok(ending(status));
        }
        std::thread::sleep(POLL_EVERY);
    }
    let _ = child.kill().and_then(|()| child.wait());
    Err(Error::Interrupted)
}

/// Gives it the stack and the confinement that it has when it is judged, and an end when the caller is killed.
#[cfg(target_os = "linux")]
fn prepare(command: &mut Command, launch: &Launch) -> std::io::Result<()> {
    use crate::confinement;
    use rustix::process::{self, Resource, Rlimit, Signal};
    use std::io::{stderr, stdin, stdout};
    use std::os::fd::AsFd;
    use std::os::unix::process::CommandExt;
    let usual = process::getrlimit(Resource::Stack);
    let stack = Rlimit {
        current: launch.stack.granted.or(usual.current),
        ..usual
    };
    let (ruleset, mounts) = match &launch.confinement {
        Some(rules) => confinement::prepare(
            rules,
            &[stdin().as_fd(), stdout().as_fd(), stderr().as_fd()],
        )?,
        None => (None, None),
    };
    // SAFETY: all are bare system calls, which take no lock and allocate nothing.
    unsafe {
        command.pre_exec(move || {
            process::setrlimit(Resource::Stack, stack)?;
            confinement::enter(ruleset.as_ref().map(AsFd::as_fd), mounts.as_ref())?;
            Ok(process::set_parent_process_death_signal(Some(
                Signal::KILL,
            ))?)
        });
    }
    Ok(())
}

fn ending(status: ExitStatus) -> Ending {
    match Stop::of(status) {
        Stop::Signalled(number) => Ending::of_signal(number),
        _ => Ending::Exited(status.code().unwrap_or(1)),
    }
}
