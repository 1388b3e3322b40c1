//! What shapes and constants find, and what the report says of it.

use crate::fuzz_described::summing;
use crate::support::{Desk, require};

const FIXED: &str = "--seed 1 --no-save --json";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";

#[test]
fn a_seed_gives_one_failure_past_the_opening_with_any_number_of_jobs() {
    require!("gcc");
    let desk = Desk::with(&[
        ("input.spec", "n in 1..5000\na[n] in 1..9\n"),
        ("a.c", &summing("if (n > 110 && n < 150) abort();")),
    ]);
    let found = [1, 3].map(|jobs| {
        let call = format!("fuzz . a.c --cases 5000 --no-sanitize -j {jobs} {FIXED}");
        let json = desk.run(&call).verdict("RE").json();
        assert!(json["cases"].as_u64() > Some(276), "{json}");
        ["cases", "input", "shape"].map(|field| json[field].clone())
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn a_constant_of_the_source_is_tried_as_a_value() {
    require!("javac", "python3");
    let java = "public class Main { public static void main(String[] args) { var in = new java.util.Scanner(System.in);\n\
                in.next(); long x = in.nextLong(); System.out.println(x == 271_828_182 ? 0 : x); } }\n";
    let desk = Desk::with(&[
        ("input.spec", "n in 1..1\na[n] in 1..1e9\n"),
        ("Main.java", java),
        ("sum.py", SUM),
    ]);
    let ran = desk.run(&format!(
        "fuzz . Main.java --brute sum.py --cases 5000 --shrink-time 1ms {FIXED}"
    ));
    assert_eq!(ran.verdict("WA").json()["input"], "1\n271828182\n");
}

#[test]
fn a_time_out_names_its_shape_and_shows_its_growth() {
    require!("gcc");
    let slow = "#include <stdio.h>\nint a[200000];\nint main() {\n  int n;\n  scanf(\"%d\", &n);\n  for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n  \
                for (int i = 0; i < n; i++) for (volatile int j = i; j < n && a[j] == a[i]; j++);\n  puts(\"0\");\n}\n";
    let desk = Desk::with(&[
        ("input.spec", "n in 1..2e5\na[n] in 1..1e9\n"),
        ("a.c", slow),
    ]);
    let json = desk
        .run(&format!(
            "fuzz . a.c --cases 99 --time-limit 200ms --shrink-time 1ms {FIXED}"
        ))
        .verdict("TLE")
        .json();
    assert_eq!(json["shape"], "a: the highest value");
    let growth = json["growth"].as_array().unwrap();
    assert!(
        growth[0]["size"] == 3125
            && growth[0]["time_ms"].is_f64()
            && growth.last().unwrap()["time_ms"].is_null(),
        "{json}"
    );
}

#[test]
fn a_clean_run_gives_its_slowest_input() {
    require!("python3");
    let source = "n = int(input())\nprint(sum(map(int, input().split())))\n";
    let desk = Desk::with(&[
        ("input.spec", "n in 1..5000\na[n] in 1..9\n"),
        ("a.py", source),
        ("sum.py", SUM),
    ]);
    let json = desk
        .run(&format!("fuzz . a.py --brute sum.py --cases 50 {FIXED}"))
        .verdict("AC")
        .json();
    assert!(
        json["slowest"]["bytes"].is_u64() && json["coverage"]["full_size"].as_u64() >= Some(2),
        "{json}"
    );
}

#[test]
fn the_first_inputs_have_the_most_cases_and_a_star() {
    require!("gcc");
    let most_cases =
        "#include <stdio.h>\nint main() { int t; scanf(\"%d\", &t); return t == 1000; }\n";
    let star = "#include <stdio.h>\nint n, v, degree[5001];\nint main() {\n  scanf(\"%d\", &n);\n  \
                while (scanf(\"%d\", &v) == 1) if (++degree[v] == 4999) return 1;\n}\n";
    for (spec, source) in [
        (
            "t in 1..1000\nrepeat t:\n  n in 1..5000\n  a[n] in 1..9\nsum n <= 5000\n",
            most_cases,
        ),
        ("n in 2..5000\ntree(n)\n", star),
    ] {
        let desk = Desk::with(&[("input.spec", spec), ("a.c", source)]);
        let call = format!("fuzz . a.c --time 1ms --no-sanitize --shrink-time 1ms {FIXED}");
        desk.run(&call).verdict("RE");
    }
}

#[test]
#[cfg(unix)]
fn only_an_input_that_reaches_the_limits_is_of_full_size() {
    let desk = Desk::with(&[
        ("input.spec", "n in 1..999\na[n] in 1..9\n"),
        (
            "rare.spec",
            "n in 1..300\na[n] in 1..1e9\nrequire sum(a) % 1000003 == a[1] % 7 or n < 5",
        ),
    ]);
    let run = |flags| desk.run(&format!("fuzz . {flags} --cases 6 {FIXED} -- cat"));
    assert_eq!(run("").json()["coverage"]["full_size"], 2);
    assert_eq!(run("--max-size 9").json()["coverage"]["full_size"], 0);
    let short = run("--spec rare.spec").says("inputs at the limits");
    assert_eq!(short.json()["coverage"]["full_size"], 0);
}
