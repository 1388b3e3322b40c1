//! A Go position, and who owns each of its points.
//!
//! The solution floods region by region. To be independent of it, this works on whole sets of
//! points, one bit each, grown until they stop; and it finds a ko by really playing the move.

use std::fmt;

use itertools::{Itertools, izip};
use proptest::prelude::*;

use super::position_strategy;
use crate::input::InputReader;
use crate::layout::Gap;
use crate::scanner::SHORT_TOKEN;
use crate::space::{Bounds, reductions};
use crate::statement::Board;
use crate::{Cell, Info, InputError, Spot};

pub const EMPTY: u8 = b'.';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub side: usize,
    /// `B`, `W` or `.`, row by row.
    pub points: Vec<u8>,
}

/// A set of points: a word for each row, a bit for each column.
type Points = Vec<u64>;

/// The points of `within` that a path inside it joins to a neighbour of `from`.
fn reached(from: &Points, within: &Points) -> Points {
    let mut found = vec![0u64; from.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for row in (0..from.len()).chain((0..from.len()).rev()) {
            let at = |row: usize| from.get(row).map_or(0, |bits| bits | found[row]);
            let beside = at(row) << 1 | at(row) >> 1 | at(row.wrapping_sub(1)) | at(row + 1);
            changed |= beside & within[row] != found[row];
            found[row] = beside & within[row];
        }
    }
    found
}

/// The `stones` that no chain of them joins to a point of `empty`.
fn without_liberty(stones: &Points, empty: &Points) -> Points {
    let breathing = reached(empty, stones);
    izip!(stones, breathing)
        .map(|(all, ok)| all & !ok)
        .collect()
}

impl Position {
    pub fn empty(side: usize) -> Position {
        let points = vec![EMPTY; side * side];
        Position { side, points }
    }

    fn all(&self, kind: u8) -> Points {
        let bits = |row: &[u8]| {
            row.iter()
                .rfold(0, |bits, &p| bits << 1 | u64::from(p == kind))
        };
        self.points.chunks(self.side).map(bits).collect()
    }

    fn contains(&self, set: &Points, index: usize) -> bool {
        set[index / self.side] >> (index % self.side) & 1 == 1
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        Cell {
            row: (index / self.side) as u64 + 1,
            col: (index % self.side) as u64 + 1,
        }
    }

    /// The stones of `colour` whose group has no liberty.
    pub fn captured(&self, colour: u8) -> Vec<usize> {
        let captured = without_liberty(&self.all(colour), &self.all(EMPTY));
        let indices = 0..self.points.len();
        indices.filter(|&at| self.contains(&captured, at)).collect()
    }

    fn is_legal(&self) -> bool {
        self.captured(b'B').is_empty() && self.captured(b'W').is_empty()
    }

    /// What each point counts as.
    pub fn spots(&self) -> Vec<Spot> {
        let empty = self.all(EMPTY);
        let stones = [self.all(b'B'), self.all(b'W')];
        let [by_black, by_white] = [0, 1].map(|colour| reached(&stones[colour], &empty));
        let next_to_empty = reached(&empty, &empty);
        let is_ko = |index: usize, colour: usize| {
            !self.contains(&next_to_empty, index) && {
                let mut after = empty.clone();
                after[index / self.side] ^= 1 << (index % self.side);
                let captured = without_liberty(&stones[colour], &after);
                captured.iter().map(|row| row.count_ones()).sum::<u32>() == 1
            }
        };
        let spot = |(index, &point)| {
            let touches = |set| self.contains(set, index);
            match (point, touches(&by_black), touches(&by_white)) {
                (b'B', ..) => Spot::BlackStone,
                (b'W', ..) => Spot::WhiteStone,
                (_, black, white) if black == white => Spot::SharedPoint,
                (_, _, white) if is_ko(index, usize::from(white)) => Spot::KoPoint,
                (_, true, _) => Spot::BlackPoint,
                _ => Spot::WhitePoint,
            }
        };
        self.points.iter().enumerate().map(spot).collect()
    }

    /// The square of `side` whose top left is `top` rows down and `left` columns in.
    fn cropped(&self, side: usize, top: usize, left: usize) -> Position {
        let rows = self.points.chunks(self.side).skip(top).take(side);
        let points = rows
            .flat_map(|row| &row[left..left + side])
            .copied()
            .collect();
        Position { side, points }.made_legal()
    }

