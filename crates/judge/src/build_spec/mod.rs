//! From a program as a package has it, a file or a folder, to something that can be built.

mod constants;
mod first_error;
mod hints;
mod language;
mod parts;
mod recipe;
pub(crate) mod standard;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_runner::{BuildOptions, Cargo, Language, inspect};
use itertools::Itertools;

pub use constants::substituted;
pub use hints::ProgramInfo;
pub use language::of_file as language_of;
use parts::ProgramFiles;
pub use recipe::{BuildPlan, Unavailable, confined_command};

/// What a package adds to each of its programs.
#[derive(Clone, Default)]
pub struct BuildSpec {
    /// False outside a package, where a source is built as it is.
    pub is_packaged: bool,
    /// Each `{{name}}` in a source becomes its value.
    pub constants: BTreeMap<String, String>,
    /// Has a folder for each language, whose files are laid over a submission's.
    pub included: Option<PathBuf>,
    /// Files that are built with every submission in their language.
    pub graders: Vec<PathBuf>,
    /// The name, without its extension, by which a grader knows the submission.
    pub submission_name: Option<String>,
    /// For C and C++.
    pub flags: Vec<String>,
    /// The only languages that submissions may be in.
    pub languages: Option<Vec<String>>,
    /// Whether the limits are meant for PyPy.
    pub prefers_pypy: bool,
    /// Whether a `.py` file may be in Python 2.
    pub may_have_python_2: bool,
    /// A folder whose headers the package's submissions may include. Without it each stands alone.
    pub shared_headers: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Submission,
    Jury,
}

impl BuildSpec {
    /// `settings` gives the user's settings and the confinement for a source file.
    pub fn recipe(
        &self,
        path: &Path,
        role: Role,
        hints: &ProgramInfo,
        settings: &dyn Fn(&Path) -> BuildOptions,
    ) -> Result<BuildPlan> {
        if !self.is_packaged && !hints.is_packaged {
            return Ok(BuildPlan::source(path.to_owned(), settings(path)));
        }
        let mut parts = ProgramFiles::of(path)?;
        if role == Role::Jury && path.is_dir() && (parts.has("build") || parts.has("run")) {
            return Ok(BuildPlan::BuildScript {
                folder: parts.copied(&self.constants)?,
                confinement: settings(path).confinement,
            });
        }
        let may_be_executable = path.is_file()
            && (!hints.is_packaged || role == Role::Jury && path.extension().is_none());
        let mut language = match language::of_program(&parts, hints) {
            Ok(language) => language,
            Err(_) if may_be_executable => {
                return Ok(BuildPlan::source(path.to_owned(), settings(path)));
            }
            Err(why) => return Ok(BuildPlan::Unavailable(why)),
        };
        if language == "python3" && self.may_have_python_2 && hints.language.is_none() {
            let is_old = |file: &Path| language::is_python_2(file, hints, &settings(file));
            if parts.files().any(is_old) {
                language = "python2";
            }
        }
        if role == Role::Submission {
            if !self.allows(language) {
                let why = format!("the package allows no {language}");
                return Ok(BuildPlan::Unavailable(why));
            }
            parts.keeps_own_text = !hints.is_packaged;
            parts.stands_alone =
                hints.is_packaged && self.is_packaged && self.shared_headers.is_none();
            self.add_own_files(&mut parts, language)?;
        }
        let is_source = |file: &Path| language::is_source_in(language, file);
        let Some((main, others)) = parts.main_and_others(is_source, hints.entry.as_deref()) else {
            return Ok(BuildPlan::Unavailable(format!(
                "it has no file in {language}"
            )));
        };

        // The user's own file tells the settings, even where the package's is the main one.
        let own_source = parts.own_files().find(|file| is_source(file));
        let mut options = settings(&parts::buildable_name(own_source.unwrap_or(path)));
        let own_folder = parts.own_folder().to_owned();
        let folder = parts.laid_out(&self.constants)?;
        let working_files = parts.has_several_files().then(|| folder.clone());
        let mut main = folder.join(parts::buildable_name(&main));
        if folder != own_folder && !parts.stands_alone {
            options.original_folder = Some(std::path::absolute(own_folder.join("."))?);
        }
        // Rust finds a module only beside the file that names it.
        if language == "rust" && others.is_empty() && !hints.is_packaged && path.is_file() {
            main = path.to_owned();
        }
        let others = others
            .iter()
            .flat_map(|it| std::path::absolute(folder.join(it)));
        let others = others.map(|it| it.to_string_lossy().into_owned());
        let mut flags = Vec::new();
        match language {
            "bash" => return BuildPlan::script("bash", &main, working_files, options),
            "ctd" => return checktestdata(&main, options),
            "c" | "cpp" => flags.extend(self.flags.iter().cloned().chain(others)),
            "go" | "csharp" => flags.extend(others),
            "java" | "kotlin" => {
                flags.extend(others);
                options.main_class = hints
                    .entry
                    .clone()
                    .filter(|it| Language::of(it.as_ref()).is_none());
            }
            // A manifest above the package is no part of it.
            "rust" if hints.is_packaged => options.cargo = Cargo::Never,
            _ => {}
        }
        if let Some(rules) = options.confinement.take() {
            let mut readable = inspect::paths_in_flags(&self.flags);
            readable.extend(self.shared_headers.clone());
            options.confinement = Some(readable.iter().fold(rules, |it, path| it.reading(path)));
        }
        options.flags = [flags, hints.flags.clone(), options.flags].concat();
        Ok(BuildPlan::Source {
            main,
            attempts: self.attempts(language, role, hints, options),
            working_files,
        })
    }

