//! Goes through the rest of a round with no more values, to see whether a rule is already broken.
//!
//! Each value that is skipped is unknown, but for its range. A rule fails only if it is false
//! whatever those turn out to be. A statement that depends on them is passed over, and makes all
//! that it might have changed unknown too.

use super::lists::{Datum, UNKNOWN, fold};
use super::source::ValueSource;
use super::state::State;
use super::violation::{Violation, Walked};
use super::walker::Walk;
use crate::description::model::*;

const WORD: Interval = Interval::new(i64::MIN as i128, i64::MAX as i128);

impl<'g, S: ValueSource> Walk<'_, 'g, S> {
    pub(super) fn statement_ahead(&mut self, statement: &'g Statement) -> Walked {
        let state = &mut self.state;
        match statement {
            &Statement::Item(slot) => state.skip_value(slot),
            _ if !state.has_skipped => return self.statement(statement),
            Statement::Claim(..) => return self.statement(statement),
            Statement::Require(SpecRule {
                place,
                requirement: Requirement::Holds(condition),
            }) if state.is_surely_false(condition) => return Err(Violation::new("", *place, "")),
            &Statement::Let(slot, ref value, _) => {
                let value = state.estimate(value);
                match i64::try_from(value.low) {
                    Ok(known) if value.low == value.high => state.known[slot] = known,
                    _ => state.forget(slot, value),
                }
            }
            &Statement::Assign(slot, ref indices, ref value, _) => {
                // A list knows of unknown members only if it was made with them.
                let is_partial =
                    |datum| matches!(datum, Datum::List(list) if list.partial.is_some());
                let is_unsure = !indices.is_empty()
                    && (state.lists[slot].as_ref().is_none_or(|list| list.is_open())
                        || state.datum(value).is_ok_and(is_partial));
                if is_unsure || state.assign(slot, indices, value).is_err() {
                    state.forget(slot, Interval::ANY);
                }
            }
            &Statement::Block(id) if state.can_enter(id) => return self.block(id),
            &Statement::Block(id) => state.pass_over(id),
            _ => {}
        }
        Ok(())
    }
}

/// Such a condition may not apply at all, whatever its other parts say.
fn names_neighbour(condition: &Expr) -> bool {
    matches!(condition, Expr::Element(..)) || condition.parts().iter().any(names_neighbour)
}

impl State<'_> {
    fn is_surely_false(&self, condition: &Expr) -> bool {
        !names_neighbour(condition) && self.estimate(condition).truth() == Some(false)
    }

    fn forget(&mut self, slot: Slot, range: Interval) {
        self.known[slot] = UNKNOWN;
        self.ranges[slot] = range;
        self.lists[slot] = None;
    }

    pub(super) fn skip_value(&mut self, slot: Slot) {
        self.has_skipped = true;
        let item = &self.grammar.items[slot];
        let range = item.bounds().map_or(WORD, |bounds| {
            Interval::new(
                self.estimate(&bounds.low).low,
                self.estimate(&bounds.high).high,
            )
        });
        self.skip_within(slot, range);
    }

    pub(super) fn skip_within(&mut self, slot: Slot, range: Interval) {
        self.has_skipped = true;
        self.spend(1);
        self.forget(slot, range);
        for &group in &self.grammar.items[slot].groups {
            self.collections[group].skip(range);
        }
    }

    /// Rounds that leave nothing behind can be checked even if more of them may follow.
    fn can_enter(&self, id: BlockId) -> bool {
        let block = &self.grammar.blocks[id];
        let effects = &self.effects[id];
        let count = self.estimate(&block.count);
        let is_pure = effects.has_independent_rounds && !effects.has_items;
        let has_first = |(_, first): &(Slot, Expr)| first.integer(self).is_ok();
        (is_pure || count.low == count.high) && block.index.as_ref().is_none_or(has_first)
    }

    /// How many rounds of a block can be checked already.
    pub(super) fn rounds_ahead(&self, block: &BlockNode) -> i128 {
        // `repeat d in regions(g)` checks each piece, though two may turn out to be one region.
        if let (Expr::Call(Function::Len, list), Some(_)) = (&block.count, &block.index) {
            let list = self.list_so_far(&list[0]);
            return list.map_or(0, |list| list.len() as i128);
        }
        self.estimate(&block.count).low.max(0)
    }

    fn pass_over(&mut self, id: BlockId) {
        let effects = &self.effects[id];
        for &slot in &effects.variables {
            self.forget(slot, Interval::ANY);
        }
        for &group in &effects.groups {
            self.collections[group].is_unknown = true;
        }
    }

    /// All that `expr` may come to.
    pub fn estimate(&self, expr: &Expr) -> Interval {
        expr.interval_by(&|leaf| {
            self.spend(1);
            match (leaf.value(self), leaf) {
                (Ok(value), _) => Interval::point(value),
                (_, &Expr::Value(slot)) => self.ranges[slot],
                (_, Expr::Call(function, arguments)) => self
                    .estimate_call(function, arguments)
                    .unwrap_or(Interval::ANY),
                _ => Interval::ANY,
            }
        })
    }

    /// For a function of a list that is known in part.
    fn estimate_call(&self, function: &Function, arguments: &[Expr]) -> Option<Interval> {
        let list = self.list_so_far(arguments.first()?).ok()?;
        let partial = list.partial.as_deref()?;
        self.spend(list.len() as u64);
        let known = || {
            list.numbers
                .iter()
                .copied()
                .filter(|&number| number != UNKNOWN)
        };
        let fewest_unknown = (list.numbers.len() - known().count()) as i128;
        let most_unknown = fewest_unknown + i128::from(partial.is_open) * MAX_VALUES as i128;
        let low = partial.members.low.max(WORD.low);
        let high = partial.members.high.min(WORD.high);
        let at_least = |low: i128| Interval::new(low, WORD.high);
        Some(match function {
            Function::Index => partial
                .members
                .union(range_of(known()).unwrap_or(partial.members)),
            Function::Len => {
                // Open regions may yet be joined into one.
                let open = list.lists.iter().filter(|part| part.is_open()).count();
                at_least((list.len() - open + open.min(1)) as i128)
            }
            Function::Height | Function::Width if list.len() > 0 && list.cell(0).is_some() => {
                at_least(
                    list.extent(usize::from(*function == Function::Width))
                        .ok()? as i128,
                )
            }
            _ if !list.lists.is_empty() => return None,
            Function::Count => {
                let wanted = arguments[1].integer(self).ok()?;
                let found = known().filter(|&number| number == wanted).count() as i128;
                Interval::new(found, found + most_unknown)
            }
            Function::Fold(Op::Add) => {
                let sum = fold(Op::Add, known()).ok()?;
                let least = (low * fewest_unknown).min(low * most_unknown);
                let most = (high * fewest_unknown).max(high * most_unknown);
                Interval::new(sum + least, sum + most)
            }
            Function::Fold(Op::Max) => at_least(range_of(known())?.high),
            Function::Fold(Op::Min) => Interval::new(WORD.low, range_of(known())?.low),
            Function::Fold(Op::And) => Interval::new(0, known().all(|number| number != 0).into()),
            Function::Fold(Op::Or) => Interval::new(known().any(|number| number != 0).into(), 1),
            Function::Subsequence => {
                let whole = self.list(&arguments[1]).ok()?;
                Interval::new(0, list.is_subsequence_of(&whole).into())
            }
            _ => return None,
        })
    }
}

fn range_of(numbers: impl Iterator<Item = i64>) -> Option<Interval> {
    let points = numbers.map(|number| Interval::point(number.into()));
    points.reduce(Interval::union)
}
