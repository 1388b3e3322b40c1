//! The first inputs of a search, which are the same whatever the solution does.

use gridjudge_spec::description::{InputPlan, Size, Spec};

use super::recipe::{InputRecipe, full_size, up_to_ceiling};
use super::schedule::SizeClass;
use crate::budget::Budget;
use crate::fuzzer::Fuzzer;
use crate::sources::Deadline;

/// How many small inputs come before the first full-size ones, and after them.
const SMALL_BEFORE: u64 = 40;
const SMALL_AFTER: u64 = 190;
/// The first of those have small values too, since a large value may be what takes the time.
const WITH_SMALL_VALUES: u64 = 16;
/// The classic shapes that run at full size: every value at its highest, then uniformly random.
pub const FULL_SIZE_SHAPES: [usize; 2] = [1, 0];
/// The other extremes of a graph or a string: a path with random values, a star, a broom, a
/// caterpillar, a binary tree, a random tree; falling and rising letters, a Thue-Morse word, a period.
const EXTREME_SHAPES: [usize; 6] = [2, 4, 5, 6, 8, 11];
/// The way to reach the limits that has the most test cases, if there are test cases.
const MOST_CASES: usize = 1;
/// The sizes at which every classic shape runs.
const CLASSIC_SIZES: [u64; 2] = [100, 3000];

/// One batch of those first inputs.
pub struct OpeningPart {
    pub recipes: Vec<(SizeClass, InputRecipe)>,
    pub deadline: Deadline,
}

impl OpeningPart {
    fn new(
        recipes: impl IntoIterator<Item = (SizeClass, InputRecipe)>,
        deadline: Deadline,
    ) -> OpeningPart {
        OpeningPart {
            recipes: recipes.into_iter().collect(),
            deadline,
        }
    }

    /// Gives seven in eight of the small inputs small values.
    pub fn prefer_small_values(&mut self) {
        for (nth, (class, recipe)) in (0..8).cycle().zip(&mut self.recipes) {
            if let InputRecipe::AnyShape(size) = *recipe
                && nth < 7
            {
                *class = SizeClass::SmallValues;
                *recipe = InputRecipe::SmallValues(size, 4 + nth * 8);
            }
        }
    }
}

pub fn parts(fuzzer: Fuzzer, spec: &Spec, budget: Budget) -> Vec<OpeningPart> {
    if budget.is_exhaustive() {
        return Vec::new();
    }
    // Even a budget of a few cases gets to the full-size ones.
    let before = SMALL_BEFORE.min(budget.cases.unwrap_or(u64::MAX) / 2);
    let after = before + SMALL_AFTER;
    let at_full_size = |variant, shape| {
        let recipe = InputRecipe::ClassicShape(full_size(variant), shape);
        (SizeClass::Full, recipe)
    };
    let full = FULL_SIZE_SHAPES.map(|shape| at_full_size(0, shape));
    let mut extremes = Vec::new();
    if spec.full_size_variants() > MOST_CASES {
        extremes.push(at_full_size(MOST_CASES, 0));
    }
    if spec.has_graph_or_string() {
        extremes.extend(EXTREME_SHAPES.map(|shape| at_full_size(0, shape)));
    }
    // The main search has run them, so a pass under the sanitizers does so only if it has time.
    let deadline_of_extremes = match fuzzer.main_build {
        Some(_) => Deadline::Share(0.4),
        None => Deadline::None,
    };
    let classics = CLASSIC_SIZES.into_iter().flat_map(classic_shapes);
    vec![
        // A batch of its own, since it measures the brute force's minimum running time.
        OpeningPart::new([(SizeClass::Small, InputRecipe::Simplest)], Deadline::None),
        OpeningPart::new((1..before).map(small), Deadline::Share(0.25)),
        OpeningPart::new(full, Deadline::None),
        OpeningPart::new(extremes, deadline_of_extremes),
        OpeningPart::new((before..after).map(small), Deadline::Share(0.55)),
        OpeningPart::new(classics, Deadline::Share(0.7)),
    ]
}

/// The counts grow slowly, to about 10.
fn small(nth: u64) -> (SizeClass, InputRecipe) {
    let size = Size::UpTo(1 + nth.isqrt() * 2 / 3);
    if nth <= WITH_SMALL_VALUES {
        let recipe = InputRecipe::SmallValues(size, 2 * nth as u8);
        (SizeClass::SmallValues, recipe)
    } else {
        (SizeClass::Small, InputRecipe::AnyShape(size))
    }
}

fn classic_shapes(ceiling: u64) -> impl Iterator<Item = (SizeClass, InputRecipe)> {
    let size = up_to_ceiling(0, ceiling);
    (0..InputPlan::PRESETS)
        .map(move |nth| (SizeClass::Medium, InputRecipe::ClassicShape(size, nth)))
}
