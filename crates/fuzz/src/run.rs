//! A whole run: the search, then the pass under the sanitizers, and the report on both.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
use gridjudge_judge::board::Board;
use gridjudge_judge::built::Built;
use gridjudge_judge::judge::{Build, CompileError, Solution};
use gridjudge_judge::note::{FuzzNote, IgnoredSetting};
use gridjudge_judge::pool::{LaunchMode, Pool};
use gridjudge_judge::test_set::TestList;
use gridjudge_judge::units::counted;
use gridjudge_judge::{Hint, Monitor, Problem, Uncertainty, Verdict, excerpt, tool};
use gridjudge_runner::{Runner, Warmth};
use gridjudge_spec::Space;
use gridjudge_spec::description::Spec;
use itertools::Itertools;

use crate::brute_limit::BruteLimit;
use crate::constants::constants_of;
use crate::coverage::{self, Coverage, Gap, SourceKind};
use crate::explain::Explainer;
use crate::fuzzer::{Fuzzer, RunPurpose};
use crate::report::{Conclusion, Failure, FuzzReport, PassReport, ProgramMode};
use crate::request::{FuzzRequest, Sanitizers};
use crate::sanitized::SanitizedBuild;
use crate::search::{Findings, search};
use crate::{sources, timing};

pub fn run(
    pool: &mut Pool,
    problem: &Problem,
    request: &FuzzRequest,
) -> Result<Result<FuzzReport, CompileError>> {
    let monitor = pool.monitor();
    problem.inputs.ensure_size(request.max_size)?;
    let max_size = max_size(problem, request);
    let space = problem.inputs.space(max_size);
    let spec = problem.inputs.spec(max_size);
    check_request(problem, request, spec.as_ref(), &monitor)?;
    let tests = problem.test_set.list(request.submission.path(), &monitor)?;

    let sanitized = SanitizedBuild::new(problem, &request.submission, &monitor);
    let tools = problem.tools();
    let solution = match tool::build_during(&tools, &monitor, || build(problem, request, &monitor))?
    {
        Ok(solution) => solution,
        Err(error) => return Ok(Err(error)),
    };
    if solution.built().is_some() && !Runner::can_keep_warm() {
        monitor.note(FuzzNote::NoWarmRuns);
    }
    let fuzzer = Fuzzer {
        problem,
        solution: &solution,
        max_size,
        space: space.as_deref(),
        spec: spec.as_ref(),
        seed: request.seed,
        constants: &Arc::from(constants_of(&request.submission)),
        purpose: RunPurpose::AnyFailure,
        brute_limit: &BruteLimit::new(request.brute_force_time()),
        unreproduced: &OnceLock::new(),
    };
    let session = Session {
        fuzzer,
        request,
        tests: &tests,
        sanitized: &sanitized,
    };
    let report = if request.has_sanitizer_pass() {
        sanitized.build_during(|| session.run(pool))?
    } else {
        session.run(pool)?
    };
    Ok(Ok(report))
}

/// `None` for the problem's own limit. Boards are listed only up to a size that is practical.
fn max_size(problem: &Problem, request: &FuzzRequest) -> Option<u64> {
    let inputs = &problem.inputs;
    let Some(board) = inputs.board.filter(|_| inputs.description.is_none()) else {
        return request.max_size;
    };
    let limit = *board.info().sizes(board.scale).end();
    let size = match request.max_size {
        None if request.exhaustive => Some(board.info().exhaustive_size),
        size => size,
    };
    size.filter(|&size| size != limit || board.is_large())
}

fn check_request(
    problem: &Problem,
    request: &FuzzRequest,
    spec: Option<&Spec>,
    monitor: &Monitor,
) -> Result<()> {
    let inputs = &problem.inputs;
    problem.jury.ensure_complete()?;
    if inputs.generator.is_some() {
        if request.exhaustive {
            return Err(Hint::NameSpec.error("a generator's inputs cannot be listed"));
        }
        if request.max_size.is_some() {
            monitor.note(IgnoredSetting::MaxSizeOfGenerator);
        }
    } else if let Some((description, spec)) = inputs.description.as_ref().zip(spec) {
        let possible = spec.ensure_possible();
        possible.map_err(|error| description.mistake(&error))?;
        if request.exhaustive {
            announce_total(problem, request, spec, monitor)?;
        }
    } else if inputs.mutates_tests {
        if request.exhaustive || request.max_size.is_some() {
            return Err(Hint::NameSpec.error("changed tests cannot be listed or kept to a size"));
        }
    } else if inputs.board.is_none() {
        return Err(sources::no_source());
    }
    problem.mention_unused_toolchain(std::slice::from_ref(&request.submission), monitor);
    Ok(())
}

