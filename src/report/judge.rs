//! The report of `judge`, and the parts of it that other commands show too.

use gridjudge_judge::files::brief_name_of;
use gridjudge_judge::judge::{Suite, TestResult};
use gridjudge_judge::units::{self, counted};
use gridjudge_judge::{CompileError, Grade, QualifiedVerdict, Ruling, Usage, Verdict, excerpt};
use gridjudge_spec::text::printable;
use itertools::Itertools;

use super::document::Align::{Left, Right};
use super::document::{Block, Document, Span, Table, Tone};
pub use super::evidence::evidence_blocks;
use crate::wording;

/// The lines of a compiler's output that a terminal gets, and that a page gets.
const DIAGNOSTIC_LINES: usize = 40;
const ALL_DIAGNOSTIC_LINES: usize = 200;
const SHOWN_WARNINGS: usize = 6;

/// A row for each test of one problem, or for each of several problems. Then the failure that
/// decided the verdict; a page has the other failures too.
pub fn suites(suites: &[Suite]) -> Document {
    // These come first, so that the verdicts stay on the screen.
    let mut blocks = shown_runs(suites);
    let title = if let [suite] = suites {
        blocks.push(tests_table(suites));
        title(&suite.solution, &suite.problem)
    } else {
        blocks.push(problems_table(suites));
        blocks.push(Block::PageOnly(vec![tests_table(suites)]));
        "The bundled solutions".to_owned()
    };
    for (number, (_, suite, test)) in named_tests(suites).enumerate() {
        if test.ruling.is_failure() && is_chief(suite, test) {
            blocks.extend(failure(number, test));
        } else if test.evidence.is_some() {
            blocks.push(Block::PageOnly(failure(number, test)));
        }
    }
    blocks.extend(suites.iter().flat_map(warnings));
    blocks.extend(suites.iter().flat_map(scores));
    blocks.push(Block::Gap);
    Document {
        label: overall(suites).into(),
        title,
        blocks,
        summary: Some(summary(suites)),
    }
}

pub fn title(solution: &str, problem: &str) -> String {
    format!("{} on {}", brief_name_of(solution), brief_name_of(problem))
}

pub fn compile_error(error: &CompileError) -> Document {
    let listing = |heading: &str, lines| {
        Block::Listing(heading.to_owned(), excerpt::head(&error.diagnostics, lines))
    };
    let mut blocks = vec![listing("", DIAGNOSTIC_LINES), Block::Gap];
    if let Some(cause) = &error.cause {
        blocks.push(Block::tagged(
            Tone::Warning,
            "note:",
            &wording::cause(cause),
        ));
    }
    if error.diagnostics.lines().count() > DIAGNOSTIC_LINES {
        let longer = listing("more of the compiler's output", ALL_DIAGNOSTIC_LINES);
        blocks.push(Block::PageOnly(vec![longer]));
    }
    let title = format!("{} does not compile", error.name);
    Document {
        label: Verdict::CompileError.into(),
        summary: Some(title.clone()),
        title,
        blocks,
    }
}

/// For a run that passed. A failure has them among its evidence.
pub fn compiler_warnings(warnings: &[String]) -> Vec<Block> {
    let line = |text: &String| Block::tagged(Tone::Warning, "compiler warning:", text);
    warnings.iter().take(SHOWN_WARNINGS).map(line).collect()
}

/// The likely causes of a failure, or the warnings on a run that did not fail.
pub fn remark_block(ruling: &Ruling) -> Option<Block> {
    let tag = if ruling.is_failure() {
        "note:"
    } else {
        "warning:"
    };
    let text = wording::remarks(ruling)?;
    Some(Block::tagged(Tone::Warning, tag, &text))
}

pub fn overall(suites: &[Suite]) -> QualifiedVerdict {
    QualifiedVerdict::overall(suites.iter().map(Suite::verdict))
}

/// With several problems, each test's name starts with its problem's.
pub fn named_tests(suites: &[Suite]) -> impl Iterator<Item = (String, &Suite, &TestResult)> {
    let tests = suites
        .iter()
        .flat_map(|suite| suite.tests.iter().map(move |test| (suite, test)));
    tests.map(move |(suite, test)| match suites {
        [_] => (test.name.clone(), suite, test),
        _ => (format!("{}/{}", suite.problem, test.name), suite, test),
    })
}

/// What a run of `judge` covered, and what it did not.
pub fn summary(suites: &[Suite]) -> String {
    let sum = |of: fn(&Suite) -> usize| suites.iter().map(of).sum::<usize>() as u64;
    let tests = counted(sum(|suite| suite.tests.len()), "test");
    let mut parts = vec![format!("{} of {tests} passed", sum(Suite::passed))];
    // Several problems are judged only when none is named.
    if suites.len() > 1 {
        parts[0] += " by the bundled solutions";
    }
    if let count @ 1.. = sum(Suite::unchecked) {
        parts.push(format!("{count} not checked"));
    }
    if let count @ 1.. = sum(Suite::unmeasured) {
        let tests = counted(count, "test");
        parts.push(format!("memory was not measured on {tests}"));
    }
    for grades in suites.iter().flat_map(|suite| &suite.grades) {
        parts.push(format!("score {}", score(&grades.whole)));
    }
    parts.extend(suites.iter().flat_map(|suite| suite.left_out.clone()));
    parts.join("; ")
}

