//! Plays a record's moves by the rules of capture.

use anyhow::{Result, bail};

use crate::game::History;
use crate::message::TextPosition;
use crate::point_set::PointSet;
use crate::{Colour, GoBoard, Point};

/// One move of a record.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub colour: Colour,
    /// None for a pass.
    pub point: Option<Point>,
    /// Its node has `KO`, so it is played whether or not it is legal.
    pub forced: bool,
    pub place: TextPosition,
}

pub(super) struct Replay {
    pub board: GoBoard,
    pub history: History,
    /// The point where this colour may not recapture now.
    ko: Option<(Colour, Point)>,
    white_has_moved: bool,
    /// The last move's number as the record shows it, which `MN` can set.
    move_number: usize,
}

impl Replay {
    pub fn new(board: GoBoard) -> Self {
        Self {
            board,
            history: History::default(),
            ko: None,
            white_has_moved: false,
            move_number: 0,
        }
    }

    pub fn set_up(&mut self, points: PointSet, stone: Option<Colour>) {
        for point in points.iter() {
            self.board.set(point, stone);
        }
        self.ko = None;
    }

    /// Marks are not inherited: when players disagree and mark again, the last marking stands.
    pub fn mark(&mut self, points: PointSet, owner: Colour) {
        let mut marks = self.history.marks.unwrap_or([PointSet::EMPTY; 2]);
        marks[owner as usize] = points;
        marks[owner.opponent() as usize] -= points;
        self.history.marks = (marks != [PointSet::EMPTY; 2]).then_some(marks);
    }

    pub fn number_next_move(&mut self, number: u32) {
        self.move_number = (number as usize).saturating_sub(1);
    }

    /// Some servers give only the number of handicap stones. Says whether they had to be placed.
    pub fn place_missing_handicap(&mut self, stones: usize) -> bool {
        let side = self.board.width();
        let has_star_points = side == self.board.height() && side >= 9 && side % 2 == 1;
        let untouched = self.history.moves == 0 && self.board.occupied().is_empty();
        if !(untouched && has_star_points && (2..=9).contains(&stones)) {
            return false;
        }
        let near = if side < 13 { 2 } else { 3 };
        let mid = side / 2;
        let far = side - 1 - near;
        let outer = [
            (far, near),
            (near, far),
            (far, far),
            (near, near),
            (mid, near),
            (mid, far),
            (far, mid),
            (near, mid),
        ];
        let centre = (stones >= 5 && stones % 2 == 1).then_some((mid, mid));
        for (row, column) in centre.into_iter().chain(outer).take(stones) {
            self.board.set(Point::new(row, column), Some(Colour::Black));
        }
        true
    }

    pub fn play(&mut self, turn: Move) -> Result<()> {
        let colour = turn.colour;
        self.move_number = self.move_number.saturating_add(1);
        self.history.moves += 1;
        self.history.last_mover = Some(colour);
        let ko = self.ko.take();
        let Some(point) = turn.point else {
            self.history.passes[colour as usize] += 1;
            return Ok(());
        };
        if !self.board.contains(point) {
            bail!(self.illegal(turn, point, "the point is off the board"));
        } else if !turn.forced && self.board.stone(point).is_some() {
            bail!(self.illegal(turn, point, "the point is occupied"));
        } else if !turn.forced && ko == Some((colour, point)) {
            bail!(self.illegal(turn, point, "it retakes a ko at once"));
        }
        if colour == Colour::White && !self.white_has_moved {
            self.white_has_moved = true;
            if self.board.stones(colour).is_empty() && self.board.occupied().len() >= 2 {
                self.history.head_start = self.board.occupied().len();
            }
        }
        // Marks describe the position in which they were made.
        self.history.marks = None;
        self.board.set(point, Some(colour));

        let neighbours: Vec<Point> = self.board.neighbours(point).collect();
        let surrounded = neighbours
            .iter()
            .all(|&next| self.board.stone(next) == Some(colour.opponent()));
        let captured: Vec<Point> = neighbours
            .iter()
            .flat_map(|&next| self.capture(next, colour.opponent()))
            .collect();
        if let (true, &[taken]) = (surrounded, captured.as_slice()) {
            self.ko = Some((colour.opponent(), taken));
        }
        let is_suicide = !self.capture(point, colour).is_empty();
        if is_suicide && !turn.forced && self.history.first_suicide.is_none() {
            let why = "it is suicide, which only New Zealand, Ing and Tromp-Taylor rules allow";
            self.history.first_suicide = Some(self.illegal(turn, point, why));
        }
        Ok(())
    }

    /// Takes the chain at `start` prisoner if it has this colour and no liberty.
    fn capture(&mut self, start: Point, colour: Colour) -> Vec<Point> {
        if self.board.stone(start) != Some(colour) {
            return Vec::new();
        }
        let mut chain = vec![start];
        let mut seen = PointSet::of(start);
        let mut visited = 0;
        while let Some(&stone) = chain.get(visited) {
            visited += 1;
            for next in self.board.neighbours(stone) {
                match self.board.stone(next) {
                    None => return Vec::new(),
                    Some(found) if found == colour && !seen.contains(next) => {
                        seen.insert(next);
                        chain.push(next);
                    }
                    Some(_) => {}
                }
            }
        }
        for &stone in chain.iter() {
            self.board.set(stone, None);
        }
        self.history.prisoners[colour.opponent() as usize] += chain.len();
        chain
    }

    fn illegal(&self, Move { colour, place, .. }: Move, point: Point, why: &str) -> String {
        let (number, mut at) = (self.move_number, format!("[{}]", point.to_sgf()));
        if self.board.contains(point) {
            at = format!("{} {at}", self.board.coordinate(point));
        }
        format!("{place}: move {number}, {colour} at {at}, is illegal: {why}")
    }
}
