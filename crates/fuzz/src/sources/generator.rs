//! The user's generator, run with one seed after another.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use gridjudge_judge::{Generator, Note, Test, Text, Worker, tool};
use gridjudge_spec::Strictness;
use gridjudge_spec::description::Keep;

use super::{Deadline, InputBatch, InputSource, Made, PendingInput, Step};
use crate::budget::{Budget, BudgetTracker};
use crate::candidate::{Candidate, GeneratorRun, Origin};
use crate::coverage::{self, Gap};
use crate::fuzzer::Fuzzer;
use crate::report::ShrinkResult;
use crate::shrink::Shrinker;
use crate::tally::Tally;

/// This many of the first inputs are compared, to detect a generator that repeats itself.
const COMPARED_ROUNDS: u64 = 1000;
/// How many more seeds are tried for a shorter failure, by how fast the programs start.
const MORE_SEEDS_IF_QUICK: u64 = 3000;
const MORE_SEEDS_IF_SLOW: u64 = 300;

fn generate(
    fuzzer: Fuzzer,
    worker: &mut Worker,
    generator: &Generator,
    round: u64,
) -> Result<Made> {
    let was_warm = generator.tool.is_kept_warm(worker.launch_mode);
    let seed = fuzzer.seed.wrapping_add(round);
    let candidate = |input| Candidate {
        generator_run: Some(GeneratorRun { round, was_warm }),
        ..Candidate::of_test(Test::new(input), Origin::Generator)
    };
    Ok(
        match fuzzer.problem.inputs.generate(worker, generator, seed)? {
            Ok(input) => Made::Input(candidate(input)),
            Err(failed) => Made::GeneratorFault(candidate(failed.input), failed.fault),
        },
    )
}

/// The input that a new process of the generator makes, if it makes one.
pub fn input_of_new_process(fuzzer: Fuzzer, worker: &mut Worker, round: u64) -> Option<Vec<u8>> {
    let generator = fuzzer.problem.inputs.generator.as_ref()?;
    match worker.in_new_processes(|worker| generate(fuzzer, worker, generator, round)) {
        Ok(Made::Input(candidate)) => Some(candidate.test.input.bytes().ok()?.into_owned()),
        _ => None,
    }
}

#[derive(Default)]
struct Seen {
    /// How many of the first inputs were compared, and the hashes of the different ones.
    compared: u64,
    hashes: HashSet<u64>,
    longest: Option<Text>,
}

pub struct GeneratorSource<'a> {
    fuzzer: Fuzzer<'a>,
    generator: &'a Generator,
    budget: Budget,
    /// A description or a board, which shrinks far better than more seeds do.
    shrinks_with: Option<Box<dyn InputSource + 'a>>,
    has_started: bool,
    seen: Mutex<Seen>,
    /// The rounds that are left to try for a shorter failure.
    more_rounds: Option<Range<u64>>,
}

fn lock(seen: &Mutex<Seen>) -> MutexGuard<'_, Seen> {
    seen.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Seen {
    fn note(&mut self, input: &Text, round: u64) -> Result<()> {
        if round < COMPARED_ROUNDS {
            let mut hasher = DefaultHasher::new();
            input.bytes()?.hash(&mut hasher);
            self.hashes.insert(hasher.finish());
            self.compared += 1;
        }
        if self.longest.as_ref().map(Text::length) < Some(input.length()) {
            self.longest = Some(input.clone());
        }
        Ok(())
    }
}

impl<'a> GeneratorSource<'a> {
    pub fn new(
        fuzzer: Fuzzer<'a>,
        generator: &'a Generator,
        budget: Budget,
        shrinks_with: Option<Box<dyn InputSource + 'a>>,
    ) -> Self {
        GeneratorSource {
            fuzzer,
            generator,
            budget,
            shrinks_with,
            has_started: false,
            seen: Mutex::default(),
            more_rounds: None,
        }
    }

