//! Boards written as rows of letters, after a YES or a NO.

use std::cell::RefCell;
use std::ops::Range;

use gridjudge_spec::Place;
use gridjudge_spec::scanner::{SHORT_TOKEN, Scanner};
use gridjudge_spec::text::{plural, quote};
use gridjudge_spec::whitespace::Separator;

use super::fast::Links;
use super::window::RowWindow;
use super::{CellValue, TileShape, flood_fill};
use crate::rejection::Checked;
use crate::vectors::{Lanes, with_lanes};
use crate::{Cell, Rejection, Rule};

/// A board of up to this many bytes is checked where it lies, if it is all in the reader's buffer.
const SMALL_BOARD: u64 = 1 << 17;

thread_local! {
    /// For small boards, which come by the million and take less time than allocating would.
    static LINKS: RefCell<Links> = RefCell::default();
}

#[derive(Clone, Copy)]
pub struct LetterGrid {
    pub rows: u64,
    pub cols: u64,
    pub shape: TileShape,
    /// `a` or `A`.
    pub first_letter: u8,
}

impl LetterGrid {
    /// Reads the board and checks its tiles. Returns how many dominoes are horizontal.
    pub(crate) fn check(self, output: &mut Scanner) -> Checked<u64> {
        match self.accept_in_place(output) {
            Some(horizontal) => Ok(horizontal),
            None => {
                let window = RowWindow::new((self.rows, self.cols), 0..self.rows);
                self.check_through(window, output)
            }
        }
    }

    /// Reads nothing unless the board is small, canonical and right.
    fn accept_in_place(self, output: &mut Scanner) -> Option<u64> {
        let length =
            Some(self.rows * (self.cols + 1)).filter(|&length| length <= SMALL_BOARD)? as usize;
        let text = output.buffered().get(..=length)?;
        let horizontal =
            LINKS.with_borrow_mut(|links| self.accept_canonical(links, text, 0..length))?;
        let line = output.next_place().line + self.rows;
        let column = self.cols + 1;
        output.skip(length, Place { line, column });
        Some(horizontal)
    }

    /// [`Links::judge`], if `text` is rows of letters with one newline before and after each.
    pub fn accept_canonical(
        self,
        links: &mut Links,
        text: &[u8],
        range: Range<usize>,
    ) -> Option<u64> {
        let stride = self.cols as usize + 1;
        let letters = links.read(text, stride, move |byte| self.is_letter(byte));
        let mut walls = text.iter().step_by(stride);
        let is_canonical = walls.len() + letters == text.len() && walls.all(|&wall| wall == b'\n');
        links.judge(self.shape, range).filter(|_| is_canonical)
    }

    pub(crate) fn check_through(
        self,
        mut window: RowWindow<u8>,
        output: &mut Scanner,
    ) -> Checked<u64> {
        let mut links = Links::default();
        let mut verdict = Ok(0);
        loop {
            // Once the canonical path has found an unexpected byte, retrying it for each row would be slow.
            let mut maybe_canonical = true;
            while window.rows_wanted() > 0 {
                maybe_canonical = maybe_canonical && self.read_canonical_rows(&mut window, output);
                if window.rows_wanted() > 0 {
                    self.read_row(&mut window, output)?;
                }
            }
            let more = window.finish_block(|window, range| {
                let Ok(horizontal) = verdict else { return };
                links.read(&window.values, window.stride, move |byte| {
                    self.is_letter(byte)
                });
                let counted = links.judge(self.shape, range.clone());
                let counted = counted.map(|count| horizontal + count);
                verdict = counted.ok_or_else(|| flood_fill::explain(window, range, self.shape));
            });
            if !more {
                return verdict;
            }
        }
    }

    /// Takes all buffered rows at once while each is a newline and the right number of letters.
    /// Returns false if it met anything else.
    fn read_canonical_rows(self, window: &mut RowWindow<u8>, output: &mut Scanner) -> bool {
        let stride = window.stride;
        let line = output.next_place().line;
        let buffered = output.buffered();
        // A row counts only if the newline after it is there too.
        let rows = (buffered.len().saturating_sub(1) / stride).min(window.rows_wanted());
        if rows == 0 {
            return true;
        }
        let text = &buffered[..rows * stride];
        let is_canonical = (0..=rows).all(|row| buffered[row * stride] == b'\n')
            && self.count_letters(text) == text.len() - rows;
        if is_canonical {
            let place = |line, column| Place { line, column };
            window.anchor(window.values.len() + 1, place(line + 1, 1));
            window.values.extend_from_slice(text);
            output.skip(rows * stride, place(line + rows as u64, stride as u64));
        }
        is_canonical
    }

    fn read_row(self, window: &mut RowWindow<u8>, output: &mut Scanner) -> Checked {
        let cols = self.cols as usize;
        let token = output.read(Separator::Line, cols + SHORT_TOKEN);
        if token.len() != cols || self.count_letters(token) != cols {
            return Err(self.malformed_row(window.rows_read() + 1, output));
        }
        window.anchor(window.values.len() + 1, output.place());
        window.values.push(u8::WALL);
        window.values.extend_from_slice(output.token());
        Ok(())
    }

    #[inline(always)]
    pub fn is_letter(self, byte: u8) -> bool {
        byte.wrapping_sub(self.first_letter) < 26
    }

    pub fn count_letters(self, bytes: &[u8]) -> usize {
        let (blocks, rest) = bytes.as_chunks();
        let mut count = rest.iter().filter(|&&byte| self.is_letter(byte)).count();
        with_lanes!(|lanes| for block in blocks {
            let letters = lanes.select(block, |byte| self.is_letter(byte));
            count += letters.count_ones() as usize;
        });
        count
    }

    fn malformed_row(self, row: u64, output: &Scanner) -> Box<Rejection> {
        let token = output.token();
        let cols = self.cols as usize;
        let unexpected = token.iter().position(|&byte| !self.is_letter(byte));
        let offset = unexpected.unwrap_or(token.len()).min(cols);
        let wanted = format!("a row of {}", plural(self.cols, "letter"));
        let mut rejection = match unexpected {
            _ if token.is_empty() || output.is_flooded() => {
                Rejection::of_token(output, Rule::Format, wanted)
            }
            Some(at) if at < cols => {
                let first = self.first_letter.name();
                let last = (self.first_letter + 25).name();
                let expected = format!("a letter from {first} to {last}");
                Rejection::new(Rule::Format, expected, quote(&token[at..]), output.place())
            }
            _ => {
                let more = if token.len() < cols + SHORT_TOKEN {
                    ""
                } else {
                    " or more"
                };
                let found = format!("{}{more}: {}", token.len(), quote(token));
                Rejection::new(Rule::RowLength, wanted, found, output.place())
            }
        };
        rejection.place.column += offset as u64;
        let col = self.cols.min(offset as u64 + 1);
        rejection.on([Cell { row, col }])
    }
}
