//! Answers what expressions and domains ask about the input so far.

use std::sync::Arc;

use num_bigint::BigInt;

use super::collection::Summary;
use super::lists::UNKNOWN;
use super::state::State;
use super::violation::Cause;
use crate::description::model::*;

/// The steps that one input may take in all.
pub const MAX_WORK: u64 = 1_000_000_000;

impl Environment for State<'_> {
    #[inline]
    fn value(&self, slot: Slot) -> Result<i128, Undefined> {
        match self.known[slot] {
            UNKNOWN if self.has_skipped => Err(Undefined::Unknown),
            value => Ok(value.into()),
        }
    }

    fn look_up(&self, node: &Expr) -> Result<i128, Undefined> {
        self.spend(2);
        match node {
            Expr::Measure(..) | Expr::Count(..) | Expr::Element(..) if self.has_skipped => {
                Err(Undefined::Unknown)
            }
            Expr::Measure(measure, group) => Ok(self.measure(*measure, *group)),
            Expr::Count(group, value) => {
                let Ok(value) = i64::try_from(value.value(self)?) else {
                    return Ok(0);
                };
                Ok(
                    (self.count(*group, value) + i64::from(self.pending_in(*group) == Some(value)))
                        .into(),
                )
            }
            Expr::Element(group, indices) => self.element(*group, indices).map(i128::from),
            Expr::Call(Function::Index, parts)
                if self.cells_read.is_none() && !self.has_skipped =>
            {
                self.number_at(node, &parts[0], &parts[1])
            }
            Expr::Room(room) => Ok(self.room(*room)),
            _ => self.datum_as_number(node),
        }
    }

    fn long(&self, long: LongId) -> Result<BigInt, Undefined> {
        if self.has_skipped {
            return Err(Undefined::Unknown);
        }
        self.longs[long].value(self)
    }

    fn is_of_output(&self) -> bool {
        self.input.is_some()
    }

    fn number(&self, digits: &Expr, base: &Expr) -> Result<BigInt, Undefined> {
        self.spelled_number(digits, base)
    }

    #[inline]
    fn charge(&self, steps: u64) -> Result<(), Undefined> {
        self.spend(steps);
        (self.work.get() <= self.work_limit.get())
            .then_some(())
            .ok_or(Undefined::TooMuchWork)
    }
}

pub fn letter(item: &Item, value: i64) -> Option<u8> {
    match &item.format {
        ValueFormat::Letter(letters) => letters.get(value as usize).copied(),
        _ => None,
    }
}

