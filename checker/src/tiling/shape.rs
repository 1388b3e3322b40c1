//! The tiles.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Domino,
    L,
}

impl Shape {
    /// How many rows above and below a cell can bear on whether it is rightly tiled.
    pub fn reach(self) -> u64 {
        match self {
            Shape::Domino => 1,
            Shape::L => 2,
        }
    }
}
