//! From a file to a program.

mod background;
mod cache;
mod cargo;
mod code_page;
mod compile;
mod dependencies;
mod finished;
pub mod inspect;
mod java;
mod manifest;
mod neighbours;
mod options;
mod preamble;
mod precompiled;
mod prerequisites;
mod product;
mod recipe;
mod sanitizers;
mod script;
mod servers;
mod shadowing;
mod source;
mod staged_name;
mod tool;
mod warnings;
mod whole_library;

pub use options::{BuildOptions, Cargo, JudgeMacro, SearchPaths};
pub use sanitizers::Build;

use crate::error::{BuildError, Error};
use crate::origin::{FileStamp, OriginalFile};
use crate::{Confinement, Language, Program, reads};
use source::{Source, regular_file, unusable};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

/// Compiles a source file, or finds it in the cache; checks a script's syntax; or takes an
/// executable as it is. The extension tells which: that of a [`Language`], or any other.
/// [`crate::init`] must have been called.
///
/// The program stays what the file was at this moment. Only an executable is not kept, and running
/// one that has changed since is an error.
pub fn build(path: &Path, options: &BuildOptions) -> Result<Program, BuildError> {
    crate::interrupt::check()?;
    reads::note(path);
    let mut program = match Language::of(path) {
        Some(language) => from_source(path, language, options)?,
        None => executable(path)?,
    };
    if let Some(mut rules) = options.confinement.clone() {
        // What runs where it lies may have modules or data beside it.
        if let Some(origin) = &program.origin {
            let folders = origin.path.parent().into_iter();
            rules = (folders.chain(options.original_folder.as_deref()))
                .fold(rules, Confinement::reading);
        }
        program = program.confined(rules);
    }
    Ok(program)
}

fn from_source(
    path: &Path,
    language: Language,
    options: &BuildOptions,
) -> Result<Program, BuildError> {
    let source = Source::read(path, language)?;
    reads::note_all(|| neighbours::of(&source));
    let program = if language.is_interpreted() {
        script::prepare(&source, options)
    } else {
        compile::compile(&source, options)
    };
    match program {
        Err(BuildError::Rejected { .. }) if source.bytes.contains(&0) => {
            let reason = "the file holds NUL bytes, as UTF-16 does; save it as UTF-8";
            Err(unusable(path, reason).into())
        }
        program => Ok(Program {
            language: Some(language),
            ..program?
        }),
    }
}

/// Whether a compiler like GCC finds no fault in a C or C++ source, short of making a program. It
/// leaves nothing in the cache.
pub fn passes_syntax_check(path: &Path, options: &BuildOptions) -> Result<bool, Error> {
    match Language::of(path).filter(|language| language.is_c_or_cpp()) {
        Some(language) => compile::passes_syntax_check(&Source::read(path, language)?, options),
        None => Ok(false),
    }
}

/// Never returns in the process that precompiles a header.
pub(crate) fn init() {
    background::serve(precompiled::make);
}

impl Program {
    /// A command line, which runs in the current folder so that relative arguments work.
    ///
    /// The command is looked up on PATH once, here. A job with a named input or output file runs
    /// in a scratch folder even so, with the arguments that name a file made absolute.
    pub fn command(argv: Vec<OsString>) -> Result<Program, Error> {
        let Some((name, args)) = argv.split_first() else {
            return Err(Error::Usage("the command is empty".to_owned()));
        };
        let executable = tool::ToolEnv::default().find(name, "command")?;
        Ok(Program {
            args: args.to_vec(),
            in_current_folder: true,
            ..Program::at(executable)
        })
    }
}

fn executable(path: &Path) -> Result<Program, Error> {
    let absolute = regular_file(path)?;
    if which::which(&absolute).is_err() {
        let known = Language::ALL.map(|language| format!(".{}", language.extension()));
        let reason = format!(
            "neither executable nor a known source file ({})",
            known.join(", ")
        );
        return Err(unusable(path, &reason));
    }
    let origin = OriginalFile {
        path: absolute.clone(),
        name: absolute.clone(),
        stamp: FileStamp::of(path),
        text: None,
    };
    Ok(Program {
        origin: Some(Arc::new(origin)),
        ..Program::at(absolute)
    })
}
