//! Finds the trees of an input, which a statement often names only in its story.

use itertools::Itertools;

use crate::math::Math;
use crate::model::{IndexRange, Model};
use crate::pattern::regex;

/// Marks each block of n-1 edges, and each array of n-1 parents, that is a tree in all samples.
pub fn detect_trees(model: &mut Model, statement: &str) {
    if !regex!(r"(?i-u)\btrees?\b|connect|reach|any other|木").is_match(statement) {
        return;
    }
    for block in 0..model.blocks.len() {
        let (Some((from, to)), Some(n)) = (
            model.ends(block),
            model.blocks[block].count.as_ref().and_then(one_less_than),
        ) else {
            continue;
        };
        let mut edges = model.variables[from]
            .seen
            .columns
            .iter()
            .zip(&model.variables[to].seen.columns);
        let first = model.variables[from]
            .seen
            .first_index()
            .min(model.variables[to].seen.first_index());
        if edges.all(|(from, to)| is_tree(numbers(from).zip(numbers(to)).collect(), first)) {
            model.blocks[block].graph.tree = true;
            for end in [from, to] {
                model.variables[end].lower.push(Math::Number(first));
                model.variables[end].upper.push(n.plus(first - 1));
            }
        }
    }
    let has_parents = regex!(r"(?i-u)parent|ancestor|\btree\b|any other").is_match(statement)
        && !model.blocks.iter().any(|block| block.graph.tree);
    for id in model
        .ids()
        .filter(|id| has_parents && model.column(*id).and_then(one_less_than).is_some())
        .collect_vec()
    {
        let first = model.variables[id].seen.first_index();
        let columns = &model.variables[id].seen.columns;
        if columns
            .iter()
            .all(|parents| is_tree(numbers(parents).zip(first + 1..).collect(), first))
        {
            model.variables[id].acyclic = true;
            return;
        }
    }
}

/// The n of a count that is n-1.
fn one_less_than(count: &IndexRange) -> Option<Math> {
    match count.size().split_offset() {
        (Some(n), -1) => Some(n.clone()),
        _ => None,
    }
}

fn numbers(column: &[String]) -> impl Iterator<Item = i128> {
    column.iter().map(|value| value.parse().unwrap_or(-1))
}

fn is_tree(edges: Vec<(i128, i128)>, first: i128) -> bool {
    let mut leaders = (0..=edges.len()).collect_vec();
    let leader = |leaders: &mut Vec<usize>, vertex: i128| {
        let mut at = usize::try_from(vertex.checked_sub(first)?)
            .ok()
            .filter(|at| *at < leaders.len())?;
        while leaders[at] != at {
            leaders[at] = leaders[leaders[at]];
            at = leaders[at];
        }
        Some(at)
    };
    edges.into_iter().all(|(from, to)| {
        let joined = leader(&mut leaders, from)
            .zip(leader(&mut leaders, to))
            .filter(|(from, to)| from != to);
        joined.map(|(from, to)| leaders[from] = to).is_some()
    })
}
