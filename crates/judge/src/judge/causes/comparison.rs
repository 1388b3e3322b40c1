//! An output that may be right, and is compared too strictly.

use std::io::Read;

use gridjudge_checker::Comparison;
use itertools::Itertools;

use super::failed_run::FailedRun;
use crate::cause::Cause;
use crate::judge::cases::line_count;
use crate::jury::Verifier;
use crate::{statement, units};

/// Tightest first. Statements ask for one of these.
const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];

pub fn cause(run: &FailedRun) -> Option<Cause> {
    let Verifier::Compare(used) = run.problem.jury.verifier else {
        return None;
    };
    // A package's comparison is not the user's to choose.
    if matches!(used, Comparison::AsJudge(_)) {
        return None;
    }
    let (answer, output) = (run.test.answer.as_ref()?, &run.attempt.trace.output);
    let rejection = run.attempt.ruling.rejection.as_deref()?;
    let passes = |comparison: Comparison| {
        let judgement = comparison.check_streams(&mut answer.reader(), &mut output.reader());
        judgement.is_ok_and(|judgement| {
            let blurs_integers = judgement
                .warning
                .is_some_and(|it| it.contains("unequal integers"));
            judgement.rejection.is_none() && !blurs_integers
        })
    };
    if passes(Comparison::Tokens) {
        return Some(Cause::OnlyWhiteSpaceDiffers);
    }
    if passes(Comparison::CaseBlind) {
        return Some(Cause::OnlyCaseDiffers);
    }
    if !matches!(used, Comparison::Float(_) | Comparison::CaseBlindFloat(_)) {
        // `1e+09` for 1000000007 is no matter of tolerance.
        let expects_real = rejection.expected.contains('.');
        let tolerances = if expects_real {
            &TOLERANCES[..]
        } else {
            &[1e-15]
        };
        if let Some(tolerance) = tolerances.iter().find(|&&it| passes(Comparison::Float(it))) {
            return Some(Cause::NumbersAgreeWithin(tolerance.max(TOLERANCES[0])));
        }
    }
    let (problem, tokens) = (run.problem, sorted_tokens(answer.reader())?);
    if problem.jury.several_answers.is_some() {
        return None;
    } else if sorted_tokens(output.reader())? == tokens {
        return Some(Cause::TokensInAnotherOrder);
    }
    // An import brings no statement. A lone number for each case is seldom a matter of choice.
    let has_lists = tokens.len() as u64 > line_count(answer.reader());
    let is_unknown = || statement::answer_rules(problem, run.solution.submission.path()).is_none();
    (problem.url.is_some() && has_lists && is_unknown()).then_some(Cause::MayAllowSeveralAnswers)
}

/// `None` for a long text.
fn sorted_tokens(source: impl Read) -> Option<Vec<String>> {
    let text = std::io::read_to_string(source.take(units::MB)).ok()?;
    let tokens = text.split_whitespace().map(str::to_owned);
    ((text.len() as u64) < units::MB).then(|| tokens.sorted().collect())
}
