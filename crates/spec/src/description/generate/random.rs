//! The source of random values. It follows a plan, and departs from it where the rules require.

use fastrand::Rng;

use super::clash;
use super::column::Column;
use super::counts::{self, CaseSplit, FullSize};
use super::effort::{Effort, Retries, WorkAtStart};
use super::plan::{InputPlan, Size};
use super::quota::Quota;
use crate::description::error::DescriptionError;
use crate::description::model::*;
use crate::description::walk::{
    ClashCheck, Guidance, Keep, Repair, SpecInput, State, ValueBudget, ValueSource, Violation, walk,
};

/// What the cases of a full-size input share, if no cap says less.
const SHARED_VALUES: usize = 2_000_000;
pub struct RandomSource<'a> {
    pub plan: &'a InputPlan,
    max_size: Option<u64>,
    pub rng: Rng,
    size: u64,
    full_size: Option<FullSize>,
    /// Whether a count of this attempt is well below what `full_size` asks.
    falls_short: bool,
    last_count: Option<i64>,
    pub effort: Effort,
    /// By item: the loop that it is in, its values there, and what they must come to.
    pub loops: Vec<BlockId>,
    pub columns: Vec<Option<Column>>,
    pub quotas: Vec<Option<Quota>>,
    /// By item: the graph that it is an end of, and which end. By graph: its edges.
    pub ends: Vec<Option<(GraphId, usize)>>,
    pub edges: Vec<Vec<[u32; 2]>>,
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
        falls_short: false,
        effort: Effort::new(grammar),
        loops: grammar
            .items
            .iter()
            .map(|item| grammar.loop_around(item.block))
            .collect(),
        columns: grammar.items.iter().map(|_| None).collect(),
        quotas: grammar.items.iter().map(|_| None).collect(),
        ends: (0..grammar.items.len()).map(end_of).collect(),
        edges: vec![Vec::new(); grammar.graphs.len()],
    };
    let walked = walk(grammar, &mut source, keep).0;
    let is_retreat = source.falls_short || source.full_size.is_none();
    let walked = walked.map(|input| SpecInput {
        falls_short: is_retreat && matches!(plan.size, Size::Full { .. }),
        ..input
    });
    walked.map_err(|last| {
        let Violation { place, cause, .. } = source.effort.furthest.unwrap_or(*last);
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

    fn count(&mut self, slot: Slot, declared: ValueRange, span: ValueRange, state: &State) -> i64 {
        let grammar = state.grammar;
        let item = &state.grammar.items[slot];
        let failures = self.effort.costly_failures_around(grammar, item.block);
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
        let wanted = item.limited(declared, self.max_size).high;
        let is_cut =
            count == span.high && count < wanted && counts::fills_the_room(slot, count, state);
        self.falls_short |= is_cut || failures > counts::FREE_FAILURES && count < span.high;
        self.last_count = Some(count).filter(|_| !item.counts_cases);
        count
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
            None if item.is_size => self.count(slot, declared, span, state),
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
            .effort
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
        self.effort.retries[id] = Retries::default();
        if id == WHOLE {
            state.budget = self.budget();
        } else if block.is_loop() {
            for (column, &own_loop) in self.columns.iter_mut().zip(&self.loops) {
                if own_loop == id {
                    *column = None;
                }
            }
        }
        self.plan_goals(id, state)?;
        for reset in &block.resets {
            if let Reset::Graph(graph) = reset {
                self.plan_graph(*graph, state);
            }
        }
        Ok(())
    }

    #[inline]
    fn begin_round(&mut self, id: BlockId, state: &State) -> Option<WorkAtStart> {
        let start = self.effort.begin_round(id, state);
        let block = &state.grammar.blocks[id];
        // Where a round is one value, that has been searched for already.
        let has_choices = block.layout == BlockLayout::Lines
            || block.layout == BlockLayout::Spaced && block.body.len() > 1;
        has_choices.then_some(start)
    }

    fn retry(
        &mut self,
        id: BlockId,
        round_start: &mut WorkAtStart,
        violation: &mut Violation,
        state: &mut State,
    ) -> bool {
        let goes_on = self.effort.fail(id, round_start, violation, state);
        if id == WHOLE {
            if self.effort.is_size_given_up() {
                // Small inputs, where conditions are likeliest to hold, and now and then a larger one.
                let most = if self.effort.retries[WHOLE].failures % 16 == 15 {
                    1 << self.rng.u32(..14)
                } else {
                    10
                };
                self.full_size = None;
                self.size = self.rng.u64(1..=most);
            }
            self.falls_short = false;
            self.columns.fill_with(|| None);
            state.budget = self.budget();
        }
        goes_on
    }
}
