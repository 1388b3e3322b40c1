//! Counting a Go position.

use itertools::Itertools;
use proptest::prelude::*;
use smol_str::SmolStr;

use super::{Verdict, seeded, verdict};
use crate::CellContent::{self, *};
use crate::boards::position::Position;
use crate::case::BoardCase;

fn swapped(content: CellContent) -> CellContent {
    match content {
        BlackStone => WhiteStone,
        WhiteStone => BlackStone,
        BlackPoint => WhitePoint,
        WhitePoint => BlackPoint,
        other => other,
    }
}

fn turned<T: Copy>(cells: &[T], side: usize) -> Vec<T> {
    (0..cells.len())
        .map(|at| cells[(side - 1 - at % side) * side + at / side])
        .collect()
}

#[test]
fn positions_counted_by_the_rules() {
    for (rows, counts) in [
        (".", "0.5 0.5 1 0"),
        ("B. ..", "4 0 0 0"),
        (".B.W. .B.W. .B.W. .B.W. .B.W.", "12.5 12.5 5 0"),
        (".BW BW. ...", "4 4 4 1"),
        (".WB WB. ...", "4 4 4 1"),
        // Two stones fall together, in two chains or in one, so the point is Black's.
        (".BW BW. W..", "3 6 0 0"),
        (".BBW BWW. B... ....", "9 7 8 0"),
        // The stone's last liberty is in a larger region.
        ("..BW BBW. .... ....", "9.5 6.5 9 0"),
    ] {
        let input = format!("{} {rows}", rows.split(' ').count());
        let lines = ["black", "white", "shared", "ko"]
            .into_iter()
            .zip(counts.split(' '));
        let output = lines
            .map(|(name, count)| format!("{name} {count}\n"))
            .join("");
        assert_eq!(
            verdict("go-score", &input, &output),
            Verdict::Accepted,
            "{rows}"
        );
    }
}

#[test]
fn most_random_positions_have_a_ko() {
    let space = super::problem("go-score").space(crate::Scale::Judge, Some(13));
    let positions = (0..100).map(|seed| space.largest(seed).unwrap().text);
    let has_ko = |text: &SmolStr| {
        let points = text
            .bytes()
            .filter(|point| b"BW.".contains(point))
            .collect();
        Position { side: 13, points }.contents().contains(&KoPoint)
    };
    assert!(positions.filter(has_ko).count() > 50);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn turning_the_board_or_swapping_colours_does_the_same_to_the_count(position in (1..=14u64).prop_flat_map(Position::of_size)) {
let side = position.side;
let contents = position.contents();
        let quarter_turn = Position { side, points: turned(&position.points, side) };
        prop_assert_eq!(quarter_turn.contents(), turned(&contents, side));
        let points = position.points.iter().map(|&p| if p == b'.' { p } else { b'B' + b'W' - p }).collect();
        prop_assert_eq!(Position { side, points }.contents(), contents.into_iter().map(swapped).collect_vec());
    }
}
