//! The lines and blocks of an input, and which variables they let see each other.

use std::collections::HashSet;
use std::rc::Rc;

use super::variable::{BlockIndex, IndexRange, Variable, VariableKind};
use crate::math::{Math, VarId};

/// The block that is the whole input.
pub const ROOT: BlockIndex = 0;

/// No real input comes near these, which keep the work on an absurd one small.
pub const MAX_VARIABLES: usize = 100;
pub const MAX_BLOCKS: usize = 32;

#[derive(Clone, Debug)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub blocks: Vec<LineBlock>,
    /// Terms, each with the most that it may add up to over the whole input.
    pub caps: Vec<(Math, Math)>,
    /// The words of the legend, without a final s.
    pub story_words: Rc<HashSet<String>>,
}

/// Lines that repeat.
#[derive(Clone, Debug, Default)]
pub struct LineBlock {
    pub parent: BlockIndex,
    pub count: Option<IndexRange>,
    pub parts: Vec<Part>,
    /// Whether each round is a test case.
    pub is_cases: bool,
    pub graph: GraphFacts,
    /// The keywords of those kinds of line that must occur.
    pub needed_kinds: Vec<String>,
}

/// What was said of the graph whose edges are the rounds of a block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphFacts {
    pub tree: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub no_loops: bool,
    pub no_repeats: bool,
    /// A vertex and one that it reaches. Either may be the name `all`.
    pub reach: Option<(Math, Math)>,
}

#[derive(Clone, Debug)]
pub enum Part {
    Line(Vec<LineItem>),
    Block(BlockIndex),
    /// A line of one of several kinds.
    Either(Vec<Vec<LineItem>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LineItem {
    /// A value or an array. Several variables are arrays whose elements take turns.
    Values(Vec<VarId>),
    Fixed(String),
}

impl GraphFacts {
    /// Whether nothing is known that restricts the edges.
    pub fn is_bare(&self) -> bool {
        *self
            == GraphFacts {
                directed: self.directed,
                ..GraphFacts::default()
            }
    }
}

impl Default for Model {
    fn default() -> Model {
        Model {
            variables: Vec::new(),
            blocks: vec![LineBlock::default()],
            caps: Vec::new(),
            story_words: Rc::default(),
        }
    }
}

impl Model {
    pub fn ids(&self) -> std::ops::Range<VarId> {
        0..self.variables.len()
    }

    /// Adds a variable to the line whose first variable is `line`.
    pub fn declare(&mut self, variable: Variable, block: BlockIndex, line: VarId) -> VarId {
        self.variables.push(Variable {
            block,
            line,
            ..variable
        });
        self.variables.len() - 1
    }

    pub fn open(&mut self, parent: BlockIndex, count: IndexRange) -> BlockIndex {
        let id = self.blocks.len();
        self.blocks.push(LineBlock {
            parent,
            count: Some(count),
            ..LineBlock::default()
        });
        self.blocks[parent].parts.push(Part::Block(id));
        id
    }

    /// Adds a kind of line to those that end `block`.
    pub fn add_kind(&mut self, block: BlockIndex, items: Vec<LineItem>) {
        for id in values(&items) {
            self.variables[id].in_either = true;
        }
        match self.blocks[block].parts.last_mut() {
            Some(Part::Either(kinds)) => kinds.push(items),
            _ => self.blocks[block].parts.push(Part::Either(vec![items])),
        }
    }

    /// Whether a line holds the variable. A query's type gives way to the kinds that it tells apart.
    pub fn is_written(&self, id: VarId) -> bool {
        !self.item_of(id).is_empty()
    }

    /// Whether an array repeats within a case.
    pub fn is_table(&self, id: VarId) -> bool {
        let block = &self.blocks[self.variables[id].block];
        self.variables[id].count.is_some() && block.count.is_some() && !block.is_cases
    }

    pub fn counts_cases(&self, id: VarId) -> bool {
        self.blocks.iter().any(|block| {
            block.is_cases
                && block
                    .count
                    .as_ref()
                    .is_some_and(|count| count.last == Math::Value(id))
        })
    }

    pub fn encloses(&self, outer: BlockIndex, inner: BlockIndex) -> bool {
        outer == inner || inner != ROOT && self.encloses(outer, self.blocks[inner].parent)
    }

    /// Whether `id` has one value wherever `from` is read.
    pub fn is_visible(&self, id: VarId, from: VarId) -> bool {
        let variable = &self.variables[id];
        let reader = &self.variables[from];
        let is_in_step = variable.line == reader.line && self.item_of(id).contains(&from);
        (variable.count.is_none() || is_in_step)
            && self.encloses(variable.block, reader.block)
            && (!variable.in_either || variable.line == reader.line)
    }

    /// The variables that take turns with `id` in its array, itself included.
    pub fn item_of(&self, id: VarId) -> &[VarId] {
        let lines = self.blocks[self.variables[id].block]
            .parts
            .iter()
            .flat_map(Part::lines);
        let found = lines.flatten().find_map(|item| match item {
            LineItem::Values(ids) if ids.contains(&id) => Some(&ids[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// The indices of the column that `id` forms, if it is an array or repeats within a case.
    pub fn column(&self, id: VarId) -> Option<&IndexRange> {
        let variable = &self.variables[id];
        let block = &self.blocks[variable.block];
        variable
            .count
            .as_ref()
            .or(block.count.as_ref().filter(|_| !block.is_cases))
    }

    /// The two numbers that begin each round of a block, which may be the ends of an edge.
    pub fn ends(&self, block: BlockIndex) -> Option<(VarId, VarId)> {
        let block = &self.blocks[block];
        let ([Part::Line(items)], false, Some(_)) =
            (&block.parts[..], block.is_cases, &block.count)
        else {
            return None;
        };
        let is_number = |id: &VarId| {
            self.variables[*id].count.is_none() && self.variables[*id].kind == VariableKind::Integer
        };
        let mut numbers = values(items).take_while(is_number);
        numbers.next().zip(numbers.next())
    }

    /// The vertices that the ends of a block's edges range over.
    pub fn vertices(&self, block: BlockIndex) -> Option<IndexRange> {
        let (from, to) = self.ends(block)?;
        let is_outer = |bound: &&Math| {
            !bound.variables().is_empty()
                && bound
                    .variables()
                    .iter()
                    .all(|id| self.variables[*id].block != block)
        };
        let limits = |id: VarId| {
            self.variables[id]
                .upper
                .iter()
                .filter(is_outer)
                .map(Math::split_offset)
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
            .filter_map(Math::constant)
            .min()
            .unwrap_or(offset + 1);
        (first == offset + 1).then_some(IndexRange {
            first: Math::Number(first),
            last: base?.plus(offset),
        })
    }
}

impl Part {
    pub fn lines(&self) -> &[Vec<LineItem>] {
        match self {
            Part::Line(items) => std::slice::from_ref(items),
            Part::Either(kinds) => kinds,
            Part::Block(_) => &[],
        }
    }
}

pub fn values(items: &[LineItem]) -> impl Iterator<Item = VarId> {
    let ids = items.iter().flat_map(|item| match item {
        LineItem::Values(ids) => &ids[..],
        LineItem::Fixed(_) => &[],
    });
    ids.copied()
}