    fn allows(&self, language: &str) -> bool {
        let is_it = |code: &String| language::without_libraries(code) == language;
        (self.languages.as_ref()).is_none_or(|allowed| allowed.iter().any(is_it))
    }

    /// Adds the included files and the graders to a submission.
    fn add_own_files(&self, parts: &mut ProgramFiles, language: &str) -> Result<()> {
        let included = self.included.iter();
        let mut included = included.flat_map(|root| [root.join(language), root.join("default")]);
        if let Some(folder) = included.find(|folder| folder.is_dir()) {
            parts.lay_over(&folder)?;
        }
        let fits = |grader: &&PathBuf| language::of_file(grader).is_none_or(|it| it == language);
        let graders = self.graders.iter().filter(fits).collect_vec();
        if let Some(name) = self
            .submission_name
            .as_ref()
            .filter(|_| !graders.is_empty())
        {
            parts.rename_only_file(name);
        }
        for grader in graders {
            parts.add(grader);
        }
        Ok(())
    }

    /// The ways to build a program, of which the first that compiles is used.
    fn attempts(
        &self,
        language: &str,
        role: Role,
        hints: &ProgramInfo,
        options: BuildOptions,
    ) -> Vec<BuildOptions> {
        let run_by = |interpreter: &str| BuildOptions {
            compiler: Some(vec![interpreter.to_owned()]),
            ..options.clone()
        };
        match language {
            "python2" if inspect::is_installed("pypy") => vec![run_by("pypy")],
            "python2" => vec![run_by("python2")],
            _ if options.compiler.is_some() => vec![options],
            // PyPy lags behind Python, so it may lack syntax that the judge's has.
            "python3" if role == Role::Submission => {
                let preferred = hints.interpreter.or(self.prefers_pypy.then_some("pypy3"));
                let preferred = preferred.filter(|it| inspect::is_installed(it)).map(run_by);
                preferred.into_iter().chain([options]).collect()
            }
            _ => vec![options],
        }
    }
}

fn checktestdata(script: &Path, options: BuildOptions) -> Result<BuildPlan> {
    let mut programs = ["checktestdata", "pyctd"].into_iter();
    match programs.find(|it| inspect::is_installed(it)) {
        Some(program) => BuildPlan::script(program, script, None, options),
        None => Ok(BuildPlan::Unavailable(
            "checktestdata is not installed".to_owned(),
        )),
    }
}
