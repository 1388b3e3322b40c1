//! Verdicts that may be wrong, which are shown with a question mark.
//!
//! A [`Ruling`](crate::Ruling) is uncertain if nothing checked the output, or if it has an
//! [`Uncertainty`] among its remarks.

use crate::ruling::Verdict;
use crate::statement::Doubt;

/// Why a verdict may be wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Uncertainty {
    /// No output on a generated input was checked.
    NothingChecked,
    /// The answers came from the solution itself.
    ComparedWithItself,
    /// A warm run failed on this input, which then passed in new processes.
    UnreproducedFailure(Verdict, Vec<u8>),
    /// The input comes from a statement that was not read whole, so it may be invalid.
    DoubtfulInput(Vec<Doubt>),
    /// A sanitized build stopped at something that right programs do too, and nothing could check
    /// the normal build's output.
    MayBeHarmless,
    /// The statement, by its printable name, allows answers other than the one that was compared.
    SeveralAnswers(String),
}

/// A verdict, and whether it can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QualifiedVerdict {
    pub verdict: Verdict,
    pub is_certain: bool,
}

impl QualifiedVerdict {
    /// As [`Verdict::overall`], but a certain failure comes before an uncertain one, and a pass is
    /// certain only if all are.
    pub fn overall(verdicts: impl IntoIterator<Item = QualifiedVerdict>) -> QualifiedVerdict {
        let precedence = |it: &QualifiedVerdict| match (it.verdict, it.is_certain) {
            (Verdict::Fault, _) => 0,
            (Verdict::Accepted, false) => 3,
            (Verdict::Accepted, true) => 4,
            (_, true) => 1,
            (_, false) => 2,
        };
        let chief = verdicts.into_iter().min_by_key(precedence);
        chief.unwrap_or(Verdict::Accepted.into())
    }

    /// `WA`, or `WA?`.
    pub fn code(self) -> &'static str {
        let code = match self.verdict {
            Verdict::Accepted => "AC?",
            Verdict::WrongAnswer => "WA?",
            Verdict::Malformed => "PE?",
            Verdict::TimeLimit => "TLE?",
            Verdict::MemoryLimit => "MLE?",
            Verdict::OutputLimit => "OLE?",
            Verdict::RuntimeError => "RE?",
            Verdict::CompileError => "CE?",
            Verdict::Fault => "FAIL?",
        };
        if self.is_certain {
            code.trim_end_matches('?')
        } else {
            code
        }
    }
}

impl From<Verdict> for QualifiedVerdict {
    fn from(verdict: Verdict) -> QualifiedVerdict {
        QualifiedVerdict {
            verdict,
            is_certain: true,
        }
    }
}
