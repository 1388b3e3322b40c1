//! `gridjudge.toml`: what a problem's folder says about itself.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use gridjudge_judge::toolchains::{self, Toolchain};
use gridjudge_judge::units::MAX_MEGABYTES;
use gridjudge_judge::{Compare, Protocol, excerpt, files};
use gridjudge_runner::Language;
use gridjudge_spec::Place;
use serde::Deserialize;

use super::named_files::anchored;

pub const FILE_NAME: &str = files::SETTINGS_FILE;
pub const OUTPUT_FILE: &str = "output.spec";
pub const DESCRIPTION_FILE: &str = "input.spec";
pub const VERSION: u64 = 1;
/// Anything finer would be lost in rounding.
pub const TOLERANCES: std::ops::RangeInclusive<f64> = 1e-15..=1.0;
pub const MAX_MILLISECONDS: u64 = 1_000_000_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "version")]
    _version: Option<Version>,
    #[serde(rename = "name")]
    _name: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<Limit<MAX_MILLISECONDS>>,
    pub memory_limit_mb: Option<Limit<MAX_MEGABYTES>>,
    pub output_limit_mb: Option<Limit<MAX_MEGABYTES>>,
    pub helper_time_limit_ms: Option<Limit<MAX_MILLISECONDS>>,
    pub compare: Option<Compare>,
    pub tolerance: Option<ToleranceSetting>,
    pub checker: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub interactive: bool,
    pub interactor: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    #[serde(rename = "gen")]
    pub generator: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    compile: BTreeMap<LanguageKey, Compile>,
    pub(super) template: Option<PathBuf>,
    pub(super) layout: Option<String>,
    pub(super) submit: Option<Words>,
    /// All of the above, as the file has it.
    #[serde(skip)]
    pub(super) written: toml::Table,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Compile {
    compiler: Option<Words>,
    flags: Option<Words>,
    debug_flags: Option<Words>,
}

/// Read first and alone: a later version's keys are not mistakes.
#[derive(Deserialize)]
struct Preamble {
    #[serde(rename = "version")]
    _version: Option<Version>,
}

// Each value is checked as it is read, so that its error has a place in the file.

#[derive(Deserialize)]
#[serde(try_from = "u64")]
struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        let unknown =
            || format!("this gridjudge reads version {VERSION} of the format, not {version}");
        (version == VERSION).then_some(Version).ok_or_else(unknown)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub struct Limit<const MAX: u64>(pub u64);

impl<const MAX: u64> TryFrom<i64> for Limit<MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let valid = u64::try_from(value).ok().filter(|v| (1..=MAX).contains(v));
        valid
            .map(Limit)
            .ok_or(format!("expected a number from 1 to {MAX}"))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct ToleranceSetting(pub f64);

impl TryFrom<f64> for ToleranceSetting {
    type Error = &'static str;

    fn try_from(error: f64) -> Result<Self, Self::Error> {
        let valid = TOLERANCES
            .contains(&error)
            .then_some(ToleranceSetting(error));
        valid.ok_or("expected a number from 1e-15 to 1")
    }
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct LanguageKey(Key);

/// Under its own name, serde would try to borrow it from the file.
type Key = &'static str;

impl TryFrom<String> for LanguageKey {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let keys = Language::ALL.map(Language::key);
        let known = keys.iter().copied().find(|known| *known == key);
        known
            .map(LanguageKey)
            .ok_or(format!("expected one of {}", keys.join(", ")))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Words(Vec<String>);

impl Words {
    /// `folder` is the one that holds the file.
    pub(super) fn anchored(&self, folder: &Path) -> Vec<String> {
        anchored(folder, &self.0)
    }
}

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        toolchains::split(&text).map(Words)
    }
}

impl Settings {
    /// The defaults if the folder has no such file.
    pub fn read(folder: &Path) -> Result<Settings> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Settings::default());
        }
        let text = files::read_text(&path)?;
        let parse = || {
            toml::from_str::<Preamble>(&text)?;
            let mut settings: Settings = toml::from_str(&text)?;
            settings.written = text.parse()?;
            Ok(settings)
        };
        parse().map_err(|error: toml::de::Error| {
            let (mut place, offset) = (Place::START, error.span().map_or(0, |span| span.start));
            place.pass(&text.as_bytes()[..offset.min(text.len())]);
            let cause: String = error.message().chars().take(400).collect();
            let excerpt = excerpt::around(text.as_bytes(), place, 0, 100);
            anyhow!(
                "{}, line {}: {cause}\n{excerpt}",
                files::name_of(&path),
                place.line
            )
        })
    }

    /// By language. `folder` is the one that holds the file.
    pub(super) fn toolchains(&self, folder: &Path) -> BTreeMap<&'static str, Toolchain> {
        let words = |words: &Option<Words>| words.as_ref().map(|it| it.anchored(folder));
        let toolchain = |compile: &Compile| Toolchain {
            compiler: words(&compile.compiler),
            flags: words(&compile.flags).unwrap_or_default(),
            debug_flags: words(&compile.debug_flags).unwrap_or_default(),
        };
        let all = self.compile.iter();
        all.map(|(key, it)| (key.0, toolchain(it))).collect()
    }
}
