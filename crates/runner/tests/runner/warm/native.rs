//! C, C++ and Rust.

use super::*;

const STATES: &str = "globals large-array heap trimmed-heap stack buffers atexit rounding \
    environment clock mapped-input protected files";

#[test]
fn no_state_passes_on_in_one_process_or_forked() {
    let program = built(&fixture("stateful.cpp"));
    for (level, expected) in [(Warmth::Persistent, "ppppp"), (Warmth::Forked, "fffff")] {
        for mode in STATES.split_whitespace() {
            assert_eq!(warmths(&program, mode), expected, "{mode}");
        }
        program.fall_back(level, "the test says so");
    }
    assert_eq!(warmths(&program, "globals"), "-----");
}

#[test]
fn an_uninitialised_array_holds_the_same_garbage() {
    // Addresses differ in each process, so only which words are zero is compared.
    let text = "#include <stdio.h>\nint main() { volatile long a[32]; char zero[33] = {0};\
        for (int i = 0; i < 32; i++) zero[i] = '0' + !a[i], a[i] = 1; puts(zero); }";
    assert_eq!(
        warmths(&built(&Sources::new().write("a.c", text)), ""),
        "ppppp"
    );
}

#[test]
fn a_heap_that_one_run_grew_does_not_hide_a_wrong_index_in_the_next() {
    let text = "#include <unistd.h>\nint main(int n, char **v) { volatile char *end = sbrk(0);\
        if (*v[1] == 'g') sbrk(40000); return end[9000]++; }";
    let (program, mut runner) = (
        built(&Sources::new().write("a.c", text)),
        Runner::new().unwrap(),
    );
    let run = |args| {
        letter(same_both_ways(
            &mut runner,
            &job(&program, &words(args), LIMITS),
        ))
    };
    assert_eq!(
        String::from_iter(["grow", "grow", "stay", "grow", "stay"].map(run)),
        "pp-p-"
    );
}

#[test]
fn no_state_builds_up_over_many_runs_and_workers() {
    let (program, mut runner) = (built(&fixture("stateful.cpp")), Runner::new().unwrap());
    let modes = STATES.split_whitespace().filter(|&mode| mode != "clock");
    let cases = Vec::from_iter(modes.flat_map(|mode| ["1", "2", "4"].map(|n| (words(mode), n))));
    let jobs = Vec::from_iter(cases.iter().map(|(args, input)| Job {
        input: Input::Bytes(input.as_bytes()),
        ..job(&program, args, LIMITS)
    }));
    let fresh = Vec::from_iter(jobs.iter().map(|job| stdout(&runner.run(job).unwrap())));
    let mut seed = 1_u32;
    for _ in 0..500 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let at = (seed >> 16) as usize % jobs.len();
        let warm = stdout(&runner.run_warm(&jobs[at]).unwrap());
        assert_eq!(warm, fresh[at], "{:?}", cases[at]);
    }
    assert_eq!(program.warmth(), Warmth::Persistent);
}

#[test]
fn a_crash_is_repeated_fresh_and_costs_no_warmth() {
    let program = built(&fixture("stateful.cpp"));
    assert_eq!(warmths(&program, "crash"), "-pp--");
    assert_eq!(warmths(&program, "handler"), "ppp-p");
    assert_eq!(program.fallbacks(), []);
}

#[test]
fn what_cannot_be_undone_is_forked() {
    for (mode, reason) in [
        ("stack-limit", "stack size"),
        ("signal", "sends signals"),
        ("timer", "timer"),
        ("append", "how a file is open"),
        ("child", "other processes"),
        ("folder", "system call 083"),
    ] {
        let program = built(&fixture("stateful.cpp"));
        let warmths = warmths(&program, mode);
        let first = &program.fallbacks()[0];
        assert_eq!(first.to, Warmth::Forked);
        assert_contains(&first.reason, reason);
        // A child that lives until the first sample makes for a second step.
        assert!(warmths == "-ffff" || mode == "child", "{mode}: {warmths}");
    }
}

#[test]
fn arguments_and_named_files_change_from_job_to_job() {
    let (program, mut runner) = (built(&fixture("stateful.cpp")), Runner::new().unwrap());
    let long = format!("arguments {}", "棋".repeat(3000));
    for args in [
        "arguments a",
        &long,
        "arguments b c",
        "arguments b",
        "arguments b",
    ] {
        let warmth = same_both_ways(&mut runner, &job(&program, &words(args), LIMITS));
        assert_eq!(warmth, Warmth::Persistent);
    }
    let (sources, args) = (Sources::new(), words("named-files"));
    for input in INPUTS {
        let path = sources.write("input", input);
        let job = Job {
            input: Input::File(&path),
            input_file: Some("in.txt"),
            output_file: Some("out.txt"),
            ..job(&program, &args, LIMITS)
        };
        let outcome = runner.run_warm(&job).unwrap();
        assert_eq!(stdout(&outcome), input[..1]);
        assert_eq!(outcome.warmth, Warmth::Persistent);
    }
}

#[test]
fn a_sanitized_build_is_forked_and_still_finds_faults() {
    let options = BuildOptions {
        build: gridjudge_runner::Build::Sanitized,
        ..BuildOptions::default()
    };
    let text = "#include <stdio.h>\nint a[9]; int main() { return a[getchar() - '0']++; }";
    let program = build(&Sources::new().write("a.c", text), &options).unwrap();
    let mut runner = Runner::new().unwrap();
    for (input, status) in [(b"1", 0), (b"9", 1), (b"1", 0)] {
        let job = Job::new(&program, Input::Bytes(input), LIMITS);
        let outcome = runner.run_warm(&job).unwrap();
        assert_eq!(outcome.ending, Ending::Exited(status));
        assert_eq!(outcome.stderr.contains("out of bounds"), status == 1);
        assert_eq!(outcome.warmth, Warmth::Forked);
    }
}

#[test]
fn a_linker_that_refuses_the_server_means_fresh_runs() {
    let sources = Sources::new();
    let picky =
        "#!/bin/sh\ncase \"$*\" in *-Xlinker*) echo \"$*\" >&2; exit 1;; esac\nexec gcc \"$@\"";
    let options = BuildOptions {
        compiler: Some(vec![sources.script("gcc", picky).display().to_string()]),
        ..BuildOptions::default()
    };
    let program = build(&sources.write("a.c", "int main() { return 4; }"), &options).unwrap();
    assert_eq!(warmths(&program, ""), "-----");
    assert_fell_back(&program, Warmth::Fresh, "cannot link");
}

#[test]
fn rust_keeps_one_joined_thread_in_the_process() {
    let program = built(&fixture("stateful.rs"));
    for mode in ["statics", "large-stack", "exit-in-thread", "panic"] {
        assert_eq!(warmths(&program, mode), "ppppp", "{mode}");
    }
    assert_eq!(warmths(&program, "overflow"), "ppp-p");
    for mode in ["two-threads", "unjoined"] {
        let program = built(&fixture("stateful.rs"));
        assert_eq!(warmths(&program, mode), "-ffff", "{mode}");
        assert_fell_back(&program, Warmth::Forked, "threads");
    }
}
