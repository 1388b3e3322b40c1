//! What is decided about a run, and why.

use std::fmt;

use gridjudge_checker::{Judgement, Rejection, Rule};
use gridjudge_runner::{Ending, Limits, Outcome};

use crate::certainty::QualifiedVerdict;
use crate::hint::Hint;
use crate::remark::Remark;
use crate::units;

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
    /// For an output that breaks `rule`.
    pub(crate) fn of(rule: Rule) -> Verdict {
        if rule.is_about_format() {
            Verdict::Malformed
        } else {
            Verdict::WrongAnswer
        }
    }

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

/// Each message is printable.
#[derive(Clone, Debug)]
pub enum Ruling {
    Accepted {
        message: String,
        remarks: Vec<Remark>,
        feedback: Option<Box<Feedback>>,
    },
    Rejected {
        verdict: Verdict,
        message: String,
        remarks: Vec<Remark>,
        rejection: Option<Box<Rejection>>,
        feedback: Option<Box<Feedback>>,
    },
    /// Nothing went wrong, but nothing could say whether the output is right, for this reason.
    Unchecked(Remark),
    /// Our side failed.
    Fault {
        message: String,
        /// That of the tool at fault, if one is.
        stderr: String,
        role: String,
        remarks: Vec<Remark>,
    },
}

impl Ruling {
    pub fn accepted(message: impl Into<String>) -> Ruling {
        Ruling::Accepted {
            message: message.into(),
            remarks: Vec::new(),
            feedback: None,
        }
    }

    pub fn rejected(verdict: Verdict, message: impl Into<String>) -> Ruling {
        Ruling::Rejected {
            verdict,
            message: message.into(),
            remarks: Vec::new(),
            rejection: None,
            feedback: None,
        }
    }

    pub fn fault(message: impl Into<String>) -> Ruling {
        Ruling::Fault {
            message: message.into(),
            stderr: String::new(),
            role: String::new(),
            remarks: Vec::new(),
        }
    }

    /// An error as a fault on our side, with its hint.
    pub fn of_error(error: &anyhow::Error) -> Ruling {
        Ruling::fault(format!("{error:#}")).remarking(Hint::of(error))
    }

    /// Adds a remark, if one is given. An unchecked run keeps its one reason.
    pub fn remarking(mut self, remark: Option<impl Into<Remark>>) -> Ruling {
        if let Ruling::Accepted { remarks, .. }
        | Ruling::Rejected { remarks, .. }
        | Ruling::Fault { remarks, .. } = &mut self
        {
            remarks.extend(remark.map(Into::into));
        }
        self
    }

    /// Feedback that it has already stays.
    pub(crate) fn with_feedback(mut self, new: Option<Feedback>) -> Ruling {
        if let Ruling::Accepted { feedback, .. } | Ruling::Rejected { feedback, .. } = &mut self {
            *feedback = feedback.take().or(new.map(Box::new));
        }
        self
    }

    pub fn feedback(&self) -> Option<&Feedback> {
        match self {
            Ruling::Accepted { feedback, .. } | Ruling::Rejected { feedback, .. } => {
                feedback.as_deref()
            }
            _ => None,
        }
    }

    /// For one of thousands that are kept.
    pub fn drop_checker_message(&mut self) {
        if let Ruling::Accepted {
            feedback: Some(feedback),
            ..
        }
        | Ruling::Rejected {
            feedback: Some(feedback),
            ..
        } = self
        {
            feedback.said = String::new();
        }
    }

    pub fn score(&self) -> Option<Score> {
        self.feedback()?.score
    }

    /// What exit statuses and JSON give. An unchecked run has not failed, so there it is AC.
    pub fn verdict(&self) -> Verdict {
        match self {
            Ruling::Accepted { .. } | Ruling::Unchecked(_) => Verdict::Accepted,
            Ruling::Rejected { verdict, .. } => *verdict,
            Ruling::Fault { .. } => Verdict::Fault,
        }
    }

    pub fn qualified(&self) -> QualifiedVerdict {
        let is_uncertainty = |remark| matches!(remark, &Remark::Uncertain(_));
        QualifiedVerdict {
            verdict: self.verdict(),
            is_certain: !self.is_unchecked() && !self.remarks().iter().any(is_uncertainty),
        }
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self, Ruling::Accepted { .. })
    }

    pub fn is_unchecked(&self) -> bool {
        matches!(self, Ruling::Unchecked(_))
    }

    pub fn is_failure(&self) -> bool {
        self.verdict() != Verdict::Accepted
    }

    pub fn message(&self) -> &str {
        match self {
            Ruling::Accepted { message, .. }
            | Ruling::Rejected { message, .. }
            | Ruling::Fault { message, .. } => message,
            Ruling::Unchecked(_) => "not checked",
        }
    }

    pub fn remarks(&self) -> &[Remark] {
        match self {
            Ruling::Accepted { remarks, .. }
            | Ruling::Rejected { remarks, .. }
            | Ruling::Fault { remarks, .. } => remarks,
            Ruling::Unchecked(reason) => std::slice::from_ref(reason),
        }
    }

    pub fn rejection(&self) -> Option<&Rejection> {
        match self {
            Ruling::Rejected { rejection, .. } => rejection.as_deref(),
            _ => None,
        }
    }

    /// `None` if the program ended well.
    pub fn of_ending(outcome: &Outcome, limits: Limits) -> Option<Ruling> {
        Ruling::of_bare_ending(&outcome.ending, limits)
    }

    pub(crate) fn of_bare_ending(ending: &Ending, limits: Limits) -> Option<Ruling> {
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
        Some(Ruling::rejected(verdict, message))
    }
}

impl From<Judgement> for Ruling {
    fn from(judgement: Judgement) -> Ruling {
        let Some(rejection) = judgement.rejection else {
            return Ruling::accepted("").remarking(judgement.warning);
        };
        Ruling::Rejected {
            verdict: Verdict::of(rejection.rule),
            message: rejection.to_string(),
            remarks: judgement.warning.into_iter().map(Remark::Text).collect(),
            rejection: Some(Box::new(rejection)),
            feedback: None,
        }
    }
}
