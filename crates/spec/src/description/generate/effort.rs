//! Counts the failed rounds of one input, and decides when to lower its size and when to give up.

use crate::description::model::{BlockId, Grammar, WHOLE};
use crate::description::walk::{State, Violation};

/// Limits on the steps of failed rounds: within one attempt at the whole input, before falling back
/// to small inputs, and before the description is reported as impossible.
const WASTE_PER_ATTEMPT: u64 = 8_000_000;
const WASTE_WHILE_LARGE: u64 = 16_000_000;
const WASTE_WHILE_SMALL: u64 = 14_000_000;
/// What a failure costs beyond the steps that led to it.
const FAILURE_COST: u64 = 30;
const TRIES_PER_ROUND: u32 = 200;
/// The pressure of one costly failure, and the steps that make a unit of it.
const FULL_PRESSURE: u32 = 30;
const STEPS_PER_PRESSURE: u64 = 20_000;
/// After this many costly attempts at the whole input, the plan's size is given up.
const ATTEMPTS_AT_FULL_SIZE: u32 = 8;
const ATTEMPTS: u32 = 20_000;

/// The failed rounds in the current run of one block.
#[derive(Clone, Copy, Default)]
pub struct Retries {
    /// Of the present round, and of all so far.
    pub failures: u32,
    pub all_failures: usize,
    /// Grows with the cost of the present round's failures, and lowers its counts.
    pressure: u32,
}

/// The work and the waste when a round was last started.
pub struct WorkAtStart {
    work: u64,
    waste: u64,
}

#[derive(Default)]
pub struct Effort {
    /// By block.
    pub retries: Vec<Retries>,
    /// The violation that came latest in the description.
    pub furthest: Option<Violation>,
    waste: u64,
    waste_before_attempt: u64,
    /// Known once the plan's size has been given up.
    waste_before_small: Option<u64>,
}

impl Effort {
    pub fn new(grammar: &Grammar) -> Effort {
        Effort {
            retries: vec![Retries::default(); grammar.blocks.len()],
            ..Effort::default()
        }
    }

    /// The most failures of any round that `block` is part of.
    pub fn failures_around(&self, grammar: &Grammar, block: BlockId) -> u32 {
        let rounds = grammar.outwards(block).map(|block| self.retries[block]);
        rounds.map(|round| round.failures).max().unwrap_or(0)
    }

    /// The same in costly failures, each of which lowers the counts.
    pub fn costly_failures_around(&self, grammar: &Grammar, block: BlockId) -> u32 {
        let rounds = grammar.outwards(block).map(|block| self.retries[block]);
        let pressure = rounds.map(|round| round.pressure).max();
        pressure.unwrap_or(0).div_ceil(FULL_PRESSURE)
    }

    pub fn is_size_given_up(&self) -> bool {
        self.waste_before_small.is_some()
    }

    #[inline]
    pub fn begin_round(&mut self, id: BlockId, state: &State) -> WorkAtStart {
        (self.retries[id].failures, self.retries[id].pressure) = (0, 0);
        WorkAtStart {
            work: state.work.get(),
            waste: self.waste,
        }
    }

    /// Notes that a round has failed, and tells whether to try it again.
    pub fn fail(
        &mut self,
        id: BlockId,
        start: &mut WorkAtStart,
        violation: &Violation,
        state: &State,
    ) -> bool {
        // What inner rounds have wasted is part of this one's work.
        state.spend(FAILURE_COST);
        let cost = state.work.get() - start.work;
        self.waste = start.waste + cost;
        (start.work, start.waste) = (state.work.get(), self.waste);
        let round = &mut self.retries[id];
        round.failures += 1;
        round.all_failures += 1;
        let least = if id == WHOLE { 1 } else { 6 };
        round.pressure += (cost / STEPS_PER_PRESSURE).clamp(least, FULL_PRESSURE.into()) as u32;
        if id != WHOLE {
            return round.failures < TRIES_PER_ROUND
                && self.waste - self.waste_before_attempt < WASTE_PER_ATTEMPT;
        }
        if self.furthest.as_ref().map(|it| it.place.line) < Some(violation.place.line) {
            self.furthest = Some(violation.clone());
        }
        if round.pressure >= ATTEMPTS_AT_FULL_SIZE * FULL_PRESSURE || self.waste > WASTE_WHILE_LARGE
        {
            self.waste_before_small.get_or_insert(self.waste);
        }
        self.waste_before_attempt = self.waste;
        // However much the large inputs have wasted, the small ones get their turn.
        let on_small = self.waste - self.waste_before_small.unwrap_or(self.waste);
        round.failures < ATTEMPTS && on_small < WASTE_WHILE_SMALL
    }
}
