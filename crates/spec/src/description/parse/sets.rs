//! Parses values that are members of a set, are taken from one, or are put into one.

use super::builder::{Binding, Builder, Meaning, Value, ValueKind};
use super::operand::{Operand, Scaled, Term};
use super::tokens::{Parsed, Tokens};
use crate::description::model::*;
use crate::{DescriptionError, Place};

pub fn changing_set(name: &str, place: Place) -> DescriptionError {
    DescriptionError::new(
        place,
        format!("an item is chosen from {name}, so it cannot change"),
        format!("write `x in 1..9 where x in {name}`, or use a set: `let s = {{{name}}}`"),
    )
}

impl Builder {
    /// Whether the next token names many values, and is not the start of a bound.
    pub fn names_set(&self, tokens: &Tokens) -> bool {
        let is_many = self
            .find(tokens.look(0))
            .is_some_and(|binding| !self.is_single(binding));
        is_many && !["(", "[", "..", "..="].contains(&tokens.look(1))
    }

    /// The set that the next token names, whose members have `tuple` values.
    pub fn set(&mut self, tokens: &mut Tokens, tuple: usize) -> Parsed<GroupId> {
        let named = self.named(tokens)?;
        let id = match named.term {
            Term::Name(Binding {
                meaning: Meaning::Graph(graph),
                ..
            }) => self.edges(graph),
            Term::Name(Binding {
                meaning: Meaning::Term(ref list),
                block,
                ..
            }) => self.gather(&named, list, block, tuple)?,
            _ => self.column(&named)?,
        };
        let items = &self.grammar.items;
        let group = &mut self.grammar.groups[id];
        let own = group
            .tuple
            .or((!group.fed_by.is_empty()).then_some(1))
            .unwrap_or(tuple);
        if group
            .fed_by
            .iter()
            .any(|&slot| items[slot].format != ValueFormat::Integer)
        {
            return Err(named.error(
                "a set holds integers",
                "use `where` with `count` for other values",
            ));
        } else if own != tuple || tuple > MAX_TUPLE {
            let cause = format!("a member of this set is not {tuple} values");
            return Err(named.error(
                cause,
                "write `x from s` for one, and `(u, v) from s` for two or three",
            ));
        }
        group.tuple = Some(tuple);
        Ok(id)
    }

    /// A set of the members of a list that was declared in `home`. It is filled before the blocks
    /// that have been opened since, so that all its uses take from one set.
    fn gather(
        &mut self,
        named: &Operand,
        list: &Scaled,
        home: BlockId,
        tuple: usize,
    ) -> Parsed<GroupId> {
        let grammar = &self.grammar;
        let is_plain = list.scale == 0 && self.symbols(list.kind).is_none();
        let (Expr::List(slot), true) = (&list.expr, is_plain && list.depth == tuple.min(2)) else {
            let fix = "write `x from a` for an array, and `(u, v) from g` for edges";
            return Err(named.error("a set holds integers, or tuples of them", fix));
        };
        if let Some(&set) = self.gathered.get(slot) {
            return Ok(set);
        }
        let opened = grammar.outwards(self.block);
        let outermost = opened.take_while(|&block| block != home).last();
        let assigns = |statement: &Statement| statement.variable() == Some(*slot);
        if outermost.is_some_and(|block| grammar.statements_within(block).any(assigns)) {
            return Err(changing_set(&grammar.items[*slot].name, named.place));
        }
        let set = grammar.groups.len();
        self.grammar.groups.push(ValueGroup {
            depth: self.grammar.blocks[home].depth + 1,
            is_undirected: self
                .imports
                .graphs
                .get(slot)
                .is_some_and(|graph| !graph.0.directed),
            ..ValueGroup::default()
        });
        let fill = Statement::Fill(set, list.expr.clone(), named.place);
        match outermost {
            Some(outermost) => self.push_before(outermost, fill),
            None => self.push(fill),
        }
        self.gathered.insert(*slot, set);
        Ok(set)
    }

    fn edges(&mut self, graph: GraphId) -> GroupId {
        let group = self.group(Vec::new(), self.grammar.graphs[graph].block);
        self.grammar.graphs[graph].set = Some(group);
        self.grammar.groups[group].edges_of = Some(graph);
        self.grammar.groups[group].tuple = Some(2);
        self.grammar.groups[group].is_undirected = !self.grammar.graphs[graph].traits.directed;
        group
    }

    /// An item for each of `names`, which together are a member of `set`.
    pub fn members(&mut self, set: GroupId, names: &[(&str, Place)]) -> Vec<Slot> {
        let mut slots = Vec::new();
        for &(name, place) in names {
            slots.push(self.item(
                name,
                place,
                Domain::Member(set, slots.clone()),
                ValueFormat::Integer,
            ));
        }
        slots
    }

    /// The set after `into`, which gets `values`.
    pub fn put(&mut self, tokens: &mut Tokens, values: &[Value]) -> Parsed<()> {
        let is_integer = |value: &Value| {
            let item = &self.grammar.items[value.slot];
            value.shape == ValueKind::Single
                && item.format == ValueFormat::Integer
                && item.block == self.block
        };
        if !values.iter().all(is_integer) {
            return Err(tokens.error("a set holds integers", "put single integers into it"));
        }
        let place = tokens.place();
        let set = self.set(tokens, values.len())?;
        let slots = values.iter().map(|value| value.slot).collect::<Vec<_>>();
        if let Some(graph) = self.grammar.groups[set].edges_of {
            self.grammar.groups[set].stays_a_forest = self.grammar.graphs[graph].traits.tree;
            let requirement = Requirement::Admitted(set, slots.clone());
            self.grammar.items[slots[1]]
                .rules
                .push(SpecRule { place, requirement });
        }
        self.push(Statement::Put(set, slots));
        Ok(())
    }
}
