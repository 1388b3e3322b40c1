//! Builds a [`Task`] from a name, the folder's settings and the flags, which win.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use gridjudge_checker::{Comparison, Description, Problem, Scale};
use gridjudge_runner::{BuildError, Limits, Program, build};

use super::lookup::{self, Found};
use super::settings::{Settings, TOLERANCES};
use super::{Task, Verifier};
use crate::cli::{Compare, FolderArgs, RunArgs};
use crate::console::{self, Unit};
use crate::files;
use crate::judging::Checker;
use crate::report::excerpt;
use crate::units::MB;

const DESCRIPTION_FILE: &str = "input.spec";

/// Says which of a folder's programs are worth compiling, and whether figures are reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judging,
    Fuzzing,
    Generating,
}

impl Task {
    fn plain(name: String, base_limits: Limits, large: bool, run: RunArgs) -> Task {
        Task {
            name,
            folder: None,
            scale: if large { Scale::Large } else { Scale::Judge },
            verifier: Verifier::Nothing,
            interactor: None,
            description: None,
            generator: None,
            brute: None,
            settings: Settings::default(),
            run,
            purpose: Purpose::Judging,
            base_limits,
            helper_limits: base_limits,
        }
    }

    pub fn of_bundled(problem: &'static dyn Problem, large: bool, run: RunArgs) -> Task {
        let info = problem.info();
        let limits = Limits {
            time: info.time_limit,
            memory_bytes: info.memory_limit_mb * MB,
            output_bytes: 64 * MB,
        };
        Task {
            verifier: Verifier::Bundled(problem),
            ..Task::plain(info.id.to_owned(), limits, large, run)
        }
    }

    fn of_folder(folder: &Path, large: bool, run: RunArgs) -> Result<Task> {
        let settings = Settings::read(folder)?;
        let limits = Limits {
            time: Duration::from_millis(settings.time_limit_ms.map_or(2000, |ms| ms.0)),
            memory_bytes: settings.memory_limit_mb.map_or(256, |mb| mb.0) * MB,
            output_bytes: settings.output_limit_mb.map_or(256, |mb| mb.0) * MB,
        };
        Ok(Task {
            folder: Some(folder.to_owned()),
            settings,
            ..Task::plain(files::name_of(folder), limits, large, run)
        })
    }

    pub fn new(
        name: &Path,
        large: bool,
        run: RunArgs,
        flags: &FolderArgs,
        purpose: Purpose,
    ) -> Result<Task> {
        let mut task = match lookup::problem(name)? {
            Found::Bundled(problem) => {
                let judges = flags.checker.is_some() || flags.interactor.is_some();
                let compares =
                    flags.compare.is_some() || flags.tolerance.is_some() || flags.brute.is_some();
                let id = problem.info().id;
                ensure!(
                    !judges && !compares,
                    "{id} has its own checker; to judge another way, name a folder"
                );
                Task::of_bundled(problem, large, run)
            }
            Found::Folder => Task::of_folder(name, large, run)?,
        };
        task.purpose = purpose;
        let usual = (5 * task.limits().time).max(Duration::from_secs(5));
        let set = task
            .settings
            .helper_time_limit_ms
            .map(|ms| Duration::from_millis(ms.0));
        task.helper_limits = Limits {
            time: flags.helper_time_limit.or(set).unwrap_or(usual),
            memory_bytes: task.limits().memory_bytes.max(2048 * MB),
            output_bytes: task.limits().output_bytes.max(256 * MB),
        };
        task.description = task
            .description_path(flags)
            .map(|path| read_description(&path))
            .transpose()?;
        // A description named on the command line outranks the folder's generator.
        if purpose != Purpose::Judging && (flags.spec.is_none() || flags.generator.is_some()) {
            task.generator =
                task.helper("generator", &flags.generator, &task.settings.generator)?;
        }
        if purpose != Purpose::Generating && task.folder.is_some() {
            task.add_judges(flags)?;
        }
        Ok(task)
    }

