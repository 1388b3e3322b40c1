//! From the first failure to the one that is shown: confirmed, and as small as it gets.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::fuzzer::{Fuzzer, Reduction, Trial};
use super::plan::{Budget, Tally};
use super::shrink;
use crate::monitor::Unit;
use crate::pool::Pool;
use crate::ruling::Verdict;
use crate::tool;

/// How often a failure is run again to see that it repeats.
const CONFIRMATIONS: usize = 3;
/// How many more of a generator's seeds are tried, if its runs are quick and if they are not.
const MORE_SEEDS: [u64; 2] = [3000, 300];

/// A mishap of ours ends the reduction, and leaves the best failure so far.
pub fn reduce(
    fuzzer: Fuzzer,
    pool: &mut Pool,
    best: &mut Trial,
    tally: Tally,
    budget: Budget,
    time: Duration,
) -> Reduction {
    let mut reduce = || {
        if best.attempt.verdict() == Verdict::Fault {
            return Ok(Reduction::NotTried);
        } else if !repeats(fuzzer, pool, best)? {
            return Ok(Reduction::Flaky);
        }
        let deadline = Instant::now() + time;
        let found_at = best.candidate.test.input.clone();
        let reduction = match fuzzer.space {
            Some(space) => shrink::shrink(fuzzer, space, pool, best, tally, deadline)?,
            None => keep_smallest(fuzzer, pool, best, tally, budget, deadline)?,
        };
        let steady =
            best.candidate.test.input.bytes()? == found_at.bytes()? || repeats(fuzzer, pool, best)?;
        anyhow::Ok(if steady { reduction } else { Reduction::Flaky })
    };
    reduce().unwrap_or_else(|error| {
        let monitor = pool.monitor();
        if !monitor.is_cancelled() {
            monitor.note(format!("shrinking stopped: {error:#}"));
        }
        Reduction::CutShort
    })
}

/// Whether the input fails every time.
fn repeats(fuzzer: Fuzzer, pool: &mut Pool, failure: &Trial) -> Result<bool> {
    // Each run of a time-out costs the whole limit.
    let runs = if failure.attempt.verdict() == Verdict::TimeLimit {
        1
    } else {
        CONFIRMATIONS
    };
    let passed = pool.find_first(0..runs, |worker, _| {
        let again = worker.afresh(|worker| fuzzer.try_one(worker, failure.candidate.clone()))?;
        Ok((!again.attempt.ruling.is_failure()).then_some(()))
    })?;
    Ok(passed.is_none())
}

/// Goes on through the generator's seeds, running only inputs shorter than the failing one.
fn keep_smallest(
    fuzzer: Fuzzer,
    pool: &mut Pool,
    best: &mut Trial,
    tally: Tally,
    budget: Budget,
    deadline: Instant,
) -> Result<Reduction> {
    let Some(generator) = &fuzzer.problem.inputs.generator else {
        return Ok(Reduction::SmallestSeen);
    };
    let is_quick = fuzzer.solution.starts_quickly(pool.pace())
        && (generator.is_kept_warm(pool.pace()) || tool::starts_quickly(&generator.path));
    let usual = MORE_SEEDS[usize::from(!is_quick)];
    let more = budget.cases.map_or(usual, |cases| {
        cases.saturating_sub(tally.cases()).min(usual)
    });
    let stage = pool
        .monitor()
        .stage("looking for a smaller failure", Some(more), Unit::Items);
    let (verdict, mut rounds) = (best.attempt.verdict(), tally.rounds..tally.rounds + more);
    loop {
        let to_beat = best.candidate.test.input.length();
        let in_time = rounds.clone().take_while(|_| Instant::now() < deadline);
        let found = pool.find_first(in_time, |worker, round| {
            stage.advance(1);
            let made = fuzzer.generated(worker, generator, round)?.ok();
            let shorter = made.filter(|made| made.test.input.length() < to_beat);
            let trial = shorter
                .map(|candidate| fuzzer.try_one(worker, candidate))
                .transpose()?;
            let fails_alike = |trial: &Trial| trial.attempt.verdict() == verdict;
            let confirmed = trial
                .filter(fails_alike)
                .map(|trial| fuzzer.confirm(worker, trial));
            Ok(confirmed.transpose()?.flatten().filter(fails_alike))
        })?;
        let Some((skipped, smaller)) = found else {
            return Ok(Reduction::SmallestSeen);
        };
        rounds.start += skipped as u64 + 1;
        *best = smaller;
    }
}
