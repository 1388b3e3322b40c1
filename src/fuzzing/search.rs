//! Runs a plan's inputs until one fails.

use std::ffi::OsString;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use gridjudge_checker::Strictness;
use gridjudge_runner::{Input, Job, Limits, Program, interrupt};

use super::plan::{Batch, Budget, Plan, Tally, Work};
use super::{Failing, Fuzzer, Reduction};
use crate::console::{self, Unit};
use crate::judging::{Attempt, Pool, Ruling, Verdict, Worker, helper};
use crate::task::Task;
use crate::task::tests::Test;

/// A brute force that takes longer than this gets no larger inputs.
const SLOW_BRUTE: Duration = Duration::from_millis(250);
/// How long it gets on the largest input so far.
const BRUTE_TRIAL: Duration = Duration::from_secs(1);
/// No input this light excuses a brute force's time-out.
const LIGHT: u64 = 10;

/// Runs a generator with `seed`. Its failure, or an invalid input, is a ruled attempt.
pub fn generate(
    task: &Task,
    worker: &mut Worker,
    generator: &Program,
    seed: u64,
) -> Result<Result<Test, Failing>> {
    let args = [OsString::from(seed.to_string())];
    let job = Job {
        args: &args,
        rough_memory: true,
        ..Job::new(generator, Input::Bytes(b""), task.helper_limits)
    };
    let role = format!("generator, with seed {seed},");
    let (input, attempt) = match helper::output_of(&role, worker, &job)? {
        Err(failed) => (Vec::new(), failed.into_attempt()),
        Ok((input, _)) => match task.admit(input.clone(), Strictness::Lenient) {
            Ok(input) => {
                return Ok(Ok(Test {
                    input,
                    answer: None,
                }));
            }
            Err(why) => (
                input,
                Attempt::ruled(Ruling::new(
                    Verdict::Fault,
                    format!("the {role} made an {why}"),
                )),
            ),
        },
    };
    Ok(Err(Failing {
        test: Test {
            input,
            answer: None,
        },
        attempt,
    }))
}

pub struct Search<'a> {
    fuzzer: Fuzzer<'a>,
    warning: OnceLock<String>,
    /// A description has the problem's full limits, which a brute force is not meant to reach.
    /// These are the heaviest input that it has answered, and the heaviest that it is given.
    heaviest_answered: AtomicU64,
    heaviest_allowed: AtomicU64,
    uncompared: AtomicU64,
}

impl<'a> Search<'a> {
    pub fn new(fuzzer: Fuzzer<'a>) -> Self {
        Search {
            fuzzer,
            warning: OnceLock::new(),
            heaviest_answered: AtomicU64::new(0),
            heaviest_allowed: AtomicU64::new(u64::MAX),
            uncompared: AtomicU64::new(0),
        }
    }

    /// The first warning, and how many outputs were not compared.
    pub fn remarks(self) -> (Option<String>, u64) {
        (self.warning.into_inner(), self.uncompared.into_inner())
    }

    /// What was covered, up to the first failure or to Ctrl-C.
    pub fn run(&self, pool: &mut Pool, budget: Budget) -> Result<(Tally, Option<Failing>)> {
        let Fuzzer {
            task,
            solution,
            space,
            ..
        } = self.fuzzer;
        let saved = task.saved_tests()?;
        let retry = |worker: &mut Worker, entry: &crate::task::tests::TestEntry| {
            self.try_test(worker, entry.load(task)?, None)
        };
        match pool.find_first(saved.iter(), retry) {
            Ok(None) => {}
            Ok(Some((index, failing))) => {
                return Ok((
                    Tally {
                        saved: index as u64 + 1,
                        ..Tally::default()
                    },
                    Some(failing),
                ));
            }
            Err(_) if interrupt::requested() => return Ok((Tally::default(), None)),
            Err(error) => return Err(error),
        }
        let planned = space.filter(|_| task.generator.is_none());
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
        let bar = console::progress(doing, total, Unit::Items);
        let mut plan = Plan::new(planned, budget, saved.len() as u64);
        let found = pool.find_first(
            &mut plan,
            |worker,
             Batch {
                 work,
                 cases,
                 before,
                 after,
             }| {
                let failing = self.try_work(worker, work);
                bar.inc(cases);
                match failing {
                    // This batch may not have been judged, so only those before it count.
                    _ if interrupt::requested() => Ok(Some((before, None))),
                    failing => Ok(failing?.map(|failing| {
                        (
                            Tally {
                                listed_to: before.listed_to,
                                ..after
                            },
                            Some(failing),
                        )
                    })),
                }
            },
        )?;
        Ok(found.map_or((plan.tally, None), |(_, found)| found))
    }

