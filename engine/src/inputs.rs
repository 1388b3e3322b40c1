//! Which inputs are valid, and where new ones come from.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use gridjudge_checker::{Description, Space, Strictness};
use gridjudge_runner::{Input, Job};

use crate::board::Board;
use crate::files::{self, MAX_TEST_BYTES};
use crate::pool::Worker;
use crate::ruling::Ruling;
use crate::test::Text;
use crate::tool::{self, Tool};

/// An input must satisfy both the board and the description. The last of the three that is there
/// makes new ones.
pub struct Inputs {
    pub board: Option<Board>,
    pub description: Option<Description>,
    pub generator: Option<Tool>,
}

/// What a generator printed, if anything, and why that is of no use.
pub struct Misgenerated {
    pub input: Text,
    pub fault: Ruling,
}

impl Inputs {
    /// The valid inputs, if they are known.
    pub fn space(&self, max_size: Option<u64>) -> Option<Box<dyn Space>> {
        match &self.description {
            Some(description) => Some(Box::new(description.clone().limited_to(max_size))),
            None => self
                .board
                .map(|board| board.rules.space(board.scale, max_size)),
        }
    }

    /// Checks a size that the user gave with `flag`.
    pub fn ensure_size(&self, flag: &str, size: Option<u64>) -> Result<()> {
        match (self.board, &self.description, size) {
            (Some(board), None, Some(size)) => board.ensure_size(flag, size),
            _ => Ok(()),
        }
    }

    /// Reads an input file, validated as far as it can be and tidied for a solution.
    pub fn read(&self, worker: &mut Worker, path: &Path, strictness: Strictness) -> Result<Text> {
        let input = match (self.board, strictness) {
            (Some(board), _) => board.read_input(path, strictness)?.into(),
            (None, Strictness::Lenient) => Text::read(worker, path)?,
            (None, Strictness::Strict) => files::read(path, MAX_TEST_BYTES)?.into(),
        };
        self.ensure_described(&input, strictness)
            .with_context(|| files::name_of(path))?;
        Ok(input)
    }

    /// Like `read`, for an input that is at hand.
    pub fn admit(&self, input: &Text) -> Result<Text> {
        self.ensure_described(input, Strictness::Lenient)?;
        let Some(Board { rules, scale }) = self.board else {
            return Ok(input.clone());
        };
        Ok(rules
            .validate(&mut input.reader(), scale, Strictness::Lenient)?
            .text
            .into())
    }

    fn ensure_described(&self, input: &Text, strictness: Strictness) -> Result<()> {
        match &self.description {
            Some(description) => Ok(description.validate(&input.bytes()?, strictness)?),
            None => Ok(()),
        }
    }

    /// Runs `generator` with `seed`.
    pub fn generate(
        &self,
        worker: &mut Worker,
        generator: &Tool,
        seed: u64,
    ) -> Result<Result<Text, Misgenerated>> {
        let args = [OsString::from(seed.to_string())];
        let built = generator.built(&worker.monitor)?;
        let job = Job {
            args: &args,
            rough_memory: true,
            ..Job::new(&built.program, Input::Bytes(b""), generator.limits)
        };
        let role = format!("generator, with seed {seed},");
        Ok(match tool::output_of(&role, worker, built, &job)? {
            Err(mishap) => Err(Misgenerated {
                input: "".into(),
                fault: mishap.into(),
            }),
            Ok((input, _)) if input.length() == 0 => Err(Misgenerated {
                input,
                fault: Ruling::fault(format!("the {role} printed nothing")),
            }),
            Ok((input, _)) => self.admit(&input).map_err(|why| Misgenerated {
                input,
                fault: Ruling::fault(format!("the {role} made an {why}")),
            }),
        })
    }
}
