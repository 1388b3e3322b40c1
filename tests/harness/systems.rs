//! The verdicts that must be the same on every system. On Linux they are asked of the back end
//! that macOS has, since all the other tests use Linux's own.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gridjudge_runner::words;
use serde_json::Value;

use crate::support::{Desk, Ran, repo, require};

const CONDUCT: &str = "tests/programs/conduct.c";

/// A problem with a test for each of these inputs, to which the answer is "ok".
fn problem(inputs: &[&str]) -> Desk {
    let desk = Desk::named("a desk");
    desk.write("a.c", std::fs::read(repo(CONDUCT)).unwrap());
    for (index, input) in inputs.iter().enumerate() {
        desk.write(&format!("test/{index}.in"), format!("{input}\n"));
        desk.write(&format!("test/{index}.out"), "ok\n");
    }
    desk
}

fn gridjudge(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.gridjudge(arguments);
    if cfg!(target_os = "linux") {
        command.env("GRIDJUDGE_BACKEND", "posix");
    }
    command.envs(["LOCK", "LOCKED"].map(|name| (name, desk.path(name))));
    command
}

/// Each case is an input, its verdict and a part of the message. Returns the tests' JSON.
#[track_caller]
fn assert_verdicts(flags: &str, cases: &[(&str, &str, &str)]) -> Vec<Value> {
    let desk = problem(&Vec::from_iter(cases.iter().map(|case| case.0)));
    let ran = Ran::of(gridjudge(&desk, &format!("judge . a.c --json {flags}")), "");
    let tests = ran.json()["tests"].as_array().cloned().unwrap_or_default();
    assert_eq!(tests.len(), cases.len(), "{ran:?}");
    for (test, (input, verdict, part)) in tests.iter().zip(cases) {
        let message = test["message"].as_str().unwrap_or_default();
        assert!(
            test["verdict"] == *verdict && message.contains(part),
            "{input}: {test}"
        );
    }
    tests
}

#[test]
fn memory_is_measured_and_limited() {
    require!("gcc");
    let tests = assert_verdicts(
        "--time-limit 20 --memory-limit 256",
        &[
            ("touch 100", "AC", ""),
            ("reserve 400", "AC", ""),
            ("recurse 100", "AC", ""),
            ("touch 400", "MLE", "256.0 MB"),
            ("touch-in-children 3", "MLE", "256.0 MB"),
        ],
    );
    let megabytes = tests[0]["memory_kb"].as_u64().unwrap() >> 10;
    assert!((100..130).contains(&megabytes), "{megabytes}");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    require!("gcc");
    let verdict = if cfg!(target_os = "macos") {
        "FAIL"
    } else {
        "AC"
    };
    assert_verdicts(
        "--time-limit 20 --memory-limit 512",
        &[("recurse 300", verdict, "")],
    );
}

#[test]
fn only_cpu_time_is_charged_and_idling_has_its_end() {
    require!("gcc");
    assert_verdicts(
        "--time-limit 0.4 --output-limit 1",
        &[
            ("doze 450", "AC", ""),
            ("spin 0", "TLE", "ran past"),
            ("spin-in-child 0", "TLE", "ran past"),
            ("hang 0", "TLE", "slept"),
            ("flood 0", "OLE", "1.0 MB"),
        ],
    );
}

#[test]
fn a_crash_is_named_and_a_status_is_no_crash() {
    require!("gcc");
    let [null, divide, status] = if cfg!(windows) {
        [
            "STATUS_ACCESS_VIOLATION (exception 0xC0000005)",
            "STATUS_INTEGER_DIVIDE_BY_ZERO",
            "status -1",
        ]
    } else {
        ["SIGSEGV (signal 11)", "SIGFPE", "status 255"]
    };
    assert_verdicts(
        "--time-limit 20",
        &[
            ("exit -1", "RE", status),
            ("exit 3", "RE", "status 3"),
            ("null 0", "RE", null),
            // Wine ends a real overflow with status 0.
            #[cfg(windows)]
            ("exit -1073741571", "RE", "STATUS_STACK_OVERFLOW"),
            ("assert 0", "RE", "SIGABRT"),
            // Arm divides by zero without a fault.
            if cfg!(target_arch = "aarch64") {
                ("divide 7", "AC", "")
            } else {
                ("divide 7", "RE", divide)
            },
        ],
    );
}

#[test]
fn an_interaction_is_relayed_and_a_deadlock_is_the_solutions() {
    require!("gcc");
    assert_verdicts(
        "--interactor a.c --time-limit 0.4",
        &[("doze 0", "AC", ""), ("unflushed 0", "TLE", "slept")],
    );
}