    fn add_judges(&mut self, flags: &FolderArgs) -> Result<()> {
        self.interactor =
            self.helper("interactor", &flags.interactor, &self.settings.interactor)?;
        ensure!(
            self.interactor.is_some() || !self.settings.interactive,
            "this problem is interactive; name its interactor with --interactor"
        );
        if self.interactor.is_none() {
            self.brute = self.helper("brute force", &flags.brute, &self.settings.brute)?;
        }
        // Asking for a comparison on the command line sets the folder's checker aside.
        let compares = flags.compare.is_some() || flags.tolerance.is_some();
        ensure!(
            self.interactor.is_none() || !compares && flags.brute.is_none(),
            "an interactor gives the verdict itself; to judge its report, name a --checker"
        );
        let set = self.settings.checker.clone().filter(|_| !compares);
        let named = flags.checker.as_ref().or(set.as_ref());
        let is_file = self
            .chosen(&flags.checker, &set)
            .is_some_and(|path| path.is_file());
        let bundled = named
            .filter(|_| !is_file)
            .and_then(|name| lookup::by_name(name.to_str()?));
        self.verifier = if let Some(problem) = bundled {
            Verifier::Bundled(problem)
        } else if let Some(program) = self.helper("checker", &flags.checker, &set)? {
            Verifier::Checker(Checker::new(
                program,
                flags.protocol.or(self.settings.protocol),
            ))
        } else if self.interactor.is_some() {
            Verifier::Nothing
        } else {
            Verifier::Compare(self.comparison(flags)?)
        };
        Ok(())
    }

    fn comparison(&self, flags: &FolderArgs) -> Result<Comparison> {
        let implied = |tolerance: Option<f64>| tolerance.map(|_| Compare::Float);
        let set_tolerance = self.settings.tolerance.map(|tolerance| tolerance.0);
        let asked = flags.compare.or(implied(flags.tolerance));
        let tolerance = flags.tolerance.or(set_tolerance).unwrap_or(1e-6);
        ensure!(
            TOLERANCES.contains(&tolerance),
            "--tolerance must be from 1e-15 to 1"
        );
        Ok(
            match asked.or(self.settings.compare).or(implied(set_tolerance)) {
                None | Some(Compare::Tokens) => Comparison::Tokens,
                Some(Compare::Exact) => Comparison::Exact,
                Some(Compare::CaseBlind) => Comparison::CaseBlind,
                Some(Compare::Float) => Comparison::Float(tolerance),
            },
        )
    }

    /// A flag's path counts from the current folder, a setting's from the problem's.
    fn chosen(&self, flag: &Option<PathBuf>, setting: &Option<PathBuf>) -> Option<PathBuf> {
        let set = || Some(self.folder.as_ref()?.join(setting.as_ref()?));
        flag.clone().or_else(set)
    }

    fn description_path(&self, flags: &FolderArgs) -> Option<PathBuf> {
        let usual = self.chosen(&None, &Some(DESCRIPTION_FILE.into()));
        self.chosen(&flags.spec, &self.settings.spec)
            .or(usual.filter(|path| path.exists()))
    }

    fn helper(
        &self,
        role: &str,
        flag: &Option<PathBuf>,
        setting: &Option<PathBuf>,
    ) -> Result<Option<Program>> {
        let Some(path) = self.chosen(flag, setting) else {
            return Ok(None);
        };
        let name = files::name_of(&path);
        let _spinner = console::progress(&format!("compiling {name}"), None, Unit::Nothing);
        match build(&path, &self.settings.build_options(&path)) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Failed(error)) => bail!("cannot use the {role}: {error}"),
            Err(BuildError::Rejected { diagnostics }) => {
                bail!(
                    "the {role} {name} does not compile:\n{}",
                    excerpt::head(&diagnostics, 20)
                )
            }
        }
    }
}

fn read_description(path: &Path) -> Result<Description> {
    let text = files::read_text(path)?;
    Description::parse(&text).map_err(|error| {
        let excerpt = excerpt::around(text.as_bytes(), error.place, 0);
        anyhow!("{}, {error}\n{excerpt}", files::name_of(path))
    })
}
