//! No setting is dropped or misread.

use crate::support::{Desk, GRIDJUDGE, Ran, quoted, require};

#[test]
fn case_and_tolerance_combine() {
    let desk = Desk::with(&[("1.in", "no 2.0001\n"), ("1.out", "NO 2\n")]);
    for (flags, verdict) in [
        ("--compare case-blind", "WA"),
        ("--tolerance 1e-3", "WA"),
        ("--compare case-blind --tolerance 1e-3", "AC"),
    ] {
        desk.run(&format!("judge . {flags} --json -- cat"))
            .verdict(verdict);
    }
}

#[test]
fn a_flag_that_does_nothing_is_mentioned() {
    let desk = Desk::echoing().script("g", "echo 1");
    for (call, note) in [
        ("judge . --gen ./g -- cat", "--gen has no effect"),
        ("judge . --force -- cat", "--force has no effect"),
        ("judge . --large -- cat", "--large has no effect"),
        (
            "judge . --flags -O3 -- cat",
            "--flags and --compiler have no effect",
        ),
        ("judge . --protocol oj -- cat", "the protocol has no effect"),
        (
            "judge . --compare exact --tolerance 0.1 -- cat",
            "the tolerance has no effect",
        ),
        (
            "judge . --helper-time-limit 3 -- cat",
            "--helper-time-limit has no effect",
        ),
        (
            "judge . --time-limit 2000 -- cat",
            "--time-limit counts seconds",
        ),
        ("gen . --gen ./g --brute ./g", "no effect on `gen`"),
        (
            "fuzz . --gen ./g --brute /bin/cat --max-size 3 --cases 1 -- cat",
            "--max-size has no effect",
        ),
    ] {
        desk.run(call).exits(0).says(note);
    }
    assert_eq!(desk.run("judge . -- cat").stderr, "");
}

#[test]
fn paths_in_the_settings_count_from_their_folder() {
    require!("gcc");
    let desk = Desk::with(&[
        (
            "p/gridjudge.toml",
            "[compile.c]\nflags = \"-I lib lib/seven.c\"\n",
        ),
        ("p/lib/seven.h", "int seven(void);\n"),
        ("p/lib/seven.c", "int seven(void) { return 7; }\n"),
        ("p/1.in", "\n"),
        ("p/1.out", "7\n"),
        (
            "a.c",
            "#include <stdio.h>\n#include <seven.h>\nint main(void) { printf(\"%d\\n\", seven()); }\n",
        ),
    ]);
    desk.run("judge p a.c --json").verdict("AC");
}

#[test]
fn the_replay_line_runs_as_printed() {
    require!("bash");
    for (folder, flags) in [
        ("it's 棋\u{3000}盘", "--seed=4 -j1 --time 3 --report r.html"),
        ("tab\tand\u{202e}mark", "--no-save"),
        ("plain", "--flags -O3 --checker=-ck --shard 1/2"),
    ] {
        let desk = Desk::with(&[(&format!("{folder}/input.spec"), "n in 1..9\n")])
            .script("-ck", r#"cmp -s "$2" "$3""#);
        let call = format!(
            "fuzz {} --brute /bin/cat --json {flags} -- echo '--seed' 'a b'",
            quoted(folder)
        );
        let replay = desk.run(&call).verdict("WA").json()["replay"]
            .as_str()
            .unwrap()
            .to_owned();
        let mut shell = desk.command("bash");
        shell.args(["-c", &replay.replacen("gridjudge", &quoted(GRIDJUDGE), 1)]);
        Ran::of(shell, "").exits(1).says("WA");
    }
}
