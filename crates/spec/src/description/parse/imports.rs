//! Gives an output's description the names of the input, and finds the loops that run in step.
//!
//! Each name becomes a variable of the output's grammar, loaded at the start of the block that sees
//! it. It has a level of lists for each loop of the input that the output is not in step with.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::builder::{Binding, Builder, Meaning, ValueKind};
use super::operand::{Operand, Scaled, Term};
use super::tokens::{Parsed, Tokens};
use crate::Place;
use crate::description::model::*;

/// A parsed description of an input, with the names that it declares.
#[derive(Clone)]
pub struct InputNames {
    pub grammar: Arc<Grammar>,
    pub(super) bindings: Arc<[Binding]>,
}

#[derive(Default)]
pub struct Imports {
    input: Option<InputNames>,
    /// The ways by which the output's blocks are in step with the input's.
    paths: Vec<Vec<InStep>>,
    /// By variable: the statement that loads it, if anything turns out to use it.
    loads: Vec<(Slot, Statement)>,
    /// By variable: the input's item, for as long as the two are equal.
    pub origins: HashMap<Slot, Slot>,
    /// By variable: the traits of the graph whose edges it holds, and how many columns that has.
    pub graphs: HashMap<Slot, (Traits, usize)>,
    /// The variables that count a loop which is in step with the input.
    pub counts: Vec<Slot>,
}

impl Imports {
    pub fn contains(&self, variable: Slot) -> bool {
        self.loads.iter().any(|load| load.0 == variable)
    }
}

impl InputNames {
    /// The loops from within `scope` to `inner`, outermost first, each with its first index.
    fn loops(&self, scope: BlockId, inner: BlockId) -> Option<Vec<(BlockId, i64)>> {
        let mut loops = Vec::new();
        for id in self.grammar.outwards(inner).take_while(|&id| id != scope) {
            let block = &self.grammar.blocks[id];
            match block.index {
                _ if block.layout == BlockLayout::Conditional => {}
                Some((_, Expr::Number(first))) => loops.insert(0, (id, first as i64)),
                Some(_) => return None,
                None => loops.insert(0, (id, 1)),
            }
        }
        (loops.len() < MAX_LIST_DEPTH).then_some(loops)
    }

    /// Whether the block is a `repeat` or a graph, which the rows of a grid are not.
    fn can_be_followed(&self, id: BlockId) -> bool {
        let block = &self.grammar.blocks[id];
        let is_graph = self.grammar.graphs.iter().any(|graph| graph.block == id);
        id != WHOLE && block.layout == BlockLayout::Lines && (block.name.is_empty() || is_graph)
    }
}

impl Builder {
    pub fn for_output(input: &InputNames) -> Builder {
        let mut builder = Builder::new();
        builder.is_output = true;
        builder.imports.input = Some(input.clone());
        builder.import_names(input, Vec::new());
        builder
    }

    /// Declares all that the last block of `path` holds.
    fn import_names(&mut self, input: &InputNames, path: Vec<InStep>) {
        let scope = path.last().map_or(WHOLE, |step| step.input);
        let is_visible = |binding: &&Binding| match binding.meaning {
            Meaning::Value(_) | Meaning::Graph(_) => input.grammar.is_within(binding.block, scope),
            _ => binding.block == scope,
        };
        let visible = input.bindings.iter().filter(is_visible).collect_vec();
        for name in visible.iter().map(|binding| &binding.name).unique() {
            // The latest first, and those of inner blocks last, as in the input.
            let namesakes = visible.iter().rev().filter(|other| other.name == *name);
            let namesakes = namesakes.sorted_by_key(|other| other.block != scope);
            self.import(input, &path, &namesakes.copied().collect_vec());
        }
        self.imports.paths.push(path);
    }

