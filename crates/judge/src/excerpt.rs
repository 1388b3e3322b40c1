//! Short, printable pieces of texts that may be huge or hostile.

use std::fmt;
use std::io::BufRead;
use std::ops::RangeInclusive;

use gridjudge_spec::Place;
use gridjudge_spec::text::{cut_character_length, printable, without_bom, without_cut_character};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::units::counted;

const MAX_LINE: usize = 200;

/// `line`, printable and cut to `max` characters.
fn clipped(line: &str, max: usize) -> String {
    let start: String = line.chars().take(max).collect();
    let ellipsis = if start.len() < line.len() { "..." } else { "" };
    printable(&start.replace('\t', " ")) + ellipsis
}

pub fn one_line(text: &str) -> String {
    clipped(&text.split_whitespace().take(MAX_LINE).join(" "), MAX_LINE)
}

fn omitted(lines: usize) -> Option<String> {
    (lines > 0).then(|| format!("... {}", counted(lines as u64, "more line")))
}

/// The first `lines` lines.
pub fn head(text: &str, lines: usize) -> String {
    let kept = text.lines().take(lines).map(|line| clipped(line, MAX_LINE));
    kept.chain(omitted(text.lines().skip(lines).count()))
        .join("\n")
}

/// The last `lines` lines.
pub fn tail(text: &str, lines: usize) -> String {
    let skipped = text.lines().count().saturating_sub(lines);
    let kept = text
        .lines()
        .skip(skipped)
        .map(|line| clipped(line, MAX_LINE));
    omitted(skipped).into_iter().chain(kept).join("\n")
}

/// Numbered lines of a text.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub lines: Vec<Line>,
    /// The index of the line that it is about.
    pub focus: usize,
    /// The digits that the line numbers may have.
    digits: usize,
}

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    /// Printable, with `...` where it was cut.
    pub text: String,
    /// The offset in `text` that is pointed at.
    pub caret: Option<usize>,
    pub is_marked: bool,
}

impl Excerpt {
    /// `> 3 | `
    pub fn margin(&self, line: &Line) -> String {
        let has_marks = self.lines.iter().any(|line| line.is_marked);
        let mark = match (has_marks, line.is_marked) {
            (_, true) => "> ",
            (true, false) => "  ",
            (false, false) => "",
        };
        format!("{mark}{:>digits$} | ", line.number, digits = self.digits)
    }
}

impl Line {
    /// The text before the caret, and from it on.
    pub fn split_at_caret(&self) -> Option<(&str, &str)> {
        self.text.split_at_checked(self.caret?)
    }
}

/// Each line as `3 | text`, and under it any caret.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = Vec::new();
        for line in &self.lines {
            rows.push(self.margin(line) + &line.text);
            if let Some((before, _)) = line.split_at_caret() {
                let (digits, indent) = (self.digits, before.width());
                rows.push(format!("{:digits$} | {:indent$}^", "", ""));
            }
        }
        f.write_str(&rows.iter().map(|row| row.trim_end()).join("\n"))
    }
}

/// The part of each line that is kept, in bytes.
#[derive(Clone, Copy)]
struct Window {
    skip: usize,
    keep: usize,
}

#[derive(Default)]
struct LinePiece {
    bytes: Vec<u8>,
    goes_on: bool,
}

impl Window {
    /// One that has the byte at `offset`, and fits in `width` columns beside the line numbers.
    fn around(offset: usize, width: usize, digits: usize) -> Window {
        let keep = width.saturating_sub(digits + 12).max(8);
        let skip = if offset < keep * 3 / 4 {
            0
        } else {
            offset - keep / 2
        };
        Window { skip, keep }
    }

