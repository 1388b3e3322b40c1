use std::io::{self, BufWriter};

use anyhow::{Context, Result};
use gridjudge_checker::{BoardProblem, Scale};
use gridjudge_judge::{Board, files};
use gridjudge_packages::load::lookup;
use gridjudge_solutions::Solution;
use gridjudge_spec::Strictness;

use crate::cli::{Numbering, Solve};

pub fn run(args: Solve) -> Result<u8> {
    let problem = lookup::bundled(&args.problem.name)?;
    let solution = solution(problem, args.numbering)?;
    let scale = if args.problem.large {
        Scale::Large
    } else {
        Scale::Judge
    };
    let board = Board {
        rules: problem,
        scale,
    };
    let input = board.read_input(&args.input, Strictness::Lenient)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let solved = files::unless_pipe_closed(solution.solve(&mut &input[..], &mut out));
    solved
        .context("cannot write to standard output")
        .map(|()| 0)
}

pub fn solution(problem: &dyn BoardProblem, numbering: Numbering) -> Result<Solution> {
    let id = problem.info().id;
    let usual =
        gridjudge_solutions::find(id).with_context(|| format!("{id} has no bundled solution"))?;
    match numbering {
        Numbering::Clockwise => Ok(usual),
        Numbering::Textbook => usual
            .textbook()
            .with_context(|| format!("{id} has no --textbook numbering")),
    }
}
