//! The source of random values. It follows a plan, and departs from it where the rules require.

use fastrand::Rng;

use super::clash;
use super::column::Column;
use super::counts::{self, CaseSplit, FullSize};
use super::distribution::{ColumnContext, Distribution};
use super::edges::GraphRequest;
use super::plan::{InputPlan, Size, has_comparable_lists};
use super::quota::Quota;
use super::seed::Seed;
use super::shape::ColumnShape;
use crate::description::error::DescriptionError;
use crate::description::model::*;
use crate::description::walk::{
    ClashCheck, Guidance, Keep, Repair, SpecInput, State, ValueBudget, ValueSource, Violation, walk,
};

/// Limits on the steps of failed rounds: within one attempt at the whole input, before falling back
/// to small inputs, and before the description is reported as impossible.
const WASTE_PER_ATTEMPT: u64 = 8_000_000;
const WASTE_WHILE_LARGE: u64 = 16_000_000;
const WASTE_WHILE_SMALL: u64 = 14_000_000;
/// What a failure costs beyond the steps that led to it.
const FAILURE_COST: u64 = 30;
/// A longer column is not drawn in the mere hope that it will meet its goal.
const COSTLY_COLUMN: i64 = 1_000_000;
const TRIES_PER_ROUND: u32 = 200;
/// The pressure of one costly failure, and the steps that make a unit of it.
const FULL_PRESSURE: u32 = 30;
const STEPS_PER_PRESSURE: u64 = 20_000;
/// After this many costly attempts at the whole input, the plan's size is given up.
const ATTEMPTS_AT_FULL_SIZE: u32 = 8;
const ATTEMPTS: u32 = 20_000;
/// What the cases of a full-size input share, if no cap says less.
const SHARED_VALUES: usize = 2_000_000;
/// Used in place of a planned shape that keeps failing.
const FALLBACKS: [Distribution; 5] = [
    Distribution::Uniform,
    Distribution::Uniform,
    Distribution::Mixed,
    Distribution::Tiny,
    Distribution::Edges,
];

/// The failed rounds in the current run of one block.
#[derive(Clone, Copy, Default)]
struct Retries {
    /// Of the present round, and of all so far.
    failures: u32,
    all_failures: usize,
    /// Grows with the cost of the present round's failures, and lowers its counts.
    pressure: u32,
}

struct RandomSource<'a> {
    plan: &'a InputPlan,
    max_size: Option<u64>,
    rng: Rng,
    size: u64,
    full_size: Option<FullSize>,
    last_count: Option<i64>,
    /// By block.
    retries: Vec<Retries>,
    /// By item: the loop that it is in, its values there, and what they must come to.
    loops: Vec<BlockId>,
    columns: Vec<Option<Column>>,
    quotas: Vec<Option<Quota>>,
    /// By item: the graph that it is an end of, and which end. By graph: its edges.
    ends: Vec<Option<(GraphId, usize)>>,
    edges: Vec<Vec<[u32; 2]>>,
    waste: u64,
    waste_before_attempt: u64,
    /// Known once the plan's size has been given up.
    waste_before_small: Option<u64>,
    furthest: Option<Violation>,
}

/// The work and the waste when a round was last started.
pub struct WorkAtStart {
    work: u64,
    waste: u64,
}

pub fn generate(
    grammar: &Grammar,
    plan: &InputPlan,
    max_size: Option<u64>,
    keep: Keep,
) -> Result<SpecInput, DescriptionError> {
    let (Size::UpTo(size) | Size::Full { ceiling: size, .. }) = plan.size;
    let end_of = |slot| {
        (0..)
            .zip(&grammar.graphs)
            .find_map(|(id, graph)| Some((id, graph.ends.iter().position(|&end| end == slot)?)))
    };
    let mut source = RandomSource {
        plan,
        max_size,
        rng: Rng::with_seed(plan.seed),
        size,
        full_size: plan.full_size(grammar),
        last_count: None,
        retries: vec![Retries::default(); grammar.blocks.len()],
        loops: grammar
            .items
            .iter()
            .map(|item| grammar.loop_around(item.block))
            .collect(),
        columns: grammar.items.iter().map(|_| None).collect(),
        quotas: grammar.items.iter().map(|_| None).collect(),
        ends: (0..grammar.items.len()).map(end_of).collect(),
        edges: vec![Vec::new(); grammar.graphs.len()],
        waste: 0,
        waste_before_attempt: 0,
        waste_before_small: None,
        furthest: None,
    };
    walk(grammar, &mut source, keep).0.map_err(|last| {
        let Violation { place, cause, .. } = source.furthest.unwrap_or(*last);
        let fix = "check that some input can satisfy it; if few do, narrow the ranges before it";
        DescriptionError::new(
            place,
            format!("no input was found that satisfies this line: {cause}"),
            fix,
        )
    })
}

