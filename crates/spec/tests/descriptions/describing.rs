//! The language that describes an input: parsing and validating.

use itertools::Itertools;

use super::{SpecExt, satisfiable};
use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, Spec};

fn complaint(description: &str, input: &str) -> String {
    let result = satisfiable(description)
        .unwrap()
        .validate(input.as_bytes(), Strictness::Lenient);
    result.map_or_else(
        |error| error.to_string().replace("invalid input: ", ""),
        |()| String::new(),
    )
}

#[test]
fn expressions_mean_what_they_do_in_a_statement() {
    for (expression, value) in [
        ("2 + 3 * 4 - 1", 13),
        ("10 - 3 - 2", 5),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("2E2", 200),
        ("min(3, 2) + max(4, 1)", 6),
        ("len(a) * 1000 + sum(a) * 100 + min(a) * 10 + max(a)", 3714),
        ("(1 < 2 <= 2)", 1),
        ("(3 > 2 > 2)", 0),
        ("(2 >= 2 and 1 != 1)", 0),
        ("(1 == 1 or 1 / 0)", 1),
        ("(0 && 1 / 0 || 5)", 1),
        ("(2 < 2)", 0),
        ("gcd(12, -18) + lcm(4, 6, 5) + abs(-100)", 166),
        ("divisor(12, 4) * 100 + prime(7) * 10 + prime(1)", 410),
        (
            "if(not 1 > 2, a[2], 0) + count(a, 4) * 10 + gcd(a) * 100",
            112,
        ),
        ("10^40 / 10^38 + 2^200 % 7", 104),
        (
            "(0.5 + 0.25 == 1.5 / 2) + (1e-3 < 0.0011) * 10 + 2.5e2",
            261,
        ),
        ("(1 > 2) * 100 + (2 > 2) * 10 + (3 > 2)", 1),
        ("(6 xor 3) * 100 + (6 & 3) * 10 + (4 | 1 + 1)", 526),
        ("sqrt(24) * 10 + sqrt(10^80) / 10^40", 41),
        ("xor(a) * 100 + or(a) * 10 + and(a) + lcm(a)", 774),
        ("sum(x * y for x in a for y in 1..x if y > 1)", 40),
        (
            "count(x > 1 for x in a) * 10 + count(x for x in [0, 0, 1])",
            23,
        ),
        ("all(x > 0 for x in a) * 10 + any(x == 3 for x in a)", 10),
        ("find(a, 4) * 10 + find(a, 3) + (2 in a) + (5 in 1..4)", 31),
        ("number(reversed(a) + a[2..3] + a[3..2])", 42124),
        ("number(sorted(unique(digits(31213))))", 123),
        ("len(digits(2^70, 2)) + number(\"ff\", 16)", 326),
        ("[i * i for i in 0..3][3] + [[1, 2], [3, 4]][2][1]", 12),
        (
            "(a < [1, 3]) + (\"ab\" + \"c\" == \"abc\") + ([[1]] != [[1]])",
            2,
        ),
        (
            "subsequence([1, 4], a) * 10 + substring([1, 4], a) + substring([2], [12, 22])",
            10,
        ),
        ("number(components(4, [[4, 2]]))", 1232),
        (
            "number(distances(3, [[2, 1, 5], [2, 3, 1], [3, 1, 2]], 1))",
            32,
        ),
        ("sum(directed_distances(3, [[1, 2, 7], [3, 1, 1]], 1))", 6),
        (
            "sum(distance([[i, i / 2] for i in 2..40], 39, j) for j in [39, 1, 38, 40, 31, 41])",
            23,
        ),
        (
            "number(cell[2] for cell in cells(regions([[1, 2], [2, 2]])[2]))",
            212,
        ),
        ("height(columns([a, a])) * 10 + width(columns([a, a]))", 32),
        ("(1 >= 2) * 100 + (2 >= 2) * 10 + (3 >= 2)", 11),
    ] {
        let description = format!("a[3] in 1..4  # a comment\nx in {expression}..={expression}");
        assert_eq!(
            complaint(&description, &format!("1 2 4 {value}")),
            "",
            "{expression}"
        );
    }
}

/// The description, an input that does not fit it, and the complaint.
const INVALID: &[[&str; 3]] = &include!("invalid_inputs.table");
/// A description with a mistake, and where and what that is.
const MISTAKES: &[[&str; 2]] = &include!("mistakes.table");

#[test]
fn an_invalid_input_is_refused_at_its_place() {
    let found = INVALID.iter().map(|[description, input, expected]| {
        (description, expected, complaint(description, input))
    });
    let wrong = found
        .filter(|(_, expected, found)| *expected != found)
        .collect_vec();
    assert!(
        wrong.is_empty(),
        "\n{}",
        wrong.iter().map(|wrong| format!("{wrong:?}")).join("\n")
    );
}

fn mistake(text: &str) -> String {
    let error = satisfiable(text).map(drop).expect_err(text);
    format!(
        "{}:{} {} | {}",
        error.place.line, error.place.column, error.cause, error.fix
    )
}

#[test]
fn a_mistake_has_its_place_its_cause_and_a_fix() {
    let found = MISTAKES
        .iter()
        .map(|[description, expected]| (description, expected, mistake(description)));
    let wrong = found
        .filter(|(_, expected, found)| *expected != found)
        .collect_vec();
    assert!(
        wrong.is_empty(),
        "\n{}",
        wrong.iter().map(|wrong| format!("{wrong:?}")).join("\n")
    );
}

