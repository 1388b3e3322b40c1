//! Times programs on inputs of rising size, one run at a time, checking every output.

mod inputs;
pub mod stats;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridjudge_runner::{Ending, Input, Job};
use itertools::Itertools;

use crate::certainty::QualifiedVerdict;
use crate::judge::Build;
use crate::judge::{Solution, Submission};
use crate::monitor::{Monitor, Unit};
use crate::note::Note;
use crate::pool::{self, LaunchMode, Pool, Worker};
use crate::problem::Problem;
use crate::ruling::{Ruling, Verdict};
use crate::test::Test;
use crate::{excerpt, files, own_program, tool};
pub use inputs::BenchInput;
use stats::Durations;

const USUAL_RUNS: usize = 7;
const RUNS_IF_SLOW: usize = 3;
const SLOW: Duration = Duration::from_millis(200);

/// The accepted runs at one size.
#[derive(Default)]
pub struct Timing {
    pub times: Durations,
    pub memory_kb: Option<u64>,
    pub output_bytes: u64,
}

pub struct TimedProgram {
    pub name: String,
    /// By input, up to the one where it failed.
    pub timings: Vec<Timing>,
    pub failure: Option<Ruling>,
    has_unchecked_output: bool,
    solution: Option<Solution>,
}

impl TimedProgram {
    fn new(
        problem: &Problem,
        name: String,
        submission: &Submission,
        monitor: &Monitor,
    ) -> Result<TimedProgram> {
        let built = Solution::build(problem, submission, Build::Normal, monitor)?;
        let diagnostics = built
            .as_ref()
            .err()
            .map(|error| excerpt::head(&error.diagnostics, 10));
        Ok(TimedProgram {
            name,
            timings: Vec::new(),
            failure: diagnostics.map(|text| Ruling::new(Verdict::CompileError, text)),
            has_unchecked_output: false,
            solution: built.ok(),
        })
    }

    pub fn verdict(&self) -> QualifiedVerdict {
        let passed = QualifiedVerdict {
            verdict: Verdict::Accepted,
            is_certain: !self.has_unchecked_output,
        };
        self.failure.as_ref().map_or(passed, Ruling::qualified)
    }

    /// Adds one run to the latest timing, unless it has enough.
    fn run_once(
        &mut self,
        problem: &Problem,
        worker: &mut Worker,
        test: &mut Test,
        runs: Option<usize>,
    ) -> Result<()> {
        let (Some(solution), Some(timing), None) =
            (&self.solution, self.timings.last_mut(), &self.failure)
        else {
            return Ok(());
        };
        if runs.is_none() && timing.times.runs() >= RUNS_IF_SLOW && timing.times.median() > SLOW {
            return Ok(());
        }
        let attempt = problem.attempt(worker, solution, test, None)?;
        if let Some(why) = attempt.ruling.why_unchecked() {
            self.has_unchecked_output = true;
            worker
                .monitor
                .note(Note::TimedUnchecked(self.name.clone(), why.clone()));
        }
        if attempt.ruling.is_failure() {
            self.timings.pop();
            self.failure = Some(attempt.ruling);
        } else {
            timing.times.add(attempt.trace.usage.time);
            timing.memory_kb = timing.memory_kb.max(attempt.trace.usage.memory_kb);
            timing.output_bytes = attempt.trace.output.length();
        }
        Ok(())
    }
}

pub struct Benchmark {
    pub problem: String,
    /// What an input's `work` counts.
    pub unit: &'static str,
    pub inputs: Vec<BenchInput>,
    /// Ratios are to the first.
    pub programs: Vec<TimedProgram>,
}

pub struct BenchOptions<'a> {
    /// Empty for the usual sizes.
    pub sizes: &'a [u64],
    /// Runs at each size. With none, slow programs get fewer.
    pub runs: Option<usize>,
}

