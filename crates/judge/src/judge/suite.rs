//! A solution on all of a problem's tests.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::causes::{FailedRun, SecondBuild};
use super::evidence::{Evidence, SHOWN_LINES};
use super::odd_bytes;
use super::solution::{Build, CompileError, Solution, Submission};
use super::test_loop::{Next, StopPolicy, TestLoop};
use crate::certainty::QualifiedVerdict;
use crate::jury::{Attempt, Usage};
use crate::monitor::{Stage, Unit};
use crate::pool::{Pool, Worker};
use crate::problem::Problem;
use crate::ruling::Ruling;
use crate::scoring::Grades;
use crate::test::Test;
use crate::test_set::TestEntry;
use crate::{Hint, excerpt, files, tool};

/// How many failures of a run are kept in detail.
const DETAILED_FAILURES: usize = 20;

pub struct JudgeRequest<'a> {
    pub submission: &'a Submission,
    pub build: Build,
    /// With none, the saved failures and the problem's own tests are run.
    pub named: &'a [TestEntry],
    /// Keeps what went in and came out of every test.
    pub show: bool,
}

pub struct TestResult {
    pub name: String,
    pub ruling: Ruling,
    pub usage: Usage,
    /// The end of the run's standard error.
    pub stderr: String,
    /// For the first failures. Outputs may be huge, so this is all that is kept of them.
    pub evidence: Option<Evidence>,
    /// Only on request.
    pub shown: Option<Evidence>,
}

pub struct Suite {
    pub problem: String,
    pub solution: String,
    pub tests: Vec<TestResult>,
    /// What looked like a test and was not run, in words.
    pub left_out: Vec<String>,
    /// Those that point at bugs, whatever the verdict.
    pub compiler_warnings: Vec<String>,
    /// For a problem with scores, if all its tests were run.
    pub grades: Option<Grades>,
}

pub fn run(
    pool: &mut Pool,
    problem: &Problem,
    request: &JudgeRequest,
) -> Result<Result<Suite, CompileError>> {
    let (monitor, submission) = (pool.monitor(), request.submission);
    problem.mention_unused_toolchain(std::slice::from_ref(submission), &monitor);
    // It is built even if it cannot be judged, as a compile error is worth knowing.
    tool::build_during(&problem.jury.tools(), &monitor, || {
        match Solution::build(problem, submission, request.build, &monitor)? {
            Ok(solution) => Suite::run(pool, problem, &solution, request).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    })
}

/// The policy that runs every test.
struct RunAll<'a> {
    problem: &'a Problem,
    entries: &'a [TestEntry],
    request: &'a JudgeRequest<'a>,
    stage: Stage,
    results: Mutex<SuiteResults>,
}

#[derive(Default)]
struct SuiteResults {
    tests: BTreeMap<usize, TestResult>,
    /// The first that is certain, or else the first.
    first_failure: Option<(usize, Test, Attempt)>,
}

impl RunAll<'_> {
    fn results(&self) -> MutexGuard<'_, SuiteResults> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Only earlier tests count, so that the first failures are the detailed ones.
    fn has_room_for_detail(&self, index: usize) -> bool {
        let results = self.results();
        let earlier = results.tests.range(..index);
        let mut detailed = earlier.filter(|(_, test)| test.evidence.is_some());
        detailed.nth(DETAILED_FAILURES - 1).is_none()
    }
}

impl StopPolicy for RunAll<'_> {
    fn record(
        &self,
        worker: &mut Worker,
        index: usize,
        attempt: Attempt,
        test: Option<Test>,
    ) -> Next {
        let entry = &self.entries[index];
        let mut result = TestResult {
            name: entry.name.clone(),
            ruling: attempt.ruling.clone(),
            usage: attempt.trace.usage,
            stderr: excerpt::tail(attempt.stderr(), SHOWN_LINES),
            evidence: None,
            shown: None,
        };
        if let Some(test) = test {
            if self.request.show {
                result.shown = Some(Evidence::of_run(self.problem, &test, &attempt));
            }
            if attempt.ruling.is_failure() && self.has_room_for_detail(index) {
                let path = Some(entry.path.as_path());
                result.evidence = Some(Evidence::gather(
                    self.problem,
                    worker,
                    &test,
                    path,
                    &attempt,
                ));
                result.ruling = result.ruling.remarking(odd_bytes(&test));
                let mut results = self.results();
                let first = &mut results.first_failure;
                let rank =
                    |index, attempt: &Attempt| (!attempt.ruling.qualified().is_certain, index);
                if (first.as_ref()).is_none_or(|it| rank(index, &attempt) < rank(it.0, &it.2)) {
                    *first = Some((index, test, attempt));
                }
            }
        }
        self.results().tests.insert(index, result);
        self.stage.advance(1);
        Next::Continue
    }
}

