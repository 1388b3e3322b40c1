//! Letters a domino tiling, in bands of two rows.
//!
//! The 2x2 blocks take the letters `ab` and `cd` in a chessboard pattern, so blocks that share a
//! side share no letter. The odd row or column alternates `x` and `y`. Among bands with as many
//! horizontal blocks, each is the same as the one two above it: two are drawn, and the rest copied.

use std::io::{self, Write};
use std::ops::Range;

use crate::domino::Board;

/// Two neighbouring blocks, as their upper row and their lower row.
const HORIZONTAL: [&[u8; 4]; 2] = [b"aacc", b"bbdd"];
const VERTICAL: [&[u8; 4]; 2] = [b"abcd", b"abcd"];

/// Past this many bytes, a longer write saves nothing.
const LONG_WRITE: usize = 1 << 15;

/// Writes the board with its first `flat_blocks` blocks horizontal. `text` is scratch space, and
/// grows to O(m).
pub fn write_rows(
    board: &Board,
    flat_blocks: u64,
    text: &mut Vec<u8>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (cols, bands) = (board.cols as usize, board.rows as usize / 2);
    if board.rows % 2 == 1 {
        text.clear();
        repeat(b"xxyy", 0, cols, text);
        text.push(b'\n');
        out.write_all(text)?;
    }
    let across = (board.cols / 2).max(1);
    let (flat_bands, left_over) = ((flat_blocks / across) as usize, flat_blocks % across);
    let first_upright = flat_bands + usize::from(left_over > 0);
    write_bands(0..flat_bands, cols, cols / 2, text, out)?;
    write_bands(
        flat_bands..first_upright,
        cols,
        left_over as usize,
        text,
        out,
    )?;
    write_bands(first_upright..bands, cols, 0, text, out)
}

/// Writes bands that each start with `flat` horizontal blocks.
fn write_bands(
    bands: Range<usize>,
    cols: usize,
    flat: usize,
    text: &mut Vec<u8>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut due = bands.len() * 2 * (cols + 1);
    text.clear();
    for band in bands.take(2) {
        for half in 0..2 {
            repeat(HORIZONTAL[half], band, 2 * flat, text);
            repeat(VERTICAL[half], band + flat, (cols / 2 - flat) * 2, text);
            if cols % 2 == 1 {
                text.push(b"xy"[band % 2]);
            }
            text.push(b'\n');
        }
    }
    // Doubling the text costs one copy, and halves the number of writes.
    while text.len() < LONG_WRITE.min(due / 4) {
        text.extend_from_within(..);
    }
    // A write that is longer than a pipe has to wait for the reader, so long bands go singly.
    if text.len() > 2 * LONG_WRITE {
        let bands = text.chunks(2 * (cols + 1)).cycle();
        return bands
            .take(due / (2 * (cols + 1)))
            .try_for_each(|band| out.write_all(band));
    }
    while due > 0 {
        let length = due.min(text.len());
        out.write_all(&text[..length])?;
        due -= length;
    }
    Ok(())
}

/// Adds `count` letters of `pattern`, starting from its second half if `phase` is odd.
#[inline(always)]
fn repeat(pattern: &[u8; 4], phase: usize, count: usize, text: &mut Vec<u8>) {
    let four = u32::from_le_bytes(*pattern).rotate_left(phase as u32 % 2 * 16);
    let mut many = [0; 64];
    for letters in many.chunks_exact_mut(4) {
        letters.copy_from_slice(&four.to_le_bytes());
    }
    // Copies of a fixed size are the fastest, even if the last one has to be cut.
    let end = text.len() + count;
    while text.len() < end {
        text.extend_from_slice(&many);
    }
    text.truncate(end);
}
