//! Statements written for these tests, and the descriptions that they must give.

mod answers;
mod forms;
mod limits;
mod patterns;
mod rates;
mod tables;
mod warnings;

use gridjudge_spec::description::Spec;
use gridjudge_statements::{Extraction, SampleInput, describe};

/// A statement with its layout drawn. Rows are given with " / " between them.
fn drawn(constraints: &[&str], rows: &str, sample: &str) -> String {
    let bullets: String = constraints
        .iter()
        .map(|bullet| format!("- {bullet}\n"))
        .collect();
    let rows = rows.replace(" / ", "\n> ");
    format!(
        "## Constraints\n\n{bullets}\n## Input\n\n> {rows}\n\n## Output\n\n```input1\n{sample}\n```\n"
    )
}

/// A statement with its layout in prose.
fn told(story: &str, input: &str, sample: &str) -> String {
    format!("{story}\n\n## Input\n\n{input}\n\n## Output\n\n```input1\n{sample}\n```\n")
}

fn sample(input: &str) -> SampleInput {
    SampleInput {
        name: "1.in".to_owned(),
        input: input.to_owned(),
    }
}

fn warnings(reading: &Extraction) -> Vec<String> {
    reading.doubts.iter().map(ToString::to_string).collect()
}

fn read(statement: &str) -> Extraction {
    describe(Some(statement), &[]).unwrap()
}

/// Asserts that there is no warning, and that an input can be drawn from the result.
#[track_caller]
fn assert_sure(statement: &str, lines: &[&str]) {
    let reading = read(statement);
    assert_eq!(reading.text.lines().collect::<Vec<_>>(), lines);
    assert_eq!((reading.doubts.len(), reading.samples), (0, 1));
    Spec::parse(&reading.text)
        .and_then(|spec| spec.ensure_possible())
        .unwrap();
}
