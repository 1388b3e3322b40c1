//! The rows of a board that are being checked, and where in the output they came from.

use std::ops::Range;

use gridjudge_spec::Place;

use super::CellValue;
use crate::Cell;

/// Rows kept above and below those under check.
pub const HALO: usize = 2;
/// A block stays in the second-level cache between being read and being checked.
const BLOCK_VALUES: usize = 1 << 17;
/// Keeps the halo a small share of the work on very wide boards.
const MIN_BLOCK_ROWS: usize = 8;

pub struct RowWindow<T> {
    /// Rows of `stride` values, each a wall and then the cells.
    pub values: Vec<T>,
    pub stride: usize,
    pub block_rows: usize,
    /// The rows that are still to be checked, counted from 0.
    band: Range<u64>,
    /// How many of the board's rows have been read when the band and its halo have.
    last_row: u64,
    /// Where the value at an index was read. Those after it, up to the next anchor, were canonical.
    anchors: Vec<(usize, Place)>,
}

impl<T: CellValue> RowWindow<T> {
    /// For checking a `band` of a board's rows. Reading starts [`HALO`] rows above it, or at the top.
    pub fn new((rows, cols): (u64, u64), band: Range<u64>) -> Self {
        let stride = cols as usize + 1;
        let block_rows = (BLOCK_VALUES / stride).max(MIN_BLOCK_ROWS);
        let mut values = Vec::with_capacity((block_rows.min(rows as usize) + 3 * HALO) * stride);
        values.resize(HALO.saturating_sub(band.start as usize) * stride, T::WALL);
        RowWindow {
            values,
            stride,
            block_rows,
            last_row: rows.min(band.end + HALO as u64),
            band,
            anchors: Vec::new(),
        }
    }

    /// How many of the board's rows have been added in full.
    pub fn rows_read(&self) -> u64 {
        self.band.start + (self.values.len() / self.stride) as u64 - HALO as u64
    }

    /// How many rows to add before the next block can be checked.
    pub fn rows_wanted(&self) -> usize {
        let block_end = self.band.start + (self.block_rows + HALO) as u64;
        (block_end.min(self.last_row) - self.rows_read()) as usize
    }

    /// Records that the value at `index` was read at `place`.
    pub fn anchor(&mut self, index: usize, place: Place) {
        self.anchors.push((index, place));
    }

    /// Calls `check` with the range of values that is due, then makes room for more rows.
    /// Returns whether any are to come.
    pub fn finish_block(&mut self, check: impl FnOnce(&Self, Range<usize>)) -> bool {
        let halo = HALO * self.stride;
        let more = self.rows_read() < self.last_row;
        if !more {
            let rows = (self.band.end - self.band.start) as usize;
            self.values.resize(rows * self.stride + 2 * halo, T::WALL);
        }
        check(self, halo..self.values.len() - halo);
        if more {
            self.slide(self.block_rows * self.stride, halo);
        }
        more
    }

    fn slide(&mut self, by: usize, halo: usize) {
        // Only rows still to be checked need their places, so the first of them gets an anchor.
        let first = by + halo + 1;
        let place = self.place_of(first);
        self.anchors.retain(|anchor| anchor.0 > first);
        self.anchors.insert(0, (first, place));
        for anchor in self.anchors.iter_mut() {
            anchor.0 -= by;
        }
        self.values.drain(..by);
        self.band.start += self.block_rows as u64;
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        Cell {
            row: self.band.start + (index / self.stride) as u64 + 1 - HALO as u64,
            col: (index % self.stride) as u64,
        }
    }

    /// Where a cell of the block under check, or below it, is in the output.
    pub fn place_of(&self, index: usize) -> Place {
        let anchors_before = self.anchors.partition_point(|anchor| anchor.0 <= index);
        let (mut from, mut place) = self.anchors[anchors_before - 1];
        let rows_down = index / self.stride - from / self.stride;
        if rows_down > 0 {
            from = index - index % self.stride + 1;
            place.line += rows_down as u64;
            place.column = 1;
        }
        let widths = self.values[from..index].iter().map(|mark| mark.width());
        place.column += widths.sum::<u64>();
        place
    }
}
