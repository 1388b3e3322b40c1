//! Which compiler and flags build each source file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use gridjudge_runner::{BuildOptions, Language};

use crate::options::Options;

pub const UNCLOSED_QUOTE: &str = "a quotation mark is not closed";

pub struct Toolchains {
    by_language: BTreeMap<Language, BuildOptions>,
    solution_flags: Vec<String>,
    solution_compiler: Option<Vec<String>>,
}

impl Toolchains {
    pub fn new(by_language: BTreeMap<Language, BuildOptions>, options: &Options) -> Result<Self> {
        let words = |flag: &str, text: &Option<String>| {
            let split =
                |text| shlex::split(text).with_context(|| format!("{flag}: {UNCLOSED_QUOTE}"));
            text.as_deref().map(split).transpose()
        };
        Ok(Toolchains {
            by_language,
            solution_flags: words("--flags", &options.flags)?.unwrap_or_default(),
            solution_compiler: words("--compiler", &options.compiler)?,
        })
    }

    pub fn for_tool(&self, source: &Path) -> BuildOptions {
        let set = Language::of(source).and_then(|language| self.by_language.get(&language));
        set.cloned().unwrap_or_default()
    }

    pub fn for_solution(&self, source: &Path, sanitize: bool) -> BuildOptions {
        let usual = self.for_tool(source);
        BuildOptions {
            flags: [usual.flags, self.solution_flags.clone()].concat(),
            compiler: self.solution_compiler.clone().or(usual.compiler),
            sanitize,
        }
    }

    pub fn is_set_for_solution(&self) -> bool {
        !self.solution_flags.is_empty() || self.solution_compiler.is_some()
    }
}
