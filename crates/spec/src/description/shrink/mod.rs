//! Shrinking: the values of an input are edited as columns, and then walked again.

mod cut;
mod edit;
mod passes;
mod replay;

pub use passes::{InputShrinker, ShrinkCursor, ShrinkEffort, ShrinkStep};
