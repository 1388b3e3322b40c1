//! What a caller can decide instead of the record.

use std::str::FromStr;

use anyhow::Result;

use crate::message::unexpected;
use crate::{DeadStones, HandicapPoints, Rules, Scoring};

/// Overrides for a count. The default takes everything from the record.
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    /// The rule set, instead of `RU`. Naming one also turns a server's own habits off.
    pub rules: Option<Rules>,
    /// Area or territory, instead of what the rules say.
    pub scoring: Option<Scoring>,
    /// Points for White, instead of `KM`.
    pub komi: Option<f64>,
    /// White's compensation for handicap stones, instead of what the rules say.
    pub handicap_points: Option<HandicapPoints>,
    /// Whether points enclosed by a group in seki count.
    pub seki_points: Option<bool>,
    /// Whether false eyes that must be filled count.
    pub false_eye_points: Option<bool>,
    /// Stones captured in play, instead of those seen in the record. A text board shows none.
    pub prisoners: Option<Prisoners>,
    /// Where dead stones come from.
    pub dead: DeadStones,
}

/// The stones that Black took in play, and those that White took. Parses from `B,W`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prisoners(pub [u32; 2]);

impl FromStr for Prisoners {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (black, white) = text.split_once(',').unwrap_or_default();
        match [black, white].map(|count| count.trim().parse()) {
            [Ok(black), Ok(white)] => Ok(Self([black, white])),
            _ => Err(unexpected(
                "the stones taken by Black and by White, such as 5,12",
                text,
            )),
        }
    }
}
