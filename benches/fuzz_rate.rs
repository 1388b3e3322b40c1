//! The fuzzer's speed, beside a shell loop and beside doing nothing but start the solution.
//!
//! `GRIDJUDGE_BENCH_SOLUTION` may name another C++ solution to cf1551d2.

mod support;

use std::fs::File;
use std::process::Command;

use serde_json::Value;
use support::{Shop, is_benchmark_run, seconds, side_by_side};

const ROUNDS: usize = 5;
const CASES_PER_RUN: f64 = 10.0;
const ALL_CASES: f64 = 9_633_750.0;
const SAMPLE_STEP: usize = 101;

/// Cases a second, and how many.
fn fuzz(shop: &Shop, flags: &str) -> (f64, f64) {
    let mut printed = String::new();
    let time = seconds(|| printed = shop.sh(&format!("$GJ fuzz cf1551d2 {flags} --json")));
    let cases = serde_json::from_str::<Value>(&printed).unwrap()["cases"]
        .as_f64()
        .unwrap();
    (cases / time, cases)
}

/// Runs a second on every core, of the smallest input, with the output thrown away.
fn spawn_rate(shop: &Shop) -> f64 {
    const RUNS: usize = 2000;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let spawn_many = || {
        let output = tempfile::tempfile().unwrap();
        for _ in 0..RUNS {
            let mut command = Command::new(shop.path("solution"));
            command
                .stdin(File::open(shop.path("tiny.in")).unwrap())
                .stdout(output.try_clone().unwrap());
            assert!(command.status().unwrap().success());
        }
    };
    let time = seconds(|| {
        std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(spawn_many))))
    });
    (RUNS * cores) as f64 / time
}

fn shell_loop_rate(shop: &Shop) -> f64 {
    let round = "$GJ gen cf1551d2 --seed $seed --cases 1 > in; ./plain < in > out; $GJ check cf1551d2 in out";
    300.0 / shop.time(&format!("for seed in $(seq 300); do {round}; done"))
}

/// The time to print every case's answer, scaled up from an even sample in one process.
fn printing_time(shop: &Shop) -> f64 {
    let space = gridjudge_checker::find("cf1551d2")
        .unwrap()
        .space(gridjudge_checker::Scale::Judge, None);
    let sample: Vec<_> = space.ascending().step_by(SAMPLE_STEP).collect();
    std::fs::write(shop.path("sample.in"), space.pack(&sample)).unwrap();
    let [time] = side_by_side(3, [&|| shop.time("./plain < sample.in | wc -c")]);
    time * ALL_CASES / sample.len() as f64
}

/// Three hundred trivial tests with a C++ checker, beside `oj test` if that is installed.
fn folder_rates() {
    let shop = Shop::new();
    shop.sh("mkdir test; for n in $(seq 300); do echo $n 1 > test/$n.in; echo $((n + 1)) > test/$n.out; done");
    shop.sh(
        "g++ -O2 \"$BASELINES/sum.cpp\" -o sum; g++ -O2 \"$BASELINES/sum-checker.cpp\" -o checker",
    );
    if shop.sh("command -v oj || true").is_empty() {
        return println!("skipped: oj is not installed");
    }
    let [oj, executables, sources] = side_by_side(
        3,
        [
            &|| shop.time("oj test -j 2 -c ./sum --judge-command ./checker"),
            &|| shop.time("$GJ judge . ./sum --checker ./checker -j 2"),
            &|| {
                shop.time("$GJ judge . \"$BASELINES/sum.cpp\" --checker \"$BASELINES/sum-checker.cpp\" -j 2")
            },
        ],
    );
    println!("300 tests, `oj test -j 2`: {oj:.2} s");
    println!(
        "300 tests, `judge`, the same executables: {executables:.2} s, {:.1}x faster",
        oj / executables
    );
    println!(
        "300 tests, `judge`, from the sources (cached): {sources:.2} s, {:.1}x faster",
        oj / sources
    );
}

fn main() {
    if !is_benchmark_run() {
        return;
    }
    let shop = Shop::new();
    let source = "\"${GRIDJUDGE_BENCH_SOLUTION:-$BASELINES/cf1551d2.cpp}\"";
    // The loop's program is built as people build it, and the other as gridjudge does.
    shop.sh(&format!(
        "g++ -O2 {source} -o plain; g++ -O2 -static {source} -o solution; echo 1 2 2 2 > tiny.in"
    ));
    let [fuzzing, looping, spawning] = side_by_side(
        ROUNDS,
        [
            &|| fuzz(&shop, "./solution --seed 1 --cases 60000").0,
            &|| shell_loop_rate(&shop),
            &|| spawn_rate(&shop),
        ],
    );
    println!("shell loop: {looping:.0} cases/s");
    println!("bare spawning: {spawning:.0} runs/s");
    let (gain, share) = (
        fuzzing / looping,
        100.0 * fuzzing / CASES_PER_RUN / spawning,
    );
    println!(
        "fuzz: {fuzzing:.0} cases/s, {gain:.0}x the loop, at least {share:.0}% of the spawn rate"
    );
    let (printing, (rate, cases)) = (printing_time(&shop), fuzz(&shop, "--exhaustive"));
    assert_eq!(cases, ALL_CASES);
    let exhaustive = cases / rate;
    println!(
        "exhaustive: {exhaustive:.1} s; the C++ solution only printing: {printing:.0} s; {:.1}x faster",
        printing / exhaustive
    );
    folder_rates();
}
