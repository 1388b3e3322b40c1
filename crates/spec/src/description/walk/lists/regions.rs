//! The regions of a grid: the largest groups of equal cells that are connected by sides.
//!
//! A tiling has many regions but few *kinds* of them, a kind being a value, a size, a height and a
//! width. A rule that asks for no more is evaluated once for each kind, and no other region is stored.

use std::rc::Rc;

use foldhash::HashMap;
use itertools::{Itertools, izip};

use super::list::{Cells, GridCell, List, UNKNOWN};
use crate::description::model::*;
use crate::description::walk::State;

/// Up, left, right and down.
const SIDES: [GridCell; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];
/// The bit after those of the sides.
const SEEN: u8 = 1 << SIDES.len();

pub struct RegionKinds {
    /// The first region of each kind, in reading order, and how many there are of it.
    pub firsts: Rc<List>,
    pub counts: Vec<i64>,
}

/// For each cell, a bit for each side on which it has an equal neighbour.
fn links<T: Eq>(values: &[T], width: usize) -> Vec<u8> {
    let mut links = vec![0; values.len()];
    let link = |links: &mut [u8], own: &[T], neighbours: &[T], side: u8| {
        for (bits, own, neighbour) in izip!(links, own, neighbours) {
            *bits |= u8::from(own == neighbour) << side;
        }
    };
    link(&mut links[width..], &values[width..], values, 0);
    for (links, row) in links.chunks_mut(width).zip(values.chunks(width)) {
        link(&mut links[1..], &row[1..], row, 1);
        link(links, row, &row[1..], 2);
    }
    link(&mut links, values, &values[width..], 3);
    links
}

/// A flood fill. Gives the value and the cells of each region, in reading order of their first cells.
/// Rows and columns count from 0.
fn flood<T: Eq + Copy>(values: &[T], width: usize, mut visit: impl FnMut(T, &[GridCell])) {
    if values.is_empty() {
        return;
    }
    let mut links = links(values, width);
    let position = |[row, column]: GridCell| row as usize * width + column as usize;
    let mut cells = Vec::new();
    for row in 0..(values.len() / width) as i32 {
        for start in (0..width as i32).map(|column| [row, column]) {
            if links[position(start)] & SEEN != 0 {
                continue;
            }
            links[position(start)] |= SEEN;
            cells.clear();
            cells.push(start);
            let mut done = 0;
            while let Some(&[row, column]) = cells.get(done) {
                let mut sides = links[position([row, column])] & !SEEN;
                while sides != 0 {
                    let [down, right] = SIDES[sides.trailing_zeros() as usize % SIDES.len()];
                    let next = [row + down, column + right];
                    if links[position(next)] & SEEN == 0 {
                        links[position(next)] |= SEEN;
                        cells.push(next);
                    }
                    sides &= sides - 1;
                }
                done += 1;
            }
            visit(values[position(start)], &cells);
        }
    }
}

/// `first` has the indices of the grid's top left cell.
fn region(value: i64, cells: &[GridCell], first: [i64; 2]) -> List {
    let placed = |cell: &GridCell| [0, 1].map(|axis| cell[axis] + first[axis] as i32);
    let mut cells = cells.iter().map(placed).collect_vec();
    cells.sort_unstable();
    let mut region = List::from_iter(std::iter::repeat_n(value, cells.len()));
    region.cells = Cells::Listed(cells);
    region
}

impl List {
    /// One that touches an unknown cell is open, and may be only a piece of a region.
    pub fn regions(&self) -> Result<List, Undefined> {
        let width = self.width()?;
        let first = [self.first, self.lists.first().map_or(1, |row| row.first)];
        let is_unknown = |value: i64| self.partial.is_some() && value == UNKNOWN;
        let touches_unknown = |&[row, column]: &GridCell| {
            let mut neighbours = SIDES.iter().filter_map(|[down, right]| {
                let row = self.lists.get((row + down) as usize)?;
                row.numbers.get((column + right) as usize).copied()
            });
            neighbours.any(is_unknown)
        };
        let mut regions = List::new();
        flood(&self.flattened()?.numbers, width, |value, cells| {
            if is_unknown(value) {
                regions.note_unknown(Interval::ANY).is_open = true;
                return;
            }
            let mut region = region(value, cells, first);
            if self.partial.is_some() && cells.iter().any(touches_unknown) {
                region.note_unknown(Interval::ANY).is_open = true;
            }
            regions.lists.push(region.into());
        });
        Ok(regions)
    }
}

impl RegionKinds {
    fn of(values: &[u8], width: usize, first: [i64; 2]) -> RegionKinds {
        let mut numbers = HashMap::default();
        let (mut firsts, mut counts) = (List::new(), Vec::new());
        flood(values, width, |value, cells| {
            let [top, start] = cells[0];
            let (mut bottom, mut left, mut right) = (top, start, start);
            for &[row, column] in &cells[1..] {
                (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
            }
            let kind = (value, cells.len() as u32, bottom - top, right - left);
            let number = *numbers.entry(kind).or_insert(counts.len());
            if number == counts.len() {
                firsts.lists.push(region(value.into(), cells, first).into());
                counts.push(0);
            }
            counts[number] += 1;
        });
        let firsts = Rc::new(firsts);
        RegionKinds { firsts, counts }
    }
}

impl State<'_> {
    /// `None` unless `grid` is a printed rectangle of letters or small numbers, and all of it is known.
    pub(super) fn region_kinds(&self, grid: &Expr) -> Option<&RegionKinds> {
        let &Expr::Column(id) = grid else {
            return None;
        };
        let collection = &self.collections[id];
        let [rows, row] = self.grammar.groups[id].dimensions[..] else {
            return None;
        };
        let (rows, row) = (self.frames[rows], self.frames[row]);
        if rows.is_open || self.has_skipped {
            return None;
        } else if let Some(kinds) = collection.region_kinds.get() {
            return Some(kinds);
        }
        let values = collection.elements.bytes()?;
        let starts = collection.row_starts.iter().copied().chain([values.len()]);
        let is_rectangle = starts.eq((0..=rows.count).map(|nth| nth * row.count));
        is_rectangle.then(|| {
            self.spend(2 * values.len() as u64);
            let kinds = || RegionKinds::of(values, row.count, [rows.first, row.first]);
            collection.region_kinds.get_or_init(kinds)
        })
    }
}
