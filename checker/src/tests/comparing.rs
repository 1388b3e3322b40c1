//! Comparison with an answer.

use std::io::BufReader;

use crate::Comparison::{self, *};
use crate::Judgement;

fn compare(comparison: Comparison, answer: &str, output: &str) -> Judgement {
    comparison
        .check(
            answer.as_bytes(),
            &mut BufReader::with_capacity(64, output.as_bytes()),
        )
        .unwrap()
}

#[test]
fn each_comparison_finds_the_first_difference() {
    let (long, zeros) = ("a".repeat(200), "0".repeat(500));
    for (comparison, answer, output, expected) in [
        (Tokens, "\u{feff}1 2\n3\n", "1\n2  3", ""),
        (Tokens, "", "\n", ""),
        (Tokens, "1 2\n3", "1 2\n 30", "mismatch 2:2 \"3\" \"30\""),
        (Tokens, "Yes", "YES", "mismatch 1:1 \"Yes\" \"YES\""),
        (
            Tokens,
            "1 2",
            "1",
            "early-end 1:2 \"2\" the end of the output",
        ),
        (
            Tokens,
            "1",
            "1 2",
            "extra-output 1:3 the end of the output \"2\"",
        ),
        (
            Tokens,
            &format!("{long}b"),
            &format!("{long}c"),
            "mismatch 1:201 ...\"aaaaaaaab\" ...\"aaaaaaaac\"",
        ),
        (
            Tokens,
            &long[..21],
            &format!("{}b", &long[..20]),
            "mismatch 1:21 ...\"aaaaaaaaa\" ...\"aaaaaaaab\"",
        ),
        (
            Float(1e-3),
            "10",
            &format!("10.{zeros}{zeros}"),
            "mismatch 1:1 \"10\" within 1e-3 \"10.000000000000000000000...\"",
        ),
        (CaseBlind, "Yes 1", "yES 1", ""),
        (CaseBlind, "Yes", "No", "mismatch 1:1 \"Yes\" \"No\""),
        (
            Float(1e-3),
            "0 2000 -2000 x 0.1",
            "0.001 2001.9 -1998.1 x 0.101",
            "",
        ),
        (Float(1e-3), "1", &format!("1.{zeros}"), ""),
        (
            Float(1e-3),
            "1",
            &format!("1.{zeros}{zeros}x"),
            "mismatch 1:1 \"1\" within 1e-3 \"1.0000000000000000000000...\"",
        ),
        (
            Float(1e-3),
            "0",
            "-0.0011",
            "mismatch 1:1 \"0\" within 1e-3 \"-0.0011\"",
        ),
        (
            Float(1e-3),
            "2000",
            "2002.1",
            "mismatch 1:1 \"2000\" within 1e-3 \"2002.1\"",
        ),
        (
            Float(1.0),
            "1",
            "nan",
            "mismatch 1:1 \"1\" within 1e0 \"nan\"",
        ),
        (Float(1.0), "inf", "1", "mismatch 1:1 \"inf\" \"1\""),
        (Exact, &long, &long, ""),
        (
            Exact,
            "a\nb c\n",
            "a\nb  c\n",
            "mismatch 2:3 \"c\\n\" \" c\\n\"",
        ),
        (
            Exact,
            "a\n",
            "a",
            "early-end 1:2 \"\\n\" the end of the output",
        ),
        (
            Exact,
            "a\n",
            "a\nb\nc",
            "extra-output 2:1 the end of the output \"b\\n\"",
        ),
    ] {
        let found = compare(comparison, answer, output).rejection.map(|why| {
            format!(
                "{} {}:{} {} {}",
                why.rule.id(),
                why.place.line,
                why.place.column,
                why.expected,
                why.found
            )
        });
        assert_eq!(found.unwrap_or_default(), expected);
    }
}

#[test]
fn only_quirks_that_the_answer_lacks_earn_a_warning() {
    assert_eq!(compare(Tokens, "1 2 \n\n3\n", "1 2 \n\n3\n").warning, None);
    let warning = compare(Tokens, "1 2 \n3\n", "1 2 \n3").warning.unwrap();
    assert!(
        warning.ends_with("it has no newline at the end (line 2)"),
        "{warning}"
    );
}
