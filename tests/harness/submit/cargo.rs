use super::manifest;
use crate::support::{Desk, require};

fn round(library: &str) -> Desk {
    let main = "fn main() {\n    let mut line = String::new();\n    std::io::stdin().read_line(&mut line).unwrap();\n    println!(\"{}\", kit::next(line.trim().parse().unwrap()));\n}\n";
    Desk::with(&[
        (
            "Cargo.toml",
            &manifest("round", "[dependencies]\nkit = { path = 'kit' }"),
        ),
        ("kit/Cargo.toml", &manifest("kit", "")),
        ("kit/src/lib.rs", library),
        ("src/bin/a.rs", main),
        ("a/test/1.in", "1\n"),
        ("a/test/1.out", "2\n"),
        ("a/input.spec", "n in 0..255\n"),
    ])
}

#[test]
fn an_edit_of_a_dependency_is_seen_and_its_mistake_is_a_compilation_error() {
    require!("cargo");
    let desk = round("pub fn next(n: u8) -> u8 { n + 1 }");
    desk.run("judge a --json")
        .verdict("AC")
        .says("the solution is src/bin/a.rs");
    desk.write("kit/src/lib.rs", "pub fn next(n: u8) -> u8 { n + 2 }");
    desk.run("judge a src/bin/a.rs --json").verdict("WA");
    desk.write("kit/src/lib.rs", "pub fn next(n: u8) -> u8 { m }");
    desk.run("judge a --json").verdict("CE").says("lib.rs");
    desk.write(
        "Cargo.toml",
        manifest("round", "[dependencies]\nkit = { path = 'gone' }"),
    );
    desk.run("judge a --json").verdict("FAIL");
    assert!(!desk.path("target").exists());
}

#[test]
fn fuzzing_finds_an_overflow_inside_a_dependency() {
    require!("cargo");
    let ran = round("pub fn next(n: u8) -> u8 { n + 1 }").run("fuzz a --seed 1 --cases 400 --json");
    assert_eq!(ran.verdict("RE?").says("overflow").json()["input"], "255\n");
}

#[test]
fn an_export_keeps_the_cfgs_of_each_build_script_and_of_the_users_flags() {
    require!("cargo");
    let main =
        r#"fn main() { println!("{} {} {}", kit::seen(), cfg!(mode = "a b"), cfg!(mine)); }"#;
    let library = r#"pub fn seen() -> bool { cfg!(all(mode = "a b", mine, not(other))) }"#;
    let desk = super::package_with_kit("true false true\n", main, library);
    let script = r#"fn main() { println!("cargo:rustc-cfg=mode=\"a b\""); }"#;
    desk.write("kit/build.rs", script);
    desk.write(".cargo/config.toml", "build.rustflags = ['--cfg=mine']");
    super::exported(&desk, "src/main.rs");
}
