//! What `fuzz`, `gen` and `check` make of a description, a validator and a brute force's size limit.

use crate::support::{Desk, require};

const ARRAY: &str = "n in 1..2e5\na[n] in 1..9\n";
const FIXED: &str = "--seed 1 --no-save --no-sanitize";

/// Sums an array, after running `first` with `n` known.
pub fn summing(first: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main() {{\n  long n, x, sum = 0;\n  scanf(\"%ld\", &n);\n  {first}\n  \
         while (n--) scanf(\"%ld\", &x), sum += x;\n  printf(\"%ld\\n\", sum);\n}}\n"
    )
}

#[test]
fn a_full_size_input_comes_early_and_a_crash_shrinks_without_answers() {
    require!("gcc");
    let desk = Desk::with(&[
        (
            "input.spec",
            "t in 1..1e4\nrepeat t:\n  n in 1..2e4\n  a[n] in 1..9\nsum n <= 2e4\n",
        ),
        (
            "a.c",
            &summing("scanf(\"%ld\", &n); if (n > 10000) abort();"),
        ),
    ]);
    let json = desk
        .run(&format!("fuzz . a.c --cases 10 {FIXED} --json"))
        .verdict("RE")
        .json();
    assert_eq!(json["found_by"], "full");
    assert_eq!(
        json["input"],
        format!("1\n10001\n{}\n", ["1"; 10_001].join(" "))
    );
}

#[test]
fn with_no_brute_force_nothing_is_accepted() {
    require!("gcc");
    let desk = Desk::with(&[("input.spec", ARRAY), ("a.c", &summing(""))]);
    let ran = desk
        .run(&format!("fuzz . a.c --cases 20 {FIXED}"))
        .exits(0)
        .says("no new output was checked");
    assert!(
        ran.stdout.starts_with("AC? ")
            && ran.last_line().contains("20 outputs that nothing checked"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_brute_force_is_used_up_to_its_limit_in_values_and_in_digits() {
    require!("gcc");
    let desk = Desk::with(&[
        ("input.spec", ARRAY),
        ("a.c", &summing("if (n >= 3000) sum++;")),
        (
            "brute.c",
            &summing("if (n > 9000) for (volatile int forever = 1; forever;);"),
        ),
        ("one.spec", "n in 1..1\na[n] in 1..1e18\n"),
        (
            "slow.c",
            &summing("").replace(
                "printf",
                "for (volatile long i = sum; i > 99999;);\n  printf",
            ),
        ),
    ]);
    desk.run(&format!(
        "fuzz . a.c --brute brute.c --helper-time-limit 200ms --cases 20000 --shrink-time 1ms {FIXED} --json"
    ))
    .verdict("WA");
    let ran = desk.run(&format!(
        "fuzz . a.c --spec one.spec --brute slow.c --helper-time-limit 200ms --cases 300 {FIXED}"
    ));
    ran.exits(0).says("; checked only up to numbers of ");
}

#[test]
fn a_test_that_no_answer_lets_shrink_is_not_called_shrunk_or_minimal() {
    require!("gcc");
    let desk = Desk::with(&[
        ("input.spec", "n in 1..2\na[n] in 1..3\n"),
        ("test/1.in", "2\n2 3\n"),
        ("test/1.out", "6\n"),
        ("a.c", &summing("")),
    ]);
    desk.run(&format!("fuzz . a.c --cases 9 {FIXED}"))
        .exits(1)
        .says("This is the smallest failure seen.");
    desk.run("gen . --cases 2")
        .exits(3)
        .says("the description decides");
}

#[test]
fn gen_takes_this_folder_and_says_when_it_falls_short_of_the_size() {
    let spec = "n in 1..300\na[n] in 1..1e9\nrequire sum(a) % 1000003 == a[1] % 7 or n < 5";
    let desk = Desk::with(&[("input.spec", spec)]);
    desk.run("gen --size 300 --seed 1")
        .exits(0)
        .says("kept it below --size");
    assert_eq!(desk.run("gen --size 3 --seed 1").exits(0).stderr, "");
}

#[test]
fn exhaustive_says_how_many_and_shards_share_them_out() {
    require!("gcc");
    let desk = Desk::with(&[
        ("input.spec", ARRAY),
        ("a.c", &summing("")),
        ("b.c", &summing("").replace("sum);", "sum + (sum == 17));")),
    ]);
    let call = |rest: &str| desk.run(&format!("fuzz . {rest} --brute a.c --exhaustive {FIXED}"));
    call("a.c --max-size 2")
        .exits(0)
        .says("has 90 valid inputs")
        .says("every valid input of sizes up to 2, all 90");
    let parts = [1, 2, 3, 4].map(|part| {
        call(&format!("a.c --max-size 2 --shard {part}/4 --json")).json()["cases"]
            .as_u64()
            .unwrap()
    });
    assert_eq!(parts, [23, 23, 22, 22]);
    call("a.c").exits(3).says("too many valid inputs");
    call("a.c --cases 12")
        .exits(0)
        .says("the 12 smallest inputs")
        .says("Not covered: the larger inputs");
    let json = call("b.c --max-size 3 --json").verdict("WA").json();
    assert_eq!(
        (json["input"].as_str(), json["minimal"].as_bool()),
        (Some("2\n8 9\n"), Some(true))
    );
}

#[test]
fn a_validator_filters_what_is_made_and_shrunk_and_checks_what_is_stored() {
    require!("gcc", "python3");
    let odd_lengths = "import sys\nif int(input()) % 2 == 0:\n    print('n is even', file=sys.stderr)\n    sys.exit(43)\nsys.exit(42)\n";
    let desk = Desk::with(&[
        ("input.spec", ARRAY),
        ("gridjudge.toml", "validator = 'odd.py'\n"),
        ("odd.py", odd_lengths),
        ("never.py", "assert False, 'no good'\n"),
        ("crash.c", "int main() { return *(volatile int *)0; }\n"),
        ("a.c", &summing("if (n > 1) abort();")),
        ("b.c", &summing("if (n % 2 == 0) abort();")),
        ("even.txt", "2\n1 1\n"),
    ]);
    assert_eq!(
        desk.run(&format!("fuzz . a.c --cases 99 {FIXED} --json"))
            .verdict("RE")
            .json()["input"],
        "3\n1 1 1\n"
    );
    desk.run(&format!("fuzz . b.c --cases 99 {FIXED}"))
        .exits(0)
        .says("the validator refused");
    desk.run(&format!(
        "fuzz . b.c --validator never.py --cases 9 {FIXED}"
    ))
    .exits(3)
    .says("no input was valid")
    .says("no good");
    desk.run(&format!("fuzz . b.c --validator crash.c --cases 9 {FIXED}"))
        .exits(3)
        .says("the validator was killed");
    desk.run("check . even.txt")
        .exits(3)
        .says("the validator says: n is even");
    desk.run("check . even.txt --kattis").exits(43);
    desk.run("judge . b.c --brute b.c --test even.txt --json")
        .verdict("FAIL");
    for seed in 1..5 {
        let printed = desk.run(&format!("gen . --seed {seed}")).exits(0).stdout;
        assert_eq!(
            printed.lines().next().unwrap().parse::<u32>().unwrap() % 2,
            1
        );
    }
}

#[test]
fn a_generator_takes_arguments_with_the_seed_last_or_where_it_is_named() {
    require!("python3");
    let echo = "import sys; print(*sys.argv[1:], sep='|')";
    let desk = Desk::with(&[
        ("g.py", echo),
        ("my gen.py", echo),
        ("gridjudge.toml", "gen = 'g.py -n=5'\n"),
    ]);
    let printed = |rest: &str| desk.run(&format!("gen . --seed 7 {rest}")).exits(0).stdout;
    assert_eq!(printed(""), "-n=5|7\n");
    assert_eq!(
        printed("--gen 'g.py --seed={seed} \"a b\"'"),
        "--seed=7|a b\n"
    );
    assert_eq!(
        [
            printed("--gen 'my gen.py'"),
            printed("--gen '\"my gen.py\" 1'")
        ],
        ["7\n", "1|7\n"]
    );
}

#[test]
fn errors_point_at_the_description_and_at_the_input() {
    let desk = Desk::with(&[
        ("input.spec", "n in 1..9\na[n] in 1..n sortd\n"),
        ("b.spec", "n in 1..9\na[n] in 1..n\n"),
        ("c.spec", "n in 1..9\nrequire n * n == 50\n"),
        ("hidden.spec", "hidden k in 1..1e15\nn = k * k % 1000003\n"),
        ("in.txt", "2\n1 3\n"),
        ("two.txt", "2\n"),
    ]);
    desk.run("gen .")
        .exits(3)
        .says("2 | a[n] in 1..n sortd\n  |              ^\nhelp: did you mean `sorted`?");
    desk.run("check . in.txt --spec b.spec")
        .exits(3)
        .says("2 | 1 3\n  |   ^\nb.spec:\n2 | a[n] in 1..n");
    desk.run("fuzz . --spec c.spec -- cat")
        .exits(3)
        .says("c.spec, line 2: no input was found")
        .says("help: ");
    desk.run("check . two.txt --spec hidden.spec")
        .exits(3)
        .says("cannot tell");
    desk.run("judge . --spec hidden.spec --test two.txt --json -- cat")
        .says("has no answer");
}

#[test]
#[cfg(unix)]
fn a_failure_is_uncertain_where_the_statement_may_forbid_its_input() {
    let statement = |more: &str| {
        format!(
            "## Input\nThe only line contains two integers $a$ and $b$ ($1 \\le a \\le 99$){more}.\n\n## Output\nPrint $a$.\n"
        )
    };
    let desk = Desk::with(&[("test/1.in", "2 3\n"), ("test/1.out", "2\n")])
        .script("right", "read a b; echo $a")
        .script("wrong", "read a b; echo $((b == 3 && a < 9 ? a : 0))");
    let fuzz = || desk.run("fuzz . wrong --brute right --cases 60 --seed 1 --json");

    // Only the bounds of b are guessed, so an input with the sample's b is valid.
    desk.write("statement.md", statement(""));
    assert_eq!(fuzz().verdict("WA").json()["input"], "9 3\n");
    std::fs::remove_dir_all(desk.path("gridjudge-failures")).unwrap();

    desk.write(
        "statement.md",
        statement(". It is guaranteed that the pair is lucky"),
    );
    fuzz().verdict("WA?").says("the pair is lucky");
    assert!(!desk.path("gridjudge-failures").exists());
    desk.run("describe statement.md -o input.spec").exits(0);
    fuzz().verdict("WA");
}
