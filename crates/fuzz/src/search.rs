//! The search loop: runs the stored tests and then a source's inputs, until one fails.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_judge::{
    Attempt, Build, Monitor, Pool, Ruling, Stage, TestList, Unit, Verdict, Worker,
};

use crate::brute_limit::MIN_TIME_ALLOWED;
use crate::budget::{Budget, BudgetTracker};
use crate::candidate::Origin;
use crate::fuzzer::{Fuzzer, Trial};
use crate::sources::{self, InputBatch, InputSource, Made, Observer, PendingInput};
use crate::stats::Stats;
use crate::tally::Tally;

/// The build with checked iterators is far too slow for longer inputs.
const SECOND_BUILD_BYTES: u64 = 10_000;

/// The result of a search.
pub struct Findings<'a> {
    /// The first failure, already reproduced in new processes.
    pub failure: Option<Trial>,
    pub tally: Tally,
    pub stats: Stats,
    pub elapsed: Duration,
    /// In its state at the end of the search, for shrinking and for the gaps.
    pub source: Box<dyn InputSource + 'a>,
}

pub fn search<'a>(
    fuzzer: Fuzzer<'a>,
    pool: &mut Pool,
    tests: &TestList,
    budget: Budget,
) -> Result<Findings<'a>> {
    loop {
        let started = Instant::now();
        let mut source = sources::for_problem(fuzzer, tests, budget, pool)?;
        let search = Search::new(fuzzer, pool.monitor(), budget, source.total_cases());
        let mut tally = Tally::default();
        let failure = search.run(pool, tests, source.as_mut(), &mut tally)?;
        // A mismatch invalidates every input that passed before it.
        if search.has_mismatch() {
            if failure.is_none() && !search.monitor.is_cancelled() {
                continue;
            }
            tally = Tally::default();
        }
        return Ok(Findings {
            failure,
            tally,
            stats: search.stats,
            elapsed: started.elapsed(),
            source,
        });
    }
}

struct Search<'a> {
    fuzzer: Fuzzer<'a>,
    budget: Budget,
    monitor: Monitor,
    stage: Stage,
    stats: Stats,
    mismatches_at_start: u32,
    /// Longer inputs are left out, since the sanitizers make them too slow.
    max_bytes: AtomicU64,
}

/// The result of one input.
enum InputResult {
    Passed,
    /// It has shown nothing about the solution, and is taken out of the tally.
    Discarded,
    Failed(Box<Trial>),
}

/// A draft on its way to a worker.
struct SearchTask<'a> {
    draft: PendingInput<'a>,
    tally_before: Tally,
}

impl<'a> Search<'a> {
    fn new(fuzzer: Fuzzer<'a>, monitor: Monitor, budget: Budget, total: Option<u64>) -> Self {
        let doing = if fuzzer.solution.is_sanitized() {
            "fuzzing with the sanitizers"
        } else {
            "fuzzing"
        };
        let total = total.map(|total| total.div_ceil(budget.shard.count));
        let total = total.into_iter().chain(budget.cases).min();
        Search {
            fuzzer,
            budget,
            stage: monitor.stage(doing, total, Unit::Items),
            monitor,
            stats: Stats::default(),
            mismatches_at_start: fuzzer.mismatches(),
            max_bytes: AtomicU64::new(match fuzzer.solution.build {
                Build::SecondSanitized => SECOND_BUILD_BYTES,
                _ => u64::MAX,
            }),
        }
    }

    fn has_mismatch(&self) -> bool {
        self.fuzzer.mismatches() != self.mismatches_at_start
    }

    fn must_stop(&self) -> bool {
        self.has_mismatch() || self.monitor.is_cancelled()
    }

    fn run(
        &self,
        pool: &mut Pool,
        tests: &TestList,
        source: &mut dyn InputSource,
        tally: &mut Tally,
    ) -> Result<Option<Trial>> {
        // Every stored test runs, whatever the budget.
        let unlimited = Budget {
            cases: None,
            ..self.budget
        };
        let stored = sources::stored::batch(self.fuzzer, tests);
        let mut failure =
            self.run_batch(pool, stored, &mut BudgetTracker::start(unlimited, 0), tally)?;

        let mut meter = BudgetTracker::start(self.budget, tally.cases());
        while failure.is_none()
            && !self.must_stop()
            && meter.cases_left(1.0) > 0
            && let Some(batch) = source.next_batch(&meter, tally)
        {
            let max_charge = batch.deadline.max_charge(&meter);
            let started = Instant::now();
            failure = self.run_batch(pool, batch, &mut meter, tally)?;
            // One slow input must not take the time of the later batches.
            meter.charge_at_most(started.elapsed(), max_charge);
        }
        Ok(failure)
    }

