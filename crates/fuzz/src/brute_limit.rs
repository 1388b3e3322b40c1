//! Finds out how large an input the brute force can answer in time.
//!
//! A description has the problem's full limits, which a brute force is not meant to handle. It may
//! be slow in the number of values or in their size, so each has a limit of its own. Past the
//! limits an output is unchecked, and never accepted.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::{AnswerStatus, Hint, Jury, Remark, Test, Worker};

use crate::coverage::BruteForceReach;

/// How long it gets at the least on an input that may be too large for it.
pub const MIN_TIME_ALLOWED: Duration = Duration::from_secs(1);
/// On an input no larger than this, a time-out is the brute force's fault.
const TINY: InputSize = InputSize {
    values: 10,
    digits: 3,
};
const MAX_DIGITS: usize = 19;

#[derive(Clone, Copy)]
struct InputSize {
    values: u64,
    /// Of the longest number.
    digits: u64,
}

/// Closes in on a limit from both sides.
#[derive(Clone, Copy)]
struct SizeBounds {
    answered: u64,
    too_slow: Option<u64>,
}

impl SizeBounds {
    fn above(answered: u64) -> SizeBounds {
        SizeBounds {
            answered,
            too_slow: None,
        }
    }

    /// The largest amount that is worth a try.
    fn allowed(self) -> u64 {
        match self.too_slow {
            None => u64::MAX,
            Some(too_slow) if too_slow <= self.answered * 5 / 4 + 1 => self.answered,
            // From below, since a success costs less than a time-out.
            Some(too_slow) => (self.answered * too_slow)
                .isqrt()
                .clamp(self.answered + 1, 4 * self.answered),
        }
    }

    fn note_time_out(&mut self, amount: u64, tiny: u64) {
        self.too_slow = Some(self.too_slow.unwrap_or(amount).min(amount));
        if self.answered >= amount {
            self.answered = (amount / 2).max(tiny);
        }
    }

    /// The most that was answered, once something has been too slow.
    fn limit(self) -> Option<u64> {
        self.too_slow.map(|_| self.answered)
    }
}

#[derive(Clone, Copy)]
struct Known {
    values: SizeBounds,
    digits: SizeBounds,
    quickest_answer: Option<Duration>,
}

impl Known {
    fn note_answer(&mut self, size: InputSize, took: Duration, allowed: Option<Duration>) {
        self.quickest_answer = Some(self.quickest_answer.unwrap_or(took).min(took));
        let (bounds, amount) = if size.values > self.values.answered {
            (&mut self.values, size.values)
        } else if size.digits > self.digits.answered {
            (&mut self.digits, size.digits)
        } else {
            return;
        };
        bounds.answered = amount;
        // That was close, so anything larger would only time out.
        if allowed.is_some_and(|allowed| took > allowed / 2) {
            bounds.too_slow = Some(amount + 1);
        }
    }

    fn note_time_out(&mut self, size: InputSize) {
        let only_digits_are_new =
            size.digits > self.digits.answered && size.values <= self.values.answered;
        if size.values <= TINY.values || only_digits_are_new {
            self.digits.note_time_out(size.digits, TINY.digits);
        } else {
            self.values.note_time_out(size.values, TINY.values);
        }
    }
}

pub struct BruteLimit {
    known: Mutex<Known>,
    time_allowed: Duration,
}

fn digits_of_longest_number(text: &[u8]) -> u64 {
    let lengths = text.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len);
    lengths.max().unwrap_or(0).min(MAX_DIGITS) as u64
}

impl BruteLimit {
    /// `time_allowed` is for an input that may be too large.
    pub fn new(time_allowed: Duration) -> BruteLimit {
        let known = Known {
            values: SizeBounds::above(TINY.values),
            digits: SizeBounds::above(TINY.digits),
            quickest_answer: None,
        };
        BruteLimit {
            known: Mutex::new(known),
            time_allowed,
        }
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The most values that an input may have to be answered, once that is limited.
    pub fn max_values(&self) -> Option<u64> {
        let values = self.known().values;
        values.too_slow.map(|_| values.allowed())
    }

    /// The limits, if any has been found.
    pub fn reach(&self) -> Option<BruteForceReach> {
        let known = *self.known();
        let values = known.values.limit();
        let digits = known.digits.limit();
        values
            .or(digits)
            .map(|_| BruteForceReach { values, digits })
    }

    /// The limits apply only to an input whose `weight` is known.
    pub fn fetch_answer(
        &self,
        jury: &Jury,
        worker: &mut Worker,
        test: &mut Test,
        weight: Option<u64>,
    ) -> Result<AnswerStatus> {
        let needs_answer = test.answer.is_none() || test.answer_is_provisional;
        let brute = jury.brute.as_ref().filter(|_| needs_answer);
        let (Some(brute), Some(values)) = (brute, weight) else {
            let time = if test.is_optional {
                MIN_TIME_ALLOWED
            } else {
                Duration::MAX
            };
            return jury.fetch_answer(worker, test, time);
        };
        let digits = digits_of_longest_number(&test.input.bytes()?);
        let size = InputSize { values, digits };
        let known = *self.known();
        // What it has answered in a warm run, it must answer again.
        let must_answer = test.answer.is_some() || values <= TINY.values && digits <= TINY.digits;
        if !must_answer && (values > known.values.allowed() || digits > known.digits.allowed()) {
            return Ok(AnswerStatus::Unavailable(Remark::NoAnswer));
        }
        let allowed = match known.quickest_answer {
            Some(quickest) if !must_answer => Some(self.time_allowed + 2 * quickest),
            _ => None,
        };
        match jury.run_brute(brute, worker, test, allowed.unwrap_or(Duration::MAX))? {
            Ok(took) => {
                self.known().note_answer(size, took, allowed);
                Ok(AnswerStatus::Settled)
            }
            Err(error) if error.tool_timed_out() && allowed.is_some() => {
                self.known().note_time_out(size);
                Ok(AnswerStatus::Unavailable(Remark::NoAnswer))
            }
            Err(error) => Ok(AnswerStatus::Failed(
                error.remarking(Some(Hint::LowerMaxSize)),
            )),
        }
    }
}
