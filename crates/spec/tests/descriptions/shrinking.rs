//! Shrinking a large input ends at the least one that has a property.

use itertools::Itertools;

use super::numbers;
use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, ShrinkCursor, ShrinkEffort, Spec, SpecInput};

fn shrunk(description: &str, start: &str, fails: fn(&str) -> bool) -> String {
    let spec = Spec::parse(description).unwrap();
    let is_failing = |input: &SpecInput| fails(crate::text_of(input));
    let effort = ShrinkEffort {
        sweep: 200,
        is_coarse: false,
    };
    let mut input = spec
        .read(start.as_bytes(), Strictness::Lenient, Keep::Values)
        .unwrap();
    assert!(is_failing(&input));
    loop {
        let simpler = {
            let shrinker = spec.shrinker(&input, effort);
            let steps = shrinker.steps(ShrinkCursor::default());
            steps
                .filter_map(|step| shrinker.attempt(&step))
                .find(is_failing)
        };
        match simpler {
            Some(simpler) => input = simpler,
            None => return crate::text_of(&input).to_owned(),
        }
    }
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
fn a_total_is_gathered_in_few_values() {
    let many_sixes = format!("1500{}", " 6".repeat(1500));
    let is_large = |text: &str| numbers(text)[1..].iter().sum::<i64>() >= 9000;
    let shrunk = |description| shrunk(description, &many_sixes, is_large);
    assert_eq!(shrunk("n in 1..2000\na[n] in 0..1e6"), "1\n9000\n");
    assert_eq!(
        shrunk("n in 1..2000\na[n] in 0..4000"),
        "3\n1000 4000 4000\n"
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
        "4\n1 2\n1 3\n1 4\n"
    );
    let weighted = "n in 1..9, m in 0..99\ngraph(n, m) connected weights 1..99";
    assert_eq!(
        shrunk(weighted, "5 5 1 2 9 2 3 8 3 4 70 4 5 6 5 2 5", |text| text
            .contains("70")),
        "2 1\n1 2 70\n"
    );
}

#[test]
fn a_vertex_goes_with_all_that_refers_to_it() {
    let queries =
        "n in 2..99, q in 1..99\na[n] in 0..99\ntree(0..n-1)\nrepeat q: u in 0..n-1, v in u+1..n-1";
    let joins_sevens = |text: &str| {
        let all = numbers(text);
        let weights = &all[2..];
        let asked = &all[3 * all[0] as usize..];
        asked
            .chunks(2)
            .any(|pair| pair.iter().all(|&end| weights[end as usize] == 7))
    };
    assert_eq!(
        shrunk(
            queries,
            "5 3  1 7 3 4 7  0 3 3 4 2 0 1 2  0 2 1 4 2 3",
            joins_sevens
        ),
        "2 1\n7 7\n0 1\n0 1\n"
    );
    let is_deep = |text: &str| {
        let parents = numbers(text);
        (2..=parents[0]).any(|vertex| {
            std::iter::successors(Some(vertex), |&at| {
                (at > 1).then(|| parents[at as usize - 1])
            })
            .count()
                > 3
        })
    };
    assert_eq!(
        shrunk(
            "n in 1..99\np[i in 2..n] in 1..i-1",
            "8 1 1 3 2 4 3 6",
            is_deep
        ),
        "4\n1 2 3\n"
    );
}

#[test]
fn a_query_goes_with_those_that_depend_on_it() {
    let queries = "q in 1..99\nlet s = {}\nrepeat q:\n  either 1, x in 1..99 into s\n  or 2, x from s\n  or 3, x in s";
    assert_eq!(
        shrunk(queries, "7 1 5 1 80 2 5 1 9 3 80 2 9 2 80", |text| text
            .contains("\n3 80")),
        "2\n1 80\n3 80\n"
    );
}

#[test]
fn scattered_failures_end_at_the_least() {
    assert_eq!(
        shrunk("n in 0..1e9", "918273647", |text| numbers(text)[0] > 20
            && numbers(text)[0] % 10 == 7),
        "27\n"
    );
    assert_eq!(
        shrunk("n in 1..1e9", "905418", |text| numbers(text)[0] % 4374 == 0),
        "4374\n"
    );
    assert_eq!(
        shrunk("x in 1..10^50", &"9".repeat(40), |text| text.len() > 3
            && text.contains("9")),
        "109\n"
    );
    assert_eq!(
        shrunk("x in -9..9 decimals 2", "-7.31", |text| text.contains('-')),
        "-0.01\n"
    );
}
