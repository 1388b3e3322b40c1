//! The passes over a sentence, and the order of the rules within the last.

use super::matcher::Matcher;
use super::{columns, distinct, graphs, logic, queries, strings, unparsed};
use crate::mention::{Mention, SentenceRole};
use crate::model::Model;
use crate::pattern::regex;
use crate::phrases::reworded;
use crate::sentence::Sentence;

/// The first pass, as `|s|` cannot be read before it is known whether s is a string.
pub fn detect_strings(model: &mut Model, mention: &Mention) {
    strings::detect(&mut Matcher::new(model, mention));
}

/// Whether the bounds of a sentence hold only for a part of the score.
pub fn is_of_subtask(sentence: &Sentence) -> bool {
    let bound = if sentence.asides.is_empty() {
        ""
    } else {
        " %0"
    };
    reworded("subtasks", &format!("{}{bound}", sentence.template)) == "_"
}

/// The second pass, as phrases fill in only what formulas leave open. False if one is not read.
pub fn read_asides(model: &mut Model, mention: &Mention) -> bool {
    let mut matcher = Matcher::new(model, mention);
    queries::read_kind(&mut matcher);
    let mut is_read = true;
    for aside in &mention.sentence.asides {
        let recorded = aside.as_chain().and_then(|it| matcher.recorder.chain(it));
        is_read &= recorded.is_some();
    }
    is_read
}

/// Whether the rest of the sentence was understood.
pub fn read(model: &mut Model, mention: &Mention) -> bool {
    let sentence = &mention.sentence;
    let before = model.clone();
    let mut matcher = Matcher::new(model, mention);
    let is_guarantee = unparsed::is_guarantee(&sentence.template);
    if mention.role == SentenceRole::Explanation && is_guarantee {
        matcher.role = SentenceRole::Constraint;
    }
    matcher.recorder.scope.across_cases = regex!(r"\b(?:<case>|inputs?)\b")
        .is_match(&sentence.template)
        && !regex!(r"\b(?:each|every) (?:test ?)?case").is_match(&sentence.template);
    queries::read_kind(&mut matcher);
    matcher.apply("harmless");
    if !matcher.is_constraint() && !is_guarantee {
        matcher.apply("explanations");
    }
    if mention.role == SentenceRole::Layout {
        matcher.apply("layout");
    }
    logic::read(&mut matcher);
    if !(matcher.is_constraint() && unparsed::is_conditional(&matcher.rest)) {
        queries::read_needed(&mut matcher);
        read_structure(&mut matcher);
    }
    columns::read_decimals(&mut matcher);
    matcher.apply("measures");
    strings::read(&mut matcher);
    matcher.apply("claims");
    if matcher.is_constraint() {
        matcher.apply("constraints");
    }
    logic::read(&mut matcher);
    let is_read = unparsed::is_harmless(&matcher);
    if !is_read && mention.role != SentenceRole::Layout {
        keep_only_missing(model, before);
    }
    is_read
}

/// The rules whose phrases come with the story's nouns: "all *mines* are distinct".
pub fn read_structure(matcher: &mut Matcher) {
    graphs::read(matcher);
    columns::read_permutations(matcher);
    distinct::read(matcher);
    columns::read_order(matcher);
}

/// The parts of a sentence that is not understood may mean anything, so they only replace guesses.
fn keep_only_missing(model: &mut Model, before: Model) {
    let read = std::mem::replace(model, before);
    for (variable, read) in model.variables.iter_mut().zip(read.variables) {
        if variable.alphabet.is_empty() {
            variable.alphabet = read.alphabet;
        }
        if !variable.is_bounded() {
            (variable.lower, variable.upper) = (read.lower, read.upper);
        }
    }
}
