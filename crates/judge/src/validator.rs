//! A program that says whether an input is valid.

use std::ffi::OsString;

use anyhow::Result;
use gridjudge_runner::Ending;

use crate::excerpt;
use crate::pool::Worker;
use crate::test::{TestConfig, Text};
use crate::tool::Tool;

pub const KATTIS_VALID: i32 = 42;

pub struct Validator {
    pub tool: Tool,
    /// The exit statuses that mean valid.
    pub accepting: &'static [i32],
    /// What a package calls it. `None` for the user's own, and for one that takes no arguments.
    pub name: Option<String>,
}

impl Validator {
    /// One that the user has named, which may follow any convention.
    pub fn of_user(tool: Tool) -> Validator {
        Validator {
            tool,
            accepting: &[0, KATTIS_VALID],
            name: None,
        }
    }

    /// Why it will not have `input`, if it will not.
    pub fn refusal(
        &self,
        worker: &mut Worker,
        input: &Text,
        config: &TestConfig,
    ) -> Result<Option<String>> {
        let tool = &self.tool;
        let args = (self.name.iter()).flat_map(|name| config.args_for_validator(name));
        let args = Vec::from_iter(args.map(OsString::from));
        let mut job = tool.job(&worker.monitor, &args)?;
        job.input = input.as_input();
        let outcome = tool.run(worker, &job)?;
        let is_refusal = match &outcome.ending {
            Ending::Exited(status) if self.accepting.contains(status) => return Ok(None),
            Ending::Exited(_) => true,
            // A failed assertion is how many validators say no.
            Ending::Signalled { name, .. } => *name == "SIGABRT",
            _ => false,
        };
        let fault = tool
            .fault_of_ending(&outcome, tool.limits)
            .unwrap_or_else(|| {
                let what = format!("exited with status 0, and only {KATTIS_VALID} accepts");
                tool.fault(&what, &outcome)
            });
        if !is_refusal {
            return Err(fault.into_error());
        }
        let said = outcome.stderr.lines().rfind(|line| !line.trim().is_empty());
        Ok(Some(said.map_or(fault.message, |said| {
            format!("the validator says: {}", excerpt::one_line(said))
        })))
    }
}
