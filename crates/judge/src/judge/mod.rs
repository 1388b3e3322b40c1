//! From a solution and a problem's tests to verdicts.

mod answers;
mod attempt;
mod by_hand;
mod cases;
mod causes;
mod defaults;
pub mod evidence;
mod odd_bytes;
mod sanitizer;
mod solution;
mod suite;
mod test_loop;
mod traceback;

pub use by_hand::{Debugger, RunByHand};
pub use causes::{FailedRun, SecondBuild};
pub(crate) use evidence::CROP;
pub use evidence::{Evidence, Exhibit, Subject};
pub use odd_bytes::odd_bytes;
pub use solution::Solution;
pub use solution::{Build, CompileError, Submission};
pub use suite::{JudgeRequest, Suite, TestResult, run};
pub use test_loop::{Next, StopPolicy, TestLoop};
