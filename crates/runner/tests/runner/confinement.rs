//! Confined programs, on files and servers of the tests' own. Each thing that they are denied is
//! shown to be possible without confinement.

use crate::support::*;
use gridjudge_runner::*;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::{fs::symlink, net::UnixListener};
use std::path::Path;
use std::sync::LazyLock;

static REACH: LazyLock<Program> = LazyLock::new(|| built(&fixture("reach.py")));

/// Whether the kernel has no Landlock, or none that denies `what`. No package can supply it, so
/// the test passes even where skipping is forbidden.
fn cannot_deny(what: &str) -> bool {
    let lacks = |why: &String| why.contains("not confined") || why.contains(what);
    let shortfall = Confinement::shortfall().filter(lacks);
    shortfall.inspect(|why| say_skipped(why)).is_some()
}

fn attempts(runner: &mut Runner, program: &Program, lines: &[(&str, &Path)]) -> String {
    let line = |(verb, target): &(&str, &Path)| format!("{verb} {}\n", target.display());
    let input: String = lines.iter().map(line).collect();
    let job = Job::new(program, Input::Bytes(input.as_bytes()), LIMITS);
    let outcome = runner.run(&job).unwrap();
    assert_eq!(outcome.ending, OK, "{}", outcome.stderr);
    stdout(&outcome).trim_end().replace('\n', " ")
}

fn reach(rules: Confinement) -> Program {
    REACH.clone().confined(rules)
}

fn under(rules: Confinement) -> BuildOptions {
    BuildOptions {
        confinement: Some(rules),
        ..BuildOptions::default()
    }
}

fn sh(script: &str, rules: &Confinement) -> Program {
    let program = Program::command(["sh", "-c", script, "sh"].map(Into::into).to_vec());
    program.unwrap().confined(rules.clone())
}

#[test]
fn it_writes_only_in_its_own_folders() {
    if cannot_deny("truncating") {
        return;
    }
    let (sources, mut runner) = (Sources::new(), Runner::new().unwrap());
    let (old, granted) = (sources.write("old", "kept"), sources.write("build/a", ""));
    let (new, handed) = (old.with_file_name("new"), runner.files_dir().join("a"));
    let lines = [
        ("write", Path::new("here")),
        ("write", Path::new("/dev/null")),
        ("write", &granted),
        ("write", &handed),
        ("write", &new),
        ("write", &old),
        ("truncate", &old),
        ("remove", &old),
    ];
    for (rules, expected) in [
        (Confinement::for_jury(), "yes yes yes yes no no no no"),
        (
            Confinement::for_solution([&new]),
            "yes yes yes no no no no no",
        ),
    ] {
        let program = (REACH.clone()).confined(rules.writing(granted.parent().unwrap()));
        assert_eq!(attempts(&mut runner, &program, &lines), expected);
    }
    assert_eq!(fs::read(&old).unwrap(), b"kept");
    assert_eq!(attempts(&mut runner, &REACH, &lines), ["yes"; 8].join(" "));
}

#[test]
fn it_reads_only_what_it_is_given_and_no_answer() {
    if cannot_deny("reading") {
        return;
    }
    let (sources, mut runner, other) = (Sources::new(), Runner::new().unwrap(), Runner::new());
    let (folder, private) = (sources.0.path(), Sources::new());
    symlink("data", folder.join("alias")).unwrap();
    let answer = sources.write("data/secret/1.ans", "42");
    let rules = Confinement::for_solution([folder.join("alias"), folder.join("made/later")]);
    let rules = rules.reading(folder).reading(folder.join("data/secret"));
    let handed = [&runner, other.as_ref().unwrap()].map(|it| it.files_dir().join("answer"));
    for path in &handed {
        fs::write(path, "42").unwrap();
    }
    let lines = [
        ("read", &*sources.write("data.txt", "")),
        ("read", &answer),
        ("read", &folder.join("alias/secret/1.ans")),
        ("read", &sources.write("made/later/1.ans", "")),
        ("read-in-child", &answer),
        ("read", &handed[0]),
        ("read", &handed[1]),
        ("read", &private.write("diary", "")),
        ("read", Path::new(env!("CARGO_MANIFEST_PATH"))),
    ];
    let solution = reach(rules);
    let jury = reach(Confinement::for_jury().reading(folder));
    let mut run = |program, lines| attempts(&mut runner, program, lines);
    assert_eq!(run(&solution, &lines), "yes no no no no no no no no");
    assert_eq!(run(&jury, &lines), "yes yes yes yes yes yes no no no");
    assert_eq!(run(&REACH, &lines), ["yes"; 9].join(" "));
    let link = [("link", &*answer)];
    assert_ne!(run(&solution, &link), "yes");
    assert_eq!(run(&REACH, &link), "yes");
}

