//! "Distinct", which may be said of a column, of pairs, of a few values, or of several columns.

use itertools::Itertools;

use super::matcher::{Matcher, Phrase};
use crate::math::{Math, MathOp, VarId};
use crate::mention::SentenceRole;
use crate::pattern::regex;

pub fn read(matcher: &mut Matcher) {
    matcher.apply("distinct");
    matcher.read(regex!(r"\bdistinct\b"), |matcher, phrase| {
        read_distinct(matcher, phrase)?;
        matcher.is_about_things = true;
        Some(())
    });
}

fn read_distinct(matcher: &mut Matcher, phrase: &Phrase) -> Option<()> {
    let model = matcher.model();
    let separator = regex!(r"[(;—]|, all| where|, and all| and all");
    let clause = separator.split(phrase.before).last().unwrap_or_default();
    let is_predicate = regex!(
        r"\b(?:is|are|be)(?: all| _| also| guaranteed to be| even| odd| and| located| at| in)* $"
    )
    .is_match(clause);
    let noun = regex!(
        r"^(?: <adjective>)* (?:integers|numbers|strings|words|elements|points|pairs",
        r"|indices|values|cells|coordinates|positions)\b"
    )
    .find(phrase.after);
    let of_parts = regex!(
        r"\b(?:characters|letters|digits|symbols|(?:each|any|same) (?:row|column|line)|sums?|not",
        r"|solutions?|answers?)\b"
    );
    if !is_predicate && noun.is_none() || of_parts.is_match(clause) {
        return None;
    }
    let said = noun.map_or(clause, |noun| noun.as_str());
    let is_named = clause.contains(['@', '&']);
    let is_story = matcher.role == SentenceRole::Story;
    let has_columns = model.ids().any(|id| model.column(id).is_some());
    let subjects = matcher.subjects(phrase, |term, id| {
        let is_meant = !term.names().is_empty() || !has_columns || noun.is_some();
        model.column(id).is_some() || is_meant && !is_story
    })?;
    let mut ids = matcher.ids(&subjects);
    if clause.contains("pair ") {
        ids = matcher.ids(&matcher.terms(clause));
    }
    let is_place =
        regex!(r"\b(?:points?|coordinates?|positions?|locations?|cells?|squares?|places?)\b")
            .is_match(said);
    let is_array = |id: &VarId| model.variables[*id].count.is_some();
    let is_coordinate = |id: &VarId| regex!("^[xyzXYZ]").is_match(&model.variables[*id].name);
    if !is_named && is_place && ids.iter().any(is_coordinate) {
        ids.retain(is_coordinate);
    } else if !is_named && ids.iter().any(is_array) {
        ids.retain(is_array);
    }
    let are_numbers = regex!(
        r"\b(?:integers|numbers|values|elements|indices|strings|words|times|ends|endpoints)\b"
    )
    .is_match(said)
        || is_named && !clause.contains("pair") && (!is_place || clause.contains("coordinates"));
    let are_columns = ids.iter().all(|id| model.column(*id).is_some());
    let is_one_line = ids.iter().map(|id| model.variables[*id].line).all_equal();
    let is_of_rounds =
        are_columns && (regex!(r"\ball\b|&").is_match(clause) || !is_named && noun.is_none());
    let values = ids.iter().copied().map(Math::Value).collect_vec();
    let is_of_each = regex!(r"\b(?:each|every)\b").is_match(&matcher.sentence.template);
    let recorder = &mut matcher.recorder;
    match ids[..] {
        // "All a_{i,j}" are the whole table, and "a_{i,1}, …, a_{i,k}" one row of it.
        [id] if recorder.model.is_table(id) && !are_numbers => None,
        [id] if recorder.model.is_table(id)
            && is_of_rounds
            && !clause.contains('&')
            && !is_of_each =>
        {
            recorder.distinct_table(id)
        }
        [_] => recorder.distinct(&values),
        _ if are_numbers && is_story || ids.len() > 9 => None,
        _ if are_numbers && (is_of_rounds || !is_one_line) && is_named => recorder.all_differ(&ids),
        _ if are_numbers && is_of_rounds => is_one_line.then(|| recorder.all_differ(&ids))?,
        _ if are_numbers => values
            .iter()
            .array_combinations()
            .try_for_each(|[one, other]| recorder.relation(one, MathOp::Unequal, other)),
        [_, _] | [_, _, _]
            if are_columns && is_one_line && (ids.len() == 2 || is_place || is_named) =>
        {
            recorder.distinct(&values)
        }
        [_, _, _, _] | [_, _, _, _, _, _] if !is_of_rounds && (is_named || is_place) => {
            let points = values.chunks(2).map(|point| Math::Tuple(point.to_vec()));
            points
                .array_combinations()
                .try_for_each(|[one, other]| recorder.relation(&one, MathOp::Unequal, &other))
        }
        _ => None,
    }
}
