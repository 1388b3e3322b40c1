//! The tests of a Polygon package, stored or to be made, and their groups.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::scoring::{Grading, Group, Member, Total};
use gridjudge_judge::store::{self, Key};
use gridjudge_judge::tool::GENERATOR;
use gridjudge_judge::{FullPoints, TestConfig, TestEntry, files};
use gridjudge_spec::text::quote;
use itertools::Itertools;
use roxmltree::Node;

use super::xml::{self, all};
use crate::load::package::builder::Package;
use crate::load::package::generated::{FileOrigin, TestFile};

/// The ways in which a checker gets at its test's group.
const GROUP_SIGNS: [&str; 6] = [
    "checker.group(",
    "checker.testset(",
    "getGroup(",
    "getTestset(",
    "--group",
    "--testset",
];

fn group_args(test: Node) -> Vec<String> {
    let mut args = vec!["--testset", "tests"];
    // A validator's own test may name another testset.
    if let Some(testset) = test.attribute("testset") {
        args[1] = testset;
    }
    if let Some(group) = test.attribute("group") {
        args.extend(["--group", group]);
    }
    args.into_iter().map(str::to_owned).collect()
}

pub fn config(test: Node) -> TestConfig {
    TestConfig {
        validator_args: BTreeMap::from([(String::new(), group_args(test))]),
        full_points: Some(FullPoints::OfAnswer),
        ..TestConfig::default()
    }
}

/// An older testlib takes any more arguments for a mistake, so only a checker that reads them gets them.
fn checker_reads_group(package: &Package, resources: &[PathBuf]) -> bool {
    let checkers = package.problem.jury.checkers().iter();
    let headers = resources
        .iter()
        .filter(|it| files::lower_stem(it) != "testlib");
    checkers
        .map(|checker| &checker.tool.path)
        .chain(headers)
        .flat_map(|path| files::read_text(path))
        .any(|text| GROUP_SIGNS.iter().any(|sign| text.contains(sign)))
}

/// Stands for the programs that make the answers.
fn key_of_solving(package: &Package, resources: &Key) -> Key {
    let mut key = resources.clone();
    if let Some(main) = package.problem.jury_solutions.first()
        && let Some(path) = main.source.path()
    {
        key = key.with_contents_of(path);
    }
    if let Some(interactor) = &package.problem.jury.interactor {
        key = key.with_contents_of(&interactor.tool.path);
    }
    key
}

pub fn read(package: &mut Package, problem: Node, testset: Node) -> Result<()> {
    let root = package.root;
    let tests = all(testset, "tests/test");
    if let Ok(count) = xml::text(testset, "test-count") {
        ensure!(
            count == tests.len().to_string(),
            "problem.xml counts {} tests, and lists {}",
            quote(count.as_bytes()),
            tests.len()
        );
    }
    for executable in all(problem, "files/executables/executable") {
        // One that is missing matters only if a test needs it.
        let program = xml::program(root, executable)?;
        if program.path.exists() {
            let generator = package.tool(GENERATOR, &program)?;
            package.generated.generators.push(generator);
        }
    }
    let resources = all(problem, "files/resources/file")
        .into_iter()
        .filter_map(|it| xml::within(root, it.attribute("path")?).ok())
        .collect_vec();
    let shared = resources
        .iter()
        .fold(Key::default(), |key, path| key.with_contents_of(path));
    let solving = key_of_solving(package, &shared);
    let passes_group = checker_reads_group(package, &resources);
    let percent = testset
        .parent()
        .and_then(|judging| judging.attribute("treat-points-from-checker-as-percent"));
    let cache = store::data_of(root)?;
    let mut worths = Vec::new();
    for (number, &test) in (1..).zip(&tests) {
        let mut input = xml::numbered(root, testset, "input-path-pattern", number)?;
        let name = package.name_of(&input).replace('\\', "/");
        let mut key = Key::default().with_state_of(&input);
        if !input.exists() {
            let (origin, own_key) = generator_call(package, test, &shared)
                .with_context(|| format!("the test {name} is missing"))?;
            key = own_key;
            input = cache.join(key.name()).with_extension("in");
            add_file(package, &name, &input, origin);
        }
        let mut answer = xml::numbered(root, testset, "answer-path-pattern", number)?;
        if !answer.exists() {
            let key = solving.clone().with(key.name());
            answer = cache.join(key.name()).with_extension("ans");
            add_file(package, &name, &answer, FileOrigin::Solve(input.clone()));
        }
        let points = xml::number("points", test.attribute("points").unwrap_or("0"))?;
        let mut config = config(test);
        if percent == Some("true") {
            config.full_points = Some(FullPoints::Percent);
        } else if points > 0.0 {
            config.full_points = Some(FullPoints::Stated(points.to_bits()));
        }
        if passes_group {
            config.testlib_args = group_args(test);
        }
        let config = Arc::new(config);
        // The last tests are the least restricted.
        package.set_usual_config(config.clone());
        package
            .tests
            .push(TestEntry::declared(&name, input, Some(answer), config));
        worths.push(points);
    }
    let whole = groups(testset, &tests, &worths)?;
    package.problem.grading = Some(Grading {
        has_scores: whole.most.is_some_and(|most| most > 0.0),
        root: whole,
        grader: None,
    });
    Ok(())
}

