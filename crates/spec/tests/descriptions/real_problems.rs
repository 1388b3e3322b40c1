//! The inputs of real problems, from the corpus, against their descriptions.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use super::{corpus, sections};
use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, Size, Spec};

const OURS: &str = include_str!("real_problems.spec");

fn generates_valid_inputs(name: &str, spec: &Spec) {
    let full = (0..spec.full_size_variants()).map(|way| Size::Full {
        variant: way,
        ceiling: 2000,
    });
    for (round, size) in (0..).zip((1..40).map(Size::UpTo).chain(full)) {
        let input = spec
            .generate(&spec.plan(7, round, size), Keep::Text)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let read = spec.read(&input.text, Strictness::Strict, Keep::Nothing);
        assert!(read.is_ok(), "{name}, round {round}: {read:?}");
    }
}

#[test]
fn our_descriptions_generate_valid_inputs() {
    for (name, text) in sections(OURS) {
        generates_valid_inputs(
            name,
            &Spec::parse(text).unwrap_or_else(|error| panic!("{name}: {error}")),
        );
    }
}

#[test]
fn each_problem_of_the_corpus_is_described() {
    let Some(inputs) = corpus("inputs") else {
        return;
    };
    let ours: HashMap<&str, &str> = sections(OURS).collect();
    let paths = |folder: PathBuf| {
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .sorted()
    };
    let mut misjudged = Vec::new();
    for folder in paths(inputs).filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let released = fs::read_to_string(folder.join("input.spec")).ok();
        let own = ours.get(name);
        assert!(
            released.is_some() || own.is_some(),
            "{name} has no description"
        );
        for text in released.as_deref().into_iter().chain(own.copied()) {
            let spec = Spec::parse(text).unwrap();
            generates_valid_inputs(name, &spec);
            for path in paths(folder.clone()).filter(|path| path.extension() == Some("in".as_ref()))
            {
                let file = path.file_name().unwrap().to_str().unwrap();
                if spec
                    .read(&fs::read(&path).unwrap(), Strictness::Strict, Keep::Nothing)
                    .is_ok()
                    == file.starts_with("invalid")
                {
                    misjudged.push(format!("{name}/{file}"));
                }
            }
        }
    }
    // Its graph is connected but not biconnected, which takes a validator program.
    assert_eq!(misjudged, ["cf1916f/invalid-1.in"]);
}
