//! Compiles a source file, unless the cache has it.

use super::cache::{Cache, Entry};
use super::cargo;
use super::code_page;
use super::dependencies::{self, Compilation};
use super::finished::Finished;
use super::java;
use super::neighbours;
use super::options::BuildOptions;
use super::precompiled::{Precompiled, WantedHeader};
use super::prerequisites::CacheKey;
use super::product;
use super::recipe::{CompileRecipe, is_go_file};
use super::servers;
use super::source::Source;
use super::staged_name;
use super::tool;
use super::warnings;
use crate::error::{BuildError, Context, Error};
use crate::origin::FileStamp;
use crate::warmth::SERVER_OBJECT;
use crate::{Language, Program, Runner, reads};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) fn passes_syntax_check(source: &Source, options: &BuildOptions) -> Result<bool, Error> {
    let recipe = CompileRecipe::new(source, options)?;
    if !recipe.is_like_gcc() {
        return Ok(false);
    }
    let mut runner = Runner::new()?;
    let files = runner.files_dir().to_owned();
    let args = recipe.args(
        &["-fsyntax-only", "-Wfatal-errors"].map(str::to_owned),
        &stage(source, &recipe, &files)?,
        &files.join("product"),
        &files.join("depfile"),
    );
    Ok(recipe.run(&mut runner, args)?.succeeded())
}

pub(super) fn compile(source: &Source, options: &BuildOptions) -> Result<Program, BuildError> {
    let recipe = &CompileRecipe::new(source, options)?;
    if let Some(program) = cargo::compile(recipe, source, options)? {
        return Ok(program);
    }
    let cache = Cache::open()?;
    let key = key(source, recipe)?;
    let entry = match cache.find_noting(key, source.folder()) {
        Some(entry) => entry,
        None => compile_into(&cache, key, source, recipe)?,
    };
    product::program_in(&entry, source, recipe)
}

/// All that is known to matter before the compiler has said which files it reads.
fn key(source: &Source, recipe: &CompileRecipe) -> Result<CacheKey, Error> {
    let (files, folders) = dependencies::named_paths(recipe);
    let names_paths = !files.is_empty() || !folders.is_empty();
    let is_java = source.language == Language::Java;
    Ok(CacheKey::of(&(
        (env!("CARGO_PKG_VERSION"), SERVER_OBJECT, warnings::FLAGS),
        (&source.bytes, source.path.file_name()),
        (recipe.compiler_identity()?, &recipe.flags, &recipe.attempts),
        (dependencies::variables(recipe), files, folders),
        // What a confined compiler made is not to be trusted elsewhere, nor the other way round.
        (&recipe.env, &recipe.source_folders),
        (names_paths || recipe.is_custom).then(|| std::env::current_dir().ok()),
        // A sanitizer's report names the source by its full path.
        (names_paths || recipe.sanitized).then_some(&source.path),
        // A new file beside it may hide a class of the library.
        is_java.then(|| neighbours::of(source)),
    )))
}

fn compile_into(
    cache: &Cache,
    key: CacheKey,
    source: &Source,
    recipe: &CompileRecipe,
) -> Result<Entry, BuildError> {
    let wanted = WantedHeader::by(source, recipe)?;
    let entry = wanted.as_ref().and_then(|it| it.find_or_make(cache));
    let is_missing = entry.is_none();
    let started = SystemTime::now();
    let mut compiler = Compiler::new(cache, source, recipe)?;
    let header = (wanted.as_ref().zip(entry)).and_then(|(wanted, entry)| {
        wanted.split(entry, &compiler.staged, compiler.runner.files_dir())
    });
    let finished = compiler.compile(header.as_ref())?;
    if let Some(wanted) = wanted.filter(|_| is_missing && finished.succeeded()) {
        wanted.make_later(cache, recipe);
    }
    if !finished.succeeded() {
        reads::note_all(|| {
            let rules = fs::read_to_string(&compiler.depfile).unwrap_or_default();
            let read = dependencies::parse(&rules).into_iter();
            read.filter(|file| !file.starts_with(cache.folder()))
        });
        return Err(compiler.blame(finished, cache)?);
    }
    compiler.ensure_program(&finished)?;

    let compilation = Compilation {
        source,
        recipe,
        compiled: &compiler.staged,
        product: &compiler.product,
        depfile: &compiler.depfile,
        finished: &finished,
        header: header.as_ref(),
    };
    let mut prerequisites = compilation.prerequisites(&mut compiler.runner)?;
    let all = prerequisites.iter().flatten();
    reads::note_all(|| all.clone().flat_map(|one| one.files(source.folder())));
    warnings::store(&finished.stderr, &compiler.staged, &compiler.product);
    // What was edited meanwhile may not be what was compiled.
    let is_unedited = fs::read(&source.path).is_ok_and(|bytes| bytes == source.saved)
        && FileStamp::of(&source.path) == source.stamp
        && !all
            .clone()
            .any(|it| it.changed_since(started, source.folder()));
    if !is_unedited {
        prerequisites = None;
    }
    let folder = source.folder();
    Ok(cache.store(key, folder, prerequisites.as_deref(), &compiler.product)?)
}

