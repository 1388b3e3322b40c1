//! GTP engines: GNU Go, and shell scripts that misbehave.

use std::time::Duration;

use anyhow::Result;
use gridjudge_go::{CountOptions, DeadSource, DeadStones, Engine, GameScore};

use crate::common;

const BOARD: &str = "
    . . . . X O . . .
    . . . . X O . . .
    . . X . X O . O .
    . . . . X O . . .
    X X X X X O O O O
    . . . . X O . . .
    . . . . X O . . .
    . . . . X O . . .
    O . . . X O . . X";

fn ask_until(command: &str, seconds: f64, must_stop: fn() -> bool) -> Result<GameScore> {
    let engine = Engine {
        command: command.to_owned(),
        timeout: Duration::from_secs_f64(seconds),
        must_stop,
    };
    common::read(BOARD)?.count(&CountOptions {
        dead: DeadStones::Engine(engine),
        ..CountOptions::default()
    })
}

fn ask(command: &str, seconds: f64) -> Result<GameScore> {
    ask_until(command, seconds, || false)
}

/// What follows the engine's name in the message.
fn fault(command: &str, seconds: f64) -> String {
    let message = ask(command, seconds).unwrap_err().to_string();
    message.split_once("`: ").unwrap().1.to_owned()
}

/// An engine that agrees to everything and gives this answer about dead stones.
fn answering(answer: &str) -> String {
    format!(
        r#"sh -c 'while read l; do case $l in final*) printf "{answer}\n\n";; *) printf "=\n\n";; esac; done'"#
    )
}

#[test]
fn gnugo_finds_the_dead_stones() {
    let Some(gnugo) = common::gnugo() else { return };
    let count = ask(&format!("'{}' --mode gtp", gnugo.display()), 120.0).unwrap();
    assert_eq!(
        (count.dead_source, count.dead_coordinates().join(" ")),
        (DeadSource::Engine, "A1 J1".into())
    );
}

#[test]
fn answers_are_framed_as_gtp_says() {
    for answer in [
        r"= A1 J1",
        r"= a1\r\nj1\r",
        r"=\nA1\nJ1",
        r"\n\n=\tA1\tJ1 ",
        r"=7 A1 J1",
        r"= A1\n \nJ1",
        r"\001= A\0021\177 J\r1",
    ] {
        let count =
            ask(&answering(answer), 60.0).unwrap_or_else(|error| panic!("{answer}: {error}"));
        assert_eq!(count.dead_coordinates(), ["A1", "J1"], "{answer}");
    }
    assert!(ask(&answering("="), 60.0).unwrap().dead().is_empty());
}

#[test]
fn a_refusal_is_quoted_without_its_id_and_with_its_hash_signs() {
    assert_eq!(
        fault(&answering(r"?7 no net #2\r"), 60.0),
        "it refused `final_status_list dead`: no net #2"
    );
}

#[test]
fn only_stones_can_be_dead() {
    for vertex in ["B2", "pass", "I1", "A0", "A10", "K1"] {
        let found = fault(&answering(&format!("= A1 {vertex}")), 60.0);
        assert!(found.contains(&format!("makes no sense: `{vertex}`")));
    }
}

#[test]
fn each_failure_has_its_own_cause() {
    for (command, seconds, cause) in [
        (
            "'unclosed",
            60.0,
            "the command is empty or has an unclosed quote",
        ),
        ("./no-such-engine", 60.0, "cannot start it: No such file"),
        ("true", 60.0, "it stopped before answering"),
        ("yes", 60.0, "its answer to `boardsize 9` makes no sense"),
        ("yes =", 60.0, "it stopped before answering"),
        ("sleep 600", 0.2, "no answer to `boardsize 9` within"),
    ] {
        assert!(fault(command, seconds).starts_with(cause), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_engine_and_its_children_are_killed() {
    // The script gives its own id and its child's as the reason for a refusal, then stays.
    let refusal = fault("sh -c 'sleep 600 & echo ? $$ $!; wait'", 60.0);
    assert_both_end(refusal.strip_prefix("it refused `boardsize 9`:").unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn stopping_kills_an_engine_that_is_thinking() {
    static IDS: std::sync::OnceLock<std::path::PathBuf> = std::sync::OnceLock::new();
    fn written() -> String {
        std::fs::read_to_string(IDS.wait()).unwrap()
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = IDS.get_or_init(|| file.path().to_owned()).display();
    let command = format!(r#"sh -c 'sleep 600 & echo $$ $! > "$0"; wait' '{path}'"#);
    let ended = ask_until(&command, 60.0, || written().ends_with('\n'));
    assert!(ended.unwrap_err().to_string().ends_with("interrupted"));
    assert_both_end(&written());
}

#[cfg(target_os = "linux")]
fn assert_both_end(ids: &str) {
    assert_eq!(ids.split_whitespace().count(), 2);
    for id in ids.split_whitespace() {
        let is_gone = || {
            std::fs::read_to_string(format!("/proc/{id}/stat"))
                .map_or(true, |stat| stat.contains(") Z"))
        };
        let gone_soon = (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_gone()
        });
        assert!(gone_soon, "process {id} is still running");
    }
}
