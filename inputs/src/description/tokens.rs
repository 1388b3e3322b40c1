//! Splits one line of a description into words, numbers, strings and signs.

use super::error::DescriptionError;
use crate::Place;
use crate::text::quote;

/// Also bounds how deeply expressions nest.
const MAX_TOKENS: usize = 200;
const SIGNS: [&str; 23] = [
    "..=", "..", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^", "(",
    ")", "[", "]", ",", ":", "=",
];

pub type Parsed<T> = Result<T, DescriptionError>;

pub struct Tokens<'a> {
    /// Each with its offset in the line.
    tokens: Vec<(usize, &'a str)>,
    next: usize,
    end: usize,
    pub line: u64,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, line: u64) -> Parsed<Self> {
        let mut all = Tokens {
            tokens: Vec::new(),
            next: 0,
            end: 0,
            line,
        };
        loop {
            let rest = text[all.end..].trim_start();
            let start = text.len() - rest.len();
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else {
                return Ok(all);
            };
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let length = match first {
                '"' => rest[1..].find('"').map(|inside| inside + 2),
                _ if is_word(first) => rest.find(|c| !is_word(c)).or(Some(rest.len())),
                _ => SIGNS.iter().find(|&s| rest.starts_with(s)).map(|s| s.len()),
            };
            let cause = match length {
                _ if all.tokens.len() == MAX_TOKENS => "this line is too long".to_owned(),
                None if first == '"' => "this string has no closing quotation mark".to_owned(),
                None => format!("{} means nothing here", quote(first.to_string().as_bytes())),
                Some(length) => {
                    all.tokens.push((start, &rest[..length]));
                    all.end = start + length;
                    continue;
                }
            };
            return Err(all.error_at(start, cause));
        }
    }

    /// The token `ahead` of the next; empty past the end of the line.
    pub fn look(&self, ahead: usize) -> &'a str {
        self.tokens
            .get(self.next + ahead)
            .map_or("", |token| token.1)
    }

    pub fn advance(&mut self) -> &'a str {
        let token = self.look(0);
        self.next += 1;
        token
    }

    /// Takes the next token if it is `wanted`.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let found = self.look(0) == wanted;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, wanted: &str) -> Parsed<()> {
        match self.eat(wanted) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{wanted}`"))),
        }
    }

    pub fn expected(&self, what: &str) -> DescriptionError {
        let found = match self.look(0) {
            "" => "the end of the line".to_owned(),
            token => quote(token.as_bytes()),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    /// An error at the next token.
    pub fn error(&self, cause: impl Into<String>) -> DescriptionError {
        let offset = self.tokens.get(self.next).map_or(self.end, |token| token.0);
        self.error_at(offset, cause.into())
    }

    fn error_at(&self, offset: usize, cause: String) -> DescriptionError {
        let place = Place {
            line: self.line,
            column: offset as u64 + 1,
        };
        DescriptionError { place, cause }
    }
}
