use anyhow::Result;
use gridjudge_fuzz::{self as fuzz, InputOptions};
use gridjudge_judge::{LaunchMode, Options, Worker};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_runner::interrupt;

use crate::cli::{Gen, RunArgs};
use crate::console;

pub fn run(args: Gen) -> Result<u8> {
    let (options, monitor) = (
        Options {
            large: args.large,
            ..args.folder.options(RunArgs::default())
        },
        console::monitor(),
    );
    // With no child to end, Ctrl-C is best left to end this process at once.
    let may_run_programs = load::is_package(&args.problem);
    if may_run_programs {
        interrupt::install()?;
    }
    let problem = load::for_purpose(&args.problem, &options, Purpose::Generating, &monitor)?;
    if problem.has_input_programs() && !may_run_programs {
        interrupt::install()?;
    }
    let options = InputOptions {
        seed: args.seed.unwrap_or_else(fuzz::random_seed),
        size: args.size,
        cases: args.cases,
    };
    let worker = &mut Worker::new(&monitor, LaunchMode::Quick);
    console::print_raw(fuzz::one_input(worker, &problem, options)?)?;
    Ok(0)
}