    fn import(
        &mut self,
        input: &InputNames,
        path: &[InStep],
        namesakes: &[&Binding],
    ) -> Option<()> {
        let scope = path.last().map_or(WHOLE, |step| step.input);
        let items = &input.grammar.items;
        let slot_of = |binding: &Binding| match binding.meaning {
            Meaning::Value(value) => Some(value.slot),
            Meaning::Index(slot) | Meaning::Let(slot) => Some(slot),
            Meaning::Graph(graph) => Some(input.grammar.graphs[graph].ends[0]),
            Meaning::Set(_) | Meaning::Term(_) => None,
        };
        let binding = namesakes[0];
        let slot = slot_of(binding)?;
        let item = &items[slot];
        let loops = input.loops(scope, item.block)?;
        let is_alternative = |other: &Slot| {
            items[*other].format == item.format
                && input.loops(scope, items[*other].block).as_ref() == Some(&loops)
        };
        let (value, depth) = match binding.meaning {
            Meaning::Graph(_) => {
                let columns = input.grammar.values_in(item.block);
                (ImportedValue::Edge(columns), loops.len() + 1)
            }
            _ => {
                let slots = namesakes.iter().filter_map(|other| slot_of(other));
                let slots = slots.filter(is_alternative).collect();
                (ImportedValue::Either(slots), loops.len())
            }
        };
        let content = self.input_expr(path, Imported::Values(loops, value));
        let variable = self
            .grammar
            .add_variable(self.block, &binding.name, Place::START);
        self.grammar.items[variable].format = item.format.clone();
        if depth == 0 {
            self.grammar.items[variable].interval = item.interval;
            // A variable that changes may have had another value at the `repeat` that it counts.
            let changes = input.grammar.statements().filter_map(Statement::variable);
            if changes.filter(|&changed| changed == slot).count() <= 1 {
                self.imports.origins.insert(variable, slot);
            }
            let load = Statement::Let(variable, content, Place::START);
            self.imports.loads.push((variable, load));
            self.bind(&binding.name, self.block, Meaning::Let(variable));
            return Some(());
        }
        let load = Statement::Assign(variable, Vec::new(), content, Place::START);
        self.imports.loads.push((variable, load));
        let mut meaning = Scaled {
            depth,
            ..self.like(variable, Expr::List(variable))
        };
        match binding.meaning {
            Meaning::Graph(graph) => {
                let columns = input.grammar.values_in(item.block).len();
                let traits = input.grammar.graphs[graph].traits;
                self.imports.graphs.insert(variable, (traits, columns));
            }
            Meaning::Value(value) if depth == 1 => {
                if let ValueKind::Long(long) = value.shape {
                    meaning = self.long_number(path, input.grammar.longs[long].length, variable);
                }
            }
            _ => {}
        }
        self.bind(&binding.name, self.block, Meaning::Term(meaning));
        Some(())
    }

    /// An integer of more than 64 bits, from its `digits` and the item that has its sign.
    fn long_number(&mut self, path: &[InStep], length: Slot, digits: Slot) -> Scaled {
        let length = Imported::Values(Vec::new(), ImportedValue::Either(vec![length]));
        let is_negative = self.input_expr(path, length).with(Op::Lt, 0);
        let sign = Expr::If([is_negative, (-1).into(), 1.into()].into());
        let magnitude = Expr::Call(Function::Number, vec![Expr::List(digits), 10.into()]);
        sign.with(Op::Mul, magnitude).into()
    }

    fn input_expr(&mut self, path: &[InStep], content: Imported) -> Expr {
        let followed = path.to_vec();
        self.grammar.imports.push(Import { followed, content });
        Expr::Input(self.grammar.imports.len() - 1)
    }

    fn is_imported(&self, binding: &Binding) -> bool {
        match &binding.meaning {
            Meaning::Let(slot) => self.imports.contains(*slot),
            Meaning::Term(term) => term.expr.slots().any(|slot| self.imports.contains(slot)),
            _ => false,
        }
    }

    /// Whether `binding` is the input's, and hides something that the output has declared.
    pub fn is_ambiguous(&self, binding: &Binding) -> bool {
        let is_visible = |other: &Binding| {
            matches!(other.meaning, Meaning::Value(_) | Meaning::Graph(_))
                || self.grammar.is_within(self.block, other.block)
        };
        let mut namesakes = self.bindings.iter().filter(|it| it.name == binding.name);
        self.is_imported(binding)
            && namesakes.any(|other| is_visible(other) && !self.is_imported(other))
    }

