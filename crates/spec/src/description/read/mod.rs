//! Values from the text of an input or an output.

mod guess;
mod layout;
mod reader;
mod token;

pub use reader::{Subject, TextMark, TextSource, ValidationError, read, with_source};
pub use token::{tokens, value_of};
