//! Finds and runs compilers and interpreters. No other module of the build starts a process.

use super::finished::Finished;
use super::options::{BuildOptions, SearchPaths};
use super::source::Source;
use crate::error::{Context, Error};
use crate::{Confinement, Input, Job, Language, Limits, Program, Runner};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory_bytes: 4 << 30,
    output_bytes: 1 << 30,
};

/// Cargo may have a hundred crates to fetch and compile.
const LONG: Limits = Limits {
    time: Duration::from_secs(1800),
    memory_bytes: 16 << 30,
    ..LIMITS
};

/// Enough for all that Cargo knows of a large workspace.
const MAX_PRINTED: u64 = 64 << 20;

const PRINT_PYTHON: &str = "import sys; print(sys.executable)";

/// Every tool takes an empty value for none.
const NO_SEARCH_PATHS: [(&str, &str); 7] = [
    ("CPATH", ""),
    ("C_INCLUDE_PATH", ""),
    ("CPLUS_INCLUDE_PATH", ""),
    ("CLASSPATH", ""),
    ("NODE_PATH", ""),
    ("PYTHONPATH", ""),
    ("PYTHONNOUSERSITE", "1"),
];

/// What the tools of one build run under.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct ToolEnv {
    pub variables: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
    /// By default the user's folder, where relative flags and version managers expect to be.
    pub folder: Option<PathBuf>,
    /// Whether a tool may take minutes.
    pub is_slow: bool,
}

pub(super) fn search_variables(options: &BuildOptions) -> Vec<(&'static str, OsString)> {
    match options.search_paths {
        SearchPaths::Users => Vec::new(),
        SearchPaths::SystemOnly => NO_SEARCH_PATHS.map(|(name, it)| (name, it.into())).to_vec(),
    }
}

impl ToolEnv {
    pub fn of(source: &Source, options: &BuildOptions) -> ToolEnv {
        let rules = options.confinement.as_ref();
        ToolEnv {
            variables: search_variables(options),
            confinement: rules.map(|rules| rules.for_its_tools().reading(source.folder())),
            folder: None,
            is_slow: source.language == Language::Kotlin,
        }
    }

    /// Unconfined, in a folder where no project's file chooses a toolchain.
    pub fn neutral() -> ToolEnv {
        ToolEnv {
            folder: Some("/".into()),
            ..ToolEnv::default()
        }
    }

    #[must_use]
    pub fn reading(mut self, path: &Path) -> ToolEnv {
        self.confinement = self.confinement.map(|rules| rules.reading(path));
        self
    }

    #[must_use]
    pub fn writing(mut self, folder: &Path) -> ToolEnv {
        self.confinement = self.confinement.map(|rules| rules.writing(folder));
        self
    }

    pub fn run(
        &self,
        runner: &mut Runner,
        tool: &Path,
        args: Vec<OsString>,
    ) -> Result<Finished, Error> {
        let mut program = Program {
            args,
            in_current_folder: true,
            folder: self.folder.clone(),
            env: self.variables.clone(),
            ..Program::at(tool.to_owned())
        };
        program
            .env
            .extend(path_with_folder_of(tool).map(|path| ("PATH", path)));
        if let Some(rules) = &self.confinement {
            // ccache may stand in for the compiler, and cannot write to its own folder.
            program.env.push(("CCACHE_DISABLE", "1".into()));
            program = program.confined(rules.clone());
        }
        let limits = if self.is_slow { LONG } else { LIMITS };
        let outcome = runner.run(&Job::new(&program, Input::Bytes(b""), limits))?;
        let stdout = outcome.stdout.head(MAX_PRINTED);
        Ok(Finished {
            ending: outcome.ending,
            stdout: stdout.context_at("read the output of", tool)?,
            stderr: outcome.stderr,
            limits,
            was_confined: self.confinement.is_some(),
        })
    }

