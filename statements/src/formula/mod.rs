//! Formulas: the terms, sequences and relations that a stretch of TeX holds.

mod chain;
mod parser;
mod sequence;
mod tokens;

use crate::expr::{Expr, Op};
pub use chain::Chain;
use chain::split_outside_brackets;
pub use sequence::{Cell, Sequence};
use tokens::{Token, tokens};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Term(Expr),
    Sequence(Sequence),
    /// `1, 2, …, n`
    Span(Expr, Expr),
    Relation(Chain),
    Literal(String),
    /// A relation that could not be parsed.
    UnknownRelation,
    UnknownTerm,
    /// Punctuation, or a word that stands for some notation.
    Word(&'static str),
}

/// The cells of a line of an input's layout.
pub fn row(tex: &str) -> Option<Vec<Cell>> {
    sequence::gather(&parser::cells(&tokens(tex))?)
}

pub fn pieces(tex: &str) -> Vec<Piece> {
    let tokens = tokens(tex);
    let mut pieces = Vec::new();
    let mut rest = &tokens[..];
    while let Some((open, close)) = aside(rest) {
        pieces.extend(flat_pieces(&rest[..open]));
        pieces.push(Piece::Word("("));
        pieces.extend(flat_pieces(&rest[open + 1..close]));
        pieces.push(Piece::Word(")"));
        rest = &rest[close + 1..];
    }
    pieces.extend(flat_pieces(rest));
    pieces
}

/// The first outermost parentheses that hold a relation, and so are a remark and not a factor.
fn aside(tokens: &[Token]) -> Option<(usize, usize)> {
    let (mut open, mut has_relation) = (Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Sign('(') => open.push(at),
            Token::Relation(_) => has_relation |= !open.is_empty(),
            Token::Sign(')') => {
                if let Some(start) = open.pop().filter(|_| open.is_empty() && has_relation) {
                    return Some((start, at));
                }
            }
            _ => {}
        }
    }
    None
}

fn flat_pieces(tokens: &[Token]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (part, _) in split_outside_brackets(tokens, |token| matches!(token, Token::Sign(';' | ':'))) {
        let has_relation = part.iter().any(|token| matches!(token, Token::Relation(_)));
        let listed = (!has_relation && part.contains(&Token::Dots)).then(|| parser::cells(part)).flatten();
        match (listed, Chain::all_in(part)) {
            (Some(cells), _) => pieces.extend(list(&cells)),
            (None, Some(chains)) => pieces.extend(chains.into_iter().flat_map(from_chain)),
            (None, None) if has_relation => pieces.push(Piece::UnknownRelation),
            (None, None) => pieces.push(Piece::UnknownTerm),
        }
    }
    pieces
}

fn from_chain(chain: Chain) -> Vec<Piece> {
    match (&chain.groups[..], &chain.relations[..]) {
        ([terms], []) => list(terms),
        // `P = (P_1, …, P_N)` only names the sequence.
        ([_, right], [Op::Equal]) if matches!(&right[..], [Expr::Tuple(all)] if all.contains(&Expr::Dots) && all[0].as_name().is_some()) => list(right),
        _ => vec![Piece::Relation(chain)],
    }
}

fn list(terms: &[Expr]) -> Vec<Piece> {
    match terms {
        [Expr::Tuple(all)] if !all.contains(&Expr::Dots) => [vec![Piece::Word("pair")], list(all)].concat(),
        [Expr::Tuple(all) | Expr::Set(all)] => list(all),
        [first @ Expr::Number(_), .., last] if terms.contains(&Expr::Dots) => vec![Piece::Span(first.clone(), last.clone())],
        _ => {
            let Some(cells) = sequence::gather(terms) else { return vec![Piece::UnknownTerm] };
            let pieces = cells.into_iter().map(|cell| match cell {
                Cell::Sequence(sequence) => Piece::Sequence(sequence),
                Cell::One(Expr::Text(text)) => Piece::Literal(text),
                Cell::One(term) => Piece::Term(term),
            });
            itertools::intersperse(pieces, Piece::Word(",")).collect()
        }
    }
}
