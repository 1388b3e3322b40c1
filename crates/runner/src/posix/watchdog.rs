//! A shell that cleans up if the harness is killed, which it learns from the end of its input.

use crate::polled::{lock, starting};
use std::collections::BTreeSet;
use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

/// Each line lists the groups that are alive.
const SCRIPT: &str = r#"groups=
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
command -p rm -rf -- "$1""#;

pub(super) struct Watchdog {
    shell: Child,
    input: PipeWriter,
    groups: Mutex<BTreeSet<i32>>,
}

impl Watchdog {
    pub fn start(scratch: &Path) -> io::Result<Watchdog> {
        let _starting = starting();
        let (theirs, input) = io::pipe()?;
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "gridjudge-watchdog"])
            .arg(scratch)
            .env_clear()
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let groups = Mutex::default();
        Ok(Watchdog {
            shell,
            input,
            groups,
        })
    }

    /// Starts `command` as the leader of a new group. The child names itself to the shell before it
    /// runs the program, since the harness may be killed before it has a turn again.
    pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
        let mut groups = lock(&self.groups);
        let mut line = line_of(&groups);
        line.reserve("4294967295\n".len());
        let input = self.input.try_clone()?;
        // SAFETY: the line has room for the number, so nothing is allocated and no lock is taken.
        unsafe {
            command.process_group(0).pre_exec(move || {
                writeln!(line, "{}", std::process::id())?;
                // Runs are as good without a watchdog.
                libc::signal(libc::SIGPIPE, libc::SIG_IGN);
                let _ = (&input).write_all(&line);
                libc::signal(libc::SIGPIPE, libc::SIG_DFL);
                Ok(())
            });
        }
        let leader = command.spawn();
        groups.extend(leader.iter().map(|leader| leader.id() as i32));
        // This takes the child's word back if the program did not start.
        self.tell(&groups);
        leader
    }

    pub fn forget(&self, group: i32) {
        let mut groups = lock(&self.groups);
        groups.remove(&group);
        self.tell(&groups);
    }

    fn tell(&self, groups: &BTreeSet<i32>) {
        let mut line = line_of(groups);
        line.push(b'\n');
        let _ = (&self.input).write_all(&line);
    }
}

fn line_of(groups: &BTreeSet<i32>) -> Vec<u8> {
    String::from_iter(groups.iter().map(|group| format!("{group} "))).into_bytes()
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
