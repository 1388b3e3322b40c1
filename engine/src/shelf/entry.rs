//! A test that is read only when its turn comes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_checker::Strictness;

use super::discover::FAILURES;
use super::layout;
use crate::files::{self, MAX_TEST_BYTES};
use crate::inputs::Inputs;
use crate::pool::Worker;
use crate::test::{Test, Text};

/// A file of `testdata/` that the build took in.
pub struct Embedded {
    pub problem: &'static str,
    pub name: &'static str,
    pub large: bool,
    pub input: &'static [u8],
}

pub struct TestEntry {
    pub name: String,
    /// For a built-in test, its place in the project's sources.
    pub path: PathBuf,
    source: Source,
}

enum Source {
    Embedded(&'static [u8]),
    File,
    Piped(Text),
}

impl TestEntry {
    /// A file that the user named. A pipe is read now, since it can be read only once.
    pub fn named(path: &Path) -> Result<TestEntry> {
        let mut entry = TestEntry::of_file(path, Path::new(""));
        if files::is_stdin(path)
            || path
                .metadata()
                .is_ok_and(|file| !file.is_file() && !file.is_dir())
        {
            entry.source = Source::Piped(files::read_clean(path, MAX_TEST_BYTES)?.into());
        }
        Ok(entry)
    }

    /// Named by its path from `root`.
    pub(super) fn of_file(path: &Path, root: &Path) -> TestEntry {
        let name = files::name_of(path.strip_prefix(root).unwrap_or(path));
        TestEntry {
            name: name.strip_suffix(".in").unwrap_or(&name).to_owned(),
            path: path.to_owned(),
            source: Source::File,
        }
    }

    pub(super) fn built_in(test: &Embedded) -> TestEntry {
        let folder = if test.large { "large" } else { "tests" };
        TestEntry {
            name: test.name.to_owned(),
            path: format!("testdata/{}/{folder}/{}.in", test.problem, test.name).into(),
            source: Source::Embedded(test.input),
        }
    }

    pub(crate) fn load(&self, worker: &mut Worker, inputs: &Inputs) -> Result<Test> {
        let path = &self.path;
        Ok(match &self.source {
            Source::Embedded(input) => Test::new(*input),
            Source::Piped(input) => Test::new(
                inputs
                    .admit(worker, input)
                    .with_context(|| files::name_of(path))?,
            ),
            Source::File => Test {
                input: inputs.read(worker, path, Strictness::Lenient)?,
                answer: layout::answer_to(path)
                    .map(|path| Text::read(worker, &path))
                    .transpose()?,
                answer_is_provisional: path.iter().any(|part| part == FAILURES),
                is_optional: false,
            },
        })
    }
}
