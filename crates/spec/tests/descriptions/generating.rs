//! What is generated: small first, at every limit when full, and by construction where random draws fail.

use itertools::Itertools;

use super::{SpecExt, numbers, satisfiable, text_of};
use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, ShrinkCursor, ShrinkEffort, Size, Spec};

fn full_inputs(text: &str) -> Vec<String> {
    let spec = Spec::parse(text).unwrap();
    let full = |way| {
        let plan = spec.plan(
            1,
            way as u64,
            Size::Full {
                variant: way,
                ceiling: u64::MAX,
            },
        );
        let input = spec.generate(&plan, Keep::Text).unwrap();
        assert!(
            spec.read(&input.text, Strictness::Strict, Keep::Nothing)
                .is_ok(),
            "{text}"
        );
        text_of(&input).to_owned()
    };
    (0..spec.full_size_variants()).map(full).collect()
}

#[test]
fn inputs_are_small_at_first_and_the_same_for_a_seed() {
    let description = satisfiable(
        "t in 1..1e3\nrepeat t:\n\tn in 1..2*10^3\n\ta[n] in -1e18..1e18\nsum n <= 2_000",
    )
    .unwrap();
    let cases = |seed| {
        (0..100)
            .map(|round| description.input(&description.default_plan(seed, round)))
            .collect_vec()
    };
    let contents = |seed| {
        let cases = cases(seed).into_iter();
        cases.map(|case| (case.weight, case.text)).collect_vec()
    };
    assert!(contents(3) == contents(3) && contents(3) != contents(4));
    assert_eq!((cases(3)[0].weight, cases(3)[99].weight), (3, 2002));
}

#[test]
fn the_largest_input_reaches_the_limits_or_the_size_asked_for() {
    let largest = |text: &str, size| satisfiable(text).unwrap().limited_to(size).largest().weight;
    assert_eq!(largest("n in 1..5000\na[n] in 0..1", None), 5001);
    assert_eq!(largest("n in 1..5000\na[n] in 0..1", Some(7)), 8);
    assert_eq!(
        largest(
            "repeat 4:\n  n in 1..99\n  a[n] in 0..1\n  sum n <= 42",
            None
        ),
        46
    );
    assert_eq!(
        largest("k in 1..900, n in k..999\na[n] in 0..1", Some(3)),
        5
    );
}

#[test]
fn some_full_input_reaches_each_limit() {
    let cases = "t in 1..1e3\nrepeat t:\n  n in 1..2e4\n  a[n] in 0..0\nsum n <= 2e4";
    let grid = "n in 1..2e4, m in 1..2e4\nrequire n * m <= 2e4\ngrid(n, m, \"a\")";
    for (description, starts) in [
        (cases, &["1\n20000\n", "1000\n20\n", "1000\n19001\n"][..]),
        (
            &cases.replace("n in 1..2e4", "n in 1..1e4"),
            &["2\n10000\n"],
        ),
        (
            "t in 1..99\nrepeat t:\n  s in string(1..500, \"a\")\nsum len(s) <= 500",
            &[&format!("1\n{}\n", "a".repeat(500))],
        ),
        (
            "n in 1..100, m in 1..100\na[n] in 0..0\nb[m] in 0..0",
            &["100 1\n", "100 50\n", "50 100\n"],
        ),
        (grid, &["20000 1\n", "1 20000\n", "141 141\n"]),
        ("n in 1..1e4, m in 1..2e4\ngraph(n, m)", &["10000 20000\n"]),
        (
            "n in 1..1e4, m in 1..500\ngraph(n, m) connected",
            &["501 500\n"],
        ),
        ("n in 1..100, m in 1..1e9\ngraph(n, m)", &["100 4950\n"]),
        (
            "n in 1..999, m in 1..1000-n\na[n] in 0..0\nb[m] in 0..0",
            &["999 1\n", "1 999\n"],
        ),
        (
            "n in 1..1e4\na[n] in 1..9\nrequire sum(a) <= 5000",
            &["5000\n"],
        ),
        (
            "n in 1..1e4\na[n] in 1..500 distinct\nrequire n % 7 == 0",
            &["497\n"],
        ),
        ("n in 1..3e6\ns in string(n, \"a\")", &["3000000\n"]),
    ] {
        let inputs = full_inputs(description);
        let firsts = inputs
            .iter()
            .map(|input| &input[..input.len().min(14)])
            .collect_vec();
        for start in starts {
            assert!(
                inputs.iter().any(|input| input.starts_with(start)),
                "{description}: {start:?} in {firsts:?}"
            );
        }
    }
}

