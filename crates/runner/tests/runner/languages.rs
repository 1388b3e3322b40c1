//! Each language, from an awkward file to its ways of dying.

use crate::support::*;
use gridjudge_runner::{BuildError, BuildOptions, Ending, Language, Program, build};

/// Builds `probe.EXTENSION` with a BOM, CRLF and an awkward name, and puts it through its paces.
fn probe(extension: &str, language: Language, has_collector: bool) {
    let sources = Sources::new();
    let text = std::fs::read_to_string(fixture(&format!("probe.{extension}"))).unwrap();
    let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let program = built(&sources.write(&format!("-题 1.a_test.{extension}"), text));
    assert_eq!(program.language(), Some(language));

    let deep = run(&program, "deep", LIMITS);
    assert_eq!(
        (&*stdout(&deep), deep.ending.clone()),
        ("1000000\n", OK),
        "{}",
        deep.stderr
    );
    assert!(!deep.overflowed_stack());
    if !matches!(language, Language::Go | Language::Python) {
        let capped = run(&program.clone().with_stack(2 * MB), "deep", LIMITS);
        assert!(
            matches!(
                capped.ending,
                Ending::Exited(1..) | Ending::Signalled { .. }
            ),
            "{capped:?}"
        );
        assert_eq!(
            capped.overflowed_stack(),
            language != Language::Cpp,
            "{capped:?}"
        );
    }
    let fill = run(&program, "fill", SMALL);
    assert_eq!(fill.ending, Ending::MemoryLimit, "{}", fill.stderr);
    let crash = run(&program, "crash", SMALL).ending;
    assert!(
        matches!(crash, Ending::Exited(1..) | Ending::Signalled { .. }),
        "{crash:?}"
    );
    if has_collector {
        let garbage = run(&program, "garbage", SMALL);
        assert_eq!(garbage.ending, OK, "{garbage:?}");
    }

    let broken = sources.write(&format!("broken.{extension}"), "\n\n)(\n");
    match build(&broken, &BuildOptions::default()) {
        Err(BuildError::Rejected { diagnostics }) => {
            assert_contains(diagnostics, broken.to_str().unwrap());
        }
        other => panic!("expected a rejection, got {other:?}"),
    }
    assert_eq!(
        std::fs::read_dir(sources.0.path()).unwrap().count(),
        2,
        "the build left files"
    );
}

#[test]
fn cpp() {
    if !lacks("g++") {
        probe("cpp", Language::Cpp, false);
    }
}

#[test]
fn rust() {
    probe("rs", Language::Rust, false);
}

#[test]
fn python() {
    if !lacks("python3") {
        probe("py", Language::Python, false);
    }
}

#[test]
fn java() {
    if !lacks("javac") {
        probe("java", Language::Java, true);
    }
}

#[test]
fn go() {
    if !lacks("go") {
        probe("go", Language::Go, true);
    }
}

#[test]
fn javascript() {
    if !lacks("node") {
        probe("js", Language::JavaScript, true);
    }
}

#[test]
fn rust_of_either_edition_builds() {
    let sources = Sources::new();
    let only_2021 = r#"fn main() { let gen = 21; println!("{gen}"); }"#;
    let only_2024 = r#"fn main() { if let Some(n) = Some(24) && n > 0 { println!("{n}"); } }"#;
    assert_eq!(prints(&built(&sources.write("a.rs", only_2021))), "21");
    assert_eq!(prints(&built(&sources.write("b.rs", only_2024))), "24");
}

#[test]
fn python_finds_its_modules_and_leaves_no_bytecode() {
    if lacks("python3") {
        return;
    }
    let sources = Sources::new();
    sources.write("library.py", "ANSWER = '棋'");
    let script = sources.write("a.py", "import library\nprint(library.ANSWER)");
    let program = built(&script);
    assert_eq!(prints(&program), "棋");
    assert!(!sources.0.path().join("__pycache__").exists());
    std::fs::remove_file(script).unwrap();
    assert_eq!(prints(&program), "棋");
}

#[test]
fn a_launcher_script_runs_once() {
    if lacks("python3") {
        return;
    }
    let sources = Sources::new();
    let text = "#!/bin/sh\necho >>\"$0.log\"\nexec python3 \"$@\"\n";
    let shim = sources.script("shims/python3", text);
    for _ in 0..2 {
        let argv = vec![shim.clone().into(), "-c".into(), "print(1)".into()];
        assert_eq!(prints(&Program::command(argv).unwrap()), "1");
    }
    assert_eq!(std::fs::read(shim.with_extension("log")).unwrap(), b"\n");
}

#[test]
fn sanitizers_start_under_a_memory_limit_and_name_the_line() {
    let text = "#include <stdlib.h>
        int cells[4];
        int main(int argc, char **argv) {
            int *volatile leaked = malloc(8);
            if (argv[1][0] == 'h') leaked[argc] = 1;
            if (argv[1][0] == 'g') cells[argc + 2] = 1;
            leaked = 0;
        }";
    let sources = Sources::new();
    let options = BuildOptions {
        build: gridjudge_runner::Build::Sanitized,
        ..BuildOptions::default()
    };
    let program = match build(&sources.write("a.c", text), &options) {
        Err(error) if error.to_string().contains("sanitizer runtime") => return skip("no libasan"),
        result => result.unwrap(),
    };
    assert_eq!(run(&program, "leak", SMALL).ending, OK);
    for (mode, line) in [("heap", "a.c:5"), ("global", "a.c:6")] {
        let outcome = run(&program, mode, SMALL);
        assert_eq!(outcome.ending, Ending::Exited(1));
        assert_contains(outcome.stderr, line);
    }
}

#[test]
fn a_sanitized_build_catches_an_index_into_spare_capacity() {
    let text = "#include <vector>
        int main() { std::vector<int> v; v.reserve(2); v.push_back(0); return v[1] * 0; }";
    let sources = Sources::new();
    let options = BuildOptions {
        build: gridjudge_runner::Build::Sanitized,
        ..BuildOptions::default()
    };
    let program = match build(&sources.write("a.cpp", text), &options) {
        Err(BuildError::Failed(error)) => return skip(&error.to_string()),
        result => result.unwrap(),
    };
    let outcome = run(&program, "", LIMITS);
    assert_ne!(outcome.ending, OK);
    assert_contains(outcome.stderr, "size()");
}
