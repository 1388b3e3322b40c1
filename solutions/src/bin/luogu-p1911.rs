//! Reads `k row col`. Prints the cover with its tiles numbered as they first appear, row by row.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::decimal::{Line, Text};
use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;
use gridjudge_solutions::tromino_rows::for_each_row;

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let board = Square::read(input, 1)?;
    let side = board.side as usize;
    // Rows as the recursion labels them, with a cell to spare at the end, and as printed.
    let (mut labels, mut above) = (Vec::new(), vec![u32::MAX; side + 1]);
    let mut numbers = vec![Text::of(0); side + 1];
    let mut tiles = 0;
    let mut line = Line::with_room_for(side);
    for_each_row(board, [0, 1, 2, 3], |row| {
        labels.clear();
        for stretch in row.stretches() {
            let (start, offsets) = (labels.len(), stretch.offsets.iter());
            labels.extend(offsets.map(|&offset| stretch.base + u32::from(offset)));
            if let Some((col, label)) = stretch.hole {
                labels[start + col] = label;
            }
        }
        renumber(&labels, &above, &mut numbers, &mut tiles);
        labels.push(u32::MAX);
        std::mem::swap(&mut labels, &mut above);
        line.extend(numbers[..side].iter().copied());
        line.finish(out)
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
            Text::of(0)
        } else {
            *tiles += 1;
            Text::of(*tiles)
        };
    }
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
