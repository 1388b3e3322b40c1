//! Finds false eyes from the way a group's walls and eyes hang together.

use crate::Point;
use crate::point_set::PointSet;

/// One group's eyes, and its walls: stones that are joined without passing through an eye.
pub(super) struct EyeGraph {
    eyes: Vec<PointSet>,
    walls: Vec<PointSet>,
    walls_of_eye: Vec<Vec<usize>>,
    eyes_of_wall: Vec<Vec<usize>>,
}

impl EyeGraph {
    pub fn new(eye_space: PointSet, walls: Vec<PointSet>) -> Self {
        let eyes: Vec<PointSet> = eye_space.components().collect();
        let touching = |of: &[PointSet], others: &[PointSet]| -> Vec<Vec<usize>> {
            let around = |border: PointSet| {
                (0..others.len())
                    .filter(|&at| others[at].meets(border))
                    .collect()
            };
            of.iter().map(PointSet::adjacent).map(around).collect()
        };
        Self {
            walls_of_eye: touching(&eyes, &walls),
            eyes_of_wall: touching(&walls, &eyes),
            eyes,
            walls,
        }
    }

    pub fn eyes(&self) -> &[PointSet] {
        &self.eyes
    }

    /// The eye points that some wall depends on: without them it reaches neither the point's
    /// other sides nor any of the `real` eye points.
    pub fn false_points(&self, real: PointSet) -> PointSet {
        let is_real: Vec<bool> = self.eyes.iter().map(|eye| eye.meets(real)).collect();
        let false_in = |(index, eye): (usize, &PointSet)| {
            let is_tip = |point| eye.count_next_to(point) <= 1;
            eye.filter(|point| is_tip(point) && self.is_false(index, point, real, &is_real))
        };
        self.eyes.iter().enumerate().map(false_in).collect()
    }

    fn is_false(&self, eye: usize, point: Point, real: PointSet, is_real: &[bool]) -> bool {
        let rest = self.eyes[eye] - PointSet::of(point);
        let walls_touching = |points: PointSet| -> Vec<usize> {
            let border = points.adjacent();
            self.walls_of_eye[eye]
                .iter()
                .copied()
                .filter(|&wall| self.walls[wall].meets(border))
                .collect()
        };
        let sides = walls_touching(PointSet::of(point));
        let walls_of_rest = walls_touching(rest);

        let depends_on_point = |&start: &usize| {
            let mut wall_seen = vec![false; self.walls.len()];
            let mut eye_seen = vec![false; self.eyes.len()];
            let mut pending = vec![start];
            while let Some(wall) = pending.pop() {
                if std::mem::replace(&mut wall_seen[wall], true) {
                    continue;
                }
                for &next in &self.eyes_of_wall[wall] {
                    if eye_seen[next] || (next == eye && !walls_of_rest.contains(&wall)) {
                        continue;
                    }
                    if is_real[next] && (next != eye || rest.meets(real)) {
                        return false;
                    }
                    eye_seen[next] = true;
                    pending.extend(if next == eye {
                        &walls_of_rest
                    } else {
                        &self.walls_of_eye[next]
                    });
                }
            }
            !(sides.iter().all(|&wall| wall_seen[wall]) && (rest.is_empty() || eye_seen[eye]))
        };
        sides.iter().any(depends_on_point)
    }
}
