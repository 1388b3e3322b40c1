//! What is asked of a grammar and of its parts.

use super::expr::{BlockId, Expr, Slot};
use super::float::FLOAT;
use super::grammar::*;
use super::interval::Interval;
use super::operation::Op;
use super::output::WrittenRule;
use super::span::ValueRange;
use crate::Place;

impl Bounds {
    pub fn new(low: impl Into<Expr>, high: impl Into<Expr>) -> Bounds {
        let low = low.into();
        let high = high.into();
        Bounds { low, high }
    }

    /// How many integers it holds.
    pub fn size(&self) -> Expr {
        self.high
            .clone()
            .with(Op::Sub, self.low.clone().with(Op::Sub, 1))
    }
}

impl Domain {
    pub fn ranges(&self) -> &[Bounds] {
        match self {
            Domain::Range(bounds) => std::slice::from_ref(bounds),
            Domain::Union(ranges) => ranges,
            _ => &[],
        }
    }
}

impl BlockNode {
    pub fn is_loop(&self) -> bool {
        self.layout != BlockLayout::Conditional
    }

    /// Those that its own statements draw.
    pub fn items(&self) -> impl Iterator<Item = Slot> {
        self.body.iter().filter_map(|statement| match statement {
            Statement::Item(slot) => Some(*slot),
            _ => None,
        })
    }
}

impl Item {
    /// Those of its `where`.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.rules
            .iter()
            .filter_map(|rule| match &rule.requirement {
                Requirement::Holds(condition) => Some(condition),
                _ => None,
            })
    }

    pub fn bounds(&self) -> Option<&Bounds> {
        match &self.domain {
            Domain::Range(bounds) => Some(bounds),
            _ => None,
        }
    }

    /// Whether any value in its range will do, and nothing needs to see it.
    pub fn is_plain(&self) -> bool {
        self.rules.is_empty() && self.is_unread()
    }

    fn is_unread(&self) -> bool {
        self.role == ItemRole::Printed
            && !self.is_size
            && self.order.is_none()
            && self.hints.is_empty()
            && self.groups.is_empty()
    }

    /// What `max_size` leaves of `span`: of a size that much, or else its least.
    pub fn limited(&self, span: ValueRange, max_size: Option<u64>) -> ValueRange {
        let Some(size) = max_size
            .filter(|_| self.is_size)
            .and_then(|size| i64::try_from(size).ok())
        else {
            return span;
        };
        match self.domain {
            Domain::LongLength(_) => span.within(-size, size - 1),
            _ => span.within(i64::MIN, size),
        }
    }

    /// The digits after the point.
    pub fn scale(&self) -> u32 {
        match self.format {
            ValueFormat::Real { places, .. } => places,
            ValueFormat::Float => FLOAT,
            _ => 0,
        }
    }
}

impl Grammar {
    /// It is an integer with no rules yet, and no statement draws it.
    pub fn add_item(
        &mut self,
        block: BlockId,
        name: &str,
        place: Place,
        role: ItemRole,
        domain: Domain,
    ) -> Slot {
        let any = Interval::new(i64::MIN.into(), i64::MAX.into());
        let ranges = domain.ranges();
        let lows = ranges.iter().map(|bounds| self.interval(&bounds.low).low);
        let highs = ranges.iter().map(|bounds| self.interval(&bounds.high).high);
        let low = lows.min().unwrap_or(any.low).clamp(any.low, any.high);
        let interval = Interval::new(low, highs.max().unwrap_or(any.high).clamp(low, any.high));
        self.items.push(Item {
            name: name.to_owned(),
            place,
            block,
            role,
            domain,
            format: ValueFormat::Integer,
            interval,
            order: None,
            is_distinct: false,
            rules: Vec::new(),
            groups: Vec::new(),
            hints: Vec::new(),
            is_size: false,
            counts_cases: false,
            is_free: false,
        });
        self.items.len() - 1
    }

    /// One that may take any value.
    pub fn add_variable(&mut self, block: BlockId, name: &str, place: Place) -> Slot {
        let any = Domain::Range(Bounds::new(i64::MIN, i64::MAX));
        self.add_item(block, name, place, ItemRole::Variable, any)
    }

