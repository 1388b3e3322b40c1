use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_checker::PROBLEMS;
use gridjudge_judge::judge::{self, JudgeRequest};
use gridjudge_judge::{LaunchMode, Options, Pool, Submission, TestEntry};
use gridjudge_packages::load::{self, Purpose, survey};

use super::reporter::Reporter;
use super::{subject, watching};
use crate::cli::Judge;
use crate::report::{self, json};
use crate::{console, status};

pub fn run(args: Judge) -> Result<u8> {
    let reporter = Reporter::new(&args.report)?;
    let (problems, submission) = meaning(args.problem, args.solution.submission());
    ensure!(
        problems.len() == 1 || args.test.is_empty(),
        "--test needs a problem"
    );
    ensure!(
        !args.watch.watch || problems.len() == 1,
        "--watch needs a solution of your own"
    );
    // While this waits on a pipe, Ctrl-C must still end it.
    let named: Vec<_> = args
        .test
        .iter()
        .map(|path| TestEntry::named(path))
        .collect::<Result<_>>()?;
    let options = Options {
        large: args.large,
        jobs: args.report.jobs.jobs,
        ..args.folder.options(args.run)
    };
    watching::run(&args.watch, &args.report, || {
        let monitor = console::monitor();
        let mut pool = Pool::new(args.report.jobs.count(), &monitor, LaunchMode::Measured);
        let mut suites = Vec::new();
        for name in &problems {
            let purpose = Purpose::Judging(&named);
            let (problem, submission) =
                load::with_solution(name, &options, submission.clone(), purpose, &monitor)?;
            let request = JudgeRequest {
                submission: &submission,
                build: args.sanitize.build,
                named: &named,
                show: args.show,
            };
            match judge::run(&mut pool, &problem, &request)? {
                Ok(suite) => suites.push(suite),
                Err(error) => return Ok(reporter.compile_error(&error)),
            }
        }
        let status = status::of_suites(&suites);
        Ok(reporter.publish(
            status,
            &report::judge::suites(&suites),
            &json::suites(&suites),
        ))
    })
}

/// With nothing named, and no sign of the user's own work here, every bundled problem is meant.
fn meaning(first: Option<PathBuf>, submission: Submission) -> (Vec<PathBuf>, Submission) {
    let here = Path::new(".");
    let is_solving = || matches!(submission, Submission::Bundled) && survey::has_users_work(here);
    if first.is_some() || !submission.is_bundled() || is_solving() {
        let (problem, submission) = subject::of(first, submission);
        return (vec![problem], submission);
    }
    let ids = PROBLEMS.iter().map(|problem| problem.info().id.into());
    (ids.collect(), submission)
}
