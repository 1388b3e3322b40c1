//! Chains of relations, such as `1 ≤ a, b < c`, and the commas that may or may not end one.

use itertools::Itertools;

use super::parser::{expression, general_term};
use super::tokens::TexToken;
use crate::math::{Math, MathOp};

/// Each member of a group stands in the relation to each member of the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub groups: Vec<Vec<Math>>,
    pub relations: Vec<MathOp>,
}

/// Splits at the tokens that `is_separator` picks, outside brackets.
pub fn split_outside_brackets(
    tokens: &[TexToken],
    is_separator: impl Fn(&TexToken) -> bool,
) -> Vec<(&[TexToken], Option<&TexToken>)> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TexToken::Sign('(' | '[' | '{' | '<') => depth += 1,
            TexToken::Sign(')' | ']' | '}' | '>') => depth -= 1,
            _ if depth == 0 && is_separator(token) => {
                parts.push((&tokens[start..at], Some(token)));
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push((&tokens[start..], None));
    parts
}

impl Chain {
    pub fn between(left: Math, relation: MathOp, right: Math) -> Chain {
        Chain {
            groups: vec![vec![left], vec![right]],
            relations: vec![relation],
        }
    }

    /// The chains of a formula. A bare list of expressions is a chain with no relations.
    pub fn all_in(tokens: &[TexToken]) -> Option<Vec<Chain>> {
        let segments = split_outside_brackets(tokens, |token| *token == TexToken::Sign(','));
        let segments: Vec<Chain> = segments
            .into_iter()
            .filter(|(tokens, _)| !tokens.is_empty())
            .map(|(tokens, _)| Chain::without_commas(tokens))
            .collect::<Option<_>>()?;
        let mut chains: Vec<Chain> = Vec::new();
        for (at, segment) in segments.iter().enumerate() {
            match chains.last_mut() {
                Some(chain) if chain.runs_on_into(segment, &segments[at + 1..]) => {
                    chain.append(segment)
                }
                _ => chains.push(segment.clone()),
            }
        }
        Some(chains)
    }

    fn without_commas(tokens: &[TexToken]) -> Option<Chain> {
        let mut chain = Chain {
            groups: Vec::new(),
            relations: Vec::new(),
        };
        for (part, separator) in
            split_outside_brackets(tokens, |token| matches!(token, TexToken::Relation(_)))
        {
            chain.groups.push(vec![expression(part)?]);
            if let Some(TexToken::Relation(relation)) = separator {
                chain.relations.push(*relation);
            }
        }
        Some(chain)
    }

    /// Whether the comma before `next` is within a list of variables.
    fn runs_on_into(&self, next: &Chain, later: &[Chain]) -> bool {
        let is_fixed = |group: &Vec<Math>| {
            group
                .iter()
                .all(|expr| expr.names().is_empty() && *expr != Math::Dots)
        };
        let (Some(first), Some(last)) = (self.groups.first(), self.groups.last()) else {
            return false;
        };
        match (&self.relations[..], &next.relations[..]) {
            ([], []) | ([MathOp::Equal], []) => true,
            ([], _) => !is_fixed(&next.groups[0]),
            _ if is_fixed(last) || is_fixed(&next.groups[0]) => false,
            ([_], []) => true,
            (_, []) => later.is_empty(),
            ([left], [right, ..]) => {
                let is_limit = is_fixed(first) || first.iter().all(|expr| expr.as_name().is_none());
                left.is_order()
                    && right.is_order()
                    && is_limit
                    && !last.contains(&next.groups[0][0])
            }
            _ => false,
        }
    }

    fn append(&mut self, next: &Chain) {
        if let (Some(last), Some((first, rest))) =
            (self.groups.last_mut(), next.groups.split_first())
        {
            last.extend_from_slice(first);
            self.groups.extend_from_slice(rest);
            self.relations.extend(&next.relations);
        }
    }

    /// The two sides, if the chain is only `left relation right`.
    pub fn sides(&self, relation: MathOp) -> Option<(&Math, &Math)> {
        self.expressions()
            .collect_tuple()
            .filter(|_| self.relations == [relation])
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Math> {
        self.groups.iter().flatten()
    }

    /// The same relations with no dots: `1 ≤ a_1 < … < a_n` gives `1 ≤ a_i` and `a_i < a_{i+1}`.
    pub fn without_dots(&self) -> Option<Vec<Chain>> {
        let mut chain = self.clone();
        for group in chain
            .groups
            .iter_mut()
            .filter(|group| group.len() > 1 && group.contains(&Math::Dots))
        {
            let terms = group
                .iter()
                .filter(|expr| **expr != Math::Dots)
                .map(general_term);
            *group = terms.dedup().collect::<Option<_>>()?;
        }
        let Some(dots) = chain
            .groups
            .iter()
            .position(|group| group[..] == [Math::Dots])
        else {
            return Some(vec![chain]);
        };
        let term = general_term(&chain.groups.get(dots.checked_sub(1)?)?[0])?;
        let is_member = |group: &Vec<Math>| general_term(&group[0]).as_ref() == Some(&term);
        let members = chain.groups.iter().positions(is_member).collect_vec();
        let first = *members.first()?;
        let last = *members.last()?;
        let is_unbroken = members.len() == last - first
            && chain.relations.get(first)?.is_order()
            && chain.relations.get(first..last)?.iter().all_equal();
        let (base, subscripts) = term.as_name().filter(|_| is_unbroken && last > dots)?;
        let (index, outer) = subscripts.split_last()?;
        let next = Math::Name(base.to_owned(), [outer, &[index.plus(1)]].concat());
        let step = Chain::between(term.clone(), chain.relations[first], next);
        let mut chains = vec![step];
        // In `0 = a_1 < …` the equation is of one element, and only bounds the others.
        let order = if matches!(chain.relations[first], MathOp::Less | MathOp::AtMost) {
            MathOp::AtMost
        } else {
            MathOp::AtLeast
        };
        for link in [first.checked_sub(1), Some(last)].into_iter().flatten() {
            if chain.relations.get(link) == Some(&MathOp::Equal) {
                chains.push(Chain {
                    groups: chain.groups[link..link + 2].to_vec(),
                    relations: vec![MathOp::Equal],
                });
                chain.relations[link] = order;
            }
        }
        chain.groups.splice(first..=last, [vec![term]]);
        chain.relations.drain(first..last);
        chains.insert(0, chain);
        Some(chains)
    }
}
