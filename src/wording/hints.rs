//! What to do about an error.

use gridjudge_judge::{Hint, files};
use gridjudge_packages::load::inherited;

/// An error with its causes and its hint.
pub fn error(error: &anyhow::Error) -> String {
    match Hint::of(error) {
        Some(advice) => format!("{error:#}; {}", hint(advice)),
        None => format!("{error:#}"),
    }
}

pub fn hint(hint: Hint) -> String {
    let text = match hint {
        Hint::NameChecker => "to judge it, name a --checker",
        Hint::NameCheckerOfReport => "to judge its report, name a --checker",
        Hint::NameInteractor => {
            "write an interactor.py or name one with --interactor, or play its part with `gridjudge run`"
        }
        Hint::NameBruteForce => "name a brute force with --brute",
        Hint::AddAnswer => "add an answer file, or name a brute force with --brute",
        Hint::AddTest => "add one with `gridjudge test add`, or as NAME.in there or under test/",
        Hint::KattisProtocol => "for a Kattis validator, add --protocol kattis",
        Hint::OjProtocol => "if it rejects by assertions, add --protocol oj",
        Hint::NamePisekJudge => {
            "to judge the tests that are here, name its judge, as in --checker judge.py --protocol cms"
        }
        Hint::GetTestlib => {
            "testlib.h is missing: save it beside the source, from https://github.com/MikeMirzayanov/testlib"
        }
        Hint::WriteAnswers => "--write-answers makes them",

        Hint::NameSpec => "describe the input in input.spec, or name a description with --spec",
        Hint::NameSpecOrValidator => "name one with --spec, or a program with --validator",
        Hint::NameSpecOrGenerator => {
            "describe the input in input.spec (or --spec), or name a generator with --gen"
        }
        Hint::NameStatement => "name one, as in `gridjudge describe FILE -o input.spec`",
        Hint::LowerMaxSize => "if the input is too large for it, set --max-size",
        Hint::LiftJudgeLimit => "--large lifts the judge's limit",
        Hint::ListFewer => {
            "lower the counts with --max-size and the values in the description, or try the smallest for a --time"
        }
        Hint::GeneratorArguments => "give it other arguments in --gen",
        Hint::AllowLarge(size) => return format!("--large allows up to {size}"),

        Hint::NameSolution => "name your solution after it, as in `. a.cpp`",
        Hint::DoNotSanitize => "leave out --sanitize",
        Hint::Sanitize => "for the line, run it with --sanitize",
        Hint::Overwrite => "choose another name, or add --force to replace it",
        Hint::SetSubmit => {
            let file = inherited::users_file().unwrap_or_default();
            return format!(
                "put one in {}, as in submit = \"oj submit {{url}} {{file}}\"",
                files::name_of(&file)
            );
        }
        Hint::SetUrl => "set `url` in its gridjudge.toml",
        Hint::ListProblems => "see `gridjudge list`",
    };
    text.to_owned()
}
