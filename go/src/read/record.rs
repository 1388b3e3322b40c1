//! Turns the properties of a main line into a game.

use sgf_parse::go::{Move, Prop};

use super::outline::{Outline, Property};
use super::replay::Replay;
use crate::error::excerpt;
use crate::game::Header;
use crate::point_set::PointSet;
use crate::{Board, Colour, Error, Game, Note, Point};

pub(super) fn read(mut outline: Outline) -> Result<Game, Error> {
    let mut notes = Vec::new();
    check_it_is_go(&outline)?;
    let board = empty_board(&outline, &mut notes)?;
    let header = header(&outline, &board);
    let mut replay = Replay::new(board);

    // The order within a node is free, but set-up comes before the move and marks come after it.
    outline.main_line.sort_by_key(|property| {
        let rank = ["AE", "AB", "AW", "B", "W"]
            .iter()
            .position(|&name| name == property.name);
        (property.node, rank.unwrap_or(usize::MAX))
    });
    for property in &outline.main_line {
        let colour = if property.name.ends_with('B') {
            Colour::Black
        } else {
            Colour::White
        };
        match property.name {
            "AB" | "AW" => replay.set_up(property.points(replay.board())?, Some(colour)),
            "AE" => replay.set_up(property.points(replay.board())?, None),
            "TB" | "TW" => replay.mark(property.points(replay.board())?, colour),
            "B" | "W" => {
                let point = property.played_point(replay.board())?;
                if let (Colour::White, Some(stones)) = (colour, header.handicap)
                    && replay.place_missing_handicap(stones)
                {
                    notes.push(Note::HandicapPlaced(stones));
                }
                replay.play(colour, point, property.place)?;
            }
            _ => {}
        }
    }
    notes.extend(outline.has_variations.then_some(Note::MainLineOnly));
    notes.extend(outline.stray_text.map(Note::TextIgnored));
    let (board, history) = replay.finish();
    Ok(Game {
        board,
        header,
        history: Some(history),
        notes,
    })
}

fn check_it_is_go(outline: &Outline) -> Result<(), Error> {
    let Some((text, property)) = outline.find("GM") else {
        return Ok(());
    };
    let name = match text.to_lowercase().trim_start_matches('0') {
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
    Err(Error::OtherGame {
        place: property.place,
        game: format!("{name} (GM[{}])", excerpt(&text)),
    })
}

fn empty_board(outline: &Outline, notes: &mut Vec<Note>) -> Result<Board, Error> {
    let Some((text, property)) = outline.find("SZ") else {
        notes.push(Note::SizeAssumed);
        return Board::new(19, 19);
    };
    let (width, height) = text.split_once([':', 'x']).unwrap_or((&text, &text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Board::new(width, height),
        _ => Err(property.expected("a board size such as SZ[19]")),
    }
}

fn header(outline: &Outline, board: &Board) -> Header {
    let text = |name| outline.find(name).map(|(text, _)| text);
    let origin = outline
        .main_line
        .iter()
        .filter(|property| ["AP", "PC", "CP"].contains(&property.name));
    Header {
        rules: text("RU"),
        // The Nihon Ki-in writes komi, in words, in KO.
        komi: text("KM").or_else(|| text("KO")),
        result: text("RE"),
        handicap: text("HA")
            .and_then(|text| text.parse().ok())
            .filter(|&stones| stones <= board.all().len()),
        date: text("DT"),
        players: ["PB", "PW"].map(|name| text(name).map(|name| excerpt(&name))),
        origin: origin
            .map(|property| property.values.to_lowercase())
            .collect(),
    }
}

impl Outline<'_> {
    /// The first value under this name that is not empty.
    fn find(&self, name: &str) -> Option<(String, &Property<'_>)> {
        let mut named = self
            .main_line
            .iter()
            .filter(|property| property.name == name);
        named.find_map(|property| Some((property.text()?, property)))
    }
}

/// Values as `sgf-parse` reads them under this property name.
fn parse_as(name: &str, values: &str) -> Option<Prop> {
    let nodes = sgf_parse::go::parse(&format!("(;{name}{values})")).ok()?;
    nodes.first()?.properties().next().cloned()
}

impl Property<'_> {
    /// The first value, unescaped. Dialects put anything anywhere, so no type is imposed on it.
    fn text(&self) -> Option<String> {
        let Prop::Unknown(_, values) = parse_as("TEXT", self.values)? else {
            return None;
        };
        Some(values.first()?.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// Mail and editors wrap lines even inside a point.
    fn without_spaces(&self) -> String {
        self.values.split_whitespace().collect()
    }

    fn points(&self, board: &Board) -> Result<PointSet, Error> {
        let values = self.without_spaces().replace("[]", "");
        if values.is_empty() {
            return Ok(PointSet::EMPTY);
        }
        let on_board = |point| Some(Point::from_sgf(point)).filter(|&point| board.contains(point));
        let points = match parse_as("AB", &values) {
            Some(Prop::AB(points)) => points.into_iter().map(on_board).collect(),
            _ => None,
        };
        points.ok_or_else(|| self.expected("points on the board"))
    }

    /// None for a pass.
    fn played_point(&self, board: &Board) -> Result<Option<Point>, Error> {
        let values = self.without_spaces();
        if values.eq_ignore_ascii_case("[pass]")
            || (values == "[tt]" && !board.contains(Point::new(19, 19)))
        {
            return Ok(None);
        }
        match parse_as("B", &values) {
            Some(Prop::B(Move::Move(point))) => Ok(Some(Point::from_sgf(point))),
            Some(Prop::B(Move::Pass)) => Ok(None),
            _ => Err(self.expected("a move such as B[pd]")),
        }
    }

    fn expected(&self, expected: &'static str) -> Error {
        Error::Syntax {
            place: self.place,
            expected,
            found: excerpt(&format!("{}{}", self.name, self.values)),
        }
    }
}
