//! Builds a [`Problem`] from a name and the caller's options. There is one loader for each kind of
//! place that a problem may come from.

mod bundled;
mod confine;
mod failures;
mod folder;
mod folder_jury;
mod implied;
mod implied_jury;
pub mod inherited;
pub mod lookup;
mod named_files;
mod output_spec;
mod package;
mod programs;
pub mod settings;
pub mod survey;
mod unused;

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_judge::note::IgnoredSetting;
use gridjudge_judge::{
    LaunchMode, Monitor, Note, Options, Pool, Problem, Submission, TestEntry, files, pool,
};
use gridjudge_runner::Confinement;

use crate::verify;
use lookup::Found;
use package::Generated;
use settings::Settings;

/// What the problem is loaded for, which decides what it needs.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// Neither its tests nor its time limit. No program is run.
    Running,
    /// As `Running`, with its jury.
    Checking,
    Generating,
    /// On these tests, or with none, on the problem's own.
    Judging(&'a [TestEntry]),
    Fuzzing,
    Verifying,
}

pub fn is_package(name: &Path) -> bool {
    package::is_package(name) || package::is_archive(name)
}

/// With a package's tests made and its time limit derived, as far as `purpose` needs them.
pub fn for_purpose(
    name: &Path,
    options: &Options,
    purpose: Purpose,
    monitor: &Monitor,
) -> Result<Problem> {
    let mut loading = Loading::open(name, options, purpose, monitor)?;
    loading.find_jury(None)?;
    Ok(loading.finish())
}

/// As [`for_purpose`], with what a folder implies and the caller has left out. In a folder,
/// [`Submission::Bundled`] stands for a solution that was not named.
pub fn with_solution(
    name: &Path,
    options: &Options,
    submission: Submission,
    purpose: Purpose,
    monitor: &Monitor,
) -> Result<(Problem, Submission)> {
    let foreign = submission.path().and_then(confine::packaged_solution);
    let options = &Options {
        confine: options.confine.or(foreign.is_some().then_some(true)),
        ..options.clone()
    };
    let mut loading = Loading::open(name, options, purpose, monitor)?;
    let submission = implied::complete(&mut loading, submission)?;
    let mut problem = loading.finish();
    if let Some(policy) = &mut problem.toolchains.confinement {
        let foreign = submission.path().and_then(confine::packaged_solution);
        policy.foreign_solutions.extend(foreign);
    }
    Ok((problem, submission))
}

/// A problem that has been read, before it gets what its folder implies.
struct Loading<'a> {
    problem: Problem,
    /// `None` for a bundled problem.
    root: Option<PathBuf>,
    /// The caller's, with confinement decided.
    options: Options,
    purpose: Purpose<'a>,
    monitor: &'a Monitor,
    /// The file that was tried out as a checker or an interactor, and so has had its note.
    tried: Option<PathBuf>,
}

impl<'a> Loading<'a> {
    fn open(
        typed: &Path,
        options: &Options,
        purpose: Purpose<'a>,
        monitor: &'a Monitor,
    ) -> Result<Self> {
        let mut options = options.clone();
        let (mut problem, root, generated) = match lookup::problem(typed)? {
            Found::Bundled(rules) => (bundled::load(rules, &options, monitor)?, None, None),
            Found::Folder => {
                let is_foreign = typed.is_file() || confine::package_around(typed).is_some();
                if is_foreign || options.confine == Some(true) {
                    failures::migrate_from_cache()?;
                }
                options.confine.get_or_insert(is_foreign);
                let root = if typed.is_file() {
                    package::unpacked(typed, monitor)?
                } else {
                    typed.to_owned()
                };
                let (problem, generated) = read_folder(typed, &root, &options, monitor)?;
                (problem, Some(root), generated)
            }
        };
        confine::hide_answers(&mut problem, typed)?;
        if matches!(purpose, Purpose::Verifying) && problem.grading.is_none() {
            if let Some(root) = &root {
                problem.jury_solutions = package::submissions_in(root)?;
            }
            bundled::add_own_solutions(&mut problem);
        }
        let mut loading = Loading {
            problem,
            root,
            options,
            purpose,
            monitor,
            tried: None,
        };
        loading.prepare_package(generated)?;
        Ok(loading)
    }

    fn prepare_package(&mut self, generated: Option<Generated>) -> Result<()> {
        let jobs = self.options.jobs.unwrap_or_else(pool::cores);
        let pool = &mut Pool::new(jobs, self.monitor, LaunchMode::Measured);
        if let Some(generated) = generated
            && !matches!(self.purpose, Purpose::Running | Purpose::Checking)
        {
            generated.make_missing(pool, &self.problem)?;
        }
        if matches!(self.purpose, Purpose::Judging(_) | Purpose::Fuzzing) {
            verify::settle_time_limit(pool, &mut self.problem)?;
        }
        if !matches!(self.purpose, Purpose::Verifying) {
            if let Some(summary) = self.problem.summary() {
                self.monitor.note(Note::Recognised(summary));
            }
            unused::mention_unsupported(&self.problem, self.monitor);
        }
        if self.problem.toolchains.confinement.is_some()
            && let Some(shortfall) = Confinement::shortfall()
        {
            self.monitor.note(Note::WeakConfinement(shortfall));
        }
        Ok(())
    }

    fn finish(self) -> Problem {
        if let Some(root) = self.root.filter(|root| !package::is_package(root))
            && !matches!(self.purpose, Purpose::Running | Purpose::Generating)
        {
            unused::mention_files(&root, &self.problem, self.tried.as_deref(), self.monitor);
            let set = Settings::read(&root).ok().and_then(|it| it.protocol);
            if self.options.protocol.or(set).is_some() && self.problem.jury.only_compares() {
                self.monitor.note(IgnoredSetting::ProtocolWithoutChecker);
            }
        }
        unused::mention_options(&self.problem, &self.options, self.monitor);
        self.problem
    }
}

/// `typed` is `root`, or the zip whose files are there.
fn read_folder(
    typed: &Path,
    root: &Path,
    options: &Options,
    monitor: &Monitor,
) -> Result<(Problem, Option<Generated>)> {
    let mut problem = folder::load(root, options, monitor)?;
    problem.name = files::name_of(typed);
    let generated = package::read(root, &mut problem, options)
        .map_err(|error| error.context(files::folder_name_of(typed)))?;
    if typed.is_file() || generated.is_some() {
        failures::keep_in_data_folder(&mut problem, typed, root)?;
    }
    if generated.is_none() && problem.jury.only_compares() && options.compare.is_none() {
        package::refuse_unread_checker(root)?;
    }
    if generated.is_none() && typed.is_file() {
        let how = if problem.jury.only_compares() {
            "compared with the answers"
        } else {
            "judged as you have set"
        };
        problem.recognised = Some(format!("a zip of tests: {how}"));
    }
    Ok((problem, generated))
}
