//! Checkers and interactors, and who is blamed when something goes wrong.

use crate::folders::SUM;
use crate::support::{Desk, require};

fn judged(checker: &str, flags: &str, has_answer: bool, verdict: &str, detail: &str) {
    let desk = Desk::with(&[
        ("a.py", SUM),
        ("1.in", "1 2\n"),
        ("chk.py", &format!("import os, sys, time\n{checker}\n")),
    ]);
    if has_answer {
        desk.write("1.out", "3\n");
    }
    desk.run(&format!("judge . a.py --checker chk.py --json {flags}"))
        .verdict(verdict)
        .says(detail);
}

#[test]
fn each_protocol_gets_its_files_and_its_verdicts() {
    require!("python3");
    let echo =
        "print(*[open(path).read().strip() for path in sys.argv[1:]], sep='|', file=sys.stderr)";
    let kattis = "open(sys.argv[3] + 'judgemessage.txt', 'w').write(open(sys.argv[2]).read().strip() + '=' + input())";
    for (checker, flags, has_answer, verdict, detail) in [
        (echo, "", true, "AC", "\"1 2|3|3\""),
        (echo, "--protocol oj", false, "AC", "\"1 2|3\""),
        ("sys.exit(3 * (len(sys.argv) < 4))", "", false, "AC", "AC"),
        ("sys.exit('too small')", "", true, "WA", "too small"),
        ("sys.exit(2)", "", true, "PE", "status 2"),
        ("sys.exit(4)", "", true, "PE", "status 4"),
        ("sys.exit(7)", "", true, "WA", "status 7"),
        (
            "assert False, 'odd'",
            "--protocol oj",
            true,
            "WA",
            "AssertionError: odd",
        ),
        (
            &format!("{kattis}; sys.exit(42)"),
            "--protocol kattis",
            true,
            "AC",
            "3=3",
        ),
        (
            &format!("{kattis}; sys.exit(43)"),
            "--protocol kattis",
            true,
            "WA",
            "3=3",
        ),
    ] {
        judged(checker, flags, has_answer, verdict, detail);
    }
}

#[test]
fn a_checker_that_compares_cannot_pass_or_fail_a_test_with_no_answer() {
    require!("python3");
    let read = "found, wanted = (open(sys.argv[n]).read().split() for n in (2, 3))";
    for rule in [
        "found != wanted",
        "any(a != b for a, b in zip(found, wanted))",
    ] {
        judged(
            &format!("{read}; sys.exit({rule})"),
            "",
            false,
            "FAIL",
            "reads the answer",
        );
    }
    judged(
        "sys.exit('Usage: three paths' if len(sys.argv) < 4 else 0)",
        "",
        false,
        "AC",
        "AC",
    );
    judged(
        &format!("{read}; sys.exit(found != ['4'])"),
        "",
        false,
        "WA",
        "status 1",
    );
}

#[test]
fn a_checker_that_crashes_or_hangs_is_our_failure() {
    require!("python3");
    for (checker, flags, detail) in [
        ("sys.exit(3)", "", "status 3"),
        ("1 / 0", "", "crashed"),
        ("1 / 0", "--protocol oj", "ZeroDivisionError"),
        ("os.abort()", "--protocol oj", "checker"),
        ("time.sleep(99)", "--helper-time-limit 500ms", "time limit"),
        ("pass", "--protocol kattis", "status 0"),
        ("sys.exit(42)", "", "--protocol kattis"),
        ("def", "", "does not compile"),
    ] {
        judged(checker, flags, true, "FAIL", detail);
    }
}

/// The secret is in the test; the solution guesses until it is told `=`.
pub const INTERACTOR: &str = "import sys
secret = int(open(sys.argv[1]).read())
for guesses in range(1, 8):
    line = sys.stdin.readline()
    if not line.strip().isdigit():
        print('no number', file=sys.stderr)
        sys.exit(2)
    print('<=>'[(secret >= int(line)) + (secret > int(line))], flush=True)
    if secret == int(line):
        open(sys.argv[2], 'w').write(str(guesses))
        sys.exit(0)
sys.exit('too many guesses')
";

pub const COUNTING_UP: &str = "for guess in range(1, 101):\n    print(guess, flush=True)\n    if input() == '=':\n        break\n";

#[cfg(target_os = "linux")]
#[test]
fn an_interaction_blames_the_side_that_went_wrong_first() {
    require!("python3");
    let bisect = "low, high = 1, 100\nwhile True:\n    guess = (low + high) // 2\n    print(guess, flush=True)\n    reply = input()\n    if reply == '=': break\n    low, high = (low, guess - 1) if reply == '<' else (guess + 1, high)\n";
    let crash_at_end = format!("{bisect}1 / 0\n");
    for (solution, interactor, flags, verdict, detail) in [
        (bisect, INTERACTOR, "", "AC", "AC"),
        (bisect, INTERACTOR, "--checker count.py", "WA", "took 3"),
        (
            COUNTING_UP,
            INTERACTOR,
            "",
            "WA",
            "solution:   7\n  interactor: >",
        ),
        (
            "print('hello', flush=True); input()",
            INTERACTOR,
            "",
            "PE",
            "no number",
        ),
        ("", INTERACTOR, "", "PE", "no number"),
        ("input()", INTERACTOR, "", "TLE", "blocked"),
        ("1 / 0", INTERACTOR, "", "RE", "ZeroDivisionError"),
        (&crash_at_end, INTERACTOR, "", "RE", "ZeroDivisionError"),
        (
            bisect,
            "input(); 1 / 0",
            "",
            "FAIL",
            "the interactor crashed",
        ),
        (
            bisect,
            "import time; time.sleep(99)",
            "--helper-time-limit 1",
            "FAIL",
            "the interactor slept",
        ),
        (
            bisect,
            "while True: pass",
            "--helper-time-limit 1",
            "FAIL",
            "the interactor ran past",
        ),
    ] {
        let count = "import sys; sys.exit('took ' + open(sys.argv[2]).read())";
        let desk = Desk::with(&[
            ("a.py", solution),
            ("jury.py", interactor),
            ("count.py", count),
            ("1.in", "37\n"),
        ]);
        let ran = desk
            .run(&format!(
                "judge . a.py --interactor jury.py --time-limit 500ms {flags}"
            ))
            .says(detail);
        assert!(
            ran.stdout.lines().last().unwrap().starts_with(verdict),
            "{}",
            ran.stdout
        );
    }
}
