//! The result of verifying one problem. All its texts are printable.

use std::time::Duration;

use gridjudge_judge::expectation::Expectation;
use gridjudge_judge::{Grades, QualifiedVerdict, Ruling, Verdict};

use super::findings::{Finding, Reason, Skipped, Unverified, Warning};

#[derive(Default)]
pub struct VerifyReport {
    pub path: String,
    pub summary: Option<String>,
    pub time_limit: Option<Duration>,
    pub tests: Vec<String>,
    pub is_validated: bool,
    pub submissions: Vec<SubmissionResult>,
    pub findings: Vec<Finding>,
    pub warnings: Vec<Warning>,
    pub skipped: Vec<Skipped>,
    /// The answers that were written.
    pub written: Vec<String>,
    pub unverified: Option<Unverified>,
}

/// One jury solution against what is expected of it.
pub struct SubmissionResult {
    pub path: String,
    pub expected: Expectation,
    /// `None` if it was skipped.
    pub verdict: Option<Verdict>,
    /// `None` if it got what is expected.
    pub reason: Option<Reason>,
    /// For each test. `None` where it was not run.
    pub runs: Vec<Option<TestRun>>,
    pub grades: Option<Grades>,
}

#[derive(Clone)]
pub struct TestRun {
    pub ruling: Ruling,
    pub time: Duration,
    /// Whether it was stopped, and so would have taken longer.
    pub was_stopped: bool,
    /// Whether it passed with no figure to check against the memory limit.
    pub is_unmeasured: bool,
}

impl SubmissionResult {
    /// `None` if it was skipped.
    pub fn met(&self) -> Option<bool> {
        self.verdict.map(|_| self.reason.is_none())
    }

    pub fn qualified(&self) -> Option<QualifiedVerdict> {
        let runs = self.runs_made().map(|(_, run)| run.ruling.qualified());
        Some(QualifiedVerdict {
            verdict: self.verdict?,
            ..QualifiedVerdict::overall(runs)
        })
    }

    /// Each with the index of its test.
    pub fn runs_made(&self) -> impl Iterator<Item = (usize, &TestRun)> {
        let numbered = self.runs.iter().enumerate();
        numbered.filter_map(|(index, run)| Some((index, run.as_ref()?)))
    }

    pub fn slowest(&self) -> Option<(usize, &TestRun)> {
        self.runs_made()
            .max_by_key(|(_, run)| (run.was_stopped, run.time))
    }
}

impl VerifyReport {
    pub fn of_error(error: anyhow::Error) -> VerifyReport {
        VerifyReport {
            unverified: Some(Unverified::Error(error)),
            ..VerifyReport::default()
        }
    }

    /// Whether our side or the jury's failed, which leaves the rest in doubt.
    pub fn has_fault(&self) -> bool {
        let is_fault =
            |it: &SubmissionResult| it.verdict == Some(Verdict::Fault) && it.reason.is_some();
        self.unverified.is_some() || self.submissions.iter().any(is_fault)
    }

    pub fn passes(&self) -> bool {
        !self.has_fault()
            && self.findings.is_empty()
            && self.submissions.iter().all(|it| it.met() != Some(false))
    }

    pub fn slowest_accepted(&self) -> Option<(&SubmissionResult, usize, &TestRun)> {
        self.slowest_runs()
            .filter(|(it, ..)| it.expected.is_trusted() && it.met() == Some(true))
            .max_by_key(|(.., run)| run.time)
    }

    /// Of the solutions that are meant to pass the problem's time limit, the one whose slowest run
    /// is the quickest.
    pub fn fastest_too_slow(&self) -> Option<(&SubmissionResult, usize, &TestRun)> {
        self.slowest_runs()
            .filter(|(it, ..)| it.expected.must_time_out())
            .filter(|(it, ..)| it.verdict != Some(Verdict::MemoryLimit))
            .min_by_key(|(.., run)| (run.was_stopped, run.time))
    }

    fn slowest_runs(&self) -> impl Iterator<Item = (&SubmissionResult, usize, &TestRun)> {
        self.submissions.iter().filter_map(|submission| {
            let (test, run) = submission.slowest()?;
            Some((submission, test, run))
        })
    }
}
