//! Reads what is not one token for one value: the letters of a string, and counts that are not stated.

use super::reader::{Subject, TextSource};
use super::token::{abridged, from_to, tokens, wanted};
use crate::description::model::*;
use crate::description::walk::State;
use crate::text::quote;

/// How many tokens these statements hold before the end of their line.
fn tokens_in(grammar: &Grammar, statements: &[Statement]) -> usize {
    let line = statements
        .iter()
        .take_while(|statement| !matches!(statement, Statement::EndLine));
    line.filter(|statement| match statement {
        Statement::Item(slot) => grammar.items[*slot].role == ItemRole::Printed,
        Statement::Block(block) => grammar.blocks[*block].layout == BlockLayout::Joined,
        _ => false,
    })
    .count()
}

impl<'a> TextSource<'a, '_> {
    /// The rest of the line that the next token is on. An empty string or array is no token: only a
    /// line end more than is due gives it away.
    fn line_ahead(&self, state: &State, lengths: ValueRange) -> &'a [u8] {
        let rest = self.rest.get();
        let due = state.lines - self.lines_at_last_token;
        let visible = rest.iter().filter(|&&byte| !b" \r".contains(&byte));
        if lengths.low == 0 && visible.take(due + 1).all(|&byte| byte == b'\n') {
            return &[];
        }
        let rest = rest.trim_ascii_start();
        &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]
    }

    /// The count of `id`, from the text ahead.
    pub(super) fn length(
        &mut self,
        slot: Slot,
        id: BlockId,
        span: ValueRange,
        state: &State,
    ) -> Result<i64, String> {
        let grammar = state.grammar;
        let block = &state.grammar.blocks[id];
        let is_long = matches!(grammar.items[slot].domain, Domain::LongLength(_));
        let length = match block.layout {
            BlockLayout::Joined => {
                // Only the start of the line is needed, to see whether it is empty.
                let is_empty = !is_long && span.low == 0 && self.line_ahead(state, span).is_empty();
                let token = tokens(self.rest.get())
                    .next()
                    .filter(|_| !is_empty)
                    .unwrap_or_default();
                match (is_long, token.len() as i64) {
                    (true, length) if token.starts_with(b"-") => 1 - length,
                    (true, length) => length - 1,
                    (false, length) => length,
                }
            }
            BlockLayout::Spaced => {
                let trailing = tokens_in(grammar, grammar.after(id));
                // The last values of an output may be on any number of lines.
                let mut later = grammar.items[slot..].iter().filter(|item| item.block != id);
                let is_last = self.subject == Subject::Output
                    && grammar.loop_around(block.parent) == WHOLE
                    && later.all(|item| item.role != ItemRole::Printed);
                let text = if is_last {
                    self.rest.get()
                } else {
                    self.line_ahead(state, span)
                };
                let found = tokens(text).count().saturating_sub(trailing);
                (found / tokens_in(grammar, &block.body).max(1)) as i64
            }
            _ => return Ok(span.fit(MAX_VALUES as i64)),
        };
        if span.fit(length) == length {
            return Ok(length);
        }
        self.read(state, 0);
        self.is_malformed = true;
        Err(match block.layout {
            BlockLayout::Joined => self.expected(&wanted_token(block, span, state)),
            _ => format!(
                "expected {} values on this line, found {length}",
                from_to(span.low, span.high)
            ),
        })
    }

    /// Reads the token that holds all the letters or digits of `block`.
    pub(super) fn joined(&mut self, id: BlockId, state: &State) -> Result<(), String> {
        let block = &state.grammar.blocks[id];
        let count = state.frames[id].count;
        let item = own_item(block, state);
        let ValueFormat::Letter(letters) = &item.format else {
            return Ok(());
        };
        let mut is_letter = [false; 256];
        for &letter in letters.iter() {
            is_letter[usize::from(letter)] = true;
        }
        let token = self.read(state, count);
        let is_signed = matches!(item.domain, Domain::Digit(_)) && token.len() > 1;
        let own = token
            .strip_prefix(b"-")
            .filter(|_| is_signed)
            .unwrap_or(token);
        // With no early exit, the loop has no branch.
        let is_one = |all, &byte: &u8| all & is_letter[usize::from(byte)];
        if own.len() == count && own.iter().fold(true, is_one) {
            return Ok(());
        }
        let stated = block
            .length
            .and_then(|length| state.bounds(state.grammar.items[length].bounds()?).ok());
        let (low, high) = stated.unwrap_or((count as i64, count as i64));
        Err(self.expected(&wanted_token(block, ValueRange::new(low, high), state)))
    }

    /// The next letter of the token that `joined` has read.
    pub(super) fn next_letter(
        &mut self,
        item: &Item,
        letters: &[u8],
        span: ValueRange,
        state: &State,
    ) -> Result<i64, String> {
        let token = self.scanner.token();
        let frame = state.frames[item.block];
        self.letter = token.len() - frame.count + frame.round;
        let value = memchr::memchr(token[self.letter], letters).map_or(-1, |at| at as i64);
        if span.fit(value) == value {
            return Ok(value);
        }
        self.letter = 0;
        Err(self.expected(&wanted_token(
            &state.grammar.blocks[item.block],
            span,
            state,
        )))
    }
}

pub fn own_item<'g>(block: &BlockNode, state: &State<'g>) -> &'g Item {
    &state.grammar.items[block.items().next().unwrap_or_default()]
}

fn wanted_token(block: &BlockNode, lengths: ValueRange, state: &State) -> String {
    match own_item(block, state) {
        Item {
            domain: Domain::Digit(long),
            ..
        } => format!("a {}", state.wanted_long(*long)),
        Item {
            format: ValueFormat::Letter(letters),
            ..
        } => format!(
            "{} of {}",
            from_to(lengths.low, lengths.high),
            quote(&abridged(letters))
        ),
        item => wanted(item, lengths),
    }
}
