//! The solution is never blamed for a failure of ours.

use crate::support::Desk;

#[test]
fn a_checker_that_cannot_run_is_our_fault() {
    for checker in [
        "./helper \"$@\"",
        "set -u; echo $unset_name",
        "if then fi",
        "diff --no-such-option \"$2\" \"$3\"",
        "echo 'usage: ck input output' >&2; exit 1",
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
    assert_eq!(judged.last_line(), "AC? 1 of 2 tests passed; 1 not checked");
    let fuzzed = desk
        .run("fuzz . --brute /bin/cat --cases 9 -- cat")
        .exits(0);
    fuzzed.says("no longer a valid input");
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

#[test]
fn an_input_that_may_not_be_valid_blames_no_solution() {
    let picky = "read a b; [ -n \"$b\" ] && echo $((a + b))";
    let desk = Desk::new().script("sum", picky).script("slow", picky);
    let desk = desk
        .script("mute", "")
        .script("half", "echo $1")
        .script("pair", "echo $1 2");
    let fuzz = |generator| {
        desk.run(&format!(
            "fuzz . ./sum --brute ./slow --gen ./{generator} --cases 9"
        ))
    };
    fuzz("mute").exits(3).says("printed nothing");
    fuzz("half").exits(3).says("the input may not be valid");
    assert!(!desk.path("gridjudge-failures").exists());
    // Saved for another problem in this folder.
    desk.write("gridjudge-failures/1.in", "45\n");
    desk.write("gridjudge-failures/1.out", "45\n");
    fuzz("pair")
        .exits(0)
        .says("gridjudge-failures/1 was not checked");
}
