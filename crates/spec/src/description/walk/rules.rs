//! Checks a value against its rules, and records it for the rules that come later.

use super::graph::Edges;
use super::input::spelled;
use super::keys::{KeySet, KeyValue};
use super::lookup::letter;
use super::source::ClashCheck;
use super::state::{Frame, State, Undo};
use super::violation::{Cause, Violation};
use crate::description::model::*;

/// What a rule that cannot be worked out counts as.
pub const FAR: u128 = 1 << 120;

impl State<'_> {
    /// Zero if the values at hand meet `requirement`. It changes nothing that a rule can see.
    pub(super) fn distance(&mut self, requirement: &Requirement) -> u128 {
        self.spend(1);
        match requirement {
            Requirement::Holds(condition) => condition.distance(self).unwrap_or(FAR),
            Requirement::Distinct(keys, key) => match KeyValue::of(key, self) {
                Ok(key_value) => self.seen[*keys].clash(key_value),
                Err(why) => FAR * u128::from(why != Undefined::NoNeighbour),
            },
            _ => self.fault(requirement).is_some().into(),
        }
    }

    /// For the demands that either hold or do not.
    #[inline]
    fn fault(&mut self, requirement: &Requirement) -> Option<&'static str> {
        match requirement {
            Requirement::Edge(graph) => self.graphs[*graph]
                .fault(self.grammar.graphs[*graph].ends.map(|end| self.known[end])),
            Requirement::Admitted(set, slots) => {
                self.new_edge_fault(*set, [self.known[slots[0]], self.known[slots[1]]])
            }
            Requirement::Matches(pattern) => {
                let slot = self.pending?;
                let Frame { round, count, .. } = self.frames[self.grammar.items[slot].block];
                let after = pattern.after(self.pattern_state, self.known[slot] as usize);
                (!pattern.can_finish(after, count - round - 1))
                    .then_some("with this letter it cannot match its pattern")
            }
            _ => None,
        }
    }

    fn new_edge_fault(&mut self, set: GroupId, ends: [i64; 2]) -> Option<&'static str> {
        let group = &self.grammar.groups[set];
        let graph = group.edges_of?;
        let traits = self.grammar.graphs[graph].traits;
        let edges = &mut self.graphs[graph];
        self.work.set(self.work.get() + 20);
        match edges.numbered(ends) {
            None => Some("has an end that is not a vertex"),
            Some([a, b]) if a == b && !traits.loops => Some("is a loop"),
            Some(ends) if group.stays_a_forest => {
                edges.forest.are_connected(ends).then_some("closes a cycle")
            }
            _ => (!traits.multi
                && self.collections[set]
                    .members
                    .contains_key(&[ends[0], ends[1], 0]))
            .then_some("is there already"),
        }
    }

    /// Checks `rule`, and remembers its key if it has one.
    #[inline]
    pub(super) fn enforce(&mut self, rule: &SpecRule) -> Result<(), Cause> {
        self.spend(1);
        match &rule.requirement {
            Requirement::Holds(condition) => match condition.distance(self)? {
                0 => Ok(()),
                _ => Err(self.unmet(rule)),
            },
            Requirement::Distinct(keys, key) => {
                let key_value = match KeyValue::of(key, self) {
                    Err(Undefined::NoNeighbour) => return Ok(()),
                    key_value => key_value?,
                };
                if !self.seen[*keys].insert(key_value) {
                    return Err(self.clash_in_words(key, key_value).into());
                }
                self.remember(
                    self.grammar.blocks[self.grammar.key_scopes[*keys]].depth,
                    |_| Undo::Seen(*keys, key_value),
                );
                Ok(())
            }
            requirement => self.fault(requirement).map_or(Ok(()), |fault| {
                Err(self.fault_in_words(requirement, fault).into())
            }),
        }
    }

    #[cold]
    fn unmet(&self, rule: &SpecRule) -> Cause {
        let written = self.grammar.rule_at(rule.place);
        let message = written.and_then(|written| written.message.as_deref());
        message.unwrap_or("the requirement is not met").into()
    }

    #[cold]
    fn clash_in_words(&self, key: &DistinctKey, key_value: KeyValue) -> String {
        match (&key.terms[..], key_value) {
            (&[Expr::Value(slot)], KeyValue::Integer(value)) => {
                format!(
                    "its values must be distinct, and {} is there twice",
                    spelled(&self.grammar.items[slot].format, value)
                )
            }
            (_, KeyValue::Range(_, low, high)) => {
                format!("the range {low}..{high} overlaps an earlier one")
            }
            _ => "these must be distinct, and this one came before".to_owned(),
        }
    }

    #[cold]
    fn fault_in_words(&self, requirement: &Requirement, fault: &str) -> String {
        match requirement {
            Requirement::Edge(graph) => {
                let graph = &self.grammar.graphs[*graph];
                let [from, to] = graph.ends.map(|end| self.known[end]);
                let number = self.frames[graph.block].round + 1;
                if graph.traits.parents {
                    format!("the parent {to} of {from} {fault}")
                } else {
                    format!("edge {number} ({from} {to}) {fault}")
                }
            }
            Requirement::Admitted(_, slots) => format!(
                "the edge {} {} {fault}",
                self.known[slots[0]], self.known[slots[1]]
            ),
            _ => fault.to_owned(),
        }
    }

    /// Takes `value`, which is within the item's span, as its next.
    #[inline]
    pub(super) fn accept(
        &mut self,
        slot: Slot,
        item: &Item,
        value: i64,
    ) -> Result<(), Box<Violation>> {
        self.known[slot] = value;
        match item.domain {
            Domain::Range(_) | Domain::LongLength(_) => {}
            Domain::Digit(long) => self.longs[long].push(value),
            _ if self.next_allowed(slot, value, StepDirection::Up) == Some(value) => {}
            _ => {
                return Err(Violation::new(
                    &item.name,
                    item.place,
                    format!("{value} is not among its choices now"),
                ));
            }
        }
        if let Some(order) = item.order {
            self.keep_order(slot, item, order, value)?;
        }
        if !item.rules.is_empty() {
            self.pending = Some(slot);
            for rule in &item.rules {
                self.enforce(rule)
                    .map_err(|cause| Violation::new(&item.name, rule.place, cause))?;
            }
            self.pending = None;
            if let Requirement::Matches(pattern) = &item.rules[0].requirement {
                self.pattern_state = pattern.after(self.pattern_state, value as usize);
            }
        }
        for &id in &item.groups {
            let group = &self.grammar.groups[id];
            self.remember(group.depth, |state| {
                Undo::Fed(id, value, state.collections[id].summary)
            });
            self.collections[id].feed(group, value, letter(item, value));
        }
        Ok(())
    }

    fn keep_order(
        &mut self,
        slot: Slot,
        item: &Item,
        order: SortOrder,
        value: i64,
    ) -> Result<(), Box<Violation>> {
        let previous = self.previous[slot].replace(value);
        let depth = self.grammar.blocks[self.grammar.loop_around(item.block)].depth;
        self.remember(depth, |_| Undo::Previous(slot, previous));
        let (word, broken) = match order {
            SortOrder::Rising => ("sorted", previous.filter(|&previous| previous > value)),
            SortOrder::Falling => ("descending", previous.filter(|&previous| previous < value)),
        };
        broken.map_or(Ok(()), |previous| {
            let value = spelled(&item.format, value);
            let previous = spelled(&item.format, previous);
            Err(Violation::new(
                &item.name,
                item.place,
                format!("it must be {word}, and {value} follows {previous}"),
            ))
        })
    }

    /// On entering a block that will have `expected` rounds, as far as is known.
    pub(super) fn reset(
        &mut self,
        reset: Reset,
        expected: usize,
        check: ClashCheck,
    ) -> Result<(), Cause> {
        let grammar = self.grammar;
        match reset {
            Reset::Long(_) | Reset::Graph(_) if self.has_skipped => {}
            Reset::Group(group) => self.collections[group] = Default::default(),
            Reset::Row(group) => {
                let collection = &mut self.collections[group];
                collection.row_starts.push(collection.elements.len());
                self.remember(grammar.groups[group].depth, |_| Undo::Row(group));
            }
            Reset::Keys(keys) => self.seen[keys] = KeySet::new(expected, check),
            Reset::Order(slot) => self.previous[slot] = None,
            Reset::Long(long) => self.longs[long].begin(self.known[grammar.longs[long].length]),
            Reset::Pattern => self.pattern_state = 0,
            Reset::Graph(id) => {
                let graph = &grammar.graphs[id];
                let has_forest = graph
                    .set
                    .is_some_and(|set| grammar.groups[set].stays_a_forest);
                let (first, last) = self.bounds(&graph.vertices)?;
                let edges = self.frames[graph.block].count;
                self.graphs[id] = if has_forest {
                    Edges::new(graph, first..=last, edges, ClashCheck::EachValue)?.with_forest()
                } else {
                    Edges::new(graph, first..=last, edges, check)?
                };
                let is_walked =
                    graph.traits.connected || graph.traits.acyclic || graph.reach.is_some();
                self.spend(self.graphs[id].vertices as u64 * u64::from(is_walked) / 4);
            }
        }
        Ok(())
    }

    /// On leaving a block, for each of its resets.
    pub(super) fn conclude(&mut self, reset: Reset) -> Result<(), Cause> {
        match reset {
            Reset::Graph(id) => {
                let reach = self.reach(id)?;
                Ok(self.graphs[id].finish(reach)?)
            }
            Reset::Keys(keys) => Ok(std::mem::take(&mut self.seen[keys]).finish()?),
            _ => Ok(()),
        }
    }

    pub fn reach(&self, graph: GraphId) -> Result<Option<(i64, Option<i64>)>, Undefined> {
        let vertex = |vertex: &Expr| vertex.integer(self);
        let Some((start, end)) = &self.grammar.graphs[graph].reach else {
            return Ok(None);
        };
        Ok(Some((
            vertex(start)?,
            end.as_ref().map(vertex).transpose()?,
        )))
    }
}
