//! Which compiler and flags build each source file, and under what confinement.

use std::collections::BTreeMap;
use std::path::{Path, is_separator};

use gridjudge_runner::{Build, BuildOptions, JudgeMacro, Language};
use regex::{Captures, Regex};

use crate::confinement::ConfinementPolicy;
use crate::options::Options;

pub const UNCLOSED_QUOTE: &str = "a quotation mark is not closed";

/// What the user has set for one language.
#[derive(Clone, Default, PartialEq)]
pub struct Toolchain {
    pub compiler: Option<Vec<String>>,
    pub flags: Vec<String>,
    /// For the runs that a person reads, and for none that is judged or timed.
    pub debug_flags: Vec<String>,
}

impl Toolchain {
    /// The nearer compiler replaces this one, and the nearer flags come last, so that they win.
    pub fn add(&mut self, nearer: Toolchain) {
        self.compiler = nearer.compiler.or(self.compiler.take());
        self.flags.extend(nearer.flags);
        self.debug_flags.extend(nearer.debug_flags);
    }

    pub fn words(&self) -> Vec<String> {
        let compiler = self.compiler.as_deref().unwrap_or_default();
        [compiler, &self.flags, &self.debug_flags].concat()
    }
}

#[derive(Clone, Default)]
pub struct Toolchains {
    by_language: BTreeMap<&'static str, Toolchain>,
    /// What the command line adds for the solution.
    pub solution: Toolchain,
    /// Outranks all of those for the solution.
    pub fixed: Option<BuildOptions>,
    pub judge_macro: JudgeMacro,
    /// `None` unless the problem is confined.
    pub confinement: Option<ConfinementPolicy>,
}

impl Toolchains {
    pub fn new(by_language: BTreeMap<&'static str, Toolchain>, options: &Options) -> Self {
        Toolchains {
            by_language,
            solution: options.toolchain.clone(),
            ..Toolchains::default()
        }
    }

    fn of_language(&self, source: &Path) -> Toolchain {
        let set = Language::of(source).and_then(|it| self.by_language.get(it.key()));
        set.cloned().unwrap_or_default()
    }

    fn options(&self, toolchain: Toolchain) -> BuildOptions {
        BuildOptions {
            compiler: toolchain.compiler,
            flags: toolchain.flags,
            judge_macro: self.judge_macro,
            ..BuildOptions::default()
        }
    }

    pub fn for_tool(&self, source: &Path) -> BuildOptions {
        BuildOptions {
            confinement: self.confinement.as_ref().map(|it| it.for_tool(source)),
            ..self.options(self.of_language(source))
        }
    }

    pub fn for_solution(&self, source: &Path, build: Build) -> BuildOptions {
        let mut options = self.fixed.clone().unwrap_or_else(|| {
            let mut toolchain = self.of_language(source);
            toolchain.add(self.solution.clone());
            self.options(toolchain)
        });
        options.build = build;
        if options.confinement.is_none() {
            options.confinement = self.confinement.as_ref().map(|it| it.for_solution(source));
        }
        options
    }

    pub fn debug_flags(&self, source: &Path) -> Vec<String> {
        // An export stands alone, without the headers that they would bring in.
        if self.fixed.is_some() {
            return Vec::new();
        }
        self.of_language(source).debug_flags
    }
}

/// A command line, split as a shell would. Only `~/` is expanded, wherever a path may start.
pub fn split(line: &str) -> Result<Vec<String>, &'static str> {
    let words = gridjudge_runner::words::split(line).ok_or(UNCLOSED_QUOTE)?;
    Ok(match std::env::home_dir() {
        Some(home) => Vec::from_iter(words.iter().map(|word| expand(word, &home))),
        None => words,
    })
}

fn expand(word: &str, home: &Path) -> String {
    // A macro's value is the program's text.
    if !word.contains('~') || word.starts_with("-D") {
        return word.to_owned();
    }
    let path_start = Regex::new(r"(^|^-[-a-zA-Z]*|[=,:;@])~([/\\])").expect("it is well formed");
    let home = home.to_string_lossy();
    let home = home.trim_end_matches(is_separator);
    let with_home = |found: &Captures| format!("{}{home}{}", &found[1], &found[2]);
    path_start.replace_all(word, with_home).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_is_home_only_where_a_path_starts() {
        let paths = "%/cc -I%/a -isystem%/a @%/a --extern=a=%/a -Wl,-rpath,%/a %/a.jar:%/b.jar";
        for word in paths
            .split(' ')
            .chain(["~", "~ann/a", "a~/b", "-I/a/~/b", "-DA=~/2"])
        {
            let expanded = expand(&word.replace('%', "~"), Path::new("/h/"));
            assert_eq!(expanded, word.replace('%', "/h"));
        }
    }
}
