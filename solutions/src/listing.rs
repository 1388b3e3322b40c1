//! Every program as a module and as text, from the list that `build.rs` makes.

use std::io::{self, Write};

use crate::scanner;

pub type PlainSolver = fn(&str, &mut dyn Write) -> io::Result<()>;

/// A problem's two solutions, each with its source.
pub struct Entry {
    pub id: &'static str,
    pub tuned: (&'static str, scanner::Solver),
    pub plain: (&'static str, PlainSolver),
}

include!(concat!(env!("OUT_DIR"), "/listing.rs"));
