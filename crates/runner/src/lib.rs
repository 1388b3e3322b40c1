//! Compiles a program and runs it under time, memory and output limits.
//!
//! A command and limits go in and an [`Outcome`] comes out. The crate knows no problem and no
//! verdict. Whatever the program does is an outcome; an [`Error`] is never the program's fault.
//! Programs run with the rights of the caller, unless they are given a [`Confinement`].
//!
//! ```no_run
//! use gridjudge_runner::{BuildOptions, Ending, Input, InteractorRules, Job, Limits, Runner, build};
//! use std::time::Duration;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! gridjudge_runner::init();
//! let program = build("sum.cpp".as_ref(), &BuildOptions::default())?;
//! let limits = Limits {
//!     time: Duration::from_secs(1),
//!     memory_bytes: 256 << 20,
//!     output_bytes: 64 << 20,
//! };
//! let outcome = Runner::new()?.run(&Job::new(&program, Input::Bytes(b"1 2\n"), limits))?;
//! assert_eq!(outcome.ending, Ending::Exited(0));
//! assert_eq!(outcome.stdout.to_vec()?, b"3\n");
//! # Ok(())
//! # }
//! ```
//!
//! # Warm runs
//!
//! [`Runner::run_warm`] takes the same job and gives the same outcome, but keeps the program alive
//! for the next. [`Outcome::warmth`] tells how a run was really made. A program starts at the
//! highest [`Warmth`] that its language allows, and falls back, in all runners at once, when it
//! does what cannot be undone or the caller calls [`Program::fall_back`].

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod attached;
mod backend;
mod blame;
mod build;
mod choice;
mod confinement;
mod environment;
mod error;
mod exception;
mod excerpt;
pub mod interrupt;
mod job;
mod language;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod origin;
mod outcome;
mod output;
mod polled;
mod portable;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod posix;
mod program;
pub mod reads;
mod relay;
mod report;
mod runner;
mod scratch;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod system_limits;
mod transcript;
mod warmth;
mod watch;
#[cfg(windows)]
mod windows;
pub mod words;

pub use build::{Build, BuildOptions, Cargo, JudgeMacro, SearchPaths, build};
pub use build::{inspect, passes_syntax_check};
pub use confinement::Confinement;
pub use error::{BuildError, Error};
pub use job::{Input, InteractorRules, Job, Limits};
pub use language::Language;
pub use outcome::{Ending, Interaction, Outcome, Side};
pub use output::Output;
pub use program::Program;
pub use runner::Runner;
pub use warmth::{Fallback, Warmth};

/// Must be the first call in `main`.
///
/// On Linux a [`Runner`] starts programs from a small copy of the current executable. In that
/// *helper* this function serves the runner and never returns. Nor does it in the copy that
/// [`build`] starts to precompile a header. A test binary, which has no `main` of its own, can
/// call it from a `#[ctor::ctor]` function.
///
/// From here on, a write beyond `ulimit -f` is an error rather than the end of the process.
pub fn init() {
    #[cfg(target_os = "linux")]
    linux::init();
    // A handler, because ignoring the signal would be inherited by every child.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    build::init();
}
