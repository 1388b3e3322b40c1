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
    fn whole(square: Square) -> Numbered {
        Numbered {
            square,
            first_label: 1,
            hole_label: 0,
        }
    }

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

    fn label_at(&self, row: u32, col: u32, turns: Turns) -> u32 {
        match self.square.side / 2 {
            0 => self.hole_label,
            half => {
                let inner = self.quadrant(row / half * 2 + col / half, turns);
                inner.label_at(row % half, col % half, turns)
            }
        }
    }
}

/// What a row holds for a cell. It is made once a tile, and then only copied.
pub trait Label: Copy + Default {
    /// The labels from `first` on.
    fn run<const N: usize>(first: u32) -> [Self; N];
}

impl Label for u32 {
    fn run<const N: usize>(first: u32) -> [u32; N] {
        std::array::from_fn(|step| first + step as u32)
    }
}

/// A square of side 4, where the recursion stops; or a whole board that is smaller.
#[derive(Clone, Copy, Default)]
struct Leaf<T> {
    /// Its hole's, its five tiles', and blanks.
    labels: [T; 8],
    /// Where its hole is: four times the row, plus the column.
    hole: u8,
}

/// For one row of a leaf, by where its hole is: which of its labels each cell has.
type Layouts = [[u8; 4]; 16];

pub struct Row<'a, T> {
    leaves: &'a [Leaf<T>],
    layouts: &'a Layouts,
}

impl<T> Row<'_, T> {
    /// The cells, four at a time. A narrower row is filled up with `T::default()`.
    pub fn fours(&self) -> impl ExactSizeIterator<Item = [&T; 4]> {
        self.leaves.iter().map(move |leaf| {
            let layout = &self.layouts[usize::from(leaf.hole % 16)];
            std::array::from_fn(|col| &leaf.labels[usize::from(layout[col] % 8)])
        })
    }
}

struct Bands<T, F> {
    turns: Turns,
    layouts: Vec<Layouts>,
    leaves: Vec<Leaf<T>>,
    emit: F,
}

/// Calls `emit` with each row from the top, in O(4^k) time. The special cell's label is 0.
pub fn for_each_row<T: Label>(
    square: Square,
    turns: Turns,
    emit: impl FnMut(Row<T>) -> io::Result<()>,
) -> io::Result<()> {
    let side = square.side.min(4);
    let mut layouts = vec![[[7; 4]; 16]; side as usize];
    let cells = || (0..side * side).map(|cell| (cell / side, cell % side));
    for (hole_row, hole_col) in cells() {
        let leaf = Numbered::whole(Square {
            side,
            hole_row,
            hole_col,
        });
        for (row, col) in cells() {
            let layout = &mut layouts[row as usize][(4 * hole_row + hole_col) as usize];
            layout[col as usize] = leaf.label_at(row, col, turns) as u8;
        }
    }
    let mut bands = Bands {
        turns,
        layouts,
        leaves: vec![Leaf::default(); (square.side / side) as usize],
        emit,
    };
    bands.emit_rows(&[Numbered::whole(square)])
}

impl<T: Label, F: FnMut(Row<T>) -> io::Result<()>> Bands<T, F> {
    /// Emits the rows that cross `band`: squares of one size, from left to right.
    fn emit_rows(&mut self, band: &[Numbered]) -> io::Result<()> {
        if band[0].square.side > 4 {
            let mut halves = [band, band].concat();
            for left in [0, 2] {
                for (pair, whole) in halves.chunks_exact_mut(2).zip(band) {
                    pair[0] = whole.quadrant(left, self.turns);
                    pair[1] = whole.quadrant(left + 1, self.turns);
                }
                self.emit_rows(&halves)?;
            }
            return Ok(());
        }
        for (leaf, numbered) in self.leaves.iter_mut().zip(band) {
            leaf.labels[0] = T::run::<1>(numbered.hole_label)[0];
            leaf.labels[1..6].copy_from_slice(&T::run::<5>(numbered.first_label));
            leaf.hole = (4 * numbered.square.hole_row + numbered.square.hole_col) as u8;
        }
        let leaves = &self.leaves;
        let mut rows = self.layouts.iter().map(|layouts| Row { leaves, layouts });
        rows.try_for_each(&mut self.emit)
    }
}
