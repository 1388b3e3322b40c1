//! Can dominoes tile an n x m board so that exactly k of them are horizontal?
//!
//! If n is odd, one row of horizontal dominoes is set aside; if m is odd, one column of vertical
//! ones. The rest falls into 2x2 blocks, and each block holds two horizontal dominoes or none.
//!
//! No tiling does anything else. Count the horizontal dominoes across the line after column c: the
//! n*c cells to its left pair up but for theirs, so that count has the parity of n*c. This gives
//! the least k and its parity, and the same count of vertical dominoes gives the greatest. O(1).

use std::io::{self, BufWriter, Read, Write};

fn can_tile(n: usize, m: usize, k: usize) -> bool {
    let least = if n % 2 == 1 { m / 2 } else { 0 };
    let blocks = (n / 2) * (m / 2);
    (least..=least + 2 * blocks).contains(&k) && k % 2 == least % 2
}

pub fn solve(input: &str, out: &mut dyn Write) -> io::Result<()> {
    let words = input.split(|c: char| !c.is_ascii_digit());
    let mut numbers = words.flat_map(str::parse::<usize>);
    let mut read = || numbers.next().expect("a number");

    for _ in 0..read() {
        let (n, m, k) = (read(), read(), read());
        writeln!(out, "{}", if can_tile(n, m, k) { "YES" } else { "NO" })?;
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