/// One source, and the files of its compilation.
struct Compiler<'a> {
    source: &'a Source,
    recipe: CompileRecipe,
    runner: Runner,
    /// The source, or its copy.
    staged: PathBuf,
    /// The folder that becomes the cache entry.
    product: PathBuf,
    depfile: PathBuf,
}

impl<'a> Compiler<'a> {
    fn new(cache: &Cache, source: &'a Source, recipe: &CompileRecipe) -> Result<Self, Error> {
        // Built inside the cache, so that publishing is a rename.
        let runner = Runner::new_in(cache.folder())?;
        let files = runner.files_dir();
        let product = files.join("product");
        fs::create_dir(&product).context_at("create", &product)?;
        Ok(Compiler {
            source,
            recipe: recipe.clone(),
            staged: stage(source, recipe, files)?,
            product,
            depfile: files.join("depfile"),
            runner,
        })
    }

    /// A failure is repeated without whatever we add that could be its cause or in its text.
    fn compile(&mut self, header: Option<&Precompiled>) -> Result<Finished, Error> {
        let linking = servers::add_object(&self.recipe, &self.product)?;
        if let Some(header) = header {
            self.recipe.env = self.recipe.env.clone().reading(&header.entry.folder);
            let whole = std::mem::replace(&mut self.staged, header.rest.clone());
            let finished = self.run_with_warnings(&header.flags(), &linking)?;
            self.staged = whole;
            if finished.succeeded() {
                return Ok(finished);
            } else if let Some(stderr) = header.errors_of_whole(&finished.stderr, &self.staged) {
                return Ok(Finished { stderr, ..finished });
            }
        }
        let mut finished = match header {
            Some(_) => self.run(&[], &linking)?,
            None => self.run_with_warnings(&[], &linking)?,
        };
        let files = self.runner.files_dir();
        if let Some(copy) =
            code_page::copy_if_misread(self.source, &self.staged, &finished.stderr, files)?
        {
            self.staged = copy;
            finished = self.run_with_warnings(&[], &linking)?;
        }
        if !finished.succeeded()
            && servers::remove_object_if_refused(&finished.stderr, &self.product)
        {
            finished = self.run(&[], &[])?;
        }
        Ok(finished)
    }

    /// Our warnings would bury an error, so a failure that shows one is repeated without them.
    fn run_with_warnings(
        &mut self,
        added: &[String],
        linking: &[OsString],
    ) -> Result<Finished, Error> {
        let warnings = warnings::flags(&self.recipe);
        let finished = self.run(&[&warnings, added].concat(), linking)?;
        if finished.succeeded() || warnings.is_empty() || !finished.stderr.contains("[-W") {
            return Ok(finished);
        }
        self.run(added, linking)
    }

