//! Writes a block of edges as a tree or a graph.

use itertools::Itertools;

use super::writer::Writer;
use crate::math::{Math, MathOp, VarId};
use crate::model::{BlockIndex, GraphFacts};

fn unequal(one: VarId, other: VarId) -> [Math; 2] {
    [(one, other), (other, one)]
        .map(|(one, other)| Math::Value(one).with(MathOp::Unequal, Math::Value(other)))
}

fn pair(from: VarId, to: VarId) -> Math {
    Math::Tuple(vec![Math::Value(from), Math::Value(to)])
}

impl Writer<'_> {
    /// What is known of a block's graph, if that takes more than a `repeat` to say.
    fn traits(&self, block: BlockIndex) -> Option<(GraphFacts, VarId, VarId)> {
        let (from, to) = self
            .model
            .ends(block)
            .filter(|_| self.model.vertices(block).is_some() && !self.is_indexed(block))?;
        let mut graph = self.model.blocks[block].graph.clone();
        if graph.is_bare() {
            return None;
        }
        let end = &self.model.variables[to];
        let is_ordered = end.lower.contains(&Math::Value(from).plus(1))
            || end.upper.contains(&Math::Value(from).plus(-1));
        graph.no_loops |= graph.tree
            || graph.acyclic
            || is_ordered
            || unequal(from, to)
                .iter()
                .any(|unequal| end.conditions.contains(unequal));
        graph.no_repeats |= graph.tree
            || (is_ordered || graph.directed) && end.distinct_with.contains(&pair(from, to));
        Some((graph, from, to))
    }

    pub(super) fn graph_implies(&self, id: VarId, condition: &Math) -> bool {
        self.traits(self.model.variables[id].block)
            .is_some_and(|(_, from, to)| unequal(from, to).contains(condition))
    }

    pub(super) fn graph_implies_distinct(&self, id: VarId, tuple: &Math) -> bool {
        self.traits(self.model.variables[id].block)
            .is_some_and(|(graph, from, to)| graph.no_repeats && *tuple == pair(from, to))
    }

    /// The line that opens the block, or that is all of it if the edges need no spelling out.
    pub(super) fn graph(&self, block: BlockIndex) -> Option<String> {
        let (graph, from, to) = self.traits(block)?;
        let vertices = self.model.vertices(block)?;
        let terms = self.terms(None);
        let range = format!(
            "{}..{}",
            terms.show(&vertices.first),
            terms.show(&vertices.last)
        );
        let size = if vertices.first == Math::Number(1) {
            terms.show(&vertices.last)
        } else {
            range.clone()
        };
        let words = [
            (graph.directed, " directed"),
            (graph.connected, " connected"),
            (graph.acyclic, " acyclic"),
            (!graph.no_loops, " loops"),
            (!graph.no_repeats, " multi"),
        ];
        let header = if graph.tree {
            format!("tree({size})")
        } else {
            let edges = self.count(self.model.blocks[block].count.as_ref()?, None);
            let reach = graph.reach.iter().map(|(from, to)| {
                format!(" reaching {} from {}", terms.show(to), terms.show(from))
            });
            let words = words
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, word)| (*word).to_owned());
            format!("graph({size}, {edges}){}", words.chain(reach).join(""))
        };
        let columns = self
            .model
            .ids()
            .filter(|id| self.model.variables[*id].block == block)
            .collect_vec();
        let is_plain = |id: &VarId| {
            let variable = &self.model.variables[*id];
            let is_used = self
                .model
                .caps
                .iter()
                .any(|(term, _)| term.variables().contains(id))
                || self.is_picked(*id);
            self.conditions(*id).is_empty()
                && variable.guessed.is_empty()
                && variable.requirements.is_empty()
                && !is_used
        };
        let is_usual =
            columns.iter().all(is_plain) && [from, to].iter().all(|end| self.domain(*end) == range);
        let is_weight = |id: VarId| {
            let variable = &self.model.variables[id];
            let is_free = variable
                .lower
                .iter()
                .chain(&variable.upper)
                .flat_map(Math::variables)
                .all(|other| other < from);
            is_free
                && variable.count.is_none()
                && variable.choices.is_empty()
                && variable.kind == crate::model::VariableKind::Integer
        };
        Some(match columns[..] {
            [_, _] if is_usual => header,
            [_, _, weight] if is_usual && is_weight(weight) => {
                format!("{header} weights {}", self.domain(weight))
            }
            _ => header + ":",
        })
    }
}
