//! Looks for a valid output that refutes a claim, one case at a time.
//!
//! It is a depth-first search, with one walk of the case for each node. A walk repeats the values so
//! far, chooses one more, and looks ahead through the rest. If no rule is broken yet, the next walk
//! goes deeper. Otherwise it takes the next alternative.
//!
//! A wide range would hold the search for ever, so each pass tries only so many values of one. The
//! rest are then tried as one unknown value. If that breaks no rule, the pass proves nothing, and the
//! next goes wider.

use foldhash::HashMap;
use itertools::Itertools;

use super::reading::{Claim, position_in};
use super::regions::{MIN_LETTERS, RegionGrid};
use super::symmetry::{Symmetry, symmetry};
use crate::description::model::*;
use crate::description::walk::*;

/// How many values of a range the first pass tries, and how many times more each further pass does.
const BREADTH: u64 = 8;
/// A range of no more values than this is always tried in full, as an alphabet is.
const NARROW: u64 = 100;
/// What starting a walk costs, in its steps.
const WALK_COST: u64 = 30;

/// What a search needs to know of a description.
pub struct SearchPlan {
    /// The loop whose rounds make the claims, or the whole.
    pub case: BlockId,
    effects: Vec<Effects>,
    /// By slot.
    symmetries: Vec<Option<Symmetry>>,
}

#[derive(Clone)]
pub struct Witness {
    pub text: Vec<u8>,
    /// Its objective, if that is what it refutes.
    pub value: i128,
}

#[derive(Clone)]
pub enum Finding {
    Proved,
    Refuted(Witness),
    OutOfSteps,
    /// More steps would not help: some outputs could not be judged.
    Undecidable,
}

/// Says which claims to search for, and hears what was found.
pub trait Director {
    /// The steps that the search for the claim with this number may take, if it is to be made.
    fn allowance(&self, claim: usize) -> Option<u64>;
    fn found(&mut self, claim: usize, finding: Finding, steps: u64);
}

impl SearchPlan {
    /// `None` unless each claim is about one round of one loop, and those do not depend on each other.
    /// Reals cannot be tried one by one.
    pub fn new(grammar: &Grammar) -> Option<SearchPlan> {
        let loops = grammar
            .claims
            .iter()
            .map(|claim| grammar.loop_around(claim.block));
        let case = { loops }.all_equal_value().ok()?;
        let effects = (0..grammar.blocks.len())
            .map(|block| grammar.effects(block))
            .collect_vec();
        let objectives = grammar
            .claims
            .iter()
            .filter(|claim| matches!(claim.kind, ClaimKind::Best(_)));
        let is_inside =
            |item: &Item| item.role == ItemRole::Variable || grammar.is_within(item.block, case);
        let is_searchable = (case == WHOLE || effects[case].has_independent_rounds)
            && grammar.items.iter().all(is_inside)
            && grammar.items.iter().all(|item| item.scale() != FLOAT)
            && objectives.count() <= 1;
        let symmetries = (0..grammar.items.len()).map(|slot| symmetry(grammar, slot, case));
        is_searchable.then(|| SearchPlan {
            case,
            effects,
            symmetries: symmetries.collect(),
        })
    }

    /// Goes through the cases once. It stops at the first claim that it refutes.
    pub fn run(
        &self,
        grammar: &Grammar,
        input: &Values,
        claims: &[&Claim],
        director: &mut impl Director,
    ) {
        let numbered = claims.iter().enumerate();
        let mut search = Search {
            plan: self,
            claims: numbered
                .map(|(number, claim)| (claim.position, (number, *claim)))
                .collect(),
            director,
            target: None,
            refuted: None,
            work_before: 0,
            pass: Pass::new(BREADTH),
            node: Node::default(),
        };
        let state = State::for_search(grammar, input, &self.effects);
        let mut walk = Walk::new(state, &mut search, Keep::Text);
        let _ = walk.block(WHOLE);
        // All other rounds were skipped, so the text is the witness alone.
        let text = walk.input.text;
        if let Some((claim, value)) = search.refuted {
            director.found(claim, Finding::Refuted(Witness { text, value }), 0);
        }
    }
}

struct Search<'a, D> {
    plan: &'a SearchPlan,
    /// By position, with their numbers.
    claims: HashMap<i128, (usize, &'a Claim<'a>)>,
    director: &'a mut D,
    /// The claim of the present case, unless that is skipped.
    target: Option<(usize, &'a Claim<'a>)>,
    refuted: Option<(usize, i128)>,
    /// The steps taken before the present case.
    work_before: u64,
    pass: Pass,
    node: Node,
}

