//! Keeps a case that the user has typed or pasted as a test of their folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridjudge_spec::Strictness;
use gridjudge_spec::description::Keep;
use itertools::Itertools;

use crate::files::{self, MAX_TEST_BYTES};
use crate::pool::Worker;
use crate::problem::Problem;

/// What a file or standard input holds, as a test would have it. `None` if that is blank.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let mut text = files::read_clean(path, MAX_TEST_BYTES)?;
    if !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    Ok((!text.trim_ascii().is_empty()).then_some(text))
}

/// Returns the input as it is to be stored. An invalid test would turn every later run into a FAIL,
/// and one with other line breaks would fail a right solution that reads lines.
pub fn validated(problem: &Problem, worker: &mut Worker, input: Vec<u8>) -> Result<Vec<u8>> {
    let mut validate = || {
        let input = laid_out(problem, input.clone())?;
        problem.inputs.admit(worker, &input[..].into())?;
        anyhow::Ok(input)
    };
    validate().context("the test was not added")
}

/// Spare spaces and blank lines are dropped, and then the lines must be the description's.
fn laid_out(problem: &Problem, input: Vec<u8>) -> Result<Vec<u8>> {
    let Some(description) = &problem.inputs.description else {
        return Ok(input);
    };
    let refusal = |text: &[u8], strictness| {
        let invalid = description
            .spec
            .read(text, strictness, Keep::Nothing)
            .err()?;
        (!invalid.is_undecided).then(|| description.validation_error(invalid, text))
    };
    if let Some(error) = refusal(&input, Strictness::Lenient) {
        return Err(error);
    }
    let text = String::from_utf8_lossy(&input);
    let lines = text
        .lines()
        .map(|line| line.split_ascii_whitespace().join(" ") + "\n");
    let all_lines: String = lines.clone().collect();
    // An empty array has a blank line of its own.
    if refusal(all_lines.as_bytes(), Strictness::Strict).is_none() {
        return Ok(all_lines.into());
    }
    let full_lines: String = lines.filter(|line| line != "\n").collect();
    match refusal(full_lines.as_bytes(), Strictness::Strict) {
        Some(error) => Err(error),
        None => Ok(full_lines.into()),
    }
}

/// Writes `test/NAME.in` and `test/NAME.out`, by default under the first free name. Returns
/// their paths.
pub fn add(
    problem: &Problem,
    name: Option<&str>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Vec<PathBuf>> {
    let folder = problem
        .test_set
        .folder
        .as_ref()
        .context("a test can be added only to a folder")?;
    let paths = |name: &str| {
        ["in", "out", "ans"].map(|kind| folder.join("test").join(format!("{name}.{kind}")))
    };
    let is_free = |name: &str| {
        paths(name)
            .iter()
            .all(|path| path.symlink_metadata().is_err())
    };
    let name = match name {
        Some(name) => name.strip_suffix(".in").unwrap_or(name).to_owned(),
        None => (1u64..)
            .map(|number| format!("own-{number}"))
            .find(|name| is_free(name))
            .unwrap_or_default(),
    };
    let shown = files::name_of(name.as_ref());
    ensure!(
        !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\']),
        "`{shown}` cannot name a test: give a name with no folder and no dot at its start"
    );
    let [input_path, answer_path, _] = paths(&name);
    ensure!(
        is_free(&name) && files::write_new(&input_path, input)?,
        "there is a test called {shown} already; choose another name"
    );
    if let Some(answer) = answer {
        let written = files::write_new(&answer_path, answer).and_then(|is_ours| {
            ensure!(is_ours, "{} exists already", files::name_of(&answer_path));
            Ok(())
        });
        written.inspect_err(|_| drop(std::fs::remove_file(&input_path)))?;
    }
    Ok([input_path]
        .into_iter()
        .chain(answer.map(|_| answer_path))
        .collect())
}
