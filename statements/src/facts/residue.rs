//! What may be passed over, and what must not be.

use super::Standing;
use super::claim::Claim;
use crate::expr::Op;
use crate::formula::Piece;
use crate::pattern::regex;

/// A constraint that yielded a fact may hold this many other words, such as "cities".
const MOST_STRAY_WORDS: usize = 3;

pub fn is_guarantee(shape: &str) -> bool {
    regex!(r"\b(?:guarantee[ds]?|assume|additional constraint|it is (?:known|given|ensured|promised)|ensures?)\b").is_match(shape)
}

pub fn is_conditional(shape: &str) -> bool {
    regex!(r"\b(?:if|iff|when|whenever|otherwise|unless|means?|meaning|in case|else)\b").is_match(shape)
}

/// Strikes out what only describes the layout, permits something, or tells a story.
pub fn skip_harmless(claim: &mut Claim, standing: Standing) {
    claim.skip(regex!(
        r"\b(?:each|every) (?:test|input)(?: file)? (?:contains|consists of) (?:multiple|several|one or more) <case>",
        r"|(?:exactly |the next |following )?<amount> (?:following |next |non empty )?(?:lines?|rows|<case>)\b",
        r"|\b(?:only|single) (?:input )?line|\bseparated (?:by|with) (?:a |single |exactly |one )*(?:spaces?|whitespaces?)|\b(?:without|no) (?:the |any )?(?:quotes|quotation marks|spaces|separators)",
        r"|\b(?:numbered|indexed|enumerated|labell?ed)(?: \w+){0,5}? (?:@\d+ (?:to|through|and) @\d+|@\d+)",
        r"|\bin (?:the |an? )?(?:arbitrary|any|some|same|chronological|given|that|this|following) order|\bin (?:the )?order\b(?: (?:from|in which|they|of their)\b)?",
        r"|\bin the following (?:format|form)|\bexactly as\b|\bone of the following"
    ));
    // What may happen restricts nothing.
    claim.skip(regex!(
        r"\b(?:not necessarily|not guaranteed|(?:do|does) not (?:have|need) to|need not|possibly|(?:may|might|can|could)(?: also| possibly)? (?:be|contain|have|coincide|repeat|appear|occur|exist|overlap|intersect|include|share))\b",
        r"(?: (?:\w+|[@~]\d+)){0,6}?(?: (?:distinct|different|unique|connected|sorted|simple|equal|the same|same|empty|zero|negative|multiple|more than (?:once|one)|several|(?:self )?loops|leading zeroe?s|repeated)\b[\w ]*|$)"
    ));
    if standing != Standing::Layout {
        return;
    }
    let model = &claim.recorder.model;
    let are_single = claim.recorder.scope.recent.clone().all(|id| model.variables[id].count.is_none() && !model.variables[id].is_text() && model.variables[id].is_bounded());
    let gloss = regex!(r"(?:—|:|\b(?:denot|represent|describ|indicat|meaning|which (?:mean|denot|represent|describ|show|indicat))\w*) (?:[^%()]|\([^%()]*\))*").find_iter(&claim.rest).last();
    let is_story = |words: &str| !is_guarantee(words) && !regex!(r"\b(?:is|are)(?: an?| always)? (?:even|odd|prime|divisible|multiple|power|distinct|different)\b").is_match(words);
    if let Some(gloss) = gloss.filter(|gloss| are_single && is_story(gloss.as_str())) {
        claim.strike(gloss.range());
    }
    claim.skip(regex!(r"(?:exactly )?<amount> (?:space separated )?(?:integers?|numbers?|strings?|words?)\b|\b(?:number|amount) of (?:different|distinct)"));
}

/// Whether nothing that is left of the sentence could restrict the input.
pub fn is_harmless(claim: &Claim) -> bool {
    let restricting = regex!(
        r"\b(?:distinct|different|unique|pairwise|sorted|increasing|decreasing|ascending|descending|permutations?|even|odd|prime|coprime|divisible|divides|multiple of|power of",
        r"|exceeds?|exceeding|at most|at least|(?:more|less|greater|larger|smaller|longer) than|never|no two|none|always|must|can not|(?:do|does|will) not (?:contain|have|coincide|intersect|overlap|appear|occur|lie)|there (?:is|are|will be) no",
        r"|exactly (?:once|one|two)|only once|leading|palindrom\w*|convex|clockwise|collinear|symmetric|balanced|regular|valid|correct|random\w*|non (?:zero|degenerate|intersecting)|acyclic|forms? a|is (?:a tree|connected)|first @\d+ (?:\w+ )*letters)\b"
    );
    let is_range = |piece: &Piece| match piece {
        Piece::Relation(chain) => chain.relations.iter().any(|op| *op != Op::Equal) && (chain.relations.len() > 1 || !is_conditional(&claim.rest)) || !is_conditional(&claim.rest),
        piece => *piece == Piece::UnknownRelation,
    };
    if restricting.is_match(&claim.rest) || claim.sentence.pieces_in(&claim.rest).any(is_range) {
        return false;
    }
    if !claim.is_strict {
        return !regex!(r"guarantee").is_match(&claim.rest) || claim.has_fact;
    }
    let filler = regex!(
        r"^(?:_+|[^a-z@&%~]+|an?|the|of|is|are|be|will|and|in|it|its|their|that|which|whose|where|with|for|to|as|all|each|every|any|both|also|here|this|these|there|note|ie|ith|satisf\w+|holds?|condition",
        r"|guaranteed?|additionally|additional|constraints?|moreover|furthermore|you|can|may|assume|given|inputs?|values?|numbers?|integers?|integral|variables|elements?|inclusive|inclusively|data|file|tests?|cases?|on|one|single",
        r"|strings?|consists?|consisting|composed|contains?|containing|contained|only|characters?|letters?|symbols?|lengths?|has|have|sequences?|arrays?|graph|edges|undirected|directed|pairs?|either|or|absolute|by|real|respectively|total|over|across|english|latin|solely|made|up|from|words|other)$"
    );
    let is_name = |word: &str| word.starts_with(['@', '&']) && claim.terms(word).iter().all(|term| term.as_name().is_some());
    let stray = claim.rest.split(' ').filter(|word| !word.is_empty() && !filler.is_match(word) && !is_name(word)).collect::<Vec<_>>();
    let is_weighty = |word: &&str| regex!(r"^(?:[@%~]\d+|no|not|sum|product|if|when|exists?|some|same|equal|except|but|exactly|formula|first|last|answer|after|before|among|two)$").is_match(word);
    stray.len() <= if claim.has_fact { MOST_STRAY_WORDS } else { 0 } && !stray.iter().any(is_weighty)
}
