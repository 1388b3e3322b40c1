//! Every valid input, in order of simplicity, and how many there are.
//!
//! To list by weight, it makes one pass for each weight, and prunes whatever must weigh more.

use std::hash::BuildHasher;

use foldhash::{HashSet, quality::FixedState};

use super::model::*;
use super::walk::{Guidance, Keep, Odometer, SpecInput, State, ValueSource, Wheel, walk};

/// What starting a walk costs, in its steps.
const WALK_COST: u64 = 25;

struct Lister {
    max_size: Option<u64>,
    odometer: Odometer,
    /// Heavier inputs are left out, and the least weight that one of those may have is noted.
    max_weight: usize,
    next_weight: Option<usize>,
    /// When counting, how many inputs this walk stands for, since free values are not turned.
    copies: Option<u64>,
    work: u64,
    work_limit: u64,
}

/// The fewest printed values that `statements` can hold.
fn least_weight(
    grammar: &Grammar,
    statements: &[Statement],
    of: &impl Fn(Slot) -> Interval,
) -> usize {
    let weights = statements.iter().map(|statement| match statement {
        Statement::Item(slot) => usize::from(grammar.items[*slot].role == ItemRole::Printed),
        Statement::Block(block) => {
            let block = &grammar.blocks[*block];
            let rounds = block.count.interval(of).low.clamp(0, MAX_VALUES as i128) as usize;
            rounds.saturating_mul(least_weight(grammar, &block.body, of))
        }
        _ => 0,
    });
    weights.fold(0, usize::saturating_add)
}

/// The least weight of a whole input, if the item at hand has a value in `values`.
fn least_total(state: &State, slot: Slot, values: Interval) -> usize {
    let grammar = state.grammar;
    let known_in = |block: Option<BlockId>| {
        move |other: Slot| match &grammar.items[other] {
            item if item.role == ItemRole::Variable
                || !block.is_some_and(|block| grammar.is_within(block, item.block)) =>
            {
                item.interval
            }
            _ if other == slot => values,
            _ if other < slot => {
                Interval::new(state.known[other].into(), state.known[other].into())
            }
            item => item.interval,
        }
    };
    let (mut total, mut inner) = (state.weight, None);
    for id in grammar.outwards(grammar.items[slot].block) {
        let block = &grammar.blocks[id];
        let frame = state.frames[id];
        let at = block.body.iter().position(|statement| match statement {
            Statement::Item(own) => *own == slot,
            Statement::Block(own) => Some(*own) == inner,
            _ => false,
        });
        let rest = &block.body[at.unwrap_or(0) + usize::from(inner.is_some())..];
        let each_round = least_weight(
            grammar,
            &block.body,
            &known_in((id != WHOLE).then_some(block.parent)),
        );
        total = total
            .saturating_add(least_weight(grammar, rest, &known_in(Some(id))))
            .saturating_add(each_round.saturating_mul(frame.count - frame.round - 1));
        inner = Some(id);
    }
    total
}

impl Lister {
    fn new(max_size: Option<u64>, work_limit: u64) -> Lister {
        Lister {
            max_size,
            odometer: Odometer::default(),
            max_weight: usize::MAX,
            next_weight: None,
            copies: None,
            work: 0,
            work_limit,
        }
    }

    fn is_exhausted(&self) -> bool {
        self.work > self.work_limit
    }

    /// Walks once, and turns for the next time. Also returns whether there is a next time.
    fn step(&mut self, grammar: &Grammar, keep: Keep) -> (Option<SpecInput>, bool) {
        let (walked, work) = walk(grammar, self, keep);
        self.work += work + WALK_COST;
        (walked.ok(), self.odometer.turn())
    }

    fn is_too_heavy(&mut self, weight: usize) -> bool {
        if weight > self.max_weight && weight <= MAX_VALUES {
            self.next_weight = Some(self.next_weight.map_or(weight, |next| next.min(weight)));
        }
        weight > self.max_weight
    }

    /// The first value from `candidate` on that meets the item's rules and is light enough.
    fn first_fitting(
        &mut self,
        slot: Slot,
        span: ValueRange,
        mut candidate: Option<i64>,
        state: &mut State,
    ) -> Option<i64> {
        let is_weighed = self.max_weight < usize::MAX
            && (state.grammar.items[slot].is_size || self.odometer.depth() == 0);
        loop {
            let value = candidate.filter(|_| self.work + state.work.get() <= self.work_limit)?;
            let still_to_come = Interval::new(
                if span.low < 0 { span.low } else { value }.into(),
                span.high.into(),
            );
            if is_weighed && self.is_too_heavy(least_total(state, slot, still_to_come)) {
                return None;
            } else if state.cost(slot, value, Guidance::Exact).0 == 0 {
                return Some(value);
            }
            candidate = state.following(slot, span, Some(value));
        }
    }
}

