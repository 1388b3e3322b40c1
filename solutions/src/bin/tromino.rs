//! Reads `k row col`. Prints the cover as a grid of tile numbers, with 0 for the special cell.
//!
//! Quadrants are numbered clockwise, or with `--textbook` in reading order.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::decimal::Text;
use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_rows::for_each_row;

const CLOCKWISE: [u32; 4] = [0, 1, 3, 2];
const TEXTBOOK: [u32; 4] = [0, 1, 2, 3];

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    print(Square::read(input, 0)?, CLOCKWISE, out)
}

pub fn solve_textbook(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    print(Square::read(input, 0)?, TEXTBOOK, out)
}

fn print(board: Square, turns: [u32; 4], out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for_each_row(board, turns, |row| {
        Text::write_row(row.fours(), &mut line, out)
    })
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