    fn try_work(&self, worker: &mut Worker, work: Work) -> Result<Option<Failing>> {
        let Fuzzer {
            task, space, seed, ..
        } = self.fuzzer;
        let space = || space.ok_or_else(|| anyhow!("there is nothing to make inputs from"));
        let cases = match (work, &task.generator) {
            (Work::Cases(cases), _) => cases,
            (Work::Random { round, count }, None) => space()?
                .random(seed, round, count)
                .map_err(|why| anyhow!(why))?,
            (Work::Random { round, .. }, Some(generator)) => {
                return match generate(task, worker, generator, seed.wrapping_add(round))? {
                    Ok(test) => self.try_test(worker, test, None),
                    Err(failing) => Ok(Some(failing)),
                };
            }
        };
        let weight = cases.iter().map(|case| case.weight).sum();
        self.try_test(worker, space()?.pack(&cases).into(), Some(weight))
    }

    /// `weight` is known for inputs that we made ourselves.
    fn try_test(
        &self,
        worker: &mut Worker,
        mut test: Test,
        weight: Option<u64>,
    ) -> Result<Option<Failing>> {
        let Fuzzer { task, solution, .. } = self.fuzzer;
        let mut attempt = match weight.filter(|_| task.brute.is_some()) {
            Some(weight) => self.attempt_within_reach(worker, &mut test, weight)?,
            None => task.attempt(worker, solution, &mut test)?,
        };
        if !attempt.ruling.is_accepted() {
            return Ok(Some(Failing { test, attempt }));
        }
        if let Some(warning) = attempt.ruling.warning.take() {
            let _ = self.warning.set(warning);
        }
        attempt.discard_output(worker);
        Ok(None)
    }

    /// Like `Task::attempt`, but beyond the brute force's reach the solution is only run.
    fn attempt_within_reach(
        &self,
        worker: &mut Worker,
        test: &mut Test,
        weight: u64,
    ) -> Result<Attempt> {
        let Fuzzer { task, solution, .. } = self.fuzzer;
        let mut attempt = task.execute(worker, solution, test)?;
        if !attempt.ruling.is_accepted() {
            return Ok(attempt);
        }
        if weight <= self.heaviest_allowed.load(Relaxed) {
            let answered = self.heaviest_answered.load(Relaxed);
            let on_trial = answered > 0 && weight > answered.max(LIGHT);
            let time = if on_trial {
                BRUTE_TRIAL
            } else {
                task.helper_limits.time
            };
            match task.fetch_answer(
                worker,
                test,
                Limits {
                    time,
                    ..task.helper_limits
                },
            )? {
                Ok(took) => {
                    self.heaviest_answered.fetch_max(weight, Relaxed);
                    if took > SLOW_BRUTE && on_trial {
                        self.heaviest_allowed.fetch_min(weight, Relaxed);
                    }
                    task.verify(worker, test, &mut attempt)?;
                    return Ok(attempt);
                }
                Err(failed) if failed.timed_out && on_trial => {
                    self.heaviest_allowed
                        .fetch_min(answered.max(LIGHT), Relaxed);
                }
                Err(mut failed) => {
                    failed.message += "; if the input is too large for it, set --max-size";
                    failed.overrule(&mut attempt);
                    return Ok(attempt);
                }
            }
        }
        // A checker may well manage without the answer.
        let unchecked = attempt.ruling.clone();
        task.verify(worker, test, &mut attempt)?;
        if attempt.verdict() == Verdict::Fault {
            self.uncompared.fetch_add(1, Relaxed);
            let reach = self.heaviest_allowed.load(Relaxed);
            let warning = Some(format!(
                "the brute force is too slow, or hangs, past {reach} values of input, so those outputs were not checked"
            ));
            attempt.ruling = Ruling {
                warning,
                ..unchecked
            };
        }
        Ok(attempt)
    }

    /// Goes on through the generator's seeds, running only inputs shorter than the failing one.
    pub fn keep_smallest(
        &self,
        pool: &mut Pool,
        best: &mut Failing,
        tally: Tally,
        budget: Budget,
        deadline: Instant,
    ) -> Result<Reduction> {
        let Fuzzer {
            task,
            solution,
            seed,
            ..
        } = self.fuzzer;
        let Some(generator) = &task.generator else {
            return Ok(Reduction::SmallestSeen);
        };
        let usual = if solution.starts_quickly() && crate::judging::starts_quickly(generator) {
            3000
        } else {
            300
        };
        let more = budget.cases.map_or(usual, |cases| {
            cases.saturating_sub(tally.cases()).min(usual)
        });
        let bar = console::progress("looking for a smaller failure", Some(more), Unit::Items);
        let (verdict, mut rounds) = (best.attempt.verdict(), tally.rounds..tally.rounds + more);
        loop {
            let to_beat = best.test.input.len();
            let in_time = rounds.clone().take_while(|_| Instant::now() < deadline);
            let found = pool.find_first(in_time, |worker, round| {
                bar.inc(1);
                let test = generate(task, worker, generator, seed.wrapping_add(round))?;
                let Some(test) = test.ok().filter(|test| test.input.len() < to_beat) else {
                    return Ok(None);
                };
                Ok(self
                    .try_test(worker, test, None)?
                    .filter(|failing| failing.attempt.verdict() == verdict))
            })?;
            let Some((skipped, smaller)) = found else {
                return Ok(Reduction::SmallestSeen);
            };
            rounds.start += skipped as u64 + 1;
            *best = smaller;
        }
    }
}
