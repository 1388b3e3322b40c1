//! The columns of a grid, and how far a part of one extends.

use std::rc::Rc;

use itertools::Itertools;

use super::list::{Cells, List, UNKNOWN};
use crate::description::model::Undefined;

const RAGGED: Undefined = Undefined::Because("the rows here differ in length");

impl List {
    pub fn width(&self) -> Result<usize, Undefined> {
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
}
