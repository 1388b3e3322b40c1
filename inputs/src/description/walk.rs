//! Goes through a description, taking values from a source and holding them to every rule.

use std::ops::Range;

use super::domain::{self, Domain, MAX_VALUES, Span, origin};
use super::expression::{Expr, Slot, Summary};
use super::syntax::{Grammar, Statement};
use super::table::Table;
use crate::Case;

/// An input, in the shape of its description: a node for each item and each repeat.
#[derive(Clone, Debug)]
pub enum Node {
    Item {
        slot: Slot,
        table: Table,
        /// What its values, or a graph's weights, could have been.
        span: Span,
    },
    Rounds(Vec<Vec<Node>>),
}

/// A rule that does not hold, and its line in the description.
#[derive(Clone, Debug)]
pub struct Unmet {
    pub line: u64,
    pub cause: String,
}

/// What a source is told when it is asked for a value.
pub struct Request<'a> {
    pub slot: Slot,
    pub domain: &'a Domain<'a>,
    pub starts_line: bool,
    /// The value in the earlier input, if one is being followed and has it.
    pub old: Option<(&'a Table, &'a Span)>,
    pub state: &'a mut State,
    /// How often this item is still to come, this time included.
    pub turns_left: usize,
}

pub trait Source {
    /// A table of the domain's size, with every value in its span.
    fn value(&mut self, request: Request) -> Result<Table, String>;

    /// Which of the earlier input's rounds of a repeat to leave out.
    fn dropped_rounds(&self, _count: &Expr) -> Range<usize> {
        0..0
    }

    /// Whether to try a round again after its `failures` so far.
    fn retry(&mut self, _failures: u32) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct State {
    /// By slot.
    pub known: Vec<Summary>,
    /// By cap.
    pub totals: Vec<i128>,
    /// How many values there are so far, each letter being one.
    pub values: usize,
    /// How many `Statement::Line`s have been finished.
    pub lines: usize,
    /// How far they are from the simplest, in all.
    magnitude: u128,
}

pub struct Walked {
    pub nodes: Vec<Node>,
    text: String,
    state: State,
}

impl Walked {
    pub fn is_simpler_than(&self, other: &Walked) -> bool {
        self.rank() < other.rank()
    }

    fn rank(&self) -> (usize, u128, &str) {
        (self.state.values, self.state.magnitude, &self.text)
    }

    pub fn into_case(self) -> Case {
        Case {
            weight: self.state.values as u64,
            text: self.text,
        }
    }
}

struct Walk<'a, S> {
    grammar: &'a Grammar,
    source: &'a mut S,
    state: State,
    text: String,
    /// Counted so that repeats of nothing end too.
    rounds: usize,
}

pub fn walk(grammar: &Grammar, source: &mut impl Source, old: &[Node]) -> Result<Walked, Unmet> {
    let mut walk = Walk::new(grammar, source);
    let nodes = walk.block(&grammar.body, old, 1)?;
    let Walk { text, state, .. } = walk;
    Ok(Walked { nodes, text, state })
}

fn too_large() -> String {
    format!("an input may hold {MAX_VALUES} values at most")
}

impl<'a, S: Source> Walk<'a, S> {
    fn new(grammar: &'a Grammar, source: &'a mut S) -> Self {
        let state = State {
            known: vec![Summary::default(); grammar.items.len()],
            totals: vec![0; grammar.caps.len()],
            values: 0,
            lines: 0,
            magnitude: 0,
        };
        Walk {
            grammar,
            source,
            state,
            text: String::new(),
            rounds: 0,
        }
    }

    fn block(
        &mut self,
        body: &[Statement],
        old: &[Node],
        turns: usize,
    ) -> Result<Vec<Node>, Unmet> {
        let mut nodes = Vec::new();
        for statement in body {
            match statement {
                Statement::Line(slots) => {
                    let line_start = self.text.len();
                    for &slot in slots {
                        nodes.push(self.item(slot, old.get(nodes.len()), line_start, turns)?);
                    }
                    let no_rows = self.grammar.items[slots[0]].kind.takes_whole_lines();
                    if self.text.len() > line_start || !no_rows {
                        self.text.push('\n');
                        self.state.lines += 1;
                    }
                }
                &Statement::Require {
                    ref condition,
                    line,
                } => {
                    let truth = domain::evaluate(condition, &self.state.known);
                    if truth.map_err(|cause| Unmet { line, cause })? == 0 {
                        let cause = "the requirement is not met".to_owned();
                        return Err(Unmet { line, cause });
                    }
                }
                Statement::Repeat { count, body, line } => {
                    let old = match old.get(nodes.len()) {
                        Some(Node::Rounds(rounds)) => &rounds[..],
                        _ => &[],
                    };
                    nodes.push(self.repeat(count, body, *line, old, turns)?);
                }
            }
        }
        Ok(nodes)
    }

