//! Colours and points.

/// A player, or the colour of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, displaydoc::Display)]
pub enum Colour {
    /// Black
    Black,
    /// White
    White,
}

impl Colour {
    /// Black, then White.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// An intersection, counted from zero at the top left. Points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Lines below the top one.
    pub row: usize,
    /// Lines right of the leftmost one.
    pub column: usize,
}

impl Point {
    /// The point in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The two letters that SGF uses, such as `dp`; `?` stands for a line beyond SGF's 52.
    pub fn to_sgf(self) -> String {
        let letter = |line| ('a'..='z').chain('A'..='Z').nth(line).unwrap_or('?');
        [letter(self.column), letter(self.row)].iter().collect()
    }

    /// The point that two SGF letters name.
    pub(crate) fn from_sgf(letters: &str) -> Option<Self> {
        let line = |letter: u8| match letter {
            b'a'..=b'z' => Some(usize::from(letter - b'a')),
            b'A'..=b'Z' => Some(usize::from(letter - b'A') + 26),
            _ => None,
        };
        let &[column, row] = letters.as_bytes() else {
            return None;
        };
        Some(Self::new(line(row)?, line(column)?))
    }
}
