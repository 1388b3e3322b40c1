//! Picks the shape and the size of the next input of each size class.

use std::ops::RangeInclusive;

use fastrand::Rng;
use gridjudge_spec::description::{InputPlan, Size, Spec};
use itertools::Itertools;

use super::climb::{self, Climb};
use super::opening::FULL_SIZE_SHAPES;
use super::recipe::{InputRecipe, full_size, up_to_ceiling};
use super::schedule::SizeClass;
use crate::budget::Shard;
use crate::fuzzer::Fuzzer;

const MEDIUM_COUNTS: RangeInclusive<u64> = 30..=4000;
/// Where the limits of most problems' counts lie.
const LARGE_COUNTS: RangeInclusive<u64> = 1 << 15..=300_000;

pub struct Chooser<'a> {
    pub climb: Climb,
    fuzzer: Fuzzer<'a>,
    rng: Rng,
    /// In how many ways an input can reach the limits.
    variants: usize,
    full_size_turns: usize,
    /// How many of the classic shapes have run at full size.
    classic_shapes_done: usize,
}

impl<'a> Chooser<'a> {
    pub fn new(fuzzer: Fuzzer<'a>, spec: &Spec, shard: Shard) -> Self {
        Chooser {
            climb: Climb::default(),
            fuzzer,
            rng: Rng::with_seed(fuzzer.seed ^ shard.part),
            variants: spec.full_size_variants(),
            full_size_turns: 0,
            classic_shapes_done: FULL_SIZE_SHAPES.len(),
        }
    }

    pub fn choose(&mut self, class: SizeClass) -> InputRecipe {
        match class {
            SizeClass::Small => InputRecipe::AnyShape(self.small_size()),
            SizeClass::SmallValues => {
                InputRecipe::SmallValues(self.small_size(), self.log_uniform(4..=100) as u8)
            }
            SizeClass::Medium => self.medium(),
            SizeClass::Full => self.full(),
        }
    }

    /// A random number whose logarithm is uniform.
    fn log_uniform(&mut self, range: RangeInclusive<u64>) -> u64 {
        let low = *range.start() as f64;
        let ratio = (range.end() + 1) as f64 / low;
        (low * ratio.powf(self.rng.f64())) as u64
    }

    fn small_size(&mut self) -> Size {
        if self.rng.bool() {
            Size::UpTo(self.rng.u64(2..=10))
        } else {
            Size::UpTo(self.log_uniform(4..=64))
        }
    }

    /// Half of the time it is the first, which has the fewest and largest cases.
    fn variant(&mut self) -> usize {
        if self.rng.bool() {
            0
        } else {
            self.rng.usize(..self.variants)
        }
    }

    /// A count at which a table or a block may just be full: at or next to a constant in the
    /// solution, a square or a power of two.
    fn boundary_size(&mut self, range: RangeInclusive<u64>) -> u64 {
        let constants = self.fuzzer.constants.iter().map(|&it| it as u64);
        let constants = constants.filter(|it| range.contains(it)).collect_vec();
        let any = self.log_uniform(range);
        let boundary = match (self.rng.u8(..4), self.rng.choice(constants)) {
            (0, Some(constant)) => constant,
            (1, _) => any.isqrt().pow(2),
            _ => 1 << any.ilog2(),
        };
        let near = [boundary - 1, boundary, boundary, boundary + 1, boundary + 1];
        near[self.rng.usize(..near.len())]
    }

    fn medium(&mut self) -> InputRecipe {
        let variant = self.variant();
        // The sanitizer pass is too short to climb in.
        let may_climb = self.fuzzer.main_build.is_none();
        let turn = self.rng.u8(..6);
        if may_climb && turn < 3 {
            return match self.climb.best() {
                Some(best) if turn > 0 => InputRecipe::ClimbStep(best),
                _ => InputRecipe::ClimbStart(up_to_ceiling(variant, climb::SIZE)),
            };
        }
        if turn % 3 == 2 {
            return InputRecipe::AnyShape(Size::UpTo(self.log_uniform(30..=2000)));
        }
        let ceiling = if self.rng.bool() {
            self.boundary_size(MEDIUM_COUNTS)
        } else {
            self.log_uniform(MEDIUM_COUNTS)
        };
        // Half of these are past the classic shapes, and so of any shape.
        let shape = self.rng.usize(..2 * InputPlan::PRESETS);
        InputRecipe::ClassicShape(up_to_ceiling(variant, ceiling), shape)
    }

    /// Where the brute force cannot answer at full size, two in three are sized for it instead.
    fn full(&mut self) -> InputRecipe {
        self.full_size_turns += 1;
        let turn = self.full_size_turns;
        match self.fuzzer.brute_limit.max_values() {
            None => self.at_the_limits(turn),
            Some(_) if turn.is_multiple_of(3) => self.at_the_limits(turn / 3),
            Some(max_values) => {
                let halvings = self.rng.u32(..5).saturating_sub(1);
                let size = up_to_ceiling(self.variant(), (max_values - 1) >> halvings);
                InputRecipe::ClassicShape(size, self.rng.usize(..InputPlan::PRESETS + 7))
            }
        }
    }

    /// Of every four turns, one goes to another variant or a boundary size, and one to the climb's
    /// best if that is new. The rest go through the classic shapes, and then on to any shape.
    fn at_the_limits(&mut self, turn: usize) -> InputRecipe {
        if turn % 4 == 1 {
            let nth = turn / 4 + 1;
            if nth < self.variants {
                return InputRecipe::ClassicShape(full_size(nth), 0);
            }
            if nth.is_multiple_of(2) {
                let size = up_to_ceiling(0, self.boundary_size(LARGE_COUNTS));
                return InputRecipe::ClassicShape(size, self.rng.usize(..FULL_SIZE_SHAPES.len()));
            }
        }
        if turn % 4 == 3
            && let Some(best) = self.climb.take_new_best()
        {
            return InputRecipe::ClimbedToFullSize(best);
        }
        let shape = self.classic_shapes_done;
        self.classic_shapes_done += 1;
        let variant = if shape < InputPlan::PRESETS {
            0
        } else {
            self.variant()
        };
        InputRecipe::ClassicShape(full_size(variant), shape)
    }
}
