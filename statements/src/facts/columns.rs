//! Facts about whole columns: permutations, distinct values and order.

use itertools::Itertools;

use super::claim::{Claim, Phrase};
use crate::expr::{Expr, Id, Op};
use crate::pattern::regex;

pub fn read(claim: &mut Claim) {
    let permutation = regex!(
        r"\b(?:permutations?|rearrangement)\b(?: of(?: the| all)?(?: integers| numbers)?(?: from)? (@\d+) (?:through|to) (@\d+)| of (?:length|size) @\d+)?",
        r"|(?:(?:each|every|all) (?:of the |the )?(?:integers?|numbers?|values?) )?(?:from |between )?(@\d+) (?:through|to|and) (@\d+)(?: \w+){0,4} exactly once"
    );
    claim.read(permutation, read_permutation);
    let distinct = regex!(
        r"\b(?:pairwise |mutually )?(?:distinct|different|unique)\b(?: from (?:each other|one another))?",
        r"|\bno two ((?:\w+ |[@&]\d+ ){0,4}?)(?:coincide|are (?:the same|equal|identical)|(?:\w+ ){1,4}the same \w+)",
        r"|\b(?:do|does) not (?:coincide|repeat)|\b(?:no|without) (?:duplicates?|repeated|repetitions)(?: \w+s\b)?",
        r"|(?:appears?|occurs?|is (?:given|listed|mentioned))(?: in the \w+)? <at most> once"
    );
    claim.read(distinct, read_distinct);
    let order = regex!(r"\b(?:sorted )?(?:in )?(?:the |an? )?(strictly |non |not )?(increasing|ascending|decreasing|descending)(?: order)?|\bsorted\b");
    claim.read(order, |claim, phrase| {
        let is_rising = matches!(phrase.group(2), "increasing" | "ascending" | "");
        let [subject] = &claim.subjects(phrase, |id| is_numeric_column(claim, id))?[..] else { return None };
        let [id] = claim.ids(std::slice::from_ref(subject))[..] else { return None };
        let variable = claim.variable(id);
        let has_ties = variable.seen.columns.iter().any(|column| !column.iter().all_unique());
        let op = match phrase.group(1) {
            _ if variable.order.is_some() => return Some(()),
            "non " | "not " if is_rising => Op::AtLeast,
            "non " | "not " => Op::AtMost,
            // "Ascending" is said of both kinds, so it is reported unless something tells which.
            "" if has_ties || variable.distinct => if is_rising { Op::AtMost } else { Op::AtLeast },
            "" if !matches!(phrase.group(2), "increasing" | "decreasing") => return None,
            _ if is_rising => Op::Less,
            _ => Op::Greater,
        };
        variable.order = Some(op);
        Some(())
    });
}

fn is_numeric_column(claim: &Claim, id: Id) -> bool {
    claim.recorder.model.column(id).is_some() && !claim.recorder.model.variables[id].is_text()
}

fn read_permutation(claim: &mut Claim, phrase: &Phrase) -> Option<()> {
    let subjects = claim.subjects(phrase, |id| is_numeric_column(claim, id))?;
    let [low, high] = [1, 2].map(|group| claim.sentence.term(phrase.group(group)).or_else(|| claim.sentence.term(phrase.group(group + 2))));
    for id in claim.ids(&subjects) {
        let size = claim.recorder.model.column(id)?.size();
        let variable = claim.variable(id);
        if variable.seen.columns.iter().any(|column| !column.iter().all_unique()) {
            return None;
        }
        variable.distinct = true;
        let first = i128::from(variable.seen.values().all(|value| value != "0"));
        let limits = low.clone().zip(high.clone());
        let unstated = (!variable.is_bounded()).then(|| (Expr::Number(first), size.plus(first - 1)));
        if let Some((low, high)) = limits.or(unstated) {
            claim.recorder.relation(&Expr::Value(id), Op::AtLeast, &low)?;
            claim.recorder.relation(&Expr::Value(id), Op::AtMost, &high)?;
        }
    }
    Some(())
}

fn read_distinct(claim: &mut Claim, phrase: &Phrase) -> Option<()> {
    let model = &claim.recorder.model;
    let said = format!("{}{}", phrase.before, phrase.group(0));
    let is_predicate = regex!(r"\b(?:is|are|be)(?: all| _+| also| guaranteed to be)* $").is_match(phrase.before) || !regex!("distinct|different|unique").is_match(phrase.group(0));
    let is_epithet = regex!(r"^(?: _+| ,| space| separated| positive| non| negative)* (?:integers|numbers|strings|words|elements|points|pairs|indices|values)\b").is_match(phrase.after);
    let is_of_parts = regex!(r"\b(?:characters|letters|digits|symbols|adjacent|neighbou?ring|consecutive|each (?:row|column)|sums?)\b").is_match(&said);
    if !is_predicate && !is_epithet || is_of_parts {
        return None;
    }
    let inside = claim.terms(&phrase.group(1).split(' ').filter(|word| word.starts_with(['@', '&'])).join(" "));
    let is_named = !inside.is_empty() || phrase.before.contains(['@', '&']) || is_epithet;
    let has_columns = model.ids().any(|id| model.column(id).is_some());
    let subjects = if inside.is_empty() { claim.subjects(phrase, |id| is_named && !phrase.before.contains('&') || !has_columns || model.column(id).is_some())? } else { inside };
    let mut ids = claim.ids(&subjects);
    if ids.iter().any(|id| model.variables[*id].count.is_some()) {
        ids.retain(|id| model.variables[*id].count.is_some());
    }
    let is_tuple = regex!(r"\b(?:pairs?|points?|tuples?|triples?|cells?|segments?|positions?|coordinates|locations?|places?)\b").is_match(&format!("{said}{}", if is_epithet { phrase.after } else { "" }));
    let are_columns = ids.iter().all(|id| model.column(*id).is_some());
    let is_one_line = ids.iter().map(|id| model.variables[*id].line).all_equal();
    let values = ids.iter().copied().map(Expr::Value).collect_vec();
    match ids.len() {
        1 => claim.recorder.distinct(&values),
        2 | 3 if are_columns && is_tuple && is_one_line && !(is_epithet && phrase.after.starts_with(" integers")) => claim.recorder.distinct(&values),
        2..=6 if ids.iter().all(|id| model.variables[*id].count.is_none()) && !is_tuple && (!are_columns || is_named && !said.contains("all")) => {
            values.iter().array_combinations().try_for_each(|[one, other]| claim.recorder.relation(one, Op::Unequal, other))
        }
        _ => None,
    }
}
