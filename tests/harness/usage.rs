//! The command line itself.

use gridjudge_checker::PROBLEMS;

use crate::support::{Desk, Ran};

#[test]
fn a_bad_call_exits_with_3_and_never_2() {
    let desk = Desk::with(&[("a.py", "")]);
    for (call, cause) in [
        ("", "Usage"),
        ("check", "<PROBLEM>"),
        ("check tromino", "name the input"),
        ("judge --frobnicate", "unexpected argument"),
        (
            "judge tromino --time-limit soon",
            "such as 2, 1.5s or 500ms",
        ),
        ("judge trominoe", "did you mean tromino?"),
        ("judge tromino missing.py", "missing.py"),
        ("judge tromino a.py --checker a.py", "has its own checker"),
        (
            "judge tromino a.py --sanitize",
            "need a C, C++ or Rust source file; leave out --sanitize",
        ),
        ("fuzz a.py", "nothing to make inputs from"),
        ("gen a.py", "the problem comes first"),
        ("fuzz tromino --shard 3/2", "expected I/N"),
        (
            "fuzz tromino --max-size 11",
            "go from 0 to 10; --large allows up to 15",
        ),
        (
            "gen cf1551d2 --large --size 1000001",
            "go from 2 to 1000000",
        ),
        ("gen cf1551d2 --cases 11", "10 at most"),
        ("solve cf1551d2 --textbook", "no --textbook"),
        ("export . a.py --plain", "for a bundled solution"),
    ] {
        desk.run(call).exits(3).says(cause);
    }
}

#[test]
fn every_commands_help_has_an_example() {
    let desk = Desk::new();
    let help = desk.run("--help").exits(0).stdout;
    let listed = help.lines().filter(|line| line.starts_with("  "));
    let commands = Vec::from_iter(listed.filter_map(|line| line.split_whitespace().next()));
    assert_eq!(commands.len(), 18);
    for command in commands {
        let help = desk.run(&format!("{command} --help")).exits(0).stdout;
        assert!(
            help.split_once("Example")
                .unwrap()
                .1
                .contains(&format!("gridjudge {command}"))
        );
    }
}

#[test]
fn the_list_and_the_completions_name_every_problem() {
    let desk = Desk::new();
    for call in ["list", "list --json", "completions bash", "completions zsh"] {
        let text = desk.run(call).exits(0).stdout;
        assert!(
            PROBLEMS
                .iter()
                .all(|problem| text.contains(problem.info().id)),
            "{call}"
        );
    }
}

#[test]
fn gen_gives_a_valid_input_for_a_seed_and_a_size() {
    let desk = Desk::new();
    for id in PROBLEMS.iter().map(|problem| problem.info().id) {
        let input = |flags: &str| desk.run(&format!("gen {id} {flags}")).exits(0).stdout;
        assert_eq!(input("--seed 4"), input("--seed 4"));
        assert_ne!(input("--seed 4"), input("--seed 5"));
        desk.pipe(
            &format!("check {id} - --strict"),
            input("--seed 4 --size 6"),
        )
        .exits(0);
        desk.pipe(
            &format!("check {id} - --strict --large"),
            input("--seed 4 --large"),
        )
        .exits(0);
    }
    assert!(
        desk.run("gen 1551D2 --large --size 5000")
            .stdout
            .starts_with("1\n5000 5000 ")
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_no_panic() {
    let desk = Desk::new();
    let mut shell = desk.command("sh");
    shell.args([
        "-c",
        "\"$0\" solve tromino | head -c 2",
        crate::support::GRIDJUDGE,
    ]);
    let ran = Ran::of(shell, "10 1 1").exits(0);
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("0 ", ""));
}

#[test]
fn a_bare_judge_in_the_checkout_runs_the_bundled_solutions() {
    let mut command = Desk::new().gridjudge("judge");
    command.current_dir(crate::support::repo(""));
    crate::support::Ran::of(command, "")
        .exits(0)
        .says("passed by the bundled solutions");
}
