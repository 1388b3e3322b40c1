//! `output.spec` as the checker of each command.

use crate::support::{Desk, require, utf16};

const INPUT: &str = "n in 2..1e18\n";
const OUTPUT: &str =
    "impossible -1\nd in 2..n-1 where n % d == 0 else \"it must divide n\"\nminimize d\n";

fn divisors() -> Desk {
    Desk::with(&[
        ("input.spec", INPUT),
        ("output.spec", OUTPUT),
        ("test/1.in", "12\n"),
        ("test/1.out", "2\n"),
    ])
}

#[test]
fn check_gives_each_verdict_its_status() {
    let desk = divisors();
    desk.write("worse", "3\n");
    desk.write("invalid", "5\n");
    desk.write("prime", "999999999999999989\n");
    let check = |files: &str, output: &str| desk.pipe(&format!("check . {files}"), output);
    check("test/1.in - test/1.out", "2\n").exits(0);
    check("test/1.in -", "5\n")
        .exits(1)
        .says("it must divide n: n = 12, d = 5 (output.spec, line 2)");
    check("test/1.in -", "two\n").exits(2);
    check("test/1.in - test/1.out", "3\n")
        .exits(1)
        .says("it is 3, and the answer has 2");
    check("test/1.in -", "-1\n").exits(1).says("a valid output");
    check("test/1.in - worse", "2\n")
        .exits(3)
        .says("better than the answer");
    check("test/1.in - invalid", "2\n")
        .exits(3)
        .says("the answer is wrong, or output.spec is");
    check("prime -", "-1\n").exits(3).says("not checked");

    desk.write("one", "1\n");
    check("one -", "-1\n").exits(3).says("one: invalid input");
    desk.write("other.spec", utf16("d in 1..n  # 任意\n"));
    check("test/1.in - --checker other.spec", "5\n").exits(0);
    check("test/1.in - test/1.out --compare tokens", "02\n").exits(1);
    desk.write("output.spec", "d in 2..m\n");
    check("test/1.in -", "2\n")
        .exits(3)
        .says("output.spec, line 1: nothing called \"m\"")
        .says("^");
    std::fs::remove_file(desk.path("input.spec")).unwrap();
    check("test/1.in -", "2\n")
        .exits(3)
        .says("input.spec, and there is none");
}

#[test]
fn judge_verify_and_fuzz_need_no_other_checker_and_no_brute_force() {
    let up_to_three = "read n; for d in 2 3; do [ $n -gt $d -a $((n % d)) = 0 ] && echo $d && exit; done; echo -1";
    let desk = divisors()
        .script("submissions-two", up_to_three)
        .script("never", "echo -1");
    desk.run("judge . ./submissions-two --json").verdict("AC");
    let wrong = desk.run("judge . ./never --json").verdict("WA");
    assert_eq!(wrong.json()["tests"][0]["rejection"]["rule"], "no-solution");

    let found = desk
        .run("fuzz . ./submissions-two --seed 1 --cases 40 --json")
        .verdict("WA");
    assert_eq!(found.json()["input"], "25\n");
    desk.write("input.spec", "n in 2..24\n");
    let passed = desk.run("fuzz . ./submissions-two --exhaustive").exits(0);
    passed.says("a search proved 23 claims, on cases of up to 1 value (none above 24)");

    desk.write("submissions/wrong_answer/three.py", "print(3)\n");
    desk.write("submissions/accepted/two.py", "print(2)\n");
    desk.run("verify .").exits(0);
    desk.run("export . submissions/wrong_answer/three.py --verify")
        .exits(1)
        .says("as small as possible");
}

#[test]
fn a_grid_is_drawn_with_the_cells_that_the_rule_read() {
    let desk = Desk::with(&[
        ("in", "2\n1 2 1\n2 3 3\n"),
        ("out", "YES\naa\nYES\naab\nabb\n"),
    ]);
    let place = "case 2, row 1, column 1: equal letters that touch must be one domino";
    desk.run("check @examples/cf1551d2 in out")
        .exits(1)
        .says(place)
        .says("┌");
    let json = desk.run("check @examples/cf1551d2 in out --json").json();
    assert_eq!(
        json["rejection"]["cells"],
        serde_json::json!([[1, 1], [1, 2], [2, 1]])
    );
    desk.run("show @examples/cf1551d2 in out")
        .exits(0)
        .says("case 2: 2x3")
        .says(place);
    desk.run("show @examples/cf1551d2 in out --case 1 -o board.svg")
        .exits(0);
    assert!(desk.read("board.svg").contains("case 1: 1x2"));
}

#[test]
fn the_bundled_wrong_programs_are_caught_by_the_descriptions_alone() {
    require!("gcc");
    for (problem, program, verdict) in [
        ("cf1551d2", "stale.c", "PE"),
        ("tromino", "off-by-one.c", "WA"),
        ("cses2423", "small-blocks-only.c", "WA"),
    ] {
        let program = format!("@testdata/{problem}/submissions/wrong_answer/{program}");
        let options = "--seed 1 --cases 20000 --no-sanitize --no-save --json";
        Desk::new()
            .run(&format!("fuzz @examples/{problem} {program} {options}"))
            .verdict(verdict);
    }
}
