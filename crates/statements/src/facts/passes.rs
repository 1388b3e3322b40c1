//! The three passes over a sentence, and the order of the rules within the last.

use std::ops::Range;

use super::matcher::{Matcher, SentenceRole};
use super::{
    cells, columns, distinct, graphs, ignorable, lengths, numbers, queries, repeats, strings,
    totals, unparsed,
};
use crate::formula::{Chain, Fragment};
use crate::math::{MathOp, VarId};
use crate::model::Model;
use crate::pattern::regex;
use crate::sentence::Sentence;

pub fn named_variables(model: &Model, text: &str) -> Vec<VarId> {
    let sentence = Sentence::new(text);
    let mut terms = sentence.terms().cloned().collect::<Vec<_>>();
    terms.extend(sentence.relations().flat_map(Chain::expressions).cloned());
    Matcher::new(&mut model.clone(), &sentence, model.ids()).ids(&terms)
}

/// The first pass, as `|s|` cannot be read before it is known whether s is a string.
pub fn detect_strings(model: &mut Model, sentence: &Sentence, recent: Range<VarId>) {
    lengths::detect_strings(&mut Matcher::new(model, sentence, recent));
}

/// The second pass, as phrases fill in only what formulas leave open. False if one is not read.
pub fn read_asides(model: &mut Model, sentence: &Sentence, recent: Range<VarId>) -> bool {
    let mut matcher = Matcher::new(model, sentence, recent);
    queries::read_kind(&mut matcher);
    let asides = sentence.asides.iter().map(|aside| match aside {
        Fragment::Relation(chain) => matcher.recorder.chain(chain).is_some(),
        _ => false,
    });
    asides.filter(|is_read| !is_read).count() == 0
}

/// Whether the rest of the sentence was understood.
pub fn read(
    model: &mut Model,
    sentence: &Sentence,
    recent: Range<VarId>,
    role: SentenceRole,
) -> bool {
    let is_strict = role == SentenceRole::Constraint
        || role == SentenceRole::Explanation && unparsed::is_guarantee(&sentence.template);
    let mut matcher = Matcher::new(model, sentence, recent);
    matcher.is_strict = is_strict;
    queries::read_kind(&mut matcher);
    ignorable::skip(&mut matcher, role);
    read_relations(&mut matcher, role);
    let before_phrases = matcher.recorder.model.variables.clone();
    if !(is_strict && unparsed::is_conditional(&matcher.rest)) {
        queries::read_needed(&mut matcher);
        matcher.read_of_things(totals::read);
        matcher.read_of_things(graphs::read);
        columns::read_permutations(&mut matcher);
        repeats::read(&mut matcher);
        matcher.read_of_things(distinct::read);
        columns::read_order(&mut matcher);
        cells::read(&mut matcher);
        strings::read_choices(&mut matcher);
        lengths::read(&mut matcher);
        strings::read(&mut matcher);
        numbers::read(&mut matcher);
    }
    let is_read = unparsed::is_ignorable(&matcher, role);
    if !is_read && role != SentenceRole::Layout {
        // Phrases out of a sentence that is not understood may mean anything. What is said
        // of a string's letters and length seldom does.
        for (variable, before) in model.variables.iter_mut().zip(before_phrases) {
            let read = std::mem::replace(variable, before);
            variable.alphabet = read.alphabet;
            if variable.is_text() && variable.upper.is_empty() {
                (variable.lower, variable.upper) = (read.lower, read.upper);
            }
        }
    }
    is_read
}

fn chains<'s>(sentence: &'s Sentence, marks: &'s str) -> Option<Vec<&'s Chain>> {
    let chains = sentence
        .fragments_in(marks)
        .filter(|fragment| !matches!(fragment, Fragment::Term(_)))
        .map(|fragment| match fragment {
            Fragment::Relation(chain) => Some(chain),
            _ => None,
        });
    chains.collect()
}

fn read_relations(matcher: &mut Matcher, role: SentenceRole) {
    let sentence = matcher.sentence;
    let indices = regex!(
        r"(?:\b(?:if|when|whenever|for|where|such that|with|satisfying) ",
        r"(?:all |each |every |any )?)?(%\d+)(?: , then)?"
    );
    matcher.read(indices, |matcher, phrase| {
        // In "if i ≠ j and a_i > 0" the "if" has to stay, for the rest of the condition.
        let goes_on = unparsed::is_conditional(phrase.group(0))
            && (phrase.after.starts_with(" and %")
                || phrase.after.starts_with(" , %") && !phrase.before.is_empty());
        (!goes_on
            && chains(sentence, phrase.group(1))?
                .iter()
                .all(|chain| matcher.recorder.is_about_indices(chain)))
        .then_some(())
    });
    repeats::read_distinct_but_blanks(matcher);
    matcher.has_fact = false;
    matcher.recorder.scope.across_cases =
        regex!(r"\b(?:over|across) all <case>").is_match(&sentence.template);
    cells::read_existence(matcher);
    matcher.read(
        regex!(
            r"^if %\d+ (?:, )?(?:then )?%\d+$",
            r"|^%\d+ (if|when|for (?:each|all) @\d+ such that) %\d+$"
        ),
        |matcher, phrase| {
            let [first, second] =
                chains(sentence, phrase.group(0)).filter(|_| matcher.is_strict)?[..]
            else {
                return None;
            };
            let (when, then) = if phrase.group(1).is_empty() {
                (first, second)
            } else {
                (second, first)
            };
            matcher.recorder.implication(when, then)
        },
    );
    matcher.read(
        regex!(r"(%\d+)((?:(?: , or| ,| or) [@~]\d+)+)"),
        |matcher, phrase| {
            let [chain] = chains(sentence, phrase.group(1)).filter(|_| {
                phrase.group(2).contains("or") && !unparsed::is_conditional(&matcher.rest)
            })?[..] else {
                return None;
            };
            let mut listed =
                Some(chain.clone()).filter(|chain| chain.relations == [MathOp::Equal])?;
            listed.groups[1].extend(matcher.terms(phrase.group(2)));
            matcher.recorder.chain(&listed)
        },
    );
    matcher.read(
        regex!(
            r"%\d+(?: ,)?(?: or %\d+)+|at least one of (?:the following holds : )?%\d+ ",
            r"(?:and|,) %\d+(?: holds)?$"
        ),
        |matcher, phrase| {
            let is_stated = !unparsed::is_conditional(&matcher.rest);
            matcher
                .recorder
                .either(&chains(sentence, phrase.group(0)).filter(|_| is_stated)?)
        },
    );
    matcher.read(regex!(r"%\d+"), |matcher, phrase| {
        let [chain] = chains(sentence, phrase.group(0))?[..] else {
            return None;
        };
        let is_range = chain.relations.len() > 1 && chain.relations.iter().all(|op| op.is_order());
        let is_stated = if matcher.is_strict {
            !unparsed::is_conditional(&matcher.rest)
                && !regex!(
                    r"\b(?:or|exists?|some|no|not|at least|at most|exactly|there (?:is|are)",
                    r"|number of|such that %\d+)\b"
                )
                .is_match(&regex!(r"\bis an? \w+ such that").replace(&matcher.rest, ""))
        } else {
            !unparsed::is_conditional(phrase.before)
                && !phrase.before.ends_with("or ")
                && !phrase.after.starts_with(" or")
                && (is_range
                    || !unparsed::is_conditional(phrase.after)
                        && (role == SentenceRole::Layout
                            || !chain.relations.contains(&MathOp::Equal)))
        };
        is_stated.then(|| matcher.recorder.chain(chain))?
    });
}
