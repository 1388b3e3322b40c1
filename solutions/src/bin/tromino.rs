//! Reads `k row col`. Prints the cover as a grid of tile numbers, with 0 for the special cell.
//!
//! Quadrants are numbered clockwise, or with `--textbook` in reading order.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_grid::write_grid;

const CLOCKWISE: [u32; 4] = [0, 1, 3, 2];
const TEXTBOOK: [u32; 4] = [0, 1, 2, 3];

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    write_grid(Square::read(input, 0)?, CLOCKWISE, out)
}

pub fn solve_textbook(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    write_grid(Square::read(input, 0)?, TEXTBOOK, out)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    gridjudge_solutions::scanner::run(match arguments.as_slice() {
        [] => solve,
        [flag] if flag == "--textbook" => solve_textbook,
        _ => {
            eprintln!("usage: tromino [--textbook] < input");
            return ExitCode::FAILURE;
        }
    })
}