impl ValueSource for Lister {
    type RoundStart = ();

    fn value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Result<i64, String> {
        let item = &state.grammar.items[slot];
        if item.is_free
            && let Some(copies) = &mut self.copies
        {
            *copies = copies.saturating_mul(span.breadth().saturating_add(1));
            return Ok(span.low);
        } else if let Some(value) = self.odometer.repeated() {
            return Ok(value);
        }
        let span = item.limited(state.narrowed(slot, span, Guidance::Exact), self.max_size);
        let alternative = self.odometer.take_alternative();
        let candidate = alternative.or_else(|| state.following(slot, span, None));
        let value = self
            .first_fitting(slot, span, candidate, state)
            .ok_or_else(String::new)?;
        let next = state.following(slot, span, Some(value));
        self.odometer.choose(Wheel { value, next });
        Ok(value)
    }

    /// An `if` can add weight that no count foretold.
    fn enter(&mut self, id: BlockId, state: &mut State) -> Result<(), String> {
        let grammar = state.grammar;
        let count = state.frames[id].count;
        let each = || {
            least_weight(grammar, &grammar.blocks[id].body, &|slot| {
                grammar.items[slot].interval
            })
        };
        if self.max_weight < usize::MAX
            && self.is_too_heavy(state.weight.saturating_add(count.saturating_mul(each())))
        {
            Err(String::new())
        } else {
            Ok(())
        }
    }
}

/// Different hidden values can give one text.
struct SeenTexts(Option<HashSet<[u64; 2]>>);

impl SeenTexts {
    fn of(grammar: &Grammar) -> SeenTexts {
        SeenTexts(grammar.has_hidden().then(HashSet::default))
    }

    fn is_new(&mut self, input: &SpecInput) -> bool {
        let hash = |seed| FixedState::with_seed(seed).hash_one(&input.text);
        self.0
            .as_mut()
            .is_none_or(|seen| seen.insert([1, 2].map(hash)))
    }
}

/// How many inputs there are, unless that is over `most` or takes more than `work` to find out.
pub fn count(grammar: &Grammar, max_size: Option<u64>, most: u64, work: u64) -> Option<u64> {
    let mut lister = Lister::new(max_size, work);
    let mut texts = SeenTexts::of(grammar);
    let mut total = 0u64;
    loop {
        lister.copies = Some(1);
        let (input, goes_on) = lister.step(grammar, Keep::Text);
        if input.is_some_and(|input| texts.is_new(&input)) {
            total = total.saturating_add(lister.copies?);
        }
        if total > most || lister.is_exhausted() {
            return None;
        } else if !goes_on {
            return Some(total);
        }
    }
}

/// The valid inputs, smallest first.
pub struct Enumeration<'a> {
    grammar: &'a Grammar,
    lister: Lister,
    texts: SeenTexts,
    keep: Keep,
    is_over: bool,
}

impl<'a> Enumeration<'a> {
    /// It gives up if the next input takes more than `max_steps` steps to find.
    pub fn new(grammar: &'a Grammar, max_size: Option<u64>, keep: Keep, max_steps: u64) -> Self {
        let lister = Lister {
            max_weight: 0,
            ..Lister::new(max_size, max_steps)
        };
        Enumeration {
            grammar,
            lister,
            texts: SeenTexts::of(grammar),
            keep,
            is_over: false,
        }
    }
}

impl Iterator for Enumeration<'_> {
    type Item = SpecInput;

    fn next(&mut self) -> Option<SpecInput> {
        let lister = &mut self.lister;
        while !self.is_over && !lister.is_exhausted() {
            let (input, goes_on) = lister.step(self.grammar, self.keep);
            let input = input.filter(|input| {
                !lister.is_too_heavy(input.weight as usize)
                    && input.weight as usize == lister.max_weight
            });
            if !goes_on {
                self.is_over = lister.next_weight.is_none();
                lister.max_weight = lister.next_weight.take().unwrap_or(0);
            }
            if let Some(input) = input.filter(|input| self.texts.is_new(input)) {
                lister.work = 0;
                return Some(input);
            }
        }
        None
    }
}
