//! The notes and warnings on a ruling.

use gridjudge_judge::{Remark, Ruling, Uncertainty};
use gridjudge_spec::text::quote;
use itertools::Itertools;

use super::{cause, hint};

/// All of a ruling's remarks in one line, if it has any.
pub fn remarks(ruling: &Ruling) -> Option<String> {
    let remarks = &ruling.remarks;
    (!remarks.is_empty()).then(|| remarks.iter().map(remark).join("; "))
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Cause(it) => cause(it),
        Remark::Hint(it) => hint(*it),
        Remark::Uncertain(it) => uncertainty(it),
        Remark::HarmlessFinding(finding) => {
            format!("the sanitizers find {finding}, but without them the output is right")
        }
        Remark::Pass(number) => format!("this was pass {number}"),
        Remark::NoAnswer => "it has no answer, and there is no --brute".into(),
        Remark::ClaimNotProved => "the output breaks no rule, but the search could not prove that \
             there is no solution, or no better one; an answer or a --brute would decide"
            .into(),
        Remark::OutOfSteps(name, line) => {
            format!("line {line} of {name} takes too many steps on an output of this size")
        }
        Remark::ReportDiffers => {
            "the interactor's report differs from the answer; to judge it, name a --checker".into()
        }
        Remark::ReportNotJudged => {
            "nothing judged the interactor's report; to judge it, name a --checker".into()
        }
        Remark::TestNotChecked(name, why) => {
            format!("{name} was not checked: {}", self::remark(why))
        }
        Remark::Text(text) => text.clone(),
    }
}

fn uncertainty(uncertainty: &Uncertainty) -> String {
    match uncertainty {
        Uncertainty::NothingChecked => {
            "no new output was checked, so only crashes and exceeded limits were looked for".into()
        }
        Uncertainty::SeveralAnswers(statement) => format!(
            "{statement} allows several answers, so this one may be right too. To have it checked, \
             write its rules in output.spec, as in `x in 1..n` and `require x * x > n`, or name a \
             --checker; --compare tokens accepts only the given answer"
        ),
        Uncertainty::ComparedWithItself => {
            "the brute force is the solution itself, so it agrees with any answer".into()
        }
        Uncertainty::UnreproducedFailure(verdict, input) => format!(
            "one run got {verdict} on the input {}, which then passed in new processes; \
             if the solution draws random numbers, it can fail by chance",
            quote(input.trim_ascii())
        ),
        Uncertainty::DoubtfulInput(doubts) => format!(
            "the input may be invalid, as parts of the statement were not read:\n  {}\n\
             a description that you keep as input.spec is trusted",
            doubts.iter().join("\n  ")
        ),
        Uncertainty::MayBeHarmless => {
            "that may be harmless on the judge, and nothing could check the output here".into()
        }
    }
}
