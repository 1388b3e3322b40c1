//! The changes that may make an input simpler.

use std::ops::Range;

use itertools::Itertools;

use super::cut::{Cut, CutMode, base, referrers};
use super::replay::LostMember;
use crate::description::model::*;
use crate::description::walk::{SpecInput, Values};

/// One value: an item, and a round of its block.
pub type ValueRef = (Slot, usize);

#[derive(Clone, Debug)]
pub enum ShrinkEdit {
    Cut(Cut),
    /// Gives these rounds of an item one value. Zero stands for the simplest, wherever that is.
    Fill(Slot, Range<usize>, i64),
    Set(Vec<(ValueRef, i64)>),
    /// Changes each value of one item, or of all that are no counts, so that equal ones stay equal.
    Map(Option<Slot>, Mapping),
    /// Puts each run of a block in order of its first item.
    Sort(BlockId),
    /// Swaps a round of a block with the next.
    Swap(BlockId, usize),
    /// Numbers the vertices that this count has in the order in which they first appear.
    Relabel(ValueRef),
}

#[derive(Clone, Copy, Debug)]
pub enum Mapping {
    /// Keeps their order.
    Rank,
    /// Keeps their ratios.
    Divide(i64),
    /// Keeps their differences.
    Subtract(i64),
    Ceiling(i64),
    Replace(i64, i64),
}

/// Whether the item's values are edited as such, and not as what they count.
pub fn is_plain(item: &Item) -> bool {
    !item.is_size && item.interval.low < item.interval.high
}

pub fn origin(item: &Item) -> i64 {
    0.clamp(item.interval.low, item.interval.high) as i64
}

impl ShrinkEdit {
    pub fn applied(&self, old: &Values) -> Option<SpecInput> {
        let mut values = old.clone();
        let grammar = old.grammar;
        match *self {
            ShrinkEdit::Cut(ref cut) => cut.apply(&mut values),
            ShrinkEdit::Fill(slot, ref rounds, value) => {
                values.columns[slot][rounds.clone()].fill(value)
            }
            ShrinkEdit::Set(ref cells) => {
                for &((slot, round), value) in cells {
                    values.columns[slot][round] = value;
                }
            }
            ShrinkEdit::Map(slot, mapping) => {
                let is_mapped =
                    |own: &Slot| slot.map_or(is_plain(&grammar.items[*own]), |slot| slot == *own);
                mapping.apply(&mut values, &old.slots().filter(is_mapped).collect_vec());
            }
            ShrinkEdit::Sort(block) => {
                let slots = old
                    .slots()
                    .filter(|&slot| grammar.items[slot].block == block)
                    .collect_vec();
                let key = |&round: &usize| {
                    slots
                        .iter()
                        .map(|&slot| simplicity(old.columns[slot][round]))
                        .collect_vec()
                };
                values.select(block, |_, rounds| {
                    rounds.sorted_by_cached_key(key).collect()
                });
            }
            ShrinkEdit::Swap(block, first) => values.select(block, |_, rounds| {
                let mut order = rounds.clone().collect_vec();
                if rounds.contains(&first) && rounds.contains(&(first + 1)) {
                    order.swap(first - rounds.start, first + 1 - rounds.start);
                }
                order
            }),
            ShrinkEdit::Relabel(count) => relabel(&mut values, count)?,
        }
        values.replayed(match self {
            ShrinkEdit::Cut(Cut {
                mode: CutMode::Drop,
                ..
            }) => LostMember::DropRound,
            _ => LostMember::TakeAnother,
        })
    }
}

impl Mapping {
    fn apply(self, values: &mut Values, slots: &[Slot]) {
        let all = slots
            .iter()
            .flat_map(|&slot| &values.columns[slot])
            .copied();
        let ranked = all
            .filter(|_| matches!(self, Mapping::Rank))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let lowest = slots
            .iter()
            .map(|&slot| origin(&values.grammar.items[slot]))
            .max()
            .unwrap_or(0);
        for &slot in slots {
            for value in &mut values.columns[slot] {
                *value = match self {
                    Mapping::Rank => {
                        lowest.saturating_add(ranked.partition_point(|other| other < value) as i64)
                    }
                    Mapping::Divide(by) => *value / by,
                    Mapping::Subtract(amount) => value.saturating_sub(amount),
                    Mapping::Ceiling(most) => most.min(*value),
                    Mapping::Replace(from, to) if from == *value => to,
                    Mapping::Replace(..) => *value,
                };
            }
        }
    }
}

fn relabel(values: &mut Values, (count, round): ValueRef) -> Option<()> {
    let grammar = values.grammar;
    let referrers = referrers(values.grammar, count);
    let outer = grammar.items[count].block;
    let base = base(grammar, count, &referrers);
    let graph = grammar
        .graphs
        .iter()
        .find(|graph| !graph.traits.parents && referrers.contains(&graph.ends[0]))?;
    let vertices = usize::try_from(values.columns[count][round])
        .ok()
        .filter(|&vertices| vertices <= MAX_VALUES)?;
    let position = |value: i64| {
        usize::try_from(value.checked_sub(base)?)
            .ok()
            .filter(|&at| at < vertices)
    };
    let appearing = values
        .within(outer, round, graph.block)
        .flat_map(|edge| graph.ends.map(|end| values.columns[end][edge]));
    let order = appearing
        .filter_map(position)
        .chain(0..vertices)
        .unique()
        .collect_vec();
    let mut labels = vec![0; vertices];
    for (label, &old) in (base..).zip(&order) {
        labels[old] = label;
    }
    for &slot in &referrers {
        for at in values.within(outer, round, grammar.items[slot].block) {
            let value = &mut values.columns[slot][at];
            *value = position(*value).map_or(*value, |old| labels[old]);
        }
    }
    // What is listed by vertex moves with it.
    for block in (1..grammar.blocks.len()).filter(|&block| {
        grammar.blocks[block].count == Expr::Value(count)
            && grammar.blocks[block].parent == outer
            && block != graph.block
    }) {
        values.select(block, |run, rounds| {
            if run == round {
                order.iter().map(|old| rounds.start + old).collect()
            } else {
                rounds.collect()
            }
        });
    }
    Some(())
}
