//! `submissions/`, and what its folders, its `submissions.yaml` and DOMjudge's comments expect.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use gridjudge_judge::Verdict::*;
use gridjudge_judge::build_spec::{self, ProgramInfo};
use gridjudge_judge::expectation::{
    CRASHES, Expectation, FAILURES, Glob, JurySolution, VerdictRule, WRONG,
};
use gridjudge_judge::{Submission, Verdict, files};
use itertools::Itertools;

use super::domjudge;
use super::format::KattisFormat;
use crate::load::package::yaml::Yaml;

const RULE_KEYS: &str = "permitted required score message use_for_time_limit language entrypoint authors model_solution";
/// DOMjudge reads no comment in these.
const STANDARD_FOLDERS: [&str; 4] = [
    "accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
];

/// For a folder that is no Kattis package.
pub fn submissions_in(root: &Path) -> Result<Vec<JurySolution>> {
    read(root, KattisFormat::default(), &mut Vec::new())
}

pub fn read(
    root: &Path,
    format: KattisFormat,
    skipped: &mut Vec<String>,
) -> Result<Vec<JurySolution>> {
    let top = root.join("submissions");
    let yaml = Yaml::read(root, &top.join("submissions.yaml"), &BTreeMap::new())?;
    let patterns: Vec<_> = yaml
        .keys()
        .map(|key| anyhow::Ok((key, pattern(&yaml, key)?, yaml.map(key)?)))
        .try_collect()?;
    let folders = format.entries_in(&top, skipped);
    let paths = folders.iter().flat_map(|it| format.entries_in(it, skipped));
    let mut jury_solutions = Vec::new();
    for path in paths.filter(|path| !path.ends_with("__pycache__")) {
        let parts = path.strip_prefix(&top)?.iter();
        let name = parts.map(|part| part.to_string_lossy()).join("/");
        let folder = name.split('/').next().unwrap_or_default();
        let mut expected = by_folder(folder, format);
        let reads_comment = if format.is_legacy {
            !STANDARD_FOLDERS.contains(&folder)
        } else {
            expected.is_empty() && !yaml.has(folder)
        };
        if reads_comment && let Some(verdicts) = domjudge::expected_results(&path) {
            expected = Expectation {
                one_of: Some(verdicts).filter(|it| !it.is_empty()),
                ..Expectation::default()
            };
        }
        let mut hints = ProgramInfo::packaged();
        for (key, pattern, entry) in &patterns {
            if !pattern.covers(&name) {
                continue;
            }
            hints.language = entry.text("language")?.or(hints.language);
            hints.entry = entry.text("entrypoint")?.or(hints.entry);
            // The folder's own name replaces its usual rule, key by key.
            let mut usual = VerdictRule::default();
            if *key == folder && !expected.rules.is_empty() {
                usual = expected.rules.remove(0);
            }
            add_rules(&mut expected.rules, entry, usual)?;
        }
        jury_solutions.push(JurySolution {
            name: files::name_of(format!("submissions/{name}").as_ref()),
            source: Submission::File(path),
            hints,
            expected,
        });
    }
    // The first serves as the brute force, so a quick one is best.
    let is_quick = |solution: &JurySolution| {
        let language = solution.source.path().and_then(build_spec::language_of);
        matches!(language, Some("cpp" | "c" | "rust"))
    };
    jury_solutions.sort_by_key(|it| {
        (
            !it.expected.is_trusted(),
            it.expected.is_trusted() && !is_quick(it),
        )
    });
    Ok(jury_solutions)
}

/// An entry has a rule for all the tests, and one under each key that is a pattern of tests.
fn add_rules(rules: &mut Vec<VerdictRule>, entry: &Yaml, usual: VerdictRule) -> Result<()> {
    let own = rule(entry, usual)?;
    let expects_something = own.permitted.is_some()
        || own.required.is_some()
        || own.score.is_some()
        || own.message.is_some();
    if expects_something {
        rules.push(own);
    } else if own.is_untimed {
        rules.iter_mut().for_each(|other| other.is_untimed = true);
    }
    for tests in entry.unknown_keys(RULE_KEYS) {
        let scoped = VerdictRule {
            tests: Some(pattern(entry, tests)?),
            ..VerdictRule::default()
        };
        let inner = entry.map(tests)?;
        inner.refuse_unknown_keys(RULE_KEYS)?;
        rules.push(rule(&inner, scoped)?);
    }
    Ok(())
}

fn pattern(yaml: &Yaml, key: &str) -> Result<Glob> {
    let text = if key.contains('{') {
        key.replace(' ', "")
    } else {
        key.to_owned()
    };
    Glob::new(text.trim_end_matches('/')).map_err(|error| yaml.mistake(key, error))
}

fn by_folder(folder: &str, format: KattisFormat) -> Expectation {
    let also = |verdicts: &'static [Verdict]| if format.is_legacy { verdicts } else { &[] };
    let rule = match folder {
        "accepted" => VerdictRule::new(&[], &[]),
        "wrong_answer" => VerdictRule::new(&WRONG, &[]),
        "time_limit_exceeded" => VerdictRule::new(&[TimeLimit], also(&WRONG)),
        "run_time_error" | "runtime_error" => VerdictRule::new(&CRASHES, also(&FAILURES)),
        "rejected" => VerdictRule::new(&FAILURES, &[]),
        "brute_force" => VerdictRule::new(&[TimeLimit, RuntimeError, MemoryLimit], &[]),
        "partially_accepted" => {
            return Expectation {
                is_partial: true,
                ..Expectation::default()
            };
        }
        "compiler_error" => return Expectation::one_of(&[CompileError]),
        "no_output" => return Expectation::one_of(&WRONG),
        "output_limit" => return Expectation::one_of(&[OutputLimit]),
        _ => return Expectation::default(),
    };
    let also_met_by = rule
        .required
        .clone()
        .filter(|_| format.is_legacy && format.has_scores)
        .unwrap_or_default();
    Expectation {
        also_met_by,
        ..Expectation::of(rule)
    }
}

fn rule(yaml: &Yaml, mut rule: VerdictRule) -> Result<VerdictRule> {
    let verdicts = |key: &str| {
        let of_word = |word: &String| match word.as_str() {
            "AC" => Ok(&[Accepted][..]),
            "WA" => Ok(&WRONG[..]),
            "TLE" => Ok(&[TimeLimit][..]),
            "RTE" => Ok(&CRASHES[..]),
            other => Err(yaml.unsupported(key, other)),
        };
        let sets: Vec<_> = yaml.words(key)?.iter().map(of_word).try_collect()?;
        anyhow::Ok(yaml.has(key).then(|| sets.concat()))
    };
    rule.permitted = verdicts("permitted")?.or(rule.permitted);
    rule.required = verdicts("required")?.or(rule.required);
    rule.message = yaml.text("message")?;
    rule.score = match yaml.numbers("score")?[..] {
        [] => None,
        [exact] => Some((exact, exact)),
        [least, most] => Some((least, most)),
        _ => return Err(yaml.mistake("score", "expected one number or two")),
    };
    match yaml.text("use_for_time_limit")?.as_deref() {
        Some("lower") => rule
            .permitted
            .get_or_insert_with(|| [&[Accepted], &FAILURES[..]].concat())
            .retain(|&it| it != TimeLimit),
        Some("upper") => rule.required = Some(vec![TimeLimit]),
        _ => rule.is_untimed |= yaml.switch("use_for_time_limit")? == Some(false),
    }
    Ok(rule)
}
