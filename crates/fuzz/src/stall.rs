//! Tells when slow programs have spent long enough on a failure that is short already.

use std::time::Duration;

/// An input of no more bytes than this can be read at a glance.
const SHORT_INPUT: u64 = 100;
/// However slow the programs are, so many simpler inputs are tried.
const MIN_RUNS: u32 = 150;
/// How many times longer a busy machine is taken to make the runs, at most.
const MAX_SLOWDOWN: u32 = 3;

/// The runs since the shrinker last moved to a simpler input.
#[derive(Default)]
pub struct Stall {
    /// `None` if they may go on for any time.
    patience: Option<Duration>,
    runs: u32,
    /// Each run counts for as long as this one, so that a busy machine tries no fewer.
    quickest: Option<Duration>,
    /// A brute force may be quick on the first inputs, and slow as their values grow.
    total: Duration,
}

impl Stall {
    pub fn new(input_bytes: u64, patience: Option<Duration>) -> Stall {
        Stall {
            patience: patience.filter(|_| input_bytes <= SHORT_INPUT),
            ..Stall::default()
        }
    }

    pub fn note_run(&mut self, time: Duration) {
        self.runs += 1;
        self.total += time;
        self.quickest = Some(self.quickest.unwrap_or(time).min(time));
    }

    pub fn is_too_long(&self) -> bool {
        let at_quickest = self.quickest.unwrap_or_default() * self.runs;
        let spent = at_quickest.max(self.total / MAX_SLOWDOWN);
        self.runs >= MIN_RUNS && self.patience.is_some_and(|patience| spent > patience)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_slow_programs_on_a_short_input_are_given_up() {
        let runs_allowed = |input_bytes, milliseconds: [u64; 2]| {
            let mut stall = Stall::new(input_bytes, Some(Duration::from_secs(3)));
            (1..10_000).find(|run| {
                stall.note_run(Duration::from_millis(milliseconds[run % 2]));
                stall.is_too_long()
            })
        };
        assert_eq!(runs_allowed(20, [10, 10]), Some(301));
        assert_eq!(runs_allowed(20, [10, 40]), Some(301));
        assert_eq!(runs_allowed(20, [1, 99]), Some(181));
        assert_eq!(runs_allowed(20, [500, 500]), Some(150));
        assert_eq!(runs_allowed(5000, [500, 500]), None);
    }
}
