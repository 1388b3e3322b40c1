//! The board cover as a list of Ls in any order. With no order there is nothing to
//! stream, so this check keeps a bit for each cell.

use gridjudge_spec::Place;
use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::whitespace::Separator;

use crate::boards::holed::TwoLineBoard;
use crate::bundled::ProblemRules;
use crate::parallel::{OutputFile, are_disjoint};
use crate::rejection::Checked;
use crate::tiling::labels::LabelGrid;
use crate::tiling::{CellValue, number_run};
use crate::vectors::BLOCK;
use crate::{Cell, CellContent, Rejection, Rule, Sketch};

pub struct TileList;

/// One line of the output.
struct Tile {
    /// Rows and columns, the elbow first. They may be off the board.
    cells: [(i64, i64); 3],
    place: Place,
}

impl Tile {
    /// `None` at the end of the output.
    fn read(side: u64, output: &mut Scanner) -> Checked<Option<Tile>> {
        let row = output.integer(Separator::Line);
        if output.token().is_empty() {
            return Ok(None);
        }
        let place = output.place();
        let row = row.ok_or_else(|| Rejection::of_token(output, Rule::Format, "a row number"))?;
        let col = output.integer(Separator::Space);
        let col =
            col.ok_or_else(|| Rejection::of_token(output, Rule::Format, "a column number"))?;
        let (down, right) = match output.integer(Separator::Space) {
            Some(1) => (-1, -1),
            Some(2) => (-1, 1),
            Some(3) => (1, -1),
            Some(4) => (1, 1),
            other => {
                let rule = other.map_or(Rule::Format, |_| Rule::Orientation);
                let rejection = Rejection::of_token(output, rule, "c from 1 to 4");
                return Err(rejection.on(on_board((row, col), side)));
            }
        };
        let arms = (row.saturating_add(down), col.saturating_add(right));
        let cells = [(row, col), (arms.0, col), (row, arms.1)];
        Ok(Some(Tile { cells, place }))
    }

    fn cells_on_board(&self, side: u64) -> impl Iterator<Item = Cell> {
        self.cells
            .into_iter()
            .filter_map(move |at| on_board(at, side))
    }

    fn reject(&self, rule: Rule, expected: &str, at: (i64, i64), side: u64) -> Box<Rejection> {
        let (row, col) = self.cells[0];
        let chief = on_board(at, side);
        let found = format!("the L with its elbow at {row} {col} on {} {}", at.0, at.1);
        let others = self
            .cells_on_board(side)
            .filter(|&cell| Some(cell) != chief);
        let rejection = Rejection::new(rule, expected, found, self.place);
        rejection.on(chief).on(others)
    }
}

fn on_board((row, col): (i64, i64), side: u64) -> Option<Cell> {
    let inside = |value| u64::try_from(value).ok().filter(|v| (1..=side).contains(v));
    let (row, col) = inside(row).zip(inside(col))?;
    Some(Cell { row, col })
}

/// So much of a canonical list is parsed at a time.
const BATCH_BYTES: usize = 1 << 13;

struct Cover {
    side: u64,
    /// A bit for each cell that is covered or special.
    taken: Vec<u64>,
    tiles: u64,
    /// A batch of lines, joined by spaces, and its numbers.
    joined: Vec<u8>,
    numbers: Vec<u32>,
}

impl Cover {
    fn new(side: u64) -> Cover {
        Cover {
            side,
            taken: vec![0; (side * side).div_ceil(64) as usize],
            tiles: 0,
            joined: Vec::new(),
            numbers: Vec::new(),
        }
    }

    fn index(&self, cell: Cell) -> u64 {
        (cell.row - 1) * self.side + cell.col - 1
    }

    fn is_taken(&self, index: u64) -> bool {
        self.taken[index as usize / 64] >> (index % 64) & 1 == 1
    }

    fn take(&mut self, index: u64) {
        self.taken[index as usize / 64] |= 1 << (index % 64);
    }

