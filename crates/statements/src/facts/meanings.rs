//! Applies the rules of `phrases/english.txt`, which turn words into terms and relations.

use itertools::{Itertools, iproduct};

use super::matcher::{Matcher, Phrase};
use crate::formula::{self, Fragment};
use crate::math::{Math, MathOp, VarId};
use crate::pattern::regex;
use crate::phrases;

impl Matcher<'_> {
    pub fn apply(&mut self, section: &str) {
        for rule in phrases::section(section) {
            self.rewrite(rule.pattern(), |matcher, phrase| {
                let mut words = String::new();
                for (at, part) in rule.meaning.split('`').enumerate() {
                    if at % 2 == 0 {
                        phrase.groups.expand(part, &mut words);
                    } else {
                        words += &matcher.marks_for(part, phrase)?;
                    }
                }
                Some(words)
            });
        }
    }

    /// Adds what a rule's formula stands for to the sentence.
    fn marks_for(&mut self, tex: &str, phrase: &Phrase) -> Option<String> {
        let fragments = match formula::fragments(tex).pop()? {
            Fragment::Term(term) => {
                let terms = self.instances(&term, phrase)?;
                terms.into_iter().map(Fragment::Term).collect()
            }
            Fragment::Relation(mut chain) => {
                for group in &mut chain.groups {
                    *group = self.instances(&group[0], phrase)?;
                }
                vec![Fragment::Relation(chain)]
            }
            literal => vec![literal],
        };
        let mut marks = fragments.into_iter().map(|it| self.sentence.mark(it));
        Some(marks.join(" and "))
    }

    /// `outline` once for each choice of terms for its letters.
    fn instances(&self, outline: &Math, phrase: &Phrase) -> Option<Vec<Math>> {
        let of = |part: &Math| self.instances(part, phrase);
        let choices = |parts: &[Math]| {
            let lists = parts.iter().map(of).collect::<Option<Vec<_>>>()?;
            Some(lists.into_iter().multi_cartesian_product())
        };
        Some(match outline {
            Math::Name(letter, place) if place.is_empty() => self.terms_for(letter, phrase)?,
            Math::Name(letter, place) => {
                let strings = self.ids(&self.terms_for(letter, phrase)?);
                let places = strings.into_iter().cartesian_product(of(&place[0])?);
                places
                    .map(|(id, place)| Math::Element(id, Box::new(Math::Tuple(vec![place]))))
                    .collect()
            }
            Math::Set(terms) => {
                let terms = of(&terms[0])?.into_iter();
                vec![terms.reduce(|sum, term| sum.with(MathOp::Add, term))?]
            }
            Math::Call(function, parts) => choices(parts)?
                .map(|parts| Math::Call(function, parts))
                .collect(),
            Math::Binary(op, left, right) => iproduct!(of(left)?, of(right)?)
                .map(|(left, right)| left.with(*op, right))
                .collect(),
            number => vec![number.clone()],
        })
    }

    fn terms_for(&self, letter: &str, phrase: &Phrase) -> Option<Vec<Math>> {
        let values = |terms: Vec<Math>| self.ids(&terms).into_iter().map(Math::Value).collect();
        let groups = phrase.groups.iter().skip(1).flatten();
        let mut lists = groups
            .filter(|group| Some(*group) != phrase.groups.name("of"))
            .map(|group| self.terms(group.as_str()))
            .filter(|terms| !terms.is_empty());
        match letter {
            "a" => lists.next(),
            "b" => lists.nth(1),
            "s" => self.strings(phrase).map(values),
            "v" => self.container(phrase).map(|id| vec![Math::Value(id)]),
            "y" => self.adjacent_numbers(phrase),
            _ => self.numbers(phrase),
        }
    }

    /// The one string, grid or column whose values a phrase counts, unless it does so line by line.
    fn container(&self, phrase: &Phrase) -> Option<VarId> {
        let model = self.model();
        let subjects = self.subjects(phrase, |_, id| {
            model.variables[id].is_text() || !self.has_strings() && model.column(id).is_some()
        })?;
        let id = self.ids(&subjects).into_iter().exactly_one().ok()?;
        let of_each = regex!(r"\b(?:each|every) (?:row|column|line|string)|\bfor each @");
        let names_row = subjects[0].as_name().is_some_and(|name| name.1.len() == 1)
            && regex!("(?:has|contains|containing) $").is_match(phrase.before);
        let is_per_line = names_row || of_each.is_match(&self.sentence.template);
        (model.column(id).is_none() || !is_per_line).then_some(id)
    }

    fn is_number(&self, term: &Math, id: VarId) -> bool {
        !self.model().variables[id].is_text() || matches!(term, Math::Call(..) | Math::Binary(..))
    }

    /// The numbers that are named right before a phrase, and not as owners: "the sum of the array a".
    fn adjacent_numbers(&self, phrase: &Phrase) -> Option<Vec<Math>> {
        let adjacent = regex!(
            r"(\w+ of (?:\w+ ){0,4})?(<terms>)(?: (?:equals|values?|data|given|combined|is|are|be|will|must|each|both|all|also",
            r"|always|an?|integers?|numbers?|[,()_]|which|that|it|and|but|n?or|neither|not|guaranteed",
            r"|to|inclusive|%\d+))* $"
        );
        let named = adjacent
            .captures(phrase.before)
            .filter(|_| !counts_things(phrase))?;
        let whole = regex!("^(?:all|each|both|value|element|string|consist|compos|word|_)");
        if named
            .get(1)
            .is_some_and(|part| !whole.is_match(part.as_str()))
        {
            return None;
        }
        self.fitting(&named[2], |term, id| self.is_number(term, id))
    }

    /// The numbers that a phrase is about. Far from their names, words such as "at most" may be
    /// about anything in the story, so there they only fill in missing bounds.
    fn numbers(&self, phrase: &Phrase) -> Option<Vec<Math>> {
        let is_adjective = regex!(r"^(?: <adjective>)* (?:integers?|numbers?(?:$| [^o]))")
            .is_match(phrase.after)
            && !regex!(r"\b(?:is|are) $").is_match(phrase.before);
        if let Some(named) = self.adjacent_numbers(phrase).filter(|_| !is_adjective) {
            return Some(named);
        }
        let is_of_all = regex!(
            r"\b(?:all|each|every|both|these)(?: of)?(?: the| these| given| input)* ",
            r"(?:numbers?|integers?|values?|elements?|them)\b[a-z_ ]*(?:%\d+ (?:and|but) )?$"
        )
        .is_match(phrase.before);
        let is_of_another = regex!(r"%\d+ \S+ \S+ \S|of @\d+ (?:is|are) $").is_match(phrase.before);
        if counts_things(phrase) || is_of_another && !is_adjective && !is_of_all {
            return None;
        }
        let variables = &self.model().variables;
        let mut recent = variables[self.recorder.scope.recent.clone()].iter();
        let has_arrays = recent.any(|variable| variable.count.is_some());
        self.subjects(phrase, |term, id| {
            let is_meant = if is_adjective || is_of_all {
                variables[id].count.is_some() || !has_arrays || !term.names().is_empty()
            } else {
                !variables[id].is_bounded()
            };
            is_meant && self.is_number(term, id)
        })
    }
}

/// Whether the number that ends a phrase counts what follows: "at most 5 *cats*".
fn counts_things(phrase: &Phrase) -> bool {
    let no_noun = regex!(
        r"^(?:$| [^a-z]| (?:and|n?or|but|integer|in|by|for|each|inclusive\w*|long|follow|consist\w*|that|which",
        r"|where|contain\w*|compos\w+|made|representing|denoting|describing|with|if|is|ie|strings?|binary)\b)"
    );
    regex!(r"<amount>$").is_match(phrase.group(0))
        && !phrase.group(0).starts_with("non")
        && !no_noun.is_match(phrase.after)
}
