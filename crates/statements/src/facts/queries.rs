//! Facts about the kinds of a query.

use super::matcher::Matcher;
use super::recorder::text;
use crate::math::{Math, MathOp};
use crate::model::{BlockIndex, LineItem, Part, values};
use crate::pattern::regex;

/// The kind of line that "2", "second" or "`2 x`" picks.
fn kind<'m>(matcher: &'m Matcher, pick: &Math) -> Option<(BlockIndex, &'m [LineItem])> {
    let mut blocks = matcher.model().blocks.iter().enumerate();
    let (block, kinds) = blocks.find_map(|(id, block)| match block.parts.last() {
        Some(Part::Either(kinds)) => Some((id, kinds)),
        _ => None,
    })?;
    let keyword = LineItem::Fixed(text(pick)?.split(' ').next()?.to_owned());
    let by_position = || kinds.get(usize::try_from(pick.constant()? - 1).ok()?);
    let items = kinds.iter().find(|items| items.first() == Some(&keyword));
    Some((block, items.or_else(by_position)?))
}

/// "In a query of type 2, …" is about the variables of that kind of line alone.
pub fn read_kind(matcher: &mut Matcher) {
    if !matcher
        .model()
        .variables
        .iter()
        .any(|variable| variable.in_either)
    {
        return;
    }
    matcher.apply("kinds");
    let opening = regex!(
        r"^(?:in|for|if) (?:\w+ ){0,4}?type (<picks>)|\b(?:for|in) (?:all )?type (<picks>)$"
    );
    matcher.rewrite(opening, |matcher, phrase| {
        let mut lines = Vec::new();
        for pick in matcher.terms(&[phrase.group(1), phrase.group(2)].concat()) {
            lines.extend(values(kind(matcher, &pick)?.1).next());
        }
        matcher.recorder.scope.kinds = lines;
        Some("_".to_owned())
    });
    // "T_i = 1 or 2" only lists the kinds, by a name that the format does not have.
    matcher.read(
        regex!(r"^(%\d+)((?:(?: ,| or)+ @\d+)*)$"),
        |matcher, phrase| {
            let mut terms = matcher.terms(phrase.group(2));
            terms.extend(matcher.chains(phrase.group(1))?.pop()?.groups.concat());
            let others = terms
                .iter()
                .filter(|term| term.constant().is_none() || kind(matcher, term).is_none());
            (others.count() == 1 && terms.len() > 2 && matcher.ids(&terms).is_empty()).then_some(())
        },
    );
}

/// "There is at least one query of the second type."
pub fn read_needed(matcher: &mut Matcher) {
    if regex!("<query>").is_match(&matcher.rest) {
        matcher.apply("kinds");
    }
    let needed = regex!(r"(?:among (?:the |all )?(?:\S+ ){1,2})?at least one type (\S+)");
    matcher.read(needed, |matcher, phrase| {
        let pick = matcher.terms(phrase.group(1)).pop()?;
        if phrase.after.starts_with(" or") {
            return None;
        }
        if let Some((block, [LineItem::Fixed(keyword), ..])) = kind(matcher, &pick) {
            let keyword = keyword.clone();
            matcher.recorder.model.blocks[block]
                .needed_kinds
                .push(keyword);
            return Some(());
        }
        // The type may be an ordinary column.
        let first = matcher.model().variables.last()?.line;
        let is_type = regex!("^(?:[tT]|type|op)$").is_match(&matcher.model().variables[first].name);
        let count = Math::Call("count", vec![Math::Value(first), pick]);
        is_type.then(|| {
            matcher
                .recorder
                .relation(&count, MathOp::AtLeast, &Math::Number(1))
        })?
    });
}
