//! A few lines that describe a problem's input, from which inputs are generated, validated and
//! shrunk.
//!
//! # Theory of operation
//!
//! One [`walk`] goes through the description, works out each item's [`domain`] from the values so
//! far, and asks a *source* for a value. Whatever comes back is held to that domain and to every
//! `require`. There are three sources: a text ([`read`]), chance ([`generate`]), and an earlier
//! input with one edit ([`rewrite`]). So no generated or shrunk input can be invalid.

mod domain;
mod edits;
mod error;
mod expression;
mod generate;
mod graph;
mod items;
mod parse;
mod read;
mod rewrite;
mod scope;
mod syntax;
mod table;
mod tokens;
mod walk;

use crate::scanner::Scanner;
use crate::{Case, Cases, Failure, Space, Strictness};
pub use error::DescriptionError;
use syntax::Grammar;
use walk::Walked;

/// A parsed description.
///
/// ```
/// use gridjudge_inputs::{Description, Strictness};
///
/// let description = Description::parse("n in 1..5\na[n] in 1..n distinct\n")?;
/// assert!(description.validate(b"2\n2 1\n", Strictness::Strict).is_ok());
/// assert!(description.validate(b"2\n2 2\n", Strictness::Strict).is_err());
/// # Ok::<(), gridjudge_inputs::DescriptionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Description {
    grammar: Grammar,
    max_size: Option<u64>,
}

impl Description {
    /// Parses `text`, and makes sure that some input satisfies it.
    pub fn parse(text: &str) -> Result<Description, DescriptionError> {
        let description = Description::parse_syntax(text)?;
        generate::input(&description.grammar, 0, 0, None)?;
        Ok(description)
    }

    /// Parses `text` alone. That is enough to validate inputs, even those that chance rarely
    /// meets; generating reports the line that it cannot get past.
    pub fn parse_syntax(text: &str) -> Result<Description, DescriptionError> {
        Ok(Description {
            grammar: parse::parse(text)?,
            max_size: None,
        })
    }

    /// Keeps the counts and lengths that are generated at `max_size` or below, where they can be.
    pub fn limited_to(self, max_size: Option<u64>) -> Description {
        Description { max_size, ..self }
    }

    /// Checks that `input` fits the description.
    pub fn validate(&self, input: &[u8], strictness: Strictness) -> Result<(), Failure> {
        self.read(input, strictness).map(drop)
    }

    fn read(&self, mut input: &[u8], strictness: Strictness) -> Result<Walked, Failure> {
        let mut input = Scanner::new(&mut input);
        let reading = read::input(&self.grammar, &mut input);
        input.finish(reading, strictness)
    }

    fn generate(&self, seed: u64, round: u64) -> Result<Case, String> {
        let input = generate::input(&self.grammar, seed, round, self.max_size);
        let explain = |error| format!("input description, {error}");
        input.map(Walked::into_case).map_err(explain)
    }
}

impl Space for Description {
    fn cases_per_input(&self) -> usize {
        1
    }

    fn pack(&self, cases: &[Case]) -> String {
        cases.iter().map(|case| case.text.as_str()).collect()
    }

    fn unpack(&self, input: &[u8]) -> Option<Vec<Case>> {
        let input = self.read(input, Strictness::Lenient).ok()?;
        Some(vec![input.into_case()])
    }

    fn random(&self, seed: u64, round: u64, _: usize) -> Result<Vec<Case>, String> {
        Ok(vec![self.generate(seed, round)?])
    }

    fn largest(&self, seed: u64) -> Result<Case, String> {
        self.generate(seed, generate::LARGEST_ROUND)
    }

    fn simpler(&self, case: &Case) -> Cases<'_> {
        let Ok(old) = self.read(case.text.as_bytes(), Strictness::Lenient) else {
            return Box::new(std::iter::empty());
        };
        // Each edit costs a walk, and most may lead nowhere: a huge input gets the boldest only.
        let affordable = (50_000_000 / case.weight.max(1)).max(200) as usize;
        let edits = edits::boldest_first(&self.grammar, &old.nodes).take(affordable);
        Box::new(edits.filter_map(move |edit| {
            let new = rewrite::input(&self.grammar, &old.nodes, &edit)?;
            new.is_simpler_than(&old).then(|| new.into_case())
        }))
    }
}
