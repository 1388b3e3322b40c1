//! Everything in testdata/ gets the verdict that its expected.toml gives.

use std::collections::BTreeMap;
use std::fs;

use gridjudge_checker::PROBLEMS;
use itertools::Itertools;
use serde::Deserialize;

use crate::support::{Desk, repo, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    invalid: BTreeMap<String, String>,
    outputs: BTreeMap<String, Output>,
    programs: BTreeMap<String, Program>,
}

#[derive(Deserialize)]
struct Output {
    verdict: String,
    rule: Option<String>,
}

#[derive(Deserialize)]
struct Program {
    verdict: String,
    smallest: String,
    #[serde(default)]
    flags: Vec<String>,
}

fn all() -> impl Iterator<Item = (&'static str, Expected)> {
    PROBLEMS.iter().map(|problem| {
        let id = problem.info().id;
        let text = fs::read_to_string(repo(&format!("testdata/{id}/expected.toml"))).unwrap();
        (id, toml::from_str(&text).unwrap())
    })
}

fn files(id: &str, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(repo(&format!("testdata/{id}/{folder}")))
        .into_iter()
        .flatten();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .sorted()
        .collect()
}

#[test]
fn every_problem_has_every_kind_of_data_and_no_file_is_forgotten() {
    for (id, expected) in all() {
        assert!(files(id, "tests").contains(&"sample.in".into()), "{id}");
        let programs = files(id, "submissions")
            .into_iter()
            .flat_map(|folder| files(id, &format!("submissions/{folder}")))
            .count();
        let counts = [
            files(id, "invalid").len(),
            files(id, "outputs").len() / 2,
            programs,
        ];
        assert_eq!(
            counts,
            [
                expected.invalid.len(),
                expected.outputs.len(),
                expected.programs.len()
            ],
            "{id}"
        );
        assert!(!counts.contains(&0), "{id}");
    }
}

#[test]
fn tests_are_strictly_valid_and_invalid_inputs_are_refused() {
    let desk = Desk::new();
    for (id, expected) in all() {
        for (folder, flag) in [("tests", ""), ("large", "--large")] {
            for name in files(id, folder) {
                desk.run(&format!(
                    "check {id} @testdata/{id}/{folder}/{name} --strict {flag}"
                ))
                .exits(0);
            }
        }
        for (name, cause) in expected.invalid {
            desk.run(&format!("check {id} @testdata/{id}/invalid/{name}.in"))
                .exits(3)
                .says(&cause);
        }
    }
}

#[test]
fn outputs_get_their_verdicts() {
    let desk = Desk::new();
    for (id, expected) in all() {
        for (name, output) in expected.outputs {
            let stem = format!("@testdata/{id}/outputs/{name}");
            let status = ["AC", "WA", "PE"]
                .iter()
                .position(|&code| code == output.verdict)
                .unwrap();
            let json = desk
                .run(&format!("check {id} {stem}.in {stem}.out --json"))
                .exits(status as i32)
                .json();
            assert_eq!(
                json["rejection"]["rule"].as_str(),
                output.rule.as_deref(),
                "{stem}"
            );
        }
    }
}

// Three tests, so that the slowest programs run side by side.
#[test]
fn wrong_domino_programs_are_caught_and_shrunk() {
    assert_caught_and_shrunk(|id| id == "cf1551d2");
}

#[test]
fn wrong_tromino_programs_are_caught_and_shrunk() {
    assert_caught_and_shrunk(|id| id == "tromino");
}

#[test]
fn other_wrong_programs_are_caught_and_shrunk() {
    assert_caught_and_shrunk(|id| !["cf1551d2", "tromino"].contains(&id));
}

/// Each wrong program of the chosen problems gets its verdict, on its known smallest input.
fn assert_caught_and_shrunk(is_chosen: fn(&str) -> bool) {
    require!("gcc", "g++", "python3");
    for (id, expected) in all().filter(|(id, _)| is_chosen(id)) {
        for (name, program) in expected.programs {
            let (desk, flags) = (Desk::new(), program.flags.join(" "));
            let fuzz = format!(
                "fuzz {id} @testdata/{id}/submissions/{name} --seed 1 --shrink-time 4m --json {flags}"
            );
            let cases = if name.ends_with("narrow-type.c") {
                60_000
            } else {
                1500
            };
            let json = desk
                .run(&format!("{fuzz} --cases {cases}"))
                .verdict(&program.verdict)
                .json();
            assert_eq!(json["input"], program.smallest, "{id}/{name}");
            let replay = json["replay"]
                .as_str()
                .unwrap()
                .strip_prefix("gridjudge ")
                .unwrap();
            desk.run(&format!("{replay} --json"))
                .verdict(&program.verdict);
        }
    }
}
