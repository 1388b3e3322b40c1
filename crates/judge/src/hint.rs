//! What the user can do about an error. The command line words it, since it knows the flags.

use std::fmt;

use gridjudge_spec::CheckError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    // The jury.
    NameChecker,
    NameCheckerOfReport,
    NameInteractor,
    NameBruteForce,
    AddAnswer,
    AddTest,
    KattisProtocol,
    OjProtocol,
    NamePisekJudge,
    GetTestlib,
    WriteAnswers,

    // Inputs.
    NameSpec,
    NameSpecOrValidator,
    NameSpecOrGenerator,
    NameStatement,
    LowerMaxSize,
    ListFewer,
    GeneratorArguments,
    /// Large boards go up to this size.
    AllowLarge(u64),
    LiftJudgeLimit,

    // Programs and files.
    NameSolution,
    Sanitize,
    DoNotSanitize,
    Overwrite,
    ListProblems,
    SetSubmit,
    SetUrl,
}

impl Hint {
    /// An error that states `fact` and carries this hint, under any context that is added later.
    pub fn error(self, fact: impl fmt::Display) -> anyhow::Error {
        anyhow::Error::new(HintedError {
            fact: fact.to_string(),
            hint: self,
        })
    }

    pub fn of(error: &anyhow::Error) -> Option<Hint> {
        if let Some(CheckError::Input(invalid)) = error.downcast_ref()
            && invalid.is_only_too_large
        {
            return Some(Hint::LiftJudgeLimit);
        }
        error.downcast_ref::<HintedError>().map(|error| error.hint)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{fact}")]
struct HintedError {
    fact: String,
    hint: Hint,
}
