//! The notes that go to standard error while a command runs.

use std::path::PathBuf;

use gridjudge_judge::files::{self, SETTINGS_FILE, name_of, short_name_of};
use gridjudge_judge::note::{FileKind, IgnoredSetting, NotATest, Unfit};
use gridjudge_judge::units::{self, counted, first_few};
use gridjudge_judge::{Note, excerpt};
use gridjudge_runner::words::quote;

use super::remarks::remark;

const NAMED_FILES: usize = 4;

pub fn note(note: &Note) -> String {
    match note {
        Note::NoEffect(setting) => no_effect(*setting).into(),
        Note::OddTimeLimit(time) => format!(
            "the time limit is {}: --time-limit counts seconds, and time_limit_ms milliseconds",
            units::seconds(*time)
        ),
        Note::OddMemoryLimit(bytes) => format!(
            "the memory limit is {}: it counts megabytes",
            units::bytes(*bytes)
        ),
        Note::SmallerThanAsked(values) => format!(
            "the input has only {}: the description's conditions, or the limit on values, kept it below --size",
            counted(*values, "value")
        ),
        Note::PyPyRefused { name } => format!(
            "the installed PyPy cannot compile {name}, so python3 runs it; the limits are meant for PyPy"
        ),
        Note::OtherStandard { name, standard } => format!(
            "{name} does not compile under the default standard, so it is built as {}; submit it as that",
            standard.name
        ),
        Note::UnusedFile { name, looks_like } => {
            format!("{name} is not used; {}", how_to_use(*looks_like))
        }
        Note::Unsupported { first, has_more } => {
            let more = if *has_more {
                "; `verify` lists the rest"
            } else {
                ""
            };
            format!("not used: {first}{more}")
        }
        Note::TimedUnchecked(name, why) => {
            format!("{name} was timed, but not checked: {}", remark(why))
        }
        Note::Found(role, name) => format!("the {role} is {name}"),
        Note::Unfit { name, role, why } => {
            format!(
                "{name} is not used unless named with --{role}: {}",
                unfit(why)
            )
        }
        Note::StatementIs(path) => format!("the statement is {}", short_name_of(path)),
        Note::InvalidFailure(path) => format!(
            "a saved failure is no longer a valid input, and is skipped; to remove it: rm {}",
            quote(&short_name_of(path))
        ),
        Note::SeveralBruteForces(paths) => format!(
            "no brute force is used, as it may be {}; name one with --brute",
            files::alternatives(paths)
        ),
        Note::DescribedFromStatement { statement, keep_as } => {
            let name = name_of(statement);
            let [from, to] = [quote(&name), quote(&short_name_of(keep_as))];
            format!(
                "the input is described from {name}; to see or edit that: gridjudge describe {from} -o {to}"
            )
        }
        Note::SavedByCph { tests, limits } => {
            format!("{} saved by cph; {limits}", counted(*tests, "test"))
        }
        Note::NotTests(why, paths) => not_tests(*why, paths),
        Note::ForeignSettings(file) if cfg!(unix) => {
            format!(
                "{} is not used, as it belongs to another user",
                name_of(file)
            )
        }
        Note::ForeignSettings(file) => {
            format!(
                "{} is not used, as it lies outside your home folder",
                name_of(file)
            )
        }
        Note::SettingsInZip(file) => format!(
            "{} in a zip is not used; unpack it yourself if you trust it",
            name_of(file)
        ),
        Note::NotInherited { file, keys } => format!(
            "not inherited from {}: {}; only compilers, flags, the template and the layout are",
            name_of(file),
            keys.join(", ")
        ),
        Note::Recognised(text) | Note::WeakConfinement(text) => text.clone(),
        Note::InputCount {
            count,
            has_validator,
        } => {
            let mut text = format!("the description has {}", counted(*count, "valid input"));
            if *has_validator {
                text += ", of which the validator may refuse some";
            }
            text
        }
        Note::TooManyToList => {
            "there are too many valid inputs to try them all, so the smallest are tried".into()
        }
        Note::GeneratorNotRepeatable => {
            "the generator gives different inputs for one seed, so --seed cannot repeat this run"
                .into()
        }
        Note::ShrinkingStopped(why) => format!("shrinking stopped: {why}"),
        Note::NotSaved(why) => format!("the failure was not saved: {why}"),
    }
}

fn unfit(why: &Unfit) -> String {
    match why {
        Unfit::NoAnswer => "no test has an answer to try it on".into(),
        Unfit::RefusesAnswer => "it does not accept a test's own answer".into(),
        Unfit::AcceptsEmptyOutput => "it accepts an empty output".into(),
        Unfit::RejectsNothing => "it does not reject an answer whose last token is changed".into(),
        Unfit::Broken(fault) => super::remarks(fault).unwrap_or(excerpt::one_line(&fault.message)),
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

fn no_effect(setting: IgnoredSetting) -> &'static str {
    match setting {
        IgnoredSetting::Large => {
            "--large has no effect: only the bundled problems have large boards"
        }
        IgnoredSetting::HelperTimeLimit => {
            "--helper-time-limit has no effect without a checker, interactor, validator, generator or brute force"
        }
        IgnoredSetting::ProtocolOfBundledChecker => {
            "--protocol has no effect on a bundled problem's checker"
        }
        IgnoredSetting::ProtocolWithoutChecker => {
            "the protocol has no effect without a checker or an interactor of your own"
        }
        IgnoredSetting::ComparisonBesideChecker => {
            "gridjudge.toml: `compare` and `tolerance` have no effect beside a checker or an interactor"
        }
        IgnoredSetting::BruteForceBesideInteractor => {
            "gridjudge.toml: `brute` has no effect beside an interactor"
        }
        IgnoredSetting::ToleranceInExactComparison => {
            "the tolerance has no effect when tokens or bytes must be the same; compare as `float`"
        }
        IgnoredSetting::MaxSizeOfGenerator => {
            "--max-size has no effect on a generator; give that its sizes as arguments"
        }
        IgnoredSetting::SubmitOfFolder => {
            "`submit` counts only in your own settings, and not in a folder's"
        }
        IgnoredSetting::Toolchain => {
            "--flags and --compiler have no effect: the solution is not a source file"
        }
    }
}

fn how_to_use(kind: FileKind) -> String {
    match kind {
        FileKind::Checker => "to judge with it, add --checker".into(),
        FileKind::Validator => "to check inputs with it, add --validator".into(),
        FileKind::Interactor => "to judge with it, add --interactor".into(),
        FileKind::Settings => format!("settings are read from {SETTINGS_FILE}"),
        FileKind::PackageManifest => "the package's tests are not beside it; \
             for its checker or tolerance, add --checker or --tolerance"
            .into(),
        FileKind::Description => "a description is read from input.spec, or from --spec".into(),
    }
}