impl Suite {
    fn run(
        pool: &mut Pool,
        problem: &Problem,
        solution: &Solution,
        request: &JudgeRequest,
    ) -> Result<Suite> {
        problem.jury.ensure_complete()?;
        let (mut entries, mut saved, mut left_out) = (request.named.to_vec(), 0, Vec::new());
        if entries.is_empty() {
            let mut listing =
                (problem.test_set).list(request.submission.path(), &pool.monitor())?;
            listing.drop_invalid_failures(pool.one_worker(), &problem.inputs);
            (saved, left_out) = (listing.saved.len(), listing.left_out.clone());
            entries = listing.all().collect();
        }
        if entries.is_empty() {
            let folder = files::folder_name_of(problem.name.as_ref());
            return Err(Hint::AddTest.error(format!("there are no tests in {folder}")));
        }
        // The run can do without the saved failures, unless they are all that it has.
        let optional = if saved < entries.len() { saved } else { 0 };
        let entries = &entries;
        let total = Some(entries.len() as u64);
        let policy = RunAll {
            problem,
            entries,
            request,
            stage: pool.monitor().stage(&problem.name, total, Unit::Items),
            results: Mutex::default(),
        };
        let test_loop = TestLoop {
            problem,
            solution,
            tests: entries,
            optional,
            inputs: &problem.inputs,
            limits: None,
            next: &AtomicUsize::new(0),
        };
        pool.map(0..pool.jobs(), |worker, _| test_loop.run(worker, &policy))?;
        let results = std::mem::take(&mut *policy.results());
        drop(policy);
        let mut tests = Vec::from_iter(results.tests.into_values());
        // Causes take more runs, so they are sought only for the failure that gives the verdict.
        if let Some((index, test, attempt)) = results.first_failure
            && let TestResult {
                ruling,
                evidence: Some(evidence),
                ..
            } = &mut tests[index]
        {
            let worker = pool.one_worker();
            *ruling = FailedRun::new(problem, solution, &test, &attempt)
                .diagnose(worker, SecondBuild::Allowed, evidence)
                .remarking(odd_bytes(&test));
        }
        let grading = problem
            .grading
            .as_ref()
            .filter(|it| it.has_scores && request.named.is_empty());
        let grades = grading.map(|it| {
            it.grade(pool.one_worker(), &|index| {
                Some(&tests.get(optional + index)?.ruling)
            })
        });
        Ok(Suite {
            grades: grades.transpose()?,
            problem: problem.name.clone(),
            solution: solution.submission.name(),
            tests,
            left_out,
            compiler_warnings: solution.compiler_warnings(),
        })
    }

    pub fn verdict(&self) -> QualifiedVerdict {
        QualifiedVerdict::overall(self.tests.iter().map(|test| test.ruling.qualified()))
    }

    /// Whether no test failed, and yet none passed.
    pub fn checked_nothing(&self) -> bool {
        self.unchecked() == self.tests.len()
    }

    /// The test that gave the suite its verdict, unless none failed.
    pub fn chief_failure(&self) -> Option<&TestResult> {
        let verdict = self.verdict();
        self.tests
            .iter()
            .find(|test| test.ruling.is_failure() && test.ruling.qualified() == verdict)
    }

    pub fn passed(&self) -> usize {
        self.count(|test| test.ruling.is_accepted())
    }

    pub fn unchecked(&self) -> usize {
        self.count(|test| test.ruling.is_unchecked())
    }

    fn count(&self, holds: fn(&&TestResult) -> bool) -> usize {
        self.tests.iter().filter(holds).count()
    }

    /// How many passed with no figure to check against the memory limit.
    pub fn unmeasured(&self) -> usize {
        self.count(|test| test.ruling.is_accepted() && test.usage.memory_kb.is_none())
    }

    /// The most that any test used.
    pub fn peak(&self) -> Usage {
        let usages = || self.tests.iter().map(|test| test.usage);
        Usage {
            time: usages().map(|usage| usage.time).max().unwrap_or_default(),
            memory_kb: usages().filter_map(|usage| usage.memory_kb).max(),
        }
    }
}
