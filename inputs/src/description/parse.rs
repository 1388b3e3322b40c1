//! Parses a description's lines into nested blocks.

use std::iter::Peekable;

use super::error::DescriptionError;
use super::expression::{Expr, Slot};
use super::items;
use super::scope::Scope;
use super::syntax::{Cap, Grammar, Kind, Statement};
use super::tokens::{Parsed, Tokens};
use crate::Place;

const MAX_BYTES: usize = 1 << 16;
const MAX_DEPTH: usize = 16;

struct Parser<'a> {
    /// Those that are not blank, each with its indentation.
    lines: Peekable<std::vec::IntoIter<(usize, Tokens<'a>)>>,
    grammar: Grammar,
    visible: Vec<Slot>,
}

pub fn parse(text: &str) -> Parsed<Grammar> {
    let whole_file = |cause: &str| DescriptionError {
        place: Place::START,
        cause: cause.to_owned(),
    };
    if text.len() > MAX_BYTES {
        return Err(whole_file("a description may be 64 KB at most"));
    }
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let tokens = Tokens::new(line, number)?;
        let blanks = line.chars().take_while(|c| c.is_whitespace());
        if !tokens.look(0).is_empty() {
            lines.push((blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum(), tokens));
        }
    }
    let margin = lines.iter().map(|line| line.0).min().unwrap_or(0);
    let mut parser = Parser {
        lines: lines.into_iter().peekable(),
        grammar: Grammar::default(),
        visible: Vec::new(),
    };
    parser.grammar.body = parser.block(margin, 0)?;
    if parser.grammar.items.is_empty() {
        return Err(whole_file("this describes no input; try `n in 1..100`"));
    }
    Ok(parser.grammar)
}

impl Parser<'_> {
    fn scope(&self) -> Scope<'_> {
        Scope {
            items: &self.grammar.items,
            visible: &self.visible,
        }
    }

    fn block(&mut self, indent: usize, depth: usize) -> Parsed<Vec<Statement>> {
        let outer_names = self.visible.len();
        let mut body = Vec::new();
        while let Some((own_indent, mut tokens)) = self.lines.next_if(|line| line.0 >= indent) {
            if own_indent != indent {
                return Err(tokens.error("this line's indentation matches no block"));
            }
            let (keyword, line) = (tokens.look(0), tokens.line);
            // An item may be called `sum`.
            match keyword {
                "repeat" | "if" => body.push(self.repeat(&mut tokens, indent, depth)?),
                "sum" if !["in", "["].contains(&tokens.look(1)) => self.cap(&mut tokens)?,
                "require" => {
                    tokens.advance();
                    let condition = self.scope().condition(&mut tokens)?;
                    body.push(Statement::Require { condition, line });
                }
                _ => body.push(self.line(&mut tokens)?),
            }
            end_of_line(&tokens)?;
        }
        self.visible.truncate(outer_names);
        Ok(body)
    }

    fn repeat(&mut self, tokens: &mut Tokens, indent: usize, depth: usize) -> Parsed<Statement> {
        let count = if tokens.advance() == "if" {
            let condition = self.scope().condition(tokens)?;
            Expr::apply(|a, b| Some((a != b).into()), condition, Expr::Number(0))
        } else {
            let count = self.scope().arithmetic(tokens)?;
            self.mark_as_size(&count);
            count
        };
        tokens.expect(":")?;
        end_of_line(tokens)?;
        let inner = self.lines.peek().map_or(0, |line| line.0);
        if inner <= indent {
            return Err(tokens.error("an indented block must follow this line"));
        } else if depth == MAX_DEPTH {
            return Err(tokens.error(format!("blocks may nest {MAX_DEPTH} deep at most")));
        }
        let (body, line) = (self.block(inner, depth + 1)?, tokens.line);
        Ok(Statement::Repeat { count, body, line })
    }

    /// A cap may stand inside the block that it is about, or after it.
    fn cap(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        tokens.advance();

        let visible: Vec<Slot> = (0..self.grammar.items.len()).collect();
        let scope = Scope {
            visible: &visible,
            ..self.scope()
        };
        let not_variable = tokens.error("the sum must be of something that the input holds");
        let term = scope.arithmetic(tokens)?;
        let after = term.slots().into_iter().max().ok_or(not_variable)?;
        tokens.expect("<=")?;
        let not_constant = tokens.error("the limit of a sum must be a constant");
        let limit = scope.arithmetic(tokens)?.value(&[]).ok_or(not_constant)?;
        self.grammar.caps.push(Cap {
            term,
            limit,
            after,
            line: tokens.line,
        });
        Ok(())
    }

    fn line(&mut self, tokens: &mut Tokens) -> Parsed<Statement> {
        let mut slots = Vec::new();
        loop {
            let not_alone = tokens.error("a grid, tree or graph needs a line of its own");
            let item = items::item(tokens, self.scope())?;
            let goes_on = tokens.eat(",");
            if item.kind.takes_whole_lines() && (goes_on || !slots.is_empty()) {
                return Err(not_alone);
            }
            let (rows, cols) = item.kind.extent();
            rows.into_iter()
                .chain(cols)
                .for_each(|e| self.mark_as_size(e));
            if let Kind::Graph { vertices, .. } = &item.kind {
                self.mark_as_size(vertices);
            }
            slots.push(self.grammar.items.len());
            self.visible.push(self.grammar.items.len());
            self.grammar.items.push(item);
            if !goes_on {
                return Ok(Statement::Line(slots));
            }
        }
    }

    /// Marks what `count` depends on, and what keeps those from being small.
    fn mark_as_size(&mut self, count: &Expr) {
        let mut pending = count.slots();
        while let Some(slot) = pending.pop() {
            let item = &mut self.grammar.items[slot];
            if let Kind::Integer(bounds) = &item.kind
                && !std::mem::replace(&mut item.is_size, true)
            {
                pending.extend(bounds.low.slots());
            }
        }
    }
}

fn end_of_line(tokens: &Tokens) -> Parsed<()> {
    match tokens.look(0) {
        "" => Ok(()),
        _ => Err(tokens.expected("the end of the line")),
    }
}
