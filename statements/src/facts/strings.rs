//! Facts about strings and words: alphabets, lengths and choices.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::claim::{Claim, Phrase};
use super::relations::character;
use crate::expr::{Expr, Id, Op};
use crate::model::Kind;
use crate::pattern::regex;

pub fn class_pattern() -> &'static regex::Regex {
    regex!(
        r"\b(?:(?:lower ?case|upper ?case|small|capital|large|big|lower|upper|latin|english)(?: and| or| /| ,)? )+(?:case )?(?:letters?|alphabets?|characters?|symbols)(?: of (?:the )?(?:latin|english) alphabet)?",
        r"|\b(?:lower ?case|upper ?case|binary|zeroe?s (?:and|or) ones|ones (?:and|or) zeroe?s|(?:decimal )?digits?|bracket sequences?|parentheses)\b"
    )
}

/// The characters that a phrase such as "lowercase Latin letters" names.
pub fn class(words: &str) -> BTreeSet<char> {
    let classes = [(regex!("lower|small"), 'a'..='z'), (regex!("upper|capital|large|big"), 'A'..='Z'), (regex!("digit"), '0'..='9'), (regex!("binary|zero"), '0'..='1'), (regex!("bracket|parenthes"), '('..=')')];
    let named: BTreeSet<char> = classes.into_iter().filter(|(name, _)| name.is_match(words)).flat_map(|(_, range)| range).collect();
    if named.is_empty() { ('a'..='z').chain('A'..='Z').collect() } else { named }
}

/// Marks the variables that a sentence calls strings, as samples such as `0110` cannot show it.
pub fn notice(claim: &mut Claim) {
    let called = regex!(r"(<terms>)(?: \w+){0,2}? (?:is|are|be) (?:an? |each |both )?(?:[\w@\d]+ ){0,3}?strings?\b|\bstrings? (<terms>)|\b(?:length of|characters? (?:of|in)) (@\d+)(?:$| is| are| does| ,| \))|(<terms>) (?:consists?|is composed) (?:only )?of");
    claim.read(called, |claim, phrase| {
        let terms = claim.terms(&(1..=4).map(|group| phrase.group(group)).join(" "));
        for id in claim.ids(&terms.into_iter().filter(|term| term.as_name().is_some()).collect_vec()) {
            let model = &claim.recorder.model;
            let is_count = model.ids().filter_map(|other| model.column(other)).any(|count| count.last.variables().contains(&id));
            if model.variables[id].count.is_none() && !is_count && model.variables[id].seen.values().all(|value| !value.starts_with('-')) {
                claim.variable(id).kind = Kind::Text;
            }
        }
        Some(())
    });
    // Only a string has a length that a formula fixes, or parts though it is a single word.
    let sentence = claim.sentence;
    let lengths = sentence.relations().filter(|chain| chain.relations == [Op::Equal] || chain.groups.len() == 3 && chain.groups[0][0].constant().is_some_and(|least| least > 0));
    let lengths = lengths.flat_map(|chain| chain.expressions()).filter(|expr| matches!(expr, Expr::Call("abs", _)) && expr.names().iter().all(|(base, _)| matches!(*base, "s" | "S" | "t" | "T")));
    for id in claim.ids(&lengths.cloned().collect_vec()) {
        claim.variable(id).kind = Kind::Text;
    }
    for name in sentence.terms().chain(sentence.relations().flat_map(|chain| chain.expressions())).filter_map(Expr::as_name) {
        let model = &claim.recorder.model;
        if let [id] = claim.recorder.scope.candidates(model, name)[..] && model.variables[id].tag.is_empty() && model.variables[id].seen.lengths.as_ref().is_some_and(|lengths| !lengths.is_empty()) && model.variables[id].seen.values().any(|value| value.len() > 2) && name.1.len() > usize::from(model.column(id).is_some()) {
            claim.variable(id).kind = Kind::Text;
        }
    }
    claim.rest.clone_from(&sentence.shape);
    claim.read(regex!(r"\blength (@\d+)|(@\d+) (?:\w+ ){0,2}(?:characters|letters|symbols|digits)"), |claim, phrase| {
        let length = claim.terms(phrase.group(0));
        let (name, _) = length.first()?.as_name().filter(|(_, subscripts)| subscripts.is_empty() && claim.ids(&length).is_empty())?;
        let is_taken = claim.recorder.model.variables.iter().any(|variable| variable.length_name.as_deref() == Some(name));
        let id = *strings(claim, phrase).filter(|_| !is_taken)?.first()?;
        claim.variable(id).length_name = Some(name.to_owned());
        Some(())
    });
}

