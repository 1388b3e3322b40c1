//! How often a character occurs in a string or grid, and what a given cell holds.

use itertools::Itertools;

use super::claim::{Claim, Phrase};
use super::relations::character;
use crate::expr::{Expr, Id, Op};
use crate::pattern::regex;

/// The one string or grid that a phrase can be about.
fn subject(claim: &Claim, phrase: &Phrase) -> Option<Id> {
    let variables = &claim.recorder.model.variables;
    let ids = claim.ids(&claim.subjects(phrase, |id| variables[id].is_text())?);
    ids.into_iter().exactly_one().ok().filter(|id| variables[*id].count.is_none())
}

/// The character that the statement explains with a word such as "black".
fn meaning(claim: &Claim, word: &str) -> Option<Expr> {
    let meant = claim.recorder.model.meanings.iter().filter(|(_, words)| words.split(' ').contains(&word));
    let letter = meant.map(|(letter, _)| *letter).all_equal_value().ok()?;
    (!regex!("^(?:cell|square|character|the|and|letter|symbol|row|column|not)").is_match(word)).then(|| Expr::Text(letter.to_string()))
}

fn count(claim: &mut Claim, phrase: &Phrase, quantity: &str, amount: &str, letters: &[Expr]) -> Option<()> {
    let ops = [(regex!("<at least>"), Op::AtLeast), (regex!("<at most>"), Op::AtMost)];
    let op = ops.into_iter().find(|(words, _)| words.is_match(quantity)).map_or(Op::Equal, |(_, op)| op);
    let id = subject(claim, phrase)?;
    let is_per_line = claim.recorder.model.column(id).is_some() && regex!(r"\b(?:each|every) (?:row|column|line|string)|\bfor each @|@\d+ (?:has|contains)").is_match(&claim.sentence.shape);
    // "Consisting of at most n characters L and R" limits the length.
    let is_length = phrase.before.contains("consist") && phrase.group(0).contains("characters");
    if is_per_line || is_length || phrase.group(0).contains(" or ") || phrase.after.starts_with(" —") {
        return None;
    }
    let amount = claim.sentence.term(if amount == "once" { "one" } else { amount })?;
    letters.iter().try_for_each(|letter| {
        let count = Expr::Call("count", vec![Expr::Value(id), Expr::Text(character(letter)?.to_string())]);
        claim.recorder.relation(&count, op, &amount)
    })
}

pub fn read(claim: &mut Claim) {
    if !claim.recorder.model.variables.iter().any(|variable| variable.is_text()) {
        return;
    }
    let quoted = regex!(
        r"(exactly|<at least>|<at most>) (<amount>) (?:(?:occurrences? of|characters?|letters?|symbols?|cells?|squares?|each of|of|the|with|is|equal to|represented as) )*",
        r"(~\d+(?: (?:and|or) ~\d+)?)(?: among @\d+)?"
    );
    claim.read(quoted, |claim, phrase| count(claim, phrase, phrase.group(1), phrase.group(2), &claim.terms(phrase.group(3))));
    let described = regex!(r"(exactly|<at least>|<at most>) (<amount>) (?:(?:cells?|squares?) (?:of the (?:given )?\w+ )?(?:that )?(?:is|are|contains? an?) (?:already |painted )*)?(\w{3,}?)s?\b(?: (?:cell|square)s?)?");
    claim.read(described, |claim, phrase| {
        let is_whole = regex!(r"^(?: (?:in|on|the|given|grid|field|board|table|map|and|exactly|at least|one|\w+ cell|\w+ square|_+))*$").is_match(phrase.after);
        count(claim, phrase, phrase.group(1), phrase.group(2), &[meaning(claim, phrase.group(3)).filter(|_| is_whole)?])
    });
    let once = regex!(r"(~\d+(?:(?: , and| ,| and) ~\d+)*) (?:each )?(?:appears?|occurs?)(?: in \w+ \w+| in @\d+)? (exactly|<at least>|<at most>) (once)(?: among)?");
    claim.read(once, |claim, phrase| count(claim, phrase, phrase.group(2), phrase.group(3), &claim.terms(phrase.group(1))));
    let cells = regex!(r"(?:(?:start|starting|the|cells?|squares?) )+(pair @\d+ , @\d+(?: (?:and|,) (?:cell |square )?pair @\d+ , @\d+)*) (?:is|are) (?:an? )?(\w+)(?: (?:cell|square)s?)?$");
    claim.read(cells, |claim, phrase| {
        let model = &claim.recorder.model;
        let grid = model.variables.iter().filter(|variable| variable.is_text()).exactly_one().ok().filter(|_| claim.is_strict)?;
        let (name, letter) = (Some(grid.name.clone()).filter(|name| !name.is_empty())?, meaning(claim, phrase.group(2))?);
        claim.terms(phrase.group(1)).chunks(2).try_for_each(|place| claim.recorder.relation(&Expr::Name(name.clone(), place.to_vec()), Op::Equal, &letter))
    });
}
