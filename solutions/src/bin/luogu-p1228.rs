//! Reads `k`, then `row col`. Prints `x y c` for each L: its elbow, and which way it opens.

use std::io::{self, Write};
use std::process::ExitCode;

use gridjudge_solutions::scanner::Scanner;
use gridjudge_solutions::tromino::Square;

const FLUSH_AT: usize = 1 << 16;

struct Printer<'a> {
    /// Each coordinate's text and a space, padded to eight bytes, and its true length.
    coordinates: Vec<([u8; 8], usize)>,
    text: Vec<u8>,
    end: usize,
    out: &'a mut dyn Write,
}

impl Printer<'_> {
    fn cover(&mut self, square: Square, top: u32, left: u32) -> io::Result<()> {
        self.print_centre(square, top, left);
        let half = square.side / 2;
        for index in (0..4).filter(|_| half > 1) {
            let (top, left) = (top + index / 2 * half, left + index % 2 * half);
            // Three tiles in four are at the last level, where a call would cost the most.
            match half {
                2 => self.print_centre(square.quadrant(index), top, left),
                _ => self.cover(square.quadrant(index), top, left)?,
            }
        }
        if self.end >= FLUSH_AT {
            self.out.write_all(&self.text[..self.end])?;
            self.end = 0;
        }
        Ok(())
    }

    /// The centre L opens towards the hole's quadrant, and has its elbow in the opposite one.
    #[inline(always)]
    fn print_centre(&mut self, square: Square, top: u32, left: u32) {
        let (half, hole) = (square.side / 2, square.hole_quadrant());
        let (x, x_len) = self.coordinates[(top + half - hole / 2) as usize];
        let (y, y_len) = self.coordinates[(left + half - hole % 2) as usize];
        let line = &mut self.text[self.end..][..32];
        let (y_at, c_at) = (x_len % 8, x_len % 8 + y_len % 8);
        line[..8].copy_from_slice(&x);
        line[y_at..][..8].copy_from_slice(&y);
        line[c_at..][..2].copy_from_slice(&[b'1' + hole as u8, b'\n']);
        self.end += c_at + 2;
    }
}

pub fn solve(input: &mut Scanner, out: &mut dyn Write) -> io::Result<()> {
    let board = Square::read(input, 1)?;
    let coordinates = (1..=board.side).map(|coordinate| {
        let digits = coordinate.to_string();
        let mut text = [b' '; 8];
        text[..digits.len()].copy_from_slice(digits.as_bytes());
        (text, digits.len() + 1)
    });
    let mut printer = Printer {
        coordinates: coordinates.collect(),
        // Past the mark there is room for one line at each level of the recursion.
        text: vec![0; FLUSH_AT + 1024],
        end: 0,
        out,
    };
    printer.cover(board, 0, 0)?;
    printer.out.write_all(&printer.text[..printer.end])
}

fn main() -> ExitCode {
    gridjudge_solutions::scanner::run(solve)
}
