//! What a name stands for at the point where it is written.

use super::builder::{Binding, Builder, Meaning, ValueKind};
use super::operand::{Operand, Scaled, Term};
use super::tokens::{Parsed, Tokens, did_you_mean};
use crate::description::model::*;
use crate::text::quote;

impl Builder {
    /// Of two names alike the later counts, but one from a block that has ended only counts last.
    pub fn find(&self, name: &str) -> Option<&Binding> {
        let mut named = self
            .bindings
            .iter()
            .rev()
            .filter(|binding| binding.name == name);
        let is_open = |binding: &&Binding| {
            self.grammar
                .is_within(self.viewpoint(binding), binding.block)
        };
        let is_column =
            |binding: &&Binding| matches!(binding.meaning, Meaning::Value(_) | Meaning::Graph(_));
        named
            .clone()
            .find(is_open)
            .or_else(|| named.find(is_column))
    }

    fn viewpoint(&self, binding: &Binding) -> BlockId {
        if self.is_in_cap {
            binding.block
        } else {
            self.block
        }
    }

    pub fn named(&self, tokens: &mut Tokens) -> Parsed<Operand> {
        let place = tokens.place();
        let name = tokens.look(0);
        let Some(binding) = self.find(name) else {
            let names = self
                .bindings
                .iter()
                .rev()
                .map(|binding| binding.name.as_str());
            let usual = match name {
                "i" | "j" => format!("name the index in its count, as in `a[{name} in 1..n]`"),
                _ => "declare it above, or further left".to_owned(),
            };
            let cause = format!(
                "nothing called {} is declared before this point",
                quote(name.as_bytes())
            );
            return Err(tokens.error(cause, did_you_mean(name, names).unwrap_or(usual)));
        };
        if self.is_ambiguous(binding) {
            let cause = format!("both the input and the output declare {name}");
            return Err(tokens.error(
                cause,
                "rename the output's; a tree or a graph declares u, v and w",
            ));
        }
        tokens.advance();
        let term = Term::Name(binding.clone());
        Ok(Operand { place, term })
    }

    /// Whether the name stands for one value here, and not only for many.
    pub fn is_single(&self, binding: &Binding) -> bool {
        let Meaning::Value(value) = binding.meaning else {
            return matches!(
                binding.meaning,
                Meaning::Index(_) | Meaning::Let(_) | Meaning::Term(Scaled { depth: 0, .. })
            );
        };
        let mut outwards = self.grammar.outwards(self.grammar.items[value.slot].block);
        let unit = outwards.nth((value.shape != ValueKind::Single).into());
        self.grammar
            .is_within(self.viewpoint(binding), unit.unwrap_or(WHOLE))
    }

    /// All the values that the name has had in the blocks that have ended, or else in its own loop.
    pub fn column(&mut self, operand: &Operand) -> Parsed<GroupId> {
        let Term::Name(binding) = &operand.term else {
            return Err(operand.is_one_value("this"));
        };
        let grammar = &self.grammar;
        let (fed_by, own, shape) = match binding.meaning {
            Meaning::Set(group) => return Ok(group),
            Meaning::Index(_) | Meaning::Let(_) | Meaning::Term(_) => {
                return Err(operand.is_one_value(&binding.name));
            }
            Meaning::Value(value) => (vec![value.slot], value.rows, value.shape),
            Meaning::Graph(graph) => {
                let block = grammar.graphs[graph].block;
                (grammar.values_in(block), None, ValueKind::Single)
            }
        };
        let innermost = grammar.items[fed_by[0]].block;
        let viewpoint = self.viewpoint(binding);
        let ended = grammar
            .outwards(innermost)
            .take_while(|&block| !grammar.is_within(viewpoint, block));
        let scope = ended
            .chain(own)
            .min()
            .unwrap_or(grammar.loop_around(innermost));
        if scope == WHOLE {
            return Err(operand.is_one_value(&binding.name));
        } else if matches!(shape, ValueKind::Long(_)) && scope != innermost {
            let cause = "a column of numbers past 64 bits can only be `distinct`";
            return Err(operand.error(cause, "put the condition on each, with `where`"));
        }
        Ok(self.group(fed_by, scope))
    }
}
