//! Takes the facts from a sentence, and decides whether anything is left that may be one.
//!
//! The rules of `phrases/english.txt` turn words into terms and relations, which `logic` joins and
//! the `recorder` keeps. What the language has words of its own for, such as graphs, is read apart.

mod binding;
mod columns;
mod distinct;
mod graphs;
pub mod legend;
mod logic;
mod matcher;
mod meanings;
mod passes;
mod placing;
mod queries;
mod recorder;
mod relations;
mod rounds;
mod strings;
mod trees;
mod unparsed;

pub use passes::{detect_strings, is_of_subtask, read, read_asides};
pub use trees::detect_trees;
pub use unparsed::is_guarantee;
