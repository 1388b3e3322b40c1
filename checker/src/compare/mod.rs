//! Judging by comparison with an answer file, for problems that have one right answer.

mod bytes;
mod numbers;
mod tokens;

use std::io::BufRead;

use gridjudge_spec::CheckError;

use crate::Judgement;
pub use numbers::Tolerance;
pub use tokens::{Spacing, TokenRules};

/// How an output is compared with an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// The same tokens, whatever the white space.
    Tokens,
    /// The same tokens, but for the case of YES and NO.
    YesNoInAnyCase,
    /// The same bytes.
    Exact,
    /// The same tokens, whatever the case of ASCII letters.
    CaseBlind,
    /// The same tokens, but numbers may differ by this absolute or relative error.
    ///
    /// The error is relative to the answer, and one exactly on the bound passes. A number is
    /// decimal and within a double's range, so `nan`, `inf` and hexadecimal are words.
    /// Two unequal integers that pass earn a warning.
    Float(f64),
    /// `CaseBlind` and `Float` at once.
    CaseBlindFloat(f64),
    /// Tokens as a known judge compares them. A byte order mark is part of the first token, and
    /// there are no warnings about what another judge might refuse.
    AsJudge(TokenRules),
}

impl Comparison {
    /// CMS's "white diff".
    pub const CMS: Comparison = Comparison::AsJudge(TokenRules {
        any_case: false,
        yes_no_in_any_case: false,
        tolerance: None,
        spacing: Spacing::SameLines,
    });

    /// [`Comparison::check_streams`] for an answer that is in memory.
    pub fn check(
        self,
        mut answer: &[u8],
        output: &mut dyn BufRead,
    ) -> Result<Judgement, CheckError> {
        self.check_streams(&mut answer, output)
    }

    /// Finds the first difference. Memory follows the answer's longest token.
    pub fn check_streams(
        self,
        answer: &mut dyn BufRead,
        output: &mut dyn BufRead,
    ) -> Result<Judgement, CheckError> {
        let (any_case, tolerance) = match self {
            Comparison::Exact => return bytes::compare(answer, output),
            Comparison::AsJudge(rules) => return tokens::compare_as_judge(rules, answer, output),
            Comparison::Tokens | Comparison::YesNoInAnyCase => (false, None),
            Comparison::CaseBlind => (true, None),
            Comparison::Float(tolerance) => (false, Some(tolerance)),
            Comparison::CaseBlindFloat(tolerance) => (true, Some(tolerance)),
        };
        let rules = TokenRules {
            any_case,
            yes_no_in_any_case: self == Comparison::YesNoInAnyCase,
            tolerance: tolerance.map(Tolerance::OnDecimals),
            spacing: Spacing::Any,
        };
        tokens::compare(rules, answer, output)
    }
}
