//! A package's programs are built and started as its own judge would do it.

use super::{NEWER, echoing};
use crate::support::{Desk, require};

const LEGACY: &str = "limits: {time_limit: 5}\n";

#[test]
fn kattis_defines_no_online_judge_and_a_folder_does() {
    require!("gcc", "python3");
    let desk = echoing(NEWER, &[]);
    desk.write("f/test/1.in", "1\n");
    desk.write("f/test/1.out", "1\n");
    desk.write(
        "a.c",
        "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputchar(getchar());\n#endif\n}",
    );
    desk.write(
        "a.py",
        "import os\nif 'ONLINE_JUDGE' in os.environ: print(input())",
    );
    for solution in ["a.c", "a.py"] {
        desk.run(&format!("judge f {solution} --json"))
            .verdict("AC");
        desk.run(&format!("judge p {solution} --json"))
            .verdict("WA");
    }
}

#[test]
fn a_submission_of_one_file_does_not_see_its_neighbours() {
    require!("python3");
    let files = [
        ("submissions/accepted/heapq.py", "print(input())"),
        (
            "submissions/accepted/a.py",
            "from heapq import nlargest\nprint(*nlargest(1, [input()]))",
        ),
        ("submissions/run_time_error/b.py", "import c"),
        (
            "submissions/run_time_error/c.py",
            "print(input())\nassert __name__ != '__main__'",
        ),
    ];
    let desk = echoing(NEWER, &files);
    desk.run("verify p").exits(0);
    desk.run("verify p --no-confine").exits(0);
}

#[test]
fn a_program_starts_among_its_own_and_the_included_files() {
    let files = [
        ("include/default/command.txt", "cat"),
        ("submissions/accepted/a.sh", "$(cat command.txt)"),
        (
            "input_validators/v/run",
            "#!/bin/sh\nexit $(cat status.txt)",
        ),
        ("input_validators/v/status.txt", "42"),
    ];
    echoing(NEWER, &files).run("verify p").exits(0);
}

#[test]
fn your_own_headers_and_modules_are_found_beside_the_included_files() {
    require!("gcc", "python3");
    let files = [
        ("include/c/given.h", "#define READ getchar()"),
        ("include/python3/given.py", "read = input"),
    ];
    let desk = echoing(NEWER, &files);
    desk.write("library/io.h", "#include <stdio.h>");
    desk.write(
        "own/a.c",
        "#include \"../library/io.h\"\n#include \"given.h\"\nint main() { putchar(READ); }",
    );
    desk.write("own/helper.py", "write = print");
    desk.write(
        "own/a.py",
        "import given, helper\nhelper.write(given.read())",
    );
    for solution in ["own/a.c", "own/a.py"] {
        desk.run(&format!("judge p {solution} --json"))
            .verdict("AC");
    }
}

#[test]
fn the_included_go_files_are_compiled_with_the_submission() {
    require!("go");
    let desk = echoing(
        NEWER,
        &[("include/go/main.go", "package main\nfunc main() { echo() }")],
    );
    desk.write(
        "a.go",
        "package main\nimport (\"io\"; \"os\")\nfunc echo() { io.Copy(os.Stdout, os.Stdin) }",
    );
    desk.run("judge p a.go --json").verdict("AC");
}

#[test]
fn languages_and_entry_points_are_named_in_the_formats_words() {
    require!("javac");
    let class = |name: &str, printed: &str| {
        format!(
            "class {name} {{ public static void main(String[] a) throws Exception {{ System.out.println({printed}); }} }}\n"
        )
    };
    let two_mains = class("Main", "0") + &class("Real", "(char) System.in.read()");
    let files = [
        ("submissions/accepted/a.sh", "cat"),
        ("submissions/accepted/Two.java", &two_mains),
        (
            "submissions/submissions.yaml",
            "accepted/Two.java: {entrypoint: Real}",
        ),
    ];
    let desk = echoing(&format!("{NEWER}languages: [bash, java]\n"), &files);
    desk.run("verify p").exits(0);
    desk.run("judge p p/submissions/accepted/a.sh").exits(0);
    desk.write("a.py", "print(input())");
    desk.run("judge p a.py").exits(3).says("allows no python3");
}

#[test]
fn python_is_2_only_in_a_legacy_package_and_where_3_cannot_run_it() {
    require!("python3");
    let old = [
        "#!/usr/bin/python2\n",
        "print input()",
        "n = 10L\nprint n",
        "print(raw_input())",
    ];
    let new = [
        "def f(raw_input): return raw_input\nprint(f(input())) # print xrange",
        "try: input = raw_input\nexcept NameError: pass\nprint(input())",
    ];
    // Only a program in Python 3 is refused by the list of languages.
    let is_3 = |yaml: &str, text: &str| {
        let yaml = format!("{yaml}languages: [python2]\n");
        let desk = echoing(&yaml, &[("submissions/accepted/a.py", text)]);
        let ran = desk.run("judge p p/submissions/accepted/a.py");
        ran.stderr.contains("allows no python3")
    };
    for text in old {
        assert!(!is_3(LEGACY, text) && is_3(NEWER, text), "{text}");
    }
    for text in new {
        assert!(is_3(LEGACY, text), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn python_runs_what_pypy_cannot_compile() {
    require!("python3");
    let desk = echoing(NEWER, &[]);
    desk.write("a.py", "print(input())");
    desk.write("bin/.keep", "");
    let desk = desk.script(
        "bin/pypy3",
        "case $* in *empty.py) exit 0;; esac; echo SyntaxError >&2; exit 1",
    );
    let mut command = desk.gridjudge("judge p a.py --json");
    let path = std::env::var("PATH").unwrap();
    command.env("PATH", format!("{}:{path}", desk.path("bin").display()));
    crate::support::Ran::of(command, "")
        .verdict("AC")
        .says("PyPy cannot compile a.py");
}

#[test]
fn a_cms_grader_is_started_and_finds_the_submission_by_the_tasks_name() {
    require!("python3");
    let desk = Desk::with(&[
        (
            "t/task.yaml",
            "name: echo\ntime_limit: 5\nn_input: 1\ninfile: ''\noutfile: ''\n",
        ),
        ("t/input/input0.txt", "1\n"),
        ("t/output/output0.txt", "1\n"),
        ("t/sol/grader.py", "import echo\nprint(echo.same(input()))"),
        ("main.py", "def same(text): return text"),
    ]);
    desk.run("judge t main.py --json").verdict("AC");
}
