//! One file to submit: a bundled solution, or a user's source with its libraries.
//!
//! [`run`] makes the file. [`compile`] builds it as its judge would, which must succeed before it
//! is handed out, and [`Standalone::judge`] runs it on the problem's tests.

mod bundled;
mod delivery;
pub mod judges;
mod settings;
mod standalone;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridjudge_bundle::{Joined, TargetJudge};
use gridjudge_runner::{BuildOptions, Language};

use crate::files;
use crate::judge::Submission;
use crate::monitor::{Monitor, Unit};
use crate::problem::Problem;
pub use delivery::Submitter;
pub use gridjudge_bundle::{JoinWarning, NotProvided};
use judges::OnlineJudge;
use settings::{JudgeSettings, ONLINE_JUDGE};
pub use standalone::{Compiled, Standalone, compile};

pub struct Export {
    pub joined: Joined,
    /// The name that it is built under.
    file_name: PathBuf,
    settings: JudgeSettings,
    pub judge: Option<&'static OnlineJudge>,
    pub warnings: Vec<ExportWarning>,
    /// Where to submit it.
    pub address: Option<String>,
}

pub enum ExportWarning {
    Joining(JoinWarning),
    /// A flag of the user's defines something that the file reads.
    LostFlag(String),
    /// The file reads `ONLINE_JUDGE`, which the judge does not define.
    NoOnlineJudge,
    /// The libraries have lost their comments and indentation, as the file had so many KB.
    Minified(usize),
    /// The judge does not offer the source's own Rust edition.
    EditionNotOffered(String),
}

/// A `judge` that is given outranks that of the problem's address.
pub fn run(
    problem: &Problem,
    submission: &Submission,
    judge: Option<&'static OnlineJudge>,
    monitor: &Monitor,
) -> Result<Export> {
    let url = problem.url.as_deref();
    let home = url.and_then(judges::of_address);
    let judge = judge.or(home);
    let source = submission.path().unwrap_or(Path::new("main.rs"));
    let name = files::name_of(source);
    ensure!(
        Language::of(source).is_some(),
        "{name} is not a source file, by its extension"
    );
    let options = problem
        .toolchains
        .for_solution(source, gridjudge_runner::Build::Normal);
    let settings = JudgeSettings::new(source, &options, judge)?;
    let joined = if submission.path().is_some() {
        let _stage = monitor.stage(&format!("joining {name}"), None, Unit::Nothing);
        join(source, options, &settings, judge)?
    } else {
        bundled_solution(problem, submission)?
    };
    let is_for_home = home.is_none() || judge.map(|it| &it.key) == home.map(|it| &it.key);
    let warnings = joined.warnings.iter().cloned();
    let mut export = Export {
        warnings: warnings.map(ExportWarning::Joining).collect(),
        joined,
        file_name: source.file_name().unwrap_or_default().into(),
        settings,
        judge,
        address: url.filter(|_| is_for_home).map(judges::submit_address),
    };
    export.warn_of_lost_macros();
    if Language::of(source) == Some(Language::Rust)
        && let Some(own) = (export.settings).choose_editions(&export.joined.editions, judge)
        && !export.settings.standards.contains(&own)
    {
        export.warnings.push(ExportWarning::EditionNotOffered(own));
    }
    if let Some(judge) = judge {
        export.fit_size_limit(judge)?;
    }
    Ok(export)
}

fn join(
    source: &Path,
    mut options: BuildOptions,
    settings: &JudgeSettings,
    judge: Option<&OnlineJudge>,
) -> Result<Joined> {
    options.judge_macro = settings.options.judge_macro;
    let mut target = TargetJudge {
        c_flags: settings.preprocessor_flags(),
        ..TargetJudge::default()
    };
    if let Some(judge) = judge {
        target.crates = judge.crates.clone();
        target.python_modules = judge.python_modules.clone();
    }
    if settings.loses_online_judge {
        target.missing_cfgs.push(ONLINE_JUDGE.to_owned());
    }
    gridjudge_bundle::join(source, &options, &target)
}

fn bundled_solution(problem: &Problem, submission: &Submission) -> Result<Joined> {
    let rules = gridjudge_checker::find(&problem.name).context("no bundled problem")?;
    let mut solution = gridjudge_solutions::find(&problem.name).context("no bundled solution")?;
    if matches!(submission, Submission::Plain) {
        solution = solution.plain();
    }
    Ok(Joined {
        text: bundled::one_file(rules.info(), &solution)?.into_bytes(),
        ..Joined::default()
    })
}

impl Export {
    pub fn text(&self) -> &[u8] {
        &self.joined.text
    }

    /// The crates and Python packages that it needs from the judge.
    pub fn provided(&self) -> Vec<String> {
        let crates = self.joined.provided_crates.iter().map(|it| &it.name);
        crates
            .chain(&self.joined.provided_modules)
            .cloned()
            .collect()
    }

    fn warn_of_lost_macros(&mut self) {
        let text = String::from_utf8_lossy(&self.joined.text);
        let mentions = |name: &str| {
            let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
            words.any(|word| word == name)
        };
        for flag in &self.settings.lost_definitions {
            let definition = flag.strip_prefix("-D").or(flag.strip_prefix("-U"));
            let name = match (definition, flag.strip_prefix("--cfg=")) {
                // Without a value it is a switch such as LOCAL, which is meant to be off there.
                (Some(definition), _) if !definition.contains('=') => continue,
                (Some(definition), _) | (_, Some(definition)) => definition.split('=').next(),
                (None, None) => None,
            };
            if name.is_none_or(|name| name != ONLINE_JUDGE && mentions(name)) {
                self.warnings.push(ExportWarning::LostFlag(flag.clone()));
            }
        }
        if self.settings.loses_online_judge && mentions(ONLINE_JUDGE) {
            self.warnings.push(ExportWarning::NoOnlineJudge);
        }
    }

    fn fit_size_limit(&mut self, judge: &OnlineJudge) -> Result<()> {
        let Some(limit) = judge.largest_kb else {
            return Ok(());
        };
        let kb = |text: &[u8]| text.len().div_ceil(1024);
        if kb(self.text()) > limit
            && let Some(minified) = self.joined.minified.take()
        {
            self.warnings.push(ExportWarning::Minified(kb(self.text())));
            self.joined.text = minified;
        }
        let size = kb(self.text());
        ensure!(
            size <= limit,
            "the file would have {size} KB, and {} takes at most {limit} KB",
            judge.name
        );
        Ok(())
    }
}
