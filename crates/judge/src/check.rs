//! One input, or one output, that the user has at hand. No solution is run.

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridjudge_spec::{CheckError, Strictness, text};

use crate::board::Board;
use crate::captured::Captured;
use crate::described::InvalidInput;
use crate::files;
use crate::hint::Hint;
use crate::judge::{Evidence, odd_bytes};
use crate::jury::Verifier;
pub use crate::jury::without_testlib_prefix;
use crate::monitor::{Monitor, Unit};
use crate::pool::Worker;
use crate::problem::Problem;
use crate::ruling::Ruling;
use crate::test::{Test, Text};
use crate::tool;
use crate::units::MB;

/// How much of a piped output is kept for showing a fault. Any board within a judge's limits fits.
const KEPT_OF_PIPE: usize = 12 * MB as usize;

/// Whether `error` says that an input is invalid, as opposed to unreadable.
pub fn is_invalid_input(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(CheckError::Input(_))) || error.is::<InvalidInput>()
}

pub fn input(
    worker: &mut Worker,
    problem: &Problem,
    path: &Path,
    strictness: Strictness,
) -> Result<Ruling> {
    let inputs = &problem.inputs;
    ensure!(
        inputs.board.is_some() || inputs.description.is_some() || !inputs.validators.is_empty(),
        Hint::NameSpecOrValidator.error("this folder has no description of its input")
    );
    let input = inputs.read(worker, path, strictness)?;
    inputs
        .ensure_decided(&input)
        .with_context(|| files::name_of(path))?;
    Ok(Ruling::accepted("the input is valid"))
}

pub struct Paths<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

/// `before_programs` is called once every pipe has been read, if any program is to be run.
pub fn output(
    worker: &mut Worker,
    problem: &Problem,
    paths: Paths,
    strictness: Strictness,
    before_programs: impl FnOnce() -> Result<()>,
) -> Result<(Ruling, Evidence)> {
    let (jury, monitor) = (&problem.jury, worker.monitor.clone());
    jury.ensure_complete()?;
    ensure!(
        jury.interactor.is_none(),
        "an interactive problem has no output to check; use `judge`"
    );
    let inputs = &problem.inputs;
    // A description of the output validates the input as it reads it.
    let is_validated_later = jury.description().is_some()
        && inputs.validators.is_empty()
        && strictness == Strictness::Lenient;
    let mut test = Test::new(if is_validated_later {
        Text::read(worker, paths.input)?
    } else {
        inputs.read(worker, paths.input, strictness)?
    });
    let (ruling, output) = match jury.verifier {
        Verifier::Board(board) if files::regular_length(paths.output).is_some() => {
            let output = Captured::of_path(paths.output)?;
            let judgement = board.check(&test.input.bytes()?, &output, &monitor)?;
            (judgement.into(), Some(output))
        }
        Verifier::Board(board) => check_pipe(board, &test.input, paths.output, &monitor)?,
        _ => {
            test.answer = paths
                .answer
                .map(|path| Text::read(worker, path))
                .transpose()?;
            let output = Captured::of_path(paths.output)?;
            before_programs()?;
            let ruling = tool::build_during(&jury.tools(), &monitor, || {
                let answering = jury.fetch_answer(worker, &mut test, Duration::MAX)?;
                jury.decide(worker, &test, answering, &output)
            })?;
            (ruling, Some(output))
        }
    };
    if is_validated_later && ruling.is_fault() {
        let valid = inputs.admit(worker, &test.input);
        valid.with_context(|| files::name_of(paths.input))?;
    }
    let evidence = Evidence::of_output(
        problem,
        &test.input,
        output.as_ref(),
        &ruling,
        monitor.line_width,
    );
    let remark = ruling.is_failure().then(|| odd_bytes(&test)).flatten();
    Ok((ruling.remarking(remark), evidence))
}

/// Passes a stream on, keeping its start.
struct Tee<'a> {
    source: Box<dyn Read>,
    kept: &'a mut Vec<u8>,
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.kept
            .extend_from_slice(&buffer[..length.min(KEPT_OF_PIPE - self.kept.len())]);
        Ok(length)
    }
}

/// A pipe may be too large to store, so it is checked as it arrives. Also returns the output, if all
/// that was read of it could be kept.
fn check_pipe(
    board: Board,
    input: &Text,
    path: &Path,
    monitor: &Monitor,
) -> Result<(Ruling, Option<Captured>)> {
    let mut kept = Vec::new();
    let mut source: Box<dyn Read> = Box::new(Tee {
        source: files::open(path)?,
        kept: &mut kept,
    });
    if board.is_large() {
        source = Box::new(monitor.stage("checking", None, Unit::Bytes).watch(source));
    }
    let mut output = text::decoded(source);
    let judgement = board.check_stream(&input.bytes()?, &mut output)?;
    drop(output);
    if kept.len() == KEPT_OF_PIPE {
        return Ok((judgement.into(), None));
    }
    let output = Captured::Bytes(text::cleaned(&kept[..])?);
    Ok((judgement.into(), Some(output)))
}
