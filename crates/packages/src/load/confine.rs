//! Decides what the programs of a confined problem may read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_judge::toolchains::{Toolchain, Toolchains};
use gridjudge_judge::{ConfinementPolicy, Monitor, Options, Problem, files, store};
use gridjudge_runner::inspect;

use super::inherited::Inherited;
use super::package;

/// The folders in which packages keep their solutions.
const SOLUTION_FOLDERS: [&str; 3] = ["submissions", "solutions", "sol"];

/// The package that `path` is, or lies in.
pub fn package_around(path: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(path).ok()?;
    let root = real.ancestors().find(|it| package::is_package(it))?;
    Some(root.to_owned())
}

/// The real path of a solution that came with a package, whichever problem it is run on.
pub fn packaged_solution(path: &Path) -> Option<PathBuf> {
    let root = package_around(path)?;
    let real = dunce::canonicalize(path).ok()?;
    let mut folders = SOLUTION_FOLDERS.iter().map(|name| root.join(name));
    folders.any(|it| real.starts_with(it)).then_some(real)
}

/// Whether a compiler's flag is one of the usual ones, which cannot make it load a package's code.
fn runs_nothing(flag: &str) -> bool {
    let starts = ["-std=", "-O", "-D", "-U", "-I", "-g", "-m", "--edition="];
    let is_warning = flag.starts_with("-W") && !flag.contains(',');
    is_warning || starts.iter().any(|it| flag.starts_with(it)) && !flag.starts_with("-mllvm")
}

/// With as much of the confinement as is known before the tests are. `folder` is the problem's.
pub fn toolchains(
    folder: Option<&Path>,
    inherited: &Inherited,
    options: &Options,
) -> Result<Toolchains> {
    let mut by_language = BTreeMap::<_, Toolchain>::new();
    for (_, language, nearer) in inherited.toolchains() {
        by_language.entry(language).or_default().add(nearer);
    }
    let mut toolchains = Toolchains::new(by_language, options);
    if options.confine != Some(true) {
        return Ok(toolchains);
    }
    let mut policy = ConfinementPolicy {
        libraries: inspect::paths_in_flags(&toolchains.solution.words()),
        ..ConfinementPolicy::default()
    };
    for (place, language, toolchain) in inherited.toolchains() {
        let words = toolchain.words();
        let mut named = inspect::paths_in_flags(&words);
        if let Some(package) = package_around(place) {
            named.retain(|path| dunce::canonicalize(path).is_ok_and(|it| it.starts_with(&package)));
            if toolchain.compiler.is_some() || !words.iter().all(|flag| runs_nothing(flag)) {
                policy.foreign_languages.insert(language);
            }
        }
        policy.libraries.extend(named);
    }
    if let Some(folder) = folder {
        let made = store::data_of(folder)?;
        policy.problem_folders = vec![dunce::canonicalize(folder)?, dunce::canonicalize(made)?];
    }
    toolchains.confinement = Some(policy);
    Ok(toolchains)
}

/// Completes the confinement, if there is one. `typed` is the problem as it was named, which may be
/// a zip with the answers in it.
pub fn hide_answers(problem: &mut Problem, typed: &Path) -> Result<()> {
    let Some(policy) = &mut problem.toolchains.confinement else {
        return Ok(());
    };
    let listing = problem.test_set.list(None, &Monitor::silent())?;
    let tests = listing.found.iter().chain(&listing.saved);
    let answers = tests.filter_map(|test| test.answer_path());
    let answers = answers.flat_map(dunce::canonicalize);
    policy.other_answers = vec![store::root(store::DATA)?];
    policy.other_answers.extend(store::failures_root());
    let [root, made] = &policy.problem_folders.clone()[..] else {
        policy.answers.extend(answers);
        return Ok(());
    };
    // Its whole folder, unless more than tests may lie there.
    let cover = |answer: PathBuf| match files::folder_of(&answer) {
        folder if folder != root && folder.starts_with(root) => folder.to_owned(),
        _ => answer,
    };
    // Those are hidden whole, and naming each answer would change the rules whenever one is added.
    let saved = problem.test_set.failures.folder();
    let is_elsewhere = |answer: &PathBuf| !answer.starts_with(made) && !answer.starts_with(saved);
    policy
        .answers
        .extend(answers.filter(is_elsewhere).map(cover));
    policy.answers.extend([made.clone(), saved.to_owned()]);
    policy
        .answers
        .extend(["data", ".cph"].map(|name| root.join(name)));
    if typed.is_file() {
        policy.answers.insert(typed.to_owned());
        policy.foreign_solutions.push(root.clone());
    }
    let sources = problem
        .jury_solutions
        .iter()
        .flat_map(|it| it.source.path());
    policy
        .foreign_solutions
        .extend(sources.flat_map(dunce::canonicalize));
    Ok(())
}