#[test]
fn rules_that_random_values_would_never_meet_are_met_at_full_size() {
    for rest in [
        "a[n] in 1..1e9\nrequire sum(a) == 123456789",
        "a[n] in -1e9..1e9\nrequire sum(a) == 0",
        "a[n] in 1..1e9\nrequire gcd(a) == 1009 and max(a) == 1009000",
        "a[n] in 1..1e18 where prime(a)",
        "a[n] in 1..1e9\nrequire a[1] == 777 and a[n] == 778",
        "a[i in 1..n] in 1..1e9 where abs(a[i] - a[i-1]) <= 1",
        "a[n] in 1..2*n distinct where a % 2 == 0",
        "s in string(n, \"a-z\")\nrequire count(s, \"q\") == 1 and count(s, \"a\") == n / 2",
        "s in string(n, \"()\")\nrequire count(s, \"(\") == count(s, \")\")",
        "s in string(i in 1..n, \"a-z\") where 2 * i <= n or s[i] == s[n + 1 - i]",
        "s in string(n, \"abc\")\nrequire count(s, \"a\") == count(s, \"b\") == count(s, \"c\")",
        "s in pattern(n, \"(ab|c)*dd\")",
        "a[3*n] in 1..n where count(a, a) <= 3",
        "a[i in 1..n] in 0..n-1 where a == 0 and count(a, 0) <= 26 or a > 0 and count(a, a) <= count(a, a - 1)",
        "p[n] in 0..n-1 distinct",
        "graph(n, n + 5) directed reaching all from all",
        "repeat n: x in 1..50, y in 1..50 distinct (x, y)",
        "repeat n: a in 1..1e9, b in 1..1e9, c in 1..1e9 where a + b + c == 1e9",
        "repeat n: a in 1..1e9, b in 1..1e9 where a % b == 0",
        "repeat n: s in string(1..9, \"a-z\") distinct",
        "graph(n, n) directed reaching all from 7",
        "p[n] in {-1, 1..n} acyclic\nrequire count(p, -1) == 1",
        "x in 10^(n - 1)..10^n - 1 where x % 7 == 0",
    ] {
        let description = format!("n in 1..2000\n{rest}");
        let spec = Spec::parse(&description).unwrap_or_else(|error| panic!("{rest}: {error}"));
        let sizes = (0..8).map(|round| {
            let plan = spec.plan(
                2,
                round,
                Size::Full {
                    variant: 0,
                    ceiling: u64::MAX,
                },
            );
            numbers(text_of(&spec.input(&plan)))[0]
        });
        let sizes = sizes.collect_vec();
        assert!(
            sizes.iter().filter(|&&size| size > 1990).count() >= 6,
            "{rest}: {sizes:?}"
        );
    }
}

#[test]
fn an_input_says_when_it_falls_short_of_full_size() {
    for (text, falls_short) in [
        ("n in 1..5000, m in 1..5000\ngrid(n, m, \".#\")", false),
        ("n in 1..6000, m in 1..6000\ngrid(n, m, \".#\")", true),
        (
            "n in 1..300\na[n] in 1..1e9\nrequire sum(a) % 1000003 == a[1] % 7 or n < 5",
            true,
        ),
        (
            "t in 1..1e4\nrepeat t:\n  n in 1..2e5\n  a[n] in 1..9\nsum n <= 2e5",
            false,
        ),
    ] {
        let spec = Spec::parse(text).unwrap();
        let input = spec.generate(&spec.largest_plan(1), Keep::Text).unwrap();
        assert_eq!(input.falls_short, falls_short, "{text}");
    }
}

#[test]
fn among_the_classic_graphs_are_a_long_path_and_one_whose_shortest_paths_multiply() {
    let spec = Spec::parse("n in 2..200, m in 1..400\ngraph(n, m) connected").unwrap();
    let size = Size::Full {
        variant: 0,
        ceiling: u64::MAX,
    };
    let graphs = (0..).map_while(|nth| spec.with_preset(&spec.plan(1, nth as u64, size), nth));
    let farthest = graphs.map(|plan| {
        let values = numbers(text_of(&spec.input(&plan)));
        let edges = values[2..]
            .iter()
            .tuples()
            .flat_map(|(&a, &b)| [(a, b), (b, a)]);
        let neighbours = edges.into_group_map();
        let mut seen = vec![1];
        let mut level = vec![(1, 1.0)];
        let (mut depth, mut most_paths) = (0, 1.0f64);
        while !level.is_empty() {
            let reached = level
                .iter()
                .flat_map(|&(from, paths)| neighbours[&from].iter().map(move |&to| (to, paths)));
            level = Vec::from_iter(
                reached
                    .filter(|to| !seen.contains(&to.0))
                    .into_grouping_map()
                    .sum(),
            );
            seen.extend(level.iter().map(|to| to.0));
            most_paths = level.iter().map(|to| to.1).fold(most_paths, f64::max);
            depth += 1;
        }
        (depth, most_paths)
    });
    let farthest = farthest.collect_vec();
    assert!(
        farthest.iter().any(|it| it.0 > 20) && farthest.iter().any(|it| it.1 > 1e4),
        "{farthest:?}"
    );
}

