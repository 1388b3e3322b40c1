//! The edges so far of one graph: which may come next, and whether the whole is what it must be.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use itertools::Itertools;

use super::forest::Forest;
use super::keys::are_distinct;
use super::source::ClashCheck;
use crate::description::model::{Graph, MAX_VALUES, Traits};

/// Union-find over vertices from 0. Each holds its parent, or a root minus its size.
#[derive(Default)]
pub struct Components(Vec<i32>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Components(vec![-1; vertices])
    }

    #[inline]
    pub fn root(&mut self, mut vertex: u32) -> u32 {
        while let Ok(parent) = u32::try_from(self.0[vertex as usize]) {
            let Ok(grandparent) = u32::try_from(self.0[parent as usize]) else {
                return parent;
            };
            self.0[vertex as usize] = grandparent as i32;
            vertex = grandparent;
        }
        vertex
    }

    /// Puts `from`'s component under `to`'s root. Returns whether they were apart.
    #[inline]
    pub fn join(&mut self, from: u32, to: u32) -> bool {
        let from = self.root(from) as usize;
        let to = self.root(to) as usize;
        if from != to {
            self.0[to] += std::mem::replace(&mut self.0[from], to as i32);
        }
        from != to
    }

    #[inline]
    pub fn join_by_size(&mut self, a: u32, b: u32) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        if self.0[a as usize] < self.0[b as usize] {
            self.join(b, a)
        } else {
            self.join(a, b)
        }
    }
}

/// How many different edges one graph can have.
pub fn edge_capacity(vertices: usize, traits: Traits) -> usize {
    let pairs = vertices.saturating_mul(vertices.saturating_sub(1)) / 2;
    let both_ways = traits.directed && !traits.acyclic;
    (pairs * (1 + usize::from(both_ways))).saturating_add(vertices * usize::from(traits.loops))
}

impl Traits {
    /// Whether its components are followed.
    fn is_joined(self) -> bool {
        self.connected || self.parents
    }

    /// Whether repeated edges are looked for. In a tree they show as cycles.
    fn is_simple(self) -> bool {
        !(self.multi || self.tree || self.parents)
    }
}

#[derive(Default)]
pub struct Edges {
    pub first: i64,
    pub vertices: usize,
    traits: Traits,
    edges_left: usize,
    component_count: usize,
    components: Components,
    seen: HashSet<[u32; 2]>,
    /// Kept only for what is checked at the end.
    list: Option<Vec<[u32; 2]>>,
    /// Whether repeats and cycles are only looked for at the end.
    pub is_deferred: bool,
    pub forest: Forest,
}

impl Edges {
    /// Fails if there is no such graph.
    pub fn new(
        graph: &Graph,
        vertices: RangeInclusive<i64>,
        edges: usize,
        check: ClashCheck,
    ) -> Result<Edges, String> {
        let (first, last) = vertices.into_inner();
        let is_deferred = check == ClashCheck::AtEnd;
        let traits = graph.traits;
        let is_listed = traits.acyclic || graph.reach.is_some();
        let is_joined = traits.is_joined();
        let most = if is_listed || is_joined {
            MAX_VALUES
        } else {
            u32::MAX as usize
        };
        let count = i128::from(last) - i128::from(first) + 1;
        let vertices = usize::try_from(count).ok().filter(|&count| count <= most);
        let vertices =
            vertices.ok_or_else(|| format!("a count of {count} is not from 0 to {most}"))?;
        let spans_all = traits.connected || matches!(graph.reach, Some((_, None)));
        let capacity = edge_capacity(vertices, traits);
        let is_unlimited = traits.parents || traits.multi && capacity > 0;
        if spans_all && edges + 1 < vertices || edges > capacity && !is_unlimited {
            return Err(format!(
                "no such graph has {vertices} vertices and {edges} edges"
            ));
        }
        let mut seen = HashSet::default();
        if traits.is_simple() && !is_deferred {
            seen.reserve(edges);
        }
        Ok(Edges {
            first,
            vertices,
            traits,
            edges_left: edges,
            component_count: vertices,
            components: Components::new(if is_joined { vertices } else { 0 }),
            seen,
            list: (is_listed || is_deferred).then(Vec::new),
            is_deferred,
            forest: Forest::default(),
        })
    }

    /// For a tree whose edges are later taken out and put in.
    pub fn with_forest(mut self) -> Edges {
        self.forest = Forest::new(self.vertices);
        self
    }

    /// The ends counted from 0, if both are vertices.
    #[inline]
    pub fn numbered(&self, ends: [i64; 2]) -> Option<[u32; 2]> {
        let number = |end: i64| {
            end.checked_sub(self.first)?
                .try_into()
                .ok()
                .filter(|&at: &u32| (at as usize) < self.vertices)
        };
        Some([number(ends[0])?, number(ends[1])?])
    }

    fn key(&self, [a, b]: [u32; 2]) -> [u32; 2] {
        if self.traits.directed {
            [a, b]
        } else {
            [a.min(b), a.max(b)]
        }
    }

