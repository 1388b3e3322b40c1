//! The notes that go to standard error while a command runs.

use gridjudge_judge::files::SETTINGS_FILE;
use gridjudge_judge::note::{FileKind, FuzzNote, IgnoredSetting, Note};
use gridjudge_judge::units;

use super::loading;
use super::remarks::remark;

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
            units::counted(*values, "value")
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
        Note::Loading(note) => loading::note(note),
        Note::Fuzzing(note) => fuzzing(note),
    }
}

fn fuzzing(note: &FuzzNote) -> String {
    match note {
        FuzzNote::InputCount {
            count,
            has_validator,
        } => {
            let mut text = format!(
                "the description has {}",
                units::counted(*count, "valid input")
            );
            if *has_validator {
                text += ", of which the validator may refuse some";
            }
            text
        }
        FuzzNote::TooManyToList => {
            "there are too many valid inputs to try them all, so the smallest are tried".into()
        }
        FuzzNote::GeneratorNotRepeatable => {
            "the generator gives different inputs for one seed, so --seed cannot repeat this run"
                .into()
        }
        FuzzNote::ShrinkingStopped(why) => format!("shrinking stopped: {why}"),
        FuzzNote::NotSaved(why) => format!("the failure was not saved: {why}"),
    }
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