    /// Tries each of the recipe's attempts, and keeps the failure that says the most.
    fn run(&mut self, added: &[String], linking: &[OsString]) -> Result<Finished, Error> {
        let recipe = &self.recipe;
        let output = product::path_in(&self.product, recipe.language);
        let mut attempt = |flags: &[String]| {
            let flags = [flags, added].concat();
            let mut args = recipe.args(&flags, &self.staged, &output, &self.depfile);
            args.extend_from_slice(linking);
            recipe.run(&mut self.runner, args)
        };
        let first = attempt(&recipe.attempts[0])?;
        let is_rejected = matches!(first.ending, crate::Ending::Exited(1..));
        match recipe.attempts.get(1) {
            Some(flags) if is_rejected && recipe.is_worth_retrying(&first.stderr) => {
                let second = attempt(flags)?;
                let first_says_more = recipe.language == Language::Rust && !second.succeeded();
                Ok(if first_says_more { first } else { second })
            }
            _ => Ok(first),
        }
    }

    /// Tries an empty program too, to tell whose fault the failure is. That would double the wait for
    /// each typo, so it is left out if the errors are in the source and the command has passed before.
    fn blame(mut self, mut failure: Finished, cache: &Cache) -> Result<BuildError, Error> {
        failure.stderr = staged_name::restore(&failure.stderr, &self.staged, &self.source.path);
        if self.recipe.lists_on_stdout() {
            failure.stdout.clear();
        }
        let recipe = &self.recipe;
        let has_passed = cache.marker(CacheKey::of(&(
            (recipe.compiler_identity()?, &recipe.flags, &recipe.attempts),
            (&recipe.env, dependencies::variables(recipe)),
        )));
        let name = tool::name(&self.source.path);
        if has_passed.exists() && failure.diagnostics().contains(name) {
            return Ok(failure.blame(None, self.command()));
        }
        let language = self.source.language;
        let empty = self.runner.files_dir().join("Empty");
        self.staged = empty.with_extension(language.extension());
        fs::write(&self.staged, language.spec().empty_program).context_at("write", &self.staged)?;
        let control = self.run(&[], &[])?;
        if control.succeeded() {
            let _ = fs::write(has_passed, "");
        }
        Ok(failure.blame(Some(&control), self.command()))
    }

    fn ensure_program(&self, finished: &Finished) -> Result<(), BuildError> {
        let output = product::path_in(&self.product, self.source.language);
        if !output.exists() {
            return Err(BuildError::Failed(Error::Toolchain {
                command: self.command(),
                fault: "wrote no program",
                diagnostics: finished.diagnostics(),
            }));
        }
        if self.source.language == Language::Go && which::which(&output).is_err() {
            let diagnostics = format!("{}: the package is not `main`", self.source.path.display());
            return Err(BuildError::Rejected { diagnostics });
        }
        Ok(())
    }

    fn command(&self) -> String {
        tool::describe(&self.recipe.compiler, &self.recipe.flags)
    }
}

/// The path to compile. Some compilers attach meaning to a file's name, so they get a copy.
pub(super) fn stage(
    source: &Source,
    recipe: &CompileRecipe,
    folder: &Path,
) -> Result<PathBuf, Error> {
    let copy = match source.language {
        Language::Java => folder.join(java::Outline::of(&source.text()).file_name()),
        // Its files must all lie in one folder.
        Language::Go if recipe.flags.iter().any(|it| is_go_file(it)) => {
            return Ok(source.path.clone());
        }
        Language::Go => folder.join("main.go"),
        // The class that is asked for is named after the file.
        Language::Kotlin if recipe.main_class.is_some() => folder.join(source.usable_name()),
        Language::Kotlin | Language::CSharp => folder
            .join("Main")
            .with_extension(source.language.extension()),
        // Rust takes any name, and finds its modules only beside the original.
        Language::Rust if source.saved == source.bytes => return Ok(source.path.clone()),
        _ if source.is_usable_in_place() => return Ok(source.path.clone()),
        _ => folder.join(source.usable_name()),
    };
    let text = match source.language {
        Language::C | Language::Cpp | Language::Rust => &source.bytes,
        // The others refuse bytes that are not UTF-8, even in a comment.
        _ => &source.text().into_bytes(),
    };
    fs::write(&copy, text).context_at("write", &copy)?;
    Ok(copy)
}
