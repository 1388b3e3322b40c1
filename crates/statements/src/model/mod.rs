//! What is known of an input: its layout, and the facts about each variable.

mod layout;
mod variable;

pub use layout::{GraphFacts, LineItem, MAX_BLOCKS, MAX_VARIABLES, Model, Part, ROOT, values};
pub use variable::{BlockIndex, IndexRange, SampleValues, Variable, VariableKind};
