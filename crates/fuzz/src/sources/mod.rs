//! Where inputs come from, and how a failing one is made simpler.

mod boards;
mod described;
pub mod generator;
pub mod mutated;
pub mod stored;

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::{Hint, Pool, Remark, Ruling, TestList, Worker};

use crate::budget::{Budget, BudgetTracker};
use crate::candidate::{Candidate, Origin};
use crate::coverage::Gap;
use crate::fuzzer::{Fuzzer, Trial};
use crate::report::ShrinkResult;
use crate::shrink::Shrinker;
use crate::tally::{Listed, Tally};

/// Supplies the inputs of a search, and simplifies a failing one.
pub trait InputSource {
    /// The next inputs to try, or `None` if there are no more. All earlier batches have been run.
    fn next_batch(&mut self, meter: &BudgetTracker, tally: &Tally) -> Option<InputBatch<'_>>;

    /// Offers the shrinker inputs that are simpler than its current one, largest reduction first.
    fn simplify(&mut self, shrinker: &mut Shrinker) -> Result<Step>;

    /// What only the source can tell that it left out, after a search that found no failure.
    fn gaps(&self, _: &mut Worker) -> Vec<Gap> {
        Vec::new()
    }

    /// How many cases it has for all shards together, if that is known.
    fn total_cases(&self) -> Option<u64> {
        None
    }
}

/// The result of a call of [`InputSource::simplify`].
pub enum Step {
    Simplified,
    Finished(ShrinkResult),
}

/// A generator comes first, then a description, then a board, and last the problem's tests.
pub fn for_problem<'a>(
    fuzzer: Fuzzer<'a>,
    tests: &TestList,
    budget: Budget,
    pool: &Pool,
) -> Result<Box<dyn InputSource + 'a>> {
    let inputs = &fuzzer.problem.inputs;
    let mut source: Option<Box<dyn InputSource + 'a>> = None;
    if let Some(spec) = fuzzer.spec {
        let described = described::DescribedSource::new(fuzzer, spec, budget, pool.jobs());
        source = Some(Box::new(described));
    } else if let Some(space) = fuzzer.space {
        source = Some(Box::new(boards::BoardSource::new(fuzzer, space, budget)));
    } else if inputs.mutates_tests {
        source = Some(Box::new(mutated::MutatedTests::new(fuzzer, tests)));
    }
    if let Some(generator) = &inputs.generator {
        let generated = generator::GeneratorSource::new(fuzzer, generator, budget, source);
        return Ok(Box::new(generated));
    }
    source.ok_or_else(no_source)
}

pub fn no_source() -> anyhow::Error {
    Hint::NameSpecOrGenerator.error("there is nothing to make inputs from")
}

/// Inputs that may all run at once, since none depends on the result of another.
pub struct InputBatch<'a> {
    pub drafts: Box<dyn Iterator<Item = PendingInput<'a>> + Send + 'a>,
    pub deadline: Deadline,
    /// Whether it is the same in every shard, which then runs only its own part of it.
    pub is_sharded: bool,
    pub observer: Option<Observer<'a>>,
}

/// Called by a worker with an input's position in its batch, its trial, and the total time taken.
pub type Observer<'a> = Box<dyn Fn(usize, &Trial, Duration) + Sync + 'a>;

impl<'a> InputBatch<'a> {
    pub fn new(
        drafts: impl Iterator<Item = PendingInput<'a>> + Send + 'a,
        deadline: Deadline,
    ) -> Self {
        InputBatch {
            drafts: Box::new(drafts),
            deadline,
            is_sharded: false,
            observer: None,
        }
    }

    pub fn sharded(mut self) -> Self {
        self.is_sharded = true;
        self
    }

    pub fn observed_by(mut self, observer: impl Fn(usize, &Trial, Duration) + Sync + 'a) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }
}

/// A batch that has no deadline counts as at most this share of the time budget.
const UNTIMED_BATCH_SHARE: f64 = 0.1;

/// When the rest of a batch is dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum Deadline {
    /// Never: it runs however slow the programs are.
    None,
    /// When this share of the search's time has passed.
    Share(f64),
}

impl Deadline {
    pub const END: Deadline = Deadline::Share(1.0);

    /// The most that a batch which starts now is charged, if there is a time budget.
    pub fn max_charge(self, meter: &BudgetTracker) -> Option<Duration> {
        match self {
            Deadline::None => Some(meter.budget.time?.mul_f64(UNTIMED_BATCH_SHARE)),
            Deadline::Share(share) => meter.time_left(share),
        }
    }

    pub fn has_passed(self, meter: &BudgetTracker) -> bool {
        match self {
            Deadline::None => false,
            // However short the time, one input is tried.
            Deadline::Share(share) => meter.cases_spent > 0 && !meter.has_time(share),
        }
    }
}

/// An input that is not generated yet. The worker that runs it generates it, in parallel.
pub struct PendingInput<'a> {
    pub origin: Origin,
    pub cases: u64,
    /// For a listed input: how far the enumeration has got, this input included.
    pub listing: Option<Listed>,
    pub make: Maker<'a>,
}

type Maker<'a> = Box<dyn FnOnce(&mut Worker) -> Result<Made> + Send + 'a>;

impl<'a> PendingInput<'a> {
    pub fn new(
        origin: Origin,
        cases: u64,
        make: impl FnOnce(&mut Worker) -> Result<Made> + Send + 'a,
    ) -> Self {
        PendingInput {
            origin,
            cases,
            listing: None,
            make: Box::new(make),
        }
    }
}

/// The result of generating or loading a draft's input.
pub enum Made {
    Input(Candidate),
    /// A generator failed, or printed this invalid input.
    GeneratorFault(Candidate, Ruling),
    /// A stored test could not be read, for this reason.
    Unreadable(Remark),
}

/// What an observer collects. It comes out in the order of the batch, whichever worker was first.
struct Observations<T>(Mutex<Vec<(usize, T)>>);

impl<T> Observations<T> {
    fn new() -> Self {
        Observations(Mutex::new(Vec::new()))
    }

    fn push(&self, position: usize, observation: T) {
        if let Ok(mut all) = self.0.lock() {
            all.push((position, observation));
        }
    }

    fn take_in_order(&mut self) -> impl Iterator<Item = T> + use<T> {
        let mut all = self.0.get_mut().map(std::mem::take).unwrap_or_default();
        all.sort_unstable_by_key(|(position, _)| *position);
        all.into_iter().map(|(_, observation)| observation)
    }
}
