//! What a tool did, and whose fault it was if it failed.

use crate::error::{BuildError, Error};
use crate::{Ending, Limits};

pub(super) struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    pub limits: Limits,
    pub was_confined: bool,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub fn diagnostics(&self) -> String {
        let note = match &self.ending {
            Ending::Exited(_) => String::new(),
            Ending::Signalled { name, .. } => format!("the compiler was killed by {name}"),
            Ending::TimeLimit | Ending::Idle => {
                format!("compiling took more than {} s", self.limits.time.as_secs())
            }
            Ending::MemoryLimit => {
                format!(
                    "compiling took more than {} GB",
                    self.limits.memory_bytes >> 30
                )
            }
            Ending::OutputLimit => {
                format!(
                    "the compiler wrote more than {} GB",
                    self.limits.output_bytes >> 30
                )
            }
        };
        format!("{}{}{note}", self.stdout, self.stderr)
            .trim_end()
            .to_owned()
    }

    /// Decides whose fault a failure was. `control` is the same command on a faultless source.
    pub fn blame(&self, control: Option<&Finished>, command: String) -> BuildError {
        let diagnostics = self.diagnostics();
        let killed = matches!(self.ending, Ending::Signalled { .. })
            || diagnostics.contains("Killed signal terminated program");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| diagnostics.contains(phrase));
        let (fault, diagnostics) = if says(&["o space left on device", "isk quota exceeded"]) {
            ("ran out of disk space", diagnostics)
        } else if says(&["File size limit exceeded", "File too large"]) {
            (
                "ran into the limit on file size; see `ulimit -f`",
                diagnostics,
            )
        } else if says(&["virtual memory exhausted", "out of memory allocating"]) {
            ("was refused memory; see `ulimit -v`", diagnostics)
        } else if self.was_confined && says(&["ermission denied", "Read-only file system"]) {
            ("is confined, and was denied a file", diagnostics)
        } else if let Some(control) = control.filter(|it| !it.succeeded()) {
            let diagnostics = control.diagnostics();
            let runtimes = [
                "libasan",
                "libubsan",
                "-lasan",
                "-lubsan",
                "libclang_rt",
                "libsanitizer",
            ];
            if runtimes.iter().any(|name| diagnostics.contains(name)) {
                (
                    "cannot find its sanitizer runtime (libasan and libubsan)",
                    diagnostics,
                )
            } else {
                (
                    "fails even on an empty program; check the flags and the installation",
                    diagnostics,
                )
            }
        } else if killed {
            ("crashed or was killed", diagnostics)
        } else {
            return BuildError::Rejected { diagnostics };
        };
        Error::Toolchain {
            command,
            fault,
            diagnostics,
        }
        .into()
    }
}
