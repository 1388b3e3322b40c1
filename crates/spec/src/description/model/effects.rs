//! What the parts of a grammar read and change.

use itertools::chain;

use super::expr::{BlockId, Expr, GroupId, Slot};
use super::grammar::*;
use super::output::ClaimKind;

/// What a block leaves changed for the statements after it.
#[derive(Debug, Default)]
pub struct Effects {
    pub variables: Vec<Slot>,
    /// The columns that it feeds, and the sets that it changes.
    pub groups: Vec<GroupId>,
    /// Whether it takes values from a source.
    pub has_items: bool,
    /// Whether no round leaves anything for the next, or for what follows the block.
    pub has_independent_rounds: bool,
}

impl Bounds {
    pub fn ends(&self) -> [&Expr; 2] {
        [&self.low, &self.high]
    }
}

impl Statement {
    /// The variable that it changes.
    pub fn variable(&self) -> Option<Slot> {
        match self {
            Statement::Let(slot, ..) | Statement::Assign(slot, ..) => Some(*slot),
            _ => None,
        }
    }
}

impl Grammar {
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.blocks.iter().flat_map(|block| &block.body)
    }

    /// Those of `block` and of all the blocks in it.
    pub fn statements_within(&self, block: BlockId) -> impl Iterator<Item = &Statement> {
        let inner = (block..self.blocks.len()).filter(move |&inner| self.is_within(inner, block));
        inner.flat_map(|inner| &self.blocks[inner].body)
    }

    pub fn set_changed_by(&self, statement: &Statement) -> Option<GroupId> {
        match statement {
            Statement::Fill(set, ..) | Statement::Change(set, ..) => Some(*set),
            Statement::Edge(graph) => self.graphs[*graph].set,
            _ => None,
        }
    }

    /// Those on items and those that are statements.
    pub fn rules(&self) -> impl Iterator<Item = &SpecRule> {
        let required = self.statements().filter_map(|statement| match statement {
            Statement::Require(rule) => Some(rule),
            _ => None,
        });
        let items = self.items.iter();
        items.flat_map(|item| &item.rules).chain(required)
    }

    /// Every expression that a walk may evaluate.
    pub fn expressions(&self) -> Vec<&Expr> {
        let ranges = self.items.iter().flat_map(|item| item.domain.ranges());
        let mut all = Vec::from_iter(ranges.flat_map(Bounds::ends));
        for statement in self.statements() {
            match statement {
                Statement::Let(_, value, _) | Statement::Fill(_, value, _) => all.push(value),
                Statement::Assign(_, indices, value, _) => all.extend(chain(indices, [value])),
                _ => {}
            }
        }
        for rule in self.rules() {
            match &rule.requirement {
                Requirement::Holds(condition) => all.push(condition),
                Requirement::Distinct(_, key) => all.extend(chain(&key.terms, &key.range_end)),
                _ => {}
            }
        }
        for claim in &self.claims {
            if let ClaimKind::Best(objective) = &claim.kind {
                all.push(&objective.value);
            }
        }
        for graph in &self.graphs {
            all.extend(graph.vertices.ends());
            if let Some((start, end)) = &graph.reach {
                all.extend(chain([start], end));
            }
        }
        all.extend(self.blocks.iter().map(|block| &block.count));
        all.extend(self.longs.iter().flat_map(|long| &long.bounds));
        all.extend(self.caps.iter().map(|cap| &cap.term));
        all
    }

    pub fn effects(&self, block: BlockId) -> Effects {
        let mut effects = Effects::default();
        // Whether what starts anew on entering `scope` lasts for more than one round of `block`.
        let lasts = |scope: BlockId| self.is_within(block, scope);
        let shares_keys = |rule: &SpecRule| match rule.requirement {
            Requirement::Distinct(keys, _) => lasts(self.key_scopes[keys]),
            _ => false,
        };
        let mut shares_rules = false;
        for statement in self.statements_within(block) {
            let is_outer = |slot: &Slot| !self.is_within(self.items[*slot].block, block);
            effects
                .variables
                .extend(statement.variable().filter(is_outer));
            effects.groups.extend(self.set_changed_by(statement));
            shares_rules |= match statement {
                Statement::Item(slot) => {
                    let item = &self.items[*slot];
                    effects.has_items = true;
                    effects.groups.extend(&item.groups);
                    item.rules.iter().any(shares_keys)
                        || item.order.is_some() && lasts(self.loop_around(item.block))
                }
                Statement::Require(rule) => shares_keys(rule),
                Statement::Edge(graph) => lasts(self.graphs[*graph].block),
                Statement::Cap(_) => true,
                _ => false,
            };
        }
        let is_outer = |group: &GroupId| self.groups[*group].depth <= self.blocks[block].depth;
        effects.has_independent_rounds =
            !shares_rules && effects.variables.is_empty() && !effects.groups.iter().any(is_outer);
        effects
    }
}
