//! Facts about whole columns: permutations, order and decimals.

use itertools::Itertools;

use super::matcher::{Matcher, Phrase};
use crate::math::{Math, MathOp, VarId};
use crate::model::{Variable, VariableKind};
use crate::pattern::regex;

pub fn read_permutations(matcher: &mut Matcher) {
    let permutation = regex!(
        r"\b(?:forms? an? )?(?:permutations?|rearrangement)\b",
        r"(?: of(?: the| all| integers| numbers| set| from| [{(]| pair)* (@\d+) (?:through|to) ",
        r"(@\d+)(?: [})])?| of (?:length|size) @\d+)?",
        r"|(?:(?:each|every|all) (?:of the |the )?(?:integers?|numbers?|values?) )?",
        r"(?:from |between )?(@\d+) (?:through|to|and) (@\d+)",
        r"(?: \w+| @\d+){0,5} exactly once"
    );
    matcher.read(permutation, read_permutation);
}

/// Comes after "distinct", which tells what "ascending" means.
pub fn read_order(matcher: &mut Matcher) {
    let order = regex!(
        r"\b(?:sorted )?(?:in )?(?:the |an? )?(strictly |non |not )?",
        r"(increasing|ascending|decreasing|descending)(?: order)?|\bsorted\b"
    );
    matcher.read(order, |matcher, phrase| {
        // "In increasing order of time" is about whichever column that is.
        if regex!(r"^ (?:of|by) (?:\w|$)").is_match(phrase.after)
            && !phrase.before.contains(['@', '&'])
            && !regex!(r"^ \w+ (?:their |the )?(?:coordinate|value|position)")
                .is_match(phrase.after)
        {
            return None;
        }
        let subjects = matcher.subjects(phrase, |_, id| is_numeric_column(matcher, id))?;
        let is_clear = subjects.len() == 1 || subjects.iter().all(|it| it.as_name().is_some());
        let is_goal =
            regex!(r"\b(?:to|should|must|can) (?:be|become|get) $").is_match(phrase.before);
        for id in is_clear
            .then(|| matcher.ids(&subjects))
            .filter(|_| !is_goal)?
        {
            set_order(matcher.variable(id), phrase)?;
        }
        matcher.is_about_things = true;
        Some(())
    });
}

fn set_order(variable: &mut Variable, phrase: &Phrase) -> Option<()> {
    let is_rising = matches!(phrase.group(2), "increasing" | "ascending" | "");
    let (loose, strict) = if is_rising {
        (MathOp::AtMost, MathOp::Less)
    } else {
        (MathOp::AtLeast, MathOp::Greater)
    };
    let has_ties = !variable.seen.are_distinct();
    variable.order = Some(match phrase.group(1) {
        _ if variable.order.is_some() => return Some(()),
        "non " | "not " => loose.mirrored(),
        "" if has_ties || variable.distinct => loose,
        // "Ascending" is said of both kinds, so it is reported unless something tells which.
        "" if !matches!(phrase.group(2), "increasing" | "decreasing") => return None,
        _ => strict,
    });
    Some(())
}

fn is_numeric_column(matcher: &Matcher, id: VarId) -> bool {
    matcher.model().column(id).is_some() && !matcher.model().variables[id].is_text()
}

fn read_permutation(matcher: &mut Matcher, phrase: &Phrase) -> Option<()> {
    let subjects = matcher.subjects(phrase, |_, id| is_numeric_column(matcher, id))?;
    let ends = matcher.terms(&(1..=4).map(|group| phrase.group(group)).join(" "));
    let is_of_table = regex!(r"\b(?:matrix|table|grid)\b").is_match(&matcher.sentence.template);
    for id in matcher.ids(&subjects) {
        let size = matcher.model().column(id)?.size();
        let variable = matcher.variable(id);
        if is_of_table || !variable.seen.are_distinct() {
            return None;
        }
        variable.distinct = true;
        let first = variable.seen.first_index();
        let [low, high] = match &ends[..] {
            [low, high] => [low.clone(), high.clone()],
            _ if variable.is_bounded() => continue,
            _ => [Math::Number(first), size.plus(first - 1)],
        };
        matcher
            .recorder
            .relation(&low, MathOp::AtMost, &Math::Value(id))?;
        matcher
            .recorder
            .relation(&Math::Value(id), MathOp::AtMost, &high)?;
    }
    Some(())
}

pub fn read_decimals(matcher: &mut Matcher) {
    let decimals = regex!(
        r"(?:(<at most>) |exactly )?(<amount>) (?:decimal (?:places?|digits)|digits? after)",
        r"(?: after| the| decimal| point| separator)*"
    );
    matcher.read(decimals, |matcher, phrase| {
        let most = matcher.sentence.term(phrase.group(2))?.constant()?;
        let fewest = if phrase.group(1).is_empty() { most } else { 0 };
        let variables = matcher.recorder.model.variables.iter_mut();
        let reals = variables.filter(|variable| variable.kind == VariableKind::Real);
        reals
            .map(|real| real.decimals = Some((fewest, most)))
            .last()
    });
}
