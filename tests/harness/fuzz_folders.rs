//! `fuzz` on a user's own problem, with a generator or a description.

use crate::folders::SUM;
use crate::helpers::{COUNTING_UP, INTERACTOR};
use crate::support::{Desk, require, utf16};

const GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\nprint(*[random.randint(1, 9) for _ in range(random.randint(1, 6))])\n";
const DROPS_NINES: &str = "print(sum(a for a in map(int, input().split()) if a != 9))\n";

#[test]
fn planted_bugs_in_classic_problems_shrink_to_a_handful_of_numbers() {
    require!("g++", "python3");
    for (folder, smallest) in [
        ("examples/max-subarray", "1\n-1\n"),
        ("examples/tree-diameter", "3\n1 2\n1 3\n"),
        ("examples/shortest-path", "3 3\n1 2 1\n1 3 3\n2 3 1\n"),
        ("testdata/described/brackets", ")(\n"),
        ("testdata/described/distinct-values", "2\n1\n1\n1\n2\n"),
        ("testdata/described/fewest-swaps", "4\n2 3 4 1\n"),
        ("testdata/described/first-occurrence", "2 0\n0 0\n"),
        ("testdata/described/islands", "2 2\n.#\n#.\n"),
        ("testdata/described/range-sums", "1 2\n1\n1 1 0\n2 1 1\n"),
        ("testdata/described/two-sum", "2 2\n1 2\n"),
    ] {
        let extension = if folder.starts_with("examples") {
            "cpp"
        } else {
            "py"
        };
        let call = format!("fuzz @{folder} @{folder}/solution.{extension}");
        let ran = Desk::new().run(&format!(
            "{call} --seed 1 --cases 500 --shrink-time 4m --no-save --json"
        ));
        assert_eq!(ran.verdict("WA").json()["input"], smallest, "{folder}");
    }
}

#[test]
fn four_lines_describe_cf1551d2() {
    require!("g++");
    let call = "fuzz @testdata/described/cf1551d2 @testdata/cf1551d2/submissions/wrong_answer/seam.cpp --seed 1 --cases 500 --no-save --json";
    assert_eq!(
        Desk::new().run(call).verdict("WA").json()["input"],
        "1\n3 2 1\n"
    );
}

#[test]
fn a_generator_gets_the_seed_and_the_smallest_failure_is_kept_with_its_answer() {
    require!("python3");
    let desk = Desk::with(&[
        ("a.py", DROPS_NINES),
        ("slow.py", SUM),
        ("gen.py", GENERATOR),
        ("echo.py", "import sys; print(sys.argv[1])"),
    ]);
    assert_eq!(desk.run("gen . --gen echo.py --seed 41").stdout, "41\n");
    let json = desk
        .run(
            "fuzz . a.py --gen gen.py --brute slow.py --seed 1 --cases 150 --shrink-time 4m --json",
        )
        .verdict("WA")
        .json();
    assert_eq!(
        [
            json["input"].as_str().unwrap(),
            &desk.read("gridjudge-failures/1.out")
        ],
        ["9\n", "9\n"]
    );
    desk.run("judge . a.py --json").verdict("WA");
    desk.run("fuzz . slow.py --gen gen.py --brute slow.py --cases 9")
        .exits(0)
        .says("1 saved failure and 8 generated inputs");
}

#[test]
fn a_mended_brute_force_outranks_the_answer_that_was_saved() {
    require!("python3");
    let desk = Desk::with(&[
        ("a.py", SUM),
        ("gridjudge-failures/1.in", "1 2"),
        ("gridjudge-failures/1.out", "-1"),
    ]);
    desk.run("judge . a.py --brute a.py --json").verdict("AC");
}

#[test]
fn a_broken_helper_is_our_failure() {
    require!("python3");
    let desk = Desk::with(&[
        ("a.py", SUM),
        ("gen.py", GENERATOR),
        ("crash.py", "1 / 0"),
        ("hang.py", "while True: pass"),
        ("one.spec", "a in 0..0"),
    ]);
    for (flags, cause) in [
        (
            "--gen crash.py --brute a.py --seed 5 -j 1",
            "with seed 5, the generator exited",
        ),
        ("--gen gen.py --brute crash.py", "the brute force exited"),
        (
            "--spec one.spec --brute hang.py --helper-time-limit 300ms",
            "the brute force ran past",
        ),
        (
            "--gen gen.py --spec one.spec --brute a.py",
            "made an invalid input",
        ),
        ("--brute a.py", "nothing to make inputs from"),
        (
            "--gen gen.py --brute a.py --exhaustive",
            "inputs cannot be listed",
        ),
    ] {
        desk.run(&format!("fuzz . a.py --json {flags}"))
            .verdict("FAIL")
            .says(cause);
    }
    assert!(!desk.path("gridjudge-failures").exists());
}

#[test]
fn inputs_beyond_the_brute_force_are_only_run() {
    require!("python3");
    let brute = "n = int(input())\nwhile n > 200: pass\nprint(n)";
    let desk = Desk::with(&[
        ("a.py", "print(input())"),
        ("slow.py", brute),
        ("input.spec", "n in 1..5000\na[n] in 0..1"),
    ]);
    desk.run("fuzz . a.py --brute slow.py --cases 100 --seed 1 --helper-time-limit 400ms")
        .exits(0)
        .says("; checked only up to inputs of ");
    desk.write(
        "check.py",
        "import sys; sys.exit(int(open(sys.argv[2]).read()) > 4999)",
    );
    desk.run("fuzz . a.py --brute slow.py --checker check.py --cases 100 --seed 1 --shrink-time 1ms --helper-time-limit 400ms --json").verdict("WA");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interactive_problem_is_fuzzed_and_shrunk() {
    require!("python3");
    let desk = Desk::with(&[
        ("a.py", COUNTING_UP),
        ("jury.py", INTERACTOR),
        ("input.spec", "secret in 1..100"),
    ]);
    assert_eq!(
        desk.run("fuzz . a.py --interactor jury.py --seed 1 --cases 99 --json")
            .verdict("WA")
            .json()["input"],
        "8\n"
    );
}

#[test]
fn a_description_validates_tests_and_its_mistakes_are_shown_at_their_line() {
    let desk = Desk::with(&[("1.in", "2\n5 4\n")]);
    desk.write("input.spec", utf16("n in 1..5\na[n] in 1..9 sorted\n"));
    desk.run("check . 1.in")
        .exits(3)
        .says("1.in: invalid input: line 2, column 3: a: it must be sorted");
    desk.pipe(
        "check . - --strict",
        desk.run("gen . --size 4").exits(0).stdout,
    )
    .exits(0);
    desk.write("input.spec", "n in 1..5\ra[m] in 1..9\r");
    desk.run("gen .")
        .exits(3)
        .says("input.spec, line 2: nothing called \"m\"")
        .says("2 | a[m] in 1..9\n  |   ^");
    desk.write(
        "input.spec",
        "n in 1..1e5\na[n] in 1..9\nrequire sum(a) < 0\n",
    );
    desk.run("gen .")
        .exits(3)
        .says("line 3: no input was found");
}
