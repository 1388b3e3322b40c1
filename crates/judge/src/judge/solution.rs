//! The program under test.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub use gridjudge_runner::Build;
use gridjudge_runner::{Language, Program, reads};
use itertools::Itertools;

use super::defaults;
use crate::build_spec::{Role, confined_command, standard};
use crate::built::Built;
use crate::cause::Cause;
use crate::hint::Hint;
use crate::monitor::{Monitor, Unit};
use crate::note::{IgnoredSetting, Note};
use crate::pool::LaunchMode;
use crate::problem::Problem;
use crate::{excerpt, files, modules, own_program};

/// Sanitizers slow a program by about this much at worst.
const SANITIZER_SLOWDOWN: u32 = 5;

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

    pub fn language(&self) -> Option<Language> {
        Language::of(self.path()?)
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.language(), Some(Language::C | Language::Cpp))
    }

    pub fn can_be_sanitized(&self) -> bool {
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
    /// What in the command line is to blame, if that is known.
    pub cause: Option<Cause>,
}

impl CompileError {
    /// For a solution that was to make answers, whose failure is the jury's.
    pub fn into_fault(self) -> anyhow::Error {
        let diagnostics = excerpt::head(&self.diagnostics, 20);
        anyhow::anyhow!("{} does not compile:\n{diagnostics}", self.name)
    }
}

pub enum Runs {
    Child(Box<Built>),
    /// Many times faster, with no limits and no figures: only for our own solutions.
    InProcess(gridjudge_solutions::Solution),
}

pub struct Solution {
    pub submission: Submission,
    pub runs: Runs,
    pub build: Build,
    /// It gets so many times the time limit.
    pub slowdown: u32,
    /// The judge's stack, where it is smaller than the memory.
    pub stack: Option<u64>,
}

impl Solution {
    pub fn build(
        problem: &Problem,
        submission: &Submission,
        build: Build,
        monitor: &Monitor,
    ) -> Result<Result<Solution, CompileError>> {
        Solution::build_with(problem, submission, (build, &[]), monitor)
    }

    /// With more flags for the compiler, such as the user's debug flags.
    pub fn build_with(
        problem: &Problem,
        submission: &Submission,
        (build, more_flags): (Build, &[String]),
        monitor: &Monitor,
    ) -> Result<Result<Solution, CompileError>> {
        let sanitize = build != Build::Normal;
        ensure!(
            !sanitize || submission.can_be_sanitized(),
            Hint::DoNotSanitize.error("the sanitizers need a C, C++ or Rust source file")
        );
        let name = submission.name();
        let program = match submission {
            Submission::Bundled | Submission::Plain => {
                own_program::solver(own(problem, submission)?)?
            }
            Submission::Command(words) => command(problem, words)?,
            Submission::File(path) => {
                let how = if sanitize { " with the sanitizers" } else { "" };
                let options = |source: &Path| {
                    let mut options = problem.toolchains.for_solution(source, build);
                    options.flags.extend_from_slice(more_flags);
                    options
                };
                let hints = problem.hints_for(path);
                let recipe = problem
                    .build_spec
                    .recipe(path, Role::Submission, &hints, &options)?;
                let _stage = monitor.stage(&format!("compiling {name}{how}"), None, Unit::Nothing);
                match recipe.build()? {
                    Ok(program) => {
                        if recipe.fell_back_from_pypy(&program) && !hints.is_packaged {
                            monitor.note(Note::PyPyRefused { name });
                        } else if let Some(standard) = recipe.other_standard()
                            && !hints.is_packaged
                        {
                            monitor.note(Note::OtherStandard { name, standard });
                        }
                        modules::admit(program, path, &options(path))
                    }
                    Err(diagnostics) => {
                        let options = options(path);
                        let cause = defaults::lost_maths_library(path, &diagnostics, &options)
                            .or_else(|| standard::cause(path, &diagnostics, &options))
                            .or_else(|| defaults::outside_cargo(path, &diagnostics, &options));
                        return Ok(Err(CompileError {
                            name,
                            diagnostics,
                            cause,
                        }));
                    }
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
            build,
            slowdown: if sanitize { SANITIZER_SLOWDOWN } else { 1 },
            stack,
        }))
    }

    pub fn in_process(problem: &Problem, submission: &Submission) -> Result<Solution> {
        Ok(Solution {
            submission: submission.clone(),
            runs: Runs::InProcess(own(problem, submission)?),
            build: Build::Normal,
            slowdown: 1,
            stack: None,
        })
    }

    pub fn is_sanitized(&self) -> bool {
        self.build != Build::Normal
    }

    pub fn built(&self) -> Option<&Built> {
        match &self.runs {
            Runs::Child(built) => Some(built),
            Runs::InProcess(_) => None,
        }
    }

    /// Those that point at bugs, printable and one line each.
    pub fn compiler_warnings(&self) -> Vec<String> {
        let warnings = self
            .built()
            .into_iter()
            .flat_map(|built| built.program.warnings());
        let name = self.submission.name();
        let named =
            warnings.map(|warning| format!("{name}:{}", warning.replacen(" warning:", "", 1)));
        named
            .map(|line| excerpt::one_line(&line))
            .unique()
            .collect()
    }

    /// Whether a run is likely to take about a millisecond. Budgets count runs and not seconds, so
    /// that a seed's result does not depend on the machine; this picks the budget.
    pub fn starts_quickly(&self, launch_mode: LaunchMode) -> bool {
        match (self.built(), self.submission.path()) {
            (None, _) => true,
            (Some(built), Some(path)) => {
                !self.is_sanitized()
                    && (built.is_kept_warm(launch_mode) || crate::tool::starts_quickly(path))
            }
            // A command is most often an interpreter.
            (Some(_), None) => false,
        }
    }
}

impl Problem {
    /// Mentions a compiler or flags that none of `submissions` can use.
    pub fn mention_unused_toolchain(&self, submissions: &[Submission], monitor: &Monitor) {
        if !self.toolchains.solution.words().is_empty()
            && submissions
                .iter()
                .all(|one| one.path().and_then(Language::of).is_none())
        {
            monitor.note(IgnoredSetting::Toolchain);
        }
    }
}

/// Its own files are the current folder, those that it names, their neighbours, and their modules.
fn command(problem: &Problem, words: &[OsString]) -> Result<Program> {
    let named = words.iter().map(Path::new).filter(|path| path.is_file());
    let mut options = problem
        .toolchains
        .for_solution(Path::new(""), Build::Normal);
    let mut program = confined_command(words.to_vec(), options.confinement.clone())?;
    program = program.reading(Path::new("."));
    let name = files::lower_stem(program.executable());
    if name.starts_with("python") || name.starts_with("pypy") {
        options.compiler = Some(vec![program.executable().to_string_lossy().into()]);
    }
    for file in named {
        reads::note(file);
        program = modules::admit(program.reading(files::folder_of(file)), file, &options);
    }
    Ok(program)
}

fn own(problem: &Problem, submission: &Submission) -> Result<gridjudge_solutions::Solution> {
    let tuned = problem
        .own_solution
        .ok_or_else(|| Hint::NameSolution.error("a folder has no bundled solution"))?;
    Ok(if matches!(submission, Submission::Plain) {
        tuned.plain()
    } else {
        tuned
    })
}
