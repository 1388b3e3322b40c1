//! Operands as lists, and how values of different alphabets are brought together.

use itertools::Itertools;

use super::builder::{Builder, Meaning, ValueKind};
use super::operand::{NumberKind, Operand, Scaled, Term, no_integer};
use super::tokens::Parsed;
use crate::Place;
use crate::description::model::*;

impl Scaled {
    /// A value of the same kind, with `depth` levels of lists around it.
    pub fn with(&self, expr: Expr, depth: usize) -> Scaled {
        let (scale, kind) = (self.scale, self.kind);
        Scaled {
            expr,
            scale,
            kind,
            depth,
        }
    }

    /// With lists of lists joined, until `depth` levels are left.
    pub fn flattened(self, depth: usize) -> Scaled {
        let levels = depth..self.depth;
        let expr = levels.fold(self.expr.clone(), |list, _| list.through(Function::Flatten));
        self.with(expr, depth.min(self.depth))
    }
}

impl Builder {
    /// Whether it cannot be anything but a list.
    pub fn is_list(&self, operand: &Operand) -> bool {
        match &operand.term {
            Term::Number(value) => value.depth > 0,
            Term::Name(binding) => !self.is_single(binding),
            Term::Quoted(_) => false,
        }
    }

    /// Whether it names one string.
    pub fn is_string(&self, operand: &Operand) -> bool {
        matches!(&operand.term, Term::Name(binding)
            if matches!(binding.meaning, Meaning::Value(value) if value.shape == ValueKind::Text))
    }

    /// The group that it names, unless it is better read as a list. A group is kept up to date value
    /// by value, and the generator understands it. A list is what a search can reason about.
    pub fn group_of(&mut self, operand: &Operand) -> Parsed<Option<GroupId>> {
        let Term::Name(binding) = &operand.term else {
            return Ok(None);
        };
        let prefers_list = self.is_output || self.comprehensions > 0;
        Ok(match binding.meaning {
            Meaning::Set(set) => Some(set),
            Meaning::Value(_) | Meaning::Graph(_) => {
                let id = self.column(operand)?;
                let group = &self.grammar.groups[id];
                let is_open = |scope| self.grammar.is_within(self.block, scope);
                let is_list = prefers_list && group.dimensions.len() <= 2;
                (!is_list || group.scope.is_some_and(is_open)).then_some(id)
            }
            _ => None,
        })
    }

    pub fn list_of(&mut self, operand: &Operand) -> Parsed<Scaled> {
        let binding = match &operand.term {
            Term::Number(list) if list.depth > 0 => return Ok(list.clone()),
            Term::Quoted(text) => return Ok(self.ascii_string(text, operand.place)),
            Term::Number(_) => return Err(operand.is_one_value("this")),
            Term::Name(binding) => binding,
        };
        let list = match &binding.meaning {
            Meaning::Term(list) if list.depth > 0 => list.clone(),
            Meaning::Set(_) => {
                let fix = "a set has `len`, `sum`, `min`, `max`, `gcd` and `count`";
                return Err(operand.error("a set is not a list", fix));
            }
            _ => match self.whole_column(binding) {
                Some(list) => list,
                None => self.column_as_list(operand)?,
            },
        };
        self.label(&binding.name, &list);
        Ok(list)
    }

    pub fn column_as_list(&mut self, operand: &Operand) -> Parsed<Scaled> {
        let id = self.column(operand)?;
        let group = &self.grammar.groups[id];
        let depth = group.dimensions.len() + usize::from(group.fed_by.len() > 1);
        if !(1..=2).contains(&depth) {
            let fix = "use it inside the `repeat` or the `if` that it is in";
            return Err(operand.error("this is not a list, or is nested too deeply here", fix));
        }
        self.keep_elements(id);
        let member = self.like_members(id, Expr::Column(id));
        Ok(Scaled { depth, ..member })
    }

    /// A number, a letter or a list, whichever it is.
    pub fn value_of(&mut self, operand: &Operand) -> Parsed<Scaled> {
        match &operand.term {
            Term::Quoted(text) if text.len() == 1 => {
                let ascii = self.ascii(operand.place);
                Ok(self.like(ascii, i64::from(text.as_bytes()[0]).into()))
            }
            Term::Quoted(_) => self.list_of(operand),
            _ if self.is_list(operand) || self.is_string(operand) => self.list_of(operand),
            _ => self.single(operand),
        }
    }

    /// An item in whose alphabet each letter's position is its code.
    fn ascii(&mut self, place: Place) -> Slot {
        let letters = ValueFormat::Letter((0..=u8::MAX).collect());
        let items = &self.grammar.items;
        let found = items.iter().position(|item| item.format == letters);
        found.unwrap_or_else(|| {
            let slot = self.grammar.add_variable(WHOLE, "text", place);
            self.grammar.items[slot].format = letters;
            slot
        })
    }

    fn ascii_string(&mut self, text: &str, place: Place) -> Scaled {
        let codes = text.bytes().map(|code| i64::from(code).into()).collect();
        let ascii = self.ascii(place);
        let string = self.like(ascii, Expr::Call(Function::Literal, codes));
        Scaled { depth: 1, ..string }
    }

    pub fn letters_of(&self, value: &Scaled) -> Option<Vec<u8>> {
        match self.symbols(value.kind)? {
            ValueFormat::Letter(letters) => Some(letters),
            _ => None,
        }
    }

