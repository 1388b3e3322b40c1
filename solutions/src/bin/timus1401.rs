//! Reads `k`, then `row col`. Prints the cover as a grid of tile numbers, with 0 for the hole.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::decimal::Text;
use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_rows::for_each_row;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let board = Square::read(input, 1)?;
    let mut line = Vec::new();
    // Any numbering is accepted.
    for_each_row(board, [0, 1, 2, 3], |row| {
        Text::write_row(row.fours(), &mut line, out)
    })
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
