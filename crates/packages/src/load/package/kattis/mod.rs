//! The Kattis format, legacy and 2025-09, and the drafts and DOMjudge's dialect between them.

mod data;
mod domjudge;
mod format;
mod groups;
mod submissions;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::scoring::Grading;
use gridjudge_judge::units::MB;
use gridjudge_judge::{Derivation, KATTIS_VALID, Protocol, Verifier, files, jury};
use gridjudge_runner::JudgeMacro;
use gridjudge_spec::text::quote;
use itertools::Itertools;

use super::builder::{Package, PackagedProgram, StatedLimits};
use super::yaml::Yaml;
pub use domjudge::refuse_installed_jury;
use format::KattisFormat;
pub use submissions::submissions_in;

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license rights_owner embargo_until limits keywords languages allow_file_writing constants validation validator_flags scoring grading oj_tags";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output code validation_time validation_memory validation_output validation_passes compilation_time compilation_memory";
/// Packages keep notes of their own in `problem.yaml`. A key with one of these in it is no note.
const JUDGING_WORDS: &str =
    "check constant flag format grad interact limit memory scor time toleran valid";

pub fn read(package: &mut Package) -> Result<String> {
    let root = package.root;
    let yaml = Yaml::read(root, &root.join("problem.yaml"), &BTreeMap::new())?;
    let version = yaml.text("problem_format_version")?;
    let version = version.as_deref().unwrap_or("legacy");
    let format = KattisFormat::read(&yaml, version)?;
    refuse_unsupported(package, &yaml, format)?;

    let build_spec = &mut package.problem.build_spec;
    build_spec.constants = constants(&yaml.map("constants")?)?;
    build_spec.included = Some(root.join("include")).filter(|folder| folder.is_dir());
    build_spec.languages =
        Some(yaml.words("languages")?).filter(|it| !it.is_empty() && *it != ["all"]);
    build_spec.prefers_pypy = true;
    build_spec.may_have_python_2 = version.starts_with("legacy");
    package.problem.toolchains.judge_macro = JudgeMacro::Undefined;

    let tree = data::read(package, format, yaml.words("validator_flags")?)?;
    read_limits(package, &yaml.map("limits")?, format)?;
    read_checkers(package, format)?;
    let folders = [
        "input_validators",
        "input_format_validators",
        "input_validator",
    ];
    for program in programs_in(package, format, &folders) {
        package.add_validator(&program, &[KATTIS_VALID])?;
    }
    let grader = match &programs_in(package, format, &["graders"])[..] {
        [] => None,
        [program] => Some(package.tool("grader", program)?),
        _ => bail!("graders/ has more than one program"),
    };
    let whole = groups::read(&tree, format)?;
    ensure!(
        grader.is_some() || !whole.uses_grader(),
        "a group has `grading: custom`, and graders/ has no program"
    );
    package.problem.grading = Some(Grading {
        root: whole,
        grader,
        has_scores: format.has_scores,
    });
    package.problem.jury_solutions =
        submissions::read(root, format, &mut package.problem.unsupported)?;
    Ok(format!("a Kattis package ({version})"))
}

fn refuse_unsupported(package: &mut Package, yaml: &Yaml, format: KattisFormat) -> Result<()> {
    for key in yaml.unknown_keys(KEYS) {
        let lower = key.to_lowercase();
        if JUDGING_WORDS.split(' ').any(|word| lower.contains(word)) {
            return Err(yaml.unknown(key));
        }
        package.skip(format!("the key {} of problem.yaml", quote(key.as_bytes())));
    }
    for key in ["scoring", "grading"] {
        if yaml.has_map(key)
            && yaml
                .map(key)?
                .text("objective")?
                .is_some_and(|it| it != "max")
        {
            return Err(yaml.unsupported(key, "objective: min"));
        }
    }
    ensure!(
        programs_in(package, format, &["static_validator"]).is_empty(),
        "static_validator/: a static validator is not supported"
    );
    if !programs_in(package, format, &["answer_validators"]).is_empty() {
        package.skip("answer_validators/, which are no part of the format");
    }
    Ok(())
}

fn constants(yaml: &Yaml) -> Result<BTreeMap<String, String>> {
    let mut all = BTreeMap::new();
    for name in yaml.keys() {
        let value = if yaml.has_map(name) {
            let variants = yaml.map(name)?;
            for variant in variants.keys() {
                all.extend(
                    variants
                        .text(variant)?
                        .map(|text| (format!("{name}.{variant}"), text)),
                );
            }
            variants.text("value")?
        } else {
            yaml.text(name)?
        };
        let value = value.ok_or_else(|| yaml.mistake(name, "it has no `value`"))?;
        all.extend([
            (format!("{name}.value"), value.clone()),
            (name.to_owned(), value),
        ]);
    }
    Ok(all)
}

