//! From a solution and a problem's tests to verdicts.

mod attempt;
mod by_hand;
mod causes;
mod defaults;
pub(crate) mod evidence;
mod odd_bytes;
mod sanitizer;
mod solution;
mod standard;
mod suite;
mod traceback;

pub use crate::jury::Usage;
pub(crate) use attempt::Attempt;
pub use by_hand::{Crash, run_by_hand};
pub(crate) use causes::name_causes;
pub use evidence::{Evidence, Exhibit};
pub(crate) use odd_bytes::remark as odd_bytes;
pub(crate) use solution::Solution;
pub use solution::{CompileError, Submission};
pub use suite::{Request, Suite, TestResult, run};
