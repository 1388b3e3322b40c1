//! What gets submitted: one module an algorithm, and one binary a problem.
//!
//! Everything here uses `std` alone and builds with Rust 1.63. The modules are public for the
//! binaries' sake only; the stable interface is [`find`] and [`Solution`].

#![forbid(unsafe_code)]

// The binaries are also compiled as modules of this library, where they import it by name.
extern crate self as gridjudge_solutions;

use std::io::{self, BufRead, Write};

#[doc(hidden)]
pub mod decimal;
#[doc(hidden)]
pub mod domino;
#[doc(hidden)]
pub mod domino_rows;
#[doc(hidden)]
pub mod go_count;
#[doc(hidden)]
pub mod rectangle;
#[doc(hidden)]
pub mod scanner;
#[doc(hidden)]
pub mod tromino;
#[doc(hidden)]
pub mod tromino_rows;

mod listing {
    use crate::Solution;

    include!(concat!(env!("OUT_DIR"), "/listing.rs"));
}

/// A problem's binary, callable in-process.
#[derive(Clone, Copy)]
pub struct Solution {
    /// The problem's id, which is also the binary's name.
    pub id: &'static str,
    /// The text of the binary's source file.
    pub source: &'static str,
    solver: scanner::Solver,
}

impl Solution {
    /// Does what the binary does. Invalid input is an error of kind `InvalidData`.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// let solution = gridjudge_solutions::find("cf1551d2").unwrap();
    /// solution.solve(&mut &b"2\n2 2 2\n2 2 1\n"[..], &mut output).unwrap();
    /// assert_eq!(output, b"YES\naa\nbb\nNO\n");
    /// ```
    pub fn solve(&self, input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
        scanner::run_on(self.solver, input, output)
    }

    /// What the binary does when given `--textbook`, if it takes that flag.
    pub fn textbook(self) -> Option<Solution> {
        let solver = listing::tromino::solve_textbook;
        (self.id == "tromino").then_some(Solution { solver, ..self })
    }
}

/// The solution to the problem with this id.
pub fn find(id: &str) -> Option<Solution> {
    listing::SOLUTIONS.iter().copied().find(|s| s.id == id)
}

/// The source text of one of this crate's modules.
pub fn module_source(name: &str) -> Option<&'static str> {
    let found = listing::MODULES.iter().find(|module| module.0 == name);
    found.map(|module| module.1)
}
