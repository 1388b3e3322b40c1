//! `go`.

use serde_json::{Value, json};

use crate::support::{Desk, installed, quoted, utf16};

/// Black holds the left three columns and White the right three, but for one stray black stone.
pub const GAME: &str = "(;GM[1]SZ[7]RU[Japanese]KM[0.5]RE[W+8.5]AB[ca:cg][fd]AW[da:dg])";

fn counted(desk: &Desk, arguments: &str) -> Value {
    desk.run(&format!("go {arguments} --json")).exits(0).json()
}

#[test]
fn dead_stones_and_rules_come_from_the_record_or_the_flags() {
    let desk = Desk::with(&[("game.sgf", GAME)]);
    let own = counted(&desk, "game.sgf");
    assert_eq!(
        [&own["file"], &own["margin"], &own["dead"]],
        [&json!("game.sgf"), &json!(-8.5), &json!(["fd"])]
    );
    for (flags, margin) in [
        ("--dead F4", -8.5),
        ("--dead fd --komi -2", -6.0),
        ("--scoring area", -7.5),
        ("--prisoners 3,1", -6.5),
        ("--dead none --rules chinese", 14.5),
    ] {
        assert_eq!(
            counted(&desk, &format!("game.sgf {flags}"))["margin"],
            margin,
            "{flags}"
        );
    }
    desk.run("go game.sgf --dead A1").exits(3).says("A1");
}

#[test]
fn one_game_is_drawn_and_broken_down() {
    let desk = Desk::with(&[("game.sgf", GAME)]);
    let ran = desk
        .run("go game.sgf -o game.svg")
        .exits(0)
        .says("4  b  b  X  O  w (X) w");
    ran.says("territory       14     21")
        .says("dead stones (estimated): F4")
        .says("W+8.5  recorded: W+8.5  matches");
    assert!(desk.read("game.svg").contains("W+8.5"));
}

#[test]
fn a_text_board_may_be_piped_in() {
    let board = ". . X O . . .\n".repeat(7);
    assert_eq!(
        Desk::new()
            .pipe("go - --komi 0 --json", utf16(&board))
            .exits(0)
            .json()["margin"],
        -7.0
    );
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let other = GAME.replace("W+8.5", "B+1.5");
    let desk = Desk::with(&[
        ("games/a.sgf", GAME),
        ("games/b.sgf", "(;SZ[9];B[aa];W[aa])"),
        ("games/old/c.SGF", &other),
        ("games/notes.txt", "x"),
    ]);
    let ran = desk.run("go games").exits(3).says("b.sgf: ").says("move 2");
    desk.run("go missing.sgf").exits(3).says("missing.sgf: ");
    ran.says("2 games counted; 1 of 2 with a recorded count match it; 1 could not be counted");
}

#[test]
fn an_engine_can_name_the_dead_stones() {
    let Some(gnugo) = installed("gnugo") else {
        return;
    };
    let desk = Desk::with(&[("game.sgf", &GAME.replace("AW[", "AW[ec:gc][ee:ge]["))]);
    let json = counted(
        &desk,
        &format!(
            "game.sgf --engine {}",
            quoted(&format!("{} --mode gtp", gnugo.display()))
        ),
    );
    assert_eq!(
        [&json["dead"], &json["dead_from"]],
        [&json!(["fd"]), &json!("engine")]
    );
    desk.run("go game.sgf --engine 'sleep 60' --engine-timeout 200ms")
        .exits(3)
        .says("sleep 60");
}
