//! What `verify` has to say, as data. Every text in it is printable.

use gridjudge_judge::{Grade, Ruling, Verdict};

/// Why a problem was not verified.
pub enum Unverified {
    Error(anyhow::Error),
    NoSubmissions,
    AllSkipped,
}

/// A fault in the tests, the validators or the checker.
pub enum Finding {
    /// No submission was run.
    MissingAnswers {
        count: usize,
        first: String,
    },
    InvalidInput {
        test: String,
        why: String,
    },
    /// It would be valid with its line ends or its encoding repaired.
    InvalidAsStored {
        test: String,
        why: String,
    },
    ValidFileRefused {
        name: String,
        why: String,
    },
    InvalidInputAccepted {
        name: String,
    },
    WrongOutputAccepted {
        name: String,
    },
    CheckerFailed {
        name: String,
        ruling: Ruling,
    },
    /// Above the group's greatest, which is the checker's or the grader's mistake.
    ScoreTooHigh {
        submission: String,
        grade: Grade,
    },
}

pub enum Warning {
    /// Tests that the problem should have and that are not run, in words.
    LeftOut(String),
    NoValidator,
    CheckerAccepts(BadOutput),
    CheckerFailsOn(BadOutput),
    MemoryNotMeasured,
    /// It is meant to time out, and does so by less than this factor.
    NarrowMargin {
        submission: String,
        factor: f64,
    },
}

/// The outputs that a checker is tried with.
#[derive(Clone, Copy, PartialEq)]
pub enum BadOutput {
    Empty,
    Nonsense,
    WithoutLastWord,
    NonsenseAfterAnswer,
}

/// What could not be checked.
pub enum Skipped {
    /// Of the package, in words.
    Part(String),
    ValidatorTests(usize),
}

/// Why a submission was skipped, or does not get what is expected. `tests` is the pattern of those
/// that a rule is about, or `None` for all.
#[derive(Clone)]
pub enum Reason {
    NothingExpected,
    /// This machine cannot build it.
    Unavailable(String),
    /// With the compiler's first error.
    DoesNotCompile(String),
    /// Its verdict on the test with this index.
    VerdictOn(usize),
    Accepted,
    FullScore,
    NoScores,
    NeverGets {
        tests: Option<String>,
        verdicts: Vec<Verdict>,
    },
    CheckerNeverSays {
        tests: Option<String>,
        message: String,
    },
    ScoreOutside {
        tests: Option<String>,
        score: f64,
        range: (f64, f64),
    },
}
