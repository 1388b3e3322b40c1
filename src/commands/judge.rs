use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_checker::PROBLEMS;
use gridjudge_runner::{Language, interrupt};

use super::Reporter;
use crate::cli::Judge;
use crate::judging::suite::Suite;
use crate::judging::{Pool, Solution, Verdict};
use crate::report::{html, json, terminal};
use crate::task::tests::TestEntry;
use crate::task::{Purpose, Task, lookup};
use crate::{console, files};

pub fn run(mut args: Judge) -> Result<u8> {
    interrupt::install()?;
    let reporter = Reporter::new(&args.report)?;
    // `judge a.cpp` and `judge -- command` are about the current folder.
    let is_solution = |path: &mut PathBuf| {
        let is_problem = path.to_str().and_then(lookup::by_name).is_some();
        !is_problem && (path.is_file() || Language::of(path).is_some() && !path.is_dir())
    };
    if args.solution.is_bundled() {
        args.solution.path = args.problem.take_if(is_solution);
    }
    if let Some(file) = args
        .problem
        .as_deref()
        .filter(|path| path.is_file() && args.solution.is_bundled())
    {
        let name = files::name_of(file);
        console::note(&format!(
            "note: judging the bundled solution; for the file {name}, run `gridjudge judge {name} ./{name}`"
        ));
    }
    let problems = match &args.problem {
        Some(problem) => vec![problem.clone()],
        None if args.solution.is_bundled() => PROBLEMS.iter().map(|p| p.info().id.into()).collect(),
        None => vec![".".into()],
    };
    ensure!(
        problems.len() == 1 || args.test.is_empty(),
        "--test needs a problem"
    );
    let mut pool = Pool::new(args.report.jobs.count());
    let mut suites = Vec::new();
    for problem in problems {
        let task = Task::new(
            &problem,
            args.large,
            args.run.clone(),
            &args.folder,
            Purpose::Judging,
        )?;
        let tests = tests(&task, &args.test)?;
        match Solution::build(&task, &args.solution, args.sanitize)? {
            Ok(solution) => suites.push(Suite::run(&mut pool, &task, &solution, &tests)?),
            Err(error) => return reporter.compile_error(&args.solution.name(), &error),
        }
    }
    let text = match &suites[..] {
        [suite] => terminal::suite(suite),
        several => terminal::suites(several),
    };
    reporter.publish(&text, &json::suites(&suites), || html::suites(&suites))?;
    Ok(Verdict::overall(suites.iter().map(Suite::verdict)).exit_status())
}

fn tests(task: &Task, named: &[PathBuf]) -> Result<Vec<TestEntry>> {
    if !named.is_empty() {
        return Ok(named
            .iter()
            .map(|path| TestEntry::of_file(path, Path::new("")))
            .collect());
    }
    let mut tests = task.saved_tests()?;
    tests.extend(task.own_tests()?);
    ensure!(
        !tests.is_empty(),
        "there are no tests in {}: looked for NAME.in and NAME.in1 there and under test/, data/ and in/, and for tests/01",
        if task.name == "." {
            "this folder"
        } else {
            &task.name
        },
    );
    Ok(tests)
}
