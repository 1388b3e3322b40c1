//! What a line is said to contain: "two integers n and m", "a string s", "k, then k integers".

use itertools::Itertools;
use regex::Captures;

use super::line::{LineBuilder, Name, explanation_start};
use super::rows;
use crate::formula::{Fragment, Sequence};
use crate::math::Math;
use crate::model::{IndexRange, LineItem, VariableKind};
use crate::names::{resolve_count, tag};
use crate::pattern::regex;
use crate::sentence::Sentence;

/// More values than this, with no names of their own, are an array.
const MOST_SCALARS: i128 = 10;

fn group_pattern() -> &'static regex::Regex {
    regex!(
        r"(?:(<amount>|\b(?:a pair|a couple|a single|an?|single)) )?(?:of )?",
        r"(?:(?:space|spaces|single|separated|by|positive|non|negative|distinct",
        r"|different|pairwise|unique|natural|real|integer|decimal|even|odd|prime|empty",
        r"|binary|lowercase|uppercase|lower|upper|case|small|capital|latin|english|more",
        r"|other|sorted|bracket|,) )*",
        r"\b(integers?|numbers?|values|elements|coordinates|indices|ints?|pairs|strings?",
        r"|words?|characters?|chars|letters?|symbols?|digits?|array|sequence|permutation",
        r"|list)\b( of)?"
    )
}

/// Whether `text` says what a line holds, and not only what it is about.
pub fn has_object(sentence: &Sentence, text: &str) -> bool {
    let is_vague = |found: &Captures| {
        regex!("(?:several|some|multiple) $").is_match(&text[..found.get_match().start()])
            || matches!(&found[2], "coordinates" | "values")
    };
    let is_counted = |found: Captures| {
        found.get(1).is_some()
            || (found.get(3).is_none() || found[2].starts_with("string")) && !is_vague(&found)
    };
    group_pattern().captures_iter(text).any(is_counted)
        || sentence
            .fragments_in(text)
            .any(|fragment| matches!(fragment, Fragment::Sequence(_)))
}

