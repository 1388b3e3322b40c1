use anyhow::Result;
use gridjudge_engine::fuzz::{self, Guides, Request, Sanitizers};
use gridjudge_engine::load;
use gridjudge_engine::pool::{Pace, Pool};
use gridjudge_runner::interrupt;

use super::reporter::Reporter;
use crate::cli::{Fuzz, replay};
use crate::report::fuzz::Fuzzed;
use crate::{console, status};

pub fn run(args: Fuzz) -> Result<u8> {
    let (reporter, monitor) = (Reporter::new(&args.report)?, console::monitor());
    let options = args.folder.options(args.problem.large, args.run);
    let problem = load::problem(&args.problem.name, &options, &monitor)?;
    let seed = args.seed.unwrap_or_else(fuzz::random_seed);
    let request = Request {
        submission: args.solution.submission(),
        seed,
        cases: args.cases,
        time: args.time,
        exhaustive: args.exhaustive,
        max_size: args.max_size,
        shard: args.shard.unwrap_or((1, 1)),
        sanitizers: match (args.sanitize, args.no_sanitize) {
            (true, _) => Sanitizers::Throughout,
            (_, true) => Sanitizers::Never,
            _ => Sanitizers::ShortPass,
        },
        guides: Guides::ALL,
        shrink_time: args.shrink_time,
        save: !args.no_save,
    };
    interrupt::install()?;
    let pace = if args.fresh { Pace::Quick } else { Pace::Warm };
    let mut pool = Pool::new(args.report.jobs.count(), &monitor, pace);
    let report = match fuzz::run(&mut pool, &problem, &request)? {
        Ok(report) => report,
        Err(error) => return Ok(reporter.compile_error(&error)),
    };
    let replay = report.failure.as_ref().map(|failure| {
        match failure.saved.as_ref().or(failure.own_test.as_ref()) {
            Some(test) => replay::on_test(test, failure.under_sanitizers),
            None => replay::whole_run(args.seed.is_none().then_some(seed)),
        }
    });
    let status = match status::of(report.ruling.verdict()) {
        0 if report.interrupted => status::INTERRUPTED,
        status => status,
    };
    let title = format!("{} on {}", request.submission.name(), problem.name);
    let fuzzed = Fuzzed {
        title,
        seed,
        report,
        replay,
    };
    Ok(reporter.publish(status, &fuzzed.text(), &fuzzed.json(), || fuzzed.page()))
}
