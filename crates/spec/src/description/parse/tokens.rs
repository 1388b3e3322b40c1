//! Splits one line of a description into words, numbers, strings and signs.

use itertools::Itertools;

use crate::Place;
use crate::description::error::DescriptionError;
use crate::text::quote;

/// Also bounds how deeply expressions nest.
const MAX_TOKENS: usize = 200;
const SIGNS: [&str; 27] = [
    "..=", "..", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^", "(",
    ")", "[", "]", "{", "}", ",", ":", "=", "&", "|",
];

pub type Parsed<T> = Result<T, DescriptionError>;

pub struct Tokens<'a> {
    tokens: Vec<(Place, &'a str)>,
    /// The number of the next one.
    pub next: usize,
    end: Place,
    /// What the construct at hand looks like, to be shown with a mistake in it.
    pub example: &'static str,
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

pub fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix('"')?.strip_suffix('"')
}

/// Asks whether one of `words` was meant, if any is near to `typed`.
pub fn did_you_mean<'w>(typed: &str, words: impl IntoIterator<Item = &'w str>) -> Option<String> {
    let typed = typed.get(..30).unwrap_or(typed).to_lowercase();
    let distance = |word: &&str| strsim::damerau_levenshtein(&typed, &word.to_lowercase());
    let nearest = words.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= (nearest.len() + 1) / 3 && !typed.is_empty())
        .then(|| format!("did you mean `{nearest}`?"))
}

/// A number goes on past a point or an exponent's minus sign, if a digit follows.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let goes_on = |&(at, character): &(usize, char)| {
        let is_inside_number =
            || is_number(text) && bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        match character {
            '.' => is_inside_number(),
            '-' => is_inside_number() && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
            _ => character.is_alphanumeric() || character == '_',
        }
    };
    let end = text.char_indices().find(|next| !goes_on(next));
    end.map_or(text.len(), |(at, _)| at)
}

