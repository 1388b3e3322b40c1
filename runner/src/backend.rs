//! What a runner needs from the system.

use crate::error::Error;
use crate::launch::{Ceilings, Launch};
use crate::report::{Exchange, Report};
use std::fs::File;

/// A way of starting programs and holding them to their limits.
pub(crate) trait Backend: Send {
    fn ceilings(&self) -> Ceilings;
    fn run(&mut self, launch: &Launch, stdin: &File, stdout: &File) -> Result<Report, Error>;
    /// Cross-wires two programs, and copies what each sends to its file.
    fn interact(&mut self, launches: &[Launch; 2], sent: &[File; 2]) -> Result<Exchange, Error>;
}
