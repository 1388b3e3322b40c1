//! Parses a description's lines into nested blocks.

use std::iter::Peekable;

use super::builder::{Builder, Meaning};
use super::graph::starts_graph;
use super::numbers::{literal, single, starts_literal};
use super::tokens::{Parsed, Tokens, did_you_mean, is_name};
use crate::description::model::*;

const MAX_DEPTH: usize = 16;
const KEYWORDS: [&str; 8] = [
    "repeat", "require", "either", "hidden", "else", "sum", "let", "if",
];
/// The statements that only an output has.
const CLAIMS: [&str; 3] = ["impossible", "minimize", "maximize"];

pub struct SpecParser<'a> {
    /// Those that are not blank, each with its indentation.
    pub lines: Peekable<std::vec::IntoIter<(usize, Tokens<'a>)>>,
    pub builder: Builder,
}

impl<'a> SpecParser<'a> {
    pub fn block(&mut self, indent: usize) -> Parsed<()> {
        while let Some((own_indent, mut tokens)) = self.lines.next_if(|line| line.0 >= indent) {
            if own_indent != indent {
                let fix = "line it up with those above, or end the line above with a colon";
                return Err(tokens.error("this line's indentation matches no block", fix));
            }
            self.statement(&mut tokens, indent)?;
        }
        Ok(())
    }

    fn statement(&mut self, tokens: &mut Tokens<'a>, indent: usize) -> Parsed<()> {
        let builder = &mut self.builder;
        // These three are no names. An item may be called `sum`, `let` or any other of the rest.
        let word = match tokens.look(0) {
            word @ ("repeat" | "if" | "require") => word,
            word if KEYWORDS.contains(&word) && tokens.is_keyword(word) => word,
            word if builder.is_output && starts_claim(tokens) => word,
            _ => return self.items(tokens, indent),
        };
        let place = tokens.place();
        tokens.advance();
        match word {
            "repeat" => return self.repeat(tokens, indent),
            "if" => return self.branches(tokens, indent),
            "either" => return self.alternatives(tokens, indent),
            "sum" => builder.cap(tokens)?,
            "let" => builder.assignment(tokens)?,
            "require" => builder.requirement(tokens, place)?,
            "impossible" => builder.no_solution(tokens, place)?,
            "minimize" | "maximize" => builder.objective(tokens, word, place)?,
            "hidden" if builder.is_output => {
                tokens.next -= 1;
                let fix = "compute the value with `let`, or write `require any(... for d in 1..n)`";
                return Err(tokens.error("an output has no hidden values", fix));
            }
            "hidden" => {
                builder.grammar.blocks[builder.block].has_guesses = true;
                let was_hidden = std::mem::replace(&mut builder.is_hidden, true);
                self.items(tokens, indent)?;
                self.builder.is_hidden = was_hidden;
            }
            _ => {
                tokens.next -= 1;
                return Err(tokens.error("this `else` follows no `if`", "line it up with its `if`"));
            }
        }
        tokens.expect_end()
    }

    fn items(&mut self, tokens: &mut Tokens<'a>, indent: usize) -> Parsed<()> {
        if let Some(fix) = foreign_statement(tokens) {
            return Err(tokens.error("this is not an item or a statement", fix));
        } else if !starts_graph(tokens) {
            return self.builder.line(tokens).and_then(|()| tokens.expect_end());
        }
        let mut header = self.builder.open_graph(tokens)?;
        match tokens.look(0) {
            ":" => self.body(tokens, indent)?,
            _ => self.builder.usual_edge(tokens, &mut header)?,
        }
        tokens.expect_end()?;
        self.builder.close_graph(header)
    }

    /// From the colon on, into the block that is open.
    fn body(&mut self, tokens: &mut Tokens<'a>, indent: usize) -> Parsed<()> {
        tokens.expect(":")?;
        self.ensure_shallow(tokens)?;
        if !tokens.look(0).is_empty() {
            return self.statement(tokens, indent);
        }
        match self
            .lines
            .peek()
            .map(|line| line.0)
            .filter(|&inner| inner > indent)
        {
            Some(inner) => self.block(inner),
            None => Err(tokens.error(
                "an indented block must follow this line",
                "indent the lines that belong to it",
            )),
        }
    }

    fn ensure_shallow(&self, tokens: &Tokens) -> Parsed<()> {
        match self.builder.grammar.blocks[self.builder.block].depth {
            ..=MAX_DEPTH => Ok(()),
            _ => Err(tokens.error(
                format!("blocks may nest {MAX_DEPTH} deep at most"),
                "join some of them",
            )),
        }
    }

    fn repeat(&mut self, tokens: &mut Tokens<'a>, indent: usize) -> Parsed<()> {
        tokens.example = "repeat q:";
        let place = tokens.place();
        let outer = self.builder.block;
        if self.builder.open_special_repeat(tokens)? {
            self.body(tokens, indent)?;
            self.builder.close_to(outer);
            return Ok(());
        }
        let count = self.builder.count(tokens, "repeat")?;
        if tokens.look(0) == "until" && count.length.is_none() {
            let fix = "give the fewest and the most rounds, as in `repeat 1..100 until 0:`";
            return Err(tokens.error("a count that is known needs no end mark", fix));
        }
        let sentinel = if tokens.eat("until") {
            tokens.list(literal)?
        } else {
            Vec::new()
        };
        let block = self.builder.open("", place, BlockLayout::Lines, count);
        self.body(tokens, indent)?;
        self.builder.close_to(outer);
        for word in &sentinel {
            self.builder.words("end mark", place, vec![word.clone()]);
        }
        if !sentinel.is_empty() {
            self.builder.end_line();
        }
        self.builder.grammar.blocks[block].sentinel = sentinel;
        Ok(())
    }

