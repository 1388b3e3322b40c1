//! Well-formed text is taken in large pieces, which shows in how often its source is consumed from.

use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::whitespace::Separator;

use crate::boards::rectangle::Rectangle;
use crate::tiling::TileShape;
use crate::{Comparison, Scale};

/// Counts how often it is consumed from.
struct Counting<'a>(&'a [u8], usize);

impl std::io::Read for Counting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer)
    }
}

impl std::io::BufRead for Counting<'_> {
    fn fill_buf(&mut self) -> std::io::Result<&[u8]> {
        Ok(self.0)
    }

    fn consume(&mut self, bytes: usize) {
        *self = Counting(&self.0[bytes..], self.1 + 1);
    }
}

#[test]
fn well_formed_rows_are_taken_many_at_a_time() {
    // A small board is one piece; a larger one goes through a window.
    for (rows, pieces) in [(30_000, 1), (100_000, 3)] {
        let text = "\naa\nbb".repeat(rows as usize / 2) + "\n";
        let mut source = Counting(text.as_bytes(), 0);
        let grid = Rectangle { rows, cols: 2 }.letters(TileShape::Domino);
        let horizontal = grid.check(&mut Scanner::new(&mut source));
        assert_eq!((horizontal, source.1), (Ok(rows), pieces));
    }
}

#[test]
fn a_well_formed_list_of_tiles_is_taken_many_lines_at_a_time() {
    let text = super::search::as_list(&super::search::recursive(32, 0), 32).concat();
    let mut source = Counting(text.as_bytes(), 0);
    let judgement =
        super::problem("luogu-p1228").check(&mut &b"5 1 1"[..], &mut source, Scale::Judge);
    assert!(judgement.unwrap().rejection.is_none() && source.1 < 30);
}

#[test]
fn equal_tokens_are_passed_many_at_a_time() {
    let text = "12 345\n".repeat(999);
    let mut source = Counting(text.as_bytes(), 0);
    let judgement = Comparison::Tokens.check(text.as_bytes(), &mut source);
    assert!(judgement.unwrap().rejection.is_none() && source.1 < 12);
}

#[test]
fn a_short_token_is_taken_in_one_piece_with_its_gap() {
    for (gap, blank) in [(Separator::Space, ' '), (Separator::Line, '\n')] {
        for token in ["!", "-20", "棋盘", "1234567"] {
            let text = format!("0{blank}{token}{blank}00000000000000000");
            let mut source = Counting(text.as_bytes(), 0);
            let mut scanner = Scanner::new(&mut source);
            scanner.read(Separator::Line, 9);
            assert_eq!(scanner.read(gap, 9), token.as_bytes());
            // The first token takes two: its gap, and itself.
            assert_eq!(source.1, 3, "{text:?}");
        }
    }
}
