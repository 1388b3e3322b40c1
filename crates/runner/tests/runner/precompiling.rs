//! A source's leading directives are precompiled in the background, and that never shows in a program.
//!
//! The real `bits/stdc++.h` takes seconds and over 100 MB, so these tests give `g++` a tiny one.

use crate::support::*;
use gridjudge_runner::{BuildError, BuildOptions, build};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

const LIBRARY: &str = r#"
#ifndef TINY
#define TINY
extern "C" int printf(const char *, ...);
#ifdef _GLIBCXX_DEBUG
const char word[] = "debug";
#else
const char word[] = "plain";
#endif
const unsigned width = sizeof(int);
#endif
"#;
const INCLUDE: &str = "#include <bits/stdc++.h>\n";
const MAIN: &str = "signed main() { printf(\"%s %u\", word, width); }\n";
/// Logs each call and each header that is made, and waits while the file `hold` exists. `-H` marks with a `!`
/// the precompiled header that a compilation took.
const COMPILER: &str = r#"#!/bin/sh
here=$(dirname "$0")
echo "$*" >>"$here/calls"
case "$*" in
--version) exec g++ --version ;;
*-MM*) ;;
*stub.hpp*) echo >>"$here/made"; while [ -e "$here/hold" ]; do sleep 0.01; done ;;
*) g++ "$@" -nostdinc++ -idirafter "$here/library" -fsyntax-only -H 2>"$here/read" ;;
esac
exec g++ "$@" -nostdinc++ -idirafter "$here/library"
"#;

struct Toolchain(Sources);

/// Runs `test` with a cache of its own, and a compiler whose library is tiny.
fn with_tiny_library(test: impl FnOnce(&Toolchain)) {
    let cache = Sources::new();
    let quoted = cache.0.path().display().to_string().replace('\'', r"'\''");
    after_shell(&format!("export GRIDJUDGE_CACHE='{quoted}'"), || {
        let tools = Toolchain(Sources::new());
        tools.0.script("g++", COMPILER);
        tools.0.write("library/bits/stdc++.h", LIBRARY);
        test(&tools);
    });
}

impl Toolchain {
    fn path(&self, name: &str) -> PathBuf {
        self.0.0.path().join(name)
    }

    fn try_output(&self, text: &str, flags: &[&str]) -> Result<String, BuildError> {
        let options = BuildOptions {
            compiler: Some(vec![self.path("g++").display().to_string()]),
            flags: flags.iter().map(|&flag| flag.to_owned()).collect(),
            ..BuildOptions::default()
        };
        build(&self.0.write("a.cpp", text), &options).map(|program| prints(&program))
    }

    /// What `MAIN` prints after `top`, and whether GCC took a precompiled header.
    fn compiled(&self, top: &str, flags: &[&str]) -> (String, bool) {
        let output = self.try_output(&format!("{top}{MAIN}"), flags).unwrap();
        let read = fs::read_to_string(self.path("read")).unwrap();
        (output, read.lines().any(|line| line.starts_with("! ")))
    }

    /// Compiles a source, waits for any new header, and returns what an edit then gives.
    fn after_an_edit(&self, top: &str, flags: &[&str]) -> (String, bool) {
        let edit = || self.compiled(&format!("{top}// {:?}\n", Instant::now()), flags);
        let first = edit();
        wait_until("the header is there", || !is_precompiling());
        let second = edit();
        assert_eq!(first.0, second.0, "{top}");
        second
    }

    fn warm_up(&self, flags: &[&str]) -> String {
        let (output, is_used) = self.after_an_edit(INCLUDE, flags);
        assert!(is_used);
        output
    }

    fn headers_made(&self) -> usize {
        fs::read(self.path("made")).map_or(0, |log| log.len())
    }
}

/// Between builds, this process has no other children.
fn is_precompiling() -> bool {
    let mut threads = fs::read_dir("/proc/self/task").unwrap().flatten();
    threads.any(|thread| fs::read(thread.path().join("children")).is_ok_and(|ids| !ids.is_empty()))
}

fn headers_in(cache: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(cache.join("gridjudge-builds")).unwrap();
    let headers = entries.map(|entry| entry.unwrap().path().join("preamble.hpp.gch"));
    headers.filter(|header| header.exists()).collect()
}

fn headers() -> Vec<PathBuf> {
    headers_in(std::env::var_os("GRIDJUDGE_CACHE").unwrap().as_ref())
}

