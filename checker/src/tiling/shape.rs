//! The tiles.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Domino,
    L,
}
