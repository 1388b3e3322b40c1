//! Formulas: the terms, sequences and relations that a stretch of TeX holds.

mod chain;
mod parser;
mod sequence;
mod tokens;

use crate::math::{Math, MathOp};
pub use chain::Chain;
use chain::split_outside_brackets;
pub use sequence::{RowCell, Sequence};
use tokens::{TexToken, tokens};

#[derive(Clone, Debug, PartialEq)]
pub enum Fragment {
    Term(Math),
    Sequence(Sequence),
    /// `1, 2, …, n`
    Span(Math, Math),
    Relation(Chain),
    Literal(String),
    /// A relation that could not be parsed.
    UnknownRelation,
    UnknownTerm,
    /// Punctuation, or a word that stands for some notation.
    Word(&'static str),
}

impl Fragment {
    pub fn as_chain(&self) -> Option<&Chain> {
        match self {
            Fragment::Relation(chain) => Some(chain),
            _ => None,
        }
    }
}

/// The cells of a line of an input's layout.
pub fn row(tex: &str) -> Option<Vec<RowCell>> {
    sequence::gather(&parser::cells(&tokens(tex))?)
}

pub fn fragments(tex: &str) -> Vec<Fragment> {
    let tokens = tokens(tex);
    match tokens
        .iter()
        .position(|token| *token == TexToken::Sign('⇒'))
    {
        Some(arrow) => [
            vec![Fragment::Word("if")],
            with_asides(&tokens[..arrow]),
            vec![Fragment::Word(","), Fragment::Word("then")],
            with_asides(&tokens[arrow + 1..]),
        ]
        .concat(),
        None => with_asides(&tokens),
    }
}

fn with_asides(mut rest: &[TexToken]) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    while let Some((open, close)) = aside(rest) {
        fragments.extend(flat_fragments(&rest[..open]));
        fragments.push(Fragment::Word("("));
        fragments.extend(flat_fragments(&rest[open + 1..close]));
        fragments.push(Fragment::Word(")"));
        rest = &rest[close + 1..];
    }
    fragments.extend(flat_fragments(rest));
    fragments
}

/// The first outermost parentheses that hold a relation, and so are a remark and not a factor.
fn aside(tokens: &[TexToken]) -> Option<(usize, usize)> {
    let (mut open, mut has_relation) = (Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TexToken::Sign('(') => open.push(at),
            TexToken::Relation(_) => has_relation |= !open.is_empty(),
            TexToken::Sign(')') => {
                if let Some(start) = open.pop().filter(|_| open.is_empty() && has_relation) {
                    return Some((start, at));
                }
            }
            _ => {}
        }
    }
    None
}

fn flat_fragments(tokens: &[TexToken]) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    for (part, _) in
        split_outside_brackets(tokens, |token| matches!(token, TexToken::Sign(';' | ':')))
    {
        // A lone `= 10^9` only spells out the number before it.
        let has_relation = part
            .iter()
            .skip(1)
            .any(|token| matches!(token, TexToken::Relation(_)))
            || matches!(part, [TexToken::Relation(op), ..] if *op != MathOp::Equal);
        if let Some(span) = span(part) {
            fragments.push(span);
            continue;
        }
        let listed = (!has_relation && part.contains(&TexToken::Dots))
            .then(|| parser::cells(part))
            .flatten();
        // `s = s_1 s_2 … s_n` only names the sequence.
        let spelled = match part {
            [
                TexToken::Word(_),
                TexToken::Relation(MathOp::Equal),
                rest @ ..,
            ] if rest.contains(&TexToken::Dots) => {
                parser::cells(rest).filter(|cells| cells.len() > 2 && cells[0].as_name().is_some())
            }
            _ => None,
        };
        match (listed.or(spelled), Chain::all_in(part)) {
            (Some(cells), _) => fragments.extend(list(&cells)),
            (None, Some(chains)) => fragments.extend(chains.into_iter().flat_map(from_chain)),
            (None, None) if has_relation => fragments.push(Fragment::UnknownRelation),
            (None, None) => fragments.push(Fragment::UnknownTerm),
        }
    }
    fragments
}

/// `1, 2, …, n+m`, in brackets or not.
fn span(tokens: &[TexToken]) -> Option<Fragment> {
    let tokens = match tokens {
        [
            TexToken::Sign('(' | '<' | '['),
            inner @ ..,
            TexToken::Sign(')' | '>' | ']'),
        ] => inner,
        bare => bare,
    };
    let first = parser::expression(tokens.get(..1)?).filter(|first| {
        matches!(first, Math::Number(_))
            && matches!(tokens.get(1), Some(TexToken::Sign(',') | TexToken::Dots))
    })?;
    let last = tokens
        .rsplit(|token| matches!(token, TexToken::Dots | TexToken::Sign(',')))
        .next()?;
    Some(Fragment::Span(
        first,
        parser::expression(last).filter(|_| tokens.contains(&TexToken::Dots))?,
    ))
}

fn from_chain(chain: Chain) -> Vec<Fragment> {
    let is_sequence = |all: &[Math]| all.contains(&Math::Dots) && all[0].as_name().is_some();
    match (&chain.groups[..], &chain.relations[..]) {
        ([terms], []) => list(terms),
        // `P = (P_1, …, P_N)` only names the sequence.
        ([_, right], [MathOp::Equal]) if is_sequence(right[0].members()) => list(right),
        ([left, right], [MathOp::Equal])
            if left[0].constant().is_some() && right[0].constant().is_some() =>
        {
            list(left)
        }
        _ => vec![Fragment::Relation(chain)],
    }
}

fn list(terms: &[Math]) -> Vec<Fragment> {
    match terms {
        [Math::Tuple(all)] if !all.contains(&Math::Dots) => {
            [vec![Fragment::Word("pair")], list(all)].concat()
        }
        [Math::Tuple(all) | Math::Set(all)] => list(all),
        [Math::Binary(MathOp::Through, first, last)] => {
            vec![Fragment::Span(*first.clone(), *last.clone())]
        }
        _ => {
            let Some(cells) = sequence::gather(terms) else {
                return vec![Fragment::UnknownTerm];
            };
            let fragments = cells.into_iter().map(|cell| match cell {
                RowCell::Sequence(sequence) => Fragment::Sequence(sequence),
                RowCell::One(Math::Text(text)) => Fragment::Literal(text),
                RowCell::One(term) => Fragment::Term(term),
            });
            itertools::intersperse(fragments, Fragment::Word(",")).collect()
        }
    }
}