#[test]
fn no_build_waits_for_the_header_and_one_process_makes_it() {
    with_tiny_library(|tools| {
        let hold = tools.0.write("hold", "");
        for edit in 0..3 {
            let compiled = tools.compiled(&format!("// {edit}\n{INCLUDE}"), &[]);
            assert_eq!(compiled, ("plain 4".to_owned(), false));
        }
        fs::remove_file(hold).unwrap();
        assert_eq!(tools.warm_up(&[]), "plain 4");
        assert_eq!(tools.headers_made(), 1);
        assert_eq!(tools.warm_up(&["-D_GLIBCXX_DEBUG"]), "debug 4");
        assert_eq!((tools.headers_made(), headers().len()), (2, 2));
    });
}

#[test]
fn the_header_is_finished_after_the_harness_has_gone() {
    const CACHE: &str = "GRIDJUDGE_CACHE";
    if is_subprocess() {
        let folder = PathBuf::from(std::env::var_os(CACHE).unwrap());
        let options = BuildOptions {
            compiler: Some(vec![folder.join("g++").display().to_string()]),
            ..<_>::default()
        };
        return drop(build(&folder.join("a.cpp"), &options).unwrap());
    }
    let folder = Sources::new();
    folder.script("g++", COMPILER);
    folder.write("library/bits/stdc++.h", LIBRARY);
    folder.write("a.cpp", format!("{INCLUDE}{MAIN}"));
    let hold = folder.write("hold", "");
    // This returns only when no process has the pipes, not even as another descriptor.
    let mut harness = subprocess("", "exec 7>&1");
    let output = harness.env(CACHE, folder.0.path()).output().unwrap();
    assert!(output.status.success() && headers_in(folder.0.path()).is_empty());
    fs::remove_file(hold).unwrap();
    wait_until("the header is there", || {
        headers_in(folder.0.path()).len() == 1
    });
}

#[test]
fn what_comes_before_the_include_keeps_its_meaning() {
    with_tiny_library(|tools| {
        tools.0.write("debug.h", "#define _GLIBCXX_DEBUG\n");
        tools.0.write("packed.h", "#pragma pack(1)\n");
        for (before, output, is_used) in [
            (
                "\u{FEFF}/* a */\r\n#define OTHER \\\r\n 1\r\n",
                "plain 4",
                true,
            ),
            ("#if 0\n#define _GLIBCXX_DEBUG\n#endif\n", "plain 4", true),
            ("// \\\n#define _GLIBCXX_DEBUG\n", "plain 4", true),
            (INCLUDE, "plain 4", true),
            ("#define _GLIBCXX_DEBUG\n", "debug 4", true),
            ("#include \"debug.h\"\n", "debug 4", true),
            ("#define sizeof(x) 9\n", "plain 9", true),
            ("#define int long long\n", "plain 8", true),
            ("#pragma GCC optimize(\"O3\")\n", "plain 4", true),
            ("_Pragma(\"GCC optimize 3\")\n", "plain 4", false),
            ("#pragma pack(1)\n", "plain 4", false),
            ("#include \"packed.h\"\n", "plain 4", false),
            (
                "#define A /*\n#define _GLIBCXX_DEBUG */\n",
                "plain 4",
                false,
            ),
        ] {
            let compiled = tools.after_an_edit(&format!("{before}{INCLUDE}"), &[]);
            assert_eq!(compiled, (output.to_owned(), is_used), "{before}");
        }
        let unused = format!("#if 0\n{INCLUDE}#endif\n{MAIN}");
        assert_contains(tools.try_output(&unused, &[]).unwrap_err(), "printf");
    });
}

#[test]
fn what_comes_after_it_keeps_its_lines_and_finds_its_files() {
    with_tiny_library(|tools| {
        tools
            .0
            .write("mine.h", "#define MINE __FILE__\nauto mine = MINE;\n");
        let top = format!(
            "/* a\nb */{INCLUDE}\n#if __has_include(\"mine.h\")\n#include \"mine.h\"\n#endif\n\
             int shown = printf(\"%s:%d %s \", __FILE__, __LINE__, mine);\n"
        );
        let [source, mine] = ["a.cpp", "mine.h"].map(|name| tools.path(name));
        let expected = format!("{}:7 {} plain 4", source.display(), mine.display());
        assert_eq!(tools.after_an_edit(&top, &[]), (expected, true));
    });
}

