//! Where a problem's tests are kept: built in, in its folder, or saved by the fuzzer.

mod contest;
pub mod cph;
mod discover;
mod entry;
mod layout;
pub mod saved;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::inputs::Inputs;
use crate::monitor::Monitor;
use crate::note::{NotATest, Note};
use crate::pool::Worker;
use crate::units::counted;
use crate::{check, files};
pub(crate) use discover::may_hold_tests;
pub use entry::TestEntry;

#[derive(Default)]
pub struct TestSet {
    pub built_in: Vec<TestEntry>,
    /// The folder to search, which also names the tests.
    pub folder: Option<PathBuf>,
    /// The files that solutions read and write, which a run by hand leaves behind.
    pub not_tests: Vec<String>,
    /// Whether the samples show both sides of an interaction, and so are no input for anything.
    pub samples_are_transcripts: bool,
    pub failures: saved::Failures,
    /// A package's tests, with which the folder is not searched.
    pub declared: Option<Vec<TestEntry>>,
    /// Tests that come after the others.
    pub more: Vec<TestEntry>,
    /// What a package has in the way of tests that are not among these, in words.
    pub left_out: Vec<String>,
}

pub struct TestList {
    pub saved: Vec<TestEntry>,
    pub built_in: Vec<TestEntry>,
    pub found: Vec<TestEntry>,
    /// What looked like a test and is not among them, in words.
    pub left_out: Vec<String>,
    /// Where this solution's failures go.
    pub failures: saved::Failures,
}

impl TestList {
    /// The saved failures come first.
    pub fn all(self) -> impl Iterator<Item = TestEntry> {
        itertools::chain!(self.saved, self.built_in, self.found)
    }

    /// A failure may have been saved under a description that has been corrected since.
    pub fn drop_invalid_failures(&mut self, worker: &mut Worker, inputs: &Inputs) {
        self.saved.retain(|entry| {
            let loaded = entry.load(worker, inputs);
            let is_invalid = loaded.is_err_and(|error| check::is_invalid_input(&error));
            if is_invalid {
                (worker.monitor).note(Note::InvalidFailure(entry.path.clone()));
            }
            !is_invalid
        });
    }

    /// The name of the solution's problem, if it shares its folder with others.
    pub fn one_of_several(&self) -> Option<&str> {
        self.failures.of_problem.as_deref()
    }
}

pub(crate) fn is_part_of_a_test(path: &Path) -> bool {
    !files::is_hidden(path) && (layout::is_input(path) || layout::is_answer(path))
}

/// Those that a user has put into a package's `test/`, as `test add` does.
pub fn added_tests(root: &Path) -> Result<Vec<TestEntry>> {
    let folder = Some(root.join("test")).filter(|it| it.is_dir());
    let found = folder.map(|it| discover::search(&it, &[])).transpose()?;
    Ok(found
        .iter()
        .flat_map(|it| &it.inputs)
        .map(|path| TestEntry::of_file(path, root))
        .collect())
}

impl TestSet {
    /// For a look at a folder's tests without its settings, which may be half written.
    pub fn of_folder(folder: &Path) -> TestSet {
        TestSet {
            folder: Some(folder.to_owned()),
            failures: saved::Failures::in_folder(folder, None),
            ..TestSet::default()
        }
    }

    /// A file, or the test with this name, whose folders may be left out.
    pub fn named(&self, name: &Path, source: Option<&Path>) -> Result<TestEntry> {
        if name.exists() || files::is_stdin(name) {
            return TestEntry::named(name);
        }
        let mut all = self.list(source, &Monitor::silent())?.all();
        let test = all.find(|test| Path::new(&test.name).ends_with(name));
        test.with_context(|| format!("there is no file or test called {}", files::name_of(name)))
    }

    /// The tests for the solution in the file `source`.
    pub fn list(&self, source: Option<&Path>, monitor: &Monitor) -> Result<TestList> {
        let root = self.folder.as_deref().unwrap_or(Path::new(""));
        let (mut failures, mut left_out) = (self.failures.clone(), self.left_out.clone());
        let mut mention = |paths: &[PathBuf], noun: &str, why: NotATest| {
            if !paths.is_empty() {
                let within = paths
                    .iter()
                    .map(|path| path.strip_prefix(root).unwrap_or(path).to_owned());
                monitor.note(Note::NotTests(why, within.collect()));
                // A transcript is no gap in the testing.
                if !matches!(why, NotATest::Transcript) {
                    left_out.push(format!("{} not used", counted(paths.len() as u64, noun)));
                }
            }
        };
        let mut inputs = Vec::new();
        if let Some(folder) = self.folder.as_ref().filter(|_| self.declared.is_none()) {
            discover::note_test_folders(folder);
            let found = discover::search(folder, &self.not_tests)?;
            let share = contest::share_of(source, found.inputs);
            mention(&found.lone_answers, "answer", NotATest::AnswerWithoutInput);
            mention(
                &found.second_answers,
                "second answer",
                NotATest::SecondAnswer,
            );
            mention(
                &discover::unsearched(folder),
                "folder",
                NotATest::UnsearchedFolder,
            );
            mention(&found.misnamed, "test file", NotATest::Misnamed);
            mention(&share.others, "other test", NotATest::OfAnotherProblem);
            failures.of_problem = share.problem;
            inputs = share.own;
            if self.samples_are_transcripts {
                let samples = inputs.extract_if(.., |it| layout::is_imported_sample(it));
                mention(&Vec::from_iter(samples), "sample", NotATest::Transcript);
            }
        }
        let entries = |paths: Vec<PathBuf>| -> Vec<_> {
            paths
                .iter()
                .map(|path| TestEntry::of_file(path, root))
                .collect()
        };
        Ok(TestList {
            saved: entries(failures.inputs()?),
            built_in: self.built_in.clone(),
            found: [
                self.declared.clone().unwrap_or_else(|| entries(inputs)),
                self.more.clone(),
            ]
            .concat(),
            left_out,
            failures,
        })
    }
}
