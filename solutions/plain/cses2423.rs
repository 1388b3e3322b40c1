//! Tile an n x m rectangle with L-trominoes.
//!
//! The area must be a multiple of 3, and no side 1. Along a side of 3 the Ls can only pair up into
//! 3x2 blocks, so 3 by an odd number fails too. Any other rectangle is 2x3 or 5x9, or can be cut
//! in two that pass the same test: take 2 or 3 off a side, or 6 if the other side is 5. O(nm).

use std::io::{self, BufWriter, Read, Write};

const SMALL: &str = "aab abb";
const LARGE: &str = "aabbccdde afbgchdee ffigghhjj kiilmmnjo kkllmnnoo";

fn can_tile(n: usize, m: usize) -> bool {
    let (short, long) = (n.min(m), n.max(m));
    n * m % 3 == 0 && short > 1 && !(short == 3 && long % 2 == 1)
}

fn tile(board: &mut [Vec<u8>], top: usize, left: usize, n: usize, m: usize) {
    if let Some(cut) = (1..n).find(|&cut| can_tile(cut, m) && can_tile(n - cut, m)) {
        tile(board, top, left, cut, m);
        tile(board, top + cut, left, n - cut, m);
    } else if let Some(cut) = (1..m).find(|&cut| can_tile(n, cut) && can_tile(n, m - cut)) {
        tile(board, top, left, n, cut);
        tile(board, top, left + cut, n, m - cut);
    } else {
        copy_block(board, top, left, n, m);
    }
}

/// Each L is three equal names in a 2x2 window of the block, and takes its letter from where that
/// window is. The windows of two Ls that touch are under 3 apart each way, so their letters differ.
fn copy_block(board: &mut [Vec<u8>], top: usize, left: usize, n: usize, m: usize) {
    let block = if n * m == 6 { SMALL } else { LARGE };
    let rows: Vec<_> = block.split(' ').map(str::as_bytes).collect();
    let name = |(r, c): (usize, usize)| if n < m { rows[r][c] } else { rows[c][r] };
    for r in 0..n - 1 {
        for c in 0..m - 1 {
            let letter = b"ABCDEFGHI"[(top + r) % 3 * 3 + (left + c) % 3];
            let window = [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)];
            for cell in window {
                if window.iter().filter(|&&at| name(at) == name(cell)).count() == 3 {
                    board[top + cell.0][left + cell.1] = letter;
                }
            }
        }
    }
}

pub fn solve(input: &str, out: &mut dyn Write) -> io::Result<()> {
    let words = input.split(|c: char| !c.is_ascii_digit());
    let mut numbers = words.flat_map(str::parse::<usize>);
    let mut read = || numbers.next().expect("a number");

    for _ in 0..read() {
        let (n, m) = (read(), read());
        if can_tile(n, m) {
            let mut board = vec![vec![0; m]; n];
            tile(&mut board, 0, 0, n, m);
            let rows = board.join(&b'\n');
            writeln!(out, "YES\n{}", String::from_utf8_lossy(&rows))?;
        } else {
            writeln!(out, "NO")?;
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
