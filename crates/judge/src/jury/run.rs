//! What one run of a solution leaves behind, before its output is judged.

use std::time::Duration;

use gridjudge_runner::{Ending, Limits, Outcome, Side, Warmth};

use crate::captured::Captured;
use crate::excerpt::Excerpt;
use crate::ruling::{Feedback, Ruling};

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
    /// That of an interactor that has accepted.
    pub feedback: Option<Feedback>,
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

pub struct Run {
    pub trace: Trace,
    /// What an interactor said, if the run ended well. Else the ruling, whatever the output holds.
    pub ending: Result<String, Ruling>,
}

impl Run {
    pub(super) fn of(outcome: Outcome, limits: Limits) -> Run {
        Run {
            ending: Ruling::of_ending(&outcome, limits).map_or(Ok(String::new()), Err),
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
