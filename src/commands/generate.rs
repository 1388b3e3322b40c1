use anyhow::Result;
use gridjudge_engine::pool::{Pace, Worker};
use gridjudge_engine::{fuzz, load};
use gridjudge_runner::interrupt;

use crate::cli::{Gen, RunArgs};
use crate::console;

pub fn run(args: Gen) -> Result<u8> {
    let (options, monitor) = (
        args.folder.options(args.problem.large, RunArgs::default()),
        console::monitor(),
    );
    let problem = load::problem(&args.problem.name, &options, &monitor)?;
    // With no child to end, Ctrl-C is best left to end this process at once.
    if problem.has_input_programs() {
        interrupt::install()?;
    }
    let seed = args.seed.unwrap_or_else(fuzz::random_seed);
    let worker = &mut Worker::new(&monitor, Pace::Quick);
    console::print_raw(fuzz::one_input(
        worker, &problem, seed, args.size, args.cases,
    )?)
    .map(|()| 0)
}
