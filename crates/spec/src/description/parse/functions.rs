//! Calls and indices, once their arguments are parsed.

use super::builder::{Builder, Meaning};
use super::lists::call;
use super::operand::{NumberKind, Operand, Scaled, Term};
use super::tokens::Parsed;
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;

/// An example of each.
const FUNCTIONS: [&str; 35] = [
    "len(s)",
    "sum(a)",
    "min(n, 100)",
    "max(n, 100)",
    "count(s, \"#\")",
    "gcd(a, b)",
    "lcm(a, b)",
    "abs(a - b)",
    "prime(p)",
    "divisor(n, 2)",
    "if(k == 1, n, 100)",
    "sqrt(n)",
    "all(x > 0 for x in a)",
    "any(x > 0 for x in a)",
    "xor(a)",
    "and(a)",
    "or(a)",
    "find(a, x)",
    "sorted(a)",
    "reversed(a)",
    "unique(a)",
    "subsequence(part, whole)",
    "substring(part, whole)",
    "digits(n, 10)",
    "number(s, 10)",
    "rows(g)",
    "columns(g)",
    "regions(g)",
    "height(g)",
    "width(g)",
    "cells(region)",
    "components(n, edges)",
    "distances(n, edges, start)",
    "directed_distances(n, edges, start)",
    "distance(tree, u, v)",
];
const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().filter_map(|call| call.split('(').next())
}

/// The operation that a function applies to all of its arguments, or to all of a list.
fn folded_by(name: &str) -> Option<Op> {
    Some(match name {
        "sum" => Op::Add,
        "min" => Op::Min,
        "max" => Op::Max,
        "gcd" => Op::Gcd,
        "lcm" => Op::Lcm,
        "all" => Op::And,
        "any" => Op::Or,
        "xor" => Op::Xor,
        "and" => Op::BitAnd,
        "or" => Op::BitOr,
        _ => return None,
    })
}

impl Builder {
    pub fn call(&mut self, name: &str, place: Place, arguments: &[Operand]) -> Parsed<Operand> {
        let value = match (name, folded_by(name), arguments) {
            (_, Some(op), [list]) => self.fold(op, list)?,
            (_, Some(op), [first, others @ ..]) => {
                let mut others = others.iter();
                return others.try_fold(first.clone(), |all, next| self.combine(op, &all, next));
            }
            ("divisor", _, [number, nth]) => return self.combine(Op::Divisor, number, nth),
            ("prime", _, [number]) => Expr::Prime(self.integer_of(number)?.into()).into(),
            ("sqrt", _, [number]) => self.integer_of(number)?.with(Op::Root, 2).into(),
            ("abs", _, [number]) => {
                let number = self.number(number)?;
                number.with(Expr::Abs(number.expr.clone().into()), 0)
            }
            ("if", _, [condition, then, otherwise]) => self.choose(condition, [then, otherwise])?,
            ("len", _, [list]) => self.length_of(list)?.into(),
            ("count", _, [list]) => self.count_members(list)?.into(),
            ("count", _, [list, value]) => self.count_in(list, value)?.into(),
            _ => self.list_function(name, arguments)?.ok_or_else(|| {
                let example = function_names().zip(FUNCTIONS).find(|it| it.0 == name);
                DescriptionError::new(
                    place,
                    format!("{name} has the wrong number of arguments"),
                    format!("write it like `{}`", example.unwrap_or_default().1),
                )
            })?,
        };
        Ok(Operand::of(place, value))
    }

