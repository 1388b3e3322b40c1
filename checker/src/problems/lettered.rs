//! Rectangles: a YES or a NO, and after a YES the tiling in letters.

use std::fmt::Display;

use gridjudge_spec::scanner::{SHORT_TOKEN, Scanner};
use gridjudge_spec::whitespace::{Quirk, Separator};

use crate::boards::domino::DominoBoard;
use crate::boards::rectangle::Rectangle;
use crate::bundled::ProblemRules;
use crate::parallel::OutputFile;
use crate::parallel::letters::yes_and_board;
use crate::rejection::Checked;
use crate::tiling::TileShape;
use crate::tiling::letter_sketch::sketch_word;
use crate::{Rejection, Rule, Sketch};

/// Is there a domino tiling with k horizontal dominoes?
pub struct DominoVerdict;

impl ProblemRules for DominoVerdict {
    type Case = DominoBoard;

    fn check(board: &DominoBoard, output: &mut Scanner) -> Checked {
        check_word(board.obstacle(), OtherCase::Allowed, output).map(drop)
    }

    fn sketch(_: &DominoBoard, output: &mut Scanner, sketch: &mut Sketch) {
        sketch_word(output, sketch);
    }
}

/// A domino tiling with k horizontal dominoes.
pub struct Dominoes;

impl ProblemRules for Dominoes {
    type Case = DominoBoard;

    fn check(board: &DominoBoard, output: &mut Scanner) -> Checked {
        if !check_word(board.obstacle(), OtherCase::Warned, output)? {
            return Ok(());
        }
        let start = output.place();
        let horizontal = board.rectangle.letters(TileShape::Domino).check(output)?;
        if horizontal == board.horizontal {
            return Ok(());
        }
        let (expected, found) = (board.horizontal.to_string(), horizontal.to_string());
        let rejection = Rejection::new(Rule::HorizontalCount, expected, found, start);
        Err(rejection)
    }

    fn accept_canonical(board: &DominoBoard, output: &OutputFile, offset: u64) -> Option<u64> {
        if board.obstacle().is_some() {
            return output.after(offset, b"NO\n");
        }
        let grid = board.rectangle.letters(TileShape::Domino);
        let (end, horizontal) = yes_and_board(grid, output, offset)?;
        (horizontal == board.horizontal).then_some(end)
    }

    fn sketch(board: &DominoBoard, output: &mut Scanner, sketch: &mut Sketch) {
        let grid = board.rectangle.letters(TileShape::Domino);
        grid.sketch(output, sketch);
    }
}

/// A tiling by Ls.
pub struct Trominoes;

fn obstacle(&Rectangle { rows, cols }: &Rectangle) -> Option<&'static str> {
    match (rows * cols % 3, rows, cols) {
        (1.., ..) => Some("3 does not divide the area"),
        (_, 1, _) | (_, _, 1) => Some("no L fits in one row or column"),
        (_, 3, other) | (_, other, 3) if other % 2 == 1 => Some("3 by an odd number has no tiling"),
        _ => None,
    }
}

impl ProblemRules for Trominoes {
    type Case = Rectangle;

    fn check(board: &Rectangle, output: &mut Scanner) -> Checked {
        if check_word(obstacle(board), OtherCase::Refused, output)? {
            board.letters(TileShape::L).check(output)?;
        }
        Ok(())
    }

    fn accept_canonical(board: &Rectangle, output: &OutputFile, offset: u64) -> Option<u64> {
        if obstacle(board).is_some() {
            return output.after(offset, b"NO\n");
        }
        let (end, _) = yes_and_board(board.letters(TileShape::L), output, offset)?;
        Some(end)
    }

    fn sketch(board: &Rectangle, output: &mut Scanner, sketch: &mut Sketch) {
        board.letters(TileShape::L).sketch(output, sketch);
    }
}

/// What a statement says of `Yes` and `no`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OtherCase {
    Allowed,
    Warned,
    Refused,
}

/// Checks the first word against `obstacle`: why there is no tiling, if there is none.
/// Returns whether it is a rightful YES.
fn check_word(
    obstacle: Option<impl Display>,
    other_case: OtherCase,
    output: &mut Scanner,
) -> Checked<bool> {
    let word = output.read(Separator::Line, SHORT_TOKEN);
    let yes = word.eq_ignore_ascii_case(b"YES");
    let capitals = matches!(word, b"YES" | b"NO");
    let known = yes || word.eq_ignore_ascii_case(b"NO");
    if !known || !capitals && other_case == OtherCase::Refused {
        return Err(Rejection::of_token(output, Rule::Format, "YES or NO"));
    }
    if !capitals && other_case == OtherCase::Warned {
        output.quirks.note(Quirk::LetterCase, output.place());
    }
    let expected = match (obstacle, yes) {
        (Some(why), true) => format!("NO ({why})"),
        (None, false) => "YES".to_owned(),
        _ => return Ok(yes),
    };
    Err(Rejection::of_token(output, Rule::YesOrNo, expected))
}
