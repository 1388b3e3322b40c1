//! All the choices that make an input what it is, short of its very values. Drawn by proptest.

use std::sync::Arc;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::arrangement::Arrangement;
use super::column::Shape;
use super::counts::{Extreme, extremes};
use super::edges::{Backbone, Form, Sequence};
use super::pool::Pool;
use crate::description::model::{Grammar, Role, WHOLE};
use crate::numbers::seeded_runner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Counts are anything up to this.
    UpTo(u64),
    /// Counts are as high as they go without passing `ceiling`. `way` picks one of the ways in
    /// which they can be, round and round.
    Full { way: usize, ceiling: u64 },
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub size: Size,
    /// The numbers that the solution's source holds, rising.
    pub constants: Arc<[i64]>,
    pub(super) seed: u64,
    /// By item, and by graph.
    pub(super) shapes: Vec<Shape>,
    pub(super) forms: Vec<Form>,
}

/// The pool, arrangement and flaws of every column, and the backbone and listing of every graph.
/// The first is plain chance. A period with no flaw is mirrored.
const CLASSICS: [(Pool, Arrangement, u8, Backbone, Sequence); 21] = {
    use {Arrangement::*, Pool::*, Sequence::*};
    [
        (Uniform, Random, 0, Backbone::Loose, Shuffled),
        (Highest, Random, 0, Backbone::Path, Forwards),
        (Uniform, Random, 0, Backbone::Path, Shuffled),
        (Lowest, Random, 0, Backbone::Path, Backwards),
        (BothEnds, Random, 0, Backbone::Star, Forwards),
        (Uniform, Falling, 0, Backbone::Broom, Forwards),
        (Uniform, Rising, 0, Backbone::Caterpillar, Forwards),
        (Colliding, Random, 0, Backbone::Star, Shuffled),
        (Uniform, ThueMorse, 0, Backbone::Binary, Forwards),
        (High, Random, 0, Backbone::Deep, Shuffled),
        (Uniform, Constant, 1, Backbone::Spider, Backwards),
        (Uniform, Periodic, 1, Backbone::Random, Shuffled),
        (Uniform, PivotKiller, 0, Backbone::Spider, Forwards),
        (Uniform, Hill, 0, Backbone::Deep, Backwards),
        (Landmarks, Random, 0, Backbone::Path, Backwards),
        (Uniform, Periodic, 0, Backbone::Broom, Shuffled),
        (Edges, Random, 0, Backbone::Loose, Shuffled),
        (NearSquares, Random, 0, Backbone::Binary, Shuffled),
        (NearPowers, Random, 0, Backbone::Caterpillar, Shuffled),
        (Constants, Random, 0, Backbone::Random, Forwards),
        (Primes, Random, 0, Backbone::Star, Backwards),
    ]
};

/// One of the entries, each as often as its weight says.
fn weighted<T: Copy + std::fmt::Debug>(table: &'static [(u32, T)]) -> impl Strategy<Value = T> {
    (0..table.iter().map(|entry| entry.0).sum()).prop_map(move |mut ticket: u32| {
        let is_it = |entry: &&(u32, T)| {
            ticket
                .checked_sub(entry.0)
                .map(|rest| ticket = rest)
                .is_none()
        };
        table.iter().find(is_it).unwrap_or(&table[0]).1
    })
}

