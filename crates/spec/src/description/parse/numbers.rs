//! Parses what a single value may be: a range of any size, a choice, or just one thing.

use std::sync::Arc;

use itertools::Itertools;

use super::builder::{Builder, RepeatCount, Value, ValueKind};
use super::operand::Scaled;
use super::tokens::{Parsed, Tokens, is_number, unquoted};
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;

const MAX_PLACES: i128 = 18;

pub fn single(slot: Slot) -> Value {
    let (shape, rows) = (ValueKind::Single, None);
    Value { slot, shape, rows }
}

pub fn starts_literal(tokens: &Tokens) -> bool {
    let first = tokens.look((tokens.look(0) == "-").into());
    is_number(first) || unquoted(first).is_some()
}

/// A number or a quoted word, as the input has it.
pub fn literal(tokens: &mut Tokens) -> Parsed<String> {
    let sign = if tokens.eat("-") { "-" } else { "" };
    let word = match (tokens.look(0), sign) {
        (digits, _) if is_number(digits) && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(digits)
        }
        (quoted, "") => unquoted(quoted),
        _ => None,
    };
    let is_token = |word: &&str| {
        (1..=64).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_graphic())
    };
    let word = word
        .filter(is_token)
        .ok_or_else(|| tokens.expected("an integer, or one word of ASCII in quotation marks"))?;
    tokens.advance();
    Ok(format!("{sign}{word}"))
}

impl Builder {
    pub fn words(&mut self, name: &str, place: Place, words: Vec<String>) -> Slot {
        let positions = Domain::Range(Bounds::new(0, words.len() as i64 - 1));
        self.item(name, place, positions, ValueFormat::Word(words))
    }

    /// `{-1, 1..n}` or `{"add", "del"}`, after its brace.
    pub fn choice(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        tokens.example =
            "op in {\"add\", \"del\"}` or `x in {-1, 1..n}` or `x in {\"T\" = 0, 1..n}";
        let mut inside = (0..).map(|ahead| tokens.look(ahead));
        let has_names = inside.find(|token| ["=", "}", ""].contains(token)) == Some("=");
        let slot = match unquoted(tokens.look(0)) {
            _ if has_names => self.named_numbers(tokens, name, place)?,
            Some(_) => self.words(
                name,
                place,
                tokens.list(literal)?.into_iter().unique().collect(),
            ),
            None => {
                let ranges = self.ranges(tokens)?;
                self.item(name, place, Domain::Union(ranges), ValueFormat::Integer)
            }
        };
        tokens.expect("}").map(|()| single(slot))
    }

