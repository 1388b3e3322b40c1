//! A program that says whether an input is valid.

use std::ffi::OsString;

use anyhow::{Result, bail};
use gridjudge_runner::{Ending, Job};

use crate::excerpt;
use crate::pool::Worker;
use crate::test::{TestConfig, Text};
use crate::tool::{JuryError, Tool};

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
        let (tool, built) = (&self.tool, self.tool.built(&worker.monitor)?);
        let args = Vec::from_iter(
            self.name
                .iter()
                .flat_map(|name| config.args_for_validator(name))
                .map(OsString::from),
        );
        let job = Job {
            args: &args,
            rough_memory: true,
            ..Job::new(&built.program, input.as_input(), tool.limits)
        };
        let outcome = built.run(worker, &job)?;
        let is_refusal = match &outcome.ending {
            Ending::Exited(status) if self.accepting.contains(status) => return Ok(None),
            Ending::Exited(_) => true,
            // A failed assertion is how many validators say no.
            Ending::Signalled { name, .. } => *name == "SIGABRT",
            _ => false,
        };
        let ending = JuryError::of_ending(tool.role, &outcome, tool.limits)
            .map(|jury_error| jury_error.message);
        let ending = ending.unwrap_or(format!(
            "the validator exited with status 0, and only {KATTIS_VALID} accepts"
        ));
        if !is_refusal {
            bail!("{ending}\n{}", excerpt::tail(&outcome.stderr, 6));
        }
        let said = outcome.stderr.lines().rfind(|line| !line.trim().is_empty());
        Ok(Some(said.map_or(ending, |said| {
            format!("the validator says: {}", excerpt::one_line(said))
        })))
    }
}
