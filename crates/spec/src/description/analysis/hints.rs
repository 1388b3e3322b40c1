//! Carries each condition back through its block, to the last value that can still meet it.
//!
//! There it becomes a hint. What it needs of earlier values, such as `a <= 98` for
//! `a + b + c <= 100`, goes further back. Hints only guide a source: the rules stay where they are.

use itertools::Itertools;

use super::advice::{implied, isolated};
use super::goals::{self, cells};
use crate::description::model::*;

/// A larger condition is dropped, so that substituting cannot blow up.
const MAX_NODES: usize = 200;
const MAX_PENDING: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Strength {
    /// It is a rule of the description.
    Exact,
    /// It is a rule on the very item, which is checked anyway.
    Own,
    Advisory,
}

struct Needs<'a> {
    grammar: &'a mut Grammar,
    pending: Vec<(Expr, Strength)>,
}

pub fn add(grammar: &mut Grammar, block: BlockId) {
    let body = std::mem::take(&mut grammar.blocks[block].body);
    let mut needs = Needs {
        grammar,
        pending: Vec::new(),
    };
    for statement in body.iter().rev() {
        needs.pass(statement);
    }
    grammar.blocks[block].body = body;
}

impl Needs<'_> {
    fn want(&mut self, condition: Expr, strength: Strength) {
        let is_certain = self.grammar.interval(&condition).low > 0;
        if !is_certain
            && self.pending.len() < MAX_PENDING
            && condition.nodes().nth(MAX_NODES).is_none()
        {
            self.pending.push((condition, strength));
        }
    }

    fn at_most(&mut self, lesser: impl Into<Expr>, greater: impl Into<Expr>) {
        self.want(lesser.into().with(Op::Le, greater), Strength::Advisory);
    }

    fn pass(&mut self, statement: &Statement) {
        match statement {
            Statement::Require(SpecRule {
                requirement: Requirement::Holds(condition),
                ..
            }) => self.want(condition.clone(), Strength::Exact),
            Statement::Cap(cap) => self.at_most(
                self.grammar.caps[*cap].term.clone(),
                Expr::Room(Room::Cap(*cap)),
            ),
            Statement::Let(slot, value, _) => {
                for (condition, strength) in std::mem::take(&mut self.pending) {
                    self.want(condition.substituting(*slot, value), strength);
                }
            }
            Statement::Item(slot) => self.pass_item(*slot),
            Statement::Block(block) => self.pass_block(*block),
            _ => self
                .pending
                .retain(|(condition, _)| !self.grammar.changes(statement, condition)),
        }
    }

    fn pass_item(&mut self, slot: Slot) {
        let item = &self.grammar.items[slot];
        let bounds = item.bounds().cloned();
        let own_groups = item.groups.clone();
        let own = item.conditions().map(|it| (it.clone(), Strength::Own));
        let all = std::mem::take(&mut self.pending)
            .into_iter()
            .chain(own)
            .collect_vec();
        for (condition, strength) in all {
            let reads_column = condition.groups().any(|group| own_groups.contains(&group));
            if !reads_column && !condition.mentions(slot) {
                self.want(
                    condition,
                    if strength == Strength::Own {
                        Strength::Advisory
                    } else {
                        strength
                    },
                );
                continue;
            }
            let simple = isolated(self.grammar, &condition, slot).filter(|_| !reads_column);
            let general = || {
                (strength != Strength::Own)
                    .then(|| Advice::Holds(condition.clone()))
                    .into_iter()
                    .collect()
            };
            let is_exact = strength != Strength::Advisory;
            let hints = simple
                .unwrap_or_else(general)
                .into_iter()
                .map(|advice| DrawHint { advice, is_exact });
            self.grammar.items[slot].hints.extend(hints);
            if let Some(bounds) = &bounds
                && !reads_column
            {
                for needed in implied(self.grammar, &condition, slot, bounds) {
                    self.want(needed, Strength::Advisory);
                }
            }
        }
        if let Some(Bounds { low, high }) = bounds {
            self.at_most(low, high);
        }
    }

    fn pass_block(&mut self, block: BlockId) {
        for (condition, strength) in std::mem::take(&mut self.pending) {
            let grammar = &*self.grammar;
            let is_own = |group: &GroupId| grammar.groups[*group].scope == Some(block);
            let condition = condition.replacing(&mut |node| match node {
                Expr::Measure(Measure::Len, group) if is_own(group) => cells(grammar, *group),
                _ => None,
            });
            let own_group = condition.groups().find(is_own);
            match own_group {
                None if grammar.varies_in(&condition, block) => {}
                None => self.want(condition, strength),
                Some(group) => self.aim_at(block, group, condition),
            }
        }
        if self.grammar.blocks[block].is_loop() {
            self.make_room_for(block);
        }
    }

    fn aim_at(&mut self, block: BlockId, group: GroupId, condition: Expr) {
        if let Some(earlier) = goals::add(self.grammar, block, group, &condition) {
            for needed in earlier {
                self.want(needed, Strength::Advisory);
            }
        } else if let &[feeder] = &self.grammar.groups[group].fed_by[..]
            && condition
                .nodes()
                .any(|node| matches!(node, Expr::Element(..)))
        {
            // It has no value before the element that it names, which can then meet it.
            let advice = Advice::Holds(condition);
            let is_exact = false;
            self.grammar.items[feeder]
                .hints
                .push(DrawHint { advice, is_exact });
        }
    }

    /// What a loop needs of its count.
    fn make_room_for(&mut self, block: BlockId) {
        let grammar = &*self.grammar;
        let count = &grammar.blocks[block].count;
        let mut limits = vec![(0.into(), count.clone())];
        for graph in grammar
            .graphs
            .iter()
            .filter(|graph| graph.block == block && !graph.traits.parents && !graph.traits.tree)
        {
            let spans_all = graph.traits.connected || matches!(graph.reach, Some((_, None)));
            if spans_all {
                limits.push((graph.vertices.size().with(Op::Sub, 1), count.clone()));
            }
            // One vertex needs no edge, and is rare enough for advice to pass over.
            if graph.traits.strong && graph.traits.directed {
                limits.push((graph.vertices.size(), count.clone()));
            }
            limits.push((count.clone(), room_for_edges(graph)));
        }
        for item in grammar
            .items
            .iter()
            .filter(|item| item.block == block && item.is_distinct)
        {
            let values = item
                .bounds()
                .map(Bounds::size)
                .filter(|values| !grammar.varies_in(values, block));
            limits.extend(values.map(|values| (count.clone(), values.with(Op::Max, 0))));
        }
        for cap in grammar
            .caps
            .iter()
            .filter(|cap| cap.block == block && cap.terms.low > 0)
        {
            limits.push((count.clone(), Expr::Number(cap.limit / cap.terms.low)));
        }
        // The loops of one block share the room for values.
        let mut values = least_values(grammar, block, block);
        self.pending.retain(|(condition, _)| match condition {
            Expr::Binary(Op::Le, sides) if sides[1] == Expr::Room(Room::Values) => {
                values = values.clone().with(Op::Add, sides[0].clone());
                false
            }
            _ => true,
        });
        limits.push((values, Expr::Room(Room::Values)));
        for (lesser, greater) in limits {
            self.at_most(lesser, greater);
        }
    }
}

