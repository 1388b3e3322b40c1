//! All that the walk knows of the input so far, and how to go back to the start of a round.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::collection::{Collection, Summary, Tuple};
use super::graph::Edges;
use super::keys::{KeySet, KeyValue};
use super::lists::{Datum, GridCell, List};
use super::long::Digits;
use super::lookup::MAX_WORK;
use super::values::Values;
use crate::description::model::*;

/// Where the walk is in one block.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub round: usize,
    pub count: usize,
    /// The index of its first round.
    pub first: i64,
    pub is_open: bool,
}

/// How hints share out what a whole input may have.
#[derive(Clone, Copy)]
pub struct ValueBudget {
    /// Whether all rounds get the same, rather than each all that it can.
    pub is_even: bool,
    /// The values for all rounds together, and for the first or only one.
    pub shared_values: usize,
    pub most_values: usize,
}

pub(super) enum Undo {
    Variable(Slot, i64),
    List(Slot, Option<Rc<List>>),
    Member(Slot, Vec<i64>, Datum),
    Previous(Slot, Option<i64>),
    Fed(GroupId, i64, Summary),
    Row(GroupId),
    Changed(GroupId, Tuple, SetChange),
    Seen(KeysId, KeyValue),
}

pub struct State<'g> {
    pub grammar: &'g Grammar,
    /// The latest value of each item.
    pub known: Vec<i64>,
    pub frames: Vec<Frame>,
    /// How many printed values there are so far, and how many with the hidden ones.
    pub weight: usize,
    pub values: usize,
    /// How many lines have been finished, and whether the next has a token.
    pub lines: usize,
    pub is_in_line: bool,
    /// How often the present round is still to come, this time included.
    pub turns: usize,
    pub budget: ValueBudget,
    pub work: Cell<u64>,
    pub work_limit: Cell<u64>,
    /// For an output, the input that it answers.
    pub input: Option<&'g Values<'g>>,
    /// Whether a failure leaves its blocks open, so that it can be explained afterwards.
    pub stays_at_failure: bool,
    /// The cells that expressions read, while that is being noted.
    pub cells_read: Option<RefCell<Vec<GridCell>>>,
    /// A search sets this once it has given all the values that it has chosen.
    pub is_looking_ahead: bool,
    pub has_skipped: bool,
    /// By slot, what an unknown value may be. These two are empty outside a search.
    pub ranges: Vec<Interval>,
    pub(super) effects: &'g [Effects],
    /// By slot. It is empty until a list is assigned.
    pub(super) lists: Vec<Option<Rc<List>>>,
    pub(super) locals: RefCell<Vec<Datum>>,
    /// The item whose value is being judged, and which its groups do not hold yet.
    pub(super) pending: Option<Slot>,
    pub(super) previous: Vec<Option<i64>>,
    pub(super) collections: Vec<Collection>,
    pub(super) seen: Vec<KeySet>,
    pub(super) graphs: Vec<Edges>,
    pub(super) longs: Vec<Digits>,
    pub(super) pattern_state: usize,
    pub(super) totals: Vec<i128>,
    /// The depth of the innermost round that may be tried again.
    pub(super) retry_depth: usize,
    /// Each with the depth of the outermost round that does not start its subject anew.
    trail: Vec<(usize, Undo)>,
    saved_totals: Vec<i128>,
}

/// The start of a round.
pub(super) struct Checkpoint {
    trail: usize,
    outer_retry_depth: usize,
    counts: (usize, usize, usize, bool),
}

