//! What saves typing in a problem's folder: `describe`, `run`, `test add`, and files found by name.

use crate::folders::SUM;
use crate::support::{Desk, require, utf16};

const STATEMENT: &str = "Add them.\n\n## Input\n\
    The only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 50$).\n\n## Output\nPrint the sum.\n";
const LAST_DIGIT: &str = "print(sum(map(int, input().split())) % 10)\n";

fn adding(files: &[(&str, &str)]) -> Desk {
    Desk::with(&[&[("test/1.in", "1 2\n"), ("test/1.out", "3\n")], files].concat())
}

#[test]
fn describe_reads_a_file_a_pipe_or_the_folder() {
    let desk = adding(&[]);
    desk.write("题 目.md", utf16(STATEMENT));
    let ran = desk.run("describe '题 目.md'").exits(0);
    assert!(
        ran.stdout.contains("1..50") && ran.stderr.is_empty(),
        "{ran:?}"
    );
    assert_eq!(desk.pipe("describe -", STATEMENT).stdout, ran.stdout);
    // A shell's `>` has made this before the command starts.
    desk.write("input.spec", "");
    desk.run("describe -o input.spec")
        .exits(0)
        .says("is 题 目.md")
        .says("1 of 1 sample");
    assert_eq!(desk.read("input.spec"), ran.stdout);
    desk.write("input.spec", "mine");
    desk.run("describe -o input.spec").exits(3).says("--force");
    assert_eq!(desk.read("input.spec"), "mine");
}

#[test]
fn a_description_that_refuses_a_sample_is_not_used() {
    let desk = Desk::with(&[
        ("statement.md", STATEMENT),
        ("1.in", "1 -99999999999\n"),
        ("1.out", "0\n"),
    ]);
    desk.run("fuzz -- cat")
        .exits(3)
        .says("is not used, as 1 does not fit");
}

#[test]
fn describe_warns_of_its_doubts_and_fails_with_nothing_to_read() {
    let ran = adding(&[]).run("describe").exits(0);
    assert!(
        ran.stderr.contains("warning: the layout is drafted") && ran.stdout.contains("# guessed")
    );
    let desk = adding(&[("test/2.in", "1 99\n"), ("task.txt", STATEMENT)]);
    desk.run("describe")
        .exits(0)
        .says("warning: test/2 does not fit");
    let desk = Desk::with(&[("a.pdf", "%PDF-1.4"), ("notes.md", "Buy milk.")]);
    for (call, cause) in [
        ("describe", "no statement and no test"),
        ("describe notes.md", "from notes.md: there is neither"),
        ("describe a.pdf", "a.pdf is not text"),
        ("describe gone.md", "cannot read gone.md"),
    ] {
        assert_eq!(desk.run(call).exits(3).says(cause).stdout, "");
    }
}

#[test]
fn fuzz_needs_only_a_statement_and_two_sources() {
    require!("python3");
    let desk = adding(&[
        ("statement.md", STATEMENT),
        ("a.py", LAST_DIGIT),
        ("brute.py", SUM),
    ]);
    let ran = desk.run("fuzz --seed 1 --cases 99 --json").verdict("WA");
    let ran = ran
        .says("described from statement.md")
        .says("gridjudge describe statement.md -o input.spec");
    assert!(!desk.path("input.spec").exists());
    let replay = ran.json()["replay"]
        .as_str()
        .unwrap()
        .replace("gridjudge judge", "judge --json");
    desk.run(&replay).verdict("WA").says("the solution is a.py");
    desk.write("problem.html", STATEMENT);
    desk.run("fuzz")
        .exits(3)
        .says("problem.html or statement.md");
    desk.write("input.spec", "a in 1..2, b in 1..2\n");
    desk.run("fuzz a.py --cases 9 --json").verdict("AC");
}

#[test]
fn a_solution_is_found_only_where_there_is_one() {
    require!("python3");
    let desk = adding(&[("gen.py", ""), ("slow.py", "not python"), (".#a.py", "")]);
    desk.run("judge").exits(3).says("name your solution");
    desk.write("解 1.py", SUM);
    // No test lacks an answer, so the brute force is not even built.
    desk.run("judge --json")
        .verdict("AC")
        .says("the solution is 解 1.py");
    desk.write("b.py", SUM);
    desk.run("judge").exits(3).says("b.py or 解 1.py");
}

