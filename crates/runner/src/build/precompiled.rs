//! Precompiles a source's leading directives, which take GCC most of its time on a contest program.
//!
//! # Theory of operation
//!
//! The header is a cache entry like a program, with a checksum and a list of what went into it, and
//! is keyed by the text of the directives. A copy of the source without them is then compiled with
//! `-include`. Clang ties such a header to the path that it was made at, and gets none.
//!
//! Making one takes longer than most commands, so a process of its own does that afterwards.

use super::background::{self, HeaderRequest};
use super::cache::{Cache, Entry, PRECOMPILED};
use super::dependencies::{self, Compilation};
use super::preamble::{Preamble, Splitter};
use super::prerequisites::{CacheKey, Prerequisite};
use super::recipe::CompileRecipe;
use super::source::Source;
use super::tool::ToolEnv;
use crate::error::{Context, Error};
use crate::{Confinement, Language, Runner};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

/// In a user's header, these would mean something else when precompiled.
const NOT_PRECOMPILED: [&str; 5] = ["pragma", "_Pragma", "__TIME", "__DATE", "__BASE_FILE"];

/// The name that the directives have while they are precompiled.
const STUB: &str = "stub.hpp";

static EXPECTS_MANY_BUILDS: AtomicBool = AtomicBool::new(false);

/// From now on a header is made at once when a second source needs it, and never in the background.
pub fn expect_many_builds() {
    EXPECTS_MANY_BUILDS.store(true, Ordering::Relaxed);
}

/// A header that a compilation could use, whether or not it has been made.
pub(super) struct WantedHeader<'a> {
    request: HeaderRequest,
    key: CacheKey,
    splitter: Splitter<'a>,
    preamble: Preamble,
}

/// A sound and current header in the cache.
pub(super) struct Precompiled {
    pub entry: Entry,
    /// What is compiled in the place of the source.
    pub rest: PathBuf,
    has_pragmas: bool,
    source_lines: Vec<Option<usize>>,
}

impl<'a> WantedHeader<'a> {
    pub fn by(source: &'a Source, recipe: &CompileRecipe) -> Result<Option<Self>, Error> {
        let is_cpp = source.language == Language::Cpp && recipe.is_like_gcc();
        // The user's variables may have gone into the header, and this compilation is to go without.
        let drops_variable = |(name, _): &(&str, _)| std::env::var_os(name).is_some();
        if !is_cpp || brings_own_code(recipe) || recipe.env.variables.iter().any(drops_variable) {
            return Ok(None);
        }
        let splitter = Splitter {
            text: &source.bytes,
            folders: [&[source.folder().to_owned()], &recipe.source_folders[..]].concat(),
        };
        let Some(preamble) = splitter.preamble() else {
            return Ok(None);
        };
        let is_confined = recipe.env.confinement.is_some();
        if is_confined && preamble.includes_own_file || !recipe.is_gnu()? {
            return Ok(None);
        }
        let request = HeaderRequest {
            compiler: recipe.compiler.clone(),
            flags: [&recipe.flags[..], &recipe.attempts[0]].concat(),
            is_confined,
            directives: preamble.directives.clone(),
        };
        Ok(Some(WantedHeader {
            key: key_of(&request)?,
            request,
            splitter,
            preamble,
        }))
    }

    /// The entry for these directives. It has no header if they cannot be precompiled.
    pub fn find_or_make(&self, cache: &Cache) -> Option<Entry> {
        cache.find_noting(self.key, cache.folder()).or_else(|| {
            if !EXPECTS_MANY_BUILDS.load(Ordering::Relaxed) || cache.is_first_miss(self.key) {
                return None;
            }
            // While one thread makes it, the others go on without it.
            make(self.request.clone()).ok()?;
            cache.find(self.key, cache.folder())
        })
    }

    /// Writes the rest of the source, whose diagnostics are to name `staged`, below `files`.
    pub fn split(&self, entry: Entry, staged: &Path, files: &Path) -> Option<Precompiled> {
        // It goes into a command line of text.
        if entry.folder.to_str().is_none() || !entry.folder.join(PRECOMPILED).exists() {
            return None;
        }
        // Alone in its folder, where quoted includes are looked for first.
        let rest = files.join("rest").join(staged.file_name()?);
        fs::create_dir(rest.parent()?).ok()?;
        fs::write(&rest, self.splitter.rest(&self.preamble, staged)?).ok()?;
        Some(Precompiled {
            entry,
            rest,
            has_pragmas: self.preamble.has_pragmas(),
            source_lines: self.splitter.source_lines(&self.preamble),
        })
    }

    /// Has the header made by [`make`], without waiting for it.
    pub fn make_later(&self, cache: &Cache, recipe: &CompileRecipe) {
        // Few sources are built with sanitizers again and again, and such a header is costly.
        let may_be_the_only_use = recipe.sanitized && cache.is_first_miss(self.key);
        if !EXPECTS_MANY_BUILDS.load(Ordering::Relaxed) && !may_be_the_only_use {
            background::start(cache.folder(), &self.request);
        }
    }
}

