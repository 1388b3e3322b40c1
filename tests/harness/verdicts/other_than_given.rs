//! What is judged is what the user gave. Stale builds are tested in the runner.

use crate::support::{Desk, require};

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

#[test]
fn a_sources_name_claims_tests_as_a_person_would_read_it() {
    let desk = Desk::with(&[("d2.py", ""), ("2.py", "")]);
    for name in ["d.in1", "d2.in1", "e.in1", "1.in", "2.in"] {
        desk.write(name, "1\n");
        desk.write(&name.replace("in", "ans"), "1\n");
    }
    let desk = desk.script("d_fast", "cat").script("1", "cat");
    let last_line = |name| {
        desk.run(&format!("judge . ./{name}"))
            .exits(0)
            .last_line()
            .to_owned()
    };
    assert_eq!(
        last_line("d_fast"),
        "AC 2 of 2 tests passed; 3 other tests not used"
    );
    assert_eq!(last_line("1"), "AC 5 of 5 tests passed");
}

#[test]
fn a_source_that_is_edited_during_fuzzing_is_not_built_again() {
    require!("gcc");
    let echo = "#include <stdio.h>\nint main(void) { printf(\"%c\\n\", getchar()); }\n";
    let desk = Desk::with(&[("a.c", echo), ("input.spec", "n in 1..9")]);
    let edit = format!(
        "echo 'int main(void) {{ return 1; }}' > '{}'; cat",
        desk.path("a.c").display()
    );
    let ran = desk
        .script("slow", &edit)
        .run("fuzz . a.c --brute ./slow --cases 3")
        .exits(0);
    // On a busy machine the sanitized build may be done before the edit.
    assert!(
        ran.stdout.contains("a.c was edited during the run")
            || ran.stdout.contains("3 under the sanitizers"),
        "{ran:?}"
    );
}
