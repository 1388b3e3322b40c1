//! Sets of points as one machine word a row, so that floods and borders are a few shifts.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Point;
use crate::limits::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PointSet([u64; MAX_SIDE]);

impl PointSet {
    pub const EMPTY: Self = Self([0; MAX_SIDE]);

    pub fn rectangle(width: usize, height: usize) -> Self {
        Self(array::from_fn(|row| {
            u64::from(row < height) * ((1 << width) - 1)
        }))
    }

    pub fn of(point: Point) -> Self {
        Self::from_iter([point])
    }

    pub fn insert(&mut self, point: Point) {
        self.0[point.row] |= 1 << point.column;
    }

    pub fn remove(&mut self, point: Point) {
        self.0[point.row] &= !(1 << point.column);
    }

    pub fn contains(&self, point: Point) -> bool {
        point.row < MAX_SIDE
            && point.column < MAX_SIDE
            && self.0[point.row] >> point.column & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn meets(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    /// The points in reading order.
    pub fn iter(self) -> impl Iterator<Item = Point> {
        (0..MAX_SIDE).flat_map(move |row| {
            let mut bits = self.0[row];
            std::iter::from_fn(move || {
                let column = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(Point::new(row, column))
            })
        })
    }

    pub fn filter(self, mut keep: impl FnMut(Point) -> bool) -> Self {
        self.iter().filter(|&point| keep(point)).collect()
    }

    /// The points next to any of these. Some may lie off the board, so intersect the result.
    pub fn adjacent(&self) -> Self {
        let row = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(array::from_fn(|at| {
            row(at) << 1 | row(at) >> 1 | row(at.wrapping_sub(1)) | row(at + 1)
        }))
    }

    /// How many of these are next to `point`.
    pub fn count_next_to(&self, Point { row, column }: Point) -> usize {
        let [up, left] = [row, column].map(|line| line.wrapping_sub(1));
        let sides = [
            (up, column),
            (row, left),
            (row, column + 1),
            (row + 1, column),
        ];
        let sides = sides
            .into_iter()
            .map(|(row, column)| Point::new(row, column));
        sides.filter(|&side| self.contains(side)).count()
    }

    /// These points and all that can be walked to from them over `within`.
    pub fn flood(mut self, within: Self) -> Self {
        loop {
            let grown = self | (self.adjacent() & within);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// The connected parts, in the reading order of their first points.
    pub fn components(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = Self::of(self.iter().next()?).flood(self);
            self -= part;
            Some(part)
        })
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        for point in points {
            set.insert(point);
        }
        set
    }
}

impl FromIterator<PointSet> for PointSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl BitOr for PointSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for PointSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for PointSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl BitOrAssign for PointSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for PointSet {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
