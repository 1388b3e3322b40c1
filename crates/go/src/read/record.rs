//! Turns the properties of a main line into a game.

use anyhow::{Error, Result, bail};
use itertools::{Itertools, iproduct};

use super::outline::{GameOutline, Property};
use super::replay::{Move, Replay};
use crate::game::GameInfo;
use crate::message::{excerpt, syntax_error};
use crate::point_set::PointSet;
use crate::{Colour, Game, GoBoard, GoNote, Point};

pub(super) fn read(outline: GameOutline) -> Result<Game> {
    let mut notes = Vec::new();
    check_it_is_go(&outline)?;
    let board = empty_board(&outline, &mut notes)?;
    let header = header(&outline, &board);
    let mut replay = Replay::new(board);

    for node in outline.nodes() {
        replay_node(node, header.handicap, &mut replay, &mut notes)?;
    }
    if outline.has_variations {
        notes.push(GoNote::MainLineOnly);
    }
    notes.extend(outline.trailing_text.map(GoNote::TextIgnored));
    Ok(Game {
        board: replay.board,
        header,
        is_record: true,
        history: replay.history,
        notes,
    })
}

/// The order within a node is free, but set-up comes before the move and marks come after it.
fn replay_node(
    node: &[Property],
    handicap: Option<usize>,
    replay: &mut Replay,
    notes: &mut Vec<GoNote>,
) -> Result<()> {
    let named = |name| node.iter().filter(move |property| property.name == name);
    let points = |name, board: &GoBoard| -> Result<Option<PointSet>> {
        let lists = named(name).map(|property| property.points(board));
        lists.process_results(|lists| lists.reduce(|all, more| all | more))
    };
    let (black, white) = (Colour::Black, Colour::White);
    for (name, stone) in [("AE", None), ("AB", Some(black)), ("AW", Some(white))] {
        if let Some(points) = points(name, &replay.board)? {
            replay.set_up(points, stone);
        }
    }
    if let Some(number) = named("MN").find_map(|property| property.text()?.parse().ok()) {
        replay.number_next_move(number);
    }
    let forced = named("KO").next().is_some();
    for (name, colour) in [("B", black), ("W", white)] {
        for property in named(name) {
            if let (Colour::White, Some(stones)) = (colour, handicap)
                && replay.place_missing_handicap(stones)
            {
                notes.push(GoNote::HandicapPlaced(stones));
            }
            replay.play(Move {
                colour,
                point: property.played_point(&replay.board)?,
                forced,
                place: property.place,
            })?;
        }
    }
    for (name, owner) in [("TB", black), ("TW", white)] {
        if let Some(points) = points(name, &replay.board)? {
            replay.mark(points, owner);
        }
    }
    Ok(())
}

fn check_it_is_go(outline: &GameOutline) -> Result<()> {
    let Some((text, property)) = outline.find("GM") else {
        return Ok(());
    };
    let name = match text.to_lowercase().trim_start_matches(['+', '0']) {
        "1" | "go" => return Ok(()),
        "2" => "Othello",
        "3" => "chess",
        "4" => "Gomoku or Renju",
        "6" => "backgammon",
        "7" => "Chinese chess",
        "8" => "shogi",
        "11" => "Hex",
        _ => "another game",
    };
    let (place, number) = (property.place, excerpt(&text));
    bail!("{place}: this is a record of {name} (GM[{number}]), not of Go")
}

fn empty_board(outline: &GameOutline, notes: &mut Vec<GoNote>) -> Result<GoBoard> {
    let Some((text, property)) = outline.find("SZ") else {
        notes.push(GoNote::SizeAssumed);
        return GoBoard::new(19, 19);
    };
    let (width, height) = text.split_once([':', 'x']).unwrap_or((&text, &text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => GoBoard::new(width, height),
        _ => Err(property.expected("a board size such as SZ[19]")),
    }
}

fn header(outline: &GameOutline, board: &GoBoard) -> GameInfo {
    let text = |name| outline.find(name).map(|(text, _)| text);
    let origin = outline
        .main_line
        .iter()
        .filter(|property| ["AP", "PC", "CP"].contains(&property.name));
    // The Nihon Ki-in writes komi, in words, in KO. Beside a move, KO means what SGF says.
    let komi_in_words = || {
        let has_move = |node: &[Property]| node.iter().any(|it| ["B", "W"].contains(&it.name));
        let properties = outline.nodes().filter(|node| !has_move(node)).flatten();
        properties
            .filter(|it| it.name == "KO")
            .find_map(Property::text)
    };
    GameInfo {
        rules: text("RU"),
        komi: text("KM").or_else(komi_in_words),
        result: text("RE"),
        handicap: text("HA")
            .and_then(|text| text.parse().ok())
            .filter(|&stones| stones <= board.all().len()),
        date: text("DT"),
        origin: origin.flat_map(Property::texts).join(" ").to_lowercase(),
    }
}

impl GameOutline<'_> {
    fn nodes(&self) -> impl Iterator<Item = &[Property<'_>]> {
        self.main_line.chunk_by(|one, next| one.node == next.node)
    }

    /// The first value under this name that is not empty.
    fn find(&self, name: &str) -> Option<(String, &Property<'_>)> {
        let mut named = self
            .main_line
            .iter()
            .filter(|property| property.name == name);
        named.find_map(|property| Some((property.text()?, property)))
    }
}

/// A value without its escapes and its soft line breaks.
fn unescaped(value: &str) -> String {
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => text.extend(chars.next().filter(|&escaped| escaped != '\n')),
            _ => text.push(c),
        }
    }
    text
}

/// The points of `dp`, or of a rectangle such as `aa:cd`, if all are on the board.
fn rectangle(value: &str, board: &GoBoard) -> Option<PointSet> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let first = Point::from_sgf(first)?;
    let last = Point::from_sgf(last)?;
    if first.row > last.row || first.column > last.column || !board.contains(last) {
        return None;
    }
    let points = iproduct!(first.row..=last.row, first.column..=last.column);
    Some(
        points
            .map(|(row, column)| Point::new(row, column))
            .collect(),
    )
}

impl Property<'_> {
    fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| unescaped(value))
    }

    /// The first value. Dialects put anything anywhere, so no type is imposed on it.
    fn text(&self) -> Option<String> {
        Some(self.texts().next()?.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// Mail and editors wrap lines even inside a point.
    fn words(&self) -> impl Iterator<Item = String> {
        self.texts().map(|text| text.split_whitespace().collect())
    }

    fn points(&self, board: &GoBoard) -> Result<PointSet> {
        let words = self.words().filter(|word| !word.is_empty());
        let points: Option<_> = words.map(|word| rectangle(&word, board)).collect();
        points.ok_or_else(|| self.expected("points on the board"))
    }

    /// None for a pass.
    fn played_point(&self, board: &GoBoard) -> Result<Option<Point>> {
        let word = self.words().join(" ");
        let is_beyond = word == "tt" && !board.contains(Point::new(19, 19));
        match Point::from_sgf(&word) {
            _ if word.is_empty() || word.eq_ignore_ascii_case("pass") || is_beyond => Ok(None),
            None => Err(self.expected("a move such as B[pd]")),
            point => Ok(point),
        }
    }

    fn expected(&self, expected: &str) -> Error {
        let found = format!("{}[{}]", self.name, self.values.join("]["));
        syntax_error(self.place, expected, &found)
    }
}
