//! What a runner needs from the system.

use crate::error::Error;
use crate::launch::{Ceilings, Launch};
use crate::observation::Observation;
use crate::report::{Exchange, Report};
use crate::{Job, Outcome, Warmth};
use std::fs::File;
use std::path::{Path, PathBuf};

/// A way of starting programs and holding them to their limits.
pub(crate) trait Backend: Send {
    fn ceilings(&self) -> Ceilings;
    fn run(&mut self, launch: &Launch, stdin: &File, stdout: &File) -> Result<Report, Error>;
    /// Cross-wires two programs, and copies what each sends to its file.
    fn interact(&mut self, launches: &[Launch; 2], sent: &[File; 2]) -> Result<Exchange, Error>;
    /// `None` if the job has to be run fresh. `snapshot` runs in the place of an edited script.
    fn run_warm(&mut self, _job: &Job, _snapshot: Option<&Path>) -> Option<(Outcome, Warmth)> {
        None
    }
    /// Learns from the fresh run that took the place of a warm one.
    fn note_fresh(&mut self, _job: &Job, _outcome: &Outcome) {}
    /// The file for probes to write to, which each run finds empty. `None` if there can be none.
    fn record(&mut self) -> Result<Option<PathBuf>, Error> {
        Ok(None)
    }
    /// What the last run has written there.
    fn take_observation(&mut self) -> Observation {
        Observation::default()
    }
}
