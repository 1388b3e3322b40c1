//! Following `simpler` from a large described input ends at the least one that has a property.

use itertools::Itertools;

use super::describing::KITCHEN_SINK;
use super::digest;
use crate::{Case, Description, Space, Strictness};

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .filter_map(|token| token.parse().ok())
        .collect()
}

fn shrunk(description: &str, start: &str, fails: fn(&str) -> bool) -> String {
    let description = Description::parse(description).unwrap();
    let mut case = description.unpack(start.as_bytes()).unwrap().remove(0);
    assert!(fails(&case.text));
    while let Some(simpler) = description.simpler(&case).find(|case| fails(&case.text)) {
        case = simpler;
    }
    case.text
}

#[test]
fn counts_take_what_they_count_with_them() {
    let array = "n in 1..99\na[n] in -1e9..1e9";
    assert_eq!(
        shrunk(array, "6 5 -9 800 3 7 1", |text| numbers(text)[1..]
            .iter()
            .any(|&a| a > 100)),
        "1\n101\n"
    );
    assert_eq!(
        shrunk(array, "5 4 -738 9 -738 2", |text| !numbers(text)[1..]
            .iter()
            .all_unique()),
        "2\n0 0\n"
    );
    assert_eq!(
        shrunk("n in 1..9\npermutation(n)", "6 2 6 1 5 4 3", |text| {
            !numbers(text)[1..].is_sorted()
        }),
        "2\n2 1\n"
    );
    assert_eq!(
        shrunk("s in string(1..99, \"a-z\")", "xyzzqy", |text| text
            .contains("zq")),
        "zq\n"
    );
    assert_eq!(
        shrunk(
            "n in 1..9, m in 1..9\ngrid(n, m, \".#\")",
            "3 4 ..#. #.## .#..",
            |text| text.contains("##")
        ),
        "1 2\n##\n"
    );
    let rounds = "t in 1..9\nrepeat t:\n  n in 1..9\n  a[n] in 0..99";
    assert_eq!(
        shrunk(rounds, "3 2 1 2 3 5 77 6 1 4", |text| text.contains("77")),
        "1\n1\n77\n"
    );
}

#[test]
fn a_value_can_keep_its_place_between_moving_bounds() {
    let is_a_third = |text: &str| numbers(text)[0] == 3 * (numbers(text)[1] - 5);
    assert_eq!(
        shrunk("n in 1..999, k in 5..n + 5", "300 105", is_a_third),
        "3 6\n"
    );
}

#[test]
fn an_index_follows_its_element() {
    let picks_seven = |text: &str| {
        let numbers = numbers(text);
        numbers[numbers[numbers.len() - 1] as usize] == 7
    };
    assert_eq!(
        shrunk(
            "n in 1..9\na[n] in 0..9\ni in 1..n",
            "6 1 2 3 7 5 6 4",
            picks_seven
        ),
        "1\n7\n1\n"
    );
}

#[test]
fn a_graph_loses_vertices_and_stays_what_it_was() {
    let has_fork = |text: &str| {
        numbers(text)[1..]
            .iter()
            .counts()
            .values()
            .any(|&degree| degree >= 3)
    };
    assert_eq!(
        shrunk("n in 1..99\ntree(n)", "7 7 2 2 5 5 3 5 6 6 1 3 4", has_fork),
        "4\n1 2\n2 3\n2 4\n"
    );
    let weighted = "n in 1..9, m in 0..99\ngraph(n, m) connected weights 1..99";
    assert_eq!(
        shrunk(weighted, "5 5 1 2 9 2 3 8 3 4 70 4 5 6 5 2 5", |text| text
            .contains("70")),
        "2 1\n1 2 70\n"
    );
}

#[test]
fn every_simpler_input_is_valid_and_their_order_is_fixed() {
    let digests = KITCHEN_SINK.map(|text| {
        let description = Description::parse(text).unwrap();
        let cases =
            [20, 30, 41, 50].map(|round| description.random(5, round, 1).unwrap().remove(0));
        let simpler = |case| {
            description
                .simpler(case)
                .take(40_000 / (10 + case.weight as usize).pow(2) + 5)
        };
        let all = cases.iter().flat_map(simpler).collect_vec();
        for case in &all {
            assert!(
                description
                    .validate(case.text.as_bytes(), Strictness::Strict)
                    .is_ok(),
                "{case:?}"
            );
        }
        digest(&description.pack(&all))
    });
    // The order decides which of several least inputs a seed ends at.
    assert_eq!(
        digests,
        [
            3397370252, 1777446352, 1584980861, 3828386675, 3871174702, 2436795163, 196918019,
            3287166282, 2475744591
        ]
    );
}

fn simpler(description: &str, start: &str, weight: u64) -> Vec<String> {
    let description = Description::parse(description).unwrap();
    let text = start.to_owned();
    let cases = description.simpler(&Case { weight, text });
    cases.map(|case| case.text).collect()
}

#[test]
fn vertices_fall_towards_one_and_values_towards_zero() {
    let weighted = "graph(3, 1) weights 5..9";
    assert_eq!(shrunk(weighted, "2 3 9", |_| true), "1 2 5\n");
    // Their ranks are no nearer to zero.
    let ranks = "0 0 1 1 1\n".to_owned();
    assert!(!simpler("a[5] in -9..9", "-1 -1 0 0 0", 5).contains(&ranks));
}

#[test]
fn what_follows_from_an_edit_is_fixed() {
    let digests = [
        ("n in 1..99, k in 1..n\na[2] in 1..n", "50 50 20 30"),
        (
            "n in 1..9, m in 1..n\na[n] in 0..0\nb[m] in 0..9",
            "4 3 0 0 0 0 1 2 3",
        ),
        ("n in 2..9, m in 0..9\ngraph(n, m) multi", "2 3 1 2 2 1 2 1"),
        (
            "n in 2..9, m in 0..9, k in 0..9\ngraph(n, m)",
            "3 3 9 1 2 2 3 3 1",
        ),
        ("n in 3..9\ngraph(n, n)", "4 1 2 2 3 3 4 4 1"),
    ]
    .map(|(description, start)| digest(&simpler(description, start, 1).concat()));
    assert_eq!(
        digests,
        [133238964, 3474426651, 1553054615, 873925772, 3260232003]
    );
}

#[test]
fn a_heavy_input_gets_only_the_boldest_edits() {
    let start = format!("aa 0 0 {}", (1..=30).map(|at| at * 1000).join(" "));
    let tried = |weight| simpler("s in string(2..2, \"a\"), a[32] in 0..1e9", &start, weight);
    let (all, boldest) = (tried(1), tried(200_000));
    assert!(all.starts_with(&boldest));
    assert_eq!((all.len(), boldest.len()), (556, 244));
}
