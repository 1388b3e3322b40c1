//! What an item may be at one point of an input, with every bound worked out.

use std::fmt::Write;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::expression::{Expr, Summary};
use super::graph::Graph;
use super::syntax::{Bounds, Kind};
use super::table::Table;

pub const MAX_VALUES: usize = 20_000_000;

pub type Span = RangeInclusive<i64>;

#[derive(Clone, Debug)]
pub struct Domain<'a> {
    pub rows: usize,
    /// Only a string's length can be open.
    pub widths: RangeInclusive<usize>,
    /// For a graph, its weights.
    pub values: Span,
    pub sorted: bool,
    pub distinct: bool,
    pub alphabet: Option<&'a [u8]>,
    pub graph: Option<Graph>,
}

pub fn evaluate(expr: &Expr, known: &[Summary]) -> Result<i64, String> {
    let value = expr.value(known).and_then(|value| value.try_into().ok());
    value.ok_or_else(|| "a value here divides by zero or does not fit in 64 bits".to_owned())
}

pub fn count(expr: &Expr, known: &[Summary]) -> Result<usize, String> {
    let value = evaluate(expr, known)?;
    let count = usize::try_from(value).ok().filter(|&n| n <= MAX_VALUES);
    count.ok_or_else(|| format!("a count of {value} is not from 0 to {MAX_VALUES}"))
}

fn span(bounds: &Bounds, known: &[Summary]) -> Result<Span, String> {
    match (
        evaluate(&bounds.low, known)?,
        evaluate(&bounds.high, known)?,
    ) {
        (low, high) if low <= high => Ok(low..=high),
        (low, high) => Err(format!("the range {low}..{high} is empty")),
    }
}

/// The simplest value of a span: the one nearest to zero.
pub fn origin(span: &Span) -> i64 {
    0.clamp(*span.start(), *span.end())
}

/// One less than how many values a span has.
pub fn breadth(span: &Span) -> u64 {
    span.end().abs_diff(*span.start())
}

impl<'a> Domain<'a> {
    fn plain(rows: usize, width: usize, values: Span) -> Self {
        Domain {
            rows,
            widths: width..=width,
            values,
            sorted: false,
            distinct: false,
            alphabet: None,
            graph: None,
        }
    }

    /// Fails if nothing fits.
    pub fn of(kind: &'a Kind, known: &[Summary]) -> Result<Self, String> {
        let domain = match kind {
            Kind::Integer(bounds) => Self::plain(1, 1, span(bounds, known)?),
            Kind::Array {
                length,
                values,
                sorted,
                distinct,
            } => {
                let length = count(length, known)?;
                let values = if length == 0 {
                    0..=0
                } else {
                    span(values, known)?
                };
                Domain {
                    sorted: *sorted,
                    distinct: *distinct,
                    ..Self::plain(1, length, values)
                }
            }
            Kind::Permutation(length) => {
                let length = count(length, known)?;
                Domain {
                    distinct: true,
                    ..Self::plain(1, length, 1..=length.max(1) as i64)
                }
            }
            Kind::Letters {
                rows,
                length,
                alphabet,
            } => {
                span(length, known)?;
                let rows = rows.as_ref().map_or(Ok(1), |rows| count(rows, known))?;
                Domain {
                    widths: count(&length.low, known)?..=count(&length.high, known)?,
                    alphabet: Some(alphabet),
                    ..Self::plain(rows, 0, 0..=alphabet.len() as i64 - 1)
                }
            }
            Kind::Graph {
                vertices,
                edges,
                weights,
                traits,
            } => {
                let edges = count(edges, known)?;
                let values = weights.as_ref().map_or(Ok(0..=0), |w| span(w, known))?;
                Domain {
                    graph: Some(Graph::new(count(vertices, known)?, edges, *traits)?),
                    ..Self::plain(edges, 2 + usize::from(weights.is_some()), values)
                }
            }
        };
        let width = *domain.widths.start();
        if domain.distinct && width.saturating_sub(1) as u64 > breadth(&domain.values) {
            let (low, high) = domain.values.into_inner();
            return Err(format!(
                "{low}..{high} does not hold {width} distinct values"
            ));
        }
        Ok(domain)
    }

    /// The values that column `col` may hold.
    pub fn span(&self, col: usize) -> Span {
        match &self.graph {
            Some(graph) if col < 2 => 1..=graph.vertices as i64,
            _ => self.values.clone(),
        }
    }

    /// Checks what a table of the right size and values can still get wrong.
    pub fn admit(&self, table: &Table) -> Result<(), String> {
        if self.sorted
            && let Some((a, b)) = table.cells.iter().tuple_windows().find(|(a, b)| a > b)
        {
            return Err(format!("it must be sorted, and {b} follows {a}"));
        }
        if self.distinct
            && let Some(value) = table.cells.iter().duplicates().next()
        {
            return Err(format!(
                "its values must be distinct, and {value} is there twice"
            ));
        }
        self.graph
            .as_ref()
            .map_or(Ok(()), |graph| graph.admit(table))
    }

    /// Writes `table` with no newline after its last row.
    pub fn write(&self, table: &Table, text: &mut String) {
        for (index, &value) in table.cells.iter().enumerate() {
            match (index, index % table.width, self.alphabet) {
                (0, ..) | (_, 1.., Some(_)) => {}
                (_, 0, _) => text.push('\n'),
                _ => text.push(' '),
            }
            match self.alphabet {
                Some(alphabet) => text.push(alphabet[value as usize].into()),
                None => drop(write!(text, "{value}")),
            }
        }
    }
}
