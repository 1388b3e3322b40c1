//! What searching and shrinking share: one solution, tried on one input at a time.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use gridjudge_judge::statement::Doubt;
use gridjudge_judge::{
    AnswerStatus, Attempt, Built, Problem, Remark, Ruling, Solution, Test, Tool, Uncertainty,
    Verdict, Worker,
};
use gridjudge_spec::description::{Keep, Spec};
use gridjudge_spec::{Space, Strictness};

use crate::brute_limit::BruteLimit;
use crate::candidate::{Candidate, Origin};

#[derive(Clone, Copy)]
pub struct Fuzzer<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// In a pass under the sanitizers, the build that the main search has run.
    pub main_build: Option<&'a Solution>,
    /// Whether an uncertain failure has been found, so that only a certain one is of use.
    pub wants_certainty: bool,
    /// The size that no new input exceeds, if that is not the problem's own limit.
    pub max_size: Option<u64>,
    /// The valid inputs of a bundled board problem, within that size.
    pub space: Option<&'a dyn Space>,
    /// The valid inputs of a description, within that size.
    pub spec: Option<&'a Spec>,
    pub seed: u64,
    /// The numbers in the solution's source, rising.
    pub constants: &'a Arc<[i64]>,
    pub purpose: RunPurpose,
    pub brute_limit: &'a BruteLimit,
    /// The first failure of a warm run that no new process reproduced.
    pub unreproduced: &'a OnceLock<Uncertainty>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunPurpose {
    AnyFailure,
    /// Only crashes and exceeded limits matter, so the brute force is not run.
    RunOnly,
}

/// An input, with the solution's run on it and the ruling.
pub struct Trial {
    pub candidate: Candidate,
    pub attempt: Attempt,
    /// Whether the answer or the ruling may have come from a warm run.
    pub jury_was_warm: bool,
    /// Why a validator refused the input. The solution was then not run.
    pub refusal: Option<String>,
}

impl Trial {
    /// For an input on which the solution was not run.
    pub fn unrun(candidate: Candidate, ruling: Ruling) -> Trial {
        Trial {
            candidate,
            attempt: Attempt::unrun(ruling),
            jury_was_warm: false,
            refusal: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.attempt.ruling.verdict
    }

    pub fn is_failure(&self) -> bool {
        self.attempt.ruling.is_failure()
    }

    pub fn is_certain(&self) -> bool {
        self.attempt.ruling.qualified().is_certain
    }
}

impl Fuzzer<'_> {
    /// Validates the input, runs the solution on it, and judges the output.
    pub fn try_input(self, worker: &mut Worker, mut candidate: Candidate) -> Result<Trial> {
        let problem = self.problem;
        // A stored test was validated when it was read.
        if !candidate.origin.is_stored() {
            let config = problem.jury.config(&candidate.test);
            let input = &candidate.test.input;
            if let Some(why) = problem.inputs.refusal_on(worker, input, config)? {
                let mut trial = Trial::unrun(candidate, Ruling::unchecked(why.clone()));
                trial.refusal = Some(why);
                return Ok(trial);
            }
        }
        let tools = problem.jury.tools();
        let jury_was_warm = tools
            .iter()
            .any(|tool| tool.is_kept_warm(worker.launch_mode));
        let weight = candidate.weight;
        let answer = |worker: &mut Worker, test: &mut Test| self.fetch_answer(worker, test, weight);
        let test = &mut candidate.test;
        let mut attempt = problem.attempt_with(worker, self.solution, test, None, &answer)?;
        if attempt.trace.may_be_harmless {
            attempt.ruling = self.weigh_finding(worker, &candidate, attempt.ruling)?;
        }
        if attempt.ruling.is_failure() {
            attempt.ruling = attempt.ruling.remarking(self.doubt_about(&candidate)?);
        }
        Ok(Trial {
            candidate,
            attempt,
            jury_was_warm,
            refusal: None,
        })
    }

    /// Something that right programs do too is a failure only if the main build's output is wrong.
    fn weigh_finding(
        self,
        worker: &mut Worker,
        candidate: &Candidate,
        finding: Ruling,
    ) -> Result<Ruling> {
        let Some(solution) = self.main_build else {
            return Ok(finding);
        };
        let main = Fuzzer {
            solution,
            main_build: None,
            purpose: RunPurpose::AnyFailure,
            ..self
        };
        let trial = main.try_input(worker, candidate.clone())?;
        Ok(if trial.attempt.ruling.is_accepted() {
            Ruling::accepted("").remarking(Some(Remark::HarmlessFinding(finding.message)))
        } else if trial.attempt.ruling.is_rejected() {
            finding
        } else {
            finding.remarking(Some(Uncertainty::MayBeHarmless))
        })
    }

    /// What in the statement may forbid the inputs that are made from its description.
    pub fn doubts(self) -> Vec<Doubt> {
        let inputs = &self.problem.inputs;
        let Some(description) = &inputs.description else {
            return Vec::new();
        };
        let is_open = |doubt: &&Doubt| **doubt != Doubt::NoSample && inputs.validators.is_empty();
        description.doubts.iter().filter(is_open).cloned().collect()
    }

    /// The description of the inputs that none of those doubts can affect.
    pub fn undoubted(&self) -> Option<&Spec> {
        self.problem.inputs.description.as_ref()?.undoubted.as_ref()
    }

    pub fn doubt_about(self, candidate: &Candidate) -> Result<Option<Uncertainty>> {
        let doubts = self.doubts();
        let origin = candidate.origin;
        if doubts.is_empty() || origin.is_stored() || origin == Origin::Generator {
            return Ok(None);
        }
        let input = candidate.test.input.bytes()?;
        let accepts = |spec: &Spec| {
            spec.read(&input, Strictness::Lenient, Keep::Nothing)
                .is_ok()
        };
        if self.undoubted().is_some_and(accepts) {
            return Ok(None);
        }
        Ok(Some(Uncertainty::DoubtfulInput(doubts)))
    }

    pub fn fetch_answer(
        self,
        worker: &mut Worker,
        test: &mut Test,
        weight: Option<u64>,
    ) -> Result<AnswerStatus> {
        let jury = &self.problem.jury;
        let has_no_reference = !jury.needs_no_answer_file() && test.answer.is_none();
        if self.purpose == RunPurpose::RunOnly || has_no_reference {
            return Ok(AnswerStatus::Unavailable(Remark::NoAnswer));
        }
        self.brute_limit.fetch_answer(jury, worker, test, weight)
    }

    /// How often a warm run of any of its programs has differed from a run in a new process.
    pub fn mismatches(self) -> u32 {
        let tools = self.problem.tools().into_iter().filter_map(Tool::if_built);
        let programs = tools.chain(self.solution.built());
        programs.map(Built::mismatches).sum()
    }
}
