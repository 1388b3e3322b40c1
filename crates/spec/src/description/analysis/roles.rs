//! Which items decide the size of an input, and which are free to be anything.

use itertools::{Itertools, chain};

use super::goals::cells;
use crate::description::model::*;

pub fn assign(grammar: &mut Grammar) {
    mark_sizes(grammar);
    let uses = grammar
        .expressions()
        .into_iter()
        .flat_map(Expr::slots)
        .chain(set_slots(grammar))
        .counts();
    let has_one_reading =
        !grammar.has_hidden() && grammar.blocks.iter().all(|block| block.sentinel.is_empty());
    for slot in 0..grammar.items.len() {
        let item = &grammar.items[slot];
        let uses = uses.get(&slot).copied().unwrap_or(0);
        let is_free = has_one_reading
            && uses == 0
            && item.bounds().is_some()
            && (item.rules.is_empty() && item.groups.is_empty() && item.order.is_none());
        let counts_cases =
            uses == 1 && (1..grammar.blocks.len()).any(|block| has_cases(grammar, block, slot));
        grammar.items[slot].is_free = is_free;
        grammar.items[slot].counts_cases = counts_cases;
    }
    for block in 1..grammar.blocks.len() {
        grammar.blocks[block].only_item = only_item(grammar, block);
        if grammar.blocks[block].has_guesses && outlives_its_round(grammar, block) {
            grammar.blocks[block].has_guesses = false;
            grammar.blocks[WHOLE].has_guesses = true;
        }
    }
    for cap in 0..grammar.caps.len() {
        grammar.caps[cap].terms = terms(grammar, &grammar.caps[cap].term);
    }
}

/// The items that go into a graph or a set.
fn set_slots(grammar: &Grammar) -> impl Iterator<Item = Slot> {
    let put = grammar.statements().flat_map(|statement| match statement {
        Statement::Change(_, slots, SetChange::Put) => &slots[..],
        _ => &[],
    });
    put.chain(grammar.graphs.iter().flat_map(|graph| &graph.ends))
        .copied()
}

/// Marks what the counts depend on, and what keeps those from being small.
fn mark_sizes(grammar: &mut Grammar) {
    let loops = grammar.blocks.iter().filter(|block| block.is_loop());
    let counts = chain!(
        loops.map(|block| &block.count),
        grammar.graphs.iter().map(|graph| &graph.vertices.high),
        grammar.longs.iter().flat_map(|long| &long.bounds),
    );
    let mut pending = counts.flat_map(Expr::slots).collect_vec();
    while let Some(slot) = pending.pop() {
        if std::mem::replace(&mut grammar.items[slot].is_size, true) {
            continue;
        }
        let item = &grammar.items[slot];
        if let Some(bounds) = item.bounds() {
            pending.extend(bounds.low.slots());
            pending.extend(
                bounds
                    .high
                    .slots()
                    .filter(|_| item.role != ItemRole::Printed),
            );
        }
        for statement in grammar.statements() {
            if let Statement::Let(own, value, _) = statement {
                pending.extend(value.slots().filter(|_| *own == slot));
            }
        }
    }
}

fn has_cases(grammar: &Grammar, block: BlockId, count: Slot) -> bool {
    let is_own_size = |item: &Item| {
        item.is_size && item.role != ItemRole::Variable && grammar.is_within(item.block, block)
    };
    grammar.blocks[block].count == Expr::Value(count)
        && (grammar.items.iter().any(is_own_size)
            || grammar.caps.iter().any(|cap| cap.block == block))
}

fn only_item(grammar: &Grammar, block: BlockId) -> Option<Slot> {
    let [Statement::Item(slot)] = grammar.blocks[block].body[..] else {
        return None;
    };
    let is_steady = !grammar.items[slot]
        .bounds()?
        .ends()
        .iter()
        .any(|end| grammar.varies_in(end, block));
    is_steady.then_some(slot)
}

/// Whether a wrong guess in one round of `block` could show only after that round.
fn outlives_its_round(grammar: &Grammar, block: BlockId) -> bool {
    let is_inside = |inner: BlockId| grammar.is_within(inner, block);
    let is_outer = |group: &GroupId| grammar.groups[*group].depth <= grammar.blocks[block].depth;
    let is_remembered = |rule: &SpecRule| match &rule.requirement {
        Requirement::Distinct(keys, _) => grammar.is_within(block, grammar.key_scopes[*keys]),
        _ => false,
    };
    let is_hidden = |slot: Slot| grammar.items[slot].role == ItemRole::Hidden;
    grammar
        .statements_within(block)
        .any(|statement| match statement {
            Statement::Item(slot) if is_hidden(*slot) => {
                let item = &grammar.items[*slot];
                item.groups.iter().any(is_outer)
                    || item.rules.iter().any(is_remembered)
                    || item.order.is_some() && item.block == block
            }
            Statement::Let(slot, ..) | Statement::Assign(slot, ..) => {
                !is_inside(grammar.items[*slot].block)
            }
            Statement::Change(group, ..) => is_outer(group),
            Statement::Cap(cap) => grammar.caps[*cap].term.slots().any(is_hidden),
            _ => false,
        })
}

/// What a cap's term can be, a length or a sum being bounded by its column.
fn terms(grammar: &Grammar, term: &Expr) -> Interval {
    let bounded = term.replacing(&mut |node| match *node {
        Expr::Measure(Measure::Len, group) => cells(grammar, group),
        Expr::Measure(Measure::Sum, group) => {
            Some(cells(grammar, group)?.with(Op::Mul, Expr::Value(grammar.groups[group].fed_by[0])))
        }
        _ => None,
    });
    let Interval { low, high } = grammar.interval(&bounded);
    Interval::new(low.max(0), high.max(1))
}
