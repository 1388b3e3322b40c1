//! The checker as other tools call it. Like testlib's, its one-line message goes to stderr.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gridjudge_judge::check::{self, Paths};
use gridjudge_judge::files::{self, Destination, Overwrite};
use gridjudge_judge::{Evidence, LaunchMode, Options, Ruling, Worker};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_runner::interrupt;
use gridjudge_spec::Strictness;

use crate::cli::{Check, RunArgs};
use crate::report::{json, judge, terminal, testlib};
use crate::{console, status};

const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;

/// The files of one call, whichever protocol named them.
struct Call {
    input: PathBuf,
    output: Option<PathBuf>,
    answer: Option<PathBuf>,
    report: Option<PathBuf>,
    kattis: bool,
}

impl Call {
    fn of(args: &Check) -> Result<Call> {
        let kattis = args.kattis || args.answer.as_deref().is_some_and(Path::is_dir);
        let stdin = || PathBuf::from("-");
        let input = args.input.clone().unwrap_or_else(stdin);
        let call = match (kattis, &args.output, &args.answer) {
            (true, Some(_), None) => {
                bail!("Kattis calls a validator with an input, an answer and a feedback folder")
            }
            (true, answer @ Some(_), Some(feedback)) => Call {
                input,
                output: Some(stdin()),
                answer: answer.clone(),
                report: Some(feedback.join("judgemessage.txt")),
                kattis,
            },
            (_, output, answer) => {
                ensure!(
                    args.input.is_some() || kattis || args.strict,
                    "name the input, and the output to check"
                );
                ensure!(
                    args.report.len() <= 1,
                    "too many paths: expected INPUT OUTPUT [ANSWER [REPORT]]"
                );
                let (output, answer, report) =
                    (output.clone(), answer.clone(), args.report.first().cloned());
                Call {
                    input,
                    output,
                    answer,
                    report,
                    kattis,
                }
            }
        };
        let real = |path: &Option<PathBuf>| {
            path.as_ref()?
                .canonicalize()
                .ok()
                .filter(|path| path.is_file())
        };
        let read = [&Some(call.input.clone()), &call.output, &call.answer].map(real);
        let report = real(&call.report);
        ensure!(
            report.is_none() || !read.contains(&report),
            "the report would replace a file that is being checked"
        );
        let both_piped =
            files::is_stdin(&call.input) && call.output.as_deref().is_some_and(files::is_stdin);
        ensure!(
            !both_piped,
            "the input and the output cannot both be standard input"
        );
        Ok(call)
    }
}

pub fn run(args: Check) -> Result<u8> {
    let call = Call::of(&args)?;
    if call.kattis && !args.report.is_empty() {
        console::note("the arguments after the feedback folder have no effect");
    }
    let mut invalid_input = false;
    let (ruling, evidence) = decide(&args, &call).unwrap_or_else(|error| {
        invalid_input = check::is_invalid_input(&error);
        (Ruling::of_error(&error), Evidence::default())
    });
    ensure!(!interrupt::requested(), "interrupted");
    if args.json {
        console::print_json(&json::ruling(&ruling))?;
    } else {
        console::say(&testlib::line(&ruling));
        console::say_styled(&terminal::blocks(judge::remark_block(&ruling).as_slice()));
        console::print(&terminal::blocks(&judge::evidence_blocks(&evidence)))?;
    }
    let written = call.report.as_ref().map(|path| {
        let report = if args.appes {
            testlib::xml(&ruling)
        } else {
            testlib::line(&ruling)
        };
        // Kattis hands its feedback folder over to the validator.
        let overwrite = if call.kattis {
            Overwrite::Any
        } else {
            args.force
        };
        Destination::replacing(path, overwrite, testlib::is_report)
            .write(format!("{report}\n").as_bytes())
    });
    let testlib_status =
        status::after_writing(testlib::outcome(&ruling).status, written.unwrap_or(Ok(())));
    let input_refused = invalid_input && call.output.is_none();
    Ok(match testlib_status {
        _ if !call.kattis => testlib_status,
        0 => KATTIS_ACCEPTED,
        status::FAULT if !input_refused => status::FAULT,
        _ => KATTIS_REJECTED,
    })
}

fn decide(args: &Check, call: &Call) -> Result<(Ruling, Evidence)> {
    let (options, monitor) = (
        Options {
            large: args.problem.large,
            ..args.folder.clone().options(RunArgs::default())
        },
        console::monitor(),
    );
    let problem = load::for_purpose(&args.problem.name, &options, Purpose::Checking, &monitor)?;
    let strictness = if args.strict {
        Strictness::Strict
    } else {
        Strictness::Lenient
    };
    let worker = &mut Worker::new(&monitor, LaunchMode::Quick);
    // Where a pipe is yet to be read, Ctrl-C is best left to end this process at once.
    if problem.has_input_programs() && !files::is_stdin(&call.input) {
        interrupt::install()?;
    }
    let Some(output) = &call.output else {
        return Ok((
            check::input(worker, &problem, &call.input, strictness)?,
            Evidence::default(),
        ));
    };
    let paths = Paths {
        input: &call.input,
        output,
        answer: call.answer.as_deref(),
    };
    check::output(worker, &problem, paths, strictness, || {
        Ok(interrupt::install()?)
    })
}