/// Too many inputs are an error, unless the request says when to stop.
fn announce_total(
    problem: &Problem,
    request: &FuzzRequest,
    spec: &Spec,
    monitor: &Monitor,
) -> Result<()> {
    match spec.total() {
        Some(count) => monitor.note(FuzzNote::InputCount {
            count,
            has_validator: !problem.inputs.validators.is_empty(),
        }),
        None if request.cases.is_some() || request.time.is_some() => {
            monitor.note(FuzzNote::TooManyToList);
        }
        None => {
            return Err(Hint::ListFewer.error("there are too many valid inputs to try them all"));
        }
    }
    Ok(())
}

fn build(
    problem: &Problem,
    request: &FuzzRequest,
    monitor: &Monitor,
) -> Result<Result<Solution, CompileError>> {
    let build = match request.sanitizers {
        Sanitizers::Throughout => Build::Sanitized,
        _ => Build::Normal,
    };
    let needs_limits =
        problem.limits.is_overridden() || problem.inputs.board.is_some_and(Board::is_large);
    if request.submission.is_bundled() && !needs_limits && build == Build::Normal {
        return Solution::in_process(problem, &request.submission).map(Ok);
    }
    Solution::build(problem, &request.submission, build, monitor)
}

/// What the main search and the sanitizer pass of one `fuzz` command share.
struct Session<'a> {
    fuzzer: Fuzzer<'a>,
    request: &'a FuzzRequest,
    tests: &'a TestList,
    sanitized: &'a SanitizedBuild<'a>,
}

/// The result of the pass under the sanitizers.
#[derive(Default)]
struct SanitizerPass {
    cases: u64,
    failure: Option<Failure>,
}

