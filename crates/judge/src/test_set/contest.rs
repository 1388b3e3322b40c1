//! Tells one problem's tests from another's, where a contest shares a folder.

use std::path::{Path, PathBuf};

use gridjudge_runner::Language;
use itertools::Itertools;

use super::layout;
use crate::files::{self, lower_stem};

pub struct Share {
    pub own: Vec<PathBuf>,
    pub others: Vec<PathBuf>,
    /// The name of the solution's problem, if the folder holds several.
    pub problem: Option<String>,
}

/// `A.in1`, `A.in`, `A1.in` and `A-sample.in` all go with `A.cpp`.
fn is_named_for(input: &Path, problem: &str) -> bool {
    let boundary = |next: char| {
        !next.is_alphanumeric() || next.is_numeric() && !problem.ends_with(char::is_numeric)
    };
    lower_stem(input)
        .strip_prefix(problem)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(boundary))
}

/// The problem that `source` is named for, if any test is: `A` for `A.cpp` and for `A_fast.cpp`.
fn problem_of(source: &Path, inputs: &[PathBuf]) -> Option<String> {
    let whole = lower_stem(source);
    let first_word = whole
        .split(['_', '-', '.', ' '])
        .next()
        .filter(|word| word.len() <= 2);
    // `1.py` and `2.py` are attempts at one problem, beside its tests `1.in` and `2.in`.
    let is_name = |name: &&str| name.len() > 2 || name.contains(char::is_alphabetic);
    let mut names = [&*whole].into_iter().chain(first_word).filter(is_name);
    names
        .find(|name| inputs.iter().any(|input| is_named_for(input, name)))
        .map(str::to_owned)
}

/// Leaving a test out wrongly could give a false AC, so one is left out only if the solution has
/// tests in its own name, and that one is numbered as cpbooster does or is named for another source.
pub fn share_of(source: Option<&Path>, inputs: Vec<PathBuf>) -> Share {
    let named = source.and_then(|source| Some((source, problem_of(source, &inputs)?)));
    let Some((source, problem)) = named else {
        return Share {
            own: inputs,
            others: Vec::new(),
            problem: None,
        };
    };
    let beside = files::all_entries_in(files::folder_of(source));
    let sources = beside.filter(|path| Language::of(path).is_some());
    let rivals = sources.map(|path| lower_stem(&path)).collect_vec();
    let (own, others): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| {
        let is_claimed = layout::is_numbered_input(input)
            || rivals.iter().any(|rival| is_named_for(input, rival));
        // `D2.in1` is named for `D` as well, but more so for a `D2.py`.
        let is_anothers = layout::is_numbered_input(input)
            && lower_stem(input) != problem
            && rivals.contains(&lower_stem(input));
        is_named_for(input, &problem) && !is_anothers || !is_claimed
    });
    let problem = (!others.is_empty()).then_some(problem);
    Share {
        own,
        others,
        problem,
    }
}
