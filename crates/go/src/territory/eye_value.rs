//! How many eyes an eye space is worth: none, one, or two and more.
//!
//! The players have agreed that the group lives, so the question is only whether it lives by its
//! own eyes or in seki. Doubt goes to the owner, who is given the first move.

use crate::point_set::PointSet;
use crate::{Colour, GoBoard, Point};

struct EyeSpace<'a> {
    board: &'a GoBoard,
    owner: Colour,
    /// The space without its false points.
    real: PointSet,
    /// Dead stones on the real points.
    intruders: PointSet,
    /// Dead stones on the false points.
    throw_ins: PointSet,
    /// Real points that the owner can wall in with at most one move.
    nearly_sealed: PointSet,
    /// Real points that are walled in already.
    sealed: PointSet,
}

pub(super) fn value(
    board: &GoBoard,
    owner: Colour,
    eye: PointSet,
    false_points: PointSet,
) -> usize {
    let space = EyeSpace::new(board, owner, eye, false_points);
    if space.is_roomy()
        || space.splits_in_one_move()
        || space.splits_in_two_places()
        || space.captures_living_shape()
    {
        2
    } else {
        usize::from(!space.nearly_sealed.is_empty() || space.intruders.len() >= 5)
    }
}

impl<'a> EyeSpace<'a> {
    fn new(board: &'a GoBoard, owner: Colour, eye: PointSet, false_points: PointSet) -> Self {
        let empty = board.empty();
        let theirs = board.stones(owner.opponent());
        let real = eye - false_points;
        let intruders = real & theirs;
        let throw_ins = eye & false_points & theirs;
        let open_false = false_points & empty;

        // A neighbour that takes one move to make safe, and one that can never be made safe.
        let gaps = (empty - real)
            | (empty & real & throw_ins.adjacent())
            | (intruders & open_false.adjacent());
        let pokes = throw_ins
            | (intruders & throw_ins.adjacent())
            | intruders.filter(|stone| open_false.count_next_to(stone) >= 2);
        let sealable = real - pokes.adjacent();
        Self {
            board,
            owner,
            real,
            intruders,
            throw_ins,
            nearly_sealed: sealable.filter(|point| gaps.count_next_to(point) <= 1),
            sealed: sealable - gaps.adjacent(),
        }
    }

    fn is_playable(&self, point: Point) -> bool {
        let board = self.board;
        let gives_air = |next: Point| {
            board.stone(next) != Some(self.owner.opponent())
                || board.liberties(board.chains_at(PointSet::of(next))).len() <= 1
        };
        board.stone(point).is_none() && board.neighbours(point).any(gives_air)
    }

    fn is_roomy(&self) -> bool {
        let weaknesses = (self.real - self.sealed).len() + (self.real - self.nearly_sealed).len();
        let inner_stones = self
            .intruders
            .filter(|stone| self.real.count_next_to(stone) >= 2)
            .len();
        let spare_sides = |point| self.real.count_next_to(point).saturating_sub(2);
        self.intruders.len() >= 8
            || self.real.len() >= 6 + weaknesses + inner_stones
            || (self.real - self.intruders)
                .iter()
                .map(spare_sides)
                .sum::<usize>()
                >= 6
    }

    fn splits_in_one_move(&self) -> bool {
        self.real
            .iter()
            .filter(|&point| self.is_playable(point))
            .any(|point| {
                // A move next to a throw-in also plugs the gap that it made.
                let plugs = self.throw_ins.count_next_to(point) == 1;
                let safe = if plugs {
                    self.nearly_sealed
                } else {
                    self.sealed
                };
                (self.real - PointSet::of(point))
                    .components()
                    .filter(|part| part.meets(safe))
                    .count()
                    >= 2
            })
    }

    /// Two central points are miai, as in the rectangular six away from the corner.
    fn splits_in_two_places(&self) -> bool {
        let central = self
            .nearly_sealed
            .filter(|point| self.real.count_next_to(point) >= 3);
        let empty = self.real - self.intruders;
        let splits = |first: Point, second: Point| {
            let occupied = self.intruders.contains(second);
            let parts = (self.real - PointSet::from_iter([first, second])).components();
            let sealed: Vec<usize> = parts
                .map(|part| (part & self.sealed).len())
                .filter(|&size| size > 0)
                .collect();
            let large = sealed.iter().filter(|&&size| size >= 2).count();
            sealed.len() >= 2
                && if occupied {
                    large >= 2 && empty.count_next_to(second) > 1
                } else {
                    large >= 1
                }
        };
        central.iter().any(|first| {
            self.board.neighbours(first).count() == 4
                && self.is_playable(first)
                && self
                    .board
                    .neighbours(first)
                    .any(|second| central.contains(second) && splits(first, second))
        })
    }

    /// Whether the dead stones leave two eyes behind, however the opponent adds to them first.
    fn captures_living_shape(&self) -> bool {
        let theirs_to_fill = (self.real - self.intruders).filter(|point| !self.is_playable(point));
        let filled = self.intruders | theirs_to_fill;
        let lives = |shape: PointSet| {
            let parts = shape.components().count();
            let is_vital = |point| {
                shape.count_next_to(point) >= 3
                    || (shape - PointSet::of(point)).components().count() > parts
            };
            let vital_points = shape.filter(is_vital).len() + usize::from(shape.len() >= 7);
            parts + vital_points / 2 >= 2 + self.throw_ins.len()
        };
        !self.intruders.is_empty()
            && lives(filled)
            && theirs_to_fill
                .iter()
                .all(|point| lives(filled - PointSet::of(point)))
    }
}
