//! Finds the tests in a folder, and the files that only look like tests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_runner::{Language, reads};
use itertools::Itertools;
use walkdir::WalkDir;

use super::layout;
use crate::files;

/// Holds the saved failures, which are listed apart.
pub const FAILURES: &str = "gridjudge-failures";
/// Searched to any depth. Other folders may hold other problems, and are left alone.
const TEST_FOLDERS: [&str; 9] = [
    "test",
    "tests",
    "data",
    "in",
    "sample",
    "samples",
    "secret",
    "testcases",
    "testdata",
];
/// Kattis keeps deliberately bad files under `data` in these.
const NOT_TESTS: [&str; 4] = [
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
];

/// Each list is in the order that a person would put it.
pub struct FoundTests {
    pub inputs: Vec<PathBuf>,
    pub lone_answers: Vec<PathBuf>,
    pub second_answers: Vec<PathBuf>,
    pub misnamed: Vec<PathBuf>,
}

/// The files named in `not_tests` are passed over, where they lie in `folder` itself.
pub fn search(folder: &Path, not_tests: &[String]) -> Result<FoundTests> {
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        match (entry.depth(), entry.file_type().is_dir()) {
            (0, _) => true,
            _ if name.starts_with('.') => false,
            (1, true) => {
                TEST_FOLDERS.contains(&name.as_str()) || name == "out" && folder.join("in").is_dir()
            }
            (1, false) => !not_tests
                .iter()
                .any(|other| entry.file_name() == other.as_str()),
            _ => name != FAILURES && !NOT_TESTS.contains(&name.as_str()),
        }
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // A test may be added there.
            Ok(entry) if entry.depth() > 0 => reads::note(entry.path()),
            // A dangling link matters only if it was meant as a test.
            Err(error)
                if error
                    .path()
                    .is_none_or(|path| path.is_dir() || layout::is_input(path)) =>
            {
                return Err(error.into());
            }
            _ => {}
        }
    }
    // Without the extension first, so that `a.in` comes before `a-2.in`.
    files.sort_by(|a, b| {
        let by_stem = alphanumeric_sort::compare_path(a.with_extension(""), b.with_extension(""));
        by_stem.then_with(|| alphanumeric_sort::compare_path(a, b))
    });
    let (inputs, mut rest): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|path| layout::is_input(path));
    let answers: HashSet<_> = inputs
        .iter()
        .filter_map(|input| layout::answer_to(input))
        .collect();
    rest.retain(|path| !answers.contains(path));
    let (lone_answers, mut misnamed): (Vec<_>, Vec<_>) =
        rest.into_iter().partition(|path| layout::is_answer(path));
    let is_among_tests =
        |path: &Path| path.parent() != Some(folder) && layout::is_numbered_data(path);
    misnamed.retain(|path| layout::is_misnamed(path) || is_among_tests(path));
    let stems: HashSet<_> = answers.iter().map(|path| path.with_extension("")).collect();
    let (second_answers, lone_answers) = lone_answers.into_iter().partition(|path| {
        !layout::is_numbered_answer(path) && stems.contains(&path.with_extension(""))
    });
    Ok(FoundTests {
        inputs,
        lone_answers,
        second_answers,
        misnamed,
    })
}

/// Has a watcher see a folder of tests that is yet to be made in `folder`.
pub fn note_test_folders(folder: &Path) {
    for name in TEST_FOLDERS {
        reads::note(&folder.join(name));
    }
}

/// Whether `folder` would be searched, going by its name and those above it.
pub fn may_hold_tests(folder: &Path) -> bool {
    let is_for_tests = |above: &Path| TEST_FOLDERS.iter().any(|name| above.ends_with(name));
    !files::is_hidden(folder) && !folder.ends_with(FAILURES) && folder.ancestors().any(is_for_tests)
}

/// The folders in `folder` that are not searched, though they hold tests and no other problem.
pub fn unsearched(folder: &Path) -> Vec<PathBuf> {
    /// A folder of tests shows as one among its first files.
    const GLANCE: usize = 200;
    let holds_tests = |inner: &PathBuf| {
        let name = files::lower_name(inner);
        if name.starts_with('.') || name == FAILURES || TEST_FOLDERS.contains(&&*name) {
            return false;
        }
        let files = files::all_entries_in(inner).take(GLANCE).collect_vec();
        let is_problem =
            |path: &PathBuf| Language::of(path).is_some() || path.ends_with("gridjudge.toml");
        let is_test = |path: &PathBuf| {
            path.is_file()
                && (layout::is_input(path) || name.starts_with("in") && layout::is_misnamed(path))
        };
        files.iter().any(is_test) && !files.iter().any(is_problem)
    };
    let folders = files::all_entries_in(folder).filter(holds_tests);
    folders.sorted().collect()
}
