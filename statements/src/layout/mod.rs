//! The layout of an input: which variables stand on which lines, and what repeats.

pub mod display;
pub mod draft;
mod items;
mod kinds;
pub mod prose;
pub mod repair;
mod rows;
mod subject;
mod walk;

use std::ops::Range;

use crate::expr::Id;
use crate::sentence::Sentence;

/// A sentence of the input section, once the layout has been taken from it.
pub struct Mention {
    pub sentence: Sentence,
    /// The variables that it introduced, or else those introduced last before it.
    pub recent: Range<Id>,
    pub introduces: bool,
}
