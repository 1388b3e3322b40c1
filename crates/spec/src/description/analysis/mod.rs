//! What can be worked out of a grammar before any input: which items are sizes, and what later
//! rules ask of earlier values.

mod advice;
mod goals;
mod hints;
mod regions;
mod roles;

use super::model::Grammar;

pub fn complete(grammar: &mut Grammar) {
    roles::assign(grammar);
    for block in 0..grammar.blocks.len() {
        hints::add(grammar, block);
    }
}

pub fn complete_output(grammar: &mut Grammar) {
    roles::assign(grammar);
    for block in 1..grammar.blocks.len() {
        regions::loop_over_kinds(grammar, block);
    }
}
