//! What kind of input to generate, and how to generate it.

use std::sync::Arc;

use anyhow::{Context, Result};
use gridjudge_runner::Language;
use gridjudge_spec::description::{InputPlan, Keep, Size, Spec};

use crate::candidate::{Candidate, Origin};
use crate::fuzzer::Fuzzer;

/// The step limit for finding the smallest input.
const SIMPLEST_PATIENCE: u64 = 100_000;

/// Counts as high as they go without passing `ceiling`. Where the limits can be reached in several
/// ways, as with many small cases or one large case, `variant` picks one.
pub fn up_to_ceiling(variant: usize, ceiling: u64) -> Size {
    Size::Full { variant, ceiling }
}

pub fn full_size(variant: usize) -> Size {
    up_to_ceiling(variant, u64::MAX)
}

/// A kind of input. With a seed and a round it gives an `InputPlan`: the exact shape and size.
pub enum InputRecipe {
    Simplest,
    AnyShape(Size),
    /// The nth of the shapes that break the most solutions, or any shape if there are not so many.
    ClassicShape(Size, usize),
    /// With no value further from zero than this.
    SmallValues(Size, u8),
    /// A new shape to climb from.
    ClimbStart(Size),
    /// A small change to the best shape.
    ClimbStep(Arc<InputPlan>),
    ClimbedToFullSize(Arc<InputPlan>),
}

impl InputRecipe {
    pub fn origin(&self) -> Origin {
        match self {
            InputRecipe::ClassicShape(Size::Full { ceiling, .. }, _) if *ceiling == u64::MAX => {
                Origin::FullSize
            }
            InputRecipe::ClimbStep(_) => Origin::Climbed,
            InputRecipe::ClimbedToFullSize(_) => Origin::ClimbedToFullSize,
            _ => Origin::Random,
        }
    }

    pub fn is_step_of_climb(&self) -> bool {
        matches!(self, InputRecipe::ClimbStart(_) | InputRecipe::ClimbStep(_))
    }

    pub fn make(&self, fuzzer: Fuzzer, spec: &Spec, round: u64) -> Result<Candidate> {
        if matches!(self, InputRecipe::Simplest)
            && let Some(input) = spec.list(Keep::Values, SIMPLEST_PATIENCE).next()
        {
            return Ok(Candidate::of_described(input, self.origin()));
        }
        let mut plan = self.plan(spec, fuzzer.seed, round);
        plan.constants = fuzzer.constants.clone();
        if fuzzer.solution.submission.language() == Some(Language::Python) {
            plan.target_python_hashing();
        }
        let description = fuzzer.problem.inputs.description.as_ref();
        let description = description.context("there is no description")?;
        let input = spec.generate(&plan, Keep::Text);
        let input = input.map_err(|error| description.file.mistake(&error))?;
        let mut candidate = Candidate::of_described(input, self.origin());
        candidate.plan = Some(Arc::new(plan));
        Ok(candidate)
    }

    fn plan(&self, spec: &Spec, seed: u64, round: u64) -> InputPlan {
        let any_shape = |size| spec.plan(seed, round, size);
        match self {
            InputRecipe::Simplest => any_shape(Size::UpTo(1)),
            InputRecipe::AnyShape(size) | InputRecipe::ClimbStart(size) => any_shape(*size),
            InputRecipe::ClassicShape(size, nth) => {
                let plan = any_shape(*size);
                spec.with_preset(&plan, *nth).unwrap_or(plan)
            }
            InputRecipe::SmallValues(size, most) => any_shape(*size).with_small_values(*most),
            InputRecipe::ClimbStep(best) => spec.mutated_plan(best, seed, round),
            InputRecipe::ClimbedToFullSize(best) => best.with_ceiling(u64::MAX),
        }
    }
}
