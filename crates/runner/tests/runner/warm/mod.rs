//! Warm runs, each held against a fresh one.

mod interaction;
mod java;
mod limits;
mod native;
mod python;
mod sharing;

use crate::support::*;
use gridjudge_runner::*;

/// Large after small and small after large, each with more than the program will read.
const INPUTS: [&str; 5] = ["1\nrest\n", "3\nand more\n", "9\nx\n", "2\nrest\n", "1\ny"];

/// Runs a job both ways, and returns how warm the first way was.
#[track_caller]
fn same_both_ways(runner: &mut Runner, job: &Job) -> Warmth {
    let seen = |outcome: Outcome| {
        // Rust's last words hold the id of a thread.
        let stderr = match job.program.language() {
            Some(Language::Rust) => outcome.stderr.replace(char::is_numeric, ""),
            _ => outcome.stderr.clone(),
        };
        (stdout(&outcome), outcome.ending, stderr)
    };
    let warm = runner.run_warm(job).unwrap();
    let warmth = warm.warmth;
    assert_eq!(seen(warm), seen(runner.run(job).unwrap()), "{:?}", job.args);
    warmth
}

/// Puts [`INPUTS`] through one runner, and returns a letter for the warmth of each run: `p` for in
/// one process, `f` for forked and `-` for fresh.
#[track_caller]
fn warmths(program: &Program, args: &str) -> String {
    warmths_on(&INPUTS, program, args)
}

#[track_caller]
fn warmths_on(inputs: &[&str], program: &Program, args: &str) -> String {
    let (mut runner, args) = (Runner::new().unwrap(), words(args));
    let run = |input: &&str| {
        let job = Job {
            input: Input::Bytes(input.as_bytes()),
            ..job(program, &args, LIMITS)
        };
        letter(same_both_ways(&mut runner, &job))
    };
    inputs.iter().map(run).collect()
}

fn letter(warmth: Warmth) -> char {
    match warmth {
        Warmth::Persistent => 'p',
        Warmth::Forked => 'f',
        Warmth::Fresh => '-',
    }
}

#[track_caller]
fn assert_fell_back(program: &Program, to: Warmth, reason: &str) {
    let step = program.fallbacks().pop().expect("a fall back");
    assert_eq!((step.to, program.warmth()), (to, to));
    assert_contains(step.reason, reason);
}
