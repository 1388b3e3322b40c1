//! The jury's programs. When one crashes or hangs, that is never the solution's fault.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_checker::text::cleaned;
use gridjudge_runner::{Ending, Input, Job, Limits, Outcome, Program};

use super::{Attempt, Ruling, Verdict, Worker};
use crate::cli::Protocol;
use crate::report::excerpt;
use crate::task::Task;
use crate::task::tests::Test;

/// What runtimes print on an uncaught exception. They then exit with 1 or 2, which testlib would
/// read as a verdict.
const CRASH_SIGNS: [&str; 5] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine ",
    "Sanitizer: ",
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

pub struct Checker {
    program: Program,
    /// With none named, testlib's exit codes are assumed.
    protocol: Option<Protocol>,
    /// With no answer, oj leaves the argument out and testlib insists on it. This is set once the
    /// checker has failed without one.
    insists_on_answer: AtomicBool,
}

impl Checker {
    pub fn new(program: Program, protocol: Option<Protocol>) -> Checker {
        let insists = matches!(protocol, Some(Protocol::Testlib | Protocol::Kattis));
        Checker {
            program,
            protocol,
            insists_on_answer: insists.into(),
        }
    }

    pub fn rule_on(
        &self,
        task: &Task,
        worker: &mut Worker,
        test: &Test,
        attempt: &mut Attempt,
    ) -> Result<()> {
        let input = hand_over(worker, "input", &test.input[..])?;
        let output = hand_over(worker, "output", attempt.output.reader())?;
        let mut ask = |answer| self.ask(task, worker, [&input, &output], answer);
        let mut answer = test.answer.as_deref();
        if answer.is_none() && self.insists_on_answer.load(Ordering::Relaxed) {
            answer = Some(b"");
        }
        let mut ruling = ask(answer)?;
        if answer.is_none()
            && self.protocol.is_none()
            && ruling.as_ref().is_err_and(|failed| !failed.timed_out)
        {
            answer = Some(b"");
            ruling = ask(answer)?;
            self.insists_on_answer
                .fetch_or(ruling.is_ok(), Ordering::Relaxed);
        }
        match ruling {
            Ok(ruling) => attempt.ruling = ruling,
            Err(failed) => failed.overrule(attempt),
        }
        if !attempt.ruling.is_accepted() && answer.is_some() && test.answer.is_none() {
            attempt.ruling.warning =
                Some("this test has no answer, so the checker got an empty one".into());
        }
        Ok(())
    }

    fn ask(
        &self,
        task: &Task,
        worker: &mut Worker,
        [input, output]: [&Path; 2],
        answer: Option<&[u8]>,
    ) -> Result<Result<Ruling, Failed>> {
        let answer = answer
            .map(|answer| hand_over(worker, "answer", answer))
            .transpose()?;
        let protocol = self.protocol.unwrap_or(Protocol::Testlib);
        // The empty last part gives the path the closing slash that Kattis promises.
        let feedback = worker.runner()?.files_dir().join("feedback").join("");
        let (paths, stdin) = if protocol == Protocol::Kattis {
            let _ = fs::remove_dir_all(&feedback);
            fs::create_dir(&feedback).context("cannot make the checker's feedback folder")?;
            (
                [Some(input), answer.as_deref(), Some(&feedback)],
                Input::File(output),
            )
        } else {
            (
                [Some(input), Some(output), answer.as_deref()],
                Input::Bytes(b""),
            )
        };
        let args: Vec<OsString> = paths.into_iter().flatten().map(OsString::from).collect();
        let job = Job {
            args: &args,
            rough_memory: true,
            ..Job::new(&self.program, stdin, task.helper_limits)
        };
        let outcome = worker.runner()?.run(&job)?;
        let mut said = Vec::new();
        if protocol == Protocol::Kattis
            && let Ok(file) = File::open(feedback.join("judgemessage.txt"))
        {
            file.take(4096).read_to_end(&mut said)?;
        }
        if said.is_empty() {
            said.extend(outcome.stderr.bytes());
        }
        if said.is_empty() {
            outcome.stdout.reader().take(4096).read_to_end(&mut said)?;
        }
        Ok(ruling(
            "checker",
            protocol,
            &outcome,
            job.limits,
            &String::from_utf8_lossy(&said),
        ))
    }
}
