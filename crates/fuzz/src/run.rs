//! Checks a request, builds its programs, and starts the search.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use gridjudge_judge::note::IgnoredSetting;
use gridjudge_judge::{
    Board, Build, CompileError, Hint, Monitor, Note, Pool, Problem, Solution, tool,
};
use gridjudge_spec::description::Spec;

use crate::brute_limit::BruteLimit;
use crate::constants::constants_of;
use crate::fuzzer::{Fuzzer, RunPurpose};
use crate::report::FuzzReport;
use crate::request::{FuzzRequest, Sanitizers};
use crate::sanitized::{self, SanitizedBuild};
use crate::session::Session;
use crate::sources;

pub fn run(
    pool: &mut Pool,
    problem: &Problem,
    request: &FuzzRequest,
) -> Result<Result<FuzzReport, CompileError>> {
    let monitor = pool.monitor();
    problem.inputs.ensure_size(request.max_size)?;
    let max_size = max_size(problem, request);
    let space = problem.inputs.space(max_size);
    let spec = problem.inputs.spec(max_size);
    check_request(problem, request, spec.as_ref(), &monitor)?;
    problem
        .jury
        .description()
        .inspect(|it| it.share_search_time());
    let mut tests = problem.test_set.list(request.submission.path(), &monitor)?;
    tests.drop_invalid_failures(pool.one_worker(), &problem.inputs);

    let passes = request.sanitizer_passes().into_iter();
    let sanitized =
        Vec::from_iter(passes.map(|it| SanitizedBuild::new(problem, &request.submission, it)));
    let tools = problem.tools();
    let solution = match tool::build_during(&tools, &monitor, || build(problem, request, &monitor))?
    {
        Ok(solution) => solution,
        Err(error) => return Ok(Err(error)),
    };
    let fuzzer = Fuzzer {
        problem,
        solution: &solution,
        main_build: None,
        wants_certainty: false,
        max_size,
        space: space.as_deref(),
        spec: spec.as_ref(),
        seed: request.seed,
        constants: &Arc::from(constants_of(&request.submission)),
        purpose: RunPurpose::AnyFailure,
        brute_limit: &BruteLimit::new(request.brute_force_time()),
        unreproduced: &OnceLock::new(),
    };
    let session = Session {
        fuzzer,
        request,
        tests: &tests,
        sanitized: &sanitized,
        has_found_failure: &AtomicBool::new(false),
    };
    let search = || session.run(pool);
    sanitized::build_during(&sanitized, session.has_found_failure, &monitor, search).map(Ok)
}

/// `None` for the problem's own limit. Boards are listed only up to a size that is practical.
fn max_size(problem: &Problem, request: &FuzzRequest) -> Option<u64> {
    let inputs = &problem.inputs;
    let Some(board) = inputs.board.filter(|_| inputs.description.is_none()) else {
        return request.max_size;
    };
    let limit = *board.info().sizes(board.scale).end();
    let size = match request.max_size {
        None if request.exhaustive => Some(board.info().exhaustive_size),
        size => size,
    };
    size.filter(|&size| size != limit || board.is_large())
}

fn check_request(
    problem: &Problem,
    request: &FuzzRequest,
    spec: Option<&Spec>,
    monitor: &Monitor,
) -> Result<()> {
    let inputs = &problem.inputs;
    problem.jury.ensure_complete()?;
    if inputs.generator.is_some() {
        if request.exhaustive {
            return Err(Hint::NameSpec.error("a generator's inputs cannot be listed"));
        }
        if request.max_size.is_some() {
            monitor.note(IgnoredSetting::MaxSizeOfGenerator);
        }
    } else if let Some((description, spec)) = inputs.description.as_ref().zip(spec) {
        let possible = spec.ensure_possible();
        possible.map_err(|error| description.file.mistake(&error))?;
        if request.exhaustive {
            announce_total(problem, request, spec, monitor)?;
        }
    } else if inputs.mutates_tests {
        if request.exhaustive || request.max_size.is_some() {
            return Err(Hint::NameSpec.error("changed tests cannot be listed or kept to a size"));
        }
    } else if inputs.board.is_none() {
        return Err(sources::no_source());
    }
    problem.mention_unused_toolchain(std::slice::from_ref(&request.submission), monitor);
    Ok(())
}

/// Too many inputs are an error, unless the request says when to stop.
fn announce_total(
    problem: &Problem,
    request: &FuzzRequest,
    spec: &Spec,
    monitor: &Monitor,
) -> Result<()> {
    match spec.total() {
        Some(count) => monitor.note(Note::InputCount {
            count,
            has_validator: !problem.inputs.validators.is_empty(),
        }),
        None if request.cases.is_some() || request.time.is_some() => {
            monitor.note(Note::TooManyToList);
        }
        None => {
            return Err(Hint::ListFewer.error("there are too many valid inputs to try them all"));
        }
    }
    Ok(())
}

fn build(
    problem: &Problem,
    request: &FuzzRequest,
    monitor: &Monitor,
) -> Result<Result<Solution, CompileError>> {
    let build = match request.sanitizers {
        Sanitizers::Throughout => Build::Sanitized,
        _ => Build::Normal,
    };
    let needs_limits =
        problem.limits.is_overridden() || problem.inputs.board.is_some_and(Board::is_large);
    if request.submission.is_bundled() && !needs_limits && build == Build::Normal {
        return Solution::in_process(problem, &request.submission).map(Ok);
    }
    Solution::build(problem, &request.submission, build, monitor)
}
