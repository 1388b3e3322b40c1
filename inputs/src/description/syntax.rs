//! A description after parsing.

use super::expression::{Expr, Slot};

#[derive(Clone, Debug, Default)]
pub struct Grammar {
    pub body: Vec<Statement>,
    /// By slot.
    pub items: Vec<Item>,
    pub caps: Vec<Cap>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// One line of input, or several for a grid or a graph.
    Line(Vec<Slot>),
    /// An `if` is a repeat whose count is its condition: 0 or 1.
    Repeat {
        count: Expr,
        body: Vec<Statement>,
        line: u64,
    },
    Require {
        condition: Expr,
        line: u64,
    },
}

/// `sum TERM <= LIMIT`
#[derive(Clone, Debug)]
pub struct Cap {
    pub term: Expr,
    pub limit: i128,
    /// The term is added up each time that this item gets a value.
    pub after: Slot,
    pub line: u64,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub kind: Kind,
    pub line: u64,
    /// Whether it decides how long the input is.
    pub is_size: bool,
}

#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Integer(Bounds),
    Array {
        length: Expr,
        values: Bounds,
        sorted: bool,
        distinct: bool,
    },
    Permutation(Expr),
    /// A string is a grid with no `rows`.
    Letters {
        rows: Option<Expr>,
        length: Bounds,
        alphabet: Vec<u8>,
    },
    /// A tree is a connected graph with an edge fewer than it has vertices.
    Graph {
        vertices: Expr,
        edges: Expr,
        weights: Option<Bounds>,
        traits: GraphTraits,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GraphTraits {
    pub directed: bool,
    /// Whatever the edges' directions.
    pub connected: bool,
    pub acyclic: bool,
    pub loops: bool,
    pub multi: bool,
}

impl Kind {
    /// What decides how many rows and columns of values there are.
    pub fn extent(&self) -> (Option<&Expr>, Option<&Expr>) {
        match self {
            Kind::Integer(_) => (None, None),
            Kind::Array { length, .. } | Kind::Permutation(length) => (None, Some(length)),
            Kind::Letters { rows, length, .. } => (rows.as_ref(), Some(&length.high)),
            Kind::Graph { edges, .. } => (Some(edges), None),
        }
    }

    pub fn takes_whole_lines(&self) -> bool {
        self.extent().0.is_some()
    }
}
