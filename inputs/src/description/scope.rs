//! Parses an expression, among the names that it may use.

use super::expression::{Expr, Operation, Slot, Summary};
use super::syntax::{Item, Kind};
use super::tokens::{Parsed, Tokens};
use crate::text::quote;

/// Each with how tightly it binds. Division rounds down, as statements mean it.
const OPERATORS: [(&str, u8, Operation); 12] = [
    ("==", 3, |a, b| Some((a == b).into())),
    ("!=", 3, |a, b| Some((a != b).into())),
    ("<=", 3, |a, b| Some((a <= b).into())),
    (">=", 3, |a, b| Some((a >= b).into())),
    ("<", 3, |a, b| Some((a < b).into())),
    (">", 3, |a, b| Some((a > b).into())),
    ("+", 4, i128::checked_add),
    ("-", 4, i128::checked_sub),
    ("*", 5, i128::checked_mul),
    ("/", 5, i128::checked_div_euclid),
    ("%", 5, i128::checked_rem_euclid),
    ("^", 7, |a, b| a.checked_pow(b.try_into().ok()?)),
];
const COMPARISON: u8 = 3;
const NEGATION: u8 = 6;

/// The names that an expression may use; of two alike, the later counts.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub items: &'a [Item],
    pub visible: &'a [Slot],
}

impl Scope<'_> {
    pub fn condition(self, tokens: &mut Tokens) -> Parsed<Expr> {
        self.logic(tokens, true)
    }

    /// An expression with no comparison at its top.
    pub fn arithmetic(self, tokens: &mut Tokens) -> Parsed<Expr> {
        self.binary(tokens, COMPARISON + 1)
    }

    fn logic(self, tokens: &mut Tokens, is_or: bool) -> Parsed<Expr> {
        let operand = |tokens: &mut Tokens| match is_or {
            true => self.logic(tokens, false),
            false => self.comparisons(tokens),
        };
        let [word, sign] = if is_or { ["or", "||"] } else { ["and", "&&"] };
        let mut left = operand(tokens)?;
        while tokens.eat(word) || tokens.eat(sign) {
            left = Expr::Shortcut(is_or, Box::new([left, operand(tokens)?]));
        }
        Ok(left)
    }

    /// `a < b <= c` means what it does in a statement.
    fn comparisons(self, tokens: &mut Tokens) -> Parsed<Expr> {
        let mut left = self.arithmetic(tokens)?;
        let mut chain: Option<Expr> = None;
        while let Some((_, COMPARISON, compare)) = operator(tokens) {
            tokens.advance();
            let right = self.arithmetic(tokens)?;
            // The middle of a chain is kept twice, which nesting would double again and again.
            if operator(tokens).is_some() && right.nodes() > 50 {
                return Err(tokens.error("join these comparisons with `and`"));
            }
            let link = Expr::apply(compare, left, right.clone());
            left = right;
            chain = Some(match chain {
                Some(before) => Expr::Shortcut(false, Box::new([before, link])),
                None => link,
            });
        }
        Ok(chain.unwrap_or(left))
    }

    fn binary(self, tokens: &mut Tokens, weakest: u8) -> Parsed<Expr> {
        let mut left = self.operand(tokens)?;
        while let Some((sign, strength, operation)) = operator(tokens).filter(|o| o.1 >= weakest) {
            tokens.advance();
            let right = self.binary(tokens, strength + u8::from(sign != "^"))?;
            left = Expr::apply(operation, left, right);
        }
        Ok(left)
    }

    fn operand(self, tokens: &mut Tokens) -> Parsed<Expr> {
        if tokens.eat("-") {
            let negated = self.binary(tokens, NEGATION)?;
            return Ok(Expr::apply(i128::checked_sub, Expr::Number(0), negated));
        }
        if tokens.eat("(") {
            let inside = self.condition(tokens)?;
            return tokens.expect(")").map(|()| inside);
        }
        let word = tokens.look(0);
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let number = number(word).ok_or_else(|| tokens.expected("a number like 100 or 2e5"))?;
            tokens.advance();
            return Ok(Expr::Number(number));
        }
        if tokens.look(1) == "(" {
            return self.call(tokens);
        }
        let slot = self.slot(tokens)?;
        if !matches!(self.items[slot].kind, Kind::Integer(_)) {
            return Err(tokens.error(format!(
                "{word} is no integer; try len({word}) or sum({word})"
            )));
        }
        tokens.advance();
        Ok(Expr::Integer(slot))
    }

    fn call(self, tokens: &mut Tokens) -> Parsed<Expr> {
        let (measure, of_two): (fn(&Summary) -> i128, Option<Operation>) = match tokens.look(0) {
            "len" => (|summary| summary.len, None),
            "sum" => (|summary| summary.sum, None),
            "min" => (|summary| summary.min, Some(|a, b| Some(a.min(b)))),
            "max" => (|summary| summary.max, Some(|a, b| Some(a.max(b)))),
            _ => return Err(tokens.expected("one of the functions len, sum, min and max")),
        };
        tokens.advance();
        tokens.advance();
        let call = match of_two.filter(|_| tokens.look(1) != ")") {
            Some(operation) => {
                let left = self.arithmetic(tokens)?;
                tokens.expect(",")?;
                Expr::apply(operation, left, self.arithmetic(tokens)?)
            }
            None => {
                let slot = self.slot(tokens)?;
                if let Kind::Integer(_) = self.items[slot].kind {
                    let name = tokens.look(0);
                    let cause =
                        format!("{name} is one integer; cap its total with `sum {name} <= N`");
                    return Err(tokens.error(cause));
                }
                tokens.advance();
                Expr::Measure(measure, slot)
            }
        };
        tokens.expect(")").map(|()| call)
    }

    /// The item that the next token names.
    fn slot(self, tokens: &Tokens) -> Parsed<Slot> {
        let name = tokens.look(0);
        if !is_name(name) {
            return Err(tokens.expected("a number or a name"));
        }
        let named = |slot: &Slot| self.items[*slot].name == name;
        self.visible.iter().copied().rfind(named).ok_or_else(|| {
            let name = quote(name.as_bytes());
            tokens.error(format!(
                "nothing called {name} is declared before this point"
            ))
        })
    }
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

fn operator(tokens: &Tokens) -> Option<(&'static str, u8, Operation)> {
    OPERATORS.into_iter().find(|o| o.0 == tokens.look(0))
}

fn number(word: &str) -> Option<i128> {
    let word = word.replace('_', "");
    let (digits, zeros) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let scale = 10i128.checked_pow(zeros.parse().ok()?)?;
    scale.checked_mul(digits.parse().ok()?)
}
