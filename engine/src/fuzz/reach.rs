//! How large an input the brute force can answer.
//!
//! A description has the problem's full limits, which a brute force is not meant to reach. Where
//! its reach ends depends on the machine, so past it an output is unchecked, and never accepted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use crate::jury::{Answering, Jury};
use crate::pool::Worker;
use crate::test::Test;

/// A brute force that takes longer than this gets no larger inputs.
const SLOW: Duration = Duration::from_millis(250);
/// How long it gets on an input that may be too large for it.
pub const TRIAL: Duration = Duration::from_secs(1);
/// No input this light excuses a time-out.
const LIGHT: u64 = 10;

pub struct Reach {
    heaviest_answered: AtomicU64,
    heaviest_allowed: AtomicU64,
}

impl Reach {
    pub fn new() -> Reach {
        Reach {
            heaviest_answered: 0.into(),
            heaviest_allowed: u64::MAX.into(),
        }
    }

    /// `weight` is known for inputs that we made ourselves.
    pub fn fetch_answer(
        &self,
        jury: &Jury,
        worker: &mut Worker,
        test: &mut Test,
        weight: Option<u64>,
    ) -> Result<Answering> {
        let (Some(brute), Some(weight), None) = (&jury.brute, weight, &test.answer) else {
            let time = if test.is_optional {
                TRIAL
            } else {
                Duration::MAX
            };
            return jury.fetch_answer(worker, test, time);
        };
        if weight <= self.heaviest_allowed.load(Relaxed) {
            let answered = self.heaviest_answered.load(Relaxed);
            let on_trial = answered > 0 && weight > answered.max(LIGHT);
            match jury.run_brute(
                brute,
                worker,
                test,
                if on_trial { TRIAL } else { Duration::MAX },
            )? {
                Ok(took) => {
                    self.heaviest_answered.fetch_max(weight, Relaxed);
                    if took > SLOW && on_trial {
                        self.heaviest_allowed.fetch_min(weight, Relaxed);
                    }
                    return Ok(Answering::Settled);
                }
                Err(mishap) if mishap.timed_out && on_trial => {
                    self.heaviest_allowed
                        .fetch_min(answered.max(LIGHT), Relaxed);
                }
                Err(mishap) => {
                    let hint = "if the input is too large for it, set --max-size";
                    return Ok(Answering::Failed(mishap.adding(hint)));
                }
            }
        }
        Ok(Answering::Excused(format!(
            "the brute force is too slow, or hangs, past {} values of input, so those outputs were not checked",
            self.heaviest_allowed.load(Relaxed)
        )))
    }
}
