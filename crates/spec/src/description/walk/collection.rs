//! What is kept of a group's values.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::lists::{List, RegionKinds, UNKNOWN};
use crate::description::model::*;

/// A member of a set, filled up with zeros.
pub type Tuple = [i64; MAX_TUPLE];

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub len: i64,
    pub sum: i128,
    pub min: i64,
    pub max: i64,
    pub gcd: i64,
    pub fingerprint: i128,
}

impl Summary {
    #[inline]
    pub fn with(self, group: &ValueGroup, value: i64, letter: Option<u8>) -> Summary {
        let is_first = self.len == 0;
        Summary {
            len: self.len + 1,
            sum: self.sum + i128::from(value),
            min: if is_first { value } else { self.min.min(value) },
            max: if is_first { value } else { self.max.max(value) },
            gcd: if group.keeps_gcd {
                gcd(self.gcd, value)
            } else {
                0
            },
            fingerprint: letter.map_or(0, |letter| fingerprint(self.fingerprint, letter)),
        }
    }
}

/// A byte for each value for as long as that holds them, as it does letters.
#[derive(Default)]
pub struct Elements {
    narrow: Vec<u8>,
    wide: Vec<i64>,
}

impl Elements {
    fn push(&mut self, value: i64) {
        match u8::try_from(value) {
            Ok(byte) if self.wide.is_empty() => self.narrow.push(byte),
            _ => self.wide.push(value),
        }
    }

    pub fn extend(&mut self, values: &[i64]) {
        if self.wide.is_empty() && values.iter().fold(0, |bits, value| bits | value) >> 8 == 0 {
            self.narrow.extend(values.iter().map(|&value| value as u8));
        } else {
            self.wide.extend(values);
        }
    }

    /// All of them, if each is one.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.wide.is_empty().then_some(&self.narrow)
    }

    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn get(&self, index: usize) -> Option<i64> {
        let narrow = self.narrow.get(index).map(|&byte| byte.into());
        narrow.or_else(|| self.wide.get(index - self.narrow.len()).copied())
    }
}

#[derive(Default)]
pub struct Collection {
    pub summary: Summary,
    pub elements: Elements,
    pub row_starts: Vec<usize>,
    pub counts: HashMap<i64, i64>,
    /// How often each is there.
    pub members: BTreeMap<Tuple, u32>,
    /// Its elements, once they are complete.
    pub list: OnceCell<Rc<List>>,
    pub region_kinds: OnceCell<RegionKinds>,
    /// What the elements that a search has skipped may be.
    pub skipped: Option<Interval>,
    /// A search has passed over a block that may have added to it.
    pub is_unknown: bool,
}

impl Collection {
    /// Adds the next value of its column.
    #[inline]
    pub fn feed(&mut self, group: &ValueGroup, value: i64, letter: Option<u8>) {
        self.summary = self.summary.with(group, value, letter);
        if group.keeps_elements {
            self.elements.push(value);
        }
        self.tally(group, [value, 0, 0], SetChange::Put);
    }

    pub fn skip(&mut self, range: Interval) {
        self.elements.push(UNKNOWN);
        self.skipped = Some(self.skipped.map_or(range, |others| others.union(range)));
    }

    pub fn unfeed(&mut self, group: &ValueGroup, value: i64, before: Summary) {
        self.summary = before;
        if self.elements.wide.pop().is_none() {
            self.elements.narrow.pop();
        }
        self.tally(group, [value, 0, 0], SetChange::Take);
    }

    /// Puts a member in, or takes out one that is there.
    pub fn change(&mut self, group: &ValueGroup, member: Tuple, change: SetChange) {
        let sign = change as i64;
        self.summary.len += sign;
        self.summary.sum += i128::from(sign) * i128::from(member[0]);
        self.tally(group, member, change);
    }

    #[inline]
    pub fn tally(&mut self, group: &ValueGroup, member: Tuple, change: SetChange) {
        if group.keeps_counts {
            *self.counts.entry(member[0]).or_default() += change as i64;
        }
        if group.tuple.is_some() {
            let times = self.members.entry(member).or_default();
            *times = times.saturating_add_signed(change as i32);
            if *times == 0 {
                self.members.remove(&member);
            }
        }
    }

    /// Among the members that start with `prefix`, the nearest next value from `from` up or down.
    pub fn next_value(&self, prefix: &[i64], from: i64, direction: StepDirection) -> Option<i64> {
        let padded = |next: i64, rest: i64| -> Tuple {
            std::array::from_fn(|at| {
                prefix
                    .get(at)
                    .copied()
                    .unwrap_or(if at == prefix.len() { next } else { rest })
            })
        };
        let found = match direction {
            StepDirection::Up => self.members.range(padded(from, i64::MIN)..).next(),
            StepDirection::Down => self.members.range(..=padded(from, i64::MAX)).next_back(),
        };
        found
            .filter(|(member, _)| member.starts_with(prefix))
            .map(|(member, _)| member[prefix.len()])
    }
}
