//! Takes chains of relations apart, into facts that the recorder can keep.

use itertools::Itertools;

use super::binding::is_character;
use super::recorder::{Recorder, character};
use crate::formula::Chain;
use crate::math::{Math, MathOp, VarId};

/// More terms than this in one chain are no statement's.
const MAX_TERMS: usize = 40;

impl Recorder<'_> {
    /// Whether a chain only says which indices are meant, as `1 ≤ i < j ≤ n` does.
    pub fn is_about_indices(&self, chain: &Chain) -> bool {
        let is_index = |expr: &Math| {
            expr.names()
                .iter()
                .any(|name| self.scope.is_index(self.model, *name))
        };
        let inner = chain
            .groups
            .iter()
            .skip(usize::from(chain.groups.len() > 2))
            .take(chain.groups.len().max(3) - 2);
        let has_index_inside = chain.groups.len() > 2 && inner.flatten().all(is_index);
        let is_bare_index = |expr: &Math| {
            is_index(expr)
                && (matches!(expr.names()[0].0, "i" | "j") || chain.groups[0].contains(expr))
        };
        let mut names = chain.expressions().flat_map(Math::names);
        has_index_inside
            || chain.groups.len() == 2
                && chain.expressions().any(is_bare_index)
                && names.all(|name| name.1.is_empty() || self.scope.is_index(self.model, name))
    }

    pub fn chain(&mut self, chain: &Chain) -> Option<()> {
        if self.is_about_indices(chain) {
            return Some(());
        }
        if chain.expressions().count() > MAX_TERMS {
            return None;
        }
        let mut is_whole = true;
        for chain in chain.without_dots()? {
            self.name_unnamed_variables(&chain);
            if self.digit_range(&chain).is_some() {
                continue;
            }
            if let ([subjects, options], [MathOp::Equal]) =
                (&chain.groups[..], &chain.relations[..])
                && options.len() > 1
            {
                return subjects.iter().try_for_each(|subject| {
                    self.relation(subject, MathOp::In, &Math::Set(options.clone()))
                });
            }
            for [from, to] in (0..chain.groups.len()).array_combinations() {
                let Some((op, gap)) = combined(&chain.relations[from..to]) else {
                    continue;
                };
                let between = chain.groups[from + 1..to]
                    .iter()
                    .flatten()
                    .flat_map(Math::names);
                let through = between
                    .flat_map(|name| self.scope.candidates(self.model, name))
                    .collect_vec();
                for (left, right) in chain.groups[from]
                    .iter()
                    .cartesian_product(&chain.groups[to])
                {
                    // What follows from the links of the chain serves only to tighten bounds.
                    match to - from {
                        1 => is_whole &= self.relation(left, op, right).is_some(),
                        _ => self.implied([left, right], op, gap, &through),
                    }
                }
            }
        }
        is_whole.then_some(())
    }

    /// `1 ≤ s_i ≤ 9`, of a string, gives its alphabet.
    fn digit_range(&mut self, chain: &Chain) -> Option<()> {
        let ([low, names, high], [MathOp::AtMost, MathOp::AtMost]) =
            (&chain.groups[..], &chain.relations[..])
        else {
            return None;
        };
        let [id] = self.scope.candidates(self.model, names[0].as_name()?)[..] else {
            return None;
        };
        let digits = character(&low[0])?..=character(&high[0])?;
        (names.len() == 1 && is_character(self.model, id, names[0].as_name()?.1))
            .then(|| self.model.variables[id].alphabet.extend(digits))
    }

    /// "n integers" may be given a name only by the bounds on them.
    fn name_unnamed_variables(&mut self, chain: &Chain) {
        for name in chain.expressions().flat_map(Math::names) {
            let is_unknown = self.scope.candidates(self.model, name).is_empty()
                && !self.scope.is_index(self.model, name);
            let fits = |id: &VarId| {
                self.model.variables[*id].name.is_empty()
                    && (name.1.is_empty() == self.model.variables[*id].count.is_none()
                        || self.model.column(*id).is_some()
                        || self.model.variables[*id].is_text())
            };
            let is_length = name.1.is_empty()
                && name.0.eq_ignore_ascii_case("n")
                && chain.expressions().any(|expr| expr.as_name() == Some(name));
            let is_taken = self
                .model
                .variables
                .iter()
                .any(|variable| variable.length_name.as_deref() == Some(name.0));
            if !is_unknown || is_taken || name.0.len() > 1 {
                continue;
            }
            let is_open_string = |id: &VarId| {
                self.model.variables[*id].is_text()
                    && self.model.variables[*id].fixed().is_none()
                    && self.model.column(*id).is_none()
            };
            if let Some(id) = self
                .model
                .ids()
                .filter(is_open_string)
                .exactly_one()
                .ok()
                .filter(|_| is_length)
            {
                self.model.variables[id].length_name = Some(name.0.to_owned());
            } else if let Some(id) = self.scope.recent.clone().find(fits) {
                self.model.variables[id].name = name.0.to_owned();
            }
        }
    }

    pub fn relation(&mut self, left: &Math, op: MathOp, right: &Math) -> Option<()> {
        if self.cells(left, op, right).is_some() {
            return Some(());
        }
        if self.compares_rounds(left, right) {
            return (op == MathOp::Unequal).then(|| self.unlike_rounds(left, right))?;
        }
        if let (MathOp::In | MathOp::Equal, Some(name)) = (op, left.as_name())
            && let [id] = self.scope.candidates(self.model, name)[..]
            && is_character(self.model, id, name.1)
            && (op == MathOp::In || right.members().len() > 1)
        {
            let letters: Vec<char> = right
                .members()
                .iter()
                .map(character)
                .collect::<Option<_>>()?;
            self.model.variables[id].alphabet.extend(letters);
            return Some(());
        }
        match (left, op, right) {
            (Math::Tuple(some), MathOp::Unequal, Math::Tuple(others))
                if some.len() == others.len() =>
            {
                let unequal = some
                    .iter()
                    .zip(others)
                    .map(|(one, other)| one.clone().with(op, other.clone()));
                self.fact(&any_of(unequal.collect())?)
            }
            // Only a variable has choices of its own.
            (Math::Call(..), MathOp::In, Math::Set(all)) => {
                let equal = all
                    .iter()
                    .map(|one| left.clone().with(MathOp::Equal, one.clone()));
                self.fact(&any_of(equal.collect())?)
            }
            _ => self.fact(&left.clone().with(op, right.clone())),
        }
    }

    /// Records that `then` holds wherever all of `when` do.
    pub fn implication(&mut self, when: &[Chain], then: &Chain) -> Option<()> {
        let mut options = Vec::new();
        // "If a_i ≠ 0 and a_j ≠ 0, then a_i ≠ a_j": a value is 0, or it is new.
        let repeated = then
            .sides(MathOp::Unequal)
            .filter(|(left, right)| self.compares_rounds(left, right));
        for chain in when {
            let Math::Binary(op, left, right) = self.condition(chain)? else {
                return None;
            };
            if repeated.is_none_or(|(_, other)| *other != *left) {
                options.push(left.with(op.denied()?, *right));
            }
        }
        let Some((value, _)) = repeated else {
            options.push(self.condition(then)?);
            return self.fact(&any_of(options)?);
        };
        let [id] = self.scope.candidates(self.model, value.as_name()?)[..] else {
            return None;
        };
        let blank = self.scope.bind(self.model, &any_of(options)?)?.pop()?;
        let own = Math::Element(id, Box::new(Math::Index));
        let is_new =
            Math::Call("count", vec![Math::Value(id), own]).with(MathOp::Equal, Math::Number(1));
        (blank.variables() == [id]).then(|| {
            self.model.variables[id]
                .conditions
                .push(blank.with(MathOp::Or, is_new))
        })
    }

    /// Records that one of several relations holds.
    pub fn either(&mut self, chains: &[Chain]) -> Option<()> {
        if self.unlike_rounds_in_any(chains).is_some() {
            return Some(());
        }
        let option = |chain: &Chain| match (&chain.groups.concat()[..], &chain.relations[..]) {
            ([subject, value], [MathOp::Equal]) => Some((subject.clone(), value.clone())),
            ([low, subject, high], [MathOp::AtMost, MathOp::AtMost]) => Some((
                subject.clone(),
                low.clone().with(MathOp::Through, high.clone()),
            )),
            _ => None,
        };
        let (subjects, options): (Vec<_>, Vec<_>) = chains.iter().filter_map(option).unzip();
        if options.len() == chains.len() && subjects.iter().all_equal() {
            return self.relation(&subjects[0], MathOp::In, &Math::Set(options));
        }
        let conditions = chains.iter().map(|chain| self.condition(chain));
        self.fact(&any_of(conditions.collect::<Option<_>>()?)?)
    }

    /// A chain as one condition, unless it compares different rounds.
    fn condition(&self, chain: &Chain) -> Option<Math> {
        let links = chain
            .groups
            .iter()
            .tuple_windows()
            .zip(&chain.relations)
            .flat_map(|((left, right), op)| {
                left.iter().cartesian_product(right).map(|(left, right)| {
                    (!self.compares_rounds(left, right))
                        .then(|| left.clone().with(*op, right.clone()))
                })
            });
        links
            .take(MAX_TERMS)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .reduce(|all, next| all.with(MathOp::And, next))
    }
}

fn any_of(conditions: Vec<Math>) -> Option<Math> {
    conditions
        .into_iter()
        .reduce(|all, next| all.with(MathOp::Or, next))
}

/// What a run of links says of its two ends, and how far apart it holds them.
fn combined(links: &[MathOp]) -> Option<(MathOp, i128)> {
    let strict = links
        .iter()
        .filter(|op| matches!(op, MathOp::Less | MathOp::Greater))
        .count() as i128;
    let rising = links
        .iter()
        .all(|op| matches!(op, MathOp::Less | MathOp::AtMost | MathOp::Equal));
    let falling = links
        .iter()
        .all(|op| matches!(op, MathOp::Greater | MathOp::AtLeast | MathOp::Equal));
    let op = match (links, rising, falling, strict) {
        ([only], ..) => *only,
        (_, true, true, _) => MathOp::Equal,
        (_, true, _, 0) => MathOp::AtMost,
        (_, true, ..) => MathOp::Less,
        (_, _, true, 0) => MathOp::AtLeast,
        (_, _, true, _) => MathOp::Greater,
        _ => return None,
    };
    Some((op, strict))
}
