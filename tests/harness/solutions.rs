//! The solutions, plain and tuned, against the checker, in-process.

use std::io::{self, ErrorKind, Write};

use fastrand::Rng;
use gridjudge_checker::{Judgement, PROBLEMS, Scale, find};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::tilings::Tiling;
use crate::support::{Desk, utf16};

fn try_solve(id: &str, mut input: &[u8]) -> io::Result<String> {
    let mut output = Vec::new();
    gridjudge_solutions::find(id)
        .unwrap()
        .solve(&mut input, &mut output)?;
    Ok(String::from_utf8(output).unwrap())
}

pub fn solve(id: &str, input: &str) -> String {
    try_solve(id, input.as_bytes()).unwrap()
}

fn judged(id: &str, input: &str, output: &str) -> Judgement {
    let (input, output) = (&mut input.as_bytes(), &mut output.as_bytes());
    find(id)
        .unwrap()
        .check(input, output, Scale::Large)
        .unwrap()
}

#[track_caller]
fn assert_accepted(id: &str, input: &str, output: &str) {
    let judgement = judged(id, input, output);
    let faults = (judgement.rejection, judgement.warning);
    assert_eq!(faults, (None, None), "{id}: {input}");
}

/// Checks the plain solution's output and the tuned one's, and returns the latter.
#[track_caller]
fn assert_both_accepted(id: &str, input: &str) -> String {
    let (solution, mut plain) = (gridjudge_solutions::find(id).unwrap().plain(), Vec::new());
    solution.solve(&mut input.as_bytes(), &mut plain).unwrap();
    let (plain, tuned) = (String::from_utf8(plain).unwrap(), solve(id, input));
    assert_accepted(id, input, &tuned);
    // Each letters its tiles in its own way; numbers are the same.
    if ["cf1551d2", "cses2423"].contains(&id) {
        assert_accepted(id, input, &plain);
    } else {
        assert!(plain == tuned, "{id}: the two differ on {input}");
    }
    tuned
}

/// `n m k`: sides up to `max` with an even area, and any k up to the number of dominoes.
fn domino_board(max: usize) -> impl Strategy<Value = (usize, usize, usize)> {
    let sides = (1..=max, 1..=max / 2, any::<bool>());
    sides.prop_flat_map(|(any, half, turned)| {
        let (n, m) = if turned {
            (2 * half, any)
        } else {
            (any, 2 * half)
        };
        (Just(n), Just(m), 0..=n * m / 2)
    })
}

fn holed(ks: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = String> {
    let board = ks.prop_flat_map(|k| (Just(k), 1..=1u32 << k, 1..=1u32 << k));
    board.prop_map(|(k, row, col)| format!("{k} {row} {col}"))
}

// PROPTEST_CASES and PROPTEST_RNG_SEED override these settings.
proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn dominoes_of_both_solutions_are_accepted((n, m, k) in domino_board(400)) {
        for id in ["cf1551d1", "cf1551d2"] {
            assert_both_accepted(id, &format!("1 {n} {m} {k}"));
        }
    }

    #[test]
    fn dominoes_shuffled_by_flips_pass_for_their_own_k_alone((n, m, k) in domino_board(30), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let tiling = Tiling::of_dominoes(n, m, rng);
        let (own, letters) = (tiling.horizontal_dominoes(), tiling.as_letters(b'a', rng));
        let input = format!("1 {n} {m} {own}");
        assert_accepted("cf1551d2", &input, &letters);
        prop_assert_eq!(assert_both_accepted("cf1551d1", &input), "YES\n");
        let rejection = judged("cf1551d2", &format!("1 {n} {m} {k}"), &letters).rejection;
        prop_assert_eq!(rejection.is_none(), k == own);
    }

    #[test]
    fn covers_are_accepted(input in holed(1..=8)) {
        for id in ["tromino", "timus1401", "luogu-p1228", "luogu-p1911"] {
            assert_both_accepted(id, &input);
        }
    }

    #[test]
    fn rectangles_are_accepted(n in 1..=300, m in 1..=300) {
        assert_both_accepted("cses2423", &format!("1 {n} {m}"));
    }

    #[test]
    fn covers_rearranged_and_relabelled_are_accepted(input in holed(0..=5), seed: u64) {
        let mut tiling = Tiling::of_numbers(&solve("tromino", &input));
        tiling.shuffle_ls(&mut Rng::with_seed(seed));
        assert_accepted("tromino", &input, &tiling.as_numbers());
    }

    #[test]
    fn go_points_add_up_and_follow_the_colours(side in 1..=52u64, seed: u64) {
        let input = find("go-score").unwrap().space(Scale::Judge, Some(side)).largest(seed).unwrap().text;
        let counts = |input: &str| -> Vec<f64> {
            solve("go-score", input).split_whitespace().filter_map(|word| word.parse().ok()).collect()
        };
        let [black, white, shared, ko] = counts(&input)[..] else { panic!("four counts") };
        prop_assert_eq!(black + white + ko, (side * side) as f64);
        let swapped = input.replace('B', "x").replace('W', "B").replace('x', "W");
        prop_assert_eq!(counts(&swapped), [white, black, shared, ko]);
        let half_turn: String = input.split_once('\n').unwrap().1.chars().rev().collect();
        prop_assert_eq!(counts(&format!("{side}{half_turn}")), [black, white, shared, ko]);
        assert_both_accepted("go-score", &input);
    }
}

