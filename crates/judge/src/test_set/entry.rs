//! A test that is read only when its turn comes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use gridjudge_runner::reads;
use gridjudge_spec::Strictness;
use gridjudge_spec::text::printable;

use super::discover::FAILURES;
use super::layout;
use crate::files::{self, MAX_TEST_BYTES};
use crate::inputs::Inputs;
use crate::pool::Worker;
use crate::test::{Test, TestConfig, Text};

#[derive(Clone)]
pub struct TestEntry {
    pub name: String,
    /// For a built-in test, its place in the project's sources.
    pub path: PathBuf,
    source: EntryOrigin,
}

#[derive(Clone)]
enum EntryOrigin {
    Embedded(&'static [u8]),
    File,
    /// One that a package lists, and so has validated.
    Declared {
        answer: Option<PathBuf>,
        config: Arc<TestConfig>,
    },
    /// An input and an answer that came through a pipe, or lie within some other file.
    Held(Text, Option<Text>),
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
            let input = files::read_clean(path, MAX_TEST_BYTES)?;
            entry.source = EntryOrigin::Held(input.into(), None);
        }
        Ok(entry)
    }

    /// Named by its path from `root`.
    pub fn of_file(path: &Path, root: &Path) -> TestEntry {
        let name = files::name_of(path.strip_prefix(root).unwrap_or(path));
        TestEntry {
            name: name.strip_suffix(".in").unwrap_or(&name).to_owned(),
            path: path.to_owned(),
            source: EntryOrigin::File,
        }
    }

    pub fn built_in(name: &str, path: PathBuf, input: &'static [u8]) -> TestEntry {
        TestEntry {
            name: name.to_owned(),
            path,
            source: EntryOrigin::Embedded(input),
        }
    }

    pub fn declared(
        name: &str,
        input: PathBuf,
        answer: Option<PathBuf>,
        config: Arc<TestConfig>,
    ) -> TestEntry {
        TestEntry {
            name: printable(name),
            path: input,
            source: EntryOrigin::Declared { answer, config },
        }
    }

    pub fn held(name: String, path: &Path, input: Text, answer: Option<Text>) -> TestEntry {
        TestEntry {
            name,
            path: path.to_owned(),
            source: EntryOrigin::Held(input, answer),
        }
    }

    pub fn answer_path(&self) -> Option<PathBuf> {
        match &self.source {
            EntryOrigin::Declared { answer, .. } => answer.clone(),
            EntryOrigin::File => layout::answer_to(&self.path),
            _ => None,
        }
    }

    pub fn place_for_answer(&self) -> PathBuf {
        match &self.source {
            EntryOrigin::Declared { .. } if self.path.extension().is_some_and(|it| it == "in") => {
                self.path.with_extension("ans")
            }
            _ => layout::place_for_answer(&self.path),
        }
    }

    /// For a declared test whose answer may have been written since.
    pub fn look_for_answer(&mut self) {
        let place = Some(self.place_for_answer()).filter(|it| it.exists());
        if let EntryOrigin::Declared {
            answer: answer @ None,
            ..
        } = &mut self.source
        {
            *answer = place;
        }
    }

    pub fn config(&self) -> Option<&Arc<TestConfig>> {
        match &self.source {
            EntryOrigin::Declared { config, .. } => Some(config),
            _ => None,
        }
    }

    /// Whether its input is a file of its own.
    pub fn is_file(&self) -> bool {
        matches!(
            self.source,
            EntryOrigin::File | EntryOrigin::Declared { .. }
        )
    }

    /// Whether a brute force would be asked for its answer.
    pub fn lacks_answer(&self) -> bool {
        self.is_saved_failure()
            || self.answer_path().is_none() && !matches!(self.source, EntryOrigin::Held(_, Some(_)))
    }

    fn is_saved_failure(&self) -> bool {
        self.path.iter().any(|part| part == FAILURES)
    }

    pub fn load(&self, worker: &mut Worker, inputs: &Inputs) -> Result<Test> {
        let path = &self.path;
        let answer = self.answer_path();
        if self.is_file() && !self.is_saved_failure() {
            answer
                .iter()
                .chain([path])
                .for_each(|path| reads::note(path));
        }
        Ok(match &self.source {
            EntryOrigin::Embedded(input) => Test::new(*input),
            EntryOrigin::File => Test {
                input: inputs.read(worker, path, Strictness::Lenient)?,
                answer: answer.map(|path| Text::read(worker, &path)).transpose()?,
                answer_is_provisional: self.is_saved_failure(),
                ..Test::new("")
            },
            EntryOrigin::Declared { config, .. } => Test {
                answer: answer.map(|path| Text::read(worker, &path)).transpose()?,
                config: Some(config.clone()),
                ..Test::new(Text::read(worker, path)?)
            },
            EntryOrigin::Held(input, answer) => Test {
                answer: answer.clone(),
                ..Test::new(
                    inputs
                        .admit(worker, input)
                        .with_context(|| self.name.clone())?,
                )
            },
        })
    }
}
