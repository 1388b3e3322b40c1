//! The classic board cover: a 2^k board with a special cell, as a grid of tile numbers.

use std::ops::Range;

use gridjudge_spec::scanner::Scanner;

use crate::boards::holed::{OneLineBoard, TwoLineBoard};
use crate::bundled::ProblemRules;
use crate::parallel::labels::accept;
use crate::parallel::{OutputFile, are_disjoint};
use crate::rejection::Checked;
use crate::tiling::CellValue;
use crate::tiling::labels::LabelledTiles;
use crate::tiling::window::RowWindow;
use crate::vectors::with_lanes;
use crate::{Rejection, Rule, Sketch};

/// Any tiling, in any numbering.
pub struct AnyTiling;

impl ProblemRules for AnyTiling {
    type Case = TwoLineBoard;

    fn check(board: &Self::Case, output: &mut Scanner) -> Checked {
        let grid = board.grid();
        let mut tiles = LabelledTiles::new(grid);
        let check = |window: &_, range| tiles.check(window, range);
        grid.check_through(grid.window(0..grid.side), output, check)
    }

    fn accept_canonical(board: &Self::Case, output: &OutputFile, _offset: u64) -> Option<u64> {
        let grid = board.grid();
        let state = (|| LabelledTiles::new(grid), grid.tiles() as usize / 8);
        let states = accept(grid, output, state, |tiles, window, range| {
            tiles.check(window, range).is_ok()
        })?;
        are_disjoint(states.into_iter().map(|tiles| tiles.used)).then_some(output.length)
    }

    fn sketch(board: &Self::Case, output: &mut Scanner, sketch: &mut Sketch) {
        board.grid().sketch(output, sketch);
    }
}

/// The recursive tiling, numbered in order of first appearance.
///
/// The check does not build it. A tiling is the recursive one just when every tile sits at the
/// centre of a square of the recursion: only the centre tile then crosses a square's middle lines,
/// and which way it faces is forced, since each quadrant must keep a multiple of three cells.
/// The middle lines of a square of side 2s come after odd multiples of s.
pub struct RecursiveTiling;

impl ProblemRules for RecursiveTiling {
    type Case = OneLineBoard;

    fn check(board: &Self::Case, output: &mut Scanner) -> Checked {
        let grid = board.grid();
        let mut tiles = LabelledTiles::new(grid);
        // A tile that is out of place counts only if nothing else is wrong with the board.
        let (mut placed, mut count) = (Ok(()), 0);
        grid.check_through(grid.window(0..grid.side), output, |window, range| {
            tiles.check(window, range.clone())?;
            if placed.is_ok() {
                placed = check_places(window, range, &mut count);
            }
            Ok(())
        })?;
        placed
    }

    fn accept_canonical(board: &Self::Case, output: &OutputFile, _offset: u64) -> Option<u64> {
        accept(board.grid(), output, (|| (), 0), |(), window, range| {
            let mut rows = range.step_by(window.stride);
            rows.all(|wall| with_lanes!(|_lanes| has_its_centres(window, wall)))
        })?;
        Some(output.length)
    }

    fn sketch(board: &Self::Case, output: &mut Scanner, sketch: &mut Sketch) {
        board.grid().sketch(output, sketch);
    }
}

/// Finds the first of the Ls that start in `range` that is at no centre, or has the wrong number.
/// `count` is how many have started so far.
fn check_places(window: &RowWindow<u32>, range: Range<usize>, count: &mut u32) -> Checked {
    let (values, stride) = (&window.values, window.stride);
    for index in range {
        let label = values[index];
        let earlier = [index - 1, index - stride, index - stride + 1];
        if label == u32::WALL || earlier.iter().any(|&at| values[at] == label) {
            continue;
        }
        *count += 1;
        let hooks_left = values[index + stride - 1] == label && values[index + stride] == label;
        let corner = index - usize::from(hooks_left);
        let top_left = window.cell_at(corner);
        let rejection = if top_left.row.trailing_zeros() != top_left.col.trailing_zeros() {
            let expected = "a tile at the centre of a quadrant";
            let found = format!("tile {label} elsewhere");
            Rejection::new(
                Rule::RecursiveTiling,
                expected,
                found,
                window.place_of(index),
            )
        } else if label != *count {
            let (expected, found) = (count.to_string(), label.to_string());
            Rejection::new(Rule::Numbering, expected, found, window.place_of(index))
        } else {
            continue;
        };
        let cells = [corner, corner + 1, corner + stride, corner + stride + 1];
        let cells = cells.into_iter().filter(|&at| values[at] == label);
        return Err(rejection.on(cells.map(|at| window.cell_at(at))));
    }
    Ok(())
}

/// Whether each centre under the row that starts at `wall` has its number on three of its four
/// cells. If all do, they cover all but one cell of the board, so nothing else needs checking.
#[inline(always)]
fn has_its_centres(window: &RowWindow<u32>, wall: usize) -> bool {
    let (side, row) = (window.stride - 1, window.cell_at(wall).row as usize);
    // Of the rows above, so many are odd multiples of 2^level, and each has so many centres.
    let at_level = |level: u32| ((row - 1) >> level).div_ceil(2) * (side >> (level + 1));
    let first_label = 1 + (0..side.ilog2()).map(at_level).sum::<usize>() as u32;
    let [upper, lower] = [wall, wall + window.stride].map(|at| &window.values[at + 1..][..side]);
    match 1usize << row.trailing_zeros() {
        // Three tiles in four. With the width known, their loop is vectorised.
        1 => has_centres([upper, lower], 1, first_label),
        half => has_centres([upper, lower], half, first_label),
    }
}

#[inline(always)]
fn has_centres([upper, lower]: [&[u32]; 2], half: usize, first_label: u32) -> bool {
    let squares = upper
        .chunks_exact(2 * half)
        .zip(lower.chunks_exact(2 * half));
    let mut all = true;
    for (at, (upper, lower)) in squares.enumerate() {
        let has = |cell: u32| u32::from(cell == first_label + at as u32);
        let cells =
            has(upper[half - 1]) + has(upper[half]) + has(lower[half - 1]) + has(lower[half]);
        all &= cells == 3;
    }
    all
}