#[rustfmt::skip]
fn shape() -> impl Strategy<Value = Shape> {
    use Arrangement::*;
    use Pool::*;
    let pools = weighted(&[
        (22, Tiny), (18, Uniform), (6, Magnitudes), (2, Lowest), (4, Highest), (5, High), (5, BothEnds), (7, Edges),
        (4, Few(2)), (4, Few(4)), (6, Mixed), (2, NearPowers), (2, NearSquares), (1, Primes), (3, Landmarks),
        (2, Constants), (3, Multiples), (2, Progression), (2, Colliding),
    ]);
    let arrangements = weighted(&[
        (50, Random), (5, Constant), (8, Rising), (8, Falling), (5, Runs), (7, Periodic),
        (2, Hill), (2, Valley), (2, Zigzag), (4, ThueMorse), (2, Fibonacci), (2, PivotKiller),
    ]);
    let flaws = weighted(&[(6, 0), (2, 1), (1, 2), (1, 3)]);
    (pools, arrangements, flaws, prop::bool::weighted(0.08), any::<u64>(), any::<bool>())
        .prop_map(|(pool, arrangement, flaws, is_mirrored, salt, varies)| Shape { pool, arrangement, flaws, is_mirrored, salt, varies })
}

fn form() -> impl Strategy<Value = Form> {
    use Backbone::*;
    let backbones = weighted(&[
        (5, Loose),
        (3, Random),
        (5, Path),
        (2, Star),
        (1, Binary),
        (2, Deep),
        (1, Caterpillar),
        (1, Broom),
        (1, Spider),
    ]);
    let sequence = || {
        weighted(&[
            (1, Sequence::Forwards),
            (1, Sequence::Backwards),
            (2, Sequence::Shuffled),
        ])
    };
    (
        backbones,
        sequence(),
        sequence(),
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.4),
    )
        .prop_map(|(backbone, labels, listing, is_local, is_forward)| Form {
            backbone,
            labels,
            listing,
            is_local,
            is_forward,
        })
}

fn draw<S: Strategy>(runner: &mut TestRunner, strategy: S) -> S::Value {
    strategy
        .new_tree(runner)
        .expect("these strategies have no filter")
        .current()
}

impl Recipe {
    /// How many classic shapes there are.
    pub const CLASSICS: usize = CLASSICS.len();

    /// The same shapes, with counts as high as they go without passing `ceiling`.
    pub fn with_ceiling(&self, ceiling: u64) -> Recipe {
        let way = if let Size::Full { way, .. } = self.size {
            way
        } else {
            0
        };
        Recipe {
            size: Size::Full { way, ceiling },
            ..self.clone()
        }
    }

    /// The same for the same `seed` and `round`.
    pub fn draw(grammar: &Grammar, seed: u64, round: u64, size: Size) -> Recipe {
        let runner = &mut seeded_runner(seed, round);
        // Columns that are alike are what make values meet across lines.
        let (common, likeness) = draw(runner, (shape(), weighted(&[(2, 1.0), (2, 0.6), (1, 0.0)])));
        let mut own_shape = || match draw(runner, prop::bool::weighted(likeness)) {
            true => common,
            false => draw(runner, shape()),
        };
        Recipe {
            size,
            constants: Arc::new([]),
            shapes: grammar
                .items
                .iter()
                .map(|item| if item.is_size { common } else { own_shape() })
                .collect(),
            forms: grammar
                .graphs
                .iter()
                .map(|_| draw(runner, form()))
                .collect(),
            seed: draw(runner, any::<u64>()),
        }
    }

    /// Gives all columns and graphs the `nth` of the shapes that break the most solutions, if there
    /// are so many.
    pub(in crate::description) fn classic(
        mut self,
        nth: usize,
        grammar: &Grammar,
    ) -> Option<Recipe> {
        let &(pool, arrangement, flaws, backbone, listing) = CLASSICS.get(nth)?;
        let labels = if listing == Sequence::Shuffled {
            listing
        } else {
            Sequence::Forwards
        };
        self.shapes.fill(Shape {
            arrangement,
            flaws,
            is_mirrored: arrangement == Arrangement::Periodic && flaws == 0,
            ..Shape::plain(pool)
        });
        self.forms.fill(Form {
            backbone,
            labels,
            listing,
            is_local: false,
            is_forward: listing != Sequence::Shuffled,
        });
        Some(if self.seed.is_multiple_of(3) {
            self.with_high_parameters(grammar)
        } else {
            self
        })
    }

