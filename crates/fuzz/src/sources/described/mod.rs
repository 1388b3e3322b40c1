//! Inputs that are generated from a description.
//!
//! The search starts with a fixed `opening`. If the description has few inputs, it then lists them
//! all. After that each batch is a mix of size classes: the `schedule` gives each class its share of
//! the time, the `chooser` picks a shape and a size within the class, and the worker makes the input
//! from that `recipe`. Meanwhile `climb` looks for the shape with the largest answers.

mod chooser;
mod climb;
mod opening;
mod recipe;
mod schedule;
mod simplify;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gridjudge_spec::description::{InputPlan, Keep, LISTING_WORK, ShrinkCursor, Spec};

use super::{Deadline, InputBatch, InputSource, Made, Observations, PendingInput, Step};
use crate::budget::{Budget, BudgetTracker, EnumerationBudget};
use crate::candidate::{Candidate, Origin};
use crate::fuzzer::Fuzzer;
use crate::report::ShrinkResult;
use crate::shrink::Shrinker;
use crate::tally::{Listed, Tally};
use chooser::Chooser;
use recipe::InputRecipe;
use schedule::{Schedule, SizeClass};

/// The step limit for checking that a description has few enough inputs to list.
const COUNTING_WORK: u64 = 500_000;
/// The share of the time that listing them may take.
const LISTED_SHARE: f64 = 0.4;
/// With no time budget, batches are planned for so many jobs whatever their real number.
const NOMINAL_JOBS: usize = 2;

/// The cost of one run, and its hill-climbing score.
struct Measurement {
    class: SizeClass,
    cost: Duration,
    /// For a step of the hill climbing: its shape and its score.
    climbed: Option<(Arc<InputPlan>, f64)>,
}

pub struct DescribedSource<'a> {
    fuzzer: Fuzzer<'a>,
    spec: &'a Spec,
    budget: Budget,
    opening: std::vec::IntoIter<opening::OpeningPart>,
    has_listed: bool,
    schedule: Schedule,
    chooser: Chooser<'a>,
    /// How many recipes there have been. With the seed, a recipe's number decides its input.
    rounds: u64,
    measurements: Observations<Measurement>,
    shrink_cursor: ShrinkCursor,
}

impl<'a> DescribedSource<'a> {
    pub fn new(fuzzer: Fuzzer<'a>, spec: &'a Spec, budget: Budget, jobs: usize) -> Self {
        DescribedSource {
            fuzzer,
            spec,
            budget,
            opening: opening::parts(fuzzer, spec, budget).into_iter(),
            has_listed: false,
            schedule: Schedule::new(budget.time.map_or(NOMINAL_JOBS, |_| jobs)),
            chooser: Chooser::new(fuzzer, spec, budget.shard),
            rounds: 0,
            measurements: Observations::new(),
            shrink_cursor: ShrinkCursor::default(),
        }
    }

    fn learn_from_last_batch(&mut self) {
        for measurement in self.measurements.take_in_order() {
            self.schedule.charge(measurement.class, measurement.cost);
            if let Some((plan, score)) = measurement.climbed {
                self.chooser.climb.learn(plan, score);
            }
        }
    }

    /// Every input, smallest first. `None` if there are too many for this search.
    fn listed(&self, meter: &BudgetTracker) -> Option<InputBatch<'a>> {
        let (total, share) = match self.budget.enumeration {
            EnumerationBudget::Exhaustive => (self.spec.total(), 1.0),
            EnumerationBudget::Runs(runs) => {
                let total = self.spec.count(runs, COUNTING_WORK)?;
                let time_spent = meter.share_of_time_spent();
                (Some(total), (time_spent + LISTED_SHARE).min(1.0))
            }
        };
        // If the inputs could be counted, the enumeration is finite and needs no step limit.
        let patience = total.map_or(LISTING_WORK, |_| u64::MAX);
        let inputs = self.spec.list(Keep::Text, patience);
        let drafts = (1..).zip(inputs).map(move |(number, input)| {
            let candidate = Candidate::of_described(input, Origin::Listed);
            let mut draft = PendingInput::new(Origin::Listed, 1, |_| Ok(Made::Input(candidate)));
            draft.listing = Some(Listed {
                up_to_weight: 0,
                is_complete: Some(number) == total,
            });
            draft
        });
        Some(InputBatch::new(drafts, Deadline::Share(share)).sharded())
    }

    fn batch_of(
        &mut self,
        recipes: Vec<(SizeClass, InputRecipe)>,
        deadline: Deadline,
    ) -> InputBatch<'_> {
        let fuzzer = self.fuzzer;
        let spec = self.spec;
        let mut drafts = Vec::new();
        let mut kinds = Vec::new();
        for (class, recipe) in recipes {
            let round = self.budget.shard.position(self.rounds);
            self.rounds += 1;
            kinds.push((class, recipe.is_step_of_climb()));
            drafts.push(PendingInput::new(recipe.origin(), 1, move |_| {
                recipe.make(fuzzer, spec, round).map(Made::Input)
            }));
        }
        let is_timed = self.budget.time.is_some();
        let measurements = &self.measurements;
        InputBatch::new(drafts.into_iter(), deadline).observed_by(
            move |position, trial, elapsed| {
                let (class, is_step_of_climb) = kinds[position];
                // A measured cost would make the result depend on the machine.
                let cost = if is_timed {
                    elapsed
                } else {
                    schedule::estimated_cost(trial.candidate.test.input.length())
                };
                let mut climbed = None;
                if is_step_of_climb && let Some(plan) = &trial.candidate.plan {
                    climbed = Some((plan.clone(), climb::score(&trial.attempt.trace.output)));
                }
                let measurement = Measurement {
                    class,
                    cost,
                    climbed,
                };
                measurements.push(position, measurement);
            },
        )
    }
}

impl InputSource for DescribedSource<'_> {
    fn next_batch(&mut self, meter: &BudgetTracker, tally: &Tally) -> Option<InputBatch<'_>> {
        self.learn_from_last_batch();
        if let Some(mut part) = self.opening.next() {
            if self.schedule.large_values_are_slow() {
                part.prefer_small_values();
            }
            return Some(self.batch_of(part.recipes, part.deadline));
        }
        if !std::mem::replace(&mut self.has_listed, true)
            && let Some(batch) = self.listed(meter)
        {
            return Some(batch);
        }
        if self.budget.is_exhaustive() || tally.listing.is_complete || !meter.has_time(1.0) {
            return None;
        }
        let classes = self.schedule.next_batch(meter.time_left(1.0)).into_iter();
        let recipes = classes.map(|class| (class, self.chooser.choose(class)));
        let recipes = recipes.collect();
        Some(self.batch_of(recipes, Deadline::END))
    }

    fn simplify(&mut self, shrinker: &mut Shrinker) -> Result<Step> {
        // All that is listed before it has passed.
        if shrinker.current().origin == Origin::Listed && self.budget.shard.is_whole() {
            return Ok(Step::Finished(ShrinkResult::Minimal));
        }
        // A stored test may be larger than the requested size.
        let spec = self.spec.clone().limited_to(None);
        simplify::step(&spec, shrinker, &mut self.shrink_cursor)
    }

    fn total_cases(&self) -> Option<u64> {
        self.budget.is_exhaustive().then(|| self.spec.total())?
    }
}
