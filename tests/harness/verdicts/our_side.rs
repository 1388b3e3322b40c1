//! The solution is never blamed for a failure of ours.

use crate::support::Desk;

#[test]
fn a_checker_that_cannot_run_is_our_fault() {
    for checker in [
        "./helper \"$@\"",
        "set -u; echo $unset_name",
        "if then fi",
        "exec python3 -m no_such_module",
    ] {
        let desk = Desk::echoing().script("ck", checker);
        desk.run("judge . --checker ./ck --json -- cat")
            .verdict("FAIL");
    }
}

#[test]
fn a_saved_failure_with_no_answer_blocks_no_later_run() {
    let desk = Desk::echoing();
    desk.write("input.spec", "n in 1..9\n");
    desk.write("gridjudge-failures/1.in", "3\n");
    desk.write("gridjudge-failures/2.in", "no longer valid\n");
    let judged = desk.run("judge . -- cat").exits(0);
    assert_eq!(judged.last_line(), "AC? 1 of 3 tests passed; 2 not checked");
    let fuzzed = desk
        .run("fuzz . --brute /bin/cat --cases 9 -- cat")
        .exits(0);
    assert!(fuzzed.last_line().contains("1 output that nothing checked"));
    // Without an answer, a crash on it still counts.
    desk.run("judge . --json -- sh -c 'read n; echo $n; [ $n != 3 ]'")
        .verdict("RE");
}

#[test]
fn a_description_that_chance_rarely_meets_still_validates_tests() {
    let desk = Desk::echoing();
    desk.write(
        "input.spec",
        "n in 1..1e9\nrequire n * 1000003 == 7000021\n",
    );
    desk.run("judge . --json -- cat").verdict("AC");
}
