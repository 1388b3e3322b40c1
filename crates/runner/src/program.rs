//! Something that is ready to run.

use crate::origin::OriginalFile;
use crate::warmth::{Fallback, WarmState, Warmth};
use crate::{Confinement, Language};
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A built source, an executable or a command; see [`crate::build`] and [`Program::command`].
#[derive(Clone, Debug)]
pub struct Program {
    /// An absolute path.
    pub(crate) executable: PathBuf,
    pub(crate) args: Vec<OsString>,
    pub(crate) language: Option<Language>,
    pub(crate) runtime: Runtime,
    /// Whether it runs in the user's current folder rather than in a scratch folder.
    pub(crate) in_current_folder: bool,
    /// Takes the place of that folder.
    pub(crate) folder: Option<PathBuf>,
    /// The user's own file, where that is what runs: a script or an executable.
    pub(crate) origin: Option<Arc<OriginalFile>>,
    /// What it is made of besides its executable and its origin, such as classes.
    pub(crate) own_files: Vec<PathBuf>,
    /// A folder whose entries it finds in its working folder.
    pub(crate) working_files: Option<PathBuf>,
    pub(crate) env: Vec<(&'static str, OsString)>,
    pub(crate) stack_cap: Option<u64>,
    pub(crate) confinement: Option<Arc<Confinement>>,
    pub(crate) warm_state: Arc<WarmState>,
    pub(crate) warnings: Arc<[String]>,
    /// Keeps its files in the cache.
    pub(crate) _lease: Option<Arc<File>>,
}

/// What has to be told about the limits, or be given room beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runtime {
    Plain,
    Sanitizers(crate::Build),
    Jvm,
    Go,
    Node,
}

impl Program {
    /// The language of its source; `None` for an executable or a command.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    /// The file that is started: for a script, its interpreter.
    pub fn executable(&self) -> &Path {
        &self.executable
    }

    /// The files and folders that it is made of. An interpreter is none of them.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let mut files = self.own_files.clone();
        files.extend(self.origin.iter().map(|origin| origin.path.clone()));
        if files.is_empty() {
            files.push(self.executable.clone());
        }
        files.into_iter()
    }

    /// Caps the stack, which is otherwise as large as the memory limit, at `bytes` (1 MB or more).
    /// Overflowing it is the program's crash.
    ///
    /// In Java the cap holds for every thread that names no size of its own. Go, whose stacks lie
    /// in its heap, is not affected, and on the portable back end only Java is.
    #[must_use]
    pub fn with_stack(mut self, bytes: u64) -> Program {
        self.stack_cap = Some(bytes);
        self
    }

    /// Holds it to `rules` in every kind of run, as far as the system can.
    #[must_use]
    pub fn confined(mut self, rules: Confinement) -> Program {
        self.confinement = Some(Arc::new(rules));
        self
    }

    /// Lets it read one more file or folder, if it is confined.
    #[must_use]
    pub fn reading(self, path: &Path) -> Program {
        match self.confinement.as_deref().cloned() {
            Some(rules) => self.confined(rules.reading(path)),
            None => self,
        }
    }

    /// Starts it in a scratch folder that has a link to each entry of `folder`.
    #[must_use]
    pub fn among_files_of(mut self, folder: &Path) -> Program {
        self.in_current_folder = false;
        self.working_files = std::path::absolute(folder).ok();
        self.reading(folder)
    }

    /// How [`crate::Runner::run_warm`] will try its next run. Clones share this.
    pub fn warmth(&self) -> Warmth {
        self.warm_state.level()
    }

    /// Each fallback so far, in order. A kind of program that is never kept warm takes none.
    pub fn fallbacks(&self) -> Vec<Fallback> {
        self.warm_state.steps().clone()
    }

    /// Goes to the level below `from`, that of a run which proved wrong. If the program is that
    /// low already nothing happens, so workers that meet the same fault take one step together.
    pub fn fall_back(&self, from: Warmth, reason: &str) {
        self.warm_state.fall_back(from, reason);
    }

    /// The compiler's warnings that point at bugs in its source, each as `LINE:COLUMN: text`.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn at(executable: PathBuf) -> Program {
        Program {
            executable,
            args: Vec::new(),
            language: None,
            runtime: Runtime::Plain,
            in_current_folder: false,
            folder: None,
            origin: None,
            own_files: Vec::new(),
            working_files: None,
            env: Vec::new(),
            stack_cap: None,
            confinement: None,
            warm_state: Arc::new(WarmState::none()),
            warnings: Arc::default(),
            _lease: None,
        }
    }
}
