//! The relations of a sentence, and the words that join them: not, or, if, there exists.

use itertools::Itertools;

use super::matcher::{Matcher, Phrase};
use super::unparsed::is_conditional;
use crate::formula::{Chain, Fragment};
use crate::math::{Math, MathOp};
use crate::mention::SentenceRole;
use crate::pattern::regex;
use crate::phrases::reworded;

pub fn read(matcher: &mut Matcher) {
    let indices = regex!(
        r"(?:\b(?:if|when|whenever|for|where|such that|with|satisfying) ",
        r"(?:all |each |every |any )?)?(%\d+)(?: , then)?"
    );
    matcher.rewrite(indices, |matcher, phrase| {
        // In "if i ≠ j and a_i > 0" the "if" has to stay, for the rest of the condition.
        let goes_on = is_conditional(phrase.group(0))
            && (phrase.after.starts_with(" and %")
                || phrase.after.starts_with(" , %") && !phrase.before.is_empty());
        let chain = matcher.chains(phrase.group(1))?.pop()?;
        let words = if goes_on { "if" } else { "_" };
        matcher
            .recorder
            .is_about_indices(&chain)
            .then(|| words.to_owned())
    });
    matcher.rewrite(
        regex!(r"\b(?:not|neither|nor) (%\d+)"),
        |matcher, phrase| {
            let mut chain = matcher.chains(phrase.group(1))?.pop()?;
            chain.relations = vec![chain.relations.iter().exactly_one().ok()?.denied()?];
            Some(matcher.sentence.mark(Fragment::Relation(chain)))
        },
    );
    let listed = regex!(r"(%\d+)((?: , [@~]\d+)*(?: ,)?(?: or [@~]\d+)+)( is| are)?");
    matcher.rewrite(listed, |matcher, phrase| {
        let mut chain = matcher.chains(phrase.group(1))?.pop()?;
        chain.groups[1].extend(matcher.terms(phrase.group(2)));
        let is_choice = chain.relations == [MathOp::Equal] && phrase.group(3).is_empty();
        is_choice.then(|| matcher.sentence.mark(Fragment::Relation(chain)))
    });
    if matcher.is_constraint() {
        read_existence(matcher);
        read_implication(matcher);
    }
    let alternatives = regex!(
        r"%\d+(?:(?: ,)? or (?:@\d+ is )?%\d+)+",
        r"|at least one of (?:the following holds : )?%\d+ (?:and|,) %\d+(?: holds)?$"
    );
    matcher.read(alternatives, |matcher, phrase| {
        let chains = matcher.chains(phrase.group(0))?;
        (!is_conditional(&matcher.rest)).then(|| matcher.recorder.either(&chains))?
    });
    matcher.read(regex!(r"%\d+"), |matcher, phrase| {
        let chain = matcher.chains(phrase.group(0))?.pop()?;
        is_stated(matcher, phrase, &chain).then(|| matcher.recorder.chain(&chain))?
    });
}

/// Whether a relation is said to hold, and is not a condition or one of several cases.
fn is_stated(matcher: &Matcher, phrase: &Phrase, chain: &Chain) -> bool {
    let is_alternative = regex!(r"\bor (?:@\d+ is )?$").is_match(phrase.before)
        || regex!(r"^(?: ,)? or\b").is_match(phrase.after);
    if is_alternative || is_conditional(phrase.before) {
        return false;
    }
    if matcher.is_constraint() {
        let is_of_some = regex!(r"\b(?:exists?|some|no|there (?:is|are))\b[^_]*$");
        return !is_conditional(phrase.after) && !is_of_some.is_match(phrase.before);
    }
    let is_range = chain.relations.len() > 1 && chain.relations.iter().all(|op| op.is_order());
    // In an explanation, `x = 0` tells what that value means.
    let is_meaning = matcher.role == SentenceRole::Explanation
        && chain.relations.contains(&MathOp::Equal)
        && chain.groups[0][0].as_name().is_some();
    let is_length = matches!(chain.groups[0][0], Math::Call("len", _));
    is_range || is_length || !is_conditional(phrase.after) && !is_meaning
}

fn read_implication(matcher: &mut Matcher) {
    let implication = regex!(
        r"(?:^|that )if (?:and |, )?((?:(?:@\d+ is )?%\d+ (?:holds )?(?:, |and )?)+?)(?:then )?",
        r"((?:@\d+ is )?%\d+(?: and %\d+)*)(?: _)?$",
        r"|^(%\d+)(?: ,)? (?:if|when|for (?:each|all) @\d+ such that) (?:and )?(%\d+(?: and %\d+)*)(?: ,| _)*$"
    );
    matcher.read(implication, |matcher, phrase| {
        let when = matcher.chains(&[phrase.group(1), phrase.group(4)].concat())?;
        let then = matcher.chains(&[phrase.group(2), phrase.group(3)].concat())?;
        then.iter()
            .try_for_each(|then| matcher.recorder.implication(&when, then))
    });
}

/// "There is exactly one i such that a_i = 0" counts the zeros of a.
fn read_existence(matcher: &mut Matcher) {
    let reworded = reworded("existence", &matcher.rest);
    let Some(found) = regex!(r"^(?:it is guaranteed that )?EXISTS (.*) : (.*)").captures(&reworded)
    else {
        return;
    };
    let count = |chain: &Chain| {
        let is_index = |index: &Math| {
            let name = index.as_name();
            name.is_some_and(|name| matcher.recorder.scope.is_index(matcher.model(), name))
        };
        let (column, value) = chain.sides(MathOp::Equal)?;
        let (column, value) =
            [(column, value), (value, column)]
                .into_iter()
                .find(|(column, value)| {
                    let indices = column.as_name().map_or(&[][..], |name| name.1);
                    let is_fixed = value.names().iter().all(|name| name.1.is_empty());
                    is_fixed && !indices.is_empty() && indices.iter().all(is_index)
                })?;
        let id = matcher
            .ids(std::slice::from_ref(column))
            .into_iter()
            .exactly_one()
            .ok()?;
        let count = Math::Call("count", vec![Math::Value(id), value.clone()]);
        Some((column.as_name()?.1.to_vec(), count))
    };
    let chains = matcher.chains(&found[1]).unwrap_or_default();
    let counts = chains.iter().filter_map(count).collect_vec();
    // Equations with the same index are about one element, and cannot be counted apart.
    let are_apart = counts
        .iter()
        .array_combinations()
        .all(|[one, other]| one.0 != other.0);
    if are_apart && !counts.is_empty() && counts.len() == chains.len() {
        let terms = counts.into_iter().map(|(_, count)| Fragment::Term(count));
        let marks = terms.map(|term| matcher.sentence.mark(term)).join(" and ");
        matcher.rest = format!("{marks} {}", &found[2]);
    }
}
