//! Generating and validating described inputs: beside testlib, and at ten times the size.
//!
//! `GRIDJUDGE_TESTLIB` names the folder that holds `testlib.h`.

mod support;

use support::{GRIDJUDGE, Shop, is_benchmark_run, side_by_side};

const ROUNDS: usize = 11;
const SIZE: u64 = 200_000;
/// Each follows a line with `n`.
const KINDS: [(&str, &str); 9] = [
    ("array", "a[n] in 1..1e9"),
    ("tree", "tree(n)"),
    ("rounds", "repeat n: x in 1..9"),
    ("distinct array", "a[n] in 1..1e9 distinct"),
    ("permutation", "permutation(n)"),
    (
        "distinct points",
        "repeat n: x in 1..1e9, y in 1..1e9 distinct (x, y)",
    ),
    ("graph", "graph(n, 2*n)"),
    ("connected graph", "graph(n, 2*n) connected weights 1..1e9"),
    ("string", "s in string(10*n, \"a-z\")"),
];
const IMPOSSIBLE: [&str; 4] = [
    "n in 1..9, m in 1..9\nrequire n * m == 11",
    "n in 1..2e5\na[n] in 1..1e9\nrequire sum(a) < n",
    "a[1e7] in 1..9\nrequire sum(a) % 2 == 2",
    "t in 1..1e4\nrepeat t:\n  repeat 100: p in 6..1e18 where prime(p) and p % 10 == 5",
];

fn generating(size: u64) -> String {
    format!("$GJ gen . --seed 1 --size {size}")
}

fn checking(size: u64) -> String {
    format!("$GJ check . {size}.in --strict")
}

/// Writes the description, and an input of each size.
fn prepare(shop: &Shop, description: &str) {
    std::fs::write(
        shop.path("input.spec"),
        format!("n in 1..2e6\n{description}"),
    )
    .unwrap();
    for size in [SIZE, 10 * SIZE] {
        shop.sh(&format!("{} > {size}.in", generating(size)));
    }
}

fn beside_testlib(shop: &Shop, testlib: &str) {
    let compile = format!("g++ -O2 -I '{testlib}' \"$BASELINES\"/../testlib");
    shop.sh(&format!("{compile}/generator.cpp -o generator; {compile}/validator.cpp -o array; {compile}/validator.cpp -DTREE -o tree"));
    println!(
        "| 200,000 | `gen` | testlib | Ratio | `check` | testlib | Ratio |\n|---|---|---|---|---|---|---|"
    );
    for (name, description) in &KINDS[..2] {
        prepare(shop, description);
        let lines = [
            generating(SIZE),
            format!("./generator {name} {SIZE} 1"),
            checking(SIZE),
            format!("./{name} < {SIZE}.in"),
        ];
        let timers = lines.map(|line| move || 1e3 * shop.time(&format!("{line} > /dev/null")));
        let [made, theirs, checked, validated] = side_by_side(
            ROUNDS,
            timers.each_ref().map(|timer| timer as &dyn Fn() -> f64),
        );
        println!(
            "| {name} | {made:.1} ms | {theirs:.1} ms | {:.2}x | {checked:.1} ms | {validated:.1} ms | {:.2}x |",
            made / theirs,
            checked / validated
        );
    }
}

fn growth(shop: &Shop) {
    println!(
        "\n| n = 2,000,000 | Text | Allowed | `gen` | Memory | Of a tenth | `check` | Memory | Of a tenth |\n|---|---|---|---|---|---|---|---|---|"
    );
    for (name, description) in KINDS {
        prepare(shop, description);
        let (size, folder) = ((10 * SIZE).to_string(), shop.path("").display().to_string());
        let input = format!("./{size}.in");
        let text = shop.path(&input).metadata().unwrap().len() as f64 / f64::from(1 << 20);
        print!("| {name} | {text:.0} MB | {:.0} MB |", 4.0 * text + 32.0);
        for (line, words) in [
            (
                generating as fn(u64) -> String,
                vec!["gen", &folder, "--seed", "1", "--size", &size],
            ),
            (checking, vec!["check", &folder, &input]),
        ] {
            let timers = [SIZE, 10 * SIZE]
                .map(|size| move || shop.time(&format!("{} > /dev/null", line(size))));
            let [small, large] = side_by_side(5, [&timers[0], &timers[1]]);
            let memory = shop.peak_memory(&[&[GRIDJUDGE][..], &words].concat(), &input);
            print!(
                " {:.0} ms | {memory} | {:.1}x |",
                large * 1e3,
                large / small
            );
        }
        println!();
    }
}

fn main() {
    gridjudge_runner::init();
    if !is_benchmark_run() {
        return;
    }
    let shop = Shop::new();
    match std::env::var("GRIDJUDGE_TESTLIB") {
        Ok(testlib) => beside_testlib(&shop, &testlib),
        Err(_) => println!("skipped: GRIDJUDGE_TESTLIB is not set"),
    }
    growth(&shop);
    let times = IMPOSSIBLE.map(|description| {
        std::fs::write(shop.path("input.spec"), description).unwrap();
        shop.time("$GJ gen . --seed 1 2>&1 | grep 'no input was found'")
    });
    println!("\nImpossible descriptions are named after {times:.2?} s");
}
