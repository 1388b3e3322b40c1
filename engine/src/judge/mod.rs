//! From a solution and a problem's tests to verdicts.

mod attempt;
pub(crate) mod evidence;
mod odd_bytes;
mod sanitizer;
mod solution;
mod suite;

pub use crate::jury::Usage;
pub(crate) use attempt::Attempt;
pub use evidence::{Evidence, Exhibit};
pub(crate) use odd_bytes::remark as odd_bytes;
pub(crate) use solution::Solution;
pub use solution::{CompileError, Submission};
pub use suite::{Suite, TestResult, run};
