//! The value of an item.

use super::expression::Summary;

/// Every item's value is a table. A letter is its position in the alphabet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub cells: Vec<i64>,
    pub width: usize,
}

impl Table {
    pub fn rows(&self) -> impl Iterator<Item = &[i64]> {
        self.cells.chunks(self.width.max(1))
    }

    pub fn summary(&self) -> Summary {
        let values = || self.cells.iter().map(|&value| i128::from(value));
        Summary {
            len: self.cells.len() as i128,
            sum: values().sum(),
            min: values().min().unwrap_or(0),
            max: values().max().unwrap_or(0),
        }
    }
}
