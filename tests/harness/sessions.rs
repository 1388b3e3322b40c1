//! Runs the commands of `docs/walkthrough.md` and of `tests/sessions/`, and compares what they print
//! with the page. `cat FILE` writes the file, and a failure ends with a line such as `[exit 1]`.

use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use crate::listen::{FROM_EXTENSION, Listener};
use crate::support::{Desk, GRIDJUDGE, Ran, repo, require};
use crate::watch::Watching;

/// Each command, with the lines that follow it.
fn steps(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1);
    let mut steps: Vec<(_, Vec<_>)> = Vec::new();
    for line in blocks.flat_map(|block| block.split("```").next().unwrap().lines()) {
        match line.strip_prefix("$ ") {
            Some(command) => steps.push((command, Vec::new())),
            None => steps.last_mut().unwrap().1.push(line),
        }
    }
    steps
}

/// `...` stands for any lines or for the rest of one, and a table's row counts up to its measurements.
fn fits(printed: &[&str], shown: &[&str]) -> bool {
    let gist = |line: &str| {
        let words = if line.ends_with(" MB") { 2 } else { usize::MAX };
        line.split_whitespace().take(words).join(" ")
    };
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|at| fits(&printed[at..], rest)),
        ([line, rest @ ..], [first, others @ ..]) => {
            let has_start = (line.strip_suffix(" ...")).is_some_and(|it| first.starts_with(it));
            (has_start || gist(line) == gist(first)) && fits(others, rest)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// Plays the browser extension, against the listener that `command` starts.
fn import(command: Command) -> String {
    let mut listener = Listener::of(command);
    let sample = json!({"input": "3\n3\n1 2 3\n4\n8 2 7 1\n2\n1 9\n", "output": "2\n5\n8\n"});
    let url = "https://atcoder.jp/contests/example/tasks/example_b";
    let body = json!({"name": "B. Best Trade", "url": url, "timeLimit": 2000, "tests": [sample]});
    listener.post(FROM_EXTENSION, &body);
    listener.finish().1
}

#[test]
fn the_walkthrough_goes_as_it_is_written() {
    require!("g++", "python3", "perl");
    play("docs/walkthrough.md");
}

#[test]
fn a_round_needs_no_other_tool() {
    require!("gcc", "python3");
    for page in ["mistakes", "jury", "submitting"] {
        play(&format!("tests/sessions/{page}.md"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_test_runs_under_gdb() {
    require!("gcc", "gdb");
    play("tests/sessions/debugger.md");
}

fn play(page: &str) {
    let page = std::fs::read_to_string(repo(page)).unwrap();
    let (desk, mut folder, steps) = (Desk::new(), ".", steps(&page));
    assert!(!steps.is_empty());
    for (command, shown) in steps {
        let shell = |start: &str, more: &str| {
            let line = format!("exec 2>&1; PATH=${{0%/*}}:$PATH; {start} {command} {more}");
            let mut shell = desk.command("sh");
            shell
                .args(["-c", &line, GRIDJUDGE])
                .current_dir(desk.path(folder));
            shell
        };
        let run = |more| match Ran::of(shell("", more), "") {
            ran if ran.status == Some(0) => ran.stdout,
            ran => format!("{}[exit {}]", ran.stdout, ran.status.unwrap()),
        };
        let printed = match command.split(' ').collect_vec()[..] {
            ["cd", name] => {
                folder = name;
                continue;
            }
            // The files that the reader writes.
            ["cat", name] => {
                desk.write(&format!("{folder}/{name}"), shown.join("\n") + "\n");
                continue;
            }
            [_, "listen", ..] => import(shell("exec", "--port 0")),
            [.., "--watch"] => Watching::start(shell("exec", "")).next_run(),
            // A count in the place of the usual time, so that a slow machine finds the same.
            [_, "fuzz", ..] => run("--seed 1 --cases 500 --shrink-time 4m"),
            _ => run(""),
        };
        assert!(
            fits(&printed.lines().collect_vec(), &shown),
            "$ {command}\n{printed}"
        );
    }
}
