//! Writes one item of a line: its name, its values and the conditions on them.

use super::terms::{self};
use super::writer::{Writer, uses_index};
use crate::bounds::{BoundSide, combined};
use crate::math::{Math, MathOp, VarId};
use crate::model::{IndexRange, LineItem};
use itertools::Itertools;

impl Writer<'_> {
    pub fn item(&self, item: &LineItem) -> String {
        let ids = match item {
            LineItem::Fixed(word) if word.parse::<u32>().is_ok() => return word.clone(),
            LineItem::Fixed(word) => return self.terms(None).show(&Math::Text(word.clone())),
            LineItem::Values(ids) => ids,
        };
        let is_indexed = |count: &IndexRange| {
            ids.iter().any(|id| {
                uses_index(&self.model.variables[*id])
                    || count.first != Math::Number(1) && self.is_picked(*id)
            })
        };
        let count = self.model.variables[ids[0]].count.as_ref();
        let count = count.map_or(String::new(), |count| {
            format!(
                "[{}]",
                self.count(
                    count,
                    is_indexed(count).then(|| self.terms(Some(ids[0])).index)
                )
            )
        });
        let value = |id: VarId, count: &str| match self.model.variables[id].fixed() {
            Some(value) if count.is_empty() && !self.model.variables[id].is_text() => {
                format!("{} = {}", self.names[id], self.terms(Some(id)).show(value))
            }
            _ => format!(
                "{}{count} in {}{}",
                self.names[id],
                self.domain(id),
                self.conditions(id)
            ),
        };
        match ids[..] {
            [id] => value(id, &count),
            _ => format!(
                "({}){count}",
                ids.iter().map(|id| value(*id, "")).join(", ")
            ),
        }
    }

    pub fn domain(&self, id: VarId) -> String {
        let variable = &self.model.variables[id];
        let terms = self.terms(Some(id));
        if !variable.choices.is_empty() {
            return format!("{{{}}}", terms.list(&variable.choices));
        }
        let [low, high] = [BoundSide::Lower, BoundSide::Upper].map(|side| {
            combined(self.model, id, side).map_or(String::new(), |bound| terms.show(&bound))
        });
        let range = format!("{low}..{high}");
        let length = variable
            .fixed()
            .map_or(range.clone(), |length| terms.show(length));
        let letters = terms::alphabet(&variable.alphabet);
        match variable.decimals {
            _ if !variable.places.is_empty() => {
                format!("pattern({length}, \"{}\")", terms::pattern(variable))
            }
            _ if variable.is_text() => format!("string({length}, \"{letters}\")"),
            Some((fewest, most)) if fewest == most => format!("{range} decimals {most}"),
            Some((fewest, most)) => format!("{range} decimals {fewest}..{most}"),
            None => range,
        }
    }

    pub fn conditions(&self, id: VarId) -> String {
        let variable = &self.model.variables[id];
        let terms = self.terms(Some(id));
        let order = variable.order.map(|op| {
            if matches!(op, MathOp::Less | MathOp::AtMost) {
                "sorted"
            } else {
                "descending"
            }
        });
        let is_distinct =
            variable.distinct || matches!(variable.order, Some(MathOp::Less | MathOp::Greater));
        let words = order
            .into_iter()
            .chain(is_distinct.then_some("distinct"))
            .chain(variable.acyclic.then_some("acyclic"))
            .map(str::to_owned);
        let tuples = variable
            .distinct_with
            .iter()
            .filter(|tuple| !self.graph_implies_distinct(id, tuple))
            .map(|tuple| format!("distinct {}", terms.show(tuple)));
        let conditions = variable
            .conditions
            .iter()
            .filter(|condition| !self.graph_implies(id, condition))
            .sorted_by_key(|condition| terms.show(condition))
            .dedup();
        let condition = conditions
            .cloned()
            .reduce(|all, next| all.with(MathOp::And, next));
        let words = words
            .chain(tuples.unique())
            .chain(condition.map(|condition| format!("where {}", terms.show(&condition))));
        words.map(|words| format!(" {words}")).collect()
    }
}
