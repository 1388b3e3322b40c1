//! Parses `let`.

use super::builder::{Binding, Builder, Meaning};
use super::numbers::single;
use super::operand::{NumberKind, Operand, Scaled};
use super::tokens::{Parsed, Tokens};
use crate::description::model::*;
use crate::{DescriptionError, Place};

impl Builder {
    /// After the word `let`.
    pub fn assignment(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        tokens.example = "let depth = 0";
        if tokens.look(1) == "[" {
            return self.assign_member(tokens);
        }
        let place = tokens.place();
        let name = tokens.name()?;
        tokens.expect("=")?;
        if tokens.eat("{") {
            self.ensure_hides_nothing(name, place)?;
            return self.new_set(tokens, name, place);
        }
        let operand = self.expression(tokens)?;
        let mut value = self.value_of(&operand)?;
        // In an input, a variable holds a letter's position.
        if !self.is_output && value.depth == 0 && !operand.is_quoted() {
            value.kind = NumberKind::Plain;
        }
        if tokens.eat("into") {
            self.ensure_hides_nothing(name, place)?;
            let member = self.integer_of(&operand)?;
            self.declare(name, place, member.into());
            let slot = self.grammar.items.len() - 1;
            self.grammar.items[slot].format = ValueFormat::Integer;
            return self.put(tokens, &[single(slot)]);
        }
        let Some((slot, old)) = self.variable_called(name, &operand, value.depth)? else {
            self.declare(name, place, value);
            return Ok(());
        };
        if value.scale > old.scale {
            let cause = format!("{name} began with fewer digits after the point");
            return Err(operand.error(cause, "keep a total of reals with `sum(x)`"));
        }
        let value = old.with(self.converted(&operand, &old)?, old.depth);
        self.note_change(slot, place)?;
        self.store(slot, place, value);
        Ok(())
    }

    /// The variable that `let name` changes, and its present value.
    fn variable_called(
        &self,
        name: &str,
        value: &Operand,
        depth: usize,
    ) -> Parsed<Option<(Slot, Scaled)>> {
        let Some(binding) = self.find(name) else {
            return Ok(None);
        };
        Ok(match &binding.meaning {
            &Meaning::Let(slot) if depth == 0 => Some((slot, self.like(slot, Expr::Value(slot)))),
            Meaning::Term(list) if list.depth == depth || depth == 0 && value.is_quoted() => {
                match list.expr {
                    Expr::List(slot) => Some((slot, list.clone())),
                    _ => self
                        .ensure_hides_nothing(name, value.place)
                        .map(|()| None)?,
                }
            }
            // A list in place of a number, or the reverse, is plainly a new variable.
            Meaning::Let(_) | Meaning::Term(_) => None,
            _ => self
                .ensure_hides_nothing(name, value.place)
                .map(|()| None)?,
        })
    }

    /// A new variable ends with its block, so it cannot stand for a change to one that lasts longer.
    fn ensure_hides_nothing(&self, name: &str, place: Place) -> Parsed<()> {
        let is_outer = |old: &&Binding| !self.grammar.is_within(old.block, self.block);
        match self.find(name).filter(is_outer) {
            Some(Binding {
                meaning: Meaning::Value(_),
                ..
            }) if self.is_output => Err(is_printed(name, place)),
            Some(_) if self.is_output => Err(DescriptionError::new(
                place,
                format!("this would make a new {name}, which ends with its block"),
                "give it another name",
            )),
            _ => Ok(()),
        }
    }

    /// A new variable with this value. Returns what its name stands for.
    pub fn declare(&mut self, name: &str, place: Place, value: Scaled) -> Scaled {
        let slot = self.grammar.add_variable(self.block, name, place);
        self.grammar.items[slot].format = self.format_of(&value);
        let (expr, meaning) = if value.depth == 0 {
            self.grammar.blocks[self.block].variables.push(slot);
            (Expr::Value(slot), Meaning::Let(slot))
        } else {
            let list = value.with(Expr::List(slot), value.depth);
            (Expr::List(slot), Meaning::Term(list))
        };
        self.bind(name, self.block, meaning);
        self.store(slot, place, value.clone());
        value.with(expr, value.depth)
    }

    fn store(&mut self, slot: Slot, place: Place, value: Scaled) {
        self.push(match value.depth {
            0 => Statement::Let(slot, value.expr, place),
            _ => Statement::Assign(slot, Vec::new(), value.expr, place),
        });
    }

    /// Fails if an earlier line counts on the variable to keep its value.
    fn note_change(&mut self, variable: Slot, place: Place) -> Parsed<()> {
        self.imports.origins.remove(&variable);
        let name = &self.grammar.items[variable].name;
        if self.imports.counts.contains(&variable) {
            return Err(DescriptionError::new(
                place,
                format!("{name} counts a `repeat` of the input, so it cannot change"),
                format!("make a copy, as in `let copy = {name}`, and use that"),
            ));
        }
        Ok(())
    }

    /// `let a[i] = ...`
    fn assign_member(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        tokens.example = "let seen[i] = 1";
        let name = tokens.look(0);
        let target = self.named(tokens)?;
        let list = self.list_of(&target)?;
        let Expr::List(slot) = list.expr else {
            return Err(is_printed(name, target.place));
        };
        let mut indices = Vec::new();
        while tokens.eat("[") {
            indices.push(self.whole(tokens)?);
            tokens.expect("]")?;
        }
        let depth = list.depth.checked_sub(indices.len());
        let depth = depth.ok_or_else(|| target.wrong_indices())?;
        tokens.expect("=")?;
        let value = self.expression(tokens)?;
        let value = self.converted(&value, &list.with(0.into(), depth))?;
        self.note_change(slot, target.place)?;
        self.push(Statement::Assign(slot, indices, value, target.place));
        Ok(())
    }

    /// After the brace.
    fn new_set(&mut self, tokens: &mut Tokens, name: &str, place: Place) -> Parsed<()> {
        let mut group = ValueGroup {
            depth: self.grammar.blocks[self.block].depth + 1,
            tuple: (tokens.look(0) != "}").then_some(1),
            ..ValueGroup::default()
        };
        let members = if tokens.look(0) == "}" {
            Expr::Call(Function::Literal, Vec::new())
        } else if tokens.look(1) == "}" && self.names_set(tokens) {
            let named = self.named(tokens)?;
            let list = self.list_of(&named)?.flattened(2);
            if list.scale > 0 || list.kind != NumberKind::Plain {
                return Err(named.error("a set holds integers", "use `count` for other values"));
            }
            // Its use decides whether it holds the rows of a list of lists, or their numbers.
            group.tuple = (list.depth == 1).then_some(1);
            group.is_undirected = self.graph_named(&named).is_some_and(|it| !it.0.directed);
            list.expr
        } else {
            let range = |Bounds { low, high }| Expr::Call(Function::Range, vec![low, high]);
            let ranges = self.ranges(tokens)?.into_iter().map(range);
            Expr::Call(Function::Literal, ranges.collect())
        };
        let set = self.grammar.groups.len();
        self.grammar.groups.push(group);
        self.push(Statement::Fill(set, members, place));
        self.bind(name, self.block, Meaning::Set(set));
        tokens.expect("}")
    }
}

fn is_printed(name: &str, place: Place) -> DescriptionError {
    DescriptionError::new(
        place,
        format!("{name} is printed, so it cannot change"),
        format!(
            "make a copy outside any `repeat` or `if`, as in `let copy = {name}`, and change that"
        ),
    )
}