    /// Returns the batch's first failure. Inputs after it are not counted in the tally.
    fn run_batch(
        &self,
        pool: &mut Pool,
        batch: InputBatch,
        meter: &mut BudgetTracker,
        tally: &mut Tally,
    ) -> Result<Option<Trial>> {
        let mut drafts = (0..).zip(batch.drafts);
        let tasks = std::iter::from_fn(|| {
            loop {
                if self.must_stop() || batch.deadline.has_passed(meter) {
                    return None;
                }
                let (position, draft) = drafts.next()?;
                let is_own = !batch.is_sharded || self.budget.shard.owns(position);
                if is_own && draft.cases > meter.cases_left(1.0) {
                    return None;
                }
                let tally_before = *tally;
                tally.listing = draft.listing.unwrap_or(tally.listing);
                if is_own {
                    meter.cases_spent += draft.cases;
                    tally.add(draft.origin, draft.cases);
                    return Some(SearchTask {
                        draft,
                        tally_before,
                    });
                }
            }
        });
        let discarded = Mutex::new(Vec::new());
        let ended = pool.find_first(tasks.enumerate(), |worker, (position, task)| {
            let PendingInput { origin, cases, .. } = task.draft;
            let outcome = self.try_draft(worker, task.draft, position, batch.observer.as_ref());
            self.stage.advance(cases);
            let mut final_tally = task.tally_before;
            // This input may not have been judged, so only those before it count.
            if self.monitor.is_cancelled() {
                return Ok(Some((final_tally, None)));
            }
            match outcome? {
                InputResult::Passed => {}
                InputResult::Discarded => {
                    if let Ok(mut discarded) = discarded.lock() {
                        discarded.push((position, origin, cases));
                    }
                }
                InputResult::Failed(trial) => {
                    final_tally.add(origin, cases);
                    return Ok(Some((final_tally, Some(*trial))));
                }
            }
            Ok(None)
        })?;

        let (end, (final_tally, failure)) = ended.unwrap_or((usize::MAX, (*tally, None)));
        *tally = final_tally;
        for (position, origin, cases) in discarded.into_inner().unwrap_or_default() {
            if position < end {
                tally.remove(origin, cases);
            }
        }
        Ok(failure)
    }

    fn try_draft(
        &self,
        worker: &mut Worker,
        draft: PendingInput,
        position: usize,
        observer: Option<&Observer>,
    ) -> Result<InputResult> {
        let observing = observer.map(|observer| (observer, Instant::now()));
        let trial = match (draft.make)(worker)? {
            // It stands for the time-out that it would be.
            Made::Input(it) if it.test.input.length() > self.max_bytes.load(Relaxed) => {
                Trial::unrun(it, Ruling::new(Verdict::TimeLimit, ""))
            }
            Made::Input(candidate) => self.fuzzer.try_input(worker, candidate)?,
            Made::GeneratorFault(candidate, ruling) => Trial::unrun(candidate, ruling),
            Made::Unreadable(why) => {
                self.stats.note_unchecked_test(why);
                return Ok(InputResult::Passed);
            }
        };
        if let Some((observer, started)) = observing {
            observer(position, &trial, started.elapsed());
        }
        self.conclude(worker, trial)
    }

    fn conclude(&self, worker: &mut Worker, mut trial: Trial) -> Result<InputResult> {
        if let Some(why) = &trial.refusal {
            self.stats.note_refusal(why);
            return Ok(InputResult::Discarded);
        }
        if self.is_sanitizer_overhead(&trial) {
            // Each further time-out would cost the whole limit again.
            if trial.verdict() == Verdict::TimeLimit {
                let bytes = trial.candidate.test.input.length();
                self.max_bytes.fetch_min(bytes.saturating_sub(1), Relaxed);
            }
            return Ok(InputResult::Discarded);
        }
        if let Some(ruling) = self.brute_force_crashes_too(worker, &trial)? {
            trial.attempt = Attempt::unrun(ruling);
        }
        if !trial.is_failure() {
            self.stats.note_pass(&trial);
            trial.attempt.recycle(worker);
            return Ok(InputResult::Passed);
        }
        let is_known_to_be_harmless =
            trial.attempt.trace.may_be_harmless && self.stats.any_harmless.load(Relaxed);
        if !trial.is_certain() && (self.fuzzer.wants_certainty || is_known_to_be_harmless) {
            return Ok(InputResult::Discarded);
        }
        Ok(match self.fuzzer.reproduce(worker, trial)? {
            Some(failure) => InputResult::Failed(failure.into()),
            None => InputResult::Passed,
        })
    }

    /// The sanitizers' own time, memory and larger stack frames are no fault of a solution that has
    /// passed without them.
    fn is_sanitizer_overhead(&self, trial: &Trial) -> bool {
        let exceeds_limit = matches!(trial.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
        self.fuzzer.main_build.is_some() && (exceeds_limit || trial.attempt.trace.overflowed_stack)
    }

    /// An input that nothing has validated, and on which both programs crash, may be invalid. The
    /// solution is then not blamed, and this returns the ruling to give instead.
    fn brute_force_crashes_too(
        &self,
        worker: &mut Worker,
        trial: &Trial,
    ) -> Result<Option<Ruling>> {
        let Fuzzer { problem, .. } = self.fuzzer;
        let origin = trial.candidate.origin;
        let is_validated = self.fuzzer.space.is_some()
            || self.fuzzer.spec.is_some()
            || !problem.inputs.validators.is_empty()
            || origin == Origin::OwnTest;
        let is_suspect = !is_validated && trial.verdict() == Verdict::RuntimeError;
        let Some(brute) = problem.jury.brute.as_ref().filter(|_| is_suspect) else {
            return Ok(None);
        };
        let test = &mut trial.candidate.test.clone();
        let ran = worker.in_new_processes(|worker| {
            problem
                .jury
                .run_brute(brute, worker, test, MIN_TIME_ALLOWED)
        })?;
        let Some(crash) = ran.err().filter(|error| !error.tool_timed_out()) else {
            return Ok(None);
        };
        let crash = crash.adding("the solution crashed too, so the input may not be valid");
        if origin == Origin::SavedFailure {
            return Ok(Some(Ruling::unchecked(crash.message)));
        }
        Ok(Some(crash))
    }
}