#[test]
fn what_a_header_could_change_behaves_as_without_one() {
    with_tiny_library(|tools| {
        tools.0.write("stddef.h", "#define SEEN\n");
        let tuned = "#pragma GCC optimize(\"Ofast\")\n#pragma GCC target(\"popcnt\")\n";
        let again = "#ifndef AGAIN\n#define AGAIN\n#include __FILE__\n#endif\n";
        for (before, after, condition) in [
            (tuned, "", "defined __POPCNT__ || defined __NO_MATH_ERRNO__"),
            ("", again, "__INCLUDE_LEVEL__"),
            ("", "#define MINE \"a.cpp\"\n", "__has_include(MINE)"),
            ("", "int a;\n/**/ #include \"stddef.h\"\n", "defined SEEN"),
        ] {
            let top = format!(
                "{before}{INCLUDE}{after}#if {condition}\nint shown = printf(\"yes \");\n#endif\n\
                 #if __INCLUDE_LEVEL__\n#define main other\n#else\n#undef main\n#endif\n"
            );
            // The first compilation has no header, and the second must print the same.
            tools.after_an_edit(&format!("#define FIRST {}\n{top}", top.len()), &[]);
        }
    });
}

#[test]
fn a_header_of_the_users_own_wins_and_an_edit_of_it_is_seen() {
    with_tiny_library(|tools| {
        tools.warm_up(&[]);
        let mine = tools.path("mine").display().to_string();
        for word in ["own", "edited"] {
            for name in ["bits/stdc++.h", "mine/bits/stdc++.h"] {
                tools.0.write(name, LIBRARY.replace("plain", word));
            }
            let own = (format!("{word} 4"), true);
            let quoted = "#include \"bits/stdc++.h\"\n";
            assert_eq!(tools.after_an_edit(quoted, &[]), own);
            for flag in ["-I", "-isystem"] {
                assert_eq!(tools.after_an_edit(INCLUDE, &[flag, &mine]), own);
            }
        }
    });
}

#[test]
fn a_change_to_the_library_outdates_the_header_and_its_programs() {
    with_tiny_library(|tools| {
        tools.warm_up(&[]);
        assert_eq!(tools.compiled(INCLUDE, &[]), ("plain 4".to_owned(), true));
        let newer = LIBRARY.replace("plain", "newer");
        tools.0.write("library/bits/stdc++.h", newer);
        assert_eq!(tools.compiled(INCLUDE, &[]), ("newer 4".to_owned(), false));
        assert_eq!(tools.warm_up(&[]), "newer 4");
    });
}

#[test]
fn a_damaged_header_is_made_again() {
    with_tiny_library(|tools| {
        tools.warm_up(&[]);
        let header = headers().remove(0);
        let mut bytes = fs::read(&header).unwrap();
        // GCC itself would not notice this.
        for at in 0..bytes.len() - 5 {
            if &bytes[at..at + 5] == b"plain" {
                bytes[at] = b's';
            }
        }
        fs::write(&header, bytes).unwrap();
        assert_eq!(tools.compiled(INCLUDE, &[]), ("plain 4".to_owned(), false));
        assert_eq!(tools.warm_up(&[]), "plain 4");
    });
}

#[test]
fn diagnostics_are_the_same_with_a_header() {
    with_tiny_library(|tools| {
        let clash = format!("// Line 1\n\n{INCLUDE}int word;\n");
        let typo =
            format!("{INCLUDE}int f(int a) {{\n  if (a = 1) return wrod;\n  return 0;\n}}\n");
        let diagnostics = |source| tools.try_output(source, &[]).unwrap_err().to_string();
        let before = [&clash, &typo].map(|source| diagnostics(source));
        assert_contains(&before[0], "In file included from");
        assert_contains(&before[1], "a.cpp:3:");
        tools.warm_up(&[]);
        assert_eq!([&clash, &typo].map(|source| diagnostics(source)), before);
    });
}

#[test]
fn a_typo_costs_one_compilation_with_the_header() {
    with_tiny_library(|tools| {
        tools.warm_up(&[]);
        let calls_for = |value: &str| {
            fs::remove_file(tools.path("calls")).unwrap();
            let typo = format!("{INCLUDE}int a = {value};\n");
            assert_contains(tools.try_output(&typo, &[]).unwrap_err(), value);
            fs::read_to_string(tools.path("calls")).unwrap()
        };
        // The first time, an empty program shows that the compiler works.
        assert_contains(calls_for("wrod"), "Empty.cpp");
        // The second leads into the library.
        for value in ["widht", "printf()"] {
            let calls = calls_for(value);
            assert_eq!(calls.lines().count(), 1, "{calls}");
            assert_contains(calls, "preamble.hpp");
        }
    });
}
