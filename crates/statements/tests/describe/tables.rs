//! The cases of `understood.table` and `restrictions.table`, whose heads explain them.

use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, Spec};
use itertools::Itertools;

use super::{assert_sure, drawn, read, told};

/// The lines of a case that begin with `key`.
fn field<'a>(case: &'a str, key: &str) -> Vec<&'a str> {
    let lines = case.lines();
    lines.filter_map(|line| line.strip_prefix(key)).collect()
}

fn statement(case: &str) -> String {
    let sample = field(case, "sample: ").concat().replace(" / ", "\n");
    match field(case, "> ")[..] {
        [] => {
            let input = field(case, "input: ").join("\n\n");
            told(&field(case, "story: ").concat(), &input, &sample)
        }
        ref formats => {
            let rows = formats.join("\n\nOr in this format:\n\n> ");
            drawn(&field(case, "- "), &rows, &sample)
        }
    }
}

#[test]
fn each_statement_gives_its_description() {
    for case in include_str!("understood.table").split("\n## ").skip(1) {
        assert_sure(&statement(case), &field(case, "| "));
    }
}

#[test]
fn no_restriction_is_lost_silently() {
    let mut wrong = Vec::new();
    for case in include_str!("restrictions.table").split("\n## ").skip(1) {
        for line in case.lines().filter(|line| line.contains(" ## ")) {
            let (expected, breach, words) = line.split(" ## ").collect_tuple().unwrap();
            let reading = read(&statement(&case.replace("WORDS", words)));
            let spec = Spec::parse(&reading.text).unwrap();
            let breach = breach.trim().replace(" / ", "\n");
            let outcome = match spec.read(breach.as_bytes(), Strictness::Lenient, Keep::Nothing) {
                _ if !reading.doubts.is_empty() => "warned",
                Ok(_) => "passed",
                Err(_) => spec.ensure_possible().map_or("impossible", |()| "refused"),
            };
            if outcome != expected.trim() {
                wrong.push(format!("{outcome}: {words}\n{}", reading.text));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
