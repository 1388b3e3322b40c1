//! The inputs of a bundled problem: enumerated, drawn at random, and shrunk.

use std::fmt::Write;
use std::marker::PhantomData;

use gridjudge_spec::numbers::seeded_runner;
use gridjudge_spec::{Case, Cases, Space, Strictness};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use smol_str::ToSmolStr;

use crate::case::{BoardCase, MAX_CELLS, SizeLimits};
use crate::input::InputFormat;

/// Where large boards stop unless a size is asked for: a run then takes well under a second.
const DEFAULT_LARGE_CELLS: u64 = 1 << 24;

pub(crate) struct BoardSpace<B> {
    format: InputFormat,
    bounds: SizeLimits,
    case: PhantomData<fn() -> B>,
}

impl<B: BoardCase> BoardSpace<B> {
    pub fn new(format: InputFormat, max_size: Option<u64>) -> Self {
        let (min_size, limit) = format.info.sizes(format.scale).into_inner();
        let bounds = SizeLimits {
            min_size,
            max_size: max_size.unwrap_or(limit).clamp(min_size, limit),
            max_cells: max_size.map_or(DEFAULT_LARGE_CELLS, |_| MAX_CELLS),
        };
        BoardSpace {
            format,
            bounds,
            case: PhantomData,
        }
    }

    fn boards(&self, mut input: &[u8]) -> Option<Vec<B>> {
        let mut boards = Vec::new();
        let keep = |_, board| boards.push(board);
        let reading = self.format.read(&mut input, Strictness::Lenient, keep);
        reading.is_ok().then_some(boards)
    }
}

fn to_case(board: impl BoardCase) -> Case {
    Case {
        weight: board.area(),
        text: board.to_smolstr(),
    }
}

fn draw<B: BoardCase>(
    strategy: &BoxedStrategy<B>,
    runner: &mut TestRunner,
) -> Result<Case, String> {
    let tree = strategy.new_tree(runner).map_err(|why| why.to_string())?;
    Ok(to_case(tree.current()))
}

impl<B: BoardCase> Space for BoardSpace<B> {
    fn cases_per_input(&self) -> usize {
        self.format.info.max_cases.unwrap_or(1) as usize
    }

    fn pack(&self, cases: &[Case]) -> String {
        let length: usize = cases.iter().map(|case| case.text.len()).sum();
        let mut input = String::with_capacity(length + 8);
        if self.format.info.max_cases.is_some() {
            writeln!(input, "{}", cases.len()).expect("a string takes any text");
        }
        input.extend(cases.iter().map(|case| case.text.as_str()));
        input
    }

    fn unpack(&self, input: &[u8]) -> Option<Vec<Case>> {
        Some(self.boards(input)?.into_iter().map(to_case).collect())
    }

    fn ascending(&self) -> Cases<'_> {
        Box::new(B::ascending(self.bounds).map(to_case))
    }

    fn total(&self) -> Option<u64> {
        B::total(self.bounds)
    }

    fn edges(&self) -> Vec<Case> {
        let mut edges = B::edges(self.bounds);
        edges.sort_by_key(BoardCase::area);
        itertools::Itertools::unique(edges.into_iter().map(to_case)).collect()
    }

    fn random(&self, seed: u64, round: u64, count: usize) -> Result<Vec<Case>, String> {
        let mut runner = seeded_runner(seed, round);
        let strategy = B::strategy(self.bounds);
        (0..count).map(|_| draw(&strategy, &mut runner)).collect()
    }

    fn largest(&self, seed: u64) -> Result<Case, String> {
        let strategy = B::of_size(self.bounds.max_size);
        draw(&strategy, &mut seeded_runner(seed, u64::MAX))
    }

    fn simpler(&self, case: &Case) -> Cases<'_> {
        let boards = self.boards(self.pack(std::slice::from_ref(case)).as_bytes());
        let boards = boards.into_iter().flatten();
        Box::new(boards.flat_map(|b| b.simpler(self.bounds)).map(to_case))
    }
}
