//! What a checker or an interactor means by the way it ends, under testlib, oj, Kattis or CMS.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_runner::{Ending, Outcome};

use super::rejection_signs::RejectionSign;
use super::scores;
use crate::excerpt;
use crate::hint::Hint;
use crate::options::Protocol;
use crate::pool::Worker;
use crate::ruling::{Ruling, Score, Verdict};
use crate::test::{FullPoints, Test, TestConfig};
use crate::tool::{Tool, thread_crashed};

/// What runtimes print on an uncaught error, or when a script cannot be loaded. They then exit
/// with 1 or 2, which would read as a verdict.
const CRASH_SIGNS: [&str; 18] = [
    "Traceback (most recent call last)",
    "Exception in thread ",
    "\nNode.js v",
    "\ngoroutine ",
    "Sanitizer: ",
    "\nSyntaxError: ",
    "\nIndentationError: ",
    ": syntax error near ",
    ": Syntax error: ",
    " No such file or directory",
    ": No module named ",
    "Could not find or load main class",
    "Main method not found",
    "Unable to access jarfile",
    "Error: Os { code: ",
    ": unrecognized option",
    ": invalid option",
    "No space left on device",
];
/// A failed assertion in Python, Java and Node.js; in C and C++; in Rust.
const ASSERTION_SIGNS: [&str; 5] = [
    "AssertionError",
    // The C libraries of macOS and Windows.
    "Assertion failed",
    ": Assertion `",
    "assertion failed",
    "assertion `",
];
/// How testlib starts a message that is not about points.
const TESTLIB_PREFIXES: [&str; 5] = [
    "ok",
    "wrong answer",
    "wrong output format",
    "unexpected eof",
    "FAIL",
];
const TESTLIB_PARTIAL: &str = "partially correct";

pub fn without_testlib_prefix(message: &str) -> &str {
    let rest = TESTLIB_PREFIXES
        .iter()
        .filter_map(|prefix| after_words(message, prefix));
    rest.map(str::trim_start).next().unwrap_or(message)
}

fn after_words<'a>(message: &'a str, words: &str) -> Option<&'a str> {
    message
        .strip_prefix(words)
        .filter(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// With the closing slash that Kattis promises.
pub fn feedback_folder(worker: &mut Worker) -> Result<PathBuf> {
    Ok(worker.files_dir()?.join("feedback").join(""))
}

/// The arguments of a tool that gets the input, two more files if they are there, and `more`.
/// Also returns those files.
pub fn arguments(
    input: &Path,
    files: [Option<&Path>; 2],
    more: &[String],
) -> (Vec<PathBuf>, Vec<OsString>) {
    let mut paths = vec![input.to_owned()];
    paths.extend(files.into_iter().flatten().map(PathBuf::from));
    let mut args = Vec::from_iter(paths.iter().map(OsString::from));
    args.extend(more.iter().map(OsString::from));
    (paths, args)
}

/// Only Kattis has the folder. It is empty, but for the notes of earlier passes on the same test.
pub fn prepare_feedback(
    protocol: Protocol,
    worker: &mut Worker,
    test: &Test,
) -> Result<Option<PathBuf>> {
    if protocol != Protocol::Kattis {
        return Ok(None);
    }
    let folder = feedback_folder(worker)?;
    if !test.is_later_pass {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).context("cannot make the feedback folder")?;
    }
    Ok(Some(folder))
}

/// The message of a failed assertion.
pub fn assertion_in(stderr: &str) -> Option<&str> {
    let mut lines = stderr.lines().rev();
    let line = lines.find(|line| ASSERTION_SIGNS.iter().any(|sign| line.contains(sign)))?;
    // C's message starts with the path of the cached binary.
    Some(line.find("Assertion `").map_or(line, |at| &line[at..]))
}

fn start_of(source: impl Read) -> String {
    let mut start = Vec::new();
    let _ = source.take(4096).read_to_end(&mut start);
    String::from_utf8_lossy(&start).trim().to_owned()
}

