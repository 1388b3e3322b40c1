//! Builds and judges an export where nothing of the user's can be found.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_bundle::ProvidedCrate;
use gridjudge_runner::{BuildOptions, Language, SearchPaths};
use tempfile::TempDir;
use toml::{Table, toml};

use super::Export;
use super::settings::standard_flag;
use crate::build_spec::{ProgramInfo, Role, Unavailable};
use crate::files;
use crate::judge::{self, Build, CompileError, JudgeRequest, Submission, Suite};
use crate::monitor::{Monitor, Unit};
use crate::pool::Pool;
use crate::problem::Problem;
use crate::store::{self, Key};

const NAME: &str = "the export";

pub enum Compiled {
    Built(Box<Standalone>),
    /// With the error under the preferred standard, if there were several.
    Rejected(CompileError),
    /// This machine has nothing to build it with.
    Skipped(Unavailable),
}

/// An export in a folder of its own, and the options that build it there.
pub struct Standalone {
    path: PathBuf,
    options: BuildOptions,
    /// The C or C++ standard or the Rust edition, if one was chosen.
    pub standard: Option<String>,
    /// The preferred ones, under which it does not compile.
    pub failed_standards: Vec<String>,
    _folder: TempDir,
    _package_lock: Option<File>,
}

/// Builds the file with each of the judge's standards in turn, until one succeeds.
pub fn compile(problem: &Problem, export: &Export, monitor: &Monitor) -> Result<Compiled> {
    let _stage = monitor.stage("compiling the export", None, Unit::Nothing);
    let standards = &export.settings.standards;
    let mut first_error = None;
    for index in 0..standards.len().max(1) {
        let mut standalone = Standalone::write(export, standards.get(index))?;
        standalone.failed_standards = standards[..index].to_vec();
        match standalone.build(problem) {
            Ok(Ok(())) => return Ok(Compiled::Built(Box::new(standalone))),
            Ok(Err(diagnostics)) => first_error = first_error.or(Some(diagnostics)),
            Err(error) => return error.downcast().map(Compiled::Skipped),
        }
    }
    Ok(Compiled::Rejected(CompileError {
        name: NAME.to_owned(),
        diagnostics: first_error.unwrap_or_default(),
        cause: None,
    }))
}

impl Standalone {
    fn write(export: &Export, standard: Option<&String>) -> Result<Standalone> {
        let folder = tempfile::tempdir().context("cannot make a folder to build in")?;
        let mut path = folder.path().join(&export.file_name);
        let mut options = export.settings.options.clone();
        let mut package_lock = None;
        match (Language::of(&path), standard) {
            (Some(Language::Rust), Some(edition)) if !export.joined.provided_crates.is_empty() => {
                let (main, lock) = package_of_provided_crates(export, edition)
                    .context("cannot make a package to build in")?;
                path = main;
                package_lock = Some(lock);
                options.compiler = None;
            }
            (Some(Language::Rust), Some(edition)) => {
                options.flags.push(format!("--edition={edition}"));
            }
            (_, Some(standard)) => options.flags.push(standard_flag(standard)),
            // By default, javac looks for classes in the current folder too.
            (Some(Language::Java), None) => {
                let class_path = folder.path().to_string_lossy().into_owned();
                options.flags.extend(["-cp".to_owned(), class_path]);
            }
            _ => {}
        }
        // The user's copies stand in for the judge's. Joining has checked all the other imports.
        if !export.joined.provided_modules.is_empty() {
            options.search_paths = SearchPaths::Users;
        }
        fs::write(&path, export.text()).context("cannot write the file to build")?;
        Ok(Standalone {
            path,
            options,
            standard: standard.cloned(),
            failed_standards: Vec::new(),
            _folder: folder,
            _package_lock: package_lock,
        })
    }

    /// The inner error is what the compiler printed.
    fn build(&self, problem: &Problem) -> Result<Result<(), String>> {
        let options = |_: &Path| self.options.clone();
        // A package's grader and included files are part of its judge.
        let recipe = (problem.build_spec).recipe(
            &self.path,
            Role::Submission,
            &ProgramInfo::default(),
            &options,
        )?;
        // The folder will be gone, and the lines are not those of the source.
        let path = self.path.to_string_lossy();
        let outcome = recipe.build()?.map(drop);
        Ok(outcome.map_err(|diagnostics| diagnostics.replace(&*path, "<export>")))
    }

    /// `None` if the problem has no tests.
    pub fn judge(self, pool: &mut Pool, mut problem: Problem) -> Result<Option<Suite>> {
        let listing = problem
            .test_set
            .list(Some(&self.path), &Monitor::silent())?;
        if listing.all().next().is_none() {
            return Ok(None);
        }
        problem.toolchains.fixed = Some(self.options);
        let request = JudgeRequest {
            submission: &Submission::File(self.path),
            build: Build::Normal,
            named: &[],
            show: false,
        };
        let mut suite = judge::run(pool, &problem, &request)?.map_err(CompileError::into_fault)?;
        suite.solution = NAME.to_owned();
        Ok(Some(suite))
    }
}

/// A place in a package that has only the crates that the judge provides. The package is kept, so
/// that they are built once, and is ours while the returned file is open.
fn package_of_provided_crates(export: &Export, edition: &str) -> Result<(PathBuf, File)> {
    let crates = export.joined.provided_crates.iter();
    let dependencies: Table = crates
        .map(|it| (it.name.clone(), dependency(it).into()))
        .collect();
    let manifest = toml! {
        dependencies = dependencies
        [package]
        name = "export"
        edition = edition
        [workspace]
    };
    let manifest = manifest.to_string();
    let name = Key::default().with(&manifest).name();
    let folder = store::root(&format!("gridjudge-exports/{name}"))?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    let programs = folder.join("src/bin");
    let _ = fs::remove_dir_all(&programs);
    fs::create_dir_all(&programs)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    // With the user's versions, nothing has to be fetched.
    let pinned = folder.join("Cargo.lock");
    if let (Some(users), false) = (&export.joined.lock_file, pinned.exists()) {
        fs::copy(users, pinned)?;
    }
    let stem = files::lower_stem(&export.file_name);
    let name = stem.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    Ok((programs.join(name).with_extension("rs"), lock))
}

fn dependency(provided: &ProvidedCrate) -> Table {
    let mut keys = toml! { features = (provided.features.clone()) };
    let mut set = |(key, value): (&str, &str)| drop(keys.insert(key.into(), value.into()));
    let source = provided.source.split('#').next().unwrap_or_default();
    match source.strip_prefix("git+") {
        Some(address) => {
            // The query is the choice of a commit, such as `branch=main`.
            let (repository, query) = address.split_once('?').unwrap_or((address, ""));
            set(("git", repository));
            query.split_once('=').into_iter().for_each(set);
        }
        None => set(("version", &format!("={}", provided.version))),
    }
    keys
}