#[test]
fn random_inputs_include_chains_fast_growth_and_nearly_equal_ratios() {
    let is_met = |text: &str, is_wanted: fn(&[i64]) -> bool| {
        let spec = Spec::parse(text).unwrap();
        let size = Size::Full {
            variant: 0,
            ceiling: u64::MAX,
        };
        (0..20_000).any(|round| {
            let input = spec.generate(&spec.plan(1, round, size), Keep::Text);
            is_wanted(&numbers(text_of(&input.unwrap())))
        })
    };
    assert!(is_met(
        "repeat 30: x in 1..1e6, y in 1..1e6 where y != x",
        |ends| {
            ends[1..].iter().tuples().all(|(end, start)| end == start)
                && ends.iter().unique().count() > 25
        }
    ));
    assert!(is_met("a[44] in 1..1e9", |values| {
        values
            .iter()
            .sorted()
            .tuple_windows()
            .all(|(a, b, c)| a + b <= *c)
    }));
    assert!(is_met("a in 1..1e9, b in 1..1e9, c in 1..1e9", |terms| {
        terms[1] > 1_000_000 && (1..=4).contains(&(terms[1].pow(2) - 4 * terms[0] * terms[2]))
    }));
}

#[test]
fn a_value_that_must_divide_another_is_often_large() {
    for text in [
        "n in 1..1e6, m in 1..1e6, k in 2..1e6 where (n+m-1) % (k-1) == 0",
        "n in 1..1e9, m in 1..1e9, k in 1..1e9 where (n+m) % k == 0",
    ] {
        let spec = Spec::parse(text).unwrap();
        let inputs = (0..100).map(|round| spec.input(&spec.plan(1, round, Size::UpTo(9))));
        let large = inputs.filter(|input| numbers(text_of(input))[2] > 10_000);
        let count = large.count();
        assert!(count > 20, "{text}: {count}");
    }
}

#[test]
fn a_plan_with_small_values_keeps_every_value_near_zero_or_its_bound() {
    let spec = Spec::parse("n in 1..9\na[n] in -1e9..1e9\nx in 5000..1e9").unwrap();
    for round in 0..200 {
        let plan = spec.plan(1, round, Size::UpTo(9)).with_small_values(20);
        let mut values = numbers(text_of(&spec.input(&plan)));
        assert!(
            values.pop() <= Some(5040) && values.iter().all(|value| value.abs() <= 40),
            "{values:?}"
        );
    }
}

#[test]
fn a_description_that_cannot_be_generated_still_validates() {
    let text = "a in 1..1e9, b in 1..1e9\nrequire (a^3 + b^3) % 999999999989 == (999999937^3 + 99999929^3) % 999999999989";
    let description = Spec::parse(text).unwrap();
    let valid = |input: &[u8]| description.validate(input, Strictness::Strict).is_ok();
    assert!(valid(b"999999937 99999929\n") && !valid(b"1 2\n"));
    let error = description.ensure_possible().unwrap_err().to_string();
    assert!(error.contains("line 2: no input was found"), "{error}");
}

#[test]
fn values_at_the_ends_of_64_bits_overflow_nothing() {
    let all = "-9223372036854775807-1..9223372036854775807";
    for rest in [
        "a[n] in ALL",
        "a[n] in ALL distinct",
        "a[n] in ALL sorted where a % 3 == 1",
        "a[n] in ALL\nrequire sum(a) < 0 and gcd(a) != 2",
        "x in ALL, y in ALL where x * y % 7 == gcd(x, y) % 7",
        "hidden h in ALL\nx = h",
    ] {
        let spec = Spec::parse(&format!("n in 1..4\n{}", rest.replace("ALL", all))).unwrap();
        for round in 0..150 {
            let input = spec
                .generate(&spec.plan(1, round, Size::UpTo(4)), Keep::Values)
                .unwrap();
            let shrinker = spec.shrinker(
                &input,
                ShrinkEffort {
                    sweep: 4,
                    is_coarse: false,
                },
            );
            let simpler = shrinker
                .steps(ShrinkCursor::default())
                .step_by(97)
                .filter_map(|step| shrinker.attempt(&step));
            for other in simpler {
                assert!(
                    spec.read(&other.text, Strictness::Strict, Keep::Nothing)
                        .is_ok(),
                    "{rest}"
                );
            }
        }
    }
}

#[test]
fn a_clash_in_a_long_block_is_still_found_at_its_place() {
    for (rest, place) in [
        ("a[n] in 1..1e18 distinct", "line 2, column "),
        ("tree(n)", "line 2000, "),
        ("graph(n, n) connected", "line 2001, "),
        (
            "repeat n: x in 1..1e9, y in 1..1e9 distinct (x, y)",
            "line 2001, ",
        ),
    ] {
        let description = satisfiable(&format!("n in 1..2000\n{rest}")).unwrap();
        let text = text_of(&description.largest()).to_owned();
        let gap = if rest.starts_with('a') { ' ' } else { '\n' };
        let (start, _) = text.trim_end().rsplit_once(gap).unwrap();
        let repeated = format!("{start}{gap}{}\n", start.rsplit_once(gap).unwrap().1);
        let error = description
            .validate(repeated.as_bytes(), Strictness::Strict)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(place)
                && !error.contains("its edges")
                && !error.contains("distinct (line"),
            "{error}"
        );
    }
}