/// How a tool ended, and all that it said.
pub struct ToolRun<'a> {
    pub tool: &'a Tool,
    pub protocol: Protocol,
    pub outcome: &'a Outcome,
    pub feedback: Option<PathBuf>,
    /// False for an interactor, whose standard output is its half of the talk.
    pub speaks_on_stdout: bool,
    pub config: &'a TestConfig,
}

impl ToolRun<'_> {
    pub fn ruling(&self) -> Ruling {
        if self.protocol == Protocol::Cms {
            return self.of_cms();
        }
        let (mut ruling, said) = (self.by_status(), self.said());
        let mut score = match self.protocol {
            _ if ruling.is_fault() => return ruling,
            Protocol::Kattis if ruling.is_accepted() => {
                let [points, share] =
                    ["score.txt", "score_multiplier.txt"].map(|name| self.feedback_file(name));
                match scores::of_kattis(&points, &share) {
                    Ok(score) => score,
                    Err(what) => return self.fault(what),
                }
            }
            Protocol::Testlib if ruling.is_failure() => scores::of_testlib(&said),
            _ => None,
        };
        let is_full = match (score, self.config.full_points) {
            (Some(Score::Points(points)), Some(FullPoints::Stated(full))) => {
                points >= f64::from_bits(full)
            }
            (Some(Score::Points(percent)), Some(FullPoints::Percent)) => {
                score = Some(Score::Share(percent / 100.0));
                percent >= 100.0
            }
            _ => false,
        };
        if is_full {
            ruling.verdict = Verdict::Accepted;
        }
        ruling.with_feedback(score, said)
    }

    fn fault(&self, what: &str) -> Ruling {
        self.tool.fault(what, self.outcome)
    }

    /// The first line of standard output is the share of the points, and that of standard error the message.
    fn of_cms(&self) -> Ruling {
        if let Some(fault) = self.tool.fault_of_ending(self.outcome, self.tool.limits) {
            return fault;
        }
        let Some(share) = scores::share_in(&self.stdout()) else {
            return self.fault("printed no score from 0 to 1");
        };
        let first_line = self.outcome.stderr.lines().next().unwrap_or_default();
        let said = excerpt::one_line(scores::cms_message(first_line.trim()));
        let with_score = format!("{said} (score {share})");
        let ruling = match share {
            1.0 => Ruling::accepted(&said),
            0.0 if !said.is_empty() => Ruling::new(Verdict::WrongAnswer, &said),
            _ => Ruling::new(Verdict::WrongAnswer, with_score.trim_start()),
        };
        ruling.with_feedback(Some(Score::Share(share)), said)
    }

    fn by_status(&self) -> Ruling {
        let (role, outcome) = (self.tool.role, self.outcome);
        let said = excerpt::one_line(&self.said());
        let failed_saying = |what: &str| match without_testlib_prefix(&said) {
            "" => self.fault(what),
            reason => self.fault(&format!("{what}: {reason}")),
        };
        if let Some(assertion) = self.failed_assertion() {
            return Ruling::new(Verdict::WrongAnswer, excerpt::one_line(assertion));
        }
        let Ending::Exited(status) = outcome.ending else {
            let fault = self.tool.fault_of_ending(outcome, self.tool.limits);
            return fault.unwrap_or(self.fault("failed"));
        };
        let verdict = match (self.protocol, status) {
            // testlib's status for this is the score itself, so it may be anything, and 0 too.
            (Protocol::Testlib, _) if said.starts_with(TESTLIB_PARTIAL) => Verdict::WrongAnswer,
            _ if thread_crashed(outcome) => return self.crash(),
            (Protocol::Kattis, 42) | (Protocol::Testlib | Protocol::Oj, 0) => {
                return self.acceptance(said);
            }
            (Protocol::Kattis, 43) => Verdict::WrongAnswer,
            _ if self.crashed() => return self.crash(),
            _ if said.to_lowercase().starts_with("usage:") => {
                return failed_saying("wants other arguments");
            }
            (Protocol::Testlib | Protocol::Oj, 42 | 43) => {
                let fault = self.fault(&format!("exited with status {status}"));
                return fault.remarking(Some(Hint::KattisProtocol));
            }
            // Under oj too: a testlib checker that says FAIL has not blamed the output.
            (_, 3) if said.starts_with("FAIL") => return failed_saying("failed with status 3"),
            (Protocol::Testlib, 1 | 7) => Verdict::WrongAnswer,
            (Protocol::Testlib, 2 | 4 | 8) => Verdict::Malformed,
            // From 101 up are a Rust panic and the shell's codes for a crash.
            (Protocol::Oj, ..=100) => Verdict::WrongAnswer,
            _ => return failed_saying(&format!("failed with status {status}")),
        };
        if said.is_empty() {
            return Ruling::new(verdict, format!("the {role} exited with status {status}"));
        }
        Ruling::new(verdict, said)
    }

    /// A status that accepts stands only if nothing else that the tool said denies it.
    fn acceptance(&self, said: String) -> Ruling {
        let role = self.tool.role;
        let stdout = self.stdout();
        let sign = RejectionSign::among(&stdout, &self.outcome.stderr);
        let warning = match (self.protocol, sign) {
            (Protocol::Kattis, _) => (self.feedback_file("score.txt").parse() == Ok(0.0))
                .then(|| format!("the {role} gave a score of 0")),
            (Protocol::Testlib, Some(sign)) if sign.is_certain => {
                let advice =
                    "yet exited with status 0, which accepts; have it exit with 1 to reject";
                return self.fault(&format!("{}, {advice}", sign.what));
            }
            (_, sign) => {
                sign.map(|sign| format!("the {role} {}; only its exit status counts", sign.what))
            }
        };
        Ruling::accepted(said).remarking(warning)
    }

    /// Checkers and interactors that are written for oj reject with `assert`.
    fn failed_assertion(&self) -> Option<&str> {
        let stopped = matches!(
            self.outcome.ending,
            Ending::Exited(1..) | Ending::Signalled { .. }
        ) || thread_crashed(self.outcome);
        assertion_in(&self.outcome.stderr).filter(|_| self.protocol == Protocol::Oj && stopped)
    }

    fn crash(&self) -> Ruling {
        // A checker needs no protocol for that.
        let may_reject = !self.speaks_on_stdout && assertion_in(&self.outcome.stderr).is_some();
        let hint = may_reject.then_some(Hint::OjProtocol);
        self.fault("crashed").remarking(hint)
    }

    fn crashed(&self) -> bool {
        let stderr = &self.outcome.stderr;
        let name = self
            .tool
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        // Shells, Perl and Ruby name the script and a line: `ck: line 3:`, `ck: 3:`, `ck line 3`, `ck:3:`.
        let names_own_line = stderr.split(&format!("/{name}")).skip(1).any(|rest| {
            let rest = rest
                .trim_start_matches([':', ' '])
                .trim_start_matches("line ");
            rest.starts_with(|next: char| next.is_ascii_digit())
        });
        let is_script = gridjudge_runner::Language::of(&self.tool.path).is_none();
        is_script && names_own_line || CRASH_SIGNS.iter().any(|sign| stderr.contains(sign))
    }

    /// From the first place that holds anything.
    fn said(&self) -> String {
        let places: [&dyn Fn() -> String; 5] = [
            &|| self.feedback_file("judgemessage.txt"),
            &|| self.feedback_file("judgeerror.txt"),
            &|| self.feedback_file("teammessage.txt"),
            &|| self.outcome.stderr.trim().to_owned(),
            &|| self.stdout(),
        ];
        places
            .iter()
            .map(|read| read())
            .find(|text| !text.is_empty())
            .unwrap_or_default()
    }

    fn stdout(&self) -> String {
        if !self.speaks_on_stdout {
            return String::new();
        }
        start_of(self.outcome.stdout.reader())
    }

    fn feedback_file(&self, name: &str) -> String {
        let file = self
            .feedback
            .as_ref()
            .and_then(|folder| File::open(folder.join(name)).ok());
        file.map(start_of).unwrap_or_default()
    }
}
