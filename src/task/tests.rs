//! A problem's tests: built in, found in its folder, or saved by the fuzzer.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_checker::{Scale, Strictness};

use super::{Task, discover, saved};
use crate::files::{self, MAX_TEST_BYTES};

struct Embedded {
    problem: &'static str,
    name: &'static str,
    large: bool,
    input: &'static [u8],
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/tests.rs"));

/// A valid input, and its answer if one is known.
#[derive(Clone)]
pub struct Test {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl From<String> for Test {
    fn from(input: String) -> Test {
        Test {
            input: input.into(),
            answer: None,
        }
    }
}

/// A test that is read only when its turn comes.
pub struct TestEntry {
    pub name: String,
    source: Source,
}

enum Source {
    Embedded(&'static [u8]),
    File(PathBuf),
}

impl TestEntry {
    /// Named by its path from `root`.
    pub fn of_file(path: &Path, root: &Path) -> TestEntry {
        let name = files::name_of(path.strip_prefix(root).unwrap_or(path));
        TestEntry {
            name: name.strip_suffix(".in").unwrap_or(&name).to_owned(),
            source: Source::File(path.to_owned()),
        }
    }

    pub fn load(&self, task: &Task) -> Result<Test> {
        let path = match &self.source {
            Source::Embedded(input) => {
                return Ok(Test {
                    input: input.to_vec(),
                    answer: None,
                });
            }
            Source::File(path) => path,
        };
        // A saved answer is an earlier brute force's, which may have been the one at fault.
        let is_outdated = task.brute.is_some() && path.iter().any(|part| part == saved::FOLDER);
        let answer = discover::answer_to(path)
            .filter(|_| !is_outdated)
            .map(|path| files::read_clean(&path, MAX_TEST_BYTES));
        Ok(Test {
            input: task.read_input(path, Strictness::Lenient)?,
            answer: answer.transpose()?,
        })
    }
}

impl Task {
    /// Reads an input file, validated as far as it can be and tidied for a solution.
    pub fn read_input(&self, path: &Path, strictness: Strictness) -> Result<Vec<u8>> {
        let input = match (self.bundled(), strictness) {
            // Streamed, so that an endless or absurd input is refused at its first token.
            (Some(problem), Strictness::Strict) => {
                let mut raw = std::io::BufReader::new(files::open(path)?);
                let valid = problem.validate(&mut raw, self.scale, strictness);
                valid.with_context(|| files::name_of(path))?.text.into()
            }
            (Some(problem), _) => {
                let valid = problem.validate(&mut files::open_text(path)?, self.scale, strictness);
                valid.with_context(|| files::name_of(path))?.text.into()
            }
            (None, Strictness::Lenient) => files::read_clean(path, MAX_TEST_BYTES)?,
            (None, Strictness::Strict) => files::read(path, MAX_TEST_BYTES)?,
        };
        self.admit(input, strictness)
            .with_context(|| files::name_of(path))
    }

    pub fn saved_tests(&self) -> Result<Vec<TestEntry>> {
        let root = self.folder.as_deref().unwrap_or(Path::new(""));
        let paths = saved::inputs(self)?;
        Ok(paths
            .iter()
            .map(|path| TestEntry::of_file(path, root))
            .collect())
    }

    /// The problem's own tests, the sample first.
    pub fn own_tests(&self) -> Result<Vec<TestEntry>> {
        if let Some(folder) = &self.folder {
            let paths = discover::inputs(folder)?;
            return Ok(paths
                .iter()
                .map(|path| TestEntry::of_file(path, folder))
                .collect());
        }
        let wanted = |test: &&Embedded| {
            test.problem == self.name && (!test.large || self.scale == Scale::Large)
        };
        let mut tests: Vec<_> = EMBEDDED.iter().filter(wanted).collect();
        tests.sort_by_key(|test| (test.large, test.name != "sample"));
        let entry = |test: &Embedded| TestEntry {
            name: test.name.to_owned(),
            source: Source::Embedded(test.input),
        };
        Ok(tests.into_iter().map(entry).collect())
    }
}
