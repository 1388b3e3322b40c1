//! The source that supplies edited values, each moved as little as its rules require.

use std::ops::Range;

use crate::description::model::*;
use crate::description::walk::{
    Guidance, Keep, Repair, SpecInput, State, ValueSource, Values, Violation, walk,
};

/// How many rounds that no longer fit may be left out.
const MAX_DROPS: usize = 6;

/// What happens to a value that is no longer a member of its set.
#[derive(Clone, Copy, PartialEq)]
pub enum LostMember {
    TakeAnother,
    DropRound,
}

struct ReplaySource<'a> {
    values: &'a Values<'a>,
    /// By block: the old rounds of its present run.
    runs: Vec<Range<usize>>,
    lost_member: LostMember,
    /// The innermost old round that failed.
    failed_round: Option<(BlockId, usize)>,
}

impl ReplaySource<'_> {
    fn old_round(&self, block: BlockId, state: &State) -> Option<usize> {
        self.runs[block].clone().nth(state.frames[block].round)
    }
}

impl ValueSource for ReplaySource<'_> {
    type RoundStart = ();

    #[inline]
    fn value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Result<i64, String> {
        let item = &state.grammar.items[slot];
        let old = self
            .old_round(item.block, state)
            .and_then(|round| self.values.columns[slot].get(round))
            .copied();
        if let Some(old) = old
            && self.lost_member == LostMember::DropRound
            && matches!(item.domain, Domain::Member(..))
        {
            return Ok(old);
        }
        let span = state.narrowed(slot, span, Guidance::Exact);
        Ok(state.repair(
            slot,
            span,
            old.unwrap_or(0),
            Repair::Nearest(Guidance::Exact),
        ))
    }

    fn fill(
        &mut self,
        slot: Slot,
        span: ValueRange,
        state: &mut State,
        values: &mut [i64],
    ) -> Result<(), String> {
        let block = state.grammar.items[slot].block;
        let Some(old) = self.values.columns[slot][self.runs[block].clone()]
            .get(state.frames[block].round..)
            .filter(|old| old.len() >= values.len())
        else {
            return self.fill_one_by_one(slot, span, state, values);
        };
        for (value, &old) in values.iter_mut().zip(old) {
            *value = span.fit(old);
        }
        Ok(())
    }

    fn enter(&mut self, block: BlockId, state: &mut State) -> Result<(), String> {
        let run = if block == WHOLE {
            Some(0)
        } else {
            self.old_round(state.grammar.blocks[block].parent, state)
        };
        self.runs[block] = run.map_or(0..0, |run| self.values.run(block, run));
        Ok(())
    }

    fn begin_round(&mut self, block: BlockId, state: &State) -> Option<()> {
        (self.lost_member == LostMember::DropRound
            && block != WHOLE
            && state.grammar.blocks[block].layout == BlockLayout::Lines)
            .then_some(())
    }

    fn retry(&mut self, block: BlockId, _: &mut (), _: &mut Violation, state: &mut State) -> bool {
        self.failed_round = self
            .failed_round
            .or(self.old_round(block, state).map(|round| (block, round)));
        false
    }
}

impl Values<'_> {
    /// The valid input that is nearest to these values, if there is one nearby.
    pub fn replayed(mut self, lost_member: LostMember) -> Option<SpecInput> {
        for _ in 0..=MAX_DROPS {
            let runs = vec![0..0; self.grammar.blocks.len()];
            let mut replay = ReplaySource {
                values: &self,
                runs,
                lost_member,
                failed_round: None,
            };
            if let (Ok(input), _) = walk(self.grammar, &mut replay, Keep::Values) {
                return Some(input);
            }
            let (block, round) = replay.failed_round?;
            self.remove(block, &[round], None);
        }
        None
    }
}
