//! Tilings by search, with no formula.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use itertools::Itertools;

use crate::tiling::TileShape;

/// A tile's other cells, from its first in reading order. The first domino is the horizontal one.
type Tiles = &'static [&'static [(usize, isize)]];
const DOMINOES: Tiles = &[&[(0, 1)], &[(1, 0)]];
const LS: Tiles = &[
    &[(0, 1), (1, 0)],
    &[(0, 1), (1, 1)],
    &[(1, 0), (1, 1)],
    &[(1, 0), (1, -1)],
];

/// A board of at most 128 cells, each a bit.
#[derive(Clone, Copy)]
pub struct Search {
    rows: usize,
    cols: usize,
    tiles: Tiles,
}

type Memo = HashMap<u128, BTreeSet<usize>>;

impl Search {
    pub fn new(rows: usize, cols: usize, shape: TileShape) -> Search {
        let tiles = if shape == TileShape::L { LS } else { DOMINOES };
        Search { rows, cols, tiles }
    }

    /// Each kind of tile that fits on the first free cell, with its cells.
    fn moves(self, taken: u128) -> Vec<(usize, u128)> {
        let first = taken.trailing_ones() as usize;
        let cell = |&(down, right): &(usize, isize)| {
            let row = first / self.cols + down;
            let col = (first % self.cols).checked_add_signed(right)?;
            (row < self.rows && col < self.cols).then(|| 1u128 << (row * self.cols + col))
        };
        let placed = self.tiles.iter().enumerate().filter_map(|(kind, tile)| {
            Some((
                kind,
                tile.iter().map(cell).sum::<Option<u128>>()? | 1 << first,
            ))
        });
        placed.filter(|(_, cells)| cells & taken == 0).collect()
    }

    fn counts(self, taken: u128, memo: &mut Memo) -> BTreeSet<usize> {
        if taken.trailing_ones() as usize == self.rows * self.cols {
            return [0].into();
        }
        if !memo.contains_key(&taken) {
            let after = |(kind, cells)| {
                self.counts(taken | cells, memo)
                    .into_iter()
                    .map(move |n| n + usize::from(kind == 0))
            };
            let counts = self.moves(taken).into_iter().flat_map(after).collect();
            memo.insert(taken, counts);
        }
        memo[&taken].clone()
    }

    /// How many tiles of the first kind a tiling can have. Empty if there is no tiling.
    pub fn possible_counts(self) -> BTreeSet<usize> {
        self.counts(0, &mut Memo::new())
    }

    /// Labels from 1 in order of first appearance, with 0 on `hole`.
    pub fn random(self, hole: Option<usize>, rng: &mut Rng) -> Option<Vec<u32>> {
        let mut labels = vec![0; self.rows * self.cols];
        let mut laid = Vec::new();
        let found = self.extend(
            hole.map_or(0, |at| 1 << at),
            &mut laid,
            &mut BTreeSet::new(),
            rng,
        );
        for (label, cells) in (1..).zip(laid) {
            for at in (0..labels.len()).filter(|at| cells >> at & 1 == 1) {
                labels[at] = label;
            }
        }
        found.then_some(labels)
    }

    fn extend(
        self,
        taken: u128,
        laid: &mut Vec<u128>,
        dead_ends: &mut BTreeSet<u128>,
        rng: &mut Rng,
    ) -> bool {
        if taken.trailing_ones() as usize == self.rows * self.cols {
            return true;
        }
        let mut moves = if dead_ends.insert(taken) {
            self.moves(taken)
        } else {
            Vec::new()
        };
        rng.shuffle(&mut moves);
        moves.into_iter().any(|(_, cells)| {
            laid.push(cells);
            self.extend(taken | cells, laid, dead_ends, rng) || laid.pop().is_none()
        })
    }
}

pub fn horizontal_dominoes(labels: &[u32], cols: usize) -> usize {
    let pairs = labels.chunks(cols).flat_map(|row| row.windows(2));
    pairs.filter(|pair| pair[0] == pair[1]).count()
}

pub fn as_numbers(labels: &[u32], cols: usize) -> String {
    labels
        .chunks(cols)
        .map(|row| row.iter().join(" ") + "\n")
        .collect()
}

/// A line for each L of a square board: its elbow, and which way it opens.
pub fn as_list(labels: &[u32], side: usize) -> Vec<String> {
    let line = |at: usize| {
        let has = |other: usize| labels.get(other) == Some(&labels[at]);
        let (row, col) = (at / side + 1, at % side + 1);
        let (left, right) = (col > 1 && has(at - 1), col < side && has(at + 1));
        let (up, down) = (has(at.wrapping_sub(side)), has(at + side));
        let c = 1 + 2 * usize::from(down) + usize::from(right);
        ((left || right) && (up || down)).then(|| format!("{row} {col} {c}\n"))
    };
    (0..labels.len()).filter_map(line).collect()
}

/// Each tile gets a random letter of the first `alphabet` that no neighbour has yet.
pub fn as_letters(labels: &[u32], cols: usize, first: u8, alphabet: u8, rng: &mut Rng) -> String {
    let mut letters = vec![0; labels.len()];
    let adjacent =
        |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols) == 1;
    for label in labels.iter().unique() {
        let own = labels
            .iter()
            .positions(|other| other == label)
            .collect_vec();
        let near = (0..labels.len()).filter(|&at| own.iter().any(|&cell| adjacent(cell, at)));
        let taken = near.map(|at| letters[at]).collect_vec();
        let letter =
            std::iter::repeat_with(|| first + rng.u8(..alphabet)).find(|l| !taken.contains(l));
        for at in own {
            letters[at] = letter.unwrap();
        }
    }
    letters
        .chunks(cols)
        .map(|row| String::from_utf8_lossy(row) + "\n")
        .join("")
}

/// The recursive tiling of a board with this side, in order of first appearance.
pub fn recursive(side: usize, hole: usize) -> Vec<u32> {
    let mut tiles = vec![0; side * side];
    let mut pending = vec![(0, 0, side, hole / side, hole % side)];
    let mut tile = 0;
    while let Some((top, left, size, row, col)) = pending.pop() {
        tile += 1;
        for (down, right) in itertools::iproduct!(0..2, 0..2).filter(|_| size > 1) {
            let half = size / 2;
            let (mut y, mut x) = (row, col);
            if ((row - top) / half, (col - left) / half) != (down, right) {
                y = top + half - 1 + down;
                x = left + half - 1 + right;
                tiles[y * side + x] = tile;
            }
            pending.push((top + down * half, left + right * half, half, y, x));
        }
    }
    let order: HashMap<u32, u32> = [&0]
        .into_iter()
        .chain(&tiles)
        .copied()
        .unique()
        .zip(0..)
        .collect();
    tiles.iter().map(|tile| order[tile]).collect()
}
