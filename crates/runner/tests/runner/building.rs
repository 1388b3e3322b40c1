//! Options, and whose fault it is when there is no program.

use crate::support::*;
use gridjudge_runner::{BuildError, BuildOptions, Error, Program, Runner, build};
use std::path::Path;

const PRINT_N: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }\n";

fn with_flags(flags: &str) -> BuildOptions {
    BuildOptions {
        flags: words(flags),
        ..BuildOptions::default()
    }
}

fn with_compiler(command: &str) -> BuildOptions {
    BuildOptions {
        compiler: Some(words(command)),
        ..BuildOptions::default()
    }
}

#[track_caller]
fn failure(path: &Path, options: &BuildOptions) -> Error {
    match build(path, options) {
        Err(BuildError::Failed(error)) => error,
        other => panic!("expected a failure that is not the source's, got {other:?}"),
    }
}

#[test]
fn flags_win_over_the_defaults_and_a_compiler_replaces_them() {
    let sources = Sources::new();
    let path = sources.write("a.c", PRINT_N);
    let output = |options| prints(&build(&path, &options).unwrap());
    assert_eq!(output(with_flags("-DN=ONLINE_JUDGE")), "1");
    assert_eq!(
        output(with_flags("-std=c99 -DN=(int)__STDC_VERSION__")),
        "199901"
    );
    assert_eq!(output(with_compiler("gcc -DN=2")), "2");
    assert_eq!(output(with_compiler("gcc {source} -DN=3 -o{output}")), "3");
    let no_defaults = build(&path, &with_compiler("gcc -DN=ONLINE_JUDGE"));
    assert!(
        matches!(no_defaults, Err(BuildError::Rejected { .. })),
        "{no_defaults:?}"
    );
}

#[test]
fn an_interpreter_can_be_replaced() {
    let sources = Sources::new();
    let path = sources.write("a.py", "echo shell $1");
    assert_eq!(
        prints(&build(&path, &with_compiler("sh")).unwrap()),
        "shell"
    );
    assert_eq!(
        prints(&build(&path, &with_compiler("sh {source} x")).unwrap()),
        "shell x"
    );
}

#[test]
fn a_broken_toolchain_is_not_a_compilation_error() {
    let sources = Sources::new();
    let path = sources.write("a.c", "int main(void) {}");
    assert_contains(
        failure(&path, &with_compiler("no-such-cc")),
        "C compiler `no-such-cc`",
    );
    assert_contains(
        failure(&path, &with_flags("--no-such-flag")),
        "check the flags",
    );
    assert_contains(failure(&path, &with_compiler("true")), "wrote no program");
    assert_contains(failure(&path, &with_compiler("")), "empty");

    let gcc = sources.script(
        "gcc",
        "#!/bin/sh\necho 'ld: cannot find libasan.so' >&2; exit 1",
    );
    let compiler = Some(vec![gcc.display().to_string()]);
    let options = BuildOptions {
        compiler,
        build: gridjudge_runner::Build::Sanitized,
        ..BuildOptions::default()
    };
    assert_contains(failure(&path, &options), "sanitizer runtime");
}

#[test]
fn a_compiler_without_the_header_of_all_headers_is_given_one() {
    if lacks("g++") {
        return;
    }
    // Like Apple's, it is no GCC by its own account, and its library has no such header.
    let sources = Sources::new();
    sources.write("library/vector", "const int SEVEN = 7;");
    let script = r#"#!/bin/sh
        [ "$1" = --version ] && exec echo Apple clang
        exec g++ -nostdinc -isystem "${0%/*}/library" "$@""#;
    let options = BuildOptions {
        compiler: Some(vec![sources.script("c++", script).display().to_string()]),
        ..BuildOptions::default()
    };
    let text = "#include <bits/stdc++.h>\nint main() { return SEVEN; }";
    let path = sources.write("a.cpp", text);
    let ending = || run(&build(&path, &options).unwrap(), "", LIMITS).ending;
    assert_eq!(ending(), gridjudge_runner::Ending::Exited(7));

    sources.write("library/bits/stdc++.h", "const int SEVEN = 8;");
    sources.write("a.cpp", format!("{text}\n"));
    assert_eq!(ending(), gridjudge_runner::Ending::Exited(8));
}

