//! Values by chance: small first, and heavy on edges.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::iproduct;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::domain::{Domain, Span, breadth, origin};
use super::error::DescriptionError;
use super::graph::{EdgeSet, Graph};
use super::syntax::Grammar;
use super::table::Table;
use super::walk::{Request, Source, Unmet, Walked, walk};
use crate::Place;
use crate::numbers::{any_magnitude, seeded_runner};

/// Of each hundred rounds, this one takes every count as high as it goes.
pub const LARGEST_ROUND: u64 = 99;
/// Past so many values, the counts that are still to come stay low.
const SOFT_LIMIT: usize = 1_000_000;
/// How many values may be thrown away before a description is taken to be unsatisfiable.
const PATIENCE: usize = 3_000_000;
const ATTEMPTS: u32 = 20_000;

/// How the values that are not counts are chosen.
#[derive(Clone, Copy, Debug)]
enum Style {
    /// Near zero, so that they repeat and add up to one another.
    Tiny,
    Edges,
    Highest,
    AnyMagnitude,
    Uniform,
    Mixed,
}

struct Chance<'a> {
    grammar: &'a Grammar,
    runner: TestRunner,
    style: Style,
    /// Counts stay at or below this where they can.
    size: u64,
    at_full_size: bool,
    drawn: usize,
}

pub fn input(
    grammar: &Grammar,
    seed: u64,
    round: u64,
    max_size: Option<u64>,
) -> Result<Walked, DescriptionError> {
    let mut chance = Chance::new(grammar, seeded_runner(seed, round));
    let mut furthest: Option<Unmet> = None;
    for attempt in 0..ATTEMPTS {
        chance.plan(round, attempt, max_size);
        let unmet = match walk(grammar, &mut chance, &[]) {
            Ok(walked) => return Ok(walked),
            Err(unmet) => unmet,
        };
        furthest = furthest
            .filter(|old| old.line >= unmet.line)
            .or(Some(unmet));
        if chance.gives_up_after(attempt) {
            break;
        }
    }
    let (line, cause) = furthest.map_or((1, String::new()), |unmet| (unmet.line, unmet.cause));
    Err(DescriptionError {
        place: Place { line, column: 1 },
        cause: format!("no input was found that gets past this line: {cause}"),
    })
}

impl<'a> Chance<'a> {
    fn new(grammar: &'a Grammar, runner: TestRunner) -> Self {
        Chance {
            grammar,
            runner,
            style: Style::Tiny,
            size: 0,
            at_full_size: false,
            drawn: 0,
        }
    }

    /// Small inputs get their turn, however much the first large ones have cost.
    fn gives_up_after(&self, attempt: u32) -> bool {
        attempt > 20 && self.drawn > 4 * PATIENCE
    }

    fn draw<S: Strategy>(&mut self, strategy: S) -> S::Value {
        let tree = strategy.new_tree(&mut self.runner);
        tree.expect("these strategies have no filter").current()
    }