#[test]
fn a_description_has_limits_of_its_own() {
    let nested = |depth: usize| {
        (0..depth)
            .map(|at| format!("{}repeat 1:\n", " ".repeat(at)))
            .join("")
            + &" ".repeat(depth)
            + "n in 1..2"
    };
    assert!(satisfiable(&nested(16)).is_ok());
    assert_eq!(
        mistake(&nested(17)),
        "17:26 blocks may nest 16 deep at most | join some of them"
    );
    assert!(
        mistake(&format!("n in {}", "(".repeat(999))).starts_with("1:204 this line is too long")
    );
    assert_eq!(
        mistake(&"#".repeat(65_537)),
        "1:1 a description may be 64 KB at most | is this the right file?"
    );
    let chained = (0..9).fold("k".to_owned(), |middle, _| format!("(0 < {middle} < 2)"));
    assert!(mistake(&format!("k in 1..1, n in 1..{chained}")).ends_with("join them with `and`"));
}

#[test]
fn a_blank_line_is_strictly_valid_only_where_an_empty_item_stands() {
    let is_strict = |text: &str, input: &str| {
        satisfiable(text)
            .unwrap()
            .validate(input.as_bytes(), Strictness::Strict)
            .is_ok()
    };
    assert!(is_strict("n in 0..1\na[n] in 1..1\nx in 1..1", "0\n\n1\n"));
    assert!(!is_strict(
        "n in 0..1\na[n] in 1..1\nx in 1..1",
        "1\n1\n\n1\n"
    ));
    assert!(!is_strict("n in 0..1\ngraph(2, n)\nx in 1..1", "0\n\n1\n"));
    assert!(!is_strict("n in 0..1, a[n] in 1..1\nx in 1..1", "0\n\n1\n"));
}

#[test]
fn a_tab_indents_like_four_spaces_and_the_furthest_line_is_blamed() {
    let description = satisfiable("repeat 2:\n\ta in 1..1\n    b in 2..2").unwrap();
    assert_eq!(
        (crate::text_of(&description.largest()), description.total()),
        ("1\n2\n1\n2\n", Some(1))
    );
    assert!(mistake("n in 1..3\nrequire n == 2\nrequire n == 3").starts_with("3:1 "));
}

#[test]
fn each_limit_may_be_reached() {
    let is_parsed = |text: String| Spec::parse(&text).is_ok();
    assert!(is_parsed(format!("{} in 1..2", "n".repeat(24))));
    assert!(is_parsed(format!("n in 1..2{}", "#".repeat(65_536 - 9))));
    let chain = |terms| {
        format!(
            "k in 1..1, n in 1..(0 < {} < 99)",
            vec!["k"; terms].join("+")
        )
    };
    assert!(is_parsed(chain(25)) && !is_parsed(chain(26)));

    let is_too_large = |text| {
        let description = Spec::parse(text).unwrap();
        let error = description.validate(b"1", Strictness::Lenient).unwrap_err();
        error.to_string().contains("26000000 values at most")
    };
    assert!(!is_too_large("a[26e6] in 1..1"));
    assert!(is_too_large("n in 1..1\na[26e6] in 1..1"));
    assert!(is_too_large(
        "n in 1..1\nrepeat 2:\n  repeat 26e6: require n"
    ));
}

#[test]
fn a_number_amid_a_long_array_is_read_as_it_is_alone() {
    let nineteen_digits = "1000000000000000000";
    for token in [
        "0",
        "-7",
        "-0",
        "07",
        "+7",
        "7x",
        "-",
        "--7",
        nineteen_digits,
        "9223372036854775808",
    ] {
        let alone = complaint("a in -2e18..2e18", token);
        let amid = complaint(
            "a[21] in -2e18..2e18",
            &format!("{0}{token} {0}", "1 ".repeat(10)),
        );
        assert_eq!(amid, alone.replace("column 1:", "column 21:"));
    }
}

#[test]
fn new_words_are_still_names() {
    let names = "let in 1..2, hidden in 1..2, not in 1..2, from in 1..2\nwhere in 1..not\neither[2] in 1..from\nor in 1..let";
    assert_eq!(complaint(names, "1 1 1 2 1 2 2 1"), "");
    let names = "xor in 1..2, for in 1..xor, all in 1..max(for, xor), else in 1..all\nimpossible[2] in 1..2\nminimize from impossible\nrequire all xor for == 0";
    assert_eq!(complaint(names, "2 2 2 1 1 2 2"), "");
    // A name of an outer block outlives an inner one, and a bound is read before its own name.
    assert_eq!(
        complaint("n in 1..1\nrepeat 1:\n  n in 5..5\nn[n] in n..n", "1 5 1"),
        ""
    );
    assert_eq!(
        complaint(
            "g in graph(2, 1) weights 4..4\nx = sum(g) + len(g)",
            "1 2 4 10"
        ),
        ""
    );
}

#[test]
fn a_search_for_hidden_values_says_when_it_gave_up() {
    let spec =
        Spec::parse("hidden p in 2..1e9 where prime(p), q in p..1e9 where prime(q)\nn = p * q")
            .unwrap();
    let is_undecided = |text: &str| {
        spec.read(text.as_bytes(), Strictness::Lenient, Keep::Nothing)
            .err()
            .map(|fault| fault.is_undecided)
    };
    assert_eq!(
        [is_undecided("999999866000004473"), is_undecided("30")],
        [None, Some(true)]
    );
}
