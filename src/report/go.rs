//! What `go` prints and draws.

use std::fmt::Write;
use std::path::PathBuf;

use gridjudge_checker::{Cell, CellContent, Sketch, View};
use gridjudge_go::{Colour, DeadSource, GameScore, PlayerScore, Point, PointStatus};
use gridjudge_judge::files;
use gridjudge_judge::units::counted;
use gridjudge_spec::text::printable;
use itertools::Itertools;
use serde_json::{Value, json};

use super::json::merged;
use super::table::table;
use crate::console::{self, BAD, GOOD, HEADING, WARNING, styled};
use crate::picture::{self, Figure, GoMarks};

/// One game of one file, or why there is none.
pub struct Counted {
    pub file: PathBuf,
    /// From 1, if the file has several.
    pub number: Option<usize>,
    pub count: Result<GameScore, String>,
}

impl Counted {
    pub fn name(&self) -> String {
        let number = self.number.map(|number| format!(", game {number}"));
        files::name_of(&self.file) + &number.unwrap_or_default()
    }
}

fn recorded(count: &GameScore) -> Option<String> {
    count
        .recorded
        .as_ref()
        .map(|recorded| printable(&recorded.text))
}

fn agreement(count: &GameScore) -> String {
    match count.matches_record() {
        Some(true) => styled(GOOD, "matches"),
        Some(false) => styled(BAD, "differs"),
        None => String::new(),
    }
}

