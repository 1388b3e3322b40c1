//! The edits that may make an input simpler, in passes of one kind each.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::cut::{Cut, CutMode, referrers};
use super::edit::{Mapping, ShrinkEdit, ValueRef, is_plain, origin};
use crate::description::model::*;
use crate::description::walk::{SpecInput, Values};
use crate::numbers::reductions;

/// The values that one level of one pass may cost, over all its trials.
const LEVEL_COST: u64 = 1_500_000;
/// A column with more values than this is only edited in bulk.
pub const LONG_COLUMN: usize = 2000;
const FEW_VALUES: usize = 12;

/// How far to go, by what a trial costs.
#[derive(Clone, Copy)]
pub struct ShrinkEffort {
    /// How many trials may go to stepping through numbers one by one.
    pub sweep: usize,
    /// Whether a large input is only cut down roughly, as when each failure takes seconds.
    pub is_coarse: bool,
}

/// Edits that are tried in turn, and from the first again when one is kept.
pub type Batches<'a> = Box<dyn Iterator<Item = Vec<ShrinkEdit>> + Send + 'a>;

pub struct InputShrinker<'a> {
    pub(super) input: &'a SpecInput,
    pub(super) values: Values<'a>,
    pub(super) effort: ShrinkEffort,
}

/// Values between `origin` and `value`, the nearest to the origin first.
fn nearer(value: i64, origin: i64) -> impl Iterator<Item = i64> + Send {
    let mirrored = value.checked_neg().filter(|&positive| positive > 0);
    let closer = reductions(value.abs_diff(origin), 0).into_iter();
    closer
        .map(move |distance| {
            if value < origin {
                origin.saturating_sub_unsigned(distance)
            } else {
                origin.saturating_add_unsigned(distance)
            }
        })
        .chain(mirrored)
}

/// Lower numbers that share something with `value`: a divisor, a remainder, some digits.
fn related_values(value: i64) -> impl Iterator<Item = i64> + Send {
    let magnitude = value.unsigned_abs();
    let units = [10u64, 2].into_iter().flat_map(move |base| {
        std::iter::successors(Some(base), move |unit| unit.checked_mul(base))
            .take_while(move |&unit| unit <= magnitude)
    });
    let by_digits = units.flat_map(move |unit| {
        [
            magnitude % unit,
            magnitude / unit,
            magnitude - magnitude % unit,
            magnitude - unit,
        ]
    });
    let all = chain(divisors(magnitude).into_iter().take(40), by_digits)
        .filter(|&lower| lower < magnitude);
    all.sorted_unstable()
        .dedup()
        .map(move |lower| lower as i64 * value.signum())
}

impl<'a> InputShrinker<'a> {
    /// How many trials one level of a pass can afford.
    fn affordable(&self) -> usize {
        (LEVEL_COST / self.input.weight.max(1)).max(6) as usize
    }

    /// As many of the stretches of `length` within `all` as are affordable, from the end back.
    fn pieces(
        &self,
        all: usize,
        length: usize,
    ) -> impl Iterator<Item = Range<usize>> + Send + use<> {
        let count = all.div_ceil(length);
        let affordable = self.affordable();
        let spread = (0..count.min(affordable))
            .map(move |nth| nth * (count - 1) / (count.min(affordable) - 1).max(1));
        spread.map(move |nth| all.saturating_sub((nth + 1) * length)..all - nth * length)
    }

