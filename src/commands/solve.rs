use std::io::{self, BufWriter};

use anyhow::{Context, Result};
use gridjudge_checker::Strictness;

use crate::cli::{RunArgs, Solve};
use crate::console;
use crate::task::{Task, lookup};

pub fn run(args: Solve) -> Result<u8> {
    let problem = lookup::bundled(&args.problem.name)?;
    let solution = lookup::solution(problem, args.textbook)?;
    let task = Task::of_bundled(problem, args.problem.large, RunArgs::default());
    let input = task.read_input(&args.input, Strictness::Lenient)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let solved = console::unless_pipe_closed(solution.solve(&mut &input[..], &mut out));
    solved
        .context("cannot write to standard output")
        .map(|()| 0)
}
