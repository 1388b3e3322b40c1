//! Can an n x m board be tiled by dominoes of which exactly k are horizontal?
//!
//! Take a line between two rows. If m is even, an even number of cells lies above it, so an even
//! number of vertical dominoes crosses it; the same goes for columns and horizontal dominoes.
//!
//! * If n is odd, every column holds an odd number of cells of horizontal dominoes, so the lines
//!   after columns 1, 3, 5, ... are each crossed an odd number of times and the others an even
//!   number: k is at least m/2, and has its parity. One row of horizontal dominoes uses just that.
//! * If m is odd, the same argument sets aside one column of vertical dominoes.
//!
//! What remains has even sides and needs an even number of horizontal dominoes. Cut into 2x2
//! blocks, each of two horizontal or two vertical dominoes, it reaches every even number that fits.

use std::io;

use crate::scanner::Scanner;

const MAX_SIDE: u64 = 1_000_000;
const MAX_CELLS: u64 = 10_000_000_000;

pub struct Board {
    pub rows: u64,
    pub cols: u64,
    pub horizontal: u64,
}

impl Board {
    /// Reads `n m k`.
    pub fn read(input: &mut Scanner) -> io::Result<Board> {
        let rows = input.number("n", 1..=MAX_SIDE)?;
        let cols = input.number("m", 1..=MAX_SIDE)?;
        if rows * cols > MAX_CELLS {
            return Err(input.invalid("n*m is over the limit of 10^10 cells"));
        }
        if rows * cols % 2 == 1 {
            return Err(input.invalid("n*m must be even"));
        }
        let horizontal = input.number("k", 0..=rows * cols / 2)?;
        Ok(Board {
            rows,
            cols,
            horizontal,
        })
    }

    /// How many 2x2 blocks must lie horizontally, or `None` if there is no tiling. O(1).
    pub fn horizontal_blocks(&self) -> Option<u64> {
        let in_odd_row = self.rows % 2 * (self.cols / 2);
        let in_blocks = self.horizontal.checked_sub(in_odd_row)?;
        let blocks = (self.rows / 2) * (self.cols / 2);
        (in_blocks % 2 == 0 && in_blocks / 2 <= blocks).then_some(in_blocks / 2)
    }
}
