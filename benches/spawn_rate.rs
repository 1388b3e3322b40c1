//! How many runs a second the runner manages, beside merely spawning the same program.
//!
//! Short rounds of the two alternate, so that a change in the machine's load hits both alike.

use gridjudge_runner::{Ending, Input, Job, Limits, Runner, build};
use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

const THREADS: usize = 2;
const ROUNDS: usize = 41;
const RUNS: usize = 200;
const SOURCE: &str =
    "#include <iostream>\nint main() { int n = 0; std::cin >> n; std::cout << n; }";
const LIMITS: Limits = Limits {
    time: Duration::from_secs(1),
    memory_bytes: 256 << 20,
    output_bytes: 64 << 20,
};

fn main() -> Result<(), Box<dyn Error>> {
    gridjudge_runner::init();
    let folder = tempfile::tempdir()?;
    let (source, executable) = (folder.path().join("a.cpp"), folder.path().join("a"));
    std::fs::write(&source, SOURCE)?;
    let compiler = Command::new("g++")
        .args(["-O2", "-static", "-o"])
        .args([&executable, &source])
        .status()?;
    assert!(compiler.success());
    let program = build(&executable, &Default::default())?;
    let job = Job {
        rough_memory: true,
        ..Job::new(&program, Input::Bytes(b"1\n"), LIMITS)
    };
    let mut runners = (0..THREADS)
        .map(|_| Runner::new())
        .collect::<Result<Vec<_>, _>>()?;
    let null = std::fs::File::options()
        .read(true)
        .write(true)
        .open("/dev/null")?;
    let null = || null.try_clone().unwrap();

    let mut rounds = [(); ROUNDS].map(|()| {
        // `Command` uses `posix_spawn` when, as here, nothing more is asked of it.
        let bare = rate(&mut runners, |_| {
            assert!(
                Command::new(&executable)
                    .stdin(null())
                    .stdout(null())
                    .status()
                    .unwrap()
                    .success()
            );
        });
        let ours = rate(&mut runners, |runner| {
            assert_eq!(runner.run(&job).unwrap().ending, Ending::Exited(0));
        });
        (bare, ours, ours / bare)
    });
    rounds.sort_by(|a, b| a.2.total_cmp(&b.2));
    for (name, quarter) in [("lower quartile", 1), ("median", 2), ("upper quartile", 3)] {
        let (bare, ours, ratio) = rounds[ROUNDS * quarter / 4];
        println!(
            "{name:>14}: bare {bare:.0}/s, runner {ours:.0}/s, {:.0}%",
            ratio * 100.0
        );
    }
    Ok(())
}

fn rate(runners: &mut [Runner], run: impl Fn(&mut Runner) + Sync) -> f64 {
    let started = Instant::now();
    std::thread::scope(|scope| {
        for runner in runners {
            scope.spawn(|| (0..RUNS).for_each(|_| run(runner)));
        }
    });
    (THREADS * RUNS) as f64 / started.elapsed().as_secs_f64()
}
