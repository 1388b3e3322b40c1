//! Lowers a count by taking some positions out of all that it counts, and out of all that refers to
//! them: indices, vertices and parents.

use std::ops::Range;

use foldhash::HashSet;
use itertools::Itertools;

use crate::description::model::*;
use crate::description::walk::{Components, Values};

/// What becomes of a value that refers to a position which goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutMode {
    /// It refers to a neighbour instead, which keeps a tree a tree.
    Contract,
    /// Its round goes too.
    Drop,
    /// Nothing is renumbered, since a bound such as `k in 1..n` need not make an index.
    Clamp,
    /// As `Clamp`, but a value that goes is added to the one before it.
    Merge,
}

#[derive(Clone, Debug)]
pub struct Cut {
    pub count: Slot,
    pub round: usize,
    /// From 0.
    pub positions: Range<usize>,
    pub mode: CutMode,
}

/// Whether `expr` moves with `count`, itself or through a variable.
pub fn follows(grammar: &Grammar, expr: &Expr, count: Slot) -> bool {
    expr.slots().any(|slot| {
        let item = &grammar.items[slot];
        let assigned =
            grammar.blocks[item.block]
                .body
                .iter()
                .find_map(|statement| match statement {
                    Statement::Let(own, value, _) if *own == slot => Some(value),
                    _ => None,
                });
        let source = assigned.or(item.bounds().map(|bounds| &bounds.high));
        slot == count
            || item.role == ItemRole::Variable
                && source.is_some_and(|source| source.mentions(count))
    })
}

/// The items whose values may be positions among what `count` counts.
pub fn referrers(grammar: &Grammar, count: Slot) -> Vec<Slot> {
    let refers = |item: &Item| match &item.domain {
        Domain::Member(set, _) => grammar.groups[*set]
            .edges_of
            .is_some_and(|graph| follows(grammar, &grammar.graphs[graph].vertices.high, count)),
        domain => domain
            .ranges()
            .iter()
            .any(|bounds| follows(grammar, &bounds.high, count)),
    };
    let is_value = |item: &Item| {
        !item.is_size && item.format == ValueFormat::Integer && item.role != ItemRole::Variable
    };
    let is_inside = |item: &Item| grammar.is_within(item.block, grammar.items[count].block);
    grammar
        .items
        .iter()
        .positions(|item| is_value(item) && is_inside(item) && refers(item))
        .collect()
}

/// The number of the first position: 0 or 1.
pub fn base(grammar: &Grammar, count: Slot, referrers: &[Slot]) -> i64 {
    let items = || referrers.iter().map(|&slot| &grammar.items[slot]);
    let reaches_count = items().any(|item| {
        item.bounds()
            .is_some_and(|bounds| bounds.high == Expr::Value(count))
    });
    i64::from(reaches_count || items().all(|item| item.interval.low > 0))
}

/// What refers to the positions of a count.
#[derive(Clone, Copy)]
struct References<'a> {
    items: &'a [Slot],
    graphs: &'a [&'a Graph],
    /// The number of the first position.
    base: i64,
    old_count: i64,
}

impl Cut {
    /// The rounds of `inner` that lie within the round of this count.
    fn rounds(&self, values: &Values, inner: BlockId) -> Range<usize> {
        values.within(values.grammar.items[self.count].block, self.round, inner)
    }

