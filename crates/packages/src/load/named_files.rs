//! The files that an option or a setting names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_judge::build_spec::BuildPlan;
use gridjudge_judge::tool::GENERATOR;
use gridjudge_judge::toolchains::{Toolchains, UNCLOSED_QUOTE};
use gridjudge_judge::{Generator, Monitor, SpecFile, Tool, files};
use gridjudge_runner::Limits;

/// The flags of C and C++ compilers, rustc and Java that take a path.
const PATH_FLAGS: [&str; 14] = [
    "-I",
    "-L",
    "-B",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-include",
    "-imacros",
    "--sysroot=",
    "-cp",
    "-classpath",
    "-sourcepath",
    "--extern",
    "@",
];

pub fn named_tool(
    role: &'static str,
    path: PathBuf,
    toolchains: &Toolchains,
    limits: Limits,
) -> Tool {
    let recipe = BuildPlan::source(path.clone(), toolchains.for_tool(&path));
    Tool::new(role, path, recipe, limits)
}

/// An option's path counts from the current folder, a setting's from the problem's.
pub fn chosen(
    folder: &Path,
    option: &Option<PathBuf>,
    setting: &Option<PathBuf>,
) -> Option<PathBuf> {
    option
        .clone()
        .or_else(|| Some(files::counted_from(folder, setting.as_ref()?)))
}

/// A command line from the settings, with the paths that exist in `folder` made absolute. Any other
/// path is left to count from the current folder.
pub fn anchored(folder: &Path, words: &[String]) -> Vec<String> {
    let anchor = |word: &String, before: &str| {
        let start = match PATH_FLAGS.iter().find(|flag| word.starts_with(**flag)) {
            _ if before == "--extern" || word.starts_with("--extern=") || before == "-L" => {
                word.rfind('=').map_or(0, |at| at + 1)
            }
            Some(flag) => flag.len(),
            None if PATH_FLAGS.contains(&before) => 0,
            // A compiler, or one more source or object file.
            None if !word.starts_with('-') && word.contains(['/', '.']) && before != "-D" => 0,
            None => return None,
        };
        let (flag, path) = word.split_at(start);
        let path = std::path::absolute(folder.join(path))
            .ok()
            .filter(|full| !path.is_empty() && full.exists())?;
        Some(format!("{flag}{}", path.to_str()?))
    };
    let before = std::iter::once("").chain(words.iter().map(String::as_str));
    words
        .iter()
        .zip(before)
        .map(|(word, before)| anchor(word, before).unwrap_or(word.clone()))
        .collect()
}

pub fn read_spec_file(path: &Path, monitor: &Monitor) -> Result<SpecFile> {
    gridjudge_runner::reads::note(path);
    Ok(SpecFile {
        name: files::name_of(path),
        text: files::read_text(path)?,
        line_width: monitor.line_width,
    })
}

/// `command` counts from `folder`. If all of it names a file, that has no arguments, whatever spaces
/// its path holds.
pub fn generator(
    folder: &Path,
    command: &Path,
    tool: impl Fn(&'static str, PathBuf) -> Tool,
) -> Result<Generator> {
    let whole = files::counted_from(folder, command);
    let words = match command
        .to_str()
        .filter(|text| text.contains(' ') && !whole.exists())
    {
        Some(text) => gridjudge_runner::words::split(text)
            .with_context(|| format!("the generator's command: {UNCLOSED_QUOTE}"))?,
        None => Vec::new(),
    };
    let (path, args) = match words.split_first() {
        Some((file, args)) if files::counted_from(folder, file).is_file() => {
            (files::counted_from(folder, file), args.to_vec())
        }
        _ => (whole, Vec::new()),
    };
    Ok(Generator {
        tool: tool(GENERATOR, path),
        args,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_name_a_path_in_the_folder_are_anchored() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["inc", "c", "1", "x.h", "lib.rlib"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let words = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let line = "%./c -I%inc -I %inc -Imissing -x c -DN=1 -D x.h -include %x.h --extern a=%lib.rlib -O2";
        let expected = line
            .replace('%', &format!("{}/", folder.path().display()))
            .replace("/./", "/");
        assert_eq!(
            anchored(folder.path(), &words(&line.replace('%', ""))),
            words(&expected)
        );
    }
}
