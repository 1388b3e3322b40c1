//! A program that uses files where the problem has the standard streams, or the other way round.

use std::path::Path;

use gridjudge_runner::{Input, Job};
use gridjudge_spec::text::printable;
use itertools::Itertools;

use super::failed_run::FailedRun;
use crate::built::are_alike;
use crate::cause::Cause;
use crate::pool::Worker;
use crate::ruling::Verdict;

/// Each name takes up to three more runs.
const MOST_NAMES: usize = 3;
/// In lower case, a part of each language's ways to open a file.
const OPENERS: [&str; 4] = ["open", "file", "fstream", "path"];
const INPUT_EXTENSIONS: [&str; 5] = ["in", "inp", "txt", "dat", "input"];

pub fn causes(run: &FailedRun, worker: &mut Worker) -> Vec<Cause> {
    let Some(job) = run.job() else {
        return Vec::new();
    };
    let is_over_a_limit = !matches!(
        run.attempt.ruling.verdict,
        Verdict::WrongAnswer | Verdict::Malformed | Verdict::RuntimeError
    );
    let is_silent = run.attempt.trace.output.length() == 0 && !is_over_a_limit;
    let mut written = Vec::new();
    if is_silent && let Ok(runner) = worker.runner() {
        written = runner.files_left_by(&job).unwrap_or_default();
    }
    // The system and the JVM leave these after a crash.
    written.retain(|name| !name.starts_with("core") && !name.starts_with("hs_err"));
    let is_log = |name: &&String| ["err", "log", "debug"].iter().any(|it| name.contains(it));
    let written = written.iter().find(|name| !is_log(name));

    let output = match (job.output_file, written) {
        (Some(due), _) if is_silent && run.attempt.trace.ended_well() => {
            Some(Cause::OutputFileNotWritten(printable(due)))
        }
        (None, Some(name)) => Some(Cause::WritesFile(printable(name))),
        _ => None,
    };
    let job = Job {
        output_file: job.output_file.or(written.map(String::as_str)),
        ..job
    };
    let mut input = None;
    if job.input_file.is_none() {
        input =
            file_that_is_read(run, worker, &job).or_else(|| redirect_elsewhere(run, worker, &job));
    }
    input.into_iter().chain(output).collect()
}

/// The string literals on the lines that open a file, or define a macro.
fn literals<'a>(run: &'a FailedRun) -> impl Iterator<Item = (u64, &'a str)> {
    let opens = |line: &str| {
        let lower = line.to_lowercase();
        OPENERS.iter().any(|word| lower.contains(word)) || line.starts_with("#define")
    };
    let lines = run.code().filter(move |(_, line)| opens(line));
    lines.flat_map(|(number, line)| {
        let quoted = line.split(['"', '\'']).skip(1).step_by(2);
        quoted.map(move |literal| (number, literal))
    })
}

fn is_input_name(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    let is_output = name.to_lowercase().starts_with("out");
    ["in", "input"].contains(&name)
        || !is_output && (INPUT_EXTENSIONS.iter()).any(|it| extension.eq_ignore_ascii_case(it))
}

/// A file that makes a difference when it is there, which one behind `#ifdef LOCAL` does not.
fn file_that_is_read(run: &FailedRun, worker: &mut Worker, job: &Job) -> Option<Cause> {
    let named =
        literals(run).map(|(line, name)| (Some(line), name.trim_start_matches("./").into()));
    // Templates make both names from one stem.
    let twin = job.output_file.and_then(|name| {
        let input = [("out", "in"), ("OUT", "INP")]
            .iter()
            .find_map(|(from, to)| Some(format!("{}{to}", name.strip_suffix(from)?)));
        Some((None, input?))
    });
    let mut names = named
        .chain(twin)
        .filter(|(_, name): &(_, String)| is_input_name(name) && !name.contains(['/', '\\']))
        .filter(|(_, name)| Some(&**name) != job.output_file)
        .unique_by(|(_, name)| name.clone())
        .take(MOST_NAMES)
        .peekable();
    names.peek()?;
    let without = worker.run(job).ok()?;
    let (line, name) = names.find(|(_, name)| {
        let given = Job {
            input_file: Some(name),
            ..*job
        };
        // Each twice, so that output which is left to chance proves nothing.
        let mut differs = || {
            let with = worker
                .run(&given)
                .ok()
                .filter(|it| !are_alike(it, &without))?;
            let is_steady = are_alike(&with, &worker.run(&given).ok()?);
            Some(is_steady && !are_alike(&with, &worker.run(job).ok()?))
        };
        differs() == Some(true)
    })?;
    Some(Cause::ReadsFile {
        at: line.map(|line| run.source_line(line)),
        name: printable(&name),
    })
}

/// A file in another folder cannot be supplied. So the line must name standard input and hang on no
/// condition, and the program must fail in the same way with no input at all.
fn redirect_elsewhere(run: &FailedRun, worker: &mut Worker, job: &Job) -> Option<Cause> {
    let (mut depth, mut after_condition) = (0u32, false);
    let (number, _) = run.code().find(|(_, line)| {
        let directive = line.strip_prefix('#').unwrap_or_default().trim_start();
        depth = (depth + u32::from(directive.starts_with("if")))
            .saturating_sub(directive.starts_with("endif").into());
        let was_after_condition = std::mem::replace(&mut after_condition, line.starts_with("if"));
        let redirects = line.starts_with("freopen") && line.contains("stdin")
            || line.starts_with("sys.stdin") && line.contains("open(")
            || line.starts_with("System.setIn");
        redirects && depth == 0 && !was_after_condition && !line.contains("/dev/")
    })?;
    let starved = Job {
        input: Input::Bytes(b""),
        ..*job
    };
    let ignores_input = are_alike(&worker.run(job).ok()?, &worker.run(&starved).ok()?);
    ignores_input.then(|| Cause::RedirectsInput(run.source_line(number)))
}
