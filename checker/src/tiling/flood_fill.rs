//! The pass that explains: a flood fill from each cell in reading order.

use std::ops::Range;

use gridjudge_spec::text::plural;

use super::window::RowWindow;
use super::{CellValue, TileShape};
use crate::{Rejection, Rule};

/// Enough of a bad group to show what is wrong with it.
const MAX_GROUP: usize = 24;

/// The first group with a cell in `range` that is not one tile.
pub fn first_bad_group<T: CellValue>(
    window: &RowWindow<T>,
    range: Range<usize>,
    shape: TileShape,
) -> Option<Box<Rejection>> {
    let mut cells = range.filter(|&index| window.values[index] != T::WALL);
    cells.find_map(|index| {
        let (group, whole) = flood(window, index);
        let straight = |step| {
            let has = |index| group.contains(&index);
            group
                .iter()
                .any(|&cell| has(cell + step) && has(cell + 2 * step))
        };
        let (size, tile) = match shape {
            TileShape::Domino => (2, "a domino"),
            TileShape::L => (3, "an L"),
        };
        // A group that reaches the window's edge spans three rows, which no tile does.
        let found = if !whole {
            format!("at least {} cells", group.len())
        } else if group.len() != size {
            plural(group.len() as u64, "cell")
        } else if straight(1) || straight(window.stride) {
            "3 cells in a straight line".to_owned()
        } else {
            return None;
        };
        // Room for two tiles or more is the mark of neighbours that were given one letter.
        let merged = size_of::<T>() == 1 && group.len() >= 2 * size;
        let rule = if merged {
            Rule::Colouring
        } else {
            Rule::TileShape
        };
        let expected = format!("{tile} of {}", window.values[index].name());
        let rejection = Rejection::new(rule, expected, found, window.place_of(index));
        Some(rejection.on(group.iter().map(|&index| window.cell_at(index))))
    })
}

/// The cells connected to `start` by equal values, and whether that is surely all of them.
fn flood<T: CellValue>(window: &RowWindow<T>, start: usize) -> (Vec<usize>, bool) {
    let mut group = vec![start];
    let (mut visited, mut whole) = (0, true);
    while let Some(&cell) = group.get(visited) {
        visited += 1;
        let up = cell.wrapping_sub(window.stride);
        let down = cell + window.stride;
        for next in [up, cell - 1, cell + 1, down] {
            match window.values.get(next) {
                Some(&mark) if mark != window.values[start] || group.contains(&next) => {}
                Some(_) if group.len() < MAX_GROUP => group.push(next),
                _ => whole = false,
            }
        }
    }
    (group, whole)
}

/// Why the fast pass refused `range`.
///
/// # Panics
/// If nothing is wrong there. Either verdict could then be false, so none is given.
pub fn explain<T: CellValue>(
    window: &RowWindow<T>,
    range: Range<usize>,
    shape: TileShape,
) -> Box<Rejection> {
    first_bad_group(window, range, shape).expect("the two passes of the checker disagree")
}
