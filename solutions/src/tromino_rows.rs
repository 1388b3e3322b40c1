//! Numbers the recursive cover and hands it out row by row, in memory that follows the width.
//!
//! A square's centre L takes its first number and the quadrants follow in turn. A quadrant of side
//! s holds (s*s - 1)/3 tiles, so each one's first number is known without visiting the others.
//! That frees the order of work: all squares of one band are split together, and their upper
//! halves finished before their lower ones.

use std::io;

use crate::tromino::Square;

/// When each quadrant takes its turn, for top left, top right, bottom left and bottom right.
pub type Turns = [u32; 4];

#[derive(Clone, Copy)]
struct Numbered {
    square: Square,
    first_label: u32,
    hole_label: u32,
}

impl Numbered {
    #[inline]
    fn quadrant(&self, index: u32, turns: Turns) -> Numbered {
        let square = self.square.quadrant(index);
        let tiles = square.side * square.side / 3;
        let inherits = index == self.square.hole_quadrant();
        Numbered {
            square,
            first_label: self.first_label + 1 + turns[index as usize] * tiles,
            hole_label: [self.first_label, self.hole_label][usize::from(inherits)],
        }
    }
}

struct Rows<F> {
    turns: Turns,
    /// Room for the four rows of one band of 4x4 squares.
    labels: Vec<u32>,
    emit: F,
}

/// Calls `emit` with each row of labels from the top. The special cell is 0. O(4^k) time.
pub fn for_each_row<F>(square: Square, turns: Turns, emit: F) -> io::Result<()>
where
    F: FnMut(&[u32]) -> io::Result<()>,
{
    let mut rows = Rows {
        turns,
        labels: vec![0; 4 * square.side as usize],
        emit,
    };
    rows.band(&[Numbered {
        square,
        first_label: 1,
        hole_label: 0,
    }])
}

impl<F: FnMut(&[u32]) -> io::Result<()>> Rows<F> {
    /// Emits the rows that cross `band`: squares of one size, from left to right.
    fn band(&mut self, band: &[Numbered]) -> io::Result<()> {
        match band[0].square.side {
            1 => (self.emit)(&[band[0].hole_label]),
            4 => self.band_of_fours(band),
            2 => {
                let cell = |index| band[0].quadrant(index, self.turns).hole_label;
                let rows = [[cell(0), cell(1)], [cell(2), cell(3)]];
                rows.iter().try_for_each(|row| (self.emit)(row))
            }
            _ => {
                let mut halves = Vec::with_capacity(2 * band.len());
                for left in [0, 2] {
                    halves.clear();
                    for whole in band {
                        halves.push(whole.quadrant(left, self.turns));
                        halves.push(whole.quadrant(left + 1, self.turns));
                    }
                    self.band(&halves)?;
                }
                Ok(())
            }
        }
    }

    /// The last two levels at once. Each 2x2 corner is one tile, less its innermost cell, which
    /// goes to the centre L; in the corner with the hole, the hole is left out instead.
    fn band_of_fours(&mut self, band: &[Numbered]) -> io::Result<()> {
        let width = 4 * band.len();
        for (index, four) in band.iter().enumerate() {
            let centre = four.first_label;
            let corners = self.turns.map(|turn| centre + 1 + turn);
            let [a, b, c, d] = corners;
            let rows = [
                [a, a, b, b],
                [a, centre, centre, b],
                [c, centre, centre, d],
                [c, c, d, d],
            ];
            let cells = &mut self.labels[4 * index..];
            for (row, labels) in rows.iter().enumerate() {
                cells[row * width..][..4].copy_from_slice(labels);
            }
            let (row, col) = (four.square.hole_row as usize, four.square.hole_col as usize);
            cells[(1 + row / 2) * width + 1 + col / 2] = corners[row / 2 * 2 + col / 2];
            cells[row * width + col] = four.hole_label;
        }
        self.labels.chunks(width).try_for_each(&mut self.emit)
    }
}
