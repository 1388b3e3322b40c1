//! One jury solution's runs, and the policy that stops them once more can change nothing.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::build_spec::Unavailable;
use gridjudge_judge::expectation::{Expectation, JurySolution};
use gridjudge_judge::judge::{Next, StopPolicy, TestLoop};
use gridjudge_judge::{
    Attempt, Build, Inputs, Pool, Problem, Ruling, Solution, Test, Tool, Verdict, Worker, excerpt,
    units,
};
use gridjudge_runner::Limits;
use itertools::Itertools;

use super::findings::Reason;
use super::report::TestRun;
use super::test_set::TestSet;

/// Each time-out costs the whole limit, so after this many only the tests that a score needs are run.
const MAX_TIME_OUTS: usize = 3;
/// A solution that takes longer than this on a test is too slow, and bounds no time limit.
const TIMING_LIMIT: Duration = Duration::from_secs(30);

pub enum BuildResult {
    Ready(Solution),
    /// With the compiler's words.
    Failed(String),
    Skipped(Reason),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// To derive the time limit. Only the tests that bound it are run.
    Timing,
    Judging,
}

#[derive(Default)]
struct Progress {
    runs: BTreeMap<usize, TestRun>,
    /// Each run as it ended, by the first of the tests that are the same.
    cache: HashMap<usize, TestRun>,
    time_outs: usize,
    /// The rules, by index, whose required verdict has been seen.
    satisfied: HashSet<usize>,
    breaks_a_rule: bool,
}

pub struct SolutionRuns {
    pub declared: JurySolution,
    pub build: BuildResult,
    next: AtomicUsize,
    progress: Mutex<Progress>,
}

/// Each once, and then again for every other worker those that are likely to run all the tests.
pub fn turns<'a>(
    solutions: impl IntoIterator<Item = &'a SolutionRuns>,
    jobs: usize,
) -> Vec<&'a SolutionRuns> {
    let mut turns = solutions.into_iter().collect_vec();
    // A time-out takes longest, so it starts first.
    turns.sort_by_key(|it| !it.declared.expected.must_time_out());
    for solution in turns.clone() {
        if solution.declared.expected.is_trusted() {
            turns.extend(std::iter::repeat_n(solution, jobs - 1));
        }
    }
    turns
}

/// Builds `tools` alongside.
pub fn build_all(
    pool: &mut Pool,
    problem: &Problem,
    jury_solutions: Vec<JurySolution>,
    tools: &[&Tool],
) -> Result<Vec<SolutionRuns>> {
    enum VerifiedProgram<'a> {
        Tool(&'a Tool),
        Solution(Box<JurySolution>),
    }
    let tools = tools.iter().map(|tool| VerifiedProgram::Tool(tool));
    let solutions = jury_solutions
        .into_iter()
        .map(|it| VerifiedProgram::Solution(it.into()));
    let built = pool.map(tools.chain(solutions), |worker, program| match program {
        VerifiedProgram::Solution(declared) => {
            SolutionRuns::new(worker, problem, *declared).map(Some)
        }
        VerifiedProgram::Tool(tool) => {
            // Whoever needs it will report its failure.
            let _ = tool.built(&worker.monitor);
            Ok(None)
        }
    })?;
    for tool in problem.jury.tools() {
        tool.built(&pool.monitor())?;
    }
    Ok(built.into_iter().flatten().collect())
}

fn build(worker: &Worker, problem: &Problem, declared: &JurySolution) -> Result<BuildResult> {
    if declared.expected.is_empty() {
        return Ok(BuildResult::Skipped(Reason::NothingExpected));
    }
    match Solution::build(problem, &declared.source, Build::Normal, &worker.monitor) {
        Ok(Ok(solution)) => Ok(BuildResult::Ready(solution)),
        Ok(Err(error)) => Ok(BuildResult::Failed(error.diagnostics)),
        Err(error) if error.is::<Unavailable>() => {
            let why = excerpt::one_line(&error.to_string());
            Ok(BuildResult::Skipped(Reason::Unavailable(why)))
        }
        Err(error) => Err(error.context(declared.name.clone())),
    }
}

impl SolutionRuns {
    fn new(worker: &Worker, problem: &Problem, declared: JurySolution) -> Result<SolutionRuns> {
        Ok(SolutionRuns {
            build: build(worker, problem, &declared)?,
            declared,
            next: AtomicUsize::new(0),
            progress: Mutex::default(),
        })
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The runs so far, by their tests' indices. It then starts again at the first test, but makes
    /// no run a second time.
    pub fn take_runs(&self) -> BTreeMap<usize, TestRun> {
        let mut progress = self.progress();
        let Progress { runs, cache, .. } = std::mem::take(&mut *progress);
        progress.cache = cache;
        self.next.store(0, Ordering::Relaxed);
        runs
    }

    /// Runs the tests that no other worker has taken.
    pub fn run(
        &self,
        worker: &mut Worker,
        problem: &Problem,
        tests: &TestSet,
        phase: Phase,
    ) -> Result<()> {
        let BuildResult::Ready(solution) = &self.build else {
            return Ok(());
        };
        let expected = &self.declared.expected;
        let usual = problem.limits.usual();
        let time_limit = match phase {
            Phase::Timing => TIMING_LIMIT,
            Phase::Judging => usual.time,
        };
        let mut limits = Limits {
            time: time_limit,
            ..usual
        };
        if phase == Phase::Judging && expected.must_time_out() {
            limits.time = time_limit.mul_f64(problem.limits.margin);
        }
        let policy = UntilDecided {
            solution: self,
            expected,
            tests,
            phase,
            time_limit,
            stopped_at: limits.time,
            is_interactive: problem.jury.interactor.is_some(),
        };
        let test_loop = TestLoop {
            problem,
            solution,
            tests: &tests.entries,
            optional: 0,
            // The inputs are validated once, and apart.
            inputs: &Inputs::default(),
            limits: Some(limits),
            next: &self.next,
        };
        test_loop.run(worker, &policy)
    }
}

struct UntilDecided<'a> {
    solution: &'a SolutionRuns,
    expected: &'a Expectation,
    tests: &'a TestSet,
    phase: Phase,
    /// A run may be given longer, to show how far off it is.
    time_limit: Duration,
    stopped_at: Duration,
    is_interactive: bool,
}

