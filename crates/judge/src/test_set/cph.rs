//! The tests that the editor extension cph saves for a source, in `.cph` beside it.

use std::path::Path;

use anyhow::{Context, Result};
use gridjudge_spec::text::cleaned;
use serde::Deserialize;

use super::entry::TestEntry;
use crate::files;
use crate::test::Text;
use crate::units::MB;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    tests: Vec<WrittenTest>,
    url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
}

#[derive(Deserialize)]
struct WrittenTest {
    input: String,
    output: String,
}

pub struct Saved {
    pub tests: Vec<TestEntry>,
    pub url: Option<String>,
    pub milliseconds: Option<u64>,
    pub megabytes: Option<u64>,
    pub is_interactive: bool,
}

/// The file's name holds a hash of the source's path, which a move outdates. So the newest is taken.
pub fn saved_for(source: &Path) -> Result<Option<Saved>> {
    let start = format!(".{}_", files::lower_name(source));
    let saved = files::all_entries_in(&files::folder_of(source).join(".cph"));
    let own = saved.filter(|path| {
        let name = files::lower_name(path);
        name.starts_with(&start) && name.ends_with(".prob")
    });
    let Some(path) = own.max_by_key(|it| it.metadata().and_then(|it| it.modified()).ok()) else {
        return Ok(None);
    };
    gridjudge_runner::reads::note(&path);
    let written: Written = serde_json::from_slice(&files::read_clean(&path, 64 * MB)?)
        .with_context(|| files::cannot_read(&path))?;
    let text = |text: &str| anyhow::Ok(Text::from(cleaned(text.as_bytes())?));
    let test = |(nth, test): (usize, &WrittenTest)| {
        let answer = Some(&test.output)
            .filter(|it| !it.trim().is_empty())
            .map(|it| text(it));
        Ok(TestEntry::held(
            format!("cph-{nth}"),
            &path,
            text(&test.input)?,
            answer.transpose()?,
        ))
    };
    let limit = |value: Option<f64>| {
        value
            .filter(|it| (1.0..=1e6).contains(it))
            .map(|it| it as u64)
    };
    Ok(Some(Saved {
        tests: (1..).zip(&written.tests).map(test).collect::<Result<_>>()?,
        url: written.url.filter(|url| url.starts_with("http")),
        milliseconds: limit(written.time_limit),
        megabytes: limit(written.memory_limit),
        is_interactive: written.interactive,
    }))
}
