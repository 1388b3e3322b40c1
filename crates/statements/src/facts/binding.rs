//! Ties the names of a formula to variables.

use std::ops::Range;

use itertools::Itertools;

use crate::math::{Math, MathOp, VarId};
use crate::model::Model;
use crate::names::{candidates, is_index_letter, resolve_count, tag};
use crate::sentence::Sentence;

/// Where a sentence stands, which decides what its names mean.
#[derive(Clone)]
pub struct Scope {
    pub recent: Range<VarId>,
    /// The lines of the kinds of query that the sentence is about, if it says.
    pub kinds: Vec<VarId>,
    /// The letters that it uses as subscripts.
    pub subscripts: Vec<String>,
    /// The names that it gives subscripts.
    pub subscripted: Vec<String>,
    /// Whether it adds up over the test cases.
    pub across_cases: bool,
}

impl Scope {
    pub fn of(sentence: &Sentence, recent: Range<VarId>) -> Scope {
        let names = sentence.expressions().flat_map(Math::names).collect_vec();
        let subscripted = names
            .iter()
            .filter(|(_, subscripts)| !subscripts.is_empty())
            .map(|(base, _)| (*base).to_owned())
            .collect();
        let subscripts = names
            .iter()
            .flat_map(|(_, subscripts)| *subscripts)
            .flat_map(Math::names)
            .map(|(letter, _)| letter.to_owned());
        let subscripts = subscripts
            .filter(|letter| {
                letter.len() == 1 && letter.starts_with(char::is_lowercase) && letter != "n"
            })
            .collect();
        Scope {
            recent,
            kinds: Vec::new(),
            subscripts,
            subscripted,
            across_cases: false,
        }
    }

    pub fn candidates(&self, model: &Model, (base, subscripts): (&str, &[Math])) -> Vec<VarId> {
        // In `m_i < m` the bare name is not the one that has just been introduced.
        let is_earlier = subscripts.is_empty() && self.subscripted.iter().any(|name| name == base);
        let earlier = model.ids().rfind(|id| {
            is_earlier
                && *id < self.recent.start
                && model.variables[*id].name == base
                && model.column(*id).is_none()
        });
        let mut found = earlier.map_or_else(
            || candidates(model, base, subscripts, &self.recent),
            |id| vec![id],
        );
        found.retain(|id| {
            !model.variables[*id].in_either
                || self.kinds.is_empty()
                || self.kinds.contains(&model.variables[*id].line)
        });
        // A query may have a value called i, which hides the index only where it is introduced.
        found.retain(|id| !matches!(base, "i" | "j") || self.recent.contains(id));
        found
    }

    /// Whether a name is an index such as i, and no variable.
    pub fn is_index(&self, model: &Model, name: (&str, &[Math])) -> bool {
        let is_tag = || {
            model
                .variables
                .iter()
                .any(|variable| variable.tag.iter().any(|tag| tag == name.0))
        };
        let is_subscript = self.subscripts.iter().any(|letter| letter == name.0) && !is_tag();
        let is_length = model
            .variables
            .iter()
            .any(|variable| variable.length_name.as_deref() == Some(name.0));
        (name.1.is_empty() || matches!(name.0, "i" | "j"))
            && !is_length
            && (is_index_letter(name.0) || is_subscript)
            && self.candidates(model, name).is_empty()
    }

    /// Whether all that moves in `expr` moves with one index, as the language has no other.
    fn has_one_index(&self, model: &Model, expr: &Math) -> bool {
        let innermost = |name: (&str, &[Math])| {
            let letters = name
                .1
                .iter()
                .flat_map(Math::names)
                .filter(|letter| self.is_index(model, *letter))
                .collect_vec();
            letters
                .last()
                .map(|letter| (letters.len(), letter.0.to_owned()))
        };
        let innermost = expr.names().into_iter().filter_map(innermost).collect_vec();
        let Some(deepest) = innermost.iter().max() else {
            return true;
        };
        let mut bare = expr
            .names()
            .into_iter()
            .filter(|name| self.is_index(model, *name));
        bare.all(|(letter, _)| letter == deepest.1)
            && innermost
                .iter()
                .all(|other| other.0 < deepest.0 || other == deepest)
    }

    /// `expr` with its names resolved, once for each variable that a shared name stands for.
    pub fn bind(&self, model: &Model, expr: &Math) -> Option<Vec<Math>> {
        let names = expr
            .names()
            .into_iter()
            .filter(|name| !self.is_index(model, *name))
            .collect_vec();
        let options = names
            .iter()
            .map(|name| self.candidates(model, *name))
            .collect_vec();
        if options.iter().any(Vec::is_empty) || !self.has_one_index(model, expr) {
            return None;
        }
        let Some(anchors) = options
            .iter()
            .max_by_key(|ids| (ids.len(), ids.last().copied()))
        else {
            return Some(vec![substitute(model, expr, &|_| None)?]);
        };
        let chosen = anchors.iter().filter_map(|anchor| {
            options
                .iter()
                .map(|ids| nearest(model, ids, *anchor))
                .collect::<Option<Vec<_>>>()
        });
        chosen
            .map(|ids| {
                substitute(model, expr, &|name| {
                    Some(ids[names.iter().position(|other| *other == name)?])
                })
            })
            .collect()
    }
}

