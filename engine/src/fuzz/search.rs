//! Runs the stored tests, then a plan's inputs, until one fails.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::fuzzer::{Candidate, Fuzzer, Trial};
use super::plan::{Batch, Budget, Plan, Tally, Work};
use super::reach;
use crate::judge::Attempt;
use crate::monitor::Unit;
use crate::pool::{Pool, Worker};
use crate::ruling::Verdict;
use crate::shelf::{Listing, TestEntry};
use crate::test::{Test, Text};
use crate::tool::Mishap;

/// So many of a generator's first inputs are compared with each other.
pub const COMPARED_ROUNDS: u64 = 1000;

/// What the runs that did not fail came to.
#[derive(Default)]
pub struct Seen {
    /// The first warning of an accepted output, and the first reason why one was not checked.
    pub warning: OnceLock<String>,
    pub excuse: OnceLock<String>,
    /// Inputs that we made, and stored tests, whose outputs were not checked.
    pub uncompared: AtomicU64,
    pub stored_unchecked: AtomicU64,
    /// Whether any output was more than empty.
    pub any_output: AtomicBool,
    /// The heaviest single case that we made and ran.
    pub heaviest: AtomicU64,
    /// Hashes of the generator's first inputs, and the longest of all.
    pub generated: Mutex<(HashSet<u64>, Option<Text>)>,
}

pub struct Findings {
    pub tally: Tally,
    pub failure: Option<Trial>,
    pub seen: Seen,
    pub elapsed: Duration,
}

/// A failure that it finds has been confirmed. No pass is counted that came before a doubt.
pub fn run(fuzzer: Fuzzer, pool: &mut Pool, listing: &Listing, budget: Budget) -> Result<Findings> {
    loop {
        let (started, seen) = (Instant::now(), Seen::default());
        let search = Search {
            fuzzer,
            seen: &seen,
            doubts: fuzzer.doubts(),
        };
        let (mut tally, failure) = match search.stored(pool, listing) {
            Err(_) if pool.monitor().is_cancelled() => (Tally::default(), None),
            Ok((tally, None)) if !search.is_void() => search.planned(pool, budget, tally)?,
            ended => ended?,
        };
        if search.is_void() {
            if failure.is_none() && !pool.monitor().is_cancelled() {
                continue;
            }
            tally = Tally {
                rounds: tally.rounds,
                ..Tally::default()
            };
        }
        return Ok(Findings {
            tally,
            failure,
            seen,
            elapsed: started.elapsed(),
        });
    }
}

struct Search<'a> {
    fuzzer: Fuzzer<'a>,
    seen: &'a Seen,
    /// As they stood at its start.
    doubts: u32,
}

