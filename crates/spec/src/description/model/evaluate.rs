//! The value of an expression, and how far a condition is from holding.

use std::cell::Cell;

use num_bigint::BigInt;
use num_traits::Zero;

use super::expr::{Expr, LongId, Slot};
use super::function::Function;
use super::operation::{Op, Undefined};

/// What an expression can ask about the input so far.
pub trait Environment {
    fn value(&self, slot: Slot) -> Result<i128, Undefined>;
    /// A node that reads a group or a list, or asks for room.
    fn look_up(&self, node: &Expr) -> Result<i128, Undefined>;
    fn long(&self, long: LongId) -> Result<BigInt, Undefined>;
    /// The number that a list of digits spells.
    fn number(&self, _digits: &Expr, _base: &Expr) -> Result<BigInt, Undefined> {
        Err(NOT_CONSTANT)
    }
    /// Whether a missing neighbour excuses only its own comparison, and not the whole condition.
    fn is_of_output(&self) -> bool {
        false
    }
    /// Counts work, and fails when there has been too much.
    fn charge(&self, steps: u64) -> Result<(), Undefined>;
}

/// For constants. It holds the steps that they may still take.
pub struct ConstantEnvironment(pub Cell<u64>);

const NOT_CONSTANT: Undefined = Undefined::Because("this must be a constant");

impl Environment for ConstantEnvironment {
    fn value(&self, _: Slot) -> Result<i128, Undefined> {
        Err(NOT_CONSTANT)
    }

    fn look_up(&self, _: &Expr) -> Result<i128, Undefined> {
        Err(NOT_CONSTANT)
    }

    fn long(&self, _: LongId) -> Result<BigInt, Undefined> {
        Err(NOT_CONSTANT)
    }

    fn charge(&self, steps: u64) -> Result<(), Undefined> {
        let left = self.0.get().checked_sub(steps);
        left.map(|left| self.0.set(left))
            .ok_or(Undefined::Because("these numbers take too long to compute"))
    }
}

impl Expr {
    /// Its value, if that has 64 bits.
    #[inline]
    pub fn integer(&self, known: &impl Environment) -> Result<i64, Undefined> {
        let value = match self {
            Expr::Number(number) => *number,
            Expr::Value(slot) => known.value(*slot)?,
            _ => self.value(known)?,
        };
        value.try_into().map_err(|_| Undefined::Overflow)
    }

    /// Its value, if that has 128 bits, however long the numbers on the way are.
    pub fn value(&self, known: &impl Environment) -> Result<i128, Undefined> {
        match self.short_value(known) {
            Err(Undefined::Overflow) => self
                .long_value(known)?
                .try_into()
                .map_err(|_| Undefined::Overflow),
            result => result,
        }
    }

    fn short_value(&self, known: &impl Environment) -> Result<i128, Undefined> {
        match self {
            Expr::Number(number) => Ok(*number),
            Expr::Value(slot) => known.value(*slot),
            Expr::Long(_) | Expr::Call(Function::Number, _) => Err(Undefined::Overflow),
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                if condition.short_value(known)? == 0 {
                    otherwise.short_value(known)
                } else {
                    then.short_value(known)
                }
            }
            Expr::Binary(op, sides) => {
                known.charge(op.cost())?;
                match (op, sides[0].short_value(known)?) {
                    (Op::And, 0) => Ok(0),
                    (Op::Or, left) if left != 0 => Ok(1),
                    (_, left) => op.apply(left, sides[1].short_value(known)?),
                }
            }
            _ => known.look_up(self),
        }
    }

    pub fn long_value(&self, known: &impl Environment) -> Result<BigInt, Undefined> {
        match self {
            Expr::Long(long) => known.long(*long),
            Expr::Call(Function::Number, parts) => known.number(&parts[0], &parts[1]),
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                if condition.long_value(known)?.is_zero() {
                    otherwise.long_value(known)
                } else {
                    then.long_value(known)
                }
            }
            Expr::Binary(op, sides) => match (op, sides[0].long_value(known)?) {
                (Op::And, left) if left.is_zero() => Ok(left),
                (Op::Or, left) if !left.is_zero() => Ok(1.into()),
                (_, left) => op.apply_long(left, sides[1].long_value(known)?, |steps| {
                    known.charge(steps)
                }),
            },
            _ => Ok(self.short_value(known)?.into()),
        }
    }

    /// Zero if this condition holds. Otherwise it tends to fall as the condition comes nearer to
    /// holding, which is what lets a value be searched for.
    pub fn distance(&self, known: &impl Environment) -> Result<u128, Undefined> {
        match self.graded_distance(known) {
            Err(Undefined::Overflow | Undefined::NoNeighbour) if known.is_of_output() => {
                Ok((!self.can_be(true, known)?).into())
            }
            Err(Undefined::Overflow) => match self.long_value(known) {
                Ok(truth) => Ok(truth.is_zero().into()),
                Err(Undefined::NoNeighbour) => Ok(0),
                Err(why) => Err(why),
            },
            Err(Undefined::NoNeighbour) => Ok(0),
            result => result,
        }
    }

    /// Whether its truth is `wanted`, if a comparison with a missing neighbour has whichever suits.
    fn can_be(&self, wanted: bool, known: &impl Environment) -> Result<bool, Undefined> {
        match self {
            Expr::Binary(op @ (Op::And | Op::Or), sides) => {
                let left = sides[0].can_be(wanted, known)?;
                if (*op == Op::And) == wanted {
                    Ok(left && sides[1].can_be(wanted, known)?)
                } else {
                    Ok(left || sides[1].can_be(wanted, known)?)
                }
            }
            Expr::Binary(Op::Eq, sides) if sides[0].is_condition() && sides[1] == 0.into() => {
                sides[0].can_be(!wanted, known)
            }
            _ => match self.value(known) {
                Err(Undefined::NoNeighbour) => Ok(true),
                value => Ok((value? != 0) == wanted),
            },
        }
    }

    fn graded_distance(&self, known: &impl Environment) -> Result<u128, Undefined> {
        let Expr::Binary(op @ (Op::And | Op::Or | Op::Eq | Op::Le | Op::Lt), sides) = self else {
            return Ok((self.short_value(known)? == 0).into());
        };
        known.charge(1)?;
        let [left, right] = &**sides;
        if matches!(op, Op::And | Op::Or) {
            return match (op, left.graded_distance(known)?) {
                (Op::Or, 0) => Ok(0),
                (Op::Or, left) => Ok(left.min(right.graded_distance(known)?)),
                (_, 0) => right.graded_distance(known),
                (_, left) => Ok(left.saturating_add(right.graded_distance(known).unwrap_or(1))),
            };
        }
        let left = left.short_value(known)?;
        let right = right.short_value(known)?;
        Ok(match op.apply(left, right)? {
            0 => left.abs_diff(right).saturating_add((*op == Op::Lt).into()),
            _ => 0,
        })
    }
}
