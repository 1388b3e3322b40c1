//! Decides whether the words that no rule has parsed could restrict the input.
//!
//! Every one of them must be known to be harmless where it stands. `phrases/words.txt` lists those.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::matcher::Matcher;
use crate::formula::Fragment;
use crate::math::VarId;
use crate::mention::SentenceRole;
use crate::pattern::regex;
use crate::phrases::{reworded, says};

/// A constraint on edges or distinct things may hold this many words of the story, such as "cities".
const MAX_STORY_WORDS: usize = 3;

/// Where a word is harmless. Each place allows the words of those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Constraint,
    Story,
    /// What a sentence calls its values: "— the heights of the kites".
    Gloss,
    /// A clause that tells what a value means, or what it counts.
    Meaning,
    Nowhere,
}

static WORDS: LazyLock<HashMap<&str, Place>> = LazyLock::new(|| {
    let sections = include_str!("../../phrases/words.txt")
        .split("\n== ")
        .skip(1);
    let places = [
        Place::Constraint,
        Place::Meaning,
        Place::Nowhere,
        Place::Story,
    ];
    let mut words = HashMap::new();
    for (section, place) in sections.zip(places) {
        let lines = section
            .lines()
            .skip(1)
            .filter(|line| !line.starts_with('#'));
        words.extend(
            lines
                .flat_map(str::split_whitespace)
                .map(|word| (word, place)),
        );
    }
    words
});

pub fn is_guarantee(template: &str) -> bool {
    regex!(
        r"\b(?:guarantee[ds]?|assume|additional constraints?",
        r"|it is (?:known|given|ensured|promised)|ensures?)\b"
    )
    .is_match(template)
}

pub fn is_conditional(template: &str) -> bool {
    regex!(r"\b(?:if|iff|when|whenever|otherwise|unless|means?|meaning|in case|else)\b")
        .is_match(template)
}

/// The first place in which the middle one of three words is harmless.
fn place_of(matcher: &Matcher, (before, word, after): (&str, &str, &str)) -> Place {
    match matcher.sentence.fragment(word) {
        Some(Fragment::Relation(chain)) if chain.relations.len() == 1 => return Place::Meaning,
        Some(Fragment::Relation(_) | Fragment::UnknownRelation) => return Place::Nowhere,
        Some(Fragment::Term(term)) if term.constant().is_some() => return Place::Story,
        Some(Fragment::Literal(_)) => return Place::Story,
        // A rule has written it, and nothing has taken it up.
        _ if word.starts_with(char::is_uppercase) => return Place::Nowhere,
        _ if !word.starts_with(|first: char| first.is_ascii_alphabetic()) => {
            return Place::Constraint;
        }
        _ => {}
    }
    let singular = word.trim_end_matches("'s").trim_end_matches('s');
    if let Some(place) = WORDS.get(word).or(WORDS.get(singular)) {
        return *place;
    }
    // Each story has words of its own. They are harmless unless they say what the data is like.
    let data = regex!(
        "^(?:graph|tree|array|sequence|string|integer|matrix|grid|set|polygon|permutation)s?$"
    );
    let parts = regex!("^(?:number|value|pair|point|segment|edge|order)s?$");
    let may_be_property =
        regex!("^(?:is|are|an?|forms?)$").is_match(before) || parts.is_match(after);
    let is_of_story = matcher.model().story_words.contains(singular);
    match (may_be_property, is_of_story) {
        _ if data.is_match(after) && !word.ends_with("'s") => Place::Nowhere,
        (true, true) => Place::Meaning,
        (true, false) => Place::Nowhere,
        (false, true) => Place::Story,
        (false, false) => Place::Gloss,
    }
}

/// Whether nothing that is left of the sentence could restrict the input.
pub fn is_harmless(matcher: &Matcher) -> bool {
    let template = &matcher.sentence.template;
    let other_base = regex!(
        r"\b(?:binary|hexadecimal|octal) (?:form|notation|representation|integer|number)",
        r"|\b(?:given|written) in (?:binary|base)"
    );
    if other_base.is_match(template) && !matcher.has_strings() {
        return false;
    }
    // A fact that is said again in other words stands or falls with its first wording.
    let restated = regex!(r"(?:\b(?:ie|that is ,|in other words|formally)|, so)( .*|$)");
    let mut rest = matcher.rest.clone();
    if matcher.has_fact {
        rest = restated.replace(&rest, "").into_owned();
    } else if !matcher.is_constraint() {
        rest = restated.replace(&rest, "MEANING$1").into_owned();
    }
    let mut place = Place::Story;
    if matcher.is_constraint() {
        place = Place::Constraint;
    } else if matcher.role == SentenceRole::Explanation && says("explains", template) {
        place = Place::Gloss;
    }
    // What a single number with bounds stands for can hardly restrict it further.
    let model = matcher.model();
    let is_single = |id: VarId| {
        let variable = &model.variables[id];
        model.column(id).is_none() && variable.is_bounded() && !variable.is_text()
    };
    let introduces_singles = matcher.role == SentenceRole::Layout
        && matcher.recorder.scope.recent.clone().all(is_single);
    let gloss = if introduces_singles {
        Place::Meaning
    } else {
        Place::Gloss
    };
    let names_values = template.contains(['@', '%', '~']);
    let mut is_conditional = false;
    let mut is_named = false;
    let mut extra = Vec::new();
    let words = format!(". {} .", reworded("meanings", &rest));
    for words @ (_, word, _) in words.split_whitespace().tuple_windows() {
        match word {
            "guaranteed" => place = Place::Constraint,
            "if" | "when" | "otherwise" | "means" if place != Place::Constraint && names_values => {
                is_conditional = true;
                place = Place::Meaning;
            }
            "COUNT" | "GLOSS" if place == Place::Constraint || is_conditional => {}
            "COUNT" if matcher.role != SentenceRole::Layout && !is_named => {}
            "COUNT" | "MEANING" => place = Place::Meaning,
            "GLOSS" => (place, is_named) = (gloss, true),
            _ if place_of(matcher, words) > place => extra.push((word, place_of(matcher, words))),
            _ => {}
        }
    }
    let allowed = if matcher.is_about_things {
        MAX_STORY_WORDS
    } else {
        0
    };
    let shapes = regex!("^(?:lea[fv]|shortest|longest|degree|depth|diameter|distance)");
    let is_story = |(word, place): &(&str, Place)| {
        *place == Place::Story && word.starts_with(char::is_alphabetic) && !shapes.is_match(word)
    };
    if extra.len() > allowed || !extra.iter().all(is_story) {
        return false;
    }
    // Harmless words can still make a restriction: "the heights are those of a real flight".
    let says_nothing =
        regex!(r"^[^a-z]*$|_|\b(?:integers?|integral|strings?|real|numbers)\b|:$").is_match(&rest);
    matcher.has_fact
        || match matcher.role {
            SentenceRole::Constraint => says_nothing,
            SentenceRole::Explanation => says_nothing || says("explains", template),
            _ => true,
        }
}