fn parts(tally: &PlayerScore) -> [(&'static str, f64); 6] {
    [
        ("territory", tally.territory as f64),
        ("stones", tally.stones as f64),
        ("prisoners", tally.prisoners as f64),
        ("dead stones", tally.dead_stones as f64),
        ("handicap", tally.handicap_points as f64),
        ("komi", tally.komi),
    ]
}

fn unsure_groups(count: &GameScore) -> impl Iterator<Item = String> {
    count.unsure.iter().map(|group| {
        let (size, at) = (
            counted(group.stones.len() as u64, "stone"),
            count.board.coordinate(group.stones[0]),
        );
        let taken_as = if group.dead { "dead" } else { "alive" };
        format!(
            "{}'s {size} at {at}, counted as {taken_as}; --dead overrules that",
            group.colour
        )
    })
}

pub fn figure(name: &str, count: &GameScore) -> Figure {
    let (rows, cols) = (count.board.height(), count.board.width());
    let view = View::square(1, None, rows.max(cols));
    let mut figure = Figure::new(Sketch::new((rows as u64, cols as u64), view), Vec::new());
    let marks = (0..rows * cols)
        .map(|at| count.mark(Point::new(at / cols, at % cols)))
        .collect_vec();
    let content = |mark: &PointStatus| match (mark.stone, mark.territory) {
        (Some(Colour::Black), _) => CellContent::BlackStone,
        (Some(Colour::White), _) => CellContent::WhiteStone,
        (None, Some(Colour::Black)) => CellContent::BlackPoint,
        (None, Some(Colour::White)) => CellContent::WhitePoint,
        (None, None) => CellContent::Unknown,
    };
    figure.sketch.contents = marks.iter().map(content).collect();
    let cells = |wanted: fn(&PointStatus) -> bool| -> Vec<Cell> {
        marks
            .iter()
            .positions(wanted)
            .map(|at| figure.cell(at))
            .collect()
    };
    figure.game = Some(GoMarks {
        dead: cells(|mark| mark.dead),
        unsure: cells(|mark| mark.unsure),
    });
    let base_name: String = name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(name)
        .chars()
        .take(48)
        .collect();
    figure.title = format!("{base_name}: {}", count.result());
    let (black, white) = (count.black.total(), count.white.total());
    figure.caption = format!(
        "Black {black}, White {white} with komi {}, by {}.",
        count.convention.komi, count.convention.scoring
    );
    figure
        .caption
        .extend(recorded(count).map(|result| format!(" Recorded: {result}.")));
    figure.caption += "\nSquares are points, and faded stones are dead.";
    if !count.unsure.is_empty() {
        figure.caption += " Ringed stones are in doubt.";
    }
    figure
}

pub fn one(name: &str, count: &GameScore) -> String {
    let rules = format!(
        "{} rules, {} scoring",
        count.convention.rules, count.convention.scoring
    );
    let mut text = format!("{}: {rules}\n\n", styled(HEADING, name));
    text += &picture::terminal::draw(&figure(name, count), 52, console::width().unwrap_or(200));
    let number = |value: f64| {
        if value == 0.0 {
            "-".to_owned()
        } else {
            value.to_string()
        }
    };
    let sides = parts(&count.black).into_iter().zip(parts(&count.white));
    let used = sides.filter(|(black, white)| black.1 != 0.0 || white.1 != 0.0);
    let mut rows = used
        .map(|(black, white)| vec![black.0.into(), number(black.1), number(white.1)])
        .collect_vec();
    rows.push(vec![
        "total".into(),
        count.black.total().to_string(),
        count.white.total().to_string(),
    ]);
    let _ = writeln!(text, "\n{}", table(&["", "Black", "White"], "lrr", rows));
    let dead = count.dead_coordinates();
    let dead = if dead.is_empty() {
        "none".to_owned()
    } else {
        dead.join(" ")
    };
    let _ = writeln!(text, "dead stones ({}): {dead}", count.dead_source);
    for group in unsure_groups(count) {
        let _ = writeln!(text, "{} {group}", styled(WARNING, "unsure:"));
    }
    for note in &count.notes {
        let _ = writeln!(
            text,
            "{} {}",
            styled(WARNING, "note:"),
            printable(&note.to_string())
        );
    }
    let beside =
        recorded(count).map(|result| format!("  recorded: {result}  {}", agreement(count)));
    format!(
        "{text}\n{}{}\n",
        styled(HEADING, count.result()),
        beside.unwrap_or_default().trim_end()
    )
}

pub fn many(games: &[Counted]) -> String {
    // Each guess is spelt out once, under the table.
    let mut notes: Vec<String> = Vec::new();
    let mut row = |game: &Counted| {
        let Ok(count) = &game.count else {
            return vec![game.name(), styled(BAD, "error")];
        };
        let mut remarks = Vec::new();
        remarks.extend(count.unfinished.then(|| "unfinished".to_owned()));
        remarks.extend(
            (!count.unsure.is_empty()).then(|| counted(count.unsure.len() as u64, "unsure group")),
        );
        for note in count.notes.iter().map(|note| printable(&note.to_string())) {
            let known = notes.iter().position(|earlier| *earlier == note);
            remarks.push(format!("[{}]", known.unwrap_or(notes.len()) + 1));
            notes.extend(known.is_none().then_some(note));
        }
        vec![
            game.name(),
            count.result(),
            recorded(count).unwrap_or_default(),
            agreement(count),
            remarks.join(" "),
        ]
    };
    let mut text = table(
        &["game", "result", "recorded", "", ""],
        "lllll",
        games.iter().map(&mut row).collect(),
    );
    text.push('\n');
    text.extend(
        (1..)
            .zip(&notes)
            .map(|(number, note)| format!("[{number}] {note}\n")),
    );
    let counts = games
        .iter()
        .filter_map(|game| game.count.as_ref().ok())
        .collect_vec();
    let compared = counts
        .iter()
        .filter_map(|count| count.matches_record())
        .collect_vec();
    let matching = compared.iter().filter(|&&matches| matches).count();
    let _ = write!(
        text,
        "{} counted; {matching} of {} with a recorded count match it",
        counted(counts.len() as u64, "game"),
        compared.len()
    );
    match games.len() - counts.len() {
        0 => text + "\n",
        failed => format!("{text}; {failed} could not be counted\n"),
    }
}

pub fn json(game: &Counted) -> Value {
    let place = json!({ "file": game.file.to_string_lossy(), "game": game.number.unwrap_or(1) });
    let count = match &game.count {
        Ok(count) => count,
        Err(error) => return merged(place, json!({ "error": error })),
    };
    let side = |tally: &PlayerScore| {
        let fields = parts(tally).into_iter().chain([("total", tally.total())]);
        Value::from_iter(fields.map(|(name, points)| (name.replace(' ', "_"), points)))
    };
    let in_sgf = |stones: &[Point]| stones.iter().map(|stone| stone.to_sgf()).collect_vec();
    let fields = json!({
        "margin": count.margin(),
        "result": count.result(),
        "recorded": count.recorded.as_ref().map(|recorded| &recorded.text),
        "matches": count.matches_record(),
        "dead": count.dead_sgf(),
        "dead_from": match count.dead_source {
            DeadSource::Given => "given",
            DeadSource::Marks => "marks",
            DeadSource::Estimator => "estimator",
            DeadSource::Engine => "engine",
        },
        "unsure": count.unsure.iter().map(|group| in_sgf(&group.stones)).collect_vec(),
        "unfinished": count.unfinished,
        "scoring": count.convention.scoring.to_string(),
        "komi": count.convention.komi,
        "black": side(&count.black),
        "white": side(&count.white),
        "notes": count.notes.iter().map(ToString::to_string).collect_vec(),
    });
    merged(place, fields)
}
