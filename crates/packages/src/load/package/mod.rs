//! Problem packages. Each format's reader fills in the problem through a [`Package`].
//!
//! A reader follows its format's own judge. An attribute that it does not know is refused by name if
//! it could change a verdict, and is otherwise noted as skipped.

mod archive;
mod builder;
mod cms;
mod generated;
mod kattis;
mod library_checker;
mod polygon;
mod yaml;

use std::path::Path;

use anyhow::Result;
use gridjudge_judge::{Hint, Options, Problem, files};

pub use archive::{holds_package, is_archive, past_wrappers, unpacked};
use builder::Package;
pub use generated::Generated;
pub use kattis::submissions_in;

/// Returns the format's name, such as "a CMS task".
type Reader = fn(&mut Package) -> Result<String>;

fn format_of(root: &Path) -> Option<Reader> {
    let has = |name: &str| root.join(name).exists();
    let has_in = |name: &str, word: &str| {
        has(name) && files::read_text(&root.join(name)).is_ok_and(|text| text.contains(word))
    };
    if has_in("problem.xml", "<judging") {
        Some(polygon::read)
    } else if has("problem.yaml") && (has("data") || has("submissions"))
        || has("domjudge-problem.ini") && has("data")
    {
        Some(kattis::read)
    } else if has_in("info.toml", "[[tests]]") {
        Some(library_checker::read)
    } else if has("task.yaml") && has("input") {
        Some(cms::read)
    } else if has("problem.xml") && has("tests") {
        // It is damaged, and the reader says how.
        Some(polygon::read)
    } else {
        None
    }
}

pub fn is_package(root: &Path) -> bool {
    format_of(root).is_some()
}

/// Lays the package over the `problem` that its folder makes. `None` for a plain folder.
pub fn read(root: &Path, problem: &mut Problem, options: &Options) -> Result<Option<Generated>> {
    let Some(reader) = format_of(root) else {
        return Ok(None);
    };
    let mut package = Package::new(root, problem, options)?;
    let format = reader(&mut package)?;
    package.finish(&format).map(Some)
}

/// For a plain folder that is compared with its answers, though it names a checker in a way that we do not read.
pub fn refuse_unread_checker(root: &Path) -> Result<()> {
    let config = files::read_text(&root.join("config"))
        .unwrap_or_default()
        .replace(' ', "");
    if config.contains("[task]") && config.lines().any(|line| line == "out_check=judge") {
        return Err(Hint::NamePisekJudge.error("a pisek task's `config` is not supported"));
    }
    kattis::refuse_installed_jury(root)
}