/// Times `submissions`, after the problem's own solution if it has one.
pub fn run(
    problem: &Problem,
    mut submissions: Vec<Submission>,
    options: BenchOptions,
    monitor: &Monitor,
) -> Result<Benchmark> {
    let BenchOptions { sizes, runs } = options;
    problem.jury.ensure_complete()?;
    problem.mention_unused_toolchain(&submissions, monitor);
    if submissions.is_empty() && problem.recognised.is_some() {
        let accepted = problem
            .jury_solutions
            .iter()
            .filter(|it| it.expected.is_trusted());
        let can_be_built =
            |it: &Submission| Solution::build(problem, it, Build::Normal, monitor).is_ok();
        submissions.extend(accepted.map(|it| it.source.clone()).filter(can_be_built));
    }
    if problem.own_solution.is_some() || submissions.is_empty() {
        submissions.insert(0, Submission::Bundled);
    }
    let worker = &mut Worker::new(monitor, LaunchMode::Measured);
    let (unit, tests) = match problem.own_solution.and(problem.inputs.board) {
        Some(board) => ("cells", inputs::of_sizes(problem, board, sizes)?),
        None => (
            "input bytes",
            inputs::of_tests(worker, problem, &submissions[0], sizes)?,
        ),
    };
    let named = labels(&submissions).into_iter().zip(&submissions);
    let programs = tool::build_during(&problem.jury.tools(), monitor, || {
        let enter = |_: &mut Worker, (name, submission)| {
            TimedProgram::new(problem, name, submission, monitor)
        };
        Pool::new(pool::cores(), monitor, LaunchMode::Measured).map(named, enter)
    })?;
    let mut benchmark = Benchmark {
        problem: problem.name.clone(),
        unit,
        inputs: Vec::new(),
        programs,
    };
    let rounds = runs.unwrap_or(USUAL_RUNS);
    let stage = monitor.stage("timing", Some((tests.len() * rounds) as u64), Unit::Items);
    for (mut input, mut test) in tests {
        let programs = &mut benchmark.programs;
        for program in programs.iter_mut() {
            if program.failure.is_none() {
                program.timings.push(Timing::default());
            }
        }
        // Taking turns spreads any drift in the machine's speed over all of them.
        for _ in 0..rounds {
            for program in programs.iter_mut() {
                program.run_once(problem, worker, &mut test, runs)?;
            }
            if let Some(timing) = programs
                .iter()
                .find_map(|program| program.timings.get(benchmark.inputs.len()))
            {
                let baseline = (timing.output_bytes, Durations::default());
                let (bytes, times) = input.writing.get_or_insert(baseline);
                let writer = own_program::writer(*bytes)?;
                let limits = problem.limits.for_input(&test.input);
                let outcome = worker.run(&Job::new(&writer, Input::Bytes(b""), limits))?;
                if outcome.ending == Ending::Exited(0) {
                    times.add(outcome.cpu);
                }
            }
            stage.advance(1);
        }
        benchmark.inputs.push(input);
    }
    Ok(benchmark)
}

/// A file's own name is enough, unless two have the same.
fn labels(submissions: &[Submission]) -> Vec<String> {
    let short = |one: &Submission| match one.path().and_then(Path::file_name) {
        Some(name) => files::name_of(name.as_ref()),
        None => one.name(),
    };
    if submissions.iter().map(short).all_unique() {
        submissions.iter().map(short).collect()
    } else {
        submissions.iter().map(Submission::name).collect()
    }
}

impl Benchmark {
    pub fn verdict(&self) -> QualifiedVerdict {
        QualifiedVerdict::overall(self.programs.iter().map(TimedProgram::verdict))
    }

    /// A program's work and median seconds at each size that it passed.
    pub fn curve(&self, program: &TimedProgram) -> Vec<(f64, f64)> {
        let points = self.inputs.iter().zip(&program.timings);
        points
            .map(|(input, timing)| (input.work as f64, timing.times.median().as_secs_f64()))
            .collect()
    }
}
