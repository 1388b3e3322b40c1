//! The edits that might make an input simpler, boldest first.

use std::ops::Range;

use itertools::Itertools;

use super::domain::origin;
use super::expression::Slot;
use super::syntax::{Grammar, Kind};
use super::table::Table;
use super::walk::Node;
use crate::numbers::reductions;

/// Items are numbered in reading order.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Takes these positions out of a string. From a count, takes them out of all that it counts.
    Cut(usize, Range<usize>),
    /// Sets these cells of an item.
    Set(usize, Range<usize>, i64),
    /// Sets an integer. Those whose bounds move with it keep their place between their bounds.
    Rescale(usize, i64),
    /// Swaps a cell of an item with the next.
    Swap(usize, usize),
    /// Replaces one value wherever it is not a count, so that equal values stay equal.
    Replace(i64, i64),
    /// Replaces an item's values by their ranks, so that their order stays.
    Rank(usize),
    /// Halves every value that is not a count, so that their ratios stay.
    Halve,
}

#[derive(Clone)]
struct Site {
    number: usize,
    table: Table,
    origin: i64,
    /// How many positions a cut can choose from.
    cuttable: usize,
    is_size: bool,
    /// Whether it is an integer on which another's upper bound depends.
    bounds_others: bool,
    /// The first column that holds a plain value, not a vertex.
    first_value: usize,
}

fn flatten<'a>(nodes: &'a [Node], items: &mut Vec<(Slot, &'a Table, i64)>) {
    for node in nodes {
        match node {
            Node::Item { slot, table, span } => items.push((*slot, table, origin(span))),
            Node::Rounds(rounds) => rounds.iter().for_each(|round| flatten(round, items)),
        }
    }
}

/// Ranges of `length`, cut into halves `depth` times.
fn pieces(length: usize, depth: u32) -> impl Iterator<Item = Range<usize>> + Send {
    let piece = length.checked_shr(depth).unwrap_or(0);
    let starts = (0..length).step_by(piece.max(1)).filter(move |_| piece > 0);
    starts.map(move |start| start..length.min(start + piece))
}

/// Values between `origin` and `value`, the nearest to the origin first.
fn nearer(value: i64, origin: i64) -> impl Iterator<Item = i64> + Send {
    let towards = move |distance| match value < origin {
        true => origin.saturating_sub_unsigned(distance),
        false => origin.saturating_add_unsigned(distance),
    };
    let mirrored = value.checked_neg().filter(|&positive| positive > 0);
    let closer = reductions(value.abs_diff(origin), 0)
        .into_iter()
        .map(towards);
    closer.chain(mirrored)
}

pub fn boldest_first(grammar: &Grammar, nodes: &[Node]) -> impl Iterator<Item = Edit> + use<> {
    let mut items = Vec::new();
    flatten(nodes, &mut items);
    let highs = grammar.items.iter().map(|item| match &item.kind {
        Kind::Integer(bounds) => bounds.high.slots(),
        _ => Vec::new(),
    });
    let bounding = highs.concat();
    let site = |(number, (slot, table, origin)): (usize, (Slot, &Table, i64))| {
        let item = &grammar.items[slot];
        Site {
            number,
            table: table.clone(),
            origin,
            cuttable: match item.kind {
                Kind::Letters { rows: None, .. } => table.width,
                _ if item.is_size => table.cells[0].clamp(0, 1 << 24) as usize,
                _ => 0,
            },
            is_size: item.is_size,
            bounds_others: matches!(item.kind, Kind::Integer(_)) && bounding.contains(&slot),
            first_value: 2 * usize::from(matches!(item.kind, Kind::Graph { .. })),
        }
    };
    let sites = items.into_iter().enumerate().map(site).collect_vec();
    let lengths = sites.iter().map(|site| (site.number, site.cuttable));
    let lengths = lengths.filter(|&(_, length)| length > 0).collect_vec();
    let cuts = (0..25).flat_map(move |depth| {
        lengths
            .clone()
            .into_iter()
            .flat_map(move |(number, length)| {
                // All but one piece: one failing round of many is found in a single step.
                let ends = [0..length - 1, 1..length].into_iter();
                let ends = ends.filter(move |range| depth == 0 && !range.is_empty());
                pieces(length, depth)
                    .chain(ends)
                    .map(move |range| Edit::Cut(number, range))
            })
    });
    let values = sites.iter().filter(|site| !site.is_size);
    let values = values.flat_map(|site| site.table.cells.iter().map(|&value| (value, site.origin)));
    let repeated = values.duplicates_by(|pair| pair.0).collect_vec();
    let replacements = repeated.into_iter().flat_map(|(value, origin)| {
        nearer(value, origin).map(move |lower| Edit::Replace(value, lower))
    });
    let wholes = sites.iter().filter(|site| site.table.cells.len() > 1);
    let ranks = wholes.map(|site| Edit::Rank(site.number)).collect_vec();
    let levellings = sites.clone().into_iter().flat_map(levellings);
    let integers = sites.iter().filter(|site| site.bounds_others);
    let rescalings = integers
        .flat_map(|site| {
            nearer(site.table.cells[0], site.origin).map(|value| Edit::Rescale(site.number, value))
        })
        .collect_vec();
    let singles = sites.into_iter().flat_map(single_cells);
    let bulk = ranks.into_iter().chain(levellings).chain([Edit::Halve]);
    cuts.chain(bulk)
        .chain(replacements)
        .chain(singles)
        .chain(rescalings)
}

/// Sets runs of cells to the simplest value.
fn levellings(site: Site) -> impl Iterator<Item = Edit> + Send {
    let length = site.table.cells.len() * usize::from(site.first_value == 0);
    let runs = (0..25).flat_map(move |depth| pieces(length, depth));
    let uneven = move |run: &Range<usize>| {
        site.table.cells[run.clone()]
            .iter()
            .any(|&v| v != site.origin)
    };
    runs.filter(uneven)
        .map(move |run| Edit::Set(site.number, run, site.origin))
}

fn single_cells(site: Site) -> impl Iterator<Item = Edit> + Send {
    (0..site.table.cells.len()).flat_map(move |index| {
        let (number, cells) = (site.number, &site.table.cells);
        let is_vertex = index % site.table.width < site.first_value;
        let origin = if is_vertex { 1 } else { site.origin };
        let sets =
            nearer(cells[index], origin).map(move |v| Edit::Set(number, index..index + 1, v));
        let out_of_order = cells
            .get(index + 1)
            .is_some_and(|&next| next < cells[index]);
        sets.chain(out_of_order.then_some(Edit::Swap(number, index)))
    })
}
