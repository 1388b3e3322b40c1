//! The layout of an input: which variables stand on which lines, and what repeats.

pub mod draft;
pub mod format_block;
mod items;
mod kinds;
mod line;
pub mod prose;
pub mod repair;
mod rows;
mod sample_reader;
mod subject;
