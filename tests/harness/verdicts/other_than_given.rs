//! What is judged is what the user gave. Stale builds are tested in the runner.

use crate::support::Desk;

#[test]
fn each_source_of_a_contest_gets_its_own_tests() {
    let tests = [
        ("a.in1", "1\n"),
        ("a.ans1", "1\n"),
        ("b1.in", "2\n"),
        ("b1.out", "22\n"),
        ("b.py", ""),
    ];
    let desk = Desk::with(&tests).script("a", "cat").script("sol", "cat");
    let own = desk.run("judge . ./a").exits(0).says("b1.in");
    assert_eq!(
        own.last_line(),
        "AC 1 of 1 test passed; 1 other test not used"
    );
    // A name that claims no test leaves none out.
    desk.run("judge . ./sol --json").verdict("WA");
}

#[test]
fn a_bare_judge_in_a_problems_folder_asks_for_the_solution() {
    let desk = Desk::with(&[("gridjudge.toml", "")]);
    desk.run("judge --json")
        .verdict("FAIL")
        .says("name your solution");
}

#[test]
fn the_files_that_a_solution_uses_are_no_test() {
    let desk = Desk::echoing();
    desk.write(
        "gridjudge.toml",
        "input_file = \"p.in\"\noutput_file = \"p.out\"\n",
    );
    desk.write("p.in", "1\n");
    desk.write("p.out", "stale\n");
    assert_eq!(
        desk.run("judge . -- cp p.in p.out").exits(0).last_line(),
        "AC 1 of 1 test passed"
    );
}
