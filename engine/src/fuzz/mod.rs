//! Looking for a failing input, and making it as small as it gets.
//!
//! # Theory of operation
//!
//! A `plan` turns the seed into one fixed sequence of inputs. Workers take them in order, and
//! the earliest that fails wins, whichever finished first. Shrinking asks the same question of
//! lists of candidates. So the result follows from the seed, and not from the number of jobs.

mod campaign;
mod coverage;
mod fuzzer;
mod one_input;
mod plan;
mod reach;
mod reduce;
mod request;
mod search;
mod shrink;

pub use campaign::{Explained, Report, run};
pub use fuzzer::Reduction;
pub use one_input::one_input;
pub use plan::Tally;
pub use request::{Request, Sanitizers, random_seed};
