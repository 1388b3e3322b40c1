//! The problems that come with gridjudge.

use anyhow::{Result, ensure};
use gridjudge_judge::expectation::{Expectation, JurySolution, VerdictRule};
use gridjudge_judge::test_set::TestSet;
use gridjudge_judge::test_set::saved::Failures;
use gridjudge_judge::units::MB;
use gridjudge_judge::{
    Board, Inputs, Jury, Monitor, Options, Problem, ProblemLimits, Submission, TestEntry, Verifier,
};
use gridjudge_runner::Limits;
use itertools::Itertools;

use super::inherited::Inherited;
use super::named_files::named_tool;
use super::settings::Settings;
use super::{confine, folder};

/// A file of `testdata/` that the build took in.
struct Embedded {
    problem: &'static str,
    folder: &'static str,
    name: &'static str,
    input: &'static [u8],
}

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
    ensure!(
        !options.sets_jury(),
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

    let toolchains = confine::toolchains(None, &Inherited::of_user(monitor)?, options)?;
    let tool = |role, path| named_tool(role, path, &toolchains, limits.for_tools());
    let inputs = Inputs {
        board: Some(board),
        ..folder::inputs("".as_ref(), &Settings::default(), options, &tool, monitor)?
    };
    let own = EMBEDDED
        .iter()
        .filter(|it| it.problem == info.id && (it.folder == "tests" || options.large));
    let own = own.sorted_by_key(|test| (test.folder != "tests", test.name != "sample"));
    let entry = |test: &Embedded| {
        let path = format!("testdata/{}/{}/{}.in", test.problem, test.folder, test.name);
        TestEntry::built_in(test.name, path.into(), test.input)
    };
    let test_set = TestSet {
        built_in: own.map(entry).collect(),
        failures: Failures::of_bundled(board),
        ..TestSet::default()
    };
    Ok(Problem {
        url: Some(info.url.to_owned()).filter(|url| !url.is_empty()),
        inputs,
        own_solution: gridjudge_solutions::find(info.id),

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
    solutions.insert(0, accepted("bundled", Submission::Bundled));
    solutions.insert(1, accepted("plain", Submission::Plain));
}
