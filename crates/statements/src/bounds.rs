//! Reasoning about bounds: which are implied by others, and which follow from later facts.

use itertools::Itertools;

use crate::math::{Math, MathOp, VarId};
use crate::model::Model;

/// How many variables deep a bound is followed.
const DEPTH: usize = 4;
/// How many of the bounds of each are followed.
const BREADTH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum BoundSide {
    Lower,
    Upper,
}

impl BoundSide {
    fn opposite(self) -> BoundSide {
        if self == BoundSide::Lower {
            BoundSide::Upper
        } else {
            BoundSide::Lower
        }
    }

    pub fn of(self, model: &Model, id: VarId) -> &[Math] {
        let variable = &model.variables[id];
        if self == BoundSide::Lower {
            &variable.lower
        } else {
            &variable.upper
        }
    }

    fn tightest(self, values: impl Iterator<Item = i128>) -> Option<i128> {
        if self == BoundSide::Lower {
            values.max()
        } else {
            values.min()
        }
    }
}

/// The variable whose bounds are those of `expr`.
fn bounded_variable(expr: &Math) -> Option<VarId> {
    match expr {
        Math::Value(id) | Math::Element(id, _) => Some(*id),
        Math::Call("len" | "min" | "max", inner) if inner.len() == 1 => bounded_variable(&inner[0]),
        _ => None,
    }
}

/// The least or greatest number that `expr` can be. Products are taken to be of positive numbers.
pub fn extreme(model: &Model, expr: &Math, side: BoundSide, depth: usize) -> Option<i128> {
    let of = |expr: &Math, side: BoundSide| extreme(model, expr, side, depth);
    if let Some(id) = bounded_variable(expr) {
        let depth = depth.checked_sub(1)?;
        return side.tightest(
            side.of(model, id)
                .iter()
                .take(BREADTH)
                .filter_map(|bound| extreme(model, bound, side, depth)),
        );
    }
    match expr {
        Math::Number(number) => Some(*number),
        Math::Binary(op @ (MathOp::Subtract | MathOp::Divide), left, right) => {
            op.apply(of(left, side)?, of(right, side.opposite())?)
        }
        Math::Binary(op, left, right) => op.apply(of(left, side)?, of(right, side)?),
        Math::Call("sum", inner) => of(&inner[0], side)?.checked_mul(of(
            &model.column(bounded_variable(&inner[0])?)?.size(),
            side,
        )?),
        _ => None,
    }
}

/// Whether `low ≤ high` is certain.
fn is_at_most(model: &Model, low: &Math, high: &Math, depth: usize) -> bool {
    let (low_base, low_offset) = low.split_offset();
    let (high_base, high_offset) = high.split_offset();
    if low_base == high_base {
        return low_offset <= high_offset;
    }
    let limits = |base: Option<&Math>, side: BoundSide| {
        base.and_then(bounded_variable)
            .filter(|_| depth > 0)
            .map_or(&[][..], |id| side.of(model, id))
    };
    low.constant()
        .zip(high.constant())
        .is_some_and(|(low, high)| low <= high)
        || limits(low_base, BoundSide::Upper)
            .iter()
            .take(BREADTH)
            .any(|limit| is_at_most(model, &limit.plus(low_offset), high, depth - 1))
        || limits(high_base, BoundSide::Lower)
            .iter()
            .take(BREADTH)
            .any(|limit| is_at_most(model, low, &limit.plus(high_offset), depth - 1))
}

/// One expression for all the bounds on a side, without those that another implies.
pub fn combined(model: &Model, id: VarId, side: BoundSide) -> Option<Math> {
    let implies = |one: &Math, other: &Math| match side {
        BoundSide::Lower => is_at_most(model, other, one, DEPTH),
        BoundSide::Upper => is_at_most(model, one, other, DEPTH),
    };
    let mut needed: Vec<Math> = Vec::new();
    for bound in side.of(model, id) {
        if !needed.iter().any(|kept| implies(kept, bound)) {
            needed.retain(|kept| !implies(bound, kept));
            needed.push(bound.clone());
        }
    }
    match needed.len() {
        0 | 1 => needed.pop(),
        _ => Some(Math::Call(
            if side == BoundSide::Lower {
                "max"
            } else {
                "min"
            },
            needed,
        )),
    }
}