impl LineBuilder<'_> {
    pub fn items(&mut self, text: &str) -> Vec<LineItem> {
        let groups = self.groups(text);
        let starts = groups
            .iter()
            .map(|group| group.get_match().start())
            .chain([text.len()])
            .collect_vec();
        let lead = &text[..starts[0]];
        let mut items = Vec::new();
        if groups.is_empty() {
            items = self.items_without_noun(lead);
        } else if regex!("(?:and|followed by|then|,) $").is_match(lead)
            && explanation_start(lead) == lead.len()
        {
            items = self.named_items(self.new_names(lead), lead);
        }
        for (group, end) in groups.iter().zip(&starts[1..]) {
            let lead = if items.is_empty() { lead } else { "" };
            items.extend(self.group(group, &text[group.get_match().end()..*end], lead));
        }
        items
    }

    /// A value or an array of which nothing is said, for the samples to settle.
    pub fn unknown(&mut self) -> LineItem {
        LineItem::Values(vec![self.declare(
            self.name_nearby("", ""),
            VariableKind::Integer,
            Some(IndexRange::of(Math::Dots)),
        )])
    }

    /// The noun phrases that each begin a run of values.
    fn groups<'t>(&self, text: &'t str) -> Vec<Captures<'t>> {
        let mut groups: Vec<Captures> = Vec::new();
        for group in group_pattern().captures_iter(text) {
            let start = group.get_match().start();
            let noun = &group[2];
            let is_container = matches!(
                noun,
                "array" | "sequence" | "permutation" | "list" | "string" | "word"
            );
            let is_quantity = group.get(3).is_some()
                && !is_container
                && group.get(1).is_none()
                && noun != "strings"
                || text[..start].ends_with("several ")
                || text[..start].ends_with("some ");
            let is_next = match groups.last() {
                None => {
                    let lead = &text[..start];
                    let preposition = regex!(
                        r"\b(?:of|in|on|for|with)",
                        r"(?: the| an?| each| given| initial| first| second)* $"
                    );
                    let is_about = preposition.is_match(lead)
                        && group
                            .get(1)
                            .is_none_or(|count| count.as_str().starts_with('a'));
                    let is_measure =
                        regex!(r"\b(?:number|length|size|amount|count) of").is_match(lead);
                    let has_name = !self.new_names(&lead[..explanation_start(lead)]).is_empty();
                    !(is_about && (is_measure || has_name))
                        && !(has_name && explanation_start(lead) < lead.len())
                }
                Some(last) => {
                    let between = &text[last.get_match().end()..start];
                    let is_sequel = regex!(
                        r"\b(?:followed(?: by)?|then|after (?:that|it|which)|and next",
                        r"|(?:,|and) (?:the )?(?:following|next))",
                        r"(?: on the same line by| ,| follows?| goes| go| there are| exactly)* $"
                    )
                    .is_match(between);
                    let is_listed = regex!("(?:and|,) (?:the )?$").is_match(between)
                        && (explanation_start(between) == between.len()
                            || between.ends_with(", and ")
                                && self.names_follow(&text[group.get_match().end()..]));
                    let is_named = self.names_follow(&text[group.get_match().end()..]);
                    let is_alphabet = regex!(r"consist|contain|compos|between @\d+ and $")
                        .is_match(between)
                        && !is_named;
                    is_sequel
                        || is_listed
                            && (is_named || group.get(1).is_some())
                            && !is_alphabet
                            && (!between.contains(':') || last.get(1).is_none())
                }
            };
            if is_next && !is_quantity {
                groups.push(group);
            }
        }
        groups
    }

    fn array(
        &mut self,
        sequence: &Sequence,
        kind: VariableKind,
        stated: Option<&Math>,
    ) -> LineItem {
        let written = rows::count(self.model, sequence);
        let count =
            written.unwrap_or_else(|| IndexRange::of(stated.cloned().unwrap_or(Math::Dots)));
        let names = sequence
            .names
            .iter()
            .map(|name| (name.clone(), tag(&sequence.outer)));
        LineItem::Values(
            names
                .map(|name| self.declare(Some(name), kind, Some(count.clone())))
                .collect(),
        )
    }

    /// Items that are named with no noun: "contains n and m", "contains the number of cases t".
    fn items_without_noun(&mut self, text: &str) -> Vec<LineItem> {
        let head = &text[..explanation_start(text)];
        let has_names = !self.new_names(head).is_empty() || head.contains('&');
        let scope = if has_names { head } else { text };
        let mut names = self.new_names(scope);
        if names.is_empty() && !scope.contains('&') {
            names = self.bounded_names();
        }
        self.named_items(names, scope)
    }

    /// An integer for each name, and then an array for each sequence in `scope`.
    fn named_items(&mut self, names: Vec<Name>, scope: &str) -> Vec<LineItem> {
        let ids = names
            .into_iter()
            .map(|name| self.declare(Some(name), VariableKind::Integer, None));
        let mut items = ids.map(|id| LineItem::Values(vec![id])).collect_vec();
        for fragment in self.sentence.fragments_in(scope) {
            if let Fragment::Sequence(sequence) = fragment {
                items.push(self.array(sequence, VariableKind::Integer, None));
            }
        }
        items
    }

    /// The items of one noun phrase, which `text` follows and `lead` precedes.
    fn group(&mut self, group: &Captures, text: &str, lead: &str) -> Vec<LineItem> {
        let head = &text[..explanation_start(text)];
        let is_container = matches!(&group[2], "array" | "sequence" | "permutation" | "list");
        let padded = format!("{}{head}", group.get(3).map_or("", |of| of.as_str()));
        let elements = group_pattern().captures(&padded).filter(|_| is_container);
        let phrase = elements.as_ref().unwrap_or(group);
        let amount = match phrase.get(1).map(|amount| amount.as_str()) {
            Some("a pair" | "a couple") => Some(Math::Number(2)),
            Some(word) => self
                .sentence
                .term(word)
                .map_or(Some(Math::Number(1)), |term| {
                    resolve_count(self.model, &term)
                })
                .filter(|amount| !is_container || *amount != Math::Number(1)),
            None => None,
        };
        let noun = &phrase[2];
        let is_characters = regex!("^(?:char|letter|symbol|digit)").is_match(noun)
            || is_container && group[0].contains("bracket");
        let kind = if is_characters || noun.starts_with("string") || noun.starts_with("word") {
            VariableKind::Text
        } else if phrase[0].contains("real") {
            VariableKind::Real
        } else {
            VariableKind::Integer
        };
        let sequence = self
            .sentence
            .fragments_in(text)
            .find_map(|fragment| match fragment {
                Fragment::Sequence(sequence) => Some(sequence),
                _ => None,
            });
        let few = amount
            .as_ref()
            .and_then(Math::constant)
            .filter(|amount| *amount <= MOST_SCALARS)
            .map(|few| few.max(0) as usize);
        let is_plural = noun.ends_with('s')
            || is_container
            || amount
                .as_ref()
                .is_some_and(|amount| *amount != Math::Number(1));
        let mut names = self.new_names(head);
        // "Two integers s and t" may take again the name of the number of cases.
        let list = regex!("^(?: :)? <terms>")
            .find(head)
            .map_or("", |it| it.as_str());
        let terms = list.split(' ').filter_map(|mark| self.sentence.term(mark));
        let listed = terms
            .filter_map(|term| term.as_name().map(|name| (name.0.to_owned(), tag(name.1))))
            .collect_vec();
        if few == Some(listed.len()) && listed.len() > names.len() && !names.is_empty() {
            names = listed;
        }

        let is_spelled = is_characters && few != Some(names.len());
        let is_one_string = !is_plural || is_spelled || amount.is_none() && names.len() < 2;
        if kind == VariableKind::Text && is_one_string {
            let name = sequence
                .map(|sequence| (sequence.names[0].clone(), Vec::new()))
                .or_else(|| self.name_nearby(text, lead));
            let written = sequence
                .filter(|_| is_characters || !is_plural)
                .and_then(|sequence| rows::count(self.model, sequence))
                .map(|count| count.size());
            let length = if is_characters && !is_plural {
                Some(Math::Number(1))
            } else {
                amount.filter(|_| is_characters).or(written)
            };
            let id = self.declare(name, kind, None);
            let is_loose = regex!("(?:<at most>|<at least>|to|and) $").is_match(lead);
            if let Some(length) = length
                && !is_loose
            {
                self.model.variables[id].fix(length);
            }
            return vec![LineItem::Values(vec![id])];
        }
        if let Some(sequence) =
            sequence.filter(|_| is_plural && few.is_none_or(|few| names.len() < few))
        {
            let scalars = if amount.is_none() && !is_container
                || resolve_count(self.model, &sequence.last).is_none()
            {
                names
            } else {
                Vec::new()
            };
            let mut items = scalars
                .into_iter()
                .map(|name| LineItem::Values(vec![self.declare(Some(name), kind, None)]))
                .collect_vec();
            let stated = amount.filter(|_| items.is_empty());
            items.push(self.array(sequence, kind, stated.as_ref()));
            return items;
        }
        let is_array = match few {
            Some(few) => {
                few > 1
                    && names.len() < few
                    && self.new_names(text).len() < few
                    && self.bounded_names().len() == 1
            }
            None => {
                amount.is_some()
                    || is_container
                    || is_plural
                        && sequence.is_none()
                        && self.new_names(text).len() < 2
                        && self.bounded_names().len() < 2
            }
        };
        if is_array {
            let length = regex!(r"\b(?:length|size) (@\d+)")
                .captures(text)
                .and_then(|found| resolve_count(self.model, &self.sentence.term(&found[1])?));
            let count = Some(IndexRange::of(amount.or(length).unwrap_or(Math::Dots)));
            let width = if noun == "pairs" { 2 } else { 1 };
            let ids =
                (0..width).map(|_| self.declare(self.name_nearby(text, lead), kind, count.clone()));
            return vec![LineItem::Values(ids.collect())];
        }
        let wanted = few
            .filter(|few| *few > 1 || names.len() < 2)
            .unwrap_or_else(|| match names.len() {
                0 => self
                    .new_names(text)
                    .len()
                    .max(self.bounded_names().len())
                    .max(1),
                named => named,
            });
        let candidates = [
            names,
            self.new_names(text),
            self.bounded_names(),
            self.new_names(lead),
        ]
        .into_iter()
        .flatten()
        .unique();
        let names = candidates
            .map(Some)
            .pad_using(wanted, |_| None)
            .take(wanted)
            .collect_vec();
        // Digits that have names of their own are numbers.
        let kind = if noun == "digits" {
            VariableKind::Integer
        } else {
            kind
        };
        let values = names.into_iter().map(|name| self.declare(name, kind, None));
        values.map(|id| LineItem::Values(vec![id])).collect()
    }
}