fn strings(claim: &Claim, phrase: &Phrase) -> Option<Vec<Id>> {
    Some(claim.ids(&claim.subjects(phrase, |id| claim.recorder.model.variables[id].is_text())?))
}

fn allow(claim: &mut Claim, phrase: &Phrase, letters: &BTreeSet<char>) -> Option<()> {
    strings(claim, phrase)?.into_iter().for_each(|id| claim.variable(id).alphabet.extend(letters));
    Some(())
}

fn lengths(claim: &mut Claim, phrase: &Phrase, limits: &[(Op, &str)]) -> Option<()> {
    for (id, (op, amount)) in strings(claim, phrase)?.into_iter().cartesian_product(limits) {
        let amount = claim.sentence.term(amount)?;
        // "The length of s" names no length, and in a story a second length is something else's.
        if claim.ids(std::slice::from_ref(&amount)).iter().any(|id| claim.recorder.model.variables[*id].is_text()) && amount.as_name().is_some() {
            return None;
        }
        if claim.is_strict || claim.variable(id).fixed().is_none() {
            claim.recorder.relation(&Expr::Call("len", vec![Expr::Value(id)]), *op, &amount)?;
        }
    }
    Some(())
}

pub fn read(claim: &mut Claim) {
    read_choices(claim);
    claim.read(regex!(r"\b(?:no|without(?: any)?|(?:do|does) not (?:have|contain)(?: any)?)(?: extra)? leading (?:zero(?:e?s)?|~\d+(?: @\d+)?)"), |claim, phrase| {
        strings(claim, phrase).into_iter().flatten().for_each(|id| claim.variable(id).is_numeral = true);
        Some(())
    });
    if !claim.recorder.model.variables.iter().any(|variable| variable.is_text()) {
        return;
    }
    read_lengths(claim);
    claim.read(regex!(r"\b(?:the )?first (<amount>) (?:\w+ ){0,2}letters(?: of the \w+ alphabet)?"), |claim, phrase| {
        let count = claim.sentence.term(phrase.group(1))?.constant()?.try_into().ok()?;
        let letters = if regex!("upper|capital").is_match(phrase.group(0)) { 'A'..='Z' } else { 'a'..='z' };
        allow(claim, phrase, &letters.take(count).collect())
    });
    let span = regex!(r"(?:(?:\w+ )?(?:\w+ )?(?:letters?|digits?|characters?) (?:\( )?)?(?:from |between )?([~@]\d+) (?:to|through|—) ([~@]\d+)|(?:letters?|digits?) between ([~@]\d+) and ([~@]\d+)");
    claim.read(span, |claim, phrase| {
        let ends = claim.terms(&(1..=4).map(|group| phrase.group(group)).join(" "));
        let (first, last) = ends.iter().filter_map(character).collect_tuple().filter(|_| claim.ids(&ends).is_empty())?;
        let is_alike = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase].iter().any(|is| is(&first) && is(&last));
        let is_length = regex!("length|long").is_match(phrase.before) && first.is_ascii_digit() && !phrase.group(0).contains("digit");
        allow(claim, phrase, &Some((first..=last).collect()).filter(|_| is_alike && !is_length)?)
    });
    let has_listed = std::cell::Cell::new(false);
    claim.read(regex!(r"(?:\b(?:letters?|characters?|digits?|symbols?)(?: :)? )?<literals>"), |claim, phrase| {
        let terms = claim.terms(phrase.group(0));
        let is_announced = regex!(r"^(?:letter|character|digit|symbol)").is_match(phrase.group(0)) && terms.len() > 1 || regex!(r"\b(?:consist\w* (?:only )?of|composed of|either|is|are|only|set|contains?)(?: only| the)* $").is_match(phrase.before) && terms.len() > 1;
        let is_letter = |term: &Expr| matches!(term, Expr::Text(_)) || is_announced && claim.ids(std::slice::from_ref(term)).is_empty();
        let listed = terms.iter().filter(|term| **term != Expr::Dots).map(|term| character(term).filter(|_| is_letter(term)));
        let mut letters: BTreeSet<char> = listed.collect::<Option<_>>()?;
        for (first, _, last) in terms.iter().tuple_windows().filter(|(_, dots, _)| **dots == Expr::Dots) {
            letters.extend(character(first)?..=character(last)?);
        }
        // "The first character is `a`" is a fact about one place, and names no alphabet.
        if claim.is_strict && terms.len() == 1 && !regex!(r"(?:\band|\bor|,|consist\w*(?: only)? of|_) $").is_match(phrase.before) && !phrase.after.starts_with(" and") {
            return None;
        }
        has_listed.set(has_listed.get() || is_announced);
        allow(claim, phrase, &letters)
    });
    claim.read(class_pattern(), |claim, phrase| {
        // In "capital letters `A` and `B`" the list is the alphabet.
        let is_narrowed = has_listed.get() && regex!(r"^(?: [(:,]| either| only)* _").is_match(phrase.after) && !phrase.after.starts_with(" ,");
        let is_known = !claim.is_strict && strings(claim, phrase)?.iter().all(|id| !claim.recorder.model.variables[*id].alphabet.is_empty()) && regex!("^(?:digit|binary|bracket|parenth)").is_match(phrase.group(0)) && !regex!("(?:and|or|,) $").is_match(phrase.before);
        let is_one = phrase.group(0).ends_with("letter") && regex!(r"(?:^| )[@]\d+ (?:is|—) an? $").is_match(phrase.before);
        for id in strings(claim, phrase)?.into_iter().filter(|_| is_one) {
            let variable = claim.variable(id);
            if variable.seen.values().all(|value| value.len() == 1) {
                variable.fix(Expr::Number(1));
            }
        }
        if is_narrowed || is_known { Some(()) } else { allow(claim, phrase, &class(phrase.group(0))) }
    });
}

