//! Named rule sets and the ways in which they differ when counting.

use std::str::FromStr;

use anyhow::Result;

use crate::message::unexpected;

/// A named rule set. Parses from the names that records and players use, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, displaydoc::Display)]
pub enum Rules {
    /// Japanese
    Japanese,
    /// Korean
    Korean,
    /// Chinese
    Chinese,
    /// AGA
    Aga,
    /// New Zealand
    NewZealand,
    /// Ing
    Ing,
    /// Tromp-Taylor
    TrompTaylor,
}

/// What a player's score is made of besides enclosed points. Parses from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, displaydoc::Display)]
pub enum Scoring {
    /// area
    Area,
    /// territory
    Territory,
}

/// What White gets for N handicap stones. Parses from `none` (or `0`), `n` and `n-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, displaydoc::Display)]
pub enum HandicapPoints {
    /// none
    None,
    /// n
    PerStone,
    /// n-1
    PerStoneButOne,
}

impl Rules {
    /// How these rules count unless told otherwise.
    pub fn scoring(self) -> Scoring {
        match self {
            Self::Japanese | Self::Korean => Scoring::Territory,
            _ => Scoring::Area,
        }
    }

    /// The compensation that these rules give under area scoring.
    pub fn handicap_points(self) -> HandicapPoints {
        match self {
            Self::Chinese | Self::Ing => HandicapPoints::PerStone,
            Self::Aga => HandicapPoints::PerStoneButOne,
            _ => HandicapPoints::None,
        }
    }

    pub(crate) fn allow_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::Ing | Self::TrompTaylor)
    }
}

impl HandicapPoints {
    /// White's points for this many stones. A handicap of one only means that Black moves first.
    pub fn for_stones(self, stones: usize) -> usize {
        match self {
            Self::PerStone if stones >= 2 => stones,
            Self::PerStoneButOne => stones.saturating_sub(1),
            _ => 0,
        }
    }
}

impl FromStr for Rules {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let mut words = lower.split(|c: char| !c.is_alphanumeric());
        let named = |word: &str| match word {
            "japanese" | "japan" | "jp" | "jpn" => Some(Self::Japanese),
            "korean" | "korea" | "kr" => Some(Self::Korean),
            "chinese" | "china" | "cn" => Some(Self::Chinese),
            "aga" | "american" | "bga" | "british" | "french" => Some(Self::Aga),
            "nz" | "zealand" | "newzealand" => Some(Self::NewZealand),
            "ing" | "goe" => Some(Self::Ing),
            "tromp" | "tromptaylor" | "tt" => Some(Self::TrompTaylor),
            _ => match word.chars().next()? {
                '日' => Some(Self::Japanese),
                '韩' | '韓' | '한' => Some(Self::Korean),
                '中' => Some(Self::Chinese),
                '应' | '應' => Some(Self::Ing),
                _ => None,
            },
        };
        let expected = "japanese, korean, chinese, aga, nz, ing or tromp-taylor";
        words
            .find_map(named)
            .ok_or_else(|| unexpected(expected, text))
    }
}

impl FromStr for Scoring {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "area" => Ok(Self::Area),
            "territory" => Ok(Self::Territory),
            _ => Err(unexpected("area or territory", text)),
        }
    }
}

impl FromStr for HandicapPoints {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "none" | "0" => Ok(Self::None),
            "n" => Ok(Self::PerStone),
            "n-1" => Ok(Self::PerStoneButOne),
            _ => Err(unexpected("none, n or n-1", text)),
        }
    }
}
