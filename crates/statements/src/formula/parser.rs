//! Parses the tokens of one expression.

use super::tokens::TexToken;
use crate::math::{Math, MathOp};
use crate::pattern::regex;

/// No statement comes near this, and it bounds the depth of every expression.
const MAX_TOKENS: usize = 300;

pub struct TexParser<'a> {
    rest: &'a [TexToken],
    /// Inside `|x|`, a bar closes and does not begin a factor.
    in_bars: bool,
}

pub fn expression(tokens: &[TexToken]) -> Option<Math> {
    let mut parser = TexParser::new(tokens)?;
    parser.sum().filter(|_| parser.rest.is_empty())
}

/// Names, numbers and dots that stand side by side, as in a line of an input's layout.
pub fn cells(tokens: &[TexToken]) -> Option<Vec<Math>> {
    let mut parser = TexParser::new(tokens)?;
    let mut cells = Vec::new();
    while !parser.rest.is_empty() {
        if parser.take(':') || parser.take('.') {
            cells.push(Math::Dots);
        } else if !parser.take(',') && !parser.take(';') {
            cells.push(parser.atom()?);
        }
    }
    cells.dedup_by(|a, b| *a == Math::Dots && *b == Math::Dots);
    Some(cells)
}

impl<'a> TexParser<'a> {
    fn new(rest: &'a [TexToken]) -> Option<Self> {
        (rest.len() <= MAX_TOKENS).then_some(TexParser {
            rest,
            in_bars: false,
        })
    }

    fn take(&mut self, sign: char) -> bool {
        self.take_token(&TexToken::Sign(sign))
    }

