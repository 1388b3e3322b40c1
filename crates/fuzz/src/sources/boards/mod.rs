//! A bundled board problem: every small case, then the edge cases, then random ones.
//!
//! Each input holds as many cases as the problem allows, which is what makes listing fast.

mod simplify;

use anyhow::{Result, anyhow};
use gridjudge_judge::Worker;
use gridjudge_spec::{Case, Space};
use itertools::Itertools;

use super::{Deadline, InputBatch, InputSource, Made, PendingInput, Step};
use crate::budget::{Budget, BudgetTracker, EnumerationBudget};
use crate::candidate::{Candidate, Origin};
use crate::fuzzer::Fuzzer;
use crate::shrink::Shrinker;
use crate::tally::{Listed, Tally};

/// The share of the cases and of the time by which each phase must have ended.
const LISTED_SHARE: f64 = 0.4;
const EDGE_SHARE: f64 = 0.85;
/// One random input in so many holds fewer cases than it could.
const SHORT_INPUT_EVERY: u64 = 8;

#[derive(Clone, Copy)]
enum BoardPhase {
    Listed,
    Edges,
    Random,
    Done,
}

pub struct BoardSource<'a> {
    fuzzer: Fuzzer<'a>,
    space: &'a dyn Space,
    budget: Budget,
    next_phase: BoardPhase,
    /// Of the passes that simplify an input, the one that last succeeded.
    last_pass: usize,
}

/// The cases that all shards together may still run, within `share` of the budget.
fn cases_left(meter: &BudgetTracker, share: f64) -> usize {
    let own = meter.cases_left(share);
    let all = own.saturating_mul(meter.budget.shard.count);
    usize::try_from(all).unwrap_or(usize::MAX)
}

fn draft_of(space: &dyn Space, cases: Vec<Case>, origin: Origin) -> PendingInput<'_> {
    PendingInput::new(origin, cases.len() as u64, move |_| {
        Ok(Made::Input(Candidate::of_cases(space, &cases, origin)))
    })
}

impl<'a> BoardSource<'a> {
    pub fn new(fuzzer: Fuzzer<'a>, space: &'a dyn Space, budget: Budget) -> Self {
        BoardSource {
            fuzzer,
            space,
            budget,
            next_phase: BoardPhase::Listed,
            last_pass: 0,
        }
    }

    fn listed(&self, meter: &BudgetTracker) -> InputBatch<'a> {
        let (runs, share) = match self.budget.enumeration {
            EnumerationBudget::Exhaustive => (usize::MAX, 1.0),
            EnumerationBudget::Runs(runs) => (runs as usize, LISTED_SHARE),
        };
        let space = self.space;
        let mut left = cases_left(meter, share);
        let mut all = space.ascending().peekable();
        let mut listing = Listed::default();
        let drafts = std::iter::from_fn(move || {
            let room = space.cases_per_input().min(left);
            let mut cases = Vec::with_capacity(room);
            while let Some(case) = all.next_if(|_| cases.len() < room) {
                let next_weight = all.peek().map(|next| next.weight);
                if next_weight != Some(case.weight) {
                    listing.up_to_weight = case.weight;
                    listing.is_complete = next_weight.is_none();
                }
                cases.push(case);
            }
            if cases.is_empty() {
                return None;
            }
            left -= cases.len();
            let mut draft = draft_of(space, cases, Origin::Listed);
            draft.listing = Some(listing);
            Some(draft)
        });
        InputBatch::new(drafts.take(runs), Deadline::Share(share))
    }

    fn edges(&self, meter: &BudgetTracker) -> InputBatch<'a> {
        let space = self.space;
        let mut light = space.edges();
        // From both ends at once, so that a run that is cut short has still seen the maximum.
        let heavy = light.split_off(light.len() / 2).into_iter().rev();
        let cases = light.into_iter().interleave(heavy);
        let cases = cases.take(cases_left(meter, EDGE_SHARE));
        let drafts = in_groups(cases, space.cases_per_input())
            .map(move |cases| draft_of(space, cases, Origin::EdgeCase));
        InputBatch::new(drafts, Deadline::Share(EDGE_SHARE))
    }

    fn random(&self, meter: &BudgetTracker) -> InputBatch<'a> {
        let space = self.space;
        let seed = self.fuzzer.seed;
        let mut left = cases_left(meter, 1.0);
        let drafts = (0..).map_while(move |round| {
            let count = cases_in_round(round, space.cases_per_input()).min(left);
            left -= count;
            let make = move |_: &mut Worker| {
                let cases = space.random(seed, round, count);
                let cases = cases.map_err(|why| anyhow!(why))?;
                let candidate = Candidate::of_cases(space, &cases, Origin::Random);
                Ok(Made::Input(candidate))
            };
            (count > 0).then(|| PendingInput::new(Origin::Random, count as u64, make))
        });
        InputBatch::new(drafts, Deadline::END)
    }
}

fn in_groups(
    cases: impl Iterator<Item = Case> + Send,
    size: usize,
) -> impl Iterator<Item = Vec<Case>> + Send {
    cases.batching(move |cases| {
        let group = cases.take(size).collect_vec();
        (!group.is_empty()).then_some(group)
    })
}

fn cases_in_round(round: u64, per_input: usize) -> usize {
    if round.is_multiple_of(SHORT_INPUT_EVERY) {
        1 + (round / SHORT_INPUT_EVERY) as usize % per_input
    } else {
        per_input
    }
}

impl InputSource for BoardSource<'_> {
    fn next_batch(&mut self, meter: &BudgetTracker, _: &Tally) -> Option<InputBatch<'_>> {
        let (batch, next_phase) = match self.next_phase {
            BoardPhase::Listed if self.budget.is_exhaustive() => {
                (self.listed(meter), BoardPhase::Done)
            }
            BoardPhase::Listed => (self.listed(meter), BoardPhase::Edges),
            BoardPhase::Edges => (self.edges(meter), BoardPhase::Random),
            BoardPhase::Random => (self.random(meter), BoardPhase::Done),
            BoardPhase::Done => return None,
        };
        self.next_phase = next_phase;
        Some(batch.sharded())
    }

    fn simplify(&mut self, shrinker: &mut Shrinker) -> Result<Step> {
        simplify::step(self.space, shrinker, &mut self.last_pass)
    }

    fn total_cases(&self) -> Option<u64> {
        self.budget.is_exhaustive().then(|| self.space.total())?
    }
}
