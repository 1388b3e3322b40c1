//! Cover a 2^k x 2^k board, less one cell, with L-trominoes, numbered as they appear row by row.
//!
//! Cut the board into quadrants. One has the hole; an L at the centre takes a corner cell from each
//! of the other three. Now every quadrant is a smaller board with one cell gone, and a 1x1 board
//! with its cell gone needs nothing. The recursion numbers the tiles in its own order, so each gets
//! a new number when the printing first meets it. O(4^k).

use std::io::{self, BufWriter, Read, Write};

type Cell = (usize, usize);

struct Board {
    /// Each cell's tile. The hole keeps its 0.
    labels: Vec<Vec<usize>>,
    tiles: usize,
}

impl Board {
    /// Covers all of a square but `hole`.
    fn cover(&mut self, (top, left): Cell, side: usize, hole: Cell) {
        if side == 1 {
            return;
        }
        self.tiles += 1;
        let (tile, half) = (self.tiles, side / 2);
        for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let quadrant = (top + down * half, left + right * half);
            if (hole.0 - top) / half == down && (hole.1 - left) / half == right {
                self.cover(quadrant, half, hole);
            } else {
                let (row, col) = (top + half - 1 + down, left + half - 1 + right);
                self.labels[row][col] = tile;
                self.cover(quadrant, half, (row, col));
            }
        }
    }
}

pub fn solve(input: &str, out: &mut dyn Write) -> io::Result<()> {
    let words = input.split(|c: char| !c.is_ascii_digit());
    let mut numbers = words.flat_map(str::parse::<usize>);
    let mut read = || numbers.next().expect("a number");

    let side = 1 << read();
    let hole = (read() - 1, read() - 1);
    let labels = vec![vec![0; side]; side];
    let mut board = Board { labels, tiles: 0 };
    board.cover((0, 0), side, hole);

    let mut renumbered = vec![0; board.tiles + 1];
    let mut met = 0;
    for row in &board.labels {
        for (col, &label) in row.iter().enumerate() {
            if label != 0 && renumbered[label] == 0 {
                met += 1;
                renumbered[label] = met;
            }
            let end = if col == side - 1 { '\n' } else { ' ' };
            write!(out, "{}{end}", renumbered[label])?;
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let mut out = BufWriter::new(io::stdout());
    solve(&String::from_utf8_lossy(&input), &mut out)?;
    out.flush()
}
