//! The jury's programs. When one crashes or hangs, that is never the solution's fault.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_checker::text::cleaned;
use gridjudge_runner::{Ending, Job, Limits, Outcome};

use super::{Attempt, Ruling, Verdict, Worker};
use crate::cli::Protocol;
use crate::report::excerpt;

/// What runtimes print on an uncaught exception or a broken script. They then exit with 1 or 2, which testlib would
/// read as a verdict.
const CRASH_SIGNS: [&str; 9] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine ",
    "Sanitizer: ",
    "\nSyntaxError: ",
    "\nIndentationError: ",
    ": syntax error near ",
    ": Syntax error: ",
];

/// A helper program's failure.
pub struct Failed {
    pub message: String,
    pub stderr: String,
    pub timed_out: bool,
}

impl Failed {
    fn new(role: &str, what: &str, outcome: &Outcome) -> Failed {
        Failed {
            message: format!("the {role} {what}"),
            stderr: outcome.stderr.clone(),
            timed_out: outcome.ending == Ending::TimeLimit,
        }
    }

    pub fn into_attempt(self) -> Attempt {
        Attempt {
            stderr: self.stderr,
            ..Attempt::ruled(Ruling::new(Verdict::Fault, self.message))
        }
    }

    /// Makes this the ruling on an attempt, keeping the solution's figures.
    pub fn overrule(self, attempt: &mut Attempt) {
        attempt.ruling = Ruling::new(Verdict::Fault, self.message);
        attempt.stderr = self.stderr;
    }
}

/// Runs a generator or a brute force. Returns its output and the time it took.
pub fn output_of(
    role: &str,
    worker: &mut Worker,
    job: &Job,
) -> Result<Result<(Vec<u8>, Duration), Failed>> {
    let outcome = worker.runner()?.run(job)?;
    Ok(match Ruling::of_ending(&outcome.ending, job.limits) {
        Some(ending) => Err(Failed::new(role, &ending.message, &outcome)),
        None => Ok((cleaned(outcome.stdout.reader())?, outcome.cpu)),
    })
}

/// Writes a file for a helper to read, and returns its path.
pub fn hand_over(worker: &mut Worker, name: &str, mut contents: impl Read) -> Result<PathBuf> {
    let path = worker.runner()?.files_dir().join(name);
    // Truncating a file makes ext4 flush it on closing; a new one stays in memory.
    let _ = fs::remove_file(&path);
    let written = File::create(&path).and_then(|mut file| io::copy(&mut contents, &mut file));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// Reads a checker's or an interactor's exit status.
pub fn ruling(
    role: &str,
    protocol: Protocol,
    outcome: &Outcome,
    limits: Limits,
    said: &str,
) -> Result<Ruling, Failed> {
    let failed = |what: &str| Failed::new(role, what, outcome);
    let Ending::Exited(status) = outcome.ending else {
        let ending = Ruling::of_ending(&outcome.ending, limits);
        return Err(failed(
            &ending.map(|ending| ending.message).unwrap_or_default(),
        ));
    };
    let crashed = CRASH_SIGNS.iter().any(|sign| outcome.stderr.contains(sign));
    // Checkers written for oj reject with `assert`.
    let asserted = protocol == Protocol::Oj && outcome.stderr.contains("AssertionError");
    let verdict = match (protocol, status) {
        (Protocol::Kattis, 42) | (Protocol::Testlib | Protocol::Oj, 0) => Verdict::Accepted,
        (Protocol::Kattis, 43) => Verdict::WrongAnswer,
        _ if crashed && !asserted => return Err(failed("crashed")),
        (Protocol::Testlib | Protocol::Oj, 42 | 43) => {
            return Err(failed(&format!(
                "exited with status {status}; for a Kattis validator, add --protocol kattis"
            )));
        }
        (Protocol::Testlib, 1 | 7) => Verdict::WrongAnswer,
        (Protocol::Testlib, 2 | 4) => Verdict::Malformed,
        // From 101 up are a Rust panic and the shell's codes for a crash.
        (Protocol::Oj, ..=100) => Verdict::WrongAnswer,
        _ => return Err(failed(&format!("failed with status {status}"))),
    };
    let said = match asserted {
        true => said.lines().last().unwrap_or_default(),
        false => said,
    };
    Ok(Ruling::new(
        verdict,
        match excerpt::one_line(said) {
            silent if silent.is_empty() && verdict != Verdict::Accepted => {
                format!("the {role} exited with status {status}")
            }
            message => message,
        },
    ))
}
