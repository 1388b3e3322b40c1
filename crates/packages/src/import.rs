//! Turns what the Competitive Companion extension posts into a problem's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use gridjudge_judge::files;
use gridjudge_judge::units::MAX_MEGABYTES;
use gridjudge_spec::text::cleaned;
use itertools::Itertools;
use serde::Deserialize;

use crate::load::settings::{self, MAX_MILLISECONDS};
use crate::template::Template;

const MAX_TESTS: usize = 1000;
/// In characters: with four bytes to each, still a legal file name.
const MAX_NAME: usize = 48;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PostedProblem {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<ImportedSample>,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Deserialize)]
struct ImportedSample {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: Option<String>,
    file_name: Option<String>,
}

/// The problems of one contest share one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Batch {
    pub id: String,
    pub size: u64,
}

pub struct Imported {
    pub folder: PathBuf,
    pub tests: u64,
    /// The files that were there already with other contents, and stay.
    pub kept: u64,
    /// The settings left out because the posted name of the file is missing or not a plain one.
    pub unnamed: Vec<&'static str>,
}

impl PostedProblem {
    pub fn parse(body: &[u8]) -> Result<PostedProblem, String> {
        let posted: PostedProblem = serde_json::from_slice(body).map_err(|error| {
            let cause: String = error.to_string().chars().take(200).collect();
            format!("the body is not a problem: {cause}")
        })?;
        match posted.tests.len() {
            ..=MAX_TESTS => Ok(posted),
            _ => Err(format!("a problem may have {MAX_TESTS} tests at most")),
        }
    }

    /// The extension sends `Codeforces - Codeforces Round 923 (Div. 3)`.
    fn judge_and_contest(&self) -> (&str, &str) {
        let group = self.group.as_deref().unwrap_or("unknown");
        group.split_once(" - ").unwrap_or((group, group))
    }

    /// `D2` of `D2. Some Name`, or else the whole name.
    fn letter(&self) -> &str {
        let first = self.name.split_once(". ").or(self.name.split_once(" - "));
        let letter = first.map(|parts| parts.0).filter(|it| it.len() <= 3);
        letter.unwrap_or(&self.name)
    }

    /// For a template. They come from a web page and go into a source, so they lose any character
    /// that could end a comment or a string.
    fn template_values(&self) -> BTreeMap<String, String> {
        let mut values = BTreeMap::from_iter(self.settings());
        values.insert("contest", self.judge_and_contest().1.into());
        let is_inert = |c: &char| c.is_alphanumeric() || " .,:;!?=&#%+-_/()[]".contains(*c);
        let value = |key: &str| {
            let text = values
                .get(key)
                .map(|it| it.as_str().map_or(it.to_string(), str::to_owned));
            let inert: String = text.unwrap_or_default().chars().filter(is_inert).collect();
            (
                format!("problem.{key}"),
                inert.trim_matches(['/', ' ']).to_owned(),
            )
        };
        ["name", "contest", "url", "time_limit_ms", "memory_limit_mb"]
            .map(value)
            .into()
    }

    /// The setting for each stream that is a file, with the file's name if that is a plain one.
    fn files(&self) -> impl Iterator<Item = (&'static str, Option<&str>)> {
        // A pattern stands for a download, as at Hacker Cup. The contestant feeds that to the
        // program and uploads what it prints, so the name of the output means nothing either.
        let is_download =
            self.input.as_ref().and_then(|input| input.kind.as_deref()) == Some("regex");
        let is_plain = |name: &&str| {
            name.len() < 100
                && !name.trim_matches('.').is_empty()
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "._-".contains(c))
        };
        let streams = [("input_file", &self.input), ("output_file", &self.output)];
        streams.into_iter().filter_map(move |(key, stream)| {
            let Stream { kind, file_name } = stream.as_ref()?;
            let is_file = kind
                .as_ref()
                .map_or(file_name.is_some(), |kind| kind == "file");
            let name = file_name.as_deref().map(str::trim).filter(is_plain);
            (is_file && !is_download).then_some((key, name))
        })
    }

    fn settings(&self) -> Vec<(&'static str, toml::Value)> {
        let limit = |value: Option<f64>, max: u64| {
            let value = value.filter(|&value| value >= 1.0)?;
            Some(((value.ceil() as u64).min(max) as i64).into())
        };
        let start = |text: &str, length| text.chars().take(length).collect::<String>().into();
        let entries = [
            ("version", Some((settings::VERSION as i64).into())),
            ("name", Some(start(&self.name, 200))),
            ("url", self.url.as_ref().map(|url| start(url, 2000))),
            ("time_limit_ms", limit(self.time_limit, MAX_MILLISECONDS)),
            ("memory_limit_mb", limit(self.memory_limit, MAX_MEGABYTES)),
            (
                "interactive",
                self.interactive.filter(|&yes| yes).map(Into::into),
            ),
        ];
        let files = self.files().map(|(key, name)| (key, name.map(Into::into)));
        let all = entries.into_iter().chain(files);
        all.filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

/// Letters and digits joined by hyphens: no separator, no dot, nothing that a shell minds.
fn slug(name: &str) -> String {
    let lower = name
        .chars()
        .take(4 * MAX_NAME)
        .collect::<String>()
        .to_lowercase();
    let words = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .join("-");
    let slug: String = words.chars().take(MAX_NAME).collect();
    let slug = slug.trim_end_matches('-');
    // Windows keeps the first for devices, and a bundled id would hide a folder of that name.
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&slug.trim_end_matches(|c: char| c.is_ascii_digit()));
    match slug {
        "" => "problem".to_owned(),
        _ if device || gridjudge_checker::find(slug).is_some() => format!("{slug}-problem"),
        _ => slug.to_owned(),
    }
}

