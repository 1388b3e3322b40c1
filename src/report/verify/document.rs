//! The report of `verify`: for each problem, a grid of submissions by tests.

use std::slice;

use gridjudge_judge::{files, units};
use gridjudge_packages::verify::{SubmissionResult, TestRun, VerifyReport};
use itertools::Itertools;

use super::{findings, words};
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Block, Document, Label, Span, Table, TestMark, Tone};

/// The result over all problems. A terminal has had each as soon as it was done.
pub fn all(reports: &[VerifyReport]) -> Document {
    let summary = words::summary(reports);
    let sections = std::iter::once(Block::Legend).chain(reports.iter().flat_map(problem));
    Document {
        label: words::label(reports),
        title: summary.clone(),
        blocks: vec![Block::PageOnly(sections.collect())],
        summary: Some(summary),
    }
}

pub fn problem(report: &VerifyReport) -> Vec<Block> {
    let mut heading = vec![Span::Toned(
        Tone::Strong,
        files::brief_name_of(&report.path),
    )];
    if let Some(summary) = &report.summary {
        heading.push(Span::text(format!(" is {summary}")));
    } else if let Some(limit) = report.time_limit {
        let limit = units::seconds(limit);
        heading.push(Span::text(format!(" has a time limit of {limit}")));
    }
    let label = Span::Label(words::label(slice::from_ref(report)));
    let mut blocks = vec![
        Block::Heading(None, heading),
        Block::PageOnly(vec![Block::Line(vec![label])]),
    ];
    blocks.extend(grid(report));
    for (tag, text) in words::remarks(report) {
        blocks.push(Block::tagged(tag.tone, tag.text, &text));
    }
    blocks.push(Block::Gap);
    blocks
}

fn grid(report: &VerifyReport) -> Option<Block> {
    let tests = words::tests(report);
    let run = report
        .submissions
        .iter()
        .filter(|submission| submission.met().is_some())
        .collect_vec();
    if run.is_empty() {
        return (!report.tests.is_empty()).then(|| Block::text(tests));
    }
    let has_scores = run.iter().any(|submission| submission.grades.is_some());
    let mut columns = vec![
        ("submission", Left),
        ("expected", Left),
        ("got", Left),
        ("slowest", Right),
    ];
    if has_scores {
        columns.extend([("score", Right), ("by group", Left)]);
    }
    columns.push((&tests, Left));
    let rows = run.into_iter().map(|submission| {
        let slowest = submission
            .slowest()
            .zip(report.time_limit)
            .map(|((_, run), limit)| {
                Span::Share(words::time(run), run.time.div_duration_f64(limit))
            });
        let mut row = vec![
            Span::text(words::name(submission)),
            Span::text(submission.expected.label()),
            Span::Label(result(submission)),
            slowest.unwrap_or(Span::text("")),
        ];
        if has_scores {
            row.push(Span::Text(words::score(submission)));
            row.push(Span::Text(words::group_scores(submission)));
        }
        let runs = report.tests.iter().zip(&submission.runs);
        let marks = runs.map(|(test, run)| mark(test, run.as_ref()));
        row.push(Span::Marks(marks.collect()));
        row
    });
    Some(Block::Table(Table::new(&columns, rows.collect())))
}

/// The verdict, coloured by whether it is the expected one.
fn result(submission: &SubmissionResult) -> Label {
    Label {
        text: submission.qualified().map_or("", |it| it.code()),
        tone: match submission.met() {
            Some(true) => Tone::Good,
            _ => Tone::Bad,
        },
    }
}

fn mark(test: &str, run: Option<&TestRun>) -> TestMark {
    let result = match run {
        Some(run) => {
            let mut result = format!("{} in {}", run.ruling.verdict, words::time(run));
            if run.ruling.is_failure() {
                result += &format!(": {}", findings::message(&run.ruling));
            }
            result
        }
        None => "not run".to_owned(),
    };
    TestMark {
        verdict: run.map(|run| run.ruling.verdict),
        name: test.to_owned(),
        result,
    }
}
