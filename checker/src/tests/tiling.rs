//! The fast pass and the plain one must agree, wherever the blocks are cut.

use std::ops::Range;

use fastrand::Rng;
use gridjudge_spec::Place;
use gridjudge_spec::scanner::Scanner;
use itertools::Itertools;
use proptest::prelude::*;

use super::search::{self, Search};
use super::seeded;
use crate::boards::rectangle::Rectangle;
use crate::tiling::labels::{LabelGrid, LabelledTiles};
use crate::tiling::window::RowWindow;
use crate::tiling::{CellValue, TileShape, fast, flood_fill};
use crate::{Cell, Rejection};

/// A tiling of stacked pieces, with `bugs` of its cells made equal to a neighbour.
pub fn nearly_tiled(
    shape: TileShape,
    cols: usize,
    pieces: usize,
    faults: usize,
    rng: &mut Rng,
) -> Vec<u32> {
    let search = Search::new(6, cols, shape);
    let mut piece = |index| {
        search
            .random(None, rng)
            .unwrap()
            .into_iter()
            .map(move |label| label + 30 * index)
    };
    let mut labels = (0..pieces as u32).flat_map(&mut piece).collect_vec();
    for _ in 0..faults {
        let at = rng.usize(..labels.len());
        labels[at] = labels[(at
            + [1, cols, labels.len() - 1, labels.len() - cols][rng.usize(..4)])
            % labels.len()];
    }
    labels
}

/// The text at `place`, to the end of its token.
fn text_at(text: &str, place: Place) -> &str {
    let line = text.lines().nth(place.line as usize - 1).unwrap();
    line[place.column as usize - 1..].split(' ').next().unwrap()
}

fn index(cell: Cell, cols: usize) -> usize {
    (cell.row as usize - 1) * cols + cell.col as usize - 1
}

/// White space that moves the rows, and sends some of them down the slow path.
fn with_odd_whitespace(text: &str, rng: &mut Rng) -> String {
    text.lines()
        .map(|line| {
            format!(
                "{line}{}",
                ["\n", "\n", "\n", "\n", " \n", "\n\n", "\n  "][rng.usize(..7)]
            )
        })
        .collect()
}

fn whole<T: CellValue>(rows: u64, cols: u64) -> RowWindow<T> {
    RowWindow::new((rows, cols), 0..rows)
}

