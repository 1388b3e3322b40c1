//! Covers a 2^k x 2^k board, less one special cell, with L-trominoes.
//!
//! Cut the board into quadrants. One has the special cell; an L at the centre takes one corner
//! cell from each of the other three. Now every quadrant is a smaller board with one cell gone, and
//! a 1x1 board with its cell gone needs nothing. By induction every board has a cover.

use std::io;

use crate::scanner::Scanner;

const MAX_K: u64 = 15;

/// A square with one cell already taken. Coordinates count from 0 at its top left.
#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    pub side: u32,
    pub hole_row: u32,
    pub hole_col: u32,
}

impl Square {
    /// Reads `k row col`.
    pub fn read(input: &mut Scanner, min_k: u64) -> io::Result<Square> {
        let side = 1 << input.number("k", min_k..=MAX_K)?;
        Ok(Square {
            side: side as u32,
            hole_row: input.number("row", 1..=side)? as u32 - 1,
            hole_col: input.number("col", 1..=side)? as u32 - 1,
        })
    }

    /// Which quadrant has the hole: 0 top left, 1 top right, 2 bottom left, 3 bottom right.
    #[inline]
    pub fn hole_quadrant(&self) -> u32 {
        let half = self.side / 2;
        2 * u32::from(self.hole_row >= half) + u32::from(self.hole_col >= half)
    }

    /// A quadrant, once the centre L is laid. The side must be at least 2.
    #[inline]
    pub fn quadrant(&self, index: u32) -> Square {
        let side = self.side / 2;
        let last = side - 1;
        let (hole_row, hole_col) = if index == self.hole_quadrant() {
            (self.hole_row & last, self.hole_col & last)
        } else {
            (last * (1 - index / 2), last * (1 - index % 2))
        };
        Square {
            side,
            hole_row,
            hole_col,
        }
    }
}