    fn item(&self, slot: Slot) -> &'a Item {
        &self.values.grammar.items[slot]
    }

    fn plain_slots(&self) -> impl Iterator<Item = Slot> + Send {
        self.values
            .slots()
            .filter(|&slot| is_plain(self.item(slot)))
    }

    /// Those of short columns that are not yet the simplest, with their values.
    fn cells(&self) -> impl Iterator<Item = (ValueRef, i64)> + Send {
        let short = self
            .values
            .slots()
            .filter(|&slot| self.values.columns[slot].len() <= self.affordable().min(LONG_COLUMN));
        let cells = short.flat_map(|slot| {
            (0..)
                .zip(&self.values.columns[slot])
                .map(move |(round, &value)| ((slot, round), value))
        });
        cells.filter(|&((slot, _), value)| value != origin(self.item(slot)))
    }

    pub(super) fn cuts(&self) -> Batches<'_> {
        let grammar = self.values.grammar;
        let has_state = grammar.groups.iter().any(|group| group.tuple.is_some())
            || grammar
                .items
                .iter()
                .any(|item| item.role == ItemRole::Variable);
        let counts = self
            .values
            .slots()
            .filter(|&slot| self.item(slot).is_size)
            .flat_map(move |count| {
                let modes: &[CutMode] = match (referrers(grammar, count).is_empty(), has_state) {
                    (false, _) => &[CutMode::Contract, CutMode::Drop, CutMode::Clamp],
                    (true, true) => &[CutMode::Drop, CutMode::Clamp],
                    (true, false) => &[CutMode::Clamp],
                };
                let column = &self.values.columns[count];
                let largest =
                    (0..column.len()).k_largest_by_key(self.affordable(), |&round| column[round]);
                largest
                    .sorted_unstable()
                    .map(move |round| (count, round, modes))
            });
        // Levels are numbered from the top bit down, so that they keep their numbers as counts fall.
        let levels = (0..=32).rev().cartesian_product(counts.collect_vec());
        Box::new(levels.map(move |(bit, (count, round, modes)): (u32, _)| {
            let value = self.values.columns[count][round]
                .unsigned_abs()
                .min(1 << 32) as usize;
            let spare = value.saturating_sub(origin(self.item(count)).unsigned_abs() as usize);
            let pieces = match 1usize.checked_shl(bit).filter(|&length| length <= spare) {
                // All that can go: one failing case of many is often the first or the last.
                None if bit == 32 && spare > 0 => vec![value - spare..value, 0..spare],
                Some(length) if !self.effort.is_coarse || length * 5 > value || value < 20 => {
                    self.pieces(value, length).collect()
                }
                _ => Vec::new(),
            };
            // A failure may need a total. A short column gathers it one value at a time.
            let may_merge = if value < 100 {
                bit == 0
            } else {
                !self.effort.is_coarse
            };
            let merging = may_merge.then_some(CutMode::Merge);
            let cuts = modes
                .iter()
                .copied()
                .chain(merging)
                .cartesian_product(pieces);
            cuts.map(|(mode, positions)| {
                ShrinkEdit::Cut(Cut {
                    count,
                    round,
                    positions,
                    mode,
                })
            })
            .collect()
        }))
    }

    pub(super) fn fills(&self) -> Batches<'_> {
        let levels = (0..25).cartesian_product(self.plain_slots().collect_vec());
        Box::new(levels.flat_map(move |(depth, slot)| {
            let column = &self.values.columns[slot];
            let length = column.len() >> depth;
            let is_simplest = move |run: &Range<usize>| {
                column[run.clone()]
                    .iter()
                    .all(|&value| value == origin(self.item(slot)))
            };
            // Of a long column only whole stretches, since each that is kept starts the level anew.
            let is_affordable = length > 1 && 1 << depth <= self.affordable();
            let runs = is_affordable
                .then(|| self.pieces(column.len(), length))
                .into_iter()
                .flatten();
            runs.map(move |run| {
                if is_simplest(&run) {
                    Vec::new()
                } else {
                    let least = column[run.clone()]
                        .iter()
                        .copied()
                        .min_by_key(|&value| simplicity(value));
                    chain([0], least)
                        .map(|value| ShrinkEdit::Fill(slot, run.clone(), value))
                        .collect()
                }
            })
        }))
    }

    pub(super) fn mappings(&self) -> Batches<'_> {
        let subjects = chain(
            [None],
            self.plain_slots()
                .filter(|&slot| self.values.columns[slot].len() > 1)
                .map(Some),
        );
        let all = move |subject: Option<Slot>| {
            self.plain_slots()
                .filter(move |&slot| subject.is_none_or(|own| own == slot))
                .flat_map(|slot| &self.values.columns[slot])
                .copied()
        };
        let together = subjects.map(move |subject| {
            let (least, most) = all(subject).minmax().into_option().unwrap_or_default();
            let nearest = all(subject)
                .min_by_key(|&value| simplicity(value))
                .unwrap_or(0);
            let divisors = [all(subject).fold(0, gcd), 1 << 16, 10, 2]
                .into_iter()
                .filter(|&by| by > 1);
            let shifts = nearer(nearest, 0)
                .take(self.affordable())
                .map(|lower| Mapping::Subtract(nearest.saturating_sub(lower)));
            let ceilings = nearer(most, least.max(0).min(most))
                .take(self.affordable())
                .map(Mapping::Ceiling);
            let mappings = chain!(
                [Mapping::Rank],
                divisors.map(Mapping::Divide),
                shifts,
                ceilings
            );
            mappings
                .map(|mapping| ShrinkEdit::Map(subject, mapping))
                .collect()
        });
        let repeated = all(None)
            .duplicates()
            .take(self.affordable() / 4)
            .collect_vec();
        let replaced = repeated.into_iter().map(|value| {
            nearer(value, 0)
                .map(|lower| ShrinkEdit::Map(None, Mapping::Replace(value, lower)))
                .collect()
        });
        Box::new(together.chain(replaced))
    }

    pub(super) fn orders(&self) -> Batches<'_> {
        let grammar = self.values.grammar;
        let counts = self
            .cells()
            .map(|cell| cell.0)
            .filter(|cell| self.item(cell.0).is_size && !grammar.graphs.is_empty());
        let loops = || (1..grammar.blocks.len()).filter(|&block| grammar.blocks[block].is_loop());
        let swaps = loops().flat_map(move |block| {
            let rounds = self.values.within(WHOLE, 0, block).len();
            (1..rounds)
                .filter(move |_| rounds <= self.affordable().min(100))
                .map(move |round| ShrinkEdit::Swap(block, round - 1))
        });
        Box::new(
            chain!(
                counts.map(ShrinkEdit::Relabel),
                loops().map(ShrinkEdit::Sort),
                swaps
            )
            .map(|edit| vec![edit]),
        )
    }

    pub(super) fn singles(&self) -> Batches<'_> {
        Box::new(self.cells().map(|(cell, value)| {
            let is_number = matches!(
                self.item(cell.0).format,
                ValueFormat::Integer | ValueFormat::Real { .. }
            );
            let related_values =
                related_values(value).take(if is_number { self.affordable() / 50 } else { 0 });
            let lower = nearer(value, origin(self.item(cell.0)))
                .chain(related_values)
                .unique();
            lower
                .map(|lower| ShrinkEdit::Set(vec![(cell, lower)]))
                .collect()
        }))
    }

    /// Two values that must keep their difference, their sum or their ratio.
    pub(super) fn pairs(&self) -> Batches<'_> {
        let cells = self.cells().take(self.affordable().min(100)).collect_vec();
        let reach = if cells.len() <= FEW_VALUES {
            FEW_VALUES
        } else {
            1
        };
        let pairs = (0..cells.len())
            .array_combinations()
            .filter(move |[first, second]| second - first <= reach);
        Box::new(pairs.map(move |[first, second]| {
            let (one, a) = cells[first];
            let (other, b) = cells[second];
            let a_origin = origin(self.item(one.0));
            let b_origin = origin(self.item(other.0));
            let moved = nearer(a, a_origin).flat_map(|lower| {
                let amount = a.saturating_sub(lower);
                [
                    (lower, b.saturating_sub(amount)),
                    (lower, b.saturating_add(amount)),
                ]
            });
            let scaled = [0, b_origin].into_iter().flat_map(|origin| {
                let common = divisors(gcd(a, b.saturating_sub(origin)).unsigned_abs())
                    .into_iter()
                    .skip(1)
                    .rev()
                    .take(8);
                common.map(move |by| {
                    (
                        a / by as i64,
                        origin.saturating_add(b.saturating_sub(origin) / by as i64),
                    )
                })
            });
            chain!([(b, a), (a / 2, b / 2)], scaled, moved)
                .map(|(a, b)| ShrinkEdit::Set(vec![(one, a), (other, b)]))
                .collect()
        }))
    }

    /// Where failures are scattered, only stepping from the lowest value up finds the least.
    pub(super) fn sweeps(&self) -> Batches<'_> {
        let count = self.cells().take(FEW_VALUES + 1).count();
        let each = self.effort.sweep.min(self.affordable()) / count.max(1);
        Box::new(
            self.cells()
                .filter(move |_| count <= FEW_VALUES)
                .map(move |(cell, value)| {
                    let origin = origin(self.item(cell.0));
                    let distance = value.abs_diff(origin);
                    let sign = if value < origin { -1 } else { 1 };
                    let from_origin = (0..distance)
                        .take(each)
                        .map(|steps| origin + sign * steps as i64);
                    let from_value = (1..distance)
                        .take(each / 4)
                        .map(|steps| value - sign * steps as i64);
                    from_origin
                        .chain(from_value.collect_vec().into_iter().rev())
                        .map(|lower| ShrinkEdit::Set(vec![(cell, lower)]))
                        .collect()
                }),
        )
    }
}
