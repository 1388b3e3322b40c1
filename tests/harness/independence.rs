//! The solutions and the checker share no code, so that no slip can be in both an answer and its check.

use std::fs;

use walkdir::WalkDir;

use crate::support::repo;

/// Each library beneath the engine, and the others that it may use.
const CRATES: [(&str, &[&str]); 5] = [
    ("checker", &["inputs"]),
    ("go", &[]),
    ("inputs", &[]),
    ("runner", &[]),
    ("solutions", &[]),
];

#[test]
fn no_crate_reaches_another_that_it_may_not_use() {
    for (name, allowed) in CRATES {
        let files = WalkDir::new(repo(name))
            .into_iter()
            .filter_entry(|entry| entry.file_name() != "target");
        for entry in files.map(Result::unwrap) {
            let path = entry.path();
            assert!(!entry.path_is_symlink(), "{path:?} is a link");
            if !path
                .extension()
                .is_some_and(|extension| extension == "rs" || extension == "toml")
            {
                continue;
            }
            let mut text = fs::read_to_string(path).unwrap();
            for other in allowed {
                text = text.replace(&format!("path = \"../{other}\""), "");
            }
            let others = CRATES.map(|(other, _)| other).into_iter().chain(["engine"]);
            for other in others.filter(|other| *other != name && !allowed.contains(other)) {
                let mentions = [
                    format!("gridjudge-{other}"),
                    format!("gridjudge_{other}"),
                    format!("../{other}"),
                ];
                assert!(
                    !mentions.iter().any(|mention| text.contains(mention)),
                    "{path:?} mentions {other}"
                );
            }
            // So neither a dependency, `#[path]` nor `include!` can reach a shared third place.
            let is_sealed = ["checker", "inputs", "solutions"].contains(&name);
            assert!(
                !is_sealed || !text.contains("../"),
                "{path:?} reaches out of its folder"
            );
        }
    }
}

#[test]
fn the_solutions_depend_on_nothing() {
    let manifest: toml::Table = fs::read_to_string(repo("solutions/Cargo.toml"))
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(manifest.keys().collect::<Vec<_>>(), ["package"]);
}
