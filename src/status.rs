//! Exit statuses.

use anyhow::Result;
use gridjudge_judge::judge::Suite;
use gridjudge_judge::{QualifiedVerdict, Verdict};

use crate::console;

/// The solution failed.
pub const REJECTED: u8 = 1;
/// The harness, the input or the call was at fault, or a failure is uncertain. Never 2, which
/// `check` gives to bad output.
pub const FAULT: u8 = 3;
pub const INTERRUPTED: u8 = 130;

pub fn of(verdict: impl Into<QualifiedVerdict>) -> u8 {
    let qualified = verdict.into();
    match (qualified.verdict, qualified.is_certain) {
        (Verdict::Accepted, _) => 0,
        (Verdict::Fault, _) | (_, false) => FAULT,
        (_, true) => REJECTED,
    }
}

/// Success means that some output was checked.
pub fn of_suites(suites: &[Suite]) -> u8 {
    match of(QualifiedVerdict::overall(suites.iter().map(Suite::verdict))) {
        0 if suites.iter().any(Suite::checked_nothing) => FAULT,
        status => status,
    }
}

/// For a file that is written after the result is out. Failing to write it hides no failure that
/// `status` tells of, and lets no caller take the file for written.
pub fn after_writing(status: u8, written: Result<()>) -> u8 {
    let Err(error) = written else { return status };
    console::error(&error);
    if status == 0 { FAULT } else { status }
}
