//! Reads `k row col`. Prints the cover with its tiles numbered as they first appear, row by row.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::decimal::Text;
use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_rows::for_each_row;

// A trait, for `Text::run`.
use gridjudge_solutions::tromino_rows::Label;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let board = Square::read(input, 1)?;
    let side = board.side as usize;
    // Rows as the recursion labels them, and as printed. All have cells to spare at the end.
    let (mut labels, mut above) = (vec![u32::MAX; side + 4], vec![u32::MAX; side + 4]);
    let mut numbers = vec![Text::default(); side + 3];
    let mut tiles = 0;
    let mut line = Vec::new();
    for_each_row(board, [0, 1, 2, 3], |row| {
        for (cells, four) in labels.chunks_exact_mut(4).zip(row.fours()) {
            cells.copy_from_slice(&four.map(|&label: &u32| label));
        }
        labels[side] = u32::MAX;
        renumber(&labels[..side], &above, &mut numbers, &mut tiles);
        std::mem::swap(&mut labels, &mut above);
        let fours = numbers
            .chunks_exact(4)
            .map(|n| [&n[0], &n[1], &n[2], &n[3]]);
        Text::write_row(fours, &mut line, out)
    })
}

/// Turns the numbers of the row above into this row's. An L that has appeared already is found
/// above, to the left or above right.
fn renumber(labels: &[u32], above: &[u32], numbers: &mut [Text], tiles: &mut u32) {
    let (above, numbers) = (&above[..=labels.len()], &mut numbers[..=labels.len()]);
    for (col, &label) in labels.iter().enumerate() {
        if label == above[col] {
            continue;
        }
        numbers[col] = if col > 0 && label == labels[col - 1] {
            numbers[col - 1]
        } else if label == above[col + 1] {
            numbers[col + 1]
        } else if label == 0 {
            Text::run::<1>(0)[0]
        } else {
            *tiles += 1;
            Text::run::<1>(*tiles)[0]
        };
    }
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
