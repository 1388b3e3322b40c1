//! A game as it was read: the final position and what the record says about it.

use crate::point_set::PointSet;
use crate::{Colour, GoBoard, GoNote};

/// A replayed record or a text board, ready for [`Game::count`].
#[derive(Clone, Debug)]
pub struct Game {
    /// The position at the end of the main line.
    pub board: GoBoard,
    pub(crate) header: GameInfo,
    /// A text board is no record, and its history is empty.
    pub(crate) is_record: bool,
    pub(crate) history: History,
    pub(crate) notes: Vec<GoNote>,
}

/// Game information as written; empty values count as missing.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameInfo {
    pub rules: Option<String>,
    pub komi: Option<String>,
    pub result: Option<String>,
    pub handicap: Option<usize>,
    pub date: Option<String>,
    /// The application, place and copyright, in lower case: these tell which server wrote it.
    pub origin: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub moves: usize,
    /// By captor.
    pub prisoners: [usize; 2],
    pub passes: [usize; 2],
    pub last_mover: Option<Colour>,
    /// Black's stones on the board when White first moved, if White had none and Black several.
    pub head_start: usize,
    /// Whether it is an error depends on the rules, which the options may still change.
    pub first_suicide: Option<String>,
    /// Each colour's marked territory in the final position.
    pub marks: Option<[PointSet; 2]>,
}

impl Game {
    /// A game known only by its final position, like a text board.
    pub fn from_board(board: GoBoard) -> Self {
        Self {
            board,
            header: GameInfo::default(),
            is_record: false,
            history: History::default(),
            notes: Vec::new(),
        }
    }

    /// The number of moves replayed, passes included.
    pub fn moves(&self) -> usize {
        self.history.moves
    }
}
