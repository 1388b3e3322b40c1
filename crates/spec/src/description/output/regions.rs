//! Searches a grid by which neighbours are equal, for a description that sees only its regions.
//!
//! A cell has a named value, or is joined to the cell above, to that on its left, to both or to
//! neither. Letters are given out afterwards. So each tiling is tried once, and not once for each
//! way to letter it.

use crate::description::walk::Components;

/// The choices below `FIRST_NAMED` are sets of these two.
const ABOVE: i64 = 1;
const LEFT: i64 = 2;
const FIRST_NAMED: i64 = 4;
/// With fewer letters than this, regions often cannot be lettered as they come.
pub const MIN_LETTERS: usize = 6;

pub struct RegionGrid<'a> {
    pub width: usize,
    pub named: &'a [i64],
    /// At most 64 of the interchangeable values.
    pub letters: &'a [i64],
}

impl RegionGrid<'_> {
    fn neighbours(&self, cell: usize) -> [(i64, Option<usize>); 2] {
        let left = cell
            .checked_sub(1)
            .filter(|_| !cell.is_multiple_of(self.width));
        [(ABOVE, cell.checked_sub(self.width)), (LEFT, left)]
    }

    /// The first choice from `from` on for the cell after those of `choices`.
    pub fn next_choice(&self, choices: &[i64], from: i64) -> Option<i64> {
        let is_free =
            |neighbour: Option<usize>| neighbour.is_some_and(|at| choices[at] < FIRST_NAMED);
        let neighbours = self.neighbours(choices.len());
        (from..FIRST_NAMED + self.named.len() as i64).find(|&choice| {
            choice >= FIRST_NAMED
                || neighbours
                    .iter()
                    .all(|&(side, at)| choice & side == 0 || is_free(at))
        })
    }

    /// Values for the cells of `choices`, with which regions that touch differ. `None` if the letters
    /// run out.
    pub fn lettered(&self, choices: &[i64]) -> Option<Vec<i64>> {
        let mut regions = Components::new(choices.len());
        let mut borders = Vec::new();
        for (cell, &choice) in choices.iter().enumerate().filter(|it| *it.1 < FIRST_NAMED) {
            for (side, neighbour) in self.neighbours(cell) {
                match neighbour.filter(|&at| choices[at] < FIRST_NAMED) {
                    Some(at) if choice & side != 0 => drop(regions.join(cell as u32, at as u32)),
                    Some(at) => borders.push([cell as u32, at as u32]),
                    None => {}
                }
            }
        }
        for border in &mut borders {
            let [a, b] = border.map(|cell| regions.root(cell));
            *border = [a.max(b), a.min(b)];
        }
        borders.sort_unstable();
        // Each region takes the first letter that none of those before it has next to it.
        let mut colours = vec![0; choices.len()];
        for own in borders.chunk_by(|a, b| a[0] == b[0]) {
            let others = own.iter().filter(|[region, other]| region != other);
            let taken = others.fold(0u64, |taken, [_, other]| {
                taken | 1 << colours[*other as usize]
            });
            colours[own[0][0] as usize] = taken.trailing_ones() as usize;
            self.letters.get(taken.trailing_ones() as usize)?;
        }
        let value = |(cell, &choice): (u32, &i64)| match usize::try_from(choice - FIRST_NAMED) {
            Ok(named) => self.named[named],
            Err(_) => self.letters[colours[regions.root(cell) as usize]],
        };
        Some((0..).zip(choices).map(value).collect())
    }
}
