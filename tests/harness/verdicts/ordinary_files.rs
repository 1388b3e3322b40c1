//! Files as people really have them.

use crate::support::Desk;

#[test]
fn a_file_that_looks_like_a_setting_and_is_not_used_is_mentioned() {
    for name in [
        "gridjudge.toml.txt",
        "gridjuge.toml",
        ".gridjudge.toml",
        "input.spec.txt",
        "a.spec",
        "checker.cpp",
        "interactor.py",
        "problem.yaml",
    ] {
        let desk = Desk::echoing();
        desk.write(name, "");
        desk.run("judge . -- cat")
            .exits(0)
            .says(&format!("{name} is not used"));
    }
}

#[test]
fn upper_case_names_are_tests_too() {
    let desk = Desk::with(&[("Tests/1.IN", "1\n"), ("Tests/1.OUT", "2\n")]);
    desk.run("judge . --json -- cat").verdict("WA");
}

#[test]
fn a_failing_tests_first_odd_byte_is_named() {
    for (input, place) in [
        (
            "1\n2\u{a0}3\n",
            "line 2, column 2 of the input has the byte 0xC2",
        ),
        ("1\r2\r", "line 1, column 2 of the input has the byte 0x0D"),
        ("1\0\n\0", "line 1, column 2 of the input has the byte 0x00"),
    ] {
        let desk = Desk::with(&[("1.in", input), ("1.out", "5\n")]);
        desk.run("judge . -- echo 0").exits(1).says(place);
        assert!(
            !desk
                .run("judge . -- echo 5")
                .exits(0)
                .stdout
                .contains("byte")
        );
    }
}

#[test]
fn tests_in_another_layout_are_counted_as_not_used() {
    for (name, left_out) in [
        ("hidden/2.in", "; 1 folder not used"),
        ("input/input00.txt", "; 1 folder not used"),
        ("tests/03.dat", "; 1 test file not used"),
        ("test/1.ans", "; 1 second answer not used"),
        ("notes/plan.txt", ""),
    ] {
        let desk = Desk::echoing();
        desk.write(name, "7\n");
        let ran = desk.run("judge . -- cat").exits(0);
        assert_eq!(ran.last_line(), format!("AC 1 of 1 test passed{left_out}"));
    }
}