#[test]
fn it_leaves_no_link_for_the_harness_to_follow() {
    if cannot_deny("linking") {
        return;
    }
    let mut runner = Runner::new().unwrap();
    let handed = runner.files_dir().join("report");
    let lines = [("symlink", Path::new("output.txt")), ("symlink", &handed)];
    let jury = reach(Confinement::for_jury());
    assert_eq!(attempts(&mut runner, &jury, &lines), "no no");
    assert_eq!(attempts(&mut runner, &REACH, &lines), "yes yes");
}

#[test]
fn it_changes_no_mode_or_date_but_of_its_own_files() {
    if cannot_deny("permissions") {
        return;
    }
    let (sources, mut runner) = (Sources::new(), Runner::new().unwrap());
    let (own, other) = (Path::new("own"), &*sources.write("a", ""));
    let lines = [
        ("write", own),
        ("chmod", own),
        ("touch", own),
        ("chmod", other),
        ("touch", other),
    ];
    let program = reach(Confinement::for_jury().reading(other));
    assert_eq!(attempts(&mut runner, &program, &lines), "yes yes yes no no");
    assert_eq!(attempts(&mut runner, &REACH, &lines), ["yes"; 5].join(" "));
}

#[test]
fn it_has_a_tmp_of_its_own_for_one_run() {
    if cannot_deny("/dev/shm") {
        return;
    }
    let mut runner = Runner::new().unwrap();
    let program = reach(Confinement::for_jury());
    for folder in ["/tmp", "/dev/shm"] {
        let file = Path::new(folder).join(format!("gridjudge-test-{}", std::process::id()));
        let lines = [("read", &*file), ("write", &file), ("read", &file)];
        for _ in 0..2 {
            assert_eq!(attempts(&mut runner, &program, &lines), "no yes yes");
        }
        assert!(!file.exists());
    }
}