fn read_lengths(claim: &mut Claim) {
    let is_about_letters = |after: &str| regex!(r"^(?: \w+){0,3}? (?:characters|letters|symbols|digits)\b").is_match(after);
    let between = regex!(r"\b(?:between|from|<at least>|length) (<amount>)(?: characters?)?(?: ,)? (?:and|to|but)(?: <at most>)? (<amount>)");
    claim.read(between, |claim, phrase| {
        let is_length = is_about_letters(phrase.after) || regex!(r"\blengths?\b").is_match(phrase.before) || phrase.group(0).starts_with("length") && phrase.group(0).contains(" to ");
        lengths(claim, phrase, &Some([(Op::AtLeast, phrase.group(1)), (Op::AtMost, phrase.group(2))]).filter(|_| is_length)?)
    });
    claim.read(regex!(r"\b(?:(<at most>)|<at least>) (<amount>)"), |claim, phrase| {
        let is_length = is_about_letters(phrase.after) && !phrase.after.contains("distinct") && !phrase.after.contains("different") || regex!(r"\blengths?\b").is_match(phrase.before);
        let op = if phrase.group(1).is_empty() { Op::AtLeast } else { Op::AtMost };
        lengths(claim, phrase, &Some([(op, phrase.group(2))]).filter(|_| is_length)?)
    });
    claim.read(regex!(r"\blength of (?:the |string )*(@\d+) (?:is|equals)(?: exactly| equal to)* (<amount>)"), |claim, phrase| {
        let [string, length] = [1, 2].map(|group| claim.sentence.term(phrase.group(group)));
        claim.recorder.relation(&Expr::Call("abs", vec![string?]), Op::Equal, &length?)
    });
    claim.read(regex!(r"\b(?:lengths?|size) (?:of |is |are |exactly |equal to |equals )*(<amount>)"), |claim, phrase| lengths(claim, phrase, &[(Op::Equal, phrase.group(1))]));
    claim.read(regex!(r"\b(?:is|are|equals?|equal to|exactly) (<amount>)$"), |claim, phrase| {
        lengths(claim, phrase, &Some([(Op::Equal, phrase.group(1))]).filter(|_| phrase.before.contains("length"))?)
    });
    claim.read(regex!(r"(?:exactly )?(@\d+|\b(?:two|three|four|five|six|seven|eight|nine|ten)\b)"), |claim, phrase| {
        let is_length = regex!(r"^(?: —)?(?: (?:lower ?case|upper ?case|small|capital|latin|english|decimal))* (?:characters|letters|symbols|digits|character|digit)\b").is_match(phrase.after) && !regex!("(?:first|following|of the) $").is_match(phrase.before);
        let is_open = strings(claim, phrase)?.iter().all(|id| claim.recorder.model.variables[*id].upper.is_empty());
        match is_length {
            true if is_open || claim.is_strict => lengths(claim, phrase, &[(Op::Equal, phrase.group(1))]),
            _ => is_length.then_some(()),
        }
    });
    claim.read(regex!(r"\b(?:non|not) empty\b"), |claim, phrase| lengths(claim, phrase, &[(Op::AtLeast, "one")]));
    claim.read(regex!(r"\b(?:the )?(?:same|equal) lengths?\b|\blengths (?:of [^,]*)?are (?:equal|the same)"), |claim, _| {
        let model = &claim.recorder.model;
        let (first, second) = model.ids().filter(|id| model.variables[*id].is_text() && model.column(*id).is_none()).collect_tuple()?;
        let [first, second] = [first, second].map(|id| Expr::Call("len", vec![Expr::Value(id)]));
        claim.recorder.relation(&second, Op::Equal, &first)
    });
}

