//! White space and spelling that we let pass, and a strict judge might not.

use itertools::Itertools;

use crate::Place;

/// What the format puts before a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Space,
    Line,
    /// For a text that sets the format itself.
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    ByteOrderMark,
    CarriageReturn,
    TrailingSpace,
    ExtraSpace,
    BlankLine,
    JoinedLines,
    SplitLine,
    NoLastNewline,
    LetterCase,
    WordCase,
}

impl Quirk {
    pub fn name(self) -> &'static str {
        match self {
            Quirk::ByteOrderMark => "a byte order mark",
            Quirk::CarriageReturn => "CRLF line ends",
            Quirk::TrailingSpace => "trailing spaces",
            Quirk::ExtraSpace => "extra spaces or tabs",
            Quirk::BlankLine => "blank lines",
            Quirk::JoinedLines => "a line that goes on too long",
            Quirk::SplitLine => "a line that ends too soon",
            Quirk::NoLastNewline => "no newline at the end",
            Quirk::LetterCase => "YES or NO not in capitals",
            Quirk::WordCase => "a word in the wrong case",
        }
    }
}

/// Where each kind of quirk was first seen, in order.
#[derive(Clone, Default)]
pub struct Quirks {
    seen: Vec<(Quirk, Place)>,
    allowed: Option<Quirk>,
}

impl Quirks {
    pub fn note(&mut self, quirk: Quirk, place: Place) {
        if !self.has(quirk) {
            self.seen.push((quirk, place));
        }
    }

    /// Overlooks a kind that the format itself calls for.
    pub fn allow(&mut self, quirk: Quirk) {
        self.allowed = Some(quirk);
    }

    pub fn first(&self) -> Option<(Quirk, Place)> {
        let counted = self.seen.iter().filter(|seen| Some(seen.0) != self.allowed);
        counted.copied().min_by_key(|seen| seen.1)
    }

    /// The one warning for an accepted output.
    pub fn warning(&self) -> Option<String> {
        self.warning_beyond(&Quirks::default())
    }

    /// The same, leaving out the kinds that are `usual` for this text.
    pub fn warning_beyond(&self, usual: &Quirks) -> Option<String> {
        let counted = self.seen.iter().filter(|seen| Some(seen.0) != self.allowed);
        let unusual = counted.filter(|seen| !usual.has(seen.0));
        let kinds = unusual.map(describe).join(", ");
        let warning = || format!("a strict judge may refuse this output: it has {kinds}");
        (!kinds.is_empty()).then(warning)
    }

    fn has(&self, quirk: Quirk) -> bool {
        self.seen.iter().any(|seen| seen.0 == quirk)
    }

    /// A line of the wrong length, which is the likely cause when the tokens run out or over.
    pub fn broken_line(&self) -> Option<String> {
        let broken = [Quirk::JoinedLines, Quirk::SplitLine];
        let first = self.seen.iter().find(|seen| broken.contains(&seen.0))?;
        Some(format!("the output has {}", describe(first)))
    }
}

fn describe((quirk, place): &(Quirk, Place)) -> String {
    format!("{} (line {})", quirk.name(), place.line)
}

/// One run of white space, fed a byte at a time.
pub(crate) struct WhitespaceRun {
    start: Place,
    newlines: u64,
    /// Since the last newline.
    blanks: u64,
}

impl WhitespaceRun {
    pub fn starting_at(start: Place) -> WhitespaceRun {
        WhitespaceRun {
            start,
            newlines: 0,
            blanks: 0,
        }
    }

    pub fn feed(&mut self, byte: u8, place: Place, quirks: &mut Quirks) {
        match byte {
            b'\n' => {
                if place.column == 1 || self.newlines > 0 {
                    quirks.note(Quirk::BlankLine, place);
                } else if self.blanks > 0 {
                    quirks.note(Quirk::TrailingSpace, self.start);
                }
                self.newlines += 1;
                self.blanks = 0;
            }
            // There, every program's line ends are CRLF without its asking.
            b'\r' if cfg!(windows) => {}
            b'\r' => quirks.note(Quirk::CarriageReturn, place),
            b' ' => self.blanks += 1,
            // A tab is never the single space that formats ask for.
            _ => self.blanks += 2,
        }
    }

    /// Ends the run before a token, or with `None` at the end of the text.
    pub fn finish(self, before: Option<Separator>, quirks: &mut Quirks) {
        let at_start = self.start == Place::START;
        let quirk = match (before, self.newlines > 0 || at_start, self.blanks) {
            (Some(Separator::Space | Separator::Either), false, 1) => return,
            (Some(Separator::Line | Separator::Either) | None, true, 0) => return,
            (Some(Separator::Space), true, _) => Quirk::SplitLine,
            (Some(Separator::Line), false, _) => Quirk::JoinedLines,
            (Some(_), ..) => Quirk::ExtraSpace,
            (None, false, _) => Quirk::NoLastNewline,
            (None, true, _) => Quirk::BlankLine,
        };
        let place = match quirk {
            Quirk::ExtraSpace | Quirk::BlankLine if self.newlines > 0 => Place {
                line: self.start.line + self.newlines,
                column: 1,
            },
            _ => self.start,
        };
        quirks.note(quirk, place);
    }
}