    /// `block`, the one that holds it, and so on up to the whole.
    pub fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&at| {
            (at != WHOLE).then(|| self.blocks[at].parent)
        })
    }

    /// The statements that follow a block in its parent.
    pub fn after(&self, id: BlockId) -> &[Statement] {
        let body = &self.blocks[self.blocks[id].parent].body;
        let parts = body.rsplit(|it| matches!(it, Statement::Block(own) if *own == id));
        { parts }.next().unwrap_or_default()
    }

    pub fn is_within(&self, inner: BlockId, outer: BlockId) -> bool {
        self.outwards(inner).any(|block| block == outer)
    }

    /// The nearest block from `block` outwards that is no `if`.
    pub fn loop_around(&self, block: BlockId) -> BlockId {
        let is_loop = |&at: &BlockId| self.blocks[at].is_loop();
        self.outwards(block).find(is_loop).unwrap_or(WHOLE)
    }

    pub fn interval(&self, expr: &Expr) -> Interval {
        expr.interval(&|slot| self.items[slot].interval)
    }

    /// Whether anything that `expr` reads can change within `block`.
    pub fn varies_in(&self, expr: &Expr, block: BlockId) -> bool {
        let is_inside = |slot: &Slot| self.is_within(self.items[*slot].block, block);
        let is_declared_inside = |node: &Expr| match (node, node.group()) {
            (Expr::Value(slot) | Expr::List(slot), _) => is_inside(slot),
            (Expr::Long(long), _) => self.is_within(self.longs[*long].block, block),
            (_, Some(group)) => self.groups[group].fed_by.iter().any(is_inside),
            _ => false,
        };
        expr.nodes().any(is_declared_inside)
            || self
                .statements_within(block)
                .any(|statement| self.changes(statement, expr))
    }

    /// Whether `statement` changes a variable or a set that `expr` reads.
    pub fn changes(&self, statement: &Statement, expr: &Expr) -> bool {
        statement.variable().is_some_and(|slot| expr.mentions(slot))
            || self
                .set_changed_by(statement)
                .is_some_and(|set| expr.groups().any(|read| read == set))
    }

    /// The items of `block`, if each round is one line of values that nothing reads, in ranges that
    /// stay the same. The first two may be the ends of an edge.
    pub fn table(&self, id: BlockId) -> Option<Vec<Slot>> {
        let block = &self.blocks[id];
        let (line, ends) = match &block.body[..] {
            [line @ .., Statement::EndLine] => (line, None),
            [line @ .., Statement::EndLine, Statement::Edge(graph)]
                if self.graphs[*graph].set.is_none() =>
            {
                (line, Some(self.graphs[*graph].ends))
            }
            _ => return None,
        };
        let column = |statement: &Statement| {
            let &Statement::Item(slot) = statement else {
                return None;
            };
            let item = &self.items[slot];
            let bounds = self.items[slot].bounds()?;
            let is_last_end = ends.is_some_and(|ends| ends[1] == slot) && item.rules.len() == 1;
            let is_steady = !self.varies_in(&bounds.low, id) && !self.varies_in(&bounds.high, id);
            (is_steady && item.is_unread() && (item.rules.is_empty() || is_last_end))
                .then_some(slot)
        };
        let slots: Vec<Slot> = line.iter().map(column).collect::<Option<_>>()?;
        (block.length.is_none() && ends.is_none_or(|ends| slots.starts_with(&ends)))
            .then_some(slots)
    }

    /// Whether any value in the item's range will do, and only lists read it.
    pub fn is_only_listed(&self, item: &Item) -> bool {
        let mut groups = item.groups.iter().map(|&group| &self.groups[group]);
        item.role == ItemRole::Printed
            && item.rules.is_empty()
            && item.order.is_none()
            && groups.all(|group| !group.is_measured && !group.keeps_counts)
    }

    /// The items of the block itself that are no variables: for a graph, the columns of an edge.
    pub fn values_in(&self, block: BlockId) -> Vec<Slot> {
        let is_value = |item: &Item| item.block == block && item.role != ItemRole::Variable;
        (0..self.items.len())
            .filter(|&slot| is_value(&self.items[slot]))
            .collect()
    }

    pub fn rule_at(&self, place: Place) -> Option<&WrittenRule> {
        self.written_rules.iter().find(|rule| rule.place == place)
    }

    pub fn has_hidden(&self) -> bool {
        self.items.iter().any(|item| item.role == ItemRole::Hidden)
    }
}
