//! Reads `n` and an n x n Go position. Prints each colour's points, the shared ones and the kos.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::go_count::count;
use gridjudge_solutions::scanner::Scanner;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let n = input.number("n", 1..=52)? as usize;
    let mut board = Vec::with_capacity(n * n);
    for _ in 0..n {
        let row = input.token()?;
        if row.len() != n || !row.iter().all(|point| b"BW.".contains(point)) {
            return Err(input.expected(&format!("a row of {n} of B, W and .")));
        }
        board.extend_from_slice(row);
    }
    let count = count(&board, n).map_err(|point| {
        let (row, col) = (point / n + 1, point % n + 1);
        let cause = format!("the group at row {row}, column {col} has no liberty");
        input.invalid(&cause)
    })?;
    let half = ["", ".5"][count.shared % 2];
    writeln!(out, "black {}{half}", count.black + count.shared / 2)?;
    writeln!(out, "white {}{half}", count.white + count.shared / 2)?;
    writeln!(out, "shared {}\nko {}", count.shared, count.ko)
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
