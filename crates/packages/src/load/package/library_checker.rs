//! A problem of Library Checker: `info.toml`, and tests that are generated and checked against their hashes.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridjudge_judge::Verdict::*;
use gridjudge_judge::expectation::{Expectation, VerdictRule};
use gridjudge_judge::scoring::Grading;
use gridjudge_judge::store::{self, Key};
use gridjudge_judge::tool::GENERATOR;
use gridjudge_judge::{Protocol, TestEntry, Verdict, excerpt, files};
use serde::Deserialize;

use super::builder::{Package, PackagedProgram, StatedLimits};
use super::generated::{FileOrigin, TestFile};

const MAX_TESTS: u64 = 10_000;
const WRONG: [Verdict; 2] = [WrongAnswer, Malformed];
const CRASHES: [Verdict; 2] = [RuntimeError, MemoryLimit];

#[derive(Deserialize)]
struct Info {
    timelimit: f64,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<ListedSolution>,
    #[serde(default)]
    params: toml::Table,
    verifier: Option<String>,
    checker: Option<String>,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ListedSolution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_tle: bool,
    allow_re: bool,
    function: bool,
}

pub fn read(package: &mut Package) -> Result<String> {
    let root = package.root;
    gridjudge_runner::reads::note(&root.join("info.toml"));
    let text = files::read_text(&root.join("info.toml"))?;
    let info: Info = toml::from_str(&text)
        .map_err(|error| anyhow!("info.toml: {}", excerpt::one_line(&error.to_string())))?;
    let real = dunce::canonicalize(root)?;
    let common = real
        .ancestors()
        .take(4)
        .map(|it| it.join("common"))
        .find(|it| it.is_dir());
    let params = params_header(&info.params)?;
    // Sources name it as `params.h` or as `../params.h`.
    let headers = store::folder(store::PROGRAMS, &Key::default().with(&params), |folder| {
        fs::create_dir(folder.join("below"))?;
        Ok(fs::write(folder.join("params.h"), &params)?)
    })?;
    package.set_limits(StatedLimits {
        time: Some(info.timelimit),
        memory: Some(1024.0),
        ..StatedLimits::default()
    })?;
    let searched = [headers.join("below"), headers]
        .into_iter()
        .chain(common.clone());
    package.problem.build_spec.shared_headers = Some(root.to_owned());
    package.problem.build_spec.flags = searched
        .map(|folder| format!("-I{}", folder.display()))
        .collect();
    let checker = root.join(info.checker.as_deref().unwrap_or("checker.cpp"));
    package.set_checkers(&[checker.into()], Protocol::Testlib)?;
    let verifier = root.join(info.verifier.as_deref().unwrap_or("verifier.cpp"));
    if verifier.exists() {
        package.add_validator(&verifier.into(), &[0])?;
    }
    package.problem.grading = Some(Grading::default());
    let correct = ListedSolution {
        name: "correct.cpp".to_owned(),
        ..ListedSolution::default()
    };
    let others = info.solutions.iter().filter(|it| it.name != correct.name);
    for solution in [&correct].into_iter().chain(others) {
        let mut program = PackagedProgram::from(root.join("sol").join(&solution.name));
        if solution.function {
            program.hints.flags = vec![
                format!("-I{}", real.join("grader").display()),
                real.join("grader/grader.cpp").display().to_string(),
            ];
        }
        package.add_solution(program, expectation(solution)?);
    }
    let own_folders = ["", "gen", "sol", "lib"].map(|name| root.join(name));
    let folders = own_folders.into_iter().chain(common);
    let is_header = |path: &PathBuf| path.extension().is_some_and(|it| it == "h" || it == "hpp");
    let shared = folders
        .flat_map(|it| files::entries_in(&it))
        .filter(is_header)
        .fold(Key::default().with(params), |key, path| {
            key.with_contents_of(&path)
        });
    read_tests(package, &info, &shared)?;
    Ok("a Library Checker problem".to_owned())
}