    fn rounds_after_failure(&self, shrinker: &Shrinker) -> Range<u64> {
        let tool = &self.generator.tool;
        let launch_mode = shrinker.launch_mode();
        let is_quick = self.fuzzer.solution.starts_quickly(launch_mode)
            && (tool.is_kept_warm(launch_mode) || tool::starts_quickly(&tool.path));
        let most = if is_quick {
            MORE_SEEDS_IF_QUICK
        } else {
            MORE_SEEDS_IF_SLOW
        };
        let cases = self.budget.cases.unwrap_or(u64::MAX);
        let count = cases.saturating_sub(shrinker.tally.cases()).min(most);
        let failing_run = shrinker.current().generator_run;
        let start = failing_run.map_or(0, |run| run.round + 1);
        start..start + count
    }

    fn size_gap(&self) -> Option<Gap> {
        let longest = lock(&self.seen).longest.clone()?;
        let input = longest.bytes().ok()?;
        let largest_case = if let Some(spec) = self.fuzzer.spec {
            let read = spec.read(&input, Strictness::Lenient, Keep::Nothing);
            read.ok()?.weight
        } else if let Some(space) = self.fuzzer.space {
            let cases = space.unpack(&input)?;
            cases.iter().map(|case| case.weight).max()?
        } else {
            let bytes = longest.length();
            return Some(Gap::LongerThanGenerated { bytes });
        };
        coverage::size_gap(self.fuzzer, largest_case)
    }

    /// A generator that ignores its seed repeats itself, or cannot be replayed.
    fn seed_gap(&self, worker: &mut Worker) -> Option<Gap> {
        let seen = lock(&self.seen);
        let seeds = seen.compared;
        let different = seen.hashes.len() as u64;
        if seeds > 1 && (different == 1 || different * 10 <= seeds) {
            return Some(Gap::GeneratorRepeats { seeds, different });
        }
        let mut first_input = || input_of_new_process(self.fuzzer, worker, 0);
        if first_input()? != first_input()? {
            worker.monitor.note(Note::GeneratorNotRepeatable);
        }
        None
    }
}

impl InputSource for GeneratorSource<'_> {
    fn next_batch(&mut self, _: &BudgetTracker, _: &Tally) -> Option<InputBatch<'_>> {
        if std::mem::replace(&mut self.has_started, true) {
            return None;
        }
        let fuzzer = self.fuzzer;
        let generator = self.generator;
        let seen = &self.seen;
        let drafts = (0..).map(move |round| {
            PendingInput::new(Origin::Generator, 1, move |worker| {
                let made = generate(fuzzer, worker, generator, round)?;
                if let Made::Input(candidate) = &made {
                    lock(seen).note(&candidate.test.input, round)?;
                }
                Ok(made)
            })
        });
        Some(InputBatch::new(drafts, Deadline::END).sharded())
    }

    /// With nothing known of the format, it goes on through the seeds and runs the shorter inputs.
    fn simplify(&mut self, shrinker: &mut Shrinker) -> Result<Step> {
        if let Some(source) = &mut self.shrinks_with {
            return source.simplify(shrinker);
        }
        let rounds = match &self.more_rounds {
            Some(rounds) => rounds.clone(),
            None => self.rounds_after_failure(shrinker),
        };
        let fuzzer = self.fuzzer;
        let generator = self.generator;
        let length = shrinker.current().test.input.length();
        let accepted = shrinker.accept_first_by(rounds.clone(), |trials, worker, &round| {
            match generate(fuzzer, worker, generator, round)? {
                Made::Input(it) if it.test.input.length() < length => trials.failure(worker, it),
                _ => Ok(None),
            }
        })?;
        let Some(round) = accepted else {
            return Ok(Step::Finished(ShrinkResult::SmallestSeen));
        };
        self.more_rounds = Some(round + 1..rounds.end);
        Ok(Step::Simplified)
    }

    fn gaps(&self, worker: &mut Worker) -> Vec<Gap> {
        let size_gap = self.size_gap();
        size_gap.into_iter().chain(self.seed_gap(worker)).collect()
    }
}
