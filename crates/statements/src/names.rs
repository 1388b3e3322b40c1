//! Which variable a name in a formula means.

use std::ops::Range;

use itertools::Itertools;

use crate::math::{Math, MathOp, VarId};
use crate::model::Model;

pub fn is_index_letter(name: &str) -> bool {
    matches!(name.trim_end_matches('\''), "i" | "j" | "k")
}

/// The subscripts that are part of a name: the 1 of `x_{i,1}`.
pub fn tag(subscripts: &[Math]) -> Vec<String> {
    let parts = subscripts.iter().filter_map(|subscript| match subscript {
        Math::Number(number) => Some(number.to_string()),
        Math::Name(word, _) if !is_index_letter(word) => Some(word.clone()),
        // `x_{1i}` and `x_{i1}`
        Math::Binary(MathOp::Multiply, left, right)
            if subscript
                .names()
                .iter()
                .all(|(letter, _)| matches!(*letter, "i" | "j")) =>
        {
            left.constant()
                .or(right.constant())
                .map(|number| number.to_string())
        }
        _ => None,
    });
    parts.collect()
}

/// The variables that a name may mean. Those in `recent` hide earlier ones, and those later ones.
pub fn candidates(
    model: &Model,
    base: &str,
    subscripts: &[Math],
    recent: &Range<VarId>,
) -> Vec<VarId> {
    let mut found = model
        .ids()
        .filter(|id| model.variables[*id].name == base)
        .collect_vec();
    if found.is_empty() && base.len() > 1 {
        found = model
            .ids()
            .filter(|id| model.variables[*id].name.eq_ignore_ascii_case(base))
            .collect();
    }
    let tag = tag(subscripts);
    if !tag.is_empty() {
        let has_elements = |id: VarId| model.column(id).is_some() || model.variables[id].is_text();
        found.retain(|id| model.variables[*id].tag == tag || has_elements(*id));
    }
    let is_general = !subscripts.is_empty() && tag.is_empty();
    let preferences: [&dyn Fn(VarId) -> bool; 6] = [
        &|id| is_general || model.variables[id].tag == tag,
        &|id| !is_general || model.column(id).is_some() || !model.variables[id].tag.is_empty(),
        &|id| !is_general || model.variables[id].tag.is_empty() || subscripts.len() > 1,
        &|id| recent.contains(&id),
        &|id| id < recent.end,
        &|id| !subscripts.is_empty() || model.variables[id].count.is_none(),
    ];
    for is_preferred in preferences {
        if found.iter().any(|id| is_preferred(*id)) {
            found.retain(|id| is_preferred(*id));
        }
    }
    found
}

/// `expr` with the words that are no variables spelled out: `nm` is n times m, and the n of "a
/// string of length n" is that length.
pub fn with_products(model: &Model, expr: &Math) -> Math {
    let is_known = |base: &str| model.variables.iter().any(|variable| variable.name == base);
    let length = model.variables.iter().position(|variable| {
        variable
            .length_name
            .as_deref()
            .is_some_and(|name| *expr == Math::name(name))
    });
    let product = match expr {
        _ if length.is_some() => length.map(|id| Math::Call("len", vec![Math::Value(id)])),
        Math::Name(word, subscripts) if (2..=3).contains(&word.len()) && !is_known(word) => {
            let letters = word.chars().map(String::from).collect_vec();
            letters
                .split_last()
                .filter(|_| letters.iter().all(|letter| is_known(letter)))
                .map(|(last, others)| {
                    let last = Math::Name(last.clone(), subscripts.clone());
                    others.iter().rfold(last, |product, letter| {
                        Math::name(letter).with(MathOp::Multiply, product)
                    })
                })
        }
        _ => expr.try_map(&mut |part| Some(with_products(model, part))),
    };
    product.unwrap_or_else(|| expr.clone())
}

/// A count, in terms of the latest variables that have its names.
pub fn resolve_count(model: &Model, count: &Math) -> Option<Math> {
    match with_products(model, count) {
        Math::Name(base, subscripts) => {
            let everything = model.ids();
            let named = |base: &str| candidates(model, base, &subscripts, &everything).pop();
            let id = named(&base)
                .or_else(|| named(&base.to_lowercase()))
                .or_else(|| named(&base.to_uppercase()))?;
            model.variables[id]
                .count
                .is_none()
                .then_some(Math::Value(id))
        }
        Math::Call("abs", inner) => Some(Math::Call(
            "len",
            vec![resolve_count(model, inner.first()?)?],
        )),
        Math::Dots | Math::Text(_) | Math::Tuple(_) | Math::Set(_) => None,
        other => other.try_map(&mut |part| resolve_count(model, part)),
    }
}
