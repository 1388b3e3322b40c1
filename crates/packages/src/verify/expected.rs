//! Whether a solution's runs are what is expected of it.

use std::collections::BTreeMap;

use anyhow::Result;
use gridjudge_judge::expectation::{Expectation, VerdictRule};
use gridjudge_judge::{Grade, Grades, Problem, Ruling, Verdict, Worker, excerpt};
use gridjudge_spec::text::quote;
use itertools::Itertools;

use super::findings::{Finding, Reason};
use super::report::{SubmissionResult, TestRun};
use super::runs::{BuildResult, SolutionRuns};
use super::test_set::TestSet;

/// Scores are sums of fractions.
const SCORE_ERROR: f64 = 1e-6;

pub fn check(
    worker: &mut Worker,
    problem: &Problem,
    tests: &TestSet,
    solution: &SolutionRuns,
) -> Result<SubmissionResult> {
    let expected = &solution.declared.expected;
    let mut runs = solution.take_runs();
    let mut grades = None;
    let (verdict, reason) = match &solution.build {
        BuildResult::Skipped(reason) => (None, Some(reason.clone())),
        BuildResult::Failed(diagnostics) => {
            let is_expected = expected
                .one_of
                .iter()
                .flatten()
                .contains(&Verdict::CompileError);
            let error = diagnostics
                .lines()
                .find_or_last(|line| line.contains("rror"));
            let reason = Reason::DoesNotCompile(excerpt::one_line(error.unwrap_or_default()));
            (
                Some(Verdict::CompileError),
                (!is_expected).then_some(reason),
            )
        }
        BuildResult::Ready(_) => {
            if let Some(grading) = problem.grading.as_ref().filter(|it| it.has_scores) {
                grades = Some(grading.grade(worker, &|index| Some(&runs.get(&index)?.ruling))?);
            }
            let results = Results {
                tests,
                runs: &runs,
                grades: grades.as_ref(),
            };
            let (verdict, reason) = results.against(expected);
            (Some(verdict), reason)
        }
    };
    Ok(SubmissionResult {
        path: solution.declared.name.clone(),
        expected: expected.clone(),
        verdict,
        reason,
        runs: (0..tests.entries.len())
            .map(|it| runs.remove(&it))
            .collect(),
        grades,
    })
}

pub fn score_too_high(submission: &SubmissionResult) -> Option<Finding> {
    let grades = submission.grades.as_ref()?;
    let is_too_high = |it: &&Grade| it.most.is_some_and(|most| it.score > most + SCORE_ERROR);
    let grade = grades
        .groups
        .iter()
        .chain([&grades.whole])
        .find(is_too_high)?;
    Some(Finding::ScoreTooHigh {
        submission: submission.path.clone(),
        grade: grade.clone(),
    })
}

struct Results<'a> {
    tests: &'a TestSet,
    runs: &'a BTreeMap<usize, TestRun>,
    grades: Option<&'a Grades>,
}

impl Results<'_> {
    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.runs.values().map(|run| run.ruling.verdict)
    }

    /// The verdict to show, and why it is not the expected one if it is not.
    fn against(&self, expected: &Expectation) -> (Verdict, Option<Reason>) {
        let first_failure = Verdict::overall(self.verdicts());
        let whole = match self.grades {
            Some(grades) if first_failure != Verdict::Fault => grades.whole.verdict,
            _ => first_failure,
        };
        let Some(reason) = self.shortfall(expected, whole) else {
            let required = expected
                .rules
                .iter()
                .filter_map(|it| it.required.clone())
                .concat();
            let mut failures = self.verdicts().filter(|&it| it != Verdict::Accepted);
            let telling = failures.find(|it| required.contains(it));
            return (telling.unwrap_or(whole), None);
        };
        // A grader may accept what has failed a test.
        if whole == Verdict::Accepted && !expected.is_partial {
            return (first_failure, Some(reason));
        }
        (whole, Some(reason))
    }

    fn shortfall(&self, expected: &Expectation, whole: Verdict) -> Option<Reason> {
        if let Some(allowed) = &expected.one_of {
            return (!allowed.contains(&whole)).then(|| self.cause_of(whole));
        }
        if whole == Verdict::Fault {
            return Some(self.cause_of(whole));
        }
        if expected.also_met_by.contains(&whole) {
            return None;
        }
        let breach = expected.rules.iter().find_map(|rule| self.breach_of(rule));
        if breach.is_some() || !expected.is_partial {
            return breach;
        }
        let Some(Grades { whole: grade, .. }) = self.grades else {
            return Some(Reason::NoScores);
        };
        if grade
            .most
            .is_some_and(|most| grade.score >= most - SCORE_ERROR)
        {
            return Some(Reason::FullScore);
        }
        (whole != Verdict::Accepted && grade.score <= 0.0).then(|| self.cause_of(whole))
    }

    fn cause_of(&self, whole: Verdict) -> Reason {
        match self
            .runs
            .iter()
            .find(|(_, run)| run.ruling.verdict == whole)
        {
            Some((&test, _)) if whole != Verdict::Accepted => Reason::VerdictOn(test),
            _ => Reason::Accepted,
        }
    }

    fn breach_of(&self, rule: &VerdictRule) -> Option<Reason> {
        let covered: Vec<(usize, &Ruling)> = self
            .runs
            .iter()
            .filter(|&(&test, _)| rule.covers(&self.tests.entries[test].name))
            .map(|(&test, run)| (test, &run.ruling))
            .collect();
        let tests = rule.tests.as_ref().map(|it| excerpt::one_line(it.as_str()));
        if let Some((test, _)) = covered.iter().find(|(_, it)| !rule.permits(it.verdict)) {
            return Some(Reason::VerdictOn(*test));
        }
        if let Some(required) = &rule.required
            && !covered.iter().any(|(_, it)| required.contains(&it.verdict))
        {
            let verdicts = required.clone();
            return Some(Reason::NeverGets { tests, verdicts });
        }
        let mut said = covered
            .iter()
            .filter_map(|(_, it)| Some(&it.feedback.as_ref()?.said));
        if let Some(message) = &rule.message
            && !said.any(|text| text.contains(message))
        {
            let message = quote(message.as_bytes());
            return Some(Reason::CheckerNeverSays { tests, message });
        }
        let range @ (least, most) = rule.score?;
        let Some(grades) = self.grades else {
            return Some(Reason::NoScores);
        };
        let graded = match &rule.tests {
            Some(pattern) => grades
                .groups
                .iter()
                .filter(|it| pattern.matches(&it.name))
                .collect(),
            None => vec![&grades.whole],
        };
        let allowed = least - SCORE_ERROR..=most + SCORE_ERROR;
        let score = graded
            .iter()
            .map(|it| it.score)
            .find(|it| !allowed.contains(it))?;
        Some(Reason::ScoreOutside {
            tests,
            score,
            range,
        })
    }
}
