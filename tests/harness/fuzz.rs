//! `fuzz` on the bundled problems.

use gridjudge_checker::PROBLEMS;

use crate::support::{Desk, require};

const SEAM: &str = "cf1551d2 @testdata/cf1551d2/submissions/wrong_answer/seam.cpp";

#[test]
fn our_solutions_survive_and_success_says_what_was_covered() {
    let desk = Desk::new();
    for id in PROBLEMS.iter().map(|problem| problem.info().id) {
        let json = desk
            .run(&format!("fuzz {id} --cases 400 --seed 9 --json"))
            .verdict("AC")
            .json();
        assert_eq!((&json["cases"], &json["seed"]), (&400.into(), &9.into()));
    }
    desk.run("fuzz cf1551d2 --cases 60000")
        .exits(0)
        .says("every case up to 12x12");
    desk.run("fuzz cses2423 --large --max-size 700 --cases 300 --json")
        .verdict("AC");
}

#[test]
fn every_input_that_the_judges_could_give() {
    let desk = Desk::new();
    desk.run("fuzz cses2423 --exhaustive")
        .exits(0)
        .says("every valid case, all 10,000");
    desk.run("fuzz cf1551d2 --exhaustive")
        .exits(0)
        .says("every valid case, all 9,633,750");
    desk.run("fuzz go-score --exhaustive")
        .exits(0)
        .says("every case up to 3x3, all 12,733");
    desk.run("fuzz luogu-p1911 --exhaustive --max-size 5")
        .exits(0)
        .says("every case up to 32x32, all 1,364");
}

#[test]
fn shards_share_the_work_out() {
    let cases = |shard| {
        let ran = Desk::new().run(&format!(
            "fuzz cf1551d1 --exhaustive --max-size 12 --json --shard {shard}"
        ));
        ran.verdict("AC").json()["cases"].as_u64().unwrap()
    };
    let parts = ["1/3", "2/3", "3/3"].map(cases);
    assert!(
        parts.iter().sum::<u64>() == cases("1/1") && parts[0].abs_diff(parts[2]) <= 10,
        "{parts:?}"
    );
}

#[test]
fn a_seed_gives_one_failure_with_any_number_of_jobs() {
    require!("gcc");
    // Only a random case fails, and too many come before it for a sweep to settle the matter.
    let source = r#"#include <stdio.h>
        int main(void) {
            int t, n, m, k;
            for (scanf("%d", &t); t-- && scanf("%d %d %d", &n, &m, &k) == 3;) {
                int left = k - n % 2 * (m / 2), yes = left >= 0 && left % 2 == 0 && k <= n * (m / 2);
                puts(yes != (n > 40 && m > 40 && n < 90 && m < 90 && k % 7 == 3) ? "YES" : "NO");
            }
        }"#;
    let desk = Desk::with(&[("a.c", source)]);
    let found = [1, 5].map(|jobs| {
        let call = format!(
            "fuzz cf1551d1 a.c --seed 3 --cases 2000 --no-save --shrink-time 4m --json -j {jobs}"
        );
        let json = desk.run(&call).verdict("WA").json();
        ["input", "cases", "message", "minimal"].map(|field| json[field].clone())
    });
    assert_eq!(found[0], found[1]);
    assert_eq!(found[0][3], false);
}

#[test]
fn the_report_explains_and_the_saved_failure_runs_first() {
    require!("g++");
    let desk = Desk::with(&[("gridjudge-failures/cf1551d2/1.in", "1\n2 2 0\n")]);
    let report = desk.run(&format!("fuzz {SEAM} --seed 1")).exits(1).stdout;
    let parts = [
        "must differ in letter",
        "input\n  1\n  3 2 1\n",
        "3 │[a] [a]│",
        "a correct answer\n  YES\n",
        "No smaller input",
        "Replay: gridjudge judge",
    ];
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
    let saved = [1, 2].map(|number| desk.read(&format!("gridjudge-failures/cf1551d2/{number}.in")));
    assert_eq!(saved, ["1\n2 2 0\n", "1\n3 2 1\n"]);
    let again = desk
        .run(&format!("fuzz {SEAM} --json"))
        .verdict("WA")
        .json();
    assert!(
        again["cases"] == 2 && again["saved"].as_str().unwrap().ends_with("2.in"),
        "{again}"
    );
    let judged = desk
        .run(&format!("judge {SEAM} --json"))
        .verdict("WA")
        .json();
    assert!(
        judged["tests"][1]["name"]
            .as_str()
            .unwrap()
            .starts_with("gridjudge-failures")
    );
}

#[test]
fn the_sanitizer_pass_names_the_line_and_can_be_left_out() {
    require!("gcc");
    let call = "fuzz cf1551d2 @testdata/cf1551d2/submissions/needs_sanitizers/silent-overrun.c --cases 600 --max-size 100 --no-save --json";
    Desk::new()
        .run(&format!("{call} --no-sanitize"))
        .verdict("AC");
    let heap = "#include <stdlib.h>\nint main(int n, char **v) {\n    char *p = malloc(n);\n    free(p);\n    return *(volatile char *)p & 0;\n}\n";
    let desk = Desk::with(&[("a.c", heap)]);
    desk.run("fuzz cf1551d1 a.c --sanitize")
        .exits(1)
        .says("a.c:5: heap-use-after-free, READ of size 1")
        .says("5 |     return");
}

#[cfg(target_os = "linux")]
#[test]
fn sanitizers_that_cannot_start_are_not_the_solutions_crash() {
    require!("g++");
    let desk = Desk::new();
    let mut shell = desk.command("sh");
    let line = "ulimit -v 8000000; \"$0\" fuzz cf1551d2 \"$1\" --cases 20";
    shell.args([
        "-c",
        line,
        crate::support::GRIDJUDGE,
        &crate::support::repo("testdata/cf1551d2/submissions/needs_sanitizers/silent-overrun.c"),
    ]);
    crate::support::Ran::of(shell, "")
        .exits(0)
        .says("cannot start here")
        .says("Not covered: the sanitizers");
}

#[cfg(unix)]
#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let script = format!(
        "mkdir once 2>/dev/null && exit 9; exec {} solve tromino",
        crate::support::quoted(crate::support::GRIDJUDGE)
    );
    let desk = Desk::with(&[("flaky.sh", &script)]);
    let json = desk
        .run("fuzz tromino --cases 20 --json -- sh flaky.sh")
        .verdict("RE")
        .json();
    assert_eq!(json["flaky"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_summary_and_leaves_nothing_behind() {
    use std::process::Stdio;
    let desk = Desk::with(&[
        ("tmp/.keep", ""),
        (
            "hang.sh",
            "echo $$ > pid.part; mv pid.part pid; exec sleep 600",
        ),
    ]);
    let mut command = desk.gridjudge("fuzz tromino -j 1 --time 10m --time-limit 10m -- sh hang.sh");
    let child = command
        .env("TMPDIR", desk.path("tmp"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert!((0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        desk.path("pid").exists()
    }));
    desk.command("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    crate::support::Ran::from(child.wait_with_output().unwrap())
        .exits(130)
        .says("Interrupted after 0 cases");
    assert!(
        !std::path::Path::new("/proc")
            .join(desk.read("pid").trim())
            .exists()
    );
    assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 1);
}
