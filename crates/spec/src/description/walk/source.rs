//! What the walk asks of whatever supplies its values.

use super::state::State;
use super::violation::Violation;
use crate::description::model::*;

/// When a block is checked for repeated keys, repeated edges and cycles.
#[derive(Clone, Copy, PartialEq)]
pub enum ClashCheck {
    EachValue,
    /// Faster on a long block, but it does not tell where the clash is.
    AtEnd,
}

/// Where values come from. Whatever it says, the walk lets no invalid input through.
pub trait ValueSource {
    /// What it needs to try a round again.
    type RoundStart;
    /// Whether the walk goes on past a round that is not tried again.
    const SKIPS_FAILED_ROUNDS: bool = false;

    /// A value within `span`.
    fn value(&mut self, slot: Slot, span: ValueRange, state: &mut State) -> Result<i64, String>;

    /// The next values of an item that has no rules, from the round that its frame is at.
    fn fill(
        &mut self,
        slot: Slot,
        span: ValueRange,
        state: &mut State,
        values: &mut [i64],
    ) -> Result<(), String> {
        self.fill_one_by_one(slot, span, state, values)
    }

    fn fill_one_by_one(
        &mut self,
        slot: Slot,
        span: ValueRange,
        state: &mut State,
        values: &mut [i64],
    ) -> Result<(), String> {
        for value in values {
            *value = self.value(slot, span, state)?;
            state.frames[state.grammar.items[slot].block].round += 1;
        }
        Ok(())
    }

    /// Whole rounds of a table at once, row after row, from the round that the block's frame is at.
    /// False if it has them only one value at a time.
    fn fill_rows(
        &mut self,
        _columns: &[(Slot, ValueRange)],
        _state: &State,
        _cells: &mut [i64],
    ) -> bool {
        false
    }

    /// The block's frame is set, and its first round comes next.
    fn enter(&mut self, _block: BlockId, _state: &mut State) -> Result<(), String> {
        Ok(())
    }

    /// Asked for long blocks only. `AtEnd` pays where a clash is unlikely.
    fn clash_check(&mut self, _block: BlockId, _state: &State) -> ClashCheck {
        ClashCheck::EachValue
    }

    /// Called before each round. With a mark, the round is tried again for as long as `retry` says.
    fn begin_round(&mut self, _block: BlockId, _state: &State) -> Option<Self::RoundStart> {
        None
    }

    fn retry(
        &mut self,
        _block: BlockId,
        _mark: &mut Self::RoundStart,
        _unmet: &mut Violation,
        _state: &mut State,
    ) -> bool {
        false
    }

    /// A round with a mark has met every rule.
    fn end_round(
        &mut self,
        _block: BlockId,
        _mark: &mut Self::RoundStart,
        _state: &State,
    ) -> Result<(), String> {
        Ok(())
    }

    /// For lines whose count is not stated, from a source that learns it only as it goes.
    fn goes_on(&mut self, _block: &BlockNode) -> Option<bool> {
        None
    }

    fn end_line(&mut self, _state: &State) {}

    /// Takes the words of an `impossible`, if they come next.
    fn claims_no_solution(&mut self, _: ClaimId, _words: &[String], _state: &State) -> bool {
        false
    }

    /// `value` is a single number, unless values have been skipped.
    fn accepts_objective(
        &mut self,
        _: ClaimId,
        _: &Objective,
        _value: Interval,
        _state: &State,
    ) -> bool {
        true
    }
}
