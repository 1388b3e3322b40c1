//! Results for programs. Fields are only ever added.

use gridjudge_judge::{Verdict, units};
use gridjudge_packages::verify::{SubmissionResult, TestRun, VerifyReport};
use serde::Serialize;

use super::{findings, words};
use crate::report::json::{GradesJson, grades};

#[derive(Serialize)]
pub struct AllJson<'a> {
    holds: bool,
    message: String,
    problems: Vec<ProblemJson<'a>>,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    path: &'a str,
    holds: bool,
    error: Option<String>,
    summary: Option<&'a str>,
    time_limit_ms: Option<f64>,
    tests: &'a [String],
    findings: Vec<String>,
    warnings: Vec<String>,
    skipped: Vec<String>,
    written: &'a [String],
    submissions: Vec<SubmissionJson<'a>>,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    path: &'a str,
    expected: String,
    verdict: Option<&'static str>,
    certain: Option<bool>,
    met: Option<bool>,
    reason: Option<String>,
    time_ms: Option<f64>,
    /// For each of the problem's tests; null where it was not run.
    tests: Vec<Option<&'static str>>,
    #[serde(flatten)]
    grades: Option<GradesJson<'a>>,
}

fn submission<'a>(report: &VerifyReport, submission: &'a SubmissionResult) -> SubmissionJson<'a> {
    let code = |run: &Option<TestRun>| run.as_ref().map(|it| it.ruling.verdict().code());
    SubmissionJson {
        path: &submission.path,
        expected: submission.expected.label(),
        verdict: submission.verdict.map(Verdict::code),
        certain: submission.qualified().map(|it| it.is_certain),
        met: submission.met(),
        reason: findings::reason(report, submission),
        time_ms: submission
            .slowest()
            .map(|it| units::milliseconds(it.1.time)),
        tests: submission.runs.iter().map(code).collect(),
        grades: submission.grades.as_ref().map(grades),
    }
}

fn problem(report: &VerifyReport) -> ProblemJson<'_> {
    ProblemJson {
        path: &report.path,
        holds: report.passes(),
        error: findings::error(report),
        summary: report.summary.as_deref(),
        time_limit_ms: report.time_limit.map(units::milliseconds),
        tests: &report.tests,
        findings: findings::findings(report),
        warnings: report.warnings.iter().map(findings::warning).collect(),
        skipped: report.skipped.iter().map(findings::skipped).collect(),
        written: &report.written,
        submissions: report
            .submissions
            .iter()
            .map(|it| submission(report, it))
            .collect(),
    }
}

pub fn all(reports: &[VerifyReport]) -> AllJson<'_> {
    AllJson {
        holds: reports.iter().all(VerifyReport::passes),
        message: words::summary(reports),
        problems: reports.iter().map(problem).collect(),
    }
}
