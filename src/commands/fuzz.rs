use std::time::Duration;

use anyhow::{Result, ensure};
use gridjudge_checker::{Scale, Space};
use gridjudge_runner::interrupt;

use super::fuzz_report::FuzzReport;
use super::{Reporter, random_seed};
use crate::cli::Fuzz;
use crate::console;
use crate::fuzzing::{Budget, Findings, Fuzzer};
use crate::judging::{Pool, Solution, Verdict};
use crate::report::excerpt;
use crate::task::{Purpose, Task};

const DEFAULT_CASES: u64 = 60_000;
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// Runs for the small cases. The first is enough for every domino board of up to 144 cells.
const SMALL_RUNS_IF_QUICK: u64 = 2100;
const SMALL_RUNS_IF_SLOW: u64 = 60;
const SANITIZED_CASES: u64 = 1500;
/// Of the run's time.
const SANITIZED_SHARE: f64 = 0.3;

pub fn run(args: Fuzz) -> Result<u8> {
    interrupt::install()?;
    let reporter = Reporter::new(&args.report)?;
    let task = Task::new(
        &args.problem.name,
        args.problem.large,
        args.run.clone(),
        &args.folder,
        Purpose::Fuzzing,
    )?;
    let max_size = max_size(&args, &task)?;
    let space = task.space(max_size);
    ensure_fuzzable(&args, &task, space.as_deref())?;
    let limited = [args.run.memory_limit, args.run.output_limit] != [None; 2]
        || args.run.time_limit.is_some();
    let solution =
        if args.solution.is_bundled() && task.scale == Scale::Judge && !limited && !args.sanitize {
            Solution::in_process(&task)?
        } else {
            match Solution::build(&task, &args.solution, args.sanitize)? {
                Ok(solution) => solution,
                Err(error) => return reporter.compile_error(&args.solution.name(), &error),
            }
        };
    let fuzzer = Fuzzer {
        task: &task,
        solution: &solution,
        space: space.as_deref(),
        seed: args.seed.unwrap_or_else(random_seed),
        shrink_time: args.shrink_time,
    };
    let sanitizer_pass = args.solution.can_be_sanitized() && !args.sanitize && !args.no_sanitize;
    let whole = budget(&args, &solution);
    // A time that the user gave is for both passes together.
    let first_share = if sanitizer_pass && args.time.is_some() {
        1.0 - SANITIZED_SHARE
    } else {
        1.0
    };
    let time = whole.time.map(|time| time.mul_f64(first_share));
    let mut pool = Pool::new(args.report.jobs.count());
    let findings = fuzzer.run(&mut pool, Budget { time, ..whole })?;
    let sanitized = match sanitizer_pass && findings.failure.is_none() {
        true => run_sanitized(&args, fuzzer, &mut pool, whole)?,
        false => None,
    };
    let report = FuzzReport::new(
        &args,
        fuzzer,
        max_size,
        findings,
        sanitized,
        pool.one_worker(),
    )?;
    reporter.publish(&report.text(), &report.json(), || report.page())?;
    Ok(match report.verdict() {
        Verdict::Accepted if interrupt::requested() => crate::EXIT_INTERRUPTED,
        verdict => verdict.exit_status(),
    })
}

/// The size that bounds the run, if one does.
fn max_size(args: &Fuzz, task: &Task) -> Result<Option<u64>> {
    args.max_size
        .map(|size| task.ensure_size("--max-size", size))
        .transpose()?;
    let info = task
        .bundled()
        .filter(|_| args.exhaustive)
        .map(|problem| problem.info());
    Ok(args.max_size.or(info.map(|info| info.exhaustive_size)))
}

fn ensure_fuzzable(args: &Fuzz, task: &Task, space: Option<&dyn Space>) -> Result<()> {
    ensure!(
        space.is_some() || task.generator.is_some(),
        "there is nothing to make inputs from: describe them in input.spec (or --spec), or name a generator with --gen"
    );
    ensure!(
        task.needs_no_answer(),
        "there is nothing to judge outputs by: add --brute, --checker or --interactor"
    );
    let listable =
        task.generator.is_none() && space.is_some_and(|space| space.ascending().next().is_some());
    ensure!(
        !args.exhaustive || listable,
        "--exhaustive needs a bundled problem's own inputs"
    );
    Ok(())
}

fn budget(args: &Fuzz, solution: &Solution) -> Budget {
    let unbounded = args.cases.is_none() && args.time.is_none() && !args.exhaustive;
    let small_runs = if solution.starts_quickly() {
        SMALL_RUNS_IF_QUICK
    } else {
        SMALL_RUNS_IF_SLOW
    };
    Budget {
        cases: args.cases.or(unbounded.then_some(DEFAULT_CASES)),
        time: args.time.or(unbounded.then_some(DEFAULT_TIME)),
        small_runs: (!args.exhaustive).then_some(small_runs),
        shard: args.shard.unwrap_or((1, 1)),
    }
}

/// `None` if the pass could not be made, which is no reason to withhold the first one's result.
fn run_sanitized(
    args: &Fuzz,
    fuzzer: Fuzzer,
    pool: &mut Pool,
    whole: Budget,
) -> Result<Option<Findings>> {
    let skipped = |why: &str| {
        console::note(&format!(
            "note: no pass under the sanitizers: {}",
            excerpt::one_line(why)
        ));
        Ok(None)
    };
    let solution = match Solution::build(fuzzer.task, &args.solution, true) {
        _ if interrupt::requested() => return Ok(None),
        Ok(Ok(solution)) => solution,
        Ok(Err(error)) => return skipped(&error.0),
        Err(error) => return skipped(&format!("{error:#}")),
    };
    let per_input = fuzzer.space.map_or(1, Space::cases_per_input) as u64;
    let cases = SANITIZED_CASES
        .min(150 * per_input)
        .min(whole.cases.unwrap_or(u64::MAX));
    let budget = Budget {
        cases: Some(cases),
        time: whole.time.map(|time| time.mul_f64(SANITIZED_SHARE)),
        small_runs: Some(SMALL_RUNS_IF_SLOW),
        shard: whole.shard,
    };
    let findings = Fuzzer {
        solution: &solution,
        ..fuzzer
    }
    .run(pool, budget)?;
    match findings
        .failure
        .as_ref()
        .map(|failure| &failure.failing.attempt)
    {
        // The plain build kept to its limits, so these are the sanitizers' own overhead.
        Some(attempt) if matches!(attempt.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) => {
            skipped(&format!("with them the program {}", attempt.ruling.message))
        }
        Some(attempt) if attempt.verdict() == Verdict::Fault => skipped(&attempt.ruling.message),
        _ => Ok(Some(findings)),
    }
}
