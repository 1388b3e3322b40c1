//! How to build.

use crate::{Build, Confinement, Error, Language};
use std::path::PathBuf;

/// How to build a source file. An executable ignores all of it but the confinement.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Flags for the compiler or interpreter. They come after the defaults, so they win.
    pub flags: Vec<String>,
    /// Replaces the compiler or interpreter and its default flags, as in `["clang++", "-O3"]` or
    /// `["pypy3"]`. The source and output arguments are added, unless the words hold `{source}`
    /// and `{output}`.
    pub compiler: Option<Vec<String>>,
    /// Whether the sanitizers are built in.
    pub build: Build,
    /// Whether the program sees `ONLINE_JUDGE`.
    pub judge_macro: JudgeMacro,
    /// Whether the user's variables may add libraries.
    pub search_paths: SearchPaths,
    /// Holds for every tool that the build runs, and for the program. Both may also read the
    /// source's folder.
    pub confinement: Option<Confinement>,
    /// Whether Cargo may build a Rust source.
    pub cargo: Cargo,
    /// The class that the JVM starts, where the source is not to decide that.
    pub main_class: Option<String>,
    /// Where the source was copied from. Its headers, classes and modules are found there too.
    pub original_folder: Option<PathBuf>,
}

/// `ONLINE_JUDGE` as a macro, a `cfg`, a build tag, a property or a variable, by language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JudgeMacro {
    /// As on Codeforces.
    #[default]
    Defined,
    /// As on Kattis.
    Undefined,
}

/// What builds a Rust source that is a program of a Cargo package.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cargo {
    /// Cargo, unless the source is confined as someone else's.
    #[default]
    ForOwnSources,
    /// Always rustc alone.
    Never,
}

/// Where libraries are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SearchPaths {
    /// Also where `CPATH`, `PYTHONPATH` and the like say, and in Python's user site.
    #[default]
    Users,
    /// Only in the toolchain's own folders.
    SystemOnly,
}

impl BuildOptions {
    /// The user's compiler split into its name and its flags, or else the language's with no flags.
    pub(super) fn tool(&self, language: Language) -> Result<(&str, &[String]), Error> {
        match self.compiler.as_deref() {
            None => Ok((language.spec().tool, &[])),
            Some([name, words @ ..]) => Ok((name, words)),
            Some([]) => Err(Error::Usage("the compiler command is empty".to_owned())),
        }
    }

    /// Whether the source is someone else's, so that its tools read little and Cargo is not used.
    pub(super) fn is_foreign(&self) -> bool {
        (self.confinement.as_ref()).is_some_and(|rules| !rules.is_of_users_own_source())
    }
}
