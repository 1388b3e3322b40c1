//! Meets a goal: chooses what a column's measures will be, and steers each value towards that.

use fastrand::Rng;

use crate::description::model::*;
use crate::description::walk::{LocalSearch, State};

const SWEEPS: usize = 4;

pub struct Quota {
    group: GroupId,
    cells: i64,
    span: ValueRange,
    sum: Option<i64>,
    /// Each value, and how often it is to occur.
    counts: Vec<(i64, i64)>,
    /// The least or the greatest value, each of which must occur.
    extremes: Vec<(Measure, i64)>,
    /// Whether a sum is spread over all values, rather than left to the first or the last.
    is_even: bool,
}

impl Quota {
    /// `None` if no measures were found that meet the goal.
    pub fn new(goal: &Goal, state: &mut State, rng: &mut Rng) -> Option<Quota> {
        let cells = goal.cells.integer(state).ok().filter(|&cells| cells > 0)?;
        let (low, high) = state
            .bounds(&goal.bounds)
            .ok()
            .filter(|(low, high)| low <= high)?;
        let span = ValueRange::new(low, high);
        let counted = |target: &(Slot, GoalTarget)| match &target.1 {
            GoalTarget::Count(value) => Some((target.0, value.integer(state).ok()?)),
            _ => None,
        };
        let counted: Vec<(Slot, i64)> = goal.targets.iter().filter_map(counted).collect();
        // When every value is counted, the last count is whatever the others leave.
        let rest = counted
            .last()
            .filter(|_| counted.len() as u64 > span.breadth())
            .map(|last| last.0);
        let reach = |target: &GoalTarget| match target {
            GoalTarget::Sum => {
                ValueRange::new(low.saturating_mul(cells), high.saturating_mul(cells))
            }
            GoalTarget::Count(_) => ValueRange::new(0, cells),
            GoalTarget::Gcd => ValueRange::new(1, high.max(low.saturating_neg()).max(1)),
            GoalTarget::Min | GoalTarget::Max => span,
        };
        let distance = |state: &mut State| {
            let others = counted.iter().filter(|count| Some(count.0) != rest);
            let left = cells - others.map(|count| state.known[count.0]).sum::<i64>();
            if let Some(rest) = rest {
                state.known[rest] = left;
            }
            let distances = goal
                .conditions
                .iter()
                .map(|condition| condition.distance(state).unwrap_or(1 << 100));
            (
                distances.fold(left.min(0).unsigned_abs().into(), u128::saturating_add),
                0,
            )
        };
        for (variable, target) in &goal.targets {
            let fraction = [
                0,
                u64::MAX,
                rng.u64(..),
                rng.u64(..) / span.breadth().clamp(1, 26),
            ][rng.usize(..4)];
            state.known[*variable] = reach(target).at(fraction);
        }
        // Changing one count at a time does not lead to several that are equal.
        if counted.len() > 2 && rng.bool() {
            for (variable, _) in &counted {
                state.known[*variable] = cells / (span.breadth().min(1 << 20) as i64 + 1);
            }
        }
        for (variable, target) in goal
            .targets
            .iter()
            .filter(|target| Some(target.0) != rest)
            .cycle()
            .take(SWEEPS * goal.targets.len())
        {
            let mut search = LocalSearch::new(reach(target), state.known[*variable], |value| {
                state.known[*variable] = value;
                distance(state)
            });
            if !search.nearby(1..=2) {
                search.downhill();
            }
            search.tighten();
            state.known[*variable] = search.best();
        }
        if distance(state).0 > 0 {
            return None;
        }
        let counts = counted
            .iter()
            .map(|&(variable, value)| (value, state.known[variable]))
            .collect();
        let mut quota = Quota {
            group: goal.group,
            cells,
            span,
            sum: None,
            counts,
            extremes: Vec::new(),
            is_even: rng.u8(..4) > 0,
        };
        for (variable, target) in goal.targets.iter() {
            quota.aim_at(target, state.known[*variable]);
        }
        Some(quota)
    }

    fn aim_at(&mut self, target: &GoalTarget, value: i64) {
        match target {
            GoalTarget::Sum => self.sum = Some(value),
            GoalTarget::Min => {
                self.span = self.span.within(value, i64::MAX);
                self.extremes.push((Measure::Min, value));
            }
            GoalTarget::Max => {
                self.span = self.span.within(i64::MIN, value);
                self.extremes.push((Measure::Max, value));
            }
            GoalTarget::Gcd => {
                self.span = self.span.striding(value, 0).unwrap_or(self.span);
                if self.span.fit(value) == value {
                    self.extremes.push((Measure::Gcd, value));
                }
            }
            GoalTarget::Count(_) => {}
        }
    }

    /// The next value. `draw` gives what the column's shape would have within a span.
    pub fn value(
        &self,
        span: ValueRange,
        state: &State,
        rng: &mut Rng,
        draw: impl FnOnce(ValueRange, &mut Rng) -> i64,
    ) -> i64 {
        let left = (self.cells - state.measure(Measure::Len, self.group) as i64).max(1);
        let owed = self
            .counts
            .iter()
            .map(|&(value, count)| (value, count - state.count(self.group, value)));
        let missing = self.extremes.iter().filter(|&&(measure, value)| {
            left == self.cells || state.measure(measure, self.group) != value.into()
        });
        // Each position is as likely as any other to be one of those that are owed.
        let mut ticket = rng.i64(0..left);
        for (value, times) in owed.chain(missing.map(|extreme| (extreme.1, 1))) {
            ticket -= times.max(0);
            if ticket < 0 {
                return value;
            }
        }
        let mut span = if span.step == 1 {
            self.span.within(span.low, span.high)
        } else {
            span
        };
        if let Some(sum) = self.sum {
            let sum = i128::from(sum) - state.measure(Measure::Sum, self.group);
            let others = i128::from(left - 1);
            let within = |span: ValueRange, low: i128, high: i128| {
                let [low, high] =
                    [low, high].map(|end| end.clamp(span.low.into(), span.high.into()) as i64);
                span.within(low, high)
            };
            let low = i128::from(self.span.low);
            let high = i128::from(self.span.high);
            let mean = sum.div_euclid(others + 1);
            span = within(span, sum - others * high, sum - others * low);
            if self.is_even {
                let reach = (mean - low).min(high - mean)
                    + i128::from(rng.i64(0..left) < sum.rem_euclid(others + 1) as i64);
                span = within(span, mean - reach, mean + reach);
            }
        }
        let drawn = draw(span, rng);
        let upwards =
            (0..=self.counts.len() as i64).map(|steps| drawn.saturating_add(steps * span.step));
        let downwards =
            (1..=self.counts.len() as i64).map(|steps| drawn.saturating_sub(steps * span.step));
        let is_free = |&value: &i64| {
            span.fit(value) == value && self.counts.iter().all(|count| count.0 != value)
        };
        upwards.chain(downwards).find(is_free).unwrap_or(drawn)
    }
}
