//! The result: a description, and all that is doubtful about it.

use gridjudge_spec::text::without_bom;
use itertools::Itertools;

use crate::complete::{Guessing, completed};
use crate::doubt::Doubt;
use crate::page::{Exponents, Page};
use crate::samples::{SampleInput, refusals};
use crate::statement::{Understanding, drafted, understand};
use crate::write;

/// A saved page with all its scripts is a few hundred kilobytes.
pub const MAX_STATEMENT_BYTES: usize = 2 << 20;
/// For the input section and the constraints together. The longest real ones have a third of it.
const MAX_SECTION_BYTES: usize = 20_000;
/// Larger inputs are tests, not samples, and reading them over and over would take long.
const MAX_SAMPLE_BYTES: usize = 16 << 10;
const MAX_SAMPLES: usize = 20;
/// Each flattened exponent takes another reading of the statement to settle.
const MAX_SETTLED_EXPONENTS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extraction {
    /// The description, which always parses. It begins with a comment for each doubt.
    pub text: String,
    /// There are none if all was understood and every sample fits.
    pub doubts: Vec<Doubt>,
    /// If the only doubts are guesses: a description of the inputs that are valid whatever the
    /// truth is, as they stay within what the samples show.
    pub within_samples: Option<String>,
    /// How many samples were checked against it: the statement's own, and those that were given.
    pub samples: usize,
}

impl Extraction {
    pub fn refused_samples(&self) -> impl Iterator<Item = &Doubt> {
        let doubts = self.doubts.iter();
        doubts.filter(|doubt| matches!(doubt, Doubt::RefusedSample { .. }))
    }
}

/// Why there is no description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DescribeError {
    #[error("the statement is larger than {} MB", MAX_STATEMENT_BYTES >> 20)]
    TooLarge,
    #[error("the input section and the constraints are longer than {} KB", MAX_SECTION_BYTES / 1000)]
    SectionTooLong,
    #[error("the problem is interactive, so its input is not laid out in the statement")]
    Interactive,
    #[error("there is neither a section headed \"Input\" nor a sample")]
    NothingToRead,
    #[error("the input section was not understood, and there is no sample to draft a layout from")]
    NotUnderstood,
    #[error("no layout was found that fits the samples")]
    NoLayout,
}

/// Describes the input of a problem from its statement, from its samples, or from both.
///
/// The statement's own samples are found here. Of all samples the first 20 are used that have at
/// most 16 KB.
pub fn describe(
    statement: Option<&str>,
    samples: &[SampleInput],
) -> Result<Extraction, DescribeError> {
    let statement = statement.unwrap_or_default();
    if statement.len() > MAX_STATEMENT_BYTES {
        return Err(DescribeError::TooLarge);
    }
    let mut exponents = Exponents::default();
    let page = Page::read(statement, &mut exponents);
    if page.interactive {
        return Err(DescribeError::Interactive);
    }
    let said = page.input.iter().chain(&page.constraints);
    if said.map(|it| it.text.len()).sum::<usize>() > MAX_SECTION_BYTES {
        return Err(DescribeError::SectionTooLong);
    }
    let samples = all_samples(&page, samples);
    let mut attempt = ParsedDescription::new(&page, &samples).ok_or(
        match (samples.is_empty(), page.input.is_empty()) {
            (true, true) => DescribeError::NothingToRead,
            (true, false) => DescribeError::NotUnderstood,
            (false, _) => DescribeError::NoLayout,
        },
    )?;
    let doubts = settle_exponents(statement, &samples, exponents, &mut attempt);
    Ok(attempt.into_extraction(doubts, samples.len()))
}

fn all_samples(page: &Page, given: &[SampleInput]) -> Vec<SampleInput> {
    let own = page
        .samples
        .iter()
        .zip(1..)
        .map(|(input, number)| SampleInput {
            name: format!("sample {number}"),
            input: input.replace('\u{a0}', " "),
        });
    let is_usable = |sample: &SampleInput| {
        sample.input.len() <= MAX_SAMPLE_BYTES && !sample.input.trim().is_empty()
    };
    let usable = own
        .filter(is_usable)
        .chain(given.iter().filter(|sample| is_usable(sample)).cloned());
    let cleaned = usable.map(|sample| SampleInput {
        input: without_bom(&sample.input).to_owned(),
        ..sample
    });
    cleaned
        .unique_by(|sample| sample.input.split_whitespace().join(" "))
        .take(MAX_SAMPLES)
        .collect()
}

/// A description that parses, and the samples that it refuses.
struct ParsedDescription {
    understanding: Understanding,
    text: String,
    refusals: Vec<Doubt>,
}

impl ParsedDescription {
    fn new(page: &Page, samples: &[SampleInput]) -> Option<ParsedDescription> {
        let written = |understanding: Understanding| {
            let text = write::description(&completed(&understanding.model, Guessing::Rounded));
            let refusals = refusals(&text, samples)?;
            Some(ParsedDescription {
                understanding,
                text,
                refusals,
            })
        };
        understand(page, samples)
            .and_then(written)
            .or_else(|| written(drafted(page, samples)?))
    }

    /// How badly the samples fit what was read.
    fn badness(&self) -> (bool, usize) {
        (self.understanding.is_drafted, self.refusals.len())
    }

    fn into_extraction(self, exponents: Vec<Doubt>, samples: usize) -> Extraction {
        let Understanding {
            model,
            unread,
            is_drafted,
        } = self.understanding;
        let mut doubts = Vec::new();
        if is_drafted {
            doubts.push(Doubt::Drafted);
        } else if samples == 0 {
            doubts.push(Doubt::NoSample);
        }
        doubts.extend(self.refusals.into_iter().chain(exponents));
        let has_only_guesses = doubts.is_empty() && unread.is_empty();
        let guessed = completed(&model, Guessing::Rounded);
        let names = write::names(&guessed);
        let guesses = (guessed.variables.iter().zip(&names))
            .flat_map(|(variable, name)| variable.guessed.iter().map(|what| (*what, name.clone())))
            .unique()
            .into_group_map();
        let within_samples = (has_only_guesses && !guesses.is_empty())
            .then(|| write::description(&completed(&model, Guessing::AsSeen)));
        for (what, variables) in guesses.into_iter().sorted() {
            doubts.push(Doubt::Guessed { what, variables });
        }
        doubts.extend(unread.into_iter().map(Doubt::Unread));
        let comments: String = doubts.iter().map(|doubt| format!("# {doubt}\n")).collect();
        Extraction {
            text: comments + &self.text,
            doubts,
            within_samples,
            samples,
        }
    }
}

/// Tries each flattened exponent the other way, and gives a warning for those that stay open.
fn settle_exponents(
    statement: &str,
    samples: &[SampleInput],
    mut exponents: Exponents,
    attempt: &mut ParsedDescription,
) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for (at, word) in exponents.doubtful.clone().into_iter().enumerate() {
        exponents.overruled.insert(word.clone());
        let other = (at < MAX_SETTLED_EXPONENTS)
            .then(|| ParsedDescription::new(&Page::read(statement, &mut exponents), samples))
            .flatten();
        match other {
            Some(other) if other.badness() < attempt.badness() => {
                *attempt = other;
                continue;
            }
            Some(other) if other.badness() > attempt.badness() || other.text == attempt.text => {}
            _ => doubts.push(Doubt::Exponent(word.clone())),
        }
        exponents.overruled.remove(&word);
    }
    doubts
}
