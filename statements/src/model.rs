//! What is known of an input: its layout, and the facts about each variable.

use std::collections::BTreeSet;

use crate::expr::{Expr, Id, Op};

pub type BlockId = usize;

/// The block that is the whole input.
pub const ROOT: BlockId = 0;

/// No real input comes near these, which keep the work on an absurd one small.
pub const MAX_VARIABLES: usize = 100;
pub const MAX_BLOCKS: usize = 32;

#[derive(Clone, Debug)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub blocks: Vec<Block>,
    /// Terms, each with the most that it may add up to over the whole input.
    pub caps: Vec<(Expr, Expr)>,
    /// The characters that the statement explains, each with the words that it uses.
    pub meanings: Vec<(char, String)>,
}

/// Lines that repeat.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub parent: BlockId,
    pub count: Option<Count>,
    pub parts: Vec<Part>,
    /// Whether each round is a test case.
    pub is_cases: bool,
    pub graph: Graph,
    /// The keywords of those kinds of line that must occur.
    pub needed_kinds: Vec<String>,
}

/// What was said of the graph whose edges are the rounds of a block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub tree: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub no_loops: bool,
    pub no_repeats: bool,
    /// A vertex, and the one that it reaches if not all.
    pub reach: Option<(Expr, Option<Expr>)>,
}

#[derive(Clone, Debug)]
pub enum Part {
    Line(Vec<Item>),
    Block(BlockId),
    /// A line of one of several kinds.
    Either(Vec<Vec<Item>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// A value or an array. Several variables are arrays whose elements take turns.
    Values(Vec<Id>),
    Fixed(String),
}

/// The indices of an array or of the rounds of a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub first: Expr,
    pub last: Expr,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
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
    pub block: BlockId,
    /// The first variable of its line.
    pub line: Id,
    /// Whether only one kind of line has it.
    pub in_either: bool,
    /// For an array.
    pub count: Option<Count>,
    /// Whether it was written as a row of a table, with two subscripts.
    pub is_row: bool,
    pub kind: Kind,
    /// Of the value, or of a string's length.
    pub lower: Vec<Expr>,
    pub upper: Vec<Expr>,
    pub choices: Vec<Expr>,
    pub alphabet: BTreeSet<char>,
    /// Whether it is a string of digits that does not begin with 0.
    pub is_numeral: bool,
    /// What the statement calls its length, if the input does not give that.
    pub length_name: Option<String>,
    /// What it counts: "monsters", for "the number of monsters".
    pub noun: Option<String>,
    pub decimals: Option<(i128, i128)>,
    /// How each value of the column stands to the next.
    pub order: Option<Op>,
    pub distinct: bool,
    /// Tuples that no two rounds share, and sets of columns whose values all differ.
    pub distinct_with: Vec<Expr>,
    pub acyclic: bool,
    /// Of a whole table, where `distinct` is of each row, or of the characters of a string.
    pub has_distinct_cells: bool,
    /// Of a square table.
    pub is_symmetric: bool,
    pub diagonal: Option<Expr>,
    /// Of each value.
    pub conditions: Vec<Expr>,
    /// Of the finished column.
    pub requirements: Vec<Expr>,
    pub seen: Seen,
    /// What had to be guessed, such as "bounds".
    pub guessed: Vec<&'static str>,
}

/// What the samples show of a variable.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    /// Its values: a list for each array, or for each run of its block.
    pub columns: Vec<Vec<String>>,
    /// The variables that always equal its length.
    pub lengths: Option<Vec<Id>>,
}

impl Seen {
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().flatten().map(String::as_str)
    }
}

impl Count {
    pub fn of(size: Expr) -> Count {
        Count {
            first: Expr::Number(1),
            last: size,
        }
    }

    pub fn size(&self) -> Expr {
        match self.first.split_offset() {
            (None, first) => self.last.plus(1_i128.saturating_sub(first)),
            (Some(base), offset) => self
                .last
                .clone()
                .with(Op::Subtract, base.clone())
                .plus(1_i128.saturating_sub(offset)),
        }
    }
}

impl Graph {
    /// Whether nothing is known that restricts the edges.
    pub fn is_bare(&self) -> bool {
        *self
            == Graph {
                directed: self.directed,
                ..Graph::default()
            }
    }
}

impl Variable {
    pub fn named(name: &str) -> Variable {
        Variable {
            name: name.to_owned(),
            ..Variable::default()
        }
    }

    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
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
    pub fn fix(&mut self, value: Expr) {
        self.lower.push(value.clone());
        self.upper.push(value);
    }

    pub fn fixed(&self) -> Option<&Expr> {
        self.lower.iter().find(|bound| self.upper.contains(bound))
    }
}

impl Default for Model {
    fn default() -> Model {
        Model {
            variables: Vec::new(),
            blocks: vec![Block::default()],
            caps: Vec::new(),
            meanings: Vec::new(),
        }
    }
}

