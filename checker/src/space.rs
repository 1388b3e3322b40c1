//! The inputs of a problem: enumerated, drawn at random, and shrunk.

use std::marker::PhantomData;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::statement::{Board, Statement, for_each_case};
use crate::{Scale, Strictness};

pub(crate) const MAX_CELLS: u64 = 10_000_000_000;
/// Where large boards stop unless a size is asked for: a run then takes well under a second.
const DEFAULT_LARGE_CELLS: u64 = 1 << 24;

/// One valid test case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// What shrinking lowers: a board's area, or how much text there is.
    pub weight: u64,
    /// Its lines, without any leading `t`.
    pub text: String,
}

pub type Cases<'a> = Box<dyn Iterator<Item = Case> + Send + 'a>;

/// A set of valid cases.
pub trait Space: Sync + Send {
    /// How many cases one input may hold.
    fn cases_per_input(&self) -> usize;

    /// One input that holds `cases`.
    fn pack(&self, cases: &[Case]) -> String;

    /// The cases of a valid input.
    fn unpack(&self, input: &[u8]) -> Option<Vec<Case>>;

    /// Every case, lightest first. Empty if they cannot be listed.
    fn ascending(&self) -> Cases<'_> {
        Box::new(std::iter::empty())
    }

    /// How many cases `ascending` yields, if that is known.
    fn total(&self) -> Option<u64> {
        None
    }

    /// The cases at and beside the limits, unless `random` sees to them.
    fn edges(&self) -> Vec<Case> {
        Vec::new()
    }

    /// The cases of one random input: at most `count`, the same for the same arguments.
    /// `round` counts a run's random inputs, so that a space may start small.
    fn random(&self, seed: u64, round: u64, count: usize) -> Result<Vec<Case>, String>;

    /// A random case that is as large as the space allows.
    fn largest(&self, seed: u64) -> Result<Case, String>;

    /// Simpler cases like `case`, the boldest first. Following them always comes to an end.
    fn simpler(&self, case: &Case) -> Cases<'_>;
}

/// A proptest runner whose draws follow from the two numbers alone.
pub(crate) fn seeded_runner(seed: u64, round: u64) -> TestRunner {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&round.to_le_bytes());
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &key);
    TestRunner::new_with_rng(Config::default(), rng)
}

/// Numbers from `min` to `max`, as often of few digits as of many, and often near `max`.
pub(crate) fn any_magnitude(min: u64, max: u64) -> impl Strategy<Value = u64> + Clone {
    let logarithmic = (0.0..1.0f64).prop_map(move |power| {
        min + (((max - min + 2) as f64).powf(power) as u64 - 1).min(max - min)
    });
    let near_max = max.saturating_sub(2).max(min)..=max;
    prop_oneof![5 => logarithmic, 4 => min..=max, 1 => near_max]
}

/// Numbers from `min` up to but without `value`: the lowest, then ever closer to `value`.
pub(crate) fn reductions(value: u64, min: u64) -> Vec<u64> {
    let steps = std::iter::successors(Some(value.saturating_sub(min)), |step| Some(step / 2));
    let halving = steps.take_while(|&step| step > 0).map(|step| value - step);
    // Steps of two keep the parity, on which many bugs depend.
    let others = [min + 1, min + 2, value.saturating_sub(2)];
    let mut all: Vec<u64> = halving.chain(others).collect();
    all.retain(|lower| (min..value).contains(lower));
    all.sort_unstable();
    all.dedup();
    all
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min_size: u64,
    pub max_size: u64,
    pub max_cells: u64,
}

pub(crate) struct BoardSpace<S> {
    scale: Scale,
    bounds: Bounds,
    statement: PhantomData<fn() -> S>,
}

impl<S: Statement> BoardSpace<S> {
    pub fn new(scale: Scale, max_size: Option<u64>) -> Self {
        let (min_size, limit) = S::INFO.sizes(scale).into_inner();
        let bounds = Bounds {
            min_size,
            max_size: max_size.unwrap_or(limit).clamp(min_size, limit),
            max_cells: max_size.map_or(DEFAULT_LARGE_CELLS, |_| MAX_CELLS),
        };
        BoardSpace {
            scale,
            bounds,
            statement: PhantomData,
        }
    }

    fn boards(&self, input: &[u8]) -> Option<Vec<S::Board>> {
        let mut boards = Vec::new();
        let keep = |_, board| boards.push(board);
        for_each_case::<S>(&mut &input[..], self.scale, Strictness::Lenient, keep).ok()?;
        Some(boards)
    }
}

fn to_case(board: impl Board) -> Case {
    Case {
        weight: board.area(),
        text: board.to_string(),
    }
}

fn draw<B: Board>(strategy: &BoxedStrategy<B>, runner: &mut TestRunner) -> Result<Case, String> {
    let tree = strategy.new_tree(runner).map_err(|why| why.to_string())?;
    Ok(to_case(tree.current()))
}

impl<S: Statement> Space for BoardSpace<S> {
    fn cases_per_input(&self) -> usize {
        S::INFO.max_cases.unwrap_or(1) as usize
    }

    fn pack(&self, cases: &[Case]) -> String {
        let mut input = match S::INFO.max_cases {
            Some(_) => format!("{}\n", cases.len()),
            None => String::new(),
        };
        input.extend(cases.iter().map(|case| case.text.as_str()));
        input
    }

    fn unpack(&self, input: &[u8]) -> Option<Vec<Case>> {
        Some(self.boards(input)?.into_iter().map(to_case).collect())
    }

    fn ascending(&self) -> Cases<'_> {
        Box::new(S::Board::ascending(self.bounds).map(to_case))
    }

    fn total(&self) -> Option<u64> {
        S::Board::total(self.bounds)
    }

    fn edges(&self) -> Vec<Case> {
        let mut edges = S::Board::edges(self.bounds);
        edges.sort_by_key(Board::area);
        itertools::Itertools::unique(edges.into_iter().map(to_case)).collect()
    }

    fn random(&self, seed: u64, round: u64, count: usize) -> Result<Vec<Case>, String> {
        let mut runner = seeded_runner(seed, round);
        let strategy = S::Board::strategy(self.bounds);
        (0..count).map(|_| draw(&strategy, &mut runner)).collect()
    }

    fn largest(&self, seed: u64) -> Result<Case, String> {
        let strategy = S::Board::filling(self.bounds.max_size);
        draw(&strategy, &mut seeded_runner(seed, u64::MAX))
    }

    fn simpler(&self, case: &Case) -> Cases<'_> {
        let boards = self.boards(self.pack(std::slice::from_ref(case)).as_bytes());
        let boards = boards.into_iter().flatten();
        Box::new(boards.flat_map(|b| b.simpler(self.bounds)).map(to_case))
    }
}
