//! The one loop that takes a solution through a list of tests. A stop policy keeps the results,
//! and says which tests need not run.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use gridjudge_runner::Limits;

use super::solution::Solution;
use crate::inputs::Inputs;
use crate::jury::Attempt;
use crate::pool::Worker;
use crate::problem::Problem;
use crate::ruling::Ruling;
use crate::test::Test;
use crate::test_set::TestEntry;

pub enum Next {
    Continue,
    /// The tests before this one need not run.
    SkipTo(usize),
    Stop,
}

pub trait StopPolicy {
    /// `None` has the test run.
    fn skip(&self, _index: usize) -> Option<Next> {
        None
    }

    /// `test` is `None` if an error on our side left no run to look into.
    fn record(
        &self,
        worker: &mut Worker,
        index: usize,
        attempt: Attempt,
        test: Option<Test>,
    ) -> Next;
}

pub struct TestLoop<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub tests: &'a [TestEntry],
    /// The first so many are saved failures, which the run can do without.
    pub optional: usize,
    /// Validates each input as it is read.
    pub inputs: &'a Inputs,
    /// `None` for the problem's own.
    pub limits: Option<Limits>,
    /// The first test that nobody has taken. Workers that share it share the tests.
    pub next: &'a AtomicUsize,
}

impl TestLoop<'_> {
    pub fn run(&self, worker: &mut Worker, policy: &impl StopPolicy) -> Result<()> {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.tests.len() {
                return Ok(());
            }
            let next = match policy.skip(index) {
                Some(next) => next,
                None => {
                    let (attempt, test) = self.attempt(worker, index);
                    worker.monitor.ensure_not_cancelled()?;
                    policy.record(worker, index, attempt, test)
                }
            };
            let resume_at = match next {
                Next::Continue => continue,
                Next::SkipTo(later) => later,
                Next::Stop => self.tests.len(),
            };
            self.next.fetch_max(resume_at, Ordering::Relaxed);
        }
    }

    /// An error of ours on one test must not hide the verdicts on the others, so it is a ruling too.
    fn attempt(&self, worker: &mut Worker, index: usize) -> (Attempt, Option<Test>) {
        let is_optional = index < self.optional;
        let mut test = match self.tests[index].load(worker, self.inputs) {
            Ok(test) => Test {
                is_optional,
                ..test
            },
            Err(error) if is_optional => {
                let ruling = Ruling::unchecked(format!("{error:#}"));
                return (Attempt::unrun(ruling), None);
            }
            Err(error) => return (Attempt::unrun(Ruling::of_error(&error)), None),
        };
        match (self.problem).attempt(worker, self.solution, &mut test, self.limits) {
            Ok(attempt) => (attempt, Some(test)),
            Err(error) => (Attempt::unrun(Ruling::of_error(&error)), None),
        }
    }
}
