//! Count a Go position in which every stone is alive.
//!
//! A flood fill splits the board into chains of stones and empty regions, and finds what borders
//! each. A region goes to the one colour that borders it, or else is shared. The exception is a ko:
//! one point, walled in by one colour, that is the last liberty of exactly one stone. O(n^2 log n).

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Read, Write};

/// The size and the border of the chain or region at `start`, whose points become `seen`.
fn flood(board: &[u8], n: usize, start: usize, seen: &mut [bool]) -> (usize, BTreeSet<usize>) {
    let (mut size, mut border, mut stack) = (0, BTreeSet::new(), vec![start]);
    while let Some(at) = stack.pop() {
        if board[at] != board[start] {
            border.insert(at);
        } else if !seen[at] {
            seen[at] = true;
            size += 1;
            stack.extend((at / n > 0).then(|| at - n));
            stack.extend((at % n > 0).then(|| at - 1));
            stack.extend((at / n < n - 1).then_some(at + n));
            stack.extend((at % n < n - 1).then_some(at + 1));
        }
    }
    (size, border)
}

pub fn solve(input: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut words = input.split(|c: char| !c.is_ascii_digit());
    let n: usize = words.find_map(|word| word.parse().ok()).expect("n");
    let points = input.bytes().filter(|point| b"BW.".contains(point));
    let board: Vec<u8> = points.take(n * n).collect();

    let (mut black, mut white, mut shared, mut ko) = (0, 0, 0, 0);
    let mut seen = vec![false; n * n];
    // How many stones have their last liberty at each point.
    let mut in_atari = vec![0; n * n];
    // A point that was seen before has a flood of size 0, which adds nothing.
    for stone in (0..n * n).filter(|&at| board[at] != b'.') {
        let (size, border) = flood(&board, n, stone, &mut seen);
        let liberties: Vec<_> = border.iter().filter(|&&at| board[at] == b'.').collect();
        if let [&last] = liberties[..] {
            in_atari[last] += size;
        }
        match board[stone] {
            b'B' => black += size,
            _ => white += size,
        }
    }
    for point in (0..n * n).filter(|&at| board[at] == b'.') {
        let (size, border) = flood(&board, n, point, &mut seen);
        let touches = |colour| border.iter().any(|&at| board[at] == colour);
        match (touches(b'B'), touches(b'W')) {
            (true, true) | (false, false) => shared += size,
            _ if size == 1 && in_atari[point] == 1 => ko += 1,
            (true, false) => black += size,
            (false, true) => white += size,
        }
    }
    let half = shared as f64 / 2.0;
    writeln!(out, "black {}", black as f64 + half)?;
    writeln!(out, "white {}", white as f64 + half)?;
    writeln!(out, "shared {shared}\nko {ko}")
}

fn main() -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let mut out = BufWriter::new(io::stdout());
    solve(&String::from_utf8_lossy(&input), &mut out)?;
    out.flush()
}