    fn take_token(&mut self, token: &TexToken) -> bool {
        let found = self.rest.first() == Some(token);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn sum(&mut self) -> Option<Math> {
        let first = if self.take('-') {
            self.product()?.negated()
        } else {
            self.product()?
        };
        let mut sum = first.clone();
        while let Some(op) = [('+', MathOp::Add), ('-', MathOp::Subtract)]
            .into_iter()
            .find_map(|(sign, op)| self.take(sign).then_some(op))
        {
            sum = sum.with(op, self.product()?);
        }
        if matches!(sum, Math::Binary(MathOp::Add, ..)) && sum.parts().contains(&&Math::Dots) {
            Some(Math::Call("sum", vec![general_term(&first)?]))
        } else {
            Some(sum)
        }
    }

    fn product(&mut self) -> Option<Math> {
        let mut product = self.power()?;
        loop {
            let op = match self.rest.first() {
                Some(TexToken::Sign('*')) => MathOp::Multiply,
                Some(TexToken::Sign('/')) => MathOp::Divide,
                Some(TexToken::Sign('%')) => MathOp::Remainder,
                Some(TexToken::Sign('|')) if self.in_bars => return Some(product),
                // Two subscripts with no comma between them: `a_{H1}`.
                Some(TexToken::Number(_))
                    if product.as_name().is_some()
                        && self.rest.get(1) == Some(&TexToken::Sign('}')) =>
                {
                    product = product.with(MathOp::Multiply, self.atom()?);
                    continue;
                }
                Some(
                    TexToken::Word(_) | TexToken::Function(_) | TexToken::Sign('(' | '|' | '⌊'),
                ) => {
                    product = product.with(MathOp::Multiply, self.power()?);
                    continue;
                }
                _ => return Some(product),
            };
            self.rest = &self.rest[1..];
            product = product.with(op, self.power()?);
        }
    }

    fn power(&mut self) -> Option<Math> {
        let base = self.atom()?;
        if self.take('^') {
            Some(base.with(MathOp::Power, self.script()?.pop()?))
        } else {
            Some(base)
        }
    }

    fn script(&mut self) -> Option<Vec<Math>> {
        match self.rest.first()? {
            TexToken::Sign('{') => {
                self.rest = &self.rest[1..];
                self.list('}')
            }
            TexToken::Word(word) => {
                self.rest = &self.rest[1..];
                Some(vec![Math::name(word)])
            }
            _ => Some(vec![self.atom()?]),
        }
    }

    fn list(&mut self, close: char) -> Option<Vec<Math>> {
        let mut items = vec![self.sum()?];
        while self.take(',') {
            items.push(self.sum()?);
        }
        self.take(close).then_some(items)
    }

    fn enclosed(&mut self, close: char) -> Option<Math> {
        self.sum().filter(|_| self.take(close))
    }

    fn atom(&mut self) -> Option<Math> {
        let (first, rest) = self.rest.split_first()?;
        self.rest = rest;
        match first {
            TexToken::Number(digits) => number(digits),
            TexToken::Text(text) => Some(Math::Text(text.clone())),
            TexToken::Dots => Some(Math::Dots),
            TexToken::Word(base) => self.name(base),
            TexToken::Function(function) => self.call(function),
            TexToken::Sign(open @ ('(' | '{')) => {
                let mut items = self.list(if *open == '(' { ')' } else { '}' })?;
                match (items.len(), open) {
                    (1, _) => items.pop(),
                    (_, '(') => Some(Math::Tuple(items)),
                    _ => Some(Math::Set(items)),
                }
            }
            TexToken::Sign('<') => self.list('>').map(Math::Set),
            TexToken::Sign('[') => {
                let [low, high] = self.list(']')?.try_into().ok()?;
                Some(Math::Set(vec![low.with(MathOp::Through, high)]))
            }
            TexToken::Sign('⌊') => self.enclosed('⌋'),
            TexToken::Sign('⌈') => match self.enclosed('⌉')? {
                Math::Binary(MathOp::Divide, top, bottom) => Some(
                    top.plus(bottom.constant()?.checked_sub(1)?)
                        .with(MathOp::Divide, *bottom),
                ),
                _ => None,
            },
            TexToken::Sign('|') => {
                self.in_bars = true;
                let inner = self.enclosed('|')?;
                self.in_bars = false;
                Some(Math::Call("abs", vec![inner]))
            }
            _ => None,
        }
    }

    fn name(&mut self, base: &str) -> Option<Math> {
        let mut subscripts = Vec::new();
        loop {
            if self.take('_') {
                subscripts.extend(self.script()?);
            } else if self.take('[') {
                subscripts.extend(self.list(']')?);
            } else {
                break;
            }
        }
        // Two indices with no comma between them: `a_{ij}`.
        if let [Math::Name(both, _)] = &subscripts[..]
            && regex!("^[ij][a-ce-z]$").is_match(both)
        {
            subscripts = vec![Math::name(&both[..1]), Math::name(&both[1..])];
        }
        Some(Math::Name(base.to_owned(), subscripts))
    }

    fn call(&mut self, function: &'static str) -> Option<Math> {
        match function {
            "frac" => Some(self.atom()?.with(MathOp::Divide, self.atom()?)),
            "sum" => {
                // The limits are taken to span the whole column.
                while self.take('_') || self.take('^') {
                    let length = match self.rest.first()? {
                        TexToken::Sign('{') => {
                            self.rest
                                .iter()
                                .position(|token| *token == TexToken::Sign('}'))?
                                + 1
                        }
                        _ => 1,
                    };
                    // A sum from l is of a part.
                    if let [
                        ..,
                        TexToken::Relation(MathOp::Equal),
                        TexToken::Word(_),
                        TexToken::Sign('}'),
                    ] = &self.rest[..length]
                    {
                        return None;
                    }
                    self.rest = &self.rest[length..];
                }
                Some(Math::Call("sum", vec![self.product()?]))
            }
            _ => match self.atom()? {
                Math::Tuple(all) | Math::Set(all) => Some(Math::Call(function, all)),
                one => Some(Math::Call(function, vec![one])),
            },
        }
    }
}

fn number(digits: &str) -> Option<Math> {
    if let Some((mantissa, exponent)) = digits.split_once('e') {
        return Some(number(mantissa)?.with(
            MathOp::Multiply,
            Math::Number(10).with(MathOp::Power, number(exponent)?),
        ));
    }
    if digits.contains('.') {
        Some(Math::Decimal(digits.to_owned()))
    } else {
        Some(
            digits
                .parse()
                .map_or_else(|_| Math::Text(digits.to_owned()), Math::Number),
        )
    }
}

/// `a_i` for `a_1`, the first term of a sequence.
pub fn general_term(first: &Math) -> Option<Math> {
    match first {
        Math::Name(base, subscripts) if !subscripts.is_empty() => {
            let letters = ["i", "j", "k"].into_iter().take(subscripts.len());
            Some(Math::Name(base.clone(), letters.map(Math::name).collect()))
        }
        _ => first.try_map(&mut general_term),
    }
}