    /// The next line, or `None` at the end of the text.
    fn read(self, text: &mut impl BufRead) -> Option<LinePiece> {
        text.fill_buf().ok()?.first()?;
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            let chunk = text.fill_buf().ok()?;
            let line = chunk
                .split(|&byte| byte == b'\n')
                .next()
                .unwrap_or_default();
            let from = self.skip.saturating_sub(length).min(line.len());
            bytes.extend(line[from..].iter().take(self.keep - bytes.len()));
            length += line.len();
            let ended = line.len() < chunk.len() || chunk.is_empty();
            let used = chunk.len().min(line.len() + 1);
            text.consume(used);
            if ended {
                break;
            }
        }
        bytes.pop_if(|byte| *byte == b'\r');
        // A cut may fall inside a character. At the start its rest is blanked, to keep the offsets.
        if self.skip > 0 {
            let cut = cut_character_length(&bytes);
            bytes[..cut].fill(b'.');
        }
        let goes_on = length > self.skip + self.keep;
        if goes_on {
            bytes.truncate(without_cut_character(&bytes).len());
        }
        Some(LinePiece { bytes, goes_on })
    }

    fn printable(self, bytes: &[u8]) -> String {
        let lead = if self.skip > 0 { "..." } else { "" };
        let text = String::from_utf8_lossy(bytes);
        lead.to_owned() + &printable(&without_bom(&text).replace('\t', " "))
    }
}

/// The line at `place` and `context` lines on each side, with a caret at the column unless that is 0.
pub fn around(text: impl BufRead, place: Place, context: u64, width: usize) -> Excerpt {
    let numbers = place.line.saturating_sub(context)..=place.line + context;
    of_lines(text, numbers, place, width)
}

/// The `marked` lines and two on each side.
pub fn marking(text: impl BufRead, marked: RangeInclusive<u64>, width: usize) -> Excerpt {
    let (line, column) = (*marked.start(), 0);
    let numbers = line.saturating_sub(2)..=marked.end() + 2;
    let mut excerpt = of_lines(text, numbers, Place { line, column }, width);
    for line in &mut excerpt.lines {
        line.is_marked = marked.contains(&line.number);
    }
    excerpt
}

/// The lines with these numbers, each cut around the column of `place`, which is among them.
pub fn of_lines(
    mut text: impl BufRead,
    numbers: RangeInclusive<u64>,
    place: Place,
    width: usize,
) -> Excerpt {
    let (first, last) = (*numbers.start().max(&1), *numbers.end());
    let digits = last.to_string().len();
    let offset = place.column.saturating_sub(1) as usize;
    let window = Window::around(offset, width, digits);
    for _ in 1..first {
        if text.skip_until(b'\n').unwrap_or(0) == 0 {
            break;
        }
    }
    let mut lines = Vec::new();
    for number in first..=last {
        let piece = match window.read(&mut text) {
            Some(piece) => piece,
            None if number == place.line => LinePiece::default(),
            None => continue,
        };
        let before = &piece.bytes[..(offset - window.skip).min(piece.bytes.len())];
        let has_caret = number == place.line && place.column > 0;
        lines.push(Line {
            number,
            text: window.printable(&piece.bytes) + if piece.goes_on { "..." } else { "" },
            caret: has_caret.then(|| window.printable(before).len()),
            is_marked: false,
        });
    }
    let focus = lines.partition_point(|line| line.number < place.line);
    Excerpt {
        lines,
        focus,
        digits,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_allows_for_wide_and_escaped_characters() {
        let text = "a\r\n棋\x1bx y\r\nc\nd\n";
        let shown = around(text.as_bytes(), Place { line: 2, column: 5 }, 1, 100).to_string();
        assert_eq!(shown, "1 | a\n2 | 棋\\u{1b}x y\n  |         ^\n3 | c");
    }

    #[test]
    fn no_cut_falls_inside_a_character() {
        let text = "棋".repeat(200);
        for (column, width) in itertools::iproduct!([1, 301, 304], 40..46) {
            let shown = around(text.as_bytes(), Place { line: 1, column }, 0, width).to_string();
            assert!(
                shown.contains("棋...") && !shown.contains('\u{fffd}'),
                "{shown}"
            );
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let text = format!("{}X{}", "a".repeat(100_000), "b".repeat(100_000));
        let place = Place {
            line: 1,
            column: 100_001,
        };
        let shown = around(
            std::io::BufReader::with_capacity(7, text.as_bytes()),
            place,
            0,
            100,
        )
        .to_string();
        let (line, caret) = shown.split_once('\n').unwrap();
        assert!(line.len() < 1100 && line.ends_with("b..."));
        assert_eq!(line.find('X'), caret.find('^'));
    }
}
