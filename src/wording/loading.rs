//! The notes on what was picked, or passed over, in a problem's folder.

use std::path::PathBuf;

use gridjudge_judge::excerpt;
use gridjudge_judge::files::{self, name_of, short_name_of};
use gridjudge_judge::note::{LoadNote, NotATest, Unfit};
use gridjudge_judge::units::{counted, first_few};
use gridjudge_runner::words::quote;

const NAMED_FILES: usize = 4;

pub fn note(note: &LoadNote) -> String {
    match note {
        LoadNote::Found(role, name) => format!("the {role} is {name}"),
        LoadNote::Unfit { name, role, why } => {
            format!(
                "{name} is not used unless named with --{role}: {}",
                unfit(why)
            )
        }
        LoadNote::StatementIs(path) => format!("the statement is {}", short_name_of(path)),
        LoadNote::InvalidFailure(path) => format!(
            "a saved failure is no longer a valid input, and is skipped; to remove it: rm {}",
            quote(&short_name_of(path))
        ),
        LoadNote::SeveralBruteForces(paths) => format!(
            "no brute force is used, as it may be {}; name one with --brute",
            files::alternatives(paths)
        ),
        LoadNote::DescribedFromStatement { statement, keep_as } => {
            let name = name_of(statement);
            let [from, to] = [quote(&name), quote(&short_name_of(keep_as))];
            format!(
                "the input is described from {name}; to see or edit that: gridjudge describe {from} -o {to}"
            )
        }
        LoadNote::SavedByCph { tests, limits } => {
            format!("{} saved by cph; {limits}", counted(*tests, "test"))
        }
        LoadNote::NotTests(why, paths) => not_tests(*why, paths),
        LoadNote::ForeignSettings(file) if cfg!(unix) => {
            format!(
                "{} is not used, as it belongs to another user",
                name_of(file)
            )
        }
        LoadNote::ForeignSettings(file) => {
            format!(
                "{} is not used, as it lies outside your home folder",
                name_of(file)
            )
        }
        LoadNote::SettingsInZip(file) => format!(
            "{} in a zip is not used; unpack it yourself if you trust it",
            name_of(file)
        ),
        LoadNote::NotInherited { file, keys } => format!(
            "not inherited from {}: {}; only compilers, flags, the template and the layout are",
            name_of(file),
            keys.join(", ")
        ),
        LoadNote::Recognised(text) | LoadNote::WeakConfinement(text) => text.clone(),
    }
}

fn unfit(why: &Unfit) -> String {
    match why {
        Unfit::NoAnswer => "no test has an answer to try it on".into(),
        Unfit::RefusesAnswer => "it does not accept a test's own answer".into(),
        Unfit::AcceptsEmptyOutput => "it accepts an empty output".into(),
        Unfit::RejectsNothing => "it does not reject an answer whose last token is changed".into(),
        Unfit::Broken(fault) => super::remarks(fault).unwrap_or(excerpt::one_line(fault.message())),
    }
}

fn not_tests(why: NotATest, paths: &[PathBuf]) -> String {
    let why = match why {
        NotATest::AnswerWithoutInput => "the input is missing",
        NotATest::SecondAnswer => "NAME.ans comes first",
        NotATest::UnsearchedFolder => {
            "tests are looked for under test/, tests/, data/ and the like"
        }
        NotATest::Misnamed => "a test is called NAME.in and its answer NAME.out",
        NotATest::Transcript => "an interactive problem's sample is a transcript",
        NotATest::OfAnotherProblem => "their names are those of other problems",
    };
    let names = first_few(paths.iter().map(|path| name_of(path)), NAMED_FILES);
    format!("not used, as {why}: {}", excerpt::one_line(&names))
}
