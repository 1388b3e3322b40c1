//! What each statement does.

use std::rc::Rc;

use super::lists::Datum;
use super::source::ValueSource;
use super::state::{State, Undo};
use super::violation::{Cause, Violation, Walked};
use super::walker::Walk;
use crate::description::model::*;

const MAX_FIRST_MEMBERS: usize = MAX_VALUES / 10;

impl<'g, S: ValueSource> Walk<'_, 'g, S> {
    #[inline]
    pub(super) fn statement(&mut self, statement: &'g Statement) -> Walked {
        let grammar = self.state.grammar;
        let state = &mut self.state;
        match statement {
            &Statement::Item(slot) => {
                let item = &grammar.items[slot];
                let span = state
                    .span(slot)
                    .map_err(|cause| Violation::new(&item.name, item.place, cause))?;
                self.value(slot, item, span)?;
            }
            Statement::EndLine => {
                self.source.end_line(state);
                state.lines += 1;
                state.is_in_line = false;
                if self.keep.has_text() {
                    self.input.text.push(b'\n');
                }
            }
            &Statement::Block(block) => self.block(block)?,
            Statement::Require(rule) => state
                .enforce(rule)
                .map_err(|cause| Violation::new("", rule.place, cause))?,
            &Statement::Cap(id) => state
                .add_to_cap(id)
                .map_err(|cause| Violation::new("", grammar.caps[id].place, cause))?,
            &Statement::Let(slot, ref value, place) => {
                let item = &grammar.items[slot];
                let value = value
                    .integer(state)
                    .map_err(|why| Violation::new(&item.name, place, why))?;
                state.remember(grammar.blocks[item.block].depth + 1, |state| {
                    Undo::Variable(slot, state.known[slot])
                });
                state.known[slot] = value;
            }
            &Statement::Assign(slot, ref indices, ref value, place) => state
                .assign(slot, indices, value)
                .map_err(|why| Violation::new(&grammar.items[slot].name, place, why))?,
            &Statement::Fill(set, ref list, place) => state
                .fill(set, list)
                .map_err(|why| Violation::new("", place, why))?,
            &Statement::Change(set, ref slots, change) => {
                let member = state.tuple(slots);
                state.change_set(set, member, change);
                state.remember(grammar.groups[set].depth, |_| {
                    Undo::Changed(set, member, change)
                });
            }
            &Statement::Edge(id) => {
                let [a, b] = grammar.graphs[id].ends.map(|end| state.known[end]);
                state.graphs[id].add([a, b]);
                if let Some(set) = grammar.graphs[id].set {
                    state.change_set(set, [a, b, 0], SetChange::Put);
                }
            }
            &Statement::Claim(id, is_claimed) => self.claim(id, is_claimed)?,
        }
        Ok(())
    }

    fn claim(&mut self, id: ClaimId, variable: Slot) -> Walked {
        let state = &mut self.state;
        let claim = &state.grammar.claims[id];
        match &claim.kind {
            ClaimKind::NoSolution(words) => {
                let is_claimed = self.source.claims_no_solution(id, words, state);
                state.known[variable] = is_claimed.into();
                state.lines += usize::from(is_claimed);
            }
            ClaimKind::Best(objective) => {
                let value = if state.has_skipped {
                    state.estimate(&objective.value)
                } else {
                    let value = objective.value.value(state);
                    Interval::point(value.map_err(|why| Violation::new("", claim.place, why))?)
                };
                if !self.source.accepts_objective(id, objective, value, state) {
                    return Err(Violation::new("", claim.place, ""));
                }
            }
        }
        Ok(())
    }
}

impl State<'_> {
    fn add_to_cap(&mut self, id: usize) -> Result<(), Cause> {
        let cap = &self.grammar.caps[id];
        self.totals[id] += i128::from(cap.term.integer(self)?);
        let (total, limit) = (self.totals[id], cap.limit);
        if total > limit {
            return Err(format!("the sum reaches {total}, over its limit of {limit}").into());
        }
        Ok(())
    }

    pub(super) fn assign(
        &mut self,
        slot: Slot,
        indices: &[Expr],
        value: &Expr,
    ) -> Result<(), Undefined> {
        let depth = self.grammar.blocks[self.grammar.items[slot].block].depth + 1;
        if indices.is_empty() {
            let list = self.list_so_far(value)?;
            self.lists.resize(self.grammar.items.len(), None);
            let old = self.lists[slot].replace(list);
            self.remember(depth, |_| Undo::List(slot, old));
            return Ok(());
        }
        let mut at = [0; MAX_LIST_DEPTH];
        for (at, index) in at.iter_mut().zip(indices) {
            *at = index.integer(self)?;
        }
        let at = &at[..indices.len()];
        let value = self.datum(value)?;
        let old = self.replace_member(slot, at, value)?;
        self.remember(depth, |_| Undo::Member(slot, at.to_vec(), old));
        Ok(())
    }

    pub(super) fn replace_member(
        &mut self,
        slot: Slot,
        indices: &[i64],
        new: Datum,
    ) -> Result<Datum, Undefined> {
        let list = self.lists[slot].as_mut().ok_or(Undefined::Unknown)?;
        let copied = if Rc::strong_count(list) > 1 {
            list.len()
        } else {
            0
        };
        let old = Rc::make_mut(list).replace(indices, new);
        self.charge(2 + copied as u64).and(old)
    }

    fn fill(&mut self, set: GroupId, list: &Expr) -> Result<(), Cause> {
        self.collections[set] = Default::default();
        let list = self.list(list)?;
        let length = self.grammar.groups[set].tuple.unwrap_or(1);
        let mut members = Vec::from_iter(list.numbers.chunks(1));
        for row in &list.lists {
            match length {
                1 => members.extend(row.numbers.chunks(1)),
                _ => members.push(row.numbers.get(..length).ok_or(Undefined::OUTSIDE)?),
            }
        }
        if members.len() > MAX_FIRST_MEMBERS {
            let cause = format!("a set may start with {MAX_FIRST_MEMBERS} members at most");
            return Err(Cause::too_much(cause));
        }
        for values in members {
            let mut member = [0; MAX_TUPLE];
            member[..length].copy_from_slice(values);
            self.change_set(set, member, SetChange::Put);
        }
        Ok(())
    }
}
