//! What a runner needs from the system.

use crate::error::Error;
use crate::launch::{Launch, SystemLimits};
use crate::relay::Setup;
use crate::report::{Exchange, RunReport};
use crate::{Interaction, InteractorRules, Job, Language, Outcome, Program, Side};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// The stack that C, C++ and Rust are linked with where no resource limit can give them one.
pub(crate) const LINKED_STACK: u64 = 256 << 20;

/// A way of starting programs and holding them to their limits.
pub(crate) trait Backend: Send {
    fn system_limits(&self, program: &Program) -> SystemLimits;
    /// The file to start, which may be a copy that is fitted to the limits.
    fn executable(&self, launch: &Launch) -> Result<PathBuf, Error> {
        Ok(launch.executable.to_owned())
    }
    fn run(&mut self, launch: &Launch, stdin: &File, stdout: &File) -> Result<RunReport, Error>;
    /// Cross-wires two programs, and copies what each sends to its file.
    fn interact(&mut self, setup: &Setup) -> Result<Exchange, Error>;
    /// `None` if the job has to be run fresh. `snapshot` runs in the place of an edited script.
    fn run_warm(&mut self, _job: &Job, _snapshot: Option<&Path>) -> Option<Outcome> {
        None
    }
    /// `None` if the interaction has to be run fresh.
    fn interact_warm(&mut self, _jobs: &[Job; 2], _rules: InteractorRules) -> Option<Interaction> {
        None
    }
    /// Learns from the fresh run that took the place of a warm one.
    fn note_fresh(&mut self, _job: &Job, _side: Option<Side>, _outcome: &Outcome) {}
}

impl Program {
    /// Whether its executable is of our making, and runs on the stack that the system gives it.
    pub(crate) fn is_compiled_natively(&self) -> bool {
        matches!(
            self.language,
            Some(Language::C | Language::Cpp | Language::Rust)
        )
    }
}

pub(crate) fn explain_failed_start(error: io::Error) -> io::Error {
    let hint = match error.raw_os_error() {
        #[cfg(unix)]
        Some(libc::ENOENT) => "it is gone, or its #! line is wrong or ends in CRLF",
        #[cfg(unix)]
        Some(libc::ENOEXEC) => "it is built for another system, or is a script with no #! line",
        #[cfg(windows)]
        Some(code) if code as u32 == windows_sys::Win32::Foundation::ERROR_BAD_EXE_FORMAT => {
            "it is built for another system, is a script, or has arrays of more than 2 GB"
        }
        _ => return error,
    };
    io::Error::new(error.kind(), format!("{error}; {hint}"))
}
