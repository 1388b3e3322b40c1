//! Mentions what the user gave that plays no part, or is most likely mistyped.

use std::path::Path;
use std::time::Duration;

use gridjudge_judge::note::{FileKind, IgnoredSetting};
use gridjudge_judge::units::MB;
use gridjudge_judge::{Monitor, Note, Options, Problem, Verifier, files};
use gridjudge_runner::Language;
use itertools::Itertools;

use super::settings::FILE_NAME;

pub fn mention_options(problem: &Problem, options: &Options, monitor: &Monitor) {
    if options.large && problem.inputs.board.is_none() {
        monitor.note(IgnoredSetting::Large);
    }
    if options.helper_time_limit.is_some() && problem.tools().is_empty() {
        monitor.note(IgnoredSetting::HelperTimeLimit);
    }
    if options.protocol.is_some() && problem.test_set.folder.is_none() {
        monitor.note(IgnoredSetting::ProtocolOfBundledChecker);
    }
    let limits = problem.limits.usual();
    if !(Duration::from_millis(20)..Duration::from_secs(250)).contains(&limits.time) {
        monitor.note(Note::OddTimeLimit(limits.time));
    }
    if limits.memory_bytes >= 32_000 * MB {
        monitor.note(Note::OddMemoryLimit(limits.memory_bytes));
    }
}

/// Files in `folder` that look like its settings, its description or its jury.
pub fn mention_files(folder: &Path, problem: &Problem, except: Option<&Path>, monitor: &Monitor) {
    let compares = matches!(problem.jury.verifier, Verifier::Compare(_));
    let paths = files::all_entries_in(folder);
    let is_excepted = |path: &Path| except.is_some_and(|it| files::are_same(it, path));
    for path in paths
        .filter(|path| path.is_file() && !is_excepted(path))
        .sorted()
    {
        let name = files::name_of(path.file_name().unwrap_or_default().as_ref());
        let lower = name.to_lowercase();
        let bare = lower.trim_start_matches('.').trim_end_matches(".txt");
        let source_stem = Language::of(&path).and(lower.split('.').next());
        let looks_like = match source_stem {
            Some("check" | "checker" | "chk") if compares => FileKind::Checker,
            Some("validator" | "validate") if problem.inputs.validators.is_empty() => {
                FileKind::Validator
            }
            Some("interactor") if problem.jury.interactor.is_none() => FileKind::Interactor,
            None if strsim::damerau_levenshtein(bare, FILE_NAME) <= 2
                && !folder.join(FILE_NAME).exists() =>
            {
                FileKind::Settings
            }
            None if compares && ["problem.yaml", "problem.xml"].contains(&bare) => {
                FileKind::PackageManifest
            }
            None if bare.ends_with(".spec")
                && problem.inputs.description.is_none()
                && problem.jury.description().is_none() =>
            {
                FileKind::Description
            }
            _ => continue,
        };
        monitor.note(Note::UnusedFile { name, looks_like });
    }
}

/// The parts of a package that we cannot use, and that change no verdict.
pub fn mention_unsupported(problem: &Problem, monitor: &Monitor) {
    if let Some(first) = problem.unsupported.first() {
        monitor.note(Note::Unsupported {
            first: first.clone(),
            has_more: !problem.unsupported.iter().all_equal(),
        });
    }
}
