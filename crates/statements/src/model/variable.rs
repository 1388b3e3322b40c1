//! The facts about one variable.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::doubt::Guess;
use crate::math::{Math, MathOp, VarId};

pub type BlockIndex = usize;

/// The indices of an array or of the rounds of a block.
#[derive(Clone, Debug, PartialEq)]
pub struct IndexRange {
    pub first: Math,
    pub last: Math,
}

impl IndexRange {
    pub fn of(size: Math) -> IndexRange {
        IndexRange {
            first: Math::Number(1),
            last: size,
        }
    }

    pub fn size(&self) -> Math {
        match self.first.split_offset() {
            (None, first) => self.last.plus(1_i128.saturating_sub(first)),
            (Some(base), offset) => self
                .last
                .clone()
                .with(MathOp::Subtract, base.clone())
                .plus(1_i128.saturating_sub(offset)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VariableKind {
    #[default]
    Integer,
    Real,
    Text,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub name: String,
    /// The subscripts that are part of its name, as in `x_1` and `s_x`.
    pub tag: Vec<String>,
    pub block: BlockIndex,
    /// The first variable of its line.
    pub line: VarId,
    /// Whether only one kind of line has it.
    pub in_either: bool,
    /// For an array.
    pub count: Option<IndexRange>,
    /// Whether it was written as a row of a table, with two subscripts.
    pub is_row: bool,
    pub kind: VariableKind,
    /// Of the value, or of a string's length.
    pub lower: Vec<Math>,
    pub upper: Vec<Math>,
    pub choices: Vec<Math>,
    pub alphabet: BTreeSet<char>,
    /// The letters that some positions of a string allow, counted from 1.
    pub places: BTreeMap<usize, BTreeSet<char>>,
    /// What the statement calls its length, if the input does not give that.
    pub length_name: Option<String>,
    pub decimals: Option<(i128, i128)>,
    /// How each value of the column stands to the next.
    pub order: Option<MathOp>,
    pub distinct: bool,
    /// Tuples that no two rounds share, and sets of columns whose values all differ.
    pub distinct_with: Vec<Math>,
    pub acyclic: bool,
    /// Of a whole table, where `distinct` is of each row.
    pub has_distinct_cells: bool,
    /// The number on the diagonal of a square table.
    pub diagonal: Option<i128>,
    /// Of each value.
    pub conditions: Vec<Math>,
    /// Of the finished column.
    pub requirements: Vec<Math>,
    pub seen: SampleValues,
    pub guessed: Vec<Guess>,
}

impl Variable {
    pub fn named(name: &str) -> Variable {
        Variable {
            name: name.to_owned(),
            ..Variable::default()
        }
    }

    pub fn is_text(&self) -> bool {
        self.kind == VariableKind::Text
    }

    pub fn is_distinct_or_ordered(&self) -> bool {
        self.distinct || self.order.is_some() || !self.distinct_with.is_empty()
    }

    pub fn fact_count(&self) -> usize {
        self.lower.len() + self.upper.len() + self.conditions.len() + self.requirements.len()
    }

    pub fn is_bounded(&self) -> bool {
        !self.choices.is_empty() || !self.lower.is_empty() && !self.upper.is_empty()
    }

    /// Fixes the value, or a string's length.
    pub fn fix(&mut self, value: Math) {
        self.lower.push(value.clone());
        self.upper.push(value);
    }

    pub fn fixed(&self) -> Option<&Math> {
        self.lower.iter().find(|bound| self.upper.contains(bound))
    }
}

/// What the samples show of a variable.
#[derive(Clone, Debug, Default)]
pub struct SampleValues {
    /// Its values: a list for each array, or for each run of its block.
    pub columns: Vec<Vec<String>>,
    /// The variables that always equal its length.
    pub lengths: Option<Vec<VarId>>,
}

impl SampleValues {
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().flatten().map(String::as_str)
    }

    pub fn are_distinct(&self) -> bool {
        self.columns.iter().all(|column| column.iter().all_unique())
    }

    /// Whether the things that it numbers count from 0 or from 1.
    pub fn first_index(&self) -> i128 {
        i128::from(self.values().all(|value| value != "0"))
    }
}
