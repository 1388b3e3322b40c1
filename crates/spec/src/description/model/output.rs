//! What only the description of an output has: the input's values, and the words for its faults.

use super::expr::{BlockId, Expr, Slot};
use super::grammar::ValueFormat;
use crate::Place;

/// Something of the input that an output's description reads. Its slots and blocks are the input's.
#[derive(Debug)]
pub struct Import {
    /// The loops that the output runs in step with, outermost first.
    pub followed: Vec<InStep>,
    pub content: Imported,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InStep {
    pub input: BlockId,
    pub output: BlockId,
}

#[derive(Debug)]
pub enum Imported {
    /// How many rounds this block has.
    Rounds(BlockId),
    /// One level of lists for each loop, with its first index.
    Values(Vec<(BlockId, i64)>, ImportedValue),
}

#[derive(Debug)]
pub enum ImportedValue {
    /// Items of one name in different branches: that which is there, or else 0.
    Either(Vec<Slot>),
    /// The columns of an edge, as a list.
    Edge(Vec<Slot>),
}

/// A part of a rule as it was written, by which a message names its value.
#[derive(Debug)]
pub struct Label {
    pub text: String,
    pub expr: Expr,
    pub format: ValueFormat,
    /// 0 for a number, 1 for a list, 2 for a list of lists.
    pub depth: usize,
}

/// A whole `require` or `where`.
#[derive(Debug)]
pub struct WrittenRule {
    pub place: Place,
    pub condition: Expr,
    pub text: String,
    /// What follows its `else`.
    pub message: Option<String>,
}

/// A statement by which an output says what its own values cannot show.
#[derive(Debug)]
pub struct ClaimStatement {
    pub kind: ClaimKind,
    pub block: BlockId,
    pub place: Place,
}

#[derive(Debug)]
pub enum ClaimKind {
    /// `impossible`, with its words.
    NoSolution(Vec<String>),
    Best(Objective),
}

/// `minimize` or `maximize`.
#[derive(Debug)]
pub struct Objective {
    pub value: Expr,
    pub is_maximum: bool,
    pub text: String,
}
