//! What a playout must know about eyes and sacrifices so as not to spoil life, death or seki.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::grid::{Content, NOWHERE, PlayoutBoard, Vertex};

/// The largest eye space that one move can kill.
const LARGEST_DEAD_SHAPE: usize = 6;

type EyeShape = ArrayVec<Vertex, LARGEST_DEAD_SHAPE>;

impl PlayoutBoard {
    /// Whether the move is legal and neither fills an eye nor throws stones away for nothing.
    pub fn is_sensible(&self, vertex: Vertex, colour: Content) -> bool {
        self.is_legal(vertex, colour)
            && !self.is_eye(vertex, colour)
            && self
                .self_atari(vertex, colour)
                .is_none_or(|liberty| self.is_useful_sacrifice(vertex, colour, liberty))
    }

    /// Whether the move is legal, fills no eye and leaves the stone out of atari.
    pub fn is_safe(&self, vertex: Vertex, colour: Content) -> bool {
        self.is_legal(vertex, colour)
            && !self.is_eye(vertex, colour)
            && self.self_atari(vertex, colour).is_none()
            && !self.can_wait(vertex, colour)
    }

    /// Whether the move starts to capture a dead shape inside the player's own eye. Made while
    /// outside liberties still hide that it is self-atari, it turns a seki into death.
    pub fn can_wait(&self, vertex: Vertex, colour: Content) -> bool {
        let is_inside = |point| {
            self.count_sides(point, Content::Empty) == 0 && self.count_sides(point, colour) > 0
        };
        let is_dead_shape = |side: Vertex| {
            let chain = self.chain(side);
            self.cell(side) == colour.opponent()
                && chain.liberties == 2
                && (3..=LARGEST_DEAD_SHAPE).contains(&chain.size.into())
                && is_inside(chain.liberty_besides(&[vertex]))
                && self
                    .vital_point(&self.stones(side).collect::<EyeShape>())
                    .is_some()
        };
        self.sides(vertex).into_iter().any(is_dead_shape) && is_inside(vertex)
    }

    /// An eye of one point that the owner has no reason to fill.
    fn is_eye(&self, vertex: Vertex, colour: Content) -> bool {
        let is_sound = |side: Vertex| match self.cell(side) {
            Content::Border => true,
            cell => cell == colour && self.chain(side).liberties > 1,
        };
        // A seki can hang on a false eye, whose filling would leave two liberties and no eye.
        self.sides(vertex).into_iter().all(is_sound)
            && (!self.is_spoilt(vertex, colour) || !self.joins_three_liberties(vertex, colour))
    }

    /// Whether the chains around a point have at least three other liberties between them.
    fn joins_three_liberties(&self, vertex: Vertex, colour: Content) -> bool {
        let mut others = ArrayVec::<Vertex, 8>::new();
        for side in self
            .sides(vertex)
            .into_iter()
            .filter(|&side| self.cell(side) == colour)
        {
            let chain = self.chain(side);
            match chain.liberties {
                0 | 1 => {}
                2 => others.push(chain.liberty_besides(&[vertex])),
                3 => others.extend(chain.two_liberties_besides(&[vertex])),
                _ => return true,
            }
        }
        others.sort_unstable();
        others.into_iter().dedup().count() >= 3
    }

    /// Whether the opponent holds enough of the point's corners to make it a false eye.
    fn is_spoilt(&self, vertex: Vertex, colour: Content) -> bool {
        let corners = self.corners(vertex).map(|corner| self.cell(corner));
        let lost = corners
            .iter()
            .filter(|&&cell| cell == colour.opponent())
            .count();
        lost + usize::from(corners.contains(&Content::Border)) >= 2
    }

    /// The one liberty that a legal move would leave its chain with, if it captures nothing.
    fn self_atari(&self, vertex: Vertex, colour: Content) -> Option<Vertex> {
        let mut only = NOWHERE;
        for side in self.sides(vertex) {
            let cell = self.cell(side);
            let chain = self.chain(side);
            let liberty = match chain.liberties {
                _ if cell == Content::Empty => side,
                2 if cell == colour => chain.liberty_besides(&[vertex]),
                3.. if cell == colour => return None,
                1 if cell == colour.opponent() => return None,
                _ => continue,
            };
            if only != NOWHERE && only != liberty {
                return None;
            }
            only = liberty;
        }
        Some(only)
    }

