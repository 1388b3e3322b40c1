//! Helpers shared by the tests and the benchmark.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs, io};

use anyhow::Result;
use gridjudge_go::{Colour, CountOptions, DeadStones, Game, GameScore, GoBoard, Point, read_games};
use walkdir::WalkDir;

/// The only game in a text.
pub fn read(text: impl AsRef<[u8]>) -> Result<Game> {
    let mut games = read_games(text.as_ref());
    assert_eq!(games.len(), 1);
    games.remove(0)
}

pub fn count(text: &str, options: &CountOptions) -> GameScore {
    read(text).unwrap().count(options).unwrap()
}

/// Why the only game in a text cannot be read, or counted with all its stones alive.
pub fn message(text: impl AsRef<[u8]>) -> String {
    let count = read(text).and_then(|game| game.count(&with_dead("none")));
    count.unwrap_err().to_string()
}

/// Default options but for the dead stones.
pub fn with_dead(dead: &str) -> CountOptions {
    CountOptions {
        dead: dead.parse().unwrap(),
        ..CountOptions::default()
    }
}

/// A board from rows of any symbols.
pub fn board_of<T: Copy>(rows: &[Vec<T>], stone: impl Fn(T) -> Option<Colour>) -> GoBoard {
    let mut board = GoBoard::new(rows[0].len(), rows.len()).unwrap();
    for point in board.points() {
        board.set(point, stone(rows[point.row][point.column]));
    }
    board
}

pub fn listed(points: impl Iterator<Item = Point>) -> DeadStones {
    DeadStones::Listed(points.map(Point::to_sgf).collect())
}

/// Writes past libtest's capture, so that a passing run shows it too.
pub fn say(line: &str) {
    io::stderr()
        .write_all(format!("{line}\n").as_bytes())
        .unwrap();
}

fn skip(why: &str) {
    let must_run = env::var_os("GRIDJUDGE_NO_SKIP").is_some();
    assert!(!must_run, "{why}, and GRIDJUDGE_NO_SKIP is set");
    say(&format!("skipped: {why}"));
}

/// A folder of the corpus, or none after saying that the caller is skipped.
pub fn corpus(folder: &str) -> Option<PathBuf> {
    let Some(root) = env::var_os("GRIDJUDGE_CORPUS").filter(|root| !root.is_empty()) else {
        skip(&format!("go/{folder} needs GRIDJUDGE_CORPUS"));
        return None;
    };
    // Cargo runs tests in the crate's folder, but a relative path is typed in the workspace's.
    Some(
        PathBuf::from(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(root)
            .join("go")
            .join(folder),
    )
}

/// The files with this extension in a folder and below, sorted.
pub fn files(folder: PathBuf, extension: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|actual| actual == extension))
        .collect()
}

/// A game of the corpus with its row of `expected.tsv`.
pub struct Case {
    pub path: PathBuf,
    pub game: Game,
    pub row: HashMap<String, String>,
    pub margin: f64,
}

pub fn cases(folder: &str) -> Option<Vec<Case>> {
    let folder = corpus(folder)?;
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut lines = table
        .lines()
        .map(|line| line.split('\t').map(str::to_owned));
    let headings = lines.next().unwrap();
    let case = |cells| {
        let row: HashMap<String, String> = headings.clone().zip(cells).collect();
        let path = folder.join(&row["file"]);
        let game =
            read(fs::read(&path).unwrap()).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        Case {
            path,
            game,
            margin: row["black_minus_white"].parse().unwrap(),
            row,
        }
    };
    Some(lines.map(case).collect())
}

/// GNU Go, or none after saying that the caller is skipped.
pub fn gnugo() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([PathBuf::from("/usr/games")]);
    let found = folders
        .map(|folder| folder.join("gnugo"))
        .find(|program| program.is_file());
    if found.is_none() {
        skip("this needs gnugo");
    }
    found
}
