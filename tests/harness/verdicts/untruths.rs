//! All that is said is true, and said once.

use crate::support::Desk;

#[test]
fn check_passes_on_the_checkers_message_once() {
    for (said, status, line) in [
        ("ok 2 numbers", 0, "ok 2 numbers"),
        ("wrong answer 1st differs", 1, "wrong answer 1st differs"),
        (
            "wrong output format no number",
            2,
            "wrong output format no number",
        ),
        (
            "FAIL beats the jury",
            3,
            "FAIL the checker failed with status 3: beats the jury",
        ),
    ] {
        let desk = Desk::echoing().script("ck", &format!("echo '{said}' >&2; exit {status}"));
        let ran = desk
            .run("check . test/1.in test/1.out test/1.out --checker ./ck")
            .exits(status);
        assert_eq!(format!("{}{}", ran.stdout, ran.stderr), format!("{line}\n"));
    }
}

#[test]
fn an_answer_is_called_correct_only_once_it_was_accepted() {
    for (checker, heading) in [
        (r#"grep -q 7 "$2""#, "\na correct answer\n"),
        ("exit 1", "\nanswer, which the checker rejects too\n"),
    ] {
        Desk::echoing()
            .script("ck", checker)
            .run("judge . --checker ./ck -- echo 0")
            .exits(1)
            .says(heading);
    }
    let crashed = Desk::echoing()
        .run("judge . -- false")
        .exits(1)
        .says("\nanswer\n");
    assert!(!crashed.stdout.contains("correct"));
}

#[test]
fn printable_text_is_shown_as_written() {
    for word in ["नमस्ते", "e\u{301}te\u{301}", "甲\u{3000}乙", "ก็ได้"] {
        let desk = Desk::with(&[(&format!("{word}.in"), word), (&format!("{word}.out"), "x")]);
        let test = &desk.run("judge . --json -- cat").verdict("WA").json()["tests"][0];
        assert_eq!(test["name"], word);
        assert!(test["message"].as_str().unwrap().contains(word), "{test}");
    }
}
