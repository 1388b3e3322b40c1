//! What can be worked out of a grammar before any input: which items are sizes, and what later
//! rules ask of earlier values.

mod advice;
mod goals;
mod hints;
mod roles;

use super::model::Grammar;
pub use roles::assign as assign_roles;

pub fn complete(grammar: &mut Grammar) {
    roles::assign(grammar);
    for block in 0..grammar.blocks.len() {
        hints::add(grammar, block);
    }
}
