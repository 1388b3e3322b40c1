//! A board with what is to be said about it.

use gridjudge_checker::{Cell, CellContent, Sketch, View};

use super::paint::Rgba;

/// Paul Tol's "light" scheme, which stays distinct under the common kinds of colour blindness.
pub const PALETTE: [Rgba; 8] = [
    Rgba::rgb(0x77AADD),
    Rgba::rgb(0xEEDD88),
    Rgba::rgb(0x44BB99),
    Rgba::rgb(0xFFAABB),
    Rgba::rgb(0x99DDFF),
    Rgba::rgb(0xBBCC33),
    Rgba::rgb(0xEE8866),
    Rgba::rgb(0xAAAA00),
];
/// The first so many take turns; the rest are for when those are all next door.
const USUAL_COLOURS: usize = 5;

/// What a real game has beyond a position.
#[derive(Clone, Default)]
pub struct GoMarks {
    pub dead: Vec<Cell>,
    pub unsure: Vec<Cell>,
}

#[derive(Clone)]
pub struct Figure {
    pub sketch: Sketch,
    /// The offending cells, the chief one first.
    pub marks: Vec<Cell>,
    /// Where a further crop is centred.
    pub focus: Option<Cell>,
    pub title: String,
    pub caption: String,
    /// With these, lines are named as Go players name them.
    pub game: Option<GoMarks>,
}

/// Connected cells with one letter or number: a tile, unless the output is wrong.
pub struct Piece {
    pub cells: Vec<usize>,
    pub colour: usize,
}

impl Figure {
    pub fn new(sketch: Sketch, marks: Vec<Cell>) -> Figure {
        Figure {
            sketch,
            focus: marks.first().copied(),
            marks,
            title: String::new(),
            caption: String::new(),
            game: None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.marks.is_empty()
            && self
                .sketch
                .contents
                .iter()
                .all(|&content| content == CellContent::Unknown)
    }

    pub fn is_go(&self) -> bool {
        use CellContent::*;
        self.game.is_some()
            || !matches!(
                self.sketch.contents[0],
                Unknown | Letter(_) | Number(_) | Junk(_)
            )
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell {
            row: self.sketch.origin.row + (index / self.sketch.width) as u64,
            col: self.sketch.origin.col + (index % self.sketch.width) as u64,
        }
    }

    pub fn is_marked(&self, index: usize) -> bool {
        self.marks.contains(&self.cell(index))
    }

    pub fn is_special(&self, index: usize) -> bool {
        self.sketch.special == Some(self.cell(index))
    }

    /// What is written on a cell of a tiling.
    pub fn label(&self, index: usize) -> String {
        match self.sketch.contents[index] {
            CellContent::Letter(letter) => char::from(letter).into(),
            CellContent::Number(number) => number.to_string(),
            CellContent::Junk(character) => character.into(),
            _ => String::new(),
        }
    }

    pub fn longest_label(&self) -> usize {
        let lengths = self.sketch.contents.iter().map(|content| match content {
            CellContent::Number(number) => number.max(&1).ilog10() as usize + 1,
            _ => 1,
        });
        lengths.max().unwrap_or(1)
    }

    fn is_tile(&self, index: usize) -> bool {
        matches!(
            self.sketch.contents[index],
            CellContent::Letter(_) | CellContent::Number(1..)
        )
    }

    /// Whether two neighbouring cells are parts of one piece.
    pub fn joined(&self, a: usize, b: usize) -> bool {
        self.is_tile(a) && self.sketch.contents[a] == self.sketch.contents[b]
    }

    /// The neighbours in the crop: up, right, down, left.
    pub fn neighbours(&self, index: usize) -> [Option<usize>; 4] {
        let (width, length) = (self.sketch.width, self.sketch.contents.len());
        [
            index.checked_sub(width),
            (index % width + 1 < width).then_some(index + 1),
            (index + width < length).then_some(index + width),
            index
                .checked_sub(1)
                .filter(|_| !index.is_multiple_of(width)),
        ]
    }

    /// Whether the board goes on beyond the crop: up, right, down, left.
    pub fn open_sides(&self) -> [bool; 4] {
        let (first, last) = (self.cell(0), self.cell(self.sketch.contents.len() - 1));
        [
            first.row > 1,
            last.col < self.sketch.cols,
            last.row < self.sketch.rows,
            first.col > 1,
        ]
    }

    /// Every piece, coloured so that neighbours differ.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut colours: Vec<Option<usize>> = vec![None; self.sketch.contents.len()];
        let mut pieces = Vec::new();
        for start in 0..colours.len() {
            if colours[start].is_some() || !self.is_tile(start) {
                continue;
            }
            let (mut cells, mut visited) = (vec![start], 0);
            let mut next_door = [false; PALETTE.len()];
            colours[start] = Some(0);
            while let Some(&cell) = cells.get(visited) {
                visited += 1;
                for next in self.neighbours(cell).into_iter().flatten() {
                    match (self.joined(cell, next), colours[next]) {
                        (true, None) => {
                            colours[next] = Some(0);
                            cells.push(next);
                        }
                        (false, Some(colour)) => next_door[colour] = true,
                        _ => {}
                    }
                }
            }
            let in_turn = (0..USUAL_COLOURS).map(|step| (pieces.len() + step) % USUAL_COLOURS);
            let mut choices = in_turn.chain(USUAL_COLOURS..PALETTE.len());
            let colour = choices.find(|&colour| !next_door[colour]).unwrap_or(0);
            cells.iter().for_each(|&cell| colours[cell] = Some(colour));
            pieces.push(Piece { cells, colour });
        }
        pieces
    }

