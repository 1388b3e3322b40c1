//! A sentence while it is being read: rules replace the phrases that they understand.

use std::ops::Range;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::binding::Scope;
use super::recorder::Recorder;
use crate::formula::{Chain, Fragment};
use crate::math::{Math, VarId};
use crate::mention::{Mention, SentenceRole};
use crate::model::{Model, Variable};
use crate::names::with_products;
use crate::pattern::regex;
use crate::sentence::Sentence;

pub struct Matcher<'a> {
    pub recorder: Recorder<'a>,
    /// With the terms and relations that rules have made of its words.
    pub sentence: Sentence,
    pub role: SentenceRole,
    /// Its template, with an underscore for each phrase that has been understood.
    pub rest: String,
    /// Whether a rule has taken a fact from it.
    pub has_fact: bool,
    /// Whether that was a rule about things that a story has its own words for, such as edges.
    pub is_about_things: bool,
}

/// A phrase that a rule matched.
pub struct Phrase<'p> {
    pub groups: Captures<'p>,
    pub before: &'p str,
    pub after: &'p str,
}

impl<'p> Phrase<'p> {
    /// The text of a group, which is empty if it took no part.
    pub fn group(&self, group: usize) -> &'p str {
        self.groups.get(group).map_or("", |found| found.as_str())
    }
}

impl<'a> Matcher<'a> {
    pub fn new(model: &'a mut Model, mention: &Mention) -> Matcher<'a> {
        let Mention { sentence, role, .. } = mention;
        let scope = Scope::of(sentence, mention.recent.clone());
        Matcher {
            recorder: Recorder { model, scope },
            sentence: sentence.clone(),
            role: *role,
            rest: sentence.template.clone(),
            has_fact: false,
            is_about_things: false,
        }
    }

    pub fn is_constraint(&self) -> bool {
        self.role == SentenceRole::Constraint
    }

    /// Replaces each phrase that `pattern` finds by the words that `rule` gives, if it gives any.
    pub fn rewrite(
        &mut self,
        pattern: &Regex,
        rule: impl Fn(&mut Self, &Phrase) -> Option<String>,
    ) {
        let text = self.rest.clone();
        let mut rewritten = String::new();
        let mut end = 0;
        for groups in pattern.captures_iter(&text) {
            let span = groups.get_match().range();
            rewritten = (rewritten + &text[end..span.start]).replace("  ", " ");
            end = span.end;
            let phrase = Phrase {
                groups,
                before: &rewritten,
                after: &text[end..],
            };
            match rule(self, &phrase) {
                Some(words) => rewritten += &format!(" {words} "),
                None => rewritten += &text[span],
            }
        }
        self.rest = (rewritten + &text[end..]).split_whitespace().join(" ");
    }

    /// Strikes out each phrase that `pattern` finds and `rule` can record.
    pub fn read(&mut self, pattern: &Regex, rule: impl Fn(&mut Self, &Phrase) -> Option<()>) {
        self.rewrite(pattern, |matcher, phrase| {
            rule(matcher, phrase)?;
            matcher.has_fact = true;
            Some("_".to_owned())
        });
    }

    pub fn model(&self) -> &Model {
        self.recorder.model
    }

    pub fn variable(&mut self, id: VarId) -> &mut Variable {
        &mut self.recorder.model.variables[id]
    }

    /// The terms of a list such as `@1 , @2 and &3`.
    pub fn terms(&self, list: &str) -> Vec<Math> {
        let mut terms = Vec::new();
        for word in list.split(' ') {
            match self.sentence.fragment(word) {
                Some(Fragment::Sequence(sequence)) => terms.extend(sequence.general_terms()),
                Some(Fragment::Literal(text)) => terms.push(Math::Text(text.clone())),
                _ => terms.extend(self.sentence.term(word)),
            }
        }
        terms
    }

    /// The relations among `marks`, if all of them could be parsed.
    pub fn chains(&self, marks: &str) -> Option<Vec<Chain>> {
        let relations = marks.split(' ').filter(|mark| mark.starts_with('%'));
        relations
            .map(|mark| self.sentence.fragment(mark)?.as_chain().cloned())
            .collect()
    }

    pub fn ids(&self, terms: &[Math]) -> Vec<VarId> {
        let Recorder { model, scope } = &self.recorder;
        let terms = terms
            .iter()
            .map(|term| with_products(model, term))
            .collect_vec();
        let names = terms.iter().flat_map(Math::names);
        names
            .flat_map(|name| scope.candidates(model, name))
            .chain(terms.iter().flat_map(Math::variables))
            .unique()
            .collect()
    }

    pub fn has_strings(&self) -> bool {
        self.model().variables.iter().any(Variable::is_text)
    }

    /// The strings that a phrase is about.
    pub fn strings(&self, phrase: &Phrase) -> Option<Vec<Math>> {
        self.subjects(phrase, |_, id| self.model().variables[id].is_text())
    }

    /// The terms of `list` all of whose variables fit, if there are any.
    pub fn fitting(&self, list: &str, fits: impl Fn(&Math, VarId) -> bool) -> Option<Vec<Math>> {
        let mut terms = self.terms(list);
        terms.retain(|term| {
            let ids = self.ids(std::slice::from_ref(term));
            !ids.is_empty() && ids.into_iter().all(|id| fits(term, id))
        });
        (!terms.is_empty()).then_some(terms)
    }

    /// What a phrase is about, among the terms that fit: the names in it or right after it, or else
    /// the last ones before it, or else the variables that were introduced last.
    pub fn subjects(
        &self,
        phrase: &Phrase,
        fits: impl Fn(&Math, VarId) -> bool,
    ) -> Option<Vec<Math>> {
        if let Some(own) = phrase.groups.name("of") {
            return self.fitting(own.as_str(), &fits);
        }
        let next = regex!(r"^(?: (?:<adjective>|integers?|numbers?|strings?|:))* (<terms>)")
            .captures(phrase.after)
            .and_then(|next| next.get(1));
        let earlier = regex!("<terms>").find_iter(phrase.before).collect_vec();
        let mut lists = next.iter().chain(earlier.iter().rev());
        if let Some(named) = lists.find_map(|list| self.fitting(list.as_str(), &fits)) {
            return Some(named);
        }
        let names_others = self
            .terms(phrase.before)
            .iter()
            .any(|term| !term.names().is_empty());
        if names_others && self.is_constraint() {
            return None;
        }
        let among = |ids: Range<VarId>| {
            let ids = ids.filter(|id| fits(&Math::Value(*id), *id));
            ids.map(Math::Value).collect_vec()
        };
        let recent = among(self.recorder.scope.recent.clone());
        if !recent.is_empty() {
            return Some(recent);
        }
        let all = among(self.model().ids());
        let is_global = regex!(r"\b(?:all|both|strings|each|every)\b").is_match(phrase.before);
        (all.len() == 1 || is_global && !all.is_empty()).then_some(all)
    }
}
