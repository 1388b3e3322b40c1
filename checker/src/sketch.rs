//! A board as far as an output shows it, cropped for drawing.

use crate::Cell;

/// What lies on one cell. Neighbours with equal letters or numbers are one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellContent {
    /// The output says nothing about it.
    Unknown,
    Letter(u8),
    Number(u32),
    /// Something that does not belong in this format.
    Junk(char),
    BlackStone,
    WhiteStone,
    BlackPoint,
    WhitePoint,
    SharedPoint,
    KoPoint,
}

/// Which part of which case to sketch.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Counts from 1.
    pub case: u64,
    /// The cell to centre a crop on, rather than take the top left.
    pub around: Option<Cell>,
    pub max_rows: usize,
    pub max_cols: usize,
}

impl View {
    pub fn square(case: u64, around: Option<Cell>, side: usize) -> View {
        View {
            case,
            around,
            max_rows: side,
            max_cols: side,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// The whole board's.
    pub rows: u64,
    pub cols: u64,
    /// The crop's top left cell.
    pub origin: Cell,
    /// The crop's.
    pub height: usize,
    pub width: usize,
    /// The crop, row by row.
    pub contents: Vec<CellContent>,
    pub special: Option<Cell>,
    /// What the output says besides the board, such as `NO`.
    pub remark: Option<String>,
}

impl Sketch {
    /// A bare board.
    pub fn new((rows, cols): (u64, u64), view: View) -> Sketch {
        let centre = view.around.unwrap_or(Cell { row: 1, col: 1 });
        let crop = |length: u64, max: usize, centre: u64| {
            let shown = length.min(max as u64);
            let first = centre.saturating_sub(shown / 2);
            (first.clamp(1, length - shown + 1), shown as usize)
        };
        let (row, height) = crop(rows, view.max_rows, centre.row);
        let (col, width) = crop(cols, view.max_cols, centre.col);
        Sketch {
            rows,
            cols,
            origin: Cell { row, col },
            height,
            width,
            contents: vec![CellContent::Unknown; height * width],
            special: None,
            remark: None,
        }
    }

    /// Keeps nothing: for reading past a case.
    pub(crate) fn discarding() -> Sketch {
        let view = View {
            case: 1,
            around: None,
            max_rows: 0,
            max_cols: 0,
        };
        Sketch::new((0, 0), view)
    }

    pub(crate) fn is_discarding(&self) -> bool {
        self.height == 0
    }

    pub fn is_cropped(&self) -> bool {
        (self.height as u64, self.width as u64) != (self.rows, self.cols)
    }

    /// Where `cell` is in `contents`, if it is in the crop.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.row.checked_sub(self.origin.row)?).ok()?;
        let col = usize::try_from(cell.col.checked_sub(self.origin.col)?).ok()?;
        (row < self.height && col < self.width).then(|| row * self.width + col)
    }

    /// Fills `cell` if it is in the crop and still bare.
    pub fn put(&mut self, cell: Cell, content: CellContent) {
        if let Some(index) = self.index_of(cell)
            && self.contents[index] == CellContent::Unknown
        {
            self.contents[index] = content;
        }
    }

    /// The last row that is worth reading, of a board with `rows`.
    pub(crate) fn last_row(&self, rows: u64) -> u64 {
        if self.is_discarding() {
            rows
        } else {
            self.origin.row + self.height as u64 - 1
        }
    }
}
