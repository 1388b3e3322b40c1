//! Boards written as rows of letters, after a YES or a NO.

use gridjudge_inputs::layout::Gap;
use gridjudge_inputs::scanner::{SHORT_TOKEN, Scanner};
use gridjudge_inputs::text::{plural, quote};

use super::window::{Mark, Window};
use super::{Shape, fast, plain};
use crate::rejection::Checked;
use crate::{Cell, Place, Rejection, Rule, Sketch, Spot};

#[derive(Clone, Copy)]
pub struct LetterGrid {
    pub rows: u64,
    pub cols: u64,
    /// `a` or `A`.
    pub first_letter: u8,
}

impl LetterGrid {
    /// Reads the board and checks its tiles. Returns how many dominoes are horizontal.
    pub(crate) fn check(self, shape: Shape, output: &mut Scanner) -> Checked<u64> {
        self.check_through(Window::new(self.rows, self.cols), shape, output)
    }

    pub(crate) fn check_through(
        self,
        mut window: Window<u8>,
        shape: Shape,
        output: &mut Scanner,
    ) -> Checked<u64> {
        let mut ls = fast::Ls::default();
        let mut verdict = Ok(0);
        loop {
            // Once the tidy path has found a stray byte, retrying it for each row would be slow.
            let mut maybe_tidy = true;
            while window.rows_wanted() > 0 {
                maybe_tidy = maybe_tidy && self.read_tidy_rows(&mut window, output);
                if window.rows_wanted() > 0 {
                    self.read_row(&mut window, output)?;
                }
            }
            let more = window.finish_block(|window, range| {
                let Ok(horizontal) = verdict else { return };
                let (marks, block, stride) = (&window.marks, range.clone(), window.stride);
                let counted = match shape {
                    Shape::Domino => fast::dominoes(marks, block, stride),
                    Shape::L => ls.accept(marks, block, stride).then_some(0),
                };
                let counted = counted.map(|count| horizontal + count);
                verdict = counted.ok_or_else(|| plain::explain(window, range, shape));
            });
            if !more {
                return verdict;
            }
        }
    }

    /// Takes all buffered rows at once while each is a newline and the right number of letters.
    /// Returns false if it met anything else.
    fn read_tidy_rows(self, window: &mut Window<u8>, output: &mut Scanner) -> bool {
        let (stride, line) = (window.stride, output.next_place().line);
        let buffered = output.buffered();
        // A row counts only if the newline after it is there too.
        let rows = (buffered.len().saturating_sub(1) / stride).min(window.rows_wanted());
        if rows == 0 {
            return true;
        }
        let text = &buffered[..rows * stride];
        let tidy = (0..=rows).all(|row| buffered[row * stride] == b'\n')
            && fast::count_letters(text, self.first_letter) == text.len() - rows;
        if tidy {
            let place = |line, column| Place { line, column };
            window.anchor(window.marks.len() + 1, place(line + 1, 1));
            window.marks.extend_from_slice(text);
            output.skip(rows * stride, place(line + rows as u64, stride as u64));
        }
        tidy
    }

    fn read_row(self, window: &mut Window<u8>, output: &mut Scanner) -> Checked {
        let cols = self.cols as usize;
        let token = output.read(Gap::Line, cols + SHORT_TOKEN);
        if token.len() != cols || fast::count_letters(token, self.first_letter) != cols {
            return Err(self.malformed_row(window.rows_read() + 1, output));
        }
        window.anchor(window.marks.len() + 1, output.place());
        window.marks.push(u8::WALL);
        window.marks.extend_from_slice(output.token());
        Ok(())
    }

    fn is_letter(self, byte: u8) -> bool {
        (self.first_letter..self.first_letter + 26).contains(&byte)
    }

    fn malformed_row(self, row: u64, output: &Scanner) -> Box<Rejection> {
        let (token, cols) = (output.token(), self.cols as usize);
        let stray = token.iter().position(|&byte| !self.is_letter(byte));
        let offset = stray.unwrap_or(token.len()).min(cols);
        let wanted = format!("a row of {}", plural(self.cols, "letter"));
        let mut rejection = match stray {
            _ if token.is_empty() || output.is_flooded() => {
                Rejection::of_token(output, Rule::Format, wanted)
            }
            Some(at) if at < cols => {
                let (first, last) = (self.first_letter.name(), (self.first_letter + 25).name());
                let expected = format!("a letter from {first} to {last}");
                Rejection::new(Rule::Format, expected, quote(&token[at..]), output.place())
            }
            _ => {
                let more = [" or more", ""][usize::from(token.len() < cols + SHORT_TOKEN)];
                let found = format!("{}{more}: {}", token.len(), quote(token));
                Rejection::new(Rule::RowLength, wanted, found, output.place())
            }
        };
        rejection.place.column += offset as u64;
        let col = self.cols.min(offset as u64 + 1);
        rejection.on([Cell { row, col }])
    }

    /// Sketches a YES and its board, or notes what else the output says.
    pub(crate) fn sketch(self, output: &mut Scanner, sketch: &mut Sketch) {
        if !sketch_word(output, sketch) {
            return;
        }
        sketch.remark = None;
        let cols = self.cols as usize;
        for row in 1..=sketch.last_row(self.rows) {
            let token = output.read(Gap::Line, cols + SHORT_TOKEN);
            let next_case = token.len() != cols && matches!(token, b"YES" | b"NO");
            if token.is_empty() || next_case || token.len() == cols + SHORT_TOKEN && row > 1 {
                return;
            }
            let skipped = sketch.origin.col - 1;
            let shown = token.iter().skip(skipped as usize).take(sketch.width);
            for (col, &byte) in (skipped + 1..).zip(shown) {
                let spot = match byte {
                    _ if self.is_letter(byte) => Spot::Letter(byte),
                    b'!'..=b'~' => Spot::Junk(byte.into()),
                    _ => Spot::Junk('?'),
                };
                sketch.put(Cell { row, col }, spot);
            }
        }
    }
}

/// Notes an answer's first word in the sketch, and returns whether it is YES.
pub(crate) fn sketch_word(output: &mut Scanner, sketch: &mut Sketch) -> bool {
    let word = output.read(Gap::Line, SHORT_TOKEN);
    sketch.remark = Some(match word {
        [] => "no answer".to_owned(),
        _ if word.iter().all(u8::is_ascii_alphabetic) && word.len() <= 3 => {
            String::from_utf8_lossy(word).into_owned()
        }
        _ => quote(word),
    });
    word.eq_ignore_ascii_case(b"YES")
}
