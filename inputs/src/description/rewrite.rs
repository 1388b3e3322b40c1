//! Values from an earlier input with one edit, and whatever follows from it: a lower count shortens
//! what it counts, and renumbers the indices and vertices that it bounds.

use std::ops::Range;

use itertools::Itertools;

use super::domain::{Domain, Span, breadth, count, origin};
use super::edits::Edit;
use super::expression::{Expr, Slot, Summary};
use super::graph::{Components, EdgeSet, Graph};
use super::syntax::{Bounds, Grammar, Item, Kind};
use super::table::Table;
use super::walk::{Node, Request, Source, Walked, walk};

struct Rewrite<'a> {
    grammar: &'a Grammar,
    edit: &'a Edit,
    /// The number of the next item, in reading order.
    next: usize,
    /// By slot: the number of its latest item.
    numbers: Vec<usize>,
    /// Counts of edges to overrule, by item number, because a graph lost edges with its vertices.
    recounts: Vec<(usize, i64)>,
}

/// `None` if the edit leads to no valid input.
pub fn input(grammar: &Grammar, old: &[Node], edit: &Edit) -> Option<Walked> {
    let mut rewrite = Rewrite {
        grammar,
        edit,
        next: 0,
        numbers: vec![usize::MAX; grammar.items.len()],
        recounts: Vec::new(),
    };
    let first = walk(grammar, &mut rewrite, old);
    // Only a walk that fails leaves a recount.
    if rewrite.recounts.is_empty() {
        return first.ok();
    }
    rewrite.next = 0;
    walk(grammar, &mut rewrite, old).ok()
}

/// What a position counted from 1 becomes when `cut`, counted from 0, is taken out.
fn renumbered(position: i64, cut: &Range<usize>) -> i64 {
    let past_start = position.saturating_sub(cut.start as i64);
    position - past_start.clamp(0, cut.len() as i64)
}

fn without<T>(values: impl Iterator<Item = T>, cut: Range<usize>) -> impl Iterator<Item = T> {
    let kept = values.enumerate().filter(move |(at, _)| !cut.contains(at));
    kept.map(|(_, value)| value)
}

fn ranked(cells: &mut [i64], lowest: i64) {
    let order = cells
        .iter()
        .copied()
        .sorted_unstable()
        .dedup()
        .collect_vec();
    for cell in cells {
        *cell = lowest.saturating_add(order.partition_point(|value| value < cell) as i64);
    }
}

