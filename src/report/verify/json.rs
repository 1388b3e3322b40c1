//! Results for programs. Fields are only ever added.

use gridjudge_judge::{Verdict, units};
use gridjudge_packages::verify::{SubmissionResult, TestRun, VerifyReport};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{findings, words};
use crate::report::json::{grades, merged};

fn submission(report: &VerifyReport, submission: &SubmissionResult) -> Value {
    // Null for a test that was not run.
    let code = |run: &Option<TestRun>| run.as_ref().map(|it| it.ruling.verdict.code());
    let fields = json!({
        "path": submission.path,
        "expected": submission.expected.label(),
        "verdict": submission.verdict.map(Verdict::code),
        "certain": submission.qualified().map(|it| it.is_certain),
        "met": submission.met(),
        "reason": findings::reason(report, submission),
        "time_ms": submission.slowest().map(|it| units::milliseconds(it.1.time)),
        "tests": submission.runs.iter().map(code).collect_vec(),
    });
    merged(fields, grades(submission.grades.as_ref()))
}

fn problem(report: &VerifyReport) -> Value {
    json!({
        "path": report.path,
        "holds": report.passes(),
        "error": findings::error(report),
        "summary": report.summary,
        "time_limit_ms": report.time_limit.map(units::milliseconds),
        "tests": report.tests,
        "findings": findings::findings(report),
        "warnings": report.warnings.iter().map(findings::warning).collect_vec(),
        "skipped": report.skipped.iter().map(findings::skipped).collect_vec(),
        "written": report.written,
        "submissions": report.submissions.iter().map(|it| submission(report, it)).collect_vec(),
    })
}

pub fn all(reports: &[VerifyReport]) -> Value {
    json!({
        "holds": reports.iter().all(VerifyReport::passes),
        "message": words::summary(reports),
        "problems": reports.iter().map(problem).collect_vec(),
    })
}
