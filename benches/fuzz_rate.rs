//! The fuzzer's speed on cf1551d2 beside a shell loop, and the judge's beside `oj`.
//!
//! `GRIDJUDGE_BENCH_SOLUTION` may name another C++ solution to cf1551d2.

mod support;

use support::{Shop, is_benchmark_run, side_by_side};

const ROUNDS: usize = 5;
const ALL_CASES: f64 = 9_633_750.0;
const SAMPLE_STEP: usize = 101;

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
    shop.time("./plain < sample.in | wc -c") * ALL_CASES / sample.len() as f64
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
    shop.sh(&format!(
        "cp {source} solution.cpp; g++ -O2 solution.cpp -o plain"
    ));
    let fuzz =
        |flags: &str| shop.fuzz_rate(&format!("cf1551d2 solution.cpp --no-sanitize {flags}"));
    fuzz("--cases 1");
    let [warm, fresh, looping] = side_by_side(
        ROUNDS,
        [
            &|| fuzz("--cases 500000"),
            &|| fuzz("--cases 500000 --time 4 --fresh"),
            &|| shell_loop_rate(&shop),
        ],
    );
    println!("shell loop: {looping:.0} cases/s");
    for (name, rate) in [("fuzz", warm), ("fuzz --fresh", fresh)] {
        println!("{name}: {rate:.0} cases/s, {:.0}x the loop", rate / looping);
    }
    let exhaustive = || {
        let all = "$GJ fuzz cf1551d2 --exhaustive | grep -q 'every valid case, all 9,633,750'";
        shop.time(all)
    };
    let [exhaustive, printing] = side_by_side(3, [&exhaustive, &|| printing_time(&shop)]);
    println!(
        "exhaustive: {exhaustive:.1} s; the C++ solution only printing: {printing:.0} s; {:.1}x faster",
        printing / exhaustive
    );
    folder_rates();
}
