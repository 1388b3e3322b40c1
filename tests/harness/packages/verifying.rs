use super::{NEWER, echoing, files_under, outcomes};
use crate::support::{Desk, require};

const AT_MOST: &str = "read n; [ $n -le $1 ] && exit 42; echo over $1 >&2; exit 43";

#[test]
fn inputs_are_validated_with_their_arguments_and_the_validators_are_tested() {
    let desk = echoing(
        NEWER,
        &[
            ("input_validators/small.sh", AT_MOST),
            ("input_validators/v.viva", ""),
            ("submissions/accepted/a.sh", "cat"),
            ("data/test_group.yaml", "input_validator_args: {small: [3]}"),
            ("data/invalid_input/big.in", "4\n"),
            ("data/invalid_output/o.in", "1\n"),
            ("data/invalid_output/o.ans", "1\n"),
            ("data/invalid_output/o.out", "2\n"),
        ],
    );
    desk.run("verify p")
        .exits(0)
        .says("3 tests, validated")
        .says("skipped: input_validators/v.viva");
    desk.run("check p p/data/invalid_input/big.in")
        .exits(3)
        .says("over 3");
    desk.write("p/data/secret/3.yaml", "input_validator_args: [2]");
    desk.write("p/data/invalid_input/big.in", "3\n");
    desk.write("p/data/invalid_output/o.out", "1\n");
    let ran = desk
        .run("verify p")
        .exits(1)
        .says("secret/3 is not valid: the validator says: over 2");
    ran.says("invalid_input/big is meant to be refused")
        .says("invalid_output/o is meant to be refused");
    desk.write("p/input_validators/small.sh", "exit 0");
    desk.run("verify p").exits(1).says("only 42 accepts");
}

#[test]
fn a_lenient_checker_gets_a_warning_and_a_strict_one_none() {
    let ran = |validator| {
        let accepted = ("submissions/accepted/a.sh", "cat");
        echoing(NEWER, &[("output_validator/v.sh", validator), accepted])
            .run("verify p")
            .exits(0)
    };
    ran("exit 42").says("the checker accepts an empty output");
    let sloppy = ran("read n; [ \"$n\" = $(cat $2) ] && exit 42; exit 43")
        .says("accepts the answer with nonsense after it");
    assert!(!sloppy.stdout.contains("empty"));
    assert!(
        !ran("cmp -s - $2 && exit 42; exit 43")
            .stdout
            .contains("the checker accepts")
    );
}

#[test]
fn a_contest_goes_on_past_a_broken_package_and_its_shards_make_up_the_whole() {
    let three = ["a", "b", "c"].map(|name| format!("submissions/accepted/{name}<i>.sh"));
    let desk = echoing(
        "limits: {time_limit: 5}",
        &three.each_ref().map(|name| (name.as_str(), "cat")),
    );
    let before = files_under(&desk, "p");
    let shards = ["1/2", "2/2"]
        .map(|part| outcomes(&desk.run(&format!("verify --shard {part} --json")).exits(0)));
    assert_eq!(
        shards,
        ["a<i>.sh AC true, c<i>.sh AC true", "b<i>.sh AC true"]
    );
    desk.write("day/broken/problem.yaml", "type: odd");
    desk.write("day/broken/data/secret/1.in", "");
    desk.run("verify . --report grid.html")
        .exits(3)
        .says("1 of 2 problems pass; 3 of 3 submissions as expected");
    assert!(
        desk.read("grid.html").contains("accepted/a&lt;i&gt;.sh")
            && desk.read("grid.html").contains("secret/3</b> AC")
    );
    assert_eq!(
        desk.run("verify --shard 2/2 --json").exits(0).json()["problems"][0]["path"],
        "./p"
    );
    assert_eq!(files_under(&desk, "p"), before);
}

#[test]
fn a_plain_folder_verifies_once_its_answers_are_written_and_none_is_replaced() {
    let desk = Desk::with(&[
        ("test/1.in", "1\n"),
        ("test/1.out", "1 \n"),
        ("test/2.in", "2\n"),
        ("submissions/accepted/a.sh", "cat"),
        ("submissions/wrong_answer/w.sh", "echo 1"),
    ]);
    desk.run("verify").exits(1).says("--write-answers");
    assert_eq!(
        outcomes(&desk.run("verify --write-answers --json").exits(0)),
        "a.sh AC true, w.sh WA true"
    );
    assert_eq!(
        [desk.read("test/1.out"), desk.read("test/2.out")],
        ["1 \n", "2\n"]
    );
}

