//! The regions of a grid: the largest groups of equal cells that are connected by sides.
//!
//! A tiling has many regions but few *kinds* of them, a kind being a value and a shape. A rule that
//! does not ask where a region lies is evaluated once for each kind, and no other region is stored.

use std::mem::replace;
use std::rc::Rc;

use foldhash::HashMap;
use itertools::{Itertools, izip};

use super::list::{Cells, GridCell, List, UNKNOWN};
use crate::description::model::*;
use crate::description::walk::State;

/// Up, left, right and down. A set of sides has a bit for each, in this order.
const SIDES: [GridCell; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];
const UP_OR_LEFT: u8 = 0b0011;
/// Takes the place of the sides of a cell that a flood has reached.
const SEEN: u8 = u8::MAX;
const BATCH: usize = 256;
/// A kind of up to so many cells fits in 64 bits. Each larger region is a kind of its own.
const SMALL: usize = 14;

/// The position of a cell, and the sides by which a flood goes on from it.
type Reached = (u32, u8);

pub struct RegionKinds {
    /// The first region of each kind, in reading order, and how many there are of it.
    pub firsts: Rc<List>,
    pub counts: Vec<i64>,
}

/// For each cell, the sides on which it has an equal neighbour.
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

/// Gives the value and the cells of each region, in reading order of their first cells.
fn flood<T: Eq + Copy>(values: &[T], width: usize, mut visit: impl FnMut(T, &[Reached])) {
    if values.is_empty() {
        return;
    }
    let links = &mut links(values, width)[..];
    let steps = SIDES.map(|[down, right]| down * width as i32 + right);
    let queue: &mut [Reached] = &mut vec![(0, 0); values.len()];
    let mut starts = [0; BATCH];
    for batch in (0..links.len()).step_by(BATCH) {
        // Finding the possible first cells with no branch saves a fifth of the time.
        let mut count = 0;
        for (position, sides) in (batch..).zip(links[batch..].iter().take(BATCH)) {
            starts[count % BATCH] = position;
            count += usize::from(sides & UP_OR_LEFT == 0);
        }
        for &start in &starts[..count] {
            queue[0] = (start as u32, replace(&mut links[start], SEEN));
            if queue[0].1 == SEEN {
                continue;
            }
            let (mut done, mut length) = (0, 1);
            while done < length {
                let (cell, mut sides) = queue[done];
                while sides != 0 {
                    let side = sides.trailing_zeros() as usize % SIDES.len();
                    let next = cell.wrapping_add_signed(steps[side]);
                    let onward = replace(&mut links[next as usize], SEEN);
                    if onward != SEEN {
                        let way_back = 0b1000 >> side;
                        queue[length] = (next, onward & !way_back);
                        length += 1;
                    }
                    sides &= sides - 1;
                }
                done += 1;
            }
            visit(values[start], &queue[..length]);
        }
    }
}

/// `first` has the indices of the grid's top left cell.
fn region(value: i64, cells: &[Reached], width: usize, first: [i64; 2]) -> List {
    let placed = |&(position, _): &Reached| {
        let (row, column) = (position / width as u32, position % width as u32);
        [
            row as i32 + first[0] as i32,
            column as i32 + first[1] as i32,
        ]
    };
    let mut region = List::from_iter(std::iter::repeat_n(value, cells.len()));
    let mut cells = cells.iter().map(placed).collect_vec();
    cells.sort_unstable();
    region.cells = Cells::Listed(cells);
    region
}

impl List {
    /// One that touches an unknown cell is open, and may be only a piece of a region.
    pub fn regions(&self) -> Result<List, Undefined> {
        let width = self.width()?;
        let first = [self.first, self.lists.first().map_or(1, |row| row.first)];
        let is_unknown = |value: i64| self.partial.is_some() && value == UNKNOWN;
        let touches_unknown = |&(position, _): &Reached| {
            let (row, column) = (position as usize / width, position as usize % width);
            let mut neighbours = SIDES.iter().filter_map(|&[down, right]| {
                let row = self.lists.get(row.checked_add_signed(down as isize)?)?;
                row.numbers.get(column.checked_add_signed(right as isize)?)
            });
            neighbours.any(|&value| is_unknown(value))
        };
        let mut regions = List::new();
        flood(&self.flattened()?.numbers, width, |value, cells| {
            if is_unknown(value) {
                regions.note_unknown(Interval::ANY).is_open = true;
                return;
            }
            let mut region = region(value, cells, width, first);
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
        let mut numbers = HashMap::<u64, usize>::default();
        let (mut firsts, mut counts) = (List::new(), Vec::new());
        flood(values, width, |value, cells| {
            let shape = cells
                .iter()
                .fold(0, |all, cell| all << 4 | u64::from(cell.1));
            let kind = shape << 8 | u64::from(value);
            match numbers.get(&kind) {
                Some(&number) if cells.len() <= SMALL => counts[number] += 1,
                _ => {
                    numbers.extend((cells.len() <= SMALL).then_some((kind, counts.len())));
                    firsts
                        .lists
                        .push(region(value.into(), cells, width, first).into());
                    counts.push(1);
                }
            }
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