    /// What a tool prints for these arguments, or `None` if it fails. A tool is only asked once.
    pub fn ask(&self, tool: &Path, args: &[&str]) -> Result<Option<String>, Error> {
        // Each answer has its own lock, so that a slow tool holds up no other.
        type Answer = Arc<Mutex<Option<Option<String>>>>;
        static ANSWERS: Mutex<BTreeMap<String, Answer>> = Mutex::new(BTreeMap::new());
        let is_confined = self.confinement.is_some();
        let question = format!("{tool:?} {args:?} {:?} {is_confined}", self.folder);
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let known = answers.entry(question).or_default().clone();
        drop(answers);
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = &*known {
            return Ok(answer.clone());
        }
        let args = args.iter().map(Into::into).collect();
        let finished = self.run(&mut Runner::new()?, tool, args)?;
        let answer = finished
            .succeeded()
            .then(|| finished.stdout.trim().to_owned());
        *known = Some(answer.clone());
        Ok(answer)
    }

    /// The absolute path of a command, seen through any version manager's launcher.
    ///
    /// A launcher takes far longer than an interpreter, on every run. It also obeys files such as
    /// `rust-toolchain.toml` in the current folder, which in a confined build may be a package's.
    pub fn find(&self, name: impl AsRef<OsStr>, role: &str) -> Result<PathBuf, Error> {
        let name = name.as_ref();
        let missing = || Error::Missing {
            role: role.to_owned(),
            name: name.display().to_string(),
        };
        let path = which::which(name).map_err(|_| missing())?;
        let path = std::path::absolute(&path).context_at("locate", &path)?;
        let is_on_path = Path::new(name).file_name() == Some(name);
        let is_users_launcher = self.confinement.is_some() && is_on_path;
        let asker = if is_users_launcher {
            &ToolEnv::neutral()
        } else {
            self
        };
        let is_shim = path.parent().is_some_and(|it| it.ends_with("shims"));
        let real = if is_shim && is_python(&path) {
            PathBuf::from(
                asker
                    .ask(&path, &["-c", PRINT_PYTHON])?
                    .ok_or_else(missing)?,
            )
        } else if is_shim && is_node(&path) {
            let answer = asker.ask(&path, &["-p", "process.execPath"])?;
            PathBuf::from(answer.ok_or_else(missing)?)
        } else if is_users_launcher && name == "rustc" {
            let sysroot = asker.ask(&path, &["--print=sysroot"])?.unwrap_or_default();
            Path::new(&sysroot).join("bin/rustc")
        } else {
            return Ok(path);
        };
        Ok(if real.is_absolute() && real.is_file() {
            real
        } else {
            path
        })
    }

    /// `py` is a launcher, and `python` may be a stub that only opens a shop. So each is asked.
    pub fn find_windows_python(&self) -> Result<PathBuf, Error> {
        for launcher in ["python", "py", "python3"]
            .into_iter()
            .flat_map(which::which)
        {
            let real = self.ask(&launcher, &["-X", "utf8", "-c", PRINT_PYTHON])?;
            if let Some(real) = real.map(PathBuf::from).filter(|real| real.is_file()) {
                return Ok(real);
            }
        }
        Err(Error::Missing {
            role: Language::Python.spec().tool_role.to_owned(),
            name: "py` or `python".to_owned(),
        })
    }
}

/// The programs that MinGW's compiler starts need the DLLs beside it, and look for them on PATH.
fn path_with_folder_of(tool: &Path) -> Option<OsString> {
    let folder = tool.parent().filter(|_| cfg!(windows))?.to_owned();
    let usual = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&usual))).ok()
}

pub(super) fn name(tool: &Path) -> &str {
    tool.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

pub(super) fn is_python(tool: &Path) -> bool {
    name(tool).starts_with("python") || name(tool).starts_with("pypy")
}

pub(super) fn is_node(tool: &Path) -> bool {
    matches!(name(tool), "node" | "nodejs" | "node.exe")
}

/// Replaces `placeholder` in a word by a path, which need not be UTF-8.
pub(super) fn substitute(word: &str, placeholder: &str, path: &Path) -> OsString {
    let pieces: Vec<&OsStr> = word.split(placeholder).map(OsStr::new).collect();
    pieces.join(path.as_os_str())
}

/// A command as it is shown in a message.
pub(super) fn describe(tool: &Path, words: &[String]) -> String {
    [name(tool)]
        .into_iter()
        .chain(words.iter().map(String::as_str))
        .collect::<Vec<_>>()
        .join(" ")
}
