//! Lists of what has been read: a group of this text, or the values of the input.

use std::rc::Rc;

use itertools::Itertools;

use super::list::{Datum, List, UNKNOWN};
use crate::description::model::*;
use crate::description::walk::{State, Values};

impl State<'_> {
    pub(super) fn column(&self, id: GroupId) -> Result<Rc<List>, Undefined> {
        let collection = &self.collections[id];
        let scope = self.grammar.groups[id].scope;
        if collection.is_unknown {
            return Err(Undefined::Unknown);
        } else if let Some(list) = collection.list.get() {
            return Ok(list.clone());
        }
        self.charge(collection.elements.len() as u64)?;
        let list = Rc::new(self.column_so_far(id));
        if scope.is_some_and(|scope| !self.frames[scope].is_open) {
            collection.list.get_or_init(|| list.clone());
        }
        Ok(list)
    }

    fn column_so_far(&self, id: GroupId) -> List {
        let group = &self.grammar.groups[id];
        let collection = &self.collections[id];
        let pending = self.pending_in(id);
        let length = collection.elements.len() + usize::from(pending.is_some());
        let first = |dimension: usize| self.frames[group.dimensions[dimension]].first;
        let part = |(start, end): (usize, usize)| {
            let values = (start..end).filter_map(|at| collection.elements.get(at).or(pending));
            let mut part = List::from_iter(values);
            if let Some(members) = collection.skipped
                && part.numbers.contains(&UNKNOWN)
            {
                part.note_unknown(members);
            }
            part
        };
        if group.fed_by.len() > 1 {
            let edges = (0..=length).step_by(group.fed_by.len()).tuple_windows();
            List::from_iter(edges.map(part).map(Rc::new)).starting_at(first(0))
        } else if group.dimensions.len() == 2 {
            let starts = collection.row_starts.iter().copied().chain([length]);
            let rows = starts.tuple_windows().map(part);
            List::grid(rows.map(|row| row.starting_at(first(1))), first(0))
        } else {
            part((0, length)).starting_at(first(0))
        }
    }

    /// The round of the input that the last of `followed` is in step with, and its block.
    fn followed_round(&self, input: &Values, followed: &[InStep]) -> (BlockId, usize) {
        followed.iter().fold((WHOLE, 0), |(outer, round), step| {
            let rounds = input.within(outer, round, step.input);
            (step.input, rounds.start + self.frames[step.output].round)
        })
    }

    pub(super) fn import(&self, id: ImportId) -> Result<Datum, Undefined> {
        let input = self.input.ok_or(Undefined::Unknown)?;
        let import = &self.grammar.imports[id];
        let (block, round) = self.followed_round(input, &import.followed);
        let (loops, value) = match &import.content {
            Imported::Rounds(inner) => {
                return Ok((input.within(block, round, *inner).len() as i64).into());
            }
            Imported::Values(loops, value) => (loops, value),
        };
        let datum = imported(input, (block, round), loops, value);
        if let Datum::List(list) = &datum {
            self.charge(list.cost())?;
        }
        Ok(datum)
    }
}

/// What one round of a block of the input holds of `value`, with a level for each of `loops`.
fn imported(
    input: &Values,
    (block, round): (BlockId, usize),
    loops: &[(BlockId, i64)],
    value: &ImportedValue,
) -> Datum {
    let item = |slot: &Slot| {
        let mut rounds = input.within(block, round, input.grammar.items[*slot].block);
        input.columns[*slot].get(rounds.next()?).copied()
    };
    let Some((&(inner, first), deeper)) = loops.split_first() else {
        return match value {
            ImportedValue::Either(slots) => slots.iter().find_map(item).unwrap_or(0).into(),
            ImportedValue::Edge(slots) => List::from_iter(slots.iter().filter_map(item)).into(),
        };
    };
    let rounds = input.within(block, round, inner);
    if let ImportedValue::Either(slots) = value
        && let [slot] = slots[..]
        && input.grammar.items[slot].block == inner
    {
        let values = input.columns[slot][rounds].iter().copied();
        return List::from_iter(values).starting_at(first).into();
    }
    let (mut numbers, mut rows) = (Vec::new(), Vec::new());
    for round in rounds {
        match imported(input, (inner, round), deeper, value) {
            Datum::Number(number) => numbers.push(number as i64),
            Datum::List(row) => rows.push(row),
        }
    }
    let list = match (value, deeper.len()) {
        (ImportedValue::Either(_), 0) => List::from_iter(numbers),
        (ImportedValue::Either(_), 1) => {
            List::grid(rows.into_iter().map(Rc::unwrap_or_clone), first)
        }
        _ => List::from_iter(rows),
    };
    list.starting_at(first).into()
}
