//! Our checker, called by the real `oj`.

use crate::support::{Desk, GRIDJUDGE, Ran, quoted, require};

#[test]
fn oj_accepts_a_right_program_and_rejects_a_wrong_one() {
    require!("oj", "sh");
    // oj does not quote the paths that it gives to a checker.
    let desk = Desk::named("oj");
    desk.write("test/1.in", "1\n2 4 2\n");
    desk.write("test/1.out", "YES\nxzzy\nxwwy\n");
    desk.write("test/2.in", "1\n3 2 1\n");
    let oj = |solution: &str| {
        let mut oj = desk.command("oj");
        oj.args([
            "test",
            "-c",
            solution,
            "--judge-command",
            &format!("{} check cf1551d2", quoted(GRIDJUDGE)),
        ]);
        // oj asks PyPI for updates unless it has a fresh note of the latest versions.
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let fresh = serde_json::json!({"time": now, "version": "0.0.0"});
        let note =
            serde_json::json!({"online-judge-tools": fresh, "online-judge-api-client": fresh});
        desk.write("cache/online-judge-tools/pypi.json", note.to_string());
        oj.env("XDG_CACHE_HOME", desk.path("cache"));
        Ran::of(oj, "")
    };
    oj(&format!("{} solve cf1551d2", quoted(GRIDJUDGE)))
        .exits(0)
        .says("test success: 2 cases");
    oj("echo NO").exits(1).says("expected YES");
}