/// `30 of 100`
fn score(grade: &Grade) -> String {
    match grade.most {
        Some(most) => format!("{} of {}", units::score(grade.score), units::score(most)),
        None => units::score(grade.score),
    }
}

fn scores(suite: &Suite) -> Vec<Block> {
    let groups = suite.grades.iter().flat_map(|grades| &grades.groups);
    let rows = groups
        .filter(|group| group.has_tests && group.name != "sample")
        .map(|group| {
            vec![
                Span::text(printable(&group.name)),
                Span::Label(group.qualified().into()),
                Span::text(score(group)),
            ]
        })
        .collect_vec();
    if rows.is_empty() {
        return Vec::new();
    }
    let columns = [("group", Left), ("verdict", Left), ("score", Right)];
    vec![Block::Gap, Block::Table(Table::new(&columns, rows))]
}

fn shown_runs(suites: &[Suite]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (number, (name, _, test)) in named_tests(suites).enumerate() {
        let Some(shown) = &test.shown else { continue };
        let heading = vec![
            Span::Label((&test.ruling).into()),
            Span::text(format!(" on {name}")),
        ];
        // A failure's link leads to its evidence.
        let anchor = test.evidence.is_none().then_some(number);
        blocks.push(Block::Heading(anchor, heading));
        blocks.extend(evidence_blocks(shown));
        blocks.push(Block::Gap);
    }
    blocks
}

fn usage_cells(usage: Usage) -> [Span; 2] {
    [units::time(usage.time), units::memory(usage.memory_kb)].map(Span::Text)
}

fn tests_table(suites: &[Suite]) -> Block {
    let rows = named_tests(suites).enumerate();
    let rows = rows.map(|(number, (name, suite, test))| {
        let name = if test.evidence.is_some() || test.shown.is_some() {
            Span::Link(number, name)
        } else {
            Span::Text(name)
        };
        let label = Span::Label((&test.ruling).into());
        let [time, memory] = usage_cells(test.usage);
        vec![name, label, time, memory, reason(suite, test)]
    });
    let columns = [
        ("test", Left),
        ("verdict", Left),
        ("time", Right),
        ("memory", Right),
        ("", Left),
    ];
    Block::Table(Table::new(&columns, rows.collect()))
}

fn is_chief(suite: &Suite, test: &TestResult) -> bool {
    (suite.chief_failure()).is_some_and(|chief| std::ptr::eq(chief, test))
}

fn reason(suite: &Suite, test: &TestResult) -> Span {
    let ruling = &test.ruling;
    let short = match ruling.rejection.as_deref() {
        // A terminal has this one in full just below.
        _ if ruling.is_failure() && is_chief(suite, test) => "",
        Some(rejection) => rejection.rule.statement(),
        None => ruling.message.lines().next().unwrap_or_default(),
    };
    let warning = wording::remarks(ruling).filter(|_| !ruling.is_failure());
    let parts = [ruling.message.clone(), warning.unwrap_or_default()];
    Span::Abridged {
        short: short.to_owned(),
        full: parts.iter().filter(|part| !part.is_empty()).join(": "),
    }
}

fn problems_table(suites: &[Suite]) -> Block {
    let rows = suites.iter().map(|suite| {
        let label = Span::Label(suite.verdict().into());
        let passed = Span::text(format!("{}/{}", suite.passed(), suite.tests.len()));
        let [time, memory] = usage_cells(suite.peak());
        vec![Span::text(&suite.problem), label, passed, time, memory]
    });
    let columns = [
        ("problem", Left),
        ("verdict", Left),
        ("tests", Right),
        ("time", Right),
        ("memory", Right),
    ];
    Block::Table(Table::new(&columns, rows.collect()))
}

fn failure(number: usize, test: &TestResult) -> Vec<Block> {
    let ruling = &test.ruling;
    let heading = vec![
        Span::Label(ruling.into()),
        Span::text(format!(
            " on {}: {}",
            brief_name_of(&test.name),
            ruling.message
        )),
    ];
    let mut blocks = vec![Block::Gap, Block::Heading(Some(number), heading)];
    blocks.extend(remark_block(ruling));
    blocks.extend(test.evidence.iter().flat_map(evidence_blocks));
    blocks
}

/// The first warning on an accepted test, and the first test that was not checked.
fn warnings(suite: &Suite) -> Vec<Block> {
    let mut blocks = Vec::new();
    let rulings = suite.tests.iter().map(|test| &test.ruling);
    if let Some(warning) = rulings.filter(|it| it.is_accepted()).find_map(remark_block) {
        blocks.extend([Block::Gap, warning]);
    }
    if let Some(test) = suite.tests.iter().find(|test| test.ruling.is_unchecked()) {
        let why = wording::remarks(&test.ruling).unwrap_or_default();
        let text = format!("{} was not checked: {why}", test.name);
        blocks.extend([Block::Gap, Block::tagged(Tone::Warning, "warning:", &text)]);
    }
    if suite.chief_failure().is_none() && !suite.compiler_warnings.is_empty() {
        blocks.push(Block::Gap);
        blocks.extend(compiler_warnings(&suite.compiler_warnings));
    }
    blocks
}