fn defaults<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl<'g> State<'g> {
    pub fn new(grammar: &'g Grammar) -> Self {
        State {
            grammar,
            known: defaults(grammar.items.len()),
            frames: defaults(grammar.blocks.len()),
            weight: 0,
            values: 0,
            lines: 0,
            is_in_line: false,
            turns: 1,
            budget: ValueBudget {
                is_even: false,
                shared_values: MAX_VALUES,
                most_values: MAX_VALUES,
            },
            work: Cell::new(0),
            work_limit: Cell::new(MAX_WORK),
            input: None,
            stays_at_failure: false,
            cells_read: None,
            is_looking_ahead: false,
            has_skipped: false,
            ranges: Vec::new(),
            effects: &[],
            lists: Vec::new(),
            locals: RefCell::default(),
            pending: None,
            previous: defaults(grammar.items.len()),
            collections: defaults(grammar.groups.len()),
            seen: defaults(grammar.key_scopes.len()),
            graphs: defaults(grammar.graphs.len()),
            longs: defaults(grammar.longs.len()),
            pattern_state: 0,
            totals: defaults(grammar.caps.len()),
            retry_depth: 0,
            trail: Vec::new(),
            saved_totals: Vec::new(),
        }
    }

    /// For a search of the outputs for `input`. `effects` has those of each block.
    pub fn for_search(grammar: &'g Grammar, input: &'g Values, effects: &'g [Effects]) -> Self {
        State {
            input: Some(input),
            work_limit: Cell::new(u64::MAX),
            ranges: vec![Interval::ANY; grammar.items.len()],
            effects,
            lists: defaults(grammar.items.len()),
            ..State::new(grammar)
        }
    }

    pub(super) fn is_searching(&self) -> bool {
        !self.effects.is_empty()
    }

    #[inline]
    pub(super) fn note_read<I: IntoIterator<Item = GridCell>>(&self, cells: impl FnOnce() -> I) {
        if let Some(read) = &self.cells_read {
            read.borrow_mut().extend(cells());
        }
    }

    #[inline]
    pub fn spend(&self, steps: u64) {
        self.work.set(self.work.get() + steps);
    }

    /// The first vertex of a graph whose block is open, and how many it has.
    pub fn vertices(&self, graph: GraphId) -> (i64, usize) {
        (self.graphs[graph].first, self.graphs[graph].vertices)
    }

    /// What a long number that is being read must be, in words.
    pub fn wanted_long(&self, long: LongId) -> String {
        self.longs[long].wanted()
    }

    /// Notes how to undo a change to something that only rounds from `depth` on keep.
    #[inline]
    pub(super) fn remember(&mut self, depth: usize, undo: impl FnOnce(&Self) -> Undo) {
        if self.retry_depth >= depth.max(1) {
            self.trail.push((depth, undo(self)));
        }
    }

    pub(super) fn checkpoint(&mut self, depth: usize) -> Checkpoint {
        self.saved_totals.extend_from_slice(&self.totals);
        Checkpoint {
            trail: self.trail.len(),
            outer_retry_depth: std::mem::replace(&mut self.retry_depth, depth),
            counts: (self.weight, self.values, self.lines, self.is_in_line),
        }
    }

    /// Ends a round, keeping only what an outer one would have to undo.
    #[inline]
    pub(super) fn release(&mut self, checkpoint: &Checkpoint) {
        self.retry_depth = checkpoint.outer_retry_depth;
        self.saved_totals
            .truncate(self.saved_totals.len() - self.totals.len());
        if self.trail.len() > checkpoint.trail {
            let outer = self.retry_depth;
            let spent = self
                .trail
                .extract_if(checkpoint.trail.., |entry| entry.0 > outer || outer == 0);
            spent.for_each(drop);
        }
    }

    pub(super) fn go_back(&mut self, checkpoint: &Checkpoint) {
        (self.weight, self.values, self.lines, self.is_in_line) = checkpoint.counts;
        self.pending = None;
        (self.is_looking_ahead, self.has_skipped) = (false, false);
        let saved = self.saved_totals.len() - self.totals.len();
        self.totals.copy_from_slice(&self.saved_totals[saved..]);
        for (_, undo) in self.trail.split_off(checkpoint.trail).into_iter().rev() {
            match undo {
                Undo::Variable(slot, value) => self.known[slot] = value,
                Undo::List(slot, list) => self.lists[slot] = list,
                Undo::Member(slot, indices, old) => drop(self.replace_member(slot, &indices, old)),
                Undo::Previous(slot, value) => self.previous[slot] = value,
                Undo::Fed(group, value, before) => {
                    self.collections[group].unfeed(&self.grammar.groups[group], value, before)
                }
                Undo::Row(group) => drop(self.collections[group].row_starts.pop()),
                Undo::Changed(group, member, SetChange::Put) => {
                    self.change_set(group, member, SetChange::Take)
                }
                Undo::Changed(group, member, SetChange::Take) => {
                    self.change_set(group, member, SetChange::Put)
                }
                Undo::Seen(keys, key_value) => self.seen[keys].remove(key_value),
            }
        }
    }

    pub(super) fn tuple(&self, slots: &[Slot]) -> Tuple {
        std::array::from_fn(|at| slots.get(at).map_or(0, |&slot| self.known[slot]))
    }

    /// Puts a member in or takes it out. An edge with no direction is there both ways round.
    pub(super) fn change_set(&mut self, id: GroupId, member: Tuple, change: SetChange) {
        let group = &self.grammar.groups[id];
        let [a, b, c] = member;
        self.spend(10);
        self.collections[id].change(group, member, change);
        if group.is_undirected && group.tuple > Some(1) && a != b {
            self.collections[id].tally(group, [b, a, c], change);
        }
        let Some(graph) = group.edges_of else {
            return;
        };
        let edges = &mut self.graphs[graph];
        match edges.numbered([a, b]).filter(|_| group.stays_a_forest) {
            Some(ends) if change == SetChange::Put => edges.forest.link(ends),
            Some(ends) => edges.forest.cut(ends),
            None => {}
        }
    }
}