/// Without the headers and notes that lie beside them.
fn programs_in(
    package: &mut Package,
    format: KattisFormat,
    folders: &[&str],
) -> Vec<PackagedProgram> {
    let is_program = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        !["h", "hpp", "md", "txt", "pyc"].contains(&&*extension)
            && !["readme", "__pycache__", "makefile"].contains(&&*files::lower_stem(path))
    };
    let skipped = &mut package.problem.unsupported;
    folders
        .iter()
        .flat_map(|folder| format.entries_in(&package.root.join(folder), skipped))
        .filter(is_program)
        .map_into()
        .collect()
}

fn read_checkers(package: &mut Package, format: KattisFormat) -> Result<()> {
    let checkers = match &programs_in(package, format, &["output_validator"])[..] {
        [] => programs_in(package, format, &["output_validators"]),
        [only] if only.path.is_dir() => vec![only.clone()],
        _ => vec![package.root.join("output_validator").into()],
    };
    let needs_one = format.has_custom_validation || !format.is_batch();
    match &checkers[..] {
        [] if needs_one => {
            bail!(
                "problem.yaml asks for custom validation, and the package has no output validator"
            )
        }
        [] => use_default_validator(package),
        _ if format.is_legacy && !needs_one => bail!(
            "it has an output validator, and problem.yaml lacks `validation: custom`; add that, or remove the validator"
        ),
        [_, _, ..] if !format.is_batch() => {
            bail!("several output validators are not supported where they talk to the solution")
        }
        [only] if format.is_interactive => package.set_interactor(only, Protocol::Kattis),
        _ => package.set_checkers(&checkers, Protocol::Kattis),
    }
}

fn use_default_validator(package: &mut Package) -> Result<()> {
    if package.user_sets_jury() {
        return Ok(());
    }
    refuse_installed_jury(package.root)?;
    for test in &package.tests {
        if let Some(config) = test.config() {
            jury::kattis_comparison(&config.kattis_args)
                .with_context(|| format!("the test {}", test.name))?;
        }
    }
    package.set_verifier(Verifier::KattisDefault);
    Ok(())
}

fn factor(yaml: &Yaml, key: &str) -> Result<Option<f64>> {
    match yaml.number(key)? {
        Some(value) if !(0.001..=1000.0).contains(&value) => {
            Err(yaml.mistake(key, "expected a number from 0.001 to 1000"))
        }
        value => Ok(value),
    }
}

fn read_limits(package: &mut Package, limits: &Yaml, format: KattisFormat) -> Result<()> {
    let multipliers = limits.map("time_multipliers")?;
    limits.refuse_unknown_keys(LIMIT_KEYS)?;
    multipliers.refuse_unknown_keys("ac_to_time_limit time_limit_to_tle")?;
    if limits.has("code") {
        package.skip("limits.code, the limit on the size of a source");
    }
    let time = domjudge::time_limit(package, limits.number("time_limit")?)?;
    // Where none is stated it is 8 MB, but many packages count on nobody enforcing that.
    let answers = package.tests.iter().filter_map(|test| test.answer_path());
    let longest = answers.filter_map(|it| files::regular_length(&it)).max();
    let usual_output = (2 * longest.unwrap_or(0)).max(8 * MB) as f64 / MB as f64;
    package.set_limits(StatedLimits {
        time,
        memory: limits.number("memory")?,
        output: limits.number("output")?.or(Some(usual_output)),
        tool_time: limits.number("validation_time")?,
        tool_memory: limits.number("validation_memory")?,
    })?;

    let (usual_factor, usual_margin) = if format.is_legacy {
        (5.0, 2.0)
    } else {
        (2.0, 1.5)
    };
    let derivation = Derivation {
        factor: factor(&multipliers, "ac_to_time_limit")?
            .or(factor(limits, "time_multiplier")?)
            .unwrap_or(usual_factor),
        step: factor(limits, "time_resolution")?.unwrap_or(1.0),
        counts_all: !format.is_legacy,
    };
    if time.is_none() && !package.user_sets_time_limit() {
        package.problem.limits.derivation = Some(derivation);
    }
    package.problem.limits.margin = factor(&multipliers, "time_limit_to_tle")?
        .or(factor(limits, "time_safety_margin")?)
        .unwrap_or(usual_margin)
        .max(1.0);
    if format.is_multi_pass {
        let passes = factor(limits, "validation_passes")?.unwrap_or(2.0);
        package.problem.jury.most_passes = passes as u64;
    }
    Ok(())
}
