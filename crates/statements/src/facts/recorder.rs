//! Records a fact as a bound, an order, a cap or, failing those, a condition.
//!
//! Each function gives `None` for a fact that it cannot express, which is then reported.

use itertools::Itertools;

use super::binding::Scope;
use super::placing::{Placed, place};
use crate::math::{Math, MathOp, VarId};
use crate::model::{Model, VariableKind};
use crate::names::with_products;

/// For one variable. Simplifying its bounds compares each with each.
const MAX_FACTS: usize = 30;

pub struct Recorder<'a> {
    pub model: &'a mut Model,
    pub scope: Scope,
}

impl Recorder<'_> {
    /// Records a condition whose names are not yet resolved.
    pub fn fact(&mut self, fact: &Math) -> Option<()> {
        for fact in self
            .scope
            .bind(self.model, &with_products(self.model, fact))?
        {
            let is_obvious = match &fact {
                Math::Binary(op, left, right) if left == right => {
                    matches!(op, MathOp::Equal | MathOp::AtMost).then_some(true)?
                }
                _ => false,
            };
            if is_obvious
                || fact.variables().is_empty() && !fact.uses_index()
                || self.cap(&fact).is_some()
            {
                continue;
            }
            let is_crowded = |id: &VarId| self.model.variables[*id].fact_count() > MAX_FACTS;
            let fact = self.for_each_index(fact);
            match place(self.model, &fact).filter(|_| !fact.variables().iter().any(is_crowded))? {
                Placed::Each(owner, fact) => self.each(owner, fact)?,
                Placed::After(owner, fact) => {
                    let adds_single = |part: &&Math| match part {
                        Math::Call("sum", inner) => match inner[..] {
                            [Math::Value(id)] => self.model.column(id).is_none(),
                            _ => true,
                        },
                        _ => false,
                    };
                    if fact.parts().iter().any(adds_single) {
                        // The first link of `1 ≤ Σn ≤ 10^5` says nothing.
                        let least = fact.parts()[1].constant().filter(|least| *least <= 2);
                        return least
                            .filter(|_| matches!(fact, Math::Binary(MathOp::AtMost, ..)))
                            .map(drop);
                    }
                    self.model.variables[owner].requirements.push(fact);
                }
            }
        }
        Some(())
    }

    /// `a_1 = 0` as a condition on each value, which steers what is drawn and does not only refuse it.
    fn for_each_index(&self, fact: Math) -> Math {
        let Math::Binary(op, left, right) = &fact else {
            return fact;
        };
        for (element, op, value) in [(left, *op, right), (right, op.mirrored(), left)] {
            if let Math::Element(id, index) = &**element
                && !self.model.variables[*id].is_text()
                && !index.uses_index()
                && [index, value]
                    .iter()
                    .flat_map(|it| it.variables())
                    .all(|other| other < *id && self.model.is_visible(other, *id))
            {
                let is_elsewhere = Math::Index.with(MathOp::Unequal, (**index).clone());
                return is_elsewhere.with(MathOp::Or, Math::Value(*id).with(op, (**value).clone()));
            }
        }
        fact
    }

    /// Records `Σ term ≤ limit` where the sum runs over the whole input.
    fn cap(&mut self, fact: &Math) -> Option<()> {
        let Math::Binary(op @ (MathOp::AtMost | MathOp::Less), total, limit) = fact else {
            return None;
        };
        let Math::Call("sum", inner) = &**total else {
            return None;
        };
        let term = inner.first().filter(|_| limit.variables().is_empty())?;
        let last = term.variables().into_iter().max()?;
        let has_cases = self.model.blocks.iter().any(|block| block.is_cases);
        let is_column = self.model.column(last).is_some();
        let is_over_all = self.scope.across_cases
            || if has_cases {
                !is_column
            } else {
                is_column
                    && (self.model.variables[last].count.is_none() || self.model.is_table(last))
            };
        let term = match term {
            Math::Value(id) if self.model.variables[*id].is_text() => {
                Math::Call("len", vec![term.clone()])
            }
            Math::Value(id) if self.model.variables[*id].count.is_some() => {
                Math::Call("sum", vec![term.clone()])
            }
            _ => term.clone(),
        };
        is_over_all.then(|| {
            self.model
                .caps
                .push((term, limit.plus(-i128::from(*op == MathOp::Less))))
        })
    }

    fn each(&mut self, owner: VarId, fact: Math) -> Option<()> {
        if self.bound(owner, &fact, 1).is_some() {
            return Some(());
        }
        let is_plain = |part: &&Math| match part {
            Math::Binary(_, left, right) => [left, right]
                .iter()
                .all(|side| !matches!(***side, Math::Tuple(_) | Math::Set(_))),
            _ => true,
        };
        // Strings can only be measured, or compared as wholes.
        let orders_texts = fact.parts().iter().any(|part| match part {
            Math::Binary(op, left, right) if op.is_order() => [left, right].iter().any(
                |side| matches!(***side, Math::Value(id) if self.model.variables[id].is_text()),
            ),
            _ => false,
        });
        // The language rounds quotients down, and a statement does not.
        let divides = fact.parts().iter().any(|part| match part {
            Math::Binary(MathOp::Divide, _, divisor) => divisor.constant().is_none(),
            _ => false,
        });
        let is_expressible = !divides && fact.parts().iter().all(is_plain) && !orders_texts;
        // `l_i > r_{i-1}` cannot name r before the line reaches it.
        let last = fact.variables().into_iter().fold(owner, VarId::max);
        is_expressible.then(|| self.model.variables[last].conditions.push(fact))
    }

    /// Records a fact that has the owner alone on one side. `gap` is what a strict order leaves.
    fn bound(&mut self, owner: VarId, fact: &Math, gap: i128) -> Option<()> {
        let Math::Binary(op, left, right) = fact else {
            return None;
        };
        let (own, op, other) =
            if left.variables().contains(&owner) && !matches!(**left, Math::Element(..)) {
                (&**left, *op, &**right)
            } else {
                (&**right, op.mirrored(), &**left)
            };
        let variable = &mut self.model.variables[owner];
        let value = Math::Value(owner);
        if *other == Math::Element(owner, Box::new(Math::Index.plus(-1)))
            && *own == value
            && op.is_order()
            && !variable.is_text()
        {
            variable.order = Some(op.mirrored());
            return Some(());
        }
        let looks_back = other.parts().iter().any(|part| match part {
            Math::Element(_, index) => index.uses_index() && **index != Math::Index,
            _ => false,
        });
        if other.variables().contains(&owner) || looks_back {
            return None;
        }
        if let (MathOp::In, Math::Set(options)) = (op, other) {
            let is_text = variable.is_text();
            let option = |option: &Math| {
                if is_text {
                    text(option).map(Math::Text)
                } else {
                    as_number(option)
                }
            };
            variable.choices = options
                .iter()
                .map(option)
                .collect::<Option<_>>()
                .filter(|_| *own == value)?;
            return Some(());
        }
        let (own, offset) = own.split_offset();
        let is_magnitude = own == Some(&Math::Call("abs", vec![value.clone()]))
            && matches!(op, MathOp::AtMost | MathOp::Less);
        let bounded = if variable.is_text() {
            Math::Call("len", vec![value])
        } else {
            value
        };
        if own != Some(&bounded) && !is_magnitude {
            return None;
        }
        let is_open =
            variable.kind == VariableKind::Real && matches!(op, MathOp::Less | MathOp::Greater);
        let gap = if matches!(op, MathOp::Less | MathOp::Greater) && !is_open {
            gap
        } else {
            0
        };
        let other = other.plus(offset.checked_neg()?);
        match op {
            MathOp::AtMost | MathOp::Less => {
                if is_magnitude {
                    variable.lower.push(other.plus(-gap).negated());
                }
                variable.upper.push(other.plus(-gap));
            }
            MathOp::AtLeast | MathOp::Greater => variable.lower.push(other.plus(gap)),
            MathOp::Equal => variable.fix(other),
            _ => return None,
        }
        (!is_open).then_some(())
    }

    /// Tightens a bound by what a chain implies of two terms that are not neighbours in it.
    pub fn implied(&mut self, [left, right]: [&Math; 2], op: MathOp, gap: i128, through: &[VarId]) {
        let fact = with_products(self.model, &left.clone().with(op, right.clone()));
        let bound = self
            .scope
            .bind(self.model, &fact)
            .filter(|_| !self.compares_rounds(left, right));
        for fact in bound.unwrap_or_default() {
            // `1 ≤ u < v ≤ n` does not make n at least 2, as there may be no edges.
            let may_be_absent = |owner: VarId| {
                through.iter().any(|id| {
                    *id > owner
                        && self.model.column(*id).is_some()
                        && self.model.column(*id) != self.model.column(owner)
                })
            };
            if let Some(Placed::Each(owner, fact)) = place(self.model, &fact)
                && !may_be_absent(owner)
                && self.model.variables[owner].fact_count() < MAX_FACTS
            {
                self.bound(owner, &fact, gap);
            }
        }
    }
}

pub fn text(option: &Math) -> Option<String> {
    match option {
        Math::Text(text) | Math::Name(text, _) => Some(text.clone()),
        Math::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn as_number(option: &Math) -> Option<Math> {
    match option {
        Math::Text(digits) => digits.parse().ok().map(Math::Number),
        other => Some(other.clone()),
    }
}

pub fn character(option: &Math) -> Option<char> {
    text(option)?
        .chars()
        .exactly_one()
        .ok()
        .filter(char::is_ascii_graphic)
}
