//! From a file to a program.

mod cache;
mod compile;
mod dependencies;
mod java;
mod recipe;
mod script;
pub(crate) mod tool;

use crate::error::{BuildError, Context, Error};
use crate::{Language, Program};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// How to build a source file. An executable ignores all of it.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Flags for the compiler or interpreter. They come after the defaults, so they win.
    pub flags: Vec<String>,
    /// Replaces the compiler or interpreter and its default flags, as in `["clang++", "-O3"]` or
    /// `["pypy3"]`. The source and output arguments are added, unless the words hold `{source}`
    /// and `{output}`.
    pub compiler: Option<Vec<String>>,
    /// Builds C and C++ with the address and undefined-behaviour sanitizers, which end the program
    /// at the first fault and print its source line. Other languages ignore it.
    pub sanitize: bool,
}

/// Compiles a source file, or finds it in the cache; checks a script's syntax; or takes an
/// executable as it is. The extension tells which. [`crate::init`] must have been called.
pub fn build(path: &Path, options: &BuildOptions) -> Result<Program, BuildError> {
    crate::interrupt::check()?;
    let Some(language) = Language::of(path) else {
        return Ok(executable(path)?);
    };
    let source = Source::read(path, language)?;
    let mut program = match language {
        Language::Python | Language::JavaScript => script::prepare(&source, options),
        _ => compile::compile(&source, options),
    }?;
    program.language = Some(language);
    Ok(program)
}

struct Source {
    /// Absolute, so that no tool takes it for a flag.
    path: PathBuf,
    language: Language,
    bytes: Vec<u8>,
}

impl Source {
    fn read(path: &Path, language: Language) -> Result<Source, Error> {
        let absolute = regular_file(path)?;
        let bytes = fs::read(path).context_at("read", path)?;
        if let [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [1..=127, 0, 1..=127, 0, ..]
        | [0, 1..=127, 0, 1..=127, ..] = bytes[..]
        {
            let reason = "the file is UTF-16, as PowerShell's `>` writes it; save it as UTF-8";
            return Err(unusable(path, reason));
        }
        Ok(Source {
            path: absolute,
            language,
            bytes,
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The text without a byte-order mark.
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes)
            .trim_start_matches('\u{FEFF}')
            .to_owned()
    }
}

fn executable(path: &Path) -> Result<Program, Error> {
    let absolute = regular_file(path)?;
    if which::which(&absolute).is_err() {
        let known = Language::ALL.map(|language| format!(".{}", language.extensions()[0]));
        let reason = format!(
            "neither executable nor a known source file ({})",
            known.join(", ")
        );
        return Err(unusable(path, &reason));
    }
    Ok(Program::at(absolute))
}

/// The absolute path of something that is sure to be a file.
fn regular_file(path: &Path) -> Result<PathBuf, Error> {
    let inspect = || io::Result::Ok((fs::metadata(path)?, std::path::absolute(path)?));
    match inspect().context_at("read", path)? {
        (metadata, absolute) if metadata.is_file() => Ok(absolute),
        _ => Err(unusable(
            path,
            "expected a source file or an executable, but this is no file",
        )),
    }
}

fn unusable(path: &Path, reason: &str) -> Error {
    Error::Unusable {
        path: path.to_owned(),
        reason: reason.to_owned(),
    }
}

/// The user's compiler split into its name and its flags, or else `default` with no flags.
fn chosen_tool<'a>(
    options: &'a BuildOptions,
    default: &'a str,
) -> Result<(&'a str, &'a [String]), Error> {
    match options.compiler.as_deref() {
        None => Ok((default, &[])),
        Some([name, words @ ..]) => Ok((name, words)),
        Some([]) => Err(Error::Usage("the compiler command is empty".to_owned())),
    }
}
