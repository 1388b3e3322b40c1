//! Hill climbing towards an overflow: at one small size, keeps the shape for which the solution
//! prints the largest number. Each new best is then tried at full size.

use std::io::Read;
use std::sync::Arc;

use gridjudge_judge::Captured;
use gridjudge_spec::description::InputPlan;

/// The counts of the inputs that are compared. It is enough to tell quadratic from linear growth.
pub const SIZE: u64 = 300;
/// A score must beat the best by this factor, or chance would keep changing the shape.
const MARGIN: f64 = 1.02;
const BYTES_SCORED: u64 = 1 << 14;

/// The largest magnitude of a number at the start of the output.
pub fn score(output: &Captured) -> f64 {
    let mut start = String::new();
    let _ = output
        .reader()
        .take(BYTES_SCORED)
        .read_to_string(&mut start);
    let numbers = start.split_ascii_whitespace().flat_map(str::parse::<f64>);
    let finite = numbers.filter(|number| number.is_finite());
    finite.map(f64::abs).fold(0.0, f64::max)
}

#[derive(Default)]
pub struct Climb {
    best: Option<Arc<InputPlan>>,
    best_score: f64,
    /// Whether the best has yet to be tried at full size.
    is_new: bool,
}

impl Climb {
    pub fn learn(&mut self, plan: Arc<InputPlan>, score: f64) {
        if score > self.best_score * MARGIN {
            // The first shape is only a start, and has beaten nothing.
            self.is_new = self.best.is_some();
            self.best = Some(plan);
            self.best_score = score;
        }
    }

    pub fn best(&self) -> Option<Arc<InputPlan>> {
        self.best.clone()
    }

    pub fn take_new_best(&mut self) -> Option<Arc<InputPlan>> {
        std::mem::take(&mut self.is_new).then(|| self.best())?
    }
}
