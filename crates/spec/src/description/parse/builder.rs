//! The grammar under construction, and the block that is being written.

use std::cell::Cell;

use super::imports::Imports;
use super::operand::Scaled;
use super::tokens::Parsed;
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;

/// The steps that all of a description's long constants may take.
const CONSTANT_WORK: u64 = 30_000_000;

pub struct Builder {
    pub grammar: Grammar,
    pub block: BlockId,
    pub bindings: Vec<Binding>,
    /// Within a `hidden` line.
    pub is_hidden: bool,
    /// Within a cap, which sees each name as its own block does.
    pub is_in_cap: bool,
    pub constants: ConstantEnvironment,
    pub is_output: bool,
    pub imports: Imports,
    /// How many comprehensions the present token is in, and how many variables all have had.
    pub comprehensions: usize,
    pub locals: usize,
}

#[derive(Clone)]
pub struct Binding {
    pub name: String,
    /// Where it was declared.
    pub block: BlockId,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub enum Meaning {
    Index(Slot),
    Let(Slot),
    Set(GroupId),
    Value(Value),
    Graph(GraphId),
    /// A list, or a variable of a comprehension.
    Term(Scaled),
}

/// What one name stands for in each round.
#[derive(Clone, Copy)]
pub struct Value {
    /// For a string or a long number, its letter or digit.
    pub slot: Slot,
    pub shape: ValueKind,
    /// For a grid or a matrix, the block of its rows.
    pub rows: Option<BlockId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Single,
    Text,
    Long(LongId),
}

/// How often a block repeats.
pub struct RepeatCount {
    pub expr: Expr,
    /// The name and the bounds of its index.
    pub index: Option<(String, Bounds)>,
    pub length: Option<Slot>,
}

impl From<Expr> for RepeatCount {
    fn from(expr: Expr) -> RepeatCount {
        let (index, length) = (None, None);
        RepeatCount {
            expr,
            index,
            length,
        }
    }
}

fn new_block(name: &str, place: Place, layout: BlockLayout, count: Expr) -> BlockNode {
    BlockNode {
        name: name.to_owned(),
        place,
        parent: WHOLE,
        depth: 0,
        layout,
        count,
        index: None,
        loop_variable: None,
        variables: Vec::new(),
        follows: None,
        length: None,
        sentinel: Vec::new(),
        body: Vec::new(),
        resets: Vec::new(),
        goals: Vec::new(),
        has_guesses: false,
        only_item: None,
    }
}

impl Builder {
    pub fn new() -> Builder {
        Builder {
            grammar: Grammar {
                blocks: vec![new_block("", Place::START, BlockLayout::Lines, 1.into())],
                ..Grammar::default()
            },
            block: WHOLE,
            bindings: Vec::new(),
            is_hidden: false,
            is_in_cap: false,
            constants: ConstantEnvironment(Cell::new(CONSTANT_WORK)),
            is_output: false,
            imports: Imports::default(),
            comprehensions: 0,
            locals: 0,
        }
    }

    pub fn push(&mut self, statement: Statement) {
        self.grammar.blocks[self.block].body.push(statement);
    }

    pub fn end_line(&mut self) {
        if !self.is_hidden {
            self.push(Statement::EndLine);
        }
    }

    pub fn bind(&mut self, name: &str, block: BlockId, meaning: Meaning) {
        let name = name.to_owned();
        self.bindings.push(Binding {
            name,
            block,
            meaning,
        });
    }

    pub fn item(&mut self, name: &str, place: Place, domain: Domain, format: ValueFormat) -> Slot {
        let role = if self.is_hidden {
            ItemRole::Hidden
        } else {
            ItemRole::Printed
        };
        let slot = self.grammar.add_item(self.block, name, place, role, domain);
        self.grammar.items[slot].format = format;
        self.push(Statement::Item(slot));
        slot
    }

    pub fn integer(&mut self, name: &str, place: Place, bounds: Bounds) -> Slot {
        self.item(name, place, Domain::Range(bounds), ValueFormat::Integer)
    }

