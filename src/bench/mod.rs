//! Times programs over a ladder of inputs, one run at a time, checking every output.

pub mod plot;
pub mod report;
mod stats;

use std::time::Duration;

use anyhow::Result;
use gridjudge_runner::{Ending, Input, Job};

use crate::console::{self, Unit};
use crate::judging::{CompileError, Ruling, Solution, Verdict, Worker, own_program};
use crate::report::excerpt;
use crate::task::Task;
use crate::task::tests::Test;
use stats::Sample;

const USUAL_RUNS: usize = 7;
const RUNS_IF_SLOW: usize = 3;
const SLOW: Duration = Duration::from_millis(200);

pub struct Rung {
    pub name: String,
    pub size: Option<u64>,
    /// The board's cells; for a folder, the input's bytes.
    pub work: u64,
    test: Test,
    time_limit: Duration,
    /// The first accepted output's length, and the time to write that much and do nothing else.
    writing: Option<(u64, Sample)>,
}

impl Rung {
    pub fn new(name: String, size: Option<u64>, work: u64, test: Test) -> Rung {
        Rung {
            name,
            size,
            work,
            test,
            time_limit: Duration::ZERO,
            writing: None,
        }
    }
}

/// The accepted runs at one size.
#[derive(Default)]
pub struct Timing {
    times: Sample,
    memory_kb: Option<u64>,
    output_bytes: u64,
}

pub struct Entrant {
    name: String,
    solution: Option<Solution>,
    /// By rung, up to the one where it failed.
    timings: Vec<Timing>,
    failure: Option<Ruling>,
}

impl Entrant {
    pub fn new(name: String, built: Result<Solution, CompileError>) -> Entrant {
        let rejected =
            |error: &CompileError| Ruling::new(Verdict::CompileError, excerpt::head(&error.0, 10));
        let failure = built.as_ref().err().map(rejected);
        Entrant {
            name,
            solution: built.ok(),
            timings: Vec::new(),
            failure,
        }
    }

    /// Adds one run to the latest rung, unless it has enough.
    fn run_once(
        &mut self,
        task: &Task,
        worker: &mut Worker,
        test: &mut Test,
        runs: Option<usize>,
    ) -> Result<()> {
        let (Some(solution), Some(timing), None) =
            (&self.solution, self.timings.last_mut(), &self.failure)
        else {
            return Ok(());
        };
        if runs.is_none() && timing.times.len() >= RUNS_IF_SLOW && timing.times.median() > SLOW {
            return Ok(());
        }
        let attempt = task.attempt(worker, solution, test)?;
        if attempt.ruling.is_accepted() {
            timing.times.add(attempt.usage.time);
            timing.memory_kb = timing.memory_kb.max(attempt.usage.memory_kb);
            timing.output_bytes = attempt.output.len();
        } else {
            self.timings.pop();
            self.failure = Some(attempt.ruling);
        }
        Ok(())
    }
}

pub struct Benchmark {
    problem: String,
    /// What a rung's `work` counts.
    unit: &'static str,
    rungs: Vec<Rung>,
    /// Ratios are to the first.
    entrants: Vec<Entrant>,
}

impl Benchmark {
    pub fn run(
        task: &Task,
        mut rungs: Vec<Rung>,
        mut entrants: Vec<Entrant>,
        runs: Option<usize>,
    ) -> Result<Benchmark> {
        let rounds = runs.unwrap_or(USUAL_RUNS);
        let bar = console::progress("timing", Some((rungs.len() * rounds) as u64), Unit::Items);
        let mut worker = Worker::default();
        for (index, rung) in rungs.iter_mut().enumerate() {
            let limits = task.limits_for(&rung.test.input);
            rung.time_limit = limits.time;
            for entrant in entrants
                .iter_mut()
                .filter(|entrant| entrant.failure.is_none())
            {
                entrant.timings.push(Timing::default());
            }
            // Taking turns spreads any drift in the machine's speed over all of them.
            for _ in 0..rounds {
                for entrant in &mut entrants {
                    entrant.run_once(task, &mut worker, &mut rung.test, runs)?;
                }
                if let Some(timing) = entrants
                    .iter()
                    .find_map(|entrant| entrant.timings.get(index))
                {
                    let (bytes, times) = rung
                        .writing
                        .get_or_insert((timing.output_bytes, Sample::default()));
                    let writer = own_program::writer(*bytes)?;
                    let outcome =
                        worker
                            .runner()?
                            .run(&Job::new(&writer, Input::Bytes(b""), limits))?;
                    if outcome.ending == Ending::Exited(0) {
                        times.add(outcome.cpu);
                    }
                }
                bar.inc(1);
            }
        }
        let unit = if task.folder.is_none() {
            "cells"
        } else {
            "input bytes"
        };
        Ok(Benchmark {
            problem: task.name.clone(),
            unit,
            rungs,
            entrants,
        })
    }

    pub fn verdict(&self) -> Verdict {
        let failures = self
            .entrants
            .iter()
            .filter_map(|entrant| entrant.failure.as_ref());
        Verdict::overall(failures.map(|failure| failure.verdict))
    }

    /// An entrant's work and median seconds at each size that it passed.
    fn curve(&self, entrant: &Entrant) -> Vec<(f64, f64)> {
        let points = self.rungs.iter().zip(&entrant.timings);
        points
            .map(|(rung, timing)| (rung.work as f64, timing.times.median().as_secs_f64()))
            .collect()
    }
}