fn params_header(params: &toml::Table) -> Result<String> {
    let line = |(name, value): (&String, &toml::Value)| match value {
        toml::Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
        toml::Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
        toml::Value::String(text) => Ok(format!("#define {name} \"{text}\"\n")),
        _ => bail!(
            "info.toml: the parameter {} is no number and no text",
            excerpt::one_line(name)
        ),
    };
    params.iter().map(line).collect()
}

fn expectation(solution: &ListedSolution) -> Result<Expectation> {
    let required = match solution.expect.as_deref() {
        None => &[][..],
        Some("WA") => &WRONG,
        Some("TLE") => &[TimeLimit],
        Some("RE") => &CRASHES,
        Some(other) => bail!(
            "info.toml: expect = {} is not supported",
            excerpt::one_line(other)
        ),
    };
    // The package's own tools limit no memory, and a slow solution may fill ours before its time is up.
    let may_time_out = solution.allow_tle || required == [TimeLimit];
    let allowed = [
        (solution.allow_wa, &WRONG[..]),
        (may_time_out, &[TimeLimit, MemoryLimit]),
        (solution.allow_re, &CRASHES),
    ];
    let allowed = allowed.iter().filter(|it| it.0).flat_map(|it| it.1);
    Ok(Expectation {
        also_met_by: Vec::from_iter(may_time_out.then_some(MemoryLimit)),
        ..Expectation::of(VerdictRule::new(
            required,
            &Vec::from_iter(allowed.copied()),
        ))
    })
}

/// `shared` stands for the headers, which any program may include.
fn read_tests(package: &mut Package, info: &Info, shared: &Key) -> Result<()> {
    let root = package.root;
    let mut hashes = BTreeMap::<String, String>::new();
    if root.join("hash.json").exists() {
        let text = files::read_text(&root.join("hash.json"))?;
        hashes = serde_json::from_str(&text).context("hash.json")?;
    } else {
        package.skip("the tests' hashes, as there is no hash.json");
    }
    let cache = store::data_of(root)?;
    let solution = Key::default().with_contents_of(&root.join("sol/correct.cpp"));
    for tests in &info.tests {
        ensure!(
            tests.number <= MAX_TESTS,
            "info.toml: a generator has over {MAX_TESTS} tests"
        );
        let source = root.join("gen").join(&tests.name);
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let is_stored = tests.name.ends_with(".in");
        if !is_stored {
            let generator = package.tool(GENERATOR, &source.clone().into())?;
            package.generated.generators.push(generator);
        }
        for number in 0..tests.number {
            let name = format!("{stem}_{number:02}");
            let shown = files::name_of(name.as_ref());
            let hash = |extension| match hashes.get(&format!("{name}.{extension}")) {
                None if !hashes.is_empty() => bail!("hash.json has no hash for {shown}"),
                hash => Ok(hash.cloned()),
            };
            let (key, origin) = if is_stored {
                let stored = source.with_file_name(format!("{name}.in"));
                (
                    shared.clone().with_contents_of(&stored),
                    FileOrigin::Copy(stored),
                )
            } else {
                let origin = FileOrigin::Generate {
                    generator: package.generated.generators.len() - 1,
                    args: vec![number.to_string()],
                    file: None,
                };
                (shared.clone().with_contents_of(&source), origin)
            };
            let key = key.with(&name).with(hash("in")?.unwrap_or_default());
            let input = cache.join(key.name()).with_extension("in");
            let key = key
                .with(solution.name())
                .with(hash("out")?.unwrap_or_default());
            let answer = cache.join(key.name()).with_extension("ans");
            for (target, origin, extension) in [
                (&input, origin, "in"),
                (&answer, FileOrigin::Solve(input.clone()), "out"),
            ] {
                package.generated.files.push(TestFile {
                    test: shown.clone(),
                    target: target.clone(),
                    origin,
                    sha256: hash(extension)?,
                });
            }
            let test = TestEntry::declared(&name, input, Some(answer), Arc::default());
            package.tests.push(test);
        }
    }
    Ok(())
}
