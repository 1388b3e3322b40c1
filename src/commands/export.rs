//! `export`. Standard output is the file's alone.

use anyhow::{Context, Result, anyhow, ensure};
use gridjudge_judge::export::judges::{self, JUDGES, OnlineJudge};
use gridjudge_judge::export::{self, Compiled, NotProvided, Submitter};
use gridjudge_judge::judge::Suite;
use gridjudge_judge::units::first_few;
use gridjudge_judge::{LaunchMode, Pool, Submission, files};
use gridjudge_packages::load::inherited::Inherited;
use gridjudge_packages::load::{self, Purpose};
use gridjudge_runner::interrupt;
use gridjudge_spec::text::quote;
use itertools::Itertools;

use super::subject;
use crate::cli::{Export, JobsArg};
use crate::report::{judge, terminal};
use crate::wording::export as wording;
use crate::{clipboard, console, status};

const NAMES_SHOWN: usize = 4;

pub fn run(args: Export) -> Result<u8> {
    let named = args.source.map_or(Submission::Bundled, Submission::File);
    let (name, submission) = subject::of(args.problem, named);
    ensure!(
        !args.plain || submission.is_bundled(),
        "--plain is for a bundled solution"
    );
    let submission = if args.plain {
        Submission::Plain
    } else {
        submission
    };
    let options = args.toolchain.options(args.confinement);
    let verifies = args.verify || args.submit;
    interrupt::install()?;
    let monitor = console::monitor();
    let purpose = if verifies {
        Purpose::Judging(&[])
    } else {
        Purpose::Running
    };
    let (problem, submission) =
        load::with_solution(&name, &options, submission, purpose, &monitor)?;
    let judge = args.judge.as_deref().map(named_judge).transpose()?;
    let export = export::run(&problem, &submission, judge, &monitor).map_err(with_advice)?;
    // Whatever can be refused is refused before the tests take their time.
    if let Some(path) = &args.output.file {
        export.destination(path, args.output.force)?;
    }
    if args.copy {
        clipboard::ensure_installed()?;
    }
    let submitter = args.submit.then(|| {
        let words = Inherited::of_user(&monitor)?.submit_command();
        Submitter::new(words, problem.url.as_deref())
    });
    let submitter = submitter.transpose()?;
    mention("joined", &export.joined.libraries);
    mention("left to the judge", &export.provided());
    for warning in &export.warnings {
        console::warning(&wording::warning(warning, export.judge));
    }
    let standalone = match export::compile(&problem, &export, &monitor)? {
        Compiled::Built(standalone) => Some(standalone),
        Compiled::Skipped(reason) if verifies => return Err(reason.into()),
        Compiled::Skipped(reason) => {
            console::warning(&format!("the file was not compiled: {reason}"));
            None
        }
        Compiled::Rejected(error) => {
            console::say_styled(&terminal::document(&judge::compile_error(&error)));
            console::say(&wording::not_exported(export.judge));
            return Ok(if verifies {
                status::REJECTED
            } else {
                status::FAULT
            });
        }
    };
    if let Some(standalone) = standalone {
        console::say(&wording::compiled(&standalone));
        if let Some(advice) = wording::other_standard(&standalone) {
            console::warning(&advice);
        }
        if verifies {
            let mut pool = Pool::new(JobsArg::default().count(), &monitor, LaunchMode::Measured);
            let status = report_tests(standalone.judge(&mut pool, problem)?);
            if status != 0 {
                return Ok(status);
            }
        }
    }
    if let Some(path) = &args.output.file {
        export.write(path, args.output.force)?;
        console::say(&format!("wrote {}", files::name_of(path)));
    } else if !args.copy && !args.submit {
        console::print_raw(export.text())?;
    }
    if args.copy {
        clipboard::copy(export.text())?;
        console::say("copied to the clipboard");
    }
    if let Some(submitter) = submitter {
        submitter.submit(&export)?;
    } else if let Some(address) = &export.address {
        console::say(&format!("submit it at {address}"));
    }
    Ok(0)
}

fn mention(what: &str, names: &[String]) {
    if !names.is_empty() {
        console::say(&format!("{what}: {}", first_few(names.iter(), NAMES_SHOWN)));
    }
}

fn named_judge(name: &str) -> Result<&'static OnlineJudge> {
    judges::named(name).with_context(|| {
        let keys = JUDGES.iter().map(|judge| &judge.key).join(", ");
        format!("--judge: {} is none of {keys}", quote(name.as_bytes()))
    })
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast::<NotProvided>() {
        Ok(error) => anyhow!("{error}; if a judge provides it, name that judge with --judge"),
        Err(other) => other,
    }
}

/// Returns the exit status that `judge` would have.
fn report_tests(suite: Option<Suite>) -> u8 {
    let Some(suite) = suite else {
        console::say("there are no tests to judge it on");
        return 0;
    };
    let suites = [suite];
    console::say_styled(&terminal::document(&judge::suites(&suites)));
    status::of_suites(&suites)
}
