//! Validates samples against a description.

use gridjudge_spec::Strictness;
use gridjudge_spec::description::{Keep, Spec};
use regex::Captures;

use crate::doubt::Doubt;
use crate::pattern::regex;

/// Of a bound, in the description language.
const MAX_DIGITS: f64 = 1e6;

/// An input that is known to be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleInput {
    /// What a warning calls it.
    pub name: String,
    pub input: String,
}

/// The samples that `description` refuses, if it parses.
pub fn refusals(description: &str, samples: &[SampleInput]) -> Option<Vec<Doubt>> {
    let words = samples
        .iter()
        .flat_map(|sample| sample.input.split_whitespace());
    let longest = words.map(str::len).max().unwrap_or(0).max(100);
    // Working out 10^1000000 takes seconds, and to a sample any power beyond its length is alike.
    let shortened = regex!(r"\b10\^(\d+(?:e\d+)?)").replace_all(description, |power: &Captures| {
        let is_beyond = power[1]
            .parse()
            .is_ok_and(|digits: f64| digits > longest as f64 && digits <= MAX_DIGITS);
        if is_beyond {
            format!("10^{}", longest + 1)
        } else {
            power[0].to_owned()
        }
    });
    let spec = Spec::parse(&shortened).ok()?;
    let refusals = samples.iter().filter_map(|sample| {
        let input = sample.input.as_bytes();
        let error = spec.read(input, Strictness::Lenient, Keep::Nothing).err()?;
        Some(Doubt::RefusedSample {
            name: sample.name.clone(),
            why: error.failure.to_string(),
        })
    });
    Some(refusals.collect())
}
