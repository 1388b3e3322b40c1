//! An input that is about to be tried, with what is known about it.

use std::path::PathBuf;
use std::sync::Arc;

use gridjudge_judge::Test;
use gridjudge_spec::description::{InputPlan, SpecInput};
use gridjudge_spec::{Case, Space};

/// Where an input came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    SavedFailure,
    OwnTest,
    Generator,
    MutatedTest,
    /// From the list of all inputs, smallest first.
    Listed,
    EdgeCase,
    Random,
    FullSize,
    /// A step of hill climbing.
    Climbed,
    /// The best shape of the hill climbing, at full size.
    ClimbedToFullSize,
    Shrunk,
}

impl Origin {
    pub fn is_stored(self) -> bool {
        matches!(self, Origin::SavedFailure | Origin::OwnTest)
    }
}

/// The run of a generator that made an input.
#[derive(Clone, Copy)]
pub struct GeneratorRun {
    /// What was added to the seed.
    pub round: u64,
    pub was_warm: bool,
}

#[derive(Clone)]
pub struct Candidate {
    pub test: Test,
    pub origin: Origin,
    /// Its number of cells or values. Known for inputs of a board or a description.
    pub weight: Option<u64>,
    /// The weight of its largest case, or 0 if that is not known.
    pub largest_case: u64,
    /// The file of a stored test.
    pub path: Option<PathBuf>,
    /// The name of a stored test.
    pub name: Option<String>,
    pub generator_run: Option<GeneratorRun>,
    /// For an input of a description: its counts, and its values if they were kept.
    pub described: Option<Arc<SpecInput>>,
    /// The shape and size in which it was generated from a description.
    pub plan: Option<Arc<InputPlan>>,
}

impl Candidate {
    pub fn of_test(test: Test, origin: Origin) -> Candidate {
        Candidate {
            test,
            origin,
            weight: None,
            largest_case: 0,
            path: None,
            name: None,
            generator_run: None,
            described: None,
            plan: None,
        }
    }

    pub fn of_described(mut input: SpecInput, origin: Origin) -> Candidate {
        // The text may be megabytes long, and is needed twice only beside the values.
        let text = if input.tape.is_empty() {
            std::mem::take(&mut input.text)
        } else {
            input.text.clone()
        };
        Candidate {
            weight: Some(input.weight),
            largest_case: input.weight,
            described: Some(Arc::new(input)),
            ..Candidate::of_test(Test::new(text), origin)
        }
    }

    pub fn of_cases(space: &dyn Space, cases: &[Case], origin: Origin) -> Candidate {
        let weights = cases.iter().map(|case| case.weight);
        Candidate {
            weight: Some(weights.clone().sum()),
            largest_case: weights.max().unwrap_or(0),
            ..Candidate::of_test(Test::new(space.pack(cases)), origin)
        }
    }
}
