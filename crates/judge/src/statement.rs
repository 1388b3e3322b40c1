//! A problem's statement: finding it in a folder, and reading a description from it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use gridjudge_statements::{MAX_STATEMENT_BYTES, SampleInput};
use itertools::Itertools;

use crate::files;
use crate::hint::Hint;
use crate::monitor::Monitor;
use crate::note::Note;
use crate::problem::Problem;
use crate::test_set::{TestList, TestSet};
pub use gridjudge_statements::{AnswerRules, Doubt, Extraction};

const USUAL_STEMS: [&str; 3] = ["statement", "problem", "task"];
/// Larger tests are not used as samples.
const MAX_SAMPLE_BYTES: u64 = 16 << 10;
/// How many files without a usual name are tried as the statement.
const MOST_CANDIDATES: usize = 30;

/// `source` is a statement, `-`, or a folder that has a statement, tests or both. The samples are
/// the tests in the statement's folder.
pub fn describe(source: &Path, monitor: &Monitor) -> Result<Extraction> {
    let (folder, statement) = if source.is_dir() {
        (source, find(source, None)?)
    } else {
        (files::folder_of(source), Some(source.to_owned()))
    };
    let listing = TestSet::of_folder(folder).list(statement.as_deref(), &Monitor::silent())?;
    match &statement {
        Some(path) if source.is_dir() => monitor.note(Note::StatementIs(path.clone())),
        Some(_) => {}
        None => ensure!(
            !listing.found.is_empty(),
            "{} has no statement and no test; name a saved page or a text, or `-` to paste one",
            files::folder_name_of(folder)
        ),
    }
    read(statement.as_deref(), &listing)
}

pub fn read(statement: Option<&Path>, listing: &TestList) -> Result<Extraction> {
    let text = statement.map(text_of).transpose()?;
    let samples = listing.found.iter().filter_map(|test| {
        let input = files::read_clean(&test.path, MAX_SAMPLE_BYTES).ok()?;
        Some(SampleInput {
            name: test.name.clone(),
            input: String::from_utf8(input).ok()?,
        })
    });
    gridjudge_statements::describe(text.as_deref(), &samples.take(100).collect_vec()).map_err(
        |why| {
            let from = statement.map_or("the tests".to_owned(), files::short_name_of);
            anyhow!("cannot describe the input from {from}: {why}")
        },
    )
}

/// A page in an old encoding keeps its formulas, which are ASCII.
fn text_of(path: &Path) -> Result<String> {
    let bytes = files::read_clean(path, MAX_STATEMENT_BYTES as u64)?;
    ensure!(
        !bytes.starts_with(b"%PDF") && !bytes.contains(&0),
        "{} is not text; save the statement as a page, or copy its text",
        files::name_of(path)
    );
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The statement in `folder`: a file with a usual name, or else one that reads as a statement.
/// Where problems share the folder, it must have the name of `problem`.
pub fn find(folder: &Path, problem: Option<&str>) -> Result<Option<PathBuf>> {
    let has_extension = |path: &Path, extensions: &[&str]| {
        let own = path.extension().unwrap_or_default();
        extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
    };
    let mut texts = files::visible_in(folder);
    texts.retain(|path| {
        has_extension(path, &["html", "htm", "md", "markdown", "txt"]) && !is_our_page(path)
    });
    let stems = problem
        .as_ref()
        .map_or(&USUAL_STEMS[..], std::slice::from_ref);
    let (mut found, others): (Vec<_>, Vec<_>) = texts
        .into_iter()
        .partition(|path| stems.contains(&&*files::lower_stem(path)));
    if found.is_empty() && problem.is_none() {
        let reads_well = |path: &PathBuf| {
            text_of(path).is_ok_and(|text| gridjudge_statements::describe(Some(&text), &[]).is_ok())
        };
        let pages = others
            .into_iter()
            .filter(|path| !has_extension(path, &["txt"]));
        found = pages.take(MOST_CANDIDATES).filter(reads_well).collect();
    }
    if found.len() > 1 {
        let fact = format!("the statement may be {}", files::alternatives(&found));
        return Err(Hint::NameStatement.error(fact));
    }
    Ok(found.pop())
}

fn is_our_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains(files::MARKER)
}

/// The statement of the problem that `source` solves, and what it says of the answers.
pub fn answer_rules(problem: &Problem, source: Option<&Path>) -> Option<(PathBuf, AnswerRules)> {
    let listing = problem.test_set.list(source, &Monitor::silent()).ok()?;
    let folder = problem.test_set.folder.as_deref()?;
    let path = find(folder, listing.one_of_several()).ok()??;
    let rules = gridjudge_statements::answer_rules(&text_of(&path).ok()?);
    Some((path, rules))
}
