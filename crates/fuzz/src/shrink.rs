//! The shrink loop: moves to a simpler input with the same verdict for as long as there is one.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_judge::{LaunchMode, Note, Pool, Stage, Unit, Verdict, Worker};

use crate::candidate::Candidate;
use crate::fuzzer::{Fuzzer, RunPurpose, Trial};
use crate::report::ShrinkResult;
use crate::search::Findings;
use crate::sources::Step;
use crate::stall::Stall;
use crate::tally::Tally;

/// How often a failure is run again to see that it is not flaky.
const REPEATS: usize = 3;
/// The runs that a sweep through all smaller inputs may take, by how fast the solution starts.
const SWEEP_RUNS_IF_QUICK: usize = 5000;
const SWEEP_RUNS_IF_SLOW: usize = 150;
/// Reproducing every step would cost most of the time. Ctrl-C may lose this much progress.
const REPRODUCE_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct ShrinkLimits {
    pub deadline: Instant,
    /// How long the runs may take that lead to nothing, once the input is short.
    pub patience: Option<Duration>,
}

/// `best` is a reproduced failure throughout, so an error only ends the shrinking early.
pub fn shrink(
    mut fuzzer: Fuzzer,
    pool: &mut Pool,
    findings: &mut Findings,
    best: &mut Trial,
    limits: ShrinkLimits,
) -> ShrinkResult {
    match best.verdict() {
        Verdict::Fault => return ShrinkResult::NotTried,
        Verdict::WrongAnswer | Verdict::Malformed => {}
        _ => fuzzer.purpose = RunPurpose::RunOnly,
    }
    shrink_unless_flaky(fuzzer, pool, findings, best, limits).unwrap_or_else(|error| {
        let monitor = pool.monitor();
        if !monitor.is_cancelled() {
            monitor.note(Note::ShrinkingStopped(format!("{error:#}")));
        }
        ShrinkResult::CutShort
    })
}

fn shrink_unless_flaky(
    fuzzer: Fuzzer,
    pool: &mut Pool,
    findings: &mut Findings,
    best: &mut Trial,
    limits: ShrinkLimits,
) -> Result<ShrinkResult> {
    if !fails_every_time(fuzzer, pool, best)? {
        return Ok(ShrinkResult::Flaky);
    }
    let first = best.candidate.clone();
    let mut tally = findings.tally;
    let reduction = loop {
        let mut shrinker = Shrinker::new(fuzzer, pool, best, tally, limits);
        let reduction = loop {
            match findings.source.simplify(&mut shrinker)? {
                Step::Simplified if shrinker.trials.may_go_on() => {}
                Step::Simplified => break ShrinkResult::CutShort,
                Step::Finished(reduction) => break reduction,
            }
        };
        shrinker.reproduce_latest()?;
        if Instant::now() >= limits.deadline {
            break ShrinkResult::CutShort;
        } else if shrinker.trials.has_mismatch() {
            // The mismatch also invalidates the listed inputs that passed in the search.
            tally.listing = Default::default();
        } else if shrinker.has_stalled {
            break ShrinkResult::CutShort;
        } else if reduction == ShrinkResult::Minimal && shrinker.trials.any_uncertain.load(Relaxed)
        {
            break ShrinkResult::Shrunk;
        } else {
            break reduction;
        }
    };
    if best.candidate.test.input.bytes()? == first.test.input.bytes()? {
        return Ok(match reduction {
            ShrinkResult::Shrunk => ShrinkResult::SmallestSeen,
            other => other,
        });
    }
    if fails_every_time(fuzzer, pool, best)? {
        return Ok(reduction);
    }
    if best.verdict() != Verdict::TimeLimit {
        return Ok(ShrinkResult::Flaky);
    }
    // Shrinking took it to the edge of the time limit, so the original input is a better test.
    best.candidate = first;
    Ok(ShrinkResult::SmallestSeen)
}

fn fails_every_time(fuzzer: Fuzzer, pool: &mut Pool, failure: &Trial) -> Result<bool> {
    // Each run of a time-out costs the whole limit.
    let runs = match failure.verdict() {
        Verdict::TimeLimit => 1,
        _ => REPEATS,
    };
    let passed = pool.find_first(0..runs, |worker, _| {
        let candidate = failure.candidate.clone();
        let again = worker.in_new_processes(|worker| fuzzer.try_input(worker, candidate))?;
        Ok((!again.is_failure()).then_some(()))
    })?;
    Ok(passed.is_none())
}

/// Tries candidates, from any thread.
pub struct ShrinkTester<'a> {
    fuzzer: Fuzzer<'a>,
    verdict: Verdict,
    is_certain: bool,
    limits: ShrinkLimits,
    stall: Mutex<Stall>,
    mismatches_at_start: u32,
    /// Hashes of the inputs that did not get the verdict, since shrinking meets many twice.
    tried: Mutex<HashSet<u64>>,
    hasher: RandomState,
    /// Whether some simpler input got an uncertain verdict, and so may fail too.
    any_uncertain: AtomicBool,
    stage: Stage,
}

