//! Reads `k row col`. Prints the cover with its tiles numbered as they first appear, row by row.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::decimal::write_row;
use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_rows::for_each_row;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let board = Square::read(input, 1)?;
    let side = board.side as usize;
    // The row above, with one cell to spare: as the recursion labels it, and as it was printed.
    let mut labels_above = vec![u32::MAX; side + 1];
    let mut numbers = vec![0; side + 1];
    let mut tiles = 0;
    let mut line = Vec::new();
    for_each_row(board, [0, 1, 2, 3], |labels| {
        // An L that has appeared already is found above, above right or to the left.
        let (mut label_left, mut number) = (u32::MAX, 0);
        for (col, &label) in labels.iter().enumerate() {
            if label == labels_above[col] {
                number = numbers[col];
            } else if label == labels_above[col + 1] {
                number = numbers[col + 1];
            } else if label == 0 {
                number = 0;
            } else if label != label_left {
                tiles += 1;
                number = tiles;
            }
            numbers[col] = number;
            label_left = label;
        }
        labels_above[..side].copy_from_slice(labels);
        write_row(&numbers[..side], &mut line, out)
    })
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
