//! What is refused, and what must be survived.

use gridjudge_statements::{DescribeError, MAX_STATEMENT_BYTES, describe};

use super::{drawn, sample, told};

#[test]
fn each_refusal_has_its_reason() {
    let why = |statement: &str| describe(Some(statement), &[]).unwrap_err();
    assert_eq!(
        why(&" ".repeat(MAX_STATEMENT_BYTES + 1)),
        DescribeError::TooLarge
    );
    assert_eq!(
        why(&told("", &"Words. ".repeat(5000), "1")),
        DescribeError::SectionTooLong
    );
    assert_eq!(
        why(&told("This is an interactive task.", "", "1")),
        DescribeError::Interactive
    );
    assert_eq!(why("A shopping list"), DescribeError::NothingToRead);
    assert_eq!(
        why("Input\nSome numbers, perhaps."),
        DescribeError::NotUnderstood
    );
    assert_eq!(
        describe(None, &[sample("a b"), sample("a\nb\nc")]),
        Err(DescribeError::NoLayout)
    );
}

#[test]
fn absurd_statements_end_in_a_warning_or_a_refusal() {
    let bound = |tex: &str| drawn(&[&format!("$1 \\le N \\le {tex}$")], "$N$", "1");
    let statements = [
        bound(&format!("{}9{}", "(".repeat(5000), ")".repeat(5000))),
        bound(&"9^".repeat(3000)),
        bound(&"9".repeat(4000).replace("99", "9 \\le N + ")),
        drawn(
            &[],
            r"$N$ / $A_1$ $\dots$ $A_N$",
            "170141183460469231731687303715884105727\n1",
        ),
        drawn(&[], &"$N$ / $:$ / ".repeat(900), "1"),
        told(
            "",
            &"The first line of each case has one integer $n$. ".repeat(300),
            "1",
        ),
        format!("{}</div>", "<div><sup>".repeat(10_000)),
    ];
    for statement in statements {
        let is_sure =
            describe(Some(&statement), &[]).is_ok_and(|reading| reading.doubts.is_empty());
        assert!(!is_sure, "{}", &statement[..80]);
    }
}
