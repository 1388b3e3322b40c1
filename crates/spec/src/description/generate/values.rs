//! The values that are no counts: each follows the shape of its column, or the edges of its graph.

use fastrand::Rng;

use super::column::Column;
use super::distribution::{ColumnContext, Distribution};
use super::edges::GraphRequest;
use super::plan::{InputPlan, has_comparable_lists};
use super::quota::Quota;
use super::random::RandomSource;
use super::seed::Seed;
use super::shape::ColumnShape;
use crate::description::model::*;
use crate::description::walk::{Guidance, State};

/// A longer column is not drawn in the mere hope that it will meet its goal.
const COSTLY_COLUMN: i64 = 1_000_000;
/// The same, where the goal is an equation.
const HOPELESS_COLUMN: i64 = 1000;
/// Used in place of a planned shape that keeps failing.
const FALLBACKS: [Distribution; 5] = [
    Distribution::Uniform,
    Distribution::Uniform,
    Distribution::Mixed,
    Distribution::Tiny,
    Distribution::Edges,
];

impl RandomSource<'_> {
    #[inline]
    pub fn planned_end(&self, slot: Slot, span: ValueRange, state: &State) -> Option<i64> {
        let (graph, end) = self.ends[slot]?;
        let block = state.grammar.graphs[graph].block;
        let (first, vertices) = state.vertices(graph);
        let vertex = self.edges[graph]
            .get(state.frames[block].round)
            .filter(|_| self.effort.retries[block].failures < 2)?[end];
        // A root's parent is whatever lies outside the column.
        let value = if vertex as usize == vertices && span.low < first {
            first - 1
        } else {
            first + i64::from(vertex)
        };
        (span.fit(value) == value).then_some(value)
    }

    #[inline]
    pub fn column_value(
        &mut self,
        slot: Slot,
        declared: ValueRange,
        mut span: ValueRange,
        state: &State,
    ) -> i64 {
        let item = &state.grammar.items[slot];
        let block = self.loops[slot];
        let rng = &mut self.rng;
        let frame = state.frames[block];
        let retry_state = self.effort.retries[block];
        let constants = &self.plan.constants;
        if let Domain::Union(ranges) = &item.domain
            && let Ok((low, high)) = state.bounds(&ranges[rng.usize(..ranges.len())])
            && item.order.is_none()
            && !item.is_distinct
        {
            span = span.within(low, high);
        }
        // A shape that keeps failing is of no use for the rest of this run.
        if retry_state.failures > 0 || retry_state.all_failures > 16 + frame.round / 4 {
            let distribution = if retry_state.failures < 2 {
                Distribution::Uniform
            } else {
                [
                    Distribution::Uniform,
                    Distribution::Mixed,
                    Distribution::Tiny,
                ][rng.usize(..3)]
            };
            if item.order.is_none() || retry_state.failures > 1 {
                let fraction = rng.u64(..);
                let seed = Seed(rng.u64(..));
                return distribution.value(
                    span,
                    fraction,
                    ColumnContext {
                        seed,
                        size: 4,
                        constants,
                    },
                );
            }
        }
        if self.columns[slot].is_none() {
            let is_retried = self.effort.failures_around(state.grammar, block) > 1;
            let fallback = FALLBACKS[rng.usize(..FALLBACKS.len())];
            let mut shape = if is_retried {
                ColumnShape::plain(fallback)
            } else {
                self.plan.shapes[slot]
            };
            if shape.is_copy && has_comparable_lists(state.grammar) {
                // Each row is a copy of the same row of the other list, and unlike its own neighbours.
                let outer = state
                    .grammar
                    .loop_around(state.grammar.blocks[block].parent);
                shape.seed.0 ^= shape.seed.nth(state.frames[outer].round as u64) >> 32;
            }
            self.columns[slot] = Some(Column::new(item, slot, shape, frame.count, rng));
        }
        let Some(column) = &self.columns[slot] else {
            return span.low;
        };
        let draw =
            |span: ValueRange, rng: &mut Rng| column.value(frame.round, span, constants, rng);
        match (&self.quotas[slot], item.order) {
            (Some(quota), None) => quota.value(span, state, rng, draw),
            // The order narrows the span with each value, and the shape must not follow it.
            (_, Some(_)) => draw(state.hinted(slot, declared, Guidance::All), rng),
            _ => draw(span, rng),
        }
    }

    pub fn plan_graph(&mut self, id: GraphId, state: &State) {
        let grammar = state.grammar;
        let (first, vertices) = state.vertices(id);
        let graph = &grammar.graphs[id];
        let mut graph_shape = self.plan.graph_shapes[id];
        if self.effort.failures_around(grammar, graph.block) > 1 {
            graph_shape =
                InputPlan::draw(grammar, self.rng.u64(..), 0, self.plan.size).graph_shapes[id];
        }
        let number = |vertex: i64| {
            vertex
                .saturating_sub(first)
                .clamp(0, vertices.saturating_sub(1) as i64) as u32
        };
        let reach = state
            .reach(id)
            .ok()
            .flatten()
            .map(|(start, end)| (number(start), end.map(number)));
        let edges = state.frames[graph.block].count;
        state.spend(edges as u64 + vertices.min(1 << 16) as u64 / 8);
        self.edges[id] = match (edges, graph.traits.parents) {
            (0, _) => Vec::new(),
            (_, true) => graph_shape.parents(edges, &mut self.rng),
            (_, false) => graph_shape.edges(
                GraphRequest {
                    grammar,
                    graph,
                    vertices,
                    edges,
                    reach,
                },
                &mut self.rng,
            ),
        };
    }

    /// Chooses the sums and counts that the columns of a block are to come to.
    pub fn plan_goals(&mut self, id: BlockId, state: &mut State) -> Result<(), String> {
        for goal in &state.grammar.blocks[id].goals {
            // A shape often meets a loose goal by itself, and is then better left whole.
            let is_loose = goal
                .conditions
                .iter()
                .all(|condition| !matches!(condition, Expr::Binary(Op::Eq, _)));
            let cells = goal.cells.integer(state).ok();
            let is_left_to_chance = is_loose
                && cells.is_some_and(|cells| cells <= COSTLY_COLUMN)
                && self.effort.failures_around(state.grammar, id) == 0
                && self.rng.bool();
            if is_left_to_chance {
                self.quotas[goal.item] = None;
                continue;
            }
            self.quotas[goal.item] = Quota::new(goal, state, &mut self.rng);
            if self.quotas[goal.item].is_none()
                && cells
                    > Some(if is_loose {
                        COSTLY_COLUMN
                    } else {
                        HOPELESS_COLUMN
                    })
            {
                return Err("no sum or counts were found that meet the conditions on it".to_owned());
            }
        }
        Ok(())
    }
}
