//! Playing a round: seeing the mistake, a jury that is found by name, debug builds and submitting.

use crate::helpers::INTERACTOR;
use crate::support::{Desk, require};

const USERS_FILE: &str = ".config/gridjudge/gridjudge.toml";
const STATEMENT: &str = "## Input\nThe first line contains an integer $t$ ($1 \\le t \\le 9$), \
    the number of test cases.\n\nEach test case contains one integer $n$ ($1 \\le n \\le 99$).\n\n\
    ## Output\nPrint YES and the half of $n$, or NO. You can output the answer in any case.\n";
/// Wrong for 12.
const HALVES: &str = r#"#include <stdio.h>
int main(void) {
    int t, n;
    for (scanf("%d", &t); t--;) {
        scanf("%d", &n);
#ifdef LOCAL
        fprintf(stderr, "n is %d\n", n);
#endif
        printf(n % 2 ? "No\n" : "Yes\n%d\n", n % 10 / 2);
    }
}
"#;

#[test]
fn a_wrong_answer_shows_its_case_and_the_debug_output_up_to_it() {
    require!("gcc");
    let desk = Desk::with(&[
        (USERS_FILE, "compile.c.debug_flags = '-DLOCAL'"),
        ("b-half/statement.md", STATEMENT),
        ("b-half/main.c", HALVES),
        ("b-half/test/1.in", "5\n2\n3\n4\n12\n5\n"),
        ("b-half/test/1.out", "YES\n1\nNO\nYES\n2\nYES\n6\nNO\n"),
    ]);
    (desk.run("judge b").exits(1))
        .says("WA on test/1: case 4, output line 7: expected \"6\", found \"1\"")
        .says("    4 | 4\n  > 5 | 12\n    6 | 5\n")
        .says("answer\n  6 | Yes    6 | YES\n  7 | 1      7 | 6\n    | ^        | ^\n\n")
        .says("the debug build's standard error\n  n is 2\n  n is 3\n  n is 4\n  n is 12\n\n");
    let judged = desk.run("judge b-half/main.c --json").verdict("WA").json();
    assert_eq!(judged["tests"][0]["stderr"], "");
    desk.run("run b --test 1").exits(0).says("n is 5");
    desk.write("b-other/1.in", "");
    desk.run("judge b").exits(3).says("b-half or b-other");
}

#[test]
fn rows_that_are_answered_together_are_not_taken_for_cases() {
    let desk = Desk::with(&[
        ("input.spec", "n in 1..9\nrepeat n:\n  x in 1..9\n"),
        ("1.in", "3\n3\n2\n1\n"),
        ("1.out", "1\n2\n4\n"),
    ]);
    let desk = desk.script("a", "read n; sort");
    desk.run("judge a").says("WA on 1: output line 3");
}

#[test]
fn only_yes_and_no_may_be_in_any_case() {
    let desk = Desk::with(&[
        ("task.md", STATEMENT),
        ("1.in", "1\n2\n"),
        ("1.out", "YES ab\n"),
    ]);
    desk.run("judge --json -- echo yEs ab").verdict("AC");
    desk.run("judge --json -- echo YES AB").verdict("WA");
    desk.run("judge --json --compare tokens -- echo yes ab")
        .verdict("WA");
}

#[test]
fn a_checker_is_found_by_name_and_a_stress_script_is_not() {
    require!("python3", "gcc");
    let desk = Desk::echoing();
    let odd = "import sys\nassert int(open(sys.argv[2]).read()) % 2, 'it is even'\n";
    for (checker, output, verdict, words) in [
        (odd, 9, "AC", "the checker is check.py"),
        (odd, 8, "WA", "AssertionError: it is even"),
        ("print('all passed')", 9, "WA", "it accepts an empty output"),
        ("exit(1)", 7, "AC", "does not accept a test's own answer"),
    ] {
        desk.write("check.py", checker);
        let ran = desk.run(&format!("judge --json -- echo {output}"));
        ran.verdict(verdict).says(words);
    }
    desk.write("jury.py", "assert False");
    let ran = desk.run("judge --checker jury.py -- echo 7").exits(3);
    ran.says("on the jury's answer too")
        .says("the checker's standard error");
    desk.write("jury.c", "#include \"testlib.h\"\n");
    let ran = desk.run("judge --checker jury.c -- cat").exits(3);
    ran.says("testlib.h is missing");
}