impl State<'_> {
    pub(super) fn pending_in(&self, group: GroupId) -> Option<i64> {
        let pending = self
            .pending
            .filter(|slot| self.grammar.groups[group].fed_by.contains(slot));
        pending.map(|slot| self.known[slot])
    }

    pub fn count(&self, group: GroupId, value: i64) -> i64 {
        self.collections[group]
            .counts
            .get(&value)
            .copied()
            .unwrap_or(0)
    }

    pub fn measure(&self, measure: Measure, id: GroupId) -> i128 {
        let group = &self.grammar.groups[id];
        let collection = &self.collections[id];
        let mut summary = collection.summary;
        // A set loses members, which a running summary cannot follow.
        if group.tuple.is_some() && !matches!(measure, Measure::Len | Measure::Sum) {
            let values = || collection.members.keys().map(|member| member[0]);
            let all = if measure == Measure::Gcd {
                collection.members.len()
            } else {
                0
            };
            self.spend(all as u64);
            let min = values().next().unwrap_or(0);
            let max = values().next_back().unwrap_or(0);
            summary = Summary {
                min,
                max,
                gcd: values().take(all).fold(0, gcd),
                ..summary
            };
        }
        if let Some((value, slot)) = self.pending_in(id).zip(self.pending) {
            summary = summary.with(group, value, letter(&self.grammar.items[slot], value));
        }
        match measure {
            Measure::Len => summary.len.into(),
            Measure::Sum => summary.sum,
            Measure::Min => summary.min.into(),
            Measure::Max => summary.max.into(),
            Measure::Gcd => summary.gcd.into(),
            Measure::Fingerprint => summary.fingerprint,
        }
    }

    fn element(&self, id: GroupId, indices: &[Expr]) -> Result<i64, Undefined> {
        let dimensions = &self.grammar.groups[id].dimensions;
        let collection = &self.collections[id];
        let is_open = self.frames[dimensions[0]].is_open;
        let (off_edge, ahead) = if is_open {
            (Undefined::NoNeighbour, Undefined::Unknown)
        } else {
            (Undefined::OUTSIDE, Undefined::OUTSIDE)
        };
        let offset = |at: usize| {
            let offset = indices[at]
                .integer(self)?
                .saturating_sub(self.frames[dimensions[at]].first);
            usize::try_from(offset).map_err(|_| off_edge)
        };
        let mut position = offset(indices.len() - 1)?;
        if indices.len() == 2 {
            let row = offset(0)?;
            let index =
                |at: usize, offset: usize| self.frames[dimensions[at]].first + offset as i64;
            self.note_read(|| [[index(0, row) as i32, index(1, position) as i32]]);
            position = position.saturating_add(*collection.row_starts.get(row).ok_or(ahead)?);
            if collection
                .row_starts
                .get(row + 1)
                .is_some_and(|&end| position >= end)
            {
                return Err(off_edge);
            }
        }
        let pending = || {
            self.pending_in(id)
                .filter(|_| position == collection.elements.len())
        };
        collection
            .elements
            .get(position)
            .or_else(pending)
            .ok_or(ahead)
    }

    fn room(&self, room: Room) -> i128 {
        let turns = self.turns.max(1) as i128;
        let budget = self.budget;
        match room {
            Room::Cap(id) => {
                let cap = &self.grammar.caps[id];
                let total = self.totals[id];
                let left = cap.limit.saturating_sub(total);
                if budget.is_even {
                    left / turns
                } else {
                    left.saturating_sub(cap.terms.low.saturating_mul(turns - 1))
                }
            }
            Room::Values => {
                let is_in_loop = self
                    .frames
                    .iter()
                    .skip(1)
                    .any(|frame| frame.is_open && frame.count > 1);
                let left_of = |values: usize| values as i128 - self.values as i128 - 1;
                if !is_in_loop {
                    left_of(budget.most_values)
                } else if budget.is_even || self.values >= budget.shared_values {
                    left_of(budget.shared_values) / turns
                } else {
                    // Each later round keeps room for a few values.
                    left_of(budget.most_values) - 8 * turns
                }
            }
        }
    }

    pub fn bounds(&self, bounds: &Bounds) -> Result<(i64, i64), Undefined> {
        Ok((bounds.low.integer(self)?, bounds.high.integer(self)?))
    }

    /// The least range that holds all that the item may be now. Fails if that is nothing.
    #[inline]
    pub(super) fn span(&mut self, slot: Slot) -> Result<ValueRange, Cause> {
        match &self.grammar.items[slot].domain {
            Domain::Range(bounds) => match self.bounds(bounds)? {
                (low, high) if low <= high => Ok(ValueRange::new(low, high)),
                (low, high) => Err(format!("the range {low}..{high} is empty").into()),
            },
            Domain::Digit(long) => Ok(self.longs[*long].next_span()),
            Domain::LongLength(long) => {
                let bounds = [self.decimal(*long, 0)?, self.decimal(*long, 1)?];
                Ok(self.longs[*long].bound_by(bounds)?)
            }
            Domain::Union(_) | Domain::Member(..) => {
                let lowest = self.next_allowed(slot, i64::MIN, StepDirection::Up);
                let highest = self.next_allowed(slot, i64::MAX, StepDirection::Down);
                match (lowest, highest) {
                    (Some(low), Some(high)) => Ok(ValueRange::new(low, high)),
                    _ => Err("there is nothing to choose from".into()),
                }
            }
        }
    }

    fn decimal(&self, long: LongId, end: usize) -> Result<Arc<str>, Undefined> {
        let long = &self.grammar.longs[long];
        Ok(match (&long.constants[end], &long.bounds[end]) {
            (Some(constant), _) => constant.clone(),
            (_, Expr::Long(earlier)) => self.longs[*earlier].text.as_str().into(),
            (_, bound) => {
                let number = bound.long_value(self)?;
                self.charge(number.bits() / 64 * (number.bits() / 64).isqrt() / 2)?;
                number.to_string().into()
            }
        })
    }

    /// The nearest value from `from` up or down that is in no gap of the item's domain.
    #[inline]
    pub fn next_allowed(&self, slot: Slot, from: i64, direction: StepDirection) -> Option<i64> {
        match &self.grammar.items[slot].domain {
            Domain::Union(ranges) => {
                self.spend(ranges.len() as u64);
                let spans = ranges
                    .iter()
                    .filter_map(|range| self.bounds(range).ok().filter(|(low, high)| low <= high));
                let spans = spans.map(|(low, high)| ValueRange::new(low, high));
                match direction {
                    StepDirection::Up => spans.filter_map(|span| span.at_or_above(from)).min(),
                    StepDirection::Down => spans.filter_map(|span| span.at_or_below(from)).max(),
                }
            }
            Domain::Member(set, before) => {
                self.spend(4);
                self.collections[*set].next_value(
                    &self.tuple(before)[..before.len()],
                    from,
                    direction,
                )
            }
            _ => Some(from),
        }
    }
}
