//! Settles how to count a game: from the options, else from the record, else by a stated guess.

use anyhow::{Result, bail};

use crate::game::GameInfo;
use crate::limits::MAX_KOMI;
use crate::message::excerpt;
use crate::{CountOptions, Game, GoNote, HandicapPoints, Rules, Scoring};

/// The way in which a game was counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convention {
    /// The rule set.
    pub rules: Rules,
    /// Area or territory.
    pub scoring: Scoring,
    /// Points for White.
    pub komi: f64,
    /// Black's handicap stones.
    pub handicap: usize,
    /// What White gets for them.
    pub handicap_points: HandicapPoints,
    /// Whether points enclosed by a group in seki count.
    pub seki_points: bool,
    /// Whether false eyes that must be filled count.
    pub false_eye_points: bool,
}

impl Convention {
    pub(crate) fn settle(
        game: &Game,
        options: &CountOptions,
        notes: &mut Vec<GoNote>,
    ) -> Result<Self> {
        let header = &game.header;
        let named = options
            .rules
            .or_else(|| header.rules.as_ref()?.parse().ok());
        let komi = match options.komi {
            Some(komi) if komi.abs() <= MAX_KOMI => komi,
            Some(_) => bail!("komi must be a number from -{MAX_KOMI} to {MAX_KOMI}"),
            None => recorded_komi(game, notes),
        };
        let rules = named.unwrap_or_else(|| guess_rules(game, options, komi, notes));
        let scoring = options.scoring.unwrap_or(rules.scoring());
        let handicap_points = options.handicap_points.unwrap_or(match scoring {
            Scoring::Area => rules.handicap_points(),
            Scoring::Territory => HandicapPoints::None,
        });

        let handicap = header.handicap.unwrap_or(game.history.head_start);
        if header.handicap.is_none() && handicap_points.for_stones(handicap) > 0 {
            notes.push(GoNote::HandicapInferred(handicap));
        }

        // AGA rules promise the same result by either scoring, so they count every enclosed point.
        let mut every_point = scoring == Scoring::Area || rules == Rules::Aga;
        let undecided = options.seki_points.is_none() || options.false_eye_points.is_none();
        if !every_point
            && undecided
            && options.rules.is_none()
            && let Some(server) = server_that_counts_every_point(header)
        {
            every_point = true;
            notes.push(GoNote::ServerConvention(server));
        }
        Ok(Self {
            rules,
            scoring,
            komi,
            handicap,
            handicap_points,
            seki_points: options.seki_points.unwrap_or(every_point),
            false_eye_points: options.false_eye_points.unwrap_or(every_point),
        })
    }
}

fn guess_rules(game: &Game, options: &CountOptions, komi: f64, notes: &mut Vec<GoNote>) -> Rules {
    let (rules, because) = match options.scoring {
        Some(Scoring::Area) => (Rules::Chinese, "the usual ones for area scoring"),
        Some(Scoring::Territory) => (Rules::Japanese, "the usual ones for territory scoring"),
        None if !game.is_record && options.prisoners.is_none() => {
            (Rules::Chinese, "which need no prisoners")
        }
        None if !game.is_record => (Rules::Japanese, "since prisoners are given"),
        None if komi == 7.5 || komi == 7.0 => (Rules::Chinese, "going by the komi"),
        None => (Rules::Japanese, "going by the komi"),
    };
    notes.push(match &game.header.rules {
        Some(written) => GoNote::RulesUnknown {
            written: excerpt(written),
            rules,
        },
        None => GoNote::RulesAssumed { rules, because },
    });
    rules
}

fn recorded_komi(game: &Game, notes: &mut Vec<GoNote>) -> f64 {
    let Some(written) = &game.header.komi else {
        notes.push(GoNote::KomiMissing);
        return 0.0;
    };
    match interpret_komi(written, game) {
        Some((komi, None)) => komi,
        Some((komi, Some(because))) => {
            notes.push(GoNote::KomiGuessed {
                written: excerpt(written),
                komi,
                because,
            });
            komi
        }
        None => {
            notes.push(GoNote::KomiUnreadable(excerpt(written)));
            0.0
        }
    }
}

/// The komi in points, with the reason if that is not simply the number written.
fn interpret_komi(written: &str, game: &Game) -> Option<(f64, Option<&'static str>)> {
    let header = &game.header;
    let Ok(number) = written.trim().parse::<f64>() else {
        let (points, _) = crate::recorded::amount(written)?;
        let komi = if written.trim().starts_with('-') {
            -points
        } else {
            points
        };
        return (points <= MAX_KOMI).then_some((komi, Some("it is not a plain number")));
    };
    let fox = ["foxwq", "yuanyu"]
        .iter()
        .any(|name| header.origin.contains(name));
    let chinese = header
        .rules
        .as_ref()
        .is_some_and(|rules| matches!(rules.parse(), Ok(Rules::Chinese)));
    let even_game = header.handicap.unwrap_or(0) == 0 && game.history.head_start == 0;
    let hundredths =
        number % 25.0 == 0.0 && number <= 1000.0 && number >= if fox { 25.0 } else { 225.0 };
    let quarters = |komi: f64| (komi % 0.5).abs() == 0.25;
    Some(if hundredths && quarters(number / 100.0) {
        (
            number / 50.0,
            Some("Fox writes hundredths of a stone, and a stone is two points"),
        )
    } else if hundredths {
        (number / 100.0, Some("Fox writes hundredths of a point"))
    } else if number == 0.0 && fox && even_game {
        (
            if chinese { 7.5 } else { 6.5 },
            Some("Fox often writes 0 for the usual komi"),
        )
    } else if quarters(number) && (2.0..4.0).contains(&number) {
        (
            number * 2.0,
            Some("it looks like stones, and a stone is two points"),
        )
    } else if number.abs() <= MAX_KOMI {
        (number, None)
    } else {
        return None;
    })
}

/// Some servers say Japanese rules but count whatever one colour encloses.
fn server_that_counts_every_point(header: &GameInfo) -> Option<&'static str> {
    let mentions = |names: &[&str]| {
        let mut words = header
            .origin
            .split(|c: char| !c.is_alphanumeric() && c != '-');
        words.any(|word| names.contains(&word))
    };
    let year = header
        .date
        .as_ref()
        .and_then(|date| date.trim().get(..4)?.parse::<u32>().ok());
    if mentions(&["ogs", "online-go"]) && year.is_some_and(|year| year < 2024) {
        Some("older OGS records do")
    } else if mentions(&["igs", "pandanet"]) {
        Some("IGS records do")
    } else {
        None
    }
}
