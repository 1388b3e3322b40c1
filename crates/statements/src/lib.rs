//! Reads a problem statement, offline and by rules, and writes its input description.
//!
//! # Theory of operation
//!
//! 1. `page` turns HTML, Markdown or copied text into sections of paragraphs, and samples.
//! 2. `sentence` reduces each sentence to a template, with a placeholder for each `formula`.
//! 3. `layout` finds the variables and lines of the `model`, in a format block or in prose. It
//!    reads the samples with them, which settles such things as whether cells have spaces between
//!    them. If nothing fits, it drafts a layout from the samples alone.
//! 4. `facts` takes bounds, alphabets and conditions from the sentences. Each rule replaces what
//!    it has parsed. A sentence with a word left over that is not known to be harmless is *unread*.
//!    Most rules, and the harmless words, are data in `phrases/`.
//! 5. `complete` infers or guesses what is still open, and `write` prints the description.
//! 6. The samples are validated against that description.
//!
//! A wrong description with no warning is the worst outcome. So a rule that is in doubt does
//! nothing, and every unread sentence, guess and rejected sample becomes a comment and a warning.
//!
//! The *legend* is the story before the input section, as Polygon calls it.

#![forbid(unsafe_code)]

mod answers;
mod bounds;
mod complete;
mod doubt;
mod facts;
mod formula;
mod layout;
mod math;
mod mention;
mod model;
mod names;
mod page;
mod pattern;
mod phrases;
mod reading;
mod samples;
mod sentence;
mod statement;
mod words;
mod write;

pub use answers::{AnswerRules, answer_rules};
pub use doubt::{Doubt, Guess};
pub use reading::{DescribeError, Extraction, MAX_STATEMENT_BYTES, describe};
pub use samples::SampleInput;
