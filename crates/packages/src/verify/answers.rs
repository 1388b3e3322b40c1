//! Writes the answers that a problem's tests lack.

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::build_spec::Unavailable;
use gridjudge_judge::{
    Build, CompileError, Hint, Pool, Problem, Solution, Submission, files, store,
};
use itertools::Itertools;

use super::test_set::TestSet;

/// The brute force, or else the first accepted solution that can be built here.
fn trusted(problem: &Problem, pool: &Pool) -> Result<Solution> {
    let brute = problem
        .jury
        .brute
        .iter()
        .map(|tool| Submission::File(tool.path.clone()));
    let accepted = problem
        .jury_solutions
        .iter()
        .filter(|it| it.expected.is_trusted())
        .map(|it| it.source.clone());
    for submission in brute.chain(accepted) {
        match Solution::build(problem, &submission, Build::Normal, &pool.monitor()) {
            Err(error) if error.is::<Unavailable>() => {}
            built => return built?.map_err(CompileError::into_fault),
        }
    }
    Err(Hint::NameBruteForce.error(
        "there is no trusted solution to write answers with, in submissions/accepted or elsewhere",
    ))
}

/// Returns the names of the files.
pub fn write_missing(pool: &mut Pool, problem: &mut Problem) -> Result<Vec<String>> {
    let tests = TestSet::of(problem, &pool.monitor())?;
    let lacking = tests
        .entries
        .iter()
        .positions(|test| test.is_file() && test.lacks_answer())
        .collect_vec();
    if lacking.is_empty() || problem.inputs.board.is_some() {
        return Ok(Vec::new());
    }
    ensure!(
        problem.jury.judges_one_output(),
        "a solution's output is no answer to an interactive or multi-pass problem"
    );
    ensure!(
        !tests.entries[lacking[0]]
            .path
            .starts_with(store::root(store::DATA)?),
        "answers cannot be written into a zip; unpack it first"
    );
    let (solution, limits) = (trusted(problem, pool)?, problem.limits.for_tools());
    let built = solution
        .built()
        .context("the trusted solution is no program")?;
    let written = pool.map(lacking.iter(), |worker, &index| {
        let (entry, test) = (&tests.entries[index], tests.load(worker, index)?);
        if let Some(why) =
            problem
                .inputs
                .refusal_on(worker, &test.input, problem.jury.config(&test))?
        {
            bail!("{} is not valid: {why}", entry.name);
        }
        let run = problem.jury.run(worker, built, &test, limits)?;
        if run.ruling.is_failure() {
            let name = solution.submission.name();
            bail!("on {}, {name} {}", entry.name, run.ruling.message);
        }
        let path = entry.place_for_answer();
        files::stream_new(&path, run.trace.output.reader())?;
        Ok(files::name_of(&path))
    })?;
    problem
        .test_set
        .declared
        .iter_mut()
        .flatten()
        .for_each(|test| test.look_for_answer());
    Ok(written)
}
