//! From an edit of a C++ program to its verdict, beside only compiling it.
//!
//! `GRIDJUDGE_BENCH_SOLUTION` may name another C++ solution to cf1551d2.

mod support;

use support::{Shop, is_benchmark_run, side_by_side};

const ROUNDS: usize = 5;
const WHOLE_LIBRARY: &str = "#include <bits/stdc++.h>\n";
const LISTED: &str = "algorithm cmath iostream map numeric queue random set unordered_map vector";

/// The time from an edit to the verdict, which must be AC unless there is a typo.
fn judge_an_edit(shop: &Shop) -> f64 {
    shop.sh("echo '// edited' >> a.cpp");
    shop.time("GRIDJUDGE_CACHE=cache $GJ judge cf1551d2 a.cpp || grep -q typo a.cpp")
}

/// `meanwhile` runs once the header has been made.
fn row(name: &str, top: &str, meanwhile: &str) {
    let shop = Shop::new();
    std::fs::write(shop.path("a.cpp"), top).unwrap();
    shop.sh("cat \"${GRIDJUDGE_BENCH_SOLUTION:-$BASELINES/cf1551d2.cpp}\" >> a.cpp");
    let first = judge_an_edit(&shop);
    shop.sh("timeout 120 sh -c 'until ls cache/*/*/*.gch; do sleep 0.1; done; sleep 0.5'");
    shop.sh(meanwhile);
    let compile = || shop.time("g++ -O2 a.cpp || grep -q typo a.cpp");
    let [ours, plain] = side_by_side(ROUNDS, [&|| judge_an_edit(&shop), &compile]);
    let ratio = plain / ours;
    println!("| {name} | {first:.2} s | {ours:.2} s | {plain:.2} s | {ratio:.1}x |");
}

fn main() {
    if !is_benchmark_run() {
        return;
    }
    println!(
        "| Source | First verdict | After an edit | `g++ -O2` | Ratio |\n|---|---|---|---|---|"
    );
    row("`bits/stdc++.h`", WHOLE_LIBRARY, "");
    let pragma = format!("#pragma GCC optimize(\"O3\")\n{WHOLE_LIBRARY}");
    row("A pragma above it", &pragma, "");
    let listed = LISTED.split(' ').map(|name| format!("#include <{name}>\n"));
    row("Ten headers listed", &String::from_iter(listed), "");
    row(
        "A name misspelt",
        WHOLE_LIBRARY,
        "echo 'int a = typo;' >> a.cpp",
    );
    let fill = "cd cache/gridjudge-builds; for n in $(seq 500); do \
        mkdir $n; touch $n/last-used; truncate -s 3M $n/main; done";
    row("The cache full of programs", WHOLE_LIBRARY, fill);
}
