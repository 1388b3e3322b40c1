//! What decides: input validators, answer checkers and input generators.
//!
//! No check needs a jury answer, and every one streams: memory follows a board's width. This crate
//! shares no code with the solutions, so that a bug in one cannot hide in the other.
//!
//! ```
//! use gridjudge_checker::{Rule, Scale, find};
//!
//! let problem = find("cf1551d2").unwrap();
//! let (input, output) = (b"1\n2 2 2\n", b"YES\naa\naa\n");
//! let judgement = problem.check(&mut &input[..], &mut &output[..], Scale::Judge)?;
//! assert_eq!(judgement.rejection.unwrap().rule, Rule::Colouring);
//! # Ok::<(), gridjudge_spec::CheckError>(())
//! ```

mod boards;
mod bundled;
mod case;
mod compare;
mod input;
mod parallel;
mod problem;
mod problems;
mod rejection;
mod sketch;
mod space;
mod tiling;
mod vectors;

pub use compare::{Comparison, Spacing, TokenRules, Tolerance};
pub use problem::{BoardProblem, Judgement, ProblemInfo, Scale, ValidInput};
pub use problems::{PROBLEMS, find};
pub use rejection::{Cell, Rejection, Rule};
pub use sketch::{CellContent, Sketch, View};

#[cfg(test)]
mod tests;
