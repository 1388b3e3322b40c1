//! Rules, komi, recorded results and the sources of dead stones.

use crate::common::{count, read, with_dead};
use gridjudge_go::{
    Colour, CountOptions, DeadSource, DeadStones, GameScore, GoNote, HandicapPoints, PlayerScore,
    Prisoners, Rules, Scoring,
};

/// Black has walled off three columns with a dead white pair in them, and White two. Black took A7.
fn walls(header: &str, marks: &str) -> String {
    format!("(;SZ[7]{header}AB[da:dg][ba]AW[ea:eg][aa][af:ag];B[ab];W[]{marks})")
}

fn counted(header: &str) -> GameScore {
    count(&walls(header, ""), &with_dead("A1"))
}

#[test]
fn territory_scoring_adds_prisoners_and_dead_stones() {
    let count = counted("RU[Japanese]KM[6.5]");
    assert_eq!(
        count.black,
        PlayerScore {
            territory: 19,
            prisoners: 1,
            dead_stones: 2,
            ..PlayerScore::default()
        }
    );
    assert_eq!(
        count.white,
        PlayerScore {
            territory: 14,
            komi: 6.5,
            ..PlayerScore::default()
        }
    );
    assert_eq!(
        (count.result().as_str(), count.notes.as_slice()),
        ("B+1.5", &[][..])
    );
    assert_eq!(
        (
            count.dead_coordinates().join(" "),
            count.dead_sgf().join(" ")
        ),
        ("A2 A1".into(), "af ag".into())
    );
}

#[test]
fn area_scoring_adds_living_stones() {
    let count = counted("RU[Chinese]KM[7]");
    assert_eq!(
        count.black,
        PlayerScore {
            territory: 19,
            stones: 9,
            ..PlayerScore::default()
        }
    );
    assert_eq!(
        (count.white.total(), count.result().as_str()),
        (28.0, "Draw")
    );
    assert_eq!(counted("RU[Chinese]KM[7.1]").result(), "W+0.1");
}

#[test]
fn handicap_compensation_follows_the_rules() {
    for (rules, points) in [("Chinese", 4), ("AGA", 3), ("NZ", 0), ("Japanese", 0)] {
        assert_eq!(
            counted(&format!("RU[{rules}]HA[4]")).white.handicap_points,
            points,
            "{rules}"
        );
    }
    assert_eq!(counted("RU[Chinese]HA[1]").white.handicap_points, 0);
    let options = CountOptions {
        handicap_points: Some(HandicapPoints::PerStoneButOne),
        ..with_dead("none")
    };
    let inferred = count("(;SZ[9]RU[Chinese]AB[cc][gg][cg];W[ee])", &options);
    assert_eq!(inferred.white.handicap_points, 2);
    assert!(inferred.notes.contains(&GoNote::HandicapInferred(3)));
}

#[test]
fn aga_pass_stones_make_both_scorings_agree() {
    let record = "(;SZ[3]RU[AGA];B[ba];W[];B[bb];W[];B[bc];W[];B[])";
    let margin = |scoring| {
        count(
            record,
            &CountOptions {
                scoring: Some(scoring),
                ..with_dead("none")
            },
        )
        .margin()
    };
    assert_eq!(
        (margin(Scoring::Area), margin(Scoring::Territory)),
        (9.0, 9.0)
    );
}

#[test]
fn every_guessed_komi_is_said() {
    for (header, komi, guessed) in [
        ("KM[6.50]", 6.5, false),
        ("KM[-3]", -3.0, false),
        ("KM[0]", 0.0, false),
        ("KM[0]HA[1]AP[foxwq]", 0.0, false),
        ("KM[0]AP[GNU Go]AP[foxwq]", 6.5, true),
        ("KM[375]", 7.5, true),
        ("KM[750]", 7.5, true),
        ("KM[650]", 6.5, true),
        ("KM[3.75]", 7.5, true),
        ("KM[6,5]", 6.5, true),
        ("KO[6目半]", 6.5, true),
        ("KM[NaN]", 0.0, true),
        ("", 0.0, true),
    ] {
        let count = counted(&format!("RU[Japanese]{header}"));
        assert_eq!(
            (count.convention.komi, !count.notes.is_empty()),
            (komi, guessed),
            "{header}"
        );
    }
    let game = read(walls("", "")).unwrap();
    assert!(
        game.count(&CountOptions {
            komi: Some(f64::NAN),
            ..CountOptions::default()
        })
        .is_err()
    );
}

#[test]
fn missing_rules_are_guessed_aloud() {
    for (header, rules) in [
        ("KM[7.5]", Rules::Chinese),
        ("KM[6.5]", Rules::Japanese),
        ("KM[5]RU[Martian]", Rules::Japanese),
    ] {
        let count = counted(header);
        assert_eq!(count.convention.rules, rules);
        assert!(
            count.notes[0]
                .to_string()
                .contains(&format!("assumed {rules} rules")),
            "{header}"
        );
    }
}

