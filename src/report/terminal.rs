//! Verdicts and failures for the terminal.

use std::fmt::Write;

use itertools::Itertools;

use super::evidence::{Evidence, Exhibit};
use super::excerpt;
use super::table::table;
use crate::console::{self, HEADING, WARNING, styled};
use crate::judging::suite::Suite;
use crate::judging::{CompileError, Ruling, Usage, Verdict};
use crate::{picture, units};

/// Rows of the board around a fault.
const CROP_ROWS: usize = 8;

pub fn evidence(evidence: &Evidence) -> String {
    let mut text = String::new();
    for (heading, exhibit) in &evidence.0 {
        let body = match exhibit {
            Exhibit::Text(text) => text.clone(),
            Exhibit::Board(figure) => {
                let width = console::width().unwrap_or(80) - 2;
                picture::terminal::draw(figure, CROP_ROWS, width)
            }
        };
        let _ = writeln!(text, "\n{}", styled(HEADING, heading));
        body.lines().for_each(|line| text += &format!("  {line}\n"));
    }
    text
}

pub fn warning(ruling: &Ruling) -> String {
    let label = if ruling.is_accepted() {
        "warning:"
    } else {
        "note:"
    };
    let line = |warning| format!("{} {warning}\n", styled(WARNING, label));
    ruling.warning.as_ref().map(line).unwrap_or_default()
}

pub fn compile_error(name: &str, error: &CompileError) -> String {
    let diagnostics = excerpt::head(&error.0, 40);
    format!(
        "{diagnostics}\n\n{} {name} does not compile\n",
        Verdict::CompileError.coloured()
    )
}

fn figures(name: &str, verdict: Verdict, usage: Usage) -> Vec<String> {
    vec![
        name.to_owned(),
        verdict.coloured(),
        units::time(usage.time),
        units::memory(usage.memory_kb),
    ]
}

/// A row for each test, then the failure that decided the verdict.
pub fn suite(suite: &Suite) -> String {
    let rows = suite.tests.iter().map(|test| {
        let mut row = figures(&test.name, test.ruling.verdict, test.usage);
        row.push(match &test.ruling.rejection {
            Some(rejection) => rejection.rule.statement().to_owned(),
            None => test
                .ruling
                .message
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned(),
        });
        row
    });
    let mut text = table(
        &["test", "verdict", "time", "memory", ""],
        "llrrl",
        rows.collect(),
    );
    text += &details(suite);
    text + &summary(std::slice::from_ref(suite))
}

/// A row for each problem.
pub fn suites(suites: &[Suite]) -> String {
    let rows = suites.iter().map(|suite| {
        let mut row = figures(&suite.problem, suite.verdict(), suite.peak());
        row.insert(2, format!("{}/{}", suite.passed(), suite.tests.len()));
        row
    });
    let text = table(
        &["problem", "verdict", "tests", "time", "memory"],
        "llrrr",
        rows.collect(),
    );
    text + &suites.iter().map(details).join("") + &summary(suites)
}

fn details(suite: &Suite) -> String {
    let mut text = String::new();
    if let Some(test) = suite.chief_failure() {
        let verdict = test.ruling.verdict.coloured();
        let _ = writeln!(
            text,
            "\n{verdict} on {}: {}",
            test.name, test.ruling.message
        );
        text += &warning(&test.ruling);
        text.extend(test.evidence.as_deref().map(evidence));
    }
    let mut accepted = suite.tests.iter().filter(|test| test.ruling.is_accepted());
    if let Some(test) = accepted.find(|test| test.ruling.warning.is_some()) {
        let _ = write!(text, "\n{}", warning(&test.ruling));
    }
    text
}

fn summary(suites: &[Suite]) -> String {
    let verdict = Verdict::overall(suites.iter().map(Suite::verdict));
    let passed: usize = suites.iter().map(Suite::passed).sum();
    let tests: usize = suites.iter().map(|suite| suite.tests.len()).sum();
    format!(
        "\n{} {passed} of {} passed\n",
        verdict.coloured(),
        units::counted(tests as u64, "test")
    )
}
