//! A package's saved failures are the user's data, and outlive the cache.

use std::fs;
use std::path::Path;

use super::archives::zipped;
use super::{NEWER, echoing};
use crate::support::{Desk, Ran};

const PACKAGE: [(&str, &str); 5] = [
    ("p/problem.yaml", NEWER),
    ("p/data/secret/1.in", "1\n"),
    ("p/data/secret/1.ans", "1\n"),
    ("p/input.spec", "n in 1..2\n"),
    ("p/submissions/accepted/a.sh", "cat"),
];

fn run(desk: &Desk, arguments: &str) -> Ran {
    let mut command = desk.gridjudge(arguments);
    command.env("GRIDJUDGE_CACHE", desk.path("cache"));
    Ran::of(command, "")
}

/// The cache entry in which the first version to save a package's failures put them.
fn old_entry(root: &Path) -> String {
    let path = root.canonicalize().unwrap().into_os_string();
    let path = path.as_encoded_bytes();
    let key = [&path.len().to_le_bytes()[..], path].concat();
    let hash = gridjudge_judge::store::sha256(&key[..]).unwrap();
    format!("cache/gridjudge-data/{}", &hash[..32])
}

fn save_as_before(desk: &Desk, folder: &str, text: &str) {
    desk.write(&format!("{folder}/gridjudge-failures/1.in"), text);
    desk.write(&format!("{folder}/gridjudge-failures/1.out"), text);
}

#[test]
fn those_of_a_zip_survive_the_cache_and_a_new_download() {
    let desk = Desk::with(&[("one.sh", "echo 1")]);
    desk.write("p.zip", zipped(&PACKAGE));
    run(&desk, "fuzz p.zip one.sh --cases 20").exits(1);
    fs::remove_dir_all(desk.path("cache")).unwrap();
    let mut reordered = PACKAGE;
    reordered.reverse();
    desk.write("p (1).zip", zipped(&reordered));
    run(&desk, "judge 'p (1).zip' one.sh").exits(1);

    desk.write("p (1).zip", zipped(&PACKAGE[..3]));
    run(&desk, "judge 'p (1).zip' one.sh").exits(1);

    // Another problem under the same name does not get them.
    let mut other = PACKAGE;
    other[1].1 = "3\n";
    desk.write("p (1).zip", zipped(&other[..3]));
    run(&desk, "judge 'p (1).zip' one.sh").exits(0);
}

#[test]
fn those_of_a_folder_follow_it_when_it_is_moved_but_not_when_it_is_copied() {
    let desk = Desk::with(&PACKAGE);
    desk.write("one.sh", "echo 1");
    run(&desk, "fuzz p one.sh --cases 20").exits(1);
    fs::rename(desk.path("p"), desk.path("moved")).unwrap();
    run(&desk, "judge moved one.sh").exits(1);
    for (name, text) in PACKAGE {
        desk.write(&format!("copy/{name}"), text);
    }
    run(&desk, "judge copy/p one.sh").exits(0);

    // Nor does another problem with the same first test take them once the package is gone.
    fs::remove_dir_all(desk.path("moved")).unwrap();
    for (name, text) in &PACKAGE[..3] {
        desk.write(&format!("other/{name}"), text);
    }
    run(&desk, "judge other/p one.sh").exits(0);
}

#[test]
fn those_of_a_folder_are_moved_out_of_the_cache_and_none_is_replaced() {
    let desk = echoing(NEWER, &[]);
    desk.write("a.sh", "cat");
    let entry = old_entry(&desk.path("p"));
    for (text, total) in [("8\n", "4 of 4"), ("9\n", "5 of 5")] {
        save_as_before(&desk, &entry, text);
        run(&desk, "judge p a.sh").exits(0).says(total);
        fs::remove_dir_all(desk.path("cache")).unwrap();
        run(&desk, "judge p a.sh").exits(0).says(total);
    }
}

#[test]
fn those_of_zips_are_moved_when_any_package_is_opened() {
    let desk = Desk::with(&[("one.sh", "#!/bin/sh\necho 1")]);
    let tests = [("1.in", "1\n"), ("1.out", "1\n")];
    for (name, files) in [("package", &PACKAGE[..]), ("tests", &tests)] {
        desk.write(&format!("{name}.zip"), zipped(files));
        for (file, text) in files {
            desk.write(&format!("cache/gridjudge-data/{name}/zip/{file}"), text);
        }
    }
    let copy = desk.path("cache/gridjudge-data/package/zip/p");
    save_as_before(&desk, &old_entry(&copy), "2\n");
    save_as_before(&desk, "cache/gridjudge-data/tests/zip", "2\n");
    run(&desk, "judge package.zip one.sh").exits(1);
    fs::remove_dir_all(desk.path("cache")).unwrap();
    run(&desk, "judge package.zip one.sh").exits(1);
    run(&desk, "judge tests.zip -- echo 1").exits(1);
}
