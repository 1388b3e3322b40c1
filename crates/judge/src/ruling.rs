//! What is decided about a run, and why.

use std::fmt;

use anyhow::anyhow;
use gridjudge_checker::{Judgement, Rejection};
use gridjudge_runner::{Ending, Limits};

use crate::certainty::QualifiedVerdict;
use crate::hint::Hint;
use crate::remark::Remark;
use crate::{excerpt, units};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    Malformed,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Not the solution's fault.
    Fault,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        QualifiedVerdict::from(self).code()
    }

    /// A fault of ours if there is one, since the rest is then in doubt; else the first failure.
    pub fn overall(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
        QualifiedVerdict::overall(verdicts.into_iter().map(Into::into)).verdict
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Points(f64),
    /// Of what the test is worth, from 0 to 1.
    Share(f64),
}

/// What a checker gave beside its verdict.
#[derive(Clone, Debug)]
pub struct Feedback {
    pub score: Option<Score>,
    /// Its message as it was written, which is not printable.
    pub said: String,
}

/// The program of the jury that is at fault.
#[derive(Clone, Debug)]
pub struct FailedTool {
    pub role: &'static str,
    pub stderr: String,
    pub timed_out: bool,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    /// What exit statuses and JSON give. An unchecked run has not failed, so there it is AC.
    pub verdict: Verdict,
    /// It is printable.
    pub message: String,
    pub remarks: Vec<Remark>,
    pub rejection: Option<Box<Rejection>>,
    pub feedback: Option<Box<Feedback>>,
    pub failed_tool: Option<Box<FailedTool>>,
    is_unchecked: bool,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Ruling {
        Ruling {
            verdict,
            message: message.into(),
            remarks: Vec::new(),
            rejection: None,
            feedback: None,
            failed_tool: None,
            is_unchecked: false,
        }
    }

    pub fn accepted(message: impl Into<String>) -> Ruling {
        Ruling::new(Verdict::Accepted, message)
    }

    /// Our side failed.
    pub fn fault(message: impl Into<String>) -> Ruling {
        Ruling::new(Verdict::Fault, message)
    }

    /// Nothing went wrong, but nothing could say whether the output is right.
    pub fn unchecked(reason: impl Into<Remark>) -> Ruling {
        Ruling {
            remarks: vec![reason.into()],
            is_unchecked: true,
            ..Ruling::accepted("not checked")
        }
    }

    pub fn of_rejection(message: String, rejection: Rejection) -> Ruling {
        let verdict = if rejection.rule.is_about_format() {
            Verdict::Malformed
        } else {
            Verdict::WrongAnswer
        };
        Ruling {
            rejection: Some(rejection.into()),
            ..Ruling::new(verdict, message)
        }
    }

    /// An error as a fault on our side, with its hint.
    pub fn of_error(error: &anyhow::Error) -> Ruling {
        Ruling::fault(format!("{error:#}")).remarking(Hint::of(error))
    }

    /// A fault as an error, with the end of what the tool printed.
    pub fn into_error(self) -> anyhow::Error {
        let stderr = self.failed_tool.map(|tool| tool.stderr).unwrap_or_default();
        anyhow!("{}\n{}", self.message, excerpt::tail(&stderr, 12))
    }

    /// Adds a remark, if one is given. An unchecked run keeps its one reason.
    pub fn remarking(mut self, remark: Option<impl Into<Remark>>) -> Ruling {
        if !self.is_unchecked {
            self.remarks.extend(remark.map(Into::into));
        }
        self
    }

    /// Adds a clause to the message.
    pub fn adding(mut self, more: &str) -> Ruling {
        self.message += &format!("; {more}");
        self
    }

    pub(crate) fn with_feedback(self, score: Option<Score>, said: String) -> Ruling {
        let feedback = Some(Feedback { score, said }.into());
        Ruling { feedback, ..self }
    }

    pub fn score(&self) -> Option<Score> {
        self.feedback.as_ref()?.score
    }

    pub fn qualified(&self) -> QualifiedVerdict {
        let is_uncertainty = |remark| matches!(remark, &Remark::Uncertain(_));
        QualifiedVerdict {
            verdict: self.verdict,
            is_certain: !self.is_unchecked && !self.remarks.iter().any(is_uncertainty),
        }
    }

    pub fn is_accepted(&self) -> bool {
        !self.is_failure() && !self.is_unchecked
    }

    pub fn is_unchecked(&self) -> bool {
        self.is_unchecked
    }

    pub fn why_unchecked(&self) -> Option<&Remark> {
        self.remarks.first().filter(|_| self.is_unchecked)
    }

    pub fn is_failure(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    pub fn is_fault(&self) -> bool {
        self.verdict == Verdict::Fault
    }

    /// Whether the solution is blamed.
    pub fn is_rejected(&self) -> bool {
        self.is_failure() && !self.is_fault()
    }

    pub fn tool_timed_out(&self) -> bool {
        self.failed_tool.as_ref().is_some_and(|tool| tool.timed_out)
    }

    /// `None` if the program ended well.
    pub fn of_ending(ending: &Ending, limits: Limits) -> Option<Ruling> {
        use Verdict::*;
        let time = || units::seconds(limits.time);
        let (verdict, message) = match ending {
            Ending::Exited(0) => return None,
            Ending::Exited(status) => (RuntimeError, format!("exited with status {status}")),
            // Windows has these in the place of signals.
            Ending::Signalled {
                number: code @ (..0 | 256..),
                name,
            } => (
                RuntimeError,
                format!("was killed by {name} (exception {code:#X})"),
            ),
            Ending::Signalled { number, name } => (
                RuntimeError,
                format!("was killed by {name} (signal {number})"),
            ),
            Ending::TimeLimit => (TimeLimit, format!("ran past its time limit of {}", time())),
            Ending::Idle => (
                TimeLimit,
                format!("slept or was blocked past its time limit of {}", time()),
            ),
            Ending::MemoryLimit => {
                let memory = units::bytes(limits.memory_bytes);
                (MemoryLimit, format!("used more than {memory} of memory"))
            }
            Ending::OutputLimit => (
                OutputLimit,
                format!("wrote more than {}", units::bytes(limits.output_bytes)),
            ),
        };
        Some(Ruling::new(verdict, message))
    }
}

impl From<Judgement> for Ruling {
    fn from(judgement: Judgement) -> Ruling {
        let ruling = match judgement.rejection {
            Some(rejection) => Ruling::of_rejection(rejection.to_string(), rejection),
            None => Ruling::accepted(""),
        };
        ruling.remarking(judgement.warning)
    }
}
