//! Chooses the items that decide an input's size, and the ways for it to be as large as can be.

use fastrand::Rng;
use itertools::Itertools;

use crate::description::model::*;
use crate::description::walk::State;

/// This many failures lower a full-size count by only a few.
pub const FREE_FAILURES: u32 = 3;

/// One way to take the counts to their limits, which seldom can all be reached at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FullSize {
    pub cases: CaseSplit,
    /// A count that is kept low while the others are high.
    pub reduced: Option<(Slot, CountReduction)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseSplit {
    /// As few as fill the caps.
    Fewest,
    /// Those, and then some small ones.
    Few,
    /// The most, with an even share each.
    Even,
    /// The most, of which the first take all that they can.
    Most,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountReduction {
    Lowest,
    /// Its square root, which shares a limit on a product evenly.
    Root,
    /// Its half, which shares a limit on a sum evenly.
    Half,
}

/// The first has the largest single cases. A slow program may see only the first few.
pub fn full_sizes(grammar: &Grammar) -> Vec<FullSize> {
    let has_cases = !grammar.caps.is_empty() || grammar.items.iter().any(|item| item.counts_cases);
    let cases = [
        CaseSplit::Fewest,
        CaseSplit::Most,
        CaseSplit::Even,
        CaseSplit::Few,
    ]
    .into_iter()
    .take(if has_cases { 4 } else { 1 });
    let plain = cases.map(|cases| FullSize {
        cases,
        reduced: None,
    });
    let limiting = (0..grammar.items.len()).filter(|&slot| limits_others(grammar, slot));
    let reduced = limiting.cartesian_product([
        CountReduction::Lowest,
        CountReduction::Root,
        CountReduction::Half,
    ]);
    // One count far below the others crowds them together: many edges on two vertices, or one long row.
    // At half of another, it has the most places to slide along that.
    let sizes = grammar
        .items
        .iter()
        .positions(|item| item.is_size && item.role != ItemRole::Variable && !item.counts_cases)
        .collect_vec();
    let unbalanced = sizes
        .iter()
        .filter(|&&slot| sizes.len() > 1 && !limits_others(grammar, slot));
    let unbalanced = [CountReduction::Lowest, CountReduction::Half]
        .into_iter()
        .cartesian_product(unbalanced);
    let reduced = reduced.chain(unbalanced.map(|(way, &slot)| (slot, way)));
    plain
        .chain(reduced.map(|reduced| FullSize {
            cases: CaseSplit::Fewest,
            reduced: Some(reduced),
        }))
        .collect()
}

/// Whether a high value of this size leaves less for another, or for a count.
fn limits_others(grammar: &Grammar, slot: Slot) -> bool {
    let may_fall = |expr: &Expr| {
        !matches!(
            expr.trend(slot, &|slot| grammar.items[slot].interval),
            Some(0 | 1)
        )
    };
    let is_limited = |item: &Item| {
        item.bounds().is_some_and(|bounds| may_fall(&bounds.high))
            || item.hints.iter().any(|hint| match &hint.advice {
                // The room for values is far above any limit that a statement gives.
                Advice::AtMost(limit) | Advice::Holds(limit) => may_fall(limit) && !is_room(limit),
                _ => false,
            })
    };
    let own = &grammar.items[slot];
    own.is_size
        && own.role != ItemRole::Variable
        && (grammar.items[slot + 1..]
            .iter()
            .filter(|item| item.is_size)
            .any(is_limited)
            || grammar
                .blocks
                .iter()
                .any(|block| block.is_loop() && may_fall(&block.count)))
}

/// Whether a count of the first case takes all the room that an input has for values.
pub fn fills_the_room(slot: Slot, count: i64, state: &State) -> bool {
    let item = &state.grammar.items[slot];
    let mut blocks = state.grammar.outwards(item.block);
    let is_first = blocks.all(|block| state.frames[block].round == 0);
    let is_filled = |hint: &DrawHint| match &hint.advice {
        Advice::AtMost(limit) => is_room(limit) && limit.integer(state).ok() == Some(count),
        _ => false,
    };
    is_first && item.hints.iter().any(is_filled)
}

fn is_room(limit: &Expr) -> bool {
    limit.nodes().any(|node| *node == Expr::Room(Room::Values))
}

/// A count for an input of about `size`.
pub fn ordinary(span: ValueRange, size: u64, rng: &mut Rng) -> i64 {
    // Above the lower bound there is always a little choice.
    let size = size.min(MAX_VALUES as u64) as i64;
    let second_lowest = span.low.saturating_add(span.step);
    let least_choice = if size >= 2 { second_lowest } else { span.low };
    let span = span.within(-size, size.max(least_choice));
    match rng.u8(..8) {
        0 => span.origin(),
        1 | 2 => span.high,
        _ => span.at(rng.u64(..)),
    }
}

impl FullSize {
    /// The count falls with `failures`: by a few at first, and then geometrically.
    pub fn count(
        self,
        grammar: &Grammar,
        slot: Slot,
        span: ValueRange,
        failures: u32,
        rng: &mut Rng,
    ) -> i64 {
        let item = &grammar.items[slot];
        let wanted = match (self.reduced.filter(|reduced| reduced.0 == slot), self.cases) {
            (Some((_, CountReduction::Lowest)), _) => span.low,
            (Some((_, CountReduction::Root)), _) => span.high.max(0).isqrt(),
            (Some((_, CountReduction::Half)), _) => span.high / 2,
            (None, CaseSplit::Fewest) if item.counts_cases => {
                fewest_cases(grammar, slot).unwrap_or(span.high)
            }
            (None, CaseSplit::Few) if item.counts_cases => fewest_cases(grammar, slot)
                .unwrap_or(1)
                .saturating_add(rng.i64(1..4)),
            _ if matches!(item.domain, Domain::LongLength(_)) && span.low < 0 && rng.bool() => {
                span.low
            }
            _ => span.high,
        };
        let kept = 0.7f64.powi(failures.saturating_sub(FREE_FAILURES) as i32);
        let span = span.within(i64::MIN, wanted);
        let steps = (span.breadth() as f64 * kept) as u64;
        let jitter = rng.u64(..=u64::from(failures.min(FREE_FAILURES)));
        span.nth(steps.saturating_sub(jitter))
    }
}

/// How many cases it takes to fill every cap on those that `slot` counts.
fn fewest_cases(grammar: &Grammar, slot: Slot) -> Option<i64> {
    let is_counted = |cap: &&Cap| {
        grammar
            .outwards(cap.block)
            .any(|block| grammar.blocks[block].count == Expr::Value(slot))
    };
    let needed = grammar
        .caps
        .iter()
        .filter(is_counted)
        .map(|cap| (cap.limit.max(1) - 1) / cap.terms.high + 1);
    needed.max().map(|cases| cases.min(i64::MAX.into()) as i64)
}
