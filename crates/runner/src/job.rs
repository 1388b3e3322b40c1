//! What to run, on what, and within which limits.

use crate::Program;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a program and all its children may use together.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// CPU time; wall-clock time on the portable back end.
    pub time: Duration,
    /// Resident memory, which is also the size of the stack, up to 1 GB.
    pub memory_bytes: u64,
    /// Standard output, and each file that the program writes.
    pub output_bytes: u64,
}

/// A program's standard input.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// These bytes.
    Bytes(&'a [u8]),
    /// The contents of this file.
    File(&'a Path),
}

/// One run of a program.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// What to run.
    pub program: &'a Program,
    /// Arguments after the program's own. Paths among them should be absolute.
    pub args: &'a [OsString],
    /// The files that are handed to it, which it may read even if it is confined.
    pub readable: &'a [PathBuf],
    /// Its standard input.
    pub input: Input<'a>,
    /// Its limits.
    pub limits: Limits,
    /// The input is also put in the working folder under this name.
    pub input_file: Option<&'a str>,
    /// The file of this name in the working folder takes the place of standard output in the
    /// outcome. A file that was not written counts as empty.
    pub output_file: Option<&'a str>,
    /// Starts the program about a fifth faster, but no memory figure is then below the caller's
    /// own few megabytes. Ignored under a memory limit so low that this could matter.
    pub rough_memory: bool,
}

/// What an interactor's protocol says of the end of an interaction.
#[derive(Clone, Copy, Debug, Default)]
pub struct InteractorRules {
    /// When the interactor exits with one of these statuses, the solution is killed. If there are
    /// any, it is killed itself when a solution that has failed has flooded it.
    pub rejections: &'static [i32],
    /// Whether its input ends only when the solution does, even if that has closed its output.
    pub input_ends_with_solution: bool,
}

impl<'a> Job<'a> {
    /// A job with no arguments that uses standard input and output.
    pub fn new(program: &'a Program, input: Input<'a>, limits: Limits) -> Self {
        Job {
            program,
            args: &[],
            readable: &[],
            input,
            limits,
            input_file: None,
            output_file: None,
            rough_memory: false,
        }
    }

    /// As a side of an interaction.
    pub(crate) fn piped(&self) -> Self {
        Job {
            input: Input::Bytes(b""),
            input_file: None,
            output_file: None,
            ..*self
        }
    }

    pub(crate) fn uses_named_files(&self) -> bool {
        self.input_file.is_some() || self.output_file.is_some()
    }
}
