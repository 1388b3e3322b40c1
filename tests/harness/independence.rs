//! The crates know nothing of one another, so that no slip can be in both a solution and its check.

use std::fs;

use walkdir::WalkDir;

use crate::support::repo;

const CRATES: [&str; 4] = ["checker", "go", "runner", "solutions"];

#[test]
fn no_crate_depends_on_another_in_any_way() {
    for name in CRATES {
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
            let text = fs::read_to_string(path).unwrap();
            for other in CRATES.into_iter().filter(|&other| other != name) {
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
            // So neither `#[path]` nor `include!` can reach a shared third place.
            let is_pair = name == "checker" || name == "solutions";
            assert!(
                !is_pair || !text.contains("../"),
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
