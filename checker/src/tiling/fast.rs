//! The pass that accepts. It turns rows into a few bits for each cell, and then applies a tile's
//! rules to 64 cells at a time, in branch-free loops that the compiler vectorises further.

use std::ops::Range;

use itertools::izip;

use super::bit_plane::BitPlane;
use super::{CellValue, TileShape};
use crate::vectors::{BLOCK, Lanes, with_lanes};

/// Which values of some rows equal which. The space lasts from block to block.
#[derive(Default)]
pub struct Links {
    stride: usize,
    /// The values that are cells; after `judge`, only those in its range.
    cells: Vec<u64>,
    /// The values that equal the next one to the right, and the next one down.
    right: BitPlane,
    down: BitPlane,
    /// The values that equal just one neighbour, and just two at a right angle.
    ends: BitPlane,
    elbows: BitPlane,
}

impl Links {
    /// Takes in rows of `stride` values, each a wall and then its cells. Returns how many values
    /// pass `is_cell`; the others count as walls.
    pub fn read<T: CellValue>(
        &mut self,
        values: &[T],
        stride: usize,
        is_cell: impl Fn(T) -> bool + Copy,
    ) -> usize {
        // Whole vectors of words spare the loops their slow ends.
        let words = values.len().div_ceil(BLOCK).next_multiple_of(8);
        self.stride = stride;
        self.cells.resize(words, 0);
        let right = self.right.sized(words, stride);
        let down = self.down.sized(words, stride);
        let planes = [&mut self.cells[..], right, down];
        with_lanes!(|lanes| link(lanes, values, stride, is_cell, planes))
    }

    /// If every cell in `range` is part of one `shape`, how many of them start a horizontal domino.
    /// The two rows on each side of the range must have been read too, if the board has them.
    pub fn judge(&mut self, shape: TileShape, range: Range<usize>) -> Option<u64> {
        keep_only(&mut self.cells, range);
        match shape {
            TileShape::Domino => with_lanes!(|_lanes| self.dominoes()),
            TileShape::L => with_lanes!(|_lanes| self.all_ls()).then_some(0),
        }
    }

    /// Every cell must equal exactly one neighbour.
    #[inline(always)]
    fn dominoes(&self) -> Option<u64> {
        let (mut broken, mut horizontal) = (0, 0);
        let left = self.right.before(1);
        let up = self.down.before(self.stride);
        for (cell, right, left, down, up) in
            izip!(&self.cells, self.right.own(), left, self.down.own(), up)
        {
            let just_one = (right ^ left ^ down ^ up) & !(right & left | down & up);
            broken |= cell & !just_one;
            horizontal += u64::from((cell & right).count_ones());
        }
        (broken == 0).then_some(horizontal)
    }

    /// Every cell must be an end or an elbow, and every pair of equal neighbours one of each.
    /// That holds just when every group is an L.
    #[inline(always)]
    fn all_ls(&mut self) -> bool {
        let (words, stride) = (self.cells.len(), self.stride);
        let right = self.right.own();
        let down = self.down.own();
        let ends = self.ends.sized(words, stride);
        let elbows = self.elbows.sized(words, stride);
        let left = self.right.before(1);
        let up = self.down.before(stride);
        for (end, elbow, right, left, down, up) in izip!(ends, elbows, right, left, down, up) {
            let straight = right & left | down & up;
            *end = ((right | left) ^ (down | up)) & !straight;
            *elbow = (right | left) & (down | up) & !straight;
        }
        let mut broken = 0;
        let ends = self.ends.own();
        let elbows = self.elbows.own();
        for (links, step) in [(right, 1), (down, stride)] {
            let next_ends = self.ends.after(step);
            let next_elbows = self.elbows.after(step);
            for (cell, link, end, elbow, next_end, next_elbow) in
                izip!(&self.cells, links, ends, elbows, next_ends, next_elbows)
            {
                let is_arm = end & next_elbow | elbow & next_end;
                broken |= cell & (!(end | elbow) | link & !is_arm);
            }
        }
        broken == 0
    }

    /// Adds the label of each L just accepted, by its elbow, to the set of bits `used`.
    /// Stops at the first that is there already, and returns it.
    pub fn claim_labels(&self, values: &[u32], used: &mut [u64]) -> Option<u32> {
        with_lanes!(|_lanes| self.claim(values, used))
    }

    #[inline(always)]
    fn claim(&self, values: &[u32], used: &mut [u64]) -> Option<u32> {
        for (cell, elbow, labels) in izip!(&self.cells, self.elbows.own(), values.chunks(BLOCK)) {
            let mut elbows = cell & elbow;
            while elbows != 0 {
                let label = labels[elbows.trailing_zeros() as usize];
                let word = &mut used[label as usize / 64];
                let bit = 1 << (label % 64);
                if *word & bit != 0 {
                    return Some(label);
                }
                *word |= bit;
                elbows &= elbows - 1;
            }
        }
        None
    }
}

/// Fills the planes of cells, of links to the right and of links down, and counts the cells.
#[inline(always)]
fn link<T: CellValue>(
    lanes: impl Lanes,
    values: &[T],
    stride: usize,
    is_cell: impl Fn(T) -> bool + Copy,
    [cells, right, down]: [&mut [u64]; 3],
) -> usize {
    let equal = |a, b| a == b;
    let from = |start: usize| values.get(start..).unwrap_or_default();
    let [own, beside, below] = [0, 1, stride].map(|start| from(start).as_chunks().0);
    let mut count = 0;
    for (cell, right, down, own, beside, below) in
        izip!(&mut *cells, &mut *right, &mut *down, own, beside, below)
    {
        // All at once, so that `own` is loaded only once.
        let found = [
            lanes.select(own, is_cell),
            lanes.compare(own, beside, equal),
            lanes.compare(own, below, equal),
        ];
        count += found[0].count_ones() as usize;
        [*cell, *right, *down] = found;
    }
    // In the last row, a block may reach past the values.
    for word in below.len()..cells.len() {
        let start = word * BLOCK;
        cells[word] = compare_near_end(lanes, [values; 2], start, |value, _| is_cell(value));
        right[word] = compare_near_end(lanes, [values, from(1)], start, equal);
        down[word] = compare_near_end(lanes, [values, from(stride)], start, equal);
        count += cells[word].count_ones() as usize;
    }
    count
}

/// [`Lanes::compare`] of the blocks at `start`, as far as the shorter `b` goes.
#[inline(always)]
fn compare_near_end<T: Copy>(
    lanes: impl Lanes,
    [a, b]: [&[T]; 2],
    start: usize,
    test: impl Fn(T, T) -> bool,
) -> u64 {
    if start >= b.len() {
        return 0;
    }
    let from = start.min(b.len().saturating_sub(BLOCK));
    match a[from..].first_chunk().zip(b[from..].first_chunk()) {
        Some((a, b)) => lanes.compare(a, b, test) >> (start - from),
        None => izip!(a, b).rfold(0, |bits, (&a, &b)| bits << 1 | u64::from(test(a, b))),
    }
}

fn keep_only(bits: &mut [u64], Range { start, end }: Range<usize>) {
    bits[..start / BLOCK].fill(0);
    if let Some(first) = bits.get_mut(start / BLOCK) {
        *first &= u64::MAX << (start % BLOCK);
    }
    if let Some((last, after)) = bits[end / BLOCK..].split_first_mut() {
        *last &= !(u64::MAX << (end % BLOCK));
        after.fill(0);
    }
}
