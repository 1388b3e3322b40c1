//! Parses an expression.

use super::builder::Builder;
use super::functions::function_names;
use super::operand::{Operand, Scaled, Term, power_of_ten};
use super::tokens::{Parsed, Tokens, did_you_mean, is_name, is_number, unquoted};
use crate::Place;
use crate::description::model::{Expr, FLOAT, Function, Op};

/// Each with how tightly it binds.
const ARITHMETIC: [(&str, u8, Op); 9] = [
    ("|", 1, Op::BitOr),
    ("xor", 2, Op::Xor),
    ("&", 3, Op::BitAnd),
    ("+", 4, Op::Add),
    ("-", 4, Op::Sub),
    ("*", 5, Op::Mul),
    ("/", 5, Op::Div),
    ("%", 5, Op::Rem),
    ("^", 7, Op::Pow),
];
const NEGATION: u8 = 6;
/// Each with whether its sides change places.
const COMPARISONS: [(&str, Op, bool); 6] = [
    ("==", Op::Eq, false),
    ("!=", Op::Ne, false),
    ("<=", Op::Le, false),
    ("<", Op::Lt, false),
    (">=", Op::Le, true),
    (">", Op::Lt, true),
];
const MAX_LITERAL: usize = 1000;

fn comparison(tokens: &Tokens) -> Option<(&'static str, Op, bool)> {
    COMPARISONS
        .into_iter()
        .find(|sign| sign.0 == tokens.look(0))
}

impl Builder {
    pub fn condition(&mut self, tokens: &mut Tokens) -> Parsed<Expr> {
        let operand = self.expression(tokens)?;
        Ok(self.number(&operand)?.expr)
    }

    pub fn expression(&mut self, tokens: &mut Tokens) -> Parsed<Operand> {
        self.logic(tokens, Op::Or)
    }

    /// An expression with no comparison at its top.
    pub fn arithmetic(&mut self, tokens: &mut Tokens) -> Parsed<Operand> {
        self.binary(tokens, 0)
    }

    pub fn real(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let operand = self.arithmetic(tokens)?;
        self.quantity(&operand)
    }

    pub fn whole(&mut self, tokens: &mut Tokens) -> Parsed<Expr> {
        let operand = self.arithmetic(tokens)?;
        self.integer_of(&operand)
    }

    fn logic(&mut self, tokens: &mut Tokens, op: Op) -> Parsed<Operand> {
        let operand = |this: &mut Self, tokens: &mut Tokens| match op {
            Op::Or => this.logic(tokens, Op::And),
            _ => this.comparisons(tokens),
        };
        let [word, sign] = if op == Op::Or {
            ["or", "||"]
        } else {
            ["and", "&&"]
        };
        let mut left = operand(self, tokens)?;
        while tokens.eat(word) || tokens.eat(sign) {
            let right = operand(self, tokens)?;
            left = Operand::of(
                left.place,
                self.number(&left)?.expr.with(op, self.number(&right)?.expr),
            );
        }
        Ok(left)
    }

    /// `a < b <= c` means what it does in a statement.
    fn comparisons(&mut self, tokens: &mut Tokens) -> Parsed<Operand> {
        let place = tokens.place();
        if self.find("not").is_none() && tokens.eat("not") {
            let denied = self.comparisons(tokens)?;
            return Ok(Operand::of(
                place,
                self.number(&denied)?.expr.with(Op::Eq, 0),
            ));
        }
        let mut left = self.arithmetic(tokens)?;
        if tokens.eat("in") {
            return self.membership(tokens, &left);
        }
        let mut links = Vec::new();
        while let Some((_, op, is_reversed)) = comparison(tokens) {
            tokens.advance();
            let right = self.arithmetic(tokens)?;
            // The middle of a chain is kept twice, which nesting would double again and again.
            if let (Some(_), Term::Number(middle)) = (comparison(tokens), &right.term)
                && middle.expr.nodes().count() > 50
            {
                return Err(tokens.error(
                    "this chain of comparisons is too complex",
                    "join them with `and`",
                ));
            }
            let (lesser, greater) = if is_reversed {
                (&right, &left)
            } else {
                (&left, &right)
            };
            links.push(self.compare(op, lesser, greater)?);
            left = right;
        }
        let chain = links
            .into_iter()
            .reduce(|all, link| all.with(Op::And, link));
        Ok(chain.map_or(left, |chain| Operand::of(place, chain)))
    }

    /// `value in a` or `value in 1..n`, after the `in`.
    fn membership(&mut self, tokens: &mut Tokens, value: &Operand) -> Parsed<Operand> {
        if tokens.look(0) == "{" {
            return Err(tokens.error("a condition takes a list", "write it like `x in [2, 4]`"));
        }
        let list = self.arithmetic(tokens)?;
        let holds = if tokens.eat_dots() {
            let last = self.arithmetic(tokens)?;
            let is_above = self.compare(Op::Le, &list, value)?;
            is_above.with(Op::And, self.compare(Op::Le, value, &last)?)
        } else {
            self.count_in(&list, value)?.with(Op::Ne, 0)
        };
        Ok(Operand::of(value.place, holds))
    }

