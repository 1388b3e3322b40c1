//! A machine that fails us hides no verdict, and leaves nothing half done.

use crate::support::{Desk, GRIDJUDGE, Ran};

/// `gridjudge` after a shell's `ulimit`.
fn limited(desk: &Desk, limit: &str, arguments: &str) -> Ran {
    let mut shell = desk.command("sh");
    shell.args([
        "-c",
        &format!("ulimit {limit}; exec \"$0\" {arguments}"),
        GRIDJUDGE,
    ]);
    Ran::of(shell, "")
}

#[test]
fn a_report_that_cannot_be_written_hides_no_verdict() {
    let desk = Desk::echoing();
    desk.write("input.spec", "n in 1..9\n");
    desk.run("judge . --report /dev/full --json -- echo 0")
        .verdict("WA")
        .says("cannot write /dev/full");
    desk.run("fuzz . --brute /bin/cat --report /dev/full -- echo 0")
        .exits(1)
        .says("Replay:");
    desk.run("check . test/1.in input.spec test/1.out /dev/full")
        .exits(1)
        .says("wrong answer");
    // With no failure to tell of, the status tells that the page is missing.
    assert_eq!(
        desk.run("judge . --report /dev/full --json -- cat")
            .exits(3)
            .json()["verdict"],
        "AC"
    );
}

#[test]
fn a_file_size_limit_leaves_no_half_of_a_file() {
    let desk = Desk::new();
    limited(&desk, "-f 1", "play -o page.html")
        .exits(3)
        .says("cannot write page.html");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_failure_that_cannot_be_saved_is_still_shown() {
    let desk = Desk::with(&[
        ("input.spec", "n in 1..9\n"),
        ("gridjudge-failures", "a file in the way"),
    ]);
    desk.run("fuzz . --brute /bin/cat -- echo 0")
        .exits(1)
        .says("was not saved")
        .says("Replay: gridjudge fuzz");
}

#[test]
fn a_test_larger_than_our_memory_is_judged() {
    let lines = "12345 67890 é\n".repeat(5 << 20);
    let desk = Desk::with(&[("1.in", &lines), ("1.out", &lines)]);
    limited(&desk, "-v 160000", "judge . -j 1 --json -- echo 12345 0").verdict("WA");
}