fn fix_for_character(character: char) -> &'static str {
    match character {
        '≤' | '≥' | '≠' => {
            "write comparisons as <=, >= and !=, and bounds as in `n in 1..100`"
        }
        '×' | '·' | '⋅' => "write a product as `2*10^5`",
        '−' | '–' | '—' => "write a minus sign as -",
        '.' | '…' => "write a range with two dots, as in `1..100`",
        '\'' | '“' | '”' | '‘' | '`' => "put text between plain double quotation marks",
        '!' => "write `not` or `!=`",
        '，' | '（' | '）' | '：' | ';' => "use the ASCII signs , ( ) and :",
        _ => "remove it, or start a comment with #",
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, line: u64) -> Parsed<Self> {
        let place = |offset: usize| Place {
            line,
            column: offset as u64 + 1,
        };
        let (mut tokens, mut end) = (Vec::new(), 0);
        loop {
            let rest = text[end..].trim_start();
            let start = text.len() - rest.len();
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else {
                let next = 0;
                let end = place(end);
                let example = "n in 1..100";
                return Ok(Tokens {
                    tokens,
                    next,
                    end,
                    example,
                });
            };
            let length = match first {
                '"' => rest[1..].find('"').map(|inside| inside + 2),
                _ if first.is_alphanumeric() || first == '_' => Some(word_length(rest)),
                _ => SIGNS.iter().find(|&s| rest.starts_with(s)).map(|s| s.len()),
            };
            let (cause, fix) = match length {
                _ if tokens.len() == MAX_TOKENS => ("this line is too long".into(), TOO_LONG),
                None if first == '"' => (
                    "this string has no closing quotation mark".into(),
                    "end it with \"",
                ),
                None => (
                    format!(
                        "unexpected character {}",
                        quote(first.to_string().as_bytes())
                    ),
                    fix_for_character(first),
                ),
                Some(length) => {
                    end = start + length;
                    tokens.push((place(start), &text[start..end]));
                    continue;
                }
            };
            return Err(DescriptionError::new(place(start), cause, fix));
        }
    }

    /// Takes in a line that continues this one.
    pub fn append(&mut self, more: Tokens<'a>) -> Parsed<()> {
        if self.tokens.len() + more.tokens.len() > 2 * MAX_TOKENS {
            return Err(more.error("this item has too many conditions", TOO_LONG));
        }
        self.tokens.extend(more.tokens);
        self.end = more.end;
        Ok(())
    }

    /// The token `ahead` of the next; empty past the end of the line.
    pub fn look(&self, ahead: usize) -> &'a str {
        self.tokens
            .get(self.next + ahead)
            .map_or("", |token| token.1)
    }

    /// Whether the next token is `word`, and not as the name of an item.
    pub fn is_keyword(&self, word: &str) -> bool {
        self.look(0) == word && !["in", "[", "="].contains(&self.look(1))
    }

    /// How far ahead the token is that follows the parenthesis which the next one opens.
    pub fn past_parenthesis(&self) -> Option<usize> {
        let mut depth = 0;
        let closes = |token: &(Place, &str)| {
            depth += i32::from(token.1 == "(") - i32::from(token.1 == ")");
            depth == 0
        };
        Some(self.tokens[self.next..].iter().position(closes)? + 1)
    }

    /// The number of the `for` that makes the present argument a comprehension, if it is one.
    pub fn clause_ahead(&self) -> Option<usize> {
        let mut depth = 0;
        for ahead in 0.. {
            match self.look(ahead) {
                "(" | "[" => depth += 1,
                ")" | "]" | "," if depth == 0 => break,
                ")" | "]" => depth -= 1,
                "for" if depth == 0 && self.look(ahead + 2) == "in" => {
                    return Some(self.next + ahead);
                }
                "" => break,
                _ => {}
            }
        }
        None
    }

    /// The tokens from number `start` to the last one taken, as they were written.
    pub fn text_since(&self, start: usize) -> String {
        let mut text = String::new();
        let mut end = None;
        for (place, token) in &self.tokens[start..self.next] {
            if end.is_some_and(|end| end != place.column) {
                text.push(' ');
            }
            text += token;
            end = Some(place.column + token.len() as u64);
        }
        text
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
        if self.eat(wanted) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{wanted}`")))
        }
    }

    pub fn expect_end(&self) -> Parsed<()> {
        match self.look(0) {
            "" => Ok(()),
            _ => Err(self.expected("the end of the line")),
        }
    }

    pub fn name(&mut self) -> Parsed<&'a str> {
        if !is_name(self.look(0)) {
            return Err(self.expected("a name"));
        } else if self.look(0).chars().count() > 24 {
            return Err(self.error("a name may have 24 characters at most", "shorten it"));
        }
        Ok(self.advance())
    }

    /// One or more of what `part` parses, with commas between them.
    pub fn list<T>(&mut self, mut part: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut parts = vec![part(self)?];
        while self.eat(",") {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    pub fn expected(&self, what: &str) -> DescriptionError {
        let found = match self.look(0) {
            "" => "the end of the line".to_owned(),
            token => quote(unquoted(token).unwrap_or(token).as_bytes()),
        };
        let fix = match (self.look(0), self.look(1)) {
            ("=", _) if what != "`in`" => "compare with ==".to_owned(),
            ("*", _) => "write a power as `10^5`".to_owned(),
            ("|", _) => "write `len(s)` for a length, or `abs(x)` for a magnitude".to_owned(),
            ("if", _) => "write a choice as `if(condition, a, b)`".to_owned(),
            (name, "in" | "[") if is_name(name) && self.next > 0 => {
                format!("put a comma before {found}")
            }
            _ => format!("write it like `{}`", self.example),
        };
        self.error(format!("expected {what}, found {found}"), fix)
    }

    pub fn expected_one_of(&self, words: &[&str]) -> DescriptionError {
        let (last, others) = words.split_last().unwrap_or((&"", &[]));
        let error = self.expected(&format!("{} or {last}", others.iter().join(", ")));
        DescriptionError {
            fix: did_you_mean(self.look(0), words.iter().copied()).unwrap_or(error.fix),
            ..error
        }
    }

    /// That of the next token.
    pub fn place(&self) -> Place {
        self.tokens.get(self.next).map_or(self.end, |token| token.0)
    }

    /// Whether the token before the next one is `sign`.
    pub fn follows(&self, sign: &str) -> bool {
        self.next > 0 && self.tokens[self.next - 1].1 == sign
    }

    /// Whether no space stands before the next token.
    pub fn touches_last(&self) -> bool {
        let last = self.next.checked_sub(1).and_then(|at| self.tokens.get(at));
        last.is_some_and(|(place, last)| place.column + last.len() as u64 == self.place().column)
    }

    pub fn error(&self, cause: impl Into<String>, fix: impl Into<String>) -> DescriptionError {
        DescriptionError::new(self.place(), cause, fix)
    }
}

const TOO_LONG: &str = "name parts of it with `let`, or split it into several `require` lines";
