//! What one run of a solution leaves behind.

use std::time::Duration;

use gridjudge_runner::{Ending, Limits, Outcome, Side, Warmth};

use crate::captured::Captured;
use crate::excerpt::Excerpt;
use crate::pool::Worker;
use crate::ruling::Ruling;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub time: Duration,
    pub memory_kb: Option<u64>,
}

#[derive(Default)]
pub struct Trace {
    pub usage: Usage,
    /// `None` unless a child process ran.
    pub ending: Option<Ending>,
    /// `None` unless the run was a warm one.
    pub warmth: Option<Warmth>,
    /// After an interaction, the interactor's report.
    pub output: Captured,
    pub stderr: String,
    pub stderr_bytes: u64,
    pub transcript: Vec<(Side, String)>,
    pub overflowed_stack: bool,

    /// The lines of the solution that a sanitizer points at.
    pub source_excerpt: Option<Excerpt>,
    /// Whether a sanitized build stopped at something that right programs do too.
    pub may_be_harmless: bool,
}

impl Trace {
    pub fn ended_well(&self) -> bool {
        self.ending == Some(Ending::Exited(0))
    }
}

/// A run with its ruling. Until the jury has decided on the output, an acceptance says only that the
/// program ended well, and that any interactor has accepted.
pub struct Attempt {
    pub ruling: Ruling,
    pub trace: Trace,
}

impl Attempt {
    /// For a test on which the solution never ran.
    pub fn unrun(ruling: Ruling) -> Attempt {
        let trace = Trace::default();
        Attempt { ruling, trace }
    }

    /// The solution's, or that of the tool at fault.
    pub fn stderr(&self) -> &str {
        match &self.ruling.failed_tool {
            Some(tool) => &tool.stderr,
            None if self.ruling.is_fault() => "",
            None => &self.trace.stderr,
        }
    }

    /// Drops the output, keeping its buffer for the worker's next run.
    pub fn recycle(self, worker: &mut Worker) {
        if let Captured::Bytes(bytes) = self.trace.output {
            worker.spare_buffer = bytes;
        }
    }

    pub(super) fn of(outcome: Outcome, limits: Limits) -> Attempt {
        Attempt {
            ruling: Ruling::of_ending(&outcome.ending, limits).unwrap_or(Ruling::accepted("")),
            trace: Trace {
                usage: Usage {
                    time: outcome.cpu,
                    memory_kb: outcome.memory_kb,
                },
                overflowed_stack: outcome.overflowed_stack(),
                output: Captured::Stored(outcome.stdout),
                stderr: outcome.stderr,
                stderr_bytes: outcome.stderr_bytes,
                ending: Some(outcome.ending),
                warmth: Some(outcome.warmth).filter(|&warmth| warmth != Warmth::Fresh),
                ..Trace::default()
            },
        }
    }
}
