//! `judge` on the bundled problems.

use gridjudge_checker::PROBLEMS;
use itertools::Itertools;

use crate::support::{Desk, GRIDJUDGE, Ran, quoted, require};

#[test]
fn every_bundled_solution_passes_on_both_back_ends() {
    let desk = Desk::new();
    let json = desk.run("judge --json").verdict("AC").json();
    let problems = json["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["problem"].as_str().unwrap());
    assert!(
        problems
            .dedup()
            .eq(PROBLEMS.iter().map(|problem| problem.info().id))
    );
    let mut portable = desk.gridjudge("judge cf1551d2 --json --time-limit 20");
    portable.env("GRIDJUDGE_BACKEND", "portable");
    assert!(Ran::of(portable, "").verdict("AC").json()["tests"][0]["memory_kb"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn large_boards_are_judged_in_little_memory() {
    let json = Desk::new()
        .run("judge cses2423 --large --json")
        .verdict("AC")
        .json();
    let tests = json["tests"].as_array().unwrap();
    assert!(tests.iter().any(|test| test["name"] == "square"));
    assert!(
        tests
            .iter()
            .all(|test| test["memory_kb"].as_u64().unwrap() < 64 << 10)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn each_verdict_is_told_apart_and_the_screen_agrees_with_the_json() {
    require!("gcc");
    for (body, verdict, detail) in [
        (r#"puts("YES");"#, "AC", "1 of 1 test passed"),
        (r#"printf("YES\r\n");"#, "AC", "CRLF"),
        (r#"puts("NO");"#, "WA", "expected YES"),
        (r#"puts("maybe");"#, "PE", "expected YES or NO"),
        (
            "for (volatile int spin = 0; !spin;) {}",
            "TLE",
            "time limit of 0.5 s",
        ),
        ("sleep(99);", "TLE", "slept"),
        (
            "for (;;) { volatile char *page = malloc(4000); *page = 1; }",
            "MLE",
            "16.0 MB",
        ),
        (r#"for (;;) puts("YES");"#, "OLE", "1.0 MB"),
        (
            r#"fputs("last \033[2J words", stderr); abort();"#,
            "RE",
            "SIGABRT",
        ),
        (
            r#"puts("YES"); fputs("last words", stderr); return 7;"#,
            "RE",
            "last words",
        ),
        ("not C", "CE", "error"),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) {{ {body} }}\n"
        );
        let desk = Desk::with(&[("a b.c", &source), ("one.in", "1\n2 2 0\n")]);
        let call = "judge cf1551d1 'a b.c' --test one.in --time-limit 500ms --memory-limit 16 --output-limit 1";
        let json = desk
            .run(&format!("{call} --json"))
            .verdict(verdict)
            .says(if verdict == "AC" { "AC" } else { detail });
        let screen = desk
            .run(call)
            .exits(json.status.unwrap())
            .says(detail)
            .stdout;
        assert!(
            screen.lines().last().unwrap().starts_with(verdict) && !screen.contains('\x1b'),
            "{screen}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_program_is_not_charged_with_our_memory() {
    require!("gcc");
    let memory = |solution: &str| {
        let json = Desk::new()
            .run(&format!("judge cf1551d1 {solution} --json"))
            .json();
        json["tests"][0]["memory_kb"].as_u64().unwrap()
    };
    // The bundled solution is this very executable.
    let (small, ours) = (
        memory("@testdata/cf1551d1/submissions/wrong_answer/parity.c"),
        memory(""),
    );
    assert!(small < ours / 2, "{small} KB beside {ours} KB");
}

#[test]
fn a_command_can_be_the_solution_and_flags_reach_the_compiler() {
    require!("gcc");
    let desk = Desk::with(&[
        (
            "a.c",
            "#include <stdio.h>\nint main(void) { puts(WORD); }\n",
        ),
        ("one.in", "1\r\n2 2 0"),
    ]);
    desk.run(&format!(
        "judge tromino --json -- {} solve tromino --textbook",
        quoted(GRIDJUDGE)
    ))
    .verdict("AC");
    desk.run(r#"judge cf1551d1 a.c --test one.in --json --flags "-DWORD='\"YES\"'""#)
        .verdict("AC");
    desk.run("judge cf1551d1 a.c --json --compiler no-such-cc")
        .verdict("FAIL")
        .says("no-such-cc");
}

#[test]
fn an_invalid_test_is_not_the_solutions_fault() {
    let desk = Desk::with(&[("gridjudge-failures/tromino/1.in", "2 9 9\n")]);
    desk.run("judge tromino --test gridjudge-failures/tromino/1.in --json")
        .verdict("FAIL")
        .says("line 1, column 3");
    desk.run("judge tromino")
        .exits(0)
        .says("AC 8 of 8 tests passed")
        .says("to remove it: rm gridjudge-failures/tromino/1.in");
}
