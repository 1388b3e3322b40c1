//! What a caller can decide instead of the record.

use std::str::FromStr;

use crate::error::bad_option;
use crate::{Colour, DeadStones, Error, HandicapPoints, Rules, Scoring};

/// Overrides for a count. The default takes everything from the record.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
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

/// Stones captured during play. Parses from `B,W`: those Black took, then those White took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prisoners {
    /// White stones that Black took.
    pub by_black: u32,
    /// Black stones that White took.
    pub by_white: u32,
}

impl Prisoners {
    /// The stones that this player took.
    pub fn by(self, colour: Colour) -> u32 {
        match colour {
            Colour::Black => self.by_black,
            Colour::White => self.by_white,
        }
    }

    pub(crate) fn add(&mut self, captor: Colour, stones: usize) {
        let held = match captor {
            Colour::Black => &mut self.by_black,
            Colour::White => &mut self.by_white,
        };
        *held = held.saturating_add(stones as u32);
    }
}

impl FromStr for Prisoners {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |(black, white): (&str, &str)| {
            Some(Self {
                by_black: black.trim().parse().ok()?,
                by_white: white.trim().parse().ok()?,
            })
        };
        let expected = "the stones taken by Black and by White, such as 5,12";
        text.split_once(',')
            .and_then(parse)
            .ok_or_else(|| bad_option(expected, text))
    }
}
