//! What gets submitted. Each problem has a plain solution in `plain/`, one short file to read, and
//! a tuned one in `src/bin/`, which uses one module for each algorithm.
//!
//! Everything here uses `std` alone and builds with Rust 1.63. The binaries import the public
//! modules. The judge runs a solution in its own process through [`find`] and [`Solution`].

#![forbid(unsafe_code)]

// The binaries are also compiled as modules of this library, where they import it by name.
extern crate self as gridjudge_solutions;

use std::io::{self, BufRead, Write};

pub mod decimal;
pub mod domino;
pub mod domino_rows;
pub mod go_count;
pub mod rectangle;
pub mod scanner;
pub mod tromino;
pub mod tromino_grid;
pub mod tromino_rows;

// Every program as a module, and the lists `SOLUTIONS` and `MODULES`.
include!(concat!(env!("OUT_DIR"), "/listing.rs"));

/// A problem's program, callable in-process.
#[derive(Clone, Copy)]
pub struct Solution {
    /// The problem's id, which is also the binary's name.
    pub id: &'static str,
    /// The text of the program's source file.
    pub source: &'static str,
    solver: Solver,
}

#[derive(Clone, Copy)]
enum Solver {
    Tuned(scanner::Solver),
    Plain(fn(&str, &mut dyn Write) -> io::Result<()>),
}

impl Solution {
    /// Does what the program does. Invalid input is an error of kind `InvalidData`, except to a
    /// [plain](Self::plain) solution.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// let solution = gridjudge_solutions::find("cf1551d2").unwrap();
    /// solution.solve(&mut &b"2\n2 2 2\n2 2 1\n"[..], &mut output).unwrap();
    /// assert_eq!(output, b"YES\naa\nbb\nNO\n");
    /// ```
    pub fn solve(&self, input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
        match self.solver {
            Solver::Tuned(solver) => scanner::run_on(solver, input, output),
            Solver::Plain(solver) => {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes)?;
                solver(&String::from_utf8_lossy(&bytes), output)?;
                output.flush()
            }
        }
    }

    /// The same problem's plain solution, whose `source` is a whole program.
    ///
    /// It is written for the judge's inputs and trusts them: it may panic on an invalid one, and it
    /// keeps the whole board in memory.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// let solution = gridjudge_solutions::find("tromino").unwrap().plain();
    /// solution.solve(&mut &b"1 1 2"[..], &mut output).unwrap();
    /// assert_eq!(output, b"1 0\n1 1\n");
    /// ```
    pub fn plain(self) -> Solution {
        let is_twin = |other: &&Solution| other.id == self.id && other.is_plain();
        *SOLUTIONS
            .iter()
            .find(is_twin)
            .expect("every problem has a plain solution")
    }

    /// Whether this came from [`plain`](Self::plain).
    pub fn is_plain(&self) -> bool {
        matches!(self.solver, Solver::Plain(_))
    }

    /// What the binary does when given `--textbook`, if it takes that flag. No plain one does.
    pub fn textbook(self) -> Option<Solution> {
        let solver = Solver::Tuned(tuned_tromino::solve_textbook);
        (self.id == "tromino" && !self.is_plain()).then_some(Solution { solver, ..self })
    }
}

/// The tuned solution to the problem with this id.
pub fn find(id: &str) -> Option<Solution> {
    let is_wanted = |solution: &&Solution| solution.id == id && !solution.is_plain();
    SOLUTIONS.iter().find(is_wanted).copied()
}

/// The source text of one of this crate's modules.
pub fn module_source(name: &str) -> Option<&'static str> {
    let found = MODULES.iter().find(|module| module.0 == name);
    found.map(|module| module.1)
}
