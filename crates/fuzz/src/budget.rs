//! How much a search may do, and how much of that is left.

use std::time::{Duration, Instant};

/// One of several runs that divide the inputs between them.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    pub part: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { part: 1, count: 1 };

    pub fn is_whole(self) -> bool {
        self.count == 1
    }

    pub(crate) fn owns(self, position: u64) -> bool {
        position % self.count == self.part - 1
    }

    /// The `nth` of the positions that it owns.
    pub(crate) fn position(self, nth: u64) -> u64 {
        nth * self.count + self.part - 1
    }
}

/// How far the inputs are listed in order, smallest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EnumerationBudget {
    /// All of them, and nothing else is tried.
    Exhaustive,
    /// In so many runs at most.
    Runs(u64),
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub enumeration: EnumerationBudget,
    pub shard: Shard,
}

impl Budget {
    pub fn is_exhaustive(self) -> bool {
        self.enumeration == EnumerationBudget::Exhaustive
    }
}

/// A budget as it is being spent. A `share` is a part of the whole budget, from 0 to 1.
#[derive(Clone, Copy)]
pub struct BudgetTracker {
    pub budget: Budget,
    pub cases_spent: u64,
    started: Instant,
}

impl BudgetTracker {
    pub fn start(budget: Budget, cases_spent: u64) -> BudgetTracker {
        BudgetTracker {
            budget,
            cases_spent,
            started: Instant::now(),
        }
    }

    pub fn cases_left(&self, share: f64) -> u64 {
        let Some(cases) = self.budget.cases else {
            return u64::MAX;
        };
        let allowed = (cases as f64 * share).ceil() as u64;
        allowed.saturating_sub(self.cases_spent)
    }

    pub fn time_left(&self, share: f64) -> Option<Duration> {
        let allowed = self.budget.time?.mul_f64(share);
        Some(allowed.saturating_sub(self.started.elapsed()))
    }

    pub fn share_of_time_spent(&self) -> f64 {
        let share = |time| self.started.elapsed().div_duration_f64(time);
        self.budget.time.map_or(0.0, share)
    }

    pub fn has_time(&self, share: f64) -> bool {
        self.time_left(share) != Some(Duration::ZERO)
    }

    /// Of the `time` that has just passed, charges no more than `most`.
    pub fn charge_at_most(&mut self, time: Duration, most: Option<Duration>) {
        if let Some(most) = most {
            self.started += time.saturating_sub(most);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sources::Deadline;

    #[test]
    fn a_batch_that_overruns_leaves_the_later_ones_their_time() {
        let time = Duration::from_secs(10);
        let budget = Budget {
            cases: None,
            time: Some(time),
            enumeration: EnumerationBudget::Runs(0),
            shard: Shard::WHOLE,
        };
        for (deadline, has_time_left) in [
            (Deadline::None, true),
            (Deadline::Share(0.25), true),
            (Deadline::END, false),
        ] {
            let mut meter = BudgetTracker::start(budget, 1);
            let most = deadline.max_charge(&meter);
            meter.started -= 2 * time;
            meter.charge_at_most(2 * time, most);
            assert_eq!(meter.has_time(1.0), has_time_left);
        }
    }
}
