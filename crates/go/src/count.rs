//! The count itself.

use anyhow::{Result, bail};

use crate::point_set::PointSet;
use crate::territory::Territory;
use crate::{
    Colour, Convention, CountOptions, DeadSource, Game, GoBoard, GoNote, Point, Recorded, Rules,
    Scoring, UnsureGroup,
};

/// A counted game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameScore {
    /// The final position, dead stones still on it.
    pub board: GoBoard,
    /// The rules, komi and conventions that were used.
    pub convention: Convention,
    /// Black's breakdown.
    pub black: PlayerScore,
    /// White's breakdown.
    pub white: PlayerScore,
    /// The record's own result, if it has one.
    pub recorded: Option<Recorded>,
    /// Where the dead stones came from.
    pub dead_source: DeadSource,
    /// The groups that the estimator could not settle; empty for any other source.
    pub unsure: Vec<UnsureGroup>,
    /// Whether the game looks unfinished. A note says why.
    pub unfinished: bool,
    /// Every guess and doubt, to be shown to the user.
    pub notes: Vec<GoNote>,
    territory: [PointSet; 2],
    dead: PointSet,
}

/// What one player scores. Whatever the scoring method does not count is zero, so the fields add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerScore {
    /// Enclosed points, including those under dead stones.
    pub territory: usize,
    /// Own living stones (area scoring).
    pub stones: usize,
    /// Stones taken in play, and AGA pass stones (territory scoring).
    pub prisoners: usize,
    /// The opponent's dead stones (territory scoring).
    pub dead_stones: usize,
    /// Compensation for the handicap (White only).
    pub handicap_points: usize,
    /// Komi (White only).
    pub komi: f64,
}

/// What a count says about one point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointStatus {
    /// The stone on it, dead or alive.
    pub stone: Option<Colour>,
    /// Whose territory it was counted as. Living stones are not territory.
    pub territory: Option<Colour>,
    /// The stone is dead.
    pub dead: bool,
    /// The stone belongs to a group that the estimator is unsure of.
    pub unsure: bool,
}

impl PlayerScore {
    /// The player's score.
    pub fn total(&self) -> f64 {
        let points = [
            self.territory,
            self.stones,
            self.prisoners,
            self.dead_stones,
            self.handicap_points,
        ];
        points.iter().map(|&points| points as f64).sum::<f64>() + self.komi
    }
}

impl GameScore {
    /// Black's score minus White's, komi included.
    pub fn margin(&self) -> f64 {
        // A komi such as 6.4 has no exact binary form, and its error must not be printed.
        ((self.black.total() - self.white.total()) * 1e6).round() / 1e6
    }

    /// The result as `B+3.5`, `W+12` or `Draw`.
    pub fn result(&self) -> String {
        match self.margin() {
            0.0 => "Draw".to_owned(),
            margin if margin > 0.0 => format!("B+{margin}"),
            margin => format!("W+{}", -margin),
        }
    }

    /// Whether the count is the recorded one; none if the record has no counted result.
    pub fn matches_record(&self) -> Option<bool> {
        Some((self.recorded.as_ref()?.margin? - self.margin()).abs() < 1e-6)
    }

    /// What the count says about a point.
    pub fn mark(&self, point: Point) -> PointStatus {
        PointStatus {
            stone: self.board.stone(point),
            territory: Colour::BOTH
                .into_iter()
                .find(|&colour| self.territory[colour as usize].contains(point)),
            dead: self.dead.contains(point),
            unsure: self
                .unsure
                .iter()
                .any(|group| group.stones.binary_search(&point).is_ok()),
        }
    }

    /// The dead stones, in reading order.
    pub fn dead(&self) -> Vec<Point> {
        self.dead.iter().collect()
    }

    /// The dead stones as SGF points, such as `dp`.
    pub fn dead_sgf(&self) -> Vec<String> {
        self.dead.iter().map(Point::to_sgf).collect()
    }

    /// The dead stones as players write them, such as `D4`.
    pub fn dead_coordinates(&self) -> Vec<String> {
        self.dead
            .iter()
            .map(|point| self.board.coordinate(point))
            .collect()
    }
}

