//! From the text of a description to its grammar.

mod blocks;
mod builder;
mod cap;
mod comprehension;
mod conditions;
mod count;
mod expression;
mod functions;
mod graph;
mod imports;
mod letters;
mod line;
mod lists;
mod measures;
mod names;
mod numbers;
mod operand;
mod operators;
mod rules;
mod sets;
mod tokens;
mod variables;

use super::error::DescriptionError;
use super::model::{BlockLayout, Grammar, ItemRole, Statement, WHOLE};
use crate::Place;
use crate::text::without_bom;
use blocks::SpecParser;
use builder::Builder;
use conditions::CONDITIONS;
pub use imports::InputNames;
use tokens::{Parsed, Tokens};

const MAX_BYTES: usize = 1 << 16;

/// `complete` may add to the grammar before it is shared.
pub fn parse_input(text: &str, complete: impl FnOnce(&mut Grammar)) -> Parsed<InputNames> {
    let mut builder = parse(text, Builder::new())?;
    complete(&mut builder.grammar);
    Ok(InputNames {
        grammar: builder.grammar.into(),
        bindings: builder.bindings.into(),
    })
}

pub fn parse_output(text: &str, input: &InputNames) -> Parsed<Grammar> {
    let mut builder = parse(text, Builder::for_output(input))?;
    builder.load_imports();
    Ok(builder.grammar)
}

fn parse(text: &str, builder: Builder) -> Parsed<Builder> {
    if text.len() > MAX_BYTES {
        let cause = "a description may be 64 KB at most";
        return Err(DescriptionError::new(
            Place::START,
            cause,
            "is this the right file?",
        ));
    }
    let lines = lines(text)?;
    let margin = lines.iter().map(|line| line.0).min().unwrap_or(0);
    let mut parser = SpecParser {
        lines: lines.into_iter().peekable(),
        builder,
    };
    parser.block(margin)?;
    let mut builder = parser.builder;
    for set in builder
        .grammar
        .groups
        .iter_mut()
        .filter(|it| it.scope.is_none())
    {
        set.tuple.get_or_insert(1);
    }
    if !builder
        .grammar
        .items
        .iter()
        .any(|item| item.role == ItemRole::Printed)
    {
        let subject = if builder.is_output { "output" } else { "input" };
        let cause = format!("this describes no {subject}");
        return Err(DescriptionError::new(
            Place::START,
            cause,
            "try `n in 1..100`",
        ));
    }
    ensure_ends_are_last(&builder.grammar).map(|()| builder)
}

/// Those that are not blank, each with its indentation and the lines that continue it.
fn lines(text: &str) -> Parsed<Vec<(usize, Tokens<'_>)>> {
    let mut lines: Vec<(usize, Tokens)> = Vec::new();
    for (number, line) in (1..).zip(without_bom(text).lines()) {
        let tokens = Tokens::new(line, number)?;
        let blanks = line.chars().take_while(|c| c.is_whitespace());
        match lines.last_mut() {
            _ if tokens.look(0).is_empty() => {}
            Some(last) if CONDITIONS.iter().any(|word| tokens.is_keyword(word)) => {
                last.1.append(tokens)?
            }
            _ => lines.push((blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum(), tokens)),
        }
    }
    Ok(lines)
}

/// Lines that go on to the end of the file leave nothing for whatever comes after them.
fn ensure_ends_are_last(grammar: &Grammar) -> Parsed<()> {
    let ends_line = |statement: &Statement| matches!(statement, Statement::EndLine);
    for (id, block) in grammar.blocks.iter().enumerate() {
        let is_open = block.length.is_some()
            && block.layout == BlockLayout::Lines
            && block.sentinel.is_empty();
        let is_followed = |inner: usize| {
            grammar
                .after(inner)
                .iter()
                .any(|statement| match statement {
                    Statement::Block(later) => grammar.statements_within(*later).any(ends_line),
                    _ => ends_line(statement),
                })
        };
        if is_open
            && (grammar.loop_around(block.parent) != WHOLE
                || grammar.outwards(id).take(block.depth).any(is_followed))
        {
            let fix = "give it a count, or an end mark as in `repeat 1..100 until 0:`";
            return Err(DescriptionError::new(
                block.place,
                "these lines end with the file, so nothing can follow them",
                fix,
            ));
        }
    }
    Ok(())
}
