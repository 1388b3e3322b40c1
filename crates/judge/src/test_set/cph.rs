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
pub struct Saved {
    tests: Vec<WrittenTest>,
    pub url: Option<String>,
    /// In milliseconds, and the next in megabytes.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    #[serde(default)]
    pub interactive: bool,
}

#[derive(Deserialize)]
struct WrittenTest {
    input: String,
    output: String,
}

/// The file's name holds a hash of the source's path, which a move outdates. So the newest is taken.
pub fn saved_for(source: &Path) -> Result<Option<(Saved, Vec<TestEntry>)>> {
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
    let mut saved: Saved = serde_json::from_slice(&files::read_clean(&path, 64 * MB)?)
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
    let tests = (1..).zip(&saved.tests).map(test).collect::<Result<_>>()?;
    saved.url.take_if(|url| !url.starts_with("http"));
    for limit in [&mut saved.time_limit, &mut saved.memory_limit] {
        limit.take_if(|it| !(1.0..=1e6).contains(it));
    }
    Ok(Some((saved, tests)))
}
