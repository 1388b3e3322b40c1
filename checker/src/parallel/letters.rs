//! A canonical YES or NO, and its board of letters.

use super::output_file::OutputFile;
use crate::tiling::TileShape;
use crate::tiling::fast::Links;
use crate::tiling::letters::LetterGrid;

/// Keeps the rows that are read twice a small share of the work on very wide boards.
const MIN_PIECE_ROWS: u64 = 8;

/// If a YES and a tiling stand at `offset`: where they end, and how many dominoes are horizontal.
pub fn yes_and_board(grid: LetterGrid, source: &OutputFile, offset: u64) -> Option<(u64, u64)> {
    // A row is taken with the newline before it.
    let start = source.after(offset, b"YES")?;
    let stride = grid.cols + 1;
    let piece_rows = (source.block_bytes as u64 / stride).max(MIN_PIECE_ROWS);
    // How many rows above and below a cell can bear on whether it is rightly tiled.
    let context_rows = match grid.shape {
        TileShape::Domino => 1,
        TileShape::L => 2,
    };
    let most_bytes = ((piece_rows + 2 * context_rows).min(grid.rows) * stride + 1) as usize;
    let fresh = || (vec![0; most_bytes], Links::default(), 0);
    let check = |(buffer, links, horizontal): &mut (Vec<u8>, Links, u64), piece: u64| {
        let own = piece * piece_rows..grid.rows.min((piece + 1) * piece_rows);
        let read = own.start.saturating_sub(context_rows)..grid.rows.min(own.end + context_rows);
        let index = |row: u64| ((row - read.start) * stride) as usize;
        let text = &mut buffer[..=index(read.end)];
        source.read(start + read.start * stride, text)?;
        *horizontal += grid.accept_canonical(links, text, index(own.start)..index(own.end))?;
        Some((own.end - own.start) * stride)
    };
    let states =
        source.check_pieces(grid.rows.div_ceil(piece_rows), 2 * most_bytes, fresh, check)?;
    let horizontal = states.iter().map(|state| state.2).sum();
    Some((start + grid.rows * stride + 1, horizontal))
}