    /// By its offset, since proptest's own signed ranges overflow at the lowest value.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.draw(0..=high.abs_diff(low)))
    }

    fn below(&mut self, count: usize) -> usize {
        self.draw(0..count)
    }

    /// Picks the size and style of one attempt. Failed ones lead to small inputs of every style,
    /// where side conditions are likeliest to hold, and now and then to a larger one.
    fn plan(&mut self, round: u64, attempt: u32, max_size: Option<u64>) {
        use Style::*;
        let is_fresh = attempt < 4 && self.drawn < PATIENCE;
        self.at_full_size = is_fresh && round % 100 == LARGEST_ROUND;
        self.size = match (is_fresh, round, round % 20) {
            _ if self.at_full_size => u64::MAX,
            (true, ..80, _) => 1 + round / 8,
            (true, _, 0) => self.draw(any_magnitude(1, 3000)),
            (true, _, 1..=3) => self.draw(10..=100u64),
            (false, ..) if attempt % 16 == 15 => self.draw(any_magnitude(1, 10_000)),
            _ => self.draw(1..=10u64),
        };
        self.size = self.size.min(max_size.unwrap_or(u64::MAX));
        let styles = [
            Tiny,
            Tiny,
            Tiny,
            Edges,
            Highest,
            AnyMagnitude,
            Uniform,
            Mixed,
        ];
        self.style = styles[self.below(styles.len())];
    }

    fn count(&mut self, span: &Span, values_so_far: usize) -> i64 {
        let (low, high) = span.clone().into_inner();
        let room = SOFT_LIMIT.saturating_sub(values_so_far) as u64;
        let size = self.size.min(room.max(2)) as i64;
        // Above the lower bound there is always a little choice.
        let high = high.min(size.max(low.saturating_add(size.min(2) - 1)).max(low));
        match self.below(8) {
            _ if self.at_full_size => high,
            0 => low,
            1 | 2 => high,
            _ => self.between(low, high),
        }
    }

    fn number(&mut self, span: &Span) -> i64 {
        use Style::*;
        let (low, high, zero) = (*span.start(), *span.end(), origin(span));
        let style = match self.style {
            Mixed => [Tiny, Edges, AnyMagnitude, Uniform][self.below(4)],
            style => style,
        };
        let (centre, reach) = match style {
            Tiny => (zero, 1 + self.size.min(100) / 2),
            Edges => ([low, high, zero][self.below(3)], self.draw(0..2u64)),
            Highest => (high, self.draw(0..2u64)),
            AnyMagnitude => (zero, 1 << self.draw(0..=breadth(span).max(1).ilog2())),
            Uniform | Mixed => (zero, u64::MAX),
        };
        let near = centre.saturating_sub_unsigned(reach)..=centre.saturating_add_unsigned(reach);
        self.between(low.max(*near.start()), high.min(*near.end()))
    }

    /// Lowers `value` until each sum that it enters leaves the rounds to come their share.
    fn within_caps(&self, mut value: i64, request: &mut Request) -> i64 {
        let low = *request.domain.values.start();
        let caps = self.grammar.caps.iter().zip(&request.state.totals);
        for (cap, total) in caps.filter(|(cap, _)| cap.after == request.slot) {
            let share = cap.limit.saturating_sub(*total) / request.turns_left as i128;
            let mut fits = |value: i64| {
                let known = &mut request.state.known[request.slot];
                (known.sum, known.len) = (value.into(), value.into());
                cap.term
                    .value(&request.state.known)
                    .is_some_and(|term| term <= share)
            };
            let mut fitting = low;
            while fitting < value && !fits(value) {
                let middle = fitting.midpoint(value).clamp(fitting + 1, value);
                match fits(middle) {
                    true => fitting = middle,
                    false => value = middle - 1,
                }
            }
        }
        value
    }

    fn distinct(&mut self, span: &Span, length: usize) -> Vec<i64> {
        if breadth(span) < 2 * length as u64 {
            let mut all = self.shuffled(span.clone().collect());
            all.truncate(length);
            return all;
        }
        let mut seen = HashSet::new();
        let mut next = || {
            let mut value = self.number(span);
            let mut reach = 1;
            // Stays near the style's choice, as far as the values taken allow.
            while !seen.insert(value) {
                reach = i64::saturating_mul(reach, 4);
                let (low, high) = (value.saturating_sub(reach), value.saturating_add(reach));
                value = self.between(low.max(*span.start()), high.min(*span.end()));
            }
            value
        };
        (0..length).map(|_| next()).collect()
    }

    fn shuffled<T>(&mut self, mut values: Vec<T>) -> Vec<T> {
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
        values
    }

    /// Edges between vertices counted from 0. If acyclic, each goes from lower to higher.
    fn edges(&mut self, graph: &Graph, count: usize) -> Vec<(usize, usize)> {
        let (vertices, traits) = (graph.vertices, graph.traits);
        let (mut edges, mut set) = (Vec::new(), EdgeSet::new(traits));
        let mut add = |edges: &mut Vec<_>, (a, b): (usize, usize)| {
            let (a, b) = if traits.acyclic {
                (a.min(b), a.max(b))
            } else {
                (a, b)
            };
            edges.extend(set.add(a as i64, b as i64).then_some((a, b)));
        };
        let form = self.below(5);
        for vertex in (1..vertices).filter(|_| traits.connected) {
            let path_star_or_heap = [vertex - 1, 0, (vertex - 1) / 2].get(form).copied();
            let parent = path_star_or_heap.unwrap_or_else(|| self.below(vertex));
            add(&mut edges, (parent, vertex));
        }
        // Guessing finds the last free pairs of a dense graph too slowly.
        if !traits.multi && 2 * count > graph.distinct_edges() {
            for pair in self.shuffled(iproduct!(0..vertices, 0..vertices).collect()) {
                add(&mut edges, pair);
            }
            edges.truncate(count);
        }
        while edges.len() < count {
            add(&mut edges, (self.below(vertices), self.below(vertices)));
        }
        edges
    }

    fn graph(&mut self, graph: &Graph, domain: &Domain) -> Vec<i64> {
        let mut edges = self.edges(graph, domain.rows);
        let mut names: Vec<i64> = (1..=graph.vertices as i64).collect();
        let scrambled = self.below(3) > 0;
        if scrambled {
            (edges, names) = (self.shuffled(edges), self.shuffled(names));
        }
        let mut cells = Vec::new();
        for (from, to) in edges {
            let flipped = scrambled && !graph.traits.directed && self.below(2) == 0;
            let ends = if flipped { [to, from] } else { [from, to] };
            cells.extend(ends.map(|end| names[end]));
            cells.extend((*domain.widths.end() == 3).then(|| self.number(&domain.values)));
        }
        cells
    }

    fn length(&mut self, widths: &RangeInclusive<usize>, request: &mut Request) -> usize {
        let span = *widths.start() as i64..=*widths.end() as i64;
        let length = self.count(&span, request.state.values);
        let capped = if request.domain.alphabet.is_some() {
            self.within_caps(length, request)
        } else {
            length
        };
        capped.max(*span.start()) as usize
    }
}

