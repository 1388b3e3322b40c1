//! Finds the letters and labels that a description cannot tell apart, so that a search need not.
//!
//! A value of an item is a *label* if the description only ever compares it for equality, with
//! another value of the same item or with a constant. Any other use breaks the symmetry. The proof of
//! a claim rests on this, so what is not known to keep the symmetry is taken to break it.

use foldhash::HashSet;

use crate::description::model::*;

static NO_LABEL: Expr = Expr::Number(0);

pub struct Symmetry {
    /// The values that the description names. All others are interchangeable.
    pub named: Vec<i64>,
    /// Whether the item is the cell of one grid whose labels only `regions` compares. Then all that
    /// matters is which neighbours are equal.
    pub is_of_regions: bool,
}

/// Follows the labels of one item through the expressions.
struct Flow<'g> {
    grammar: &'g Grammar,
    item: Slot,
    /// The item, and the variables that hold its labels.
    holders: HashSet<Slot>,
    locals: HashSet<LocalId>,
    named: Vec<i64>,
    /// Whether anything but `regions` of the whole grid compares two labels.
    are_compared: bool,
    is_broken: bool,
}

/// `case` is the loop whose rounds are searched.
pub fn symmetry(grammar: &Grammar, slot: Slot, case: BlockId) -> Option<Symmetry> {
    let item = &grammar.items[slot];
    let loops = grammar
        .outwards(item.block)
        .take_while(|&block| block != case);
    let loops: Vec<BlockId> = loops
        .filter(|&block| grammar.loop_around(block) == block)
        .collect();
    let outermost = *loops.last()?;
    let is_steady = |end: &&Expr| !grammar.varies_in(end, outermost);
    let is_alone = |&group: &GroupId| grammar.groups[group].fed_by.len() == 1;
    let is_candidate = item.role == ItemRole::Printed
        && item.bounds()?.ends().iter().all(is_steady)
        && item.order.is_none()
        && item.groups.iter().all(is_alone)
        && item.conditions().count() == item.rules.len()
        && grammar
            .graphs
            .iter()
            .all(|graph| !graph.ends.contains(&slot))
        && grammar.blocks.iter().all(|block| block.sentinel.is_empty());
    let mut flow = Flow {
        grammar,
        item: slot,
        holders: HashSet::from_iter([slot]),
        locals: HashSet::default(),
        named: Vec::new(),
        are_compared: false,
        is_broken: !is_candidate,
    };
    flow.follow_all();
    flow.named.sort_unstable();
    flow.named.dedup();
    let is_rectangle = loops.len() == 2
        && grammar.blocks[item.block].parent == outermost
        && grammar.blocks[item.block].length.is_none()
        && is_steady(&&grammar.blocks[item.block].count)
        && grammar.grids.iter().any(|grid| grid.0 == slot);
    (!flow.is_broken).then_some(Symmetry {
        is_of_regions: is_rectangle && !flow.are_compared,
        named: flow.named,
    })
}

impl Flow<'_> {
    fn follow_all(&mut self) {
        let grammar = self.grammar;
        let mut assignments = Vec::new();
        for statement in grammar.statements() {
            match statement {
                Statement::Let(slot, value, _) | Statement::Assign(slot, _, value, _) => {
                    assignments.push((*slot, value))
                }
                // Labels are not followed through a set.
                Statement::Change(_, slots, _) => {
                    assignments.extend(slots.iter().map(|&slot| (slot, &NO_LABEL)))
                }
                _ => {}
            }
        }
        // A variable is declared after all that its first value reads.
        assignments.sort_by_key(|assignment| assignment.0);
        for &(slot, value) in &assignments {
            if self.is_label(value) {
                self.holders.insert(slot);
            }
        }
        for &(slot, value) in &assignments {
            self.is_broken |= self.is_label(value) != self.holders.contains(&slot);
        }
        for expr in grammar.expressions() {
            let is_assigned = assignments.iter().any(|it| std::ptr::eq(it.1, expr));
            self.is_broken |= !is_assigned && self.is_label(expr);
        }
    }

    fn feeds(&self, group: GroupId) -> bool {
        self.grammar.groups[group].fed_by.contains(&self.item)
    }

    /// Whether it is a label, or a list of them.
    fn is_label(&mut self, expr: &Expr) -> bool {
        match expr {
            Expr::Value(slot) | Expr::List(slot) => self.holders.contains(slot),
            Expr::Local(local) => self.locals.contains(local),
            Expr::Column(group) => self.feeds(*group),
            Expr::Element(group, indices) => {
                self.refuse_labels(indices);
                self.feeds(*group)
            }
            Expr::Measure(measure, group) => {
                self.is_broken |= *measure != Measure::Len && self.feeds(*group);
                false
            }
            Expr::Count(group, value) => self.compare([&Expr::Column(*group), value]),
            Expr::Binary(Op::Eq | Op::Ne, sides) => self.compare(sides.each_ref()),
            Expr::Call(function, arguments) => self.call(function, arguments),
            _ => self.refuse_labels(expr.parts()),
        }
    }

    fn call(&mut self, function: &Function, arguments: &[Expr]) -> bool {
        match function {
            Function::Count | Function::Find => self.compare([&arguments[0], &arguments[1]]),
            Function::Len | Function::Height | Function::Width | Function::Cells => {
                self.is_label(&arguments[0]);
                false
            }
            Function::Each(local) => {
                if self.is_label(&arguments[0]) {
                    self.locals.insert(*local);
                }
                self.refuse_labels(&arguments[1..2]);
                self.is_label(&arguments[2])
            }
            Function::Index
            | Function::Nth
            | Function::Slice
            | Function::Flatten
            | Function::Reversed
            | Function::Columns
            | Function::Regions
            | Function::RegionKinds
            | Function::Unique => {
                self.refuse_labels(&arguments[1..]);
                let is_label = self.is_label(&arguments[0]);
                let is_whole = matches!(arguments[0], Expr::Column(_));
                let are_regions = matches!(function, Function::Regions | Function::RegionKinds);
                let compares = *function == Function::Unique || are_regions && !is_whole;
                self.are_compared |= is_label && compares;
                is_label
            }
            _ => self.refuse_labels(arguments),
        }
    }

    /// For a use of equality alone. Its result is no label.
    fn compare(&mut self, sides: [&Expr; 2]) -> bool {
        match (sides.map(|side| self.is_label(side)), sides) {
            ([false, false], _) => {}
            ([true, true], _) => self.are_compared = true,
            (_, [Expr::Number(constant), _] | [_, Expr::Number(constant)]) => {
                self.named.extend(i64::try_from(*constant));
            }
            _ => self.is_broken = true,
        }
        false
    }

    /// For any other use. Its result is no label.
    fn refuse_labels(&mut self, parts: &[Expr]) -> bool {
        for part in parts {
            self.is_broken |= self.is_label(part);
        }
        false
    }
}
