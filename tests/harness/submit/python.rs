use super::{desk_expecting, exported};
use crate::support::{Desk, Ran, require};

#[test]
fn modules_and_packages_are_taken_in_and_run_once_each() {
    require!("python3");
    let main = "# mine\nfrom lib.graph import size\nimport tools as t\ntext = 'import absent'\nprint(size(), t.NAME, __name__)\n";
    let desk = desk_expecting(
        "loaded 3 tools __main__",
        &[
            ("a.py", main),
            (
                "tools.py",
                "print('loaded')\nNAME = __name__\nQUOTES = '''\"\"\"\\\\'''\nif __name__ == '__main__':\n    print('no')\n",
            ),
            ("lib/__init__.py", ""),
            (
                "lib/graph.py",
                "import tools\nfrom . import base\ndef size():\n    return base.N\n",
            ),
            ("lib/base.py", "N = 3\n"),
            ("lib/unused.py", "NEVER = 1\n"),
        ],
    );
    let text = exported(&desk, "a.py").stdout;
    assert!(
        text.contains("from lib.graph import size\nimport tools as t\n") && text.contains("# mine")
    );
    assert!(!text.contains("NEVER"));
}

#[test]
fn each_way_to_change_the_search_path_is_followed_and_left_out_of_the_file() {
    require!("python3");
    let desk = desk_expecting("7", &[("shelf/lib/seven.py", "VALUE = 7\n")]);
    let start = "import os.path as osp, site, sys\nfrom pathlib import Path\n\
        parts = Path(__file__).resolve().parts\n\
        root = Path(*parts[: parts.index('shelf') + 1])\nfolder = osp.join(root, 'lib')\n";
    for change in [
        "sys.path.append(f'{root}/lib')",
        "sys.path.extend([folder])",
        "sys.path += [\n    str(root / 'lib'),\n]",
        "sys.path = [folder] + sys.path",
        "sys.path[:0] = [folder]",
        "from sys import path; path.insert(0, folder)",
        "if folder not in sys.path:\n    sys.path.append(folder)",
        "site.addsitedir(folder)",
    ] {
        let main = format!("{start}{change}\nimport seven\nprint(seven.VALUE)\n");
        desk.write("shelf/tasks/a.py", main);
        let ran = exported(&desk, "shelf/tasks/a.py");
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn nothing_of_the_source_is_executed() {
    require!("python3");
    let desk = Desk::with(&[
        ("notes.txt", "mine"),
        ("lib/json.py", "open('notes.txt', 'w')\n"),
    ]);
    for (statement, status) in [
        (
            "log = Path('notes.txt').write_text('')\nsys.path.append('.')",
            0,
        ),
        (
            "log = Path('notes.txt').write_text('')\nsys.path.append(log)",
            3,
        ),
        ("sys.path.append(Path('notes.txt').replace('moved'))", 3),
        ("sys.path.append(os.remove('notes.txt'))", 3),
    ] {
        let main = format!("import os, sys\nfrom pathlib import Path\n{statement}\n");
        desk.write("a.py", main);
        let mut command = desk.gridjudge("export a.py");
        command.env("PYTHONPATH", desk.path("lib"));
        Ran::of(command, "").exits(status);
        assert_eq!(desk.read("notes.txt"), "mine");
    }
}

#[test]
fn an_installed_package_is_joined_unless_the_judge_provides_it() {
    require!("python3");
    let main = "import editable, sympy\nprint(editable.N + sympy.N)\n";
    let files = [("a.py", main), ("checkout/editable.py", "N = 3\n")];
    let desk = desk_expecting("7", &files);
    let run = |mut command: std::process::Command| {
        // The tests' bare Python has no user site.
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command.env("PYTHONUSERBASE", desk.path("user"));
        Ran::of(command, "")
    };
    let mut python = desk.command("python3");
    python.args(["-m", "site", "--user-site"]);
    let site = run(python).stdout;
    let site = site.trim();
    desk.write(&format!("{site}/sympy.py"), "N = 4\n");
    let checkout = desk.path("checkout");
    desk.write(&format!("{site}/mine.pth"), checkout.to_str().unwrap());
    run(desk.gridjudge("export a.py --verify"))
        .exits(0)
        .says("joined: editable, sympy");
    run(desk.gridjudge("export a.py --verify --judge atcoder"))
        .exits(0)
        .says("left to the judge: sympy");
}

#[test]
fn a_missing_module_is_refused_unless_the_program_can_do_without_it() {
    require!("python3");
    let optional = "try:\n    import absent\nexcept ImportError:\n    pass\n";
    let desk = Desk::with(&[("a.py", "\nimport absent\n"), ("b.py", optional)]);
    desk.run("export a.py")
        .exits(3)
        .says("a.py:2: the module absent is not found; if a judge provides it");
    let ran = desk.run("export b.py").exits(0).says("b.py:2: absent");
    assert_eq!(ran.stdout, optional);
}
