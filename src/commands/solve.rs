use std::io::{self, BufWriter};

use anyhow::{Context, Result};
use gridjudge_checker::Strictness;
use gridjudge_engine::board::Board;
use gridjudge_engine::files;
use gridjudge_engine::load::lookup;

use crate::cli::Solve;

pub fn run(args: Solve) -> Result<u8> {
    let problem = lookup::bundled(&args.problem.name)?;
    let solution = lookup::solution(problem, args.textbook)?;
    let input =
        Board::new(problem, args.problem.large).read_input(&args.input, Strictness::Lenient)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let solved = files::unless_pipe_closed(solution.solve(&mut &input[..], &mut out));
    solved
        .context("cannot write to standard output")
        .map(|()| 0)
}
