//! Values from the text of an input.

use super::domain::Domain;
use super::syntax::Grammar;
use super::table::Table;
use super::walk::{Request, Source, Walked, walk};
use crate::InputError;
use crate::layout::{Gap, Quirk};
use crate::scanner::{SHORT_TOKEN, Scanner};
use crate::text::quote;

struct Text<'a, 'b> {
    scanner: &'a mut Scanner<'b>,
    /// Whether an empty array or string has made a blank line legitimate.
    has_empty_line: bool,
    /// The walk's count of lines when the last token was read.
    lines_at_last_token: usize,
}

pub fn input(grammar: &Grammar, input: &mut Scanner) -> Result<Walked, InputError> {
    let mut text = Text {
        scanner: input,
        has_empty_line: false,
        lines_at_last_token: 0,
    };
    let walked = walk(grammar, &mut text, &[]);
    if text.has_empty_line {
        input.quirks.allow(Quirk::BlankLine);
    }
    walked.map_err(|unmet| {
        let (cause, line) = (unmet.cause, unmet.line);
        input.invalid(format!("{cause} (line {line} of the description)"))
    })
}

impl Text<'_, '_> {
    fn expected(&self, what: String) -> String {
        format!("expected {what}, found {}", self.scanner.found("input"))
    }

    /// `due` line ends lie between the last token and this row.
    fn letters(
        &mut self,
        gap: Gap,
        due: usize,
        domain: &Domain,
        alphabet: &[u8],
    ) -> Result<Vec<i64>, String> {
        let (shortest, longest) = domain.widths.clone().into_inner();
        // An empty string is no token: only a line end more than is due gives it away.
        let rest = self
            .scanner
            .buffered()
            .iter()
            .filter(|&&byte| !b" \r".contains(&byte));
        if longest == 0 || shortest == 0 && rest.take(due + 1).all(|&byte| byte == b'\n') {
            return Ok(Vec::new());
        }
        let token = self.scanner.read(gap, longest + SHORT_TOKEN);
        let position = |byte| alphabet.iter().position(|letter| letter == byte);
        let letters: Option<Vec<i64>> = token.iter().map(|b| Some(position(b)? as i64)).collect();
        letters
            .filter(|row| domain.widths.contains(&row.len()))
            .ok_or_else(|| {
                let at_least = if shortest < longest {
                    format!("{shortest} to ")
                } else {
                    String::new()
                };
                self.expected(format!("{at_least}{longest} of {}", quote(alphabet)))
            })
    }
}

impl Source for Text<'_, '_> {
    fn value(&mut self, request: Request) -> Result<Table, String> {
        let domain = request.domain;
        let due = request.state.lines - self.lines_at_last_token;
        let mut table = Table {
            cells: Vec::new(),
            width: *domain.widths.start(),
        };
        // An item of several rows has lines of its own, so what holds for the first holds for all.
        let starts_line = request.starts_line;
        for _ in 0..domain.rows {
            let gap = |col| [Gap::Space, Gap::Line][usize::from(starts_line && col == 0)];
            if let Some(alphabet) = domain.alphabet {
                let letters = self.letters(gap(0), due, domain, alphabet)?;
                table.width = letters.len();
                table.cells.extend(letters);
                continue;
            }
            for col in 0..table.width {
                let span = domain.span(col);
                // Compared as text, since a number past 64 bits comes back as the nearest within.
                let value = self.scanner.integer(gap(col)).filter(|value| {
                    let token = self.scanner.token();
                    span.contains(value)
                        && (token.len() < 19 || value.to_string().as_bytes() == token)
                });
                let (low, high) = span.into_inner();
                let wanted = || self.expected(format!("a number from {low} to {high}"));
                table.cells.push(value.ok_or_else(wanted)?);
            }
        }
        self.has_empty_line |= request.starts_line && domain.rows > 0 && table.cells.is_empty();
        if !table.cells.is_empty() {
            self.lines_at_last_token = request.state.lines;
        }
        Ok(table)
    }
}
