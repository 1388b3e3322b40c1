//! Boards written as a grid of tile numbers, with 0 on the special cell.

use std::ops::Range;

use gridjudge_spec::scanner::Scanner;
use gridjudge_spec::whitespace::Separator;

use super::fast::Links;
use super::window::RowWindow;
use super::{CellValue, TileShape, flood_fill, number_run};
use crate::rejection::Checked;
use crate::{Cell, CellContent, Rejection, Rule, Sketch};

#[derive(Clone, Copy)]
pub struct LabelGrid {
    pub side: u64,
    pub special: Cell,
}

impl LabelGrid {
    pub fn tiles(self) -> u32 {
        (self.side * self.side / 3) as u32
    }

    pub fn window(self, band: Range<u64>) -> RowWindow<u32> {
        RowWindow::new((self.side, self.side), band)
    }

    /// Reads the window's rows, with 0 on the special cell and a label in range on every other.
    /// `check` sees each block, up to the first fault.
    pub(crate) fn check_through(
        self,
        mut window: RowWindow<u32>,
        output: &mut Scanner,
        mut check: impl FnMut(&RowWindow<u32>, Range<usize>) -> Checked,
    ) -> Checked {
        let mut verdict = Ok(());
        loop {
            for _ in 0..window.rows_wanted() {
                self.read_row(&mut window, output, &mut verdict)?;
            }
            let more = window.finish_block(|window, range| {
                if verdict.is_ok() {
                    verdict = check(window, range);
                }
            });
            if !more {
                return verdict;
            }
        }
    }

    /// Fails if the row is malformed. A number that is merely wrong goes to `verdict`.
    fn read_row(
        self,
        window: &mut RowWindow<u32>,
        output: &mut Scanner,
        verdict: &mut Checked,
    ) -> Checked {
        let row = window.rows_read() + 1;
        let wall = window.values.len();
        window.values.resize(wall + window.stride, u32::WALL);
        let mut col = 1;
        while col <= self.side {
            let cell = Cell { row, col };
            let index = wall + col as usize;
            let gap = if col == 1 {
                Separator::Line
            } else {
                Separator::Space
            };
            let Some(value) = output.integer(gap) else {
                return Err(Rejection::of_token(output, Rule::Format, "a tile's number").on([cell]));
            };
            window.anchor(index, output.place());
            match self.label(value, cell, output) {
                Ok(label) => window.values[index] = label,
                Err(rejection) => {
                    window.values[index] = u32::WALL;
                    if verdict.is_ok() {
                        *verdict = Err(rejection);
                    }
                }
            }
            // The special cell must come this way too, so a run stops short of it.
            let before_special = row == self.special.row && col < self.special.col;
            let last = if before_special {
                self.special.col - 1
            } else {
                self.side
            };
            let room = &mut window.values[index + 1..=wall + last as usize];
            let mut next = output.next_place();
            let (count, bytes) = number_run::read(output.buffered(), self.tiles(), room);
            if count > 0 {
                let column = next.column + 1;
                window.anchor(index + 1, gridjudge_spec::Place { column, ..next });
                next.column += bytes as u64;
                output.skip(bytes, next);
            }
            col += 1 + count as u64;
        }
        Ok(())
    }

    fn label(self, value: i64, cell: Cell, output: &Scanner) -> Checked<u32> {
        let in_range = (1..=i64::from(self.tiles())).contains(&value);
        let wanted = || format!("a number from 1 to {}", self.tiles());
        let (rule, expected) = match (cell == self.special, value) {
            (true, 0) => return Ok(u32::WALL),
            (false, _) if in_range => return Ok(value as u32),
            (true, _) => (Rule::SpecialCell, "0".to_owned()),
            (false, 0) => (Rule::Uncovered, wanted()),
            (false, _) => (Rule::LabelRange, wanted()),
        };
        Err(Rejection::of_token(output, rule, expected).on([cell]))
    }

    pub(crate) fn sketch(self, output: &mut Scanner, sketch: &mut Sketch) {
        sketch.special = Some(self.special);
        for row in 1..=sketch.last_row(self.side) {
            for col in 1..=self.side {
                let content = match output.integer(Separator::Space).map(u32::try_from) {
                    Some(Ok(label)) => CellContent::Number(label),
                    _ if output.token().is_empty() || output.is_flooded() => return,
                    _ => CellContent::Junk('?'),
                };
                sketch.put(Cell { row, col }, content);
            }
        }
    }
}

/// The rule that each label marks one L, and the labels that it has met.
pub struct LabelledTiles {
    links: Links,
    /// A bit for each label.
    pub used: Vec<u64>,
}

impl LabelledTiles {
    pub fn new(grid: LabelGrid) -> Self {
        LabelledTiles {
            links: Links::default(),
            used: vec![0; grid.tiles() as usize / 64 + 1],
        }
    }

    pub fn check(&mut self, window: &RowWindow<u32>, range: Range<usize>) -> Checked {
        let links = &mut self.links;
        links.read(&window.values, window.stride, |label| label != u32::WALL);
        if links.judge(TileShape::L, range.clone()).is_none() {
            return Err(flood_fill::explain(window, range, TileShape::L));
        }
        match links.claim_labels(&window.values, &mut self.used) {
            Some(label) => Err(reused(window, range, label)),
            None => Ok(()),
        }
    }
}

fn reused(window: &RowWindow<u32>, range: Range<usize>, label: u32) -> Box<Rejection> {
    let has_label = |&index: &usize| window.values[index] == label;
    let last = range.clone().rfind(has_label).unwrap_or(range.start);
    let others = (0..window.values.len()).filter(has_label);
    let others = others.filter(|&index| index != last).take(23);
    let expected = format!("one L of {label}");
    let found = "more than one";
    let rejection = Rejection::new(Rule::LabelReused, expected, found, window.place_of(last));
    rejection.on([last]
        .into_iter()
        .chain(others)
        .map(|at| window.cell_at(at)))
}
