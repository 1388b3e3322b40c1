//! The order in which edits are tried. Whoever tries them says which was kept, and they go on from there.

use std::cmp::Ordering;

use itertools::chain;

use super::edit::ShrinkEdit;
use super::passes::{Batches, InputShrinker, LONG_COLUMN, ShrinkEffort};
use crate::description::model::Grammar;
use crate::description::walk::{SpecInput, Values};

/// An edit such as subtracting 1 may be kept a billion times, where a later one would halve the value.
const MOST_KEPT_IN_A_ROW: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct ShrinkCursor {
    pass: usize,
    batch: usize,
    /// How many edits of this batch have been kept in a row.
    kept: usize,
}

pub struct ShrinkStep {
    /// Where to go on from if it is kept.
    pub position: ShrinkCursor,
    edit: ShrinkEdit,
}

impl<'a> InputShrinker<'a> {
    pub(in crate::description) fn new(
        grammar: &'a Grammar,
        input: &'a SpecInput,
        effort: ShrinkEffort,
    ) -> Self {
        InputShrinker {
            input,
            values: Values::of(grammar, input),
            effort,
        }
    }

    /// Every step once, beginning at `from`. The costliest pass comes last wherever that is.
    pub fn steps(&self, from: ShrinkCursor) -> impl Iterator<Item = ShrinkStep> + Send {
        let passes: [fn(&Self) -> Batches<'_>; 7] = [
            Self::cuts,
            Self::fills,
            Self::mappings,
            Self::orders,
            Self::singles,
            Self::pairs,
            Self::sweeps,
        ];
        let last = passes.len() - 1;
        let from = if from.pass == last {
            ShrinkCursor::default()
        } else if from.pass > 0 && from.kept >= MOST_KEPT_IN_A_ROW {
            ShrinkCursor {
                batch: from.batch + 1,
                kept: 0,
                ..from
            }
        } else {
            from
        };
        let is_coarse = self.effort.is_coarse && self.input.weight > LONG_COLUMN as u64 / 20;
        let parts = chain!(
            [(from.pass, from.batch..usize::MAX)],
            chain(from.pass + 1..last, 0..from.pass).map(|pass| (pass, 0..usize::MAX)),
            [(from.pass, 0..from.batch), (last, 0..usize::MAX)],
        );
        parts
            .filter(move |part| part.0 == 0 || !is_coarse)
            .flat_map(move |(pass, batches)| {
                let batches = passes[pass](self)
                    .enumerate()
                    .take(batches.end)
                    .skip(batches.start);
                batches.flat_map(move |(batch, edits)| {
                    let is_same_batch = (pass, batch) == (from.pass, from.batch);
                    let kept = if is_same_batch { from.kept + 1 } else { 1 };
                    let position = ShrinkCursor { pass, batch, kept };
                    (edits.into_iter()).map(move |edit| ShrinkStep { position, edit })
                })
            })
    }

    /// The input that `step` leads to, if that is valid and simpler.
    pub fn attempt(&self, step: &ShrinkStep) -> Option<SpecInput> {
        step.edit
            .applied(&self.values)
            .filter(|new| new.compare(self.input) == Ordering::Less)
    }
}
