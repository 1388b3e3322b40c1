//! All that can be done with a description.

use std::sync::{Arc, OnceLock};

use super::error::DescriptionError;
use super::generate::{InputPlan, Size, full_sizes, generate};
use super::list::{self, Enumeration};
use super::model::{Grammar, Item, ValueFormat};
use super::read::{ValidationError, read};
use super::shrink::{InputShrinker, ShrinkEffort};
use super::walk::{Keep, SpecInput};
use super::{analysis, parse};
use crate::Strictness;

/// Of each hundred rounds, this one takes the counts as high as they go.
const FULL_ROUND: u64 = 99;
/// The steps that counting, or finding the next input of a list, may take: about a second.
pub const LISTING_WORK: u64 = 60_000_000;
/// With more inputs than this there are too many to try them all.
const MAX_LISTED: u64 = 1_000_000_000;

/// A parsed description.
///
/// ```
/// use gridjudge_spec::Strictness::Strict;
/// use gridjudge_spec::description::{Keep, Spec};
///
/// let spec = Spec::parse("n in 1..5\na[n] in 1..n distinct\n")?;
/// assert!(spec.read(b"2\n2 1\n", Strict, Keep::Nothing).is_ok());
/// assert!(spec.read(b"2\n2 2\n", Strict, Keep::Nothing).is_err());
/// # Ok::<(), gridjudge_spec::DescriptionError>(())
/// ```
#[derive(Clone)]
pub struct Spec {
    grammar: Arc<Grammar>,
    pub(super) names: parse::InputNames,
    max_size: Option<u64>,
    total: OnceLock<Option<u64>>,
}

impl Spec {
    pub fn parse(text: &str) -> Result<Spec, DescriptionError> {
        let names = parse::parse_input(text, analysis::complete)?;
        Ok(Spec {
            grammar: names.grammar.clone(),
            names,
            max_size: None,
            total: OnceLock::new(),
        })
    }

    /// Keeps the counts that are generated and listed at `max_size` or below, where they can be.
    pub fn limited_to(self, max_size: Option<u64>) -> Spec {
        Spec {
            max_size,
            total: OnceLock::new(),
            ..self
        }
    }

    /// Fails if no input is found that satisfies it.
    pub fn ensure_possible(&self) -> Result<(), DescriptionError> {
        self.generate(&self.plan(0, 0, Size::UpTo(1)), Keep::Text)
            .map(drop)
    }

    pub fn has_hidden(&self) -> bool {
        self.grammar.has_hidden()
    }

    pub fn has_graph_or_string(&self) -> bool {
        let is_letter = |item: &Item| matches!(item.format, ValueFormat::Letter(_));
        !self.grammar.graphs.is_empty() || self.grammar.items.iter().any(is_letter)
    }

    pub fn read(
        &self,
        text: &[u8],
        strictness: Strictness,
        keep: Keep,
    ) -> Result<SpecInput, ValidationError> {
        read(&self.grammar, text, strictness, keep)
    }

    pub fn plan(&self, seed: u64, round: u64, size: Size) -> InputPlan {
        InputPlan::draw(&self.grammar, seed, round, size)
    }

    /// How many ways there are for an input to be as large as it can.
    pub fn full_size_variants(&self) -> usize {
        full_sizes(&self.grammar).len()
    }

    /// Counts grow to 10 over the first rounds. After that most stay small, and some do not.
    pub fn default_plan(&self, seed: u64, round: u64) -> InputPlan {
        let mut rng = fastrand::Rng::with_seed(seed ^ round << 32);
        let size = match (round, round % 20) {
            _ if round % 100 == FULL_ROUND => Size::Full {
                variant: (round / 100) as usize,
                ceiling: u64::MAX,
            },
            (..80, _) => Size::UpTo(1 + round / 8),
            (_, 0) => Size::UpTo(3000f64.powf(rng.f64()) as u64),
            (_, 1..=3) => Size::UpTo(rng.u64(10..=100)),
            _ => Size::UpTo(rng.u64(1..=10)),
        };
        self.plan(seed, round, size)
    }

    /// The fewest cases that fill the caps, as large as they can be, with random values.
    pub fn largest_plan(&self, seed: u64) -> InputPlan {
        let size = Size::Full {
            variant: 0,
            ceiling: u64::MAX,
        };
        let plan = self.plan(seed, 0, size);
        self.with_preset(&plan, 0)
            .unwrap_or(plan)
            .with_high_parameters(&self.grammar)
    }

    /// `plan` with the `nth` of the preset shapes, which break the most solutions.
    pub fn with_preset(&self, plan: &InputPlan, nth: usize) -> Option<InputPlan> {
        plan.clone().with_preset(nth, &self.grammar)
    }

    pub fn mutated_plan(&self, plan: &InputPlan, seed: u64, round: u64) -> InputPlan {
        plan.varied(&self.grammar, seed, round)
    }

    /// Hidden values cannot always be recovered from the text, so they are always kept.
    pub fn generate(&self, plan: &InputPlan, keep: Keep) -> Result<SpecInput, DescriptionError> {
        let keep = if self.grammar.has_hidden() {
            Keep::Values
        } else {
            keep
        };
        generate(&self.grammar, plan, self.max_size, keep)
    }

    /// What is special about the inputs of `plan`. Empty if nothing is.
    pub fn describe_plan(&self, plan: &InputPlan) -> String {
        plan.in_words(&self.grammar)
    }

    /// How many inputs there are, unless that is over `most` or takes more than `work` steps to tell.
    pub fn count(&self, most: u64, work: u64) -> Option<u64> {
        list::count(&self.grammar, self.max_size, most, work)
    }

    /// How many inputs there are, unless they are too many to try.
    pub fn total(&self) -> Option<u64> {
        *self
            .total
            .get_or_init(|| self.count(MAX_LISTED, LISTING_WORK))
    }

    /// Every input, smallest first, unless the next takes more than `max_steps` steps to find.
    pub fn list(&self, keep: Keep, max_steps: u64) -> impl Iterator<Item = SpecInput> + Send {
        Enumeration::new(&self.grammar, self.max_size, keep, max_steps)
    }

    /// `input` must have its values.
    pub fn shrinker<'a>(&'a self, input: &'a SpecInput, effort: ShrinkEffort) -> InputShrinker<'a> {
        InputShrinker::new(&self.grammar, input, effort)
    }
}
