//! Reads `t`, then `n m k` for each case. Prints `NO`, or `YES` and a tiling in letters with k
//! horizontal dominoes.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::domino::Board;
use gridjudge_solutions::domino_rows::write_rows;
use gridjudge_solutions::scanner::Scanner;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Vec::with_capacity(1 << 12);
    for _ in 0..input.number("t", 1..=u64::MAX)? {
        let board = Board::read(input)?;
        match board.horizontal_blocks() {
            Some(blocks) => {
                out.write_all(b"YES\n")?;
                write_rows(&board, blocks, &mut text, out)?;
            }
            None => out.write_all(b"NO\n")?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