    /// The part around the focus that has at most so many rows and columns.
    pub fn cropped(&self, max_rows: usize, max_cols: usize) -> Figure {
        let old = &self.sketch;
        let within = |cell: Cell| Cell {
            row: cell.row.saturating_sub(old.origin.row) + 1,
            col: cell.col.saturating_sub(old.origin.col) + 1,
        };
        let view = View {
            case: 1,
            around: self.focus.map(within),
            max_rows,
            max_cols,
        };
        let inner = Sketch::new((old.height as u64, old.width as u64), view);
        let (top, left) = (inner.origin.row as usize - 1, inner.origin.col as usize - 1);
        let rows = old.contents.chunks(old.width).skip(top).take(inner.height);
        let mut figure = self.clone();
        figure.sketch.contents = rows
            .flat_map(|row| &row[left..left + inner.width])
            .copied()
            .collect();
        figure.sketch.origin = self.cell(top * old.width + left);
        (figure.sketch.height, figure.sketch.width) = (inner.height, inner.width);
        figure
    }

    /// Says which part is shown, if it is not the whole.
    pub fn crop_note(&self) -> Option<String> {
        let (first, last) = (self.cell(0), self.cell(self.sketch.contents.len() - 1));
        let (rows, cols) = (self.sketch.rows, self.sketch.cols);
        let part = format!(
            "rows {}-{}, columns {}-{}",
            first.row, last.row, first.col, last.col
        );
        self.sketch
            .is_cropped()
            .then(|| format!("cropped to {part} of {rows}x{cols}"))
    }

    pub fn row_name(&self, row: usize) -> String {
        let row = self.sketch.origin.row + row as u64;
        match self.game {
            Some(_) => (self.sketch.rows + 1 - row).to_string(),
            None => row.to_string(),
        }
    }

    pub fn column_name(&self, col: usize) -> String {
        let col = self.sketch.origin.col + col as u64;
        match self.game {
            Some(_) => gridjudge_go::GoBoard::column_name(col as usize - 1),
            None => col.to_string(),
        }
    }
}

/// A caption or a note in lines of at most `width` columns. A range such as 3-9 stays whole.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
        .lines()
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use gridjudge_checker::{PROBLEMS, Scale};

    use super::*;

    #[test]
    fn neighbouring_tiles_never_share_a_colour() {
        let mut borders = 0;
        for problem in PROBLEMS {
            let space = problem.space(Scale::Judge, Some(problem.bench_sizes(Scale::Judge)[1]));
            let (input, mut output) = (space.pack(&[space.largest(1).unwrap()]), Vec::new());
            let solution = gridjudge_solutions::find(problem.info().id).unwrap();
            solution.solve(&mut input.as_bytes(), &mut output).unwrap();
            let view = View::square(1, None, 99);
            let sketch = problem.sketch(&mut input.as_bytes(), &mut &output[..], view);
            let figure = Figure::new(sketch.unwrap(), Vec::new());
            let mut colours = vec![None; figure.sketch.contents.len()];
            for piece in figure.pieces() {
                assert!((2..=3).contains(&piece.cells.len()));
                piece
                    .cells
                    .iter()
                    .for_each(|&cell| colours[cell] = Some(piece.colour));
            }
            for cell in (0..colours.len()).filter(|&cell| colours[cell].is_some()) {
                for next in figure.neighbours(cell).into_iter().flatten() {
                    assert_eq!(figure.joined(cell, next), colours[cell] == colours[next]);
                    borders += 1;
                }
            }
        }
        assert!(borders > 10_000);
    }
}
