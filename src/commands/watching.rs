//! `--watch`.

use anyhow::Result;
use gridjudge_judge::watch::{self, Turn};
use gridjudge_runner::interrupt;

use super::reporter;
use crate::cli::{ReportArgs, WatchArg};
use crate::console::{self, FAINT, HEADING, styled};
use crate::status;

/// Runs once, or with `--watch` until Ctrl-C. An error is then one more thing that a save may fix.
pub fn run(args: &WatchArg, report: &ReportArgs, run: impl Fn() -> Result<u8>) -> Result<u8> {
    interrupt::install()?;
    if !args.watch {
        return run();
    }
    let once = || {
        if let Some(error) = run().err().filter(|_| !interrupt::is_stopping()) {
            if report.json {
                reporter::print_error_as_json(&error);
            }
            console::error(&error);
        }
    };
    watch::on_each_save(once, |turn| {
        console::say_styled(&match turn {
            Turn::Waiting => format!("{}\n", styled(FAINT, "Waiting for a save; Ctrl-C ends.")),
            Turn::Saved(name) => format!(
                "\n{}\n",
                styled(HEADING, format!("==== {name} changed ===="))
            ),
        })
    })?;
    Ok(status::INTERRUPTED)
}
