//! What a ruling says besides its verdict and its message.

use crate::cause::Cause;
use crate::certainty::Uncertainty;
use crate::hint::Hint;

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Cause(Cause),
    Hint(Hint),
    /// It gives the verdict a question mark.
    Uncertain(Uncertainty),
    /// What a sanitized build stopped at, on an input that the normal build gets right.
    HarmlessFinding(String),
    /// The pass of a multi-pass problem in which the solution failed, from 1.
    Pass(u64),
    /// The test has no answer, and there is no brute force to make one.
    NoAnswer,
    /// The output is valid, but nothing proves that there is no solution, or no better one.
    ClaimNotProved,
    /// The description of the output with this name ran out of steps at this line.
    OutOfSteps(String, u64),
    /// No checker read the interactor's report, and it is not the answer.
    ReportDiffers,
    /// No checker read the interactor's report, and there is no answer to compare it with.
    ReportNotJudged,
    /// Why a stored test, by its name, was not checked.
    TestNotChecked(String, Box<Remark>),
    /// What a checker or another program said, or the text of an error. It is printable.
    Text(String),
}

impl From<Cause> for Remark {
    fn from(cause: Cause) -> Remark {
        Remark::Cause(cause)
    }
}

impl From<Uncertainty> for Remark {
    fn from(uncertainty: Uncertainty) -> Remark {
        Remark::Uncertain(uncertainty)
    }
}

impl From<Hint> for Remark {
    fn from(hint: Hint) -> Remark {
        Remark::Hint(hint)
    }
}

impl From<String> for Remark {
    fn from(text: String) -> Remark {
        Remark::Text(text)
    }
}
