//! Every export compiles cleanly everywhere, and passes.

use gridjudge_checker::PROBLEMS;

use crate::support::{Desk, Ran, available, require};

fn exported(desk: &Desk, id: &str) -> String {
    let source = desk.run(&format!("export {id}")).exits(0).stdout;
    desk.write("main.rs", &source);
    source
}

fn compile_and_judge(rustc: &str, edition: &str) {
    for id in PROBLEMS.iter().map(|problem| problem.info().id) {
        let desk = Desk::new();
        exported(&desk, id);
        let mut compiler = desk.command(rustc);
        compiler.args([
            "-C",
            "opt-level=1",
            "-D",
            "warnings",
            "--edition",
            edition,
            "main.rs",
            "-o",
            "main.exe",
        ]);
        assert_eq!(Ran::of(compiler, "").exits(0).stderr, "");
        desk.run(&format!("judge {id} main.exe --json --time-limit 10"))
            .verdict("AC");
        let refusal = Ran::of(desk.command(desk.path("main.exe")), "x").exits(1);
        assert_eq!(refusal.stderr.lines().count(), 1);
    }
}

#[test]
fn under_edition_2021() {
    compile_and_judge("rustc", "2021");
}

#[test]
fn under_edition_2024() {
    compile_and_judge("rustc", "2024");
}

#[test]
fn with_the_oldest_supported_compiler() {
    let rustc = std::env::var("GRIDJUDGE_OLD_RUSTC").unwrap_or("/usr/bin/rustc".into());
    let version = Desk::new().command(&rustc).arg("--version").output();
    if available(
        version.is_ok_and(|version| version.stdout.starts_with(b"rustc 1.63")),
        "rustc 1.63",
    ) {
        compile_and_judge(&rustc, "2021");
    }
}

#[test]
fn each_is_small_headed_and_tidy() {
    require!("rustfmt");
    let desk = Desk::new();
    for info in PROBLEMS.iter().map(|problem| problem.info()) {
        let source = exported(&desk, info.id);
        assert!(source.starts_with(&format!("// {}", info.title)) && source.contains(info.url));
        assert!(
            source.len() < 24_000 && !source.contains("cfg(test)") && !source.contains("allow(")
        );
        for edition in ["2021", "2024"] {
            let mut rustfmt = desk.command("rustfmt");
            rustfmt.args(["--check", "--edition", edition, "main.rs"]);
            Ran::of(rustfmt, "").exits(0);
        }
    }
}

#[test]
fn a_file_is_verified_and_replaces_nothing_unasked() {
    let desk = Desk::with(&[("mine.rs", "// mine\n")]);
    desk.run("export 1551D1 -o mine.rs")
        .exits(3)
        .says("--force");
    assert_eq!(desk.read("mine.rs"), "// mine\n");
    desk.run("export 1551D1 -o mine.rs --force --verify")
        .exits(0)
        .says("AC 9 of 9");
    assert_eq!(desk.read("mine.rs"), exported(&desk, "cf1551d1"));
}
