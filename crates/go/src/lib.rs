//! Counts finished games of Go: records, rules, seki and dead stones.
//!
//! [`read_games`] turns the bytes of an SGF file or a text board into [`Game`]s, and
//! [`Game::count`] counts one under [`CountOptions`]. Whatever had to be guessed is in [`GameScore::notes`].
//!
//! ```
//! use gridjudge_go::{CountOptions, read_games};
//!
//! let board = "
//!     . X . X O . .
//!     X X X X O . .
//!     . . . X O . X
//!     . . . X O . .
//!     . . . X O O O
//!     . . . X O . .
//!     . . . X O . .";
//! let game = read_games(board.as_bytes()).remove(0)?;
//! let count = game.count(&CountOptions { komi: Some(0.5), ..CountOptions::default() })?;
//! assert_eq!(count.dead_coordinates(), ["G5"]);
//! assert_eq!(count.result(), "B+6.5");
//! # Ok::<(), anyhow::Error>(())
//! ```
#![warn(missing_docs)]

mod board;
mod convention;
mod count;
mod dead;
mod engine;
mod estimate;
mod game;
pub mod limits;
mod message;
mod note;
mod options;
mod point;
mod point_set;
mod read;
mod recorded;
mod rules;
mod territory;

pub use board::GoBoard;
pub use convention::Convention;
pub use count::{GameScore, PlayerScore, PointStatus};
pub use dead::{DeadSource, DeadStones};
pub use engine::Engine;
pub use estimate::UnsureGroup;
pub use game::Game;
pub use note::GoNote;
pub use options::{CountOptions, Prisoners};
pub use point::{Colour, Point};
pub use read::read_games;
pub use recorded::Recorded;
pub use rules::{HandicapPoints, Rules, Scoring};
