//! Shares the time for searching out among the claims, and remembers what was found.
//!
//! A fuzzer meets the same small cases again and again. So a case gets a short search at first, and a
//! longer one each time that it comes back unsettled. The steps for all of them grow with the time
//! that passes. Of those the smallest cases may use half, the next larger a quarter, and so on, so
//! that large ones, which are seldom settled, cannot crowd them out.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use foldhash::{HashMap, quality::FixedState};
use itertools::Itertools;

use super::reading::Claim;
use super::search::{Director, Finding, SearchPlan, Witness};
use crate::description::model::*;
use crate::description::walk::Values;

/// The steps of a case's first search, how they grow, and how many searches it gets. A hundred
/// million take about a second.
const FIRST_ALLOWANCE: u64 = 400_000;
const GROWTH: u64 = 4;
const MAX_SEARCHES: u32 = 5;
/// For one output that is checked by itself, or for the start of a run that checks many.
const FIRST_STEPS: u64 = 100_000_000;
const STEPS_PER_SECOND: f64 = 20e6;
/// What each class of size gets in any case. One that uses no more takes no share.
const FREE_STEPS: u64 = 1_000_000;
/// A longer search must leave room for so many others like it.
const RIVAL_CASES: u64 = 8;
const SIZE_CLASSES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchEffort {
    /// For an output that is checked by itself.
    Thorough,
    /// For one of thousands.
    Shared,
}

/// The size of one case of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    pub values: u64,
    /// The greatest magnitude among them.
    pub largest: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Proofs {
    /// How many different claims were proved.
    pub count: u64,
    pub largest_proved: Option<CaseSize>,
    pub smallest_unproved: Option<CaseSize>,
}

pub enum Settled<'c, 'g> {
    AllProved,
    NotAll,
    Refuted(&'c Claim<'g>, Witness),
}

pub struct Prover {
    plan: Option<SearchPlan>,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// By a hash of the case and its claim.
    records: HashMap<u128, Record>,
    started: Option<Instant>,
    /// By the class of a case's size.
    steps_spent: [u64; SIZE_CLASSES],
    proofs: Proofs,
    /// The smallest case that was passed over before its first search, and its hash.
    smallest_unsearched: Option<(CaseSize, u128)>,
}

struct Record {
    finding: Finding,
    searches: u32,
    size: CaseSize,
}

/// The searches for the claims of one output.
struct Session<'a> {
    prover: &'a Prover,
    cases: Vec<(u128, CaseSize)>,
    /// `None` if the steps are shared with other outputs.
    steps_left: Option<u64>,
}

impl CaseSize {
    fn class(self) -> usize {
        let bits = self.values.max(1).ilog2() + self.largest.max(1).ilog2();
        (bits as usize).min(SIZE_CLASSES - 1)
    }
}

