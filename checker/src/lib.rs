//! What decides: input validators, answer checkers and input generators.
//!
//! No check needs a jury answer, and every one streams: memory follows a board's width. This crate
//! shares no code with the solutions, so that a slip in one cannot hide in the other.
//!
//! ```
//! use gridjudge_checker::{Rule, Scale, find};
//!
//! let problem = find("cf1551d2").unwrap();
//! let (input, output) = (b"1\n2 2 2\n", b"YES\naa\naa\n");
//! let judgement = problem.check(&mut &input[..], &mut &output[..], Scale::Judge)?;
//! assert_eq!(judgement.rejection.unwrap().rule, Rule::Colouring);
//! # Ok::<(), gridjudge_checker::Failure>(())
//! ```

mod boards;
mod compare;
mod description;
mod input;
mod layout;
mod problem;
mod problems;
mod rejection;
mod scanner;
mod sketch;
mod space;
mod statement;
pub mod text;
mod tiling;

pub use compare::Comparison;
pub use description::{Description, DescriptionError};
pub use input::{InputError, Strictness};
pub use problem::{Failure, Info, Judgement, Problem, Scale, ValidInput};
pub use problems::{PROBLEMS, find};
pub use rejection::{Cell, Place, Rejection, Rule};
pub use sketch::{Sketch, Spot, View};
pub use space::{Case, Cases, Space};

#[cfg(test)]
mod tests;
