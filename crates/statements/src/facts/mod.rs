//! Takes the facts from a sentence, and decides whether anything is left that may be one.
//!
//! A *constraint* (a bullet, or a guarantee) has to be understood almost word for word. Any other
//! sentence of the input section may hold story, and is reported only for words that restrict.

mod binding;
mod cells;
mod columns;
mod distinct;
mod graphs;
mod ignorable;
pub mod legend;
mod lengths;
mod matcher;
mod numbers;
mod passes;
mod placing;
mod queries;
mod recorder;
mod relations;
mod repeats;
mod rounds;
mod strings;
mod totals;
mod trees;
mod unparsed;

pub use matcher::SentenceRole;
pub use passes::{detect_strings, named_variables, read, read_asides};
pub use trees::detect_trees;
