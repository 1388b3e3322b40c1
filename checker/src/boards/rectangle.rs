//! `n m`: a rectangle.

use std::fmt;

use gridjudge_spec::InputError;
use gridjudge_spec::numbers::{any_magnitude, reductions};
use gridjudge_spec::whitespace::Separator;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::ProblemInfo;
use crate::case::{BoardCase, MAX_CELLS, SizeLimits};
use crate::input::InputReader;
use crate::tiling::TileShape;
use crate::tiling::letters::LetterGrid;

pub const MAX_SIDE: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    pub rows: u64,
    pub cols: u64,
}

impl Rectangle {
    pub fn letters(self, shape: TileShape) -> LetterGrid {
        LetterGrid {
            rows: self.rows,
            cols: self.cols,
            shape,
            first_letter: match shape {
                TileShape::Domino => b'a',
                TileShape::L => b'A',
            },
        }
    }

    /// `size` rows, and as many columns as fit, less what makes them a multiple of `step`.
    pub fn widest(size: u64, step: u64) -> Rectangle {
        let cols = size.min(MAX_CELLS / size);
        Rectangle {
            rows: size,
            cols: if cols < step {
                cols
            } else {
                cols - cols % step
            },
        }
    }

    /// The longest side that `bounds` allow beside one of `short`.
    fn longest_with(short: u64, bounds: SizeLimits) -> u64 {
        bounds.max_size.min(bounds.max_cells / short)
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.rows, self.cols)
    }
}

impl BoardCase for Rectangle {
    const BENCH_SIZES: &[u64] = &[12, 25, 50, 100, 300, 1000, 3000, 10_000, 20_000];

    fn read(input: &mut InputReader, info: &ProblemInfo) -> Result<Self, InputError> {
        let sides = 1..=*info.sizes.end();
        let rows = input.scaled_number(Separator::Line, "n", sides.clone(), MAX_SIDE)?;
        let cols = input.scaled_number(Separator::Space, "m", sides, MAX_SIDE)?;
        if rows * cols > MAX_CELLS {
            let cause = format!("a {rows}x{cols} board is over the limit of 10^10 cells");
            return Err(input.scanner.invalid(cause));
        }
        Ok(Rectangle { rows, cols })
    }

    fn dimensions(&self) -> (u64, u64) {
        (self.rows, self.cols)
    }

    fn ascending(bounds: SizeLimits) -> impl Iterator<Item = Self> + Send {
        let side = bounds.max_size;
        (1..=bounds.max_cells.min(side * side)).flat_map(move |area| {
            let divisors = (area.div_ceil(side)..=side.min(area)).filter(move |n| area % n == 0);
            divisors.map(move |rows| Rectangle {
                rows,
                cols: area / rows,
            })
        })
    }

    fn total(bounds: SizeLimits) -> Option<u64> {
        let widths = (1..=bounds.max_size).map(|rows| Self::longest_with(rows, bounds));
        Some(widths.sum())
    }

    fn edges(bounds: SizeLimits) -> Vec<Self> {
        let square = bounds.max_size.min(bounds.max_cells.isqrt());
        let near = |side: u64| (side.saturating_sub(2).max(1)..=side).rev();
        let shorts = (1..=square.min(3)).chain(near(square));
        let pairs = shorts.flat_map(|short| {
            near(Self::longest_with(short, bounds)).flat_map(move |n| [(short, n), (n, short)])
        });
        pairs
            .unique()
            .map(|(rows, cols)| Rectangle { rows, cols })
            .collect()
    }

    fn strategy(bounds: SizeLimits) -> BoxedStrategy<Self> {
        let side = any_magnitude(1, bounds.max_size);
        let sides = (side.clone(), side, any::<bool>());
        let fitted = sides.prop_map(move |(first, second, turned)| {
            let second = 1 + (second - 1) % Self::longest_with(first, bounds);
            let (rows, cols) = if turned {
                (second, first)
            } else {
                (first, second)
            };
            Rectangle { rows, cols }
        });
        fitted.boxed()
    }

    fn of_size(size: u64) -> BoxedStrategy<Self> {
        Just(Rectangle::widest(size, 3)).boxed()
    }

    fn simpler(&self, _: SizeLimits) -> Vec<Self> {
        // Steps of three and six keep the remainders on which tilings by Ls depend.
        let lower = |side: u64| {
            let steps = [0, 3, 6].into_iter().filter(move |&step| step < side);
            reductions(side, 1)
                .into_iter()
                .chain(steps.map(move |step| side - step))
        };
        let pairs = iproduct!(lower(self.rows), lower(self.cols).collect_vec());
        let one_side_or_square = pairs.filter(|&(n, m)| n == self.rows || m == self.cols || n == m);
        let pairs = one_side_or_square.chain([(self.cols, self.rows)]);
        let rank = |&(rows, cols): &(u64, u64)| (rows * cols, rows);
        let earlier = pairs.filter(|pair| rank(pair) < rank(&self.dimensions()));
        let sorted = earlier.sorted_by_key(rank).dedup();
        sorted
            .map(|(rows, cols)| Rectangle { rows, cols })
            .collect()
    }
}