    /// A count that the input does not state.
    pub fn length(&mut self, name: &str, place: Place, domain: Domain) -> RepeatCount {
        let slot = self.item(name, place, domain, ValueFormat::Integer);
        RepeatCount {
            length: (!self.is_hidden).then_some(slot),
            ..Expr::Value(slot).into()
        }
    }

    /// Starts a block within the present one.
    pub fn open(
        &mut self,
        name: &str,
        place: Place,
        layout: BlockLayout,
        count: RepeatCount,
    ) -> BlockId {
        let block = self.grammar.blocks.len();
        self.push(Statement::Block(block));
        self.grammar.blocks.push(BlockNode {
            parent: self.block,
            depth: self.grammar.blocks[self.block].depth + 1,
            length: count.length,
            ..new_block(name, place, layout, count.expr)
        });
        self.block = block;
        if let Some(length) = count.length {
            self.grammar.items[length].role = ItemRole::Length(block);
        }
        if let Some((name, bounds)) = count.index {
            let index = self.index(block, bounds);
            self.bind(&name, block, Meaning::Index(index));
            let label =
                (!name.is_empty()).then(|| self.labelled(&name, &Expr::Value(index).into()));
            self.grammar.blocks[block].loop_variable = label;
            self.grammar.blocks[block].variables.push(index);
        }
        block
    }

    pub fn index(&mut self, block: BlockId, bounds: Bounds) -> Slot {
        let place = self.grammar.blocks[block].place;
        let first = bounds.low.clone();
        let slot = self.grammar.add_item(
            block,
            "index",
            place,
            ItemRole::Variable,
            Domain::Range(bounds),
        );
        self.grammar.blocks[block].index = Some((slot, first));
        slot
    }

    /// Ends blocks until `outer` is the present one.
    pub fn close_to(&mut self, outer: BlockId) {
        while self.block != outer {
            // Last of all, so that a round which is drawn again leaves no edge behind.
            for graph in 0..self.grammar.graphs.len() {
                if self.grammar.graphs[graph].block == self.block {
                    self.push(Statement::Edge(graph));
                }
            }
            self.block = self.grammar.blocks[self.block].parent;
        }
    }

    /// Puts a statement before the block `open`, which has not ended.
    pub fn push_before(&mut self, open: BlockId, statement: Statement) {
        let parent = self.grammar.blocks[open].parent;
        let from_end = self.grammar.after(open).len() + 1;
        let body = &mut self.grammar.blocks[parent].body;
        body.insert(body.len() - from_end, statement);
    }

    pub fn reset_on(&mut self, block: BlockId, reset: Reset) {
        self.grammar.blocks[block].resets.push(reset);
    }

    /// The values of `fed_by` since `scope` was entered.
    pub fn group(&mut self, fed_by: Vec<Slot>, scope: BlockId) -> GroupId {
        let grammar = &mut self.grammar;
        let is_same = |group: &ValueGroup| group.fed_by == fed_by && group.scope == Some(scope);
        if let Some(group) = grammar.groups.iter().position(is_same) {
            return group;
        }
        let group = grammar.groups.len();
        let depth = grammar.blocks[scope].depth;
        let innermost = fed_by
            .first()
            .map_or(scope, |&slot| grammar.items[slot].block);
        let mut dimensions: Vec<BlockId> = grammar
            .outwards(innermost)
            .take_while(|&block| grammar.blocks[block].depth >= depth)
            .filter(|&block| grammar.blocks[block].is_loop())
            .collect();
        dimensions.reverse();
        for &slot in fed_by.iter() {
            grammar.items[slot].groups.push(group);
        }
        grammar.groups.push(ValueGroup {
            fed_by,
            scope: Some(scope),
            depth,
            dimensions,
            ..ValueGroup::default()
        });
        self.reset_on(scope, Reset::Group(group));
        group
    }

    pub fn constant(&self, expr: &Expr, place: Place, what: &str) -> Parsed<i128> {
        expr.value(&self.constants).map_err(|_| {
            DescriptionError::new(
                place,
                format!("{what} must be a constant"),
                "write a number here",
            )
        })
    }
}
