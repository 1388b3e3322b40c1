//! A batch task for CMS, in the layout that it imports: `task.yaml`, `input/`, `output/` and `check/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_checker::Comparison;
use gridjudge_judge::expectation::{Expectation, VerdictRule};
use gridjudge_judge::scoring::{Grading, Group, Member, Total};
use gridjudge_judge::{Protocol, TestEntry, Verifier, files};
use gridjudge_runner::{JudgeMacro, Language};
use itertools::Itertools;
use regex::Regex;
use yaml_serde::Value;

use super::builder::{Package, StatedLimits};
use super::kattis;
use super::yaml::Yaml;

const PARAMETERS: &str = "score_type_parameters";
const CHECKER_FOLDERS: [&str; 2] = ["check", "cor"];

struct Subtask {
    points: f64,
    tests: Vec<usize>,
}

pub fn read(package: &mut Package) -> Result<String> {
    let root = package.root;
    let yaml = Yaml::read(root, &root.join("task.yaml"), &BTreeMap::new())?;
    ensure_batch(root, &yaml)?;

    package.set_limits(StatedLimits {
        time: yaml.number("time_limit")?.or(yaml.number("timeout")?),
        memory: yaml.number("memory_limit")?.or(yaml.number("memlimit")?),
        ..StatedLimits::default()
    })?;
    let file = |key, usual: &str| {
        let name = yaml.text(key)?.unwrap_or(usual.to_owned());
        anyhow::Ok(Some(name).filter(|it| !it.is_empty()))
    };
    package.set_files(file("infile", "input.txt")?, file("outfile", "output.txt")?);

    let headers = std::path::absolute(root.join("sol"))?;
    package.problem.build_spec.flags =
        vec!["-DEVAL".to_owned(), format!("-I{}", headers.display())];
    package.problem.toolchains.judge_macro = JudgeMacro::Undefined;
    package.problem.build_spec.submission_name = yaml.text("name")?;
    package.problem.build_spec.graders = files_called(root, &["sol"], &["grader"]);
    match files_called(root, &CHECKER_FOLDERS, &["checker", "correttore"]).first() {
        Some(checker) => package.set_checkers(&[checker.clone().into()], Protocol::Cms)?,
        None => package.set_verifier(Verifier::Compare(Comparison::CMS)),
    }
    read_solutions(package)?;
    read_tests(package, &yaml)?;
    package.problem.grading = Some(Grading {
        root: groups(package, &yaml)?,
        grader: None,
        has_scores: true,
    });
    Ok("a CMS task".to_owned())
}

fn ensure_batch(root: &Path, yaml: &Yaml) -> Result<()> {
    if yaml.switch("output_only")? == Some(true) {
        return Err(yaml.unsupported("output_only", "true"));
    }
    for key in ["output_only_testcases", "output_optional_testcases"] {
        if let Some(tests) = yaml.text(key)?.filter(|it| !it.is_empty()) {
            return Err(yaml.unsupported(key, &tests));
        }
    }
    if let Some(kind) = yaml.text("task_type")?.filter(|it| it != "Batch") {
        return Err(yaml.unsupported("task_type", &kind));
    }
    ensure!(
        files_called(root, &CHECKER_FOLDERS, &["manager"]).is_empty(),
        "a communication task's manager is not supported"
    );
    Ok(())
}

/// Sources come first, since a binary may be stale or for another system.
fn files_called(root: &Path, folders: &[&str], stems: &[&str]) -> Vec<PathBuf> {
    folders
        .iter()
        .flat_map(|folder| files::entries_in(&root.join(folder)))
        .filter(|path| stems.contains(&&*files::lower_stem(path)))
        .sorted_by_key(|path| Language::of(path).is_none())
        .collect()
}

/// `sol/solution.*` makes the answers. Nothing says what the other files of `sol/` should get.
fn read_solutions(package: &mut Package) -> Result<()> {
    let official = files_called(package.root, &["sol"], &["solution", "soluzione"]);
    for path in official.into_iter().filter(|it| it.extension().is_some()) {
        package.add_solution(path.into(), Expectation::of(VerdictRule::new(&[], &[])));
    }
    let submissions = kattis::submissions_in(package.root)?;
    package.problem.jury_solutions.extend(submissions);
    Ok(())
}

fn read_tests(package: &mut Package, yaml: &Yaml) -> Result<()> {
    for number in 0.. {
        let input = package.root.join(format!("input/input{number}.txt"));
        if !input.exists() {
            break;
        }
        let answer = package.root.join(format!("output/output{number}.txt"));
        package.tests.push(TestEntry::declared(
            &format!("input{number}"),
            input,
            Some(answer).filter(|it| it.exists()),
            Arc::default(),
        ));
    }
    match yaml.number("n_input")? {
        Some(declared) => ensure_count(declared as usize, package.tests.len()),
        None => Ok(()),
    }
}

