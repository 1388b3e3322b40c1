//! Finds out what a compilation depended on.

use super::finished::Finished;
use super::precompiled::Precompiled;
use super::prerequisites::{Prerequisite, files_below};
use super::recipe::CompileRecipe;
use super::shadowing;
use super::source::Source;
use crate::{Error, JudgeMacro, Language, Runner};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Those that change what the compiler makes of a source, with the values that it sees.
pub(super) fn variables(recipe: &CompileRecipe) -> BTreeSet<(String, OsString)> {
    let starts = recipe.language.spec().variables;
    let names = std::env::vars_os().flat_map(|(name, _)| name.into_string());
    names
        .filter(|name| starts.split_whitespace().any(|it| name.starts_with(it)))
        .map(|name| (name.clone(), recipe.variable(&name)))
        .collect()
}

/// A compilation that has succeeded.
pub(super) struct Compilation<'a> {
    pub source: &'a Source,
    pub recipe: &'a CompileRecipe,
    /// The source, or its copy.
    pub compiled: &'a Path,
    pub product: &'a Path,
    pub depfile: &'a Path,
    pub finished: &'a Finished,
    /// The precompiled header that was offered, which is no prerequisite itself.
    pub header: Option<&'a Precompiled>,
}

impl Compilation<'_> {
    /// All that went into it besides the source, or `None` if there is no telling.
    pub fn prerequisites(&self, runner: &mut Runner) -> Result<Option<Vec<Prerequisite>>, Error> {
        let (named_files, folders) = named_paths(self.recipe);
        let is_self_contained = named_files.is_empty() && folders.is_empty();
        let mut found = Vec::new();
        let mut files = match self.source.language {
            Language::Java => implicit_java_sources(self.product, self.recipe, &folders),
            Language::Go if self.imports_own_packages(runner)? => return Ok(None),
            Language::Go | Language::Kotlin | Language::CSharp => Vec::new(),
            _ => {
                let rules = if self.recipe.lists_on_stdout() {
                    Some(self.finished.stdout.clone())
                } else {
                    fs::read_to_string(self.depfile).ok()
                };
                let Some(rules) = rules else { return Ok(None) };
                let variables = rules.lines().filter_map(|l| l.strip_prefix("# env-dep:"));
                let names = variables.filter_map(|variable| variable.split('=').next());
                found.extend(names.map(|name| Prerequisite::Variable(name.to_owned())));
                let files = parse(&rules);
                // A name that was misread would never be seen to change.
                if files.is_empty() || !files.iter().all(|file| file.is_file()) {
                    return Ok(None);
                }
                files
            }
        };
        files.retain(|file| file != self.compiled);
        if let Some(header) = self.header {
            files.retain(|file| !file.starts_with(&header.entry.folder) && *file != header.rest);
        }
        if self.source.language.is_c_or_cpp() {
            let searched = [&folders[..], &self.recipe.source_folders].concat();
            files.extend(shadowing::places(self.source, &files, &searched));
        }
        files.extend(named_files);
        // GCC leaves these out of its list.
        let precompiled = self.header.iter().flat_map(|it| it.entry.prerequisites());
        files.extend(precompiled.flat_map(|one| one.files(self.source.folder())));
        let beside = |file: PathBuf| match file.strip_prefix(self.source.folder()) {
            Ok(name) if is_self_contained => Prerequisite::Beside(name.to_owned()),
            _ => Prerequisite::File(file),
        };
        found.extend(files.into_iter().map(beside));
        found.extend(folders.into_iter().map(Prerequisite::Libraries));
        Ok(Some(found))
    }

    /// Go keeps track of those itself, and links quickly.
    fn imports_own_packages(&self, runner: &mut Runner) -> Result<bool, Error> {
        let format = "-f={{if not .Standard}}{{.ImportPath}}{{end}}";
        let mut args = ["list", "-deps", format].map(OsString::from).to_vec();
        if self.recipe.judge_macro == JudgeMacro::Defined {
            args.push("-tags=ONLINE_JUDGE".into());
        }
        args.push(self.compiled.into());
        let listed = self.recipe.run(runner, args)?;
        Ok(listed.stdout.trim() != "command-line-arguments")
    }
}

/// The files and the folders that the flags and the variables name.
pub(super) fn named_paths(recipe: &CompileRecipe) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut paths = paths_in_flags(&recipe.flags);
    paths.extend(existing_paths(variables(recipe).into_iter().map(|it| it.1)));
    paths.into_iter().partition(|path| path.is_file())
}

/// The existing files and folders that a compiler's flags name, in whatever way.
pub fn paths_in_flags(flags: &[String]) -> BTreeSet<PathBuf> {
    let mut words: Vec<OsString> = Vec::new();
    for flag in flags {
        let joined = ["-I", "-L", "-B", "-isystem", "-iquote", "-idirafter", "@"];
        let pieces = joined.iter().filter_map(|start| flag.strip_prefix(start));
        words.extend(
            pieces
                .chain(flag.split(['=', ',']))
                .chain([&**flag])
                .map(Into::into),
        );
        if flag.starts_with("-l") && flag != "-lm" {
            words.push("/usr/local/lib".into());
        }
    }
    existing_paths(words.into_iter())
}

fn existing_paths(lists: impl Iterator<Item = OsString>) -> BTreeSet<PathBuf> {
    let paths = lists.flat_map(|list| Vec::from_iter(std::env::split_paths(&list)));
    // In a class path, `lib/*` stands for the archives in `lib`.
    let paths = paths.map(|path| {
        if path.ends_with("*") {
            path.with_file_name(".")
        } else {
            path
        }
    });
    paths.filter(|path| path.exists()).collect()
}

/// Where `javac` may have found the source of each class that it wrote.
fn implicit_java_sources(
    product: &Path,
    recipe: &CompileRecipe,
    class_path: &[PathBuf],
) -> Vec<PathBuf> {
    let roots = class_path.iter().chain(&recipe.source_folders);
    let classes = files_below(product);
    let names = classes
        .iter()
        .filter_map(|class| class.strip_prefix(product).ok());
    let names: Vec<PathBuf> = names.map(|name| name.with_extension("java")).collect();
    // One that appears in an earlier folder hides the others, so its absence counts too.
    let sources = roots.flat_map(|root| names.iter().map(|name| root.join(name)));
    sources.collect()
}

/// The prerequisites in the makefile rules that gcc, clang and rustc write.
pub(super) fn parse(depfile: &str) -> Vec<PathBuf> {
    let joined = depfile.replace("\r\n", "\n").replace("\\\n", " ");
    let rules = joined.lines().filter(|line| !line.starts_with('#'));
    let lists = rules.filter_map(|rule| Some(rule.split_once(": ")?.1));
    // No path holds a NUL, so one can stand in for an escaped space.
    let lists: Vec<String> = lists.map(|list| list.replace("\\ ", "\0")).collect();
    let unescape = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    };
    let words = lists.iter().flat_map(|list| list.split_ascii_whitespace());
    let mut paths: Vec<PathBuf> = words.map(|word| unescape(word).into()).collect();
    paths.sort();
    paths.dedup();
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_continuations_and_comments_are_understood() {
        let depfile = "out: /a\\ b/main.cpp \\\n lib/$$x\\#.h\n\nlib/y.h:\n# env-dep: X=1\n";
        assert_eq!(
            parse(depfile),
            ["/a b/main.cpp", "lib/$x#.h"].map(PathBuf::from)
        );
    }
}
