//! From an edit of a `bits/stdc++.h` program to its verdict, beside only compiling it.
//!
//! `GRIDJUDGE_BENCH_SOLUTION` may name another C++ solution to cf1551d2.

mod support;

use std::fs;
use std::time::{Duration, Instant};

use support::{Shop, is_benchmark_run, side_by_side};

const ROUNDS: usize = 5;
const JUDGE: &str = "GRIDJUDGE_CACHE=cache $GJ judge cf1551d2 a.cpp";

/// The time from an edit to the verdict, which must be AC.
fn judge_an_edit(shop: &Shop) -> f64 {
    let source = shop.path("a.cpp");
    fs::write(
        &source,
        fs::read_to_string(&source).unwrap() + "// edited\n",
    )
    .unwrap();
    shop.time(JUDGE)
}

fn await_header(shop: &Shop) -> f64 {
    let started = Instant::now();
    let list = "ls cache/*/*/bits/*.gch || true";
    while shop.sh(list).is_empty() {
        assert!(started.elapsed().as_secs() < 120, "no header was made");
        std::thread::sleep(Duration::from_millis(100));
    }
    started.elapsed().as_secs_f64()
}

fn main() {
    if !is_benchmark_run() {
        return;
    }
    let shop = Shop::new();
    shop.sh("echo '#include <bits/stdc++.h>' > a.cpp");
    shop.sh("cat \"${GRIDJUDGE_BENCH_SOLUTION:-$BASELINES/cf1551d2.cpp}\" >> a.cpp");
    let (first, header) = (judge_an_edit(&shop), await_header(&shop));
    let [ours, plain, same_standard] = side_by_side(
        ROUNDS,
        [
            &|| judge_an_edit(&shop),
            &|| shop.time("g++ -O2 a.cpp"),
            &|| shop.time("g++ -O2 -std=gnu++20 a.cpp"),
        ],
    );
    println!("the first `judge`: {first:.2} s; its header is there {header:.1} s later");
    println!("`judge` after an edit: {ours:.2} s");
    for (name, time) in [("g++ -O2", plain), ("g++ -O2 -std=gnu++20", same_standard)] {
        println!("`{name}` alone: {time:.2} s, {:.1}x as long", time / ours);
    }
}
