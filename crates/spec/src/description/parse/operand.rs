//! A part of an expression, and what kind of value it has.

use super::builder::{Binding, Builder, Meaning, Value, ValueKind};
use super::tokens::Parsed;
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;
use crate::text::quote;

#[derive(Clone)]
pub struct Operand {
    pub place: Place,
    pub term: Term,
}

#[derive(Clone)]
pub enum Term {
    Number(Scaled),
    /// It may be a value or a column, which its use decides.
    Name(Binding),
    Quoted(String),
}

#[derive(Clone)]
pub struct Scaled {
    pub expr: Expr,
    /// The real that it stands for is `expr / 10^scale`, unless this is `FLOAT`.
    pub scale: u32,
    pub kind: NumberKind,
    /// 0 for a number, 1 for a list of those, 2 for a list of such lists.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NumberKind {
    Plain,
    /// A position among this item's words or letters.
    Symbol(Slot),
    Fingerprint,
}

impl From<Expr> for Scaled {
    fn from(expr: Expr) -> Scaled {
        let (scale, kind) = (0, NumberKind::Plain);
        Scaled {
            expr,
            scale,
            kind,
            depth: 0,
        }
    }
}

pub fn power_of_ten(exponent: u32) -> Expr {
    Expr::from(10).with(Op::Pow, i64::from(exponent))
}

impl Scaled {
    /// A list of integers.
    pub fn list(expr: Expr) -> Scaled {
        Scaled {
            depth: 1,
            ..expr.into()
        }
    }

    /// In units of `10^-scale`, rounded down. A double stays one: `scale` must then be `FLOAT`.
    pub fn floor(self, scale: u32) -> Expr {
        match scale.checked_sub(self.scale) {
            Some(1..) if scale == FLOAT => {
                let convert = Op::Float(FloatOp::Convert);
                self.expr.with(convert, i64::from(self.scale))
            }
            Some(finer) => self.expr.with(Op::Mul, power_of_ten(finer)),
            None => self.expr.with(Op::Div, power_of_ten(self.scale - scale)),
        }
    }

    pub fn ceiling(self, scale: u32) -> Expr {
        let almost_one = power_of_ten(self.scale.saturating_sub(scale)).with(Op::Sub, 1);
        let expr = self.expr.with(Op::Add, almost_one);
        Scaled { expr, ..self }.floor(scale)
    }
}

impl Operand {
    pub fn of(place: Place, number: impl Into<Scaled>) -> Operand {
        let term = Term::Number(number.into());
        Operand { place, term }
    }

    pub fn error(&self, cause: impl Into<String>, fix: impl Into<String>) -> DescriptionError {
        DescriptionError::new(self.place, cause, fix)
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.term, Term::Quoted(_))
    }

    pub fn is_one_value(&self, name: &str) -> DescriptionError {
        self.error(
            format!("{name} is one value"),
            "name an array, a string, a set, or an item in a `repeat`",
        )
    }

    pub fn is_real(&self) -> DescriptionError {
        self.error("this must be an integer", "leave the reals out of it")
    }

    pub fn wrong_indices(&self) -> DescriptionError {
        let fix = "give one index to an array or a string, and two to a grid";
        self.error("this has the wrong number of indices", fix)
    }

    pub fn within_depth(self) -> Parsed<Operand> {
        match &self.term {
            Term::Number(list) if list.depth > MAX_LIST_DEPTH => {
                let cause = format!("lists may nest {MAX_LIST_DEPTH} deep at most");
                Err(self.error(cause, "join some of them"))
            }
            _ => Ok(self),
        }
    }
}

impl Builder {
    /// The present value of an item, whatever its shape.
    pub fn present(&mut self, value: Value) -> Scaled {
        let block = self.grammar.items[value.slot].block;
        match value.shape {
            ValueKind::Single => self.like(value.slot, Expr::Value(value.slot)),
            ValueKind::Long(long) => Expr::Long(long).into(),
            ValueKind::Text => {
                let group = self.group(vec![value.slot], block);
                Scaled {
                    kind: NumberKind::Fingerprint,
                    ..self.measure(Measure::Fingerprint, group).into()
                }
            }
        }
    }

    /// `expr` as one of the values of `slot`.
    pub fn like(&self, slot: Slot, expr: Expr) -> Scaled {
        let item = &self.grammar.items[slot];
        let kind = match item.format {
            ValueFormat::Word(_) | ValueFormat::Letter(_) => NumberKind::Symbol(slot),
            _ => NumberKind::Plain,
        };
        Scaled {
            expr,
            scale: item.scale(),
            kind,
            depth: 0,
        }
    }

