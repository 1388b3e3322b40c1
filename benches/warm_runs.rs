//! `fuzz` on a problem with one tiny case to a run: warm beside `--fresh` in each language, and
//! beside the stress tests of `oj` and quicktest, where those are installed.

mod support;

use support::{Shop, is_benchmark_run, side_by_side};

const ROUNDS: usize = 3;
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/programs");

fn warm_row(shop: &Shop, name: &str, arguments: &str) {
    let rate = |flags: &str| shop.fuzz_rate(&format!("{arguments} --no-sanitize {flags}"));
    rate("--cases 1");
    let [warm, fresh] = side_by_side(ROUNDS, [&|| rate("--time 5"), &|| rate("--time 2 --fresh")]);
    println!("| {name} | {warm:.0} | {fresh:.0} | {:.1}x |", warm / fresh);
}

fn if_installed(shop: &Shop, tool: &str, rate: fn(&Shop) -> f64) -> f64 {
    if shop.sh(&format!("command -v {tool} || true")).is_empty() {
        f64::NAN
    } else {
        rate(shop)
    }
}

/// It goes on until it finds a failure. A short run is taken off a long one, and start-up with it.
fn oj_rate(shop: &Shop) -> f64 {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let attempts = |seconds: u32| -> f64 {
        let hack =
            format!("oj generate-input ./gen --hack ./sum --hack-expected ./slow -j {cores}");
        let count = format!("timeout {seconds} {hack} 2>&1 | grep -c '] [0-9]*-th attempt$'");
        shop.sh(&count).trim().parse().unwrap()
    };
    (attempts(6) - attempts(2)) / 4.0
}

/// A short run is taken off a long one, and compiling with it.
fn quicktest_rate(shop: &Shop) -> f64 {
    let time = |cases: u32| {
        shop.time(&format!(
            "qt cmp -t sum.cpp -c slow.cpp -g gen.cpp --tc {cases}"
        ))
    };
    2000.0 / (time(2001) - time(1))
}

/// Each tool runs the same generator, solution and brute force on every core that it can use.
fn peers(shop: &Shop) {
    shop.sh("cp \"$BASELINES/sum-generator.cpp\" gen.cpp; cp sum.cpp slow.cpp");
    shop.sh("for name in gen sum slow; do g++ -O2 $name.cpp -o $name; done");
    let ours =
        |flags: &str| shop.fuzz_rate(&format!(". sum.cpp --brute slow.cpp --no-sanitize {flags}"));
    ours("--gen gen.cpp --cases 1");
    let rates = side_by_side(
        ROUNDS,
        [
            &|| ours("--time 4"),
            &|| ours("--gen gen.cpp --time 4"),
            &|| ours("--gen gen.cpp --time 4 --fresh"),
            &|| if_installed(shop, "oj", oj_rate),
            &|| if_installed(shop, "qt", quicktest_rate),
        ],
    );
    let names = [
        "fuzz, input.spec",
        "fuzz --gen",
        "fuzz --gen --fresh",
        "oj",
        "quicktest",
    ];
    println!("\n| Tool | Cases a second | `fuzz --gen` against it |\n|---|---|---|");
    for (name, rate) in names.into_iter().zip(rates) {
        if rate.is_nan() {
            println!("| {name} | skipped: not installed | |")
        } else {
            println!("| {name} | {rate:.0} | {:.1}x |", rates[1] / rate)
        }
    }
}

fn main() {
    if !is_benchmark_run() {
        return;
    }
    let shop = Shop::new();
    shop.sh(&format!("cp -r '{PROGRAMS}' jury; cp jury/[Ss]um.* ."));
    shop.sh("printf 'n in 1..5\\na[n] in 0..99\\n' > input.spec");
    println!("| Programs | Warm, cases a second | `--fresh` | Ratio |\n|---|---|---|---|");
    for (name, file, python) in [
        ("C", "sum.c", "python3"),
        ("C++", "sum.cpp", "python3"),
        ("Rust", "sum.rs", "python3"),
        ("PyPy", "sum.py", "pypy3"),
        ("CPython", "sum.py", "python3"),
        ("Java", "Sum.java", "python3"),
        ("Kotlin", "sum.kt", "python3"),
    ] {
        let settings = format!("[compile.python]\ncompiler = \"{python}\"\n");
        std::fs::write(shop.path("gridjudge.toml"), settings).unwrap();
        // A copy of the program is its brute force.
        shop.sh(&format!("mkdir -p copy; (cat {file}; echo) > copy/{file}"));
        warm_row(&shop, name, &format!(". {file} --brute copy/{file}"));
    }
    let checked = ". sum.cpp --brute sum.c --checker jury/checker.py";
    warm_row(&shop, "A checker in Python", checked);
    shop.sh("mkdir guess; cp jury/guess.cpp jury/interactor.py guess");
    shop.sh("echo 'secret in 1..1000, unused in 1..1000' > guess/input.spec");
    let interactive = "guess guess/guess.cpp --interactor guess/interactor.py";
    warm_row(&shop, "An interactor in Python", interactive);
    peers(&shop);
}