    /// With the numbers that stand alone at their limits, since those often decide the work.
    pub(in crate::description) fn with_high_parameters(mut self, grammar: &Grammar) -> Recipe {
        let alone = self
            .shapes
            .iter_mut()
            .zip(&grammar.items)
            .filter(|(_, item)| grammar.loop_around(item.block) == WHOLE);
        alone.for_each(|(shape, _)| *shape = Shape::plain(Pool::Highest));
        self
    }

    /// With one thing changed: a column's pool or its arrangement, a graph's form, or the way to be full.
    pub fn varied(&self, grammar: &Grammar, seed: u64, round: u64) -> Recipe {
        let other = Recipe::draw(grammar, seed, round, self.size);
        let (mut varied, mut rng) = (self.clone(), fastrand::Rng::with_seed(other.seed));
        let columns = grammar
            .items
            .iter()
            .positions(|item| !item.is_size && item.role != Role::Variable)
            .collect_vec();
        let part = rng.usize(..=columns.len() + self.forms.len());
        match (
            columns.get(part),
            part.wrapping_sub(columns.len()),
            &mut varied.size,
        ) {
            (Some(&slot), ..) => match rng.u8(..3) {
                0 => varied.shapes[slot].pool = other.shapes[slot].pool,
                1 => {
                    varied.shapes[slot] = Shape {
                        pool: self.shapes[slot].pool,
                        ..other.shapes[slot]
                    }
                }
                _ => varied.shapes[slot] = other.shapes[slot],
            },
            (None, graph, _) if graph < self.forms.len() => {
                varied.forms[graph] = other.forms[graph]
            }
            (_, _, Size::Full { way, .. }) => (*way, varied.seed) = (rng.usize(..1000), other.seed),
            _ => varied.seed = other.seed,
        }
        varied
    }

    pub(super) fn extreme(&self, grammar: &Grammar) -> Option<Extreme> {
        let Size::Full { way, .. } = self.size else {
            return None;
        };
        let all = extremes(grammar);
        Some(all[way % all.len()])
    }

    /// What is special about its columns and graphs, such as "a: falling". Empty if nothing is.
    pub fn in_words(&self, grammar: &Grammar) -> String {
        let is_planned =
            |slot: &usize| grammar.graphs.iter().any(|graph| graph.ends.contains(slot));
        let columns = (0..grammar.items.len())
            .filter(|slot| !is_planned(slot))
            .filter_map(|slot| {
                let (item, shape) = (&grammar.items[slot], self.shapes[slot]);
                let is_column = grammar.loop_around(item.block) != WHOLE && item.order.is_none();
                let is_one_value =
                    matches!(shape.pool, Pool::Lowest | Pool::Highest) && !item.is_distinct;
                let nearly = if shape.flaws > 0 && shape.arrangement != Arrangement::Random {
                    "nearly "
                } else {
                    ""
                };
                let lie =
                    (is_column && !is_one_value).then(|| format!("{nearly}{}", shape.arrangement));
                let mirrored = (lie.is_some() && shape.is_mirrored && !item.is_distinct)
                    .then(|| "mirrored".to_owned());
                let has_room = item.interval.high - item.interval.low >= shape.pool.least_breadth();
                let pool = if has_room {
                    shape.pool.to_string()
                } else {
                    String::new()
                };
                let words = [pool]
                    .into_iter()
                    .chain(lie)
                    .chain(mirrored)
                    .filter(|words| !words.is_empty())
                    .join(", ");
                (item.role == Role::Printed
                    && !item.is_size
                    && item.interval.low < item.interval.high)
                    .then_some((&item.name, words))
            });
        let graphs = grammar
            .graphs
            .iter()
            .zip(&self.forms)
            .map(|(graph, form)| (&grammar.blocks[graph.block].name, form.to_string()));
        let special = graphs.chain(columns).filter(|(_, words)| !words.is_empty());
        special
            .take(6)
            .map(|(name, words)| format!("{name}: {words}"))
            .join("; ")
    }
}
