//! The kinds of test case, each with its reader, enumeration, proptest strategy and shrinker.

pub mod domino;
pub mod holed;
pub mod position;
mod position_board;
mod position_strategy;
pub mod rectangle;
