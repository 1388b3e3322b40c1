//! The main search, then the passes under the sanitizers, and the report on all of them.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail, ensure};
use gridjudge_judge::units::counted;
use gridjudge_judge::{Built, LaunchMode, Pool, Remark, TestList, Uncertainty, Verdict, excerpt};
use gridjudge_runner::{Runner, Warmth};
use gridjudge_spec::Space;
use itertools::Itertools;

use crate::budget::Budget;
use crate::coverage::{self, Coverage, Gap, SourceKind};
use crate::fuzzer::Fuzzer;
use crate::report::{Conclusion, Failure, FuzzReport, PassReport, ProgramMode};
use crate::request::FuzzRequest;
use crate::sanitized::SanitizedBuild;
use crate::search::{Findings, search};
use crate::timing;

/// What the searches of one `fuzz` command share.
pub struct Session<'a> {
    pub fuzzer: Fuzzer<'a>,
    pub request: &'a FuzzRequest,
    pub tests: &'a TestList,
    pub sanitized: &'a [SanitizedBuild<'a>],
    pub has_found_failure: &'a AtomicBool,
}

/// What the passes under the sanitizers add to the report.
#[derive(Default)]
struct Passes<'a> {
    cases: u64,
    gaps: Vec<Gap>,
    warnings: Vec<Remark>,
    /// The first build that ran.
    program: Option<&'a Built>,
}

fn is_certain(failure: &Option<Failure>) -> bool {
    let ruling = failure.as_ref().map(|it| &it.ruling);
    ruling.is_some_and(|it| it.qualified().is_certain)
}

impl<'a> Session<'a> {
    pub fn run(&self, pool: &mut Pool) -> Result<FuzzReport> {
        let fuzzer = self.fuzzer;
        let monitor = pool.monitor();
        let budget = self.request.main_budget(fuzzer.solution);
        let mut findings = search(fuzzer, pool, self.tests, budget)?;
        let mut failure = self.take_failure(fuzzer, pool, &mut findings);
        if failure.is_none() {
            ensure_any_valid(&findings)?;
        }
        self.search_on(fuzzer, pool, budget, &mut failure);

        let mismatches = fuzzer.mismatches();
        let mut passes = Passes::default();
        for build in self.sanitized {
            if is_certain(&failure) || monitor.is_cancelled() {
                break;
            }
            // If a pass cannot run, the rest is still reported.
            if let Err(error) = self.sanitizer_pass(pool, build, &mut failure, &mut passes)
                && !monitor.is_cancelled()
            {
                let why = excerpt::one_line(&format!("{error:#}"));
                passes.gaps.push(Gap::Sanitizers(build.build, why));
            }
        }
        // A mismatch in those passes invalidates the warm runs of the main search too.
        if failure.is_none() && fuzzer.mismatches() != mismatches {
            return self.run(pool);
        }

        let coverage = self.coverage(&findings, passes.cases);
        let programs = self.program_modes(passes.program, pool.launch_mode());
        let conclusion = match failure {
            Some(failure) => Conclusion::Failed(failure.into()),
            None => Conclusion::Passed(self.pass(pool, budget, &findings, passes)),
        };
        Ok(FuzzReport {
            conclusion,
            programs,
            coverage,
            elapsed: findings.elapsed,
            interrupted: monitor.is_cancelled(),
            time_limit: fuzzer.problem.limits.usual().time,
            compiler_warnings: fuzzer.solution.compiler_warnings(),
        })
    }

    /// Replaces an uncertain failure by a certain one, if a search finds one. Whatever goes wrong in
    /// that search, the failure that has been seen stays.
    fn search_on(
        &self,
        mut fuzzer: Fuzzer,
        pool: &mut Pool,
        mut budget: Budget,
        failure: &mut Option<Failure>,
    ) {
        if failure.is_none() || is_certain(failure) {
            return;
        }
        let undoubted = fuzzer.undoubted().cloned();
        let undoubted = undoubted.map(|spec| spec.limited_to(fuzzer.max_size));
        if !fuzzer.doubts().is_empty() && undoubted.is_none() {
            // Only the stored tests are known to be valid.
            budget.cases = Some(0);
        }
        fuzzer.wants_certainty = true;
        let fuzzer = Fuzzer {
            spec: undoubted.as_ref().or(fuzzer.spec),
            ..fuzzer
        };
        if let Ok(mut findings) = search(fuzzer, pool, self.tests, budget) {
            findings
                .failure
                .take_if(|it| it.verdict() == Verdict::Fault);
            let found = self.take_failure(fuzzer, pool, &mut findings);
            if is_certain(&found) {
                *failure = found;
            }
        }
    }

