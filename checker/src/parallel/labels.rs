//! A canonical board of labels that fills its file.
//!
//! A piece is a range of bytes. Its thread reads it, counts its newlines, and learns from the piece
//! before how many came earlier. That tells the numbers of the rows that start in it. It checks the
//! band that begins a halo further down, so that it never has to read backwards.

use std::ops::Range;
use std::sync::OnceLock;

use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::whitespace::Separator;

use super::output_file::OutputFile;
use crate::tiling::CellValue;
use crate::tiling::labels::LabelGrid;
use crate::tiling::window::{HALO, RowWindow};

/// Keeps the halos, which two pieces read, a small share of the work.
const PIECE_BLOCKS: usize = 4;

/// Has `check` look at every block of rows, each thread with a state from `start` that holds about
/// `memory`. Returns the states, if the file is the board and nothing else, and every block passes.
pub fn accept<S: Send>(
    grid: LabelGrid,
    source: &OutputFile,
    (start, memory): (impl Fn() -> S + Sync, usize),
    check: impl Fn(&mut S, &RowWindow<u32>, Range<usize>) -> bool + Sync,
) -> Option<Vec<S>> {
    let piece_bytes = PIECE_BLOCKS * source.block_bytes;
    let row_bytes = (grid.side * grid.tiles().max(1).width()) as usize;
    // The piece's last row, two halos, and a byte to see that nothing follows them.
    let most_bytes = piece_bytes + (2 * HALO + 1) * row_bytes + 1;
    let pieces = source.length.div_ceil(piece_bytes as u64).max(1);
    let newlines_before: Vec<_> = (0..=pieces).map(|_| OnceLock::new()).collect();
    newlines_before[0].get_or_init(|| 0);

    let fresh = || (vec![0; most_bytes], start());
    let check_piece = |(buffer, state): &mut (Vec<u8>, S), piece: u64| {
        let offset = piece * piece_bytes as u64;
        let text = &mut buffer[..(source.length - offset).min(most_bytes as u64) as usize];
        let reading = source.read(offset, text);
        let own = &text[..piece_bytes.min(text.len())];
        let newlines = memchr::memchr_iter(b'\n', own).count() as u64;
        let before = *newlines_before[piece as usize].wait();
        // Even after a failed read, since the next piece waits for it.
        newlines_before[piece as usize + 1].get_or_init(|| before + newlines);
        reading?;

        let below_halo = |newlines: u64| grid.side.min(newlines + 1 + HALO as u64);
        let (first_row, skipped) = match piece {
            0 => (0, 0),
            _ => (below_halo(before), memchr::memchr(b'\n', text)? + 1),
        };
        let band = first_row..below_halo(before + newlines);
        if !band.is_empty() {
            let mut rows = &text[skipped..];
            let mut output = Scanner::new(&mut rows);
            let is_last = band.end == grid.side;
            let mut passes = true;
            let reading = grid.check_through(grid.window(band), &mut output, |window, range| {
                passes = passes && check(state, window, range);
                Ok(())
            });
            let has_more = is_last && !output.read(Separator::Line, 1).is_empty();
            if !passes || reading.is_err() || has_more || output.quirks.warning().is_some() {
                return None;
            }
        }
        Some(own.len() as u64)
    };
    let states = source.check_pieces(pieces, most_bytes + memory, fresh, check_piece)?;
    Some(states.into_iter().map(|(_, state)| state).collect())
}
