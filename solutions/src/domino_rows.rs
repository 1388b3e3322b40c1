//! Letters a domino tiling, two rows at a time.
//!
//! The 2x2 blocks take the letters `ab` and `cd` in a chessboard pattern, so blocks that share a
//! side share no letter. The odd row or column alternates `x` and `y`.

use std::io::{self, Write};

use crate::domino::Board;

/// Two neighbouring blocks, as their upper row and their lower row.
const HORIZONTAL: [&[u8; 4]; 2] = [b"aacc", b"bbdd"];
const VERTICAL: [&[u8; 4]; 2] = [b"abcd", b"abcd"];

/// Writes the board with its first `flat_blocks` blocks horizontal, in O(m) memory.
pub fn write_rows(board: &Board, flat_blocks: u64, out: &mut dyn Write) -> io::Result<()> {
    let cols = board.cols as usize;
    if board.rows % 2 == 1 {
        let mut row = vec![b'\n'; cols + 1];
        repeat(*b"xxyy", 0, &mut row[..cols]);
        out.write_all(&row)?;
    }
    // A band of two rows is nearly always the same as the one two above it.
    let mut bands = [(None, Vec::new()), (None, Vec::new())];
    let mut left = flat_blocks;
    for index in 0..board.rows as usize / 2 {
        let blocks = left.min(board.cols / 2);
        left -= blocks;
        let (drawn_for, band) = &mut bands[index % 2];
        if *drawn_for != Some(blocks) {
            *drawn_for = Some(blocks);
            band.resize(2 * (cols + 1), b'\n');
            draw_band(band, cols, index % 2, blocks as usize);
        }
        out.write_all(band)?;
    }
    Ok(())
}

fn draw_band(band: &mut [u8], cols: usize, parity: usize, flat_blocks: usize) {
    for (half, row) in band.chunks_exact_mut(cols + 1).enumerate() {
        let (flat, upright) = row[..cols].split_at_mut(2 * flat_blocks);
        repeat(*HORIZONTAL[half], parity, flat);
        repeat(*VERTICAL[half], parity + flat_blocks, upright);
        if cols % 2 == 1 {
            row[cols - 1] = b"xy"[parity];
        }
    }
}

/// Fills `cells` with `pattern`, starting from its second half if `phase` is odd.
fn repeat(pattern: [u8; 4], phase: usize, cells: &mut [u8]) {
    let [a, b, c, d] = pattern;
    let pattern = [pattern, [c, d, a, b]][phase % 2];
    let mut chunks = cells.chunks_exact_mut(4);
    for chunk in &mut chunks {
        chunk.copy_from_slice(&pattern);
    }
    for (cell, letter) in chunks.into_remainder().iter_mut().zip(pattern) {
        *cell = letter;
    }
}
