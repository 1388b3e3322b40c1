//! The program under test.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_runner::{BuildError, Language, Program, build};
use itertools::Itertools;

use crate::built::Built;
use crate::monitor::{Monitor, Unit};
use crate::pool::Pace;
use crate::problem::Problem;
use crate::{files, own_program};

/// A solution as the user names it.
#[derive(Clone)]
pub enum Submission {
    /// The problem's own.
    Bundled,
    /// The problem's own, as an editorial would print it.
    Plain,
    /// A source file or an executable.
    File(PathBuf),
    Command(Vec<OsString>),
}

impl Submission {
    pub fn name(&self) -> String {
        match self {
            Submission::Bundled => "bundled".to_owned(),
            Submission::Plain => "plain".to_owned(),
            Submission::File(path) => files::name_of(path),
            Submission::Command(words) => words
                .iter()
                .map(|word| files::name_of(word.as_ref()))
                .join(" "),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Submission::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self, Submission::Bundled | Submission::Plain)
    }

    pub(crate) fn language(&self) -> Option<Language> {
        Language::of(self.path()?)
    }

    pub(crate) fn can_be_sanitized(&self) -> bool {
        matches!(
            self.language(),
            Some(Language::C | Language::Cpp | Language::Rust)
        )
    }
}

pub struct CompileError {
    pub name: String,
    /// What the compiler printed.
    pub diagnostics: String,
}

pub enum Runs {
    Child(Box<Built>),
    /// Many times faster, with no limits and no figures: only for our own solutions.
    InProcess(gridjudge_solutions::Solution),
}

pub struct Solution {
    pub submission: Submission,
    pub runs: Runs,
    pub sanitized: bool,
    /// The judge's stack, where it is smaller than the memory.
    pub stack: Option<u64>,
}

impl Solution {
    pub fn build(
        problem: &Problem,
        submission: &Submission,
        sanitize: bool,
        monitor: &Monitor,
    ) -> Result<Result<Solution, CompileError>> {
        ensure!(
            !sanitize || submission.can_be_sanitized(),
            "--sanitize needs a C, C++ or Rust source file"
        );
        let name = submission.name();
        let program = match submission {
            Submission::Bundled | Submission::Plain => {
                own_program::solver(own(problem, submission)?)?
            }
            Submission::Command(words) => Program::command(words.clone())?,
            Submission::File(path) => {
                let how = if sanitize { " with the sanitizers" } else { "" };
                let _stage = monitor.stage(&format!("compiling {name}{how}"), None, Unit::Nothing);
                match build(path, &problem.toolchains.for_solution(path, sanitize)) {
                    Ok(program) => program,
                    Err(BuildError::Rejected { diagnostics }) => {
                        return Ok(Err(CompileError { name, diagnostics }));
                    }
                    Err(BuildError::Failed(error)) => bail!(error),
                }
            }
        };
        // The sanitizers' frames are several times as large, which is no fault of the solution's.
        let language = submission.language().filter(|_| !sanitize);
        let stack = language.and_then(|language| problem.limits.stack(language));
        let program = match stack {
            Some(bytes) => program.with_stack(bytes),
            None => program,
        };
        Ok(Ok(Solution {
            submission: submission.clone(),
            runs: Runs::Child(Box::new(program.into())),
            sanitized: sanitize,
            stack,
        }))
    }

    pub fn in_process(problem: &Problem, submission: &Submission) -> Result<Solution> {
        Ok(Solution {
            submission: submission.clone(),
            runs: Runs::InProcess(own(problem, submission)?),
            sanitized: false,
            stack: None,
        })
    }

    pub fn built(&self) -> Option<&Built> {
        match &self.runs {
            Runs::Child(built) => Some(built),
            Runs::InProcess(_) => None,
        }
    }

    /// Whether a run is likely to take about a millisecond. Budgets count runs and not seconds, so
    /// that a seed's result does not depend on the machine; this picks the budget.
    pub fn starts_quickly(&self, pace: Pace) -> bool {
        match (self.built(), self.submission.path()) {
            (None, _) => true,
            (Some(built), Some(path)) => {
                !self.sanitized && (built.is_kept_warm(pace) || crate::tool::starts_quickly(path))
            }
            // A command is most often an interpreter.
            (Some(_), None) => false,
        }
    }
}

impl Problem {
    /// Mentions a compiler or flags that none of `submissions` can use.
    pub(crate) fn mention_unused_toolchain(&self, submissions: &[Submission], monitor: &Monitor) {
        if self.toolchains.is_set_for_solution()
            && submissions.iter().all(|one| one.language().is_none())
        {
            monitor
                .note("--flags and --compiler have no effect: the solution is not a source file");
        }
    }
}

fn own(problem: &Problem, submission: &Submission) -> Result<gridjudge_solutions::Solution> {
    let tuned = problem
        .own_solution
        .context("a folder has no bundled solution; name yours after it, as in `. a.cpp`")?;
    Ok(if matches!(submission, Submission::Plain) {
        tuned.plain()
    } else {
        tuned
    })
}
