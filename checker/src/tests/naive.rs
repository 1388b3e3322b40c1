//! Judges written for clarity alone: the whole output in memory, and a flood fill.

use std::collections::HashSet;

use itertools::Itertools;

use super::Verdict::{self, *};
use super::search::{self, Search};
use crate::tiling::TileShape;

type Group = Vec<(usize, usize)>;

fn groups<T: PartialEq>(cells: &[T], cols: usize) -> Vec<Group> {
    let mut seen = HashSet::new();
    let mut groups = Vec::new();
    for start in 0..cells.len() {
        let mut stack = vec![(start / cols, start % cols)];
        let mut group = Vec::new();
        while let Some((row, col)) = stack.pop() {
            let inside = col < cols && row < cells.len() / cols;
            if inside && cells[row * cols + col] == cells[start] && seen.insert((row, col)) {
                group.push((row, col));
                stack.extend([
                    (row + 1, col),
                    (row, col + 1),
                    (row.wrapping_sub(1), col),
                    (row, col.wrapping_sub(1)),
                ]);
            }
        }
        if !group.is_empty() {
            groups.push(group);
        }
    }
    groups
}

fn is_l(group: &Group) -> bool {
    group.len() == 3
        && !group.iter().map(|at| at.0).all_equal()
        && !group.iter().map(|at| at.1).all_equal()
}

fn integer(token: &str) -> Option<i128> {
    token
        .parse()
        .ok()
        .filter(|value: &i128| value.to_string() == token)
}

fn conclude(right: bool, tokens_left: bool) -> Verdict {
    match (right, tokens_left) {
        (false, _) => Wrong,
        (true, true) => Malformed,
        (true, false) => Accepted,
    }
}

/// With `k`, cf1551d2; without, cses2423.
pub fn letters(rows: usize, cols: usize, k: Option<usize>, output: &str) -> Verdict {
    let shape = k.map_or(TileShape::L, |_| TileShape::Domino);
    let counts = Search::new(rows, cols, shape).possible_counts();
    let possible = k.map_or(!counts.is_empty(), |k| counts.contains(&k));
    let mut tokens = output.split_ascii_whitespace();
    let word = tokens.next().unwrap_or_default();
    match (if k.is_some() {
        word.to_uppercase()
    } else {
        word.into()
    })
    .as_str()
    {
        "YES" if possible => {}
        "YES" => return Wrong,
        "NO" => return conclude(!possible, tokens.next().is_some()),
        _ => return Malformed,
    }
    let lines = tokens.by_ref().take(rows).collect_vec();
    let alphabet = if k.is_some() { 'a'..='z' } else { 'A'..='Z' };
    let is_row = |line: &&str| line.len() == cols && line.chars().all(|c| alphabet.contains(&c));
    if lines.len() < rows || !lines.iter().all(is_row) {
        return Malformed;
    }
    let groups = groups(lines.concat().as_bytes(), cols);
    let right = match k {
        None => groups.iter().all(is_l),
        Some(k) => {
            groups.iter().all(|g| g.len() == 2)
                && groups.iter().filter(|g| g[0].0 == g[1].0).count() == k
        }
    };
    conclude(right, tokens.next().is_some())
}

/// tromino, or with `exact` luogu-p1911.
pub fn labels(side: usize, hole: usize, exact: bool, output: &str) -> Verdict {
    let mut tokens = output.split_ascii_whitespace();
    let labels: Option<Vec<i128>> = tokens.by_ref().take(side * side).map(integer).collect();
    let Some(labels) = labels.filter(|labels| labels.len() == side * side) else {
        return Malformed;
    };
    let groups = groups(&labels, side);
    let label_of = |group: &Group| labels[group[0].0 * side + group[0].1];
    let right = labels.iter().positions(|&label| label == 0).eq([hole])
        && groups
            .iter()
            .all(|group| label_of(group) == 0 || is_l(group))
        && groups
            .iter()
            .map(label_of)
            .sorted()
            .eq(0..=(side * side / 3) as i128)
        && (!exact
            || search::recursive(side, hole)
                .into_iter()
                .map(i128::from)
                .eq(labels.iter().copied()));
    conclude(right, tokens.next().is_some())
}

/// luogu-p1228.
pub fn list(side: usize, hole: usize, output: &str) -> Verdict {
    let mut covered = HashSet::from([((hole / side + 1) as i128, (hole % side + 1) as i128)]);
    let tokens = output.split_ascii_whitespace().map(integer).collect_vec();
    for line in tokens.chunks(3) {
        let &[Some(x), Some(y), Some(c)] = line else {
            return Malformed;
        };
        let cells = [
            (x, y),
            (if c <= 2 { x - 1 } else { x + 1 }, y),
            (x, if c % 2 == 1 { y - 1 } else { y + 1 }),
        ];
        let on_board = |(x, y): (i128, i128)| x.min(y) >= 1 && x.max(y) <= side as i128;
        if !(1..=4).contains(&c)
            || !cells
                .into_iter()
                .all(|cell| on_board(cell) && covered.insert(cell))
        {
            return Wrong;
        }
    }
    if tokens.is_empty() {
        Malformed
    } else {
        conclude(covered.len() == side * side, false)
    }
}
