//! `fuzz` keeps programs warm, and that never changes a verdict.
//!
//! Here a program tells that it runs in persistent mode by the descriptors that are taken.

use serde_json::{Value, json};

use crate::support::{Desk, require};

const ECHO: &str = "print(input())\n";
const FUZZ: &str = "fuzz . a.py --brute slow.py --seed 1 --no-save";

/// Prints the number that it reads, plus one if `wrong` holds of `n` and `warm`.
fn echo_unless(wrong: &str) -> String {
    format!(
        "import os\nn = int(input())\nwarm = os.path.exists('/dev/fd/200')\nprint(n + ({wrong}))\n"
    )
}

fn desk(solution: &str, brute: &str) -> Desk {
    let spec = ("input.spec", "n in 1..1000000");
    Desk::with(&[("a.py", solution), ("slow.py", brute), spec])
}

fn warmths(report: &Value) -> Vec<&str> {
    let programs = report["programs"].as_array().unwrap().iter();
    programs
        .map(|program| program["warmth"].as_str().unwrap())
        .collect()
}

#[test]
fn every_program_is_kept_warm_unless_fresh_is_asked_for() {
    require!("python3");
    let desk = desk(ECHO, ECHO);
    desk.write("gen.py", "import sys\nprint(sys.argv[1])\n");
    let same = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n";
    desk.write("same.py", same);
    let run = |flags| {
        let call = format!("{FUZZ} --gen gen.py --checker same.py --json {flags}");
        desk.run(&call).verdict("AC").json()
    };
    let kept = |role| json!({"role": role, "warmth": "warm", "reason": null});
    assert_eq!(
        run("--cases 130")["programs"],
        json!(["solution", "brute force", "checker", "generator"].map(kept))
    );
    assert_eq!(warmths(&run("--cases 2 --fresh")), ["fresh"; 4]);
}

#[test]
fn a_seed_finds_the_same_failure_warm_and_fresh() {
    require!("g++");
    let found = |flags| {
        let call = "fuzz cf1551d2 @testdata/cf1551d2/submissions/wrong_answer/seam.cpp --seed 1 --no-save --json";
        let report = Desk::new()
            .run(&format!("{call} {flags}"))
            .verdict("WA")
            .json();
        ["input", "cases", "message", "minimal"].map(|field| report[field].clone())
    };
    assert_eq!(found(""), found("--fresh"));
}

#[test]
fn a_failure_of_a_warm_run_alone_is_not_shown() {
    require!("python3");
    // Rare enough that a failure comes before a sample does.
    let odd = echo_unless("warm and n == 7");
    for (solution, brute, expected) in [
        (&*odd, ECHO, ["forked", "warm"]),
        (ECHO, &*odd, ["warm", "forked"]),
    ] {
        let desk = desk(solution, brute);
        desk.write("gen.py", "import sys\nprint(sys.argv[1])\n");
        let ran = desk.run(&format!("{FUZZ} --gen gen.py --cases 10 -j 1 --json"));
        let report = ran
            .verdict("AC")
            .says("its warm runs were not counted")
            .json();
        assert_eq!(
            (&warmths(&report)[..2], &report["cases"]),
            (&expected[..], &json!(10))
        );
    }
}

#[test]
fn a_sample_finds_what_warm_runs_hide_and_they_are_run_again() {
    require!("python3");
    // The fourth run is sampled. It is right both ways, though not alike, and the second is wrong.
    let solution = echo_unless("n == 2 and not warm") + "print(' ' * (n == 4 and warm))\n";
    let desk = desk(&solution, ECHO);
    desk.write("gen.py", "import sys\nprint(sys.argv[1])\n");
    desk.run(&format!(
        "{FUZZ} --gen gen.py --cases 9 -j 1 --shrink-time 1ms --json"
    ))
    .exits(1)
    .says(r#""input":"2\n""#)
    .says("a warm run differed from one in a new process");
}

#[test]
fn shrinking_ends_at_an_input_that_fails_in_a_new_process() {
    require!("python3");
    let desk = desk(&echo_unless("n >= 5 or warm and n == 3"), ECHO);
    desk.write("gen.py", "print(9)\n");
    let report = desk
        .run(&format!("{FUZZ} --gen gen.py --json"))
        .verdict("WA")
        .json();
    assert_eq!(
        (&report["input"], &report["flaky"]),
        (&json!("5\n"), &json!(false))
    );
}

#[test]
fn an_input_that_only_a_warm_generator_makes_fails_nobody() {
    require!("python3");
    let desk = desk(&echo_unless("n == 77"), ECHO);
    let generator = "import os, sys\nprint(77 if sys.argv[1] == '7' and os.path.exists('/dev/fd/200') else sys.argv[1])\n";
    desk.write("gen.py", generator);
    let ran = desk.run(&format!("{FUZZ} --gen gen.py --cases 10 -j 1 --json"));
    assert_eq!(warmths(&ran.verdict("AC?").json())[2], "forked");
}

#[test]
fn a_flaky_failure_of_a_fresh_solution_is_not_lost_to_a_warm_jury() {
    require!("python3");
    let once = "read n; if [ -e ran ]; then echo $n; else touch ran; echo 0; fi";
    let desk = desk(ECHO, ECHO).script("once", once);
    let ran = desk.run("fuzz . --brute slow.py --cases 5 -j 1 --json -- ./once");
    assert_eq!(ran.verdict("WA").json()["flaky"], true);
}

#[test]
fn a_fallback_is_reported_with_its_reason() {
    require!("python3");
    let solution = format!("import signal\nsignal.alarm(5)\n{ECHO}");
    desk(&solution, ECHO)
        .run(&format!("{FUZZ} --cases 20 --json"))
        .exits(0)
        .says(r#""reason":"it sets a timer""#);
}

#[test]
fn a_failure_that_is_not_reproduced_is_mentioned() {
    require!("python3");
    let desk = desk(&echo_unless("warm and n == 7"), ECHO);
    desk.write("gen.py", "import sys\nprint(sys.argv[1])\n");
    desk.run(&format!("{FUZZ} --gen gen.py --cases 10 -j 1 --json"))
        .verdict("AC?")
        .says(r#"one run got WA on the input \"7\""#);
}

#[test]
fn a_generator_that_draws_its_own_seed_stays_warm() {
    require!("python3");
    let desk = desk(ECHO, ECHO);
    desk.write(
        "gen.py",
        "import random\nprint(random.randint(1, 10 ** 6))\n",
    );
    let ran = desk.run(&format!("{FUZZ} --gen gen.py --cases 50 --json"));
    assert_eq!(warmths(&ran.verdict("AC").json()), ["warm"; 3]);
}

#[test]
fn a_module_that_a_run_has_not_imported_is_not_there() {
    require!("python3");
    let solution = "import json\ndef unused():\n    import json.tool\n\
                    n = int(input())\nprint(json.tool and n if n == 7 else n)\n";
    let desk = desk(solution, ECHO);
    desk.write("input.spec", "n in 1..9");
    desk.run(&format!("{FUZZ} --exhaustive -j 1 --json"))
        .verdict("RE");
}

#[test]
#[cfg(unix)]
fn an_interactors_rejection_stands() {
    require!("python3");
    let referee = "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\nsys.exit(int(input() != n))\n";
    let desk = desk(&echo_unless("n == 2"), referee);
    desk.write("input.spec", "n in 1..3");
    let ran = desk.run("fuzz . a.py --interactor slow.py --exhaustive -j 1 --json");
    let report = ran.verdict("WA").json();
    assert_eq!(report["programs"][1]["reason"], Value::Null, "{report}");
}
