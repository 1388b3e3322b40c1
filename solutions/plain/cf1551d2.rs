//! Tile an n x m board with dominoes so that exactly k of them are horizontal.
//!
//! If n is odd, fill the last row with horizontal dominoes; if m is odd, the last column with
//! vertical ones. The rest falls into 2x2 blocks, each of two horizontal dominoes or two vertical.
//!
//! No other k is possible: the horizontal dominoes across the line after column c have the parity
//! of the n*c cells to its left, which gives the least k and its parity. The same count of
//! vertical dominoes gives the greatest. O(nm).

use std::io::{self, BufWriter, Read, Write};

/// The first cells of two dominoes that touch are under 3 apart each way, so their letters differ.
fn letter(row: usize, col: usize) -> u8 {
    b"abcdefghi"[row % 3 * 3 + col % 3]
}

fn tile(n: usize, m: usize, k: usize) -> Option<Vec<Vec<u8>>> {
    let least = if n % 2 == 1 { m / 2 } else { 0 };
    let blocks = (n / 2) * (m / 2);
    if k < least || k > least + 2 * blocks || k % 2 != least % 2 {
        return None;
    }
    let mut board = vec![vec![0; m]; n];
    let mut lay = |row: usize, col: usize, (down, right): (usize, usize)| {
        board[row][col] = letter(row, col);
        board[row + down][col + right] = letter(row, col);
    };
    let (horizontal, vertical) = ((0, 1), (1, 0));

    // Horizontal dominoes that the blocks still have to supply.
    let mut wanted = k - least;
    for row in (0..n).step_by(2) {
        for col in (0..m).step_by(2) {
            if row == n - 1 {
                lay(row, col, horizontal);
            } else if col == m - 1 {
                lay(row, col, vertical);
            } else if wanted > 0 {
                lay(row, col, horizontal);
                lay(row + 1, col, horizontal);
                wanted -= 2;
            } else {
                lay(row, col, vertical);
                lay(row, col + 1, vertical);
            }
        }
    }
    Some(board)
}

pub fn solve(input: &str, out: &mut dyn Write) -> io::Result<()> {
    let words = input.split(|c: char| !c.is_ascii_digit());
    let mut numbers = words.flat_map(str::parse::<usize>);
    let mut read = || numbers.next().expect("a number");

    for _ in 0..read() {
        let (n, m, k) = (read(), read(), read());
        match tile(n, m, k) {
            Some(board) => {
                let rows = board.join(&b'\n');
                writeln!(out, "YES\n{}", String::from_utf8_lossy(&rows))?;
            }
            None => writeln!(out, "NO")?,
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
