//! What is asked of many values: totals, counts and elements. A group answers if there is one, and
//! otherwise a list.

use super::builder::{Builder, Meaning};
use super::letters::alphabet;
use super::operand::{NumberKind, Operand, Scaled, Term};
use super::operators::on_floats;
use super::tokens::Parsed;
use crate::description::model::*;

impl Builder {
    /// `expr` as one of the values of `group`.
    pub fn like_members(&self, group: GroupId, expr: Expr) -> Scaled {
        match self.grammar.groups[group].fed_by.first() {
            Some(&slot) => self.like(slot, expr),
            None => expr.into(),
        }
    }

    pub fn measure(&mut self, measure: Measure, group: GroupId) -> Expr {
        self.grammar.groups[group].is_measured = true;
        self.grammar.groups[group].keeps_gcd |= measure == Measure::Gcd;
        Expr::Measure(measure, group)
    }

    pub fn fold(&mut self, op: Op, operand: &Operand) -> Parsed<Scaled> {
        let measure = match op {
            Op::Add => Some(Measure::Sum),
            Op::Min => Some(Measure::Min),
            Op::Max => Some(Measure::Max),
            Op::Gcd => Some(Measure::Gcd),
            _ => None,
        };
        let mut folded = match measure.zip(self.group_of(operand)?) {
            Some((measure, group)) if self.like_members(group, 0.into()).scale != FLOAT => {
                let measured = self.measure(measure, group);
                self.like_members(group, measured)
            }
            _ => {
                let list = self.list_of(operand)?.flattened(1);
                let op = match list.scale {
                    FLOAT => on_floats(op, operand)?,
                    _ => op,
                };
                list.with(list.expr.clone().through(Function::Fold(op)), 0)
            }
        };
        if !matches!(op, Op::Min | Op::Max) {
            self.ensure_no_digit(&folded, operand)?;
            if !matches!(folded.expr, Expr::Measure(..)) {
                folded.kind = NumberKind::Plain;
            }
        }
        Ok(folded)
    }

    /// What is printed counts all its values, as a grid does its cells. A list counts its members.
    pub fn length_of(&mut self, operand: &Operand) -> Parsed<Expr> {
        if let Some(group) = self.group_of(operand)? {
            return Ok(self.measure(Measure::Len, group));
        }
        let mut list = self.list_of(operand)?;
        let is_printed = matches!(&operand.term, Term::Name(binding)
            if !matches!(binding.meaning, Meaning::Term(_))
                || matches!(list.expr, Expr::List(slot) if self.imports.contains(slot)));
        if is_printed {
            list = list.flattened(1);
        }
        Ok(list.expr.through(Function::Len))
    }

    /// `count(x for ...)`, where a condition counts only if it holds.
    pub fn count_members(&mut self, operand: &Operand) -> Parsed<Expr> {
        let list = self.list_of(operand)?.expr;
        let mut member = &list;
        while let Expr::Call(Function::Each(_) | Function::Flatten, parts) = member {
            member = &parts[parts.len() - 1];
        }
        if std::ptr::eq(member, &list) {
            let fix = "write it like `count(a, 7)` or `count(x for x in a if x > 7)`";
            return Err(operand.error("this does not say what to count", fix));
        }
        let function = if member.is_condition() {
            Function::Fold(Op::Add)
        } else {
            Function::Len
        };
        Ok(list.through(function))
    }

    /// Text stands for any of its letters.
    pub fn count_in(&mut self, list: &Operand, value: &Operand) -> Parsed<Expr> {
        if self.is_list(value) || self.is_string(value) {
            return self.search(Function::Count, list, value);
        }
        let group = self.group_of(list)?;
        let list = match group {
            Some(group) => {
                self.grammar.groups[group].keeps_counts = true;
                self.like_members(group, 0.into())
            }
            None => self.list_of(list)?.flattened(1),
        };
        let of = |value: Expr| match group {
            Some(group) => Expr::Count(group, value.into()),
            None => Expr::Call(Function::Count, vec![list.expr.clone(), value]),
        };
        let member = list.with(0.into(), 0);
        let letters = match (&value.term, self.letters_of(&list), self.number(value)) {
            (Term::Quoted(text), Some(_), _) => alphabet(text),
            // An input counts a number as it stands, even if that is a letter or has more decimals.
            (_, letters, Ok(number))
                if !self.is_output
                    && (group.is_some() && letters.is_some() || number.scale > list.scale) =>
            {
                return Ok(of(number.floor(list.scale)));
            }
            _ => return Ok(of(self.converted(value, &member)?)),
        };
        let mut total = None;
        for letter in letters {
            let term = Term::Quoted(char::from(letter).to_string());
            let count = of(self.converted(&Operand { term, ..*value }, &member)?);
            total = Some(total.map_or(count.clone(), |all: Expr| all.with(Op::Add, count)));
        }
        Ok(total.unwrap_or(0.into()))
    }

    /// Counts or finds a member of a list. An undirected edge matches either way round.
    pub fn search(&mut self, function: Function, list: &Operand, value: &Operand) -> Parsed<Expr> {
        let members = self.list_of(list)?;
        let wanted = self.converted(value, &members.with(0.into(), members.depth - 1))?;
        let mut parts = [members.expr, wanted];
        if let Some((traits, columns)) = self.graph_named(list) {
            if matches!(&parts[1], Expr::Call(Function::Literal, own) if own.len() != columns) {
                let cause = format!("an edge of this graph has {columns} values");
                return Err(value.error(cause, "give them all, as in `(u, v, w)`"));
            } else if !traits.directed {
                parts = parts.map(|part| part.through(Function::Undirected));
            }
        }
        Ok(Expr::Call(function, parts.into()))
    }

    pub fn keep_elements(&mut self, id: GroupId) {
        let group = &mut self.grammar.groups[id];
        let was_kept = std::mem::replace(&mut group.keeps_elements, true);
        if !was_kept && let &[_, row] = &group.dimensions[..] {
            self.reset_on(row, Reset::Row(id));
        }
    }

    /// Each index is one value, or the two ends of a slice.
    pub fn element(
        &mut self,
        list: &Operand,
        indices: Vec<(Expr, Option<Expr>)>,
    ) -> Parsed<Scaled> {
        if let Some(id) = self.group_of(list)? {
            let group = &self.grammar.groups[id];
            let is_one_value = indices.len() == group.dimensions.len()
                && indices.iter().all(|index| index.1.is_none());
            if group.fed_by.len() == 1 && is_one_value && indices.len() <= 2 {
                self.keep_elements(id);
                let indices = indices.into_iter().map(|index| index.0).collect();
                return Ok(self.like_members(id, Expr::Element(id, indices)));
            }
        }
        let mut part = self.list_of(list)?;
        for (first, last) in indices {
            let whole = part.expr.clone();
            part = match last {
                _ if part.depth == 0 => return Err(list.wrong_indices()),
                Some(last) => part.with(
                    Expr::Call(Function::Slice, vec![whole, first, last]),
                    part.depth,
                ),
                None => part.with(
                    Expr::Call(Function::Index, vec![whole, first]),
                    part.depth - 1,
                ),
            };
        }
        Ok(part)
    }
}
