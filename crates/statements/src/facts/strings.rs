//! Facts about strings and words: which variables are such, their alphabets and their choices.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::matcher::{Matcher, Phrase};
use super::recorder::{character, text};
use crate::math::{Math, MathOp, VarId};
use crate::model::VariableKind;
use crate::pattern::regex;

pub fn class_pattern() -> &'static regex::Regex {
    regex!(
        r"\b(?:(?:lower ?case|upper ?case|small|capital|large|big|lower|upper|latin",
        r"|english)(?: and| or| /| ,)? )+(?:case )?",
        r"(?:letters?|alphabets?|characters?|symbols)",
        r"(?: of (?:the )?(?:latin|english) alphabet)?",
        r"|\b(?:lower ?case|upper ?case|binary|zeroe?s (?:and|or) ones",
        r"|ones (?:and|or) zeroe?s|(?:decimal )?digits?|numerals|bracket sequences?",
        r"|parentheses)\b"
    )
}

/// The characters that a phrase such as "lowercase Latin letters" names.
pub fn class(words: &str) -> BTreeSet<char> {
    let classes = [
        (regex!("lower|small"), 'a'..='z'),
        (regex!("upper|capital|large|big"), 'A'..='Z'),
        (regex!("digit|numeral"), '0'..='9'),
        (regex!("binary|zero"), '0'..='1'),
        (regex!("bracket|parenthes"), '('..=')'),
    ];
    let named: BTreeSet<char> = classes
        .into_iter()
        .filter(|(name, _)| name.is_match(words))
        .flat_map(|(_, range)| range)
        .collect();
    if named.is_empty() {
        ('a'..='z').chain('A'..='Z').collect()
    } else {
        named
    }
}

/// Marks the variables that a sentence calls strings, as samples such as `0110` cannot show it.
pub fn detect(matcher: &mut Matcher) {
    let called = regex!(
        r"<terms>(?: \w+){0,2}? (?:is|are|be) (?:an? |each |both )?(?:\S+ ){0,3}?strings?\b",
        r"|\bstrings? <terms>|<terms> (?:consists?|is composed) (?:only )?of",
        r"|\b(?:length of|characters? (?:of|in)) <terms>(?:$| is| are| does| ,| \))"
    );
    let (model, sentence) = (matcher.model(), &matcher.sentence);
    let phrases = called.find_iter(&sentence.template);
    let lists = phrases.filter_map(|phrase| regex!("<terms>").find(phrase.as_str()));
    let mut terms = lists
        .flat_map(|list| matcher.terms(list.as_str()))
        .collect_vec();
    terms.retain(|term| term.as_name().is_some());
    // Only a string has a length that a formula fixes, or that cannot be 0.
    for chain in sentence.relations() {
        let is_positive = chain.groups.len() == 3 && chain.groups[0][0].constant() > Some(0);
        let lengths = chain.expressions().filter(|expr| {
            let is_string = |name: &(&str, &[Math])| matches!(name.0, "s" | "S" | "t" | "T");
            matches!(expr, Math::Call("abs", _)) && expr.names().iter().all(is_string)
        });
        terms.extend(
            lengths
                .filter(|_| is_positive || chain.relations == [MathOp::Equal])
                .cloned(),
        );
    }
    // And only a string has parts though it is a single word.
    for term in sentence.expressions() {
        if let Some(name) = term.as_name()
            && let [id] = matcher.ids(std::slice::from_ref(term))[..]
            && let variable = &model.variables[id]
            && name.1.len() > variable.tag.len() + usize::from(model.column(id).is_some())
            && variable.seen.lengths.iter().flatten().next().is_some()
            && variable.seen.values().any(|value| value.len() > 2)
        {
            terms.push(term.clone());
        }
    }
    // "A length of n" and "the string t" may name a count.
    let blocks = model.blocks.iter().filter_map(|block| block.count.as_ref());
    let counts = blocks.chain(model.ids().filter_map(|id| model.column(id)));
    let mut counts = counts
        .flat_map(|count| count.last.variables())
        .collect_vec();
    counts.extend(
        model
            .variables
            .iter()
            .flat_map(|it| it.seen.lengths.iter().flatten()),
    );
    for id in matcher.ids(&terms) {
        let variable = matcher.variable(id);
        let is_signed = variable.seen.values().any(|value| value.starts_with('-'));
        if variable.count.is_none() && !counts.contains(&id) && !is_signed {
            variable.kind = VariableKind::Text;
        }
    }
}

