//! Makes a failing input small while it keeps its verdict: the fewest cases, then a simple form of
//! each, then a sweep through everything lighter, which no local minimum survives.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_checker::{Case, Space};
use itertools::{Itertools, iproduct};

use super::fuzzer::{Candidate, Fuzzer, Reduction, Trial};
use super::plan::Tally;
use crate::monitor::{Stage, Unit};
use crate::pool::{Pool, Worker};
use crate::ruling::Verdict;

/// The runs that each kind of sweep may take, for a program that starts quickly and for any other.
const SWEEP_RUNS: [usize; 2] = [5000, 150];
/// A new process for each step would cost most of the time. This is the work that Ctrl-C may lose.
const CONFIRM_EVERY: Duration = Duration::from_secs(1);

type Found = (Vec<Case>, Trial);

/// Tries candidates, from any thread.
struct Trials<'a> {
    fuzzer: Fuzzer<'a>,
    space: &'a dyn Space,
    verdict: Verdict,
    deadline: Instant,
    /// As they stood at the start.
    doubts: u32,
    /// Hashes of the inputs that did not get the verdict, since shrinking meets many twice.
    cleared: Mutex<HashSet<u64>>,
    hasher: RandomState,
    stage: Stage,
}

impl Trials<'_> {
    fn run(&self, worker: &mut Worker, candidate: Candidate) -> Result<Trial> {
        self.stage.advance(1);
        self.fuzzer.try_one(worker, candidate)
    }

    fn together(&self, worker: &mut Worker, cases: Vec<Case>) -> Result<Option<Found>> {
        let hash = self.hasher.hash_one(&cases);
        if self
            .cleared
            .lock()
            .is_ok_and(|cleared| cleared.contains(&hash))
        {
            return Ok(None);
        }
        let failing = self.run(worker, Candidate::of_cases(self.space, &cases))?;
        if failing.attempt.verdict() == self.verdict {
            return Ok(Some((cases, failing)));
        }
        if let Ok(mut cleared) = self.cleared.lock() {
            cleared.insert(hash);
        }
        Ok(None)
    }

    /// The first of `cases` that fails alone. One run clears them all, if it passes.
    fn one_of(&self, worker: &mut Worker, cases: Vec<Case>) -> Result<Option<Found>> {
        if cases.len() > 1
            && self
                .run(worker, Candidate::of_cases(self.space, &cases))?
                .attempt
                .ruling
                .is_accepted()
        {
            return Ok(None);
        }
        let in_time = cases.into_iter().take_while(|_| self.has_time());
        in_time
            .map(|case| self.together(worker, vec![case]))
            .find_map(Result::transpose)
            .transpose()
    }

    fn is_void(&self) -> bool {
        self.fuzzer.doubts() != self.doubts
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && !self.is_void()
    }
}

struct Shrinker<'a> {
    trials: Trials<'a>,
    pool: &'a mut Pool,
    cases: Vec<Case>,
    /// The last failure that was confirmed, and when.
    best: &'a mut Trial,
    confirmed_at: Instant,
    /// The failure of `cases`, until it becomes the best.
    unconfirmed: Option<Trial>,
    sweep_runs: usize,
}

/// `best` is a confirmed failure throughout.
pub fn shrink(
    fuzzer: Fuzzer,
    space: &dyn Space,
    pool: &mut Pool,
    best: &mut Trial,
    mut tally: Tally,
    deadline: Instant,
) -> Result<Reduction> {
    loop {
        let Some(cases) = space.unpack(&best.candidate.test.input.bytes()?) else {
            return Ok(Reduction::SmallestSeen);
        };
        let trials = Trials {
            fuzzer,
            space,
            verdict: best.attempt.verdict(),
            deadline,
            doubts: fuzzer.doubts(),
            cleared: Mutex::default(),
            hasher: RandomState::new(),
            stage: pool.monitor().stage("shrinking", None, Unit::Items),
        };
        let mut shrinker = Shrinker {
            sweep_runs: SWEEP_RUNS[usize::from(!fuzzer.solution.starts_quickly(pool.pace()))],
            trials,
            pool,
            cases,
            best,
            confirmed_at: Instant::now(),
            unconfirmed: None,
        };
        while shrinker.drop_cases()? || shrinker.simplify_cases()? {}
        let minimal = match shrinker.cases.len() {
            1 => shrinker.sweep_single(tally)?,
            _ => shrinker.sweep_several().map(|()| false)?,
        };
        shrinker.confirm()?;
        match (shrinker.trials.is_void(), Instant::now() < deadline) {
            (_, false) => return Ok(Reduction::CutShort),
            (true, _) => tally.listed_to = 0,
            _ if minimal => return Ok(Reduction::Minimal),
            _ => return Ok(Reduction::Shrunk),
        }
    }
}

fn replaced(cases: &[Case], position: usize, case: Case) -> Vec<Case> {
    [&cases[..position], &[case], &cases[position + 1..]].concat()
}