    fn repeat(
        &mut self,
        count: &Expr,
        body: &[Statement],
        line: u64,
        old: &[Vec<Node>],
        outer_turns: usize,
    ) -> Result<Node, Unmet> {
        let unmet = |cause| Unmet { line, cause };
        let dropped = self.source.dropped_rounds(count);
        let count = domain::count(count, &self.state.known).map_err(unmet)?;
        let mut old = old
            .iter()
            .enumerate()
            .filter(|(at, _)| !dropped.contains(at));
        let mut rounds = Vec::new();
        while rounds.len() < count {
            let old = old.next().map_or(&[][..], |(_, round)| round);
            let turns = (outer_turns - 1)
                .saturating_mul(count)
                .saturating_add(count - rounds.len());
            let (state, length) = (self.state.clone(), self.text.len());
            for failures in 1.. {
                self.rounds += 1;
                if self.rounds > MAX_VALUES {
                    return Err(unmet(too_large()));
                }
                match self.block(body, old, turns) {
                    Ok(round) => rounds.push(round),
                    Err(unmet) if !self.source.retry(failures) => return Err(unmet),
                    Err(_) => {
                        self.state.clone_from(&state);
                        self.text.truncate(length);
                        continue;
                    }
                }
                break;
            }
        }
        Ok(Node::Rounds(rounds))
    }

    fn item(
        &mut self,
        slot: Slot,
        old: Option<&Node>,
        line_start: usize,
        turns_left: usize,
    ) -> Result<Node, Unmet> {
        let item = &self.grammar.items[slot];
        let unmet = |cause| Unmet {
            line: item.line,
            cause: format!("{}: {cause}", item.name),
        };
        let domain = Domain::of(&item.kind, &self.state.known).map_err(unmet)?;
        if self.state.values + domain.rows * domain.widths.start() > MAX_VALUES {
            return Err(unmet(too_large()));
        }
        let starts_line = self.text.len() == line_start;
        let request = Request {
            slot,
            domain: &domain,
            starts_line,
            old: old.and_then(|old| match old {
                Node::Item { table, span, .. } => Some((table, span)),
                Node::Rounds(_) => None,
            }),
            state: &mut self.state,
            turns_left,
        };
        let table = self.source.value(request).map_err(unmet)?;
        domain.admit(&table).map_err(unmet)?;
        if !starts_line && !table.cells.is_empty() {
            self.text.push(' ');
        }
        domain.write(&table, &mut self.text);
        self.record(slot, &domain, &table)?;
        let span = domain.values;
        Ok(Node::Item { slot, table, span })
    }

    fn record(&mut self, slot: Slot, domain: &Domain, table: &Table) -> Result<(), Unmet> {
        let state = &mut self.state;
        state.known[slot] = table.summary();
        state.values += table.cells.len();
        for (index, value) in table.cells.iter().enumerate() {
            let simplest = origin(&domain.span(index % table.width));
            // Of two values equally far out, the positive one is the simpler.
            let distance = 2 * u128::from(value.abs_diff(simplest));
            state.magnitude += distance + u128::from(*value < simplest);
        }
        let caps = self.grammar.caps.iter().zip(&mut state.totals);
        for (cap, total) in caps.filter(|(cap, _)| cap.after == slot) {
            let line = cap.line;
            let term = domain::evaluate(&cap.term, &state.known);
            *total += i128::from(term.map_err(|cause| Unmet { line, cause })?);
            if *total > cap.limit {
                let cause = format!("the sum reaches {total}, over its limit of {}", cap.limit);
                return Err(Unmet { line, cause });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::parse::parse;
    use super::*;

    struct Ones;

    impl Source for Ones {
        fn value(&mut self, _: Request) -> Result<Table, String> {
            let (cells, width) = (vec![1], 1);
            Ok(Table { cells, width })
        }
    }

    #[test]
    fn rounds_that_hold_nothing_have_a_limit_too() {
        let grammar = parse("n in 1..1\nrepeat 3:\n  require n").unwrap();
        let fits = |rounds_left| {
            let mut source = Ones;
            let mut walk = Walk::new(&grammar, &mut source);
            walk.rounds = MAX_VALUES - rounds_left;
            walk.block(&grammar.body, &[], 1).is_ok()
        };
        assert!(fits(3) && !fits(2));
    }
}