fn ensure_count(declared: usize, found: usize) -> Result<()> {
    ensure!(
        declared == found,
        "it declares {declared} tests, and input/ has {found}"
    );
    Ok(())
}

fn groups(package: &mut Package, yaml: &Yaml) -> Result<Group> {
    let count = package.tests.len();
    if yaml.has(PARAMETERS)
        && yaml.has("n_input")
        && let Some(kind) = yaml.text("score_type")?
    {
        return match kind.as_str() {
            "Sum" => Ok(sum(count, yaml.number(PARAMETERS)?.unwrap_or(0.0))),
            "GroupMin" => Ok(minimum_of_each(stated_subtasks(yaml, count)?)),
            _ => Err(yaml.unsupported("score_type", &kind)),
        };
    }
    if yaml.has("score_type") || yaml.has(PARAMETERS) {
        package.skip(format!(
            "the scores of task.yaml, which CMS reads only with all of score_type, {PARAMETERS} and n_input"
        ));
    }
    let subtasks = generator_subtasks(package.root)?;
    if subtasks.is_empty() {
        let total = yaml.number("total_value")?.unwrap_or(100.0);
        return Ok(sum(count, total / count.max(1) as f64));
    }
    ensure_count(subtasks.iter().map(|it| it.tests.len()).sum(), count)?;
    Ok(minimum_of_each(subtasks))
}

/// A subtask has the next so many tests, those whose names match a regular expression, or a list.
fn stated_subtasks(yaml: &Yaml, count: usize) -> Result<Vec<Subtask>> {
    let mistake = || yaml.mistake(PARAMETERS, "expected pairs of points and tests");
    let rows = yaml.value(PARAMETERS).and_then(Value::as_sequence);
    let names = (0..count).map(|index| format!("{index:03}")).collect_vec();
    let mut untaken = 0..count;
    let mut subtasks = Vec::new();
    for row in rows.ok_or_else(mistake)? {
        let points = row.get(0).or(row.get("max_score")).and_then(Value::as_f64);
        let tests = match row.get(1).or(row.get("testcases")) {
            Some(Value::Number(number)) => {
                let number = number.as_u64().ok_or_else(mistake)? as usize;
                untaken.by_ref().take(number).collect_vec()
            }
            Some(Value::String(pattern)) => {
                let regex = Regex::new(&format!("^(?:{pattern})"))
                    .map_err(|_| yaml.unsupported(PARAMETERS, pattern))?;
                names.iter().positions(|it| regex.is_match(it)).collect()
            }
            Some(Value::Sequence(listed)) => {
                let is_listed = |name: &String| listed.iter().any(|it| it.as_str() == Some(name));
                names.iter().positions(is_listed).collect()
            }
            _ => return Err(mistake()),
        };
        if tests.is_empty() {
            let what = format!("subtask {} has no tests", subtasks.len() + 1);
            return Err(yaml.mistake(PARAMETERS, what));
        }
        let points = points.ok_or_else(mistake)?;
        subtasks.push(Subtask { points, tests });
    }
    Ok(subtasks)
}

/// In `gen/GEN`, `#ST: POINTS` starts a subtask, and each command or `#COPY:` is a test.
fn generator_subtasks(root: &Path) -> Result<Vec<Subtask>> {
    let path = root.join("gen/GEN");
    let mut subtasks = Vec::new();
    if !path.exists() {
        return Ok(subtasks);
    }
    let mut count = 0;
    for line in files::read_text(&path)?.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            if subtasks.is_empty() && count > 0 {
                bail!("gen/GEN: there are tests before the first subtask");
            }
            let points = points.trim().parse();
            subtasks.push(Subtask {
                points: points.context("gen/GEN: ST needs a number")?,
                tests: Vec::new(),
            });
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            if let Some(last) = subtasks.last_mut() {
                last.tests.push(count);
            }
            count += 1;
        }
    }
    Ok(subtasks)
}

fn sum(count: usize, points_each: f64) -> Group {
    Group {
        members: (0..count).map(|it| Member::test(it, points_each)).collect(),
        most: Some(points_each * count as f64),
        ..Group::default()
    }
}

fn minimum_of_each(subtasks: Vec<Subtask>) -> Group {
    let mut whole = Group {
        most: Some(subtasks.iter().map(|it| it.points).sum()),
        ..Group::default()
    };
    for (number, Subtask { points, tests }) in (1..).zip(subtasks) {
        whole.members.push(Member::Group(Group {
            name: format!("subtask {number}"),
            members: tests.iter().map(|&it| Member::test(it, points)).collect(),
            total: Total::Least,
            most: Some(points),
            ..Group::default()
        }));
    }
    whole
}
