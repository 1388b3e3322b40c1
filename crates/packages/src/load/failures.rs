//! Where the saved failures of a package or a zip are kept: in the user's data folder.
//!
//! A folder is known by its path. A zip is known by the files in it, so that its failures are found
//! after it has been downloaded again, moved or renamed. Each folder of failures also has a label with
//! the package's first test, its files' names and its path. By that a corrected zip and a moved
//! folder find theirs.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_judge::files::{self, MAX_TEST_BYTES};
use gridjudge_judge::store::{self, Key};
use gridjudge_judge::test_set::saved::{self, FAILURES, LABEL};
use gridjudge_judge::{Monitor, Problem};
use walkdir::{DirEntry, WalkDir};

use super::package;

/// With its name and size, this much of each file tells one package from another.
const SAMPLED_BYTES: u64 = 4096;

/// `typed` is the package's folder, or the zip whose files are in `root`.
pub fn keep_in_data_folder(problem: &mut Problem, typed: &Path, root: &Path) -> Result<()> {
    let mut folder = if typed.is_file() {
        of_zip(root)?
    } else {
        store::failures_root()?.join(Key::of_place(root)?.name())
    };
    let place = dunce::canonicalize(typed)?;
    let (first_test, names) = (first_test(problem)?, names_in(root));
    if let Some(first_test) = first_test.as_ref().filter(|_| !folder.exists()) {
        // Two versions of a problem may share a first test, but each has a place of its own.
        let is_ours = |other: &PathBuf| {
            let label = fs::read_to_string(other.join(LABEL)).unwrap_or_default();
            let [test, old_names, path] = Vec::from_iter(label.splitn(3, '\n'))[..] else {
                return false;
            };
            // Another problem that has been deleted may have had the same sample.
            let has_moved = !Path::new(path).exists() && old_names == names;
            test == first_test && (Path::new(path) == place || has_moved)
        };
        let mut others = files::entries_in(&store::failures_root()?).into_iter();
        folder = others.find(is_ours).unwrap_or(folder);
    }
    let label = first_test.map(|test| format!("{test}\n{names}\n{}", place.display()));
    problem.test_set.failures.save_elsewhere(folder, label);
    Ok(())
}

/// A hash of its input and its answer. `None` if the package stores no test.
fn first_test(problem: &Problem) -> Result<Option<String>> {
    let tests = problem.test_set.list(None, &Monitor::silent())?.found;
    let Some(test) = tests.first().filter(|test| test.path.is_file()) else {
        return Ok(None);
    };
    let mut key = with_start_of(Key::default(), &test.path)?;
    if let Some(answer) = test.answer_path().filter(|path| path.is_file()) {
        key = with_start_of(key, &answer)?;
    }
    Ok(Some(key.name()))
}

/// A hash of the names near the top of a package.
fn names_in(root: &Path) -> String {
    let entries = WalkDir::new(root).min_depth(1).max_depth(2);
    let entries = entries.sort_by_file_name().into_iter().flatten();
    let with_name = |key: Key, entry: DirEntry| key.with(entry.file_name().as_encoded_bytes());
    entries.fold(Key::default(), with_name).name()
}

fn with_start_of(key: Key, path: &Path) -> Result<Key> {
    let file = File::open(path).with_context(|| files::cannot_read(path))?;
    let length = file.metadata()?.len();
    let mut start = Vec::new();
    file.take(SAMPLED_BYTES).read_to_end(&mut start)?;
    Ok(key.with(length.to_le_bytes()).with(start))
}

/// `root` holds the unpacked files.
fn of_zip(root: &Path) -> Result<PathBuf> {
    let mut key = Key::default();
    let entries = WalkDir::new(root).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != FAILURES) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(root)?.as_os_str();
            key = with_start_of(key.with(name.as_encoded_bytes()), entry.path())?;
        }
    }
    Ok(store::failures_root()?.join(key.name()))
}

/// Moves out the failures that an earlier version saved in the cache, where they would expire.
pub fn migrate_from_cache() -> Result<()> {
    let cache = store::root(store::DATA)?;
    let entries = files::entries_in(&cache);
    // Those of a zip lie in its unpacked copy, or in the entry that is named after that copy's path.
    for copy in entries.iter().map(|entry| entry.join("zip")) {
        if !copy.is_dir() {
            continue;
        }
        let root = package::past_wrappers(copy);
        for old in [root.clone(), cache.join(Key::of_place(&root)?.name())] {
            if old.join(FAILURES).is_dir() {
                move_tests(&old.join(FAILURES), &of_zip(&root)?)?;
            }
        }
    }
    for entry in entries.iter().filter(|it| it.join(FAILURES).is_dir()) {
        let new = store::failures_root()?.join(entry.strip_prefix(&cache)?);
        move_tests(&entry.join(FAILURES), &new)?;
    }
    Ok(())
}

/// The old folder is removed only once all its files are in the new one.
fn move_tests(old: &Path, new: &Path) -> Result<()> {
    let copy = || {
        for entry in WalkDir::new(old).sort_by_file_name() {
            let path = entry?.into_path();
            let (input, answer) = (path.with_extension("in"), path.with_extension("out"));
            if path.is_dir() || path == answer && input.exists() {
                continue;
            }
            let (bytes, place) = (files::read(&path, MAX_TEST_BYTES)?, path.strip_prefix(old)?);
            let answer = fs::read(&answer).ok().filter(|_| path == input);
            let is_free = |place: &Path| new.join(place).symlink_metadata().is_err();
            if is_free(place) && is_free(&place.with_extension("out")) || path != input {
                files::write_new(&new.join(place), &bytes)?;
                if let Some(answer) = answer {
                    files::write_new(&new.join(place).with_extension("out"), &answer)?;
                }
            } else {
                let folder = new.join(place.parent().unwrap_or(place));
                saved::save_in(&folder, &bytes, answer.as_deref())?;
            }
        }
        anyhow::Ok(fs::remove_dir_all(old)?)
    };
    match copy() {
        // Another process has just moved them.
        Err(_) if !old.exists() => Ok(()),
        result => result.with_context(|| {
            let (old, new) = (files::name_of(old), files::name_of(new));
            format!("cannot move the saved failures in {old} to {new}")
        }),
    }
}
