//! What searching and shrinking share: one solution, tried on one input at a time.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use gridjudge_checker::{Case, Space};

use super::reach::Reach;
use crate::built::Built;
use crate::judge::{Attempt, Solution};
use crate::pool::Worker;
use crate::problem::Problem;
use crate::test::Test;
use crate::tool::Tool;

#[derive(Clone, Copy)]
pub struct Fuzzer<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// `None` if inputs come from a generator and nothing else is known of them.
    pub space: Option<&'a dyn Space>,
    pub seed: u64,
    pub reach: &'a Reach,
    /// Tells of the first warm failure of the solution that no new process gave again.
    pub unconfirmed: &'a OnceLock<String>,
}

#[derive(Clone)]
pub struct Candidate {
    pub test: Test,
    /// Known for inputs that we made ourselves.
    pub weight: Option<u64>,
    /// The file of the problem's own that holds it.
    pub path: Option<PathBuf>,
    /// The round in which a warm generator made it.
    pub warm_round: Option<u64>,
}

impl Candidate {
    pub fn of_test(test: Test) -> Candidate {
        Candidate {
            test,
            weight: None,
            path: None,
            warm_round: None,
        }
    }

    pub fn of_cases(space: &dyn Space, cases: &[Case]) -> Candidate {
        Candidate {
            weight: Some(cases.iter().map(|case| case.weight).sum()),
            ..Candidate::of_test(Test::new(space.pack(cases)))
        }
    }
}

/// An input, and what came of it.
pub struct Trial {
    pub candidate: Candidate,
    pub attempt: Attempt,
    /// Whether the answer or the ruling may have come from a warm run.
    pub jury_was_warm: bool,
}

/// How far a failing input was reduced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    /// Every lighter case was tried.
    Minimal,
    Shrunk,
    /// The budget ran out, or Ctrl-C came.
    CutShort,
    /// Nothing is known of the input's structure.
    SmallestSeen,
    /// It did not fail again.
    Flaky,
    /// The failure is not the solution's.
    NotTried,
}

impl Fuzzer<'_> {
    pub fn try_one(self, worker: &mut Worker, mut candidate: Candidate) -> Result<Trial> {
        let (problem, weight) = (self.problem, candidate.weight);
        let is_warm = |tool: &&Tool| tool.is_kept_warm(worker.pace);
        let jury_was_warm = problem.jury.tools().iter().any(is_warm);
        let attempt = problem.attempt_with(
            worker,
            self.solution,
            &mut candidate.test,
            |worker, test| self.reach.fetch_answer(&problem.jury, worker, test, weight),
        )?;
        Ok(Trial {
            candidate,
            attempt,
            jury_was_warm,
        })
    }

    /// How often the warm runs of any of its programs have been doubted.
    pub fn doubts(self) -> u32 {
        let tools = self.problem.tools().into_iter().filter_map(Tool::if_built);
        tools.chain(self.solution.built()).map(Built::doubts).sum()
    }

    /// The generator's input for a round. Its failure, or an invalid input, is a fault.
    pub fn generated(
        self,
        worker: &mut Worker,
        generator: &Tool,
        round: u64,
    ) -> Result<Result<Candidate, Trial>> {
        let warm_round = generator.is_kept_warm(worker.pace).then_some(round);
        let made =
            self.problem
                .inputs
                .generate(worker, generator, self.seed.wrapping_add(round))?;
        let candidate = |input| Candidate {
            warm_round,
            ..Candidate::of_test(Test::new(input))
        };
        Ok(made.map(candidate).map_err(|failed| Trial {
            candidate: candidate(failed.input),
            attempt: Attempt::unrun(failed.fault),
            jury_was_warm: false,
        }))
    }
}
