//! What the user should know about a run, and that is no verdict. Every text in it is printable.

use std::path::PathBuf;
use std::time::Duration;

use crate::cause::Standard;
use crate::remark::Remark;
use crate::ruling::Ruling;

#[derive(Clone, Debug)]
pub enum Note {
    NoEffect(IgnoredSetting),
    /// A limit that was most likely given in the wrong unit.
    OddTimeLimit(Duration),
    OddMemoryLimit(u64),
    UnusedFile {
        name: String,
        looks_like: FileKind,
    },
    /// A part of a package that changes no verdict.
    Unsupported {
        first: String,
        has_more: bool,
    },
    /// A benchmark timed this solution, and nothing checked its output.
    TimedUnchecked(String, Remark),
    /// The limits are meant for PyPy, which cannot compile this solution.
    PyPyRefused {
        name: String,
    },
    /// No standard is set, and this source does not compile under the default.
    OtherStandard {
        name: String,
        standard: Standard,
    },
    /// The one input that was asked for is smaller than that. It has this many values.
    SmallerThanAsked(u64),

    // What was picked, or passed over, in a problem's folder.
    /// A role, and the file that was picked for it.
    Found(&'static str, String),
    Unfit {
        name: String,
        role: &'static str,
        why: Unfit,
    },
    StatementIs(PathBuf),
    /// A saved failure whose input is not valid any more.
    InvalidFailure(PathBuf),
    SeveralBruteForces(Vec<PathBuf>),
    DescribedFromStatement {
        statement: PathBuf,
        /// Where a description would be found next time.
        keep_as: PathBuf,
    },
    SavedByCph {
        tests: u64,
        limits: String,
    },
    /// Files that look like tests, counted from the folder.
    NotTests(NotATest, Vec<PathBuf>),
    /// A settings file that is not the user's own.
    ForeignSettings(PathBuf),
    SettingsInZip(PathBuf),
    NotInherited {
        file: PathBuf,
        keys: Vec<String>,
    },
    /// The package's format, checker and limits.
    Recognised(String),
    /// What this system cannot deny a confined program, as the runner gives it.
    WeakConfinement(String),

    // Fuzzing.
    /// How many inputs the description has, some of which a validator may refuse.
    InputCount {
        count: u64,
        has_validator: bool,
    },
    TooManyToList,
    /// One seed gave two different inputs.
    GeneratorNotRepeatable,
    // Each of these holds the text of the error.
    ShrinkingStopped(String),
    NotSaved(String),
}

#[derive(Clone, Copy, Debug)]
pub enum NotATest {
    AnswerWithoutInput,
    SecondAnswer,
    UnsearchedFolder,
    Misnamed,
    OfAnotherProblem,
    Transcript,
}

/// Why a file with the name of a checker or an interactor is not taken for one.
#[derive(Clone, Debug)]
pub enum Unfit {
    NoAnswer,
    Broken(Box<Ruling>),
    RefusesAnswer,
    AcceptsEmptyOutput,
    RejectsNothing,
}

/// A flag or a setting that plays no part in this run.
#[derive(Clone, Copy, Debug)]
pub enum IgnoredSetting {
    Large,
    HelperTimeLimit,
    ProtocolOfBundledChecker,
    ProtocolWithoutChecker,
    ComparisonBesideChecker,
    BruteForceBesideInteractor,
    ToleranceInExactComparison,
    Toolchain,
    MaxSizeOfGenerator,
    SubmitOfFolder,
}

#[derive(Clone, Copy, Debug)]
pub enum FileKind {
    Checker,
    Validator,
    Interactor,
    Settings,
    PackageManifest,
    Description,
}

impl From<IgnoredSetting> for Note {
    fn from(setting: IgnoredSetting) -> Note {
        Note::NoEffect(setting)
    }
}
