//! Which lines of the input a clause is about.

use itertools::Itertools;

use super::items::has_object;
use crate::math::{Math, VarId};
use crate::model::Model;
use crate::names::resolve_count;
use crate::pattern::regex;
use crate::sentence::Sentence;

pub enum ClauseSubject {
    /// "The second line", "the input". A first line may begin a block.
    OneLine { is_first: bool },
    /// "The next n lines".
    Lines(Math),
    /// "Each of them", "the i-th line", "each test case".
    Each,
    /// "Then k integers follow", with the variable that counts them.
    More(VarId),
}

/// Splits a sentence that goes on to another line.
pub fn clauses(template: &str) -> Vec<&str> {
    let next = regex!(
        r"(?:[,;.:]|\band) (?:and |then |while )*(?:(?:in|on) )?(?:each of )?(?:the )?",
        r"(?:first|second|third|next|following|last) ",
        r"(?:(?:<amount> )?lines?|(?:one )?contains)\b",
        r"|\b(?:followed by|then|and) (?:<amount> lines|a line)",
        r"| the (?:second|third|fourth) line contains"
    );
    let starts = next
        .find_iter(template)
        .map(|found| found.start())
        .filter(|start| !regex!("(?:first|second|third) $").is_match(&template[..*start]));
    std::iter::once(0)
        .chain(starts)
        .chain([template.len()])
        .tuple_windows()
        .map(|(start, end)| &template[start..end])
        .collect()
}

fn verb() -> &'static regex::Regex {
    regex!(
        r"\b(?:contain|consist|ha[sv]|given|follow|describ|denot|includ|hold|there|is",
        r"|are|be|with|start|begin|give|list|represent|specif|provid|read|get|receiv|go",
        r"|come|compris|find|defin)\w*\b|:"
    )
}

/// Whether earlier sentences have announced lines, and not yet said what they hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Announced {
    Lines,
    Nothing,
    /// Nothing, and the next sentence is about each of the lines that this one counts.
    Alike,
}

/// The subject of a clause, and what is said of it.
pub fn find<'c>(
    model: &Model,
    sentence: &Sentence,
    clause: &'c str,
    announced: Announced,
) -> Option<(ClauseSubject, &'c str)> {
    let is_awaited = announced == Announced::Lines;
    let lines = regex!(
        r"(<amount>) (?:(?:following|next|subsequent|more|other|additional|input",
        r"|non empty|remaining) )?(?:lines|rows)\b",
        r"|(?:next|following|then follows?) (@\d+) ",
        r"(?:line|strings|queries|points|operations)\b"
    );
    let one = regex!(
        r"\b(first|second|third|fourth|fifth|sixth|next|last|final|only|single|sole",
        r"|following|one|another|a|this) (?:and (?:the )?(?:only|last|single) )?",
        r"(?:(?:input|input file|single|non empty) )?",
        r"(?:line|string (?:of|contains)|row(?: of| contains| ,))",
        r"|^(?:[,;:] )?(?:and )?(?:the )?(first|second|third|next) (?:one |of them )?",
        r"(?:contains|has)",
        r"|^(?:the )?input (?:data |file )?(?:contains?|consists?|has|is|starts|begins)",
        r"|^(?:the )?line (?:contains|consists)|^you are given"
    );
    let one = one.captures(clause).filter(|found| {
        !clause[found.get_match().end()..].starts_with('s')
            && !regex!("^(?:a|one|single|this) .*string").is_match(&found[0])
    });
    let comes_after_one = |start: usize| {
        one.as_ref().is_some_and(|one| {
            one.get_match().end() < start
                && one.get(1).is_some()
                && verb().is_match(&clause[..start])
        })
    };
    if let Some(found) = lines
        .captures(clause)
        .filter(|lines| !comes_after_one(lines.get_match().start()))
    {
        let count = resolve_count(
            model,
            &sentence.term(found.get(1).or(found.get(2))?.as_str())?,
        )?;
        let before = &clause[..found.get_match().start()];
        let after = &clause[found.get_match().end()..];
        let is_summary = count.constant().is_some_and(|count| count < 6)
            && !regex!("^ [,:;] each (?:line|of)").is_match(after)
            && announced != Announced::Alike
            && (regex!(
                r"\b(?:consists?|contains?|described|given|takes?|occup\w+|has|comprises?",
                r"|<case>)\b"
            )
            .is_match(before)
                || !has_object(sentence, after));
        return if regex!("th[eo]se $").is_match(before) {
            is_awaited.then_some((ClauseSubject::Each, after))
        } else {
            (!is_summary && !after.starts_with(" per "))
                .then_some((ClauseSubject::Lines(count), after))
        };
    }
    let is_each = regex!(
        r"\b(?:each|every|ith|these|those|they|descriptions?)\b",
        r"|^(?:the|a|an) \w+ (?:is|are|contains|consists)\b",
        r"|^(?:it|(?:the |in |on )?\w+ @\d+) (?:is|consists|contains|there)",
        r"|^(?:the )?first (?:integer|number)"
    )
    .is_match(clause);
    if let Some(found) = one.filter(|one| verb().is_match(clause) || one.get_match().start() < 8) {
        let rest = &clause[found.get_match().end()..];
        return match found
            .get(1)
            .or(found.get(2))
            .map_or("", |word| word.as_str())
        {
            "a" | "one" | "single" | "this" | ""
                if is_awaited && (found.get(1).is_some() || found[0].contains("line")) =>
            {
                Some((
                    ClauseSubject::Each,
                    if has_object(sentence, rest) {
                        rest
                    } else {
                        clause
                    },
                ))
            }
            "" | "this" if !model.variables.is_empty() => None,
            ordinal => Some((
                ClauseSubject::OneLine {
                    is_first: ordinal == "first"
                        || matches!(ordinal, "only" | "single") && rest.starts_with(" of"),
                },
                rest,
            )),
        };
    }
    let more = regex!(
        r"^(?:then|next|after|finally|the following|the next",
        r"|(?:this|it|they|that) (?:is|are) followed)\b[a-z ,]*? (@\d+) ",
        r"(?:[a-z]+ ){0,3}?(?:integers|numbers)\b"
    );
    if let Some(count) = more
        .captures(clause)
        .and_then(|found| found.get(1))
        .filter(|_| !is_awaited)
    {
        let id = resolve_count(model, &sentence.term(count.as_str())?)?
            .variables()
            .pop()?;
        return Some((ClauseSubject::More(id), &clause[count.start() - 1..]));
    }
    if model.variables.is_empty()
        && regex!(r"^(?:an?|one|two|three|four|single|the first (?:number|integer)) ")
            .is_match(clause)
    {
        return Some((ClauseSubject::OneLine { is_first: true }, clause));
    }
    let said = verb()
        .find(clause)
        .filter(|verb| is_each && is_awaited && verb.start() < 70)?;
    let begins_with_object = regex!(r"first (?:integer|number)").find(&clause[..said.start()]);
    Some((
        ClauseSubject::Each,
        &clause[begins_with_object.map_or(said.end(), |object| object.start())..],
    ))
}
