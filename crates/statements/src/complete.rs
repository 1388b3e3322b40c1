//! Fills in what the statement left open: by inference if it can, and otherwise by a marked guess.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::bounds::{BoundSide, combined, derived};
use crate::doubt::Guess;
use crate::math::{Math, MathOp, VarId};
use crate::model::{Model, Variable, VariableKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Guessing {
    /// What a statement is likely to say: round bounds, and whole classes of letters.
    Rounded,
    /// No more than the samples show.
    AsSeen,
}

pub fn completed(stated: &Model, guessing: Guessing) -> Model {
    let mut model = stated.clone();
    for id in model.ids().rev() {
        infer(&mut model, id);
    }
    for id in model.ids() {
        number_parents(&mut model, id);
        allow_diagonal(&mut model, id);
        if model.is_written(id) {
            guess(&mut model.variables[id], guessing);
        }
    }
    model
}

fn infer(model: &mut Model, id: VarId) {
    let is_count = model.counts_cases(id);
    let variable = &mut model.variables[id];
    if variable.is_text() {
        // A number that gives the length in every sample is there for that purpose.
        let length = variable
            .seen
            .lengths
            .iter()
            .flatten()
            .next_back()
            .filter(|_| variable.upper.is_empty());
        if let Some(length) = length.copied() {
            variable.fix(Math::Value(length));
        } else if variable.upper.is_empty()
            && !variable.alphabet.is_empty()
            && variable.seen.values().all(|value| value.len() == 1)
            && variable.seen.values().count() > 2
        {
            variable.fix(Math::Number(1));
        }
    }
    if (variable.is_text() || is_count) && variable.lower.is_empty() {
        variable.lower.push(Math::Number(1));
    }
    for side in [BoundSide::Lower, BoundSide::Upper] {
        if side.of(model, id).is_empty() {
            let bound = derived(model, id, side);
            let variable = &mut model.variables[id];
            match side {
                BoundSide::Lower => variable.lower.extend(bound),
                BoundSide::Upper => variable.upper.extend(bound),
            }
        }
    }
}

/// Parents that are bounded by their index need no more. Others must be indexed from vertex 2.
fn number_parents(model: &mut Model, id: VarId) {
    let variable = &model.variables[id];
    let Some(size) = model
        .column(id)
        .filter(|_| variable.acyclic)
        .map(|count| count.size())
    else {
        return;
    };
    let is_ordered = variable.upper.iter().any(Math::uses_index);
    let first = variable.seen.first_index();
    let is_vertex = |bound: &Math| *bound == size.plus(first) || *bound == size.plus(first - 1);
    let block = variable.block;
    let variable = &mut model.variables[id];
    variable.acyclic =
        !is_ordered && (variable.upper.is_empty() || variable.upper.iter().any(is_vertex));
    if variable.acyclic {
        variable.lower.push(Math::Number(first));
        variable.upper.push(size.plus(first));
        if let Some(count) = variable
            .count
            .as_mut()
            .or(model.blocks[block].count.as_mut())
        {
            (count.first, count.last) = (Math::Number(first + 1), size.plus(first));
        }
    }
}

/// The bounds of a table often leave out the 0 of its diagonal.
fn allow_diagonal(model: &mut Model, id: VarId) {
    let [low, high] = [BoundSide::Lower, BoundSide::Upper].map(|side| combined(model, id, side));
    let variable = &mut model.variables[id];
    if let (Some(diagonal), Some(low), Some(high)) = (variable.diagonal, low, high)
        && low.constant() > Some(diagonal)
    {
        let is_diagonal = Math::name("i").with(MathOp::Equal, Math::name("j"));
        let is_usual = Math::Value(id).with(MathOp::Unequal, Math::Number(diagonal));
        variable.choices = vec![Math::Number(diagonal), low.with(MathOp::Through, high)];
        variable
            .conditions
            .push(is_diagonal.with(MathOp::Or, is_usual));
    }
}

fn guess(variable: &mut Variable, guessing: Guessing) {
    if !variable.choices.is_empty() {
        return;
    }
    let values = variable.seen.values().map(str::to_owned).collect_vec();
    if variable.is_text() && variable.alphabet.is_empty() {
        variable.alphabet = values.iter().flat_map(|value| value.chars()).collect();
        if guessing == Guessing::Rounded {
            variable.alphabet = likely_alphabet(&variable.alphabet);
        }
        variable.guessed.push(Guess::Alphabet);
    }
    if variable.kind == VariableKind::Real && variable.decimals.is_none() {
        let places = values.iter().map(|value| {
            value
                .split_once('.')
                .map_or(0, |(_, places)| places.len() as i128)
        });
        variable.decimals = places.minmax().into_option().or(Some((0, 6)));
        variable.guessed.push(Guess::Decimals);
    }
    if variable.is_bounded() {
        return;
    }
    let size = |value: &String| {
        if variable.is_text() {
            value.len() as f64
        } else {
            value.parse().unwrap_or(0.0)
        }
    };
    let (least, greatest) = values
        .iter()
        .map(size)
        .minmax()
        .into_option()
        .unwrap_or((1.0, 1.0));
    let digits = greatest.max(-least).max(10.0).log10().ceil();
    let round = Math::Number(10).with(MathOp::Power, Math::Number(digits as i128));
    let (low, high) = match guessing {
        Guessing::AsSeen => (
            Math::Number(least.ceil() as i128),
            Math::Number(greatest as i128),
        ),
        Guessing::Rounded if least < 0.0 => (round.clone().negated(), round),
        Guessing::Rounded => (Math::Number(i128::from(least >= 1.0)), round),
    };
    if variable.lower.is_empty() {
        variable.lower.push(low);
    }
    if variable.upper.is_empty() {
        variable.upper.push(high);
    }
    variable.guessed.push(if variable.is_text() {
        Guess::Length
    } else {
        Guess::Bounds
    });
}

/// A few characters are taken to be all that there are, and more to stand for their classes.
fn likely_alphabet(seen: &BTreeSet<char>) -> BTreeSet<char> {
    let is_few = seen.len() <= 4 && !seen.iter().all(char::is_ascii_lowercase);
    let classes = ['a'..='z', 'A'..='Z', '0'..='9']
        .into_iter()
        .filter(|class| {
            !is_few
                && (seen.iter().any(|letter| class.contains(letter))
                    || seen.is_empty() && class.contains(&'a'))
        });
    classes.flatten().chain(seen.iter().copied()).collect()
}