impl Prover {
    pub fn new(grammar: &Grammar) -> Prover {
        Prover {
            plan: SearchPlan::new(grammar),
            memory: Mutex::default(),
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn proofs(&self) -> Proofs {
        let memory = self.memory();
        let is_open =
            |record: &&Record| matches!(record.finding, Finding::OutOfSteps | Finding::Undecidable);
        let searched = memory
            .records
            .values()
            .filter(is_open)
            .map(|record| record.size);
        let unsearched = memory
            .smallest_unsearched
            .filter(|it| !memory.records.contains_key(&it.1));
        Proofs {
            smallest_unproved: searched.chain(unsearched.map(|it| it.0)).min(),
            ..memory.proofs
        }
    }

    pub fn settle<'c, 'g>(
        &self,
        grammar: &Grammar,
        input: &Values,
        claims: &'c [Claim<'g>],
        effort: SearchEffort,
    ) -> Settled<'c, 'g> {
        let claims = claims
            .iter()
            .filter(|claim| claim.needs_proof())
            .collect_vec();
        let plan = match &self.plan {
            _ if claims.is_empty() => return Settled::AllProved,
            Some(plan) => plan,
            None => return Settled::NotAll,
        };
        let mut session = Session {
            prover: self,
            cases: identified(grammar, plan.case, input, &claims),
            steps_left: (effort == SearchEffort::Thorough).then_some(FIRST_STEPS),
        };
        let mut passes = if session.steps_left.is_some() {
            MAX_SEARCHES
        } else {
            1
        };
        loop {
            let settled = session.settled(&claims);
            let can_go_on = || (0..claims.len()).any(|claim| session.allowance(claim).is_some());
            if !matches!(settled, Settled::NotAll) || passes == 0 || !can_go_on() {
                return settled;
            }
            plan.run(grammar, input, &claims, &mut session);
            passes -= 1;
        }
    }
}

/// For each claim a hash of all that it depends on, and the size of its case.
fn identified(
    grammar: &Grammar,
    case: BlockId,
    input: &Values,
    claims: &[&Claim],
) -> Vec<(u128, CaseSize)> {
    // Cases that see nothing outside their own round are the same in any input.
    let is_self_contained = matches!(grammar.blocks[WHOLE].body[..], [Statement::Block(only)] if only == case)
        && grammar
            .imports
            .iter()
            .flat_map(|import| import.followed.first())
            .map(|step| step.input)
            .all_equal();
    let followed = grammar.blocks[case].follows.filter(|_| is_self_contained);
    let whole = followed.is_none().then(|| measured(input, WHOLE, 0));
    let identify = |claim: &&Claim| {
        let (values, size) = match whole {
            Some((values, size)) => (wide_hash((values, claim.position)), size),
            None => measured(
                input,
                followed.unwrap_or(WHOLE),
                claim.case.map_or(0, |case| case as usize - 1),
            ),
        };
        (
            wide_hash((values, claim.statement.place.line, claim.value)),
            size,
        )
    };
    claims.iter().map(identify).collect()
}

/// A hash of one round of a block of the input, and its size.
fn measured(input: &Values, block: BlockId, round: usize) -> (u128, CaseSize) {
    let (mut hash, mut size) = (0, CaseSize::default());
    for (item, column) in input.grammar.items.iter().zip(&input.columns) {
        if !input.grammar.is_within(item.block, block) {
            continue;
        }
        let values = column
            .get(input.within(block, round, item.block))
            .unwrap_or_default();
        hash = wide_hash((hash, values));
        if item.role == ItemRole::Printed {
            size.values += values.len() as u64;
            size.largest = values
                .iter()
                .fold(size.largest, |most, value| most.max(value.unsigned_abs()));
        }
    }
    (hash, size)
}

fn wide_hash(value: impl Hash) -> u128 {
    let [high, low] = [1, 2].map(|seed| u128::from(FixedState::with_seed(seed).hash_one(&value)));
    high << 64 | low
}

impl Session<'_> {
    fn settled<'c, 'g>(&self, claims: &[&'c Claim<'g>]) -> Settled<'c, 'g> {
        let memory = self.prover.memory();
        let mut settled = Settled::AllProved;
        for (claim, (hash, _)) in claims.iter().zip(&self.cases) {
            match memory.records.get(hash).map(|record| &record.finding) {
                Some(Finding::Proved) => {}
                Some(Finding::Refuted(witness)) => return Settled::Refuted(claim, witness.clone()),
                _ => settled = Settled::NotAll,
            }
        }
        settled
    }
}

impl Memory {
    /// The steps that cases of this class may still take.
    fn steps_left(&mut self, class: usize) -> u64 {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        let all = FIRST_STEPS + (elapsed.as_secs_f64() * STEPS_PER_SECOND) as u64;
        let smaller = self.steps_spent[..class].iter();
        let halvings = 1 + smaller.filter(|&&spent| spent > FREE_STEPS).count();
        let share = FREE_STEPS.max(all >> halvings);
        share.saturating_sub(self.steps_spent[class])
    }
}

impl Director for Session<'_> {
    fn allowance(&self, claim: usize) -> Option<u64> {
        let (hash, size) = self.cases[claim];
        let mut memory = self.prover.memory();
        let searches = match memory.records.get(&hash) {
            None => 0,
            Some(record) if matches!(record.finding, Finding::OutOfSteps) => record.searches,
            Some(_) => MAX_SEARCHES,
        };
        let wanted = FIRST_ALLOWANCE * GROWTH.pow(searches);
        let needed = if searches == 0 {
            1
        } else {
            RIVAL_CASES * wanted
        };
        let allowed = match self.steps_left {
            _ if searches >= MAX_SEARCHES => 0,
            Some(left) => wanted.min(left),
            None if memory.steps_left(size.class()) >= needed => wanted,
            None => 0,
        };
        if searches == 0 && allowed == 0 && memory.smallest_unsearched.is_none_or(|it| size < it.0)
        {
            memory.smallest_unsearched = Some((size, hash));
        }
        (allowed > 0).then_some(allowed)
    }

    fn found(&mut self, claim: usize, finding: Finding, steps: u64) {
        let (hash, size) = self.cases[claim];
        let memory = &mut *self.prover.memory();
        memory.steps_spent[size.class()] += steps;
        self.steps_left = self.steps_left.map(|left| left.saturating_sub(steps));
        let record = memory.records.entry(hash).or_insert(Record {
            finding: Finding::OutOfSteps,
            searches: 0,
            size,
        });
        // Another thread may have settled it meanwhile.
        if !matches!(record.finding, Finding::OutOfSteps) {
            return;
        } else if matches!(finding, Finding::Proved) {
            memory.proofs.count += 1;
            memory.proofs.largest_proved = memory.proofs.largest_proved.max(Some(size));
        }
        record.finding = finding;
        record.searches += 1;
    }
}
