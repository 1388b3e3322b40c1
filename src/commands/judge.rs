use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_checker::PROBLEMS;
use gridjudge_engine::judge::{self, Submission, Suite};
use gridjudge_engine::load::{self, lookup, settings};
use gridjudge_engine::pool::{Pace, Pool};
use gridjudge_engine::shelf::TestEntry;
use gridjudge_engine::{Verdict, files};
use gridjudge_runner::{Language, interrupt};

use super::reporter::Reporter;
use crate::cli::Judge;
use crate::report::{html, json, terminal};
use crate::{console, status};

pub fn run(args: Judge) -> Result<u8> {
    let reporter = Reporter::new(&args.report)?;
    let (problems, submission) = meaning(args.problem, args.solution.submission())?;
    ensure!(
        problems.len() == 1 || args.test.is_empty(),
        "--test needs a problem"
    );
    // While this waits on a pipe, Ctrl-C must still end it.
    let mut named: Vec<_> = args
        .test
        .iter()
        .map(|path| TestEntry::named(path))
        .collect::<Result<_>>()?;
    interrupt::install()?;
    let (options, monitor) = (
        args.folder.options(args.large, args.run),
        console::monitor(),
    );
    let mut pool = Pool::new(args.report.jobs.count(), &monitor, Pace::Measured);
    let mut suites = Vec::new();
    for name in problems {
        let problem = load::problem(&name, &options, &monitor)?;
        match judge::run(
            &mut pool,
            &problem,
            &submission,
            args.sanitize,
            std::mem::take(&mut named),
        )? {
            Ok(suite) => suites.push(suite),
            Err(error) => return Ok(reporter.compile_error(&error)),
        }
    }
    let status = status::of(Verdict::overall(suites.iter().map(Suite::verdict)));
    Ok(reporter.publish(
        status,
        &terminal::suites(&suites),
        &json::suites(&suites),
        || html::suites(&suites),
    ))
}

/// The problems and the solution, either of which may have been left out.
fn meaning(first: Option<PathBuf>, submission: Submission) -> Result<(Vec<PathBuf>, Submission)> {
    let is_solution = |path: &Path| {
        let is_problem = path.to_str().and_then(lookup::by_name).is_some();
        !is_problem && (path.is_file() || Language::of(path).is_some() && !path.is_dir())
    };
    let here = || vec![".".into()];
    Ok(match (first, submission) {
        (Some(path), Submission::Bundled) if is_solution(&path) => (here(), Submission::File(path)),
        (Some(path), submission) => {
            if path.is_file() && submission.is_bundled() && !is_solution(&path) {
                let name = files::name_of(&path);
                console::note(&format!(
                    "judging the bundled solution; for the file {name}, run `gridjudge judge {name} ./{name}`"
                ));
            }
            (vec![path], submission)
        }
        (None, submission) if submission.is_bundled() => {
            let advice = "name your solution, as in `gridjudge judge a.cpp`";
            ensure!(
                !Path::new(settings::FILE_NAME).exists(),
                "this folder is a problem; {advice}"
            );
            let mut files = Path::new(".")
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|file| file.path());
            if files.any(|path| {
                path.ends_with(settings::DESCRIPTION_FILE)
                    || path.ends_with("test")
                    || path.extension().is_some_and(|it| it == "in" || it == "in1")
            }) {
                console::note(&format!(
                    "judging the bundled problems; for this folder, {advice}"
                ));
            }
            (
                PROBLEMS
                    .iter()
                    .map(|problem| problem.info().id.into())
                    .collect(),
                submission,
            )
        }
        (None, submission) => (here(), submission),
    })
}
