//! Names the cause of a failure, where one can be told from its symptom.
//!
//! This comes after the ruling and never changes it. A cause that is named falsely costs more time
//! than none, so most are put to a test: the program is run or compiled again with one thing changed.
//! What cannot be tested is worded as the fact that was seen. A test that cannot be made names nothing.

mod closer_look;
mod comparison;
mod crash;
mod failed_run;
mod flush;
mod redirects;
mod uninitialised;

use gridjudge_runner::{Build, Ending};

use super::defaults;
use super::evidence::{Evidence, Subject};
use crate::cause::Cause;
use crate::excerpt;
use crate::pool::Worker;
use crate::ruling::{Ruling, Verdict};
use crate::units::MB;
pub use crash::SecondBuild;
pub use failed_run::FailedRun;

const SHOWN_WARNINGS: usize = 6;

impl FailedRun<'_> {
    /// The ruling, with its causes as the first remarks. `evidence` gains the failing case, the
    /// debug output, the line of a crash and the compiler's warnings.
    pub fn diagnose(
        &self,
        worker: &mut Worker,
        second_build: SecondBuild,
        evidence: &mut Evidence,
    ) -> Ruling {
        let mut ruling = self.attempt.ruling.clone();
        let submission = &self.solution.submission;
        if !ruling.is_rejected() || submission.is_bundled() {
            return ruling;
        }
        let mut warnings = self.solution.compiler_warnings();
        let mut causes = redirects::causes(self, worker);
        // A program without its input fails in any way at all.
        if causes.is_empty() {
            causes.extend(crash::cause(self, worker, second_build, evidence));
            causes.extend(uninitialised::cause(self, worker, &mut warnings));
            causes.extend(flush::cause(self));
            causes.extend(comparison::cause(self));
            let shorter = closer_look::find_case(self, worker, &mut ruling, evidence);
            let test = shorter.as_ref().unwrap_or(self.test);
            closer_look::add_debug_run(self, worker, test, evidence);
        }
        let debug_bytes = self.attempt.trace.stderr_bytes;
        if ruling.verdict == Verdict::TimeLimit && debug_bytes >= MB {
            causes.insert(0, Cause::FloodsStandardError(debug_bytes));
        }
        if let Some(source) = submission.path() {
            let options = self.problem.toolchains.for_solution(source, Build::Normal);
            let timed_out = self.attempt.trace.ending == Some(Ending::TimeLimit)
                && ruling.verdict == Verdict::TimeLimit;
            if timed_out {
                causes.extend(defaults::lost_optimisation(source, &options));
            }
            causes.extend(defaults::lost_macro(source, &self.source, &options));
        }
        evidence.add(
            Subject::CompilerWarnings,
            excerpt::head(&warnings.join("\n"), SHOWN_WARNINGS),
        );
        let causes = causes.into_iter().map(Into::into);
        ruling.remarks.splice(..0, causes);
        ruling
    }
}
