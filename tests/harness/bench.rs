//! `bench`: what it reports, never how fast anything is.

use crate::support::{Desk, require};

#[test]
fn a_wrong_program_gets_no_time_from_there_on_and_the_others_go_on() {
    require!("gcc", "g++");
    let desk = Desk::with(&[("broken.c", "not C")]);
    let programs = "@testdata/tromino/submissions/wrong_answer/short-labels.c @benches/baselines/timus1401.cpp broken.c";
    let call = format!("bench tromino {programs} --sizes 4,8,9,10 --runs 2 --time-limit 20");
    let json = desk
        .run(&format!("{call} --json -o plot.svg"))
        .verdict("WA")
        .json();
    let programs = json["programs"].as_array().unwrap();
    let timed = programs
        .iter()
        .map(|program| program["results"].as_array().unwrap().len());
    assert_eq!(timed.collect::<Vec<_>>(), [4, 2, 4, 0]);
    assert_eq!(
        [&programs[1]["failed_at"], &programs[3]["verdict"]],
        ["9", "CE"]
    );
    let ours = &programs[0]["results"][3];
    assert!(
        ours["ratio"] == 1.0
            && ours["runs"] == 2
            && ours["output_bytes"].as_u64() > Some(6_000_000)
    );
    assert!(json["sizes"][3]["work"] == 1 << 20 && json["sizes"][3]["writing_ms"].is_number());
    assert!(
        roxmltree::Document::parse(&desk.read("plot.svg"))
            .unwrap()
            .input_text()
            .contains("WA at size 9")
    );
    desk.run(&call)
        .exits(1)
        .says("WA at size 9")
        .says("writing 6.");
}

#[test]
fn sizes_past_the_judges_need_the_flag() {
    let desk = Desk::new();
    desk.run("bench cf1551d2 --sizes 500")
        .exits(3)
        .says("--large");
    desk.run("bench cf1551d2 --sizes 500 --large --runs 1")
        .exits(0)
        .says("250,000");
}

#[test]
fn a_folder_is_timed_on_its_tests() {
    require!("g++");
    let ran = Desk::new()
        .run("bench @examples/max-subarray @examples/max-subarray/solution.cpp --runs 1");
    ran.exits(0).says("sample").says("1.00x");
}
