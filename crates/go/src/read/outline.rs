//! Finds the games of an SGF file and the properties on their main lines.
//!
//! Brackets are followed with a counter, not by recursion, so a long game cannot overflow the stack.

use anyhow::{Error, Result, anyhow, bail, ensure};

use crate::limits::{MAX_GAMES, MAX_NESTING, MAX_RECTANGLES};
use crate::message::{TextPosition, excerpt, syntax_error};

const POINT_LISTS: [&str; 5] = ["AB", "AW", "AE", "TB", "TW"];
/// The other properties that can matter to a count.
const WANTED: [&str; 14] = [
    "B", "W", "GM", "SZ", "KM", "KO", "MN", "HA", "RU", "RE", "DT", "AP", "PC", "CP",
];

pub(super) struct Property<'a> {
    /// The short name: `KM` for `KoMi`.
    pub name: &'static str,
    /// At least one, each as it is written between its brackets.
    pub values: Vec<&'a str>,
    pub place: TextPosition,
    /// The index of its node on the main line.
    pub node: usize,
}

#[derive(Default)]
pub(super) struct GameOutline<'a> {
    pub main_line: Vec<Property<'a>>,
    pub has_variations: bool,
    /// Text that follows the game but belongs to none.
    pub trailing_text: Option<String>,
}

/// Yields each game, and stops after the first fault.
pub(super) struct GameOutlines<'a> {
    rest: &'a str,
    place: TextPosition,
    games: usize,
    rectangles: usize,
}

impl<'a> GameOutlines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            place: TextPosition { line: 1, column: 1 },
            games: 0,
            rectangles: 0,
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        for c in taken.chars() {
            self.place.column += 1;
            if c == '\n' {
                self.place = TextPosition {
                    line: self.place.line + 1,
                    column: 1,
                };
            }
        }
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()))
    }

    /// Mail headers and the like may come before a game. The first semicolon may be missing.
    fn next_game_start(&self) -> Option<usize> {
        self.rest.match_indices('(').map(|(at, _)| at).find(|&at| {
            let after = self.rest[at + 1..].trim_start();
            let name = after.strip_prefix(';').unwrap_or(after).trim_start();
            let is_cut_off = || name.chars().all(|c| c.is_ascii_alphabetic());
            starts_with_property(name)
                || (after.starts_with(';') && (name.starts_with([';', '(', ')']) || is_cut_off()))
        })
    }

    fn game(&mut self) -> Result<GameOutline<'a>> {
        self.games += 1;
        if self.games > MAX_GAMES {
            bail!(
                "{}: more games than the limit of {MAX_GAMES} in one file",
                self.place
            );
        }
        let mut outline = GameOutline::default();
        let (mut depth, mut node) = (0, 0);
        // The main line takes the first branch everywhere, so it ends at the first closing bracket.
        let mut on_main_line = true;
        loop {
            self.take_while(char::is_whitespace);
            match self.rest.chars().next() {
                None => return Err(self.cut_off("before the game's closing bracket")),
                Some('(') if depth == MAX_NESTING => bail!(
                    "{}: brackets nest deeper than the limit of {MAX_NESTING}",
                    self.place
                ),
                Some('(') => {
                    depth += 1;
                    outline.has_variations |= !on_main_line;
                }
                Some(')') => {
                    depth -= 1;
                    on_main_line = false;
                }
                Some(';') => node += 1,
                Some(_) => {
                    let property = self.property(node)?;
                    if let Some(property) = property.filter(|_| on_main_line) {
                        self.count_rectangles(&property)?;
                        outline.main_line.push(property);
                    }
                    continue;
                }
            }
            self.take(1);
            if depth == 0 {
                let stray = self.rest[..self.next_game_start().unwrap_or(self.rest.len())].trim();
                outline.trailing_text = (!stray.is_empty()).then(|| excerpt(stray));
                return Ok(outline);
            }
        }
    }

    fn property(&mut self, node: usize) -> Result<Option<Property<'a>>> {
        let (place, start) = (self.place, self.rest);
        let written = self.take_while(|c| c.is_ascii_alphanumeric());
        self.take_while(char::is_whitespace);
        if self.rest.is_empty() {
            return Err(self.cut_off("in the name of a property"));
        }
        if written.is_empty() || !self.rest.starts_with('[') {
            let found = start.lines().next().unwrap_or(start);
            bail!(syntax_error(place, "a property such as B[pd]", found));
        }
        let mut values = Vec::new();
        while self.rest.starts_with('[') {
            let length = value_length(self.rest);
            let length = length.ok_or_else(|| self.cut_off("in the value that starts here"))?;
            values.push(&self.take(length)[1..length - 1]);
            self.take_while(char::is_whitespace);
        }
        // Old records pad names with small letters; a name with no capital was typed by hand.
        let short = || written.bytes().filter(|byte| !byte.is_ascii_lowercase());
        let is_named = |name: &&str| {
            short().eq(name.bytes()) || (short().count() == 0 && name.eq_ignore_ascii_case(written))
        };
        let name = WANTED.into_iter().chain(POINT_LISTS).find(is_named);
        Ok(name.map(|name| Property {
            name,
            values,
            place,
            node,
        }))
    }

    fn count_rectangles(&mut self, property: &Property) -> Result<()> {
        if POINT_LISTS.contains(&property.name) {
            self.rectangles += property.values.iter().filter(|it| it.contains(':')).count();
        }
        ensure!(
            self.rectangles <= MAX_RECTANGLES,
            "{}: more point rectangles than the limit of {MAX_RECTANGLES} in one file",
            property.place
        );
        Ok(())
    }

    fn cut_off(&self, context: &str) -> Error {
        anyhow!("{}: the file is cut off {context}", self.place)
    }
}

impl<'a> Iterator for GameOutlines<'a> {
    type Item = Result<GameOutline<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take(self.next_game_start()?);
        Some(self.game().inspect_err(|_| self.rest = ""))
    }
}

fn starts_with_property(text: &str) -> bool {
    let value = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    value.len() < text.len() && value.trim_start().starts_with('[')
}

/// The length of the value that starts this text, with its brackets.
fn value_length(text: &str) -> Option<usize> {
    let (mut escaped, mut opened) = (false, 0);
    for (at, byte) in text.bytes().enumerate() {
        if byte == b'[' {
            opened += 1;
        } else if byte == b']' && !escaped {
            // Some servers leave the brackets of chat, as in `C[Ann [3k]: hi]`, unescaped.
            opened -= 1;
            let after = text[at + 1..].trim_start();
            if opened == 0 || after.starts_with(['[', ';', '(', ')']) || starts_with_property(after)
            {
                return Some(at + 1);
            }
        } else if byte == b']' && opened > 1 {
            opened -= 1;
        }
        escaped = byte == b'\\' && !escaped;
    }
    None
}
