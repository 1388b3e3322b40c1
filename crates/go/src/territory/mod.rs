//! Which points each colour encloses, and which of them Japanese rules would not count.
//!
//! The method is the one David Wu published as goscorer. Living stones that the opponent cannot
//! separate form a group; a group's eyes are valued by their shape; a group worth fewer than two
//! eyes can only be alive in seki; and an eye point is false when the stones on one side of it have
//! no other way to reach the stones on its other sides or a real eye.

mod eye_value;
mod false_eyes;
mod links;

use crate::point_set::PointSet;
use crate::{Colour, GoBoard};
use false_eyes::EyeGraph;

pub(crate) struct Territory {
    /// For each colour, the empty points and dead stones that touch only its living stones.
    pub enclosed: [PointSet; 2],
    /// Empty points and dead stones that nobody encloses.
    pub neutral: PointSet,
    /// Stones and eyes of living groups that have fewer than two eyes.
    pub seki: PointSet,
    /// Points that their owner has to fill sooner or later.
    pub false_eyes: PointSet,
}

fn enclosed(board: &GoBoard, dead: PointSet) -> [PointSet; 2] {
    let open = board.empty() | dead;
    let [black, white] =
        Colour::BOTH.map(|colour| (board.stones(colour) - dead).flood(open) & open);
    [black - white, white - black]
}

/// Empty points and dead stones that nobody encloses.
pub(crate) fn neutral(board: &GoBoard, dead: PointSet) -> PointSet {
    let [black, white] = enclosed(board, dead);
    (board.empty() | dead) - black - white
}

impl Territory {
    pub fn find(board: &GoBoard, dead: PointSet) -> Self {
        let living = Colour::BOTH.map(|colour| board.stones(colour) - dead);
        let open = board.all() - living[0] - living[1];
        let mut territory = Self {
            enclosed: enclosed(board, dead),
            neutral: neutral(board, dead),
            seki: PointSet::EMPTY,
            false_eyes: PointSet::EMPTY,
        };

        let links = Colour::BOTH.map(|colour| links::uncuttable(board, colour, dead));
        let passable = [0, 1].map(|us| board.all() - living[1 - us] - links[1 - us]);
        let reached = [0, 1].map(|us| living[us].flood(passable[us]));
        for colour in Colour::BOTH {
            let us = colour as usize;
            let them = colour.opponent() as usize;
            // The opponent can step onto a link, though not through it.
            let contested = reached[them] | (reached[them].adjacent() & links[us]);
            for extent in reached[us].components() {
                let eye_space = (extent & open) - contested;
                let walls = (extent - eye_space)
                    .components()
                    .map(|part| part & living[us]);
                let graph =
                    EyeGraph::new(eye_space, walls.filter(|wall| !wall.is_empty()).collect());
                territory.judge_group(board, colour, extent & living[us], &graph);
            }
        }
        territory
    }

    fn judge_group(&mut self, board: &GoBoard, colour: Colour, stones: PointSet, graph: &EyeGraph) {
        // What is false by shape alone lowers an eye's value; then the values excuse those false
        // points whose stones all have a real eye of their own.
        let by_shape = graph.false_points(PointSet::EMPTY);
        let (mut eyes, mut real) = (0, PointSet::EMPTY);
        for &eye in graph.eyes() {
            let value = eye_value::value(board, colour, eye, by_shape);
            eyes += value;
            if value > 0 {
                real |= eye - by_shape;
            }
        }
        let eye_space: PointSet = graph.eyes().iter().copied().collect();
        if eyes < 2 {
            self.seki |= stones | eye_space;
        }
        let must_fill = graph.false_points(real);
        // Capturing a stone thrown into a false eye costs the point next to it as well.
        let throw_ins = must_fill & board.stones(colour.opponent());
        self.false_eyes |= must_fill | (throw_ins.adjacent() & eye_space);
    }
}
