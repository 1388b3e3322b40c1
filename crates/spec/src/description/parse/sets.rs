//! Parses values that are members of a set, are taken from one, or are put into one.

use super::builder::{Builder, Meaning, Value, ValueKind};
use super::tokens::{Parsed, Tokens};
use crate::Place;
use crate::description::model::*;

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
        let name = tokens.look(0);
        let named = self.named(tokens)?;
        let id = match self.find(name).map(|binding| &binding.meaning) {
            Some(&Meaning::Set(set)) => set,
            Some(&Meaning::Graph(graph)) => self.edges(graph),
            Some(Meaning::Value(_)) if !self.is_output => self.column(&named)?,
            // The rules on a list would not see what has been taken from it.
            _ if self.is_list(&named) => {
                let fix = format!("make one before any loop that uses it: `let s = {{{name}}}`");
                return Err(named.error(format!("{name} is a list, and not a set"), fix));
            }
            _ => return Err(named.is_one_value(name)),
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
        self.push(Statement::Change(set, slots, SetChange::Put));
        Ok(())
    }
}
