//! The back end for macOS, which also runs on Linux so that it can be tested there.
//!
//! # Theory of operation
//!
//! A program leads a new process group. The group is what is sampled and what is killed, so a child
//! that leaves it is neither counted nor ended. `wait4` gives exact figures for the program and the
//! children that it has waited for, and samples give the rest. Only the listing of a group's
//! members differs between the two systems.

mod group;
pub(crate) mod limits;
#[cfg(target_os = "linux")]
mod members_on_linux;
#[cfg(target_os = "macos")]
mod members_on_macos;
mod reading;
mod watchdog;

use crate::backend::LINKED_STACK;
use crate::error::{Context, Error};
use crate::launch::{Launch, SystemLimits};
use crate::polled::{ProcessTree, System};
use crate::{Program, system_limits};
use group::ProcessGroup;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use watchdog::Watchdog;

pub(crate) struct Posix {
    watchdog: Arc<Watchdog>,
    system_limits: SystemLimits,
}

impl Posix {
    pub fn new(scratch: &Path) -> Result<Posix, Error> {
        Ok(Posix {
            watchdog: Arc::new(Watchdog::start(scratch).context("start /bin/sh")?),
            system_limits: system_limits::read(),
        })
    }
}

impl System for Posix {
    fn system_limits(&self, program: &Program) -> SystemLimits {
        if cfg!(target_os = "macos") && program.is_compiled_natively() {
            SystemLimits {
                stack: Some(LINKED_STACK),
                ..self.system_limits
            }
        } else {
            self.system_limits
        }
    }

    fn start(&self, mut command: Command, launch: &Launch) -> io::Result<Box<dyn ProcessTree>> {
        limits::set_stack(&mut command, launch);
        limits::set_the_rest(&mut command, launch);
        let leader = self.watchdog.spawn(command)?;
        let limit = launch.limits.memory_bytes;
        Ok(Box::new(ProcessGroup::new(
            leader,
            limit,
            self.watchdog.clone(),
        )))
    }
}
