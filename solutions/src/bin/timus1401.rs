//! Reads `k`, then `row col`. Prints the cover as a grid of tile numbers, with 0 for the hole.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_grid::write_grid;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    // Any numbering is accepted.
    write_grid(Square::read(input, 1)?, [0, 1, 2, 3], out)
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
