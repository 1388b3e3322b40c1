//! Options, and whose fault it is when there is no program.

use crate::support::*;
use gridjudge_runner::{BuildError, BuildOptions, Error, Program, build};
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
        sanitize: true,
        ..BuildOptions::default()
    };
    assert_contains(failure(&path, &options), "sanitizer runtime");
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
    let utf16: Vec<u8> = "\u{FEFF}int x;"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_contains(failure(&sources.write("a.c", &utf16), &options), "UTF-16");
    assert_contains(
        failure(&sources.write("b.c", &utf16[2..]), &options),
        "UTF-16",
    );
    assert_contains(
        failure(&sources.write("a.kt", ""), &options),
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