    /// What is wrong with this as the next edge.
    #[inline]
    pub fn fault(&mut self, ends: [i64; 2]) -> Option<&'static str> {
        let Some([a, b]) = self.numbered(ends) else {
            return (!self.traits.parents).then_some("has an end that is not a vertex");
        };
        let must_join =
            self.traits.parents || self.traits.connected && self.edges_left < self.component_count;
        if a == b && !self.traits.loops {
            Some("is a loop")
        } else if self.is_deferred {
            None
        } else if !self.seen.is_empty() && self.seen.contains(&self.key([a, b])) {
            Some("repeats")
        } else if must_join && self.components.root(a) == self.components.root(b) {
            Some(if self.traits.tree || self.traits.parents {
                "closes a cycle"
            } else {
                "closes a cycle, which leaves too few edges to connect the graph"
            })
        } else {
            None
        }
    }

    #[inline]
    pub fn add(&mut self, ends: [i64; 2]) {
        self.edges_left = self.edges_left.saturating_sub(1);
        let Some([a, b]) = self.numbered(ends) else {
            return;
        };
        if let Some(list) = &mut self.list {
            list.push([a, b]);
        }
        if self.is_deferred {
            return;
        }
        if self.traits.is_joined() {
            self.component_count -= usize::from(self.components.join_by_size(a, b));
        }
        if self.traits.is_simple() {
            self.seen.insert(self.key([a, b]));
        }
    }

    /// What `fault` would have seen of these, had it not been deferred.
    fn are_valid(&mut self, list: &[[u32; 2]]) -> bool {
        let packed =
            |&edge: &[u32; 2]| u64::from(self.key(edge)[0]) << 32 | u64::from(self.key(edge)[1]);
        let has_no_duplicates = !self.traits.is_simple()
            || are_distinct(&mut list.iter().map(packed).collect::<Vec<_>>());
        let mut joins = || {
            list.iter()
                .filter(|&&[a, b]| self.components.join_by_size(a, b))
                .count()
        };
        if !has_no_duplicates {
            false
        } else if self.traits.parents {
            joins() == list.len()
        } else {
            !self.traits.connected || joins() + 1 >= self.vertices
        }
    }

    /// Checks what only the whole can show, and lets the edges go.
    pub fn finish(&mut self, reach: Option<(i64, Option<i64>)>) -> Result<(), String> {
        let list = self.list.take().unwrap_or_default();
        let is_valid = !self.is_deferred || self.are_valid(&list);
        (self.seen, self.components) = Default::default();
        if !is_valid {
            return Err("its edges repeat, close a cycle or leave it unconnected".to_owned());
        } else if !self.traits.acyclic && reach.is_none() {
            return Ok(());
        }
        let successors = Successors::of_edges(self.vertices, &list, self.traits);
        if self.traits.acyclic && successors.have_cycle() {
            return Err("it must be acyclic, and has a cycle".to_owned());
        }
        let Some((start, end)) = reach else {
            return Ok(());
        };
        let [from, to] = self
            .numbered([start, end.unwrap_or(start)])
            .ok_or("a path must start and end at a vertex")?;
        let name = |vertex: usize| self.first + vertex as i64;
        let reached = successors.reached_from(from);
        let is_wanted = |vertex: &usize| end.is_none() || *vertex == to as usize;
        if let Some(lost) = reached.iter().positions(|&it| !it).find(is_wanted) {
            return Err(format!("no path leads from {start} to {}", name(lost)));
        }
        if self.traits.strong {
            let reversed = list.iter().map(|&[a, b]| [b, a]).collect_vec();
            let backwards = Successors::of_edges(self.vertices, &reversed, self.traits);
            if let Some(lost) = backwards.reached_from(from).iter().position(|&it| !it) {
                return Err(format!("no path leads from {} to {start}", name(lost)));
            }
        }
        Ok(())
    }
}

/// For each vertex, the second numbers of the pairs that start with it.
pub struct Successors {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Successors {
    fn of_edges(vertices: usize, edges: &[[u32; 2]], traits: Traits) -> Successors {
        let backwards = edges
            .iter()
            .filter(|_| !traits.directed)
            .map(|&[a, b]| [b, a]);
        Successors::new(vertices, edges.iter().copied().chain(backwards))
    }

    pub fn new(vertices: usize, arcs: impl Iterator<Item = [u32; 2]> + Clone) -> Successors {
        let mut starts = vec![0; vertices + 1];
        for [from, _] in arcs.clone() {
            starts[from as usize] += 1;
        }
        for vertex in 1..=vertices {
            starts[vertex] += starts[vertex - 1];
        }
        let mut targets = vec![0; starts[vertices] as usize];
        for [from, to] in arcs {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Successors { starts, targets }
    }

    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.targets
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    fn have_cycle(&self) -> bool {
        let mut waiting_for = vec![0u32; self.starts.len() - 1];
        for &target in self.targets.iter() {
            waiting_for[target as usize] += 1;
        }
        let mut free: Vec<u32> = (0..)
            .zip(&waiting_for)
            .filter(|vertex| *vertex.1 == 0)
            .map(|vertex| vertex.0)
            .collect();
        while let Some(vertex) = free.pop() {
            for &next in self.of(vertex) {
                waiting_for[next as usize] -= 1;
                if waiting_for[next as usize] == 0 {
                    free.push(next);
                }
            }
        }
        waiting_for.iter().any(|&count| count > 0)
    }

    fn reached_from(&self, start: u32) -> Vec<bool> {
        let mut reached = vec![false; self.starts.len() - 1];
        let mut pending = vec![start];
        while let Some(vertex) = pending.pop() {
            if !std::mem::replace(&mut reached[vertex as usize], true) {
                pending.extend(self.of(vertex));
            }
        }
        reached
    }
}
