//! Finds the tests in a folder, however the tool that made it lays them out.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::{Either, Itertools};
use walkdir::WalkDir;

use super::saved;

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

/// The inputs in `folder`, in the order that a person would put them.
pub fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        match (entry.depth(), entry.file_type().is_dir()) {
            (0, _) => true,
            _ if name.starts_with('.') => false,
            (1, true) => TEST_FOLDERS.contains(&name.as_str()),
            _ => name != saved::FOLDER && !NOT_TESTS.contains(&name.as_str()),
        }
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_input(entry.path()) => {
                found.push(entry.into_path())
            }
            // A dangling link matters only if it was meant as a test.
            Err(error)
                if error
                    .path()
                    .is_none_or(|path| path.is_dir() || is_input(path)) =>
            {
                return Err(error.into());
            }
            _ => {}
        }
    }
    found.sort_by_cached_key(|path| natural_key(&path.with_extension("").to_string_lossy(), path));
    Ok(found)
}

/// Puts `2` before `10`.
fn natural_key(stem: &str, path: &Path) -> Vec<Either<(usize, String), String>> {
    let name = format!("{stem}\0{}", extension(path));
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let key = |(is_number, run): (bool, String)| match is_number {
        true => Either::Left((run.trim_start_matches('0').len(), run)),
        false => Either::Right(run),
    };
    runs.into_iter()
        .map(|(is_number, run)| key((is_number, run.collect())))
        .collect()
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_input(path: &Path) -> bool {
    let in_tests = path
        .parent()
        .is_some_and(|parent| parent.ends_with("tests"));
    let numbered = path
        .file_name()
        .is_some_and(|name| is_number(&name.to_string_lossy()));
    let polygon = numbered && (in_tests || path.with_extension("a").is_file());
    polygon || extension(path).strip_prefix("in").is_some_and(is_number)
}

/// The answer that goes with an input, if there is one.
pub fn answer_to(input: &Path) -> Option<PathBuf> {
    let extension = extension(input);
    let number = extension.strip_prefix("in").filter(|rest| is_number(rest));
    let mut candidates = match number {
        Some(number) => ["ans", "out", "ANS", "OUT"]
            .map(|kind| input.with_extension(format!("{kind}{number}")))
            .to_vec(),
        None if extension.is_empty() => vec![input.with_extension("a")],
        None => Vec::new(),
    };
    if let Some(folder) = input.parent().filter(|folder| folder.ends_with("in")) {
        let beside =
            |answer: &PathBuf| Some(folder.with_file_name("out").join(answer.file_name()?));
        candidates.extend(candidates.iter().filter_map(beside).collect_vec());
    }
    candidates
        .into_iter()
        .find(|path| path.is_file() && !is_executable(path))
}

/// `a.out` beside `a.in` may be the compiler's.
fn is_executable(path: &Path) -> bool {
    let mut magic = [0; 4];
    let read = std::fs::File::open(path)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut magic));
    read.is_ok() && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}