    fn sanitizer_pass(
        &self,
        pool: &mut Pool,
        build: &'a SanitizedBuild,
        failure: &mut Option<Failure>,
        passes: &mut Passes<'a>,
    ) -> Result<()> {
        let fuzzer = Fuzzer {
            solution: build.get(&pool.monitor())?,
            main_build: Some(self.fuzzer.solution),
            ..self.fuzzer
        };
        let cases_per_input = fuzzer.space.map_or(1, Space::cases_per_input);
        let budget = self.request.sanitizer_budget(build.build, cases_per_input);
        if failure.is_none() {
            let mut findings = search(fuzzer, pool, self.tests, budget)?;
            let cases = findings.tally.cases();
            match &findings.failure {
                Some(trial) if trial.verdict() == Verdict::Fault => {
                    bail!("{}", trial.attempt.ruling.message)
                }
                Some(_) => {}
                None => ensure!(cases > 0, "no input ran within the limits"),
            }
            *failure = self.take_failure(fuzzer, pool, &mut findings);
            passes.cases += cases;
            passes.program = passes.program.or(fuzzer.solution.built());
            passes.warnings.extend(findings.stats.warning.take());
        }
        self.search_on(fuzzer, pool, budget, failure);
        Ok(())
    }

    /// The report on searches that found no failure.
    fn pass(
        &self,
        pool: &mut Pool,
        budget: Budget,
        findings: &Findings,
        passes: Passes,
    ) -> PassReport {
        let fuzzer = self.fuzzer;
        let stats = &findings.stats;
        let mut gaps = passes.gaps;
        // What kept one build from running mostly holds for the other too.
        gaps.truncate(1);
        gaps.extend(coverage::gaps(fuzzer, budget, findings, pool.one_worker()));
        gaps.extend(self.tests.left_out.iter().cloned().map(Gap::FileLeftOut));
        if fuzzer.solution.built().is_some() {
            gaps.extend(Runner::shortfall().map(Gap::Unenforced));
        }
        let mut uncertainties = Vec::from_iter(fuzzer.unreproduced.get().cloned());
        if !stats.any_new_checked.load(Relaxed) {
            uncertainties.push(Uncertainty::NothingChecked);
        } else if self.brute_force_is_solution() {
            uncertainties.push(Uncertainty::ComparedWithItself);
        }
        let warnings = stats.warning.get().cloned().into_iter();
        let measure = |slowest| timing::measure(fuzzer, pool.one_worker(), slowest);
        PassReport {
            gaps,
            uncertainties,
            warnings: warnings.chain(passes.warnings).dedup().collect(),
            slowest: stats.take_slowest().and_then(measure),
        }
    }

    /// Comparing the files finds a copy too.
    fn brute_force_is_solution(&self) -> bool {
        let brute = self.fuzzer.problem.jury.brute.as_ref();
        let paths = brute.zip(self.request.submission.path());
        paths.is_some_and(|(brute, solution)| {
            match (std::fs::read(&brute.path), std::fs::read(solution)) {
                (Ok(brute), Ok(solution)) => brute == solution,
                // A program of a package may be a folder.
                _ => brute.path.canonicalize().ok() == solution.canonicalize().ok(),
            }
        })
    }

    fn coverage(&self, findings: &Findings, sanitized_cases: u64) -> Coverage {
        let fuzzer = self.fuzzer;
        let stats = &findings.stats;
        let mut full_size = stats.full_size.load(Relaxed);
        if full_size > 0 && coverage::sizes_left_out(fuzzer).is_some() {
            full_size = 0;
        }
        Coverage {
            tally: findings.tally,
            source: SourceKind::of(fuzzer),
            shard: self.request.shard,
            max_size: fuzzer.max_size,
            has_default_max_size: fuzzer.max_size.is_some() && self.request.max_size.is_none(),
            sanitized_cases,
            unchecked: stats.unchecked_new.load(Relaxed),
            brute_force_reach: fuzzer.brute_limit.reach(),
            proofs: fuzzer.problem.jury.description().map(|it| it.proofs()),
            full_size,
            refused: stats.refused.load(Relaxed),
        }
    }

    /// A solution that runs inside gridjudge's own process is left out.
    fn program_modes(
        &self,
        sanitized: Option<&Built>,
        launch_mode: LaunchMode,
    ) -> Vec<ProgramMode> {
        let solution = self.fuzzer.solution.built().map(|it| ("solution", it));
        let tools = self.fuzzer.problem.tools().into_iter();
        let tools = tools.filter_map(|tool| Some((tool.role, tool.if_built()?)));
        let sanitized = sanitized.map(|it| ("sanitized solution", it));
        let programs = itertools::chain!(solution, tools, sanitized);
        Vec::from_iter(programs.map(|(role, built)| mode(role, built, launch_mode)))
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
