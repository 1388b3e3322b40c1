//! Edge lists: which are allowed, and how to complete one.

use std::collections::HashSet;

use super::syntax::GraphTraits;
use super::table::Table;

#[derive(Clone, Debug)]
pub struct Graph {
    /// Numbered from 1.
    pub vertices: usize,
    pub traits: GraphTraits,
}

/// Union-find over the vertices.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Components((0..=vertices).collect())
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Puts `from`'s component under `to`'s root. Returns whether they were apart.
    pub fn join(&mut self, from: usize, to: usize) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.0[from] = to;
        from != to
    }
}

/// Tells whether an edge may join those before it.
pub struct EdgeSet {
    traits: GraphTraits,
    seen: HashSet<(i64, i64)>,
}

impl EdgeSet {
    pub fn new(traits: GraphTraits) -> Self {
        let seen = HashSet::new();
        EdgeSet { traits, seen }
    }

    pub fn add(&mut self, from: i64, to: i64) -> bool {
        let either_way = (from.min(to), from.max(to));
        let key = if self.traits.directed {
            (from, to)
        } else {
            either_way
        };
        (from != to || self.traits.loops) && (self.traits.multi || self.seen.insert(key))
    }
}

impl Graph {
    /// Fails if there is no such graph.
    pub fn new(vertices: usize, edges: usize, traits: GraphTraits) -> Result<Graph, String> {
        let graph = Graph { vertices, traits };
        let fewest = if traits.connected {
            vertices.saturating_sub(1)
        } else {
            0
        };
        let unlimited = traits.multi && graph.distinct_edges() > 0;
        if edges < fewest || edges > graph.distinct_edges() && !unlimited {
            return Err(format!(
                "no such graph has {vertices} vertices and {edges} edges"
            ));
        }
        Ok(graph)
    }

    /// How many different edges one graph can have.
    pub fn distinct_edges(&self) -> usize {
        let pairs = self.vertices * self.vertices.saturating_sub(1) / 2;
        let both_ways = self.traits.directed && !self.traits.acyclic;
        pairs * (1 + usize::from(both_ways)) + self.vertices * usize::from(self.traits.loops)
    }

    pub fn admit(&self, edges: &Table) -> Result<(), String> {
        let mut set = EdgeSet::new(self.traits);
        let mut components = Components::new(self.vertices);
        let mut apart = self.vertices;
        for (number, edge) in (1..).zip(edges.rows()) {
            let (from, to) = (edge[0], edge[1]);
            if !set.add(from, to) {
                let fault = if from == to && !self.traits.loops {
                    "is a loop"
                } else {
                    "repeats"
                };
                return Err(format!("edge {number} ({from} {to}) {fault}"));
            }
            apart -= usize::from(components.join(from as usize, to as usize));
        }
        if self.traits.connected && apart > 1 {
            return Err(format!("it must be connected, and has {apart} components"));
        } else if self.traits.acyclic && self.has_cycle(edges) {
            return Err("it must be acyclic, and has a cycle".to_owned());
        }
        Ok(())
    }

    fn has_cycle(&self, edges: &Table) -> bool {
        let mut successors = vec![Vec::new(); self.vertices + 1];
        let mut waiting_for = vec![0usize; self.vertices + 1];
        for edge in edges.rows() {
            successors[edge[0] as usize].push(edge[1] as usize);
            waiting_for[edge[1] as usize] += 1;
        }
        let mut free: Vec<usize> = (1..=self.vertices)
            .filter(|&v| waiting_for[v] == 0)
            .collect();
        while let Some(vertex) = free.pop() {
            for &next in &successors[vertex] {
                waiting_for[next] -= 1;
                free.extend((waiting_for[next] == 0).then_some(next));
            }
        }
        waiting_for.iter().any(|&count| count > 0)
    }
}
