//! The solution's builds for the passes under the sanitizers, made while the main search runs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use gridjudge_judge::{Build, Monitor, Problem, Solution, Submission};

/// Most failures show sooner than this, and then no one has to wait for a needless compiler.
const HEAD_START: Duration = Duration::from_millis(700);

pub struct SanitizedBuild<'a> {
    pub build: Build,
    problem: &'a Problem,
    submission: &'a Submission,
    /// The source as it was before the normal build.
    source: Option<Vec<u8>>,
    built: OnceLock<Result<Solution>>,
}

impl<'a> SanitizedBuild<'a> {
    pub fn new(problem: &'a Problem, submission: &'a Submission, build: Build) -> Self {
        SanitizedBuild {
            build,
            problem,
            submission,
            source: read(submission),
            built: OnceLock::new(),
        }
    }

    pub fn get(&self, monitor: &Monitor) -> Result<&Solution> {
        let built = self.built.get_or_init(|| self.make(monitor));
        built.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn make(&self, monitor: &Monitor) -> Result<Solution> {
        let built = Solution::build(self.problem, self.submission, self.build, monitor);
        ensure!(
            read(self.submission) == self.source,
            "{} was edited during the run",
            self.submission.name()
        );
        let mut solution = built?.map_err(|error| anyhow!(error.diagnostics))?;
        if self.build == Build::SecondSanitized {
            // It is meant for the quick inputs, so a slow one is not waited for.
            solution.slowdown = 1;
        }
        Ok(solution)
    }
}

fn read(submission: &Submission) -> Option<Vec<u8>> {
    std::fs::read(submission.path().filter(|path| path.is_file())?).ok()
}

/// Does `work`, and makes one build after another until that ends or has found a failure.
pub fn build_during<T>(
    builds: &[SanitizedBuild],
    has_found_failure: &AtomicBool,
    monitor: &Monitor,
    work: impl FnOnce() -> T,
) -> T {
    std::thread::scope(|scope| {
        // The channel closes when the work ends.
        let (_working, work_ended) = mpsc::channel::<()>();
        // If no thread is to be had, each is built when it is needed.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            for build in builds {
                let goes_on = work_ended.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Timeout);
                if goes_on && !has_found_failure.load(Ordering::Relaxed) {
                    let _ = build.get(monitor);
                }
            }
        });
        work()
    })
}