fn add_file(package: &mut Package, test: &str, target: &Path, origin: FileOrigin) {
    package.generated.files.push(TestFile {
        test: test.to_owned(),
        target: target.to_owned(),
        origin,
        sha256: None,
    });
}

/// How a test's input is made, and the key of all that goes into it.
fn generator_call(package: &Package, test: Node, shared: &Key) -> Result<(FileOrigin, Key)> {
    let command = test.attribute("cmd").context("it is not generated")?;
    let mut words = shlex::split(&command.replace('\\', "\\\\"))
        .filter(|words| !words.is_empty())
        .context("its command cannot be split into words")?;
    let program = words.remove(0);
    let generators = &package.generated.generators;
    let generator = generators
        .iter()
        .position(|it| it.path.file_stem().is_some_and(|stem| *stem == *program));
    let generator = generator.with_context(|| {
        format!(
            "the package has no source of the generator {}",
            quote(program.as_bytes())
        )
    })?;
    let file = test.attribute("from-file").map(str::to_owned);
    let key = shared
        .clone()
        .with_contents_of(&generators[generator].path)
        .with(command)
        .with(file.as_deref().unwrap_or_default());
    let origin = FileOrigin::Generate {
        generator,
        args: words,
        file,
    };
    Ok((origin, key))
}

/// A group comes after those that it depends on.
fn groups(testset: Node, tests: &[Node], worths: &[f64]) -> Result<Group> {
    let declared = all(testset, "groups/group");
    let mut waiting = Vec::new();
    for name in tests.iter().map(|test| test.attribute("group")).unique() {
        let indices = tests
            .iter()
            .positions(|test| test.attribute("group") == name)
            .collect_vec();
        let node = declared
            .iter()
            .copied()
            .find(|it| it.attribute("name") == name);
        let is_whole = match node.and_then(|it| it.attribute("points-policy")) {
            Some("complete-group") => true,
            Some("each-test") | None => false,
            Some(other) => bail!(
                "problem.xml: the points-policy {} is not supported",
                quote(other.as_bytes())
            ),
        };
        let stated = node
            .and_then(|it| it.attribute("points"))
            .filter(|_| is_whole)
            .map(|it| xml::number("points", it))
            .transpose()?;
        let needs = node
            .into_iter()
            .flat_map(|it| all(it, "dependencies/dependency"));
        waiting.push(Group {
            name: name.map_or("tests".to_owned(), |name| format!("group {name}")),
            total: if is_whole {
                Total::AllOrNothing
            } else {
                Total::Sum
            },
            most: Some(stated.unwrap_or(indices.iter().map(|&index| worths[index]).sum())),
            needs: needs
                .filter_map(|it| it.attribute("group"))
                .map(|name| format!("group {name}"))
                .collect(),
            members: indices
                .into_iter()
                .map(|index| Member::test(index, worths[index]))
                .collect(),
            ..Group::default()
        });
    }
    let mut root = Group {
        most: waiting.iter().map(|it| it.most).sum(),
        ..Group::default()
    };
    while !waiting.is_empty() {
        let ready = waiting.iter().position(|group| {
            !waiting
                .iter()
                .any(|other| group.needs.contains(&other.name))
        });
        root.members.push(Member::Group(waiting.remove(
            ready.context("problem.xml: groups depend on each other in a circle")?,
        )));
    }
    Ok(root)
}
