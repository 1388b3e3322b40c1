//! The problem model, its tests and its jury, and the judging of one solution.
//!
//! [`judge`], [`check`], [`export`] and [`bench`] each take a [`Problem`] and return an outcome as
//! data. A [`Monitor`] carries progress out and the request to stop in. Nothing here prints.

#![forbid(unsafe_code)]

pub mod bench;
mod board;
pub mod build_spec;
pub mod built;
mod captured;
pub mod cause;
mod certainty;
pub mod check;
mod confinement;
mod described;
pub mod excerpt;
pub mod expectation;
pub mod export;
pub mod files;
mod hint;
mod inputs;
pub mod judge;
pub mod jury;
mod limits;
mod modules;
mod monitor;
pub mod note;
mod options;
pub mod own_program;
pub mod own_test;
pub mod pool;
mod problem;
mod remark;
mod ruling;
pub mod scoring;
pub mod statement;
pub mod store;
mod test;
pub mod test_set;
pub mod tool;
pub mod toolchains;
pub mod units;
mod validator;
pub mod watch;

pub use board::Board;
pub use built::Built;
pub use captured::Captured;
pub use certainty::{QualifiedVerdict, Uncertainty};
pub use confinement::ConfinementPolicy;
pub use described::{Description, SpecFile};
pub use hint::Hint;
pub use inputs::{Generator, Inputs};
pub use judge::{Build, CompileError, Evidence, Solution, Submission};
pub use jury::{AnswerStatus, Attempt, Jury, Usage, Verifier};
pub use limits::{Derivation, ProblemLimits};
pub use monitor::{Counter, Monitor, Observer, Stage, Unit};
pub use note::Note;
pub use options::{Compare, Options, Protocol};
pub use pool::{LaunchMode, Pool, Worker};
pub use problem::{Problem, ValidatorTest};
pub use remark::Remark;
pub use ruling::{Ruling, Verdict};
pub use scoring::{Grade, Grades};
pub use test::{FullPoints, Test, TestConfig, Text};
pub use test_set::{TestEntry, TestList};
pub use tool::Tool;
pub use validator::{KATTIS_VALID, Validator};
