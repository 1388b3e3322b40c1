//! Any right answer is accepted, and any damaged one gets the verdict of the naive judge and of
//! the problem's description.

use std::path::Path;

use fastrand::Rng;
use gridjudge_spec::description::{Outcome, OutputSpec, SearchEffort::Thorough, Spec};
use itertools::Itertools;
use proptest::prelude::*;

use super::search::{self, Search, as_letters, as_numbers};
use super::{Verdict, naive, seeded, verdict};
use crate::tiling::TileShape::{Domino, L};

/// One or two bugs: in a character, a token or a line.
fn damaged(output: &str, rng: &mut Rng) -> String {
    let mut text = output.to_owned();
    for _ in 0..rng.usize(1..=2) {
        let separator = ["", "", " ", "\n"][rng.usize(..4)];
        let kind = rng.u8(..6);
        let mut parts = text.split(separator).collect_vec();
        let at = rng.usize(..parts.len());
        let other = rng.usize(..parts.len());
        let unexpected = [
            "0", "1", "-", "7", "99", " ", "\n", "\r", "a", "z", "A", "Z", "`", "{", "@", "[", "/",
            ":", "NO",
        ];
        match kind {
            0 => drop(parts.remove(at)),
            1 => parts.insert(at, parts[other]),
            2 => parts.swap(at, other),
            3 => parts[at] = unexpected[rng.usize(..unexpected.len())],
            4 => parts[at] = parts[at.saturating_sub(1)],
            _ => parts[at] = parts[other],
        }
        text = parts.join(separator);
    }
    text
}

fn holds(id: &str, input: &str, output: &str, naive: impl Fn(&str) -> Verdict, rng: &mut Rng) {
    let description = description(id);
    let damaged = (0..6).map(|_| damaged(output, rng));
    for output in damaged.chain([output.to_owned()]) {
        let verdict = verdict(id, input, &output);
        assert_eq!(verdict, naive(&output), "{output}");
        // Of two faults each may find another first, so WA and PE are not told apart.
        if let Some(description) = &description {
            let outcome = description.check(input.as_bytes(), output.as_bytes(), None, Thorough);
            match outcome.unwrap() {
                Outcome::Accepted { .. } => assert_eq!(verdict, Verdict::Accepted, "{output}"),
                Outcome::Rejected(fault) => assert_ne!(verdict, Verdict::Accepted, "{fault:?}"),
                other => panic!("{other:?} for {output}"),
            }
        }
    }
}

/// The problem's second checker, if `examples/` has one.
fn description(id: &str) -> Option<OutputSpec> {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("examples");
    let read = |name| std::fs::read_to_string(examples.join(format!("{id}/{name}.spec"))).unwrap();
    let is_described = ["cf1551d2", "tromino", "cses2423"].contains(&id);
    is_described
        .then(|| OutputSpec::parse(&read("output"), &Spec::parse(&read("input")).unwrap()).unwrap())
}

fn square(k: usize, hole: usize, rng: &mut Rng) -> Vec<u32> {
    let side = 1 << k;
    match k {
        ..=3 => Search::new(side, side, L).random(Some(hole), rng).unwrap(),
        _ => search::recursive(side, hole),
    }
}

fn holed_input(k: usize, hole: usize) -> String {
    format!("{k} {} {}", (hole >> k) + 1, hole % (1 << k) + 1)
}

fn holed_board(ks: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = (usize, usize)> {
    ks.prop_flat_map(|k| (Just(k), 0..1usize << (2 * k)))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn dominoes(rows in 1..=5usize, cols in 1..=5usize, off_by in prop_oneof![4 => Just(0), 1 => 1..3usize], seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let cols = cols + rows * cols % 2;
        let labels = Search::new(rows, cols, Domino).random(None, rng).unwrap();
        let flat = search::horizontal_dominoes(&labels, cols);
        let k = (flat + off_by) % (rows * cols / 2 + 1);
        let output = format!("YES\n{}", as_letters(&labels, cols, b'a', [7, 26][rng.usize(..2)], rng));
        let input = format!("1 {rows} {cols} {k}");
        prop_assert_eq!(verdict("cf1551d2", &input, &output) == Verdict::Accepted, k == flat);
        holds("cf1551d2", &input, &output, |output| naive::letters(rows, cols, Some(k), output), rng);
    }

    #[test]
    fn rectangles(short in 1..=4usize, thirds in 1..=2usize, turned: bool, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (rows, cols) = if turned { (short, 3 * thirds) } else { (3 * thirds, short) };
        let output = match Search::new(rows, cols, L).random(None, rng) {
            Some(labels) => format!("YES\n{}", as_letters(&labels, cols, b'A', [8, 26][rng.usize(..2)], rng)),
            None => "NO\n".into(),
        };
        let input = format!("1 {rows} {cols}");
        prop_assert_eq!(verdict("cses2423", &input, &output), Verdict::Accepted);
        holds("cses2423", &input, &output, |output| naive::letters(rows, cols, None, output), rng);
    }

    #[test]
    fn numbered_grids((k, hole) in holed_board(0..=4), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut names = (0..=(1 << (2 * k)) / 3).collect_vec();
        rng.shuffle(&mut names[1..]);
        let labels = square(k, hole, rng).iter().map(|&label| names[label as usize]).collect_vec();
        let input = holed_input(k, hole);
        let output = as_numbers(&labels, 1 << k);
        prop_assert_eq!(verdict("tromino", &input, &output), Verdict::Accepted);
        holds("tromino", &input, &output, |output| naive::labels(1 << k, hole, false, output), rng);
    }

    #[test]
    fn the_one_exact_answer((k, hole) in holed_board(1..=3), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let input = holed_input(k, hole);
        let right = as_numbers(&search::recursive(1 << k, hole), 1 << k);
        prop_assert_eq!(verdict("luogu-p1911", &input, &right), Verdict::Accepted);
        for output in [right, as_numbers(&square(k, hole, rng), 1 << k)] {
            holds("luogu-p1911", &input, &output, |output| naive::labels(1 << k, hole, true, output), rng);
        }
    }

    #[test]
    fn lists_of_tiles((k, hole) in holed_board(1..=4), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = 1 << k;
        let mut lines = search::as_list(&square(k, hole, rng), side);
        rng.shuffle(&mut lines);
        let input = holed_input(k, hole);
        let output = lines.concat();
        prop_assert_eq!(verdict("luogu-p1228", &input, &output), Verdict::Accepted);
        holds("luogu-p1228", &input, &output, |output| naive::list(side, hole, output), rng);
    }
}