    /// With every group that has no liberty taken off, White's first.
    pub fn made_legal(mut self) -> Position {
        for colour in [b'W', b'B'] {
            for index in self.captured(colour) {
                self.points[index] = EMPTY;
            }
        }
        self
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.side)?;
        let mut rows = self.points.chunks(self.side);
        rows.try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

impl Board for Position {
    const LADDER: &[u64] = &[5, 9, 13, 19, 32, 52];

    fn read(input: &mut InputReader, info: &Info) -> Result<Self, InputError> {
        let side = input.number(Gap::Line, "n", info.sizes.clone())? as usize;
        let (mut points, mut places) = (Vec::new(), Vec::new());
        for _ in 0..side {
            let row = input.scanner.read(Gap::Line, SHORT_TOKEN);
            let stray = row.iter().position(|point| !b"BW.".contains(point));
            points.extend_from_slice(row);
            if stray.is_some() || row.len() != side {
                let mut error = input.expected(&format!("a row of {side} of B, W and ."));
                error.place.column += stray.unwrap_or(0) as u64;
                return Err(error);
            }
            places.push(input.scanner.place());
        }
        let position = Position { side, points };
        let captured = [b'B', b'W']
            .map(|colour| position.captured(colour))
            .concat();
        let Some(&first) = captured.iter().min() else {
            return Ok(position);
        };
        let (Cell { row, col }, mut place) = (position.cell_at(first), places[first / side]);
        place.column += col - 1;
        let cause = format!("the group at row {row}, column {col} has no liberty");
        Err(InputError { place, cause })
    }

    fn dimensions(&self) -> (u64, u64) {
        (self.side as u64, self.side as u64)
    }

    /// On each board, by rising number of stones.
    fn ascending(bounds: Bounds) -> impl Iterator<Item = Self> + Send {
        let counts = (1..=bounds.max_size as usize).flat_map(|n| (0..=n * n).map(move |s| (n, s)));
        let placements = counts.flat_map(|(side, stones)| {
            (0..side * side)
                .combinations(stones)
                .map(move |at| (side, at))
        });
        let positions = placements.flat_map(|(side, at)| {
            (0..1u64 << at.len()).map(move |whites| {
                let mut position = Position::empty(side);
                for (bit, &index) in at.iter().enumerate() {
                    position.points[index] = b"BW"[(whites >> bit & 1) as usize];
                }
                position
            })
        });
        positions.filter(Position::is_legal)
    }

    fn total(bounds: Bounds) -> Option<u64> {
        (bounds.max_size <= 3).then(|| Self::ascending(bounds).count() as u64)
    }

    fn edges(bounds: Bounds) -> Vec<Self> {
        let max = bounds.max_size as usize;
        let sides = [4, 9, 19, max - 1, max].into_iter();
        let sides = sides.filter(|side| (1..=max).contains(side));
        sides.flat_map(position_strategy::patterns).collect()
    }

    fn strategy(bounds: Bounds) -> BoxedStrategy<Self> {
        let side = crate::space::any_magnitude(1, bounds.max_size);
        side.prop_flat_map(Self::filling).boxed()
    }

    fn filling(size: u64) -> BoxedStrategy<Self> {
        position_strategy::with_kos(size as usize).boxed()
    }

    fn simpler(&self, _: Bounds) -> Vec<Self> {
        let crops = reductions(self.side as u64, 1)
            .into_iter()
            .flat_map(|side| {
                let (side, slack) = (side as usize, self.side - side as usize);
                let starts = [0, slack / 2, slack];
                let corners = itertools::iproduct!(starts, starts).unique();
                corners.map(move |(top, left)| self.cropped(side, top, left))
            });
        // Taking stones off never leaves a group without a liberty.
        let stones = self.points.iter().positions(|&p| p != EMPTY).collect_vec();
        let runs = std::iter::successors(Some(stones.len()), |run| Some(run / 2));
        let removals = runs
            .take_while(|&run| run > 0)
            .flat_map(|run| stones.chunks(run));
        let emptier = removals.map(|removed| {
            let mut position = self.clone();
            removed
                .iter()
                .for_each(|&index| position.points[index] = EMPTY);
            position
        });
        crops.chain(emptier).collect()
    }
}
