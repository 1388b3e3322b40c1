//! Samples what becomes of each chain, and samples more where that is in doubt.

use super::grid::{Content, PlayoutBoard};
use super::playout::Playouts;
use crate::point_set::PointSet;
use crate::{Colour, GoBoard, Point};

/// Up to this many playouts, while some chain's survival is within this distance of even.
const ROUNDS: [(usize, f64); 3] = [(160, 0.5), (600, 0.35), (2400, 0.2)];
/// Bounds the work on huge or empty boards. It counts moves, not time, to keep the answer the same.
const MOVE_BUDGET: usize = 500_000;

pub(super) struct ChainOutcomes {
    pub colour: Colour,
    pub stones: PointSet,
    /// For each playout, whether the chain's points stayed out of the opponent's hands.
    pub lived: Vec<bool>,
}

impl ChainOutcomes {
    pub fn survival(&self) -> f64 {
        share(self.lived.iter().copied())
    }

    /// The survival in the playouts in which another chain lived, and in those in which it died.
    pub fn survival_given(&self, other: &Self) -> [f64; 2] {
        [true, false].map(|other_lived| {
            let playouts = self.lived.iter().zip(&other.lived);
            let matching = playouts.filter(|&(_, &lived)| lived == other_lived);
            share(matching.map(|(&lived, _)| lived))
        })
    }
}

fn share(outcomes: impl Iterator<Item = bool>) -> f64 {
    let (hits, total) = outcomes.fold((0, 0), |(hits, total), hit| {
        (hits + u32::from(hit), total + 1)
    });
    f64::from(hits) / f64::from(total)
}

pub(super) fn sample(board: &GoBoard) -> Vec<ChainOutcomes> {
    let mut chains: Vec<ChainOutcomes> = board
        .chains()
        .map(|(colour, stones)| ChainOutcomes {
            colour,
            stones,
            lived: Vec::new(),
        })
        .collect();
    let stones: Vec<Vec<Point>> = chains.iter().map(|it| it.stones.iter().collect()).collect();

    let mut playouts = Playouts::new(PlayoutBoard::new(board));
    let (mut played, mut moves) = (0, 0);
    for (limit, doubt) in ROUNDS {
        if !chains
            .iter()
            .any(|chain| played == 0 || (chain.survival() - 0.5).abs() < doubt)
        {
            break;
        }
        while played < limit && moves < MOVE_BUDGET {
            played += 1;
            moves += playouts.run();
            for (chain, stones) in chains.iter_mut().zip(&stones) {
                let opponent = Content::of(chain.colour.opponent());
                let lost = stones.iter().filter(|&&it| playouts.owner(it) == opponent);
                chain.lived.push(2 * lost.count() <= stones.len());
            }
        }
    }
    chains
}
