//! Where dead stones come from.

use std::str::FromStr;

use anyhow::{Result, bail};

use crate::estimate::{Estimate, estimate};
use crate::message::{excerpt, unexpected};
use crate::point_set::PointSet;
use crate::{Colour, Engine, Game, GoBoard, Point};

/// The source to take dead stones from. Parses from `none`, `auto`, `marks` or a list of points.
#[derive(Clone, Debug, Default)]
pub enum DeadStones {
    /// The record's territory marks if it has any, else the estimator.
    #[default]
    MarksOrEstimate,
    /// The record's territory marks; it is an error if there are none.
    Marks,
    /// The built-in estimator, whatever the record marks.
    Auto,
    /// The chains at these points, as players (`D4`) or SGF (`dp`) write them.
    Listed(Vec<String>),
    /// Whatever a GTP engine says.
    Engine(Engine),
}

/// The source that a count took its dead stones from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, displaydoc::Display)]
pub enum DeadSource {
    /// given
    Given,
    /// marked in the record
    Marks,
    /// estimated
    Estimator,
    /// from the engine
    Engine,
}

impl DeadStones {
    pub(crate) fn find(&self, game: &Game, komi: f64) -> Result<(Estimate, DeadSource)> {
        let board = &game.board;
        let (stones, source) = match (self, game.history.marks) {
            (Self::Auto, _) | (Self::MarksOrEstimate, None) => {
                return Ok((estimate(board), DeadSource::Estimator));
            }
            (Self::Marks, None) => {
                bail!("the record has no territory marks (TB, TW) to take dead stones from")
            }
            (Self::Marks | Self::MarksOrEstimate, Some(marks)) => {
                (marked(board, marks), DeadSource::Marks)
            }
            (Self::Listed(names), _) => (named(board, names)?, DeadSource::Given),
            (Self::Engine(engine), _) => (engine.dead_stones(board, komi)?, DeadSource::Engine),
        };
        let (dead, unsure) = (board.chains_at(stones), Vec::new());
        Ok((Estimate { dead, unsure }, source))
    }
}

/// Most programs mark the point under a dead stone; some mark only the empty points around it.
fn marked(board: &GoBoard, marks: [PointSet; 2]) -> PointSet {
    let is_dead = |&(colour, chain): &(Colour, PointSet)| {
        let theirs = marks[colour.opponent() as usize];
        chain.meets(theirs) || (board.liberties(chain) - theirs).is_empty()
    };
    board
        .chains()
        .filter(is_dead)
        .map(|(_, chain)| chain)
        .collect()
}

fn named(board: &GoBoard, names: &[String]) -> Result<PointSet> {
    let stone = |name: &String| {
        let point = Point::from_sgf(name).or_else(|| board.point_at(name));
        let (name, width, height) = (excerpt(name), board.width(), board.height());
        match point.filter(|&point| board.contains(point)) {
            Some(point) if board.stone(point).is_some() => Ok(point),
            Some(_) => bail!("dead stone `{name}` names an empty point"),
            None => bail!("dead stone `{name}` is not on this {width}x{height} board"),
        }
    };
    names.iter().map(stone).collect()
}

/// A word that may name a point on some board.
fn point_name(word: &str) -> Result<String> {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let lengths = (letters.len(), word.len() - letters.len());
    let has_form = matches!(lengths, (2, 0) | (1 | 2, 1 | 2));
    if !has_form || !letters.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        bail!(unexpected(
            "none, auto, marks, or points such as D4 or dp",
            word
        ));
    } else if letters.eq_ignore_ascii_case("i") {
        bail!(unexpected(
            "a column other than I, which Go boards skip",
            word
        ));
    }
    Ok(word.to_owned())
}

impl FromStr for DeadStones {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "none" => Ok(Self::Listed(Vec::new())),
            "auto" => Ok(Self::Auto),
            "marks" => Ok(Self::Marks),
            _ => {
                let words = text.split(|c: char| c.is_whitespace() || ",;[]，、".contains(c));
                let names = words.filter(|word| !word.is_empty()).map(point_name);
                Ok(Self::Listed(names.collect::<Result<_>>()?))
            }
        }
    }
}
