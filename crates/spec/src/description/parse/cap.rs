//! Parses `sum`, which limits a total over the whole input.

use super::builder::Builder;
use super::tokens::{Parsed, Tokens};
use crate::description::model::*;

impl Builder {
    /// After the word `sum`. A cap may stand inside the block that it is about, or after it.
    pub fn cap(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        tokens.example = "sum n <= 2e5";
        let place = tokens.place();
        let not_variable = tokens.error(
            "the sum must be of something that the input holds",
            "write it like `sum n <= 2e5`",
        );
        self.is_in_cap = true;
        let term = self.real(tokens)?;
        if term.scale == FLOAT {
            let fix = "write `require sum(x) <= 1` after the loop";
            return Err(tokens.error("an output's reals have no `sum` limit", fix));
        }
        tokens.expect("<=")?;
        let limit_place = tokens.place();
        let limit = self.real(tokens)?.floor(term.scale);
        self.is_in_cap = false;
        let limit = self
            .constant(&limit, limit_place, "the limit of a sum")
            .map_err(|mut error| {
                error.fix = "for another limit write `require sum(x) <= n`".into();
                error
            })?;
        let (block, at) = term
            .expr
            .nodes()
            .filter_map(|node| self.completion(node))
            .max()
            .ok_or(not_variable)?
            .1;
        let cap = Statement::Cap(self.grammar.caps.len());
        self.grammar.blocks[block].body.insert(at, cap);
        let (term, terms) = (term.expr, Interval::ANY);
        self.grammar.caps.push(Cap {
            term,
            limit,
            terms,
            block,
            place,
        });
        Ok(())
    }

    /// The slot behind `node`, and the place in a block at which it has its value.
    fn completion(&self, node: &Expr) -> Option<(Slot, (BlockId, usize))> {
        let grammar = &self.grammar;
        let (slot, inner) = match (node, node.group()) {
            (Expr::Value(slot) | Expr::List(slot), _) => (*slot, None),
            (Expr::Long(long), _) => (
                grammar.longs[*long].length,
                Some(grammar.longs[*long].block),
            ),
            (_, group) => {
                let group = &grammar.groups[group?];
                (*group.fed_by.last()?, group.scope)
            }
        };
        let block = inner.map_or(grammar.items[slot].block, |inner| {
            grammar.blocks[inner].parent
        });
        let gives_value = |statement: &Statement| match statement {
            Statement::Item(own) | Statement::Let(own, ..) | Statement::Assign(own, ..) => {
                *own == slot && inner.is_none()
            }
            Statement::Block(own) => Some(*own) == inner,
            _ => false,
        };
        let at = grammar.blocks[block].body.iter().rposition(gives_value);
        Some((slot, (block, at.map_or(0, |at| at + 1))))
    }
}
