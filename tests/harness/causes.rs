//! A failure names its cause, and a lookalike does not.

use crate::helpers::INTERACTOR;
use crate::support::{Desk, require};

/// The note on the failure of `source`, on a test that wants 7 for `2 5`.
#[track_caller]
fn note(name: &str, source: &str, flags: &str, verdict: &str) -> String {
    let desk = Desk::with(&[
        ("test/1.in", "2 5\n"),
        ("test/1.out", "7\n"),
        (name, source),
    ]);
    note_in(&desk, &format!("{name} {flags}"), verdict)
}

#[track_caller]
fn note_in(desk: &Desk, arguments: &str, verdict: &str) -> String {
    let json = desk
        .run(&format!("judge --json {arguments}"))
        .verdict(verdict)
        .json();
    let note = json["tests"][0]["warning"]
        .as_str()
        .or(json["warning"].as_str());
    note.unwrap_or_default().to_owned()
}

#[track_caller]
fn has(note: &str, words: &str) {
    assert!(note.contains(words), "{words:?} is not in {note:?}");
}

/// A C program whose `body` starts on line 3.
fn c(body: &str) -> String {
    format!("#include <stdio.h>\nint a, b, t[9]; int main() {{\n{body}\n}}\n")
}

#[test]
fn a_crash_gives_its_line_and_keeps_its_verdict() {
    require!("gcc", "python3");
    let body =
        "scanf(\"%d\", &a); fputs(\"a.c:1: debugging\\n\", stderr);\nreturn t[a * 100000000];";
    has(
        &note("a.c", &c(body), "", "RE"),
        "a.c:4: undefined behaviour: index 200000000",
    );
    // This one passes under the sanitizers.
    let shy = c("#ifndef __SANITIZE_ADDRESS__\n__builtin_trap();\n#endif\nputs(\"7\");");
    assert_eq!(note("a.c", &shy, "", "RE"), "");
    has(
        &note("a.py", "def f():\n    return [][0]\nf()\n", "", "RE"),
        "a.py:2",
    );
}

#[test]
fn fuzz_names_causes_too() {
    require!("gcc");
    let source = c("scanf(\"%d\", &a);\nreturn t[a > 5 ? a * 10000000 : 0];");
    let desk = Desk::with(&[("input.spec", "n in 1..9\n"), ("a.c", &source)]);
    desk.run("fuzz --cases 99 --seed 1 --json")
        .verdict("RE")
        .says("a.c:4: undefined behaviour");
}

#[test]
fn deep_recursion_is_told_from_other_uses_of_memory() {
    require!("gcc", "python3", "javac");
    let endless =
        "int f(int n) { volatile int x = n; return f(n + 1) + x; }\nint main() { return f(0); }\n";
    let desk = Desk::with(&[("1.in", "1\n"), ("1.out", "1\n"), ("a.c", endless)]);
    desk.write("Main.java", "class Main { static int f() { return f() + 1; }\npublic static void main(String[] a) { f(); } }");
    // The stack and the memory run out together, so the verdict may be either's.
    for name in ["a.c", "Main.java"] {
        let call = format!("judge {name} --memory-limit 32 --time-limit 20");
        desk.run(&call).exits(1).says("recursion is too deep");
    }
    let threaded = "import threading\ndef f(): f()\nthreading.Thread(target=f).start()\n";
    has(
        &note("a.py", threaded, "", "PE"),
        "a.py:2: the recursion is too deep",
    );
    let wide = c("volatile char room[50 << 20]; room[a] = 0; puts(\"7\"); return room[b];");
    has(
        &note("a.c", &wide, "--memory-limit 32", "RE"),
        "a local array may be too large",
    );
    let heap = c(
        "volatile char *p = __builtin_malloc(40 << 20); for (a = 0; a < 40 << 20; a += 99) p[a] = 1;",
    );
    assert_eq!(note("a.c", &heap, "--memory-limit 32", "MLE"), "");
    has(
        &note("a.py", "def f(): f()\nf()\n", "", "RE"),
        "sys.setrecursionlimit",
    );
}

#[test]
fn only_warnings_that_point_at_bugs_are_shown_and_the_cache_keeps_them() {
    require!("gcc");
    let source =
        c("int unused, sum; scanf(\"%d %d\", &a, &b);\nsum += a + b >> 1; printf(\"x%d\", sum);");
    for _ in 0..2 {
        let desk = Desk::with(&[("1.in", "2 5\n"), ("1.out", "7\n"), ("a.c", &source)]);
        let ran = desk
            .run("judge a.c")
            .exits(1)
            .says("compiler warnings\n  a.c:4:")
            .says("uninitialized");
        assert!(!ran.stdout.contains("unused") && !ran.stdout.contains("parentheses"));
        desk.run("judge a.c --flags=-Werror --json").verdict("WA");
    }
}

#[test]
fn our_warnings_do_not_bury_a_compilers_error() {
    require!("gcc");
    let source = c(&("a = a + b >> 1;\n".repeat(30) + "missing++;"));
    let desk = Desk::with(&[("1.in", "1\n"), ("a.c", &source)]);
    desk.run("judge a.c").exits(1).says("a.c:33:1: error");
}

