//! Tests of descriptions and readers.

mod agreement;
mod describing;
mod generating;
mod outputs;
mod reading;
mod real_problems;
mod shrinking;

use std::path::PathBuf;

use gridjudge_spec::description::{InputPlan, Keep, Spec, SpecInput};
use gridjudge_spec::{CheckError, DescriptionError, Strictness};

/// Parses `text`, and fails if no input satisfies it.
fn satisfiable(text: &str) -> Result<Spec, DescriptionError> {
    let spec = Spec::parse(text)?;
    spec.ensure_possible()?;
    Ok(spec)
}

/// Short forms of calls that the tests make often.
trait SpecExt {
    fn validate(&self, input: &[u8], strictness: Strictness) -> Result<(), CheckError>;
    fn input(&self, plan: &InputPlan) -> SpecInput;
    fn largest(&self) -> SpecInput;
}

impl SpecExt for Spec {
    fn validate(&self, input: &[u8], strictness: Strictness) -> Result<(), CheckError> {
        let result = self.read(input, strictness, Keep::Nothing);
        result.map(drop).map_err(|error| error.failure)
    }

    fn input(&self, plan: &InputPlan) -> SpecInput {
        self.generate(plan, Keep::Text).unwrap()
    }

    fn largest(&self) -> SpecInput {
        self.input(&self.largest_plan(1))
    }
}

/// The descriptions in a file of several, each with the title above it.
fn sections(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("\n## ")
        .skip(1)
        .map(|section| section.split_once('\n').unwrap())
}

/// A folder of other people's data, unless there is none and the test is skipped.
fn corpus(folder: &str) -> Option<PathBuf> {
    let Some(corpus) = std::env::var_os("GRIDJUDGE_CORPUS") else {
        let may_skip = std::env::var_os("GRIDJUDGE_NO_SKIP").is_none();
        assert!(may_skip, "GRIDJUDGE_CORPUS is not set");
        eprintln!("skipped: GRIDJUDGE_CORPUS is not set");
        return None;
    };
    Some(PathBuf::from(corpus).join(folder))
}

fn text_of(input: &SpecInput) -> &str {
    str::from_utf8(&input.text).unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .filter_map(|token| token.parse().ok())
        .collect()
}
