//! A source that does not compile only because the language standard is too old or too new.

use std::fs;
use std::path::{Path, PathBuf};

use gridjudge_runner::{BuildOptions, Language, Program, build, inspect, passes_syntax_check};
use itertools::Itertools;

use super::first_error::{FirstError, is_in_name};
use crate::cause::{Cause, Standard};
use crate::store::{self, Key};

/// The default first, then the likeliest.
const CPP: [Standard; 4] = [
    standard("C++20", "gnu++20"),
    standard("C++17", "gnu++17"),
    standard("C++23", "gnu++2b"),
    standard("C++14", "gnu++14"),
];
const C: [Standard; 3] = [
    standard("C17", "gnu17"),
    standard("C23", "gnu2x"),
    standard("C89", "gnu89"),
];

const fn standard(name: &'static str, value: &'static str) -> Standard {
    Standard { name, value }
}

fn standards_of(source: &Path) -> &'static [Standard] {
    match Language::of(source) {
        Some(Language::Cpp) => &CPP,
        Some(Language::C) => &C,
        _ => &[],
    }
}

fn is_set(options: &BuildOptions) -> bool {
    let mut words = options.compiler.iter().flatten().chain(&options.flags);
    words.any(|word| word.contains("-std=") || word.starts_with('@'))
}

fn under(standard: Standard, options: &BuildOptions) -> BuildOptions {
    let mut options = options.clone();
    options.flags.push(format!("-std={}", standard.value));
    options
}

/// Failures are not cached, and a compiler takes seconds over each. So the standard that worked is
/// noted in this file, with a hash of the text that needed it.
fn note_on(source: &Path, options: &BuildOptions) -> Option<PathBuf> {
    if is_set(options) || standards_of(source).is_empty() {
        return None;
    }
    let command = format!("{:?} {:?}", options.compiler, options.flags);
    let key = Key::of_place(source).ok()?.with(command);
    let folder = store::root(store::PROGRAMS).ok()?;
    Some(folder.join(key.name()).with_extension("standard"))
}

fn hash_of(source: &Path) -> String {
    Key::default().with_contents_of(source).name()
}

/// The standard that the source is known to need in the place of the default.
pub fn noted(source: &Path, options: &BuildOptions) -> Option<Standard> {
    let note = fs::read_to_string(note_on(source, options)?).ok()?;
    let value = note.strip_suffix(&hash_of(source))?.trim_end();
    let mut standards = standards_of(source).iter().copied();
    standards.find(|standard| standard.value == value)
}

pub fn build_as_noted(source: &Path, options: &BuildOptions) -> Option<Program> {
    build(source, &under(noted(source, options)?, options)).ok()
}

/// For a source that was refused with these diagnostics. `None` if the user has set a standard.
pub fn build_under_another(
    source: &Path,
    diagnostics: &str,
    options: &BuildOptions,
) -> Option<Program> {
    let note = note_on(source, options)?;
    let candidates = candidates(source, diagnostics, options);
    let likeliest = *candidates.first()?;
    let build_under = |standard| Some((standard, build(source, &under(standard, options)).ok()?));
    // What it needed before an edit has a precompiled header, so that build is quicker than a check.
    let was_needed = fs::read_to_string(&note).is_ok_and(|it| it.starts_with(likeliest.value));
    let as_before = was_needed.then(|| build_under(likeliest)).flatten();
    let (standard, program) =
        as_before.or_else(|| build_under(first_that_passes(source, &candidates, options)?))?;
    let _ = fs::write(note, format!("{} {}", standard.value, hash_of(source)));
    Some(program)
}

/// For a source that the user's own standard refuses.
pub fn cause(source: &Path, diagnostics: &str, options: &BuildOptions) -> Option<Cause> {
    if !is_set(options) {
        return None;
    }
    let standard = first_that_passes(source, &candidates(source, diagnostics, options), options)?;
    // An error that comes after the syntax check would seem to be cured by any standard.
    let is_cured = !passes_syntax_check(source, options).ok()?;
    is_cured.then_some(Cause::CompilesUnder(standard))
}

/// The standards that are worth a try after these diagnostics.
fn candidates(source: &Path, diagnostics: &str, options: &BuildOptions) -> Vec<Standard> {
    let has_tried_default = options.compiler.is_none() && !is_set(options);
    let others = standards_of(source).get(has_tried_default.into()..);
    let others = others.unwrap_or_default();
    match FirstError::of(diagnostics) {
        FirstError::Slip => Vec::new(),
        // A name of C may be a keyword of a later standard, and C is quick to check.
        FirstError::UnknownName(name) if Language::of(source) == Some(Language::Cpp) => {
            let own = lines_naming(&name, source, options);
            those_that(others, |standard| {
                own.is_none() || own != lines_naming(&name, source, &under(standard, options))
            })
        }
        _ => others.to_vec(),
    }
}

/// Those of the preprocessed source. A standard that leaves them as they are does not declare the
/// name either. Preprocessing takes a tenth of the time of a syntax check.
fn lines_naming(name: &str, source: &Path, options: &BuildOptions) -> Option<Vec<String>> {
    let preprocessed = inspect::preprocess(source, Language::Cpp, options).ok()?;
    let text = String::from_utf8_lossy(&preprocessed.text);
    let has_name = |line: &&str| {
        line.contains(name) && line.split(|it| !is_in_name(it)).any(|word| word == name)
    };
    let code = text.lines().filter(|line| !line.starts_with('#'));
    Some(code.filter(has_name).map(str::to_owned).collect())
}

fn first_that_passes(
    source: &Path,
    among: &[Standard],
    options: &BuildOptions,
) -> Option<Standard> {
    let passes = |standard| passes_syntax_check(source, &under(standard, options)).unwrap_or(false);
    those_that(among, passes).first().copied()
}

/// Asks about them all at once.
fn those_that(among: &[Standard], holds: impl Fn(Standard) -> bool + Sync) -> Vec<Standard> {
    let holds = &holds;
    std::thread::scope(|scope| {
        let tries = among.iter().map(|&standard| {
            let ask = move || holds(standard).then_some(standard);
            std::thread::Builder::new().spawn_scoped(scope, ask)
        });
        let tries = tries.collect_vec().into_iter();
        tries
            .filter_map(|thread| thread.ok()?.join().ok()?)
            .collect()
    })
}