    fn list_function(&mut self, name: &str, arguments: &[Operand]) -> Parsed<Option<Scaled>> {
        let through =
            |list: Scaled, function| list.with(list.expr.clone().through(function), list.depth);
        Ok(Some(match (name, arguments) {
            ("find", [list, value]) => {
                let list = self.list_of(list)?;
                let value = self.converted(value, &list.with(0.into(), list.depth - 1))?;
                Expr::Call(Function::Find, vec![list.expr, value]).into()
            }
            ("sorted", [operand]) => {
                let mut list = self.list_of(operand)?;
                if self
                    .letters_of(&list)
                    .is_some_and(|letters| !letters.is_sorted())
                {
                    list = self.in_ascii(list, operand.place);
                }
                through(list, Function::Sorted)
            }
            ("reversed", [list]) => through(self.list_of(list)?, Function::Reversed),
            ("unique", [list]) => through(self.list_of(list)?, Function::Unique),
            ("rows", [grid]) => self.nested(grid, 2)?,
            ("columns", [grid]) => through(self.nested(grid, 2)?, Function::Columns),
            ("regions", [grid]) => through(self.nested(grid, 2)?, Function::Regions),
            ("height", [part]) => self.list_of(part)?.expr.through(Function::Height).into(),
            ("width", [part]) => self.list_of(part)?.expr.through(Function::Width).into(),
            ("cells", [part]) => Scaled {
                depth: 2,
                ..self.nested(part, 1)?.expr.through(Function::Cells).into()
            },
            ("subsequence" | "substring", [part, whole]) => {
                let part = Operand::of(part.place, self.nested(part, 1)?);
                let function = match name {
                    "substring" => Function::Substring,
                    _ => Function::Subsequence,
                };
                call(function, self.alike(&[&part, whole])?).into()
            }
            ("digits", [number, base @ ..]) if base.len() <= 1 => {
                let parts = vec![self.integer_of(number)?, self.base(base)?];
                Scaled::list(Expr::Call(Function::Digits, parts))
            }
            ("number", [digits, base @ ..]) if base.len() <= 1 => {
                let value = self.value_of(digits)?;
                let depth = value.depth;
                let digits = self.translated(value.flattened(1), DIGITS);
                match depth {
                    0 => digits.into(),
                    _ => Expr::Call(Function::Number, vec![digits, self.base(base)?]).into(),
                }
            }
            ("components", [vertices, edges]) => Scaled::list(Expr::Call(
                Function::Components,
                self.graph(vertices, edges)?,
            )),
            ("distances" | "directed_distances", [vertices, edges, start]) => {
                let mut parts = self.graph(vertices, edges)?;
                parts.push(self.integer_of(start)?);
                let is_directed = name != "distances";
                Scaled::list(Expr::Call(Function::Distances { is_directed }, parts))
            }
            ("distance", [edges, from, to]) => {
                let edges = self.nested(edges, 2)?.expr;
                let parts = vec![edges, self.integer_of(from)?, self.integer_of(to)?];
                Expr::Call(Function::Distance, parts).into()
            }
            _ => return Ok(None),
        }))
    }

    /// A list of just so many levels.
    fn nested(&mut self, operand: &Operand, depth: usize) -> Parsed<Scaled> {
        let list = self.list_of(operand)?;
        match depth {
            _ if list.depth == depth => Ok(list),
            1 => Err(operand.error("this is a list of lists", "give it an index")),
            _ => Err(operand.error(
                "this is not a grid or a list of edges",
                "name one, or make one like `[[u[i], v[i]] for i in 1..m]`",
            )),
        }
    }

    fn base(&mut self, base: &[Operand]) -> Parsed<Expr> {
        base.first()
            .map_or(Ok(10.into()), |base| self.integer_of(base))
    }

    fn graph(&mut self, vertices: &Operand, edges: &Operand) -> Parsed<Vec<Expr>> {
        Ok(vec![
            self.integer_of(vertices)?,
            self.nested(edges, 2)?.expr,
        ])
    }

    /// `if(condition, then, otherwise)`
    fn choose(&mut self, condition: &Operand, branches: [&Operand; 2]) -> Parsed<Scaled> {
        let mut branches = branches.map(Operand::clone);
        for branch in &mut branches {
            // In an input, a letter that is chosen is its position.
            if let (false, Ok(number)) = (self.is_output, self.number(branch)) {
                let kind = NumberKind::Plain;
                *branch = Operand::of(branch.place, Scaled { kind, ..number });
            }
        }
        let values = self.alike(&branches.each_ref())?;
        let [then, otherwise] = [0, 1].map(|branch| values[branch].expr.clone());
        let chosen = Expr::If([self.number(condition)?.expr, then, otherwise].into());
        Ok(values[0].with(chosen, values[0].depth))
    }

    /// `expr` as one of the values of `group`.
    pub fn like_members(&self, group: GroupId, expr: Expr) -> Scaled {
        match self.grammar.groups[group].fed_by.first() {
            Some(&slot) => self.like(slot, expr),
            None => expr.into(),
        }
    }