impl Session<'_> {
    fn run(&self, pool: &mut Pool) -> Result<FuzzReport> {
        let fuzzer = self.fuzzer;
        let monitor = pool.monitor();
        let budget = self.request.main_budget(fuzzer.solution);
        let mut findings = search(fuzzer, pool, self.tests, budget)?;
        let mut failure = self.take_failure(fuzzer, pool, &mut findings);
        let mut sanitized_cases = 0;
        let mut gaps = Vec::new();
        if failure.is_none() {
            ensure_any_valid(&findings)?;
        }
        if failure.is_none() && self.request.has_sanitizer_pass() && !monitor.is_cancelled() {
            let mismatches = fuzzer.mismatches();
            let pass = self.sanitizer_pass(pool).unwrap_or_else(|error| {
                // If this pass cannot run, the main search is still reported.
                if !monitor.is_cancelled() {
                    let why = excerpt::one_line(&format!("{error:#}"));
                    monitor.note(FuzzNote::NoSanitizerPass(why));
                    gaps.push(Gap::Sanitizers);
                }
                SanitizerPass::default()
            });
            // A mismatch in this pass invalidates the warm runs of the main search too.
            if pass.failure.is_none() && fuzzer.mismatches() != mismatches {
                return self.run(pool);
            }
            sanitized_cases = pass.cases;
            failure = pass.failure;
        }
        let conclusion = match failure {
            Some(failure) => Conclusion::Failed(failure.into()),
            None => {
                gaps.extend(coverage::gaps(fuzzer, budget, &findings, pool.one_worker()));
                Conclusion::Passed(self.pass(pool, &findings, gaps))
            }
        };
        let coverage = self.coverage(&findings, sanitized_cases);
        Ok(FuzzReport {
            conclusion,
            programs: self.program_modes(&coverage, pool.launch_mode()),
            coverage,
            elapsed: findings.elapsed,
            interrupted: monitor.is_cancelled(),
            time_limit: fuzzer.problem.limits.usual().time,
        })
    }

    fn take_failure(
        &self,
        fuzzer: Fuzzer,
        pool: &mut Pool,
        findings: &mut Findings,
    ) -> Option<Failure> {
        let explainer = Explainer {
            fuzzer,
            request: self.request,
            tests: self.tests,
        };
        explainer.take_failure(pool, findings)
    }

    fn sanitizer_pass(&self, pool: &mut Pool) -> Result<SanitizerPass> {
        let fuzzer = Fuzzer {
            solution: self.sanitized.get()?,
            purpose: RunPurpose::SanitizerPass,
            ..self.fuzzer
        };
        let cases_per_input = fuzzer.space.map_or(1, Space::cases_per_input);
        let budget = self.request.sanitizer_budget(cases_per_input);
        let mut findings = search(fuzzer, pool, self.tests, budget)?;
        let cases = findings.tally.cases();
        match &findings.failure {
            Some(trial) if trial.verdict() == Verdict::Fault => {
                bail!("{}", trial.attempt.ruling.message())
            }
            Some(_) => {}
            None => ensure!(cases > 0, "with them, no input ran within the limits"),
        }
        let failure = self.take_failure(fuzzer, pool, &mut findings);
        Ok(SanitizerPass { cases, failure })
    }

    /// The report on a search that found no failure.
    fn pass(&self, pool: &mut Pool, findings: &Findings, mut gaps: Vec<Gap>) -> PassReport {
        let stats = &findings.stats;
        gaps.extend(self.tests.left_out.iter().cloned().map(Gap::FileLeftOut));
        if self.fuzzer.solution.built().is_some() {
            gaps.extend(Runner::shortfall().map(Gap::Unenforced));
        }
        let measure = |slowest| timing::measure(self.fuzzer, pool.one_worker(), slowest);
        PassReport {
            gaps,
            uncertainty: self.uncertainty_of_pass(findings),
            warning: stats.warning.get().cloned(),
            slowest: stats.take_slowest().and_then(measure),
        }
    }

    fn uncertainty_of_pass(&self, findings: &Findings) -> Option<Uncertainty> {
        if !findings.stats.any_new_checked.load(Relaxed) {
            return Some(Uncertainty::NothingChecked);
        }
        let jury = &self.fuzzer.problem.jury;
        // Comparing the files finds a copy too.
        let brute = std::fs::read(&jury.brute.as_ref()?.path).ok()?;
        let solution = std::fs::read(self.request.submission.path()?).ok()?;
        (brute == solution).then_some(Uncertainty::ComparedWithItself)
    }

    fn coverage(&self, findings: &Findings, sanitized_cases: u64) -> Coverage {
        Coverage {
            tally: findings.tally,
            source: SourceKind::of(self.fuzzer),
            shard: self.request.shard,
            max_size: self.fuzzer.max_size,
            has_default_max_size: self.fuzzer.max_size.is_some() && self.request.max_size.is_none(),
            sanitized_cases,
            unchecked: findings.stats.unchecked_new.load(Relaxed),
            has_brute_force: self.fuzzer.problem.jury.brute.is_some(),
            refused: findings.stats.refused.load(Relaxed),
        }
    }

    /// A solution that runs inside gridjudge's own process is left out.
    fn program_modes(&self, coverage: &Coverage, launch_mode: LaunchMode) -> Vec<ProgramMode> {
        let mut modes =
            Vec::from_iter(solution_mode("solution", self.fuzzer.solution, launch_mode));
        for tool in self.fuzzer.problem.tools() {
            modes.extend(
                tool.if_built()
                    .map(|built| mode(tool.role, built, launch_mode)),
            );
        }
        if coverage.sanitized_cases > 0
            && let Ok(solution) = self.sanitized.get()
        {
            modes.extend(solution_mode("sanitized solution", solution, launch_mode));
        }
        modes
    }
}

/// If the validators refused every new input, the run has shown nothing.
fn ensure_any_valid(findings: &Findings) -> Result<()> {
    let Findings { tally, stats, .. } = findings;
    if let Some(why) = stats.why_refused.get()
        && tally.cases() == tally.saved
    {
        let attempts = counted(stats.refused.load(Relaxed), "attempt");
        bail!("no input was valid, of {attempts}; of the first, {why}");
    }
    Ok(())
}

fn mode(role: &'static str, built: &Built, launch_mode: LaunchMode) -> ProgramMode {
    let mut mode = ProgramMode {
        role,
        warmth: Warmth::Fresh,
        fallbacks: Vec::new(),
    };
    if launch_mode == LaunchMode::Warm {
        let steps = built.program.fallbacks().into_iter();
        mode.fallbacks = steps.map(|step| step.reason).dedup().collect();
        mode.warmth = built.program.warmth();
    }
    mode
}

fn solution_mode(
    role: &'static str,
    solution: &Solution,
    launch_mode: LaunchMode,
) -> Option<ProgramMode> {
    let mut mode = mode(role, solution.built()?, launch_mode);
    // A sanitized build always starts as a fork server, so that fallback is not reported.
    if solution.sanitized && !mode.fallbacks.is_empty() {
        mode.fallbacks.remove(0);
    }
    Some(mode)
}
