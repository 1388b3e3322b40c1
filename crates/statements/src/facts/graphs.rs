//! Facts about graphs. The rules of the section "graphs" put them into a few capital words.

use itertools::Itertools;

use super::matcher::{Matcher, Phrase};
use crate::math::Math;
use crate::mention::SentenceRole;
use crate::model::BlockIndex;
use crate::names::resolve_count;
use crate::pattern::regex;

/// The blocks of edges that a sentence is about: those introduced last, or else the first.
fn edges(matcher: &Matcher) -> Vec<BlockIndex> {
    let model = matcher.model();
    let recent = matcher.recorder.scope.recent.clone();
    let mut blocks = recent
        .chain(model.ids())
        .map(|id| model.variables[id].block)
        .unique()
        .filter(|block| model.vertices(*block).is_some())
        .collect_vec();
    let several = regex!(r"\bgraphs\b|@\d+ (?:, )?and @\d+ are (?:simple|connected)");
    if !several.is_match(&matcher.sentence.template) {
        blocks.truncate(1);
    }
    blocks
}

/// Whether a fact that would go to `block` may be meant for other edges. A guarantee at the end
/// is often of the first graph, and a tree needs no constraint against loops or repeated edges.
fn may_mean_other(matcher: &Matcher, block: BlockIndex, property: &str) -> bool {
    let model = matcher.model();
    let is_graph = |id: &BlockIndex| model.vertices(*id).is_some() && !model.blocks[*id].graph.tree;
    let Some(first_graph) = (0..model.blocks.len()).find(is_graph) else {
        return false;
    };
    if !model.blocks[block].graph.tree {
        return block != first_graph;
    }
    matches!(property, "LOOPS" | "MULTI")
        && matcher.role == SentenceRole::Constraint
        && !matcher.sentence.template.contains("tree")
}

pub fn read(matcher: &mut Matcher) {
    let model = matcher.model();
    let has_tree = model.blocks.iter().any(|block| block.graph.tree)
        || model.variables.iter().any(|variable| variable.acyclic);
    let blocks = edges(matcher);
    if !has_tree && blocks.is_empty() {
        return;
    }
    matcher.apply("graphs");
    // To mention the tree is no fact, and excuses no other word.
    matcher.rewrite(regex!(r"\btrees?\b"), |_, _| {
        has_tree.then(|| "graph".to_owned())
    });
    let property = regex!(r"TREE|CONNECTED|LOOPS|MULTI|ACYCLIC|REACH (\S+) (\S+)");
    matcher.read(property, |matcher, phrase| {
        if phrase.group(0) == "TREE" {
            return has_tree.then_some(());
        }
        if matches!(blocks[..], [only] if may_mean_other(matcher, only, phrase.group(0))) {
            return None;
        }
        for block in &blocks {
            record(matcher, *block, phrase)?;
        }
        matcher.is_about_things = true;
        Some(())
    });
    if matcher.has_fact {
        matcher.is_about_things = true;
        matcher.apply("said of graphs");
    }
}

fn record(matcher: &mut Matcher, block: BlockIndex, phrase: &Phrase) -> Option<()> {
    let denial = regex!(r"\b(?:no|not|without|neither|nor|never|none)\b");
    let is_denied = denial.is_match(phrase.before);
    let is_opposite = regex!(r"\b(?:not|no)(?: \w+){0,3} $").is_match(phrase.before);
    let vertex = |group: usize| {
        let Some(vertex) = matcher.sentence.term(phrase.group(group)) else {
            return Some(Math::name("all"));
        };
        resolve_count(matcher.model(), &vertex).filter(|_| matcher.role != SentenceRole::Story)
    };
    let reach = vertex(1).zip(vertex(2));
    let graph = &mut matcher.recorder.model.blocks[block].graph;
    match phrase.group(0) {
        "LOOPS" => graph.no_loops |= is_denied,
        "MULTI" => graph.no_repeats |= is_denied,
        _ if is_opposite => return None,
        _ if graph.tree => {}
        "ACYCLIC" if graph.directed => graph.acyclic = true,
        "ACYCLIC" => return None,
        "CONNECTED" => graph.connected = true,
        _ if !graph.directed && !phrase.group(2).starts_with('@') => graph.connected = true,
        _ => graph.reach = Some(reach?),
    }
    Some(())
}