    /// A throw-in, or a dead shape inside a group that has nothing else. Any other self-atari is
    /// what breaks a seki.
    fn is_useful_sacrifice(&self, vertex: Vertex, colour: Content, liberty: Vertex) -> bool {
        let mut shape = EyeShape::from_iter([vertex]);
        for side in self.sides(vertex) {
            if self.cell(side) == colour
                && !shape.contains(&side)
                && self
                    .stones(side)
                    .any(|stone| shape.try_push(stone).is_err())
            {
                return false;
            }
        }
        if shape.len() == 1 {
            return true;
        }
        let has_outside_liberty = |wall: Vertex| {
            let touches = |point| {
                self.sides(point)
                    .iter()
                    .any(|&side| self.head(side) == self.head(wall))
            };
            self.chain(wall).liberties > u16::from(touches(vertex)) + u16::from(touches(liberty))
        };
        let mut around = shape.iter().flat_map(|&stone| self.sides(stone));
        self.vital_point(&shape).is_some()
            && !around.any(|next| self.cell(next) == colour.opponent() && has_outside_liberty(next))
    }

    /// The point that reduces an eye space of this shape to one eye, if there is one.
    fn vital_point(&self, shape: &[Vertex]) -> Option<Vertex> {
        let degree = |vertex: Vertex| {
            self.sides(vertex)
                .iter()
                .filter(|side| shape.contains(side))
                .count()
        };
        let centre = shape.iter().copied().max_by_key(|&vertex| degree(vertex))?;
        let links = shape.iter().map(|&vertex| degree(vertex)).sum::<usize>() / 2;
        let is_corner = |vertex| self.count_sides(vertex, Content::Border) == 2;
        if self.bent_four_dies
            && (shape.len(), links) == (4, 3)
            && shape
                .iter()
                .any(|&vertex| degree(vertex) == 2 && is_corner(vertex))
        {
            return shape
                .iter()
                .copied()
                .find(|&vertex| degree(vertex) >= 2 && !is_corner(vertex));
        }
        // The centre touches every other point, or all but the far corner of a square.
        let has_square = links == shape.len();
        (degree(centre) + 1 + usize::from(has_square) == shape.len()).then_some(centre)
    }

    /// The empty points connected to this one, if they are few and one colour encloses them.
    fn small_eye_space(&self, vertex: Vertex) -> Option<EyeShape> {
        let mut shape = EyeShape::from_iter([vertex]);
        let mut owner = Content::Empty;
        let mut visited = 0;
        while let Some(&point) = shape.get(visited) {
            visited += 1;
            for side in self.sides(point) {
                match self.cell(side) {
                    Content::Empty if !shape.contains(&side) => shape.try_push(side).ok()?,
                    Content::Empty | Content::Border => {}
                    stone if owner == Content::Empty || owner == stone => owner = stone,
                    _ => return None,
                }
            }
        }
        Some(shape)
    }

    /// The point that makes or kills two eyes in the eye space around an empty point.
    pub fn nakade(&self, vertex: Vertex) -> Option<Vertex> {
        self.vital_point(
            &self
                .small_eye_space(vertex)
                .filter(|shape| shape.len() >= 3)?,
        )
    }

    /// In a small eye space, a point more central than this one; else this one.
    pub fn centred(&self, vertex: Vertex) -> Vertex {
        let room = |point| self.count_sides(point, Content::Empty);
        let centre = self
            .small_eye_space(vertex)
            .and_then(|shape| shape.into_iter().max_by_key(|&point| room(point)));
        centre
            .filter(|&centre| room(centre) > room(vertex))
            .unwrap_or(vertex)
    }

    /// A lower bound on the liberties of the chain that a move would make.
    pub fn liberties_after(&self, vertex: Vertex, colour: Content) -> usize {
        let sides = self.sides(vertex);
        let friends = sides.into_iter().filter(|&side| self.cell(side) == colour);
        let Some(friend) = friends.max_by_key(|&side| self.chain(side).liberties) else {
            return self.count_sides(vertex, Content::Empty);
        };
        let is_new = |side: Vertex| {
            self.cell(side) == Content::Empty
                && self
                    .sides(side)
                    .iter()
                    .all(|&next| self.head(next) != self.head(friend))
        };
        usize::from(self.chain(friend).liberties) - 1
            + sides.into_iter().filter(|&side| is_new(side)).count()
    }
}
