//! The `gridjudge` command.

#![forbid(unsafe_code)]

mod bench;
mod cli;
mod commands;
mod companion;
mod console;
mod export;
mod files;
mod fuzzing;
mod judging;
mod picture;
mod play;
mod report;
mod task;
mod units;

use std::process::ExitCode;

use clap::Parser;

use console::note;

/// The solution failed.
const EXIT_REJECTED: u8 = 1;
/// The harness, the input or the call was at fault. Never 2, which `check` gives to bad output.
const EXIT_FAULT: u8 = 3;
const EXIT_INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    gridjudge_runner::init();
    if let Some(status) = judging::own_program::run_if_asked() {
        return status;
    }
    let command = match cli::Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { EXIT_FAULT } else { 0 });
        }
    };
    let wants_json = command.wants_json();
    // A bug of ours must not end with a status that a caller could take for a verdict.
    let outcome = std::panic::catch_unwind(|| commands::run(command));
    let outcome = outcome.unwrap_or_else(|_| Err(anyhow::anyhow!("this is a bug in gridjudge")));
    ExitCode::from(outcome.unwrap_or_else(|error| {
        if gridjudge_runner::interrupt::requested() {
            note("interrupted");
            return EXIT_INTERRUPTED;
        }
        let message = format!("{error:#}");
        if wants_json {
            let _ = console::print_json(&report::json::fault(&message));
        }
        console::error(&message);
        EXIT_FAULT
    }))
}