/// What the fast pass says.
fn quickly(window: &RowWindow<u8>, range: Range<usize>, shape: TileShape) -> Option<u64> {
    let mut links = fast::Links::default();
    links.read(&window.values, window.stride, |value| value != u8::WALL);
    links.judge(shape, range)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_fast_pass_accepts_just_what_the_plain_one_does(is_l: bool, cols in 2..=6usize, pieces in 1..=12usize, faults in 0..3usize, seed: u64) {
        let shape = if is_l { TileShape::L } else { TileShape::Domino };
        let labels = nearly_tiled(shape, cols, pieces, faults, &mut Rng::with_seed(seed));
        let mut window = whole::<u8>((labels.len() / cols) as u64, cols as u64);
        window.anchor(0, Place::START);
        for row in labels.chunks(cols) {
            window.values.push(u8::WALL);
            window.values.extend(row.iter().map(|label| (32 + label % 180) as u8));
        }
        let flat = search::horizontal_dominoes(&labels, cols);
        window.finish_block(|window, range| {
            let is_right = flood_fill::first_bad_group(window, range.clone(), shape).is_none();
            assert!(is_right || faults > 0);
            let horizontal = if is_l { 0 } else { flat as u64 };
            assert_eq!(quickly(window, range, shape), is_right.then_some(horizontal));
        });
    }

    #[test]
    fn letters_get_one_verdict_in_blocks_of_any_height(is_l: bool, cols in 2..=5usize, faults in 0..2usize, height in 1..9usize, seed: u64) {
        let shape = if is_l { TileShape::L } else { TileShape::Domino };
        let rng = &mut Rng::with_seed(seed);
        let labels = nearly_tiled(shape, cols, 3, faults, rng);
        let grid = Rectangle { rows: 18, cols: cols as u64 }.letters(shape);
        let rows = search::as_letters(&labels, cols, grid.first_letter, 26, rng);
        let text = with_odd_whitespace(&rows, rng);
        let run = |height| {
            let mut window = whole(grid.rows, grid.cols);
            window.block_rows = height;
            grid.check_through(window, &mut Scanner::new(&mut text.as_bytes()))
        };
        let in_blocks = run(height);
        prop_assert_eq!(in_blocks.as_ref().ok().copied(), run(99).ok());
        if let Err(rejection) = in_blocks {
            let cell = rejection.cells[0];
            let letters = rows.replace('\n', "");
            let rest_of_row = &letters[index(cell, cols)..cell.row as usize * cols];
            prop_assert_eq!(text_at(&text, rejection.place), rest_of_row);
        }
    }

    #[test]
    fn labels_get_one_verdict_in_blocks_of_any_height(hole in 0..1024usize, at in 0..1024usize, slip in 0..3u8, height in 1..9usize, seed: u64) {
        let mut labels = search::recursive(32, hole);
        let old = labels[at];
        let other = labels[(at + 500) % 1024];
        match slip {
            0 => labels[at] = other,
            1 => labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = other),
            _ => {}
        }
        let text = with_odd_whitespace(&search::as_numbers(&labels, 32), &mut Rng::with_seed(seed));
        let grid = LabelGrid { side: 32, special: Cell { row: hole as u64 / 32 + 1, col: hole as u64 % 32 + 1 } };
        let (mut window, mut tiles) = (grid.window(0..32), LabelledTiles::new(grid));
        window.block_rows = height;
        let verdict = grid.check_through(window, &mut Scanner::new(&mut text.as_bytes()), |window, range| tiles.check(window, range));
        match verdict.map_err(|boxed| *boxed) {
            Ok(()) => prop_assert_eq!(slip, 2),
            Err(Rejection { cells, place, .. }) => {
                prop_assert!(slip < 2);
                prop_assert_eq!(text_at(&text, place), labels[index(cells[0], 32)].to_string());
                prop_assert!(cells.iter().map(|&cell| labels[index(cell, 32)]).all_equal() && cells.iter().all_unique());
            }
        }
    }
}

#[test]
fn letters_are_counted_in_spans_of_any_content() {
    let bytes = (0..=255u8)
        .cycle()
        .take(700)
        .chain([b'!'; 600])
        .chain([b'q'; 600])
        .collect_vec();
    let grid = Rectangle { rows: 1, cols: 2 }.letters(TileShape::Domino);
    assert_eq!(grid.count_letters(&bytes), 3 * 26 + 600);
}

#[test]
fn a_window_holds_a_block_and_not_the_board() {
    let rows = 1_000_000;
    assert_eq!(whole::<u8>(rows, 1023).rows_wanted(), 128 + 2);
    assert_eq!(whole::<u32>(rows, 4095).rows_wanted(), 32 + 2);
    assert_eq!(whole::<u8>(rows, rows).rows_wanted(), 8 + 2);
}

#[test]
fn the_last_block_is_just_its_rows_between_two_halos() {
    let mut window = whole::<u8>(1, 2);
    window.values.extend(b"\naa");
    window.finish_block(|window, range| {
        assert_eq!(window.values, b"\n\n\n\n\n\n\naa\n\n\n\n\n\n");
        assert_eq!(range, 6..9);
    });
}

#[test]
fn a_label_takes_one_bit_to_remember() {
    let special = Cell { row: 1, col: 1 };
    let words =
        [2, 16, 1024].map(|side| LabelledTiles::new(LabelGrid { side, special }).used.len());
    // For 1, 85 and 349,525 labels.
    assert_eq!(words, [1, 2, 5462]);
}

#[test]
fn every_way_to_fill_part_of_a_4x4_board_with_one_letter() {
    for filled in 0..1u32 << 16 {
        let mut window = whole::<u8>(4, 4);
        window.anchor(0, Place::START);
        let mark = |at: u32| {
            [u8::WALL, b'q']
                [usize::from(!at.is_multiple_of(5) && filled >> (at - at / 5 - 1) & 1 == 1)]
        };
        window.values.extend((0..20).map(mark));
        window.finish_block(|window, range| {
            for shape in [TileShape::L, TileShape::Domino] {
                let is_right = flood_fill::first_bad_group(window, range.clone(), shape).is_none();
                assert_eq!(quickly(window, range.clone(), shape).is_some(), is_right);
            }
        });
    }
}