impl<'a> Shrinker<'a> {
    /// Moves on to the first candidate in which `trial` finds the failure, if there is one.
    fn adopt_first(
        &mut self,
        candidates: impl Iterator<Item = Vec<Case>> + Send,
        trial: fn(&Trials<'a>, &mut Worker, Vec<Case>) -> Result<Option<Found>>,
    ) -> Result<bool> {
        let trials = &self.trials;
        let in_time = candidates.take_while(|_| trials.has_time());
        let found = self
            .pool
            .find_first(in_time, |worker, cases| trial(trials, worker, cases))?;
        let Some((_, (cases, failure))) = found else {
            return Ok(false);
        };
        let is_free = failure.attempt.trace.warmth.is_none() && !failure.jury_was_warm;
        (self.cases, self.unconfirmed) = (cases, Some(failure));
        if is_free || self.confirmed_at.elapsed() > CONFIRM_EVERY {
            self.confirm()?;
        }
        Ok(true)
    }

    /// If the failure does not hold, a program has been doubted, and so this shrinking is void.
    fn confirm(&mut self) -> Result<()> {
        if let Some(failure) = self.unconfirmed.take() {
            let confirmed = self
                .trials
                .fuzzer
                .confirm(self.pool.one_worker(), failure)?;
            if let Some(failure) =
                confirmed.filter(|it| it.attempt.verdict() == self.trials.verdict)
            {
                *self.best = failure;
            }
            self.confirmed_at = Instant::now();
        }
        Ok(())
    }

    fn drop_cases(&mut self) -> Result<bool> {
        let cases = self.cases.clone();
        if cases.len() == 1 {
            return Ok(false);
        }
        let alone = cases
            .iter()
            .sorted_by_key(|case| case.weight)
            .map(|case| vec![case.clone()]);
        // State carried from one case to the next most often needs just those two.
        let neighbours = cases
            .windows(2)
            .filter(|_| cases.len() > 2)
            .map(<[Case]>::to_vec);
        let runs =
            std::iter::successors(Some(cases.len() / 2), |&run| (run > 1).then_some(run / 2));
        let gaps =
            runs.flat_map(|run| (0..cases.len()).step_by(run).map(move |start| (start, run)));
        let rest = gaps.map(|(start, run)| {
            [
                &cases[..start],
                cases.get(start + run..).unwrap_or_default(),
            ]
            .concat()
        });
        self.adopt_first(alone.chain(neighbours).chain(rest), Trials::together)
    }

    fn simplify_cases(&mut self) -> Result<bool> {
        let (space, mut changed) = (self.trials.space, false);
        for position in 0..self.cases.len() {
            while self.trials.has_time() {
                let cases = self.cases.clone();
                let simpler = space
                    .simpler(&cases[position])
                    .map(|case| replaced(&cases, position, case));
                if !self.adopt_first(simpler, Trials::together)? {
                    break;
                }
                changed = true;
            }
        }
        Ok(changed)
    }

    /// The cases that come before `case`, lightest first.
    fn before(&self, case: &Case) -> impl Iterator<Item = Case> + Send + use<'a> {
        let case = case.clone();
        let listed = self.trials.space.ascending();
        listed.take_while(move |earlier| earlier.weight <= case.weight && *earlier != case)
    }

    /// Returns whether no lighter case fails.
    fn sweep_single(&mut self, tally: Tally) -> Result<bool> {
        let (space, case) = (self.trials.space, self.cases[0].clone());
        let per_input = space.cases_per_input();
        // The lightest go one to a run even if the search passed them, since company can hide a
        // bug: a first case may leave behind just what a later one lacks.
        let alone = if per_input > 1 {
            self.sweep_runs / 5
        } else {
            0
        };
        let singles = self.before(&case).take(alone).map(|case| vec![case]);
        let unseen = self
            .before(&case)
            .skip(alone)
            .skip_while(|case| case.weight <= tally.listed_to);
        let mut packs = unseen.batching(|cases| {
            Some(cases.take(per_input).collect_vec()).filter(|pack| !pack.is_empty())
        });
        let affordable = packs.by_ref().take(self.sweep_runs);
        let found = self.adopt_first(singles.chain(affordable), Trials::one_of)?;
        Ok(found || packs.next().is_none() && space.ascending().next().is_some())
    }

    fn sweep_several(&mut self) -> Result<()> {
        if let [first, second] = &self.cases.clone()[..] {
            let lightest = self
                .trials
                .space
                .ascending()
                .take(self.sweep_runs.isqrt())
                .collect_vec();
            let pairs = iproduct!(&lightest, &lightest).sorted_by_key(|(a, b)| a.weight + b.weight);
            let earlier = pairs.take_while(|&(a, b)| {
                a.weight + b.weight <= first.weight + second.weight && (a, b) != (first, second)
            });
            self.adopt_first(
                earlier.map(|(a, b)| vec![a.clone(), b.clone()]),
                Trials::together,
            )?;
        }
        for position in 0..self.cases.len() {
            let cases = self.cases.clone();
            let earlier = self
                .before(&cases[position])
                .take(self.sweep_runs / cases.len());
            self.adopt_first(
                earlier.map(|case| replaced(&cases, position, case)),
                Trials::together,
            )?;
        }
        Ok(())
    }
}
