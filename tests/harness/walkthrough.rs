//! Runs the commands of `docs/walkthrough.md`, and compares what they print with the page.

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

/// `...` stands for any lines, and a table's row counts up to its measurements.
fn fits(printed: &[&str], shown: &[&str]) -> bool {
    let gist = |line: &str| {
        let words = if line.ends_with(" MB") { 2 } else { usize::MAX };
        line.split_whitespace().take(words).join(" ")
    };
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|at| fits(&printed[at..], rest)),
        ([line, rest @ ..], [first, others @ ..]) => {
            gist(line) == gist(first) && fits(others, rest)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// Plays the browser extension, against the listener that `command` starts.
fn import(command: Command) -> String {
    let mut listener = Listener::of(command);
    let sample = json!({"input": "5\n3 1 4 1 5\n", "output": "4\n"});
    let url = "https://atcoder.jp/contests/example/tasks/example_b";
    let body = json!({"name": "B. Best Trade", "url": url, "timeLimit": 2000, "tests": [sample]});
    listener.post(FROM_EXTENSION, &body);
    listener.finish().1
}

#[test]
fn the_walkthrough_goes_as_it_is_written() {
    require!("g++", "python3", "perl");
    let page = std::fs::read_to_string(repo("docs/walkthrough.md")).unwrap();
    let (desk, mut folder) = (Desk::new(), ".");
    let steps = steps(&page);
    assert!(steps.len() > 10);
    for (command, shown) in steps {
        let shell = |more: &str| {
            let line = command.replacen("gridjudge ", "exec \"$0\" ", 1);
            let mut shell = desk.command("sh");
            shell.args(["-c", &format!("{line} {more} 2>&1"), GRIDJUDGE]);
            shell.current_dir(desk.path(folder));
            shell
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
            [_, "listen", ..] => import(shell("--port 0")),
            [.., "--watch"] => Watching::start(shell("")).next_run(),
            // A count in the place of the usual time, so that a slow machine finds the same.
            [_, "fuzz"] => {
                Ran::of(shell("--seed 1 --cases 500 --shrink-time 4m"), "")
                    .exits(1)
                    .stdout
            }
            _ => Ran::of(shell(""), "").exits(0).stdout,
        };
        assert!(
            fits(&printed.lines().collect_vec(), &shown),
            "$ {command}\n{printed}"
        );
    }
}