impl Precompiled {
    /// What compiling all of `staged` would print, if that follows from these diagnostics of its rest.
    /// It does not where GCC may have lost the state of a pragma.
    pub fn errors_of_whole(&self, diagnostics: &str, staged: &Path) -> Option<String> {
        let staged = staged.display().to_string();
        let is_about_source = diagnostics.contains(": error: ") && diagnostics.contains(&staged);
        if self.has_pragmas || !is_about_source {
            return None;
        }
        let cache = self.entry.folder.parent()?.to_str()?;
        let restore = |line: &str| {
            let Some((before, our_place)) = line.split_once(cache) else {
                return Some(format!("{line}\n"));
            };
            // Only the end of a chain of includes can be put right, as in "from .../stub.hpp:1:".
            let (_, number) = our_place
                .strip_suffix(':')?
                .rsplit_once(&format!("{STUB}:"))?;
            let number: usize = number.parse().ok()?;
            let source_line = (*self.source_lines.get(number.checked_sub(1)?)?)?;
            Some(format!("{before}{staged}:{source_line}:\n"))
        };
        diagnostics.lines().map(restore).collect()
    }

    pub fn flags(&self) -> [String; 2] {
        let text = text_in(&self.entry.folder);
        ["-include".to_owned(), text.display().to_string()]
    }
}

/// GCC reads this if it refuses the precompiled header beside it.
fn text_in(entry: &Path) -> PathBuf {
    entry.join(PRECOMPILED).with_extension("")
}

/// Whether the flags put other code ahead of the source's, or beside it.
fn brings_own_code(recipe: &CompileRecipe) -> bool {
    let forces_a_file = |flag: &String| {
        let name = flag.trim_start_matches('-');
        name.starts_with("include") || name.starts_with("imacros")
    };
    !dependencies::named_paths(recipe).0.is_empty() || recipe.flags.iter().any(forces_a_file)
}

fn recipe_of(request: &HeaderRequest) -> CompileRecipe {
    // It reads the system's files alone, so that one header serves all confined builds.
    let env = ToolEnv {
        confinement: request.is_confined.then(Confinement::for_jury),
        ..ToolEnv::default()
    };
    CompileRecipe::exactly(request.compiler.clone(), request.flags.clone(), env)
}

fn key_of(request: &HeaderRequest) -> Result<CacheKey, Error> {
    let recipe = recipe_of(request);
    Ok(CacheKey::of(&(
        (env!("CARGO_PKG_VERSION"), request),
        recipe.compiler_identity()?,
        dependencies::variables(&recipe),
        dependencies::named_paths(&recipe),
    )))
}

/// Makes the header, unless it is there or another is being made.
pub(super) fn make(request: HeaderRequest) -> Result<(), Error> {
    let (cache, key, recipe) = (Cache::open()?, key_of(&request)?, recipe_of(&request));
    // One at a time, or judging many sources in a row would leave as many compilers running.
    let Some(_claim) = cache.claim(CacheKey::of(&PRECOMPILED)) else {
        return Ok(());
    };
    if cache.find(key, cache.folder()).is_some() {
        return Ok(());
    }
    let mut runner = Runner::new_in(cache.folder())?;
    let files = runner.files_dir().to_owned();
    let (stub, product) = (files.join(STUB), files.join("product"));
    let (output, depfile) = (product.join(PRECOMPILED), files.join("depfile"));
    fs::create_dir(&product).context_at("create", &product)?;
    for file in [&stub, &text_in(&product)] {
        fs::write(file, &request.directives).context_at("write", file)?;
    }

    let started = SystemTime::now();
    let args = recipe.args(&["-c".to_owned()], &stub, &output, &depfile);
    let finished = recipe.run(&mut runner, args)?;
    if !finished.succeeded() || !output.is_file() {
        return Ok(());
    }
    // The cache goes by its size and date, so it must be whole even after a power cut.
    let header = fs::File::options().append(true).open(&output);
    (header.and_then(|file| file.sync_all())).context_at("write", &output)?;
    if !are_own_headers_plain(&recipe, &stub, &mut runner)? {
        // The entry is stored all the same, so that this is not tried again after each edit.
        fs::remove_file(&output).context_at("remove", &output)?;
    }
    let compilation = Compilation {
        source: &Source::read(&stub, Language::Cpp)?,
        recipe: &recipe,
        compiled: &stub,
        product: &product,
        depfile: &depfile,
        finished: &finished,
        header: None,
    };
    if let Some(mut all) = compilation.prerequisites(&mut runner)? {
        all.retain(|one| !matches!(one, Prerequisite::Libraries(_)));
        if !all.iter().any(|one| one.changed_since(started, &files)) {
            cache.store(key, cache.folder(), Some(&all), &product)?;
        }
    }
    Ok(())
}

/// Whether no header outside the system's folders has a word of `NOT_PRECOMPILED`.
fn are_own_headers_plain(
    recipe: &CompileRecipe,
    stub: &Path,
    runner: &mut Runner,
) -> Result<bool, Error> {
    let mut args = Vec::from_iter(recipe.flags.iter().map(OsString::from));
    args.extend(["-MM".into(), stub.into()]);
    let listed = recipe.run(runner, args)?;
    let is_plain = |file: &PathBuf| {
        fs::read(file).is_ok_and(|bytes| {
            let text = String::from_utf8_lossy(&bytes).replace("pragma once", "");
            !NOT_PRECOMPILED.iter().any(|word| text.contains(word))
        })
    };
    let files = dependencies::parse(&listed.stdout);
    Ok(listed.succeeded() && files.iter().filter(|it| *it != stub).all(is_plain))
}
