//! Which problem and solution are meant, when either may have been left out.

use std::path::{Path, PathBuf};

use gridjudge_judge::{Submission, files};
use gridjudge_packages::load::{lookup, survey};
use gridjudge_runner::Language;

use crate::console;

/// `first` stands where the problem does. Without one, the problem is the current folder.
pub fn of(first: Option<PathBuf>, submission: Submission) -> (PathBuf, Submission) {
    let Some(path) = first else {
        return (".".into(), submission);
    };
    let is_source = path.is_file() || Language::of(&path).is_some() && !path.is_dir();
    if !is_source || lookup::is_archive(&path) || !matches!(submission, Submission::Bundled) {
        return (lookup::by_letter(&path).unwrap_or(path), submission);
    }
    if path.to_str().and_then(lookup::by_name).is_some() {
        let name = files::name_of(&path);
        console::note(&format!(
            "judging the bundled solution; for the file {name}, run `gridjudge judge {name} ./{name}`"
        ));
        return (path, submission);
    }
    // An editor runs `judge b/main.cpp` from the contest's folder. A folder above the current one
    // may hold anything, as /tmp does.
    let beside = files::folder_of(&path);
    let real = |folder: &Path| folder.canonicalize().unwrap_or_default();
    let is_above = real(Path::new(".")).starts_with(real(beside));
    let folder = if is_above || !survey::looks_like_a_problem(beside) {
        ".".into()
    } else if lookup::by_name(&beside.to_string_lossy()).is_some() {
        Path::new(".").join(beside)
    } else {
        beside.to_owned()
    };
    (folder, Submission::File(path))
}
