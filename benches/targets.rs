//! Whole processes on large boards, each beside what it is held against.

mod support;

use std::fs::{self, File};
use std::process::Command;

use gridjudge_checker::{BoardProblem, PROBLEMS, Scale};
use gridjudge_spec::Strictness;
use support::{GRIDJUDGE, Shop, is_benchmark_run, seconds, side_by_side};

const ROUNDS: usize = 7;
const SHORT_ROUNDS: usize = 101;

fn row(work: &str, ours: f64, against: &str, theirs: f64, ratio: String, memory: String) {
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e3);
    println!("| {work} | {ours:.1} ms | {against} | {theirs:.1} ms | {ratio} | {memory} |");
}

/// Builds the file that would be submitted.
fn build_ours(shop: &Shop, id: &str) {
    shop.sh(&format!(
        "$GJ export {id} > main.rs; rustc --edition 2021 -O main.rs -o {id}"
    ));
}

/// A problem, a name for a large input, that input, and one with a tenth of the cells or less.
const LARGE_BOARDS: [[&str; 4]; 4] = [
    [
        "cf1551d2",
        "20000x20000",
        "1 20000 20000 100000000",
        "1 6324 6324 10000000",
    ],
    ["tromino", "k=13", "13 5000 3000", "11 1250 750"],
    ["luogu-p1228", "k=12", "12 2500 1500", "10 625 375"],
    ["luogu-p1911", "k=12", "12 2500 1500", "10 625 375"],
];

fn cells(id: &str, input: &str) -> f64 {
    let problem = gridjudge_checker::find(id).unwrap();
    let valid = problem.validate(&mut input.as_bytes(), Scale::Large, Strictness::Lenient);
    valid.unwrap().cells as f64
}

/// Returns how the times grow with the board.
fn large_board(shop: &Shop, [id, label, input, tenth]: [&str; 4]) -> String {
    build_ours(shop, id);
    shop.sh(&format!("echo {input} > in; ./{id} < in > out; echo {tenth} > small.in; ./{id} < small.in > small.out; sync"));
    let solve = |input: &str| shop.time(&format!("./{id} < {input} | wc -c"));
    let check = |files: &str| shop.time(&format!("$GJ check {id} {files} --large"));
    let [
        solving,
        piping,
        checking,
        counting,
        solving_less,
        checking_less,
    ] = side_by_side(
        ROUNDS,
        [
            &|| solve("in"),
            &|| shop.time("cat out | wc -c"),
            &|| check("in out"),
            &|| shop.time("wc -l out"),
            &|| solve("small.in"),
            &|| check("small.in small.out"),
        ],
    );
    let memory = shop.peak_memory(&[&format!("./{id}")], "in");
    row(
        &format!("`{id}`, {label}"),
        solving,
        "`cat` into the same pipe",
        piping,
        format!("{:.2}x", solving / piping),
        memory,
    );
    let memory = shop.peak_memory(&[GRIDJUDGE, "check", id, "./in", "./out", "--large"], "in");
    row(
        "`check` of that file",
        checking,
        "`wc -l`",
        counting,
        format!("{:.2}x", checking / counting),
        memory,
    );
    let cells = cells(id, input) / cells(id, tenth);
    let (solving, checking) = (solving / solving_less, checking / checking_less);
    format!(
        "`{id}`: {cells:.0} times the cells take {solving:.1} times as long to solve and {checking:.1} to check"
    )
}

/// Runs `program` on the file `in`. No shell here: starting one would take a good part of the time.
fn time_to_file(shop: &Shop, program: &str) -> f64 {
    let mut command = Command::new(shop.path(program));
    command.stdin(File::open(shop.path("in")).unwrap());
    command.stdout(tempfile::tempfile_in(shop.path("")).unwrap());
    seconds(|| assert!(command.status().unwrap().success()))
}

/// The plain solution beside the tuned one, on as many of the largest cases as the judge allows.
fn plain_row(shop: &Shop, problem: &'static dyn BoardProblem) {
    let (id, limit) = (problem.info().id, problem.info().time_limit);
    let space = problem.space(Scale::Judge, None);
    let seeds = 0..space.cases_per_input() as u64;
    let cases: Vec<_> = seeds.map(|seed| space.largest(seed).unwrap()).collect();
    fs::write(shop.path("in"), space.pack(&cases)).unwrap();
    let plain = gridjudge_solutions::find(id).unwrap().plain();
    fs::write(shop.path("plain.rs"), plain.source).unwrap();
    build_ours(shop, id);
    shop.sh(&format!(
        "rustc --edition 2021 -O plain.rs; ./plain < in | $GJ check {id} in -"
    ));

    let run = |program: &str| time_to_file(shop, program);
    let [plain, tuned] = side_by_side(SHORT_ROUNDS / 4, [&|| run("plain"), &|| run(id)]);
    println!(
        "| `{id}` | {:.1} ms | {:.1}% | {} | {:.1} ms | {:.1}x |",
        plain * 1e3,
        100.0 * plain / limit.as_secs_f64(),
        shop.peak_memory(&["./plain"], "in"),
        tuned * 1e3,
        plain / tuned
    );
}

fn judge_maximum(shop: &Shop, id: &str, input: &str) {
    build_ours(shop, id);
    shop.sh(&format!(
        "echo {input} > in; g++ -O2 \"$BASELINES/{id}.cpp\" -o textbook"
    ));
    shop.sh(&format!(
        "for program in {id} textbook; do ./$program < in | $GJ check {id} in -; done"
    ));
    let run = |program: &str| time_to_file(shop, program);
    let [ours, textbook] = side_by_side(SHORT_ROUNDS, [&|| run(id), &|| run("textbook")]);
    let (work, ratio) = (
        format!("`{id}`, k={}", input.split(' ').next().unwrap()),
        textbook / ours,
    );
    row(
        &work,
        ours,
        "C++ with `printf`",
        textbook,
        format!("{ratio:.1}x faster"),
        shop.peak_memory(&[&format!("./{id}")], "in"),
    );
}

fn main() {
    gridjudge_runner::init();
    if !is_benchmark_run() {
        return;
    }
    let shop = Shop::new();
    println!(
        "| Work | Time | Held against | Its time | Ratio | Peak memory |\n|---|---|---|---|---|---|"
    );
    let growth = LARGE_BOARDS.map(|board| large_board(&shop, board));
    judge_maximum(&shop, "timus1401", "9 170 410");
    judge_maximum(&shop, "luogu-p1228", "10 341 820");
    judge_maximum(&shop, "luogu-p1911", "10 341 820");
    println!("\n{}", growth.join("\n"));
    println!("\n| Problem | Plain | Of the time limit | Peak memory | Tuned | Ratio |");
    println!("|---|---|---|---|---|---|");
    PROBLEMS
        .iter()
        .for_each(|&problem| plain_row(&shop, problem));
}
