//! Parses the words that follow an item: `sorted`, `distinct`, `where` and the like.

use super::builder::{Builder, Value, ValueKind};
use super::tokens::{Parsed, Tokens, is_name};
use crate::Place;
use crate::description::error::DescriptionError;
use crate::description::model::*;

pub const CONDITIONS: [&str; 5] = ["sorted", "descending", "distinct", "acyclic", "where"];

/// An item whose own blocks are still open.
#[derive(Clone, Copy)]
pub struct OpenItem {
    pub value: Value,
    /// The block in which it was written.
    pub outer: BlockId,
}

impl Builder {
    pub fn conditions(&mut self, tokens: &mut Tokens, subject: OpenItem) -> Parsed<()> {
        while is_name(tokens.look(0))
            && !["into", "from"].contains(&tokens.look(0))
            && tokens.look(1) != "in"
        {
            let place = tokens.place();
            if !CONDITIONS.contains(&tokens.look(0)) {
                let mut error = tokens.expected_one_of(&CONDITIONS);
                error.fix = usual_meaning(tokens.look(0))
                    .map_or(error.fix, |meant| format!("write `{meant}`"));
                return Err(error);
            }
            match tokens.advance() {
                "sorted" => self.ordered(subject.value, place, SortOrder::Rising)?,
                "descending" => self.ordered(subject.value, place, SortOrder::Falling)?,
                "acyclic" => self.acyclic(subject.value, place)?,
                "distinct" if ["(", "{"].contains(&tokens.look(0)) => {
                    self.distinct_keys(tokens, subject, place)?
                }
                "distinct" => self.distinct(subject.value, place)?,
                _ => {
                    let start = tokens.next;
                    let condition = self.condition(tokens)?;
                    self.name_rule(tokens, start, place, &condition)?;
                    let level = self.level(&condition, subject);
                    for part in condition.conjuncts() {
                        let is_own = self.reads(&part, subject.value.slot);
                        self.attach(
                            is_own.then_some(subject.value.slot),
                            level,
                            SpecRule {
                                place,
                                requirement: Requirement::Holds(part),
                            },
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn reads(&self, expr: &Expr, slot: Slot) -> bool {
        expr.mentions(slot)
            || expr
                .groups()
                .any(|group| self.grammar.groups[group].fed_by.contains(&slot))
    }

    /// The block in each of whose rounds `expr` has a new value: that of an element if it names
    /// one, and otherwise the one around the whole.
    fn level(&self, expr: &Expr, subject: OpenItem) -> BlockId {
        let grammar = &self.grammar;
        let levels = expr.nodes().filter_map(|node| match (node, node.group()) {
            (Expr::Value(slot), _) => Some(grammar.items[*slot].block),
            (Expr::Long(long), _) => Some(grammar.blocks[grammar.longs[*long].block].parent),
            (_, group) => Some(grammar.blocks[grammar.groups[group?].scope?].parent),
        });
        let open = levels.filter(|&level| grammar.is_within(self.block, level));
        open.fold(subject.outer, BlockId::max)
    }

    /// Puts the rule on its `owner` if it can, where a source can try other values before anything
    /// is undone. Otherwise it is checked at the end of each round of `level`.
    fn attach(&mut self, owner: Option<Slot>, level: BlockId, rule: SpecRule) {
        let grammar = &mut self.grammar;
        match owner {
            Some(slot) if grammar.items[slot].block == level => {
                grammar.items[slot].rules.push(rule)
            }
            _ => grammar.blocks[level].body.push(Statement::Require(rule)),
        }
    }

    /// The block that has one `value` in each round.
    fn unit(&self, value: Value) -> BlockId {
        let block = self.grammar.items[value.slot].block;
        match (value.shape, value.rows) {
            (ValueKind::Single, _) | (_, Some(_)) => block,
            _ => self.grammar.blocks[block].parent,
        }
    }

    fn column_of(&self, value: Value, place: Place) -> Parsed<BlockId> {
        match value
            .rows
            .unwrap_or(self.grammar.loop_around(self.unit(value)))
        {
            WHOLE => Err(DescriptionError::new(
                place,
                "there is only one such value",
                "put this on an array, or on an item in a `repeat`; for letters, name an index and use `where`",
            )),
            column => Ok(column),
        }
    }

    fn ordered(&mut self, value: Value, place: Place, order: SortOrder) -> Parsed<()> {
        if value.shape != ValueKind::Single {
            let fix = "for letters in order write `pattern(n, \"a*b*c*\")`";
            return Err(DescriptionError::new(
                place,
                "only numbers of 64 bits can be in order",
                fix,
            ));
        }
        self.reset_on(self.column_of(value, place)?, Reset::Order(value.slot));
        self.grammar.items[value.slot].order = Some(order);
        Ok(())
    }

    fn acyclic(&mut self, value: Value, place: Place) -> Parsed<()> {
        let block = self.column_of(value, place)?;
        if value.shape != ValueKind::Single || block != self.grammar.items[value.slot].block {
            let fix = "write it like `p[i in 2..n] in 1..n acyclic`";
            return Err(DescriptionError::new(
                place,
                "parents are one integer in each round",
                fix,
            ));
        }
        let count = self.grammar.blocks[block].count.clone();
        let (index, first) = match self.grammar.blocks[block].index.clone() {
            Some(index) => index,
            None => (self.index(block, Bounds::new(1, count.clone())), 1.into()),
        };
        self.add_graph(Graph {
            block,
            vertices: Bounds::new(first.clone(), count.with(Op::Add, first.with(Op::Sub, 1))),
            ends: [index, value.slot],
            traits: Traits {
                parents: true,
                ..Traits::default()
            },
            reach: None,
            set: None,
        });
        Ok(())
    }

    pub fn add_graph(&mut self, graph: Graph) -> GraphId {
        let id = self.grammar.graphs.len();
        let last_end = &mut self.grammar.items[graph.ends[1]];
        let place = last_end.place;
        let requirement = Requirement::Edge(id);
        last_end.rules.push(SpecRule { place, requirement });
        self.reset_on(graph.block, Reset::Graph(id));
        self.grammar.graphs.push(graph);
        id
    }

    fn new_keys(&mut self, scope: BlockId) -> KeysId {
        let keys = self.grammar.key_scopes.len();
        self.grammar.key_scopes.push(scope);
        self.reset_on(scope, Reset::Keys(keys));
        keys
    }

    pub fn distinct(&mut self, value: Value, place: Place) -> Parsed<()> {
        if self.grammar.items[value.slot].is_distinct {
            return Ok(());
        }
        let keys = self.new_keys(self.column_of(value, place)?);
        let level = self.unit(value);
        let is_cell = level == self.grammar.items[value.slot].block;
        let term = if is_cell {
            Expr::Value(value.slot)
        } else {
            self.present(value).expr
        };
        let key = DistinctKey {
            terms: vec![term],
            range_end: None,
        };
        self.grammar.items[value.slot].is_distinct = is_cell;
        let requirement = Requirement::Distinct(keys, key);
        self.attach(Some(value.slot), level, SpecRule { place, requirement });
        Ok(())
    }

    fn distinct_keys(
        &mut self,
        tokens: &mut Tokens,
        subject: OpenItem,
        place: Place,
    ) -> Parsed<()> {
        tokens.example = "distinct (x, y)` or `distinct {a, b}";
        let all = if tokens.eat("{") {
            let all = tokens.list(|tokens| self.key(tokens))?;
            tokens.expect("}")?;
            all
        } else {
            vec![self.key(tokens)?]
        };
        if !all.iter().all(|key| {
            (key.terms.len(), key.range_end.is_some())
                == (all[0].terms.len(), all[0].range_end.is_some())
        }) {
            return Err(DescriptionError::new(
                place,
                "these keys differ in form",
                "give each as many terms, and a range to all or none",
            ));
        }
        let terms = all
            .iter()
            .flat_map(|key| key.terms.iter().chain(&key.range_end));
        let level = terms
            .map(|term| self.level(term, subject))
            .fold(subject.outer, BlockId::max);
        let rows = subject.value.rows.filter(|&rows| rows <= level);
        let keys = self.new_keys(rows.unwrap_or(self.grammar.loop_around(level)));
        for key in all {
            let is_beside = |slot: &Slot| {
                let item = &self.grammar.items[*slot];
                item.block == level && item.role != ItemRole::Variable
            };
            let own = match (&key.terms[..], &key.range_end) {
                ([Expr::Value(slot)], None) => Some(*slot).filter(is_beside),
                _ => None,
            };
            let reads_last = key
                .terms
                .iter()
                .chain(&key.range_end)
                .any(|term| self.reads(term, subject.value.slot));
            let rule = SpecRule {
                place,
                requirement: Requirement::Distinct(keys, key),
            };
            let owner = own.or(reads_last.then_some(subject.value.slot));
            self.attach(owner, level, rule);
        }
        Ok(())
    }

    fn key(&mut self, tokens: &mut Tokens) -> Parsed<DistinctKey> {
        let is_tuple = tokens.eat("(");
        let mut term = |tokens: &mut Tokens| {
            let operand = self.arithmetic(tokens)?;
            Ok(self.single(&operand)?.expr)
        };
        let terms = if is_tuple {
            tokens.list(&mut term)?
        } else {
            vec![term(tokens)?]
        };
        let range_end = tokens.eat_dots().then(|| term(tokens)).transpose()?;
        if is_tuple {
            tokens.expect(")")?;
        }
        Ok(DistinctKey { terms, range_end })
    }
}

/// What people write by analogy, and how it is said here.
fn usual_meaning(word: &str) -> Option<&'static str> {
    Some(match word {
        "unique" | "different" => "distinct",
        "increasing" => "sorted distinct",
        "ascending" | "nondecreasing" => "sorted",
        "decreasing" | "reversed" => "descending",
        "odd" | "step" => "where x % 2 == 1",
        "even" => "where x % 2 == 0",
        "prime" => "where prime(x)",
        "if" | "with" | "such" | "and" => "where CONDITION",
        _ => return None,
    })
}