fn room_for_edges(graph: &Graph) -> Expr {
    let vertices = graph.vertices.size();
    let traits = graph.traits;
    let others = vertices.clone().with(Op::Sub, 1);
    let pairs = if traits.directed && !traits.acyclic {
        vertices.clone().with(Op::Mul, others)
    } else {
        vertices.clone().with(Op::Mul, others).with(Op::Div, 2)
    };
    let different = if traits.loops {
        pairs.with(Op::Add, vertices)
    } else {
        pairs
    };
    different.with(Op::Mul, if traits.multi { MAX_VALUES as i64 } else { 1 })
}

/// How many values `block` holds at the least, in terms of what is known before `outer`.
fn least_values(grammar: &Grammar, block: BlockId, outer: BlockId) -> Expr {
    let count = match &grammar.blocks[block].count {
        count if block == outer || !grammar.varies_in(count, outer) => count.clone(),
        count => Expr::Number(grammar.interval(count).low.max(0)),
    };
    let mut items = 0;
    let mut inner = Expr::from(0);
    for statement in &grammar.blocks[block].body {
        match statement {
            Statement::Item(slot) => {
                items += i64::from(!matches!(grammar.items[*slot].role, ItemRole::Length(_)))
            }
            Statement::Block(own) if grammar.blocks[*own].is_loop() => {
                inner = least_values(grammar, *own, outer).with(Op::Add, inner);
            }
            _ => {}
        }
    }
    count.with(Op::Mul, inner.with(Op::Add, items))
}
