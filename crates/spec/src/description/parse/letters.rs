//! Parses a string, a pattern or a grid. Each leaves its blocks open, for the conditions on it.

use std::sync::Arc;

use super::builder::{Builder, Value, ValueKind};
use super::tokens::{Parsed, Tokens, unquoted};
use crate::Place;
use crate::description::model::*;

impl Builder {
    /// Each of these starts after its parenthesis.
    pub fn string(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        tokens.example = "s in string(n, \"a-z\")";
        let length = self.count(tokens, name)?;
        self.open(name, place, BlockLayout::Joined, length);
        self.listed_letter(tokens, name, place)
    }

    pub fn grid(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        tokens.example = "grid(n, m, \".#\")";
        let height = self.count(tokens, name)?;
        tokens.expect(",")?;
        let width = self.count(tokens, name)?;
        let rows = self.open(name, place, BlockLayout::Lines, height);
        self.open(name, place, BlockLayout::Joined, width);
        Ok(Value {
            rows: Some(rows),
            ..self.listed_letter(tokens, name, place)?
        })
    }

    pub fn pattern(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        tokens.example = "s in pattern(n, \"[1-9][0-9]*\")";
        let length = self.count(tokens, name)?;
        let block = self.open(name, place, BlockLayout::Joined, length);
        tokens.expect(",")?;
        let text = unquoted(tokens.look(0))
            .ok_or_else(|| tokens.expected("a regular expression in quotation marks"))?;
        let fix =
            "use classes, groups, |, *, + and ?, and put \\ before a sign that is meant as it is";
        let pattern = Pattern::new(text).map_err(|cause| tokens.error(cause, fix))?;
        let value = self.letter(tokens, name, place, pattern.alphabet.clone())?;
        let requirement = Requirement::Matches(Arc::new(pattern));
        self.grammar.items[value.slot]
            .rules
            .push(SpecRule { place, requirement });
        self.reset_on(block, Reset::Pattern);
        Ok(value)
    }

    fn listed_letter(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        tokens.expect(",")?;
        let letters = alphabet(unquoted(tokens.look(0)).unwrap_or_default());
        if letters.is_empty() || !letters.iter().all(u8::is_ascii_graphic) {
            return Err(tokens.expected("an alphabet of visible ASCII such as \"a-z\" or \".#\""));
        }
        self.letter(tokens, name, place, letters)
    }

    fn letter(
        &mut self,
        tokens: &mut Tokens,
        name: &str,
        place: Place,
        letters: Vec<u8>,
    ) -> Parsed<Value> {
        tokens.advance();
        tokens.expect(")")?;
        let positions = Domain::Range(Bounds::new(0, letters.len() as i64 - 1));
        let slot = self.item(name, place, positions, ValueFormat::Letter(letters));
        let (shape, rows) = (ValueKind::Text, None);
        Ok(Value { slot, shape, rows })
    }
}

/// The letters that `text` lists, with ranges such as `a-z` written out.
pub fn alphabet(text: &str) -> Vec<u8> {
    // Between signs, as in `+-*`, a hyphen stands for itself.
    let is_range = |first: u8, last: u8| {
        first < last && first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric()
    };
    let mut rest = text.as_bytes();
    let mut letters = Vec::new();
    while let Some((&first, others)) = rest.split_first() {
        let (last, others) = match others {
            [b'-', last, others @ ..] if is_range(first, *last) => (*last, others),
            _ => (first, others),
        };
        letters.extend(first..=last);
        rest = others;
    }
    itertools::Itertools::unique(letters.into_iter()).collect()
}
