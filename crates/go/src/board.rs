//! A position: which stones stand where, and what players call each point.

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::limits::MAX_SIDE;
use crate::point_set::PointSet;
use crate::{Colour, Point};

/// Players skip I, which looks like J and 1.
const COLUMN_LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A rectangular board with stones on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoBoard {
    width: usize,
    height: usize,
    stones: [PointSet; 2],
}

impl GoBoard {
    /// An empty board. Each side must have from 1 to [`MAX_SIDE`] lines.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        ensure!(
            width.min(height) >= 1 && width.max(height) <= MAX_SIDE,
            "the board is {width}x{height}, but each side must have from 1 to {MAX_SIDE} lines"
        );
        Ok(Self {
            width,
            height,
            stones: [PointSet::EMPTY; 2],
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the point is on the board.
    pub fn contains(&self, point: Point) -> bool {
        point.row < self.height && point.column < self.width
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        self.all().iter()
    }

    /// The stone on a point; none off the board.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        Colour::BOTH
            .into_iter()
            .find(|&colour| self.stones[colour as usize].contains(point))
    }

    /// Puts a stone down or takes it away, capturing nothing.
    ///
    /// # Panics
    /// If the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        assert!(self.contains(point), "{point:?} is off the board");
        for stones in self.stones.iter_mut() {
            stones.remove(point);
        }
        if let Some(colour) = stone {
            self.stones[colour as usize].insert(point);
        }
    }

    /// The heading of a column: `A` to `Z` without `I`, then `AA`, `AB` and so on.
    pub fn column_name(column: usize) -> String {
        let base = COLUMN_LETTERS.len();
        let prefix = (column / base).checked_sub(1).map(Self::column_name);
        prefix.unwrap_or_default() + &char::from(COLUMN_LETTERS[column % base]).to_string()
    }

    /// A point as players write it, such as `D4`; rows count from the bottom.
    pub fn coordinate(&self, point: Point) -> String {
        let row = self.height.saturating_sub(point.row);
        format!("{}{row}", Self::column_name(point.column))
    }

    /// The point that a coordinate such as `D4` or `q16` names, if it is on the board.
    pub fn point_at(&self, coordinate: &str) -> Option<Point> {
        let (letters, number) = coordinate.split_at(coordinate.find(|c: char| c.is_ascii_digit())?);
        let column =
            (0..self.width).find(|&at| Self::column_name(at).eq_ignore_ascii_case(letters))?;
        let point = Point::new(self.height.checked_sub(number.parse().ok()?)?, column);
        self.contains(point).then_some(point)
    }

    /// A few points for a message: `C3 D3 D4 and 7 more`.
    pub(crate) fn name_some(&self, points: PointSet) -> String {
        const NAMED: usize = 4;
        let names = points
            .iter()
            .take(NAMED)
            .map(|point| self.coordinate(point))
            .join(" ");
        match points.len().saturating_sub(NAMED) {
            0 => names,
            rest => format!("{names} and {rest} more"),
        }
    }

    /// Whether there are too few stones to have drawn borders.
    pub(crate) fn is_sparse(&self) -> bool {
        6 * self.occupied().len() < self.width * self.height
    }

    pub(crate) fn all(&self) -> PointSet {
        PointSet::rectangle(self.width, self.height)
    }

    pub(crate) fn stones(&self, colour: Colour) -> PointSet {
        self.stones[colour as usize]
    }

    pub(crate) fn occupied(&self) -> PointSet {
        self.stones[0] | self.stones[1]
    }

    pub(crate) fn empty(&self) -> PointSet {
        self.all() - self.occupied()
    }

    pub(crate) fn chains(&self) -> impl Iterator<Item = (Colour, PointSet)> {
        let of = |colour| {
            self.stones(colour)
                .components()
                .map(move |chain| (colour, chain))
        };
        Colour::BOTH.into_iter().flat_map(of)
    }

    /// Every chain that has a stone on one of these points.
    pub(crate) fn chains_at(&self, points: PointSet) -> PointSet {
        self.stones
            .iter()
            .map(|&stones| (points & stones).flood(stones))
            .collect()
    }

    pub(crate) fn liberties(&self, stones: PointSet) -> PointSet {
        stones.adjacent() & self.empty()
    }

    pub(crate) fn offset(&self, point: Point, down: isize, right: isize) -> Option<Point> {
        let row = point.row.checked_add_signed(down)?;
        let moved = Point::new(row, point.column.checked_add_signed(right)?);
        self.contains(moved).then_some(moved)
    }

    pub(crate) fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        steps.filter_map(move |(down, right)| self.offset(point, down, right))
    }
}
