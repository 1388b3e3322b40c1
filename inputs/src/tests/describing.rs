//! The language that describes an input: parsing, validating and generating.

use itertools::Itertools;

use super::digest;
use crate::{Description, Space, Strictness};

pub const KITCHEN_SINK: [&str; 9] = [
    "t in 1..10\nrepeat t:\n  n in 1..100, m in 1..100, k in 0..n*m/2\n  require n*m % 2 == 0",
    "t in 1..1e3\nrepeat t:\n\tn in 1..2*10^3\n\ta[n] in -1e18..1e18\nsum n <= 2_000",
    "n in 0..50\na[n] in 1..60 sorted distinct\nb[n] in -3..3 sorted\nc[n] in 1..1e9 distinct\npermutation(n)",
    "q in 1..9\nrepeat q:\n  s in string(0..30, \"a-c(\")\n  sum len(s) <= 40\nn in 1..9, m in 1..9\ngrid(n, m, \".#\")",
    "n in 1..300\ntree(n) weights -5..5\nq in 1..5\nrepeat q:\n  l in 1..n, r in l..n",
    "n in 2..30, m in n-1..n*(n-1)/2\ngraph(n, m) connected",
    "n in 1..9, m in 0..99\ngraph(n, m) acyclic weights 1..9\ngraph(n, m) directed loops multi",
    "q in 1..20\nrepeat q:\n  kind in 1..2\n  if kind == 1:\n    u in 1..1e9, v in 1..1e9\n    require u != v",
    "n in 500..900, a[3] in -9223372036854775807-1..9223372036854775807\nb[n] in 0..1",
];

fn complaint(description: &str, input: &str) -> String {
    let result = Description::parse(description)
        .unwrap()
        .validate(input.as_bytes(), Strictness::Lenient);
    result.map_or_else(
        |error| error.to_string().replace("invalid input: ", ""),
        |()| String::new(),
    )
}

#[test]
fn generated_inputs_are_valid_small_at_first_and_the_same_for_a_seed() {
    let digests = KITCHEN_SINK.map(|text| {
        let description = Description::parse(text).unwrap();
        let cases = (0..125)
            .flat_map(|round| description.random(3, round, 1).unwrap())
            .collect_vec();
        for case in &cases {
            let valid = description.validate(case.text.as_bytes(), Strictness::Strict);
            assert!(valid.is_ok(), "{valid:?} on {:?} from {text}", case.text);
        }
        assert!(cases[0].weight <= cases[99].weight && description.cases_per_input() == 1);
        digest(&description.pack(&cases))
    });
    // People keep seeds, so a change to these must be a choice and not an accident.
    assert_eq!(
        digests,
        [
            2663657309, 338993332, 3927896169, 234811528, 2151080816, 1288219837, 1502378375,
            407704127, 2656044799
        ]
    );
}

#[test]
fn the_largest_input_reaches_the_limits_or_the_size_asked_for() {
    let largest = |text: &str, size| {
        Description::parse(text)
            .unwrap()
            .limited_to(size)
            .largest(1)
            .unwrap()
            .weight
    };
    assert_eq!(largest("n in 1..5000\na[n] in 0..1", None), 5001);
    assert_eq!(largest("n in 1..5000\na[n] in 0..1", Some(7)), 8);
    assert_eq!(
        largest(
            "repeat 4:\n  n in 1..99\n  a[n] in 0..1\n  sum n <= 42",
            None
        ),
        46
    );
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
        ("(1 > 2) * 100 + (2 > 2) * 10 + (3 > 2)", 1),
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
    for [description, input, expected] in INVALID {
        assert_eq!(complaint(description, input), *expected);
    }
}

fn mistake(text: &str) -> String {
    let error = Description::parse(text).unwrap_err();
    format!(
        "{}:{} {}",
        error.place.line, error.place.column, error.cause
    )
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    for [description, expected] in MISTAKES {
        assert_eq!(mistake(description), *expected);
    }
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
    assert!(Description::parse(&nested(16)).is_ok());
    assert_eq!(
        mistake(&nested(17)),
        "17:26 blocks may nest 16 deep at most"
    );
    assert_eq!(
        mistake(&format!("n in {}", "(".repeat(999))),
        "1:204 this line is too long"
    );
    assert_eq!(
        mistake(&"#".repeat(65_537)),
        "1:1 a description may be 64 KB at most"
    );
    let chained = (0..9).fold("1".to_owned(), |middle, _| format!("(0 < {middle} < 2)"));
    assert!(mistake(&format!("n in 1..{chained}")).ends_with("join these comparisons with `and`"));
}

#[test]
fn a_blank_line_is_strictly_valid_only_where_an_empty_item_stands() {
    let is_strict = |text: &str, input: &str| {
        Description::parse(text)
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
    let description = Description::parse("repeat 2:\n\ta in 1..1\n    b in 2..2").unwrap();
    assert_eq!(
        (
            description.largest(1).unwrap().text.as_str(),
            description.total()
        ),
        ("1\n2\n1\n2\n", None)
    );
    assert!(mistake("n in 1..3\nrequire n == 2\nrequire n == 3").starts_with("3:1 "));
}

#[test]
fn a_description_that_chance_never_meets_still_validates() {
    let text =
        "a in 1..1e9, b in 1..1e9\nrequire a * b == 999999937 * 999999929 - 999999937 * 900000000";
    let description = Description::parse_syntax(text).unwrap();
    let valid = |input: &[u8]| description.validate(input, Strictness::Strict).is_ok();
    assert!(valid(b"999999937 99999929\n") && !valid(b"1 2\n"));
    let error = description.random(0, 0, 1).unwrap_err();
    assert!(error.contains("line 2: no input was found"), "{error}");
    assert!(Description::parse_syntax("n in").is_err());
}

#[test]
fn each_limit_may_be_reached() {
    let is_parsed = |text: String| Description::parse_syntax(&text).is_ok();
    assert!(is_parsed(format!("{} in 1..2", "n".repeat(24))));
    assert!(is_parsed(format!("n in 1..2{}", "#".repeat(65_536 - 9))));
    let chain = |terms| format!("n in 1..(0 < {} < 99)", vec!["1"; terms].join("+"));
    assert!(is_parsed(chain(25)) && !is_parsed(chain(26)));

    let is_too_large = |text| {
        let description = Description::parse_syntax(text).unwrap();
        let error = description.validate(b"1", Strictness::Lenient).unwrap_err();
        error.to_string().contains("20000000 values at most")
    };
    assert!(!is_too_large("grid(4000, 5000, \"a\")"));
    assert!(is_too_large("n in 1..1\ngrid(4000, 5000, \"a\")"));
}

#[test]
fn what_holds_a_count_up_stays_small_too() {
    let description = Description::parse("k in 1..900, n in k..999\na[n] in 0..1").unwrap();
    assert!(description.limited_to(Some(3)).largest(1).unwrap().weight < 9);
}

#[test]
fn retries_and_tight_ranges_are_the_same_for_a_seed() {
    let texts = [
        "n in 1..9999\na[n] in 0..0\nrequire n > 99",
        "a[5] in 0..10 distinct",
    ];
    let digests = texts.map(|text| {
        let description = Description::parse(text).unwrap();
        let cases = (0..4).flat_map(|round| description.random(3, round, 1).unwrap());
        digest(&description.pack(&cases.collect_vec()))
    });
    assert_eq!(digests, [3158670019, 843812930]);
}
