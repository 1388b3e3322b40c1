//! Components and distances in a graph that is a list of edges. An edge is its two ends, and
//! perhaps its length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::list::List;
use crate::description::model::{MAX_VALUES, Undefined};
use crate::description::walk::Components;
use crate::description::walk::graph::Successors;

const NO_VERTEX: Undefined = Undefined::Because("a vertex here is outside its graph");
const UNREACHED: i64 = -1;

/// The edges, with vertices from 0.
pub struct EdgeList {
    first: i64,
    vertices: usize,
    ends: Vec<[u32; 2]>,
    lengths: Vec<i64>,
}

impl EdgeList {
    pub fn new(edges: &List, first: i64, last: i64) -> Result<EdgeList, Undefined> {
        let vertices = usize::try_from(last.saturating_sub(first).saturating_add(1)).unwrap_or(0);
        if vertices > MAX_VALUES {
            return Err(Undefined::TooMuchWork);
        }
        let mut graph = EdgeList {
            first,
            vertices,
            ends: Vec::new(),
            lengths: Vec::new(),
        };
        for edge in &edges.lists {
            let [from, to, rest @ ..] = &edge.numbers[..] else {
                return Err(Undefined::Because("an edge here does not have two ends"));
            };
            graph.ends.push([graph.vertex(*from)?, graph.vertex(*to)?]);
            graph.lengths.push(rest.first().copied().unwrap_or(1));
        }
        Ok(graph)
    }

    fn vertex(&self, name: i64) -> Result<u32, Undefined> {
        let number = u32::try_from(name.saturating_sub(self.first)).ok();
        number
            .filter(|&number| (number as usize) < self.vertices)
            .ok_or(NO_VERTEX)
    }

    /// For each vertex the number of its component. Those count from 1, in order of appearance.
    pub fn components(&self) -> List {
        let mut components = Components::new(self.vertices);
        for &[a, b] in &self.ends {
            components.join_by_size(a, b);
        }
        let mut numbers = vec![0; self.vertices];
        let mut count = 0;
        let numbered = (0..self.vertices as u32).map(|vertex| {
            let number = &mut numbers[components.root(vertex) as usize];
            if *number == 0 {
                count += 1;
                *number = count;
            }
            *number
        });
        List::from_iter(numbered).starting_at(self.first)
    }

    /// For each vertex the edges that leave it, by their numbers.
    fn leaving(&self, is_directed: bool) -> Successors {
        let numbered = self.ends.iter().zip(0..);
        let backwards = numbered.clone().filter(|_| !is_directed);
        let forwards = numbered.map(|(ends, edge)| [ends[0], edge]);
        let backwards = backwards.map(|(ends, edge)| [ends[1], edge]);
        Successors::new(self.vertices, forwards.chain(backwards))
    }

    fn other_end(&self, edge: u32, end: u32) -> u32 {
        let [a, b] = self.ends[edge as usize];
        if a == end { b } else { a }
    }

    /// Dijkstra's algorithm.
    pub fn distances(&self, start: i64, is_directed: bool) -> Result<List, Undefined> {
        if self.lengths.iter().any(|&length| length < 0) {
            return Err(Undefined::Because("an edge here has a negative length"));
        }
        let leaving = self.leaving(is_directed);
        let mut distances = vec![UNREACHED; self.vertices];
        let mut nearest = BinaryHeap::from([Reverse((0i64, self.vertex(start)?))]);
        while let Some(Reverse((distance, vertex))) = nearest.pop() {
            if distances[vertex as usize] != UNREACHED {
                continue;
            }
            distances[vertex as usize] = distance;
            for &edge in leaving.of(vertex) {
                let further = distance.checked_add(self.lengths[edge as usize]);
                let further = further.ok_or(Undefined::TOO_WIDE)?;
                nearest.push(Reverse((further, self.other_end(edge, vertex))));
            }
        }
        Ok(List::from_iter(distances).starting_at(self.first))
    }
}

/// Gives the distance between any two vertices in logarithmic time, by skew-binary jump pointers.
#[derive(Clone)]
pub struct RootedForest(Vec<TreeVertex>);

#[derive(Clone, Copy)]
struct TreeVertex {
    parent: usize,
    /// An ancestor, whose depth depends only on this vertex's depth.
    jump: usize,
    depth: u32,
    from_root: i128,
}

impl RootedForest {
    pub fn new(edges: &List) -> Result<RootedForest, Undefined> {
        let ends = edges
            .lists
            .iter()
            .flat_map(|edge| edge.numbers.iter().take(2));
        let graph = EdgeList::new(edges, 0, ends.copied().max().unwrap_or(0))?;
        let leaving = graph.leaving(false);
        let root = |vertex| TreeVertex {
            parent: vertex,
            jump: vertex,
            depth: 0,
            from_root: 0,
        };
        let mut tree: Vec<TreeVertex> = (0..graph.vertices).map(root).collect();
        let mut seen = vec![false; graph.vertices];
        for start in 0..graph.vertices {
            let is_new = !std::mem::replace(&mut seen[start], true);
            let mut pending = Vec::from_iter(is_new.then_some((start, None)));
            while let Some((parent, way_up)) = pending.pop() {
                let above = tree[parent];
                let once = tree[above.jump];
                let are_equal = above.depth - once.depth == once.depth - tree[once.jump].depth;
                for &edge in leaving.of(parent as u32) {
                    let child = graph.other_end(edge, parent as u32) as usize;
                    if Some(edge) == way_up {
                        continue;
                    } else if std::mem::replace(&mut seen[child], true) {
                        return Err(Undefined::Because(
                            "`distance` is for a graph with no cycle",
                        ));
                    }
                    tree[child] = TreeVertex {
                        parent,
                        jump: if are_equal { once.jump } else { parent },
                        depth: above.depth + 1,
                        from_root: above.from_root + i128::from(graph.lengths[edge as usize]),
                    };
                    pending.push((child, Some(edge)));
                }
            }
        }
        Ok(RootedForest(tree))
    }

    pub fn distance(&self, from: i64, to: i64) -> i128 {
        let tree = &self.0;
        let vertex = |name: i64| usize::try_from(name).ok().filter(|&at| at < tree.len());
        let Some((mut a, mut b)) = vertex(from).zip(vertex(to)) else {
            return if from == to { 0 } else { UNREACHED.into() };
        };
        let both = tree[a].from_root + tree[b].from_root;
        if tree[a].depth < tree[b].depth {
            std::mem::swap(&mut a, &mut b);
        }
        while tree[a].depth > tree[b].depth {
            let is_too_far = tree[tree[a].jump].depth < tree[b].depth;
            a = if is_too_far {
                tree[a].parent
            } else {
                tree[a].jump
            };
        }
        while a != b {
            if tree[a].depth == 0 {
                return UNREACHED.into();
            } else if tree[a].jump == tree[b].jump {
                (a, b) = (tree[a].parent, tree[b].parent);
            } else {
                (a, b) = (tree[a].jump, tree[b].jump);
            }
        }
        both - 2 * tree[a].from_root
    }
}
