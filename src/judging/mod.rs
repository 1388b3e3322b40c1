//! From a solution and a test to a verdict.

mod attempt;
mod captured;
mod checker;
pub mod helper;
mod interactive;
pub mod own_program;
mod pool;
mod sanitizer;
mod solution;
pub mod suite;
mod verdict;

pub use attempt::{Attempt, Usage};
pub use captured::Captured;
pub use checker::Checker;
pub use pool::{Pool, Worker};
pub use solution::{CompileError, Solution, starts_quickly};
pub use verdict::{Ruling, Verdict};
