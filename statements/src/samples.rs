//! Holds samples against a description.

use gridjudge_inputs::{Description, Strictness};

/// An input that is known to be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// What a warning calls it.
    pub name: String,
    pub input: String,
}

/// A line for each sample that `description` refuses, or why it is no description at all.
pub fn refusals(description: &str, samples: &[Sample]) -> Result<Vec<String>, String> {
    let description = Description::parse_syntax(description).map_err(|error| error.to_string())?;
    let refusals = samples.iter().filter_map(|sample| {
        let failure = description.validate(sample.input.as_bytes(), Strictness::Lenient).err()?;
        Some(format!("{} does not fit: {failure}", sample.name))
    });
    Ok(refusals.collect())
}
