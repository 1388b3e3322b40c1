//! What the side-by-side benchmarks share. They need a Unix shell, g++ and rustc.

// No one benchmark uses all of it.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use gridjudge_runner::{Ending, Input, Job, Limits, Program, Runner};

pub const GRIDJUDGE: &str = env!("CARGO_BIN_EXE_gridjudge");

/// A scratch folder in which shell lines run, with `$GJ` set to the binary under test.
pub struct Shop(tempfile::TempDir);

impl Shop {
    pub fn new() -> Shop {
        Shop(tempfile::tempdir().expect("a scratch folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs `line`, which must succeed, and returns what it printed.
    pub fn sh(&self, line: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).current_dir(self.0.path());
        let baselines = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baselines");
        let output = shell
            .env("GJ", GRIDJUDGE)
            .env("BASELINES", baselines)
            .output()
            .expect("sh");
        let said =
            [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
        assert!(
            output.status.success(),
            "`{line}` failed: {}",
            said.concat()
        );
        said[0].clone()
    }

    pub fn time(&self, line: &str) -> f64 {
        seconds(|| drop(self.sh(line)))
    }

    /// Words that start with `./` are files of the self.
    pub fn peak_memory(&self, command: &[&str], input: &str) -> String {
        let resolve = |word: &&str| {
            word.strip_prefix("./")
                .map_or(word.into(), |name| self.path(name).into())
        };
        let program = Program::command(command.iter().map(resolve).collect()).unwrap();
        let limits = Limits {
            time: Duration::from_secs(60),
            memory_bytes: 1 << 30,
            output_bytes: 1 << 31,
        };
        let outcome = Runner::new()
            .unwrap()
            .run(&Job::new(&program, Input::File(&self.path(input)), limits))
            .unwrap();
        assert_eq!(outcome.ending, Ending::Exited(0));
        outcome
            .memory_kb
            .map_or("-".into(), |kb| format!("{:.1} MB", kb as f64 / 1024.0))
    }

    /// Cases a second of a whole `fuzz` command, which must pass.
    pub fn fuzz_rate(&self, arguments: &str) -> f64 {
        let mut printed = String::new();
        let time = seconds(|| printed = self.sh(&format!("$GJ fuzz {arguments} --seed 1 --json")));
        let report: serde_json::Value = serde_json::from_str(&printed).expect("a report");
        report["cases"].as_f64().expect("a count of cases") / time
    }
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of each measure. They take turns, so that drift in the machine's speed is shared.
pub fn side_by_side<const N: usize>(rounds: usize, measures: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let table: Vec<_> = (0..rounds)
        .map(|_| measures.map(|measure| measure()))
        .collect();
    std::array::from_fn(|column| {
        let mut values: Vec<f64> = table.iter().map(|row| row[column]).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    })
}

/// `cargo test --benches` runs these too, in a build that is not worth timing.
pub fn is_benchmark_run() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}
