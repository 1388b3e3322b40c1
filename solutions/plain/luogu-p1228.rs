//! Cover a 2^k x 2^k board, less one cell, with L-trominoes, and list each one's elbow and shape.
//!
//! Cut the board into quadrants. One has the hole; an L at the centre takes a corner cell from each
//! of the other three. Now every quadrant is a smaller board with one cell gone, and a 1x1 board
//! with its cell gone needs nothing, so by induction there is always a cover.
//!
//! Shapes 1 to 4 lack the top left, top right, bottom left and bottom right cell of their 2x2
//! block. So an L's shape is the number of the quadrant with the hole, and its elbow lies in the
//! opposite one. Each L is printed as it is laid, and no board is kept. O(4^k).

use std::io::{self, BufWriter, Read, Write};

/// Row and column, from 1.
type Cell = (usize, usize);

/// Covers all of a square but `hole`.
fn cover((top, left): Cell, side: usize, hole: Cell, out: &mut dyn Write) -> io::Result<()> {
    if side == 1 {
        return Ok(());
    }
    let half = side / 2;
    // The four cells at the centre, one in each quadrant. Here the quadrants count from 0.
    let (r, c) = (top + half, left + half);
    let mut gone = [(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)];
    let holed = (hole.0 - top) / half * 2 + (hole.1 - left) / half;
    let (row, col) = gone[3 - holed];
    writeln!(out, "{row} {col} {}", holed + 1)?;

    gone[holed] = hole;
    for (quadrant, &hole) in gone.iter().enumerate() {
        let corner = (top + quadrant / 2 * half, left + quadrant % 2 * half);
        cover(corner, half, hole, out)?;
    }
    Ok(())
}

pub fn solve(input: &str, out: &mut dyn Write) -> io::Result<()> {
    let words = input.split(|c: char| !c.is_ascii_digit());
    let mut numbers = words.flat_map(str::parse::<usize>);
    let mut read = || numbers.next().expect("a number");

    let side = 1 << read();
    let hole = (read(), read());
    cover((1, 1), side, hole, out)
}

fn main() -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let mut out = BufWriter::new(io::stdout());
    solve(&String::from_utf8_lossy(&input), &mut out)?;
    out.flush()
}