/// One depth-first search of a case.
struct Pass {
    odometer: Odometer,
    /// By depth, how many values have been tried there.
    tried: Vec<u64>,
    breadth: u64,
    has_left_out_values: bool,
    has_unjudged_outputs: bool,
}

/// What one walk has met.
#[derive(Default)]
struct Node {
    /// The interchangeable values that have been used.
    used: Vec<(Slot, i64)>,
    /// The rest of the grid whose regions are being chosen, from the end.
    cells: Vec<i64>,
    /// Whether the last of those cells is the new choice.
    ends_in_new_cell: bool,
    /// Whether the last value stands for all the rest of its range.
    is_rest_of_range: bool,
    objective: Option<i128>,
    is_consistent: bool,
}

impl Pass {
    fn new(breadth: u64) -> Pass {
        Pass {
            odometer: Odometer::default(),
            tried: Vec::new(),
            breadth,
            has_left_out_values: false,
            has_unjudged_outputs: false,
        }
    }
}

/// The values of `span` that no rule names, the lowest first.
fn unnamed(symmetry: &Symmetry, span: ValueRange) -> impl Iterator<Item = i64> {
    (span.low..=span.high).filter(|value| !symmetry.named.contains(value))
}

impl<D: Director> Search<'_, D> {
    /// The value to try after `last`. Of the interchangeable ones that are unused, one stands for all.
    fn after(&self, slot: Slot, span: ValueRange, last: Option<i64>, state: &State) -> Option<i64> {
        let Some(symmetry) = &self.plan.symmetries[slot] else {
            return state.following(slot, span, last);
        };
        let used = self.node.used.iter().filter(|used| used.0 == slot);
        let new = unnamed(symmetry, span).take(used.count() + 1);
        let all = symmetry.named.iter().copied().chain(new);
        all.filter(|&value| span.fit(value) == value && Some(value) > last)
            .min()
    }

    fn choose(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Option<i64> {
        let span = state.narrowed(slot, span, Guidance::Exact);
        let depth = self.pass.odometer.depth();
        let alternative = self.pass.odometer.take_alternative();
        self.pass
            .tried
            .resize(depth + usize::from(alternative.is_some()), 0);
        self.pass.tried.resize(depth + 1, 0);
        let mut value = alternative.or_else(|| self.after(slot, span, None, state))?;
        let is_wide = span.breadth() > NARROW && self.plan.symmetries[slot].is_none();
        if is_wide && self.pass.tried[depth] >= self.pass.breadth {
            // Values come in order of their distance from zero.
            let has_negatives_left = span.low < 0 && span.low <= -value.saturating_abs();
            let low = if has_negatives_left { span.low } else { value };
            state.ranges[slot] = Interval::new(low.into(), span.high.into());
            (state.is_looking_ahead, self.node.is_rest_of_range) = (true, true);
            return Some(UNKNOWN);
        }
        // A rule that has no value is left for the walk to report.
        while (1..FAR).contains(&state.cost(slot, value, Guidance::Exact).0) {
            state.charge(1).ok()?;
            value = self.after(slot, span, Some(value), state)?;
        }
        let next = self.after(slot, span, Some(value), state);
        self.pass.tried[depth] += 1;
        self.pass.odometer.choose(Wheel { value, next });
        // A value with no alternative needs no look at what follows it.
        state.is_looking_ahead = alternative.is_some() || next.is_some();
        Some(value)
    }

    /// Chooses the regions of a grid that starts here, as far as this walk goes.
    fn choose_regions(&mut self, grid: RegionGrid, cells: usize, state: &State) -> Option<()> {
        let odometer = &mut self.pass.odometer;
        let mut choices = std::iter::from_fn(|| odometer.repeated())
            .take(cells)
            .collect_vec();
        self.node.ends_in_new_cell = choices.len() < cells;
        if self.node.ends_in_new_cell {
            let value = grid.next_choice(&choices, odometer.take_alternative().unwrap_or(0))?;
            let next = grid.next_choice(&choices, value + 1);
            odometer.choose(Wheel { value, next });
            choices.push(value);
        }
        state.spend(2 * choices.len() as u64);
        let lettered = grid.lettered(&choices);
        self.pass.has_unjudged_outputs |= lettered.is_none();
        self.node.cells = lettered?;
        self.node.cells.reverse();
        Some(())
    }

    fn next_value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Option<i64> {
        self.target?;
        let symmetry = self.plan.symmetries[slot].as_ref();
        if let Some(symmetry) = symmetry.filter(|it| it.is_of_regions && self.node.cells.is_empty())
        {
            let letters = unnamed(symmetry, span).take(63).collect_vec();
            let named = symmetry
                .named
                .iter()
                .copied()
                .filter(|&value| span.fit(value) == value);
            let row = state.grammar.items[slot].block;
            let width = state.frames[row].count;
            let cells = width * state.frames[state.grammar.blocks[row].parent].count;
            if letters.len() >= MIN_LETTERS {
                let (named, letters) = (&named.collect_vec(), &letters);
                self.choose_regions(
                    RegionGrid {
                        width,
                        named,
                        letters,
                    },
                    cells,
                    state,
                )?;
            }
        }
        if let Some(value) = self.node.cells.pop() {
            state.is_looking_ahead = self.node.cells.is_empty() && self.node.ends_in_new_cell;
            return Some(value);
        }
        let value = match self.pass.odometer.repeated() {
            Some(value) => value,
            None => self.choose(slot, span, state)?,
        };
        let is_unnamed = symmetry.is_some_and(|symmetry| !symmetry.named.contains(&value));
        if is_unnamed && !self.node.used.contains(&(slot, value)) {
            self.node.used.push((slot, value));
        }
        Some(value)
    }

    /// Sets up the next walk. Returns what was found, if there is to be none.
    fn advance(&mut self, violation: &Violation, state: &State) -> Option<Finding> {
        let node = std::mem::take(&mut self.node);
        let pass = &mut self.pass;
        if state.charge(WALK_COST).is_err() {
            return Some(Finding::OutOfSteps);
        } else if node.is_consistent && !node.is_rest_of_range {
            pass.odometer.rewind();
            return None;
        }
        pass.has_left_out_values |= node.is_consistent;
        pass.has_unjudged_outputs |= violation.kind != ViolationKind::Broken;
        if pass.odometer.turn() {
            None
        } else if pass.has_left_out_values {
            *pass = Pass::new(pass.breadth.saturating_mul(BREADTH));
            None
        } else if pass.has_unjudged_outputs {
            Some(Finding::Undecidable)
        } else {
            Some(Finding::Proved)
        }
    }
}