/// Of several variables with one name, the one that goes with `anchor`.
fn nearest(model: &Model, ids: &[VarId], anchor: VarId) -> Option<VarId> {
    let own = &model.variables[anchor];
    let together = ids.iter().copied().filter(|id| {
        let other = &model.variables[*id];
        !(other.in_either && own.in_either && other.line != own.line)
    });
    together.max_by_key(|id| {
        let other = &model.variables[*id];
        (
            other.line == own.line,
            other.tag == own.tag,
            other.block == own.block,
            *id <= anchor,
        )
    })
}

type Lookup<'a> = &'a dyn Fn((&str, &[Math])) -> Option<VarId>;

fn substitute(model: &Model, expr: &Math, lookup: Lookup) -> Option<Math> {
    match expr {
        Math::Name(base, subscripts) => lookup((base, subscripts))
            .map_or(Some(Math::Index), |id| reference(model, id, subscripts)),
        Math::Dots => None,
        _ => Some(typed(
            model,
            expr.try_map(&mut |part| substitute(model, part, lookup))?,
        )),
    }
}

/// A statement writes `|s|` for a length, and is free with quotes around digits.
fn typed(model: &Model, expr: Math) -> Math {
    let is_text = |expr: &Math| matches!(expr, Math::Value(id) | Math::Element(id, _) if model.variables[*id].is_text());
    let like = |subject: &Math, value: &Math| match value {
        Math::Number(digit) if is_text(subject) => Math::Text(digit.to_string()),
        Math::Text(digits) if !is_text(subject) => {
            digits.parse().map_or(value.clone(), Math::Number)
        }
        _ => value.clone(),
    };
    match &expr {
        Math::Call("abs", inner) if is_text(&inner[0]) => Math::Call("len", inner.clone()),
        Math::Call("count", inner) if inner.len() == 2 => {
            Math::Call("count", vec![inner[0].clone(), like(&inner[0], &inner[1])])
        }
        Math::Binary(MathOp::Equal, test, _) if matches!(**test, Math::Call("prime", _)) => {
            *test.clone()
        }
        Math::Binary(op @ (MathOp::Equal | MathOp::Unequal), left, right) => {
            left.clone().with(*op, like(left, right))
        }
        _ => expr,
    }
}

/// Whether the subscripts pick a character of a string.
pub fn is_character(model: &Model, id: VarId, subscripts: &[Math]) -> bool {
    let variable = &model.variables[id];
    variable.is_text()
        && subscripts.len() > variable.tag.len() + usize::from(model.column(id).is_some())
}

fn reference(model: &Model, id: VarId, subscripts: &[Math]) -> Option<Math> {
    let variable = &model.variables[id];
    let is_tag = |subscript: &&Math| {
        tag(std::slice::from_ref(subscript))
            .first()
            .is_some_and(|part| variable.tag.contains(part))
    };
    let indices = subscripts
        .iter()
        .filter(|subscript| !is_tag(subscript))
        .collect_vec();
    if is_character(model, id, subscripts) {
        let is_named = |index: &&Math| {
            index
                .names()
                .iter()
                .all(|(letter, _)| !matches!(*letter, "i" | "j"))
        };
        let place = indices
            .into_iter()
            .map(|index| resolve_count(model, Some(index).filter(is_named)?))
            .collect::<Option<Vec<_>>>()?;
        let is_grid = model
            .column(id)
            .is_none_or(|count| count.first == Math::Number(1) && variable.fixed().is_some());
        return (is_grid && !place.contains(&Math::Number(0)))
            .then(|| Math::Element(id, Box::new(Math::Tuple(place))));
    }
    let Some((last, outer)) = indices.split_last().filter(|_| model.column(id).is_some()) else {
        return Some(Math::Value(id));
    };
    if outer
        .iter()
        .any(|index| index.as_name().is_none() || index == last)
    {
        return None;
    }
    let is_free = |index: &Math| {
        index.as_name().is_some_and(|(letter, _)| {
            is_index_letter(letter)
                && model.column(id).map(|count| &count.last) != resolve_count(model, index).as_ref()
                || model
                    .variables
                    .iter()
                    .all(|variable| variable.name != letter)
                    && letter != "n"
        })
    };
    match last.split_offset() {
        (Some(letter), 0) if is_free(letter) => Some(Math::Value(id)),
        (Some(letter), shift) if is_free(letter) => {
            Some(Math::Element(id, Box::new(Math::Index.plus(shift))))
        }
        _ if outer.is_empty() => Some(Math::Element(id, Box::new(resolve_count(model, last)?))),
        _ => None,
    }
}
