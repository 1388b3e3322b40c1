//! `verify`. Each problem is shown as soon as it is done.

use anyhow::Result;
use gridjudge_judge::{LaunchMode, Pool, files};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_packages::verify::{self, VerifyReport, VerifyRequest};
use gridjudge_runner::interrupt;

use super::reporter::Reporter;
use crate::cli::Verify;
use crate::report::terminal;
use crate::report::verify::{document, json};
use crate::{console, status};

pub fn run(args: Verify) -> Result<u8> {
    let reporter = Reporter::new(&args.report)?;
    let mut options = args.folder.options(args.run);
    options.jobs = args.report.jobs.jobs;
    interrupt::install()?;
    let monitor = console::monitor();
    let mut paths = load::survey::problems_under(&args.path)?;
    let mut request = VerifyRequest {
        shard: args.shard.map_or((1, 1), |shard| (shard.part, shard.count)),
        writes_answers: args.write_answers,
    };
    // Whole problems are dealt out if there are enough, so that none is built twice.
    if let (part, parts) = request.shard
        && paths.len() as u64 >= parts
    {
        paths = paths
            .into_iter()
            .skip(part as usize - 1)
            .step_by(parts as usize)
            .collect();
        request.shard = (1, 1);
    }
    let mut pool = Pool::new(args.report.jobs.count(), &monitor, LaunchMode::Measured);
    let mut reports = Vec::new();
    for path in &paths {
        let loaded = load::for_purpose(path, &options, Purpose::Verifying, &monitor);
        let verified = loaded.and_then(|mut problem| verify::run(&mut pool, &mut problem, request));
        monitor.ensure_not_cancelled()?;
        let report = verified.unwrap_or_else(VerifyReport::of_error);
        let report = VerifyReport {
            path: files::name_of(path),
            ..report
        };
        if !args.report.json {
            console::print(&terminal::blocks(&document::problem(&report)))?;
        }
        reports.push(report);
    }
    let status = if reports.iter().any(VerifyReport::has_fault) {
        status::FAULT
    } else if reports.iter().all(VerifyReport::passes) {
        0
    } else {
        status::REJECTED
    };
    Ok(reporter.publish(status, &document::all(&reports), &json::all(&reports)))
}