#[test]
fn a_link_error_is_the_sources_fault() {
    let result = build(
        &Sources::new().write("a.c", "int x;"),
        &BuildOptions::default(),
    );
    let Err(BuildError::Rejected { diagnostics }) = result else {
        panic!("{result:?}")
    };
    assert_contains(diagnostics, "main");
}

#[test]
fn an_unusable_file_is_explained() {
    let (sources, options) = (Sources::new(), BuildOptions::default());
    let unmarked = sources.write("b.c", &utf16("int x;")[2..]);
    assert_contains(failure(&unmarked, &options), "UTF-16");
    assert_contains(
        failure(&sources.write("a.hs", ""), &options),
        "known source file",
    );
    assert_contains(failure(sources.0.path(), &options), "no file");
    assert_contains(
        failure("absent.cpp".as_ref(), &options),
        "cannot read absent.cpp",
    );
}

#[test]
fn an_executable_that_cannot_start_is_our_error() {
    let sources = Sources::new();
    let good = built(&sources.script("good", "#!/bin/sh\necho fine"));
    assert_eq!((&*prints(&good), good.language()), ("fine", None));
    let crlf = built(&sources.script("crlf", "#!/bin/sh\r\n"));
    assert_contains(try_run(&crlf, "", LIMITS).unwrap_err(), "CRLF");
    assert_contains(
        Program::command(words("no-such-command")).unwrap_err(),
        "no-such-command",
    );
    assert_contains(Program::command(Vec::new()).unwrap_err(), "empty");
}

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn utf16_and_capitals_in_an_extension_build_like_any_source() {
    let sources = Sources::new();
    sources.write("word.h", "#define WORD \"棋\"");
    let text = "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(WORD); }";
    assert_eq!(prints(&built(&sources.write("a.c", utf16(text)))), "棋");
    let broken = sources.write("broken.c", utf16("\nint x = ;"));
    let rejection = build(&broken, &BuildOptions::default()).unwrap_err();
    assert_contains(rejection, &format!("{}:2", broken.display()));
    if !lacks("g++") && !lacks("python3") {
        assert_eq!(prints(&built(&sources.write("A.CXX", text))), "棋");
        sources.write("word.py", "WORD = '棋'");
        let text = "from word import WORD; print(WORD)";
        assert_eq!(prints(&built(&sources.write("A.PY", text))), "棋");
        assert_eq!(prints(&built(&sources.write("b.py", utf16(text)))), "棋");
    }
}

#[test]
fn a_script_stays_as_it_was_built_and_an_executable_says_that_it_did_not() {
    let sources = Sources::new();
    sources.write("above", "echo above");
    sources.write("in/beside", "echo beside");
    // It overwrites itself while it runs, as an editor might.
    let text = r#"cd "${0%/*}"; . ./beside; . ../above; echo "$0" >&2; echo 'exit 1' >"$1""#;
    let path = sources.write("in/a.py", text);
    let program = build(&path, &with_compiler("sh")).unwrap();
    let (mut runner, args) = (Runner::new().unwrap(), [path.clone().into()]);
    for _ in 0..2 {
        let outcome = runner.run(&job(&program, &args, LIMITS)).unwrap();
        assert_eq!(
            (&*stdout(&outcome), outcome.ending),
            ("beside\nabove\n", OK)
        );
        assert_eq!(outcome.stderr.trim_end(), path.to_str().unwrap());
    }
    drop(runner);
    assert!(path.with_file_name("beside").exists());

    let executable = built(&sources.script("run", "#!/bin/sh\n"));
    sources.script("run", "#!/bin/sh\nexit 1");
    assert_contains(try_run(&executable, "", LIMITS).unwrap_err(), "changed");
}
