//! Reads `t`, then `n m k` for each case. Prints whether a tiling has k horizontal dominoes.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::domino::Board;
use gridjudge_solutions::scanner::Scanner;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    for _ in 0..input.number("t", 1..=u64::MAX)? {
        match Board::read(input)?.horizontal_blocks() {
            Some(_) => out.write_all(b"YES\n")?,
            None => out.write_all(b"NO\n")?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
