//! Failures that the fuzzer found, kept as ordinary tests: `NAME.in`, and `NAME.out` if the
//! answer is known.

use std::path::PathBuf;

use anyhow::Result;
use gridjudge_checker::{Scale, Strictness};

use super::tests::Test;
use super::{Task, discover};
use crate::files;

pub const FOLDER: &str = "gridjudge-failures";
/// Inputs past the judge's limits are kept apart, and run only with `--large`.
const LARGE: &str = "large";

fn folder(task: &Task) -> PathBuf {
    match &task.folder {
        Some(folder) if folder.as_os_str() == "." => FOLDER.into(),
        Some(folder) => folder.join(FOLDER),
        None => [FOLDER, &task.name].iter().collect(),
    }
}

pub fn inputs(task: &Task) -> Result<Vec<PathBuf>> {
    let large = (task.scale == Scale::Large).then(|| folder(task).join(LARGE));
    let folders = [folder(task)]
        .into_iter()
        .chain(large)
        .filter(|folder| folder.is_dir());
    let inputs: Result<Vec<_>> = folders.map(|folder| discover::inputs(&folder)).collect();
    Ok(inputs?.concat())
}

/// Returns the input's path. Saving the same test again changes nothing.
pub fn save(task: &Task, test: &Test) -> Result<PathBuf> {
    let is_large = task.bundled().is_some_and(|problem| {
        let valid = problem.validate(&mut &test.input[..], Scale::Judge, Strictness::Lenient);
        valid.is_err()
    });
    let folder = if is_large {
        folder(task).join(LARGE)
    } else {
        folder(task)
    };
    let mut number = 1;
    loop {
        let input = folder.join(format!("{number}.in"));
        let answer = input.with_extension("out");
        // An answer left without its input belongs to some other test.
        if (input.exists() || !answer.exists()) && files::write_new(&input, &test.input)? {
            if let Some(text) = &test.answer {
                files::write_new(&answer, text)?;
            }
            return Ok(input);
        }
        number += 1;
    }
}
