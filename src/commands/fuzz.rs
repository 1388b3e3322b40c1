use anyhow::Result;
use gridjudge_fuzz::{self as fuzz, Conclusion, FuzzRequest, Sanitizers, Shard};
use gridjudge_judge::{LaunchMode, Options, Pool};
use gridjudge_packages::load::{self, Purpose};

use super::reporter::Reporter;
use super::{subject, watching};
use crate::cli::{Fuzz, replay};
use crate::report::fuzz::Fuzzed;
use crate::{console, status};

pub fn run(args: Fuzz) -> Result<u8> {
    let reporter = Reporter::new(&args.report)?;
    watching::run(&args.watch, &args.report, || run_once(&args, &reporter))
}

fn run_once(args: &Fuzz, reporter: &Reporter) -> Result<u8> {
    let monitor = console::monitor();
    let options = Options {
        large: args.large,
        jobs: args.report.jobs.jobs,
        ..args.folder.clone().options(args.run.clone())
    };
    let (name, submission) = subject::of(args.problem.clone(), args.solution.clone().submission());
    let (problem, submission) =
        load::with_solution(&name, &options, submission, Purpose::Fuzzing, &monitor)?;
    let seed = args.seed.unwrap_or_else(fuzz::random_seed);
    let request = FuzzRequest {
        submission,
        seed,
        cases: args.cases,
        time: args.time,
        exhaustive: args.exhaustive,
        max_size: args.max_size,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        sanitizers: match (args.sanitize, args.no_sanitize) {
            (true, _) => Sanitizers::Throughout,
            (_, true) => Sanitizers::Never,
            _ => Sanitizers::ShortPass,
        },
        shrink_time: args.shrink_time,
        save: !args.no_save,
    };
    let launch_mode = if args.fresh {
        LaunchMode::Quick
    } else {
        LaunchMode::Warm
    };
    let mut pool = Pool::new(args.report.jobs.count(), &monitor, launch_mode);
    let report = match fuzz::run(&mut pool, &problem, &request)? {
        Ok(report) => report,
        Err(error) => return Ok(reporter.compile_error(&error)),
    };
    let mut replay = None;
    if let Conclusion::Failed(failure) = &report.conclusion {
        replay = Some(match failure.saved.as_ref().or(failure.own_test.as_ref()) {
            Some(test) => replay::on_test(test, failure.build),
            None => replay::whole_run(args.seed.is_none().then_some(seed)),
        });
    }
    let interrupted = report.interrupted;
    let title = crate::report::judge::title(&request.submission.name(), &problem.name);
    let fuzzed = Fuzzed::new(title, seed, report, replay);
    let status = match status::of(fuzzed.ruling.qualified()) {
        0 if interrupted => status::INTERRUPTED,
        status => status,
    };
    Ok(reporter.publish(status, &fuzzed.document(), &fuzzed.json()))
}