    /// How its numbers are written.
    pub fn format_of(&self, value: &Scaled) -> ValueFormat {
        self.symbols(value.kind).unwrap_or(match value.scale {
            FLOAT => ValueFormat::Float,
            places => ValueFormat::Real {
                fewest_places: 0,
                places,
            },
        })
    }

    pub fn labelled(&self, text: &str, value: &Scaled) -> Label {
        Label {
            text: text.to_owned(),
            expr: value.expr.clone(),
            format: self.format_of(value),
            depth: value.depth,
        }
    }

    /// Lets a message about an output call the value by `text`.
    pub fn label(&mut self, text: &str, value: &Scaled) {
        if self.is_output && value.kind != NumberKind::Fingerprint {
            self.grammar.labels.push(self.labelled(text, value));
        }
    }

    /// One value, which may be a string.
    pub fn single(&mut self, operand: &Operand) -> Parsed<Scaled> {
        match &operand.term {
            _ if self.is_list(operand) => Err(no_integer(operand)),
            Term::Number(number) => Ok(number.clone()),
            Term::Quoted(_) => Err(operand.error(
                "text is not a number",
                "compare it with a word or a letter, as in `op == \"add\"`",
            )),
            Term::Name(binding) => {
                let value = match binding.meaning {
                    Meaning::Index(slot) | Meaning::Let(slot) => self.like(slot, Expr::Value(slot)),
                    Meaning::Value(value) => self.present(value),
                    Meaning::Term(ref value) => value.clone(),
                    Meaning::Set(_) | Meaning::Graph(_) => return Err(no_integer(operand)),
                };
                self.label(&binding.name, &value);
                Ok(value)
            }
        }
    }

    pub fn number(&mut self, operand: &Operand) -> Parsed<Scaled> {
        let number = self.single(operand)?;
        (number.kind != NumberKind::Fingerprint)
            .then_some(number)
            .ok_or_else(|| no_integer(operand))
    }

    /// As a number a letter is its position, which in an alphabet like "1-9" is not what it spells.
    pub fn ensure_no_digit(&self, value: &Scaled, operand: &Operand) -> Parsed<()> {
        let misleads = |letters: Vec<u8>| {
            letters.iter().all(u8::is_ascii_digit) && !b"0123456789".starts_with(&letters)
        };
        if self.is_output && self.letters_of(value).is_some_and(misleads) {
            let fix =
                "write `number(s[i])` for a digit's value, or compare it with text such as \"5\"";
            return Err(operand.error("a character is not the number that it spells", fix));
        }
        Ok(())
    }

    /// A number to compute with.
    pub fn quantity(&mut self, operand: &Operand) -> Parsed<Scaled> {
        let number = self.number(operand)?;
        self.ensure_no_digit(&number, operand).map(|()| number)
    }

    pub fn integer_of(&mut self, operand: &Operand) -> Parsed<Expr> {
        let number = self.quantity(operand)?;
        let integer = (number.scale == 0).then_some(number.expr);
        integer.ok_or_else(|| operand.is_real())
    }

    /// The position of `text` among the words or letters of `slot`.
    pub fn symbol(&self, slot: Slot, text: &str, place: Place) -> Parsed<Expr> {
        let item = &self.grammar.items[slot];
        let position = match &item.format {
            ValueFormat::Word(words) => words.iter().position(|word| word == text),
            ValueFormat::Letter(letters) => letters
                .iter()
                .position(|letter| [*letter] == text.as_bytes()),
            _ => None,
        };
        position.map(|at| (at as i64).into()).ok_or_else(|| {
            let cause = format!("{} is never {}", item.name, quote(text.as_bytes()));
            DescriptionError::new(
                place,
                cause,
                "use one of the words or letters that it was declared with",
            )
        })
    }

    /// Beside words, a number is one of them, as the kinds of a query are.
    pub fn as_word(&self, operand: &Operand, beside: NumberKind) -> Term {
        match (&operand.term, self.symbols(beside)) {
            (
                Term::Number(Scaled {
                    expr: Expr::Number(number),
                    scale: 0,
                    ..
                }),
                Some(ValueFormat::Word(_)),
            ) => Term::Quoted(number.to_string()),
            (term, _) => term.clone(),
        }
    }

    pub fn symbols(&self, kind: NumberKind) -> Option<ValueFormat> {
        match kind {
            NumberKind::Symbol(slot) => Some(self.grammar.items[slot].format.clone()),
            _ => None,
        }
    }
}

pub fn no_integer(operand: &Operand) -> DescriptionError {
    let name = match &operand.term {
        Term::Name(binding) => &binding.name,
        _ => "this",
    };
    operand.error(
        format!("{name} is not an integer"),
        format!("try len({name}), sum({name}) or {name}[1]"),
    )
}
