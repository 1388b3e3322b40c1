//! Comparisons and arithmetic, once both sides are parsed.

use super::builder::Builder;
use super::operand::{NumberKind, Operand, Scaled, Term};
use super::tokens::Parsed;
use crate::description::model::*;

/// A quotient of reals keeps this many more places than they have.
const QUOTIENT_PLACES: u32 = 9;
const MAX_SCALE: u32 = 60;

impl Builder {
    /// Both sides of a comparison, where text may stand for a word, a letter or a string.
    fn comparable(&mut self, op: Op, operand: &Operand, other: &Operand) -> Parsed<Scaled> {
        let like = self.single(other).map(|like| like.kind);
        let Term::Quoted(text) = &self.as_word(operand, like.unwrap_or(NumberKind::Plain)) else {
            let is_equality = matches!(op, Op::Eq | Op::Ne);
            return if is_equality {
                self.single(operand)
            } else {
                self.number(operand)
            };
        };
        let like = self.single(other)?;
        let expr = match like.kind {
            NumberKind::Symbol(slot) => self.symbol(slot, text, operand.place)?,
            NumberKind::Fingerprint => Expr::Number(text.bytes().fold(0, fingerprint)),
            NumberKind::Plain => return self.single(operand),
        };
        Ok(Scaled { expr, ..like })
    }

    pub fn compare(&mut self, op: Op, left: &Operand, right: &Operand) -> Parsed<Expr> {
        // Equal strings have equal fingerprints, which a generator can compare at once.
        let needs_letters = self.is_output || matches!(op, Op::Le | Op::Lt);
        let is_list = |side: &Operand| self.is_list(side) || needs_letters && self.is_string(side);
        if is_list(left) || is_list(right) {
            return self.compare_lists(op, left, right);
        }
        let mut a = self.comparable(op, left, right)?;
        let mut b = self.comparable(op, right, left)?;
        if self
            .letters_of(&a)
            .zip(self.letters_of(&b))
            .is_some_and(|(a, b)| a != b)
        {
            (a, b) = (self.in_ascii(a, left.place), self.in_ascii(b, right.place));
        }
        let are_unlike = (a.kind == NumberKind::Fingerprint) != (b.kind == NumberKind::Fingerprint)
            || self
                .symbols(a.kind)
                .zip(self.symbols(b.kind))
                .is_some_and(|(a, b)| a != b);
        if are_unlike {
            let fix = "compare a string with a string, and a word with one of the same list";
            return Err(right.error("these two cannot be compared", fix));
        }
        if a.kind == NumberKind::Plain || b.kind == NumberKind::Plain {
            self.ensure_no_digit(&a, left)?;
            self.ensure_no_digit(&b, right)?;
        }
        ensure_unrounded([(&a, left), (&b, right)])?;
        let scale = a.scale.max(b.scale);
        Ok(a.floor(scale).with(op, b.floor(scale)))
    }

    pub fn combine(&mut self, op: Op, left: &Operand, right: &Operand) -> Parsed<Operand> {
        let is_list = |side: &Operand| self.is_list(side) || self.is_string(side);
        let are_texts = left.is_quoted() && right.is_quoted();
        if op == Op::Add && (is_list(left) || is_list(right) || are_texts) {
            return self.join(left, right);
        }
        let a = self.quantity(left)?;
        let b = self.quantity(right)?;
        ensure_unrounded([(&a, left), (&b, right)])?;
        let common = a.scale.max(b.scale);
        let (expr, scale) = match (op, &a.expr, &b.expr) {
            _ if common == FLOAT || self.is_output && op == Op::Div && common > 0 => {
                let op = on_floats(op, if a.scale == FLOAT { left } else { right })?;
                (a.floor(FLOAT).with(op, b.floor(FLOAT)), FLOAT)
            }
            (Op::Mul, ..) => (a.expr.with(op, b.expr), a.scale + b.scale),
            // Constants are not worked out, so that `ensure_unrounded` sees the division.
            (Op::Div, ..) if self.is_output => (Expr::Binary(op, [a.expr, b.expr].into()), 0),
            (Op::Div, ..) if common > 0 => {
                let scale = common + QUOTIENT_PLACES;
                (a.floor(scale + b.scale).with(op, b.expr), scale)
            }
            (Op::Pow, Expr::Number(10), &Expr::Number(power @ -60..0)) if common == 0 => {
                (1.into(), -power as u32)
            }
            (Op::Pow, _, &Expr::Number(power @ 0..=60)) if b.scale == 0 => {
                (a.expr.with(op, b.expr), a.scale * power as u32)
            }
            (Op::Add | Op::Sub | Op::Rem | Op::Min | Op::Max, ..) => {
                (a.floor(common).with(op, b.floor(common)), common)
            }
            _ => (self.integer_of(left)?.with(op, self.integer_of(right)?), 0),
        };
        if scale > MAX_SCALE && scale != FLOAT {
            return Err(right.error(
                "this has too many digits after the point",
                "multiply fewer reals",
            ));
        }
        Ok(Operand::of(
            left.place,
            Scaled {
                scale,
                ..expr.into()
            },
        ))
    }
}

/// The operation on doubles that corresponds to `op`.
pub fn on_floats(op: Op, operand: &Operand) -> Parsed<Op> {
    Ok(Op::Float(match op {
        Op::Min | Op::Max => return Ok(op),
        Op::Add => FloatOp::Add,
        Op::Sub => FloatOp::Sub,
        Op::Mul => FloatOp::Mul,
        Op::Div => FloatOp::Div,
        Op::Pow => FloatOp::Pow,
        _ => return Err(operand.is_real()),
    }))
}

/// Beside a double, `n / 3` or `sqrt(n)` is unlikely to be meant as rounded down.
fn ensure_unrounded(sides: [(&Scaled, &Operand); 2]) -> Parsed<()> {
    fn is_rounded(expr: &Expr) -> bool {
        match expr {
            Expr::Binary(Op::Div | Op::Root, _) => true,
            Expr::Binary(Op::Add | Op::Sub | Op::Mul, parts) => parts.iter().any(is_rounded),
            _ => false,
        }
    }
    match sides.iter().find(|side| is_rounded(&side.0.expr)) {
        Some((_, operand)) if sides.iter().any(|side| side.0.scale == FLOAT) => Err(operand.error(
            "this is rounded down to an integer",
            "write it like `n / 3.0` or `sqrt(n * 1.0)`, or name the integer with `let`",
        )),
        _ => Ok(()),
    }
}
