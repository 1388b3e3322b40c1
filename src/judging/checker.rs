//! A user's checker, under testlib's, oj's or Kattis's protocol.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use gridjudge_runner::{Input, Job, Program};

use super::helper::{Failed, hand_over, ruling};
use super::{Attempt, Ruling, Verdict, Worker};
use crate::cli::Protocol;
use crate::files::MAX_TEST_BYTES;
use crate::task::Task;
use crate::task::tests::Test;

/// Matches no output.
const NONSENSE: &[u8] = b"-987654321987654321 ?\n";

pub struct Checker {
    program: Program,
    /// With none named, testlib's exit codes are assumed.
    protocol: Option<Protocol>,
    /// With no answer, oj leaves the argument out and testlib insists on it. This is set once the
    /// checker has failed without one.
    insists_on_answer: AtomicBool,
    /// Set once it has accepted an output whatever the answer file held.
    ignores_answer: AtomicBool,
}

impl Checker {
    pub fn new(program: Program, protocol: Option<Protocol>) -> Checker {
        let insists = matches!(protocol, Some(Protocol::Testlib | Protocol::Kattis));
        Checker {
            program,
            protocol,
            insists_on_answer: insists.into(),
            ignores_answer: false.into(),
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
        let mut ask = |answer: Option<&[u8]>| self.ask(task, worker, [&input, &output], answer);
        let ruling = match &test.answer {
            Some(answer) => ask(Some(answer))?,
            None => self.without_answer(ask, attempt)?,
        };
        match ruling {
            Ok(ruling) => attempt.ruling = ruling,
            Err(failed) => failed.overrule(attempt),
        }
        Ok(())
    }

    fn without_answer(
        &self,
        mut ask: impl FnMut(Option<&[u8]>) -> Result<Result<Ruling, Failed>>,
        attempt: &Attempt,
    ) -> Result<Result<Ruling, Failed>> {
        if !self.insists_on_answer.load(Ordering::Relaxed) {
            let ruling = ask(None)?;
            let misses_argument = match &ruling {
                Ok(ruling) => {
                    !ruling.is_accepted() && ruling.message.to_lowercase().starts_with("usage")
                }
                Err(failed) => !failed.timed_out,
            };
            if !misses_argument || self.protocol.is_some() {
                return Ok(ruling);
            }
        }
        let ruling = match ask(Some(b""))? {
            Ok(ruling) => ruling,
            Err(mut failed) => {
                failed.message += "; this test has no answer, so it got an empty one";
                return Ok(Err(failed));
            }
        };
        self.insists_on_answer.store(true, Ordering::Relaxed);
        // A verdict against an empty answer means something only if the answer plays no part in
        // it. So the checker is asked again, with the answer likeliest to change its mind.
        let contrary = match ruling.is_accepted() {
            true if self.ignores_answer.load(Ordering::Relaxed) => return Ok(Ok(ruling)),
            true => NONSENSE.to_vec(),
            false => attempt.output.start(MAX_TEST_BYTES)?,
        };
        if !ask(Some(&contrary))?.is_ok_and(|again| again.verdict == ruling.verdict) {
            let message =
                "the checker reads the answer, and this test has none; add one, or --brute";
            return Ok(Ok(Ruling::new(Verdict::Fault, message)));
        }
        let proven = ruling.is_accepted() && attempt.output.len() > 0;
        self.ignores_answer.fetch_or(proven, Ordering::Relaxed);
        Ok(Ok(ruling))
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
