//! Finds the variable at which a fact can first be checked.

use crate::math::{Math, VarId};
use crate::model::Model;

fn is_aggregate(expr: &Math) -> bool {
    match expr {
        Math::Call("sum" | "min" | "max" | "gcd", inner) => inner.len() == 1,
        _ => matches!(expr, Math::Call("count", _)),
    }
}

/// The variables whose values change as a column is read, each with its shift from the index.
fn moving(expr: &Math) -> Vec<(i128, VarId)> {
    match expr {
        Math::Value(id) => vec![(0, *id)],
        Math::Element(id, index) if index.uses_index() => vec![(index.split_offset().1, *id)],
        Math::Element(_, index) => moving(index),
        Math::Binary(_, left, right) => [moving(left), moving(right)].concat(),
        Math::Call(_, all) | Math::Tuple(all) | Math::Set(all) if !is_aggregate(expr) => {
            all.iter().flat_map(moving).collect()
        }
        _ => Vec::new(),
    }
}

/// A fact, as it reads at the point where it can first be checked.
pub enum Placed {
    /// At each value of the variable.
    Each(VarId, Math),
    /// After the variable's whole column.
    After(VarId, Math),
}

pub fn place(model: &Model, fact: &Math) -> Option<Placed> {
    let last = fact.variables().into_iter().max()?;
    let moving = moving(fact);
    if moving.iter().all(|(_, id)| *id != last) {
        let is_settled = moving
            .iter()
            .all(|(shift, id)| *shift == 0 && model.column(*id).is_none());
        return (is_settled && !fact.uses_index()).then(|| Placed::After(last, fact.clone()));
    }
    let in_step = |id: VarId| model.variables[id].line == model.variables[last].line;
    let (shift, owner) = moving.into_iter().filter(|(_, id)| in_step(*id)).max()?;
    let placed = seen_from(model, fact, owner, shift)?;
    // A sum or an element of the owner's own column is not known until the column ends.
    let is_early = placed
        .parts()
        .iter()
        .any(|part| is_aggregate(part) && part.variables().contains(&owner));
    (!is_early && (!placed.uses_index() || model.column(owner).is_some()))
        .then_some(Placed::Each(owner, placed))
}

fn seen_from(model: &Model, expr: &Math, owner: VarId, shift: i128) -> Option<Math> {
    let at = |id: VarId, offset: i128| match offset.checked_sub(shift)? {
        0 if id == owner || model.is_visible(id, owner) => Some(Math::Value(id)),
        _ if model.column(id).is_none() => model.is_visible(id, owner).then_some(Math::Value(id)),
        offset => {
            let is_parallel = model.column(id)? == model.column(owner)?
                && model.encloses(
                    model.blocks[model.variables[id].block].parent,
                    model.variables[owner].block,
                );
            is_parallel.then(|| Math::Element(id, Box::new(Math::Index.plus(offset))))
        }
    };
    match expr {
        Math::Value(id) => at(*id, 0),
        Math::Element(id, index) if index.uses_index() => at(*id, index.split_offset().1),
        Math::Index => Some(Math::Index.plus(shift.checked_neg()?)),
        _ if is_aggregate(expr) => Some(expr.clone()),
        _ => expr.try_map(&mut |part| seen_from(model, part, owner, shift)),
    }
}
