//! Records relations as bounds, orders, distinctness or, failing those, conditions.
//!
//! Each function gives `None` for a fact that it cannot express, which is then reported.

use itertools::Itertools;

use super::binding::{Placed, Scope, is_character, place};
use crate::expr::{Expr, Id, Op};
use crate::formula::Chain;
use crate::model::{Kind, Model};
use crate::names::with_products;

/// More pairs than this in one chain are no statement's.
const MAX_TERMS: usize = 40;

pub struct Recorder<'a> {
    pub model: &'a mut Model,
    pub scope: Scope,
}

impl Recorder<'_> {
    /// Whether a chain only says which indices are meant, as `1 ≤ i < j ≤ n` does.
    pub fn is_about_indices(&self, chain: &Chain) -> bool {
        let is_index = |expr: &Expr| expr.names().iter().any(|name| self.scope.is_index(self.model, *name));
        let inner = chain.groups.iter().skip(usize::from(chain.groups.len() > 2)).take(chain.groups.len().max(3) - 2);
        let has_index_inside = chain.groups.len() > 2 && inner.flatten().all(is_index);
        let is_bare_index = |expr: &Expr| is_index(expr) && (matches!(expr.names()[0].0, "i" | "j") || chain.groups[0].contains(expr));
        has_index_inside || chain.groups.len() == 2 && chain.expressions().any(is_bare_index) && chain.expressions().flat_map(Expr::names).all(|(_, subscripts)| subscripts.is_empty())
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
            self.name_the_nameless(&chain);
            if self.digit_range(&chain).is_some() {
                continue;
            }
            if let ([subjects, options], [Op::Equal]) = (&chain.groups[..], &chain.relations[..]) && options.len() > 1 {
                return subjects.iter().try_for_each(|subject| self.relation(subject, Op::In, &Expr::Set(options.clone())));
            }
            for [from, to] in (0..chain.groups.len()).array_combinations() {
                let Some((op, gap)) = combined(&chain.relations[from..to]) else { continue };
                for (left, right) in chain.groups[from].iter().cartesian_product(&chain.groups[to]) {
                    // What follows from the links of the chain serves only to tighten bounds.
                    match to - from {
                        1 => is_whole &= self.relation(left, op, right).is_some(),
                        _ => self.implied(left, op, right, gap),
                    }
                }
            }
        }
        is_whole.then_some(())
    }

    /// `1 ≤ s_i ≤ 9`, of a string, gives its alphabet. Of the whole it shows that s is a number.
    fn digit_range(&mut self, chain: &Chain) -> Option<()> {
        let ([low, names, high], [Op::AtMost, Op::AtMost]) = (&chain.groups[..], &chain.relations[..]) else { return None };
        let mut is_alphabet = false;
        for name in names.iter().filter_map(Expr::as_name) {
            for id in self.scope.candidates(self.model, name) {
                let is_part = is_character(self.model, id, name.1);
                let variable = &mut self.model.variables[id];
                if is_part {
                    variable.alphabet.extend(character(&low[0])?..=character(&high[0])?);
                    is_alphabet = true;
                } else if variable.is_text() && variable.seen.values().all(|value| value.parse::<u128>().is_ok_and(|number| number.to_string() == value)) {
                    (variable.kind, variable.lower, variable.upper) = (Kind::Integer, Vec::new(), Vec::new());
                }
            }
        }
        is_alphabet.then_some(())
    }

    /// "n integers" may be given a name only by the bounds on them.
    fn name_the_nameless(&mut self, chain: &Chain) {
        for name in chain.expressions().flat_map(Expr::names) {
            let is_unknown = self.scope.candidates(self.model, name).is_empty() && !self.scope.is_index(self.model, name);
            let fits = |id: &Id| self.model.variables[*id].name.is_empty() && (name.1.is_empty() == self.model.variables[*id].count.is_none() || self.model.column(*id).is_some() || self.model.variables[*id].is_text());
            let is_length = name.1.is_empty() && name.0.eq_ignore_ascii_case("n") && chain.expressions().any(|expr| expr.as_name() == Some(name));
            let is_taken = self.model.variables.iter().any(|variable| variable.length_name.as_deref() == Some(name.0));
            if !is_unknown || is_taken || name.0.len() > 1 {
                continue;
            }
            let is_open_string = |id: &Id| self.model.variables[*id].is_text() && self.model.variables[*id].fixed().is_none() && self.model.column(*id).is_none();
            if let Some(id) = self.model.ids().filter(is_open_string).exactly_one().ok().filter(|_| is_length) {
                self.model.variables[id].length_name = Some(name.0.to_owned());
            } else if let Some(id) = self.scope.recent.clone().find(fits) {
                self.model.variables[id].name = name.0.to_owned();
            }
        }
    }

    fn implied(&mut self, left: &Expr, op: Op, right: &Expr, gap: i128) {
        let fact = with_products(self.model, &left.clone().with(op, right.clone()));
        let bound = self.scope.bind(self.model, &fact).filter(|_| !self.compares_rounds(left, right));
        for fact in bound.unwrap_or_default() {
            if let Some(Placed::Each(owner, fact)) = place(self.model, &fact) {
                self.bound(owner, &fact, gap);
            }
        }
    }

    pub fn relation(&mut self, left: &Expr, op: Op, right: &Expr) -> Option<()> {
        if self.square(left, op, right).is_some() {
            return Some(());
        }
        if self.compares_rounds(left, right) {
            return self.unlike_rounds(left, op, right);
        }
        if let (Op::In | Op::Equal, Some(name)) = (op, left.as_name())
            && let [id] = self.scope.candidates(self.model, name)[..]
            && is_character(self.model, id, name.1)
            && (op == Op::In || right.members().len() > 1)
        {
            let letters: Vec<char> = right.members().iter().map(character).collect::<Option<_>>()?;
            self.model.variables[id].alphabet.extend(letters);
            return Some(());
        }
        match (left, op, right) {
            (Expr::Tuple(some), Op::Unequal, Expr::Tuple(others)) if some.len() == others.len() => {
                let unequal = some.iter().zip(others).map(|(one, other)| one.clone().with(op, other.clone()));
                self.fact(&unequal.reduce(|all, next| all.with(Op::Or, next))?)
            }
            (_, Op::In, Expr::Set(all)) if all.contains(&Expr::Dots) => {
                self.relation(all.first()?, Op::AtMost, left).and(self.relation(left, Op::AtMost, all.last()?))
            }
            _ => self.fact(&left.clone().with(op, right.clone())),
        }
    }

    /// Records a condition whose names are not yet resolved.
    pub fn fact(&mut self, fact: &Expr) -> Option<()> {
        for fact in self.scope.bind(self.model, &with_products(self.model, fact))? {
            let is_obvious = match &fact {
                Expr::Binary(op, left, right) if left == right => matches!(op, Op::Equal | Op::AtMost).then_some(true)?,
                _ => false,
            };
            if is_obvious || fact.variables().is_empty() && !fact.uses_index() || self.cap(&fact).is_some() {
                continue;
            }
            match place(self.model, &fact)? {
                Placed::Each(owner, fact) => self.each(owner, fact)?,
                Placed::After(owner, fact) => {
                    let adds_single = |part: &&Expr| matches!(part, Expr::Call("sum", inner) if !matches!(inner[..], [Expr::Value(id)] if self.model.column(id).is_some()));
                    if fact.parts().iter().any(adds_single) {
                        return self.is_trivial(&fact).then_some(());
                    }
                    let variable = &mut self.model.variables[owner];
                    match fact {
                        // As a condition it steers what is drawn, and does not only refuse it.
                        Expr::Binary(op, element, value) if !variable.is_text() && value.variables().iter().all(|id| *id < owner) && matches!(*element, Expr::Element(..)) => {
                            let Expr::Element(_, index) = *element else { return None };
                            variable.conditions.push(Expr::Index.with(Op::Unequal, *index).with(Op::Or, Expr::Value(owner).with(op, *value)));
                        }
                        fact => variable.requirements.push(fact),
                    }
                }
            }
        }
        Some(())
    }

    /// The first link of `1 ≤ Σn ≤ 10^5` says nothing.
    fn is_trivial(&self, fact: &Expr) -> bool {
        matches!(fact, Expr::Binary(Op::AtMost, least, _) if matches!(**least, Expr::Number(0..=2)))
    }

    /// Records `Σ term ≤ limit` where the sum runs over the whole input.
    fn cap(&mut self, fact: &Expr) -> Option<()> {
        let Expr::Binary(op @ (Op::AtMost | Op::Less), total, limit) = fact else { return None };
        let Expr::Call("sum", inner) = &**total else { return None };
        let term = inner.first().filter(|_| limit.variables().is_empty())?;
        let last = term.variables().into_iter().max()?;
        let has_cases = self.model.blocks.iter().any(|block| block.is_cases);
        let is_column = self.model.column(last).is_some();
        let is_over_all = self.scope.across_cases || if has_cases { !is_column } else { is_column };
        let term = match term {
            Expr::Value(id) if self.model.variables[*id].is_text() => Expr::Call("len", vec![term.clone()]),
            _ => term.clone(),
        };
        is_over_all.then(|| self.model.caps.push((term, limit.plus(-i128::from(*op == Op::Less)))))
    }

    fn each(&mut self, owner: Id, fact: Expr) -> Option<()> {
        if self.bound(owner, &fact, 1).is_some() {
            return Some(());
        }
        let is_plain = |part: &&Expr| !matches!(part, Expr::Binary(_, left, right) if [left, right].iter().any(|side| matches!(***side, Expr::Tuple(_) | Expr::Set(_))));
        let texts = fact.variables().into_iter().filter(|id| self.model.variables[*id].is_text()).count();
        let compares_texts = matches!(fact, Expr::Binary(Op::Equal | Op::Unequal, ..)) || fact.parts().iter().any(|part| matches!(part, Expr::Call("len" | "count", _)));
        // The language rounds quotients down, and a statement does not.
        let divides = fact.parts().iter().any(|part| matches!(part, Expr::Binary(Op::Divide, _, divisor) if divisor.constant().is_none()));
        let is_expressible = !divides && fact.parts().iter().all(is_plain) && (texts == 0 || compares_texts);
        is_expressible.then(|| self.model.variables[owner].conditions.push(fact))
    }

    /// Records a fact that has the owner alone on one side. `gap` is what a strict order leaves.
    fn bound(&mut self, owner: Id, fact: &Expr, gap: i128) -> Option<()> {
        let Expr::Binary(op, left, right) = fact else { return None };
        let (own, op, other) = if left.variables().contains(&owner) && !matches!(**left, Expr::Element(..)) { (&**left, *op, &**right) } else { (&**right, op.mirrored(), &**left) };
        let variable = &mut self.model.variables[owner];
        let value = Expr::Value(owner);
        if *other == Expr::Element(owner, Box::new(Expr::Index.plus(-1))) && *own == value && op.is_order() && !variable.is_text() {
            variable.order = Some(op.mirrored());
            return Some(());
        }
        let looks_back = other.parts().iter().any(|part| matches!(part, Expr::Element(_, index) if index.uses_index() && **index != Expr::Index));
        if other.variables().contains(&owner) || looks_back {
            return None;
        }
        if let (Op::In, Expr::Set(options)) = (op, other) {
            let is_text = variable.is_text();
            let option = |option: &Expr| if is_text { text(option).map(Expr::Text) } else { as_number(option) };
            variable.choices = options.iter().map(option).collect::<Option<_>>().filter(|_| *own == value)?;
            return Some(());
        }
        if let Expr::Binary(Op::Multiply, factor, scaled) = own && let Expr::Number(factor @ 2..) = **factor && **scaled == value && variable.kind == Kind::Integer {
            let divided = |limit: Expr| limit.constant().map_or_else(|| limit.with(Op::Divide, Expr::Number(factor)), |limit| Expr::Number(limit.div_euclid(factor)));
            match op {
                Op::AtMost => variable.upper.push(divided(other.clone())),
                Op::AtLeast => variable.lower.push(divided(other.plus(factor - 1))),
                _ => return None,
            }
            return Some(());
        }
        let (own, offset) = own.split_offset();
        let is_magnitude = own == Some(&Expr::Call("abs", vec![value.clone()])) && matches!(op, Op::AtMost | Op::Less);
        if own != Some(&if variable.is_text() { Expr::Call("len", vec![value]) } else { value }) && !is_magnitude {
            return None;
        }
        let is_open = variable.kind == Kind::Real && matches!(op, Op::Less | Op::Greater);
        let gap = if matches!(op, Op::Less | Op::Greater) && !is_open { gap } else { 0 };
        let other = other.plus(offset.checked_neg()?);
        match op {
            Op::AtMost | Op::Less => {
                variable.lower.extend(is_magnitude.then(|| other.plus(-gap).negated()));
                variable.upper.push(other.plus(-gap));
            }
            Op::AtLeast | Op::Greater => variable.lower.push(other.plus(gap)),
            Op::Equal => variable.fix(other),
            _ => return None,
        }
        (!is_open).then_some(())
    }

    /// Records that `then` holds wherever the one relation of `when` does.
    pub fn implication(&mut self, when: &Chain, then: &Chain) -> Option<()> {
        let Expr::Binary(op, left, right) = self.condition(when)? else { return None };
        let opposite = [(Op::Equal, Op::Unequal), (Op::Less, Op::AtLeast), (Op::Greater, Op::AtMost)];
        let denied = opposite.into_iter().find_map(|(one, other)| if op == one { Some(other) } else { (op == other).then_some(one) })?;
        self.fact(&left.with(denied, *right).with(Op::Or, self.condition(then)?))
    }

    /// Records that one of several relations holds.
    pub fn either(&mut self, chains: &[&Chain]) -> Option<()> {
        let sides = chains.iter().map(|chain| chain.expressions().collect_tuple().filter(|_| chain.relations == [Op::Unequal])).collect::<Option<Vec<(_, _)>>>();
        if let Some(sides) = sides.filter(|sides| sides.iter().all(|(left, right)| self.compares_rounds(left, right))) {
            let (left, right) = sides.into_iter().map(|(left, right)| (left.clone(), right.clone())).unzip();
            return self.relation(&Expr::Tuple(left), Op::Unequal, &Expr::Tuple(right));
        }
        let options = chains.iter().map(|chain| match (&chain.expressions().collect_vec()[..], &chain.relations[..]) {
            ([subject, value], [Op::Equal]) => Some((*subject, (*value).clone())),
            ([low, subject, high], [from @ (Op::AtMost | Op::Less), to @ (Op::AtMost | Op::Less)]) => {
                Some((*subject, low.plus(i128::from(*from == Op::Less)).with(Op::Through, high.plus(-i128::from(*to == Op::Less)))))
            }
            _ => None,
        });
        if let Some(options) = options.collect::<Option<Vec<_>>>() && let Ok(subject) = options.iter().map(|(subject, _)| *subject).all_equal_value() {
            return self.relation(subject, Op::In, &Expr::Set(options.iter().map(|(_, option)| option.clone()).collect()));
        }
        let conditions = chains.iter().map(|chain| self.condition(chain)).collect::<Option<Vec<_>>>()?;
        self.fact(&conditions.into_iter().reduce(|all, next| all.with(Op::Or, next))?)
    }

