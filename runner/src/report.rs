//! What a back end saw.

use crate::Side;
use std::time::Duration;

#[cfg_attr(target_os = "linux", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Report {
    pub stop: Stop,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: Option<u64>,
    pub stderr: String,
}

/// Why a program stopped: by itself, or because the back end killed it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(target_os = "linux", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) enum Stop {
    Exited(i32),
    Signalled(i32),
    Time,
    Idle,
    Memory,
    Output,
    Cancelled,
}

/// What a back end saw of an interaction.
pub(crate) struct Exchange {
    pub reports: [Report; 2],
    pub first_to_end: Side,
    pub transcript: Vec<(Side, String)>,
}
