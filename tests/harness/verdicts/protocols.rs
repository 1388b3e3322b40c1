//! testlib, oj and Kattis, as those tools have them.

use crate::support::{Desk, require};

#[test]
fn check_takes_what_polygon_passes() {
    let desk = Desk::with(&[("in", "1\n1 2 1\n"), ("good", "YES\nzz\n"), ("bad", "NO\n")]);
    desk.run("check cf1551d2 in good good --testset tests --group 2")
        .exits(0);
    for (output, status, outcome) in [
        ("good", 0, "accepted"),
        ("bad", 1, "wrong-answer"),
        ("in", 2, "presentation-error"),
    ] {
        desk.run(&format!("check cf1551d2 in {output} good r.xml -appes"))
            .exits(status);
        let report = desk.read("r.xml");
        let xml = roxmltree::Document::parse(&report).unwrap();
        assert_eq!(xml.root_element().attribute("outcome"), Some(outcome));
    }
}

#[test]
fn a_validator_reads_standard_input() {
    let desk = Desk::new();
    desk.pipe("check cf1551d2 --strict", "1\n1 2 1\n").exits(0);
    for untidy in ["1\n1  2 1\n", "1\r\n1 2 1\r\n", "\u{feff}1\n1 2 1\n"] {
        desk.pipe("check cf1551d2 --strict", untidy).exits(3);
    }
}

#[test]
fn a_failed_assertion_rejects_under_oj_and_nowhere_else() {
    require!("gcc");
    let desk = Desk::echoing();
    desk.write(
        "ck.c",
        "#include <assert.h>\nint main(int count, char **_) { assert(count == 0); }\n",
    );
    for role in ["checker", "interactor"] {
        desk.run(&format!(
            "judge . --{role} ck.c --protocol oj --json -- true"
        ))
        .verdict("WA")
        .says("count == 0");
        desk.run(&format!("judge . --{role} ck.c --json -- true"))
            .verdict("FAIL");
    }
}

#[test]
fn a_kattis_interactor_speaks_by_42_and_43() {
    let desk = Desk::echoing().script(
        "talk",
        r#"cat "$1"; read x; echo "got $x" > "$3judgemessage.txt"; [ $x = 7 ] && exit 42; exit 43"#,
    );
    let judge = |reply| {
        desk.run(&format!(
            "judge . --interactor ./talk --protocol kattis --json -- sh -c 'read x; echo {reply}'"
        ))
    };
    judge("$x").verdict("AC");
    judge("8").verdict("WA").says("got 8");
}

#[test]
fn a_tolerance_that_passes_unequal_integers_warns() {
    let desk = Desk::with(&[("1.in", "1000000001\n"), ("1.out", "1000000000\n")]);
    desk.run("judge . --tolerance 1e-6 -- cat")
        .exits(0)
        .says("warning:");
}