    fn binary(&mut self, tokens: &mut Tokens, weakest: u8) -> Parsed<Operand> {
        let mut left = self.operand(tokens)?;
        let operator = |tokens: &Tokens| {
            ARITHMETIC
                .into_iter()
                .find(|o| o.0 == tokens.look(0) && o.1 >= weakest)
        };
        while let Some((_, strength, op)) = operator(tokens) {
            tokens.advance();
            let right = self.binary(tokens, strength + u8::from(op != Op::Pow))?;
            left = self.combine(op, &left, &right)?;
        }
        Ok(left)
    }

    fn operand(&mut self, tokens: &mut Tokens) -> Parsed<Operand> {
        let place = tokens.place();
        let word = tokens.look(0);
        if tokens.eat("-") {
            let negated = self.binary(tokens, NEGATION)?;
            return self.combine(Op::Sub, &Operand::of(place, Expr::from(0)), &negated);
        }
        let start = tokens.next;
        let mut operand = self.atom(tokens)?;
        let mut indices = Vec::new();
        while tokens.eat("[") {
            indices.push(self.one_or_range(tokens)?);
            tokens.expect("]")?;
        }
        let is_call = is_name(word) && matches!(operand.term, Term::Number(_));
        let is_shown = is_call || !indices.is_empty();
        if !indices.is_empty() {
            operand = Operand::of(place, self.element(&operand, indices)?);
        }
        if let (true, Term::Number(value)) = (is_shown, &operand.term) {
            self.label(&tokens.text_since(start), value);
        }
        Ok(operand)
    }

    /// An operand, without its indices.
    fn atom(&mut self, tokens: &mut Tokens) -> Parsed<Operand> {
        let place = tokens.place();
        let word = tokens.look(0);
        if tokens.eat("(") {
            let inside = tokens.list(|tokens| self.argument(tokens))?;
            tokens.expect(")")?;
            return match &inside[..] {
                [only] => Ok(only.clone()),
                tuple => self.list_literal(tuple, place),
            };
        } else if tokens.eat("[") {
            return self.bracketed(tokens, place);
        } else if let Some(text) = unquoted(word) {
            tokens.advance();
            let term = Term::Quoted(text.to_owned());
            return Ok(Operand { place, term });
        } else if is_number(word) {
            let mut number = number(word).ok_or_else(|| {
                let mut error = tokens.expected("a number like 100 or 2e5");
                error.fix = "write a product with *, as in `2*n`".into();
                error
            })?;
            if self.is_output && word.ends_with(".0") {
                number.expr = number.clone().floor(FLOAT);
                number.scale = FLOAT;
            }
            tokens.advance();
            return Ok(Operand::of(place, number));
        } else if !is_name(word) {
            return Err(tokens.expected("a number or a name"));
        } else if tokens.look(1) != "(" {
            return self.named(tokens);
        } else if function_names().all(|name| name != word) {
            let fix = did_you_mean(word, function_names());
            let fix = fix.unwrap_or("for a product write *, as in `n*(n-1)`".into());
            return Err(tokens.error(format!("there is no function called {word}"), fix));
        }
        tokens.next += 2;
        let arguments = tokens.list(|tokens| self.argument(tokens))?;
        tokens.expect(")")?;
        self.call(word, place, &arguments)
    }

    /// `[a, b]`, `[1..n]` or `[x for ...]`, after the bracket.
    fn bracketed(&mut self, tokens: &mut Tokens, place: Place) -> Parsed<Operand> {
        let list = if tokens.clause_ahead().is_some() {
            self.argument(tokens)?
        } else if tokens.look(0) == "]" {
            self.list_literal(&[], place)?
        } else {
            let members = tokens.list(|tokens| self.expression(tokens))?;
            if members.len() == 1 && tokens.eat_dots() {
                let ends = vec![self.integer_of(&members[0])?, self.whole(tokens)?];
                Operand::of(place, Scaled::list(Expr::Call(Function::Range, ends)))
            } else {
                self.list_literal(&members, place)?
            }
        };
        tokens.expect("]").map(|()| list)
    }
}

fn number(word: &str) -> Option<Scaled> {
    let word = word.replace('_', "");
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction.trim_end_matches('0')].concat();
    let exponent = exponent
        .parse::<i32>()
        .ok()?
        .checked_sub((digits.len() - whole.len()) as i32)?;
    if digits.len() > MAX_LITERAL || exponent < -60 {
        return None;
    }
    let mut expr = Expr::from(0);
    for chunk in digits.as_bytes().chunks(30) {
        let chunk_value = Expr::Number(str::from_utf8(chunk).ok()?.parse().ok()?);
        expr = expr
            .with(Op::Mul, power_of_ten(chunk.len() as u32))
            .with(Op::Add, chunk_value);
    }
    Some(Scaled {
        scale: exponent.min(0).unsigned_abs(),
        ..expr
            .with(Op::Mul, power_of_ten(exponent.max(0) as u32))
            .into()
    })
}