#[test]
fn an_interactor_is_found_by_name_and_gets_no_transcript_as_its_input() {
    require!("python3");
    let desk = Desk::with(&[
        ("gridjudge.toml", "interactive = true"),
        ("interactor.py", INTERACTOR),
        ("test/sample-1.in", ">\n=\n"),
        ("test/sample-1.out", "1\n2\n"),
        ("test/own-1.in", "2\n"),
    ]);
    desk.run("judge -- echo 2").exits(0).says("1 of 1 test");
    desk.write("interactor.py", "input(); print(-1); exit(1)");
    let ran = desk.run("judge -- sh -c 'echo 5; read x; seq 99'").exits(1);
    ran.says("  solution:   5\n  interactor: -1\n\nWA");
}

#[test]
fn a_time_out_names_a_flood_of_debug_output_and_shows_no_output() {
    let desk = Desk::echoing().script("a", "echo 7; head -c 3000000 /dev/zero >&2; exec yes >&2");
    let ran = desk.run("judge a --time-limit 200ms").exits(1);
    assert!(
        !ran.says("MB to standard error")
            .stdout
            .contains("\noutput\n")
    );
}

#[test]
fn the_brute_force_answers_a_saved_failure_once_until_it_changes() {
    require!("python3");
    let desk = Desk::echoing();
    desk.write("gridjudge-failures/1.in", "5\n");
    let log = desk.path("log");
    desk.write(
        "brute.py",
        format!("import lib\nopen({log:?}, 'a').write('x')\nprint(lib.N)"),
    );
    for (module, verdict, runs) in [
        ("N = 5", "AC", "x"),
        ("N = 5", "AC", "x"),
        ("N = 66", "WA", "xx"),
    ] {
        desk.write("lib.py", module);
        desk.run("judge --json -- cat").verdict(verdict);
        assert_eq!(desk.read("log"), runs);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn gdb_gets_the_test_and_the_sources_lines() {
    require!("gcc", "gdb");
    let desk = Desk::echoing();
    desk.write("a.c", "int getchar(void);\nint main(void) {\n    int c = getchar();\n    return c / (c - 55);\n}\n");
    let ran = desk.pipe("run --test 1 --debugger gdb", "run\nprint c\n");
    ran.exits(0).says("a.c:4").says("= 55");
}

fn submitting() -> Desk {
    let desk = Desk::echoing().script("oj", "printf '[%s]' \"$1\" \"$2\"; cat \"$3\"");
    desk.write("a.py", "print(7)\n");
    desk.write("gridjudge.toml", "url = 'https://example.com/$(id) {file}'");
    desk
}

#[test]
fn export_replaces_only_its_own_file_and_refuses_before_the_tests() {
    require!("python3");
    let desk = submitting();
    desk.run("export a.py -o b.py").exits(0);
    desk.write("a.py", "print(+7)\n");
    desk.run("export a.py -o b.py").exits(0);
    assert_eq!(desk.read("b.py"), "print(+7)\n");
    desk.write("b.py", "mine");
    for flags in ["-o b.py", "-o gone/b.py", "--submit"] {
        let ran = desk.run(&format!("export a.py --verify {flags}")).exits(3);
        assert!(!ran.stderr.contains("passed"), "{ran:?}");
    }
    assert_eq!(desk.read("b.py"), "mine");
}

#[test]
fn only_the_users_own_command_submits_and_only_a_file_that_passes() {
    require!("python3");
    let desk = submitting();
    let set = |command: &str| desk.write(USERS_FILE, format!("submit = '{command}'"));
    let submit = |problem: &str| desk.run(&format!("export {problem} a.py --submit"));
    let theirs = "url = 'https://example.com/'\nsubmit = 'echo theirs'\n";
    for file in [
        "round/gridjudge.toml",
        "round/a/gridjudge.toml",
        "package/gridjudge.toml",
    ] {
        desk.write(file, theirs);
    }
    for file in ["problem.yaml", "data/secret/1.in", "data/secret/1.ans"] {
        let text = if file.ends_with("yaml") { "" } else { "7\n" };
        desk.write(&format!("package/{file}"), text);
    }
    for problem in ["round/a", "package"] {
        submit(problem).exits(3).says("no command to submit with");
    }
    set("../../oj submit");
    assert_eq!(
        submit("package").exits(0).stdout,
        "[submit][https://example.com/]print(7)\n"
    );
    assert_eq!(
        submit(".").exits(0).stdout,
        "[submit][https://example.com/$(id) {file}]print(7)\n"
    );
    desk.write("a.py", "print(8)\n");
    assert_eq!(submit(".").exits(1).stdout, "");
    set("sh -c \"oj {url}\"");
    submit(".").exits(3).says("a word of its own");
    desk.write("gridjudge.toml", "url = '--flag'");
    submit(".").exits(3).says("no web address");
}