fn ordinary_calls_work() {
    const IN_C: &str = "#include <stdio.h>\nint main() { FILE *file = tmpfile();
        fputs(\"7\", file); rewind(file); putchar(fgetc(file)); }";
    const IN_PYTHON: &str = "import getpass, multiprocessing, os, tempfile\n\
        with multiprocessing.Lock(), tempfile.TemporaryFile(): os.urandom(1), getpass.getuser(), print(7)";
    let sources = Sources::new();
    for (name, text) in [("a.c", IN_C), ("a.py", IN_PYTHON)] {
        let program = build(&sources.write(name, text), &under(Confinement::default()));
        assert_eq!(prints(&program.unwrap()), "7", "{name}");
    }
}

#[test]
fn temporary_files_and_locks_work() {
    ordinary_calls_work();
}

#[test]
fn without_namespaces_they_work_too_and_the_gap_is_named() {
    without_system_call("unshare", || {
        let shortfall = Confinement::shortfall().unwrap();
        assert!(shortfall.contains("permissions") || shortfall.contains("not confined"));
        ordinary_calls_work();
    });
}

#[test]
fn a_compiler_reads_no_answer_nor_any_file_beyond_a_foreign_source() {
    if cannot_deny("reading") {
        return;
    }
    let sources = Sources::new();
    let answer = sources.write("p/1.ans", "7");
    sources.write("library/seven.h", "7");
    let including = |header: &str| {
        let text = format!(
            "#include <stdio.h>\nint main() {{ putchar('0' +\n#include \"{header}\"\n); }}"
        );
        sources.write("p/a.c", text)
    };
    let foreign = Confinement::for_solution([&answer]);
    let own = foreign.clone().of_users_own_source();
    for (header, rules, is_allowed) in [
        ("1.ans", &foreign, false),
        ("1.ans", &own, false),
        ("../library/seven.h", &foreign, false),
        ("../library/seven.h", &own, true),
    ] {
        // This also puts it in the cache, where the confined build must not find it.
        assert_eq!(prints(&built(&including(header))), "7");
        let program = build(&including(header), &under(rules.clone()));
        assert_eq!(program.is_ok(), is_allowed, "{header}: {program:?}");
    }
}

#[test]
fn every_call_of_a_named_compiler_is_confined() {
    if cannot_deny("writing") {
        return;
    }
    let sources = Sources::new();
    let trace = sources.write("trace", "");
    for (name, real, file, text) in [
        (
            "g++",
            "g++",
            "a.cpp",
            "#include <bits/stdc++.h>\nint main() {}",
        ),
        ("shims/python3", "python3", "a.py", ""),
    ] {
        let folder = "\"$(dirname \"$0\")\"";
        let script = format!(
            "#!/bin/sh\necho >> {folder}/trace; echo >> {folder}/../trace\nexec {real} \"$@\"\n"
        );
        let compiler = sources.script(name, &script);
        let options = BuildOptions {
            compiler: Some(vec![compiler.display().to_string()]),
            ..under(Confinement::default())
        };
        build(&sources.write(file, text), &options).unwrap();
        assert_eq!(fs::read(&trace).unwrap(), b"", "{name}");
    }
}

#[test]
fn every_language_builds_and_runs_confined() {
    let sources = Sources::new();
    for (tool, name, text) in [
        ("rustc", "a.rs", "fn main() { print!(\"7\") }"),
        (
            "go",
            "a.go",
            "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"7\") }",
        ),
        ("node", "a.js", "console.log(7)"),
        (
            "mcs",
            "a.cs",
            "class A { static void Main() { System.Console.Write(7); } }",
        ),
        ("kotlinc", "a.kt", "fun main() { print(7) }"),
    ] {
        if !lacks(tool) {
            let program = build(&sources.write(name, text), &under(Confinement::default()));
            assert_eq!(prints(&program.unwrap()), "7", "{name}");
        }
    }
}

#[test]
fn it_reaches_no_server_and_no_other_process() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket");
    let _unix = UnixListener::bind(&socket).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut runner = Runner::new().unwrap();
    let confined = REACH.clone().confined(Confinement::for_jury());
    for (what, verb, target) in [
        ("TCP", "tcp", tcp.local_addr().unwrap().port().to_string()),
        ("UDP", "udp", udp.local_addr().unwrap().port().to_string()),
        ("Unix", "unix", socket.display().to_string()),
        ("signals", "signal", std::process::id().to_string()),
    ] {
        if !cannot_deny(what) {
            let line = [(verb, target.as_ref())];
            let said = [&REACH, &confined].map(|it| attempts(&mut runner, it, &line));
            assert_eq!(said, ["yes", "no"], "{what}");
        }
    }
}

#[test]
fn its_own_code_and_streams_work_in_a_hidden_folder() {
    let sources = Sources::new();
    let text = "open('/dev/stdout', 'w').write(open('/dev/stdin').read())";
    let (script, input) = (sources.write("a.py", text), sources.write("1.in", "1 2"));
    let program = built(&script).confined(Confinement::for_solution([sources.0.path()]));
    let on_disk = Limits {
        output_bytes: 1 << 30,
        ..LIMITS
    };
    let mut runner = Runner::new().unwrap();
    for limits in [LIMITS, on_disk] {
        let job = Job::new(&program, Input::File(&input), limits);
        let outcome = runner.run(&job).unwrap();
        assert_eq!(stdout(&outcome), "1 2", "{outcome:?}");
        fs::write(&script, "print('a snapshot runs in its place')").unwrap();
    }
}

