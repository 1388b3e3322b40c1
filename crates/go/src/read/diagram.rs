//! Reads a board typed as text: bare rows, or rows among coordinates, frames and a title.

use anyhow::{Result, bail, ensure};

use crate::limits::MAX_SIDE;
use crate::message::{TextPosition, excerpt, syntax_error};
use crate::{Colour, Game, GoBoard, GoNote, Point};

type StoneRow = Vec<Option<Colour>>;

enum DiagramLine {
    Row {
        points: StoneRow,
        number: Option<usize>,
    },
    /// A blank line, a frame or column headings.
    Decoration,
    /// A size, as a judge's input has it before the rows.
    Size(usize),
    /// Anything else, with the first character that is no point, and whether most others are.
    Text {
        column: usize,
        found: char,
        nearly_a_row: bool,
    },
}

/// What a line of dashes is.
#[derive(Clone, Copy, PartialEq)]
enum Dashes {
    Frame,
    Points,
}

pub(super) fn read(text: &str) -> Result<Game> {
    let mut rows: Vec<(usize, StoneRow)> = Vec::new();
    let mut numbers = Vec::new();
    let mut size = None;
    let mut ignored = None;
    let mut interruption = None;
    // Dashes alone are a frame, unless the rows with stones also use dashes for empty points.
    let has_stones = |line: &str| matches!(classify(line, Dashes::Frame), DiagramLine::Row { points, .. } if points.iter().any(Option::is_some));
    let dashes_are_points = text
        .lines()
        .any(|line| line.contains('-') && has_stones(line));
    let dashes = if dashes_are_points {
        Dashes::Points
    } else {
        Dashes::Frame
    };
    for (line, content) in (1..).zip(text.lines()) {
        match classify(content, dashes) {
            DiagramLine::Row { points, number } => {
                if let Some(error) = interruption {
                    return Err(error);
                } else if rows.len() == MAX_SIDE {
                    bail!("the board is too high: each side must have from 1 to {MAX_SIDE} lines");
                }
                // Two boards in a file would otherwise be counted as one tall board.
                if rows.len() >= points.len() && follows_a_gap(&rows, line) {
                    let place = TextPosition { line, column: 1 };
                    bail!(syntax_error(place, "one board in a file", content));
                }
                numbers.extend(number);
                rows.push((line, points));
            }
            DiagramLine::Size(side) if rows.is_empty() => size = Some((line, side)),
            DiagramLine::Size(_) | DiagramLine::Decoration => {}
            DiagramLine::Text {
                column,
                found,
                nearly_a_row,
            } => {
                let expected = "a point (X or B, O or W, or a dot)";
                let place = TextPosition { line, column };
                let error = || syntax_error(place, expected, &found.to_string());
                if nearly_a_row {
                    return Err(error());
                } else if !rows.is_empty() {
                    interruption.get_or_insert_with(error);
                }
                ignored.get_or_insert_with(|| excerpt(content));
            }
        }
    }
    // One line that happens to look like a row does not make a board of a letter or a program.
    if rows.is_empty() || (rows.len() == 1 && ignored.is_some()) {
        bail!("neither an SGF record nor a text board (rows of X, O and . or of B, W and .)");
    }
    let numbered = numbers.iter().min().zip(numbers.iter().max());
    let stated = size
        .or(numbered
            .map(|(&least, &most)| (rows[0].0, most.saturating_add(usize::from(least == 0)))));
    if let Some((line, expected)) = stated {
        let found = rows.len();
        ensure!(
            found == expected,
            "line {line}: the board should have {expected} rows, but it has {found}"
        );
    }
    let mut game = Game::from_board(build(&rows)?);
    game.notes.extend(ignored.map(GoNote::TextIgnored));
    Ok(game)
}

/// Whether a row on this line is further from the last than the rows so far are from each other.
fn follows_a_gap(rows: &[(usize, StoneRow)], line: usize) -> bool {
    matches!(rows, [.., (before, _), (last, _)] if line - last > last - before)
}

