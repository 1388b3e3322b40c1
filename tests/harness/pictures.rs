//! `show`, `--report` and `play`.

use std::fs::File;
use std::io::BufReader;

use gridjudge_checker::PROBLEMS;
use itertools::Itertools;

use crate::support::{Desk, Ran, available, installed, repo, require};

const CLASH: &str = "cf1551d2 @testdata/cf1551d2/outputs/letter-clash.in @testdata/cf1551d2/outputs/letter-clash.out";
const FAULT_COLOUR: &str = "#c0231c";

fn elements(svg: &str, wanted: impl Fn(roxmltree::Node) -> bool) -> usize {
    roxmltree::Document::parse(svg)
        .unwrap()
        .descendants()
        .filter(|node| wanted(*node))
        .count()
}

fn png_reader(desk: &Desk, name: &str) -> png::Reader<BufReader<File>> {
    let file = BufReader::new(File::open(desk.path(name)).unwrap());
    png::Decoder::new(file).read_info().unwrap()
}

#[test]
fn every_problem_is_drawn_in_every_format() {
    let desk = Desk::new();
    for id in PROBLEMS.iter().map(|problem| problem.info().id) {
        let show = format!("show {id} @testdata/{id}/tests/sample.in");
        desk.run(&show).exits(0).says(id);
        for name in ["a.svg", "a.png", "a.html"] {
            desk.run(&format!("{show} -o {name}")).exits(0);
        }
        assert!(elements(&desk.read("a.svg"), |node| node.has_tag_name("path")) >= 5);
        assert!(
            png_reader(&desk, "a.png").info().width > 300 && desk.read("a.html").contains("<svg")
        );
    }
}

#[test]
fn tiles_are_outlined_in_the_terminal_and_one_shape_each_in_svg() {
    let desk = Desk::with(&[("in", "1 1 2")]);
    let drawn = "tromino: 2x2, special cell 1 2\n    1   2\n  ┌───┬───┐\n1 │ 1 │(0)│\n  │   └───┤\n2 │ 1   1 │\n  └───────┘\n";
    assert_eq!(desk.run("show tromino in").stdout, drawn);
    desk.pipe("show tromino - -o a.svg", "3 2 7").exits(0);
    assert_eq!(
        elements(&desk.read("a.svg"), |node| node.has_tag_name("path")),
        21 + 1
    );
}

#[test]
fn a_mistake_is_marked_and_captioned_and_a_case_can_be_picked() {
    let desk = Desk::new();
    desk.run(&format!("show {CLASH} -o a.svg")).exits(0);
    let svg = desk.read("a.svg");
    assert_eq!(
        elements(&svg, |node| node.has_tag_name("path")
            && node.attribute("fill") == Some(FAULT_COLOUR)),
        1
    );
    assert!(svg.contains("must differ in letter"));
    let sample = "show cf1551d2 @testdata/cf1551d2/tests/sample.in --case";
    desk.run(&format!("{sample} 4"))
        .exits(0)
        .says("case 4: 1 2 0")
        .says("says: NO");
    desk.run(&format!("{sample} 9"))
        .exits(3)
        .says("the input has 8");
}

#[test]
fn a_huge_board_is_cropped_around_the_fault_and_fits_a_narrow_terminal() {
    let desk = Desk::with(&[("in", "1 600 600 0")]);
    let mut output = desk.run("solve cf1551d2 in --large").stdout.into_bytes();
    output[4 + 400 * 601 + 500] = b'z';
    desk.write("out", output);
    let mut narrow = desk.gridjudge("check cf1551d2 in out --large");
    narrow.env("COLUMNS", "40");
    let shown = Ran::of(narrow, "").exits(1).says("[z]").stdout;
    assert!(
        shown.lines().all(|line| line.chars().count() <= 40),
        "{shown}"
    );
    desk.run("show cf1551d2 in out -o a.svg")
        .exits(0)
        .says("cropped to rows 389-412, columns 489-512");
}

