//! `check` with an `output.spec`, beside a testlib checker for the same rules, at two sizes.
//! It measures CPU time. `GRIDJUDGE_TESTLIB` names the folder that holds `testlib.h`.

mod support;

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use gridjudge_runner::{Ending, Input, Job, Limits, Program, Runner};
use support::{GRIDJUDGE, Shop, is_benchmark_run};

struct Rules {
    name: &'static str,
    input: &'static str,
    output: &'static str,
    testlib_flag: &'static str,
    full_size: usize,
    /// An input and a right output.
    texts: fn(usize) -> [String; 2],
}

const RULES: [Rules; 2] = [
    Rules {
        name: "ordering",
        input: "n in 1..2e6\na[n] in 1..1e9",
        output: "p in permutation(n)\nrequire all(a[p[i-1]] <= a[p[i]] for i in 2..n)",
        testlib_flag: "",
        full_size: 200_000,
        texts: ordering,
    },
    Rules {
        name: "dominoes",
        input: "n in 1..1e4",
        output: "g in grid(n, 1000, \"a-z\")\nrepeat d in regions(g): require len(d) == 2",
        testlib_flag: "-DGRID",
        full_size: 200,
        texts: dominoes,
    },
];

fn ordering(n: usize) -> [String; 2] {
    let mut rng = fastrand::Rng::with_seed(1);
    let values = Vec::from_iter((0..n).map(|_| rng.u32(1..=1_000_000_000)));
    let mut order = Vec::from_iter(1..=n);
    order.sort_by_key(|&index| values[index - 1]);
    let input = format!("{n}\n{}\n", itertools::join(values, " "));
    [input, itertools::join(order, " ") + "\n"]
}

fn dominoes(n: usize) -> [String; 2] {
    let row = |row: usize| ["aabb", "ccdd"][row % 2].repeat(250) + "\n";
    [format!("{n}\n"), (0..n).map(row).collect()]
}

fn cpu_time(runner: &mut Runner, program: &Program) -> Duration {
    let limits = Limits {
        time: Duration::from_secs(60),
        memory_bytes: 1 << 31,
        // It also limits the copy that `check` makes of a large input.
        output_bytes: 1 << 30,
    };
    let outcome = runner
        .run(&Job::new(program, Input::Bytes(b""), limits))
        .unwrap();
    assert_eq!(outcome.ending, Ending::Exited(0), "{}", outcome.stderr);
    outcome.cpu
}

fn outputs(criterion: &mut Criterion) {
    gridjudge_runner::init();
    let (Ok(testlib), true) = (std::env::var("GRIDJUDGE_TESTLIB"), is_benchmark_run()) else {
        return println!("skipped: it needs `cargo bench` and GRIDJUDGE_TESTLIB");
    };
    let mut runner = Runner::new().unwrap();
    for rules in RULES {
        let shop = Shop::new();
        let write = |name: &str, text: &str| std::fs::write(shop.path(name), text).unwrap();
        write("input.spec", rules.input);
        write("output.spec", rules.output);
        write("answer", "");
        let source = "\"$BASELINES\"/../testlib/checker.cpp";
        shop.sh(&format!(
            "g++ -O2 -I '{testlib}' {} {source} -o checker",
            rules.testlib_flag
        ));
        let ours = vec![GRIDJUDGE.into(), "check".into(), shop.path("").into()];
        let checkers = [
            ("check", ours),
            ("testlib", vec![shop.path("checker").into()]),
        ];

        let mut group = criterion.benchmark_group(rules.name);
        group
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200));
        group.measurement_time(Duration::from_secs(2));
        for size in [rules.full_size, 10 * rules.full_size] {
            let [input, output] = (rules.texts)(size);
            write("input", &input);
            write("output", &output);
            for (name, mut command) in checkers.clone() {
                command.extend(["input", "output", "answer"].map(|file| shop.path(file).into()));
                let program = Program::command(command).unwrap();
                group.bench_function(BenchmarkId::new(name, size), |bencher| {
                    bencher.iter_custom(|runs| {
                        (0..runs).map(|_| cpu_time(&mut runner, &program)).sum()
                    })
                });
            }
        }
    }
}

criterion_group!(benches, outputs);
criterion_main!(benches);