impl Rewrite<'_> {
    /// The positions that the edit takes from whatever `count` counts.
    fn cut_of(&self, count: Option<&Expr>) -> Range<usize> {
        let slots = count.map(Expr::slots).unwrap_or_default();
        match self.edit {
            Edit::Cut(number, cut) if slots.iter().any(|&s| self.numbers[s] == *number) => {
                cut.clone()
            }
            _ => 0..0,
        }
    }

    fn apply_edit(&self, slot: Slot, domain: &Domain, old_span: &Span, table: &mut Table) {
        let (item, own) = (&self.grammar.items[slot], self.numbers[slot]);
        let zero = origin(&domain.values);
        let is_plain =
            |index: usize| !item.is_size && (domain.graph.is_none() || index % table.width == 2);
        let plain_values = table
            .cells
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| is_plain(*at));
        match *self.edit {
            Edit::Replace(from, to) => plain_values
                .filter(|c| *c.1 == from)
                .for_each(|c| *c.1 = to),
            Edit::Halve => plain_values.for_each(|(_, cell)| *cell = cell.midpoint(zero)),
            Edit::Cut(number, ref cut) if number == own && item.is_size => {
                table.cells[0] -= cut.len() as i64;
            }
            Edit::Cut(number, ref cut) if number == own => {
                table.cells.drain(cut.clone());
                table.width = table.cells.len();
            }
            Edit::Set(number, ref cells, value) if number == own => {
                table.cells[cells.clone()].fill(value)
            }
            Edit::Rescale(number, value) if number == own => table.cells[0] = value,
            Edit::Rescale(..) if matches!(item.kind, Kind::Integer(_)) => {
                let above_low = u128::from(table.cells[0].abs_diff(*old_span.start()));
                let scaled = above_low * u128::from(breadth(&domain.values))
                    / u128::from(breadth(old_span).max(1));
                table.cells[0] = domain.values.start().wrapping_add_unsigned(scaled as u64);
            }
            Edit::Swap(number, index) if number == own => table.cells.swap(index, index + 1),
            Edit::Rank(number) if number == own && domain.graph.is_none() => {
                ranked(&mut table.cells, zero)
            }
            _ => {}
        }
        if let Some(recount) = self.recounts.iter().find(|recount| recount.0 == own) {
            table.cells[0] = recount.1;
        }
    }

    fn follow_counts(&self, slot: Slot, domain: &Domain, old: &Table) -> Table {
        let Item { kind, is_size, .. } = &self.grammar.items[slot];
        let (rows, cols) = kind.extent();
        let (row_cut, col_cut) = (self.cut_of(rows), self.cut_of(cols));
        let kept_width = without(0..old.width, col_cut.clone()).count();
        let width = kept_width.clamp(*domain.widths.start(), *domain.widths.end());
        let zero = origin(&domain.values);
        let mut cells = Vec::new();
        for row in without(old.rows(), row_cut).take(domain.rows) {
            let kept = without(row.iter().copied(), col_cut.clone());
            cells.extend(kept.pad_using(width, |_| zero).take(width));
        }
        cells.resize(domain.rows * width, zero);
        match kind {
            Kind::Permutation(_) => ranked(&mut cells, 1),
            // A count that another bounds, as n does m, is no index: it is only clamped.
            _ if *is_size => {}
            Kind::Integer(Bounds { high, .. })
            | Kind::Array {
                values: Bounds { high, .. },
                ..
            } => {
                let cut = self.cut_of(Some(high));
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = renumbered(*cell, &cut));
            }
            _ => {}
        }
        let (low, high) = domain.values.clone().into_inner();
        cells
            .iter_mut()
            .for_each(|cell| *cell = (*cell).clamp(low, high));
        if domain.sorted {
            cells.sort_unstable();
        }
        Table { cells, width }
    }

    /// If `slot` counts the edges of a graph, how many its vertices have room for.
    fn room_for_edges(&self, slot: Slot, known: &[Summary]) -> Option<i64> {
        self.grammar.items.iter().find_map(|item| match &item.kind {
            Kind::Graph {
                vertices,
                edges: Expr::Integer(edges),
                traits,
                ..
            } if *edges == slot && !traits.multi && vertices.slots().iter().all(|&s| s < slot) => {
                let (vertices, traits) = (count(vertices, known).ok()?, *traits);
                Some(Graph { vertices, traits }.distinct_edges() as i64)
            }
            _ => None,
        })
    }

    /// Merges each vertex that is cut into a neighbour, which keeps a tree a tree.
    fn contracted(graph: &Graph, old: &Table, cut: &Range<usize>) -> Vec<Vec<i64>> {
        let ends = |edge: &[i64]| (edge[0].max(1) as usize, edge[1].max(1) as usize);
        let highest = old.rows().map(ends).map(|(a, b)| a.max(b)).max();
        let mut merged = Components::new(highest.unwrap_or(0));
        let is_cut = |vertex: usize| cut.contains(&(vertex - 1));
        for (a, b) in old.rows().map(ends) {
            match (is_cut(merged.root(a)), is_cut(merged.root(b))) {
                (true, _) => merged.join(a, b),
                (_, true) => merged.join(b, a),
                _ => false,
            };
        }
        let mut set = EdgeSet::new(graph.traits);
        let kept = old.rows().filter_map(|edge| {
            let (a, b) = ends(edge);
            let roots = [merged.root(a), merged.root(b)];
            let [from, to] = roots.map(|root| renumbered(root as i64, cut));
            let stays = !roots.into_iter().any(is_cut) && from.max(to) <= graph.vertices as i64;
            (stays && (from != to || a == b) && set.add(from, to))
                .then(|| [&[from, to], &edge[2..]].concat())
        });
        kept.collect()
    }
}

impl Source for Rewrite<'_> {
    fn value(&mut self, request: Request) -> Result<Table, String> {
        let (slot, domain) = (request.slot, request.domain);
        self.numbers[slot] = self.next;
        self.next += 1;
        let mut table = request.old.map(|old| old.0.clone()).unwrap_or_default();
        if let Some((_, old_span)) = request.old {
            self.apply_edit(slot, domain, old_span, &mut table);
        }
        let kind = &self.grammar.items[slot].kind;
        let (
            Some(graph),
            Kind::Graph {
                vertices, edges, ..
            },
        ) = (&domain.graph, kind)
        else {
            let mut table = self.follow_counts(slot, domain, &table);
            if let Some(room) = self.room_for_edges(slot, &request.state.known) {
                table.cells[0] = table.cells[0].min(room).max(*domain.values.start());
            }
            return Ok(table);
        };
        let vertex_cut = self.cut_of(Some(vertices));
        let edge_cut = if vertex_cut.is_empty() {
            self.cut_of(Some(edges))
        } else {
            0..0
        };
        let kept = without(
            Self::contracted(graph, &table, &vertex_cut).into_iter(),
            edge_cut,
        );
        let kept = kept.take(domain.rows).collect_vec();
        if kept.len() < domain.rows {
            if let Expr::Integer(count) = edges {
                self.recounts
                    .push((self.numbers[*count], kept.len() as i64));
            }
            return Err("too few edges are left".to_owned());
        }
        let (low, high) = domain.values.clone().into_inner();
        let mut cells = kept.concat();
        let width = *domain.widths.start();
        let weights = cells.iter_mut().skip(2).step_by(3).filter(|_| width == 3);
        weights.for_each(|weight| *weight = (*weight).clamp(low, high));
        Ok(Table { cells, width })
    }

    fn dropped_rounds(&self, count: &Expr) -> Range<usize> {
        self.cut_of(Some(count))
    }
}
