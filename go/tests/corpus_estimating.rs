//! The estimator on its own against real games and positions. Each test prints its figure.

mod common;

use std::fs;

use common::{board_of, cases, corpus, files, say, with_dead};
use gridjudge_go::{Board, Colour, Game, Point};

fn check_games(set: &str, least_exact: usize, least_winners: usize) {
    let Some(cases) = cases(set) else { return };
    let (mut exact, mut winners) = (0, 0);
    for case in &cases {
        let margin = case.game.count(&with_dead("auto")).unwrap().margin();
        exact += usize::from(margin == case.margin);
        winners += usize::from(margin.partial_cmp(&0.0) == case.margin.partial_cmp(&0.0));
    }
    say(&format!(
        "{set}: {exact} exact and {winners} right winners of {}",
        cases.len()
    ));
    assert!(exact >= least_exact && winners >= least_winners);
}

#[test]
fn ogs_games() {
    check_games("ogs-games", 190, 194);
}

#[test]
fn marked_games() {
    check_games("marked-games", 108, 112);
}

#[test]
fn fox_pro_games() {
    check_games("fox-pro-games", 100, 104);
}

/// Whether every stone is judged as expected; `is_dead` gives none where either verdict will do.
fn is_judged_right(board: Board, is_dead: impl Fn(Point, Colour) -> Option<bool>) -> bool {
    let count = Game::from_board(board).count(&with_dead("auto")).unwrap();
    count.board.points().all(|point| {
        let mark = count.mark(point);
        mark.stone
            .and_then(|colour| is_dead(point, colour))
            .is_none_or(|dead| dead == mark.dead)
    })
}

fn check_positions(set: &str, extension: &str, least_right: usize, is_right: fn(&str) -> bool) {
    let Some(folder) = corpus(set) else { return };
    let paths = files(folder, extension);
    let right = paths
        .iter()
        .filter(|path| is_right(&fs::read_to_string(path).unwrap()))
        .count();
    say(&format!(
        "{set}: every stone right in {right} of {}",
        paths.len()
    ));
    assert!(right >= least_right);
}

#[test]
fn ogs_autoscore_positions() {
    check_positions("ogs-autoscore", "json", 24, |text| {
        let position: serde_json::Value = serde_json::from_str(text).unwrap();
        let grid = |name: &str| -> Vec<Vec<char>> {
            let rows = position[name].as_array().unwrap().iter();
            rows.map(|row| row.as_str().unwrap().to_uppercase().chars().collect())
                .collect()
        };
        let colour = |symbol| match symbol {
            'B' => Some(Colour::Black),
            'W' => Some(Colour::White),
            _ => None,
        };
        let owners = grid("correct_ownership");
        is_judged_right(board_of(&grid("board"), colour), |point, stone| {
            let owner = owners[point.row][point.column];
            (owner != '*').then(|| colour(owner) != Some(stone))
        })
    });
}

#[test]
fn ogs_estimator_positions() {
    check_positions("ogs-estimator", "game", 50, |text| {
        let numbers = |line: &str| {
            line.split_whitespace()
                .map(|word| word.parse().ok())
                .collect()
        };
        let rows: Vec<Vec<i8>> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .filter_map(numbers)
            .collect();
        let (stones, dead) = rows.split_at(rows.len() / 2);
        let board = board_of(stones, |number| match number {
            1 => Some(Colour::Black),
            -1 => Some(Colour::White),
            _ => None,
        });
        is_judged_right(board, |point, _| Some(dead[point.row][point.column] == 1))
    });
}
