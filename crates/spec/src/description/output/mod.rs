//! The description of an output, which is a checker.
//!
//! # Theory of operation
//!
//! The input is read first, into columns. The output is then walked as an input is, with those
//! columns behind the input's names (`reading`). A walk that stops is explained from the state in
//! which it stopped (`fault`).
//!
//! A walk that ends has shown the output to be valid, but for its *claims*: that there is no
//! solution, or that an objective is at its best. Those are compared with the claims of the jury's
//! answer. With no answer, `search` looks for a valid output that refutes each, and `prover` decides
//! how long it may look.

mod fault;
mod prover;
mod reading;
mod regions;
mod search;
mod symmetry;

use super::error::DescriptionError;
use super::model::Grammar;
use super::read::{ValidationError, read};
use super::spec::Spec;
use super::walk::{Keep, Values};
use super::{analysis, parse};
use crate::{Place, Strictness};
pub use fault::{Board, Fault, FaultKind};
pub use prover::{CaseSize, Proofs, SearchEffort};
use prover::{Prover, Settled};
use reading::{Claim, Reading};

/// A parsed description of an output.
///
/// ```
/// use gridjudge_spec::description::{Outcome, OutputSpec, SearchEffort, Spec};
///
/// let input = Spec::parse("n in 1..100")?;
/// let spec = OutputSpec::parse("impossible -1\nd in 2..n-1 where n % d == 0", &input)?;
/// let check = |n: &str, d: &str| spec.check(n.as_bytes(), d.as_bytes(), None, SearchEffort::Thorough);
/// assert!(matches!(check("91", "13"), Ok(Outcome::Accepted { .. })));
/// assert!(matches!(check("97", "-1"), Ok(Outcome::Accepted { .. })));
/// assert!(matches!(check("91", "-1"), Ok(Outcome::Rejected(_))));
/// # Ok::<(), gridjudge_spec::DescriptionError>(())
/// ```
pub struct OutputSpec {
    input: parse::InputNames,
    grammar: Grammar,
    prover: Prover,
}

#[derive(Debug)]
pub enum Outcome {
    Accepted {
        /// What a strict judge might refuse.
        warning: Option<String>,
    },
    Rejected(Box<Fault>),
    /// The jury's answer breaks a rule.
    InvalidAnswer(Box<Fault>),
    /// The output is valid, and refutes this claim of the answer.
    BeatsAnswer(Box<Fault>),
    /// An expression has no value on this output.
    Mistake(DescriptionError),
    /// The check ran out of steps at this place in the description.
    OutOfSteps(Place),
    /// The output breaks no rule, but one of its claims could be neither proved nor refuted.
    Unproved,
}

impl OutputSpec {
    pub fn parse(text: &str, input: &Spec) -> Result<OutputSpec, DescriptionError> {
        let mut grammar = parse::parse_output(text, &input.names)?;
        analysis::complete_output(&mut grammar);
        Ok(OutputSpec {
            input: input.names.clone(),
            prover: Prover::new(&grammar),
            grammar,
        })
    }

    fn values_of(&self, input: &[u8]) -> Result<Values<'_>, ValidationError> {
        let grammar = &self.input.grammar;
        let read = read(grammar, input, Strictness::Lenient, Keep::Columns)?;
        Ok(Values::of(grammar, &read))
    }

    /// Fails if the input is not valid.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
        effort: SearchEffort,
    ) -> Result<Outcome, ValidationError> {
        let values = self.values_of(input)?;
        let read = |text| Reading::of(&self.grammar, &values, text, None);
        let output = read(output);
        // The answer of a valid output with no claims could change nothing.
        let is_settled = output.failure.is_none() && output.claims.is_empty();
        let answer = answer.filter(|_| !is_settled).map(read);
        let (answer_claims, answer_failure) = answer.map(|it| (it.claims, it.failure)).unzip();
        Ok(match (output.failure, answer_failure.flatten()) {
            (_, Some(Outcome::Rejected(fault))) => Outcome::InvalidAnswer(fault),
            (Some(failure), _) | (None, Some(failure)) => failure,
            (None, None) => {
                let objection = match answer_claims {
                    Some(answer) => compare(&output.claims, &answer),
                    None => self.search(&values, &output.claims, effort),
                };
                objection.unwrap_or(Outcome::Accepted {
                    warning: output.warning,
                })
            }
        })
    }

    fn search(&self, input: &Values, claims: &[Claim], effort: SearchEffort) -> Option<Outcome> {
        match self.prover.settle(&self.grammar, input, claims, effort) {
            Settled::AllProved => None,
            Settled::NotAll => Some(Outcome::Unproved),
            Settled::Refuted(claim, witness) => {
                let mut fault = claim.refuted_by(witness.value, "a search found");
                fault.witness = Some(String::from_utf8_lossy(&witness.text).into_owned());
                Some(Outcome::Rejected(fault))
            }
        }
    }

    /// The last grid in one case of an output, as far as it can be read. Cases count from 1.
    pub fn board(
        &self,
        input: &[u8],
        output: &[u8],
        case: u64,
    ) -> Result<Option<Board>, ValidationError> {
        let values = self.values_of(input)?;
        Ok(Reading::of(&self.grammar, &values, output, Some(case)).board)
    }

    pub fn has_claims(&self) -> bool {
        !self.grammar.claims.is_empty()
    }

    /// What the searches so far have proved.
    pub fn proofs(&self) -> Proofs {
        self.prover.proofs()
    }
}

/// The first claim in which two valid outputs differ decides between them.
fn compare(output: &[Claim], answer: &[Claim]) -> Option<Outcome> {
    let mut pairs = itertools::Itertools::zip_longest(output.iter(), answer);
    let pair = pairs.find(|pair| pair.both().is_none_or(|(own, other)| !own.agrees(other)))?;
    Some(match pair.both() {
        Some((own, other)) if own.is_about_the_same_as(other) => {
            if own.is_worse_than(other) {
                Outcome::Rejected(own.refuted_by(other.value, "the answer has"))
            } else {
                Outcome::BeatsAnswer(other.refuted_by(own.value, "the output has"))
            }
        }
        _ => Outcome::Mistake(DescriptionError::new(
            pair.into_left().statement.place,
            "the output and the answer do not reach this line at the same points",
            "take it out of any `if` or `repeat` that depends on the output",
        )),
    })
}
