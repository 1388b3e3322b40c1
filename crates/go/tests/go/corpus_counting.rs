//! Real records and published positions, counted with their dead stones given.

use std::fs;

use crate::common::{board_of, cases, corpus, files, listed, read, with_dead};
use gridjudge_go::{Colour, CountOptions, Game, Point, Scoring, read_games};

#[test]
fn every_expected_result_follows_from_its_dead_stones() {
    for (folder, games) in [
        ("ogs-games", 195),
        ("marked-games", 113),
        ("fox-pro-games", 106),
    ] {
        let Some(cases) = cases(folder) else { continue };
        assert_eq!(cases.len(), games);
        for case in cases {
            let row = |heading: &str| case.row[heading].as_str();
            for method in row("reproduced_by").split(',') {
                let options = CountOptions {
                    scoring: Some(row("scoring").parse().unwrap()),
                    seki_points: Some(!method.starts_with("goscorer")),
                    false_eye_points: Some(method != "goscorer"),
                    ..with_dead(row("dead"))
                };
                let count = case.game.count(&options).unwrap();
                let name = format!("{} by {method}", row("file"));
                assert_eq!(
                    count.convention.komi,
                    row("komi").parse::<f64>().unwrap(),
                    "{name}"
                );
                assert_eq!(
                    count.white.handicap_points.to_string(),
                    row("handicap_compensation"),
                    "{name}"
                );
                assert_eq!(count.margin(), case.margin, "{name}");
                assert_eq!(count.matches_record(), Some(true), "{name}");
            }
        }
    }
}

#[test]
fn marked_games_match_their_records_with_default_options() {
    for case in cases("marked-games").into_iter().flatten() {
        let count = case.game.count(&CountOptions::default()).unwrap();
        assert_eq!(count.matches_record(), Some(true), "{:?}", case.path);
    }
}

#[test]
fn territory_is_goscorers() {
    let Some(folder) = corpus("goscorer") else {
        return;
    };
    let paths: Vec<_> = files(folder, "txt")
        .into_iter()
        .filter(|path| !path.ends_with("LICENSE.txt"))
        .collect();
    assert_eq!(paths.len(), 91);
    let differs = |path: &&std::path::PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let grid = |heading: &str| -> Vec<Vec<char>> {
            let rows = text.lines().skip_while(|&line| line != heading).skip(1);
            rows.take_while(|line| !line.ends_with(':'))
                .map(|line| line.chars().collect())
                .collect()
        };
        let stones = grid("BOARD:");
        let territory = grid("TERRITORY:");
        let board = board_of(&stones, |symbol| match symbol {
            'x' | 'b' => Some(Colour::Black),
            'o' | 'w' => Some(Colour::White),
            _ => None,
        });
        let dead = listed(
            board
                .points()
                .filter(|point| "bw".contains(stones[point.row][point.column])),
        );
        let options = CountOptions {
            scoring: Some(Scoring::Territory),
            dead,
            ..CountOptions::default()
        };
        let count = Game::from_board(board)
            .count(&options)
            .unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let expected = |point: Point| match territory[point.row][point.column] {
            'z' => Some(Colour::Black),
            'a' => Some(Colour::White),
            _ => None,
        };
        count
            .board
            .points()
            .any(|point| count.mark(point).territory != expected(point))
    };
    let wrong: Vec<_> = paths.iter().filter(differs).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_dialect_opens_and_counts() {
    for (folder, expected) in [("sgf-dialects", 18), ("sgf-ff4-spec", 3)] {
        let Some(folder) = corpus(folder) else {
            continue;
        };
        let paths = files(folder, "sgf");
        assert_eq!(paths.len(), expected);
        for path in paths {
            for game in read_games(&fs::read(&path).unwrap()) {
                let count = game.and_then(|game| game.count(&with_dead("none")));
                assert!(count.is_ok(), "{path:?}: {count:?}");
            }
        }
    }
}

#[test]
fn counted_dialect_records_match() {
    let Some(folder) = corpus("sgf-dialects") else {
        return;
    };
    for (name, matches) in [
        ("pandanet-counted.sgf", Some(true)),
        ("fox-km0-really-6.5.sgf", Some(true)),
        ("fox-re-0.0-not-counted.sgf", None),
        ("fox-km375-resign.sgf", None),
    ] {
        let game = read(fs::read(folder.join(name)).unwrap()).unwrap();
        let count = game.count(&CountOptions::default()).unwrap();
        assert_eq!(count.matches_record(), matches, "{name}");
    }
}
