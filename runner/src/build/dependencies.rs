//! The local headers and modules that a source depends on.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The prerequisites in the makefile rules that gcc, clang and rustc write.
pub(super) fn parse(depfile: &str) -> Vec<PathBuf> {
    let joined = depfile.replace("\r\n", "\n").replace("\\\n", " ");
    let rules = joined.lines().filter(|line| !line.starts_with('#'));
    let lists = rules.filter_map(|rule| Some(rule.split_once(": ")?.1));
    // No path holds a NUL, so one can stand in for an escaped space.
    let lists: Vec<String> = lists.map(|list| list.replace("\\ ", "\0")).collect();
    let unescape = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    };
    let words = lists.iter().flat_map(|list| list.split_ascii_whitespace());
    let mut paths: Vec<PathBuf> = words.map(|word| unescape(word).into()).collect();
    paths.sort();
    paths.dedup();
    paths
}

/// The quoted includes that exist beside the source. One that appears there hides a header of the
/// same name that was found elsewhere, which no list of the files read can foresee.
pub(super) fn headers_beside(text: &str, folder: &Path) -> Vec<String> {
    let includes = text.lines().filter(|line| line.contains("include"));
    let names = includes.filter_map(|line| line.split('"').nth(1));
    names
        .filter(|name| folder.join(name).is_file())
        .map(str::to_owned)
        .collect()
}

pub(super) fn changed_since(file: &Path, moment: SystemTime) -> bool {
    match file.metadata().and_then(|metadata| metadata.modified()) {
        // A date in the future is a wrong clock's doing, not an edit.
        Ok(modified) => moment < modified && modified <= SystemTime::now(),
        Err(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_continuations_and_comments_are_understood() {
        let depfile = "out: /a\\ b/main.cpp \\\n lib/$$x\\#.h\n\nlib/y.h:\n# env-dep: X=1\n";
        assert_eq!(
            parse(depfile),
            ["/a b/main.cpp", "lib/$x#.h"].map(PathBuf::from)
        );
    }
}
