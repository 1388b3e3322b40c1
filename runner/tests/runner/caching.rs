//! A program is compiled again exactly when something that it is made of has changed.

use crate::support::*;
use gridjudge_runner::{BuildOptions, build};
use std::fs;

const MAIN: &str = "#include <stdio.h>\n#include \"lib/a b.h\"\nint main(void) { puts(WORD); }\n";

fn project(word: &str) -> Sources {
    let sources = Sources::new();
    sources.write("main.c", MAIN);
    sources.write("lib/a b.h", "#include \"word.h\"\n");
    sources.write("lib/word.h", format!("#define WORD \"{word}\"\n"));
    sources
}

#[test]
fn the_key_is_content_headers_and_compiler_but_not_the_folder() {
    let tools = Sources::new();
    let text = "#!/bin/sh\n[ \"$1\" = --version ] || echo >>\"$0.log\"\nexec gcc \"$@\"\n";
    let gcc = tools.script("gcc", text);
    let options = BuildOptions {
        compiler: Some(vec![gcc.display().to_string()]),
        ..<_>::default()
    };
    let output_and_compilations = |sources: &Sources| {
        let program = build(&sources.0.path().join("main.c"), &options).unwrap();
        (
            prints(&program),
            fs::read(gcc.with_extension("log")).unwrap().len(),
        )
    };
    let sources = project("one");
    assert_eq!(output_and_compilations(&sources), ("one".to_owned(), 1));
    assert_eq!(
        output_and_compilations(&project("one")),
        ("one".to_owned(), 1)
    );
    sources.write("lib/word.h", "#define WORD \"two\"\n");
    assert_eq!(output_and_compilations(&sources), ("two".to_owned(), 2));
    sources.write("main.c", MAIN.replace("WORD", "WORD \"!\""));
    assert_eq!(output_and_compilations(&sources), ("two!".to_owned(), 3));
    tools.script("gcc", &format!("{text}# upgraded\n"));
    assert_eq!(output_and_compilations(&sources), ("two!".to_owned(), 4));
}

#[test]
fn a_changed_rust_module_is_noticed() {
    let sources = Sources::new();
    let main = sources.write("main.rs", "mod n; fn main() { print!(\"{}\", n::N); }");
    for n in ["1", "2"] {
        sources.write("n.rs", format!("pub const N: u8 = {n};"));
        assert_eq!(prints(&built(&main)), n);
    }
}

#[test]
fn simultaneous_builds_all_get_a_whole_program() {
    let sources = Sources::new();
    let text = format!(
        "// {:?}\n#include <stdio.h>\nint main(void) {{ puts(\"a\"); }}",
        sources.0
    );
    let path = sources.write("a.c", text);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(prints(&built(&path)), "a"));
        }
    });
}

#[test]
fn an_unusable_cache_is_named() {
    after_shell("export GRIDJUDGE_CACHE=Cargo.toml", || {
        let result = build(&fixture("misbehave.c"), &BuildOptions::default());
        assert_contains(result.unwrap_err(), "GRIDJUDGE_CACHE");
    });
}
