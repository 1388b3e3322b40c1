//! The problems that come with gridjudge.

use anyhow::{Result, ensure};
use gridjudge_runner::Limits;

use super::confine;
use super::inherited::Inherited;
use super::named_files::{generator, named_tool, read_description};
use gridjudge_judge::board::Board;
use gridjudge_judge::expectation::{Expectation, JurySolution, SolutionSource, VerdictRule};
use gridjudge_judge::inputs::Inputs;
use gridjudge_judge::jury::{Jury, Verifier};
use gridjudge_judge::limits::ProblemLimits;
use gridjudge_judge::monitor::Monitor;
use gridjudge_judge::options::Options;
use gridjudge_judge::problem::Problem;
use gridjudge_judge::test_set::saved::Failures;
use gridjudge_judge::test_set::{Embedded, TestSet};
use gridjudge_judge::tool::VALIDATOR;
use gridjudge_judge::units::MB;
use gridjudge_judge::validator::Validator;

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/tests.rs"));

pub fn load(
    rules: &'static dyn gridjudge_checker::BoardProblem,
    options: &Options,
    monitor: &Monitor,
) -> Result<Problem> {
    let board = Board {
        rules,
        scale: options.scale(),
    };
    let info = rules.info();
    let names_a_judge = [&options.checker, &options.interactor, &options.brute]
        .iter()
        .any(|path| path.is_some());
    ensure!(
        !names_a_judge && options.compare.is_none() && options.tolerance.is_none(),
        "{} has its own checker; to judge another way, name a folder",
        info.id
    );
    let stated = Limits {
        time: info.time_limit,
        memory_bytes: info.memory_limit_mb * MB,
        output_bytes: 64 * MB,
    };
    let mut limits = ProblemLimits::new(stated, info.url, options);
    limits.growing_with = Some(board);

    let wanted = |test: &&Embedded| test.problem == info.id && (!test.large || options.large);
    let mut built_in: Vec<_> = EMBEDDED.iter().filter(wanted).collect();
    built_in.sort_by_key(|test| (test.large, test.name != "sample"));

    let tool_limits = limits.for_tools();
    let toolchains = confine::toolchains(None, &Inherited::of_user(monitor)?, options)?;
    let tool = |role, path| named_tool(role, path, &toolchains, tool_limits);
    let inputs = Inputs {
        board: Some(board),
        description: options
            .spec
            .as_deref()
            .map(|path| read_description(path, monitor))
            .transpose()?,
        validators: Vec::from_iter(
            options
                .validator
                .clone()
                .map(|path| Validator::of_user(tool(VALIDATOR, path))),
        ),
        generator: (options.generator.as_deref())
            .map(|command| generator("".as_ref(), command, tool))
            .transpose()?,
        ..Inputs::default()
    };
    let test_set = TestSet {
        built_in,
        failures: Failures::of_bundled(board),
        ..TestSet::default()
    };
    Ok(Problem {
        url: Some(info.url.to_owned()).filter(|url| !url.is_empty()),
        inputs,
        own_solution: gridjudge_solutions::find(info.id),
        illustrator: Some(board),
        bench_board: Some(board),
        ..Problem::new(
            info.id.to_owned(),
            limits,
            toolchains,
            Jury::new(Verifier::Board(board)),
            test_set,
        )
    })
}

/// A problem that a bundled checker judges, and that has no accepted solution, gets the bundled ones.
pub fn add_own_solutions(problem: &mut Problem) {
    let solutions = &mut problem.jury_solutions;
    let has_accepted = solutions.iter().any(|it| it.expected.is_trusted());
    let (Some(board), false) = (problem.inputs.board, has_accepted) else {
        return;
    };
    problem.own_solution = gridjudge_solutions::find(board.info().id);
    let accepted = |name: &str, source| JurySolution {
        name: name.to_owned(),
        source,
        hints: Default::default(),
        expected: Expectation::of(VerdictRule::new(&[], &[])),
    };
    solutions.insert(0, accepted("bundled", SolutionSource::Tuned));
    solutions.insert(1, accepted("plain", SolutionSource::Plain));
}