#[test]
fn every_small_case_is_solved_both_ways() {
    for (id, size, total) in [
        ("cf1551d1", 30, 83_475),
        ("cf1551d2", 30, 83_475),
        ("tromino", 5, 1365),
        ("timus1401", 5, 1364),
        ("luogu-p1228", 5, 1364),
        ("luogu-p1911", 5, 1364),
        ("cses2423", 50, 2500),
        ("go-score", 3, 12_733),
    ] {
        let space = find(id).unwrap().space(Scale::Judge, Some(size));
        let cases = space.ascending().collect_vec();
        assert_eq!(cases.len(), total, "{id}");
        for some in cases.chunks(space.cases_per_input()) {
            assert_both_accepted(id, &space.pack(some));
        }
    }
}

#[test]
fn a_plain_solution_takes_no_flag() {
    let tuned = gridjudge_solutions::find("tromino").unwrap();
    assert!(!tuned.is_plain() && tuned.textbook().is_some());
    assert!(tuned.plain().is_plain() && tuned.plain().textbook().is_none());
}

#[test]
fn both_numberings_are_as_published() {
    let numbered = |flag| {
        Desk::new()
            .pipe(&format!("solve tromino {flag}"), "2 1 1")
            .exits(0)
            .stdout
    };
    assert_eq!(numbered(""), "0 2 3 3\n2 2 1 3\n5 1 1 4\n5 5 4 4\n");
    assert_eq!(
        numbered("--textbook"),
        "0 2 3 3\n2 2 1 3\n4 1 1 5\n4 4 5 5\n"
    );
}

#[test]
fn numbers_of_every_length_print_as_std_prints_them() {
    use gridjudge_solutions::decimal::Line;
    use gridjudge_solutions::tromino_grid::push_near;
    let offsets = [341, 0, 1, 340, 2];
    let near = |power| [0, 1, 2, 340, 341, 342].map(|back| 10u32.pow(power).saturating_sub(back));
    for base in (0..=8).flat_map(near).chain([19_659, 123_456, 357_913_600]) {
        let (mut line, mut printed) = (Line::with_room_for(offsets.len()), Vec::new());
        push_near(&mut line, base, &offsets);
        line.finish(&mut printed).unwrap();
        let mut numbers = offsets.iter().map(|&offset| base + u32::from(offset));
        assert_eq!(
            String::from_utf8(printed).unwrap(),
            numbers.join(" ") + "\n"
        );
    }
}

#[test]
fn boards_that_take_many_writes_are_accepted() {
    for board in [
        "100001 2 50001",
        "20000 3 9998",
        "9 20002 70003",
        "1 100000 50000",
    ] {
        let printed = assert_both_accepted("cf1551d2", &format!("1 {board}"));
        assert!(printed.starts_with("YES"));
    }
}

#[test]
fn inputs_are_read_as_people_save_them() {
    let clean = "2\n4 4 2\n2 3 0\n";
    for saved in [utf16(clean), "\u{feff}2 \r\n4 4 2\r\n\r\n2 3 0".into()] {
        assert_eq!(
            try_solve("cf1551d2", &saved).unwrap(),
            solve("cf1551d2", clean)
        );
    }
}

#[test]
fn input_past_the_limits_gets_one_line() {
    for (id, input, cause) in [
        (
            "cf1551d2",
            "1\n1000001 2 0",
            "line 2: expected n from 1 to 1000000, found \"1000001\"",
        ),
        (
            "cf1551d2",
            "1 1000000 10002 0",
            "over the limit of 10^10 cells",
        ),
        ("cf1551d1", "1 3 3 0", "n*m must be even"),
        (
            "cf1551d1",
            "1 2 2 0 x",
            "expected the end of the input, found \"x\"",
        ),
        (
            "cses2423",
            "1 1000000 10001",
            "over the limit of 10^10 cells",
        ),
        ("tromino", "16 1 1", "expected k from 0 to 15"),
        ("tromino", "1 1 \x1b\n", "found \"\\x1b\""),
        (
            "timus1401",
            "99999999999999999999999",
            "expected k from 1 to 15",
        ),
        ("luogu-p1228", "2 1", "found the end of the input"),
        ("go-score", "1 B", "row 1, column 1 has no liberty"),
    ] {
        let error = try_solve(id, input.as_bytes()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidData && error.to_string().contains(cause),
            "{error}"
        );
    }
    for (problem, filler) in itertools::iproduct!(PROBLEMS.iter().take(3), [b'0', b' ', 0]) {
        let solution = gridjudge_solutions::find(problem.info().id).unwrap();
        let error = solution.solve(&mut io::BufReader::new(io::repeat(filler)), &mut io::sink());
        assert_eq!(error.unwrap_err().kind(), ErrorKind::InvalidData);
    }
}

/// Takes a megabyte, and then closes.
struct Head(usize);

impl Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        if self.0 > 1 << 20 {
            Err(ErrorKind::BrokenPipe.into())
        } else {
            Ok(bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_largest_boards_stream_from_the_start() {
    for (id, input) in [
        ("cf1551d2", "1 1000000 10000 2"),
        ("cses2423", "1 99999 99999"),
        ("tromino", "15 1 1"),
        ("luogu-p1228", "15 1 1"),
        ("luogu-p1911", "15 1 1"),
    ] {
        let mut head = Head(0);
        let ended = gridjudge_solutions::find(id)
            .unwrap()
            .solve(&mut input.as_bytes(), &mut head);
        assert!(
            ended.unwrap_err().kind() == ErrorKind::BrokenPipe && head.0 < 2 << 20,
            "{id}"
        );
    }
}
