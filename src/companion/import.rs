//! Turns what the extension posts into a problem's folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_checker::text::cleaned;
use itertools::Itertools;
use serde::Deserialize;

use crate::files;
use crate::report::excerpt;
use crate::task::settings::{self, Settings};
use crate::units::{MAX_MEGABYTES, counted};

const MAX_TESTS: usize = 1000;
/// In characters: with four bytes to each, still a legal file name.
const MAX_NAME: usize = 48;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Posted {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

/// The problems of one contest share one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Batch {
    pub id: String,
    pub size: u64,
}

impl Posted {
    pub fn parse(body: &[u8]) -> Result<Posted, String> {
        let posted: Posted = serde_json::from_slice(body).map_err(|error| {
            format!(
                "the body is not a problem: {}",
                excerpt::one_line(&error.to_string())
            )
        })?;
        match posted.tests.len() {
            ..=MAX_TESTS => Ok(posted),
            _ => Err(format!("a problem may have {MAX_TESTS} tests at most")),
        }
    }

    fn url(&self) -> Option<String> {
        self.url
            .as_ref()
            .map(|url| url.chars().take(2000).collect())
    }

    fn settings(&self) -> String {
        let limit = |value: Option<f64>, max: u64| {
            value
                .filter(|&value| value >= 1.0)
                .map(|value| ((value.ceil() as u64).min(max) as i64).into())
        };
        let file_name = |stream: &Option<Stream>| {
            let name = stream.as_ref()?.file_name.clone()?;
            let is_plain = name
                .chars()
                .all(|c| c.is_alphanumeric() || "._-".contains(c));
            (is_plain && name.len() < 100 && !name.trim_matches('.').is_empty())
                .then(|| name.into())
        };
        let entries: [(&str, Option<toml::Value>); 8] = [
            ("version", Some((settings::VERSION as i64).into())),
            (
                "name",
                Some(self.name.chars().take(200).collect::<String>().into()),
            ),
            ("url", self.url().map(Into::into)),
            (
                "time_limit_ms",
                limit(self.time_limit, settings::MAX_MILLISECONDS),
            ),
            ("memory_limit_mb", limit(self.memory_limit, MAX_MEGABYTES)),
            (
                "interactive",
                self.interactive.filter(|&yes| yes).map(Into::into),
            ),
            ("input_file", file_name(&self.input)),
            ("output_file", file_name(&self.output)),
        ];
        entries
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)))
            .collect()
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

/// The first folder of this name that is free, or holds this very problem.
fn folder_for(root: &Path, posted: &Posted) -> PathBuf {
    let slug = slug(&posted.name);
    let mut folder = root.join(&slug);
    for number in 2.. {
        let same_problem = || {
            Settings::read(&folder).map_or(true, |old| old.url.is_none() || old.url == posted.url())
        };
        // A link could lead out of the target folder.
        let is_usable = |path: &Path| path.symlink_metadata().map_or(true, |found| found.is_dir());
        if is_usable(&folder) && is_usable(&folder.join("test")) && same_problem() {
            break;
        }
        folder = root.join(format!("{slug}-{number}"));
    }
    folder
}

/// Writes what is not there yet, and returns a line that says what was done.
pub fn write(root: &Path, posted: &Posted) -> Result<String> {
    let folder = folder_for(root, posted);
    let mut kept = u64::from(!files::write_new(
        &folder.join(settings::FILE_NAME),
        posted.settings().as_bytes(),
    )?);
    for (number, sample) in (1..).zip(&posted.tests) {
        let path = folder.join("test").join(format!("sample-{number}.in"));
        let write = |path: &Path, text: &str| files::write_new(path, &cleaned(text.as_bytes())?);
        // An input that the user changed must not get this answer.
        let input_is_ours = write(&path, &sample.input)?;
        let answer = sample.output.as_deref().filter(|_| input_is_ours);
        let answer_is_ours = answer.map_or(Ok(true), |answer| {
            write(&path.with_extension("out"), answer)
        })?;
        kept += u64::from(!input_is_ours) + u64::from(!answer_is_ours);
    }
    let name = files::name_of(folder.strip_prefix(".").unwrap_or(&folder));
    let mut summary = format!("{name}: {}", counted(posted.tests.len() as u64, "test"));
    if kept > 0 {
        summary += &format!("; kept {} that had changed", counted(kept, "existing file"));
    }
    Ok(summary)
}