    /// Its letters as positions in `alphabet`. Those that are not in it become negative.
    pub fn translated(&self, value: Scaled, alphabet: &[u8]) -> Expr {
        let Some(letters) = self.letters_of(&value).filter(|own| own != alphabet) else {
            return value.expr;
        };
        let position = |letter: &u8| match alphabet.iter().position(|other| other == letter) {
            Some(position) => position as i64,
            None => -1 - i64::from(*letter),
        };
        let table = letters.iter().map(position).collect();
        value.expr.through(Function::Translate(table))
    }

    /// The same value, with any letters as their ASCII codes.
    pub fn in_ascii(&mut self, value: Scaled, place: Place) -> Scaled {
        if self.letters_of(&value).is_none() {
            return value;
        }
        let depth = value.depth;
        let codes = self.translated(value, &(0..=u8::MAX).collect_vec());
        let ascii = self.ascii(place);
        Scaled {
            depth,
            ..self.like(ascii, codes)
        }
    }

    /// `operand` as a value like `like`, for a search in a list or an assignment.
    pub fn converted(&mut self, operand: &Operand, like: &Scaled) -> Parsed<Expr> {
        let term = self.as_word(operand, like.kind);
        if let (Term::Quoted(text), NumberKind::Symbol(slot), 0) = (&term, like.kind, like.depth) {
            return self.symbol(slot, text, operand.place);
        }
        let value = match like.depth {
            0 => self.number(operand)?,
            _ => self.list_of(operand)?,
        };
        let is_text_for_number = matches!(term, Term::Quoted(_)) && like.kind == NumberKind::Plain;
        let is_rescaled = value.scale > like.scale || value.scale < like.scale && like.depth > 0;
        if value.depth != like.depth || is_text_for_number || is_rescaled {
            return Err(unlike(operand));
        }
        if value.kind == NumberKind::Plain || like.kind == NumberKind::Plain {
            self.ensure_no_digit(&value, operand)?;
            self.ensure_no_digit(like, operand)?;
        }
        Ok(match self.letters_of(like) {
            Some(alphabet) => self.translated(value, &alphabet),
            None => value.floor(like.scale),
        })
    }

    /// The operands as values of one kind and one depth. There is at least one.
    pub fn alike(&mut self, operands: &[&Operand]) -> Parsed<Vec<Scaled>> {
        let values = operands.iter().map(|operand| self.value_of(operand));
        let mut values = values.collect::<Parsed<Vec<_>>>()?;
        let depth = values.iter().map(|value| value.depth).max().unwrap_or(0);
        let scale = values.iter().map(|value| value.scale).max().unwrap_or(0);
        let has_text = operands.iter().any(|operand| operand.is_quoted());
        let alphabets = values.iter().filter_map(|value| self.letters_of(value));
        let has_one_alphabet = { alphabets }.all_equal();
        for (value, operand) in values.iter_mut().zip(operands) {
            if operand.is_quoted() && depth > 0 {
                *value = self.list_of(operand)?;
            }
            if value.depth == 0 && depth > 0 {
                let list = operands.iter().find(|other| self.is_list(other));
                return Err(list.map_or_else(|| unlike(operand), |list| no_integer(list)));
            }
            let is_text_beside_number = has_text && self.letters_of(value).is_none();
            if value.depth != depth || is_text_beside_number || depth > 0 && value.scale != scale {
                return Err(unlike(operand));
            } else if !has_one_alphabet {
                *value = self.in_ascii(value.clone(), operand.place);
            }
            value.expr = value.clone().floor(scale);
            value.scale = scale;
        }
        Ok(values)
    }

    pub fn compare_lists(&mut self, op: Op, left: &Operand, right: &Operand) -> Parsed<Expr> {
        let mut sides = self.alike(&[left, right])?;
        if matches!(op, Op::Le | Op::Lt) {
            let in_order = |side| self.in_ascii(side, left.place);
            sides = sides.into_iter().map(in_order).collect();
        }
        Ok(call(Function::Compare, sides).with(op, 0))
    }

    /// `a + b`
    pub fn join(&mut self, left: &Operand, right: &Operand) -> Parsed<Operand> {
        let first = Operand::of(left.place, self.list_of(left)?);
        let parts = self.alike(&[&first, right])?;
        let joined = call(Function::Literal, parts.clone()).through(Function::Flatten);
        Ok(Operand::of(
            left.place,
            parts[0].with(joined, parts[0].depth),
        ))
    }

    /// `[a, b, c]`
    pub fn list_literal(&mut self, members: &[Operand], place: Place) -> Parsed<Operand> {
        let members = match members {
            [] => Vec::new(),
            _ => self.alike(&members.iter().collect_vec())?,
        };
        let like = members.first().cloned().unwrap_or(Expr::from(0).into());
        let list = like.with(call(Function::Literal, members), like.depth + 1);
        Operand::of(place, list).within_depth()
    }
}

pub fn call(function: Function, arguments: Vec<Scaled>) -> Expr {
    let arguments = arguments.into_iter().map(|argument| argument.expr);
    Expr::Call(function, arguments.collect())
}

fn unlike(operand: &Operand) -> crate::DescriptionError {
    operand.error(
        "this is not the same kind of value as the other",
        "put a number with a number, a letter with a letter, and a list with a list",
    )
}
