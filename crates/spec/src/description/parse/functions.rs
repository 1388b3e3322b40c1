//! Calls, once their arguments are parsed.

use super::builder::Builder;
use super::lists::call;
use super::operand::{NumberKind, Operand, Scaled};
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
            ("prime", _, [number]) => self.integer_of(number)?.with(Op::Prime, 0).into(),
            ("sqrt", _, [number]) if self.number(number)?.scale == FLOAT => {
                let half = Scaled {
                    scale: 1,
                    ..Expr::from(5).into()
                };
                return self.combine(Op::Pow, number, &Operand::of(place, half));
            }
            ("sqrt", _, [number]) => {
                Expr::Binary(Op::Root, [self.integer_of(number)?, 2.into()].into()).into()
            }
            ("abs", _, [number]) => {
                let number = self.number(number)?;
                number.with(number.expr.clone().with(Op::Abs, 0), 0)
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
            ("find", [list, value]) => self.search(Function::Find, list, value)?.into(),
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
    pub fn nested(&mut self, operand: &Operand, depth: usize) -> Parsed<Scaled> {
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
}