impl ShrinkTester<'_> {
    pub fn run(&self, worker: &mut Worker, candidate: Candidate) -> Result<Trial> {
        self.stage.advance(1);
        let started = Instant::now();
        let trial = self.fuzzer.try_input(worker, candidate)?;
        self.stall().note_run(started.elapsed());
        let needs_answer = self.fuzzer.purpose != RunPurpose::RunOnly && trial.refusal.is_none();
        if (needs_answer || trial.is_failure()) && !trial.is_certain() {
            self.any_uncertain.store(true, Relaxed);
        }
        Ok(trial)
    }

    /// Returns the trial if `candidate` gets the verdict of the input that is being shrunk.
    pub fn failure(&self, worker: &mut Worker, candidate: Candidate) -> Result<Option<Trial>> {
        let hash = self.hasher.hash_one(candidate.test.input.bytes()?);
        if self.tried.lock().is_ok_and(|tried| tried.contains(&hash)) {
            return Ok(None);
        }
        let trial = self.run(worker, candidate)?;
        if self.fails_alike(&trial) {
            return Ok(Some(trial));
        }
        if let Ok(mut tried) = self.tried.lock() {
            tried.insert(hash);
        }
        Ok(None)
    }

    /// A certain failure is never given up for an uncertain one.
    fn fails_alike(&self, trial: &Trial) -> bool {
        trial.verdict() == self.verdict && (trial.is_certain() || !self.is_certain)
    }

    fn stall(&self) -> MutexGuard<'_, Stall> {
        self.stall.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_mismatch(&self) -> bool {
        self.fuzzer.mismatches() != self.mismatches_at_start
    }

    pub fn may_go_on(&self) -> bool {
        Instant::now() < self.limits.deadline && !self.has_mismatch()
    }
}

/// Holds the simplest failure so far, for a source to improve on.
pub struct Shrinker<'a> {
    /// What the search had run when it found the failure.
    pub tally: Tally,
    trials: ShrinkTester<'a>,
    pool: &'a mut Pool,
    /// The last failure that was reproduced, and when.
    best: &'a mut Trial,
    reproduced_at: Instant,
    /// A simpler one that has not been reproduced yet.
    latest: Option<Trial>,
    has_stalled: bool,
}

impl<'a> Shrinker<'a> {
    fn new(
        fuzzer: Fuzzer<'a>,
        pool: &'a mut Pool,
        best: &'a mut Trial,
        tally: Tally,
        limits: ShrinkLimits,
    ) -> Self {
        let trials = ShrinkTester {
            fuzzer,
            verdict: best.verdict(),
            is_certain: best.is_certain(),
            limits,
            stall: Mutex::default(),
            mismatches_at_start: fuzzer.mismatches(),
            tried: Mutex::default(),
            hasher: RandomState::new(),
            any_uncertain: AtomicBool::new(fuzzer.wants_certainty),
            stage: pool.monitor().stage("shrinking", None, Unit::Items),
        };
        Shrinker {
            tally,
            trials,
            pool,
            best,
            reproduced_at: Instant::now(),
            latest: None,
            has_stalled: false,
        }
    }

    pub fn current(&self) -> &Candidate {
        &self.latest.as_ref().unwrap_or(self.best).candidate
    }

    pub fn verdict(&self) -> Verdict {
        self.trials.verdict
    }

    pub fn launch_mode(&self) -> LaunchMode {
        self.pool.launch_mode()
    }

    pub fn sweep_runs(&self) -> usize {
        if self
            .trials
            .fuzzer
            .solution
            .starts_quickly(self.launch_mode())
        {
            SWEEP_RUNS_IF_QUICK
        } else {
            SWEEP_RUNS_IF_SLOW
        }
    }

    /// Moves on to the first candidate that fails in the same way. Returns whether there was one.
    pub fn accept_first(
        &mut self,
        candidates: impl Iterator<Item = Candidate> + Send,
    ) -> Result<bool> {
        let accepted = self.accept_first_by(candidates, |trials, worker, candidate| {
            trials.failure(worker, candidate.clone())
        })?;
        Ok(accepted.is_some())
    }

    /// As `accept_first`, for steps that the workers turn into candidates. Returns the step.
    pub fn accept_first_by<S: Send>(
        &mut self,
        steps: impl Iterator<Item = S> + Send,
        try_step: impl Fn(&ShrinkTester, &mut Worker, &S) -> Result<Option<Trial>> + Sync,
    ) -> Result<Option<S>> {
        let trials = &self.trials;
        *trials.stall() = Stall::new(self.current().test.input.length(), trials.limits.patience);
        let steps = steps.take_while(|_| trials.may_go_on() && !trials.stall().is_too_long());
        let found = self.pool.find_first(steps, |worker, step| {
            let failure = try_step(trials, worker, &step)?;
            Ok(failure.map(|failure| (step, failure)))
        })?;
        let Some((_, (step, failure))) = found else {
            self.has_stalled |= trials.stall().is_too_long();
            return Ok(None);
        };
        let was_warm = failure.attempt.trace.warmth.is_some() || failure.jury_was_warm;
        self.latest = Some(failure);
        if !was_warm || self.reproduced_at.elapsed() > REPRODUCE_EVERY {
            self.reproduce_latest()?;
        }
        Ok(Some(step))
    }

    /// If it is not reproduced there has been a mismatch, and the loop starts again from the best.
    fn reproduce_latest(&mut self) -> Result<()> {
        let Some(latest) = self.latest.take() else {
            return Ok(());
        };
        let worker = self.pool.one_worker();
        if let Some(failure) = self.trials.fuzzer.reproduce(worker, latest)?
            && self.trials.fails_alike(&failure)
        {
            *self.best = failure;
        }
        self.reproduced_at = Instant::now();
        Ok(())
    }
}