    /// `{"T" = 0, 1..n}`, where a word stands among numbers for one of them.
    fn named_numbers(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Slot> {
        let mut names = Vec::new();
        let ranges = tokens.list(|tokens| {
            if tokens.look(1) != "=" {
                return self.value_or_range(tokens);
            }
            let word = literal(tokens)?;
            tokens.expect("=")?;
            let place = tokens.place();
            let number = self.whole(tokens)?;
            let number = self.constant(&number, place, "the number of a word")? as i64;
            names.push((number, word));
            Ok(Bounds::new(number, number))
        })?;
        Ok(self.item(
            name,
            place,
            Domain::Union(ranges),
            ValueFormat::Named(names),
        ))
    }

    pub fn ranges(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Bounds>> {
        tokens.list(|tokens| self.value_or_range(tokens))
    }

    fn value_or_range(&mut self, tokens: &mut Tokens) -> Parsed<Bounds> {
        let (low, high) = self.one_or_range(tokens)?;
        Ok(Bounds::new(low.clone(), high.unwrap_or(low)))
    }

    pub fn range(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        let low = self.real(tokens)?;
        tokens.expect_dots()?;
        let high = self.real(tokens)?;
        if low.scale.max(high.scale) > 0 && tokens.look(0) != "decimals" {
            let fix = "say how many, as in `x in 0..1 decimals 6`";
            return Err(tokens.error("a real needs its number of digits after the point", fix));
        }
        self.between(tokens, name, place, [low, high])
    }

    /// What follows `name =`.
    pub fn computed(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<Value> {
        let number = self.real(tokens)?;
        self.between(tokens, name, place, [number.clone(), number])
    }

    fn between(
        &mut self,
        tokens: &mut Tokens,
        name: &str,
        place: Place,
        [low, high]: [Scaled; 2],
    ) -> Parsed<Value> {
        let (fewest_places, places) = if tokens.eat("decimals") {
            self.decimals(tokens)?
        } else {
            (low.scale, low.scale)
        };
        if self.is_output && places > 0 {
            let range = Domain::Range(Bounds::new(low.floor(FLOAT), high.floor(FLOAT)));
            return Ok(single(self.item(name, place, range, ValueFormat::Float)));
        } else if low.scale.max(high.scale) == FLOAT {
            let (cause, fix) = ("an integer has a real bound here", "move it to a `where`");
            return Err(DescriptionError::new(place, cause, fix));
        }
        let bounds = [low.ceiling(places), high.floor(places)];
        match (bounds.iter().any(|bound| self.is_long(bound)), places) {
            (true, 0) => self.long(name, place, bounds),
            (false, ..=18) => {
                let format = if places == 0 {
                    ValueFormat::Integer
                } else {
                    ValueFormat::Real {
                        fewest_places,
                        places,
                    }
                };
                let [low, high] = bounds;
                Ok(single(self.item(
                    name,
                    place,
                    Domain::Range(Bounds { low, high }),
                    format,
                )))
            }
            _ => Err(DescriptionError::new(
                place,
                "a real may have 18 digits in all",
                "give it fewer `decimals`, or describe it with `pattern`",
            )),
        }
    }

    fn decimals(&mut self, tokens: &mut Tokens) -> Parsed<(u32, u32)> {
        tokens.example = "x in 0..1 decimals 6";
        let place = tokens.place();
        let (fewest, most) = self.one_or_range(tokens)?;
        let what = "the number of decimals";
        let most = self.constant(most.as_ref().unwrap_or(&fewest), place, what)?;
        match self.constant(&fewest, place, what)? {
            fewest if 0 <= fewest && fewest <= most && most <= MAX_PLACES => {
                Ok((fewest as u32, most as u32))
            }
            _ => Err(DescriptionError::new(
                place,
                "a real may have 0 to 18 decimals",
                "write it like `decimals 0..6`",
            )),
        }
    }

    /// Whether a bound is meant to go past 64 bits, which a product of wide ranges need not be.
    fn is_long(&self, bound: &Expr) -> bool {
        let is_sign = |node: &Expr| match node {
            Expr::Long(_) | Expr::Call(Function::Number, _) => true,
            Expr::Binary(Op::Pow, sides) if sides[0] == 10.into() => {
                (19..=1_000_000).contains(&self.grammar.interval(&sides[1]).high)
            }
            _ => false,
        };
        if is_constant(bound) {
            bound.integer(&self.constants) == Err(Undefined::Overflow)
        } else {
            bound.nodes().any(is_sign)
        }
    }

    fn long(&mut self, name: &str, place: Place, bounds: [Expr; 2]) -> Parsed<Value> {
        let decimal = |bound: &Expr| {
            let number = bound.long_value(&self.constants)?;
            let words = number.bits() / 64;
            self.constants.charge(words * words.isqrt() / 2)?;
            Ok(Arc::from(number.to_string()))
        };
        let [low, high] = bounds.each_ref().map(|bound| {
            let constant = is_constant(bound).then(|| decimal(bound)).transpose();
            constant.map_err(|why: Undefined| {
                DescriptionError::new(place, why.cause(), "lower its bounds")
            })
        });
        let long = self.grammar.longs.len();
        let constants = [low?, high?];
        let outer = self.block;
        let count = self.length(name, place, Domain::LongLength(long));
        let length = self.grammar.items.len() - 1;
        let signed = count.expr.clone();
        let expr = signed
            .clone()
            .with(Op::Add, 1)
            .with(Op::Max, Expr::from(0).with(Op::Sub, signed));
        let block = self.open(
            name,
            place,
            BlockLayout::Joined,
            RepeatCount { expr, ..count },
        );
        self.reset_on(block, Reset::Long(long));
        self.grammar.longs.push(Long {
            length,
            block,
            bounds,
            constants,
        });
        let slot = self.item(
            name,
            place,
            Domain::Digit(long),
            ValueFormat::Letter(b"0123456789".into()),
        );
        self.close_to(outer);
        Ok(Value {
            shape: ValueKind::Long(long),
            ..single(slot)
        })
    }
}

fn is_constant(expr: &Expr) -> bool {
    expr.nodes()
        .all(|node| matches!(node, Expr::Number(_) | Expr::Binary(..)))
}