impl StopPolicy for UntilDecided<'_> {
    fn skip(&self, index: usize) -> Option<Next> {
        let name = &self.tests.entries[index].name;
        if self.phase == Phase::Timing && !self.expected.bounds_time_limit_on(name) {
            return Some(Next::Continue);
        }
        let mut progress = self.solution.progress();
        let cached = progress.cache.get(&self.tests.same_to_solve[index])?;
        let run = self.under_time_limit(cached.clone());
        Some(self.add(&mut progress, index, run))
    }

    fn record(&self, _: &mut Worker, index: usize, attempt: Attempt, _: Option<Test>) -> Next {
        let run = self.run_of(attempt);
        let mut progress = self.solution.progress();
        progress
            .cache
            .insert(self.tests.same_to_solve[index], run.clone());
        let run = self.under_time_limit(run);
        if run.ruling.verdict == Verdict::TimeLimit {
            progress.time_outs += 1;
        }
        self.add(&mut progress, index, run)
    }
}

impl UntilDecided<'_> {
    fn run_of(&self, attempt: Attempt) -> TestRun {
        let stderr = excerpt::one_line(&excerpt::tail(attempt.stderr(), 1));
        let usage = attempt.trace.usage;
        let mut ruling = attempt.ruling;
        if let Some(why) = ruling.why_unchecked().cloned() {
            ruling = Ruling::fault("the output was not checked").remarking(Some(why));
        } else if ruling.is_fault() && !ruling.message.contains(&stderr) {
            ruling.message += &format!(": {stderr}");
        } else if ruling.verdict == Verdict::OutputLimit && self.is_interactive {
            // On a judge, a flood fills the pipe, and the solution then waits out its time.
            ruling.verdict = Verdict::TimeLimit;
        }
        // Thousands of these are kept.
        if let Some(feedback) = &mut ruling.feedback
            && self.expected.rules.iter().all(|it| it.message.is_none())
        {
            feedback.said = String::new();
        }
        let was_stopped = ruling.verdict == Verdict::TimeLimit;
        TestRun {
            is_unmeasured: ruling.is_accepted() && usage.memory_kb.is_none(),
            ruling,
            // One that slept has used no time.
            time: if was_stopped {
                usage.time.max(self.stopped_at)
            } else {
                usage.time
            },
            was_stopped,
        }
    }

    fn under_time_limit(&self, mut run: TestRun) -> TestRun {
        let outranks_time_out = match run.ruling.verdict {
            // An interactor's rejection has come first, or it would not be the ruling.
            Verdict::WrongAnswer | Verdict::Malformed => self.is_interactive,
            verdict => verdict == Verdict::Fault,
        };
        if run.time > self.time_limit && !outranks_time_out {
            let message = format!(
                "ran past its time limit of {}",
                units::seconds(self.time_limit)
            );
            run.ruling = Ruling::new(Verdict::TimeLimit, message);
        }
        run
    }

    fn add(&self, progress: &mut Progress, index: usize, run: TestRun) -> Next {
        let verdict = run.ruling.verdict;
        let was_stopped = run.was_stopped;
        progress.runs.insert(index, run);
        let rules = &self.expected.rules;
        for (number, rule) in rules.iter().enumerate() {
            let is_covered = rule.covers(&self.tests.entries[index].name);
            let has_required = match &rule.required {
                Some(required) => is_covered && required.contains(&verdict),
                None => true,
            };
            if has_required && rule.message.is_none() {
                progress.satisfied.insert(number);
            }
            progress.breaks_a_rule |= is_covered && !rule.permits(verdict);
        }
        let is_decided = progress.breaks_a_rule || progress.satisfied.len() == rules.len();
        let as_the_judge = self.tests.next_as_the_judge[index];
        match verdict {
            Verdict::Fault => Next::Stop,
            _ if self.phase == Phase::Timing && was_stopped => Next::Stop,
            _ if verdict == Verdict::Accepted || !is_decided => Next::Continue,
            _ if progress.time_outs >= MAX_TIME_OUTS => {
                Next::SkipTo(self.tests.next_that_can_score[index].max(as_the_judge))
            }
            // A later test may show it to be slower than the margin asks.
            Verdict::TimeLimit if !was_stopped && self.expected.must_time_out() => Next::Continue,
            _ => Next::SkipTo(as_the_judge),
        }
    }
}