/// Whether the folder's settings, if it has any, could be this problem's. The address is not
/// enough, since some judges show a whole contest on one page.
fn may_hold(folder: &Path, posted: &PostedProblem) -> bool {
    let path = folder.join(settings::FILE_NAME);
    let old = files::read_text(&path).ok();
    let Some(old) = old.and_then(|text| text.parse::<toml::Table>().ok()) else {
        return !path.exists();
    };
    let new = BTreeMap::from_iter(posted.settings());
    let agrees = |key| old.get(key).is_none_or(|old| Some(old) == new.get(key));
    agrees("url") && agrees("name")
}

/// The first folder of this name that is free, or holds this very problem.
fn folder_for(root: &Path, posted: &PostedProblem, template: &Template) -> PathBuf {
    let (judge, contest) = posted.judge_and_contest();
    let values = [judge, contest, posted.letter(), &posted.name].map(slug);
    let slug = template.folder(values.each_ref().map(String::as_str));
    let mut folder = root.join(&slug);
    for number in 2.. {
        // A link could lead out of the target folder.
        let is_usable = |path: &Path| path.symlink_metadata().map_or(true, |found| found.is_dir());
        if is_usable(&folder) && is_usable(&folder.join("test")) && may_hold(&folder, posted) {
            break;
        }
        folder = root.join(format!("{slug}-{number}"));
    }
    folder
}

/// Writes the files that are not there yet, lists them in `added`, and counts those that differ.
fn fill(folder: &Path, posted: &PostedProblem, added: &mut Vec<PathBuf>) -> Result<u64> {
    let mut kept = 0;
    let mut write = |name: &str, text: &str| -> Result<bool> {
        let path = folder.join(name);
        let is_new = !path.exists();
        let is_ours = files::write_new(&path, &cleaned(text.as_bytes())?)?;
        kept += u64::from(!is_ours);
        added.extend((is_new && is_ours).then_some(path));
        Ok(is_ours)
    };
    let line = |(key, value)| format!("{key} = {value}\n");
    let lines: String = posted.settings().into_iter().map(line).collect();
    write(settings::FILE_NAME, &lines)?;
    for (number, sample) in (1..).zip(&posted.tests) {
        // An input that the user changed must not get this answer.
        if write(&format!("test/sample-{number}.in"), &sample.input)?
            && let Some(answer) = &sample.output
        {
            write(&format!("test/sample-{number}.out"), answer)?;
        }
    }
    Ok(kept)
}

/// A new folder appears whole or not at all, and a failure leaves an old one as it was.
fn fill_whole(folder: &Path, posted: &PostedProblem, template: &Template) -> Result<u64> {
    let mut added = Vec::new();
    if !folder.exists() {
        let root = files::folder_of(folder);
        fs::create_dir_all(root)?;
        let staging = tempfile::tempdir_in(root)?;
        let staged = staging.path().join("problem");
        fill(&staged, posted, &mut added)?;
        template.copy_into(&staged, &posted.template_values())?;
        fs::rename(staged, folder)?;
        return Ok(0);
    }
    let had_tests = folder.join("test").exists();
    fill(folder, posted, &mut added).inspect_err(|_| {
        added.iter().for_each(|path| drop(fs::remove_file(path)));
        if !had_tests {
            let _ = fs::remove_dir(folder.join("test"));
        }
    })
}

/// Only a new folder gets the template.
pub fn write(root: &Path, posted: &PostedProblem, template: &Template) -> Result<Imported> {
    let folder = folder_for(root, posted, template);
    // Only the cause is told, since the path at fault may be a temporary one.
    let kept = fill_whole(&folder, posted, template).map_err(|error| {
        anyhow!(
            "cannot write {}: {}",
            files::name_of(&folder),
            error.root_cause()
        )
    })?;
    let unnamed = posted.files().filter(|(_, name)| name.is_none());
    Ok(Imported {
        folder,
        tests: posted.tests.len() as u64,
        kept,
        unnamed: unnamed.map(|(key, _)| key).collect(),
    })
}
