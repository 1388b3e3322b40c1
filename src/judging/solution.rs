//! The program under test.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use gridjudge_runner::{BuildError, Language, Program, build};

use super::own_program;
use crate::cli::SolutionArgs;
use crate::console::{self, Unit};
use crate::files;
use crate::task::settings::Words;
use crate::task::{Task, lookup};

pub enum Runs {
    Child(Program),
    /// Many times faster, with no limits and no figures: only for our own solutions.
    InProcess(gridjudge_solutions::Solution),
}

pub struct Solution {
    pub name: String,
    pub runs: Runs,
    pub source: Option<PathBuf>,
    pub sanitized: bool,
}

/// What the compiler printed.
pub struct CompileError(pub String);

impl SolutionArgs {
    pub fn is_bundled(&self) -> bool {
        self.path.is_none() && self.command.is_empty()
    }

    pub fn can_be_sanitized(&self) -> bool {
        let language = self.path.as_deref().and_then(Language::of);
        matches!(language, Some(Language::C | Language::Cpp))
    }

    pub fn name(&self) -> String {
        match &self.path {
            Some(path) => files::name_of(path),
            None if self.is_bundled() => "bundled".to_owned(),
            None => itertools::join(
                self.command
                    .iter()
                    .map(|word| files::name_of(word.as_ref())),
                " ",
            ),
        }
    }
}

impl Solution {
    pub fn build(
        task: &Task,
        args: &SolutionArgs,
        sanitize: bool,
    ) -> Result<Result<Solution, CompileError>> {
        ensure!(
            !sanitize || args.can_be_sanitized(),
            "--sanitize needs a C or C++ source file"
        );
        let program = match &args.path {
            Some(path) => {
                let mut options = task.settings.build_options(path);
                options.sanitize = sanitize;
                options
                    .flags
                    .extend(words("--flags", &task.run.flags)?.unwrap_or_default());
                options.compiler = words("--compiler", &task.run.compiler)?.or(options.compiler);
                let how = if sanitize { " with the sanitizers" } else { "" };
                let _spinner = console::progress(
                    &format!("compiling {}{how}", args.name()),
                    None,
                    Unit::Nothing,
                );
                match build(path, &options) {
                    Ok(program) => program,
                    Err(BuildError::Rejected { diagnostics }) => {
                        return Ok(Err(CompileError(diagnostics)));
                    }
                    Err(BuildError::Failed(error)) => bail!(error),
                }
            }
            None if args.is_bundled() => own_program::solver(Self::bundled(task)?.id)?,
            None => Program::command(args.command.clone())?,
        };
        Ok(Ok(Solution {
            name: args.name(),
            runs: Runs::Child(program),
            source: args.path.clone(),
            sanitized: sanitize,
        }))
    }

    pub fn in_process(task: &Task) -> Result<Solution> {
        Ok(Solution {
            name: SolutionArgs::default().name(),
            runs: Runs::InProcess(Self::bundled(task)?),
            source: None,
            sanitized: false,
        })
    }

    fn bundled(task: &Task) -> Result<gridjudge_solutions::Solution> {
        match task.bundled().filter(|_| task.folder.is_none()) {
            Some(problem) => lookup::solution(problem, false),
            None => bail!("a folder has no bundled solution; name yours after it, as in `. a.cpp`"),
        }
    }

    pub fn starts_quickly(&self) -> bool {
        match &self.runs {
            Runs::InProcess(_) => true,
            // A command is most often an interpreter.
            Runs::Child(program) => {
                !self.sanitized && self.source.is_some() && starts_quickly(program)
            }
        }
    }
}

/// Whether a run is likely to take about a millisecond. Budgets count runs and not seconds, so
/// that a seed's result does not depend on the machine; this picks the budget.
pub fn starts_quickly(program: &Program) -> bool {
    use Language::*;
    !matches!(program.language(), Some(Python | Java | JavaScript))
}

fn words(flag: &str, text: &Option<String>) -> Result<Option<Vec<String>>> {
    let split = text.clone().map(Words::try_from).transpose();
    Ok(split
        .map_err(|cause| anyhow!("{flag}: {cause}"))?
        .map(|words| words.0))
}
