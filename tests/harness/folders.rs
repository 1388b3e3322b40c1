//! `judge` on a user's own folder: layouts, comparisons and settings.

use crate::support::{Desk, require, utf16};

pub const SUM: &str = "print(sum(map(int, input().split())))\n";

#[test]
fn tests_are_found_in_every_layout_in_natural_order() {
    require!("python3");
    for (input, answer) in [
        ("test/N.in", "test/N.out"),
        ("data/secret/group/N.in", "data/secret/group/N.ans"),
        ("in/N.in", "out/N.out"),
        ("tests/N", "tests/N.a"),
        ("a.inN", "a.ansN"),
        ("N.in", "N.ans"),
    ] {
        let desk = Desk::with(&[
            ("a.py", SUM),
            ("other-problem/test/1.in", "x"),
            ("data/invalid_input/1.in", "x"),
        ]);
        for (number, sum) in [("10", "4\n"), ("2", "3\n")] {
            desk.write(&input.replace('N', number), utf16("1 2\n"));
            desk.write(&answer.replace('N', number), utf16(sum));
        }
        let json = desk.run("judge . a.py --json").verdict("WA").json();
        let verdicts: Vec<_> = json["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| &test["verdict"])
            .collect();
        assert_eq!(verdicts, ["AC", "WA"], "{input}");
    }
}

#[test]
fn nothing_passes_unchecked() {
    require!("python3");
    let desk = Desk::with(&[("a.py", SUM)]);
    desk.run("judge a.py --json")
        .verdict("FAIL")
        .says("no tests in this folder");
    desk.write("test/1.in", "1 2\n");
    desk.run("judge a.py --json")
        .verdict("FAIL")
        .says("no answer file");
    desk.run("judge a.py --brute a.py --json").verdict("AC");
    desk.run("judge .").exits(3).says("no answer file");
}

#[test]
fn comparisons_are_options_and_a_mismatch_is_shown_in_both_files() {
    require!("python3");
    let desk = Desk::with(&[("a.py", "print('yes  0.5004')"), ("1.in", "")]);
    for (answer, flags, verdict) in [
        ("yes\n0.5004", "", "AC"),
        ("yes 0.5004\n", "--compare exact", "WA"),
        ("yes  0.5004\r\n", "--compare exact", "AC"),
        ("YES 0.5004", "--compare case-blind", "AC"),
        ("yes 0.5", "--compare float", "WA"),
        ("yes 0.5", "--tolerance 1e-3", "AC"),
    ] {
        desk.write("1.out", answer);
        desk.run(&format!("judge . a.py --json {flags}"))
            .verdict(verdict);
    }
    desk.write("1.out", "yes\n0.5\n");
    desk.run("judge . a.py")
        .says("  1 | yes  0.5004    2 | 0.5\n    |      ^           | ^\n");
    let mut narrow = desk.gridjudge("judge . a.py");
    narrow.env("COLUMNS", "50");
    crate::support::Ran::of(narrow, "")
        .says("output\n  1 | yes  0.5004\n    |      ^\n\nanswer\n  1 | yes\n  2 | 0.5\n    | ^\n");
    desk.pipe("check . 1.in - 1.out --tolerance 0.1", "yes 0.55")
        .exits(0);
}

/// A file as the first version of the format has it, with every key that needs no helper.
const VERSION_1: &str = r#"version = 1
name = "Sum"
url = "https://example.com/sum"
time_limit_ms = 1500
memory_limit_mb = 64
output_limit_mb = 1
helper_time_limit_ms = 9000
compare = "float"
tolerance = 0.5
interactive = false
input_file = "sum.in"
output_file = "sum.out"

[compile.c]
compiler = "gcc -O1"
flags = "-DERROR=0.25"
"#;

#[test]
fn settings_are_followed_and_flags_win() {
    require!("gcc");
    let source = r#"#include <stdio.h>
        int main(void) { int a, b; fscanf(fopen("sum.in", "r"), "%d %d", &a, &b); fprintf(fopen("sum.out", "w"), "%f", a + b + ERROR); }"#;
    let desk = Desk::with(&[
        ("p/a.c", source),
        ("p/test/1.in", "1 2"),
        ("p/test/1.out", "3"),
    ]);
    desk.write("p/gridjudge.toml", utf16(VERSION_1));
    desk.run("judge p p/a.c --json").verdict("AC");
    desk.run("judge p p/a.c --json --compare tokens")
        .verdict("WA");
}

#[test]
fn a_mistake_in_the_settings_is_shown_at_its_line() {
    for (text, cause) in [
        (
            "version = 1\ntimelimit = 2\n",
            "line 2: unknown field `timelimit`",
        ),
        (
            "novelty = 1\nversion = 2\n",
            "line 2: this gridjudge reads version 1",
        ),
        ("\ntime_limit_ms = -5\n", "line 2: expected a number from 1"),
        ("tolerance = 0.0\n", "line 1: expected a number from 1e-15"),
        ("compare = \"fuzzy\"\n", "line 1: unknown variant `fuzzy`"),
        ("\n\n[compile.cobol]\n", "line 3: expected one of c, cpp"),
        ("[compile.c]\nflags = \"'\"\n", "line 2: a quotation mark"),
        ("checker = chk.cpp\n", "1 | checker = chk.cpp"),
        ("interactive = true\n", "--interactor"),
    ] {
        Desk::with(&[("gridjudge.toml", text), ("a.py", "")])
            .run("judge . a.py")
            .exits(3)
            .says(cause);
    }
}
