//! What a folder implies, for a caller who has not named it: the solution, a brute force, and a
//! description from the statement. Each is taken only where there is one choice, and is announced.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::build_spec::{BuildPlan, Role};
use gridjudge_judge::test_set::cph;
use gridjudge_judge::{
    Description, Monitor, Note, Options, Problem, ProblemLimits, Submission, TestEntry, TestList,
    Tool, Verifier, files, statement, units,
};
use itertools::Itertools;

use super::named_files::named_tool;
use super::settings::{DESCRIPTION_FILE, FILE_NAME};
use super::{Loading, Purpose, programs};

const BRUTE_FORCE: &str = "brute force";

pub(super) fn complete(loading: &mut Loading, submission: Submission) -> Result<Submission> {
    let Some(folder) = &loading.root.clone() else {
        return Ok(submission);
    };
    let (problem, purpose, monitor) = (&mut loading.problem, loading.purpose, loading.monitor);
    let submission = match submission {
        Submission::Bundled => {
            let accepted = trusted_examples(problem).next().map(|it| it.0.to_owned());
            let path = accepted.map_or_else(|| programs::solution(folder, problem), Ok)?;
            monitor.note(Note::Found("solution", name_within(folder, problem, &path)));
            Submission::File(path)
        }
        named => named,
    };
    if let Some(source) = submission.path() {
        take_from_cph(problem, folder, source, &loading.options, monitor)?;
    }
    loading.find_jury(submission.path())?;
    let problem = &mut loading.problem;
    if matches!(purpose, Purpose::Running) {
        return Ok(submission);
    }
    // Whoever needs the tests will say what is wrong with them.
    let Ok(listing) = problem.test_set.list(submission.path(), &Monitor::silent()) else {
        return Ok(submission);
    };
    if could_use_brute_force(problem, &listing, purpose) {
        problem.jury.brute = brute_force(problem, folder, &submission, &listing, monitor)?;
    }
    let inputs = &problem.inputs;
    let has_inputs = inputs.description.is_some()
        || inputs.generator.is_some()
        || inputs.board.is_some()
        || inputs.mutates_tests;
    if matches!(purpose, Purpose::Fuzzing) && !has_inputs {
        problem.inputs.description = from_statement(folder, &listing, monitor)?;
    }
    Ok(submission)
}

fn name_within(folder: &Path, problem: &Problem, path: &Path) -> String {
    files::name_of(
        path.strip_prefix(folder)
            .ok()
            .filter(|_| problem.recognised.is_some())
            .unwrap_or(path),
    )
}

/// A package's accepted solutions that this machine seems able to build.
fn trusted_examples(problem: &Problem) -> impl Iterator<Item = (&Path, BuildPlan)> {
    let trusted = (problem.jury_solutions.iter()).filter(|it| it.expected.is_trusted());
    trusted.filter_map(|solution| {
        let path = solution.source.path()?;
        let options = |source: &Path| problem.toolchains.for_tool(source);
        let recipe = (problem.build_spec).recipe(path, Role::Submission, &solution.hints, &options);
        let recipe = recipe
            .ok()
            .filter(|it| !matches!(it, BuildPlan::Unavailable(_)))?;
        Some((path, recipe))
    })
}

fn brute_force(
    problem: &Problem,
    folder: &Path,
    submission: &Submission,
    listing: &TestList,
    monitor: &Monitor,
) -> Result<Option<Tool>> {
    let limits = problem.limits.for_tools();
    let is_other = |path: &Path| {
        submission
            .path()
            .is_none_or(|own| !files::are_same(own, path))
    };
    let tool = if let Some((path, recipe)) =
        trusted_examples(problem).find_or_first(|it| is_other(it.0))
    {
        Tool::new(BRUTE_FORCE, path.to_owned(), recipe, limits)
    } else {
        let (solution, shared_as) = (submission.path(), listing.one_of_several());
        match &programs::named_for(programs::BRUTE_WORDS, folder, solution, shared_as)[..] {
            [] => return Ok(None),
            [only] => named_tool(BRUTE_FORCE, only.clone(), &problem.toolchains, limits),
            several => {
                monitor.note(Note::SeveralBruteForces(several.to_vec()));
                return Ok(None);
            }
        }
    };
    let name = name_within(folder, problem, &tool.path);
    monitor.note(Note::Found(BRUTE_FORCE, name));
    Ok(Some(tool))
}

/// The tests that cph has saved for `source`, and their limits where the folder sets none.
fn take_from_cph(
    problem: &mut Problem,
    folder: &Path,
    source: &Path,
    options: &Options,
    monitor: &Monitor,
) -> Result<()> {
    if problem.recognised.is_some() || !files::are_same(files::folder_of(source), folder) {
        return Ok(());
    }
    let Some((saved, tests)) = cph::saved_for(source)? else {
        return Ok(());
    };
    if !folder.join(FILE_NAME).exists() {
        let mut stated = problem.limits.usual();
        stated.time = (saved.time_limit).map_or(stated.time, |it| Duration::from_millis(it as u64));
        stated.memory_bytes =
            (saved.memory_limit).map_or(stated.memory_bytes, |it| it as u64 * units::MB);
        problem.limits =
            ProblemLimits::new(stated, saved.url.as_deref().unwrap_or_default(), options);
        problem.url = saved.url;
        if saved.interactive && problem.jury.interactor.is_none() {
            problem.jury.verifier = Verifier::Missing;
        }
    }
    monitor.note(Note::SavedByCph {
        tests: tests.len() as u64,
        limits: problem.limits.in_words(),
    });
    problem.test_set.more = tests;
    Ok(())
}

fn could_use_brute_force(problem: &Problem, listing: &TestList, purpose: Purpose) -> bool {
    let jury = &problem.jury;
    let reads_answers = jury.only_compares()
        || !jury.checkers().is_empty()
        || jury.description().is_some_and(|it| it.has_claims());
    let lacks_answers = match purpose {
        Purpose::Judging([]) => listing
            .saved
            .iter()
            .chain(&listing.found)
            .any(TestEntry::lacks_answer),
        Purpose::Judging(named) => named.iter().any(TestEntry::lacks_answer),
        _ => true,
    };
    jury.brute.is_none() && jury.judges_one_output() && reads_answers && lacks_answers
}

pub(super) fn from_statement(
    folder: &Path,
    listing: &TestList,
    monitor: &Monitor,
) -> Result<Option<Description>> {
    let Some(path) = statement::find(folder, listing.one_of_several())? else {
        return Ok(None);
    };
    gridjudge_runner::reads::note(&path);
    let reading = statement::read(Some(&path), listing)?;
    let name = files::name_of(&path);
    let keep_as = match listing.one_of_several() {
        Some(_) => path.with_extension("spec"),
        None => folder.join(DESCRIPTION_FILE),
    };
    monitor.note(Note::DescribedFromStatement {
        statement: path,
        keep_as,
    });
    Description::from_statement(&name, reading, monitor.line_width).map(Some)
}
