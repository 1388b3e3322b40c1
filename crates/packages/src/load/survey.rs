//! Tells which folders are problems.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_checker::PROBLEMS;
use gridjudge_judge::files;
use gridjudge_judge::test_set::saved::FAILURES;
use gridjudge_runner::Language;
use walkdir::WalkDir;

use super::settings::FILE_NAME;
use super::{lookup, package};

/// A year's archive has its contests, their days and their problems.
const MAX_DEPTH: usize = 4;

fn is_problem(path: &Path) -> bool {
    package::is_package(path) || path.join("submissions").is_dir() || package::holds_package(path)
}

pub fn problems_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !matches!(lookup::problem(path)?, lookup::Found::Folder) || path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut walk = WalkDir::new(path)
        .max_depth(MAX_DEPTH)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !files::is_hidden(it.path()));
    let mut found = Vec::new();
    while let Some(entry) = walk.next() {
        // A link below the top may lead to a problem that is found anyway.
        let Some(entry) = entry
            .ok()
            .filter(|it| it.file_type().is_dir() || package::is_archive(it.path()))
        else {
            continue;
        };
        let is_problem = is_problem(entry.path());
        if entry.file_type().is_dir()
            && (is_problem || entry.depth() > 0 && entry.path_is_symlink())
        {
            walk.skip_current_dir();
        }
        if is_problem {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() && looks_like_a_problem(path) {
        found.push(path.to_owned());
    }
    ensure!(
        !found.is_empty(),
        "there is no package in {}, and no folder with submissions/",
        files::folder_name_of(path)
    );
    Ok(found)
}

/// Whether `folder` has settings, a description, a statement or tests.
pub fn looks_like_a_problem(folder: &Path) -> bool {
    files::all_entries_in(folder).any(|path| is_sign_of_problem(&path))
}

fn is_sign_of_problem(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["in", "in1", "spec"].iter().any(|it| extension == *it)
        || [FILE_NAME, "test", "tests", ".cph"].contains(&&*files::lower_name(path))
        || files::lower_stem(path) == "statement"
}

/// Whether a command that names nothing is about `folder`, and not about the bundled problems.
pub fn has_users_work(folder: &Path) -> bool {
    /// Deep enough for `src/bin/a.rs`, and for `a/test/1.in` in a contest's folder.
    const DEPTH: usize = 3;
    const MOST_ENTRIES: usize = 2000;
    // The sources below gridjudge's own checkout are the bundled ones, and `tests` is its own.
    let is_checkout = folder.join("solutions").is_dir()
        && (PROBLEMS.iter()).all(|it| folder.join("testdata").join(it.info().id).is_dir());
    let walk = WalkDir::new(folder).min_depth(1);
    let walk = walk.max_depth(if is_checkout { 1 } else { DEPTH });
    let is_looked_at = |path: &Path| {
        if is_checkout && path.ends_with("tests") {
            return false;
        }
        path.ends_with(Path::new(".cph")) || !files::is_hidden(path) && !path.ends_with(FAILURES)
    };
    let entries = walk.into_iter().filter_entry(|it| is_looked_at(it.path()));
    package::is_package(folder)
        || (entries.take(MOST_ENTRIES).flatten())
            .any(|entry| is_sign_of_problem(entry.path()) || Language::of(entry.path()).is_some())
}