impl Game {
    /// Counts the final position. The recorded result has no influence on the count.
    pub fn count(&self, options: &CountOptions) -> Result<GameScore> {
        let board = &self.board;
        let mut notes = self.notes.clone();
        let convention = Convention::settle(self, options, &mut notes)?;
        self.check_legal(convention.rules)?;
        let (estimate, dead_source) = options.dead.find(self, convention.komi)?;
        let dead = estimate.dead;

        let found = Territory::find(board, dead);
        let territory = found.enclosed.map(|mut points| {
            if !convention.seki_points {
                points -= found.seki;
            }
            if !convention.false_eye_points {
                points -= found.false_eyes;
            }
            points
        });
        let [black, mut white] = Colour::BOTH.map(|colour| {
            let mut tally = PlayerScore {
                territory: territory[colour as usize].len(),
                ..PlayerScore::default()
            };
            match convention.scoring {
                Scoring::Area => tally.stones = (board.stones(colour) - dead).len(),
                Scoring::Territory => {
                    tally.prisoners = self.prisoners_of(colour, options, convention.rules);
                    tally.dead_stones = (board.stones(colour.opponent()) & dead).len();
                }
            }
            tally
        });
        white.komi = convention.komi;
        white.handicap_points = convention.handicap_points.for_stones(convention.handicap);
        if convention.scoring == Scoring::Territory
            && !self.is_record
            && options.prisoners.is_none()
        {
            notes.push(GoNote::PrisonersAssumed);
        }

        let result = self.header.result.as_ref();
        let recorded = result.map(|written| Recorded::parse(written, convention.komi, &mut notes));
        let unfinished = why_unfinished(board, &found, recorded.as_ref());
        notes.extend(unfinished.clone().map(GoNote::Unfinished));
        Ok(GameScore {
            board: board.clone(),
            convention,
            black,
            white,
            recorded,
            dead_source,
            unsure: estimate.unsure,
            unfinished: unfinished.is_some(),
            notes,
            territory,
            dead,
        })
    }

    fn check_legal(&self, rules: Rules) -> Result<()> {
        if let Some(message) = &self.history.first_suicide
            && !rules.allow_suicide()
        {
            bail!("{message}");
        }
        for (_, chain) in self.board.chains() {
            if self.board.liberties(chain).is_empty() {
                let at = self.board.name_some(chain);
                bail!("the chain at {at} has no liberties, so this is not a position of a game");
            }
        }
        Ok(())
    }

    fn prisoners_of(&self, captor: Colour, options: &CountOptions, rules: Rules) -> usize {
        if let Some(given) = options.prisoners {
            return given.0[captor as usize] as usize;
        }
        let history = &self.history;
        // Under AGA rules a pass costs a stone, and White must pass last.
        let last_pass = captor == Colour::Black && history.last_mover == Some(Colour::Black);
        let passes = history.passes[captor.opponent() as usize] + usize::from(last_pass);
        history.prisoners[captor as usize] + if rules == Rules::Aga { passes } else { 0 }
    }
}

/// Dame and shared liberties lie next to stones, so neutral points in the open mean an open border.
fn why_unfinished(
    board: &GoBoard,
    territory: &Territory,
    recorded: Option<&Recorded>,
) -> Option<String> {
    const OPEN_POINTS: usize = 3;
    let in_the_open = territory.neutral - (board.all() - territory.neutral).adjacent();
    if in_the_open.len() >= OPEN_POINTS {
        let open = in_the_open.flood(territory.neutral).len();
        Some(format!(
            "{open} points around {} belong to nobody yet",
            board.name_some(in_the_open)
        ))
    } else if board.is_sparse() {
        let stones = board.occupied().len();
        let points = board.all().len();
        Some(format!(
            "stones stand on only {stones} of the {points} points"
        ))
    } else {
        let early = recorded.filter(|recorded| recorded.ended_early());
        early.map(|recorded| format!("it ended with `{}`, not with a count", recorded.text))
    }
}
