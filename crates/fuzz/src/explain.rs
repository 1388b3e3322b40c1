//! Turns a search's first failure into the one that is reported: shrunk, diagnosed and saved.

use std::sync::atomic::Ordering;
use std::time::Instant;

use gridjudge_judge::judge::{FailedRun, SecondBuild, odd_bytes};
use gridjudge_judge::{Evidence, Note, Pool, Verdict, Worker};

use crate::candidate::{Candidate, Origin};
use crate::fuzzer::{Fuzzer, Trial};
use crate::report::{Failure, ShrinkResult};
use crate::request::Sanitizers;
use crate::search::Findings;
use crate::session::Session;
use crate::shrink::{ShrinkLimits, shrink};
use crate::timing;

impl Session<'_> {
    /// Takes the failure out of `findings`, if they have one.
    pub fn take_failure(
        &self,
        fuzzer: Fuzzer,
        pool: &mut Pool,
        findings: &mut Findings,
    ) -> Option<Failure> {
        let mut best = findings.failure.take()?;
        self.has_found_failure.store(true, Ordering::Relaxed);
        let first = best.candidate.clone();
        let time = self.request.shrink_time;
        // With no time budget, a seed gives the same result on any machine.
        let is_timed = self.request.main_budget(fuzzer.solution).time.is_some();
        let limits = ShrinkLimits {
            deadline: Instant::now() + time,
            patience: is_timed.then_some(time / 10),
        };
        let reduction = shrink(fuzzer, pool, findings, &mut best, limits);
        let session = Session { fuzzer, ..*self };
        let explain = |worker: &mut Worker| session.explain(worker, &first, best, reduction);
        Some(pool.one_worker().in_new_processes(explain))
    }

    fn explain(
        &self,
        worker: &mut Worker,
        first: &Candidate,
        failure: Trial,
        reduction: ShrinkResult,
    ) -> Failure {
        let fuzzer = self.fuzzer;
        let problem = fuzzer.problem;
        let Trial {
            candidate, attempt, ..
        } = failure;
        let own_test = candidate
            .path
            .filter(|_| candidate.origin == Origin::OwnTest);
        let mut test = candidate.test;
        let blames_solution = attempt.ruling.verdict != Verdict::Fault;
        if blames_solution && test.answer.is_none() {
            // The answer is a help to the reader; the failure stands without it.
            let _ = fuzzer.fetch_answer(worker, &mut test, candidate.weight);
        }
        let mut evidence = Evidence::gather(problem, worker, &test, own_test.as_deref(), &attempt);
        if blames_solution && test.answer.is_none() && !self.request.submission.is_bundled() {
            evidence.add_bundled_answer(problem, worker, &test);
        }
        let second_build = if self.request.sanitizers == Sanitizers::ShortPass {
            SecondBuild::Allowed
        } else {
            SecondBuild::Forbidden
        };
        let failed_run = FailedRun::new(problem, fuzzer.solution, &test, &attempt);
        let ruling = failed_run.diagnose(worker, second_build, &mut evidence);
        let mut saved = None;
        let is_new_test = blames_solution && ruling.qualified().is_certain && own_test.is_none();
        if is_new_test && self.request.save {
            match self.tests.failures.save(&test) {
                Ok(path) => saved = Some(path),
                Err(error) => worker.monitor.note(Note::NotSaved(format!("{error:#}"))),
            }
        }
        let mut growth = Vec::new();
        if attempt.ruling.verdict == Verdict::TimeLimit {
            growth = timing::growth(fuzzer, worker, first);
        }
        Failure {
            ruling: ruling.remarking(odd_bytes(&test)),
            input: String::from_utf8_lossy(&test.input.bytes().unwrap_or_default()).into_owned(),
            evidence,
            reduction,
            saved,
            own_test,
            build: fuzzer.solution.build,
            origin: first.origin,
            shape: timing::shape_of(fuzzer, first),
            growth,
        }
    }
}