#[test]
fn the_systems_own_line_ends_get_no_warning() {
    require!("gcc");
    let desk = problem(&[]);
    desk.write("1.in", "1\n1 2 1\n");
    let text = "#include <stdio.h>\nint main(void) { puts(\"YES\\naa\"); return 0; }";
    desk.write("b.c", text);
    let ran = Ran::of(gridjudge(&desk, "judge cf1551d2 b.c --test 1.in"), "").exits(0);
    assert!(!format!("{ran:?}").contains("strict judge"), "{ran:?}");
}

fn is_locked(desk: &Desk) -> bool {
    File::open(desk.path("LOCK")).unwrap().try_lock().is_err()
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn no_child_outlives_its_run_or_a_harness_that_is_killed() {
    require!("gcc");
    let arguments = "judge . a.c --time-limit 200";
    let desk = problem(&["leave-child 0"]);
    Ran::of(gridjudge(&desk, arguments), "").exits(0);
    assert!(!is_locked(&desk));

    let desk = problem(&["leave-child-and-hang 0"]);
    let mut command = gridjudge(&desk, arguments);
    let mut harness = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| desk.path("LOCKED").exists());
    assert!(is_locked(&desk));
    harness.kill().and_then(|()| harness.wait()).unwrap();
    wait_until(|| !is_locked(&desk));
}

#[test]
fn a_compiler_is_named_by_its_path_in_the_systems_spelling() {
    let Some(gcc) = crate::support::installed("gcc") else {
        return;
    };
    let desk = problem(&["recurse 100"]);
    let compiler = format!("{} -std=gnu11", words::quote(gcc.to_str().unwrap()));
    let mut command = gridjudge(&desk, "judge . a.c --time-limit 20 --compiler");
    command.arg(compiler);
    if cfg!(windows) {
        command.env("PATH", "");
    }
    Ran::of(command, "").exits(0);
}

#[test]
fn a_path_beyond_the_code_page_is_no_compilation_error() {
    require!("gcc");
    let desk = problem(&["doze 0"]);
    desk.write(
        "棋盘 ż/b.c",
        "int puts(const char *);\nint main(void) { return puts(\"ok\") < 0; }",
    );
    desk.write("棋盘 ż/c.c", "#include \"b.c\"");
    desk.write("棋盘 ż/d.c", "\n#include \"absent.h\"");
    let judge = |name| {
        Ran::of(
            gridjudge(&desk, &format!("judge . '棋盘 ż/{name}' --json")),
            "",
        )
    };
    judge("b.c").verdict("AC");
    judge("d.c").verdict("CE").says("d.c:2");
    let with_header = judge("c.c");
    // The newest MinGW takes its arguments in UTF-8.
    if cfg!(windows) && with_header.status != Some(0) {
        with_header.verdict("FAIL").says("code page");
    } else {
        with_header.verdict("AC");
    }
}

#[test]
fn what_the_back_end_lacks_is_said_once_and_the_replay_line_works() {
    require!("gcc");
    let desk = problem(&[]);
    desk.write(
        "my tries/no.c",
        "#include <stdio.h>\nint main(void) { puts(\"NO\"); return 0; }",
    );
    let mut fuzz = gridjudge(&desk, "fuzz cf1551d2 --time-limit 20");
    fuzz.arg(std::path::Path::new("my tries").join("no.c"));
    let found = Ran::of(fuzz, "").exits(1);

    let line = found
        .last_line()
        .strip_prefix("Replay: gridjudge ")
        .unwrap();
    let mut replay = gridjudge(&desk, "");
    replay.args(words::split(line).unwrap());
    Ran::of(replay, "").exits(1).says("0 of 1 test passed");
}

#[test]
fn a_limit_that_was_not_checked_is_part_of_the_verdict() {
    require!("gcc");
    let desk = problem(&["touch 1"]);
    let portable = |arguments| {
        let mut command = desk.gridjudge(arguments);
        command.env("GRIDJUDGE_BACKEND", "portable");
        Ran::of(command, "").exits(0)
    };
    let judged = portable("judge . a.c --time-limit 20");
    assert_eq!(
        judged.last_line(),
        "AC 1 of 1 test passed; memory was not measured on 1 test"
    );
    desk.write("submissions/accepted/a.c", desk.read("a.c"));
    portable("verify --time-limit 20").says("memory was not measured");
    desk.write("input.spec", "n in 1..1\n");
    desk.write("b.c", "int main(void) { return 0; }");
    portable("fuzz . b.c --time-limit 20 --cases 1").says("does not check the memory limit");
}
