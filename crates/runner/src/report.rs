//! What a back end saw.

use crate::blame::conclude;
use crate::launch::Launch;
use crate::{Error, Interaction, Output, Side, exception};
use std::fs::File;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg_attr(target_os = "linux", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RunReport {
    pub stop: Stop,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: Option<u64>,
    pub stderr: String,
    pub stderr_bytes: u64,
}

/// Why a program stopped: by itself, or because the back end killed it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(target_os = "linux", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Stop {
    Exited(i32),
    /// On Windows, by an exception.
    Signalled(i32),
    Time,
    Idle,
    Memory,
    Output,
    Cancelled,
}

impl Stop {
    /// That of a side of an interaction that could change nothing more.
    pub const KILLED: Stop = Stop::Signalled(9);

    pub fn of(status: ExitStatus) -> Stop {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Stop::Signalled(signal);
        }
        match status.code().unwrap_or(1) {
            code if exception::name(code).is_some() => Stop::Signalled(code),
            code => Stop::Exited(code),
        }
    }
}

/// What a back end saw of an interaction.
pub(crate) struct Exchange {
    pub reports: [RunReport; 2],
    pub first_to_end: Side,
    pub transcript: Vec<(Side, String)>,
}

impl Exchange {
    /// `sent` has all that each side sent.
    pub fn conclude(self, launches: &[Launch; 2], sent: [File; 2]) -> Result<Interaction, Error> {
        let ([solution, interactor], [by_solution, by_interactor]) = (self.reports, sent);
        Ok(Interaction {
            solution: conclude(solution, &launches[0], Output::new(by_solution)?)?,
            interactor: conclude(interactor, &launches[1], Output::new(by_interactor)?)?,
            first_to_end: self.first_to_end,
            transcript: self.transcript,
        })
    }
}
