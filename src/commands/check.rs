//! The checker as other tools call it. Like testlib's, its one-line message goes to stderr.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_checker::{Failure, Problem, Scale, Strictness, text};
use gridjudge_runner::interrupt;

use crate::cli::{Check, RunArgs};
use crate::console::{self, Unit};
use crate::files::{self, Destination, MAX_TEST_BYTES};
use crate::judging::{Attempt, Captured, Ruling, Verdict, Worker};
use crate::report::evidence::Evidence;
use crate::report::{json, terminal};
use crate::task::tests::Test;
use crate::task::{Purpose, Task};
use crate::units::MB;

const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;
const TESTLIB_MALFORMED: u8 = 2;
/// How testlib starts each kind of message.
const PREFIXES: [&str; 4] = ["ok", "wrong answer", "wrong output format", "FAIL"];
/// So much of a piped output is kept to show a fault in: any that a judge's input calls for.
const KEPT_OF_PIPE: usize = 12 * MB as usize;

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
                    args.input.is_some() || kattis,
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
    let mut invalid_input = false;
    let (ruling, evidence) = decide(&args, &call).unwrap_or_else(|error| {
        invalid_input = matches!(error.downcast_ref(), Some(Failure::Input(_)));
        (
            Ruling::new(Verdict::Fault, format!("{error:#}")),
            Evidence::default(),
        )
    });
    ensure!(!interrupt::requested(), "interrupted");
    let (prefix, testlib_status) = match ruling.verdict {
        Verdict::Accepted => (PREFIXES[0], 0),
        Verdict::Malformed => (PREFIXES[2], TESTLIB_MALFORMED),
        Verdict::Fault => (PREFIXES[3], crate::EXIT_FAULT),
        _ => (PREFIXES[1], crate::EXIT_REJECTED),
    };
    let line = match ruling.message.as_str() {
        "" => format!("{prefix} the output is accepted"),
        message => format!("{prefix} {message}"),
    };
    if let Some(path) = &call.report {
        let is_report = |text: &str| {
            let has_prefix = PREFIXES
                .iter()
                .any(|prefix| text.starts_with(&format!("{prefix} ")));
            has_prefix && text.lines().count() == 1
        };
        // Kattis hands its feedback folder over to the validator.
        Destination::replacing(path, args.force || call.kattis, is_report)
            .write(format!("{line}\n").as_bytes())?;
    }
    if args.json {
        console::print_json(&json::ruling(&ruling))?;
    } else {
        console::note(&line);
        console::styled_note(&terminal::warning(&ruling));
        console::print(&terminal::evidence(&evidence))?;
    }
    Ok(match (call.kattis, ruling.verdict) {
        (false, _) => testlib_status,
        (true, Verdict::Accepted) => KATTIS_ACCEPTED,
        (true, Verdict::Fault) if !invalid_input || call.output.is_some() => testlib_status,
        (true, _) => KATTIS_REJECTED,
    })
}

fn decide(args: &Check, call: &Call) -> Result<(Ruling, Evidence)> {
    if args.problem.name.is_dir() {
        interrupt::install()?;
    }
    let task = Task::new(
        &args.problem.name,
        args.problem.large,
        RunArgs::default(),
        &args.folder,
        Purpose::Judging,
    )?;
    let strictness = if args.strict {
        Strictness::Strict
    } else {
        Strictness::Lenient
    };
    let input = task.read_input(&call.input, strictness)?;
    let Some(output_path) = &call.output else {
        ensure!(
            task.space(None).is_some(),
            "this folder has no description of its input; name one with --spec"
        );
        return Ok((
            Ruling::new(Verdict::Accepted, "the input is valid"),
            Evidence::default(),
        ));
    };
    let (ruling, output) = match task.bundled() {
        Some(problem) => check_streaming(&task, problem, &input, output_path)?,
        None => check_by_folder(&task, &input, output_path, call.answer.as_deref())?,
    };
    let mut evidence = Evidence::default();
    if let Some((rejection, output)) = ruling.rejection.as_ref().zip(output) {
        evidence.add_rejected(&task, &input, &output, rejection);
    }
    Ok((ruling, evidence))
}

/// Passes a stream on, keeping its start.
struct Tee<'a> {
    source: Box<dyn Read>,
    kept: &'a mut Vec<u8>,
    room: usize,
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.kept
            .extend_from_slice(&buffer[..length.min(self.room - self.kept.len())]);
        Ok(length)
    }
}

/// Also returns the output, if it can be read again as far as the fault.
fn check_streaming(
    task: &Task,
    problem: &dyn Problem,
    input: &[u8],
    path: &Path,
) -> Result<(Ruling, Option<Captured>)> {
    let is_file = path.is_file() && !files::is_stdin(path);
    let length = path
        .metadata()
        .ok()
        .filter(|_| is_file)
        .map(|file| file.len());
    let mut kept = Vec::new();
    let room = if is_file { 0 } else { KEPT_OF_PIPE };
    let mut source: Box<dyn Read> = Box::new(Tee {
        source: files::open(path)?,
        kept: &mut kept,
        room,
    });
    if task.scale == Scale::Large {
        source = Box::new(console::progress("checking", length, Unit::Bytes).wrap_read(source));
    }
    let mut output = text::decoded(source).with_context(|| files::cannot_read(path))?;
    let judgement = problem.check(&mut &input[..], &mut output, task.scale)?;
    drop(output);
    let again = match is_file {
        true => Some(Captured::File(path.to_owned())),
        false if kept.len() < room => Some(Captured::Bytes(text::cleaned(&kept[..])?)),
        false => None,
    };
    Ok((judgement.into(), again))
}

fn check_by_folder(
    task: &Task,
    input: &[u8],
    output: &Path,
    answer: Option<&Path>,
) -> Result<(Ruling, Option<Captured>)> {
    ensure!(
        task.interactor.is_none(),
        "an interactive problem has no output to check; use `judge`"
    );
    let answer = answer
        .map(|path| files::read_clean(path, MAX_TEST_BYTES))
        .transpose()?;
    let mut test = Test {
        input: input.to_vec(),
        answer,
    };
    let mut attempt = Attempt {
        output: Captured::of_path(output)?,
        ..Attempt::ruled(Ruling::new(Verdict::Accepted, ""))
    };
    task.rule_on(&mut Worker::default(), &mut test, &mut attempt)?;
    Ok((attempt.ruling, Some(attempt.output)))
}
