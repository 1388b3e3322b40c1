//! Reads `t`, then `n m` for each case. Prints `NO`, or `YES` and a tiling by Ls in capitals.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::rectangle::{can_tile, write_rows};
use gridjudge_solutions::scanner::Scanner;

const MAX_SIDE: u64 = 1_000_000;
const MAX_CELLS: u64 = 10_000_000_000;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    for _ in 0..input.number("t", 1..=u64::MAX)? {
        let rows = input.number("n", 1..=MAX_SIDE)?;
        let cols = input.number("m", 1..=MAX_SIDE)?;
        if rows * cols > MAX_CELLS {
            return Err(input.invalid("n*m is over the limit of 10^10 cells"));
        }
        if can_tile(rows as usize, cols as usize) {
            out.write_all(b"YES\n")?;
            write_rows(rows as usize, cols as usize, out)?;
        } else {
            out.write_all(b"NO\n")?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
