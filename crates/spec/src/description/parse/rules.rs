//! Parses `require`, and what an output claims: `impossible`, `minimize` and `maximize`.

use super::builder::Builder;
use super::numbers::literal;
use super::tokens::{Parsed, Tokens, unquoted};
use crate::Place;
use crate::description::model::*;

impl Builder {
    /// After the word `require`, which is at `place`.
    pub fn requirement(&mut self, tokens: &mut Tokens, place: Place) -> Parsed<()> {
        tokens.example = "require n % 2 == 0";
        let outer = self.block;
        let start = tokens.next;
        let condition = match self.loops_of_all(tokens)? {
            Some(condition) => condition,
            None => self.condition(tokens)?,
        };
        self.name_rule(tokens, start, place, &condition)?;
        for condition in condition.conjuncts() {
            let requirement = Requirement::Holds(condition);
            self.push(Statement::Require(SpecRule { place, requirement }));
        }
        self.close_to(outer);
        Ok(())
    }

    /// If the whole rule is `all(CONDITION for ...)`, opens a block for each clause and returns the
    /// condition. A failure then has its loop variables, as in a `repeat`.
    fn loops_of_all(&mut self, tokens: &mut Tokens) -> Parsed<Option<Expr>> {
        let start = tokens.next;
        let clauses = if tokens.eat("all") && tokens.look(0) == "(" {
            let after = tokens.past_parenthesis().map(|ahead| tokens.look(ahead));
            tokens.advance();
            tokens
                .clause_ahead()
                .filter(|_| matches!(after, Some("" | "else")))
        } else {
            None
        };
        tokens.next = clauses.unwrap_or(start);
        if clauses.is_none() {
            return Ok(None);
        }
        while tokens.eat("for") {
            self.open_loop(tokens)?;
            let place = tokens.place();
            if tokens.eat("if") {
                let holds = self.condition(tokens)?.with(Op::Ne, 0);
                self.open("", place, BlockLayout::Conditional, holds.into());
            }
        }
        tokens.expect(")")?;
        let end = std::mem::replace(&mut tokens.next, start + 2);
        let condition = self.condition(tokens)?;
        tokens.expect("for")?;
        tokens.next = end;
        Ok(Some(condition))
    }

    /// Keeps the text of the rule that began at token `start`, and takes its `else` if it has one.
    pub fn name_rule(
        &mut self,
        tokens: &mut Tokens,
        start: usize,
        place: Place,
        condition: &Expr,
    ) -> Parsed<()> {
        let text = tokens.text_since(start);
        let mut message = None;
        if tokens.eat("else") {
            tokens.example = "require a < b else \"a must be less\"";
            let quoted = unquoted(tokens.look(0));
            message = Some(quoted.ok_or_else(|| tokens.expected("a message in quotation marks"))?);
            tokens.advance();
        }
        self.grammar.written_rules.push(WrittenRule {
            place,
            condition: condition.clone(),
            text,
            message: message.map(str::to_owned),
        });
        Ok(())
    }

    /// After the word `impossible`. The rest of the block is for an output that does not claim it.
    pub fn no_solution(&mut self, tokens: &mut Tokens, place: Place) -> Parsed<()> {
        tokens.example = "impossible \"NO\"";
        let phrases = tokens.list(|tokens| match unquoted(tokens.look(0)) {
            Some(phrase) if phrase.trim().contains(' ') => {
                tokens.advance();
                Ok(phrase.to_owned())
            }
            _ => literal(tokens),
        })?;
        let words = phrases.iter().flat_map(|phrase| phrase.split_whitespace());
        let words = words.map(str::to_owned).collect();
        let is_claimed = self.claim(ClaimKind::NoSolution(words), place);
        let goes_on = Expr::Value(is_claimed).with(Op::Eq, 0);
        self.open("", place, BlockLayout::Conditional, goes_on.into());
        Ok(())
    }

    /// After `word`, which is `minimize` or `maximize`.
    pub fn objective(&mut self, tokens: &mut Tokens, word: &str, place: Place) -> Parsed<()> {
        tokens.example = "minimize sum(a)";
        let start = tokens.next;
        let value = self.whole(tokens)?;
        let objective = Objective {
            value,
            is_maximum: word == "maximize",
            text: tokens.text_since(start),
        };
        self.claim(ClaimKind::Best(objective), place);
        Ok(())
    }

    fn claim(&mut self, kind: ClaimKind, place: Place) -> Slot {
        let block = self.block;
        let variable = self.grammar.add_variable(block, "claim", place);
        self.push(Statement::Claim(self.grammar.claims.len(), variable));
        self.grammar
            .claims
            .push(ClaimStatement { kind, block, place });
        variable
    }
}