impl Source for Chance<'_> {
    fn value(&mut self, mut request: Request) -> Result<Table, String> {
        let (domain, item) = (request.domain, &self.grammar.items[request.slot]);
        let width = self.length(&domain.widths, &mut request);
        self.drawn += 1 + domain.rows * width;
        let mut cells = match &domain.graph {
            Some(graph) => self.graph(graph, domain),
            None if item.kind.extent().1.is_none() => {
                let value = match item.is_size {
                    true => self.count(&domain.values, request.state.values),
                    false => self.number(&domain.values),
                };
                vec![self.within_caps(value, &mut request)]
            }
            None if domain.distinct => self.distinct(&domain.values, width),
            None => (0..domain.rows * width)
                .map(|_| self.number(&domain.values))
                .collect(),
        };
        // Rising and falling runs are edges of their own.
        let order = if domain.sorted { 0 } else { self.below(12) };
        if order < 2 && domain.graph.is_none() {
            cells.sort_unstable();
            if order == 1 {
                cells.reverse();
            }
        }
        Ok(Table { cells, width })
    }

    fn retry(&mut self, failures: u32) -> bool {
        // A style that gives equal values would fail `u != v` for ever.
        if failures == 8 {
            (self.style, self.at_full_size) = (Style::Mixed, false);
        }
        self.drawn += 1;
        failures < 200 && self.drawn < PATIENCE
    }
}

// Reaching these limits by drawing would take seconds.
#[cfg(test)]
mod tests {
    use super::super::parse::parse;
    use super::*;

    #[test]
    fn patience_runs_out_by_the_values_drawn() {
        let grammar = parse("grid(3, 4, \"a\")").unwrap();
        let mut chance = Chance::new(&grammar, seeded_runner(0, 0));
        assert!(walk(&grammar, &mut chance, &[]).is_ok());
        assert!(chance.retry(199) && !chance.retry(200));
        assert_eq!(chance.drawn, 1 + 3 * 4 + 2);

        chance.drawn = PATIENCE - 2;
        chance.plan(LARGEST_ROUND, 0, None);
        assert!(chance.at_full_size && chance.retry(1) && !chance.retry(1));
        chance.plan(LARGEST_ROUND, 0, None);
        assert!(!chance.at_full_size);

        chance.drawn = 4 * PATIENCE;
        assert!(!chance.gives_up_after(21));
        chance.drawn += 1;
        assert!(chance.gives_up_after(21) && !chance.gives_up_after(20));
    }
}
