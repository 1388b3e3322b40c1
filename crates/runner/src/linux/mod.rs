//! The Linux back end.
//!
//! # Theory of operation
//!
//! The harness never starts a program itself. Each runner has a *helper*: this executable, started
//! again and caught by [`init`] while it is still small. The harness sends it a request with the
//! program's standard input and output attached, and gets one report back. That buys four things.
//!
//! - A child's peak memory starts at its parent's, so only a small parent gives a true figure.
//! - The helper is a subreaper. Every process that a program leaves behind, by `setsid` or a double
//!   fork, becomes its child, so "no children left" means that the whole tree is dead, and the
//!   usage of all that it reaped is the usage of the whole tree.
//! - The helper has its own process group, so a terminal's Ctrl-C reaches only the harness.
//! - However the harness dies, the helper's socket closes. It then kills the tree and removes the
//!   scratch folder.
//!
//! Only the stack and file sizes are resource limits. An address-space limit would stop managed
//! runtimes from starting, and make an overrun look like any other abort. Instead the helper
//! samples the tree in `/proc` every 10 ms, and the kernel's exact totals are checked at the end.
//! There is no wall-clock limit: a sample counts as idle only if no thread wants a CPU, so a busy
//! machine makes a run longer but cannot change its ending.
//!
//! An interaction uses two helpers, which keeps the two trees apart, and a relay in the harness.

mod client;
mod helper;
mod interaction;
mod keep;
mod protocol;
mod sampler;
mod signals;
mod spawn;
mod supervise;
pub(crate) mod tree;
mod warm;

use crate::backend::Backend;
use crate::error::Error;
use crate::launch::{Launch, SystemLimits};
use crate::relay::Setup;
use crate::report::{Exchange, RunReport};
use crate::scratch::Scratch;
use crate::{Interaction, InteractorRules, Job, Outcome, Program, Side, system_limits};
use client::Helper;
use protocol::HELPER_VARIABLE;
use std::fs::File;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

static INITIALISED: AtomicBool = AtomicBool::new(false);

pub(crate) fn init() {
    if let Some(scratch) = std::env::var_os(HELPER_VARIABLE) {
        helper::main(scratch.as_ref());
    }
    INITIALISED.store(true, Ordering::SeqCst);
}

pub(crate) struct Linux {
    helper: Helper,
    /// Started by the first interaction.
    second_helper: Option<Helper>,
    servers: warm::Servers,
    scratch: PathBuf,
    system_limits: SystemLimits,
}

impl Linux {
    pub fn new(scratch: &Scratch) -> Result<Linux, Error> {
        if !INITIALISED.load(Ordering::SeqCst) {
            return Err(Error::Usage(
                "gridjudge_runner::init must be called first".to_owned(),
            ));
        }
        let system_limits = system_limits::read();
        Ok(Linux {
            helper: Helper::start(&scratch.root)?,
            second_helper: None,
            servers: warm::Servers::new(scratch, system_limits),
            scratch: scratch.root.clone(),
            system_limits,
        })
    }
}

impl Backend for Linux {
    fn system_limits(&self, _: &Program) -> SystemLimits {
        self.system_limits
    }

    fn run(&mut self, launch: &Launch, stdin: &File, stdout: &File) -> Result<RunReport, Error> {
        self.helper
            .begin(launch, None, [stdin.as_fd(), stdout.as_fd()])?;
        let report = self.helper.await_report(launch);
        self.helper.abandon();
        report
    }

    fn interact(&mut self, setup: &Setup) -> Result<Exchange, Error> {
        let second = match &mut self.second_helper {
            Some(helper) => helper,
            none => none.insert(Helper::start(&self.scratch)?),
        };
        let exchange = interaction::interact([&mut self.helper, &mut *second], setup);
        self.helper.abandon();
        second.abandon();
        exchange
    }

    fn run_warm(&mut self, job: &Job, snapshot: Option<&Path>) -> Option<Outcome> {
        self.servers.run(job, snapshot)
    }

    fn interact_warm(&mut self, jobs: &[Job; 2], rules: InteractorRules) -> Option<Interaction> {
        self.servers.interact(jobs, rules)
    }

    fn note_fresh(&mut self, job: &Job, side: Option<Side>, outcome: &Outcome) {
        self.servers.note_fresh(job, side, outcome);
    }
}
