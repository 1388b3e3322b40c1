//! What the real judge would fail does not pass here.

use crate::support::{Desk, require};

#[test]
fn java_gets_codeforcess_stack_on_its_problems_only() {
    require!("javac");
    let deep = "public class Main { static long dive(int n, long x, long y) { return n == 0 ? x : dive(n - 1, y, x + 3) + x - y; }
        public static void main(String[] a) { System.out.println(dive(3000000, 0, 1) == 5 ? 0 : 7); } }";
    let desk = Desk::echoing();
    desk.write("Main.java", deep);
    for (url, verdict) in [
        ("https://codeforces.com/contest/1/problem/A", "RE"),
        ("https://atcoder.jp/", "AC"),
    ] {
        desk.write(
            "gridjudge.toml",
            format!("url = \"{url}\"\nmemory_limit_mb = 1024\ntime_limit_ms = 20000\n"),
        );
        let ran = desk.run("judge Main.java --json").verdict(verdict);
        assert_eq!(
            ran.stdout.contains("the judge's stack of 64.0 MB"),
            verdict == "RE"
        );
    }
}

#[test]
fn a_sanitized_build_has_the_standard_librarys_assertions() {
    require!("g++");
    let desk = Desk::echoing();
    let source = "#include <array>\n#include <cstdio>\nstruct { std::array<int, 2> a; int b = 7; } s;\n\
        int main(int n, char**) { std::printf(\"%d\\n\", s.a[n + 1] * 0 + 7); }\n";
    desk.write("a.cpp", source);
    desk.run("judge a.cpp --sanitize --json")
        .verdict("RE")
        .says("a.cpp:4: assertion '__n < this->size()' failed");
}