    /// Lays tiles from the start of `text`, while each fits and is a canonical line between two
    /// newlines. Returns the bytes up to the last newline. What follows is for the scanner to judge.
    fn lay_canonical_lines(&mut self, text: &[u8]) -> usize {
        let text = &text[..text.len().min(BATCH_BYTES)];
        let unbroken = |&byte: &u8| if byte == b'\n' { b' ' } else { byte };
        self.joined.clear();
        self.joined.extend(text.iter().map(unbroken));
        // The parser leaves out the last block and a little more.
        self.joined.extend([0; 2 * BLOCK]);
        self.numbers.resize(text.len() / 2, 0);
        let largest = self.side.max(4) as u32;
        let (count, _) = number_run::read(&self.joined, largest, &mut self.numbers);

        let mut start = 0;
        for line in 0..count / 3 {
            let [row, col, kind] = self.numbers.as_chunks().0[line];
            let first_gap = start + row.width() as usize;
            let second_gap = first_gap + col.width() as usize;
            let gaps = [start, first_gap, second_gap, second_gap + 2].map(|at| text[at]);
            if gaps != *b"\n  \n" || !self.lay(row.into(), col.into(), kind.into()) {
                break;
            }
            start = second_gap + 2;
        }
        start
    }

    /// Lays the tile of one line, if it fits. Each number is at least 1.
    fn lay(&mut self, row: u64, col: u64, kind: u64) -> bool {
        let (down, right) = ((kind - 1) / 2, (kind - 1) % 2);
        // The top left of the tile's 2x2 box.
        let (row, col) = (row + down - 1, col + right - 1);
        if kind > 4 || !(1..self.side).contains(&row) || !(1..self.side).contains(&col) {
            return false;
        }
        let corner = self.index(Cell { row, col });
        let elbow_row = corner + (1 - down) * self.side;
        let arm = corner + down * self.side + 1 - right;
        let cells = [elbow_row, elbow_row + 1, arm];
        if cells.iter().any(|&cell| self.is_taken(cell)) {
            return false;
        }
        for cell in cells {
            self.take(cell);
        }
        self.tiles += 1;
        true
    }
}

impl ProblemRules for TileList {
    type Case = TwoLineBoard;

    fn check(board: &Self::Case, output: &mut Scanner) -> Checked {
        let LabelGrid { side, special } = board.grid();
        let mut cover = Cover::new(side);
        cover.take(cover.index(special));
        while let Some(tile) = Tile::read(side, output)? {
            for at in tile.cells {
                let reject = |rule, expected| Err(tile.reject(rule, expected, at, side));
                let Some(cell) = on_board(at, side) else {
                    return reject(Rule::OffBoard, &format!("cells from 1 1 to {side} {side}"));
                };
                if cell == special {
                    return reject(Rule::SpecialCell, "no tile there");
                } else if cover.is_taken(cover.index(cell)) {
                    return reject(Rule::Overlap, "a free cell");
                }
                cover.take(cover.index(cell));
            }
            cover.tiles += 1;
            // Where every line has a quirk, each attempt would be wasted.
            if output.quirks.first().is_none() {
                let bytes = cover.lay_canonical_lines(output.buffered());
                output.pass(bytes);
            }
        }
        let (tiles, wanted) = (cover.tiles, side * side / 3);
        if tiles == wanted {
            return Ok(());
        } else if tiles == 0 {
            return Err(Rejection::of_token(output, Rule::EarlyEnd, "a row number"));
        }
        let cells = itertools::iproduct!(1..=side, 1..=side).map(|(row, col)| Cell { row, col });
        let bare = cells.filter(|&cell| !cover.is_taken(cover.index(cell)));
        let expected = format!("{wanted} tiles");
        let found = tiles.to_string();
        Err(Rejection::new(Rule::Uncovered, expected, found, output.place()).on(bare.take(24)))
    }

    fn accept_canonical(board: &Self::Case, output: &OutputFile, _offset: u64) -> Option<u64> {
        let LabelGrid { side, special } = board.grid();
        let state = (|| Cover::new(side), (side * side / 8) as usize);
        let covers = output.check_lines(state, |cover, mut lines| {
            while let bytes @ 1.. = cover.lay_canonical_lines(lines) {
                lines = &lines[bytes..];
            }
            lines == b"\n"
        })?;
        let is_whole = covers.iter().map(|cover| cover.tiles).sum::<u64>() == side * side / 3
            && !covers.iter().any(|it| it.is_taken(it.index(special)));
        let taken = covers.into_iter().map(|cover| cover.taken);
        (is_whole && are_disjoint(taken)).then_some(output.length)
    }

    fn sketch(board: &Self::Case, output: &mut Scanner, sketch: &mut Sketch) {
        let side = board.grid().side;
        sketch.special = Some(board.grid().special);
        for number in 1..=(side * side) as u32 {
            match Tile::read(side, output) {
                Ok(Some(tile)) => {
                    let cells = tile.cells_on_board(side);
                    for cell in cells {
                        sketch.put(cell, CellContent::Number(number));
                    }
                }
                Err(rejection) if rejection.rule == Rule::Orientation => {}
                _ => return,
            }
        }
    }
}