/// "Each t_i is 1 or 2", "S is `Yes` or `No`".
fn read_choices(claim: &mut Claim) {
    let choice = regex!(r"(?:\b(?:is|are|be|equals?|either|one of)(?: either| equal to| one of| the| following| strings?| :)*|[—(:,]) (<literals>)");
    claim.read(choice, |claim, phrase| {
        let options = claim.terms(phrase.group(1));
        let is_list = options.len() > 1 && (phrase.group(0).contains(" or ") || phrase.group(0).contains("one of")) && claim.ids(&options).is_empty();
        let written = options.iter().map(|option| match option {
            Expr::Text(text) | Expr::Name(text, _) => Some(text.clone()),
            other => Some(other.constant()?.to_string()),
        });
        let written = written.collect::<Option<Vec<_>>>().filter(|_| is_list)?;
        // Where the samples hold longer strings, these are the letters of an alphabet.
        let fits = |id: Id| {
            let variable = &claim.recorder.model.variables[id];
            variable.seen.values().all(|value| written.iter().any(|option| option == value)) && (claim.is_strict || !variable.is_bounded() || variable.is_text())
        };
        let subjects = claim.subjects(phrase, fits)?;
        let options = Expr::Set(written.iter().cloned().map(Expr::Text).collect());
        claim.ids(&subjects).into_iter().try_for_each(|id| claim.recorder.relation(&Expr::Value(id), Op::In, &options))
    });
}
