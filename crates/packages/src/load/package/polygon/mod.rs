//! Polygon's `problem.xml`.

mod testset;
mod xml;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_checker::Comparison;
use gridjudge_judge::Verdict::*;
use gridjudge_judge::expectation::{Expectation, FAILURES, VerdictRule};
use gridjudge_judge::units::MB;
use gridjudge_judge::{Protocol, ValidatorTest, Verifier, files};
use gridjudge_spec::text::quote;
use roxmltree::{Document, Node};

use super::builder::{Package, PackagedProgram, StatedLimits};
use xml::{all, first};

pub fn read(package: &mut Package) -> Result<String> {
    let root = package.root;
    let path = root.join("problem.xml");
    gridjudge_runner::reads::note(&path);
    let text = String::from_utf8_lossy(&files::read_clean(&path, 16 * MB)?).into_owned();
    let document = Document::parse(&text).context("problem.xml")?;
    let problem = document.root_element();
    xml::refuse_unknown(problem)?;
    let judging = first(problem, "judging").context("problem.xml has no <judging>")?;
    ensure!(
        judging.attribute("run-count").is_none_or(|it| it == "1"),
        "problem.xml: a run-count above 1 is not supported"
    );
    let (mut main, others): (Vec<_>, Vec<_>) = all(judging, "testset")
        .into_iter()
        .partition(|it| it.attribute("name") == Some("tests"));
    let testset = main
        .pop()
        .context("problem.xml has no testset called `tests`")?;
    for other in others {
        let name = other.attribute("name").unwrap_or_default();
        package.skip(format!("the testset {}", quote(name.as_bytes())));
    }
    let limit = |name| xml::number(name, xml::text(testset, name)?);
    package.set_limits(StatedLimits {
        time: Some(limit("time-limit")? / 1000.0),
        memory: Some(limit("memory-limit")? / MB as f64),
        ..StatedLimits::default()
    })?;
    let file = |key| {
        let name = judging.attribute(key)?;
        (!["", "stdin", "stdout"].contains(&name)).then(|| name.to_owned())
    };
    package.set_files(file("input-file"), file("output-file"));

    let build_spec = &mut package.problem.build_spec;
    let headers = std::path::absolute(root.join("files"))?;
    build_spec.flags = vec![format!("-I{}", headers.display())];
    for resource in all(problem, "files/resources/file") {
        let assets = all(resource, "assets/asset");
        if assets
            .iter()
            .any(|it| it.attribute("name") == Some("solution"))
        {
            let path = resource.attribute("path").unwrap_or_default();
            build_spec.graders.push(xml::within(root, path)?);
        }
    }
    read_jury(package, problem)?;
    read_solutions(package, problem)?;
    testset::read(package, problem, testset)?;
    for path in [
        "assets/validators/validator/testset",
        "assets/checker/testset",
    ] {
        for testset in all(problem, path) {
            read_validator_tests(package, testset)?;
        }
    }
    Ok("a Polygon package".to_owned())
}

fn read_jury(package: &mut Package, problem: Node) -> Result<()> {
    let root = package.root;
    package.set_verifier(Verifier::Compare(Comparison::Tokens));
    if let Some(interactor) = first(problem, "assets/interactor") {
        ensure!(
            all(interactor, "runs/run").len() <= 1,
            "problem.xml: an interactor with several runs is not supported"
        );
        package.set_interactor(&xml::program(root, interactor)?, Protocol::Testlib)?;
    }
    if let Some(checker) = first(problem, "assets/checker") {
        let kind = checker.attribute("type").unwrap_or("testlib");
        ensure!(
            kind == "testlib",
            "problem.xml: a checker of the type {} is not supported",
            quote(kind.as_bytes())
        );
        if let Some(program) = source_of_checker(root, checker) {
            package.set_checkers(&[program], Protocol::Testlib)?;
        } else {
            let comparison = standard_checker(checker.attribute("name").unwrap_or_default())?;
            package.set_verifier(Verifier::Compare(comparison));
        }
    }
    for validator in all(problem, "assets/validators/validator") {
        package.add_validator(&xml::program(root, validator)?, &[0])?;
    }
    Ok(())
}

