//! Warm runs.
//!
//! # Theory of operation
//!
//! A *server* is a process that runs one program again and again. It is started by its own helper
//! process, which only ensures that nothing outlives gridjudge. The runner talks to the server.
//!
//! A warm result is trusted only if the program exited by itself, well within its limits. For a
//! crash, a run that takes long or grows large, or a fault of the server, the warm run is dropped and
//! the job is run *fresh*, in a new process. So only fresh runs report crashes and exceeded limits.

mod command;
mod interaction;
mod margin;
mod protocol;
mod server;
mod slot;
mod streams;

use crate::launch::SystemLimits;
use crate::scratch::Scratch;
use crate::{Input, Interaction, InteractorRules, Job, Outcome, Side, Warmth};
use protocol::MAX_ARGUMENT_BYTES;
use slot::{RunnerContext, ServerSettings, Slot};
use std::path::Path;
use std::sync::Arc;

const MAX_SLOTS: usize = 12;
/// Larger inputs run fresh: starting a process costs little compared with reading them.
const MAX_INPUT_BYTES: u64 = 32 << 20;

/// The servers of one runner.
pub(crate) struct Servers {
    /// The one used last comes last.
    slots: Vec<Slot>,
    context: RunnerContext,
}

impl Servers {
    pub fn new(scratch: &Scratch, system_limits: SystemLimits) -> Servers {
        let context = RunnerContext {
            parent: scratch.root.parent().unwrap_or(&scratch.root).to_owned(),
            system_limits,
            files_dir: scratch.files.clone(),
        };
        Servers {
            slots: Vec::new(),
            context,
        }
    }

    /// `None` if the job has to be run fresh. `snapshot` runs in the place of an edited script.
    pub fn run(&mut self, job: &Job, snapshot: Option<&Path>) -> Option<Outcome> {
        self.make_slot(job, None)?;
        self.slots.last_mut()?.run(job, snapshot, &self.context)
    }

    pub fn interact(&mut self, jobs: &[Job; 2], rules: InteractorRules) -> Option<Interaction> {
        for side in Side::BOTH {
            self.make_slot(&jobs[side as usize], Some(side))?;
        }
        let [first, second] = Side::BOTH.map(|it| self.position(&jobs[it as usize], Some(it)));
        let slots = self.slots.get_disjoint_mut([first?, second?]).ok()?;
        interaction::interact(slots, jobs, rules, &self.context)
    }

    /// Learns from the fresh run that took the place of a warm one.
    pub fn note_fresh(&mut self, job: &Job, side: Option<Side>, outcome: &Outcome) {
        if let Some(at) = self.position(job, side) {
            self.slots[at].note_fresh(outcome);
        }
    }

    /// Puts the job's slot last. `None` if the job cannot be run warm.
    fn make_slot(&mut self, job: &Job, side: Option<Side>) -> Option<()> {
        let (warm_state, level) = (&job.program.warm_state, job.program.warmth());
        (self.slots)
            .retain(|slot| !Arc::ptr_eq(&slot.warm_state, warm_state) || slot.level == level);
        if level == Warmth::Fresh || !fits_a_request(job) {
            return None;
        }
        // A warm process keeps the sandbox rules that it was started with.
        if let Some(rules) = &job.program.confinement
            && !(job.readable.iter()).all(|file| rules.lets_read(file, &self.context.files_dir))
        {
            return None;
        }
        match self.position(job, side) {
            Some(at) => self.slots[at..].rotate_left(1),
            None => {
                // A program that has been dropped will not run again.
                self.slots
                    .retain(|slot| Arc::strong_count(&slot.warm_state) > 1);
                if self.slots.len() == MAX_SLOTS {
                    self.slots.remove(0);
                }
                self.slots.push(Slot::new(job, side, level));
            }
        }
        Some(())
    }

    fn position(&self, job: &Job, side: Option<Side>) -> Option<usize> {
        let settings = ServerSettings::of(job, side);
        (self.slots.iter()).position(|slot| {
            Arc::ptr_eq(&slot.warm_state, &job.program.warm_state) && slot.settings == settings
        })
    }
}

fn fits_a_request(job: &Job) -> bool {
    let input_fits = match job.input {
        Input::Bytes(bytes) => bytes.len() as u64 <= MAX_INPUT_BYTES,
        Input::File(path) => {
            (path.metadata()).is_ok_and(|file| file.is_file() && file.len() <= MAX_INPUT_BYTES)
        }
    };
    let argument_bytes: usize = job.args.iter().map(|word| word.len() + 1).sum();
    let has_nul = (job.args.iter()).any(|word| word.as_encoded_bytes().contains(&0));
    input_fits && argument_bytes <= MAX_ARGUMENT_BYTES && !has_nul
}
