//! GTP engines: GNU Go, and shell scripts that misbehave.
#![cfg(unix)]

mod common;

use std::time::Duration;

use gridjudge_go::{Count, DeadSource, DeadStones, Engine, EngineFault, Error, Options};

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

fn ask(command: &str, seconds: f64) -> Result<Count, Error> {
    let engine = Engine {
        command: command.to_owned(),
        timeout: Duration::from_secs_f64(seconds),
    };
    common::read(BOARD)?.count(&Options {
        dead: DeadStones::Engine(engine),
        ..Options::default()
    })
}

fn fault(command: &str, seconds: f64) -> EngineFault {
    match ask(command, seconds) {
        Err(Error::Engine { fault, .. }) => fault,
        other => panic!("{command}: {other:?}"),
    }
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
fn an_answer_may_span_lines_that_end_in_crlf() {
    assert_eq!(
        ask(&answering(r"= a1\r\nJ1\r"), 60.0)
            .unwrap()
            .dead_coordinates(),
        ["A1", "J1"]
    );
}

#[test]
fn each_failure_has_its_own_cause() {
    assert_eq!(fault("'unclosed", 60.0), EngineFault::BadCommand);
    assert!(matches!(
        fault("./no-such-engine", 60.0),
        EngineFault::Start(_)
    ));
    assert!(matches!(fault("true", 60.0), EngineFault::Stopped(_)));
    assert!(matches!(fault("yes", 60.0), EngineFault::Nonsense { .. }));
    assert!(matches!(fault("yes =", 60.0), EngineFault::Stopped(_)));
    assert!(matches!(
        fault(&answering("= B2"), 60.0),
        EngineFault::Nonsense { .. }
    ));
    assert!(matches!(
        fault(&answering("? unknown command"), 60.0),
        EngineFault::Refused { .. }
    ));
    assert!(matches!(
        fault("sleep 600", 0.2),
        EngineFault::TimedOut { .. }
    ));
}

#[cfg(target_os = "linux")]
#[test]
fn the_engine_and_its_children_are_killed() {
    // The script gives its own id and its child's as the reason for a refusal, then stays.
    let EngineFault::Refused { reason, .. } = fault("sh -c 'sleep 600 & echo ? $$ $!; wait'", 60.0)
    else {
        panic!("expected a refusal");
    };
    assert_eq!(reason.split(' ').count(), 2);
    for id in reason.split(' ') {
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