    pub fn apply(&self, values: &mut Values) {
        let grammar = values.grammar;
        let old = values.columns[self.count][self.round];
        values.columns[self.count][self.round] -= old.signum() * self.positions.len() as i64;
        let is_inside = |block: BlockId| {
            block != WHOLE
                && grammar.is_within(
                    grammar.blocks[block].parent,
                    grammar.items[self.count].block,
                )
        };
        let is_counted = |block: BlockId| {
            is_inside(block)
                && grammar.blocks[block].is_loop()
                && follows(grammar, &grammar.blocks[block].count, self.count)
        };
        let referrers = referrers(grammar, self.count);
        let base = base(grammar, self.count, &referrers);
        let (ranked, mut referrers): (Vec<Slot>, Vec<Slot>) =
            referrers.into_iter().partition(|&slot| {
                grammar.items[slot].is_distinct
                    && is_counted(grammar.items[slot].block)
                    && !is_end(grammar, slot)
            });
        referrers.retain(|_| matches!(self.mode, CutMode::Contract | CutMode::Drop));

        let mut removed = vec![Vec::new(); grammar.blocks.len()];
        let renumbered = |graph: &&Graph| {
            !graph.traits.parents
                && referrers.contains(&graph.ends[1])
                && follows(grammar, &graph.vertices.high, self.count)
        };
        let graphs = grammar.graphs.iter().filter(renumbered).collect_vec();
        for block in (0..grammar.blocks.len())
            .filter(|&block| is_counted(block) && graphs.iter().all(|graph| graph.block != block))
        {
            removed[block] = self.counted_rounds(values, block, old.unsigned_abs() as usize);
        }
        let loops = graphs
            .iter()
            .map(|graph| self.loops(values, graph))
            .collect_vec();
        let references = References {
            items: &referrers,
            graphs: &graphs,
            base,
            old_count: old,
        };
        self.renumber(values, references, &mut removed);
        for (graph, loops) in graphs.iter().zip(loops) {
            let spare = self.spare_edges(values, graph, &loops, &removed[graph.block]);
            removed[graph.block].extend(spare);
        }
        for slot in ranked {
            self.compress_permutation(values, slot, &removed[grammar.items[slot].block])
        }
        // Inner blocks first, since the rounds of an outer one take theirs along.
        for (block, mut rounds) in removed.into_iter().enumerate().rev() {
            rounds.sort_unstable();
            rounds.dedup();
            if self.mode == CutMode::Merge {
                merge(values, block, &rounds);
            }
            values.remove(block, &rounds, Some(self.count));
        }
    }

    fn counted_rounds(&self, values: &Values, block: BlockId, old: usize) -> Vec<usize> {
        let runs = self.rounds(values, values.grammar.blocks[block].parent);
        let in_run = |rounds: Range<usize>| {
            let (start, length) =
                match (rounds.len().checked_div(old), rounds.len().checked_rem(old)) {
                    (Some(times @ 1..), Some(0)) => {
                        (self.positions.start * times, self.positions.len() * times)
                    }
                    // As for the parents of 2 to n: the last round goes with the last position.
                    _ => (
                        (self.positions.start + rounds.len()).saturating_sub(old),
                        self.positions.len(),
                    ),
                };
            rounds.skip(start).take(length)
        };
        runs.flat_map(|run| in_run(values.run(block, run)))
            .collect()
    }

    fn loops(&self, values: &Values, graph: &Graph) -> Vec<usize> {
        let [from, to] = graph.ends.map(|end| &values.columns[end]);
        self.rounds(values, graph.block)
            .filter(|&round| from[round] == to[round])
            .collect()
    }

    fn renumber(&self, values: &mut Values, references: References, removed: &mut [Vec<usize>]) {
        let base = references.base;
        let (grammar, cut) = (values.grammar, &self.positions);
        let position = |value: i64| usize::try_from(value.checked_sub(base)?).ok();
        let is_cut = |value: i64| position(value).is_some_and(|at| cut.contains(&at));
        let mut merged_vertices = self.merged_vertices(values, references);
        for &slot in references.items {
            let block = grammar.items[slot].block;
            for round in self.rounds(values, block) {
                let mut value = values.columns[slot][round];
                if is_cut(value) && self.mode == CutMode::Drop {
                    let own_loop = grammar.loop_around(block);
                    let is_own = own_loop != grammar.loop_around(grammar.items[self.count].block);
                    if is_own {
                        removed[own_loop].push(values.around(block, round, own_loop));
                    }
                } else if let Some(merged_vertices) = &mut merged_vertices
                    && is_cut(value)
                {
                    value = base + i64::from(merged_vertices.root((value - base) as u32));
                }
                let passed = position(value)
                    .map_or(0, |at| (at + 1).saturating_sub(cut.start).min(cut.len()));
                values.columns[slot][round] = if passed > 0 {
                    (value - passed as i64).max(base)
                } else {
                    value
                };
            }
        }
    }

