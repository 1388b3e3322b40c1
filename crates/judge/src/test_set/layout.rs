//! What the files of a test are called, by each of the tools that make them.

use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::files;

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits, if any, that follow `kind` in the extension.
fn number_after(kind: &str, path: &Path) -> Option<String> {
    extension(path)
        .strip_prefix(kind)
        .filter(|rest| is_number(rest))
        .map(str::to_owned)
}

/// USACO's `I.1` and `O.1`.
fn is_usaco(kind: &str, path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem == kind)
        && path.extension().is_some()
        && is_number(&extension(path))
}

pub fn is_input(path: &Path) -> bool {
    let in_tests = path
        .parent()
        .is_some_and(|parent| parent.ends_with("tests"));
    let numbered = path
        .file_name()
        .is_some_and(|name| is_number(&name.to_string_lossy()));
    let polygon = numbered && (in_tests || path.with_extension("a").is_file());
    polygon || is_usaco("I", path) || number_after("in", path).is_some()
}

/// cpbooster's `A.in1`.
pub fn is_numbered_input(path: &Path) -> bool {
    number_after("in", path).is_some_and(|number| !number.is_empty())
}

/// cpbooster's `A.ans1`.
pub fn is_numbered_answer(path: &Path) -> bool {
    extension(path).ends_with(|last: char| last.is_ascii_digit())
}

/// `test/sample-1.in` with its `.out`, as an import or `oj download` writes it.
pub fn is_imported_sample(input: &Path) -> bool {
    let stem = files::lower_stem(input);
    stem.strip_prefix("sample-").is_some_and(is_number) && answer_to(input).is_some()
}

/// `2.txt`, `2.sol` or `03.dat`, which in a folder of tests can only be part of one.
pub fn is_numbered_data(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.contains(|c: char| c.is_ascii_digit())
        && ["txt", "sol", "dat"].contains(&&*extension(path))
}

pub fn is_answer(path: &Path) -> bool {
    let polygon = extension(path) == "a"
        && path
            .file_stem()
            .is_some_and(|stem| is_number(&stem.to_string_lossy()));
    let named = ["ans", "out"]
        .iter()
        .any(|kind| number_after(kind, path).is_some());
    (polygon || named || is_usaco("O", path)) && !is_executable(path)
}

/// `2.in.txt`, `input2.txt`, `in2` or `2.input`: meant as part of a test, but under no known name.
pub fn is_misnamed(path: &Path) -> bool {
    let name = files::lower_name(path);
    let bare = name.strip_suffix(".txt").unwrap_or(&name);
    let words = bare
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect_vec();
    let is_kind = |word: &&str| {
        [
            "in", "inp", "input", "out", "output", "ans", "answer", "expected",
        ]
        .contains(word)
    };
    let is_text = bare.len() < name.len() || !bare.contains('.');
    // A lone input.txt or output.txt is most often scratch paper.
    let is_one_of_several = words.len() > 1 || bare.contains(|c: char| c.is_ascii_digit());
    let says_kind =
        words.last().is_some_and(is_kind) || is_text && words.first().is_some_and(is_kind);
    says_kind && is_one_of_several && !is_executable(path)
}

/// The answer that goes with an input, if there is one.
pub fn answer_to(input: &Path) -> Option<PathBuf> {
    let mut candidates = match number_after("in", input) {
        Some(number) => ["ans", "out", "ANS", "OUT"]
            .map(|kind| input.with_extension(format!("{kind}{number}")))
            .to_vec(),
        None if is_usaco("I", input) => {
            vec![input.with_file_name("O").with_extension(extension(input))]
        }
        None if input.extension().is_none() => vec![input.with_extension("a")],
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

/// Where [`answer_to`] will find a new answer.
pub fn place_for_answer(input: &Path) -> PathBuf {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    match number_after("in", input) {
        Some(number) if input.iter().any(|part| part == "data") => {
            input.with_extension(format!("ans{number}"))
        }
        Some(number) => input.with_extension(format!("out{number}")),
        None if is_usaco("I", input) => input.with_file_name("O").with_extension(extension(input)),
        // CMS's `input/input3.txt`.
        None if name.starts_with("input") => input
            .with_file_name("../output")
            .join(name.replacen("input", "output", 1)),
        None => input.with_extension("a"),
    }
}

/// `a.out` beside `a.in` may be the compiler's.
fn is_executable(path: &Path) -> bool {
    let mut magic = [0; 4];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    read.is_ok() && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}
