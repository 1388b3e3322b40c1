//! Numbers the recursive cover and hands it out row by row, in memory that follows the width.
//!
//! A square's centre L takes its first number and the quadrants follow in turn. A quadrant of side
//! s holds (s*s - 1)/3 tiles, so each one's first number is known without visiting the others.
//! That frees the order of work: all squares of one band are split together, and their upper
//! halves finished before their lower ones.
//!
//! Small squares with their holes in the same place are numbered alike, but for where they start.
//! So the recursion stops at a leaf, whose pattern is painted once.

use std::io;

use crate::tromino::Square;

/// The side of a leaf, unless the whole board is smaller.
pub const LEAF: u32 = 32;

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

    /// Labels the cells, which start at `cells[0]` in rows that are `LEAF` apart.
    fn paint(&self, cells: &mut [u16], turns: Turns) {
        let half = self.square.side / 2;
        for index in 0..4 {
            let corner = (index / 2 * LEAF + index % 2) * half;
            let cells = &mut cells[corner as usize..];
            let quadrant = self.quadrant(index, turns);
            match half {
                1 => cells[0] = quadrant.hole_label as u16,
                _ => quadrant.paint(cells, turns),
            }
        }
    }
}

/// A square at which the recursion stops, and which of the patterns it follows.
struct Leaf {
    numbered: Numbered,
    pattern: usize,
}

/// The part of a row that lies in one leaf. A cell's label is `base` plus its offset.
pub struct Stretch<'a> {
    pub base: u32,
    pub offsets: &'a [u16],
    /// The exception: the column and the label of the leaf's hole, if it is in this row.
    pub hole: Option<(usize, u32)>,
}

pub struct Row<'a> {
    leaves: &'a [Leaf],
    patterns: &'a [(Square, Vec<u16>)],
    /// Which of the leaves' rows this is.
    index: u32,
}

impl Row<'_> {
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.leaves.iter().map(move |leaf| {
            let (square, cells) = &self.patterns[leaf.pattern];
            let offsets = &cells[(self.index * LEAF) as usize..][..square.side as usize];
            let hole = (square.hole_col as usize, leaf.numbered.hole_label);
            Stretch {
                base: leaf.numbered.first_label - 1,
                offsets,
                hole: (square.hole_row == self.index).then_some(hole),
            }
        })
    }
}

struct Bands<F> {
    turns: Turns,
    /// At most five: every leaf but the special cell's has its hole in a corner.
    patterns: Vec<(Square, Vec<u16>)>,
    emit: F,
}

/// Calls `emit` with each row from the top, in O(4^k) time. The special cell's label is 0.
pub fn for_each_row(
    square: Square,
    turns: Turns,
    emit: impl FnMut(Row) -> io::Result<()>,
) -> io::Result<()> {
    let mut bands = Bands {
        turns,
        patterns: Vec::new(),
        emit,
    };
    bands.emit_rows(&[Numbered::whole(square)])
}

impl<F: FnMut(Row) -> io::Result<()>> Bands<F> {
    /// Emits the rows that cross `band`: squares of one size, from left to right.
    fn emit_rows(&mut self, band: &[Numbered]) -> io::Result<()> {
        let side = band[0].square.side;
        if side > LEAF {
            for left in [0, 2] {
                let (turns, sides) = (self.turns, [left, left + 1]);
                let pair = |whole: &Numbered| sides.map(|index| whole.quadrant(index, turns));
                let halves: Vec<_> = band.iter().flat_map(pair).collect();
                self.emit_rows(&halves)?;
            }
            return Ok(());
        }
        let leaves: Vec<_> = band.iter().map(|&numbered| self.leaf(numbered)).collect();
        for index in 0..side {
            (self.emit)(Row {
                leaves: &leaves,
                patterns: &self.patterns,
                index,
            })?;
        }
        Ok(())
    }

    fn leaf(&mut self, numbered: Numbered) -> Leaf {
        let square = numbered.square;
        let known = self.patterns.iter().position(|known| known.0 == square);
        let pattern = known.unwrap_or_else(|| {
            let mut cells = vec![0; (square.side * LEAF) as usize];
            if square.side > 1 {
                Numbered::whole(square).paint(&mut cells, self.turns);
            }
            self.patterns.push((square, cells));
            self.patterns.len() - 1
        });
        Leaf { numbered, pattern }
    }
}