impl Search<'_> {
    fn is_void(&self) -> bool {
        self.fuzzer.doubts() != self.doubts
    }

    /// The saved failures, then the tests of the problem's folder.
    fn stored(&self, pool: &mut Pool, listing: &Listing) -> Result<(Tally, Option<Trial>)> {
        let saved = listing.saved.iter().map(|entry| (entry, false));
        let entries = saved.chain(listing.found.iter().map(|entry| (entry, true)));
        let entries = entries.take_while(|_| !self.is_void());
        let found = pool.find_first(entries, |worker, (entry, is_own)| {
            self.try_stored(worker, entry, is_own)
        })?;
        let all = listing.saved.len() + listing.found.len();
        let tried = found.as_ref().map_or(all, |found| found.0 + 1);
        let saved = tried.min(listing.saved.len());
        let tally = Tally {
            saved: saved as u64,
            tests: (tried - saved) as u64,
            ..Tally::default()
        };
        Ok((tally, found.map(|found| found.1)))
    }

    fn try_stored(
        &self,
        worker: &mut Worker,
        entry: &TestEntry,
        is_own: bool,
    ) -> Result<Option<Trial>> {
        let test = match entry.load(worker, &self.fuzzer.problem.inputs) {
            Ok(test) => Test {
                is_optional: true,
                ..test
            },
            Err(error) => {
                worker.monitor.ensure_wanted()?;
                self.seen.stored_unchecked.fetch_add(1, Relaxed);
                let _ = self.seen.excuse.set(format!("{error:#}"));
                return Ok(None);
            }
        };
        let path = is_own.then(|| entry.path.clone());
        let trial = self.fuzzer.try_one(
            worker,
            Candidate {
                path,
                ..Candidate::of_test(test)
            },
        )?;
        let misfit = self
            .crashes_brute_too(worker, &trial)?
            .map(|mishap| mishap.message);
        let unchecked = trial
            .attempt
            .ruling
            .remark()
            .filter(|_| trial.attempt.ruling.is_unchecked());
        if let Some(why) = misfit.as_deref().or(unchecked) {
            self.seen.stored_unchecked.fetch_add(1, Relaxed);
            let _ = self
                .seen
                .excuse
                .set(format!("{} was not checked: {why}", entry.name));
            return Ok(None);
        }
        self.unless_passed(worker, trial)
    }

    /// What was covered, up to the first failure or to Ctrl-C.
    fn planned(
        &self,
        pool: &mut Pool,
        budget: Budget,
        stored: Tally,
    ) -> Result<(Tally, Option<Trial>)> {
        let Fuzzer {
            problem,
            solution,
            space,
            ..
        } = self.fuzzer;
        let planned = space.filter(|_| problem.inputs.generator.is_none());
        let listed = planned
            .filter(|_| budget.small_runs.is_none())
            .and_then(|space| space.total());
        let total = budget
            .cases
            .into_iter()
            .chain(listed.map(|all| all.div_ceil(budget.shard.1)))
            .min();
        let doing = if solution.sanitized {
            "fuzzing with the sanitizers"
        } else {
            "fuzzing"
        };
        let stage = pool.monitor().stage(doing, total, Unit::Items);
        let mut plan = Plan::new(planned, budget, stored);
        let batches = plan.by_ref().take_while(|_| !self.is_void());
        let found = pool.find_first(batches, |worker, batch| {
            let Batch {
                work,
                cases,
                before,
                after,
            } = batch;
            let failure = self.try_work(worker, work);
            stage.advance(cases);
            // This batch may not have been judged, so only those before it count.
            if worker.monitor.is_cancelled() {
                return Ok(Some((before, None)));
            }
            let covered = Tally {
                listed_to: before.listed_to,
                ..after
            };
            Ok(failure?.map(|failure| (covered, Some(failure))))
        })?;
        Ok(found.map_or((plan.tally, None), |(_, found)| found))
    }

    fn try_work(&self, worker: &mut Worker, work: Work) -> Result<Option<Trial>> {
        let Fuzzer {
            problem,
            space,
            seed,
            ..
        } = self.fuzzer;
        let space = || space.context("there is nothing to make inputs from");
        let of_cases = |cases: Vec<gridjudge_checker::Case>| {
            let heaviest = cases.iter().map(|case| case.weight).max().unwrap_or(0);
            // Read first: a write on every run would make the cores fight over the line.
            if heaviest > self.seen.heaviest.load(Relaxed) {
                self.seen.heaviest.fetch_max(heaviest, Relaxed);
            }
            anyhow::Ok(Candidate::of_cases(space()?, &cases))
        };
        let candidate = match (work, &problem.inputs.generator) {
            (Work::Cases(cases), _) => of_cases(cases)?,
            (Work::Random { round, count }, None) => of_cases(
                space()?
                    .random(seed, round, count)
                    .map_err(|why| anyhow!(why))?,
            )?,
            (Work::Random { round, .. }, Some(generator)) => {
                match self.fuzzer.generated(worker, generator, round)? {
                    Ok(candidate) => self.noting_generated(candidate, round)?,
                    Err(fault) => return self.fuzzer.confirm(worker, fault),
                }
            }
        };
        let mut trial = self.fuzzer.try_one(worker, candidate)?;
        if let Some(mishap) = self.crashes_brute_too(worker, &trial)? {
            trial = Trial {
                attempt: Attempt::unrun(mishap.into()),
                ..trial
            };
        }
        self.unless_passed(worker, trial)
    }

    /// An input that nothing has validated, and on which both crash, may be no input of this problem.
    fn crashes_brute_too(&self, worker: &mut Worker, trial: &Trial) -> Result<Option<Mishap>> {
        let (jury, test) = (&self.fuzzer.problem.jury, &trial.candidate.test);
        let is_suspect = self.fuzzer.space.is_none()
            && trial.candidate.path.is_none()
            && trial.attempt.verdict() == Verdict::RuntimeError;
        let Some(brute) = jury.brute.as_ref().filter(|_| is_suspect) else {
            return Ok(None);
        };
        let ran = worker
            .afresh(|worker| jury.run_brute(brute, worker, &mut test.clone(), reach::TRIAL))?;
        let crash = ran.err().filter(|mishap| !mishap.timed_out);
        Ok(crash
            .map(|crash| crash.adding("the solution crashed too, so the input may not be valid")))
    }

    fn noting_generated(&self, candidate: Candidate, round: u64) -> Result<Candidate> {
        let (input, mut hasher) = (&candidate.test.input, DefaultHasher::new());
        if let Ok(mut generated) = self.seen.generated.lock() {
            let (hashes, longest) = &mut *generated;
            if round < COMPARED_ROUNDS {
                input.bytes()?.hash(&mut hasher);
                hashes.insert(hasher.finish());
            }
            if longest
                .as_ref()
                .is_none_or(|longest| longest.length() < input.length())
            {
                *longest = Some(input.clone());
            }
        }
        Ok(candidate)
    }

    fn unless_passed(&self, worker: &mut Worker, trial: Trial) -> Result<Option<Trial>> {
        let ruling = &trial.attempt.ruling;
        if ruling.is_failure() {
            return self.fuzzer.confirm(worker, trial);
        }
        let first = if ruling.is_unchecked() {
            self.seen.uncompared.fetch_add(1, Relaxed);
            &self.seen.excuse
        } else {
            &self.seen.warning
        };
        if let Some(remark) = ruling.remark() {
            first.get_or_init(|| remark.to_owned());
        }
        if !self.seen.any_output.load(Relaxed) && trial.attempt.trace.output.length() > 0 {
            self.seen.any_output.store(true, Relaxed);
        }
        trial.attempt.recycle(worker);
        Ok(None)
    }
}
