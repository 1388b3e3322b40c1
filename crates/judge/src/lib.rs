//! The problem model, its tests and its jury, and the judging of one solution.
//!
//! [`judge`], [`check`], [`export`] and [`bench`] each take a [`Problem`] and return an outcome as
//! data. A [`Monitor`] carries progress out and the request to stop in. Nothing here prints.

#![forbid(unsafe_code)]

pub mod bench;
pub mod board;
pub mod build_spec;
pub mod built;
pub mod captured;
pub mod cause;
pub mod certainty;
pub mod check;
pub mod confinement;
pub mod described;
pub mod excerpt;
pub mod expectation;
pub mod export;
pub mod files;
pub mod hint;
pub mod inputs;
pub mod judge;
pub mod jury;
pub mod limits;
mod modules;
pub mod monitor;
pub mod note;
pub mod options;
pub mod own_program;
pub mod own_test;
pub mod pool;
pub mod problem;
pub mod remark;
pub mod ruling;
pub mod scoring;
pub mod statement;
pub mod store;
pub mod test;
pub mod test_set;
pub mod tool;
pub mod toolchains;
pub mod units;
pub mod validator;
pub mod watch;

pub use certainty::{QualifiedVerdict, Uncertainty};
pub use hint::Hint;
pub use monitor::Monitor;
pub use note::Note;
pub use problem::Problem;
pub use remark::Remark;
pub use ruling::{Ruling, Verdict};
pub use scoring::{Grade, Grades};
