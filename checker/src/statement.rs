//! The one trait that a bundled problem implements.

use std::io::BufRead;

use gridjudge_inputs::layout::Gap;
use gridjudge_inputs::scanner::Scanner;

use crate::board::Board;
use crate::input::InputReader;
use crate::rejection::Checked;
use crate::{Failure, Info, Scale, Sketch, Strictness};

pub(crate) trait Statement: Sync + 'static {
    type Board: Board;

    const INFO: &'static Info;

    /// Reads and judges the answer to one case.
    fn check(board: &Self::Board, output: &mut Scanner) -> Checked;

    /// Reads the answer to one case as well as it can, into `sketch`.
    fn sketch(board: &Self::Board, output: &mut Scanner, sketch: &mut Sketch);
}

/// Reads a whole input, handing each case and its number to `visit`. Returns how many there were.
pub(crate) fn for_each_case<S: Statement>(
    input: &mut dyn BufRead,
    scale: Scale,
    strictness: Strictness,
    mut visit: impl FnMut(u64, S::Board),
) -> Result<u64, Failure> {
    let mut input = InputReader::new(input, scale);
    let mut read = || {
        let cases = match S::INFO.max_cases {
            Some(max) => input.scaled_number(Gap::Line, "t", 1..=max, i64::MAX as u64 - 1)?,
            None => 1,
        };
        for number in 1..=cases {
            visit(number, S::Board::read(&mut input, S::INFO)?);
        }
        Ok(cases)
    };
    let reading = read();
    input.scanner.finish(reading, strictness)
}
