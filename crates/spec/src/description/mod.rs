//! A few lines that describe a problem's input, from which inputs are validated, generated, listed
//! and shrunk. A few more, in the same language, check its `output`.
//!
//! # Theory of operation
//!
//! `parse` reduces every construct to the three parts of the `model`: items, blocks and rules.
//! One `walk` goes through those. For each item it computes the range from the values so far, asks a
//! value source for a value, and checks that against every rule. There are four sources: a text
//! (`read`), random choice (`generate`), enumeration (`list`), and an earlier input with an edit
//! (`shrink`). So none of them can produce an invalid input, and all agree on what is valid.
//!
//! A rule often comes after the value that could have satisfied it. `analysis` carries such rules
//! back as hints, which guide a source but never decide validity.
//!
//! # Terms
//!
//! - An *item* is one value of the input. Its *slot* is its index in the grammar.
//! - A *block* repeats a body: lines, the elements of an array, or the letters of a string. An `if`
//!   is a block that repeats once or not at all.
//! - A *round* is one iteration of a block, and a *run* is all the rounds from one entry into it.
//! - A *column* is the values that one item takes over a run.
//! - A *span* is the range that a value may take at one point of the walk.
//! - A *cap* is a limit on a sum over the whole input: `sum n <= 2e5`.
//! - The *weight* of an input is how many values it prints, each letter being one.

mod analysis;
mod error;
mod generate;
mod list;
mod model;
mod output;
mod parse;
mod read;
mod shrink;
mod spec;
mod walk;

pub use error::DescriptionError;
pub use generate::{InputPlan, Size};
pub use output::*;
pub use read::ValidationError;
pub use shrink::{InputShrinker, ShrinkCursor, ShrinkEffort, ShrinkStep};
pub use spec::{LISTING_WORK, Spec};
pub use walk::{Keep, SpecInput};
