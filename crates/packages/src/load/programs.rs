//! Tells the solution and the jury's programs among a folder's sources, by their names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridjudge_judge::{Hint, Problem, files};
use gridjudge_runner::Language;
use itertools::Itertools;

pub const BRUTE_WORDS: &[&str] = &[
    "brute",
    "bruteforce",
    "bf",
    "naive",
    "slow",
    "baoli",
    "暴力",
];
pub const CHECKER_WORDS: &[&str] = &["check", "checker", "chk"];
pub const INTERACTOR_WORDS: &[&str] = &["interactor"];
/// What an export is likely to be called.
const EXPORT_WORDS: [&str; 6] = [
    "submit",
    "submission",
    "export",
    "bundled",
    "combined",
    "expanded",
];
const OTHER_WORDS: &[&str] = &[
    "gen",
    "generator",
    "generate",
    "validator",
    "validate",
    "stress",
    "template",
];
/// A source with one of these in its name is no solution.
const ROLES: [&[&str]; 4] = [BRUTE_WORDS, CHECKER_WORDS, INTERACTOR_WORDS, OTHER_WORDS];

/// `A_brute2.py` has `a` and `brute`.
fn words(path: &Path) -> Vec<String> {
    let stem = files::lower_stem(path);
    let words = stem
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let unnumbered = |word: &str| {
        let bare = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_role = ROLES.iter().any(|role| role.contains(&bare));
        if is_role { bare } else { word }.to_owned()
    };
    words.map(unnumbered).collect()
}

fn has_word(path: &Path, among: &[&str]) -> bool {
    words(path)
        .iter()
        .any(|word| among.contains(&word.as_str()))
}

pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut sources = files::visible_in(folder);
    sources.retain(|path| Language::of(path).is_some());
    sources
}

/// The programs of a Cargo package that is the folder, or else the one that is named after the
/// folder in a package just above it.
fn cargo_programs(folder: &Path) -> Vec<PathBuf> {
    let has_manifest = |folder: &Path| folder.join("Cargo.toml").is_file();
    if has_manifest(folder) {
        let mut programs = sources(&folder.join("src"));
        programs.retain(|path| path.ends_with("main.rs"));
        return [sources(&folder.join("src/bin")), programs].concat();
    }
    let above = match folder.file_name().and(folder.parent()) {
        Some(parent) => parent.to_owned(),
        None => folder.join(".."),
    };
    let name = files::lower_stem(&dunce::canonicalize(folder).unwrap_or_default());
    let mut programs = sources(&above.join("src/bin"));
    programs.retain(|path| words(path).first() == Some(&name) || files::lower_stem(path) == name);
    if has_manifest(&above) {
        programs
    } else {
        Vec::new()
    }
}

pub fn solution(folder: &Path, problem: &Problem) -> Result<PathBuf> {
    let tools = problem.tools();
    let is_tool = |path: &Path| tools.iter().any(|tool| files::are_same(&tool.path, path));
    let mut candidates = [sources(folder), cargo_programs(folder)].concat();
    candidates.retain(|path| !is_tool(path) && !has_word(path, &ROLES.concat()));
    // A source that lies in the folder itself comes first, and an export last.
    let own = sources(folder);
    let candidates = candidates
        .into_iter()
        .min_set_by_key(|path| (has_word(path, &EXPORT_WORDS), !own.contains(path)));
    match &candidates[..] {
        [only] => Ok(only.clone()),
        [] => Err(Hint::NameSolution.error(format!(
            "{} has no bundled solution, and no source that looks like one",
            files::folder_name_of(folder)
        ))),
        several => bail!(
            "the solution may be {}; name your solution",
            files::alternatives(several)
        ),
    }
}

/// The sources that have one of the words of `role`, and may be meant for `solution`. One that is
/// named for it comes first, and where problems share the folder, no other will do.
pub fn named_for(
    role: &[&str],
    folder: &Path,
    solution: Option<&Path>,
    shared_as: Option<&str>,
) -> Vec<PathBuf> {
    let owner = |path: &Path| {
        let mut rest = words(path);
        rest.retain(|word| !role.contains(&word.as_str()) && word != "force");
        rest.concat()
    };
    let mut all = [sources(folder), cargo_programs(folder)].concat();
    let is_solution = |path: &Path| solution.is_some_and(|own| files::are_same(own, path));
    all.retain(|path| has_word(path, role) && !is_solution(path));
    let owned_by = |names: &[Option<String>]| {
        let owned = all.iter().filter(|path| names.contains(&Some(owner(path))));
        owned.cloned().collect::<Vec<_>>()
    };
    match owned_by(&[solution.map(owner), shared_as.map(str::to_owned)]) {
        none if none.is_empty() && shared_as.is_none() => owned_by(&[Some(String::new())]),
        named => named,
    }
}
