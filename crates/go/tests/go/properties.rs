//! What must hold for any position and any input.

use crate::common::{board_of, listed, with_dead};
use gridjudge_go::{
    Colour, CountOptions, DeadStones, Game, GameScore, GoBoard, Point, Rules, read_games,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Random stones, without those that have no liberty.
fn positions() -> impl Strategy<Value = GoBoard> {
    let cell = || select(vec![None, Some(Colour::Black), Some(Colour::White)]);
    (1..10usize, 1..10usize)
        .prop_flat_map(move |(width, height)| vec(vec(cell(), width), height))
        .prop_map(|mut rows| {
            let board = board_of(&rows, |stone| stone);
            let breathes = |stone| region(&board, stone).1.contains(&None);
            for point in board.points().filter(|&point| !breathes(point)) {
                rows[point.row][point.column] = None;
            }
            board_of(&rows, |stone| stone)
        })
}

/// The points connected to this one that hold the same, and what the points around them hold.
fn region(board: &GoBoard, start: Point) -> (Vec<Point>, Vec<Option<Colour>>) {
    let mut points = vec![start];
    let mut around = Vec::new();
    let mut visited = 0;
    while let Some(&point) = points.get(visited) {
        visited += 1;
        let is_next = |other: &Point| {
            other.row.abs_diff(point.row) + other.column.abs_diff(point.column) == 1
        };
        for next in board.points().filter(is_next) {
            if board.stone(next) != board.stone(start) {
                around.push(board.stone(next));
            } else if !points.contains(&next) {
                points.push(next);
            }
        }
    }
    (points, around)
}

fn counted(board: GoBoard, rules: Rules, dead: DeadStones) -> GameScore {
    Game::from_board(board)
        .count(&CountOptions {
            rules: Some(rules),
            dead,
            ..CountOptions::default()
        })
        .unwrap()
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "( ) ; (; [ ] \\ B W AB AE TB SZ KM HA RE RU CA [aa] [ab] [ba] [aa:cc] [2] [1:52] [1e99] \
        [B+1/0] [utf-16] [] X O . .X.O 7 99999999999999999999999 \n \r \t \0 \x1b 目 …";
    let piece = select(Vec::from_iter(pieces.split(' ').map(Vec::from)));
    vec(prop_oneof![30 => piece, 1 => vec(any::<u8>(), 1..4)], 0..24).prop_map(|all| all.concat())
}

#[test]
fn area_scoring_is_a_plain_flood_fill() {
    proptest!(seeded(300), |(board in positions())| {
        let count = counted(board.clone(), Rules::Chinese, DeadStones::Listed(Vec::new()));
        for (colour, score) in [(Colour::Black, count.black), (Colour::White, count.white)] {
            let is_owned = |&point: &Point| {
                let around = region(&board, point).1;
                let enclosed = !around.is_empty() && around.iter().all(|&it| it == Some(colour));
                board.stone(point).map_or(enclosed, |stone| stone == colour)
            };
            prop_assert_eq!(score.total(), board.points().filter(is_owned).count() as f64);
        }
    });
}

#[test]
fn turning_the_board_and_swapping_colours_negates_the_margin() {
    proptest!(seeded(1000), |(board in positions(), picks in vec((0..9usize, 0..9usize), 0..8))| {
        let picks = picks.iter().map(|&(row, column)| Point::new(row, column));
        let dead = picks.filter(|&point| board.stone(point).is_some());
        let turn = |point: Point| Point::new(point.column, board.height() - 1 - point.row);
        let mut turned = GoBoard::new(board.height(), board.width()).unwrap();
        for point in board.points() {
            turned.set(turn(point), board.stone(point).map(Colour::opponent))
        }

        let first = counted(board.clone(), Rules::Japanese, listed(dead.clone()));
        let second = counted(turned, Rules::Japanese, listed(dead.map(turn)));
        prop_assert_eq!(first.margin(), -second.margin());
    });
}

#[test]
fn the_estimate_is_repeatable_and_takes_whole_chains() {
    proptest!(seeded(12), |(board in positions())| {
        let estimate = || counted(board.clone(), Rules::Japanese, DeadStones::Auto);
        let count = estimate();
        prop_assert_eq!(&count, &estimate());
        for stone in count.dead() {
            prop_assert!(board.stone(stone).is_some());
            prop_assert!(region(&board, stone).0.iter().all(|&point| count.mark(point).dead));
        }
    });
}

#[test]
fn any_input_gives_a_count_or_one_printable_line() {
    proptest!(seeded(8000), |(mut bytes in any_bytes(), wrapped in any::<bool>())| {
        if wrapped {
            bytes = [b"(;", &bytes[..], b")"].concat();
        }
        let games = read_games(&bytes);
        prop_assert!(!games.is_empty());
        for game in games {
            let lines = match game.and_then(|game| game.count(&with_dead("none"))) {
                Ok(count) => count.notes.iter().map(ToString::to_string).chain([count.result()]).collect(),
                Err(error) => vec![error.to_string()],
            };
            let is_printable = |line: &String| line.len() < 400 && !line.contains(char::is_control);
            prop_assert!(lines.iter().all(is_printable), "{lines:?}");
        }
    });
}
