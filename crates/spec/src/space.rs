//! A set of inputs: enumerated, drawn at random, and shrunk.

use smol_str::SmolStr;

/// One valid test case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// What shrinking lowers: a board's area.
    pub weight: u64,
    /// Its lines, without any leading `t`. Millions may be listed, and a short one needs no allocation.
    pub text: SmolStr,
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