impl<D: Director> ValueSource for Search<'_, D> {
    type RoundStart = ();
    const SKIPS_FAILED_ROUNDS: bool = true;

    fn value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Result<i64, String> {
        self.next_value(slot, span, state).ok_or_else(String::new)
    }

    fn begin_round(&mut self, block: BlockId, state: &State) -> Option<()> {
        if block != self.plan.case {
            return None;
        }
        let claim = self.claims.get(&position_in(block, state)).copied();
        let claim = claim.filter(|_| self.refuted.is_none());
        let allowance = claim.and_then(|(number, _)| self.director.allowance(number));
        self.target = claim.filter(|_| allowance.is_some());
        self.work_before = state.work.get();
        (self.pass, self.node) = (Pass::new(BREADTH), Node::default());
        state
            .work_limit
            .set(state.work.get() + allowance.unwrap_or(0));
        Some(())
    }

    fn accepts_objective(
        &mut self,
        _: ClaimId,
        objective: &Objective,
        value: Interval,
        _: &State,
    ) -> bool {
        self.node.objective = Some(value.low);
        match self.target {
            Some((_, claim)) if matches!(claim.statement.kind, ClaimKind::NoSolution(_)) => true,
            Some((_, claim)) if objective.is_maximum => value.high > claim.value,
            Some((_, claim)) => value.low < claim.value,
            None => false,
        }
    }

    fn end_round(&mut self, _: BlockId, _: &mut (), state: &State) -> Result<(), String> {
        let (number, claim) = self.target.ok_or_else(String::new)?;
        self.node.is_consistent = state.has_skipped;
        let value = match claim.statement.kind {
            _ if state.has_skipped => None,
            ClaimKind::NoSolution(_) => Some(0),
            ClaimKind::Best(_) => self.node.objective,
        };
        self.refuted = Some((number, value.ok_or_else(String::new)?));
        state.work_limit.set(u64::MAX);
        Ok(())
    }

    fn retry(
        &mut self,
        _: BlockId,
        _: &mut (),
        violation: &mut Violation,
        state: &mut State,
    ) -> bool {
        if let Some((number, _)) = self.target {
            let Some(finding) = self.advance(violation, state) else {
                return true;
            };
            let steps = state.work.get() - self.work_before;
            self.director.found(number, finding, steps);
        }
        state.work_limit.set(u64::MAX);
        false
    }
}