impl RandomSource<'_> {
    fn budget(&self) -> ValueBudget {
        let size = self.size.min(MAX_VALUES as u64) as usize;
        let (shared_values, most_values) = match self.full_size {
            Some(_) if size == MAX_VALUES => (SHARED_VALUES, MAX_VALUES),
            // Nested counts of this size would cost far more than one array of it.
            _ => {
                let values = (2 * size * size)
                    .clamp(1000, 60_000)
                    .max(8 * size)
                    .min(MAX_VALUES);
                (values, values)
            }
        };
        let is_even = self
            .full_size
            .is_none_or(|full_size| full_size.cases == CaseSplit::Even);
        ValueBudget {
            is_even,
            shared_values,
            most_values,
        }
    }

    /// The most failures of any round that `block` is part of.
    fn failures_around(&self, grammar: &Grammar, block: BlockId) -> u32 {
        grammar
            .outwards(block)
            .map(|block| self.retries[block].failures)
            .max()
            .unwrap_or(0)
    }

    fn count(&mut self, slot: Slot, span: ValueRange, state: &State) -> i64 {
        let grammar = state.grammar;
        let item = &state.grammar.items[slot];
        let pressure = grammar
            .outwards(item.block)
            .map(|block| self.retries[block].pressure)
            .max();
        let failures = pressure.unwrap_or(0).div_ceil(FULL_PRESSURE);
        let size = self.plan.size_for(grammar, slot, self.size);
        let repeated = self.last_count.filter(|&last| {
            failures == 0 && span.fit(last) == last && self.plan.shapes[slot].is_copy
        });
        let count = match self.full_size {
            Some(full_size) if failures < 40 => full_size.count(
                grammar,
                slot,
                item.limited(span, Some(size)),
                failures,
                &mut self.rng,
            ),
            Some(_) => counts::ordinary(span, 10, &mut self.rng),
            None => repeated
                .filter(|_| self.rng.u8(..4) > 0)
                .unwrap_or_else(|| counts::ordinary(span, size, &mut self.rng)),
        };
        self.last_count = Some(count).filter(|_| !item.counts_cases);
        count
    }

    #[inline]
    fn planned_end(&self, slot: Slot, span: ValueRange, state: &State) -> Option<i64> {
        let (graph, end) = self.ends[slot]?;
        let block = state.grammar.graphs[graph].block;
        let (first, vertices) = state.vertices(graph);
        let vertex = self.edges[graph]
            .get(state.frames[block].round)
            .filter(|_| self.retries[block].failures < 2)?[end];
        // A root's parent is whatever lies outside the column.
        let value = if vertex as usize == vertices && span.low < first {
            first - 1
        } else {
            first + i64::from(vertex)
        };
        (span.fit(value) == value).then_some(value)
    }

    #[inline]
    fn column_value(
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
        let retry_state = self.retries[block];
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
            let is_retried = state
                .grammar
                .outwards(block)
                .any(|outer| self.retries[outer].failures > 1);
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

    fn plan_graph(&mut self, id: GraphId, state: &State) {
        let grammar = state.grammar;
        let (first, vertices) = state.vertices(id);
        let graph = &grammar.graphs[id];
        let mut graph_shape = self.plan.graph_shapes[id];
        if self.failures_around(grammar, graph.block) > 1 {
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

    /// After the whole has failed: small inputs, where conditions are likeliest to hold, and now and
    /// then a larger one.
    fn restart(&mut self, attempt: u32, state: &mut State) {
        if self.retries[WHOLE].pressure >= ATTEMPTS_AT_FULL_SIZE * FULL_PRESSURE
            || self.waste > WASTE_WHILE_LARGE
        {
            let most = if attempt % 16 == 15 {
                1 << self.rng.u32(..14)
            } else {
                10
            };
            self.full_size = None;
            self.size = self.rng.u64(1..=most);
            self.waste_before_small.get_or_insert(self.waste);
        }
        self.waste_before_attempt = self.waste;
        self.columns.fill_with(|| None);
        state.budget = self.budget();
    }
}

impl ValueSource for RandomSource<'_> {
    type RoundStart = WorkAtStart;

    #[inline]
    fn value(
        &mut self,
        slot: Slot,
        declared: ValueRange,
        state: &mut State,
    ) -> Result<i64, String> {
        let item = &state.grammar.items[slot];
        let span = item.limited(state.narrowed(slot, declared, Guidance::All), self.max_size);
        let wanted = match self.planned_end(slot, span, state) {
            Some(end) => end,
            None if item.is_size => self.count(slot, span, state),
            None => self.column_value(slot, declared, span, state),
        };
        let keeps_close = item.is_size && self.full_size.is_some() || item.order.is_some();
        let repair = if keeps_close {
            Repair::Nearest(Guidance::All)
        } else {
            Repair::AtRandom(&mut self.rng)
        };
        Ok(state.repair(slot, span, wanted, repair))
    }

    fn fill(
        &mut self,
        slot: Slot,
        span: ValueRange,
        state: &mut State,
        values: &mut [i64],
    ) -> Result<(), String> {
        let Some(column) = &self.columns[slot] else {
            return self.fill_one_by_one(slot, span, state, values);
        };
        if column.is_uniformly_random() {
            values.fill_with(|| span.at(self.rng.u64(..)));
            return Ok(());
        }
        let first = state.frames[self.loops[slot]].round;
        for (round, value) in (first..).zip(values) {
            *value = column.value(round, span, &self.plan.constants, &mut self.rng);
        }
        Ok(())
    }

    fn fill_rows(
        &mut self,
        columns: &[(Slot, ValueRange)],
        state: &State,
        cells: &mut [i64],
    ) -> bool {
        let first = state.frames[self.loops[columns[0].0]].round;
        columns.iter().enumerate().all(|(at, &(slot, span))| {
            let column = (first..).zip(cells[at..].iter_mut().step_by(columns.len()));
            match (self.ends[slot], &self.columns[slot]) {
                (Some((graph, end)), _)
                    if self.edges[graph].len() == state.frames[self.loops[slot]].count =>
                {
                    let edges = &self.edges[graph];
                    let lowest = state.vertices(graph).0;
                    for (round, cell) in column {
                        *cell = lowest + i64::from(edges[round][end]);
                    }
                }
                (None, Some(own)) => column.for_each(|(round, cell)| {
                    *cell = own.value(round, span, &self.plan.constants, &mut self.rng)
                }),
                _ => return false,
            }
            true
        })
    }

    fn clash_check(&mut self, id: BlockId, state: &State) -> ClashCheck {
        let has_failed = self
            .retries
            .iter()
            .any(|retry_state| retry_state.failures > 0);
        if !has_failed && clash::is_unlikely(self.plan, id, state) {
            ClashCheck::AtEnd
        } else {
            ClashCheck::EachValue
        }
    }

    fn enter(&mut self, id: BlockId, state: &mut State) -> Result<(), String> {
        let block = &state.grammar.blocks[id];
        self.retries[id] = Retries::default();
        if id == WHOLE {
            state.budget = self.budget();
        } else if block.layout != BlockLayout::Conditional {
            for (column, &own_loop) in self.columns.iter_mut().zip(&self.loops) {
                if own_loop == id {
                    *column = None;
                }
            }
        }
        for goal in &block.goals {
            // A shape often meets a loose goal by itself, and is then better left whole.
            let is_loose = goal
                .conditions
                .iter()
                .all(|condition| !matches!(condition, Expr::Binary(Op::Eq, _)));
            let cells = goal.cells.integer(state).ok();
            let is_left_to_chance = is_loose
                && cells.is_some_and(|cells| cells <= COSTLY_COLUMN)
                && self.failures_around(state.grammar, id) == 0
                && self.rng.bool();
            if is_left_to_chance {
                self.quotas[goal.item] = None;
                continue;
            }
            self.quotas[goal.item] = Quota::new(goal, state, &mut self.rng);
            if self.quotas[goal.item].is_none() && cells > Some(COSTLY_COLUMN) {
                return Err("no sum or counts were found that meet the conditions on it".to_owned());
            }
        }
        for reset in &block.resets {
            if let Reset::Graph(graph) = reset {
                self.plan_graph(*graph, state);
            }
        }
        Ok(())
    }

    #[inline]
    fn begin_round(&mut self, id: BlockId, state: &State) -> Option<WorkAtStart> {
        (self.retries[id].failures, self.retries[id].pressure) = (0, 0);
        let block = &state.grammar.blocks[id];
        // Where a round is one value, that has been searched for already.
        let has_choices = block.layout == BlockLayout::Lines
            || block.layout == BlockLayout::Spaced && block.body.len() > 1;
        has_choices.then(|| WorkAtStart {
            work: state.work.get(),
            waste: self.waste,
        })
    }

    fn retry(
        &mut self,
        id: BlockId,
        round_start: &mut WorkAtStart,
        violation: &mut Violation,
        state: &mut State,
    ) -> bool {
        // What inner rounds have wasted is part of this one's work.
        state.spend(FAILURE_COST);
        let cost = state.work.get() - round_start.work;
        self.waste = round_start.waste + cost;
        *round_start = WorkAtStart {
            work: state.work.get(),
            waste: self.waste,
        };
        let retry_state = &mut self.retries[id];
        retry_state.failures += 1;
        retry_state.all_failures += 1;
        let least = if id == WHOLE { 1 } else { 6 };
        retry_state.pressure +=
            (cost / STEPS_PER_PRESSURE).clamp(least, FULL_PRESSURE.into()) as u32;
        let failures = retry_state.failures;
        if id != WHOLE {
            return failures < TRIES_PER_ROUND
                && self.waste - self.waste_before_attempt < WASTE_PER_ATTEMPT;
        }
        if self
            .furthest
            .as_ref()
            .is_none_or(|furthest| furthest.place.line < violation.place.line)
        {
            self.furthest = Some(violation.clone());
        }
        self.restart(failures, state);
        // However much the large inputs have wasted, the small ones get their turn.
        let on_small = self.waste - self.waste_before_small.unwrap_or(self.waste);
        failures < ATTEMPTS && on_small < WASTE_WHILE_SMALL
    }
}
