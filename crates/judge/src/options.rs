//! What a caller may set about a problem. Each value outranks the problem's own.

use std::path::PathBuf;
use std::time::Duration;

use gridjudge_checker::Scale;
use serde::Deserialize;

use crate::toolchains::Toolchain;

#[derive(Clone, Default)]
pub struct Options {
    /// Allows boards far past the judge's limits.
    pub large: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    /// For the solution alone.
    pub toolchain: Toolchain,
    pub compare: Option<Compare>,
    pub tolerance: Option<f64>,
    pub checker: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub interactor: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    /// A file, or a file and its arguments as a shell would split them.
    pub generator: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    pub helper_time_limit: Option<Duration>,
    /// `None` confines the programs of a package, and no others.
    pub confine: Option<bool>,
    /// For the programs that make a package ready. `None` is one for each core.
    pub jobs: Option<usize>,
}

impl Options {
    pub fn sets_comparison(&self) -> bool {
        self.compare.is_some() || self.tolerance.is_some()
    }

    pub fn sets_jury(&self) -> bool {
        let programs = [&self.checker, &self.interactor, &self.brute];
        self.sets_comparison() || programs.iter().any(|path| path.is_some())
    }

    pub fn scale(&self) -> Scale {
        if self.large {
            Scale::Large
        } else {
            Scale::Judge
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Tokens,
    Exact,
    CaseBlind,
    Float,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    Testlib,
    Oj,
    Kattis,
    Cms,
}