fn source_of_checker(root: &Path, checker: Node) -> Option<PackagedProgram> {
    if let Ok(program) = xml::program(root, checker)
        && program.path.exists()
    {
        return Some(program);
    }
    let copy = xml::within(root, first(checker, "copy")?.attribute("path")?).ok()?;
    copy.exists().then(|| copy.into())
}

/// For a package that lacks the source.
fn standard_checker(name: &str) -> Result<Comparison> {
    Ok(match name {
        "std::wcmp.cpp" | "std::ncmp.cpp" | "std::hcmp.cpp" => Comparison::Tokens,
        "std::yesno.cpp" | "std::nyesno.cpp" => Comparison::CaseBlind,
        "std::rcmp4.cpp" => Comparison::Float(1e-4),
        "std::rcmp6.cpp" => Comparison::Float(1e-6),
        "std::rcmp9.cpp" => Comparison::Float(1e-9),
        _ => bail!(
            "the source of the checker {} is not in the package",
            quote(name.as_bytes())
        ),
    })
}

fn read_solutions(package: &mut Package, problem: Node) -> Result<()> {
    let mut solutions = all(problem, "assets/solutions/solution");
    solutions.sort_by_key(|it| ["main", "accepted"].map(|tag| it.attribute("tag") != Some(tag)));
    let gets = |required: &[_], also: &[_]| Expectation::of(VerdictRule::new(required, also));
    for solution in solutions {
        let expected = match solution.attribute("tag").unwrap_or_default() {
            "main" | "accepted" => gets(&[], &[]),
            // Codeforces shows both as a wrong answer.
            "wrong-answer" => gets(&[WrongAnswer, Malformed], &[]),
            "presentation-error" => gets(&[Malformed], &[]),
            "time-limit-exceeded" => gets(&[TimeLimit], &[]),
            "memory-limit-exceeded" => gets(&[MemoryLimit], &[]),
            "time-limit-exceeded-or-accepted" => gets(&[], &[TimeLimit]),
            "time-limit-exceeded-or-memory-limit-exceeded" => gets(&[TimeLimit, MemoryLimit], &[]),
            "rejected" => gets(&FAILURES, &[]),
            "failed" => Expectation::one_of(&[Fault]),
            "do-not-run" => Expectation::default(),
            other => bail!(
                "problem.xml: the tag {} is not supported",
                quote(other.as_bytes())
            ),
        };
        let program = xml::program(package.root, solution)?;
        let name = package.name_of(&program.path);
        if first(solution, "extra-tags").is_some() {
            package.skip(format!("the extra-tags of {name}"));
        }
        package.add_solution(program, expected);
    }
    Ok(())
}

/// The tests of a validator or of the checker.
fn read_validator_tests(package: &mut Package, testset: Node) -> Result<()> {
    let is_for_checker = testset
        .parent()
        .is_some_and(|it| it.has_tag_name("checker"));
    for (number, test) in (1..).zip(all(testset, "tests/test")) {
        let file = |pattern| xml::numbered(package.root, testset, pattern, number);
        let input = file("input-path-pattern")?;
        let verdict = test.attribute("verdict").unwrap_or_default();
        if !input.exists() || verdict == "crashed" {
            continue;
        }
        let mut judged = None;
        if is_for_checker {
            judged = Some([file("answer-path-pattern")?, file("output-path-pattern")?]);
        }
        package.problem.validator_tests.push(ValidatorTest {
            name: package.name_of(&input),
            input,
            judged,
            is_right: verdict == "valid" || verdict == "ok",
            config: Arc::new(testset::config(test)),
        });
    }
    Ok(())
}
