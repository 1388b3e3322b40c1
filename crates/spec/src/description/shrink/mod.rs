//! Shrinking: the values of an input are edited as columns, and then walked again.

mod cut;
mod edit;
mod passes;
mod replay;
mod steps;

pub use passes::{InputShrinker, ShrinkEffort};
pub use steps::{ShrinkCursor, ShrinkStep};
