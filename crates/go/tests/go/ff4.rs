//! What SGF FF[4] lays down, clause by clause.

use gridjudge_go::{Colour, CountOptions, DeadSource, GoNote, Point};

use crate::common::{count, message, read, with_dead};

#[test]
fn ko_forces_any_illegal_move() {
    // Each with the position that it leaves, and the prisoners of Black and of White.
    for (before, illegal, position, prisoners) in [
        ("AB[ba][ab]AW[ca][bb];W[aa]", "B[ba]", ".XO.\nXO..", (1, 1)),
        ("AB[ba][ab]", "W[aa]", ".X..\nX...", (1, 0)),
        ("AB[ba][ab]", "W[ba]", ".O..\nX...", (0, 0)),
    ] {
        let record = |node: &str| format!("(;SZ[4:3]RU[Japanese]{before};{node})");
        assert!(message(record(illegal)).contains("is illegal"));
        for node in [format!("KO[]{illegal}"), format!("{illegal}KO[]")] {
            let count = count(&record(&node), &with_dead("none"));
            assert_eq!(
                count.board,
                read(format!("{position}\n....")).unwrap().board,
                "{node}"
            );
            assert_eq!((count.black.prisoners, count.white.prisoners), prisoners);
        }
    }
}

#[test]
fn ko_forces_only_its_own_move_and_none_off_the_board() {
    assert!(message("(;SZ[5];KO[]B[aa];W[aa])").ends_with("the point is occupied"));
    assert!(message("(;SZ[5];KO[]B[ff])").ends_with("the point is off the board"));
}

#[test]
fn ko_beside_a_move_is_not_komi() {
    let komi = |record| count(record, &with_dead("none")).convention.komi;
    assert_eq!(komi("(;SZ[5];KO[1]B[aa])"), 0.0);
    assert_eq!(komi("(;SZ[5]KO[6目半];B[aa])"), 6.5);
}

#[test]
fn mn_numbers_the_moves() {
    assert!(message("(;SZ[5];B[aa]MN[101];W[bb];B[bb])").contains(": move 103, "));
}

#[test]
fn soft_line_breaks_vanish_in_every_spelling() {
    for end in ["\n", "\r", "\r\n", "\n\r"] {
        let record = "(;SZ[1\\\n3]KM[6.\\\n5]RU[Chi\\\nnese]RE[A\\\nnn B\\\\\no];B[aa\\\n])";
        let game = read(record.replace('\n', end)).unwrap();
        let count = game.count(&with_dead("none")).unwrap();
        assert_eq!((count.board.width(), count.convention.komi), (13, 6.5));
        assert_eq!(count.convention.rules.to_string(), "Chinese");
        assert_eq!(count.recorded.unwrap().text, "Ann B\\ o");
        let error = read(format!("(;SZ[5]{end}{end};B[zz])")).unwrap_err();
        assert!(error.to_string().starts_with("line 3, column 2"), "{error}");
    }
}

#[test]
fn territory_marks_are_not_inherited() {
    let marked = |later| {
        let record = format!("(;SZ[5]AB[ba:be]AW[dc];TB[aa:ae][ca:ee]{later})");
        count(&record, &CountOptions::default())
    };
    assert_eq!(marked("").dead_coordinates(), ["D3"]);
    assert!(marked(";TB[aa:ae]").dead().is_empty());
    assert_eq!(marked(";TB[]TW[]").dead_source, DeadSource::Estimator);
}

#[test]
fn capitals_name_the_lines_from_27_on() {
    let game = read("(;GM[+1]SZ[52];B[Az];W[ZZ])").unwrap();
    assert_eq!(game.board.stone(Point::new(25, 26)), Some(Colour::Black));
    assert_eq!(game.board.stone(Point::new(51, 51)), Some(Colour::White));
}

#[test]
fn a_void_game_is_unfinished() {
    let unfinished = |result| {
        let record = format!("(;SZ[4]RE[{result}]AB[ba:bd]AW[ca:cd])");
        count(&record, &with_dead("none")).unfinished
    };
    assert_eq!(
        ["Void", "W+Forfeit", "?", "0"].map(unfinished),
        [true, true, false, false]
    );
}

#[test]
fn ca_holds_despite_a_cut_character_but_not_after_a_conversion() {
    let cut = [
        b"(;CA[UTF-8]PB[",
        &"柯洁九".as_bytes()[..7],
        b"]KM[7.5]SZ[5])",
    ]
    .concat();
    let damaged = read(cut).unwrap().count(&with_dead("none")).unwrap();
    assert_eq!(damaged.convention.komi, 7.5);
    assert!(damaged.notes.contains(&GoNote::DamagedText("UTF-8")));

    let converted = count("(;CA[gb2312]RE[聂卫平]SZ[5])", &with_dead("none"));
    assert_eq!(converted.recorded.unwrap().text, "聂卫平");
}