#[test]
fn answers_are_written_within_the_helpers_time_limit() {
    let desk = Desk::with(&[
        ("gridjudge.toml", "version = 1\nhelper_time_limit_ms = 50"),
        ("test/1.in", "1\n"),
        ("submissions/accepted/a.sh", "while :; do :; done"),
    ]);
    desk.run("verify --write-answers").exits(3).says("0.05 s");
}

#[test]
fn the_bundled_problems_verify_from_their_data() {
    require!("gcc", "g++", "python3");
    let ran = Desk::new().run("verify @testdata --json").exits(0);
    let problems = ran.json()["problems"].as_array().unwrap().clone();
    assert_eq!(problems.len(), gridjudge_checker::PROBLEMS.len());
    assert!(problems.iter().all(|it| {
        it["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["met"] == true)
            .count()
            > 2
    }));
}

#[test]
fn kotlin_and_c_sharp_are_built_and_a_missing_compiler_is_a_skip() {
    let files = [
        (
            "submissions/accepted/a.kt",
            "fun main() { println(readLine()) }",
        ),
        (
            "submissions/accepted/b.cs",
            "class B { static void Main() { System.Console.WriteLine(System.Console.ReadLine()); } }",
        ),
        ("submissions/accepted/c.cs", "class C {"),
    ];
    let desk = echoing(NEWER, &files);
    desk.write(
        "gridjudge.toml",
        "[compile.kotlin]\ncompiler = 'absent'\n[compile.csharp]\ncompiler = 'absent'\n",
    );
    assert_eq!(
        outcomes(
            &desk
                .run("verify p --json")
                .exits(3)
                .says("Kotlin compiler `absent`")
        ),
        "a.kt - null, b.cs - null, c.cs - null"
    );
    require!("kotlinc", "mcs");
    assert_eq!(
        outcomes(&echoing(NEWER, &files).run("verify p --json").exits(1)),
        "a.kt AC true, b.cs AC true, c.cs CE false"
    );
}

#[test]
fn a_kattis_validator_gets_the_stored_bytes() {
    let strict = "[ \"$(tr '\\r\\n' RN | tr -d 0-9)\" = N ] && exit 42; exit 43";
    let files = [
        ("input_validators/strict.sh", strict),
        ("submissions/accepted/a.sh", "cat"),
    ];
    let desk = echoing(NEWER, &files);
    desk.run("verify p").exits(0);
    for stored in ["2\r\n", "2", "\u{feff}2\n"] {
        desk.write("p/data/secret/2.in", stored);
        let ran = desk.run("verify p").exits(1);
        ran.says("secret/2 is not valid").says("LF line ends");
    }
}

#[test]
fn the_output_that_a_statement_shows_must_pass_the_checker() {
    let files = [
        ("output_validator/v.sh", "cmp -s - $1 && exit 42; exit 43"),
        ("submissions/accepted/a.sh", "cat"),
        ("data/sample/1.ans", "a hint\n"),
        ("data/secret/2.ans", "a hint\n"),
    ];
    let desk = echoing(NEWER, &files);
    desk.run("verify p").exits(1).says("1.ans is meant to pass");
    desk.write("p/data/sample/1.out", "1\n");
    desk.run("verify p").exits(0);
    desk.write("p/data/sample/1.out", "one pass of two\n");
    desk.run("verify p").exits(1).says("1.out is meant to pass");
    desk.write("p/problem.yaml", format!("{NEWER}type: multi-pass"));
    desk.run("verify p").exits(0);
}

#[test]
fn a_problem_of_which_no_submission_ran_is_not_verified() {
    let desk = echoing(NEWER, &[]);
    desk.run("verify p").exits(3).says("it has no submissions");
    desk.write("p/submissions/accepted/a.zzz", "?");
    let ran = desk.run("verify p --json").exits(3);
    assert_eq!(ran.json()["holds"], false);
    ran.says("none of its submissions could be run");
    desk.write("p/submissions/accepted/b.sh", "cat");
    desk.run("verify p").exits(0).says("1 skipped");
    desk.run("verify p --shard 3/3").exits(0);
}