/// The position that a term such as "the first character" picks, if it is a number.
fn position(term: &Math) -> Option<usize> {
    match term {
        Math::Element(_, place) => place.members()[0].constant()?.try_into().ok(),
        _ => None,
    }
}

/// Adds letters to the strings, or to the places in them, that a phrase is about.
fn allow(matcher: &mut Matcher, phrase: &Phrase, letters: &BTreeSet<char>) -> Option<()> {
    let is_denied = regex!("^(?:not|other|except)").is_match(phrase.group(0));
    for subject in matcher.strings(phrase)? {
        for id in matcher.ids(std::slice::from_ref(&subject)) {
            let variable = matcher.variable(id);
            match (position(&subject), is_denied) {
                (Some(at), true) => {
                    let others = ('!'..='~').filter(|other| !letters.contains(other));
                    variable.places.entry(at).or_default().extend(others);
                }
                (Some(at), false) => variable.places.entry(at).or_default().extend(letters),
                _ if matches!(subject, Math::Element(..)) => return None,
                (None, true) if variable.alphabet.is_empty() => return None,
                (None, true) => variable.alphabet.retain(|own| !letters.contains(own)),
                (None, false) => variable.alphabet.extend(letters),
            }
        }
    }
    Some(())
}

pub fn read(matcher: &mut Matcher) {
    read_choices(matcher);
    matcher.read(regex!("NO LEADING ZERO"), |matcher, phrase| {
        let strings = matcher.strings(phrase).unwrap_or_default();
        for id in matcher.ids(&strings) {
            matcher.variable(id).places.insert(1, ('1'..='9').collect());
        }
        // No integer is written with a leading zero, but an array may hold the digits of a number.
        let model = matcher.model();
        let mut recent = matcher.recorder.scope.recent.clone();
        let may_be_digits = strings.is_empty()
            && model.story_words.contains("digit")
            && recent.any(|id| model.variables[id].count.is_some());
        (!may_be_digits).then_some(())
    });
    matcher.read(regex!("SAME LENGTH"), |matcher, _| {
        let model = matcher.model();
        let strings = model.ids().filter(|id| model.variables[*id].is_text());
        let lengths = strings.map(|id| Math::Call("len", vec![Math::Value(id)]));
        let (first, second) = lengths.collect_tuple()?;
        matcher.recorder.relation(&second, MathOp::Equal, &first)
    });
    if matcher.has_strings() {
        read_letters(matcher);
    }
}