fn build(rows: &[(usize, StoneRow)]) -> Result<GoBoard> {
    // The commonest width is the right one, so that a slip in the first row is blamed on that row.
    let widths = || rows.iter().map(|(_, points)| points.len());
    let width = widths()
        .rev()
        .max_by_key(|&width| widths().filter(|&other| other == width).count());
    let mut board = GoBoard::new(width.unwrap_or(0), rows.len())?;
    for (row, (line, points)) in rows.iter().enumerate() {
        let (expected, found) = (board.width(), points.len());
        ensure!(
            found == expected,
            "line {line}: expected a row of {expected} points, found {found}"
        );
        for (column, &stone) in points.iter().enumerate() {
            board.set(Point::new(row, column), stone);
        }
    }
    Ok(board)
}

fn classify(line: &str, dashes: Dashes) -> DiagramLine {
    // GNU Go prints the prisoners beside two of the rows.
    let line = ["WHITE (", "BLACK ("]
        .iter()
        .fold(line, |line, aside| line.split(aside).next().unwrap_or(line));
    let body = line.trim().trim_start_matches('$').trim();
    let sides: Option<Vec<usize>> = body
        .split([' ', 'x'])
        .map(|word| word.parse().ok())
        .collect();
    match sides.as_deref() {
        Some(&[side]) => return DiagramLine::Size(side),
        Some(&[side, other]) if side == other => return DiagramLine::Size(side),
        _ => {}
    }
    if is_decoration(body) && !(dashes == Dashes::Points && body.starts_with('-')) {
        return DiagramLine::Decoration;
    }
    let digits = |c: char| c.is_ascii_digit();
    let inner = body.trim_start_matches(digits);
    let number = body[..body.len() - inner.len()].parse().ok();
    let inner = inner.strip_prefix(':').unwrap_or(inner);
    // A digit that touches the last point is more likely a zero typed for an O than a row number.
    let inner = Some(inner.trim_end_matches(digits))
        .filter(|rest| number.is_some() || rest.ends_with([' ', '\t', '|']))
        .unwrap_or(inner);

    let mut points = StoneRow::new();
    let mut strange = 0;
    let mut first_strange = None;
    for (at, c) in inner.char_indices() {
        match c {
            'X' | 'x' | 'B' | 'b' | '#' | '@' | '●' | '⚫' | '黑' | '黒' => {
                points.push(Some(Colour::Black))
            }
            'O' | 'o' | 'W' | 'w' | '○' | '◯' | '⚪' | '白' => {
                points.push(Some(Colour::White))
            }
            '.' | '+' | '*' | '-' | '_' | '·' | '・' | '．' | '＋' | '┌'..='╋' => {
                points.push(None)
            }
            // Word processors turn three dots into one character.
            '…' => points.extend([None; 3]),
            // A comma on its own is a star point; after a point it separates.
            ',' if inner[..at].ends_with(' ') && inner[at + 1..].starts_with(' ') => {
                points.push(None)
            }
            _ if c.is_whitespace() || ",;|│()[]{}'\"\u{fe0f}".contains(c) => {}
            _ => {
                strange += 1;
                first_strange.get_or_insert((at, c));
            }
        }
    }
    let Some((at, found)) = first_strange else {
        return if points.is_empty() {
            DiagramLine::Decoration
        } else {
            DiagramLine::Row { points, number }
        };
    };
    let before = line.find(inner).unwrap_or(0) + at;
    let nearly_a_row = points.len() >= 2 * strange;
    DiagramLine::Text {
        column: line[..before].chars().count() + 1,
        found,
        nearly_a_row,
    }
}

fn is_decoration(body: &str) -> bool {
    let squeezed: String = body
        .chars()
        .filter(|&c| !c.is_whitespace() && !",;|".contains(c))
        .collect();
    let is_frame = body.contains(['=', '─', '`']) || body.contains("--");
    let headings = squeezed.to_ascii_uppercase();
    (is_frame && squeezed.chars().all(|c| "+-=`─┌┐└┘".contains(c)))
        || squeezed.chars().all(|c| c.is_ascii_digit())
        || (headings.starts_with("AB")
            && headings.chars().all(|c| c.is_ascii_uppercase())
            && headings.chars().take(8).is_sorted())
}
