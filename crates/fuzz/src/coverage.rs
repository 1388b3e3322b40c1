//! What a search has covered, and what it has not.

use std::sync::atomic::Ordering::Relaxed;

use gridjudge_judge::statement::Doubt;
use gridjudge_judge::{Build, Hint, Remark, Worker};
use gridjudge_spec::Space;
use gridjudge_spec::description::{Keep, Proofs, Spec};

use crate::budget::{Budget, Shard};
use crate::fuzzer::Fuzzer;
use crate::search::Findings;
use crate::stats::Stats;
use crate::tally::Tally;

/// The large cases count as untried if the largest that ran is this many times below the limits.
const FAR_BELOW: u64 = 10;

pub struct Coverage {
    pub tally: Tally,
    pub source: SourceKind,
    pub shard: Shard,
    /// The size that no input exceeded, if that is below the problem's own limit.
    pub max_size: Option<u64>,
    /// Whether an exhaustive search chose that size by itself.
    pub has_default_max_size: bool,
    pub sanitized_cases: u64,
    /// New inputs that were only run, since nothing could check their outputs.
    pub unchecked: u64,
    /// How far the brute force could answer, if not all the way.
    pub brute_force_reach: Option<BruteForceReach>,
    /// What the search proved of the claims in outputs that had no answer.
    pub proofs: Option<Proofs>,
    /// Among the random ones, those that reached the limits.
    pub full_size: u64,
    /// Inputs that a validator refused. They are not in the tally.
    pub refused: u64,
}

/// What the new inputs came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceKind {
    Boards,
    Description,
    Generator,
    MutatedTests,
}

/// Something that a search with no failure did not cover.
#[derive(Clone)]
pub enum Gap {
    /// A pass under the sanitizers could not be run, for this reason.
    Sanitizers(Build, String),
    /// The statement gave no more than the samples show, so the inputs may be too narrow.
    Guessed(Doubt),
    /// Most inputs that were to reach the limits fell short. The largest had so many values.
    ShortOfLimits(u64),
    /// The solution printed nothing on any input.
    NoOutput,
    UncheckedOutputs {
        count: u64,
        why: Option<Remark>,
    },
    /// The weight of the largest case that ran is far below that which the limits allow.
    LargeCases {
        ran: u64,
        allowed: u64,
        unit: WeightUnit,
    },
    /// The request left out the sizes above this.
    SizesOver(u64),
    /// An exhaustive search ran out of budget.
    RestOfList,
    /// Nothing is known of the limits, and this is the generator's longest input.
    LongerThanGenerated {
        bytes: u64,
    },
    /// So many seeds gave only a few different inputs.
    GeneratorRepeats {
        seeds: u64,
        different: u64,
    },
    /// A file that looked like a test and was not run, as the problem's loader describes it.
    FileLeftOut(String),
    /// A limit that this system's runner cannot enforce, as the runner describes it.
    Unenforced(&'static str),
}

#[derive(Clone, Copy)]
pub enum WeightUnit {
    Cells,
    Values,
}

/// It answered inputs of up to so many values, or with numbers of up to so many digits.
#[derive(Clone, Copy)]
pub struct BruteForceReach {
    pub values: Option<u64>,
    pub digits: Option<u64>,
}

impl SourceKind {
    pub(crate) fn of(fuzzer: Fuzzer) -> SourceKind {
        if fuzzer.problem.inputs.generator.is_some() {
            SourceKind::Generator
        } else if fuzzer.spec.is_some() {
            SourceKind::Description
        } else if fuzzer.space.is_some() {
            SourceKind::Boards
        } else {
            SourceKind::MutatedTests
        }
    }
}

pub fn gaps(fuzzer: Fuzzer, budget: Budget, findings: &Findings, worker: &mut Worker) -> Vec<Gap> {
    let Findings { stats, tally, .. } = findings;
    let is_guess = |doubt: &Doubt| !matches!(doubt, Doubt::Unread(_));
    let guesses = fuzzer.doubts().into_iter().filter(is_guess);
    let mut gaps = Vec::from_iter(guesses.map(Gap::Guessed));
    let should_print = tally.cases() > 0 && fuzzer.problem.jury.interactor.is_none();
    if should_print && !stats.any_output.load(Relaxed) {
        gaps.push(Gap::NoOutput);
    }
    let count = stats.unchecked_new.load(Relaxed) + stats.unchecked_stored.load(Relaxed);
    if count > 0 {
        let why = why_unchecked(fuzzer, stats);
        gaps.push(Gap::UncheckedOutputs { count, why });
    }
    gaps.extend(findings.source.gaps(worker));
    let keeps_to_size = matches!(
        SourceKind::of(fuzzer),
        SourceKind::Boards | SourceKind::Description
    );
    if keeps_to_size && !budget.is_exhaustive() {
        gaps.extend(gap_in_own_sizes(fuzzer, stats));
    }
    if budget.is_exhaustive() && fuzzer.spec.is_some() && !tally.listing.is_complete {
        gaps.push(Gap::RestOfList);
    }
    gaps
}

fn why_unchecked(fuzzer: Fuzzer, stats: &Stats) -> Option<Remark> {
    let has_reference = fuzzer.problem.jury.needs_no_answer_file();
    if !has_reference && stats.unchecked_new.load(Relaxed) > 0 {
        return Some(Hint::NameBruteForce.into());
    }
    if fuzzer.brute_limit.reach().is_some() {
        return None;
    }
    stats.why_unchecked.get().cloned()
}

fn largest_weight(space: Option<&dyn Space>, spec: Option<&Spec>, seed: u64) -> Option<u64> {
    let Some(spec) = spec else {
        return Some(space?.largest(seed).ok()?.weight);
    };
    let largest = spec.generate(&spec.largest_plan(seed), Keep::Text).ok()?;
    Some(largest.weight)
}

/// `ran` is the weight of the largest case that ran.
pub fn size_gap(fuzzer: Fuzzer, ran: u64) -> Option<Gap> {
    let allowed = largest_weight(fuzzer.space, fuzzer.spec, fuzzer.seed)?;
    let unit = match fuzzer.spec {
        Some(_) => WeightUnit::Values,
        None => WeightUnit::Cells,
    };
    let is_far_below = ran.max(1).saturating_mul(FAR_BELOW) < allowed;
    is_far_below.then_some(Gap::LargeCases { ran, allowed, unit })
}

fn gap_in_own_sizes(fuzzer: Fuzzer, stats: &Stats) -> Option<Gap> {
    let largest = stats.largest_case.load(Relaxed);
    if stats.short_of_limits.load(Relaxed) > stats.full_size.load(Relaxed) {
        return Some(Gap::ShortOfLimits(largest));
    }
    size_gap(fuzzer, largest).or_else(|| sizes_left_out(fuzzer))
}

pub fn sizes_left_out(fuzzer: Fuzzer) -> Option<Gap> {
    let max_size = fuzzer.max_size?;
    let inputs = &fuzzer.problem.inputs;
    let whole_space = inputs.space(None);
    let whole_spec = inputs.spec(None);
    let possible = largest_weight(whole_space.as_deref(), whole_spec.as_ref(), fuzzer.seed)?;
    let allowed = largest_weight(fuzzer.space, fuzzer.spec, fuzzer.seed)?;
    (allowed < possible).then_some(Gap::SizesOver(max_size))
}
