//! The ways in which a program comes to be.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridjudge_runner::{
    BuildError, BuildOptions, Confinement, Ending, Error, Input, Job, Language, Limits, Program,
    Runner, build,
};

use super::standard;
use crate::cause::Standard;
use crate::units::MB;

const SCRIPT_LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory_bytes: 4096 * MB,
    output_bytes: 1024 * MB,
};

#[derive(Clone)]
pub enum BuildPlan {
    Source {
        main: PathBuf,
        /// The first that compiles is used.
        attempts: Vec<BuildOptions>,
        /// A folder whose files the program finds where it starts.
        working_files: Option<PathBuf>,
    },
    /// A script in a language that the runner does not know.
    Script {
        command: Vec<OsString>,
        working_files: Option<PathBuf>,
        confinement: Option<Confinement>,
    },
    /// A folder in the cache, with a `build` or a `run` script.
    BuildScript {
        folder: PathBuf,
        confinement: Option<Confinement>,
    },
    /// With a printable reason.
    Unavailable(String),
}

/// The error for a program that nothing on this machine can build. It is printable.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(pub String);

impl BuildPlan {
    pub fn source(main: PathBuf, options: BuildOptions) -> BuildPlan {
        BuildPlan::Source {
            main,
            attempts: vec![options],
            working_files: None,
        }
    }

    pub(super) fn script(
        interpreter: &str,
        script: &Path,
        working_files: Option<PathBuf>,
        options: BuildOptions,
    ) -> anyhow::Result<BuildPlan> {
        Ok(BuildPlan::Script {
            command: vec![interpreter.into(), std::path::absolute(script)?.into()],
            working_files,
            confinement: options.confinement.map(|rules| rules.reading(script)),
        })
    }

    /// Whether `program`, which this has built, runs on Python because PyPy refused it.
    pub fn fell_back_from_pypy(&self, program: &Program) -> bool {
        let has_choice = matches!(self, BuildPlan::Source { attempts, .. } if attempts.len() > 1);
        let interpreter = program.executable().file_name().unwrap_or_default();
        has_choice
            && program.language() == Some(Language::Python)
            && !interpreter.to_string_lossy().starts_with("pypy")
    }

    /// The standard of C or C++ that this has built under, if the default would not do.
    pub fn other_standard(&self) -> Option<Standard> {
        match self {
            BuildPlan::Source { main, attempts, .. } => standard::noted(main, &attempts[0]),
            _ => None,
        }
    }

    /// The inner error is the compiler's word on a faulty source.
    pub fn build(&self) -> anyhow::Result<Result<Program, String>> {
        let (built, working_files) = match self {
            BuildPlan::Source {
                main,
                attempts,
                working_files,
            } => (first_that_compiles(main, attempts), working_files.as_ref()),
            BuildPlan::Script {
                command,
                working_files,
                confinement,
            } => {
                let program = confined_command(command.clone(), confinement.clone());
                (program.map_err(BuildError::from), working_files.as_ref())
            }
            BuildPlan::BuildScript {
                folder,
                confinement,
            } => (run_build_script(folder, confinement)?, Some(folder)),
            BuildPlan::Unavailable(why) => return Err(Unavailable(why.clone()).into()),
        };
        match built {
            Ok(program) => Ok(Ok(match working_files {
                Some(folder) => program.among_files_of(folder),
                None => program,
            })),
            Err(BuildError::Rejected { diagnostics }) => Ok(Err(diagnostics)),
            Err(BuildError::Failed(error @ (Error::Missing { .. } | Error::Unusable { .. }))) => {
                Err(Unavailable(error.to_string()).into())
            }
            Err(BuildError::Failed(error)) => Err(error.into()),
        }
    }
}

pub fn confined_command(
    words: Vec<OsString>,
    rules: Option<Confinement>,
) -> Result<Program, Error> {
    let program = Program::command(words)?;
    Ok(match rules {
        Some(rules) => program.confined(rules),
        None => program,
    })
}

/// If none does, the failure is that of the first.
fn first_that_compiles(main: &Path, attempts: &[BuildOptions]) -> Result<Program, BuildError> {
    let options = &attempts[0];
    if let Some(program) = standard::build_as_noted(main, options) {
        return Ok(program);
    }
    let first = build(main, options);
    let Err(BuildError::Rejected { diagnostics }) = &first else {
        return first;
    };
    let later = attempts[1..].iter().find_map(|it| build(main, it).ok());
    let later = later.or_else(|| standard::build_under_another(main, diagnostics, options));
    later.map_or(first, Ok)
}

fn run_build_script(
    folder: &Path,
    confinement: &Option<Confinement>,
) -> anyhow::Result<Result<Program, BuildError>> {
    let done = folder.join(".built");
    // Beside the folder, where the script cannot put a link in its place.
    let lock = File::create(folder.with_extension("lock"))?;
    lock.lock()?;
    if folder.join("build").exists() && !done.exists() {
        let words = ["sh", "-c", "cd \"$0\" && exec ./build"].map(OsString::from);
        let rules = confinement.clone().map(|rules| rules.writing(folder));
        let script = confined_command(words.into_iter().chain([folder.into()]).collect(), rules)?;
        let outcome = Runner::new()?.run(&Job::new(&script, Input::Bytes(b""), SCRIPT_LIMITS))?;
        if outcome.ending != Ending::Exited(0) {
            return Ok(Err(BuildError::Rejected {
                diagnostics: format!("its build script failed\n{}", outcome.stderr),
            }));
        }
        // The script may have left a link of that name.
        File::create_new(done)?;
    }
    let options = BuildOptions {
        confinement: confinement.clone(),
        ..BuildOptions::default()
    };
    Ok(build(&folder.join("run"), &options))
}
