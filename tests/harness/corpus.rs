//! Other people's answers, programs and games.

use std::fs;

use gridjudge_checker::PROBLEMS;
use serde_json::Value;

use crate::support::{Desk, corpus, quoted, require};

#[test]
fn every_published_answer_is_accepted() {
    let Some(samples) = corpus("samples") else {
        return;
    };
    let mut checked = 0;
    for id in PROBLEMS.iter().map(|problem| problem.info().id) {
        let paths = fs::read_dir(format!("{samples}/{id}"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        for input in paths.filter(|path| path.extension().unwrap() == "in") {
            let [input, answer] = [input.clone(), input.with_extension("ans")]
                .map(|path| quoted(path.to_str().unwrap()));
            Desk::new()
                .run(&format!("check {id} {input} {answer}"))
                .exits(0);
            checked += 1;
        }
    }
    assert_eq!(checked, 10);
}

#[test]
fn an_accepted_program_passes_until_the_sanitizers_look() {
    require!("g++");
    let Some(source) = corpus("seeds/d2.cpp").as_deref().map(quoted) else {
        return;
    };
    let desk = Desk::new();
    desk.run(&format!("judge cf1551d2 {source} --json"))
        .verdict("AC");
    let found = desk
        .run(&format!("fuzz cf1551d2 {source} --cases 500 --json"))
        .verdict("RE")
        .says("d2.cpp:59");
    assert_eq!(found.json()["input"], "1\n1 2 1\n");
}

#[test]
fn every_dialect_of_sgf_is_counted() {
    let Some(folder) = corpus("go/sgf-dialects") else {
        return;
    };
    let lines = Desk::new()
        .run(&format!("go {} --json", quoted(&folder)))
        .exits(0)
        .stdout;
    let games: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(games.len() == 18 && games.iter().all(|game| game["margin"].is_number()));
}
