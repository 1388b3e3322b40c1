//! The likely causes of a failure or a compile error, as data. Every text in them is printable.

use gridjudge_runner::Language;
use gridjudge_spec::Place;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    // The output may be right, and is compared too strictly.
    OnlyWhiteSpaceDiffers,
    OnlyCaseDiffers,
    NumbersAgreeWithin(f64),
    TokensInAnotherOrder,
    MayAllowSeveralAnswers,

    // Crashes. Stacks are in bytes.
    CrashedAt(SourceLine),
    RecursionTooDeep {
        at: Option<SourceLine>,
        language: Language,
        stack: Option<u64>,
    },
    /// Measured by its memory, with no stack trace to confirm a recursion.
    FillsStack(u64),
    NeedsLargerStack(u64),
    OverflowsJudgesStack(u64),
    SanitizersFind(String),
    /// The normal build passes where one with junk in its unset memory does not.
    ReadsUninitialisedMemory,

    /// A time-out, with this many bytes of debug output.
    FloodsStandardError(u64),

    // An interaction in which both sides wait.
    /// With the call that would flush.
    NeverFlushes(&'static str),
    BothSidesWait,

    // Files in the place of the standard streams, or the other way round.
    OutputFileNotWritten(String),
    WritesFile(String),
    ReadsFile {
        at: Option<SourceLine>,
        name: String,
    },
    RedirectsInput(SourceLine),

    /// A byte that is not plain ASCII text.
    OddByte(TestPart, Place, u8),

    // The compiler's command line.
    NotOptimised(LostFlag),
    OnlineJudgeUndefined(LostFlag),
    MathsLibraryNotLinked,
    OutsideCargoPackage,
    CompilesUnder(Standard),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    pub file: String,
    pub line: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestPart {
    Input,
    Answer,
}

/// A default flag of the compiler that had no effect.
#[derive(Clone, Debug, PartialEq)]
pub struct LostFlag {
    pub default: &'static str,
    /// The user's flag that undoes it. With none, naming a compiler has replaced all the defaults.
    pub overridden_by: Option<String>,
}

/// A standard of C or C++.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standard {
    pub name: &'static str,
    /// The value of `-std`, as old compilers spell it too.
    pub value: &'static str,
}
