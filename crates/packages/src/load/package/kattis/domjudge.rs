//! What DOMjudge adds to the format: `domjudge-problem.ini`, `.timelimit` and comments in submissions.

use std::path::Path;

use anyhow::{Context, Result};
use gridjudge_judge::Verdict::*;
use gridjudge_judge::units::MB;
use gridjudge_judge::{Hint, Verdict, files};
use gridjudge_spec::text::quote;

use crate::load::package::builder::Package;

const INI: &str = "domjudge-problem.ini";
const COMMENT: &str = "@EXPECTED_RESULTS@:";

fn text_of(root: &Path, name: &str) -> Result<Option<String>> {
    let path = root.join(name);
    path.exists().then(|| files::read_text(&path)).transpose()
}

fn ini_value(root: &Path, key: &str) -> Result<Option<String>> {
    let text = text_of(root, INI)?.unwrap_or_default();
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let Some((_, value)) = pairs.rfind(|pair| pair.0.trim() == key) else {
        return Ok(None);
    };
    let before_comment = value.split(';').next().unwrap_or_default();
    let bare = before_comment.trim().trim_matches(['\'', '"']);
    Ok(Some(bare.to_owned()).filter(|it| !it.is_empty()))
}

/// These keys name a checker or an interactor that is installed on the server, and not packaged.
pub fn refuse_installed_jury(root: &Path) -> Result<()> {
    for (key, default, hint) in [
        ("special_compare", "compare", Hint::NameChecker),
        ("special_run", "run", Hint::NameInteractor),
    ] {
        if let Some(name) = ini_value(root, key)?.filter(|it| it != default) {
            let name = quote(name.as_bytes());
            return Err(hint.error(format!(
                "{INI}: {key}: the program {name} is not in the package"
            )));
        }
    }
    Ok(())
}

/// In seconds, from the first of the three places that states one.
pub fn time_limit(package: &mut Package, in_yaml: Option<f64>) -> Result<Option<f64>> {
    let mut limit = in_yaml;
    for (file, text) in [
        (INI, ini_value(package.root, "timelimit")?),
        (".timelimit", text_of(package.root, ".timelimit")?),
    ] {
        let Some(text) = text else { continue };
        let own: f64 = (text.trim().parse().ok())
            .with_context(|| format!("the time limit in {file} is no number"))?;
        let chosen = *limit.get_or_insert(own);
        if own != chosen {
            package.skip(format!(
                "the time limit of {own} s in {file}, as the package also states {chosen} s"
            ));
        }
    }
    Ok(limit)
}

/// Empty for a submission that a person is to look at.
pub fn expected_results(program: &Path) -> Option<Vec<Verdict>> {
    let sources = if program.is_dir() {
        files::entries_in(program)
    } else {
        vec![program.to_owned()]
    };
    let text = sources
        .iter()
        .flat_map(|file| files::read_clean(file, MB))
        .map(|bytes| String::from_utf8_lossy(&bytes).to_uppercase())
        .find(|text| text.contains(COMMENT))?;
    let (_, rest) = text.split_once(COMMENT)?;
    let line = rest.lines().next()?.replace('_', "-");
    let verdicts = |word: &str| match word {
        "CORRECT" | "ACCEPTED" => &[Accepted][..],
        "WRONG-ANSWER" | "NO-OUTPUT" => &[WrongAnswer, Malformed],
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[TimeLimit],
        "RUN-ERROR" | "RUN-TIME-ERROR" => &[RuntimeError, MemoryLimit],
        "OUTPUT-LIMIT" => &[OutputLimit],
        "COMPILER-ERROR" => &[CompileError],
        _ => &[],
    };
    Some(line.split([',', ' ']).flat_map(verdicts).copied().collect())
}
