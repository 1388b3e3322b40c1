//! The back end for any system, on std alone: a wall-clock limit, an output cap, and no figure
//! for memory. It cannot size the stack, or find the children of the program that it started.

mod process;
mod relay;

use crate::backend::Backend;
use crate::error::{Context, Error};
use crate::launch::{Ceilings, Launch};
use crate::report::{Exchange, Report};
use process::{Pauses, Process};
use std::fs::File;
use std::process::Stdio;

pub(crate) struct Portable;

impl Backend for Portable {
    fn ceilings(&self) -> Ceilings {
        Ceilings::default()
    }

    fn run(&mut self, launch: &Launch, stdin: &File, stdout: &File) -> Result<Report, Error> {
        let share = |file: &File| file.try_clone().map(Stdio::from).context("share a file");
        let mut process = Process::start(launch, share(stdin)?, share(stdout)?)?;
        let mut pauses = Pauses::new();
        loop {
            if let Some(stop) = process.poll(launch, stdout, launch.limits.time)? {
                return Ok(process.finish(stop));
            }
            pauses.sleep();
        }
    }

    fn interact(&mut self, launches: &[Launch; 2], sent: &[File; 2]) -> Result<Exchange, Error> {
        relay::interact(launches, sent)
    }
}