/// A bound that is not stated but follows: `k ≤ n` bounds k by whatever bounds n, and a bound on
/// a sum or product bounds its terms.
pub fn derived(model: &Model, id: VarId, side: BoundSide) -> Option<Math> {
    let visible = |bound: &Math, side: BoundSide| {
        if bound
            .variables()
            .iter()
            .all(|other| *other < id && model.is_visible(*other, id))
            && !bound.uses_index()
        {
            Some(bound.clone())
        } else {
            extreme(model, bound, side, DEPTH).map(Math::Number)
        }
    };
    let through_later = model.ids().skip(id + 1).flat_map(|later| {
        let links = side
            .opposite()
            .of(model, later)
            .iter()
            .map(Math::split_offset);
        let offsets = links
            .filter(|(base, _)| base.and_then(bounded_variable) == Some(id))
            .map(|(_, offset)| offset.saturating_neg());
        offsets
            .cartesian_product(side.of(model, later))
            .filter_map(|(offset, bound)| Some(visible(bound, side)?.plus(offset)))
    });
    let variables = model.variables.iter();
    let conditions = variables.flat_map(|it| it.conditions.iter().chain(&it.requirements));
    let through_conditions = conditions
        .clone()
        .filter_map(|it| visible(&limit(it, id, side)?, side));
    // The widest of the bounds that hold case by case: "if t = 1, x ≤ n; if t = 2, x = 0".
    let cases = conditions
        .flat_map(Math::parts)
        .filter_map(|part| limit(part, id, side))
        .collect_vec();
    let ends = cases
        .iter()
        .filter_map(|end| extreme(model, end, side, DEPTH));
    let through_cases = side.opposite().tightest(ends).filter(|_| cases.len() > 1);
    // Each round adds at least one to a capped sum.
    let counts_rounds_of = |term: &Math| {
        let mut rounds = term
            .variables()
            .into_iter()
            .filter_map(|capped| model.blocks[model.variables[capped].block].count.as_ref());
        model.counts_cases(id) || rounds.any(|count| count.last == Math::Value(id))
    };
    let caps = model
        .caps
        .iter()
        .filter(|(term, _)| counts_rounds_of(term) || grows_with(term, id))
        .map(|(_, limit)| limit);
    let through_caps = caps.filter(|_| side == BoundSide::Upper).cloned();
    through_later
        .chain(through_conditions)
        .chain(through_caps)
        .chain(through_cases.map(Math::Number))
        .next()
}

/// The bound that a relation puts on a variable.
fn limit(relation: &Math, id: VarId, side: BoundSide) -> Option<Math> {
    let Math::Binary(op, left, right) = relation else {
        return None;
    };
    let (term, op, limit) = if grows_with(left, id) {
        (left, *op, right)
    } else {
        (right, op.mirrored(), left)
    };
    let is_alone = bounded_variable(term) == Some(id);
    match (side, op) {
        _ if !grows_with(term, id) => None,
        (BoundSide::Upper, MathOp::AtMost | MathOp::Less | MathOp::Equal) => Some(*limit.clone()),
        (BoundSide::Lower, MathOp::AtLeast | MathOp::Greater | MathOp::Equal) if is_alone => {
            Some(*limit.clone())
        }
        // The sides of a grid whose area is positive are positive.
        (BoundSide::Lower, MathOp::AtLeast)
            if matches!(**term, Math::Binary(MathOp::Multiply, ..)) =>
        {
            limit
                .constant()
                .is_none_or(|least| least > 0)
                .then_some(Math::Number(1))
        }
        _ => None,
    }
}

fn grows_with(term: &Math, id: VarId) -> bool {
    match term {
        Math::Binary(MathOp::Add | MathOp::Multiply, left, right) => {
            grows_with(left, id) || grows_with(right, id)
        }
        Math::Call("sum", inner) => grows_with(&inner[0], id),
        _ => bounded_variable(term) == Some(id),
    }
}