#[test]
fn files_in_the_place_of_the_standard_streams_are_named() {
    require!("gcc", "python3");
    let add = "scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);";
    let with = |start: &str| note("a.c", &c(&format!("{start}\n{add}")), "", "WA");
    has(
        &with("freopen(\"in.txt\", \"r\", stdin);"),
        "a.c:3 reads the file in.txt",
    );
    has(
        &with("freopen(\"D:/cp/in.txt\", \"r\", stdin);"),
        "a.c:3 redirects standard input",
    );
    let wrong = "printf(\"1\");";
    for harmless in [
        "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif",
        "// freopen(\"in.txt\", \"r\", stdin);",
        "if (fopen(\"in.txt\", \"r\"))\nfreopen(\"in.txt\", \"r\", stdin);",
    ] {
        assert_eq!(with(&format!("{harmless}\n{wrong}")), "", "{harmless}");
    }
    let template = "import sys\ns = 'add'\nsys.stdout = open(s + '.out', 'w')\nprint(sum(map(int, open(s + '.in').read().split())))\n";
    let both = note("a.py", template, "", "RE");
    has(&both, "input_file = \"add.in\"");
    has(&both, "output_file = \"add.out\"");
    let desk = Desk::echoing();
    desk.write("gridjudge.toml", "output_file = 'x.out'\n");
    desk.write("a.py", "print(7)\n");
    has(&note_in(&desk, "a.py", "PE"), "must go to the file x.out");
}

#[test]
fn another_standard_is_used_if_none_is_set_and_else_named() {
    require!("g++");
    let desk = Desk::echoing();
    desk.write(
        "a.cpp",
        "#include <cstdio>\nint main() { int concept = 7; printf(\"%d\", concept); }\n",
    );
    // The second time, the standard is known.
    for _ in 0..2 {
        desk.run("judge a.cpp").exits(0).says("built as C++17");
    }
    // An edit may keep the need, end it or change it.
    for (source, standard) in [
        (
            "int concept = 7;\nint main() { printf(\"%d\", concept); }\n",
            Some("C++17"),
        ),
        ("int main() { puts(\"7\"); }\n", None),
        (
            "#include <utility>\nenum E { A = 7 };\nint main() { printf(\"%d\", std::to_underlying(A)); }\n",
            Some("C++23"),
        ),
    ] {
        desk.write("a.cpp", format!("#include <cstdio>\n{source}"));
        let said = desk.run("judge a.cpp").exits(0).stderr;
        let named = said.split_once("built as ").map(|parts| &parts.1[..5]);
        assert_eq!(named, standard, "{said}");
    }
    has(
        &note(
            "a.cpp",
            "consteval int f() { return 0; }\nint main() { return f(); }\n",
            "--flags=-std=c++11",
            "CE",
        ),
        "compiles as C++20",
    );
    for source in [
        "int main() { return missing; }\n",
        "int f();\nint main() { return f(); }\n",
    ] {
        assert_eq!(note("a.cpp", source, "", "CE"), "");
    }
}

#[test]
fn a_comparison_that_may_be_too_strict_is_named() {
    for (answer, output, words) in [
        ("0.333333333", "0.3333333", "--tolerance"),
        ("7", "7.000", "--tolerance"),
        ("YES", "Yes", "case-blind"),
        ("1 2 3", "3 1 2", "--checker"),
        ("0.5", "0.6", ""),
        ("1000000007", "1e+09", ""),
        ("0.5 1000000007", "0.50 1000000008", ""),
    ] {
        let desk = Desk::with(&[("1.in", "1\n"), ("1.out", answer)]);
        let note = note_in(&desk, &format!("-- echo {output}"), "WA");
        has(&note, words);
        assert_eq!(note.is_empty(), words.is_empty(), "{note}");
    }
    let statement = "If there are several answers, print any of them.";
    let desk = Desk::with(&[
        ("1.in", "6\n"),
        ("1.out", "2 3\n"),
        ("statement.md", statement),
    ]);
    has(&note_in(&desk, "-- echo 1 6", "WA?"), "output.spec");
    desk.write(
        "statement.md",
        "You don't need to minimize the number of steps.",
    );
    has(&note_in(&desk, "-- echo 1 6", "WA?"), "output.spec");
    assert_eq!(note_in(&desk, "-- echo NO", "WA"), "");
    assert_eq!(note_in(&desk, "--compare tokens -- echo 1 6", "WA"), "");
    std::fs::remove_file(desk.path("statement.md")).unwrap();
    desk.write("gridjudge.toml", "url = 'https://example.com/a'");
    has(&note_in(&desk, "-- echo 1 6", "WA"), "if several answers");
}

#[test]
fn a_deadlock_is_put_down_to_a_flush_only_if_there_is_none() {
    require!("gcc", "python3");
    let desk = Desk::with(&[("1.in", "37\n"), ("jury.py", INTERACTOR)]);
    let call = "a.c --interactor jury.py --time-limit 300ms";
    desk.write("a.c", c("puts(\"1\"); getchar();"));
    has(
        &note_in(&desk, call, "TLE"),
        "never flushes its output: call fflush(stdout)",
    );
    desk.write(
        "a.c",
        c("puts(\"1\"); fflush(stdout); while (getchar() != EOF);"),
    );
    has(
        &note_in(&desk, call, "TLE"),
        "if not, it reads more than is sent",
    );
}

#[test]
fn a_compiler_that_took_our_defaults_away_is_named() {
    require!("gcc");
    has(
        &note(
            "a.c",
            &c("for (;;);"),
            "--compiler gcc --time-limit 100ms",
            "TLE",
        ),
        "add -O2",
    );
    let local = c("#ifndef ONLINE_JUDGE\nputs(\"debug\");\n#endif\nputs(\"7\");");
    has(
        &note("a.c", &local, "--compiler 'gcc -O2'", "WA"),
        "add -DONLINE_JUDGE",
    );
    let root = "#include <math.h>\nint main(int n, char **v) { return sqrt(n); }\n";
    has(&note("a.c", root, "--compiler gcc", "CE"), "add -lm");
}
