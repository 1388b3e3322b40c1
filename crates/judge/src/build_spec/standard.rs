//! A source that does not compile only because the language standard is too old or too new.

use std::fs;
use std::path::{Path, PathBuf};

use gridjudge_runner::{BuildOptions, Language, Program, build, passes_syntax_check};
use itertools::Itertools;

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
/// noted in this file.
fn note_on(source: &Path, options: &BuildOptions) -> Option<PathBuf> {
    if is_set(options) || standards_of(source).is_empty() {
        return None;
    }
    let command = format!("{:?} {:?}", options.compiler, options.flags);
    let key = Key::default().with_contents_of(source).with(command);
    let folder = store::root(store::PROGRAMS).ok()?;
    Some(folder.join(key.name()).with_extension("standard"))
}

/// The standard that the source is known to need in the place of the default.
pub fn noted(source: &Path, options: &BuildOptions) -> Option<Standard> {
    let value = fs::read_to_string(note_on(source, options)?).ok()?;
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
    let (&likeliest, others) = candidates(source, diagnostics, options).split_first()?;
    let build_under = |standard| Some((standard, build(source, &under(standard, options)).ok()?));
    // A build has the precompiled header, so it is quicker than a check of the syntax.
    let (standard, program) = build_under(likeliest)
        .or_else(|| build_under(first_that_passes(source, others, options)?))?;
    let _ = fs::write(note, standard.value);
    Some(program)
}

/// For a source that the user's own standard refuses.
pub fn cause(source: &Path, diagnostics: &str, options: &BuildOptions) -> Option<Cause> {
    if !is_set(options) {
        return None;
    }
    let standard = first_that_passes(source, candidates(source, diagnostics, options), options)?;
    // An error that comes after the syntax check would seem to be cured by any standard.
    let is_cured = !passes_syntax_check(source, options).ok()?;
    is_cured.then_some(Cause::CompilesUnder(standard))
}

/// The standards that are worth a try after these diagnostics.
fn candidates(source: &Path, diagnostics: &str, options: &BuildOptions) -> &'static [Standard] {
    if !may_depend_on_standard(diagnostics) {
        return &[];
    }
    let has_tried_default = options.compiler.is_none() && !is_set(options);
    let others = standards_of(source).get(has_tried_default.into()..);
    others.unwrap_or_default()
}

fn first_that_passes(
    source: &Path,
    among: &[Standard],
    options: &BuildOptions,
) -> Option<Standard> {
    std::thread::scope(|scope| {
        let tries = among.iter().map(|&standard| {
            std::thread::Builder::new().spawn_scoped(scope, move || {
                let passes = passes_syntax_check(source, &under(standard, options)).ok()?;
                passes.then_some(standard)
            })
        });
        let mut tries = tries.collect_vec().into_iter();
        tries.find_map(|thread| thread.ok()?.join().ok()?)
    })
}

/// Trying takes seconds, which the commonest slips should not cost.
fn may_depend_on_standard(diagnostics: &str) -> bool {
    const NEW_KEYWORDS: [&str; 6] = [
        "concept",
        "requires",
        "consteval",
        "constinit",
        "char8_t",
        "co_",
    ];
    let mut lines = diagnostics.lines();
    let Some((_, error)) = lines.find_map(|line| line.split_once("error: ")) else {
        return false;
    };
    let quoted_line = lines.next().unwrap_or_default();
    if diagnostics.contains("-std=")
        || diagnostics.contains("C++")
        || NEW_KEYWORDS.iter().any(|word| quoted_line.contains(word))
    {
        return true;
    }
    let first_name = error.split(['\'', '‘', '’']).nth(1).unwrap_or_default();
    let is_undeclared = error.contains("not declared") || error.contains("undeclared");
    let is_slip = error.starts_with("expected") && error.contains(';')
        || is_undeclared && first_name.len() < 3;
    !is_slip && !error.starts_with("ld returned") && !error.starts_with("linker")
}
