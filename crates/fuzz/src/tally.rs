//! How many cases of each origin a search has run.

use crate::candidate::Origin;

/// How far the smallest inputs have been listed, by all shards together.
#[derive(Clone, Copy, Default)]
pub struct Listed {
    /// For boards: every case of at most so many cells.
    pub up_to_weight: u64,
    /// Whether there are no more.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub saved: u64,
    /// The problem's own tests, which come on top of the budget and count as no cases.
    pub tests: u64,
    pub listed: u64,
    pub edges: u64,
    pub random: u64,
    /// Among the random ones.
    pub climbed: u64,
    pub listing: Listed,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.saved + self.listed + self.edges + self.random
    }

    pub(crate) fn add(&mut self, origin: Origin, cases: u64) {
        self.update(origin, |count| *count += cases);
    }

    pub(crate) fn remove(&mut self, origin: Origin, cases: u64) {
        self.update(origin, |count| *count -= cases);
    }

    fn update(&mut self, origin: Origin, change: impl Fn(&mut u64)) {
        change(match origin {
            Origin::SavedFailure => &mut self.saved,
            Origin::OwnTest => &mut self.tests,
            Origin::Listed => &mut self.listed,
            Origin::EdgeCase => &mut self.edges,
            _ => &mut self.random,
        });
        if matches!(origin, Origin::Climbed | Origin::ClimbedToFullSize) {
            change(&mut self.climbed);
        }
    }
}