    fn fold(&mut self, op: Op, operand: &Operand) -> Parsed<Scaled> {
        let measure = match op {
            Op::Add => Some(Measure::Sum),
            Op::Min => Some(Measure::Min),
            Op::Max => Some(Measure::Max),
            Op::Gcd => Some(Measure::Gcd),
            _ => None,
        };
        if let Some((measure, group)) = measure.zip(self.group_of(operand)?) {
            self.grammar.groups[group].keeps_gcd |= measure == Measure::Gcd;
            let folded = self.like_members(group, Expr::Measure(measure, group));
            if !matches!(op, Op::Min | Op::Max) {
                self.ensure_no_digit(&folded, operand)?;
            }
            return Ok(folded);
        }
        let list = self.list_of(operand)?.flattened(1);
        let mut folded = list.with(list.expr.clone().through(Function::Fold(op)), 0);
        if !matches!(op, Op::Min | Op::Max) {
            self.ensure_no_digit(&folded, operand)?;
            folded.kind = NumberKind::Plain;
        }
        Ok(folded)
    }

    /// What is printed counts all its values, as a grid does its cells. A list counts its members.
    fn length_of(&mut self, operand: &Operand) -> Parsed<Expr> {
        if let Some(group) = self.group_of(operand)? {
            return Ok(Expr::Measure(Measure::Len, group));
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
    fn count_members(&mut self, operand: &Operand) -> Parsed<Expr> {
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
        let is_one = !self.is_list(value) && !self.is_string(value);
        if let (false, Term::Name(binding)) = (is_one, &list.term)
            && let Some((traits, columns)) = self.graph_named(binding)
        {
            return self.count_edges(list, value, traits, columns);
        }
        let group = self.group_of(list)?.filter(|_| is_one);
        let list = match group {
            Some(group) => {
                self.grammar.groups[group].keeps_counts = true;
                Scaled {
                    depth: 1,
                    ..self.like_members(group, 0.into())
                }
            }
            None if is_one => self.list_of(list)?.flattened(1),
            None => self.list_of(list)?,
        };
        let of = |value: Expr| match group {
            Some(group) => Expr::Count(group, value.into()),
            None => Expr::Call(Function::Count, vec![list.expr.clone(), value]),
        };
        let member = list.with(0.into(), list.depth - 1);
        let letters = match (&value.term, self.letters_of(&list)) {
            (Term::Quoted(text), Some(_)) => alphabet(text),
            // A column of an input counts a number as it stands, even if that is a letter.
            (Term::Name(_) | Term::Number(_), Some(_)) if group.is_some() && !self.is_output => {
                return Ok(of(self.number(value)?.floor(0)));
            }
            _ => return Ok(of(self.converted_down(value, &member)?)),
        };
        let mut total = None;
        for letter in letters {
            let term = Term::Quoted(char::from(letter).to_string());
            let count = of(self.converted(&Operand { term, ..*value }, &member)?);
            total = Some(total.map_or(count.clone(), |all: Expr| all.with(Op::Add, count)));
        }
        Ok(total.unwrap_or(0.into()))
    }

    /// An undirected edge counts either way round.
    fn count_edges(
        &mut self,
        graph: &Operand,
        edge: &Operand,
        traits: Traits,
        columns: usize,
    ) -> Parsed<Expr> {
        let edges = self.nested(graph, 2)?.expr;
        let wanted = self.nested(edge, 1)?.expr;
        if matches!(&wanted, Expr::Call(Function::Literal, values) if values.len() != columns) {
            let cause = format!("an edge of this graph has {columns} values");
            return Err(edge.error(cause, "give them all, as in `[u, v, w]`"));
        }
        let count = |edge: Expr| Expr::Call(Function::Count, vec![edges.clone(), edge]);
        if traits.directed {
            return Ok(count(wanted));
        }
        let nth = |at: i64| Expr::Call(Function::Nth, vec![wanted.clone(), at.into()]);
        let turned = [1, 0].into_iter().chain(2..columns as i64).map(nth);
        let turned = count(Expr::Call(Function::Literal, turned.collect()));
        let is_no_loop = nth(0).with(Op::Ne, nth(1));
        Ok(count(wanted).with(Op::Add, turned.with(Op::Mul, is_no_loop)))
    }

    /// As `converted`, but a real loses the digits that `like` does not have.
    fn converted_down(&mut self, operand: &Operand, like: &Scaled) -> Parsed<Expr> {
        match self.number(operand) {
            Ok(real) if real.scale > like.scale && like.depth == 0 => Ok(real.floor(like.scale)),
            _ => self.converted(operand, like),
        }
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
