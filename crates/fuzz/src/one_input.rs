//! One valid input, for a person or for another tool.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use gridjudge_judge::{Generator, Hint, Note, Problem, Text, Worker};
use gridjudge_spec::description::Keep;

use crate::sources::{self, mutated};

/// How many inputs a validator may refuse.
const ATTEMPTS: u64 = 200;
const MAX_LARGE_CASES: u64 = 1_000_000;
/// A round that is past the tiny inputs with which a sequence starts, and gives small ones.
const ORDINARY_ROUND: u64 = 110;

#[derive(Clone, Copy)]
pub struct InputOptions {
    pub seed: u64,
    /// The first case has this size, and none is larger.
    pub size: Option<u64>,
    pub cases: Option<u64>,
}

impl InputOptions {
    fn has_size_or_cases(self) -> bool {
        self.size.is_some() || self.cases.is_some()
    }
}

pub fn one_input(worker: &mut Worker, problem: &Problem, options: InputOptions) -> Result<Vec<u8>> {
    if problem.inputs.mutates_tests {
        if options.has_size_or_cases() {
            let fact = "a changed test cannot be given a size or a number of cases";
            return Err(Hint::NameSpec.error(fact));
        }
        return mutated::one_input(worker, problem, options.seed);
    }
    let mut last_refusal = String::new();
    for attempt in 0..ATTEMPTS {
        let seed = options.seed.wrapping_add(attempt << 24);
        let input = unvalidated(worker, problem, InputOptions { seed, ..options })?;
        match (problem.inputs.refusal(worker, &input)?, input) {
            (Some(why), _) => last_refusal = why,
            // It may be too large to copy.
            (None, Text::InMemory(bytes)) => return Ok(Arc::unwrap_or_clone(bytes)),
            (None, on_disk) => return Ok(on_disk.bytes()?.into_owned()),
        }
    }
    bail!("all of {ATTEMPTS} inputs were refused; of the last, {last_refusal}")
}

fn unvalidated(worker: &mut Worker, problem: &Problem, options: InputOptions) -> Result<Text> {
    let inputs = &problem.inputs;
    if let Some(generator) = &inputs.generator {
        return of_generator(worker, problem, generator, options);
    }
    let Some((description, spec)) = inputs.description.as_ref().zip(inputs.spec(options.size))
    else {
        return of_board(problem, options);
    };
    ensure!(
        options.cases.unwrap_or(1) == 1,
        "the description decides how many cases an input has; change their count there"
    );
    let plan = match options.size {
        Some(_) => spec.largest_plan(options.seed),
        None => spec.default_plan(options.seed, ORDINARY_ROUND),
    };
    let input = spec.generate(&plan, Keep::Text);
    let input = input.map_err(|error| description.file.mistake(&error))?;
    if input.falls_short {
        worker.monitor.note(Note::SmallerThanAsked(input.weight));
    }
    Ok(input.text.into())
}

fn of_generator(
    worker: &mut Worker,
    problem: &Problem,
    generator: &Generator,
    options: InputOptions,
) -> Result<Text> {
    if options.has_size_or_cases() {
        return Err(Hint::GeneratorArguments.error("a generator takes only a seed"));
    }
    let generated = problem.inputs.generate(worker, generator, options.seed)?;
    generated.map_err(|failed| failed.fault.into_error())
}

fn of_board(problem: &Problem, options: InputOptions) -> Result<Text> {
    problem.inputs.ensure_size(options.size)?;
    let seed = options.seed;
    let large = problem.inputs.board.filter(|board| board.is_large());
    let mut size = options.size;
    if let Some(board) = large {
        size = size.or(board.rules.bench_sizes(board.scale).pop());
    }
    let space = problem.inputs.space(size).ok_or_else(sources::no_source)?;
    let usual = space.cases_per_input() as u64;
    let count = match options.cases {
        Some(count) => count,
        None if large.is_some() => 1,
        None => fastrand::Rng::with_seed(seed).u64(1..=usual),
    };
    let most = if large.is_some() && usual > 1 {
        MAX_LARGE_CASES
    } else {
        usual
    };
    ensure!(
        count <= most,
        "{count} cases are too many: an input holds {most} at most"
    );
    let cases = space.random(seed, ORDINARY_ROUND, count as usize);
    let mut cases = cases.map_err(|why| anyhow!(why))?;
    if size.is_some() {
        cases[0] = space.largest(seed).map_err(|why| anyhow!(why))?;
    }
    Ok(space.pack(&cases).into())
}
