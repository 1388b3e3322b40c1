//! Random tilings, made without any code of the solutions.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// Each cell's tile, row by row. The special cell's is 0.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub cols: usize,
    pub tiles: Vec<u32>,
}

impl Tiling {
    /// Dominoes in lines, then shuffled by turning 2x2 blocks. The area must be even.
    pub fn of_dominoes(rows: usize, cols: usize, rng: &mut Rng) -> Tiling {
        let in_line = |(row, col)| match cols % 2 {
            0 => (row * cols + col) / 2,
            _ => (col * rows + row) / 2,
        };
        let mut tiles = iproduct!(0..rows, 0..cols)
            .map(|at| in_line(at) as u32 + 1)
            .collect_vec();
        for _ in (0..8 * rows * cols).filter(|_| rows > 1 && cols > 1) {
            let a = rng.usize(..rows - 1) * cols + rng.usize(..cols - 1);
            let (b, c, d) = (a + 1, a + cols, a + cols + 1);
            let flat = tiles[a] == tiles[b] && tiles[c] == tiles[d];
            if flat || tiles[a] == tiles[c] && tiles[b] == tiles[d] {
                tiles.swap(b, c);
            }
        }
        Tiling { cols, tiles }
    }

    /// Turns over pairs of Ls that fill a 2x3 block, and then deals the labels anew.
    pub fn shuffle_ls(&mut self, rng: &mut Rng) {
        let (cols, rows) = (self.cols, self.tiles.len() / self.cols);
        for _ in 0..4 * self.tiles.len() {
            let (height, width, along, across) = [(2, 3, 1, cols), (3, 2, cols, 1)][rng.usize(..2)];
            if height > rows || width > cols {
                continue;
            }
            let corner = rng.usize(..=rows - height) * cols + rng.usize(..=cols - width);
            let block = [0, across].map(|side| [0, 1, 2].map(|step| corner + side + step * along));
            let labels = block.as_flattened().iter().map(|&at| self.tiles[at]);
            if labels.sorted_unstable().dedup().count() == 2 {
                self.tiles.swap(block[0][1], block[1][1]);
            }
        }
        let mut labels = (1..=self.tiles.len() as u32 / 3).collect_vec();
        rng.shuffle(&mut labels);
        for tile in self.tiles.iter_mut().filter(|tile| **tile > 0) {
            *tile = labels[*tile as usize - 1];
        }
    }

    pub fn horizontal_dominoes(&self) -> usize {
        let rows = self.tiles.chunks(self.cols);
        rows.flat_map(|row| row.windows(2))
            .filter(|pair| pair[0] == pair[1])
            .count()
    }

    pub fn as_numbers(&self) -> String {
        self.tiles
            .chunks(self.cols)
            .map(|row| row.iter().join(" ") + "\n")
            .collect()
    }

    /// YES and the rows, each tile with a random letter that none of its neighbours has.
    pub fn as_letters(&self, first: u8, rng: &mut Rng) -> String {
        let mut letters = vec![0u8; self.tiles.len()];
        let around = |at: usize| {
            let sideways = [at.wrapping_sub(1), at + 1]
                .into_iter()
                .filter(move |to| to / self.cols == at / self.cols);
            sideways
                .chain([at.wrapping_sub(self.cols), at + self.cols])
                .filter(|&to| to < self.tiles.len())
        };
        for start in 0..letters.len() {
            if letters[start] == 0 {
                let near = around(start).flat_map(|at| around(at).chain([at]));
                let own = near
                    .filter(|&at| self.tiles[at] == self.tiles[start])
                    .collect_vec();
                let taken = own
                    .iter()
                    .flat_map(|&at| around(at))
                    .map(|at| letters[at])
                    .collect_vec();
                let letter =
                    std::iter::repeat_with(|| first + rng.u8(..26)).find(|l| !taken.contains(l));
                own.into_iter().for_each(|at| letters[at] = letter.unwrap());
            }
        }
        let rows = letters.chunks(self.cols).map(String::from_utf8_lossy);
        format!("YES\n{}\n", rows.format("\n"))
    }

    pub fn of_numbers(text: &str) -> Tiling {
        Tiling {
            cols: text.lines().next().unwrap().split(' ').count(),
            tiles: text
                .split_whitespace()
                .map(|label| label.parse().unwrap())
                .collect(),
        }
    }
}
