//! A problem made ready to judge. Bundled or a user's folder, the rest of the harness sees this.

mod discover;
pub mod lookup;
pub mod saved;
pub mod settings;
mod setup;
pub mod tests;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridjudge_checker::{Comparison, Description, Failure, Problem, Scale, Space, Strictness};
use gridjudge_runner::{Limits, Program};

use crate::cli::RunArgs;
use crate::judging::Checker;
use crate::units::MB;
use settings::Settings;
pub use setup::Purpose;

/// What decides whether an output is right.
pub enum Verifier {
    Bundled(&'static dyn Problem),
    Compare(Comparison),
    Checker(Checker),
    /// The interactor has the last word.
    Nothing,
}

pub struct Task {
    /// The bundled id, or the folder as it was typed.
    pub name: String,
    /// `None` for a bundled problem.
    pub folder: Option<PathBuf>,
    pub scale: Scale,
    pub verifier: Verifier,
    pub interactor: Option<Program>,
    pub description: Option<Description>,
    pub generator: Option<Program>,
    pub brute: Option<Program>,
    pub settings: Settings,
    pub run: RunArgs,
    pub purpose: Purpose,
    /// For inputs within the judge's own bounds, before any flag.
    base_limits: Limits,
    pub helper_limits: Limits,
}

impl Task {
    /// The bundled problem whose checker is in use.
    pub fn bundled(&self) -> Option<&'static dyn Problem> {
        match self.verifier {
            Verifier::Bundled(problem) => Some(problem),
            _ => None,
        }
    }

    /// Whether any output can be judged without an answer file.
    pub fn needs_no_answer(&self) -> bool {
        self.brute.is_some() || !matches!(self.verifier, Verifier::Compare(_))
    }

    /// The valid inputs, if they are known.
    pub fn space(&self, max_size: Option<u64>) -> Option<Box<dyn Space>> {
        match &self.description {
            Some(description) => Some(Box::new(description.clone().limited_to(max_size))),
            None => Some(self.bundled()?.space(self.scale, max_size)),
        }
    }

    /// Checks a size that the user gave with `flag`.
    pub fn ensure_size(&self, flag: &str, size: u64) -> Result<()> {
        let Some(info) = self
            .bundled()
            .filter(|_| self.description.is_none())
            .map(|p| p.info())
        else {
            return Ok(());
        };
        let (least, most) = info.sizes(self.scale).into_inner();
        let limit = *info.sizes(Scale::Large).end();
        let hint = if limit > most {
            format!(", or to {limit} with --large")
        } else {
            String::new()
        };
        ensure!(
            (least..=most).contains(&size),
            "{flag} {size}: sizes of {} go from {least} to {most}{hint}",
            info.id
        );
        Ok(())
    }

    /// Validates an input as far as it can be, and tidies it for a solution to read.
    pub fn admit(&self, input: Vec<u8>, strictness: Strictness) -> Result<Vec<u8>, Failure> {
        if let Some(description) = &self.description {
            description.validate(&input, strictness)?;
        }
        match self.bundled() {
            Some(problem) => Ok(problem
                .validate(&mut &input[..], self.scale, strictness)?
                .text
                .into()),
            None => Ok(input),
        }
    }

    /// The limits for an input within the judge's own bounds.
    pub fn limits(&self) -> Limits {
        self.overridden(self.base_limits)
    }

    /// Past the judge's bounds, the limits grow with the output that is due.
    pub fn limits_for(&self, input: &[u8]) -> Limits {
        let mut limits = self.base_limits;
        if let Some(problem) = self.bundled().filter(|_| self.scale == Scale::Large) {
            let valid_at = |scale| problem.validate(&mut &input[..], scale, Strictness::Lenient);
            if let (Err(_), Ok(large)) = (valid_at(Scale::Judge), valid_at(Scale::Large)) {
                let due = large.cells.saturating_mul(problem.info().bytes_per_cell);
                let due = due.saturating_add(input.len() as u64).min(1 << 40);
                limits.time += Duration::from_nanos(30 * due);
                limits.memory_bytes += (4 * due).min(4096 * MB);
                limits.output_bytes += 3 * due / 2;
            }
        }
        self.overridden(limits)
    }

    fn overridden(&self, limits: Limits) -> Limits {
        Limits {
            time: self.run.time_limit.unwrap_or(limits.time),
            memory_bytes: self.run.memory_limit.unwrap_or(limits.memory_bytes),
            output_bytes: self.run.output_limit.unwrap_or(limits.output_bytes),
        }
    }
}
