//! A package's tests with random changes, for a problem that has validators and nothing else.
//!
//! The valid inputs of one batch may be changed further in the next.

mod mutate;
mod simplify;
mod table;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use fastrand::Rng;
use gridjudge_judge::units::MB;
use gridjudge_judge::{Hint, Problem, Test, TestList, Text, Worker, build_spec, files};
use itertools::Itertools;

use super::{Deadline, InputBatch, InputSource, Made, Observations, PendingInput, Step};
use crate::budget::BudgetTracker;
use crate::candidate::{Candidate, Origin};
use crate::constants::constants_in;
use crate::fuzzer::Fuzzer;
use crate::report::ShrinkResult;
use crate::shrink::Shrinker;
use crate::tally::Tally;
use table::TokenTable;

const BATCH_ROUNDS: u64 = 128;
const MAX_CORPUS: usize = 512;
const MAX_HASHES: usize = 1 << 18;
/// Longer inputs are slow to change and to run, and are used only where there are no others.
const SHORT_BYTES: u64 = 4 << 10;
const MAX_BYTES: u64 = 8 * MB;
/// The source gives up after this many rounds in a row without a usable mutated input.
const PATIENCE: u64 = 2000;

/// The inputs to change, and the numbers to put into them.
struct Corpus {
    tables: Vec<TokenTable>,
    constants: Vec<i64>,
    seed: u64,
}

impl Corpus {
    fn new(problem: &Problem, tests: &TestList, seed: u64) -> Corpus {
        Corpus {
            tables: shortest_tests(tests),
            constants: constants_of_validators(problem),
            seed,
        }
    }

    /// `None` if this round's mutations left the input unchanged.
    fn mutant(&self, round: u64) -> Option<String> {
        let rng = &mut Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ round);
        let original = rng.choice(&self.tables)?;
        let mut table = original.clone();
        for _ in 0..rng.choice([1, 1, 2, 4])? {
            table = mutate::mutated(&table, rng, &self.constants).unwrap_or(table);
        }
        (table != *original).then(|| table.text())
    }
}

fn shortest_tests(tests: &TestList) -> Vec<TokenTable> {
    let paths = tests.found.iter().map(|test| &test.path);
    let by_length = paths.filter_map(|path| Some((files::regular_length(path)?, path)));
    let mut tables = Vec::new();
    for (length, path) in by_length.sorted() {
        if tables.len() == MAX_CORPUS / 2 || length > SHORT_BYTES && !tables.is_empty() {
            break;
        }
        if let Ok(text) = files::read_clean(path, MAX_BYTES) {
            tables.extend(TokenTable::of(&text));
        }
    }
    tables
}

/// These are most likely the limits.
fn constants_of_validators(problem: &Problem) -> Vec<i64> {
    let mut constants = Vec::new();
    for validator in &problem.inputs.validators {
        // A validator is a file or a folder.
        let mut paths = files::entries_in(&validator.tool.path);
        paths.push(validator.tool.path.clone());
        paths.retain(|path| build_spec::language_of(path).is_some());
        for source in paths.iter().flat_map(|path| files::read_text(path)) {
            constants.extend(constants_in(&source));
        }
    }
    constants
}

pub fn one_input(worker: &mut Worker, problem: &Problem, seed: u64) -> Result<Vec<u8>> {
    let corpus = Corpus::new(
        problem,
        &problem.test_set.list(None, &worker.monitor)?,
        seed,
    );
    for mutant in (0..PATIENCE).filter_map(|round| corpus.mutant(round)) {
        let input = Text::from(mutant.as_str());
        if problem.inputs.refusal(worker, &input)?.is_none() {
            return Ok(mutant.into_bytes());
        }
    }
    Err(Hint::NameSpec.error("no change of the tests gave a valid input"))
}

pub struct MutatedTests {
    corpus: Corpus,
    /// The first tables of the corpus are the problem's tests, and always stay.
    own_tests: usize,
    rng: Rng,
    rounds: u64,
    last_round_of_use: u64,
    hashes_tried: HashSet<u64>,
    valid_mutants: Observations<TokenTable>,
}

impl MutatedTests {
    pub fn new(fuzzer: Fuzzer, tests: &TestList) -> Self {
        let mut corpus = Corpus::new(fuzzer.problem, tests, fuzzer.seed);
        corpus.constants.extend_from_slice(fuzzer.constants);
        MutatedTests {
            own_tests: corpus.tables.len(),
            corpus,
            rng: Rng::with_seed(fuzzer.seed),
            rounds: 0,
            last_round_of_use: 0,
            hashes_tried: HashSet::new(),
            valid_mutants: Observations::new(),
        }
    }

    fn grow_corpus(&mut self) {
        let tables = &mut self.corpus.tables;
        for table in self.valid_mutants.take_in_order() {
            if tables.len() == MAX_CORPUS {
                tables.swap_remove(self.rng.usize(self.own_tests..MAX_CORPUS));
            }
            tables.push(table);
        }
    }
}

impl InputSource for MutatedTests {
    fn next_batch(&mut self, meter: &BudgetTracker, _: &Tally) -> Option<InputBatch<'_>> {
        if !meter.has_time(1.0) || self.rounds - self.last_round_of_use > PATIENCE {
            return None;
        }
        self.grow_corpus();
        if self.hashes_tried.len() > MAX_HASHES {
            self.hashes_tried.clear();
        }
        let rounds = self.rounds..self.rounds + BATCH_ROUNDS;
        self.rounds = rounds.end;
        let shard = meter.budget.shard;
        let MutatedTests {
            corpus,
            last_round_of_use,
            hashes_tried,
            valid_mutants,
            ..
        } = self;
        let drafts = rounds.filter_map(move |round| {
            let mutant = corpus.mutant(shard.position(round))?;
            let mut hasher = DefaultHasher::new();
            mutant.hash(&mut hasher);
            if !hashes_tried.insert(hasher.finish()) {
                return None;
            }
            *last_round_of_use = round;
            let candidate = Candidate::of_test(Test::new(mutant), Origin::MutatedTest);
            Some(PendingInput::new(Origin::MutatedTest, 1, |_| {
                Ok(Made::Input(candidate))
            }))
        });
        let batch = InputBatch::new(drafts, Deadline::END);
        Some(batch.observed_by(|position, trial, _| {
            let input = &trial.candidate.test.input;
            if trial.refusal.is_none()
                && input.length() <= SHORT_BYTES
                && let Some(table) = input.bytes().ok().and_then(|text| TokenTable::of(&text))
            {
                valid_mutants.push(position, table);
            }
        }))
    }

    fn simplify(&mut self, shrinker: &mut Shrinker) -> Result<Step> {
        let current = &shrinker.current().test;
        let Some(table) = TokenTable::of(&current.input.bytes()?) else {
            return Ok(Step::Finished(ShrinkResult::SmallestSeen));
        };
        let config = current.config.clone();
        let candidates = simplify::simpler(&table).map(|simpler| {
            let mut test = Test::new(simpler.text());
            test.config = config.clone();
            Candidate::of_test(test, Origin::Shrunk)
        });
        if shrinker.accept_first(candidates)? {
            return Ok(Step::Simplified);
        }
        Ok(Step::Finished(ShrinkResult::Shrunk))
    }
}
