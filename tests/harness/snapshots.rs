//! What users and their programs see, word for word. `INSTA_UPDATE=always` records a change.

use std::fmt::Write;

use crate::helpers::{COUNTING_UP, INTERACTOR};
use crate::support::{Desk, repo, require};

/// Measurements, and the padding and remarks that follow from them.
const MEASURED: [(&str, &str); 11] = [
    (r"(The slowest input took) .*", "$1 [time]"),
    (r" +\d+\.\d ms +(\d+\.\d MB|-)", " [time] [memory]"),
    (r"(?m) +\d+\.\d\d ms.*$", " [timing]"),
    (
        r" +(CPU )?time +(spread +)?memory( +MB/s.*)?",
        " time memory",
    ),
    (r"in \d+\.\d s", "in [time]"),
    (r"time grows as .*|start-up hides .*", "[growth]"),
    (
        r#""(time_ms|(median|spread|min|max|writing)_ms|memory_kb|mb_per_s|limit_share)": [\d.e-]+"#,
        r#""$1": "[number]""#,
    ),
    (r#""growth": [\w.-]+"#, r#""growth": "[growth]""#),
    (r"(?s)Traceback.*?EOFError", "[traceback]"),
    // It is said at about the moment at which the interactor ends.
    (r"  solution:   8\n", ""),
    (r"(?m) +$", ""),
];

/// Holds each call's status and both its streams to the snapshot called `name`.
#[track_caller]
fn pin(name: &str, desk: &Desk, calls: &[&str]) {
    let mut text = String::new();
    for call in calls {
        let ran = desk.run(call);
        let stdout = if call.contains("--json") && !ran.stdout.is_empty() {
            format!("{:#}\n", ran.json())
        } else {
            ran.stdout
        };
        let stderr = ran.stderr.lines().map(|line| format!("[stderr] {line}\n"));
        let (stderr, status) = (stderr.collect::<String>(), ran.status.unwrap());
        writeln!(
            text,
            "$ gridjudge {call}\n{stdout}{stderr}[status {status}]\n"
        )
        .unwrap();
    }
    let mut settings = insta::Settings::clone_current();
    settings.set_filters(MEASURED.to_vec());
    settings.set_omit_expression(true);
    settings.set_prepend_module_to_snapshot(false);
    settings.bind(|| insta::assert_snapshot!(name, text.replace(&repo(""), "")));
}

fn board_desk() -> Desk {
    Desk::with(&[
        ("in", "1\n2 2 2\n"),
        ("right", "YES\r\naa\r\nbb\r\n"),
        ("wrong", "YES\naa\naa\n"),
        ("short", "YES\n"),
        ("bad.in", "1\n3 3 0\n"),
        ("cell", "2 1 1\n"),
    ])
}

#[test]
fn help() {
    let calls = [
        "--help",
        "judge --help",
        "fuzz --help",
        "check --help",
        "gen --help",
        "bench --help",
        "export --help",
    ];
    pin("help", &Desk::new(), &calls);
}

#[test]
fn boards() {
    let calls = [
        "list",
        "list --json",
        "solve tromino cell",
        "gen cf1551d2 --seed 7",
        "gen tromino --seed 7 --size 4",
        "check cf1551d2 in right",
        "check cf1551d2 in right --json",
        "check cf1551d2 in wrong",
        "check cf1551d2 in wrong --json",
        "check cf1551d2 in short",
        "check cf1551d2 in",
        "check cf1551d2 bad.in right --json",
        "show cf1551d2 in wrong",
        "show tromino cell",
        "judge trominoe --json",
    ];
    pin("boards", &board_desk(), &calls);
}

#[cfg(target_os = "linux")]
#[test]
fn bundled_problems() {
    require!("g++");
    let seam = "cf1551d2 @testdata/cf1551d2/submissions/wrong_answer/seam.cpp";
    let calls = [
        "judge",
        "judge cses2423",
        "judge tromino --test cell --json",
        "fuzz cf1551d2 --cases 3000 --seed 1",
        "fuzz go-score --exhaustive --max-size 2 --seed 1 --json",
        &format!("fuzz {seam} --seed 1"),
        &format!("fuzz {seam} --seed 1 --json"),
        &format!("judge {seam}"),
        "bench tromino --sizes 2,4 --runs 1",
        "bench tromino --sizes 2 --runs 1 --json",
    ];
    pin("bundled_problems", &board_desk(), &calls);
    pin("empty_folder", &Desk::new(), &["judge"]);
}

#[cfg(target_os = "linux")]
#[test]
fn folders() {
    require!("python3");
    let desk = Desk::with(&[
        ("test/1.in", "1 2\n"),
        ("test/1.out", "3\n"),
        ("test/2.in", "9 2\n"),
        ("test/2.out", "11\n"),
        ("input.spec", "a in 0..9, b in 0..9\n"),
        ("good.py", "print(sum(map(int, input().split())))\n"),
        ("bad.py", "print(sum(map(int, input().split())) % 10)\n"),
        ("crash.py", "raise SystemExit('gave up')\n"),
        ("small.py", "raise SystemExit('wrong answer too small')\n"),
        ("guess/1.in", "37\n"),
        ("guess/a.py", COUNTING_UP),
        ("guess/jury.py", INTERACTOR),
        ("typo/gridjudge.toml", "version = 1\ntimelimit = 2\n"),
        ("spec/input.spec", "n in 1..5\na[m] in 1..9\n"),
    ]);
    let calls = [
        "judge good.py",
        "judge . bad.py",
        "judge . bad.py --json",
        "judge . crash.py",
        "judge . good.py --checker small.py",
        "judge guess guess/a.py --interactor guess/jury.py",
        "judge typo good.py",
        "gen spec",
        "check . test/1.in test/2.out test/1.out",
        "fuzz . good.py --brute good.py --cases 10 --seed 1",
        "fuzz . crash.py --brute good.py --seed 1 --no-save --json",
        "fuzz . crash.py --brute good.py --seed 1 -j 1 --time-limit 3",
    ];
    pin("folders", &desk, &calls);
}

#[test]
fn go_games() {
    let game =
        "(;FF[4]SZ[5]KM[0.5]RU[Japanese]RE[B+4.5]AB[ca][cb][cc][cd][ce]AW[da][db][dc][dd][de])";
    let desk = Desk::with(&[("a.sgf", game), ("b.sgf", game), ("c.sgf", "(;B[zz])")]);
    let calls = [
        "go a.sgf --dead none",
        "go a.sgf --dead none --json",
        "go a.sgf b.sgf c.sgf --dead none",
        "go c.sgf --json",
    ];
    pin("go_games", &desk, &calls);
}
