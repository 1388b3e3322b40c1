//! What a name or a part of an expression stands for, and how two of them combine.

use super::builder::{Binding, Builder, Meaning, Value, ValueKind};
use super::tokens::{Parsed, Tokens, did_you_mean};
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;
use crate::text::quote;

/// A quotient of reals keeps this many more places than they have.
const QUOTIENT_PLACES: u32 = 9;
const MAX_SCALE: u32 = 60;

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
    /// The real that it stands for is `expr / 10^scale`.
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

    /// In units of `10^-scale`, rounded down.
    pub fn floor(self, scale: u32) -> Expr {
        match scale.checked_sub(self.scale) {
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
    /// Of two names alike the later counts, but one from a block that has ended only counts last.
    pub fn find(&self, name: &str) -> Option<&Binding> {
        let mut named = self
            .bindings
            .iter()
            .rev()
            .filter(|binding| binding.name == name);
        let is_open = |binding: &&Binding| {
            self.grammar
                .is_within(self.viewpoint(binding), binding.block)
        };
        let is_column =
            |binding: &&Binding| matches!(binding.meaning, Meaning::Value(_) | Meaning::Graph(_));
        named
            .clone()
            .find(is_open)
            .or_else(|| named.find(is_column))
    }

    fn viewpoint(&self, binding: &Binding) -> BlockId {
        if self.is_in_cap {
            binding.block
        } else {
            self.block
        }
    }

    pub fn named(&self, tokens: &mut Tokens) -> Parsed<Operand> {
        let place = tokens.place();
        let name = tokens.look(0);
        let Some(binding) = self.find(name) else {
            let names = self
                .bindings
                .iter()
                .rev()
                .map(|binding| binding.name.as_str());
            let usual = match name {
                "i" | "j" => format!("name the index in its count, as in `a[{name} in 1..n]`"),
                _ => "declare it above, or further left".to_owned(),
            };
            let cause = format!(
                "nothing called {} is declared before this point",
                quote(name.as_bytes())
            );
            return Err(tokens.error(cause, did_you_mean(name, names).unwrap_or(usual)));
        };
        if self.is_ambiguous(binding) {
            let cause = format!("both the input and the output declare {name}");
            return Err(tokens.error(
                cause,
                "rename the output's; a tree or a graph declares u, v and w",
            ));
        }
        tokens.advance();
        let term = Term::Name(binding.clone());
        Ok(Operand { place, term })
    }

    /// The present value of an item, whatever its shape.
    pub fn present(&mut self, value: Value) -> Scaled {
        let block = self.grammar.items[value.slot].block;
        match value.shape {
            ValueKind::Single => self.like(value.slot, Expr::Value(value.slot)),
            ValueKind::Long(long) => Expr::Long(long).into(),
            ValueKind::Text => Scaled {
                kind: NumberKind::Fingerprint,
                ..Expr::Measure(Measure::Fingerprint, self.group(vec![value.slot], block)).into()
            },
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
        self.symbols(value.kind).unwrap_or(ValueFormat::Real {
            fewest_places: 0,
            places: value.scale,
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

    /// Whether the name stands for one value here, and not only for many.
    pub fn is_single(&self, binding: &Binding) -> bool {
        let Meaning::Value(value) = binding.meaning else {
            return matches!(
                binding.meaning,
                Meaning::Index(_) | Meaning::Let(_) | Meaning::Term(Scaled { depth: 0, .. })
            );
        };
        let mut outwards = self.grammar.outwards(self.grammar.items[value.slot].block);
        let unit = outwards.nth((value.shape != ValueKind::Single).into());
        self.grammar
            .is_within(self.viewpoint(binding), unit.unwrap_or(WHOLE))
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
        let real = || operand.error("this must be an integer", "leave the reals out of it");
        (number.scale == 0).then_some(number.expr).ok_or_else(real)
    }

    /// All the values that the name has had in the blocks that have ended, or else in its own loop.
    pub fn column(&mut self, operand: &Operand) -> Parsed<GroupId> {
        let Term::Name(binding) = &operand.term else {
            return Err(operand.is_one_value("this"));
        };
        let grammar = &self.grammar;
        let (fed_by, own, shape) = match binding.meaning {
            Meaning::Set(group) => return Ok(group),
            Meaning::Index(_) | Meaning::Let(_) | Meaning::Term(_) => {
                return Err(operand.is_one_value(&binding.name));
            }
            Meaning::Value(value) => (vec![value.slot], value.rows, value.shape),
            Meaning::Graph(graph) => {
                let block = grammar.graphs[graph].block;
                (grammar.values_in(block), None, ValueKind::Single)
            }
        };
        let innermost = grammar.items[fed_by[0]].block;
        let viewpoint = self.viewpoint(binding);
        let ended = grammar
            .outwards(innermost)
            .take_while(|&block| !grammar.is_within(viewpoint, block));
        let scope = ended
            .chain(own)
            .min()
            .unwrap_or(grammar.loop_around(innermost));
        if scope == WHOLE {
            return Err(operand.is_one_value(&binding.name));
        } else if matches!(shape, ValueKind::Long(_)) && scope != innermost {
            let cause = "a column of numbers past 64 bits can only be `distinct`";
            return Err(operand.error(cause, "put the condition on each, with `where`"));
        }
        Ok(self.group(fed_by, scope))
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

    /// Both sides of a comparison, where text may stand for a word, a letter or a string.
    fn comparable(&mut self, op: Op, operand: &Operand, other: &Operand) -> Parsed<Scaled> {
        let like = self.single(other).map(|like| like.kind);
        let Term::Quoted(text) = &self.as_word(operand, like.unwrap_or(NumberKind::Plain)) else {
            let is_equality = matches!(op, Op::Eq | Op::Ne);
            return if is_equality {
                self.single(operand)
            } else {
                self.number(operand)
            };
        };
        let like = self.single(other)?;
        let expr = match like.kind {
            NumberKind::Symbol(slot) => self.symbol(slot, text, operand.place)?,
            NumberKind::Fingerprint => Expr::Number(text.bytes().fold(0, fingerprint)),
            NumberKind::Plain => return self.single(operand),
        };
        Ok(Scaled { expr, ..like })
    }

    pub fn symbols(&self, kind: NumberKind) -> Option<ValueFormat> {
        match kind {
            NumberKind::Symbol(slot) => Some(self.grammar.items[slot].format.clone()),
            _ => None,
        }
    }

    pub fn compare(&mut self, op: Op, left: &Operand, right: &Operand) -> Parsed<Expr> {
        // Equal strings have equal fingerprints, which a generator can compare at once.
        let needs_letters = self.is_output || matches!(op, Op::Le | Op::Lt);
        let is_list = |side: &Operand| self.is_list(side) || needs_letters && self.is_string(side);
        if is_list(left) || is_list(right) {
            return self.compare_lists(op, left, right);
        }
        let mut a = self.comparable(op, left, right)?;
        let mut b = self.comparable(op, right, left)?;
        if self
            .letters_of(&a)
            .zip(self.letters_of(&b))
            .is_some_and(|(a, b)| a != b)
        {
            (a, b) = (self.in_ascii(a, left.place), self.in_ascii(b, right.place));
        }
        let are_unlike = (a.kind == NumberKind::Fingerprint) != (b.kind == NumberKind::Fingerprint)
            || self
                .symbols(a.kind)
                .zip(self.symbols(b.kind))
                .is_some_and(|(a, b)| a != b);
        if are_unlike {
            let fix = "compare a string with a string, and a word with one of the same list";
            return Err(right.error("these two cannot be compared", fix));
        }
        if a.kind == NumberKind::Plain || b.kind == NumberKind::Plain {
            self.ensure_no_digit(&a, left)?;
            self.ensure_no_digit(&b, right)?;
        }
        let scale = a.scale.max(b.scale);
        Ok(a.floor(scale).with(op, b.floor(scale)))
    }

    pub fn combine(&mut self, op: Op, left: &Operand, right: &Operand) -> Parsed<Operand> {
        let is_list = |side: &Operand| self.is_list(side) || self.is_string(side);
        let are_texts = left.is_quoted() && right.is_quoted();
        if op == Op::Add && (is_list(left) || is_list(right) || are_texts) {
            return self.join(left, right);
        }
        let a = self.quantity(left)?;
        let b = self.quantity(right)?;
        let common = a.scale.max(b.scale);
        let (expr, scale) = match (op, &a.expr, &b.expr) {
            (Op::Mul, ..) => (a.expr.with(op, b.expr), a.scale + b.scale),
            (Op::Div, ..) if common > 0 => {
                let scale = common + QUOTIENT_PLACES;
                (a.floor(scale + b.scale).with(op, b.expr), scale)
            }
            (Op::Pow, Expr::Number(10), &Expr::Number(power @ -60..0)) if common == 0 => {
                (1.into(), -power as u32)
            }
            (Op::Pow, _, &Expr::Number(power @ 0..=60)) if b.scale == 0 => {
                (a.expr.with(op, b.expr), a.scale * power as u32)
            }
            (Op::Add | Op::Sub | Op::Rem | Op::Min | Op::Max, ..) => {
                (a.floor(common).with(op, b.floor(common)), common)
            }
            _ => (self.integer_of(left)?.with(op, self.integer_of(right)?), 0),
        };
        if scale > MAX_SCALE {
            return Err(right.error(
                "this has too many digits after the point",
                "multiply fewer reals",
            ));
        }
        Ok(Operand::of(
            left.place,
            Scaled {
                scale,
                ..expr.into()
            },
        ))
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