impl Model {
    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.variables.len()
    }

    /// Adds a variable to the line whose first variable is `line`.
    pub fn declare(&mut self, variable: Variable, block: BlockId, line: Id) -> Id {
        self.variables.push(Variable {
            block,
            line,
            ..variable
        });
        self.variables.len() - 1
    }

    pub fn open(&mut self, parent: BlockId, count: Count) -> BlockId {
        let id = self.blocks.len();
        self.blocks.push(Block {
            parent,
            count: Some(count),
            ..Block::default()
        });
        self.blocks[parent].parts.push(Part::Block(id));
        id
    }

    /// Adds a kind of line to those that end `block`.
    pub fn add_kind(&mut self, block: BlockId, items: Vec<Item>) {
        for id in values(&items) {
            self.variables[id].in_either = true;
        }
        match self.blocks[block].parts.last_mut() {
            Some(Part::Either(kinds)) => kinds.push(items),
            _ => self.blocks[block].parts.push(Part::Either(vec![items])),
        }
    }

    /// Whether a line holds the variable. A query's type gives way to the kinds that it tells apart.
    pub fn is_written(&self, id: Id) -> bool {
        !self.item_of(id).is_empty()
    }

    /// Whether an array repeats within a case.
    pub fn is_table(&self, id: Id) -> bool {
        let block = &self.blocks[self.variables[id].block];
        self.variables[id].count.is_some() && block.count.is_some() && !block.is_cases
    }

    pub fn counts_cases(&self, id: Id) -> bool {
        self.blocks.iter().any(|block| {
            block.is_cases
                && block
                    .count
                    .as_ref()
                    .is_some_and(|count| count.last == Expr::Value(id))
        })
    }

    pub fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        outer == inner || inner != ROOT && self.encloses(outer, self.blocks[inner].parent)
    }

    /// Whether `id` has one value wherever `from` is read.
    pub fn is_visible(&self, id: Id, from: Id) -> bool {
        let (variable, reader) = (&self.variables[id], &self.variables[from]);
        let is_in_step = variable.line == reader.line && self.item_of(id).contains(&from);
        (variable.count.is_none() || is_in_step)
            && self.encloses(variable.block, reader.block)
            && (!variable.in_either || variable.line == reader.line)
    }

    /// The variables that take turns with `id` in its array, itself included.
    pub fn item_of(&self, id: Id) -> &[Id] {
        let lines = self.blocks[self.variables[id].block]
            .parts
            .iter()
            .flat_map(Part::lines);
        let found = lines.flatten().find_map(|item| match item {
            Item::Values(ids) if ids.contains(&id) => Some(&ids[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// The indices of the column that `id` forms, if it is an array or repeats within a case.
    pub fn column(&self, id: Id) -> Option<&Count> {
        let variable = &self.variables[id];
        let block = &self.blocks[variable.block];
        variable
            .count
            .as_ref()
            .or(block.count.as_ref().filter(|_| !block.is_cases))
    }

    /// The two numbers that begin each round of a block, which may be the ends of an edge.
    pub fn ends(&self, block: BlockId) -> Option<(Id, Id)> {
        let block = &self.blocks[block];
        let ([Part::Line(items)], false, Some(_)) =
            (&block.parts[..], block.is_cases, &block.count)
        else {
            return None;
        };
        let is_number = |id: &Id| {
            self.variables[*id].count.is_none() && self.variables[*id].kind == Kind::Integer
        };
        let mut numbers = values(items).take_while(is_number);
        numbers.next().zip(numbers.next())
    }

    /// The vertices that the ends of a block's edges range over.
    pub fn vertices(&self, block: BlockId) -> Option<Count> {
        let (from, to) = self.ends(block)?;
        let is_outer = |bound: &&Expr| {
            !bound.variables().is_empty()
                && bound
                    .variables()
                    .iter()
                    .all(|id| self.variables[*id].block != block)
        };
        let limits = |id: Id| {
            self.variables[id]
                .upper
                .iter()
                .filter(is_outer)
                .map(Expr::split_offset)
        };
        let shared = limits(to).flat_map(|(base, offset)| {
            limits(from)
                .filter(move |other| other.0 == base)
                .map(move |other| (base, offset.max(other.1)))
        });
        let (base, offset) = shared.min_by_key(|(_, offset)| *offset)?;
        let first = [from, to]
            .iter()
            .flat_map(|id| &self.variables[*id].lower)
            .filter_map(Expr::constant)
            .min()
            .unwrap_or(offset + 1);
        (first == offset + 1).then_some(Count {
            first: Expr::Number(first),
            last: base?.plus(offset),
        })
    }
}

impl Part {
    pub fn last_line(&mut self) -> Option<&mut Vec<Item>> {
        match self {
            Part::Line(items) => Some(items),
            Part::Either(kinds) => kinds.last_mut(),
            Part::Block(_) => None,
        }
    }

    pub fn lines(&self) -> &[Vec<Item>] {
        match self {
            Part::Line(items) => std::slice::from_ref(items),
            Part::Either(kinds) => kinds,
            Part::Block(_) => &[],
        }
    }
}

pub fn values(items: &[Item]) -> impl Iterator<Item = Id> {
    let ids = items.iter().flat_map(|item| match item {
        Item::Values(ids) => &ids[..],
        Item::Fixed(_) => &[],
    });
    ids.copied()
}
