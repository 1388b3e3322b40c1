//! Turns a search's first failure into the one that is reported: shrunk, diagnosed and saved.

use std::path::PathBuf;

use gridjudge_judge::Verdict;
use gridjudge_judge::judge::{Evidence, FailedRun, SecondBuild, odd_bytes};
use gridjudge_judge::note::FuzzNote;
use gridjudge_judge::pool::{Pool, Worker};
use gridjudge_judge::test::Test;
use gridjudge_judge::test_set::TestList;

use crate::candidate::{Candidate, Origin};
use crate::fuzzer::{Fuzzer, Trial};
use crate::report::{Failure, ShrinkResult};
use crate::request::{FuzzRequest, Sanitizers};
use crate::search::Findings;
use crate::shrink::shrink;
use crate::timing;

pub struct Explainer<'a> {
    pub fuzzer: Fuzzer<'a>,
    pub request: &'a FuzzRequest,
    pub tests: &'a TestList,
}

impl Explainer<'_> {
    /// Takes the failure out of `findings`, if they have one.
    pub fn take_failure(&self, pool: &mut Pool, findings: &mut Findings) -> Option<Failure> {
        let mut best = findings.failure.take()?;
        let first = best.candidate.clone();
        let time = self.request.shrink_time;
        let reduction = shrink(self.fuzzer, pool, findings, &mut best, time);
        let explain = |worker: &mut Worker| self.explain(worker, &first, best, reduction);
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
        let blames_solution = attempt.verdict() != Verdict::Fault;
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
        if blames_solution
            && ruling.qualified().is_certain
            && self.request.save
            && own_test.is_none()
        {
            saved = self.save(worker, &test);
        }
        let mut growth = Vec::new();
        if attempt.verdict() == Verdict::TimeLimit {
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

    fn save(&self, worker: &Worker, test: &Test) -> Option<PathBuf> {
        let saved = self.tests.failures.save(test);
        if let Err(error) = &saved {
            worker
                .monitor
                .note(FuzzNote::NotSaved(format!("{error:#}")));
        }
        saved.ok()
    }
}
