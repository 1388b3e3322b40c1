//! Finds dead stones without an engine or a model.
//!
//! Theory of operation. The position is played out many times, from a fixed seed, by a policy that
//! answers ataris, takes the vital points of eye spaces and makes no self-atari that would break a
//! seki. A chain that nearly always ends in the opponent's area is dead. Where the playouts
//! disagree, the chains whose fates go together are decided together, and one more fact is weighed:
//! the players stopped, so the reading that leaves the board divided up is likelier than one that
//! leaves it open.
//!
//! Benson's algorithm and 3x3 patterns settle no more real games than this, so there are none.

mod grid;
mod playout;
mod replies;
mod survival;
mod tactics;

use std::cmp::Reverse;

use crate::point_set::PointSet;
use crate::{Colour, GoBoard, Point};
use survival::ChainOutcomes;

/// A chain whose survival is further than this from even is what the playouts say it is.
const CLEAR_MARGIN: f64 = 0.35;
/// Two chains live or die together if the life of one changes the other's survival by this much.
const TIED: f64 = 0.4;
/// A few more neutral points are dame or a seki's liberties, and count against no reading.
const ORDINARY_DAME: usize = 4;
/// Log-odds against a reading for each e-fold of the points that it leaves to nobody.
const OPEN_BORDER_WEIGHT: f64 = 0.3;
/// Log-odds against a reading whose dead stones lie in nobody's territory.
const DEAD_IN_THE_OPEN_WEIGHT: f64 = 1.2;
/// A verdict that a smaller share of the playouts supports is reported as unsure.
const SURE: f64 = 0.75;

/// Stones whose status the estimator could not settle.
#[derive(Clone, Debug, PartialEq)]
pub struct UnsureGroup {
    /// Whose they are.
    pub colour: Colour,
    /// The stones, in reading order.
    pub stones: Vec<Point>,
    /// Whether they were counted as dead.
    pub dead: bool,
    /// The share of playouts in which they lived, from 0 to 1.
    pub survival: f64,
}

pub(crate) struct Estimate {
    pub dead: PointSet,
    pub unsure: Vec<UnsureGroup>,
}

pub(crate) fn estimate(board: &GoBoard) -> Estimate {
    let mut chains = survival::sample(board);
    let mut dead: PointSet = chains
        .iter()
        .filter(|chain| chain.survival() < 0.5)
        .map(|chain| chain.stones)
        .collect();
    let mut unsure = Vec::new();

    chains.retain(|chain| (chain.survival() - 0.5).abs() < CLEAR_MARGIN);
    chains.sort_by_key(|chain| Reverse(chain.stones.len()));
    if board.is_sparse() {
        // With no borders yet, a stone that dies in half of the playouts is merely in play.
        dead -= chains.iter().map(|chain| chain.stones).collect();
        let doubtful = chains.iter().filter(|chain| chain.survival() < SURE);
        for chain in doubtful {
            unsure.extend(groups(&[chain], dead));
        }
        return Estimate { dead, unsure };
    }
    while let Some(largest) = chains.first() {
        let is_tied = |chain: &&ChainOutcomes| {
            let [if_alive, if_dead] = chain.survival_given(largest);
            (if_alive - if_dead).abs() > TIED
        };
        let tied: Vec<&ChainOutcomes> = chains.iter().filter(is_tied).collect();
        let at_stake: PointSet = tied.iter().map(|chain| chain.stones).collect();
        let [if_alive, if_dead] = [0, 1].map(|outcome| {
            let dying = tied
                .iter()
                .filter(|chain| chain.survival_given(largest)[outcome] < 0.5);
            (dead - at_stake) | dying.map(|chain| chain.stones).collect()
        });

        let survival = largest.survival();
        let log_odds = (survival / (1.0 - survival)).ln();
        let lives = log_odds + implausibility(board, if_dead, if_alive)
            >= implausibility(board, if_alive, if_dead);
        dead = if lives { if_alive } else { if_dead };
        if (if lives { survival } else { 1.0 - survival }) < SURE {
            unsure.extend(groups(&tied, dead));
        }
        chains.retain(|chain| !chain.stones.meets(at_stake));
    }
    Estimate { dead, unsure }
}

/// The log-odds against players stopping with these stones `dead` rather than the `other` ones.
fn implausibility(board: &GoBoard, dead: PointSet, other: PointSet) -> f64 {
    let neutral = crate::territory::neutral(board, dead);
    let opened = neutral
        .len()
        .saturating_sub(crate::territory::neutral(board, other).len() + ORDINARY_DAME);
    let dead_in_the_open = (dead - other).meets(neutral);
    OPEN_BORDER_WEIGHT * (opened as f64).ln_1p()
        + if dead_in_the_open {
            DEAD_IN_THE_OPEN_WEIGHT
        } else {
            0.0
        }
}

/// Chains that live or die together, gathered by colour and verdict. The largest chain speaks for its group.
fn groups(tied: &[&ChainOutcomes], dead: PointSet) -> impl Iterator<Item = UnsureGroup> {
    itertools::iproduct!(Colour::BOTH, [false, true]).filter_map(move |(colour, is_dead)| {
        let members = || {
            tied.iter()
                .filter(|chain| chain.colour == colour && chain.stones.meets(dead) == is_dead)
        };
        let stones: PointSet = members().map(|chain| chain.stones).collect();
        let survival = members().next()?.survival();
        Some(UnsureGroup {
            colour,
            stones: stones.iter().collect(),
            dead: is_dead,
            survival,
        })
    })
}