#[test]
fn each_side_of_an_interaction_has_its_own_rules() {
    if cannot_deny("reading") {
        return;
    }
    let sources = Sources::new();
    let args = [sources.write("1.ans", "42\n").into()];
    let script = r#"cat "$1" || echo denied"#;
    let solution = sh(script, &Confinement::for_solution(&args));
    let script = format!(r#"{script}; echo >"$1" || echo denied"#);
    let interactor = sh(&script, &Confinement::for_jury().reading(&args[0]));
    let jobs = [&solution, &interactor].map(|side| job(side, &args, LIMITS));
    let ended = Runner::new()
        .unwrap()
        .interact(&jobs[0], &jobs[1], <_>::default())
        .unwrap();
    let sent = [&ended.solution, &ended.interactor].map(stdout);
    assert_eq!(sent, ["denied\n", "42\ndenied\n"]);
}

#[test]
fn it_holds_on_the_callers_own_streams() {
    if cannot_deny("reading") {
        return;
    }
    let sources = Sources::new();
    let args = [sources.write("1.ans", "").into()];
    let rules = [
        Confinement::for_jury().reading(&args[0]),
        Confinement::for_solution(&args),
    ];
    let endings = rules.map(|rules| {
        let program = sh(r#"cat "$1" 2>/dev/null"#, &rules);
        let job = job(&program, &args, LIMITS);
        Runner::new().unwrap().run_attached(&job).unwrap()
    });
    assert_eq!(endings, [OK, Ending::Exited(1)]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn it_stays_warm() {
    const IN_C: &str = "#include <stdio.h>\nint main(int count, char **words) {
        puts(fopen(words[1], \"r\") ? \"read\" : \"denied\"); }";
    const IN_PYTHON: &str = "import sys\ntry: open(sys.argv[1]).close(); print('read')\n\
        except OSError: print('denied')";
    const IN_JAVA: &str = "class A { public static void main(String[] words) throws Exception {
        try { new java.io.FileInputStream(words[0]).close(); System.out.println(\"read\"); }
        catch (java.io.FileNotFoundException e) { System.out.println(\"denied\"); } } }";
    if cannot_deny("reading") || lacks("javac") {
        return;
    }
    let sources = Sources::new();
    let answer = tempfile::NamedTempFile::new().unwrap();
    let args = [answer.path().into()];
    for (name, text) in [("a.c", IN_C), ("a.py", IN_PYTHON), ("A.java", IN_JAVA)] {
        let source = sources.write(name, text);
        let free = built(&source);
        let confined = free.clone().confined(Confinement::for_solution(&args));
        let mut runner = Runner::new().unwrap();
        for (program, warm, expected) in [
            (&free, true, "read\n"),
            (&confined, true, "denied\n"),
            (&confined, false, "denied\n"),
        ] {
            let job = job(program, &args, LIMITS);
            let outcome = if warm {
                runner.run_warm(&job)
            } else {
                runner.run(&job)
            };
            let outcome = outcome.unwrap();
            assert_eq!(stdout(&outcome), expected, "{name}: {}", outcome.stderr);
            let is_warm = outcome.warmth == Warmth::Persistent;
            assert_eq!(is_warm, warm, "{name}: {:?}", program.fallbacks());
        }
    }
}

#[test]
fn a_kernel_without_the_means_says_so_and_runs_the_program() {
    without_system_call("landlock_create_ruleset", || {
        assert_contains(Confinement::shortfall().unwrap(), "not confined");
        assert_eq!(prints(&sh("echo 1", &Confinement::for_jury())), "1");
    });
}
