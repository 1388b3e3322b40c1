//! A valid input: its text, and the choices that made it.

use std::cmp::Ordering;

use crate::description::model::{ValueFormat, simplicity, to_float};

/// One step of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeEntry {
    Value { slot: u32, value: i64 },
    Block { block: u32, rounds: u32 },
}

/// How much of an input a walk writes down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Text,
    /// The text, and all that is needed to edit it.
    Values,
    /// No text, but the values and the variables, for an output's description to read.
    Columns,
}

impl Keep {
    pub(super) fn has_text(self) -> bool {
        matches!(self, Keep::Text | Keep::Values)
    }

    pub(super) fn has_tape(self) -> bool {
        matches!(self, Keep::Values | Keep::Columns)
    }
}

#[derive(Clone, Debug, Default)]
pub struct SpecInput {
    pub text: Vec<u8>,
    /// How many values it shows, each letter being one.
    pub weight: u64,
    /// The most rounds that any block has.
    pub largest_count: u64,
    /// Whether it was to be of full size, and the conditions or the limit on values kept it smaller.
    pub falls_short: bool,
    /// Empty unless the values were kept.
    pub tape: Vec<TapeEntry>,
}

impl SpecInput {
    /// The one order on inputs: fewer values first, then by the first value that differs.
    pub fn compare(&self, other: &SpecInput) -> Ordering {
        fn ranks(input: &SpecInput) -> impl Iterator<Item = (u64, bool)> {
            input.tape.iter().filter_map(|entry| match entry {
                TapeEntry::Value { value, .. } => Some(simplicity(*value)),
                TapeEntry::Block { .. } => None,
            })
        }
        self.weight
            .cmp(&other.weight)
            .then_with(|| ranks(self).cmp(ranks(other)))
    }
}

#[inline]
pub fn write(format: &ValueFormat, value: i64, text: &mut Vec<u8>) {
    match *format {
        ValueFormat::Integer => {
            text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
        }
        ValueFormat::Named(ref names) => match names.iter().find(|name| name.0 == value) {
            Some((_, word)) => text.extend_from_slice(word.as_bytes()),
            None => write(&ValueFormat::Integer, value, text),
        },
        ValueFormat::Letter(ref letters) => text.push(letters[value as usize]),
        ValueFormat::Word(ref words) => text.extend_from_slice(words[value as usize].as_bytes()),
        ValueFormat::Float => text.extend(to_float(value).to_string().bytes()),
        ValueFormat::Real {
            fewest_places,
            places,
        } => {
            let unit = 10u64.pow(places);
            let magnitude = value.unsigned_abs();
            if value < 0 {
                text.push(b'-');
            }
            text.extend_from_slice(itoa::Buffer::new().format(magnitude / unit).as_bytes());
            let point = text.len();
            // The 1 in front keeps the leading zeros, and makes way for the point.
            text.extend_from_slice(
                itoa::Buffer::new()
                    .format(unit + magnitude % unit)
                    .as_bytes(),
            );
            text[point] = b'.';
            while text.len() > point + 1 + fewest_places as usize && text.ends_with(b"0") {
                text.pop();
            }
            text.pop_if(|last| *last == b'.');
        }
    }
}

/// A value as the input has it.
pub fn spelled(format: &ValueFormat, value: i64) -> String {
    let mut text = Vec::new();
    write(format, value, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
