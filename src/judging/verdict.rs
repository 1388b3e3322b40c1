//! Verdicts, and what goes with them.

use std::fmt;

use gridjudge_checker::{Judgement, Rejection};
use gridjudge_runner::{Ending, Limits};

use crate::console::{BAD, GOOD, WARNING, styled};
use crate::{EXIT_FAULT, EXIT_REJECTED, units};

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
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::Malformed => "PE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::Fault => "FAIL",
        }
    }

    pub fn coloured(self) -> String {
        let style = match self {
            Verdict::Accepted => GOOD,
            Verdict::Fault => WARNING,
            _ => BAD,
        };
        styled(style, self)
    }

    pub fn exit_status(self) -> u8 {
        match self {
            Verdict::Accepted => 0,
            Verdict::Fault => EXIT_FAULT,
            _ => EXIT_REJECTED,
        }
    }

    /// A fault of ours if there is one, since the rest is then in doubt; else the first failure.
    pub fn overall(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
        let failures = verdicts.into_iter().filter(|&v| v != Verdict::Accepted);
        let chief = failures.min_by_key(|&verdict| verdict != Verdict::Fault);
        chief.unwrap_or(Verdict::Accepted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}

/// A verdict with its reason.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    /// One printable line.
    pub message: String,
    pub warning: Option<String>,
    pub rejection: Option<Rejection>,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Ruling {
        Ruling {
            verdict,
            message: message.into(),
            warning: None,
            rejection: None,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// `None` if the program ended well.
    pub fn of_ending(ending: &Ending, limits: Limits) -> Option<Ruling> {
        let time = units::seconds(limits.time);
        let (verdict, message) = match ending {
            Ending::Exited(0) => return None,
            Ending::Exited(status) => (
                Verdict::RuntimeError,
                format!("exited with status {status}"),
            ),
            Ending::Signalled { number, name } => (
                Verdict::RuntimeError,
                format!("was killed by {name} (signal {number})"),
            ),
            Ending::TimeLimit => (
                Verdict::TimeLimit,
                format!("ran past its time limit of {time}"),
            ),
            Ending::Idle => (
                Verdict::TimeLimit,
                format!("slept or was blocked past its time limit of {time}"),
            ),
            Ending::MemoryLimit => (
                Verdict::MemoryLimit,
                format!(
                    "used more than {} of memory",
                    units::bytes(limits.memory_bytes)
                ),
            ),
            Ending::OutputLimit => (
                Verdict::OutputLimit,
                format!("wrote more than {}", units::bytes(limits.output_bytes)),
            ),
        };
        Some(Ruling::new(verdict, message))
    }
}

impl From<Judgement> for Ruling {
    fn from(judgement: Judgement) -> Ruling {
        let (verdict, message) = match &judgement.rejection {
            None => (Verdict::Accepted, String::new()),
            Some(why) if why.rule.is_about_format() => (Verdict::Malformed, why.to_string()),
            Some(why) => (Verdict::WrongAnswer, why.to_string()),
        };
        Ruling {
            verdict,
            message,
            warning: judgement.warning,
            rejection: judgement.rejection,
        }
    }
}
