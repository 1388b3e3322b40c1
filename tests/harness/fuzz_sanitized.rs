//! What the passes under the sanitizers find, and the right programs that they leave alone.

use crate::support::{Desk, Ran, require};

const FUZZ: &str = "--cases 30 --seed 1 --shrink-time 1ms";

/// A problem whose answer is its input.
fn desk(name: &str, source: &str) -> Desk {
    let desk = Desk::with(&[("input.spec", "n in 1..9\n"), (name, source)]);
    desk.script("same", "exec cat")
}

fn fuzz(desk: &Desk, name: &str) -> Ran {
    desk.run(&format!("fuzz . {name} --brute same {FUZZ}"))
}

/// Reads `n`, runs `body` on line 4, and prints `n`.
fn echo_after(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int n; scanf(\"%d\", &n);\n{body}\nprintf(\"%d\\n\", n); }}\n"
    )
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn unset_memory_is_found_with_junk_of_either_sign_and_replayed() {
    require!("gcc");
    for (body, flag) in [
        ("int low; if (low < 0) n++;", "--sanitize\n"),
        ("int high; if (high > 0) n++;", "--sanitize=2"),
        (
            "int *p = malloc(1 << 20); if (p[9999] > 0) n++;",
            "--sanitize=2",
        ),
    ] {
        let desk = desk("a.c", &echo_after(body));
        let ran = fuzz(&desk, "a.c").exits(1).says(flag);
        let replay = ran.last_line().strip_prefix("Replay: gridjudge ").unwrap();
        let replayed = desk.run(replay).exits(1).says("reads an uninitialised");
        replayed.says("a.c:4:");
    }
}

#[test]
fn a_pass_shows_the_compilers_warnings() {
    require!("gcc");
    let desk = desk("a.c", &echo_after("if (n = n) {}"));
    desk.write("test/1.in", "1\n");
    for command in ["judge", "fuzz --no-sanitize --cases 2"] {
        let ran = desk.run(&format!("{command} . a.c --brute same"));
        ran.exits(0).says("compiler warning: a.c:4:");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_iterator_fails_where_it_is_read_and_not_where_it_only_strays() {
    require!("g++");
    let body = "std::vector<int> v; v.reserve(2); v.push_back(0); \
                if (n == 1) v.begin() - 1; if (n == 7) n += *v.end() & 0;";
    let desk = desk("a.cpp", &format!("#include <vector>\n{}", echo_after(body)));
    let ran = fuzz(&desk, "a.cpp").exits(1).says("input\n  7\n");
    ran.says("a.cpp:5: attempt to dereference a past-the-end iterator");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_may_manage_its_own_memory_and_copy_an_unset_flag() {
    require!("gcc", "g++");
    let allocator = "#include <cstddef>\nstatic char pool[1 << 20];\nstatic size_t used = 1;\n\
        void *operator new(size_t size) { return pool + (used += size) - size; }\n\
        void operator delete(void *) noexcept {}\n";
    let body = "int *volatile p = new int(n); n = *p; delete p; \
                bool unset; volatile bool copy = unset;\n#include \"debug.h\"";
    let desk = desk("a.cpp", &(allocator.to_owned() + &echo_after(body)));
    desk.write(
        "debug.h",
        "#ifdef _GLIBCXX_DEBUG\nputs(\"here\");\n#endif\n",
    );
    let ran = fuzz(&desk, "a.cpp").exits(0);
    assert!(!ran.stdout.contains("Not covered"), "{ran:?}");

    let body = "struct rlimit r = {1 << 28, 1 << 28}; setrlimit(RLIMIT_AS, &r); \
                void *volatile p = malloc(1 << 22);";
    desk.write(
        "b.c",
        format!("#include <sys/resource.h>\n{}", echo_after(body)),
    );
    let ran = fuzz(&desk, "b.c").exits(0);
    ran.says("Not covered: the sanitizers");
}

#[test]
#[cfg(unix)]
fn rust_may_wrap_where_its_output_is_right() {
    let source = "fn main() {\n    let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n    \
                  println!(\"{}\", n + 250 - 250);\n}\n";
    let desk = desk("a.rs", source);
    let finding = "a.rs:3: attempt to add with overflow";
    let ran = fuzz(&desk, "a.rs").exits(0);
    ran.says(&format!("warning: the sanitizers find {finding}"));
    let unchecked = desk.run(&format!("fuzz . a.rs {FUZZ} --json"));
    assert_eq!(unchecked.verdict("RE?").json()["message"], finding);
}
