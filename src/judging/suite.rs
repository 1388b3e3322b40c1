//! A solution on all of a problem's tests.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use super::{Attempt, Pool, Ruling, Solution, Usage, Verdict};
use crate::console::{self, Unit};
use crate::report::evidence::Evidence;
use crate::task::Task;
use crate::task::tests::TestEntry;

/// How many failures of a run are kept in detail.
pub const DETAILED_FAILURES: usize = 20;

pub struct TestResult {
    pub name: String,
    pub ruling: Ruling,
    pub usage: Usage,
    /// The end of a failed run's standard error.
    pub stderr: String,
    /// For the first failures. Outputs may be huge, so this is all that is kept of them.
    pub evidence: Option<Box<Evidence>>,
}

pub struct Suite {
    pub problem: String,
    pub solution: String,
    pub tests: Vec<TestResult>,
}

impl Suite {
    pub fn run(
        pool: &mut Pool,
        task: &Task,
        solution: &Solution,
        entries: &[TestEntry],
    ) -> Result<Suite> {
        let bar = console::progress(&task.name, Some(entries.len() as u64), Unit::Items);
        let failures = AtomicUsize::new(0);
        let tests = pool.map(entries.iter(), |worker, entry| {
            // Read before the run, so that it counts only failures of earlier tests.
            let detailed = failures.load(Ordering::Relaxed) < DETAILED_FAILURES;
            let (attempt, test) = match entry.load(task) {
                Ok(mut test) => (task.attempt(worker, solution, &mut test)?, Some(test)),
                Err(error) => (
                    Attempt::ruled(Ruling::new(Verdict::Fault, format!("{error:#}"))),
                    None,
                ),
            };
            let failed = !attempt.ruling.is_accepted();
            failures.fetch_add(failed.into(), Ordering::Relaxed);
            let evidence = test.filter(|_| failed && detailed);
            let evidence = evidence.map(|test| Evidence::gather(task, &test, &attempt));
            bar.inc(1);
            Ok(TestResult {
                name: entry.name.clone(),
                stderr: if failed {
                    crate::report::excerpt::tail(&attempt.stderr, 12)
                } else {
                    String::new()
                },
                ruling: attempt.ruling,
                usage: attempt.usage,
                evidence: evidence.transpose()?.map(Box::new),
            })
        })?;
        Ok(Suite {
            problem: task.name.clone(),
            solution: solution.name.clone(),
            tests,
        })
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::overall(self.tests.iter().map(|test| test.ruling.verdict))
    }

    /// The test that gave the suite its verdict, unless all passed.
    pub fn chief_failure(&self) -> Option<&TestResult> {
        let verdict = self.verdict();
        self.failures().find(|test| test.ruling.verdict == verdict)
    }

    pub fn failures(&self) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(|test| !test.ruling.is_accepted())
    }

    pub fn passed(&self) -> usize {
        self.tests.len() - self.failures().count()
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
