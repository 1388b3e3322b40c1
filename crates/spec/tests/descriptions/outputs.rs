//! Descriptions of outputs: verdicts, claims, and the search for outputs that refute them.

use std::fs;

use itertools::Itertools;

use super::{corpus, sections};
use gridjudge_spec::description::{Outcome, OutputSpec, SearchEffort, Spec};

/// Both descriptions, an input, an output, and what becomes of it.
const OUTPUTS: &[[&str; 5]] = &include!("outputs.table");
const REAL_OUTPUTS: &str = include_str!("real_outputs.spec");

fn parsed(input: &str, output: &str) -> OutputSpec {
    let spec = OutputSpec::parse(output, &Spec::parse(input).unwrap());
    spec.unwrap_or_else(|error| panic!("{error} in\n{output}"))
}

fn outcome(spec: &OutputSpec, input: &str, output: &str, answer: Option<&str>) -> Outcome {
    let answer = answer.map(str::as_bytes);
    let outcome = spec.check(
        input.as_bytes(),
        output.as_bytes(),
        answer,
        SearchEffort::Thorough,
    );
    outcome.unwrap()
}

fn summary(outcome: Outcome) -> String {
    match outcome {
        Outcome::Accepted { warning: None } => "AC".into(),
        Outcome::Accepted {
            warning: Some(text),
        } => format!("AC {}", text.split_once("it has ").unwrap().1),
        Outcome::Rejected(fault) => {
            let mut text = format!("{:?}", fault.kind);
            text.extend(fault.case.map(|case| format!(" case {case}")));
            text += &format!(
                " {}:{} {}",
                fault.place.line, fault.place.column, fault.rule
            );
            text.extend((!fault.found.is_empty()).then(|| format!(" | {}", fault.found)));
            text.extend((!fault.cells.is_empty()).then(|| format!(" {:?}", fault.cells)));
            text.extend(fault.witness.map(|witness| format!(" {witness:?}")));
            text
        }
        Outcome::InvalidAnswer(fault) => format!("InvalidAnswer {}", fault.rule),
        Outcome::BeatsAnswer(fault) => format!("BeatsAnswer {}", fault.found),
        Outcome::Mistake(error) => format!(
            "Mistake {}:{} {}",
            error.place.line, error.place.column, error.cause
        ),
        Outcome::OutOfSteps(place) => format!("OutOfSteps {}", place.line),
        Outcome::Unproved => "Unproved".into(),
    }
}

#[test]
fn an_output_gets_its_verdict_with_the_rule_and_the_values() {
    let wrong = OUTPUTS
        .iter()
        .filter_map(|[input_spec, output_spec, input, output, expected]| {
            let found = match OutputSpec::parse(output_spec, &Spec::parse(input_spec).unwrap()) {
                Ok(spec) => summary(outcome(&spec, input, output, None)),
                Err(error) => format!(
                    "{}:{} {}",
                    error.place.line, error.place.column, error.cause
                ),
            };
            (found != *expected).then(|| format!("{output_spec:?}\n  {found:?}"))
        });
    assert_eq!({ wrong }.join("\n"), "");
}

#[test]
fn claims_are_held_against_the_answer_or_a_search() {
    let input = "t in 1..9\nrepeat t: n in 2..1e18";
    let spec = parsed(
        input,
        "repeat t:\n  impossible \"NO WAY\"\n  d in 2..n-1 where n % d == 0\n  maximize d",
    );
    let check = |output, answer| summary(outcome(&spec, "2 7 12", output, answer));
    let best = "NO WAY\n6\n";
    assert_eq!([check(best, Some(best)), check(best, None)], ["AC", "AC"]);
    let worse = "NotOptimal case 2 2:1 d must be as large as possible | it is 4, and";
    assert_eq!(
        check("NO WAY\n4\n", Some(best)),
        format!("{worse} the answer has 6")
    );
    assert_eq!(
        check("NO WAY\n4\n", None),
        format!("{worse} a search found 6 \"6\\n\"")
    );
    assert!(check("NO WAY\nNO WAY\n", Some(best)).starts_with("FalseNoSolution case 2"));
    assert_eq!(
        check(best, Some("NO WAY 4")),
        "BeatsAnswer it is 4, and the output has 6"
    );
    assert_eq!(
        check(best, Some("NO WAY 5")),
        "InvalidAnswer `n % d == 0` must hold"
    );

    let large_prime = b"1 999999999999999989";
    let unproved = spec.check(large_prime, b"NO WAY\n", None, SearchEffort::Shared);
    assert!(matches!(unproved, Ok(Outcome::Unproved)));
    let proofs = spec.proofs();
    assert_eq!(proofs.largest_proved.unwrap().largest, 12);
    assert_eq!(
        proofs.smallest_unproved.unwrap().largest,
        10u64.pow(18) - 11
    );
}

#[test]
fn a_claim_that_other_cases_bear_on_is_not_searched() {
    let spec = parsed(
        "repeat 2: n in 1..2",
        "repeat 2:\n  impossible -1\n  x in 1..n distinct",
    );
    assert_eq!(summary(outcome(&spec, "1 1", "1\n-1\n", None)), "Unproved");
}

