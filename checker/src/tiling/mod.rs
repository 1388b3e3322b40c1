//! The rules that all tilings share, checked on a stream of rows.
//!
//! # Theory of operation
//!
//! A grid of letters or labels is a tiling when each side-connected group of equal cells has the
//! tile's shape. That covers non-overlap, full cover and colouring at once, and it is local: no
//! tile spans more than two rows. So rows pass through a [`window`] of a few hundred kilobytes.
//! Each block of rows goes to a branch-free pass ([`fast`]) that can only say yes or no, and after
//! a no to a flood fill ([`flood_fill`]) that says why.
//!
//! A wrong tile does not stop the reading of its board: if the board also proves malformed, that
//! is the better explanation, and the verdict does not depend on where the blocks were cut.

mod bit_plane;
pub mod fast;
pub mod flood_fill;
pub mod labels;
pub mod letter_sketch;
pub mod letters;
pub mod number_run;
pub mod window;

use std::fmt::Debug;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileShape {
    Domino,
    L,
}

/// What a cell of a board holds: a letter or a label.
pub trait CellValue: Copy + Ord + Debug {
    /// Stands before each row, around the board, and on the special cell.
    const WALL: Self;

    /// The bytes from this cell to the next in a canonical output.
    fn width(self) -> u64;

    fn name(self) -> String;
}

impl CellValue for u8 {
    // So that canonical rows can be checked just as they are.
    const WALL: u8 = b'\n';

    fn width(self) -> u64 {
        1
    }

    fn name(self) -> String {
        format!("'{}'", char::from(self))
    }
}

impl CellValue for u32 {
    const WALL: u32 = u32::MAX;

    fn width(self) -> u64 {
        u64::from(self.ilog10()) + 2
    }

    fn name(self) -> String {
        self.to_string()
    }
}
