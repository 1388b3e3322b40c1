use anyhow::Result;
use gridjudge_judge::{Options, Submission, bench};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_runner::interrupt;

use crate::cli::Bench;
use crate::report::plot::Plot;
use crate::{console, picture, report, status};

pub fn run(args: Bench) -> Result<u8> {
    let plot = picture::destination(&args.output)?;
    let (options, monitor) = (
        Options {
            large: args.problem.large,
            ..args.folder.options(args.run)
        },
        console::monitor(),
    );
    interrupt::install()?;
    let problem = load::for_purpose(
        &args.problem.name,
        &options,
        Purpose::Judging(&[]),
        &monitor,
    )?;
    let command = (!args.command.is_empty()).then_some(Submission::Command(args.command));
    let submissions = args
        .solutions
        .into_iter()
        .map(Submission::File)
        .chain(command);
    let benchmark = bench::run(
        &problem,
        submissions.collect(),
        bench::BenchOptions {
            sizes: &args.sizes,
            runs: args.runs,
        },
        &monitor,
    )?;
    if args.json {
        console::print_json(&report::bench::json(&benchmark))?
    } else {
        console::print(&report::bench::text(&benchmark))?
    }
    let drawn = plot.map(|(format, destination)| {
        destination.write(&format.render(&problem.name, &Plot::new(&benchmark))?)
    });
    Ok(status::after_writing(
        status::of(benchmark.verdict()),
        drawn.unwrap_or(Ok(())),
    ))
}
