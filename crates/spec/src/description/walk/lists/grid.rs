//! The columns and the regions of a grid, and how far a part of one extends.

use std::rc::Rc;

use itertools::Itertools;

use super::list::{Cells, List, UNKNOWN};
use crate::description::model::{Interval, Undefined};

const RAGGED: Undefined = Undefined::Because("the rows here differ in length");

impl List {
    fn width(&self) -> Result<usize, Undefined> {
        let widths = self.lists.iter().map(|row| row.len());
        if self.lists.is_empty() {
            Ok(0)
        } else {
            { widths }.all_equal_value().map_err(|_| RAGGED)
        }
    }

    /// How many rows (axis 0) or columns (axis 1) it spans.
    pub fn extent(&self, axis: usize) -> Result<usize, Undefined> {
        let lines = (0..self.len()).filter_map(|position| Some(self.cell(position)?[axis]));
        match (lines.minmax().into_option(), axis) {
            (Some((first, last)), _) => Ok((last - first + 1) as usize),
            (None, _) if !self.numbers.is_empty() => {
                Err(Undefined::Because("this is no grid, and no part of one"))
            }
            (None, 0) => Ok(self.len()),
            (None, _) => self.width(),
        }
    }

    pub fn columns(&self) -> Result<List, Undefined> {
        let column = |at: usize| {
            let mut column = List::from_iter(self.lists.iter().map(|row| row.numbers[at]));
            if let Some(cells) = self.lists.iter().map(|row| row.cell(at)).collect() {
                column.cells = Cells::Listed(cells);
            }
            if column.numbers.contains(&UNKNOWN) {
                column.partial = self.partial.clone();
            }
            Rc::new(column.starting_at(self.first))
        };
        let first = self.lists.first().map_or(1, |row| row.first);
        Ok(List::from_iter((0..self.width()?).map(column)).starting_at(first))
    }

    /// The largest groups of equal cells that are connected by sides, in reading order. One that
    /// touches an unknown cell is open, and may be only a piece of a region.
    pub fn regions(&self) -> Result<List, Undefined> {
        let (height, width) = (self.len() as i32, self.width()? as i32);
        let first_column = self.lists.first().map_or(1, |row| row.first);
        let value = |[row, column]: [i32; 2]| self.lists[row as usize].numbers[column as usize];
        let is_unknown = |cell| self.partial.is_some() && value(cell) == UNKNOWN;
        let mut seen = vec![false; height as usize * width as usize];
        let mut visit = |[row, column]: [i32; 2]| {
            !std::mem::replace(&mut seen[(row * width + column) as usize], true)
        };
        let mut regions = List::new();
        for start in (0..height)
            .cartesian_product(0..width)
            .map(<[i32; 2]>::from)
        {
            if is_unknown(start) || !visit(start) {
                continue;
            }
            let mut region = List::new();
            let mut cells = Vec::with_capacity(4);
            cells.push(start);
            while let Some(&[row, column]) = cells.get(region.len()) {
                region.numbers.push(value(start));
                for [down, right] in [[-1, 0], [0, -1], [0, 1], [1, 0]] {
                    let next = [row + down, column + right];
                    if !(0..height).contains(&next[0]) || !(0..width).contains(&next[1]) {
                        continue;
                    } else if is_unknown(next) {
                        region.note_unknown(Interval::ANY).is_open = true;
                    } else if value(next) == value(start) && visit(next) {
                        cells.push(next);
                    }
                }
            }
            cells.sort_unstable();
            for [row, column] in &mut cells {
                *row += self.first as i32;
                *column += first_column as i32;
            }
            region.cells = Cells::Listed(cells);
            regions.push(region.into())?;
        }
        if self.partial.is_some() {
            regions.note_unknown(Interval::ANY).is_open = true;
        }
        Ok(regions)
    }
}
