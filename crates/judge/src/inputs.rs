//! Which inputs are valid, and where new ones come from.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use gridjudge_spec::description::{Keep, Spec};
use gridjudge_spec::{Space, Strictness};

use crate::board::Board;
use crate::described::{Description, InvalidInput};
use crate::files::{self, MAX_TEST_BYTES};
use crate::pool::Worker;
use crate::ruling::Ruling;
use crate::test::{TestConfig, Text};
use crate::tool::Tool;
use crate::validator::Validator;

/// Replaced by the seed in a generator's arguments. Without it, the seed comes last.
const SEED_PLACEHOLDER: &str = "{seed}";

/// An input must satisfy the board, the description and the validators. New ones come from the
/// generator, or else the description, or else the board, or else the tests.
#[derive(Default)]
pub struct Inputs {
    pub board: Option<Board>,
    pub description: Option<Description>,
    pub validators: Vec<Validator>,
    pub generator: Option<Generator>,
    /// For an input that is none of the problem's tests.
    pub usual_config: Arc<TestConfig>,
    /// Whether new ones are made by changing the problem's tests.
    pub mutates_tests: bool,
}

pub struct Generator {
    pub tool: Tool,
    pub args: Vec<String>,
}

/// What a generator printed, if anything, and the jury error: it failed or the input is invalid.
pub struct GeneratorError {
    pub input: Text,
    pub fault: Ruling,
}

impl Inputs {
    pub fn tools(&self) -> Vec<&Tool> {
        self.generator
            .iter()
            .map(|generator| &generator.tool)
            .chain(self.validators.iter().map(|validator| &validator.tool))
            .collect()
    }

    /// The board's inputs, unless there is a description.
    pub fn space(&self, max_size: Option<u64>) -> Option<Box<dyn Space>> {
        let board = self.board.filter(|_| self.description.is_none())?;
        Some(board.rules.space(board.scale, max_size))
    }

    pub fn spec(&self, max_size: Option<u64>) -> Option<Spec> {
        Some(self.description.as_ref()?.spec.clone().limited_to(max_size))
    }

    /// Checks a size that the user asked for.
    pub fn ensure_size(&self, size: Option<u64>) -> Result<()> {
        match (self.board, &self.description, size) {
            (Some(board), None, Some(size)) => board.ensure_size(size),
            _ => Ok(()),
        }
    }

    /// Reads an input file, validated as far as it can be and in the canonical format.
    pub fn read(&self, worker: &mut Worker, path: &Path, strictness: Strictness) -> Result<Text> {
        let input = match (self.board, strictness) {
            (Some(board), _) => board.read_input(path, strictness)?.into(),
            (None, Strictness::Lenient) => Text::read(worker, path)?,
            (None, Strictness::Strict) => files::read(path, MAX_TEST_BYTES)?.into(),
        };
        (self.ensure_described(&input, strictness))
            .and_then(|()| self.ensure_validators_accept(worker, &input))
            .with_context(|| files::name_of(path))?;
        Ok(input)
    }

    /// Like `read`, for an input that is already loaded.
    pub fn admit(&self, worker: &mut Worker, input: &Text) -> Result<Text> {
        let input = self.canonical(input)?;
        self.ensure_validators_accept(worker, &input)
            .map(|()| input)
    }

    /// Checks it against the description and the board, but not the validators, and normalises it.
    pub fn canonical(&self, input: &Text) -> Result<Text> {
        self.ensure_described(input, Strictness::Lenient)?;
        let Some(Board { rules, scale }) = self.board else {
            return Ok(input.clone());
        };
        Ok(rules
            .validate(&mut input.reader(), scale, Strictness::Lenient)?
            .text
            .into())
    }

    /// Accepts an input if the search for its `hidden` (unprinted) values was inconclusive.
    fn ensure_described(&self, input: &Text, strictness: Strictness) -> Result<()> {
        let Some(described) = &self.description else {
            return Ok(());
        };
        let input = input.bytes()?;
        match described.spec.read(&input, strictness, Keep::Nothing) {
            Err(error) if !error.is_undecided => Err(described.validation_error(error, &input)),
            _ => Ok(()),
        }
    }

    /// Fails for an input that `read` accepted only because that search was inconclusive.
    pub fn ensure_decided(&self, input: &Text) -> Result<()> {
        if let Some(Description { spec, .. }) = &self.description
            && spec.has_hidden()
            && let Err(error) = spec.read(&input.bytes()?, Strictness::Lenient, Keep::Nothing)
        {
            let why = error.failure.to_string();
            bail!("{}", why.trim_start_matches("invalid input: "));
        }
        Ok(())
    }

    fn ensure_validators_accept(&self, worker: &mut Worker, input: &Text) -> Result<()> {
        match worker.in_new_processes(|worker| self.refusal(worker, input))? {
            Some(why) => Err(InvalidInput(format!("invalid input: {why}")).into()),
            None => Ok(()),
        }
    }

    /// Why a validator rejects `input`, or `None` if all accept it.
    pub fn refusal(&self, worker: &mut Worker, input: &Text) -> Result<Option<String>> {
        self.refusal_on(worker, input, &self.usual_config)
    }

    pub fn refusal_on(
        &self,
        worker: &mut Worker,
        input: &Text,
        config: &TestConfig,
    ) -> Result<Option<String>> {
        let mut refusals = self
            .validators
            .iter()
            .map(|it| it.refusal(worker, input, config));
        refusals.find_map(Result::transpose).transpose()
    }

    /// Runs `generator` with `seed`. The validator has yet to see what it made.
    pub fn generate(
        &self,
        worker: &mut Worker,
        generator: &Generator,
        seed: u64,
    ) -> Result<Result<Text, GeneratorError>> {
        let mut args = generator.args.clone();
        if !args.iter().any(|arg| arg.contains(SEED_PLACEHOLDER)) {
            args.push(SEED_PLACEHOLDER.to_owned());
        }
        let with_seed = |arg: &String| arg.replace(SEED_PLACEHOLDER, &seed.to_string()).into();
        let args: Vec<OsString> = args.iter().map(with_seed).collect();
        let job = generator.tool.job(&worker.monitor, &args)?;
        let (input, mut fault) = match generator.tool.output(worker, &job)? {
            Err(fault) => ("".into(), fault),
            Ok((input, _)) if input.length() == 0 => {
                (input, Ruling::fault("the generator printed nothing"))
            }
            Ok((input, _)) => match self.canonical(&input) {
                Ok(input) => return Ok(Ok(input)),
                Err(why) => (input, Ruling::fault(format!("the generator made an {why}"))),
            },
        };
        fault.message = format!("with seed {seed}, {}", fault.message);
        Ok(Err(GeneratorError { input, fault }))
    }
}
