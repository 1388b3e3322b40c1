//! The functions that go once through a list: joining, translating, folding and matching.

use std::rc::Rc;

use super::list::{Datum, Evaluated, List, UNKNOWN};
use crate::description::model::{MAX_VALUES, Op, Undefined};

impl List {
    pub fn flattened(&self) -> Evaluated<List> {
        let mut all = List::new();
        for part in &self.lists {
            all.numbers.extend(&part.numbers);
            all.lists.extend(part.lists.iter().cloned());
        }
        all.partial = self.partial.clone();
        if let Some(partial) = &mut all.partial {
            partial.is_open |= self.lists.iter().any(|part| part.is_open());
        }
        if all.len() > MAX_VALUES {
            return Err(Undefined::TooMuchWork);
        } else if !all.numbers.is_empty() && !all.lists.is_empty() {
            return Err(Undefined::Unknown);
        }
        Ok(all)
    }

    pub fn translated(&self, table: &[i64]) -> Evaluated<List> {
        let mut list = List::new().starting_at(self.first);
        for member in self.members() {
            list.push(match member {
                Datum::Number(letter) => translated(table, letter as i64)?.into(),
                Datum::List(inner) => inner.translated(table)?.into(),
            })?;
        }
        list.cells = self.cells.clone();
        Ok(list)
    }

    pub fn undirected(&self) -> List {
        let edges = self.lists.iter().map(|edge| Rc::new(edge.undirected()));
        let mut list = List::from_iter(edges).starting_at(self.first);
        list.numbers.clone_from(&self.numbers);
        if let Some(ends) = list.numbers.first_chunk_mut::<2>() {
            ends.sort_unstable();
        }
        list
    }

    /// Unknown members match anything.
    pub fn is_subsequence_of(&self, whole: &List) -> bool {
        let mut rest = whole.numbers.iter();
        let is_unknown = |member: i64| self.partial.is_some() && member == UNKNOWN;
        let mut members = self.numbers.iter();
        members.all(|&member| rest.any(|&other| other == member || is_unknown(member)))
    }
}

pub fn translated(table: &[i64], letter: i64) -> Evaluated<i64> {
    let entry = usize::try_from(letter).ok().and_then(|at| table.get(at));
    entry
        .copied()
        .ok_or(Undefined::Because("a letter here is outside its alphabet"))
}

/// As for a column, the least and the greatest of nothing are 0.
pub fn fold(op: Op, numbers: impl Iterator<Item = i64>) -> Evaluated<i128> {
    let mut numbers = numbers.map(i128::from).peekable();
    let start = match op {
        Op::Min | Op::Max => numbers.peek().copied().unwrap_or(0),
        Op::And | Op::Lcm => 1,
        Op::BitAnd => -1,
        _ => 0,
    };
    numbers.try_fold(start, |all, next| op.apply(all, next))
}

/// The standard library searches text in linear time.
pub fn is_substring(part: &[i64], whole: &[i64]) -> bool {
    let text = |numbers: &[i64]| {
        let mut text = String::from(",");
        for &number in numbers {
            text += itoa::Buffer::new().format(number);
            text.push(',');
        }
        text
    };
    text(whole).contains(&text(part))
}