#[test]
fn a_png_has_its_text_whatever_the_program_printed() {
    let desk = Desk::with(&[("in", "1 1 2 1"), ("out", "YES\n\u{ffff}求\n")]);
    desk.run("show cf1551d2 in out -o a.png").exits(0);
    let mut reader = png_reader(&desk, "a.png");
    let rows = std::iter::from_fn(|| Some(reader.next_row().unwrap()?.data().to_vec()));
    let above_the_board = rows.take(80).collect::<Vec<_>>().concat();
    assert!(
        above_the_board
            .iter()
            .filter(|&&channel| channel < 128)
            .count()
            > 1000
    );
}

#[test]
fn a_board_of_1024_fits_a_png() {
    let desk = Desk::new();
    assert!(
        !desk
            .pipe("show tromino - -o a.png", "10 300 700")
            .exits(0)
            .stderr
            .contains("cropped")
    );
    let mut reader = png_reader(&desk, "a.png");
    assert!(reader.info().width > 4096);
    // Along one row of cells, each of the usual five colours has its share.
    let rows = std::iter::from_fn(|| Some(reader.next_row().unwrap()?.data().to_vec()));
    let band = rows.skip(300).take(4).collect::<Vec<_>>().concat();
    let colours = band.chunks(3).counts();
    assert!(colours.values().filter(|&&pixels| pixels > 1000).count() >= 5);
}

#[test]
fn colour_follows_the_usual_variables() {
    let has_colour = |variable: &str| {
        let desk = Desk::new();
        let mut show = desk.gridjudge(&format!("show {CLASH}"));
        show.env("CLICOLOR_FORCE", "1").env(variable, "1");
        Ran::of(show, "").exits(0).stdout.contains('\x1b')
    };
    assert!(has_colour("CLICOLOR_FORCE") && !has_colour("NO_COLOR"));
}

#[test]
fn a_report_keeps_a_programs_text_as_text_and_replaces_only_its_own_kind() {
    require!("python3");
    let program =
        "import sys\nprint('YES\\n<script>')\nprint('</pre><img src=x>', file=sys.stderr)";
    let desk = Desk::with(&[("a<b>.py", program), ("mine.html", "mine")]);
    for command in ["judge", "fuzz"] {
        desk.run(&format!("{command} cf1551d2 'a<b>.py' --report run.html"))
            .exits(1);
        let page = desk.read("run.html");
        assert!(page.contains("&lt;script&gt;") && page.contains("<svg"));
        assert!(
            ["<script", "<img", "<b>"]
                .iter()
                .all(|tag| !page.contains(tag))
        );
    }
    desk.run("judge cf1551d1 --report mine.html")
        .exits(3)
        .says("exists already");
    desk.run("show tromino - -o a.gif")
        .exits(3)
        .says(".svg, .png or .html");
    assert_eq!(desk.read("mine.html"), "mine");
}

#[test]
fn the_pages_work_in_a_real_browser() {
    require!("gcc", "python3", "node");
    let has_driver =
        std::path::Path::new(&repo("tests/browser/node_modules/playwright-core")).is_dir();
    if !available(has_driver, "playwright-core (`npm ci` in tests/browser)") {
        return;
    }
    let desk = Desk::new();
    desk.run("play -o play.html").exits(0);
    let wrong = "cses2423 @testdata/cses2423/submissions/wrong_answer/small-blocks-only.c";
    desk.run(&format!("judge {wrong} --report judged.html"))
        .exits(1);
    desk.run(&format!("fuzz {wrong} --report fuzzed.html"))
        .exits(1);
    desk.run("verify @testdata/cf1551d1 --report verified.html")
        .exits(0);
    desk.write("1.in", "1\n");
    desk.write("1.out", "12345 ".repeat(99) + "6");
    let long = "printf '12345 %.0s' $(seq 99); echo 7";
    let (test, page) = (desk.path("1.in"), "--report long.html");
    desk.run(&format!("judge --test {test:?} {page} -- sh -c {long:?}"))
        .exits(1);
    for browser in ["chromium", "firefox-esr"]
        .into_iter()
        .filter_map(installed)
    {
        let mut tests = desk.command("node");
        tests.arg(repo("tests/browser/play.test.mjs"));
        tests.env("BROWSER", browser);
        tests.env("GRIDJUDGE", crate::support::GRIDJUDGE);
        Ran::of(tests, "").exits(0).says("fail 0");
    }
}
