//! Parses what goes through a list: `x * x for x in a if x > 0`, and `repeat x in a`.

use super::builder::{Builder, Meaning, RepeatCount};
use super::operand::{Operand, Scaled};
use super::tokens::{Parsed, Tokens};
use crate::description::model::*;

/// One `for` of a comprehension, with its `if`.
struct Clause {
    local: LocalId,
    source: Expr,
    filter: Expr,
}

impl Builder {
    /// An expression, or a comprehension that ends at a closing bracket.
    pub fn argument(&mut self, tokens: &mut Tokens) -> Parsed<Operand> {
        let place = tokens.place();
        let start = tokens.next;
        let Some(first_clause) = tokens.clause_ahead() else {
            return self.expression(tokens);
        };
        // The clauses come first, since they declare the names that the value reads.
        let names = self.bindings.len();
        self.comprehensions += 1;
        tokens.next = first_clause;
        let mut clauses = Vec::new();
        while tokens.eat("for") {
            clauses.push(self.clause(tokens)?);
        }
        let end = std::mem::replace(&mut tokens.next, start);
        let value = self.expression(tokens)?;
        let value = self.value_of(&value)?;
        tokens.expect("for")?;
        tokens.next = end;
        self.comprehensions -= 1;
        self.bindings.truncate(names);

        let mut list = value.expr.clone();
        for (level, clause) in clauses.into_iter().rev().enumerate() {
            let parts = vec![clause.source, clause.filter, list];
            list = Expr::Call(Function::Each(clause.local), parts);
            if level > 0 {
                list = list.through(Function::Flatten);
            }
        }
        Operand::of(place, value.with(list, value.depth + 1)).within_depth()
    }

    fn clause(&mut self, tokens: &mut Tokens) -> Parsed<Clause> {
        let name = tokens.name()?;
        tokens.expect("in")?;
        let source = self.list_or_range(tokens)?;
        let local = self.locals;
        self.locals += 1;
        let member = source.with(Expr::Local(local), source.depth - 1);
        self.bind(name, self.block, Meaning::Term(member));
        let filter = if tokens.eat("if") {
            self.condition(tokens)?
        } else {
            1.into()
        };
        Ok(Clause {
            local,
            source: source.expr,
            filter,
        })
    }

    pub fn list_or_range(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let first = self.arithmetic(tokens)?;
        if !tokens.eat_dots() {
            return self.list_of(&first);
        }
        let ends = vec![self.integer_of(&first)?, self.whole(tokens)?];
        Ok(Scaled::list(Expr::Call(Function::Range, ends)))
    }

    /// Opens the block of a `repeat` that goes through a list, or is an output's and has an index or
    /// is in step with the input. False if it is none of those.
    pub fn open_special_repeat(&mut self, tokens: &mut Tokens) -> Parsed<bool> {
        if tokens.look(1) != "in" {
            return Ok(self.open_in_step(tokens)?.is_some());
        }
        let start = tokens.next;
        tokens.next += 2;
        self.arithmetic(tokens)?;
        let is_special = self.is_output || !tokens.eat_dots();
        tokens.next = start;
        if is_special {
            self.open_loop(tokens)?;
        }
        Ok(is_special)
    }

    /// Opens the block of `i in 1..n` or `x in a`. A range that ends before its start is empty.
    pub fn open_loop(&mut self, tokens: &mut Tokens) -> Parsed<BlockId> {
        let place = tokens.place();
        let name = tokens.name()?;
        tokens.expect("in")?;
        let source = self.list_or_range(tokens)?;
        if let Expr::Call(Function::Range, ends) = &source.expr {
            let bounds = Bounds::new(ends[0].clone(), ends[1].clone());
            let count = RepeatCount {
                expr: bounds.size().with(Op::Max, 0),
                index: Some((name.to_owned(), bounds)),
                length: None,
            };
            return Ok(self.open("", place, BlockLayout::Lines, count));
        }
        let list = self.grammar.add_variable(self.block, name, place);
        self.push(Statement::Assign(
            list,
            Vec::new(),
            source.expr.clone(),
            place,
        ));
        let length = Expr::List(list).through(Function::Len);
        let block = self.open("", place, BlockLayout::Lines, length.into());
        let position = self.index(block, Bounds::new(0, MAX_VALUES as i64));
        let member = Expr::Call(Function::Nth, vec![Expr::List(list), Expr::Value(position)]);
        let member = self.declare(name, place, source.with(member, source.depth - 1));
        self.grammar.blocks[block].loop_variable = Some(self.labelled(name, &member));
        Ok(block)
    }
}