/// Each is an item with all its possible texts, and rules on it. They exercise what the search
/// prunes by and the symmetries that it uses, and what must keep it from using them.
const SEARCHED: [(&str, &[&str]); 3] = [
    (
        "a[4] in 0..3",
        &[
            "require sum(a) == n",
            "require sum(x*x - 3 for x in a) == n",
            "require max(a) - min(a) == n",
            "require count(a, 2) == n",
            "require count(a[i] != a[i+1] for i in 1..3) == n",
            "require len(unique(a)) == n",
            "require count(x for x in a if x == a[1]) == n and a[2] == 3",
            "require a[1] != a[2] and a[3] == n",
            "let b = a\nlet b[1] = n\nrequire len(unique(b)) == 1",
            "let s = 0\nrepeat x in a:\n  if x > 1: let s = s + x\n  require s != 2\nrequire s == n",
            "let seen = [0, 0, 0, 0]\nrepeat x in a: let seen[x+1] = 1\nrequire sum(seen) == n",
            "repeat i in 1..a[1]: require a[i] > n",
            "require any(x == n for x in a) and sorted(a) == a",
            "require not all(x < n for x in a[2..4])",
            "require xor(a) == n",
            "require subsequence(a, [1, n, 1, 2, 0])",
        ],
    ),
    (
        "g in grid(2, 2, \"a-g\")",
        &[
            "require len(regions(g)) == n",
            "repeat d in regions(g): require len(d) == n",
            "require all(len(d) == 1 for d in regions(g)) and len(unique(x for row in g for x in row)) == n",
            "require count(d for d in regions(g) if d[1] != \"c\") == n and count(g, \"c\") == 1",
            "require sum(height(d) * width(d) for d in regions(g)) == n + 1",
            "require len(regions(g)) == 4 and g[1][1] == g[2][2] and g[1][2] == n",
        ],
    ),
    (
        "x in -150..150",
        &[
            "require x == 30 * n - 140",
            "require x * x == 50 * n",
            "require x > 146 + n",
        ],
    ),
];

#[test]
fn the_search_agrees_with_trying_every_output() {
    let mut counts = [0; 2];
    for (item, rules) in SEARCHED {
        let all = Spec::parse(item).unwrap();
        let all = all.list(gridjudge_spec::description::Keep::Text, u64::MAX);
        let all = all
            .map(|output| crate::text_of(&output).to_owned())
            .collect_vec();
        for (rule, n) in rules.iter().cartesian_product(0..=5) {
            let spec = parsed("n in 0..5", &format!("impossible \"NO\"\n{item}\n{rule}"));
            let check = |output: &str| outcome(&spec, &n.to_string(), output, None);
            let is_valid = |output: &String| matches!(check(output), Outcome::Accepted { .. });
            let is_possible = all.iter().any(is_valid);
            match check("NO\n") {
                Outcome::Accepted { .. } => assert!(!is_possible, "{rule} for {n}"),
                Outcome::Rejected(fault) => {
                    assert!(is_valid(&fault.witness.unwrap()), "{rule} for {n}")
                }
                other => panic!("{other:?} of {rule} for {n}"),
            }
            counts[usize::from(is_possible)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

/// A copy of a grid has each of its regions examined, and a printed grid only one of each kind.
#[test]
fn one_region_of_each_kind_stands_for_the_others() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for rule in [
        "require all(len(d) + height(d) * n < 15 + width(d) for d in regions(h))",
        "require sum(width(d) for d in regions(h) if d[1] == \"a\") % 3 != n",
        "require count(d for d in regions(h) if height(d) > n) % 2 == 0",
        "require all(cells(d)[1][1] < 4 or len(d) > n for d in regions(h))",
        "let all = 0\nrepeat d in regions(h): let all = all + 1\nrequire all % 3 != n",
    ] {
        let [by_kinds, by_regions] = [
            "h in grid(4, 20, \"a-c\")\n",
            "g in grid(4, 20, \"a-c\")\nlet h = g",
        ]
        .map(|grid| parsed("n in 0..2", &format!("{grid}\n{rule}")));
        for n in (0..60).map(|round| (round % 3).to_string()) {
            let mut row = || String::from_iter((0..20).map(|_| rng.char('a'..='c'))) + "\n";
            let grid = [(); 4].map(|()| row()).concat();
            let found = summary(outcome(&by_kinds, &n, &grid, None));
            assert_eq!(found, summary(outcome(&by_regions, &n, &grid, None)));
            accepted += usize::from(found == "AC");
        }
    }
    assert!((60..240).contains(&accepted), "{accepted}");
}

#[test]
fn each_labelled_output_of_the_corpus_gets_its_verdict() {
    let Some(folder) = corpus("outputs") else {
        return;
    };
    let read = |path: String| fs::read_to_string(folder.join(path)).unwrap();
    let labels = read("labels.tsv".into());
    let (mut checked, mut misjudged) = (0, Vec::new());
    for (name, text) in sections(REAL_OUTPUTS) {
        assert!(text.trim().lines().count() <= 15, "{name}");
        let spec = parsed(&read(format!("{name}/input.spec")), text);
        let [input, answer] = ["1.in", "1.ans"].map(|file| read(format!("{name}/{file}")));
        let rows = labels.lines().map(|row| row.split('\t').collect_vec());
        for row in rows.filter(|row| row[0] == name) {
            let output = read(format!("{name}/{}", row[1]));
            // With no answer, the search must come to the same verdict, or to none.
            for answer in [Some(&*answer), None] {
                match (outcome(&spec, &input, &output, answer), row[2]) {
                    (Outcome::Accepted { .. }, "0") | (Outcome::Rejected(_), "1") => checked += 1,
                    (Outcome::Unproved, "0") if answer.is_none() => {}
                    (outcome, _) => misjudged.push(format!("{row:?} {}", summary(outcome))),
                }
            }
        }
    }
    assert_eq!(misjudged.join("\n"), "");
    assert!(checked > 190, "{checked}");
}