    /// The next line, past its first word, if that is `word` and the line is indented by `indent`.
    fn continuation(&mut self, word: &str, indent: usize) -> Option<Tokens<'a>> {
        let (_, mut tokens) = self
            .lines
            .next_if(|line| line.0 == indent && line.1.is_keyword(word))?;
        tokens.advance();
        Some(tokens)
    }

    fn branches(&mut self, tokens: &mut Tokens<'a>, indent: usize) -> Parsed<()> {
        tokens.example = "if kind == 1:";
        let place = tokens.place();
        let outer = self.builder.block;
        let holds = self.builder.condition(tokens)?.with(Op::Ne, 0);
        let first = self
            .builder
            .open("", place, BlockLayout::Conditional, holds.clone().into());
        self.body(tokens, indent)?;
        self.builder.close_to(outer);
        let Some(mut tokens) = self.continuation("else", indent) else {
            return Ok(());
        };
        // The first branch may change what the condition reads.
        let held = self.builder.grammar.add_variable(outer, "if", place);
        self.builder
            .push_before(first, Statement::Let(held, holds, place));
        self.builder.open(
            "",
            place,
            BlockLayout::Conditional,
            Expr::Value(held).with(Op::Eq, 0).into(),
        );
        tokens.example = "else:";
        self.body(&mut tokens, indent)?;
        self.builder.close_to(outer);
        Ok(())
    }

    /// The first token of the line is an item that picks the kind, and each kind is an `if` on it.
    fn alternatives(&mut self, tokens: &mut Tokens<'a>, indent: usize) -> Parsed<()> {
        let kind = self.builder.words("kind", tokens.place(), Vec::new());
        let mut words = Vec::new();
        self.alternative(tokens, indent, kind, &mut words)?;
        while let Some(mut tokens) = self.continuation("or", indent) {
            self.alternative(&mut tokens, indent, kind, &mut words)?;
        }
        let item = &mut self.builder.grammar.items[kind];
        let last = words.len() as i64 - 1;
        item.domain = Domain::Range(Bounds::new(0, last));
        item.interval = Interval::new(0, last.into());
        item.format = ValueFormat::Word(words);
        if self
            .builder
            .find("kind")
            .is_none_or(|other| !self.builder.is_single(other))
        {
            self.builder
                .bind("kind", self.builder.block, Meaning::Value(single(kind)));
        }
        Ok(())
    }

    fn alternative(
        &mut self,
        tokens: &mut Tokens<'a>,
        indent: usize,
        kind: Slot,
        words: &mut Vec<String>,
    ) -> Parsed<()> {
        tokens.example = "either 1, l in 1..n, r in l..n";
        let place = tokens.place();
        let outer = self.builder.block;
        let repeated = tokens.error(
            "two alternatives start with the same token",
            "join them, and tell them apart with `where` or `require`",
        );
        let word = literal(tokens)?;
        if words.contains(&word) {
            return Err(repeated);
        }
        let is_chosen = Expr::Value(kind).with(Op::Eq, words.len() as i64);
        words.push(word);
        self.builder
            .open("", place, BlockLayout::Conditional, is_chosen.into());
        self.ensure_shallow(tokens)?;
        if tokens.eat(",") {
            self.builder.line(tokens)?
        } else {
            self.builder.end_line()
        }
        match self.lines.peek().map(|line| line.0) {
            _ if tokens.look(0) == ":" => self.body(tokens, indent)?,
            Some(inner) if inner > indent => self.block(inner)?,
            _ => {}
        }
        self.builder.close_to(outer);
        tokens.expect_end()
    }
}

fn starts_claim(tokens: &Tokens) -> bool {
    CLAIMS.iter().any(|word| tokens.is_keyword(word))
}

/// The fix for a line that is written as in a statement or in a program.
fn foreign_statement(tokens: &Tokens) -> Option<String> {
    let ahead = || {
        (0..)
            .map(|at| tokens.look(at))
            .take_while(|token| !token.is_empty())
    };
    let first = tokens.look(0);
    let second = tokens.look(1);
    let is_item = ["in", "[", "(", "=", "from"].contains(&second);
    let comparison = ahead().position(|token| ["<=", "<"].contains(&token));
    let is_plain = !ahead().any(|token| ["in", "=", "from", ","].contains(&token));
    match (first, comparison) {
        _ if first == "(" || is_name(first) && is_item => None,
        ("or", _) => {
            Some("start the first kind with `either`, and line the others up with it".into())
        }
        ("for" | "while" | "loop", _) => Some("write `repeat n:`, or `repeat i in 1..n:`".into()),
        _ if starts_claim(tokens) => Some("this belongs in the description of an output".into()),
        ("assert" | "ensure", _) => Some("write `require CONDITION`".into()),
        ("int" | "long" | "string", _) if is_name(second) => {
            Some("leave out the type, as in `n in 1..100`".into())
        }
        (_, Some(_)) if is_plain && (starts_literal(tokens) || second == "<=" || second == "<") => {
            Some("write bounds as `n in 1..100`, and other conditions after `require`".into())
        }
        _ if is_name(first) => {
            did_you_mean(first, KEYWORDS.into_iter().chain(CLAIMS)).filter(|_| first.len() > 3)
        }
        _ => None,
    }
}
