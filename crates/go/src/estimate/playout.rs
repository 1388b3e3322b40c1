//! Plays a position out to the end with quick, plausible moves.

use std::iter::once;

use fastrand::Rng;

use super::grid::{Content, PlayoutBoard, Vertex};
use super::replies::REPLIES;
use crate::Point;

/// Any fixed seed will do; it makes the estimate the same on every run.
const SEED: u64 = 1;

pub(super) struct Playouts {
    start: PlayoutBoard,
    grid: PlayoutBoard,
    random: Rng,
    first: Content,
}

impl Playouts {
    pub fn new(start: PlayoutBoard) -> Self {
        let random = Rng::with_seed(SEED);
        Self {
            grid: start.clone(),
            start,
            random,
            first: Content::White,
        }
    }

    /// Plays one more game, with the other colour first, and returns its length.
    pub fn run(&mut self) -> usize {
        self.grid.clone_from(&self.start);
        // Bent four in the corner is dead by the rules, but players also leave it as seki.
        // Mixing both makes it dead and reported as unsure.
        self.grid.bent_four_dies = self.random.u32(..3) > 0;
        self.first = self.first.opponent();
        let (mut colour, mut last) = (self.first, None);
        let (mut moves, mut passes) = (0, 0);
        // The cap ends triple kos and other cycles.
        while passes < 2 && moves < 3 * self.start.empties().len() + self.start.len() / 2 {
            last = last
                .and_then(|last| self.answer(last, colour))
                .or_else(|| self.anywhere(colour));
            match last {
                Some(vertex) => {
                    self.grid.play(vertex, colour);
                    passes = 0;
                }
                None => {
                    // Whoever is only waiting to retake a ko has not finished.
                    passes += usize::from(!self.grid.has_ko());
                    self.grid.pass();
                }
            }
            moves += 1;
            colour = colour.opponent();
        }
        moves
    }

    /// Whose the point is at the end of the last game; `Empty` if nobody's.
    pub fn owner(&self, point: Point) -> Content {
        let vertex = self.grid.vertex(point);
        let touches = |colour| self.grid.count_sides(vertex, colour) > 0;
        match self.grid.cell(vertex) {
            Content::Empty if touches(Content::Black) == touches(Content::White) => Content::Empty,
            Content::Empty if touches(Content::Black) => Content::Black,
            Content::Empty => Content::White,
            stone => stone,
        }
    }

    /// An urgent move near the opponent's last one.
    fn answer(&mut self, last: Vertex, colour: Content) -> Option<Vertex> {
        REPLIES.iter().find_map(|&(percent, candidates)| {
            let considered = self.random.u32(..100) < percent;
            considered.then(|| self.random.choice(candidates(&self.grid, last, colour)))?
        })
    }

    fn anywhere(&mut self, colour: Content) -> Option<Vertex> {
        let grid = &self.grid;
        let empties = self.grid.empties();
        let (before, after) = empties.split_at(self.random.u32(..empties.len() as u32) as usize);
        let vertices = after
            .iter()
            .chain(before)
            .map(|&vertex| Vertex::from(vertex));
        let mut sensible = vertices.filter(|&vertex| grid.is_sensible(vertex, colour));
        let first = sensible.next()?;
        let vertex = once(first)
            .chain(sensible)
            .find(|&vertex| !grid.can_wait(vertex, colour))
            .unwrap_or(first);
        Some(grid.centred(vertex))
            .filter(|&centre| grid.is_sensible(centre, colour))
            .or(Some(vertex))
    }
}
