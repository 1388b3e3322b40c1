//! Finds the letters and labels that a description cannot tell apart, so that a search need not.
//!
//! A value of an item is a *label* if the description only ever compares it for equality, with
//! another value of the same item or with a constant. Any other use breaks the symmetry. The proof of
//! a claim rests on this, so what is not known to keep the symmetry is taken to break it.

use foldhash::HashSet;

use crate::description::model::*;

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
    /// The variables that hold labels.
    variables: HashSet<Slot>,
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
    let is_plain_group = |group: &GroupId| {
        let group = &grammar.groups[*group];
        group.fed_by.len() == 1 && group.tuple.is_none()
    };
    let is_plain_rule = |rule: &SpecRule| {
        matches!(
            rule.requirement,
            Requirement::Holds(_) | Requirement::Distinct(..)
        )
    };
    let is_candidate = item.role == ItemRole::Printed
        && item.bounds()?.ends().iter().all(is_steady)
        && item.order.is_none()
        && item.groups.iter().all(is_plain_group)
        && item.rules.iter().all(is_plain_rule)
        && grammar
            .graphs
            .iter()
            .all(|graph| !graph.ends.contains(&slot))
        && grammar.blocks.iter().all(|block| block.sentinel.is_empty());
    let mut flow = Flow {
        grammar,
        item: slot,
        variables: HashSet::default(),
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
        let assignments = grammar
            .statements()
            .filter_map(|statement| match statement {
                Statement::Let(slot, value, _) | Statement::Assign(slot, _, value, _) => {
                    Some((*slot, value))
                }
                _ => None,
            });
        let assignments: Vec<(Slot, &Expr)> = assignments.collect();
        // Until all the variables are known, a comparison of two labels may look like a break.
        let was_broken = self.is_broken;
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, self.variables.len()) != self.variables.len() {
            for &(slot, value) in &assignments {
                if self.is_label(value) {
                    self.variables.insert(slot);
                }
            }
        }
        self.is_broken = was_broken;

        // Labels are not followed through a set.
        for statement in grammar.statements() {
            if let Statement::Put(_, slots) = statement {
                self.refuse_labels(&slots.iter().copied().map(Expr::Value).collect::<Vec<_>>());
            }
        }

        let keys = grammar.rules().filter_map(|rule| match &rule.requirement {
            Requirement::Distinct(keys, key) => Some((*keys, key)),
            _ => None,
        });
        let keys: Vec<(KeysId, &DistinctKey)> = keys.collect();
        // Keys that share a set with others would compare labels with other values.
        let is_alone = |id: KeysId| keys.iter().filter(|other| other.0 == id).count() == 1;
        let is_term = |expr: &Expr| {
            let own = keys
                .iter()
                .filter(|(id, key)| is_alone(*id) && key.range_end.is_none());
            own.flat_map(|key| &key.1.terms)
                .any(|term| std::ptr::eq(term, expr))
        };
        for expr in grammar.expressions() {
            let is_label = self.is_label(expr);
            match assignments.iter().find(|it| std::ptr::eq(it.1, expr)) {
                Some((slot, _)) => self.is_broken |= is_label != self.variables.contains(slot),
                None if is_term(expr) => self.are_compared |= is_label,
                None => self.is_broken |= is_label,
            }
        }
    }

    fn feeds(&self, group: GroupId) -> bool {
        self.grammar.groups[group].fed_by.contains(&self.item)
    }

    /// Whether it is a label, or a list of them.
    fn is_label(&mut self, expr: &Expr) -> bool {
        match expr {
            Expr::Value(slot) | Expr::List(slot) => {
                *slot == self.item || self.variables.contains(slot)
            }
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
            | Function::Unique => {
                self.refuse_labels(&arguments[1..]);
                let is_label = self.is_label(&arguments[0]);
                let is_whole = matches!(arguments[0], Expr::Column(_));
                let compares =
                    *function == Function::Unique || *function == Function::Regions && !is_whole;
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
