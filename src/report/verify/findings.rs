//! The sentences for what `verify` found.

use gridjudge_judge::units::{self, counted};
use gridjudge_judge::{Hint, Ruling, excerpt, expectation};
use gridjudge_packages::verify::{
    BadOutput, Finding, Reason, Skipped, SubmissionResult, Unverified, VerifyReport, Warning,
};

use crate::wording;

/// So many findings are spelt out.
const SHOWN: usize = 5;

pub fn error(report: &VerifyReport) -> Option<String> {
    Some(match report.unverified.as_ref()? {
        Unverified::Error(error) => {
            let whole = wording::error(error);
            let cause = whole.strip_prefix(&format!("{}: ", report.path));
            excerpt::head(cause.unwrap_or(&whole), 25)
        }
        Unverified::NoSubmissions => "it has no submissions; put them in submissions/accepted, \
             submissions/wrong_answer and so on"
            .into(),
        Unverified::AllSkipped => "none of its submissions could be run".into(),
    })
}

pub fn findings(report: &VerifyReport) -> Vec<String> {
    let mut lines: Vec<_> = report.findings.iter().take(SHOWN).map(finding).collect();
    if report.findings.len() > SHOWN {
        lines.push(format!("and {} more", report.findings.len() - SHOWN));
    }
    lines
}

fn finding(finding: &Finding) -> String {
    match finding {
        Finding::MissingAnswers { count, first } => format!(
            "there is no answer to {}, such as {first}, so no submission was run; {}",
            counted(*count as u64, "test"),
            wording::hint(Hint::WriteAnswers)
        ),
        Finding::InvalidInput { test, why } => format!("{test} is not valid: {why}"),
        Finding::InvalidAsStored { test, why } => format!(
            "{test} is not valid: {why}; save it as UTF-8, with LF line ends and a last newline"
        ),
        Finding::ValidFileRefused { name, why } => {
            format!("{name} is meant to pass, and is refused: {why}")
        }
        Finding::InvalidInputAccepted { name } => {
            format!("{name} is meant to be refused, and the validators accept it")
        }
        Finding::WrongOutputAccepted { name } => {
            format!("{name} is meant to be refused, and the checker accepts it")
        }
        Finding::CheckerFailed { name, ruling } => format!("on {name}, {}", message(ruling)),
        Finding::ScoreTooHigh { submission, grade } => {
            let mut score = units::score(grade.score);
            if !grade.name.is_empty() {
                score += &format!(" in {}", excerpt::one_line(&grade.name));
            }
            let most = units::score(grade.most.unwrap_or_default());
            format!("{submission} scores {score}, and the most is {most}")
        }
    }
}

/// One line, with the advice on a fault of the jury's.
pub fn message(ruling: &Ruling) -> String {
    let message = excerpt::one_line(&ruling.message);
    match wording::remarks(ruling) {
        Some(remarks) if ruling.is_fault() => format!("{message}; {remarks}"),
        _ => message,
    }
}

pub fn warning(warning: &Warning) -> String {
    let output = |kind: &BadOutput| match kind {
        BadOutput::Empty => "an empty output",
        BadOutput::Nonsense => "an output of nonsense",
        BadOutput::WithoutLastWord => "the answer without its last word",
        BadOutput::NonsenseAfterAnswer => "the answer with nonsense after it",
    };
    match warning {
        Warning::LeftOut(what) => what.clone(),
        Warning::NoValidator => "no input was validated, as there is no validator".into(),
        Warning::CheckerAccepts(kind) => format!("the checker accepts {}", output(kind)),
        Warning::CheckerFailsOn(kind) => format!("the checker fails on {}", output(kind)),
        Warning::MemoryNotMeasured => {
            "memory was not measured here, so no submission was checked against that limit".into()
        }
        Warning::NarrowMargin { submission, factor } => {
            format!("{submission} passes the time limit by less than the factor {factor}")
        }
    }
}

pub fn skipped(skipped: &Skipped) -> String {
    match skipped {
        Skipped::Part(what) => what.clone(),
        Skipped::ValidatorTests(count) => {
            format!("{} for the validators", counted(*count as u64, "test"))
        }
    }
}

pub fn reason(report: &VerifyReport, submission: &SubmissionResult) -> Option<String> {
    let of = |tests: &Option<String>| match tests {
        Some(pattern) => format!(" of {pattern}"),
        None => String::new(),
    };
    Some(match submission.reason.as_ref()? {
        Reason::NothingExpected => "no verdict is expected of it".into(),
        Reason::Unavailable(why) => why.clone(),
        Reason::DoesNotCompile(error) => format!("it does not compile: {error}"),
        Reason::VerdictOn(index) => {
            let ruling = &submission.runs[*index].as_ref()?.ruling;
            let test = &report.tests[*index];
            format!("{} on {test}: {}", ruling.verdict, message(ruling))
        }
        Reason::Accepted => "it is accepted".into(),
        Reason::FullScore => "it has the full score".into(),
        Reason::NoScores => "the problem has no scores".into(),
        Reason::NeverGets { tests, verdicts } => {
            format!(
                "no test{} gives {}",
                of(tests),
                expectation::in_words(verdicts)
            )
        }
        Reason::CheckerNeverSays { tests, message } => {
            format!("on no test{} does the checker say {message}", of(tests))
        }
        Reason::ScoreOutside {
            tests,
            score,
            range: (least, most),
        } => {
            let mut range = units::score(*least);
            if most != least {
                range += &format!(" to {}", units::score(*most));
            }
            format!(
                "its score{} is {}, not {range}",
                of(tests),
                units::score(*score)
            )
        }
    })
}