#[test]
fn recorded_results_are_compared_in_points() {
    for (result, matches) in [
        ("B+1.5", Some(true)),
        ("B+1.50", Some(true)),
        ("Black wins by 1,5", Some(true)),
        ("B+0.75", Some(true)),
        ("B+0.7", Some(true)),
        ("黑胜3/4子", Some(true)),
        ("231手完, 黒1目半勝ち", Some(true)),
        ("W+1.5", Some(false)),
        ("0", Some(false)),
        ("B+R", None),
        ("B+", None),
        ("B+0.0", None),
        ("Void", None),
    ] {
        assert_eq!(
            counted(&format!("KM[6.5]RE[{result}]")).matches_record(),
            matches,
            "{result}"
        );
    }
    assert!(counted("RE[W+Resign]").unfinished && !counted("RE[W+2]").unfinished);
}

#[test]
fn marks_give_the_dead_stones_unless_overridden() {
    for marks in ["TB[af][ag]", "TB[ae][bf][bg]"] {
        let marked = count(&walls("", marks), &CountOptions::default());
        assert_eq!(
            (marked.dead_source, marked.dead().len()),
            (DeadSource::Marks, 2)
        );
    }
    let wrongly_marked = walls("", "TW[da]");
    assert_eq!(
        count(&wrongly_marked, &with_dead("auto")).dead_coordinates(),
        ["A2", "A1"]
    );
    assert!(count(&wrongly_marked, &with_dead("none")).dead().is_empty());
    let resumed = count(&walls("", "TW[da];B[cc]"), &CountOptions::default());
    assert_eq!(resumed.dead_source, DeadSource::Estimator);
    assert!(
        read(walls("", ""))
            .unwrap()
            .count(&with_dead("marks"))
            .is_err()
    );
}

#[test]
fn dead_stones_are_named_as_players_or_sgf_name_them() {
    let game = read(walls("", "")).unwrap();
    for list in ["A1", "a2, a1", "af", "[af][ag]"] {
        assert_eq!(
            game.count(&with_dead(list)).unwrap().dead_sgf(),
            ["af", "ag"],
            "{list}"
        );
    }
    let message = |list| game.count(&with_dead(list)).unwrap_err().to_string();
    assert_eq!(message("B2"), "dead stone `B2` names an empty point");
    assert_eq!(message("Q16"), "dead stone `Q16` is not on this 7x7 board");
    assert_eq!(message("A0"), "dead stone `A0` is not on this 7x7 board");
    for list in ["I3", "4,4", "all", "é4"] {
        assert!(list.parse::<DeadStones>().is_err(), "{list}");
    }
}

#[test]
fn a_text_board_is_counted_by_area_unless_prisoners_are_given() {
    let board = "...XO..\n".repeat(7);
    assert_eq!(count(&board, &CountOptions::default()).margin(), 7.0);
    let prisoners = Some("2, 5".parse().unwrap());
    assert_eq!(prisoners, Some(Prisoners([2, 5])));
    assert_eq!(
        count(
            &board,
            &CountOptions {
                prisoners,
                ..CountOptions::default()
            }
        )
        .margin(),
        4.0
    );
    let japanese = count(
        &board,
        &CountOptions {
            rules: Some(Rules::Japanese),
            ..CountOptions::default()
        },
    );
    assert!(japanese.notes.contains(&GoNote::PrisonersAssumed));
}

/// The groups in the top left have an eye each and share C7. G1 is a false eye of Black's.
const SEKI_AND_FALSE_EYE: &str = "
    . X . O . O X . .
    X X X O O O X . .
    O O O X X X X . .
    . . O O X . . . .
    . . . O X X X X .
    . . . O O O X X X
    . . . . O X . X X";

#[test]
fn seki_and_false_eyes_count_only_when_asked() {
    let territory = |seki_points, false_eye_points| {
        let options = CountOptions {
            rules: Some(Rules::Japanese),
            seki_points,
            false_eye_points,
            ..with_dead("none")
        };
        let count = count(SEKI_AND_FALSE_EYE, &options);
        let mark = |name| count.mark(count.board.point_at(name).unwrap());
        ["A7", "E7", "G1", "C7"].map(|name| mark(name).territory)
    };
    let black = Some(Colour::Black);
    let white = Some(Colour::White);
    assert_eq!(territory(None, None), [None; 4]);
    assert_eq!(territory(Some(true), None), [black, white, None, None]);
    assert_eq!(territory(None, Some(true)), [None, None, black, None]);
}

#[test]
fn a_servers_own_convention_is_used_and_said() {
    for (header, every_point) in [
        ("PC[OGS]DT[2015-01-01]", true),
        ("PC[OGS]DT[2025-01-01]", false),
        ("PC[IGS: x]", true),
        ("PC[Dogs]DT[2015]", false),
    ] {
        let count = counted(&format!("RU[Japanese]KM[0]{header}"));
        assert_eq!(
            (count.convention.seki_points, !count.notes.is_empty()),
            (every_point, every_point),
            "{header}"
        );
    }
    let named = CountOptions {
        rules: Some(Rules::Japanese),
        ..with_dead("none")
    };
    assert!(!count(&walls("PC[IGS]", ""), &named).convention.seki_points);
}