/// A chain as one condition, unless it compares different rounds.
fn condition(&self, chain: &Chain) -> Option<Expr> {
    let links = chain.groups.iter().tuple_windows().zip(&chain.relations).flat_map(|((left, right), op)| {
        left.iter().cartesian_product(right).map(|(left, right)| (!self.compares_rounds(left, right)).then(|| left.clone().with(*op, right.clone())))
    });
    links.take(MAX_TERMS).collect::<Option<Vec<_>>>()?.into_iter().reduce(|all, next| all.with(Op::And, next))
}
}

/// What a run of links says of its two ends, and how far apart it holds them.
fn combined(links: &[Op]) -> Option<(Op, i128)> {
    let strict = links.iter().filter(|op| matches!(op, Op::Less | Op::Greater)).count() as i128;
    let rising = links.iter().all(|op| matches!(op, Op::Less | Op::AtMost | Op::Equal));
    let falling = links.iter().all(|op| matches!(op, Op::Greater | Op::AtLeast | Op::Equal));
    let op = match (links, rising, falling, strict) {
        ([only], ..) => *only,
        (_, true, true, _) => Op::Equal,
        (_, true, _, 0) => Op::AtMost,
        (_, true, ..) => Op::Less,
        (_, _, true, 0) => Op::AtLeast,
        (_, _, true, _) => Op::Greater,
        _ => return None,
    };
    Some((op, strict))
}

fn text(option: &Expr) -> Option<String> {
    match option {
        Expr::Text(text) | Expr::Name(text, _) => Some(text.clone()),
        Expr::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn as_number(option: &Expr) -> Option<Expr> {
    match option {
        Expr::Text(digits) => digits.parse().ok().map(Expr::Number),
        other => Some(other.clone()),
    }
}

pub fn character(option: &Expr) -> Option<char> {
    text(option)?.chars().exactly_one().ok()
}