fn read_letters(matcher: &mut Matcher) {
    matcher.read(regex!(r"(@\d+) (?:is|are) (~\d+)"), |matcher, phrase| {
        let place = matcher.sentence.term(phrase.group(1))?;
        let word = text(&matcher.terms(phrase.group(2))[0]).filter(|word| word.len() > 1)?;
        for (at, letter) in (position(&place)?..).zip(word.chars()) {
            matcher
                .variable(place.variables()[0])
                .places
                .insert(at, [letter].into());
        }
        Some(())
    });
    let span = regex!(
        r"((?:(?:lower ?case|upper ?case|small|capital|latin|english) )*(?:letters?|digits?|characters?) (?:\( )?)?",
        r"(?:from |between )?([~@]\d+) (to|through|—|and) ([~@]\d+)"
    );
    matcher.read(span, |matcher, phrase| {
        let ends = matcher.terms(&[phrase.group(2), phrase.group(4)].join(" "));
        let (first, last) = ends.iter().filter_map(character).collect_tuple()?;
        let is_span = phrase.group(3) != "and" || phrase.group(0).contains("between");
        let are_letters = !phrase.group(1).is_empty() || phrase.group(2).starts_with('~');
        let is_alike =
            first.is_lowercase() == last.is_lowercase() && first.is_numeric() == last.is_numeric();
        let is_alphabet = is_span && are_letters && is_alike && first.is_alphanumeric();
        is_alphabet.then(|| allow(matcher, phrase, &(first..=last).collect()))?
    });
    // In "capital letters `A` and `B`" the list is the alphabet.
    matcher.rewrite(class_pattern(), |_, phrase| {
        let list = regex!(r"^(?: [(:]| either| only)* [~@]\d+(?: ,| and| or)+ [~@]");
        list.is_match(phrase.after).then(|| "letters".to_owned())
    });
    matcher.read(class_pattern(), |matcher, phrase| {
        let words = phrase.group(0);
        let strings = matcher.strings(phrase)?;
        let is_one =
            words.ends_with("letter") && regex!(r"@\d+ (?:is|—) an? $").is_match(phrase.before);
        let mut is_known =
            !matcher.is_constraint() && !regex!("(?:and|or|,) $").is_match(phrase.before);
        for id in matcher.ids(&strings) {
            let variable = matcher.variable(id);
            is_known &= !variable.alphabet.is_empty();
            if is_one && variable.seen.values().all(|value| value.len() == 1) {
                variable.fix(Math::Number(1));
            }
        }
        if is_known && regex!("^(?:digit|binary|bracket|parenth)").is_match(words) {
            return Some(());
        }
        // The digits of a binary number are only two.
        let is_binary = words.contains("digit") && matcher.sentence.template.contains("binary");
        allow(
            matcher,
            phrase,
            &class(if is_binary { "binary" } else { words }),
        )
    });
    matcher.read(regex!("(?:not |other than |except (?:for )?)?<literals>"), |matcher, phrase| {
        let terms = matcher.terms(phrase.group(0));
        let announcement = regex!(
            r"\b(?:letters?|characters?|digits?|symbols?|consist\w* (?:only )?of|composed of|either",
            r"|is|are|only|set|contains?)(?: only| the| [:(])* $"
        );
        let is_list = terms.len() > 1 && announcement.is_match(phrase.before);
        let mut letters = BTreeSet::new();
        for (at, term) in terms.iter().enumerate() {
            match term {
                Math::Dots => letters.extend(*letters.last()?..=character(terms.get(at + 1)?)?),
                Math::Text(word) if regex!("(?:characters|letters) $").is_match(phrase.before) => letters.extend(word.chars()),
                Math::Text(_) => letters.extend([character(term)?]),
                _ if is_list && matcher.ids(&terms).is_empty() => letters.extend([character(term)?]),
                _ => return None,
            }
        }
        // "It contains `a`" names no alphabet.
        let is_joined = regex!(r"(?:\band|\bor|,|_) (?:the )?(?:character |letter )?$|consist|composed")
            .is_match(phrase.before)
            || phrase.after.starts_with(" and");
        let is_of_place = position(&matcher.strings(phrase)?[0]).is_some();
        let is_alphabet = phrase.group(0).contains(' ') || is_joined || is_of_place || !matcher.is_constraint();
        is_alphabet.then(|| allow(matcher, phrase, &letters))?
    });
}

/// "Each t_i is 1 or 2", "S is `Yes` or `No`".
fn read_choices(matcher: &mut Matcher) {
    let choice = regex!(
        r"(?:\b(?:is|are|be|equals?|either|one of|consists? of)",
        r"(?: either| equal to| one of| the| following| strings?| [:_])*|[—(:,]) ",
        r"(<literals>)"
    );
    matcher.read(choice, |matcher, phrase| {
        let options = matcher.terms(phrase.group(1));
        let is_list = regex!(" or |one of|_").is_match(phrase.group(0))
            || phrase.group(0).starts_with("consist") && !matcher.has_strings();
        if options.len() < 2 || !is_list || !matcher.ids(&options).is_empty() {
            return None;
        }
        let written: Vec<String> = options.iter().map(text).collect::<Option<_>>()?;
        // Where the samples hold longer strings, these are the letters of an alphabet.
        let subjects = matcher.subjects(phrase, |term: &Math, id: VarId| {
            let variable = &matcher.model().variables[id];
            let is_open = matcher.is_constraint() || !variable.is_bounded() || variable.is_text();
            let is_listed = |value: &str| written.iter().any(|option| option == value);
            let is_measure =
                matches!(term, Math::Call(..)) && regex!(r"@\d+ $").is_match(phrase.before);
            is_measure || is_open && variable.seen.values().all(is_listed)
        })?;
        let options = Math::Set(options);
        for subject in subjects {
            let mut terms = vec![subject];
            if !matches!(terms[0], Math::Call(..)) {
                terms = matcher.ids(&terms).into_iter().map(Math::Value).collect();
            }
            for term in terms {
                matcher.recorder.relation(&term, MathOp::In, &options)?;
            }
        }
        Some(())
    });
}