    /// Merges each vertex that goes into a neighbour, or into its parent.
    fn merged_vertices(&self, values: &Values, references: References) -> Option<Components> {
        let References {
            items: referrers,
            graphs,
            base,
            old_count: old,
        } = references;
        let grammar = values.grammar;
        let vertices = usize::try_from(old)
            .ok()
            .filter(|&old| old <= MAX_VALUES && !referrers.is_empty())?;
        let mut merged = Components::new(vertices);
        let mut join = |child: i64, parent: i64, is_either_way: bool| {
            let vertex = |value: i64| {
                u32::try_from(value.checked_sub(base)?)
                    .ok()
                    .filter(|&at| (at as usize) < vertices)
            };
            let a = vertex(child)?;
            let b = vertex(parent)?;
            let [a_goes, b_goes] =
                [a, b].map(|end| self.positions.contains(&(merged.root(end) as usize)));
            Some(a_goes && merged.join(a, b) || is_either_way && b_goes && merged.join(b, a))
        };
        for graph in graphs {
            for round in self.rounds(values, graph.block) {
                join(
                    values.columns[graph.ends[1]][round],
                    values.columns[graph.ends[0]][round],
                    true,
                );
            }
        }
        for &slot in referrers.iter().filter(|&&slot| is_parent(grammar, slot)) {
            let rounds = self.rounds(values, grammar.items[slot].block);
            for (child, round) in (base..old + base).rev().zip(rounds.rev()) {
                join(child, values.columns[slot][round], false);
            }
        }
        Some(merged)
    }

    /// The edges that contracting has turned into loops or duplicates.
    fn spare_edges(
        &self,
        values: &Values,
        graph: &Graph,
        old_loops: &[usize],
        removed: &[usize],
    ) -> Vec<usize> {
        let [from, to] = graph.ends.map(|end| &values.columns[end]);
        let traits = graph.traits;
        let (mut seen, removed): (HashSet<_>, HashSet<usize>) =
            (HashSet::default(), removed.iter().copied().collect());
        let is_spare = |&round: &usize| {
            let a = from[round];
            let b = to[round];
            let key = if traits.directed {
                (a, b)
            } else {
                (a.min(b), a.max(b))
            };
            a == b && old_loops.binary_search(&round).is_err()
                || !traits.multi && !removed.contains(&round) && !seen.insert(key)
        };
        self.rounds(values, graph.block).filter(is_spare).collect()
    }

    /// What stays of a permutation takes the lowest of its old values, in the order that it had.
    fn compress_permutation(&self, values: &mut Values, slot: Slot, removed: &[usize]) {
        let block = values.grammar.items[slot].block;
        for run in self.rounds(values, values.grammar.blocks[block].parent) {
            let rounds = values.run(block, run);
            let column = &mut values.columns[slot];
            let lowest = column[rounds.clone()].iter().copied().sorted_unstable();
            let staying = rounds
                .filter(|round| removed.binary_search(round).is_err())
                .sorted_unstable_by_key(|&round| column[round]);
            for (round, value) in staying.zip(lowest) {
                column[round] = value;
            }
        }
    }
}

fn is_end(grammar: &Grammar, slot: Slot) -> bool {
    grammar
        .graphs
        .iter()
        .any(|graph| graph.ends.contains(&slot))
}

/// Whether the item gives a parent for each index of its block.
fn is_parent(grammar: &Grammar, slot: Slot) -> bool {
    let item = &grammar.items[slot];
    let index = grammar.blocks[item.block]
        .index
        .as_ref()
        .map(|index| index.0);
    grammar
        .graphs
        .iter()
        .any(|graph| graph.traits.parents && graph.ends[1] == slot)
        || index
            .zip(item.bounds())
            .is_some_and(|(index, bounds)| bounds.high.mentions(index))
}

fn merge(values: &mut Values, block: BlockId, removed: &[usize]) {
    for (column, item) in values.columns.iter_mut().zip(&values.grammar.items) {
        if item.block == block
            && !item.is_size
            && !column.is_empty()
            && item.format == ValueFormat::Integer
        {
            for &round in removed.iter().rev().filter(|&&round| round > 0) {
                column[round - 1] = column[round - 1].saturating_add(column[round]);
            }
        }
    }
}
