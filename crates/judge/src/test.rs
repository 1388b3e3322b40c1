//! A test, and the texts that it is made of.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use gridjudge_runner::Input;
use gridjudge_spec::text::{clean_into, cleaned};
use tempfile::{NamedTempFile, TempPath};

use crate::captured::Captured;
use crate::files::{self, MAX_TEST_BYTES};
use crate::monitor::Unit;
use crate::pool::Worker;
use crate::units::MB;

/// A longer text goes to disk, so that memory does not grow with the tests or with the jobs.
const MAX_IN_MEMORY: u64 = 4 * MB;

/// A valid input, and its answer if one is known.
#[derive(Clone)]
pub struct Test {
    pub input: Text,
    pub answer: Option<Text>,
    /// The answer is an earlier brute force's or a warm run's, which may have been the one at fault.
    pub answer_is_provisional: bool,
    /// The run was not about this test, so the lack of an answer must not stop it.
    pub is_optional: bool,
    /// `None` for the problem's usual one.
    pub config: Option<Arc<TestConfig>>,
    /// Whether it is a second or later run on one test, of which the checker may keep notes.
    pub is_later_pass: bool,
}

/// What a package configures for one test.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct TestConfig {
    /// For the solution.
    pub args: Vec<String>,
    /// For a Kattis output validator, which may be the interactor.
    pub kattis_args: Vec<String>,
    /// For a testlib checker. A testlib interactor would take them for a report file.
    pub testlib_args: Vec<String>,
    /// By the validator's name, or for all of them under the empty one.
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// Whether validators get the input's bytes, with no repair of line ends or encoding.
    pub is_validated_as_stored: bool,
    pub full_points: Option<FullPoints>,
}

/// The points that a testlib checker must give for an output to pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FullPoints {
    /// The bits of an `f64`.
    Stated(u64),
    /// Those that it gives to the answer.
    OfAnswer,
    /// 100, as it gives a percentage of what the test is worth.
    Percent,
}

impl TestConfig {
    pub fn args_for_validator(&self, name: &str) -> impl Iterator<Item = &String> {
        let own = self
            .validator_args
            .get(name)
            .or(self.validator_args.get(""));
        own.into_iter().flatten().chain(&self.args)
    }
}

impl Test {
    pub fn new(input: impl Into<Text>) -> Test {
        Test {
            input: input.into(),
            answer: None,
            answer_is_provisional: false,
            is_optional: false,
            config: None,
            is_later_pass: false,
        }
    }

    /// A path at which a tool can read the answer, if there is one.
    pub fn hand_over_answer(&self, worker: &mut Worker) -> Result<Option<PathBuf>> {
        let answer = self.answer.as_ref();
        answer.map(|it| it.hand_over(worker, "answer")).transpose()
    }
}

/// An input or an answer as a judge would store it. Copies share the bytes.
#[derive(Clone)]
pub enum Text {
    InMemory(Arc<Vec<u8>>),
    OnDisk(Arc<TempPath>),
}

impl<T: Into<Vec<u8>>> From<T> for Text {
    fn from(bytes: T) -> Text {
        Text::InMemory(Arc::new(bytes.into()))
    }
}

impl From<&Text> for Captured {
    fn from(text: &Text) -> Captured {
        match text {
            Text::InMemory(bytes) => Captured::Bytes(bytes.to_vec()),
            Text::OnDisk(path) => Captured::File(path.to_path_buf()),
        }
    }
}

impl Text {
    /// A file as the user saved it.
    pub fn read(worker: &mut Worker, path: &Path) -> Result<Text> {
        let Some(length) = files::regular_length(path) else {
            return Ok(files::read_clean(path, MAX_TEST_BYTES)?.into());
        };
        files::ensure_within(path, length, MAX_TEST_BYTES)?;
        Text::canonical(worker, files::open(path)?, length)
            .with_context(|| files::cannot_read(path))
    }

    pub fn canonical(worker: &mut Worker, source: impl Read, length: u64) -> Result<Text> {
        if length <= MAX_IN_MEMORY {
            return Ok(cleaned(source)?.into());
        }
        let stage = worker
            .monitor
            .stage("reading a test", Some(length), Unit::Bytes);
        let folder = worker.files_dir()?;
        let copy = NamedTempFile::new_in(&folder)
            .and_then(|mut copy| clean_into(stage.watch(source), &mut copy).map(|()| copy));
        let copy =
            copy.with_context(|| format!("cannot copy it to {}", files::name_of(&folder)))?;
        Ok(Text::OnDisk(Arc::new(copy.into_temp_path())))
    }

    pub fn length(&self) -> u64 {
        match self {
            Text::InMemory(bytes) => bytes.len() as u64,
            Text::OnDisk(path) => files::regular_length(path).unwrap_or(0),
        }
    }

    pub fn reader(&self) -> Box<dyn BufRead + '_> {
        match self {
            Text::InMemory(bytes) => Box::new(&bytes[..]),
            Text::OnDisk(path) => match File::open(&**path) {
                Ok(file) => Box::new(BufReader::with_capacity(1 << 17, file)),
                Err(error) => files::unreadable(error.into()),
            },
        }
    }

    /// All of it at once. Too little memory is an error.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Text::InMemory(bytes) => Cow::Borrowed(&bytes[..]),
            Text::OnDisk(path) => std::fs::read(&**path)
                .context("cannot load the test")?
                .into(),
        })
    }

    pub fn as_input(&self) -> Input<'_> {
        match self {
            Text::InMemory(bytes) => Input::Bytes(bytes),
            Text::OnDisk(path) => Input::File(path),
        }
    }

    /// A path at which a tool can read it.
    pub fn hand_over(&self, worker: &mut Worker, name: &str) -> Result<PathBuf> {
        match self {
            Text::InMemory(bytes) => worker.hand_over(name, &bytes[..]),
            Text::OnDisk(path) => Ok(path.to_path_buf()),
        }
    }
}
