//! Inputs: the language that describes them, and the readers of text beneath it. Runs no program.
//!
//! **This crate is internal**, and may change in any release. Only what the checker crate
//! re-exports is stable: the items at this root, and the functions that its `text` module names.

pub mod description;
mod failure;
mod input;
pub mod layout;
pub mod numbers;
mod place;
pub mod scanner;
mod space;
pub mod text;

pub use description::{Description, DescriptionError};
pub use failure::{Failure, InputError};
pub use input::Strictness;
pub use place::Place;
pub use space::{Case, Cases, Space};

#[cfg(test)]
mod tests;