#[test]
fn a_brute_force_is_never_taken_from_another_problem() {
    require!("python3");
    let desk = Desk::with(&[
        ("A.in1", "1 2\n"),
        ("B.in1", "5\n"),
        ("A.py", SUM),
        ("brute.py", "print(0)\n"),
        ("B_slow.py", "print(0)\n"),
    ]);
    desk.run("judge A.py --json").verdict("FAIL");
    desk.write("A_slow.py", SUM);
    desk.run("judge A.py --json")
        .verdict("AC")
        .says("the brute force is A_slow.py");
    desk.write("a-naive.py", SUM);
    desk.run("judge A.py --json")
        .verdict("FAIL")
        .says("A_slow.py or a-naive.py");
}

#[test]
fn test_add_tidies_validates_and_replaces_nothing() {
    let desk = adding(&[
        ("input.spec", "a in 1..9, b in 1..9\n"),
        ("test/own-1.out", "0\n"),
    ]);
    desk.write("answer", utf16("9"));
    desk.pipe("test add - answer", "\u{feff}4 5\r\n")
        .exits(0)
        .says("added test/own-2.in and");
    assert_eq!(
        [desk.read("test/own-2.in"), desk.read("test/own-2.out")],
        ["4 5\n", "9\n"]
    );
    desk.pipe("test add --name tie", "4 4")
        .exits(0)
        .says("no answer");
    for (call, input, cause) in [
        ("test add", "4 55\n", "line 1, column 3"),
        ("test add", " \n", "empty"),
        ("test add - -", "1 1", "not both"),
        ("test add --name tie", "1 1", "already"),
        ("test add --name ../x", "1 1", "cannot name a test"),
        ("test add --dir gone", "1 1", "not a folder"),
    ] {
        desk.pipe(call, input).exits(3).says(cause);
    }
    assert_eq!(desk.path("test").read_dir().unwrap().count(), 6);
}

#[test]
fn run_lets_a_caller_play_the_interactor() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    require!("python3");
    let desk = Desk::with(&[("gridjudge.toml", "interactive = true\n")]);
    desk.write(
        "a.py",
        utf16("print('? 1', flush=True)\nprint('!', input())\n"),
    );
    let mut command = desk.gridjudge("run");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "? 1");
    writeln!(child.stdin.as_ref().unwrap(), "42").unwrap();
    assert_eq!(lines.next().unwrap().unwrap(), "! 42");
    assert!(child.wait().unwrap().success());
    desk.run("run a.py")
        .exits(1)
        .says("RE a.py exited with status 1");
}

#[cfg(target_os = "linux")]
#[test]
fn run_gives_the_judges_stack() {
    require!("gcc");
    let deep = "int f(int n) { volatile char room[99]; room[0] = 0; return n ? f(n - 1) + room[0] : 0; }\n\
        int main() { return f(500000); }\n";
    let desk = Desk::with(&[("a.c", deep), ("b.c", "int main(")]);
    desk.run("run a.c").exits(0);
    assert_eq!(
        desk.run("run b.c").exits(1).says("does not compile").stdout,
        ""
    );
}

#[test]
fn a_passing_test_can_be_shown_with_its_debug_output() {
    require!("python3");
    let desk = adding(&[(
        "a.py",
        "import sys\nprint('x=\\x1b[2J', file=sys.stderr)\nprint(3)\n",
    )]);
    assert!(!desk.run("judge").exits(0).stdout.contains("x="));
    desk.run("judge --show")
        .exits(0)
        .says("output\n  3\n\nthe solution's standard error\n  x=\\u{1b}[2J\n");
    assert_eq!(
        desk.run("judge --json").json()["tests"][0]["stderr"],
        "x=\\u{1b}[2J"
    );
}

#[test]
fn the_carets_are_level_however_the_outputs_are_laid_out() {
    require!("printf");
    let desk = Desk::with(&[("1.in", "1\n"), ("1.out", "棋 2 34\n")]);
    desk.run(r"judge -- printf '棋\n2\n35\n'").exits(1).says(
        "  output    answer\n  1 | 棋\n  2 | 2\n  3 | 35    1 | 棋 2 34\n    | ^       |      ^\n",
    );
}
