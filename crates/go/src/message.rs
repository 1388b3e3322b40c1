//! The parts of an error's message, which is one line and does not name the file.

use anyhow::{Error, anyhow};

/// line {line}, column {column}
#[derive(Clone, Copy, displaydoc::Display)]
pub struct TextPosition {
    /// Both count from one, the column in characters.
    pub line: usize,
    pub column: usize,
}

/// A short piece of someone's text that is safe to print: one line, and nothing a terminal obeys.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let printable = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if c.is_control() => '?',
        _ => c,
    };
    let mut rest = text.trim().chars().map(printable);
    let start: String = rest.by_ref().take(LENGTH).collect();
    if rest.next().is_some() {
        start + "..."
    } else {
        start
    }
}

pub fn unexpected(expected: &str, found: &str) -> Error {
    anyhow!("expected {expected}, found `{}`", excerpt(found))
}

pub fn syntax_error(place: TextPosition, expected: &str, found: &str) -> Error {
    anyhow!("{place}: {}", unexpected(expected, found))
}
