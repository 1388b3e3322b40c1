//! A sentence, with what its place in the statement says about it.

use std::ops::Range;

use crate::math::VarId;
use crate::model::Model;
use crate::sentence::Sentence;

pub struct Mention {
    pub sentence: Sentence,
    /// The variables that it introduced, or else those introduced last before it.
    pub recent: Range<VarId>,
    pub role: SentenceRole,
}

/// What a sentence is there for, which decides how much of it must be understood.
#[derive(Clone, Copy, PartialEq)]
pub enum SentenceRole {
    /// A bullet of the constraints, or a guarantee.
    Constraint,
    /// It introduces variables.
    Layout,
    Explanation,
    /// It stands outside the input section, where a number seldom is one of the input's.
    Story,
}

impl Mention {
    /// For a sentence that may be about any variable.
    pub fn new(sentence: Sentence, model: &Model, role: SentenceRole) -> Mention {
        Mention {
            sentence,
            recent: model.ids(),
            role,
        }
    }
}
