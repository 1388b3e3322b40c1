//! From a saved page, Markdown or copied text to the sections and samples of a statement.

mod copied;
mod exponents;
mod html;
mod read;
mod sections;

pub use exponents::Exponents;
pub use sections::{Page, Paragraph};
