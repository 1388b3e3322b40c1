//! A time limit that follows from the times of the problem's own solutions.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::expectation::{JurySolution, VerdictRule};
use gridjudge_judge::store::Key;
use gridjudge_judge::{Derivation, Pool, Problem, Submission, TestEntry, Unit, files};
use itertools::Itertools;

use super::findings::Warning;
use super::report::VerifyReport;
use super::runs::{self, Phase, SolutionRuns};
use super::test_set::TestSet;

const WITHOUT_SOLUTIONS: Duration = Duration::from_secs(2);

fn counts(derivation: Derivation, declared: &JurySolution) -> bool {
    declared.expected.is_trusted()
        || derivation.counts_all
            && declared
                .expected
                .rules
                .iter()
                .any(VerdictRule::bounds_time_limit)
}

/// Where the limit is kept, for as long as the solutions and the tests stay as they are.
fn note_of(problem: &Problem, derivation: Derivation, tests: &[TestEntry]) -> Option<PathBuf> {
    let sources = problem
        .jury_solutions
        .iter()
        .filter(|it| counts(derivation, it))
        .flat_map(|declared| match &declared.source {
            Submission::File(path) => [files::entries_in(path), vec![path.clone()]].concat(),
            _ => Vec::new(),
        });
    let all = sources.chain(tests.iter().map(|test| test.path.clone()));
    let key = all.fold(
        Key::default().with(format!("{derivation:?}")),
        |key, path| key.with_state_of(&path),
    );
    Some(
        problem
            .cache
            .as_ref()?
            .join(key.name())
            .with_extension("ms"),
    )
}

/// Takes the limit from an earlier run, or else derives it.
pub fn settle(pool: &mut Pool, problem: &mut Problem) -> Result<()> {
    let Some(derivation) = problem.limits.derivation else {
        return Ok(());
    };
    let listed = problem.test_set.list(None, &pool.monitor())?.found;
    if let Some(note) = note_of(problem, derivation, &listed)
        && let Ok(milliseconds) = fs::read_to_string(note).unwrap_or_default().parse()
    {
        problem.limits.settle(Duration::from_millis(milliseconds));
        return Ok(());
    }
    let tests = TestSet::of(problem, &pool.monitor())?;
    // The user's flags are for the user's solution.
    let users = problem.toolchains.clone();
    problem.toolchains.solution = Default::default();
    let mut bounding = problem.jury_solutions.clone();
    bounding.retain(|it| counts(derivation, it));
    let solutions = runs::build_all(pool, problem, bounding, &problem.jury.tools());
    problem.toolchains = users;
    derive(pool, problem, &tests, &solutions?)
}

pub fn derive(
    pool: &mut Pool,
    problem: &mut Problem,
    tests: &TestSet,
    solutions: &[SolutionRuns],
) -> Result<()> {
    let Some(derivation) = problem.limits.derivation else {
        return Ok(());
    };
    let bounding = solutions
        .iter()
        .filter(|it| counts(derivation, &it.declared))
        .collect_vec();
    let turns = runs::turns(bounding.iter().copied(), pool.jobs());
    let total = Some(turns.len() as u64);
    let stage = pool
        .monitor()
        .stage("deriving the time limit", total, Unit::Items);
    pool.map(turns.into_iter(), |worker, solution| {
        solution.run(worker, problem, tests, Phase::Timing)?;
        stage.advance(1);
        Ok(())
    })?;
    let slowest = bounding
        .iter()
        .map(|solution| solution.take_runs())
        .filter(|runs| !runs.values().any(|run| run.was_stopped))
        .filter_map(|runs| runs.values().map(|run| run.time).max())
        .max();
    let Some(slowest) = slowest else {
        problem.limits.assume(WITHOUT_SOLUTIONS);
        return Ok(());
    };
    let limit = derivation.limit_for(slowest);
    if let Some(note) = note_of(problem, derivation, &tests.entries) {
        let _ = fs::write(note, limit.as_millis().to_string());
    }
    problem.limits.settle(limit);
    Ok(())
}

pub fn narrow_margin(problem: &Problem, report: &VerifyReport) -> Option<Warning> {
    let factor = problem.limits.margin;
    let (submission, _, run) = report.fastest_too_slow()?;
    let is_near = !run.was_stopped && run.time < problem.limits.usual().time.mul_f64(factor);
    (is_near && submission.met() == Some(true)).then(|| Warning::NarrowMargin {
        submission: submission.path.clone(),
        factor,
    })
}
