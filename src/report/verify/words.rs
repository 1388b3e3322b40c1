//! The sentences of the report.

use std::collections::BTreeMap;

use gridjudge_judge::units::{self, counted};
use gridjudge_packages::verify::{SubmissionResult, TestRun, VerifyReport};
use itertools::Itertools;

use super::findings;
use crate::report::document::{Label, Tone};

const SKIPPED: Label = tag("skipped:", Tone::Warning);
const WARNING: Label = tag("warning:", Tone::Warning);
const NOT_MET: Label = tag("not met:", Tone::Bad);

const fn tag(text: &'static str, tone: Tone) -> Label {
    Label { text, tone }
}

pub fn label(reports: &[VerifyReport]) -> Label {
    if reports.iter().any(VerifyReport::has_fault) {
        tag("FAIL", Tone::Warning)
    } else if reports.iter().all(VerifyReport::passes) {
        tag("OK", Tone::Good)
    } else {
        tag("NO", Tone::Bad)
    }
}

pub fn summary(reports: &[VerifyReport]) -> String {
    let submissions = || reports.iter().flat_map(|report| &report.submissions);
    let count = |met| submissions().filter(|it| it.met() == met).count() as u64;
    let mut parts = Vec::new();
    if reports.len() != 1 {
        let passing = reports.iter().filter(|it| it.passes()).count();
        let problems = counted(reports.len() as u64, "problem");
        parts.push(format!("{passing} of {problems} pass"));
    }
    let judged = counted(count(Some(true)) + count(Some(false)), "submission");
    parts.push(format!("{} of {judged} as expected", count(Some(true))));
    if let skipped @ 1.. = count(None) {
        parts.push(format!("{skipped} skipped"));
    }
    if let faults @ 1.. = reports.iter().map(|it| it.findings.len() as u64).sum() {
        parts.push(format!("{} in the data", counted(faults, "fault")));
    }
    if let unverified @ 1.. = reports.iter().filter(|it| it.unverified.is_some()).count() {
        parts.push(format!("{unverified} could not be verified"));
    }
    parts.join("; ")
}

/// Without the folder that all of a package's have.
pub fn name(submission: &SubmissionResult) -> &str {
    submission
        .path
        .strip_prefix("submissions/")
        .unwrap_or(&submission.path)
}

pub fn time(run: &TestRun) -> String {
    let over = if run.was_stopped { ">" } else { "" };
    format!("{over}{}", units::time(run.time))
}

pub fn score(submission: &SubmissionResult) -> String {
    submission
        .grades
        .as_ref()
        .map(|it| units::score(it.whole.score))
        .unwrap_or_default()
}

/// The score of each group that has tests, as in `0 10 30`.
pub fn group_scores(submission: &SubmissionResult) -> String {
    let groups = submission
        .grades
        .iter()
        .flat_map(|it| &it.groups)
        .filter(|it| it.has_tests && it.name != "sample");
    groups.map(|it| units::score(it.score)).join(" ")
}

/// The lines under the grid, each with its label.
pub fn remarks(report: &VerifyReport) -> Vec<(Label, String)> {
    let mut lines = Vec::new();
    for (label, run) in [
        ("slowest accepted:", report.slowest_accepted()),
        ("fastest too slow:", report.fastest_too_slow()),
    ] {
        if let (Some((submission, test, run)), Some(limit)) = (run, report.time_limit) {
            let share = run.time.as_secs_f64() / limit.as_secs_f64() * 100.0;
            let over = if run.was_stopped { "over " } else { "" };
            lines.push((
                tag(label, Tone::Faint),
                format!(
                    "{}, {over}{share:.0}% of the limit: {} on {}",
                    time(run),
                    name(submission),
                    report.tests[test]
                ),
            ));
        }
    }
    for path in &report.written {
        lines.push((tag("wrote", Tone::Faint), path.clone()));
    }
    let mut skipped_by_reason = BTreeMap::<String, Vec<&str>>::new();
    let mut not_met = Vec::new();
    for submission in &report.submissions {
        let Some(why) = findings::reason(report, submission) else {
            continue;
        };
        let name = name(submission);
        if submission.verdict.is_none() {
            skipped_by_reason.entry(why).or_default().push(name);
        } else {
            let expected = submission.expected.label();
            not_met.push(format!("{name} is meant to get {expected}, but {why}"));
        }
    }
    not_met.extend(findings::findings(report));
    for (why, names) in skipped_by_reason {
        lines.push((SKIPPED, format!("{}: {why}", names.join(", "))));
    }
    lines.extend(
        report
            .skipped
            .iter()
            .map(|it| (SKIPPED, findings::skipped(it))),
    );
    lines.extend(
        report
            .warnings
            .iter()
            .map(|it| (WARNING, findings::warning(it))),
    );
    lines.extend(not_met.into_iter().map(|what| (NOT_MET, what)));
    lines.extend(findings::error(report).map(|what| (tag("error:", Tone::Bad), what)));
    lines
}

pub fn tests(report: &VerifyReport) -> String {
    let validated = if report.is_validated {
        ", validated"
    } else {
        ""
    };
    format!("{}{validated}", counted(report.tests.len() as u64, "test"))
}