    /// The traits of the graph that `operand` names, and how many columns it has.
    pub fn graph_named(&self, operand: &Operand) -> Option<(Traits, usize)> {
        let Term::Name(binding) = &operand.term else {
            return None;
        };
        match binding.meaning {
            Meaning::Graph(id) => {
                let graph = &self.grammar.graphs[id];
                Some((graph.traits, self.grammar.values_in(graph.block).len()))
            }
            Meaning::Term(Scaled {
                expr: Expr::List(slot),
                ..
            }) => self.imports.graphs.get(&slot).copied(),
            _ => None,
        }
    }

    /// In step with the input, a name is one round's value. With an index it is still the column.
    pub fn whole_column(&self, binding: &Binding) -> Option<Scaled> {
        if !matches!(binding.meaning, Meaning::Let(slot) if self.imports.contains(slot)) {
            return None;
        }
        let outer = self.bindings.iter().rev();
        let outer = outer.filter(|other| self.grammar.is_within(self.block, other.block));
        let mut namesakes = outer.filter(|other| other.name == binding.name);
        namesakes.find_map(|other| match &other.meaning {
            Meaning::Term(list) if list.depth > 0 => Some(list.clone()),
            _ => None,
        })
    }

    /// Opens the block of a `repeat`, if its count is that of one in the input.
    pub fn open_in_step(&mut self, tokens: &mut Tokens) -> Parsed<Option<BlockId>> {
        let Some(input) = self.imports.input.clone() else {
            return Ok(None);
        };
        let place = tokens.place();
        let start = tokens.next;
        let (low, high) = self.one_or_range(tokens)?;
        let is_same = |own: &Expr, other: &Expr| self.as_in_input(own).as_ref() == Some(other);
        let has_count = |block: &BlockNode| match (&high, block.length) {
            (None, None) => is_same(&low, &block.count),
            (Some(high), Some(length)) => input.grammar.items[length]
                .bounds()
                .is_some_and(|bounds| is_same(&low, &bounds.low) && is_same(high, &bounds.high)),
            _ => false,
        };
        let is_open = |path: &&Vec<InStep>| {
            let output = path.last().map_or(WHOLE, |step| step.output);
            self.grammar.is_within(self.block, output)
        };
        let open = self.imports.paths.iter().filter(is_open).collect_vec();
        let scope_of = |path: &[InStep]| path.last().map_or(WHOLE, |step| step.input);
        let output = self.grammar.blocks.len();
        let mut paths = Vec::new();
        for (id, block) in input.grammar.blocks.iter().enumerate() {
            if let Some(outer) = open.iter().find(|path| scope_of(path) == block.parent)
                && open.iter().all(|path| scope_of(path) != id)
                && input.can_be_followed(id)
                && has_count(block)
            {
                paths.push([outer, &[InStep { input: id, output }][..]].concat());
            }
        }
        let Some((first, outer)) = paths.first().and_then(|path| path.split_last()) else {
            tokens.next = start;
            return Ok(None);
        };
        self.imports.counts.extend(low.slots());
        let count = self.input_expr(outer, Imported::Rounds(first.input));
        self.open("", place, BlockLayout::Lines, count.into());
        self.grammar.blocks[output].follows = Some(first.input);
        for path in paths {
            self.import_names(&input, path);
        }
        Ok(Some(output))
    }

    /// The expression with the input's items in place of the variables that hold them.
    fn as_in_input(&self, expr: &Expr) -> Option<Expr> {
        let origin = |slot: &Slot| self.imports.origins.get(slot).copied().map(Expr::Value);
        let is_shared = |node: &Expr| match node {
            Expr::Value(slot) => origin(slot).is_some(),
            _ => matches!(node, Expr::Number(_) | Expr::Binary(..) | Expr::If(_)),
        };
        expr.nodes().all(is_shared).then(|| {
            expr.replacing(&mut |node| match node {
                Expr::Value(slot) => origin(slot),
                _ => None,
            })
        })
    }

    /// Loads each name of the input that is used.
    pub fn load_imports(&mut self) {
        let grammar = &mut self.grammar;
        let read = grammar.expressions().into_iter().flat_map(Expr::slots);
        let used = read.chain(grammar.statements().filter_map(Statement::variable));
        let used = used.counts();
        for (variable, load) in self.imports.loads.drain(..) {
            if used.contains_key(&variable) {
                let block = grammar.items[variable].block;
                grammar.blocks[block].body.insert(0, load);
            }
        }
    }
}
