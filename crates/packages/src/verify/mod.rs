//! Checks a problem against what it says of itself: its inputs are valid, its validators and its
//! checker refuse what they should, and each jury solution gets its verdict.
//!
//! # Theory of operation
//!
//! All is compiled first. Where the time limit must be derived, the solutions that bound it run
//! next, and those runs count for their verdicts too. Each worker then takes one solution and goes
//! through the tests in order, so that it can stop when the rest can change nothing. Checks of the
//! data fill the time that a slow solution leaves on other cores.

mod answers;
mod data;
mod expected;
mod findings;
mod report;
mod runs;
mod test_set;
mod time_limit;

use anyhow::{Result, ensure};
use gridjudge_judge::{Pool, Problem, Unit};
use itertools::Itertools;

use data::DataCheck;
pub use findings::{BadOutput, Finding, Reason, Skipped, Unverified, Warning};
pub use report::{SubmissionResult, TestRun, VerifyReport};
use runs::{Phase, SolutionRuns};
use test_set::TestSet;
pub(crate) use time_limit::settle as settle_time_limit;

#[derive(Clone, Copy)]
pub struct VerifyRequest {
    /// Part I of N of the solutions, from 1. The first part checks the data too.
    pub shard: (u64, u64),
    pub writes_answers: bool,
}

enum Task<'a> {
    Judge(&'a SolutionRuns),
    DataCheck(DataCheck),
}

/// The caller names the report's `path`.
pub fn run(pool: &mut Pool, problem: &mut Problem, request: VerifyRequest) -> Result<VerifyReport> {
    problem.jury.ensure_complete()?;
    if cfg!(target_os = "linux") && problem.recognised.is_some() {
        gridjudge_runner::inspect::expect_many_builds();
    }
    let mut report = VerifyReport::default();
    if request.writes_answers {
        report.written = answers::write_missing(pool, problem)?;
    }
    let tests = TestSet::of(problem, &pool.monitor())?;
    ensure!(!tests.entries.is_empty(), "it has no tests");
    report.tests = tests.entries.iter().map(|test| test.name.clone()).collect();
    report.warnings = tests
        .left_out
        .iter()
        .cloned()
        .map(Warning::LeftOut)
        .collect();
    let unsupported = problem.unsupported.iter().unique().cloned();
    report.skipped = unsupported.map(Skipped::Part).collect();
    report
        .findings
        .extend(data::missing_answers(problem, &tests));
    let has_answers = report.findings.is_empty();

    let (part, parts) = request.shard;
    if parts > 1 {
        // Every shard must judge under the same limit.
        time_limit::settle(pool, problem)?;
    }
    let mut share = Vec::new();
    if has_answers {
        let from_own = problem.jury_solutions.iter().skip(part as usize - 1);
        share.extend(from_own.step_by(parts as usize).cloned());
    }
    // The grader runs last, so a failure to build it would waste all the runs.
    if let Some(grading) = problem.grading.as_ref().filter(|it| it.has_scores)
        && let Some(grader) = &grading.grader
        && grading.root.uses_grader()
    {
        grader.built(&pool.monitor())?;
    }
    let mut tools = problem.jury.tools();
    if part == 1 {
        tools.extend(problem.inputs.validators.iter().map(|it| &it.tool));
    }
    let solutions = runs::build_all(pool, problem, share, &tools)?;
    if has_answers {
        time_limit::derive(pool, problem, &tests, &solutions)?;
    }
    let mut checks = Vec::new();
    if part == 1 {
        checks = data::checks(problem, &tests, &pool.monitor(), &mut report)?;
    }

    let results = run_tasks(
        pool,
        problem,
        &tests,
        tasks(&solutions, checks, pool.jobs()),
    )?;
    for result in results {
        report.findings.extend(result.finding);
        report.warnings.extend(result.warnings);
    }
    for solution in &solutions {
        let result = expected::check(pool.one_worker(), problem, &tests, solution)?;
        report.submissions.push(result);
    }
    conclude(problem, &mut report);
    Ok(report)
}

/// The checks come before the turns in which a second worker joins in on a solution.
fn tasks(solutions: &[SolutionRuns], checks: Vec<DataCheck>, jobs: usize) -> Vec<Task<'_>> {
    let mut tasks = runs::turns(solutions, jobs)
        .into_iter()
        .map(Task::Judge)
        .collect_vec();
    let joining = tasks.split_off(solutions.len());
    tasks.extend(checks.into_iter().map(Task::DataCheck));
    tasks.extend(joining);
    tasks
}

fn run_tasks(
    pool: &mut Pool,
    problem: &Problem,
    tests: &TestSet,
    tasks: Vec<Task>,
) -> Result<Vec<data::CheckResult>> {
    let total = Some(tasks.len() as u64);
    let stage = pool.monitor().stage(&problem.name, total, Unit::Items);
    let results = pool.map(tasks.into_iter(), |worker, task| {
        let result = match task {
            Task::Judge(solution) => {
                solution.run(worker, problem, tests, Phase::Judging)?;
                None
            }
            Task::DataCheck(check) => Some(check.run(worker, problem, tests)?),
        };
        stage.advance(1);
        Ok(result)
    })?;
    Ok(results.into_iter().flatten().collect())
}

fn conclude(problem: &Problem, report: &mut VerifyReport) {
    report.summary = problem.summary();
    report.time_limit = Some(problem.limits.usual().time);
    let narrow_margin = time_limit::narrow_margin(problem, report);
    report.warnings.extend(narrow_margin);
    let too_high = report.submissions.iter().find_map(expected::score_too_high);
    report.findings.extend(too_high);
    let runs = || {
        report
            .submissions
            .iter()
            .flat_map(SubmissionResult::runs_made)
    };
    if runs().any(|(_, run)| run.is_unmeasured) {
        report.warnings.push(Warning::MemoryNotMeasured);
    }
    // A pass must mean that a submission was judged. Only a shard may have been dealt none.
    if report.passes() && runs().next().is_none() {
        if problem.jury_solutions.is_empty() {
            report.unverified = Some(Unverified::NoSubmissions);
        } else if !report.submissions.is_empty() {
            report.unverified = Some(Unverified::AllSkipped);
        }
    }
}
